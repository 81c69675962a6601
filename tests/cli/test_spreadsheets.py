import json
import zipfile

import pytest
from PIL import Image

import gamenight
from tests.helpers import SMALL_PREPPERS, flat, played, refused, run
from tests.packs.sheets.helpers import CARDS

IMPORT = ("pack", "import", CARDS, "--game", "drop-bears")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def draw(path):
    path.parent.mkdir(exist_ok=True)
    Image.new("RGB", (20, 30), "teal").save(path)


def test_without_out_an_import_only_shows_what_would_change(tmp_path):
    ran = run(*IMPORT)
    assert "New (7): Cold Snag, Pavlova," in ran.out
    assert "Going (33): Damper," in ran.out
    assert 'Bush Flamethrower: it goes, because "Fly Spray" has gone' in ran.out
    assert "Nothing was written" in ran.out
    assert (ran.code, list(tmp_path.iterdir())) == (0, [])


def test_a_designers_cards_are_imported_and_played_with_the_comments_kept(tmp_path):
    assert run(*IMPORT, "--out", "mine.toml").code == 0
    assert "# UTILITY CARDS." in (tmp_path / "mine.toml").read_text(encoding="utf-8")
    game = gamenight.load("drop-bears", players=2, pack="mine.toml")
    assert game.pack.cards[5].wording == 'Say "not today" to cancel 1 Wound.'
    assert played(game.start(seed=1)).over


def test_a_folder_of_pictures_is_matched_by_name_and_kept_by_the_next_import(tmp_path):
    for name in ("tent_peg.PNG", "03 Cafe Umbrella.jpg", "holiday.jpg"):
        draw(tmp_path / "art" / name)
    ran = run(*IMPORT, "--pictures", "art", "--out", "mine.zip")
    assert 'no component is named like "holiday.jpg"' in ran.out
    again = run("pack", "import", CARDS, "--pack", "mine.zip", "--out", "again.zip")
    assert "Nothing changes" in again.out
    with zipfile.ZipFile("again.zip") as archive:
        assert sorted(archive.namelist()) == ["03 Cafe Umbrella.jpg", "pack.toml", "tent_peg.PNG"]
    assert gamenight.load("drop-bears", pack="again.zip").pack.cards[4].image == "tent_peg.PNG"


def test_a_toml_pack_names_its_pictures_by_the_way_to_them(tmp_path):
    draw(tmp_path / "art" / "sling.png")
    run(*IMPORT, "--pictures", "art", "--out", "mine.toml")
    assert gamenight.load("drop-bears", pack="mine.toml").pack.cards[3].image == "art/sling.png"
    assert "picture" not in run("pack", "check", "mine.toml").out
    (tmp_path / "art" / "sling.png").unlink()
    assert 'the picture "art/sling.png" is missing' in run("pack", "check", "mine.toml").out


def test_a_picture_that_a_row_names_is_found_beside_the_sheet(tmp_path):
    draw(tmp_path / "rain.png")
    (tmp_path / "s.csv").write_text("name,water,picture\nFlood,2,rain.png\nFog,3,fog.png\n")
    ran = run("pack", "import", "s.csv", "--game", "preppers", "--out", "mine.zip")
    assert 'the picture "fog.png" is missing' in ran.out
    with zipfile.ZipFile("mine.zip") as archive:
        assert "rain.png" in archive.namelist()


def test_a_bare_category_gets_a_picture_and_the_others_stay_bare(tmp_path):
    draw(tmp_path / "art" / "water.png")
    run("pack", "export", "preppers", "--part", "categories", "--out", "c.csv")
    run("pack", "import", "c.csv", "--game", "preppers", "--pictures", "art", "--out", "p.toml")
    text = (tmp_path / "p.toml").read_text(encoding="utf-8")
    assert '"trade", {name = "water", image = "art/water.png"}, "power"' in text


def test_your_own_pack_goes_through_a_workbook_whatever_the_base():
    assert run("pack", "export", "preppers", "--pack", SMALL_PREPPERS, "--out", "p.xlsx").code == 0
    assert run("pack", "import", "p.xlsx", "--game", "preppers", "--out", "p.toml").code == 0
    ours, theirs = (gamenight.load("preppers", pack=p).pack for p in ("p.toml", SMALL_PREPPERS))
    assert ours.model_dump() == theirs.model_dump()


def test_an_import_with_faults_writes_nothing(tmp_path):
    (tmp_path / "s.csv").write_text("name,water\nFlood,lots\n")
    words = ("pack", "import", "s.csv", "--game", "preppers", "--out", "mine.toml")
    assert refused(*words).splitlines() == [
        's.csv: sheet "scenarios", row 2, column B (water): must be a whole number, not "lots".',
        "Nothing was imported.",
    ]
    ran = run(*words, "--json")
    result = json.loads(ran.out)
    assert (ran.code, result["ok"], result["fault_places"][0]["row"]) == (2, False, 2)
    assert not (tmp_path / "mine.toml").exists()


def test_what_an_empty_box_still_lacks_is_told_in_the_checklists_words():
    run("pack", "export", "drop-bears", "--empty", "--out", "box.toml")
    out = run(*IMPORT, "--pack", "box.toml").out
    assert "Still to do: Campers (10 in the box): 10 missing." in out
    assert "Still to do: Dusk Till Dawn board: missing." in out
    assert "whole number" not in out


def test_the_changes_come_as_json():
    result = json.loads(run(*IMPORT, "--json").out)
    assert (result["ok"], result["out"], result["parts"]) == (True, None, ["cards"])
    assert {change["kind"] for change in result["changes"]} == {"added", "gone", "knock-on"}


def test_one_list_is_printed_or_written_as_csv(tmp_path):
    words = ("pack", "export", "preppers", "--part", "Categories")
    printed = run(*words).out
    assert printed.startswith("name,wording,image\nweapons,,\n")
    run(*words, "--out", "c.csv")
    assert (tmp_path / "c.csv").read_text(encoding="utf-8-sig") == printed
    assert "already exists" in refused(*words, "--out", "c.csv")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("export", "preppers", "--out", "x.csv"), 'give --part as "pack", "categories" or'),
        (("export", "preppers", "--out", "x.ods"), 'end its name with ".xlsx"'),
        (("export", "preppers", "--part", "scenaros"), 'Did you mean "scenarios"?'),
        (("export", "draftosaurus", "--part", "pens"), '"summer.pens" or "winter.pens"'),
        (("import", CARDS), "with --game"),
        (("import", "absent.csv", "--game", "preppers"), "absent.csv: cannot read it"),
        ((*IMPORT[1:], "--out", "x.xlsx"), 'end its name with ".toml"'),
        ((*IMPORT[1:], "--pictures", "absent"), "absent: not a folder"),
        ((*IMPORT[1:], "--pack", SMALL_PREPPERS), "this pack is for preppers"),
    ],
)
def test_a_slip_in_the_command_is_refused(words, message):
    assert message in flat(refused("pack", *words))
