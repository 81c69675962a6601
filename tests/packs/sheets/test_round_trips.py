import csv
import io
import shutil
import subprocess
from copy import deepcopy
from typing import Annotated, Literal

import pytest
from pydantic import Field

from gamenight.packs.schema import Form, Name, Pack
from gamenight.packs.sheets.exporting import as_csv, as_workbook
from gamenight.packs.sheets.importing import import_file
from gamenight.packs.sheets.layout import parts_of
from tests.helpers import GAMES, IN_FULL, in_full_only
from tests.packs.sheets.helpers import files_in, form_of, opened, sheets_in, shipped, taken

AWKWARD = [
    "=1+1",
    "+1 to a roll",
    "-2 dice",
    "@home",
    "'=quoted",
    "'Tis",
    "a;=1+1",
    "007",
    "1/2",
    "2.0",
    "TRUE",
    "<r>x</r>",
    "_x0041_",
    '"Boo", she said',
    "[old] {map} = 1",
    "http://example.com",
    "\u05e9\u05dc\u05d5\u05dd 1",
]


def whole(game, draft):
    """All that a game reads from a pack, defaults included."""
    return form_of(game).model_validate(draft).model_dump()


def awkward_preppers():
    draft = deepcopy(shipped("preppers"))
    for at, (scenario, text) in enumerate(zip(draft["scenarios"], AWKWARD, strict=False)):
        scenario |= {"name": f"{text} {at}", "wording": text}
    draft["categories"] += ["=odd, isn't it", {"name": "a.b", "image": "ab.png"}]
    draft["scenarios"][0]["multipliers"] |= {"=odd, isn't it": 2, "a.b": 0}
    return draft | {"name": "=NOW()"}


@pytest.mark.parametrize("game", GAMES)
def test_a_shipped_pack_comes_back_from_its_workbook_with_no_base(game):
    back = opened(game, as_workbook(form_of(game), shipped(game)), base={})
    assert whole(game, taken(back)) == whole(game, shipped(game))
    assert back.notices == back.unfinished == []


@pytest.mark.parametrize("game", GAMES)
def test_each_part_comes_back_from_its_csv_file_unchanged(game):
    for part in parts_of(form_of(game)):
        back = opened(game, as_csv(form_of(game), shipped(game), part.key), f"{part.key}.csv")
        assert (taken(back), back.parts) == (shipped(game), [part.key])
        assert back.changes == back.notices == []


@pytest.mark.slow
@pytest.mark.skipif(not (IN_FULL or shutil.which("localc")), reason="it needs LibreOffice Calc")
@pytest.mark.parametrize("suffix", ["xlsx", in_full_only("ods"), in_full_only("xls")])
def test_a_workbook_that_libreoffice_saves_again_is_the_same_game(suffix, tmp_path):
    packs = {game: (game, shipped(game)) for game in GAMES}
    packs["awkward"] = "preppers", awkward_preppers()
    for name, (game, draft) in packs.items():
        (tmp_path / f"{name}.xlsx").write_bytes(as_workbook(form_of(game), draft))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", suffix, "--outdir", "saved"]
    files = [f"{name}.xlsx" for name in packs]
    subprocess.run([*command, *files], cwd=tmp_path, check=True, capture_output=True)
    for name, (game, draft) in packs.items():
        saved = tmp_path / "saved" / f"{name}.{suffix}"
        back = opened(game, saved.read_bytes(), saved.name, base={})
        assert whole(game, taken(back)) == whole(game, draft)
        assert back.notices == []


def test_text_in_a_workbook_is_never_a_formula_and_comes_back_the_same():
    draft = awkward_preppers()
    content = as_workbook(form_of("preppers"), draft)
    assert not any(b"<f>" in data or b"<hyperlink" in data for data in files_in(content).values())
    back = opened("preppers", content, base={})
    assert whole("preppers", taken(back)) == whole("preppers", draft)


@pytest.mark.parametrize("part", ["pack", "categories", "scenarios"])
def test_text_in_a_csv_file_is_never_a_formula_and_comes_back_the_same(part):
    draft = awkward_preppers()
    content = as_csv(form_of("preppers"), draft, part)
    cells = [cell for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))) for cell in row]
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
    assert b",a;=" not in content
    back = opened("preppers", content, "rows.csv", part, base=draft)
    assert (taken(back), back.changes) == (draft, [])


def test_simple_tables_are_flat_columns_and_effects_are_toml():
    park = sheets_in(as_workbook(form_of("survival-park"), shipped("survival-park")))
    assert list(park) == ["pack", "areas", "cards"]
    card = dict(zip(*park["cards"][:2], strict=True))
    assert (card["number"], card["outside.dinosaur"]) == (1, "compsognathus")
    bears = sheets_in(as_workbook(form_of("drop-bears"), shipped("drop-bears")))
    damper = dict(zip(*bears["cards"][:2], strict=True))
    assert (damper["copies"], damper["effects"]) == (3, '[{ do = "gain-ap", amount = 1 }]')


def test_fixed_choices_have_menus_even_if_they_are_many():
    content = as_workbook(form_of("drop-bears"), shipped("drop-bears"), "cards")
    sheet = files_in(content)["xl/worksheets/sheet1.xml"].decode()
    assert '"food,medicine,gear,exploration,combination"' in sheet
    assert '"yes,no"' in sheet
    assert "menus!$A$1:" in sheet
    assert ["before-attack"] in sheets_in(content)["menus"]


def test_an_empty_list_is_told_from_an_absent_one():
    draft = deepcopy(shipped("drop-bears"))
    draft["difficulties"][0]["spawns"] = []
    back = opened("drop-bears", as_workbook(form_of("drop-bears"), draft))
    assert taken(back) == draft


class Crab(Form):
    name: Name
    speed: float
    size: Literal[1, 2, 3] = 1
    friends: list[Name] = Field(default_factory=list)
    reach: int | Literal["far"] = 0
    home: tuple[int, int] | None = None


class ShorePack(Pack):
    tide: bool = False
    crabs: Annotated[list[Crab], Field(max_length=5)]


def test_another_packages_game_gets_sheets_from_its_schema():
    crabs = [
        {"name": "Sid", "speed": 0.5, "size": 2, "friends": ["Ann, Jr.", "Bo"], "reach": "far"},
        {"name": "Bo", "speed": 2.0, "friends": ["Sid"], "reach": 3, "home": [1, 2]},
    ]
    draft = {"game": "shore", "name": "Low tide", "tide": True, "crabs": crabs}
    assert taken(import_file(ShorePack, {}, as_workbook(ShorePack, draft), "shore.xlsx")) == draft
