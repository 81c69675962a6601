"""What a game tells `balance --impact`: its components, how each is blanked, and what counts."""

from enum import Enum, auto
from typing import ClassVar, NamedTuple

from gamenight.engine.events import Event
from gamenight.engine.state import State
from gamenight.packs.schema import Pack


class Measure(Enum):
    """What a component's worth is measured in. Rivals always share one win, so they need points."""

    WIN_RATE = auto()
    MEAN_SCORE = auto()
    WINNERS_SCORE = auto()


class Design(NamedTuple):
    """One component, with all its copies."""

    name: str
    copies: int = 1
    is_by_hand: bool = False  # so no bot can play it, and there is nothing to blank


class Usage:
    """What became of the designs in one game. Each set holds their places in `Ranking.designs`."""

    def __init__(self) -> None:
        self.offered: set[int] = set()
        self.played: set[int] = set()
        # Bots that do not look ahead would have played just the same with any of these blanked.
        self.untouched: set[int] = set()


class Ranking:
    """Components of one kind, which are blanked in turn and ranked against one another."""

    noun: ClassVar[str]  # for one of them, such as "card"
    plural: ClassVar[str]
    measure: ClassVar[Measure]
    note: ClassVar[str]  # sentences that say what a blank is, and what offered and played mean
    deals: ClassVar[int]  # on which every design is tried; the unclear ones get more

    designs: list[Design]

    def blanked(self, design: int) -> Pack:
        """The pack with one design blanked. Keep the piles as they are, so that deals pair up."""
        raise NotImplementedError

    def stage(self, state: State) -> int:
        """The round or phase. Two games that have drifted apart get the same dice again at each."""
        return 0

    def before_move(self, state: State, seat: int, move: int, usage: Usage) -> None:
        """Note what a move uses, if the events will not show that."""

    def after_game(self, state: State, events: list[Event], usage: Usage) -> None:
        """Note what one game of the unchanged pack shows."""
