"""The set-up of one game of Draftosaurus: the bag, the hand sizes, the die and the boards."""

from typing import Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of
from gamenight.engine.pieces import Pile, empty_pile, pile_of
from gamenight.games.draftosaurus.rules.aviary import Perch, empty_aviary
from gamenight.games.draftosaurus.rules.dinosaurs import LAND_SPECIES, SPECIES
from gamenight.games.draftosaurus.rules.marina import Segment, empty_marina
from gamenight.games.draftosaurus.rules.moves import DraftMoves
from gamenight.games.draftosaurus.rules.pens import DIE_FACES, ZooBoard
from gamenight.games.draftosaurus.rules.zoo import RIVER_POINTS, Zoo, empty_zoo

FEWEST_PLAYERS: Final = 2
MOST_PLAYERS: Final = 5
_OF_EACH_SPECIES: Final = {2: 8, 3: 6, 4: 8, 5: 10}


def _full_bag(players: int, with_marina: bool, with_aviary: bool) -> Pile:
    plesiosaurs = (8 if players == 2 else 2 * players) if with_marina else 0
    pterodactyls = 2 * players if with_aviary else 0
    on_land = [_OF_EACH_SPECIES[players]] * LAND_SPECIES
    return pile_of(SPECIES, [*on_land, plesiosaurs, pterodactyls])


def _hand_sizes(players: int, with_marina: bool) -> list[int]:
    if players == 2:
        return [8, 8, 6, 6] if with_marina else [6, 6, 6, 6]
    return [7, 7] if with_marina else [6, 6]


@final
class DraftosaurusBox:
    """The components of one set-up, which play never changes.

    There is a zoo board for each season. An expansion that is not in use has no segments or
    perches.
    """

    def __init__(
        self,
        players: int,
        boards: list[ZooBoard],
        segments: list[Segment],
        perches: list[Perch],
        open_eggs: bool,
    ) -> None:
        self.players: i64 = players
        self.every_seat: i64 = sum([set_of(seat) for seat in range(players)])  # as a set
        self.boards = boards
        self.with_marina = bool(segments)
        self.with_aviary = bool(perches)
        self.with_discards = players == 2
        self.bag = _full_bag(players, self.with_marina, self.with_aviary)
        self.hand_sizes = _hand_sizes(players, self.with_marina)  # one for each round
        self.turns: i64 = sum(self.hand_sizes) // (2 if self.with_discards else 1)  # in a season
        self.die = pile_of(DIE_FACES, [1] * len(DIE_FACES))
        self.marina = empty_marina(RIVER_POINTS, segments)
        self.aviary = empty_aviary(perches)
        self.moves = DraftMoves(boards, perches, self.bag.counts, self.with_discards)
        # Sampling fills a copy of this empty pile, to draw a move from it.
        self.no_moves = empty_pile(
            [f"move {number}" for number in range(len(self.moves.by_number))]
        )
        self.open_eggs = open_eggs

    def empty_zoos(self, season: i64) -> list[Zoo]:
        board = self.boards[season]
        return [
            empty_zoo(seat, board, self.marina.copy(), self.aviary.copy())
            for seat in range(self.players)
        ]
