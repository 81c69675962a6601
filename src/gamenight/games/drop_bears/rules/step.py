"""The night is a stack of pending steps. A step never changes, so copies of a night share it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night


class PendingStep:
    """`who` is the Camper who decides it. If that Camper dies or faints first, it is dropped."""

    def __init__(self, who: i64) -> None:
        self.who = who

    def offer(self, night: Night, moves: Row) -> None:
        """Add the possible answers. The player is asked only if there are several."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        """Carry it out, with `NO_MOVE` if there was no answer at all."""
        raise NotImplementedError
