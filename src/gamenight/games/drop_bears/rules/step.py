"""The base class of every step on the night's stack."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night


class PendingStep:
    """Something that has still to happen, and that may ask a player a question.

    `who` is the Camper who decides it. If that Camper dies or faints first, the step is dropped. A
    step never changes, so copies of a night share it.
    """

    def __init__(self, who: i64) -> None:
        self.who = who

    def offer(self, night: Night, moves: Row) -> None:
        """Add the possible answers. The player is asked only if there are several."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        """Carry the step out. The move is `NO_MOVE` if no answer was possible."""
        raise NotImplementedError
