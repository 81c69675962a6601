"""The view: all that one seat or a spectator is shown, built up from nothing."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, cast

from typing_extensions import TypedDict, TypeVar

from gamenight.engine.bit_sets import members_of
from gamenight.engine.events import NO_SEAT, Event
from gamenight.engine.history import Step, can_undo
from gamenight.engine.ruleset import Ruleset
from gamenight.engine.state import State
from gamenight.engine.wording import Wording, waiting_for

# A view as the public API gives it, where the game is known only when the program runs.
View = dict[str, Any]


class OfferedMove(TypedDict):
    """A legal move. A game's own type adds what `Wording.move_details` gives."""

    name: str
    label: str


class LogLine(TypedDict):
    """One event. A game's own type adds what `Wording.event_details` gives."""

    step: int
    kind: str
    seat: int | None
    text: str


class ResultView(TypedDict):
    """A finished match's `Result`, as plain data."""

    scores: list[int]
    winners: list[int]


MoveT = TypeVar("MoveT", bound=OfferedMove, default=OfferedMove)
LineT = TypeVar("LineT", bound=LogLine, default=LogLine)


class SharedView(TypedDict, Generic[MoveT, LineT]):
    """The keys that every game's view has. A game's own type adds what `Wording.table` gives."""

    game: str
    pack: str
    options: dict[str, Any]
    players: int
    seat: int | None
    step: int
    over: bool
    waiting: list[int]
    prompt: str
    moves: list[MoveT]
    can_undo: bool
    result: ResultView | None
    log: list[LineT]


SHARED_KEYS = frozenset(SharedView.__annotations__)
# For a hook that is handed one game's view, as in `Look[ParkView]`.
ViewT = TypeVar("ViewT", default=Any)


def build_view(
    game: Ruleset,
    state: State,
    steps: Sequence[Step],
    seat: int | None,
    moves: list[str],
    log: list[LogLine] | None = None,
    table: Mapping[str, object] | None = None,
) -> SharedView:
    """The view of a position in which the seat has these legal moves.

    It has the whole log, unless it is given a shorter one. `table` is the game's own part, if the
    caller already has that.
    """
    wording = game.wording
    waiting = members_of(state.waiting())
    offered = []
    if not waiting:
        prompt = wording.ending(state, seat)
    elif seat is not None and seat in waiting:
        prompt = wording.prompt(state, seat)
        offered = [_offered_move(game, state, seat, name) for name in moves]
    else:
        prompt = waiting_for(waiting)
    result = game.result(state)
    view = {
        **_heading(game, steps, seat),
        "over": not waiting,
        "waiting": waiting,
        "prompt": prompt,
        "moves": offered,
        "can_undo": can_undo(steps, seat),
        "result": result.model_dump() if result else None,
        **(table or wording.table(state, seat)),
        "log": _whole_log(wording, state, steps, seat) if log is None else log,
    }
    return cast(SharedView, view)


def scene_view(
    game: Ruleset,
    state: State,
    steps: Sequence[Step],
    seat: int | None,
    log: list[LogLine],
    table: Mapping[str, object] | None = None,
) -> SharedView:
    """The view in the middle of a move. Nobody has a decision, and the prompt is the last event."""
    view = {
        **_heading(game, steps, seat),
        "over": False,
        "waiting": [],
        "prompt": log[-1]["text"],
        "moves": [],
        "can_undo": False,
        "result": None,
        **(table or game.wording.scene(state, seat)),
        "log": log,
    }
    return cast(SharedView, view)


def _heading(game: Ruleset, steps: Sequence[Step], seat: int | None) -> dict[str, object]:
    return {
        "game": game.id,
        "pack": game.pack.name,
        "options": game.options,
        "players": game.players,
        "seat": seat,
        "step": max(len(steps) - 1, 0),
    }


def _offered_move(game: Ruleset, state: State, seat: int, name: str) -> dict[str, object]:
    return {"name": name, **game.wording.offer(state, seat, game.move_numbers[name])}


def _whole_log(
    wording: Wording[Any], state: State, steps: Sequence[Step], seat: int | None
) -> list[LogLine]:
    events = logged_events(wording, state, steps, seat)
    return [log_line(wording, step, event, seat) for step, event in events]


def logged_events(
    wording: Wording[Any],
    state: State,
    steps: Sequence[Step],
    seat: int | None,
    lines: int | None = None,
    first_step: int = 0,
) -> list[tuple[int, Event]]:
    """The events in a seat's log, each with the number of its step.

    With `lines`, it goes back only as many whole steps as give about so many events.
    """
    latest_first: dict[Event, int] = {}
    for number in reversed(range(first_step, len(steps))):
        if lines and len(latest_first) >= lines:
            break
        for event in reversed(steps[number].events):
            if event.is_seen_by(seat):
                latest_first[event] = number
    remembered = wording.remembered(state, list(reversed(latest_first)))
    return [(latest_first[event], event) for event in remembered]


def log_line(wording: Wording[Any], step: int, event: Event, seat: int | None) -> LogLine:
    """One event as a line of a seat's log."""
    line = {
        "step": step,
        "kind": event.kind,
        "seat": None if event.seat == NO_SEAT else event.seat,
        "text": wording.tell(event, seat),
        **wording.event_details(event),
    }
    return cast(LogLine, line)


class RecentLog:
    """The end of one seat's log, as a game goes on. Each event is put into words only once."""

    def __init__(self, wording: Wording[Any], seat: int | None, lines: int) -> None:
        self._wording = wording
        self._seat = seat
        self._lines = lines  # about so many
        self._worded: dict[Event, LogLine] = {}

    def at(self, state: State, steps: Sequence[Step]) -> list[LogLine]:
        wording, seat, known = self._wording, self._seat, self._worded
        self._worded = {
            event: known.get(event) or log_line(wording, step, event, seat)
            for step, event in logged_events(wording, state, steps, seat, self._lines)
        }
        return list(self._worded.values())
