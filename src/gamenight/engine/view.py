"""What a seat or a spectator is shown, built up from nothing."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from gamenight.engine.events import NO_SEAT, Event
from gamenight.engine.state import State, seats_in
from gamenight.engine.text import listed
from gamenight.engine.vetting import vet_table

if TYPE_CHECKING:
    from gamenight.engine.game import Game
    from gamenight.engine.match import Step

View = dict[str, Any]
GameState = TypeVar("GameState", bound=State)
# What every game's view has. The rest is its own.
SHARED_KEYS = {"game", "pack", "options", "players", "seat", "step", "over", "waiting"}
SHARED_KEYS |= {"prompt", "moves", "can_undo", "result", "log"}


class Wording(ABC, Generic[GameState]):
    """How one game tells its players what they may know. A spectator's seat is None."""

    @abstractmethod
    def table(self, state: GameState, seat: int | None) -> View:
        """The game's own part of the view."""

    @abstractmethod
    def prompt(self, state: GameState, seat: int) -> str:
        """What a waiting seat has to decide."""

    @abstractmethod
    def label(self, state: GameState, seat: int, move: int) -> str:
        """What a legal move costs and does."""

    @abstractmethod
    def why_not(self, state: GameState, seat: int, move: int) -> str:
        """Why a waiting seat may not make a move."""

    @abstractmethod
    def ending(self, state: GameState, seat: int | None) -> str:
        """How a finished game came out."""

    @abstractmethod
    def tell(self, event: Event, seat: int | None) -> str:
        """An event as a line of the log."""

    def details(self, event: Event) -> View:
        """More keys for its line, which tell a program no more than the text does."""
        return {}

    def remembered(self, state: GameState, events: list[Event]) -> list[Event]:
        """Which of the events that a seat saw, or of the latest of them, are still in its log."""
        return events

    def is_a_scene(self, event: Event) -> bool:
        """Whether a browser pauses on the table as it stands when this is told."""
        return False

    def scene(self, state: GameState, seat: int | None) -> View:
        """As `table`, for a state in the middle of a move."""
        return self.table(state, seat)

    def waving_off(self, state: GameState, seat: int) -> int | None:
        """The move that declines a question, if players may wave off its kind for a period."""
        return None

    def period(self, state: GameState) -> str:
        """What the stretch of play for which they do so is called, such as `phase 3`."""
        return ""


def player(seat: int) -> str:
    """Programs count seats from 0, and people from 1."""
    return f"Player {seat + 1}"


def does(actor: int, seat: int | None, verb: str, singular: str = "") -> str:
    """`You take`, or `Player 2 takes`."""
    return f"You {verb}" if actor == seat else f"{player(actor)} {singular or verb + 's'}"


def waiting_for(seats: list[int]) -> str:
    return f"Waiting for {listed(map(player, seats))}."


def can_undo(steps: list[Step], seat: int | None) -> bool:
    return bool(steps) and steps[-1].seat == seat and steps[-1].before is not None


def build_view(
    game: Game,
    state: State,
    steps: list[Step],
    seat: int | None,
    moves: list[str],
    log_lines: int | None = None,
) -> View:
    with game.blamed():
        return _view(game, state, steps, seat, moves, log_lines)


def _view(
    game: Game,
    state: State,
    steps: list[Step],
    seat: int | None,
    moves: list[str],
    log_lines: int | None,
) -> View:
    wording = game.wording
    waiting = seats_in(state.waiting())
    labelled = []
    if not waiting:
        prompt = wording.ending(state, seat)
    elif seat is not None and seat in waiting:
        prompt = wording.prompt(state, seat)
        labelled = [
            {"name": name, "label": wording.label(state, seat, game.move_numbers[name])}
            for name in moves
        ]
    else:
        prompt = waiting_for(waiting)
    result, table = game.result(state), wording.table(state, seat)
    vet_table(game, table, SHARED_KEYS)
    return {
        **_heading(game, steps, seat),
        "over": not waiting,
        "waiting": waiting,
        "prompt": prompt,
        "moves": labelled,
        "can_undo": can_undo(steps, seat),
        "result": result and result.model_dump(),
        **table,
        "log": _log(wording, state, steps, seat, log_lines),
    }


def scene_view(
    game: Game, state: State, steps: list[Step], seat: int | None, log_lines: int
) -> View:
    """The middle of a move. Nobody has anything to decide, and the prompt is the latest news."""
    log = _log(game.wording, state, steps, seat, log_lines)
    return {
        **_heading(game, steps, seat),
        "over": False,
        "waiting": [],
        "prompt": log[-1]["text"],
        "moves": [],
        "can_undo": False,
        "result": None,
        **game.wording.scene(state, seat),
        "log": log,
    }


def _heading(game: Game, steps: list[Step], seat: int | None) -> View:
    return {
        "game": game.id,
        "pack": game.pack.name,
        "options": game.options,
        "players": game.players,
        "seat": seat,
        "step": max(len(steps) - 1, 0),
    }


def _log(
    wording: Wording[Any], state: State, steps: list[Step], seat: int | None, lines: int | None
) -> list[View]:
    """All of it, or as many of the latest steps as give about so many lines."""
    return [log_line(wording, *each, seat) for each in logged(wording, state, steps, seat, lines)]


def logged(
    wording: Wording[Any],
    state: State,
    steps: list[Step],
    seat: int | None,
    lines: int | None = None,
    first_step: int = 0,
) -> list[tuple[int, Event]]:
    """The events in a seat's log, each with its step."""
    latest_first: dict[Event, int] = {}
    for number in reversed(range(first_step, len(steps))):
        if lines and len(latest_first) >= lines:
            break
        for event in reversed(steps[number].events):
            if event.is_seen_by(seat):
                latest_first[event] = number
    remembered = wording.remembered(state, list(reversed(latest_first)))
    return [(latest_first[event], event) for event in remembered]


def log_line(wording: Wording[Any], step: int, event: Event, seat: int | None) -> View:
    return {
        "step": step,
        "kind": event.kind,
        "seat": None if event.seat == NO_SEAT else event.seat,
        "text": wording.tell(event, seat),
        **wording.details(event),
    }
