"""The class by which a game describes its table and puts it into words, and players' names."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Generic, TypeVar

from gamenight.common.text import listed
from gamenight.engine.events import Event
from gamenight.engine.state import State

StateT = TypeVar("StateT", bound=State)

# One `Wording` serves many tables, so the names belong to the view that is being built.
_names: ContextVar[Sequence[str]] = ContextVar("names", default=())


class Wording(ABC, Generic[StateT]):
    """Tells the players of one game what they may know, as data and as sentences.

    A spectator's seat is None. Name a player with `player` or `does`.
    """

    # The questions that `routine_answer` answers, as words that can follow "Do not ask me about".
    routine_questions = ""
    # Whether `scene` is the same for every seat, so that a server need make it only once.
    scenes_are_alike = False

    @abstractmethod
    def table(self, state: StateT, seat: int | None) -> Mapping[str, object]:
        """The game's own part of the view, ready for JSON."""

    @abstractmethod
    def prompt(self, state: StateT, seat: int) -> str:
        """What a waiting seat has to decide."""

    @abstractmethod
    def label(self, state: StateT, seat: int, move: int) -> str:
        """What a legal move costs and does. No two legal moves may have the same label."""

    @abstractmethod
    def why_not(self, state: StateT, seat: int, move: int) -> str:
        """Why a waiting seat may not make a move."""

    @abstractmethod
    def ending(self, state: StateT, seat: int | None) -> str:
        """How a finished game came out."""

    @abstractmethod
    def tell(self, event: Event, seat: int | None) -> str:
        """An event as a line of the log."""

    def verdict(self, state: StateT, seat: int | None) -> str:
        """Why a finished game was won or lost, in a sentence or two that follow the `ending`."""
        return ""

    def own_part(self, state: StateT, seat: int) -> Mapping[str, object] | None:
        """The keys of a seat's `table` that can differ from a spectator's.

        If a game gives these, a server makes the rest only once for all the seats.
        """
        return None

    def move_details(self, state: StateT, seat: int, move: int) -> Mapping[str, object]:
        """A legal move as data, for the view. Our games give its `verb`, `target` and `risks`."""
        return {}

    def offer(self, state: StateT, seat: int, move: int) -> Mapping[str, object]:
        """A legal move's `label` with its details. Override this if the two share some work."""
        return {"label": self.label(state, seat, move), **self.move_details(state, seat, move)}

    def event_details(self, event: Event) -> Mapping[str, object]:
        """An event as data, for its line of the log. It must tell no more than the text does."""
        return {}

    def remembered(self, state: StateT, events: list[Event]) -> list[Event]:
        """The events that are still in a seat's log, out of the latest ones that it saw."""
        return events

    def is_a_scene(self, event: Event) -> bool:
        """Whether a browser pauses at this event, to show the table in the middle of a move."""
        return False

    def scene(self, state: StateT, seat: int | None) -> Mapping[str, object]:
        """The same as `table`, for a state in the middle of a move."""
        return self.table(state, seat)

    def routine_answer(self, state: StateT, seat: int) -> int | None:
        """The legal move to make for a person, if their question is not worth asking.

        Everybody sees whether it was asked, so this must not depend on a secret.
        """
        return None

    def waving_off(self, state: StateT, seat: int) -> int | None:
        """The move that says no, if a player may say no to all such questions for a `period`."""
        return None

    def period(self, state: StateT) -> str:
        """The name of the stretch of play for which such a no holds, such as `phase 3`."""
        return ""

    def continues_the_move(self, before: StateT, after: StateT) -> bool:
        """Whether the question after a move is a part of it, such as which way to run."""
        return False

    def heading(self, parts: Sequence[tuple[StateT, int]]) -> str:
        """A whole move in a few words. Each part is a position, and the move that is made in it.

        If this is empty, the game's `headline` is used.
        """
        return ""

    def situation(self, state: StateT, seat: int) -> str:
        """When a decision is made, and for which character, such as `Phase 3, Tradie`."""
        return ""


@contextmanager
def players_named(names: Sequence[str]) -> Iterator[None]:
    """Hand the players' names, by seat, to all the wording that is done inside the block."""
    token = _names.set(names)
    try:
        yield
    finally:
        _names.reset(token)


def player(seat: int) -> str:
    """The name of whoever has a seat. If no names were given, that is its `player_number`."""
    names = _names.get()
    return names[seat] if names else player_number(seat)


def player_number(seat: int) -> str:
    """`Player 1` for seat 0: programs count seats from 0, and people from 1."""
    return f"Player {seat + 1}"


def does(actor: int, seat: int | None, verb: str, singular: str = "") -> str:
    """The start of a sentence as `seat` reads it: `You take`, or `Player 2 takes`."""
    return f"You {verb}" if actor == seat else f"{player(actor)} {singular or verb + 's'}"


def waiting_for(seats: list[int]) -> str:
    return f"Waiting for {listed(map(player, seats))}."
