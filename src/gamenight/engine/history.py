"""What has happened in a match, one step at a time."""

from collections.abc import Sequence
from typing import NamedTuple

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
