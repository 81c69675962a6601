"""What is laid out to be printed."""

from itertools import combinations

import pytest

from gamenight.game import shipped_pack
from gamenight.games.draftosaurus.game import Draftosaurus
from gamenight.games.draftosaurus.print.printables import draftosaurus_printables
from gamenight.hooks.printing import OwnPicture, Panel, Picture, Words
from gamenight.plugins.pack_files import open_pack
from gamenight.printing.artwork import with_low_ink
from gamenight.printing.own_pictures import OwnPictures
from tests.games.draftosaurus.big_pack import write_big_pack
from tests.games.draftosaurus.own_box import PARTS, own_pack, wording_of
from tests.helpers import SMALL_DRAFTOSAURUS

BOARDS = ["Summer zoo", "Winter zoo", "Marina A", "Marina B", "Aviary A", "Aviary B"]


def pieces_of(pack=None):
    printables = draftosaurus_printables(pack or shipped_pack(Draftosaurus))
    return {piece.name: piece for piece in printables.pieces}


def marks(piece, kind):
    return [mark for mark in piece.front.marks if isinstance(mark, kind)]


def phrases(piece):
    return [text for words in marks(piece, Words) for line in words.lines for text in line if text]


def test_there_are_boards_and_dinosaurs_for_five_and_a_card_for_the_die():
    copies = {name: piece.copies for name, piece in pieces_of().items()}
    assert [copies.pop(name) for name in (*BOARDS, "Placement die")] == [5] * 6 + [1]
    assert list(copies.values()) == [10] * 8


def test_each_of_our_boards_fits_one_sheet():
    for name in BOARDS:
        width, height, _ = pieces_of()[name].size
        assert width <= 180
        assert height <= 250


def test_a_face_down_dinosaur_does_not_give_its_species_away():
    assert len({piece.back for piece in pieces_of().values() if piece.copies == 10}) == 1


def test_a_bridge_is_printed_with_each_of_its_species():
    shown = [picture.symbol for picture in marks(pieces_of()["Marina A"], Picture)]
    assert shown == ["trex", "spinosaurus", "stegosaurus", "brachiosaurus"]


def test_the_pyramid_is_printed_with_its_values_from_the_top():
    words = phrases(pieces_of()["Winter zoo"])
    assert words[words.index("Pyramid") + 2 :][:6] == ["7", "4", "4", "2", "2", "2"]


def test_with_low_ink_an_outline_still_says_which_spaces_share_a_mountain():
    [aviary] = OwnPictures({}).placed_on([pieces_of()["Aviary A"]])
    aviary = aviary._replace(front=with_low_ink(aviary.front))
    names = {words.lines[0].bold: words.box.x for words in marks(aviary, Words)}
    spaces = ["Updraft", "Ledge", "Low Nest", "High Nest", "Summit"]
    assert [
        [name for name in spaces if box.x < names[name] < box.x + box.width]
        for box, *_ in marks(aviary, Panel)
        if box.height > 50
    ] == [["Updraft", "Ledge"], ["Low Nest", "High Nest"], ["Summit"]]


def test_every_kind_of_component_is_printed_with_its_own_picture_and_wording():
    pieces = pieces_of(own_pack()).values()
    names = {mark.name for piece in pieces for mark in marks(piece, OwnPicture)}
    assert names == {None, *(f"{part}.png" for part in PARTS)}
    words = {text for piece in pieces for text in phrases(piece)}
    assert words >= {wording_of(part) for part in PARTS}
    assert "All one species" not in words


def test_the_summary_keeps_the_points_of_a_pen_that_has_a_wording():
    summer = dict(draftosaurus_printables(own_pack()).summary)["Summer"]
    assert "2, 4, 8, 12, 18 or 24" in summer[0].plain
    assert summer[0].italic == wording_of("pen")


@pytest.mark.parametrize("which", ["shipped", "own", "small", "big"])
def test_no_text_leaves_its_board_or_covers_other_text(which, tmp_path):
    pack = {
        "shipped": lambda: shipped_pack(Draftosaurus),
        "own": own_pack,
        "small": lambda: open_pack(SMALL_DRAFTOSAURUS, Draftosaurus),
        "big": lambda: open_pack(write_big_pack(tmp_path), Draftosaurus),
    }[which]()
    for piece in pieces_of(pack).values():
        boxes = [words.box for words in marks(piece, Words)]
        for x, y, width, height in boxes:
            assert 0 <= x < x + width <= piece.size.width
            assert 0 <= y < y + height <= piece.size.height
        for a, b in combinations(boxes, 2):
            across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
            down = min(a.y + a.height, b.y + b.height) - max(a.y, b.y)
            assert min(across, down) <= 0, piece.name
