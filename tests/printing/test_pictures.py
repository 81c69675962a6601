"""Owners' pictures and wordings, on paper."""

import io
import json
from pathlib import Path

import numpy as np
import pypdf
import pypdfium2
import pytest

from gamenight.game import shipped_pack
from gamenight.hooks.printing import Box, Face, Panel, Piece, Printables, Size
from gamenight.packs.components import components_in
from gamenight.packs.loading import check_pack
from gamenight.plugins.games import find_game
from gamenight.printing import typesetting
from gamenight.printing.contents import Edition, contents_of
from gamenight.printing.options import PrintOptions
from tests.editor.drafts import Editing
from tests.helpers import run
from tests.printing.prints import photo, print_pack
from tests.printing.test_print import DOTS, coloured, picture, words_in

pytestmark = pytest.mark.slow

PINK, CYAN = "ff00fe", "00ffff"
PHOTO = photo(f"#{PINK}", spot=f"#{CYAN}")
EVERY_KIND = [
    *(("drop-bears", key, 1) for key in ("cards", "combinations", "campers", "companions")),
    *(("drop-bears", key, 1) for key in ("bears", "tiles")),
    ("drop-bears", "board", None),
    ("preppers", "categories", 1),
    ("preppers", "scenarios", 1),
    ("survival-park", "cards", 1),
    ("survival-park", "areas", 1),
]


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def changed(game, key, at, **values):
    """The shipped pack, with new values on one component."""
    kind = find_game(game)
    data = shipped_pack(kind).model_dump(exclude_defaults=True)
    if key == "categories":
        data[key][at] = {"name": data[key][at]}
    (data[key] if at is None else data[key][at]).update(values)
    return check_pack(kind.pack_form, data, "the test's pack")


def print_changes(pack, pictures, **options):
    kind, options = find_game(pack.game), PrintOptions(**{"backs": False} | options)
    return print_pack(kind, pack, options, shipped_pack(kind), pictures)


def first_page(made):
    return pypdfium2.PdfDocument(made.pdf)[0]


def near(page, colour):
    return np.abs(picture(page) - list(bytes.fromhex(colour))).sum(axis=2) < 60


def size_of(mask):
    rows, columns = (np.flatnonzero(mask.any(axis=axis)) for axis in (1, 0))
    return sorted([(np.ptp(rows) + 1) / DOTS, (np.ptp(columns) + 1) / DOTS])


@pytest.mark.parametrize(("game", "key", "at"), EVERY_KIND)
def test_every_kind_of_component_prints_its_picture_and_its_wording(game, key, at):
    pack = changed(game, key, at, image="a.png", wording="Hop twice, then bow.")
    made = print_changes(pack, {"a.png": PHOTO})
    assert made.warnings == []
    assert near(first_page(made), CYAN).sum() > 20 * DOTS**2
    assert "Hop twice, then bow." in words_in(pypdfium2.PdfDocument(made.pdf))


@pytest.mark.parametrize(("game", "key", "at"), EVERY_KIND)
def test_a_wording_is_printed_with_no_picture_and_no_summary(game, key, at):
    made = print_changes(changed(game, key, at, wording="Hop twice, then bow."), {}, rules=False)
    assert made.warnings == []
    assert "Hop twice, then bow." in words_in(pypdfium2.PdfDocument(made.pdf))


def test_the_longest_wording_of_an_area_can_be_read():
    pack = changed("survival-park", "areas", 0, wording=("Hop twice, then bow. " * 24)[:500])
    assert print_changes(pack, {}, rules=False).warnings == []


@pytest.mark.parametrize("game", ["drop-bears", "preppers", "survival-park"])
def test_that_list_has_every_kind_of_component(game):
    keys = {place[0] for place, _ in components_in(shipped_pack(find_game(game)))}
    assert keys == {key for each, key, _ in EVERY_KIND if each == game}


@pytest.mark.parametrize("pixels", [(400, 200), (200, 500)])
def test_a_portrait_is_whole_and_not_stretched(pixels):
    pack = changed("drop-bears", "campers", 0, image="a.png")
    page = first_page(print_changes(pack, {"a.png": photo(f"#{PINK}", pixels)}))
    assert size_of(near(page, PINK)) == pytest.approx([30 * min(pixels) / max(pixels), 30], abs=0.3)


@pytest.mark.parametrize("bleed", [0, 3])
def test_a_picture_fills_its_hex_and_the_bleed_and_no_more(bleed):
    pack = changed("drop-bears", "tiles", 0, image="a.png")
    spotted = photo(f"#{PINK}", (600, 200), f"#{CYAN}")
    page = first_page(print_changes(pack, {"a.png": spotted}, bleed=bool(bleed), rules=False))
    pink = near(page, PINK)
    assert size_of(pink) == pytest.approx([65.8 + 2 * bleed, 76 + 2 * bleed], abs=0.9)
    rows, columns = (np.flatnonzero(pink.any(axis=axis)) for axis in (1, 0))
    assert picture(page)[rows[0] + 3 * DOTS, columns[0] + 3 * DOTS].tolist() == [255] * 3
    # The picture is three times as wide as it is high, and its square is still square.
    assert size_of(near(page, CYAN))[1] == pytest.approx((65.8 + 2 * bleed) / 2, abs=0.4)


@pytest.mark.parametrize("key", ["cards", "tiles"])
def test_a_picture_takes_under_a_third_of_its_ink_with_low_ink(key):
    def ink(**options):
        pack = changed("drop-bears", key, 0, image="a.png")
        pages = [
            picture(first_page(print_changes(pack, {"a.png": photo(colour)}, **options)), 2)
            for colour in ("#ffffff", "#000000")
        ]
        return (pages[0] - pages[1]).sum()

    assert 0 < ink(low_ink=True) < ink() / 3


@pytest.mark.parametrize(("colour", "objects"), [(f"#{PINK}", 1), (f"#{PINK}80", 2)])
def test_a_picture_is_embedded_once_however_many_sheets_show_it(colour, objects, monkeypatch):
    """One that is partly clear has a mask too."""
    monkeypatch.setattr(typesetting, "_MOST_SHEETS", 1)
    made = print_changes(
        changed("preppers", "categories", 0, image="a.png"), {"a.png": photo(colour)}
    )
    reader = pypdf.PdfReader(io.BytesIO(made.pdf))
    every = [reader.get_object(number) for number in reader.xref[0]]
    images = [each for each in every if isinstance(each, dict) and each.get("/Subtype") == "/Image"]
    assert (made.sheets > 1, len(images)) == (True, objects)


def test_the_pdf_asks_not_to_be_scaled():
    made = print_changes(changed("drop-bears", "cards", 0, copies=4), {})
    assert pypdf.PdfReader(io.BytesIO(made.pdf)).viewer_preferences.print_scaling == "/None"


def differences(new, old):
    contents = contents_of(find_game("drop-bears"), new, PrintOptions(), old)
    return [[piece.name for piece in each] for each in (contents.pieces, contents.taken_out)]


def test_a_changed_picture_is_a_change_and_a_renamed_one_is_not():
    a, b = (changed("drop-bears", "cards", 0, image=name) for name in ("a.png", "שלום.png"))
    old = Edition(a, {"a.png": PHOTO})
    assert differences(Edition(a, {"a.png": photo("#123456")}), old) == [["Damper"], ["Damper"]]
    assert differences(Edition(b, {"שלום.png": PHOTO}), old) == [[], []]


def test_a_missing_picture_is_warned_of_and_our_art_stands_in():
    pack = changed("drop-bears", "cards", 0, image="gone.png")
    assert differences(Edition(pack), Edition(shipped_pack(find_game("drop-bears")))) == [[], []]
    editing = Editing("survival-park")
    editing.set("areas.0.image", "gone.png")
    Path("park.toml").write_text(editing.text, encoding="utf-8")
    ran = run("print", "survival-park", "--pack", "park.toml", "--no-backs", "--no-rules")
    assert (ran.code, ran.err) == (
        0,
        'Warning: "The status card" is printed with our art, since "gone.png" is missing.\n',
    )


def test_the_command_finds_each_packs_pictures_beside_it():
    editing = Editing("drop-bears")
    editing.set("bears.0.image", "bear.png")
    for folder, content in (("old", photo("#123456")), ("new", PHOTO)):
        Path(folder).mkdir()
        Path(folder, "pack.toml").write_text(editing.text, encoding="utf-8")
        Path(folder, "bear.png").write_bytes(content)
    words = ["--pack", "new/pack.toml", "--changed-from", "old/pack.toml", "--json"]
    printed = json.loads(run("print", "drop-bears", *words).out)
    assert printed["pieces"] == [{"name": editing.pack.bears[0].name, "copies": 1}]
    assert near(pypdfium2.PdfDocument(Path(printed["out"]).read_bytes())[0], CYAN).any()


def test_a_card_with_no_copies_is_not_printed():
    kind, pack = find_game("drop-bears"), changed("drop-bears", "cards", 0, copies=0, image="a.png")
    contents = contents_of(kind, Edition(pack), PrintOptions())
    assert "Damper" not in [piece.name for piece in contents.pieces]
    assert contents.pictures.missing == {}
    assert differences(Edition(pack), Edition(shipped_pack(kind))) == [[], ["Damper"]]


def test_a_board_too_large_for_the_paper_is_printed_in_parts_with_their_backs(monkeypatch):
    kind = find_game("preppers")
    front = Face("#204060", (Panel(Box(140, 10, 60, 30), f"#{PINK}", 0),))
    back = Face("#204060", (Panel(Box(100, 10, 60, 30), f"#{CYAN}", 0),))  # just behind that
    board = Piece("Board", Size(300, 240), front, back)
    monkeypatch.setattr(kind, "printing", lambda: lambda pack: Printables([board], []))
    pdf = pypdfium2.PdfDocument(print_pack(kind, shipped_pack(kind), PrintOptions()).pdf)
    assert (len(pdf), "part 2 of 2" in words_in([pdf[2]])) == (4, True)
    for page, width in ((0, 10), (2, 50)):
        assert coloured(pdf[page + 1], "204060")[2:] == pytest.approx([150, 240], abs=0.3)
        x, *rest = coloured(pdf[page], PINK)
        assert rest[1:] == pytest.approx([width, 30], abs=0.4)
        assert coloured(pdf[page + 1], CYAN) == pytest.approx([210 - x - width, *rest], abs=0.4)
