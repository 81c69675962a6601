"""The number of each move. The six actions come first, with their numbers from `terms`."""

from typing import Final, final

from mypy_extensions import i64

END: Final = 6
ABILITY: Final = 7
PLAN_ABILITY: Final = 8  # A, B and C
TRADE: Final = 11
GO: Final = 12  # in six directions
EXPLORE: Final = 18
PLACE: Final = 19  # in six directions
REPRIEVE: Final = 25
REROLL_D6: Final = 26
REROLL: Final = 27  # for each of the four faces
ESCAPE: Final = 31  # by each cost
OPTION: Final = 35
ACCEPT: Final = 39
DIE: Final = 40  # names an Attack die, by each of the four faces
NUMBER: Final = 44  # turns the D6, to each of its six faces
_PLAY: Final = 50
MOST_OPTIONS: Final = 4


@final
class DropBearsMoves:
    """The numbers of the moves that name a component, which depend on the pack.

    Each is the first of a run. For example, `discard + card` is the move that discards that card.
    """

    def __init__(self, playable: i64, cards: i64, profiles: i64, bears: i64, by_hand: i64) -> None:
        self.play: i64 = _PLAY
        self.discard = self.play + playable
        self.give = self.discard + cards
        self.take = self.give + cards
        self.camper = self.take + cards
        self.wake = self.camper + profiles
        self.bear = self.wake + profiles
        self.done = self.bear + bears
        self.decline = self.done + 1  # "pass"
        self.hand = self.decline + 1  # the steps of settling a card by hand
        self.tile = self.hand + by_hand
