"""`print --format png`: pictures of the pieces, and deck sheets."""

import io
import json
import re
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
from PIL import Image

from gamenight.game import shipped_pack
from gamenight.hooks.printing import CARD, Face, Piece, Size
from gamenight.plugins.games import find_game
from gamenight.printing.decks import decks_of
from gamenight.printing.listing import Listing
from tests.editor.drafts import Editing
from tests.helpers import refused, run
from tests.printing.prints import photo
from tests.printing.test_pictures import changed, print_changes

FRONT, BACK = Face("#111111", ()), Face("#222222", ())


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def opened(archive, name):
    return Image.open(io.BytesIO(archive.read(name)))


@pytest.mark.parametrize("size", [CARD, Size(88, 126), Size(76, 65.8, is_hex=True)])
def test_every_deck_keeps_to_the_limits_and_leaves_its_last_cell_free(size):
    for copies in range(1, 142):
        [deck] = decks_of([Piece("A", size, FRONT, BACK, copies, "Deck")])
        assert sum(len(sheet.cards) for sheet in deck.sheets) == copies
        assert len(deck.sheets) == -(-copies // 69)
        assert deck.cell[0] / deck.cell[1] == pytest.approx(size.width / size.height, rel=0.002)
        for cards, columns, rows in deck.sheets:
            assert (2 <= columns <= 10, 2 <= rows <= 7, len(cards) < columns * rows) == (True,) * 3
            assert max(columns * deck.cell[0], rows * deck.cell[1]) <= 4096


def test_a_board_is_in_no_deck_and_cards_with_other_backs_are_apart():
    pieces = [Piece("A", CARD, FRONT, BACK), Piece("B", CARD, FRONT, FRONT)]
    listing = Listing([*pieces, Piece("Board", Size(180, 120), FRONT, BACK)], has_backs=True)
    assert [name for name, *_ in listing.sheets] == [
        "sheets/cards-1-2x2-1-cards.png",
        "sheets/cards-2-1-2x2-1-cards.png",
    ]
    assert "180 × 120 mm. Back: pieces/board-back.png" in listing.note("A game")


def test_draftosaurus_has_sheets_of_dinosaurs_and_none_for_its_one_card():
    kind = find_game("draftosaurus")
    listing = Listing(kind.printing()(shipped_pack(kind)).pieces, has_backs=True)
    assert [(deck.name, len(sheet.cards)) for _, deck, sheet in listing.sheets] == [
        ("Dinosaurs", 69),
        ("Dinosaurs", 11),
    ]
    assert "Triceratops, 21 × 17 mm. Back: sheets/dinosaurs-back.png" in listing.note("A game")


def test_file_names_are_safe_and_distinct():
    names = ["../../Up", "C:\\up", "UP", "up", "Up 2", "CON", "???", "!!!", "𠀀" * 60, "𠀀" * 59]
    listing = Listing([Piece(name, Size(20, 20), FRONT, None) for name in names], has_backs=True)
    [files] = listing.faces.values()
    assert len({name.casefold() for name in files}) == len(names)
    assert all(re.fullmatch(r"pieces/[\w-]+\.png", name) for name in files)
    assert "pieces/con.png" not in files
    assert max(len(name.encode()) for name in files) < 255


@pytest.mark.slow
@pytest.mark.parametrize("bleed", [False, True])
def test_a_sheet_has_each_copy_and_then_backs_with_no_gap_and_no_bleed(bleed):
    pack = changed("drop-bears", "cards", 0, image="a.png", copies=2)
    pictures = {"a.png": photo("#ff00ff")}
    plain, made = (
        ZipFile(io.BytesIO(print_changes(pack, pictures, format="png", backs=True, bleed=each).zip))
        for each in (False, bleed)
    )
    assert sorted(made.namelist()) == [
        "README.txt",
        "pieces/damper.png",
        "rules.pdf",
        "sheets/utility-cards-1-2x2-2-cards.png",
        "sheets/utility-cards-back.png",
    ]
    assert "Width 2, Height 2, Number 2" in made.read("README.txt").decode()
    assert opened(made, "pieces/damper.png").size == ((815, 1110) if bleed else (744, 1039))
    front, back = (
        np.array(opened(plain, name).convert("RGB"), int)
        for name in ("pieces/damper.png", "sheets/utility-cards-back.png")
    )
    assert np.abs(front[380, 372] - [255, 0, 255]).sum() < 9
    sheet = np.array(opened(made, "sheets/utility-cards-1-2x2-2-cards.png"), int)
    expected = np.vstack([np.hstack([front, front]), np.hstack([back, back])])
    assert np.abs(sheet - expected).mean() < (3 if bleed else 0.01)
    assert {tuple(pixel) for pixel in sheet[:1039, 740:748].reshape(-1, 3)} == {(0x17, 0x13, 0x2B)}


@pytest.mark.slow
def test_a_hex_is_clear_at_its_corners():
    made = print_changes(changed("drop-bears", "tiles", 0, name="Hex"), {}, format="png")
    tile = opened(ZipFile(io.BytesIO(made.zip)), "pieces/hex.png")
    assert (tile.getpixel((5, 5))[3], tile.getpixel((20, 388))[3]) == (0, 255)


@pytest.mark.slow
def test_the_command_warns_of_small_text_and_replaces_only_its_own_zip():
    editing = Editing("drop-bears")
    editing.set("cards.0.text", ("Lorem ipsum dolor sit amet. " * 20)[:499])
    Path("odd.toml").write_text(editing.text, encoding="utf-8")
    words = ["print", "drop-bears", "--pack", "odd.toml", "--changed-from", "shipped"]
    ran = run(*words, "--format", "png", "--json")
    assert ran.err.startswith('Warning: "Damper" has so much text that it is printed at 4.')
    assert (json.loads(ran.out)["out"], json.loads(ran.out)["sheets"]) == ("drop-bears.zip", 1)
    again = run(*words, "--format", "PNG", "--out", "drop-bears.zip", "--no-backs", "--no-rules")
    assert again.out.startswith("Wrote drop-bears.zip: pictures of 1 piece, and 1 deck sheet.")
    with ZipFile("drop-bears.zip") as archive:
        assert [name for name in archive.namelist() if "back" in name] == []
    with ZipFile("pack.zip", "w") as archive:
        archive.write("odd.toml")
    assert "left as it is" in refused(*words, "--format", "png", "--out", "pack.zip")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--format", "gif"], '--format: unknown format "gif"'),
        (["--format", "png", "--out", "cards.png"], 'end its name with ".zip"'),
        (["--out", "cards.zip"], "Add --format png"),
    ],
)
def test_a_wrong_format_or_name_is_refused(words, message):
    assert message in refused("print", "preppers", *words)
    assert list(Path().iterdir()) == []
