"""`Solver`, the hook for a game whose win chances can be worked out exactly."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from gamenight.engine.state import State

if TYPE_CHECKING:
    from rich.console import RenderableType

Progress = Callable[[float], None]  # is called with the share of the work that is done


def unwatched(share: float) -> None:
    """The `Progress` to use when nobody is watching. It does nothing."""


class Solver(ABC):
    """Works out perfect play for one game, with its pack and options.

    It is only shown sampled worlds. It gives a chance of exactly 0 or 1 only for an outcome that
    is certain, and never as a result of rounding.
    """

    @abstractmethod
    def check_size(self) -> None:
        """Raise a `GamenightError` if the pack is too large to solve."""

    @abstractmethod
    def is_solved(self) -> bool:
        """Whether `solve` has nothing left to do."""

    @abstractmethod
    def solve(self, progress: Progress = unwatched) -> None:
        """Solve the game, unless the solution is cached. The methods below call this themselves."""

    @abstractmethod
    def win_chance(self) -> float:
        """The chance of winning with perfect play, before the deal."""

    @abstractmethod
    def chances(self, world: State) -> dict[int, float]:
        """The win chance after each legal move, by the number of the move."""

    @abstractmethod
    def best_moves(self, world: State) -> list[int]:
        """The best moves. Choosing among them at random plays perfectly, and ends the game."""

    @abstractmethod
    def report(self) -> dict[str, Any]:
        """The figures of the solution, ready for JSON. They include `win_chance`."""

    @abstractmethod
    def draw(self, solved: dict[str, Any]) -> RenderableType:
        """Draw a `report` for a terminal."""
