"""What a game offers if its win chances can be worked out exactly."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from gamenight.engine.state import State

if TYPE_CHECKING:
    from rich.console import RenderableType

Progress = Callable[[float], None]  # is told the share of the work that is done


def unwatched(share: float) -> None:
    pass


class Solver(ABC):
    """Perfect play of one game, with its pack and options. It is only shown sampled worlds.

    A chance is 0 or 1 only if it cannot go otherwise, however the sums round.
    """

    @abstractmethod
    def check_size(self) -> None:
        """Refuse a pack that is too large to solve."""

    @abstractmethod
    def is_solved(self) -> bool:
        """Whether `solve` has nothing left to do."""

    @abstractmethod
    def solve(self, progress: Progress = unwatched) -> None:
        """Do the long work, unless it is cached. The methods below do it first if need be."""

    @abstractmethod
    def win_chance(self) -> float:
        """Before the deal."""

    @abstractmethod
    def chances(self, world: State) -> dict[int, float]:
        """The win chance after each legal move."""

    @abstractmethod
    def best_moves(self, world: State) -> list[int]:
        """Moves from which a draw by lot plays perfectly, and never circles for ever."""

    @abstractmethod
    def report(self) -> dict[str, Any]:
        """At least `win_chance`, ready for JSON."""

    @abstractmethod
    def draw(self, solved: dict[str, Any]) -> RenderableType:
        """What a terminal shows for it."""
