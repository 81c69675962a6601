"""All that is printed for Draftosaurus, with enough of each piece for five players."""

from collections.abc import Iterator
from typing import Literal, cast

from gamenight.games.draftosaurus.pack.compile import PrintedBoards
from gamenight.games.draftosaurus.pack.schema import BoardsInUse, DraftosaurusPack, Season
from gamenight.games.draftosaurus.pack.species import SPECIES_WORDS
from gamenight.games.draftosaurus.print.aviary import aviary_board
from gamenight.games.draftosaurus.print.marina import marina_board
from gamenight.games.draftosaurus.print.parts import CREAM, DINOSAUR, INK, sign
from gamenight.games.draftosaurus.print.summary import rules_summary
from gamenight.games.draftosaurus.print.zoo import zoo_board
from gamenight.games.draftosaurus.rules.components import MOST_PLAYERS
from gamenight.games.draftosaurus.view.refusals import DIE_ASKS_FOR
from gamenight.games.draftosaurus.web.board_layout import BoardLayout, layout_of
from gamenight.hooks.printing import CARD, Box, Face, Line, Mark, Picture, Piece, Printables, Words
from gamenight.packs.schema import Pack

_SEASONS: tuple[Season, ...] = ("summer", "winter")
_FACES: tuple[Literal["a", "b"], ...] = ("a", "b")
_ON_A_DINOSAUR = Box(0, 0, DINOSAUR.width, DINOSAUR.height).inset(1.2)


def draftosaurus_printables(pack: Pack) -> Printables:
    """The boards, the dinosaurs, a card for the die, and the rules of a pack."""
    pack = cast(DraftosaurusPack, pack)
    die = Piece("Placement die", CARD, Face(CREAM, tuple(_die_card())), None)
    return Printables([*_boards(pack), *_dinosaurs(pack), die], rules_summary(pack))


def _boards(pack: DraftosaurusPack) -> Iterator[Piece]:
    """Each face is a piece of its own, so that a print without backs still has them all."""

    def layout(in_use: BoardsInUse) -> BoardLayout:
        return layout_of(PrintedBoards(pack, in_use))

    for season in _SEASONS:
        board = zoo_board(layout(BoardsInUse(side=season)))
        yield Piece(f"{season.title()} zoo", *board, None, MOST_PLAYERS)
    for face in _FACES:
        name = f"Marina {face.upper()}"
        yield Piece(name, *marina_board(layout(BoardsInUse(marina=face)), name), None, MOST_PLAYERS)
    for face in _FACES:
        name = f"Aviary {face.upper()}"
        yield Piece(name, *aviary_board(layout(BoardsInUse(aviary=face)), name), None, MOST_PLAYERS)


def _dinosaurs(pack: DraftosaurusPack) -> Iterator[Piece]:
    """The fullest bag. Face down, any dinosaur is an Egg."""
    bag = PrintedBoards(pack, BoardsInUse(marina="a", aviary="a")).compile(MOST_PLAYERS).bag
    back = Face(CREAM, (Picture("egg", _ON_A_DINOSAUR, "portrait"),))
    for species, copies in zip(bag.names, bag.counts, strict=True):
        front = Face(CREAM, (Picture(species, _ON_A_DINOSAUR, "portrait"),))
        yield Piece(SPECIES_WORDS[species].name, DINOSAUR, front, back, copies, "Dinosaurs")


def _die_card() -> Iterator[Mark]:
    """How to read an ordinary die as the placement die."""
    yield from sign("All but the roller use", Box(4, 4, 55, 9), 13)
    rows = Box(4, 15, 55, 62).rows(len(DIE_ASKS_FOR), 1)
    for number, (row, (face, asked)) in enumerate(zip(rows, DIE_ASKS_FOR.items(), strict=True), 1):
        yield from sign(number, row._replace(width=row.height), 16, CREAM)
        yield Picture(face, row._replace(x=15, width=row.height))
        yield Words((Line(plain=asked),), row._replace(x=26, width=33), 10, INK, "left")
    yield Words((Line(italic="The river is always allowed."),), Box(4, 78, 55, 6), 10, INK)
