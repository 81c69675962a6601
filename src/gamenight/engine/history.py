"""What has happened in a match, one step at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from gamenight.common.errors import IllegalMove
from gamenight.engine.events import Event
from gamenight.engine.state import State

# The seat, the move's name and the outcomes of each step. It can be sent to another process.
History = list[tuple[int, str, list[str]]]


class Step(NamedTuple):
    """The set-up or one move, with all that came of it."""

    seat: int
    move: str
    outcomes: list[str]  # the name of each draw and roll
    events: list[Event]
    before: State | None  # kept only if the move can be undone


def can_undo(steps: Sequence[Step], seat: int | None) -> bool:
    """Whether the last step was this seat's move, and drew, rolled and revealed nothing."""
    return bool(steps) and steps[-1].seat == seat and steps[-1].before is not None


def require_undo(steps: Sequence[Step], seat: int) -> State:
    """The state before the last step. Raises `IllegalMove` if the seat cannot undo that step."""
    if all(step.seat != seat for step in steps):
        raise IllegalMove("there is no move of yours to undo.")
    if steps[-1].seat != seat:
        raise IllegalMove("your last move cannot be undone: somebody has moved since.")
    before = steps[-1].before
    if before is None:
        raise IllegalMove(
            "your last move cannot be undone: it led to a draw or a roll, or showed a secret."
        )
    return before
