"""A game in progress, and the window on it that one player gets."""

from copy import deepcopy
from typing import TYPE_CHECKING, Any, final

from mypy_extensions import i64

from gamenight.engine.chance import Chance
from gamenight.engine.guide import Guide
from gamenight.engine.pieces import Row, empty_row
from gamenight.engine.state import Heuristic, State
from gamenight.engine.view import build_view

if TYPE_CHECKING:
    from gamenight.engine.arrays import Mask, Observation
    from gamenight.engine.game import Game
    from gamenight.engine.match import Step
    from gamenight.engine.solving import Solver


@final
class Table:
    """The true state, and the steps that led to it. A simulation keeps no steps."""

    def __init__(self, game: "Game", state: State) -> None:
        self.game = game
        self.heuristic: Heuristic = game.heuristic
        self.state = state
        self.steps: list[Step] = []

    def copy(self) -> "Table":
        """The game and each step never change, so they are shared."""
        with self.game.blamed():
            twin = Table(self.game, self.state.copy())
        twin.steps = self.steps.copy()
        return twin

    def __deepcopy__(self, memo: object) -> "Table":
        return self.copy()


@final
class Seat:
    """What one seat may know of a match, as that match goes on."""

    def __init__(self, table: Table, index: i64) -> None:
        self._table = table
        self._legal = empty_row()
        self._index = index

    @property
    def index(self) -> int:
        """Which seat this is, counting from 0."""
        return self._index

    def moves(self) -> list[str]:
        """The names of the legal moves; none unless the game is waiting for this seat."""
        return [self._name(move) for move in sorted(self._legal_moves().to_list())]

    def view(self) -> dict[str, Any]:
        """The table as this seat sees it, ready for JSON."""
        table = self._table
        return build_view(table.game, table.state, table.steps, self._index, self.moves())

    def tensor(self) -> "Observation":
        """What this seat may know, as the adapters give it."""
        return self._table.game.arrays.tensor(self._table.state, self._index)

    def mask(self) -> "Mask":
        """For each of the game's moves, 1 if it is legal."""
        return self._table.game.arrays.mask(self._legal_moves())

    def __copy__(self) -> "Seat":
        return deepcopy(self)

    def __reduce__(self) -> tuple[object, ...]:
        """A seat that is copied together with its match follows that match's copy."""
        return Seat, (self._table, self._index)

    # The bots' fast path: the same knowledge, with moves as numbers.

    def _legal_moves(self) -> Row:
        """Valid until the next call."""
        state = self._table.state
        self._legal.clear()
        if (state.waiting() >> self._index) & 1:
            state.add_legal_moves(self._index, self._legal)
        return self._legal

    def _name(self, move: int) -> str:
        return self._table.game.move_names[move]

    def _sample(self, chance: Chance) -> State:
        return self._table.state.sample(self._index, chance)

    def _heuristic(self) -> Heuristic:
        return self._table.heuristic

    def _guide(self) -> Guide:
        return self._table.game.guide

    def _move_limit(self) -> int:
        return self._table.game.longest_game

    def _solver(self) -> "Solver":
        return self._table.game.solver()
