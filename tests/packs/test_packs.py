"""Packs as people really type and save them."""

import copy
import tomllib
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gamenight
from gamenight.game import make_game
from gamenight.packs.loading import check_pack
from gamenight.plugins.games import find_game
from tests.helpers import (
    SMALL_BEARS,
    SMALL_DRAFTOSAURUS,
    SMALL_PARK,
    SMALL_PREPPERS,
    edited,
    played,
    refused,
    run,
)

PACKS = {
    "draftosaurus": SMALL_DRAFTOSAURUS,
    "drop-bears": SMALL_BEARS,
    "survival-park": SMALL_PARK,
    "preppers": SMALL_PREPPERS,
}


def whole_game(name, pack):
    return played(gamenight.load(name, pack=pack).start(3), "greedy").view(0)


@pytest.mark.parametrize("name", PACKS)
def test_the_example_packs_are_ready_to_play(name):
    caveat = ", with 5 warnings" if name == "drop-bears" else ""  # its counts are not the box's
    assert run("pack", "check", PACKS[name]).out.endswith(f"is ready to play as {name}{caveat}.\n")


@pytest.mark.parametrize("name", PACKS)
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_a_byte_order_mark_and_other_line_ends_give_the_same_game(name, end, tmp_path):
    path = tmp_path / "notepad.toml"
    path.write_text(PACKS[name].read_text(encoding="utf-8"), encoding="utf-8-sig", newline=end)
    assert whole_game(name, path) == whole_game(name, PACKS[name])


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("survival-park", '"pick-up"', '"Pick Up"'),
        ("survival-park", '"pick-up"', '"pick_up"'),
        ("survival-park", '"pick-up"', '" PICK\N{EN DASH}UP "'),
        ("survival-park", '"velociraptor"', '"Vélociraptor"'),
        ("survival-park", '"survival-park"', '"Survival Park"'),
        ("survival-park", 'to = "hatchery"', 'To = "Hätchery"'),
        ("survival-park", 'id = "jetty"', 'ID = "Jetty"'),
        ("survival-park", "sectors = 3", 'sectors = "3"'),
        ("preppers", "{ food = 4 }", '{ "Fööd" = 4.0 }'),
        ("preppers", '"weapons",', '"Weapons ",'),
        ("preppers", "face_up", "Face-Up"),
    ],
)
def test_other_spellings_give_the_same_game(name, old, new, tmp_path):
    assert whole_game(name, edited(PACKS[name], tmp_path, (old, new))) == whole_game(
        name, PACKS[name]
    )


def test_accents_are_kept_for_show_however_they_were_typed(tmp_path):
    games = []
    for form in ("NFC", "NFD"):
        name = unicodedata.normalize(form, "Árvíz és jégkorszak")
        pack = edited(SMALL_PREPPERS, tmp_path, ("Crop Blight", name), ("Fever Season", "大洪水"))
        games.append(gamenight.load("preppers", pack=pack))
    assert games[0].pack == games[1].pack
    assert games[1].start().view(0)["scenarios"][1]["name"] == "Árvíz és jégkorszak"
    assert games[1].move_names[-2:] == ["discard arviz-es-jegkorszak", "discard 大洪水"]


def test_all_the_faults_are_listed_at_once_within_values_and_between_them(tmp_path):
    path = edited(
        SMALL_PARK,
        tmp_path,
        ('game = "survival-park"', 'game = "survival-prak"\ncolour = "green"'),
        ('side = "outside"', 'side = "outdoors"'),
        ("sectors = 3", "sectors = 5"),
        ('{ to = "heliport", gate = "phone" }', '{ to = "jetty" }, { to = "moon" }'),
        ('action = "hide"', 'action = "hid"'),
    )
    places = [line.split(": ")[1] for line in refused("pack", "check", path).splitlines()]
    assert places[:3] == [
        'unknown game "survival-prak". Did you mean "survival-park"?',
        "area 1 (jetty)",
        "card 4, outside",
    ]
    assert places[3].startswith('unknown key "colour"')
    assert places[4:] == ["area 2 (hatchery), road 2, to", "area 2 (hatchery), road 1, to", "cards"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", '"game" is missing. Start the pack with game = "draftosaurus", '),
        (b'game = "chess"', 'unknown game "chess". Use'),
        (b'game = "preppers"\nname = Drill', "not valid TOML: Invalid value (at line 2, column 8)"),
        ('game = "preppers"\nname = "é"'.encode("cp1252"), "line 2: not UTF-8 text. Save the pack"),
        ('game = "preppers"'.encode("utf-16"), "line 1: not UTF-8 text."),
        (b"#" * (2**20 + 1), "over the limit of 1 MB for a pack."),
        (b"a = " + b"[" * 5000, "a number is far too long, or brackets are nested far too deep."),
        (b"a = " + b"9" * 5000, "a number is far too long"),
        (b"\n" + b'a . "b".' * 100_000 + b"c = 1", "line 2: a key has too many dots."),
        (b'game = "preppers"\n' + b"".join(b"k%d = 1\n" % n for n in range(2000)), "2,001 keys"),
    ],
    ids=range(10),
)
def test_a_file_that_is_no_pack_gets_one_line(content, message, tmp_path):
    path = tmp_path / "pack.toml"
    path.write_bytes(content)
    (line,) = refused("pack", "check", path).splitlines()
    assert line.startswith(f"{path}: {message}")


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in (tmp_path / "none.toml", tmp_path):
        assert refused("pack", "check", path).startswith(f"{path}: cannot read it: ")


def test_a_flood_of_faults_is_cut_short(tmp_path):
    keys = "".join(f"key{number} = 1\n" for number in range(500))
    lines = refused(
        "pack", "check", edited(SMALL_PARK, tmp_path, ("name", f"{keys}name"))
    ).splitlines()
    assert len(lines) == 101
    assert lines[-1].endswith("there are more faults. Mend these 100 first.")


def places_in(value, place=()):
    parts = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    for key, part in parts:
        yield (*place, key)
        yield from places_in(part, (*place, key))


anything = st.recursive(
    st.one_of(st.booleans(), st.integers(), st.floats(), st.text(max_size=8), st.dates()),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=5,
)


@pytest.mark.parametrize("name", PACKS)
@settings(max_examples=300)
@given(data=st.data())
@pytest.mark.slow
def test_any_value_anywhere_is_refused_by_name_or_plays_to_the_end(name, data):
    pack = copy.deepcopy(tomllib.loads(PACKS[name].read_text(encoding="utf-8")))
    *path, last = data.draw(st.sampled_from(list(places_in(pack))))
    table = pack
    for key in path:
        table = table[key]
    table[last] = data.draw(anything)
    kind = find_game(name)
    try:
        checked, lines = check_pack(kind.pack_form, pack, "file"), []
    except gamenight.GamenightError as error:
        checked, lines = None, str(error).split("\n")
    assert all(line.startswith("file: ") for line in lines)
    if checked:
        assert check_pack(kind.pack_form, checked.model_dump(), "record") == checked
        assert played(make_game(kind, kind.usual_players, checked, {}).start(1)).over
