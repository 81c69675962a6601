"""`State`, the unchecked core that each game fills in. `Match` is the checked way to play."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from gamenight.engine.chance import Chance
from gamenight.engine.events import SILENCE, Events
from gamenight.engine.pieces import Row

NO_MOVE: Final = -1


@mypyc_attr(allow_interpreted_subclasses=True)
class State:
    """All that changes during a game, and nothing of its future.

    A set of seats is an integer with one bit for each. A move is an index into the game's
    `move_names`.
    """

    def __init__(self) -> None:
        self.events: Events = SILENCE

    def set_up(self, chance: Chance) -> None:
        """Deal the game. Called once, on a copy of the game's unplayed state."""
        raise NotImplementedError

    def waiting(self) -> i64:
        """The set of seats that have a decision to make. It is empty when the game is over."""
        raise NotImplementedError

    def add_legal_moves(self, seat: i64, moves: Row) -> None:
        """Add each move of a waiting seat once, in an order that betrays no secret."""
        raise NotImplementedError

    def apply(self, seat: i64, move: i64, chance: Chance) -> None:
        """Make a legal move, and all that follows from it up to the next decision."""
        raise NotImplementedError

    def copy(self) -> "State":
        """An independent copy, which reports no events."""
        raise NotImplementedError

    def sample(self, seat: i64, chance: Chance) -> "State":
        """A copy in which all that the seat cannot know is dealt afresh."""
        raise NotImplementedError

    def score(self, seat: i64) -> i64:
        """A seat's score as it stands now. A sampled world may ask for it before the end."""
        raise NotImplementedError

    def winners(self) -> i64:
        """The set of seats that won a finished game."""
        raise NotImplementedError


@mypyc_attr(allow_interpreted_subclasses=True)
class Heuristic:
    """Rates moves by a rule of thumb, for the `greedy` bot. It sees only sampled worlds."""

    def rate(self, world: State, seat: i64, move: i64, chance: Chance) -> float:
        """How good a legal move looks; higher is better. It must not change the world."""
        raise NotImplementedError
