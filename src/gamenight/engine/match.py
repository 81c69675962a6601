"""The checked way to play: moves by name or number, the record, undo and copies."""

from __future__ import annotations

import copyreg
from collections import Counter
from copy import copy
from operator import index
from pickle import PicklingError
from typing import TYPE_CHECKING, Any, NamedTuple, Self, SupportsIndex

from gamenight.engine.chance import Chance, RecordingChance, ScriptedChance
from gamenight.engine.errors import GamenightError, IllegalMove
from gamenight.engine.events import NO_SEAT, SILENCE, Event, Events
from gamenight.engine.files import FilePath
from gamenight.engine.lineup import Lineup
from gamenight.engine.record import Record, RecordedMove, Result, write_record
from gamenight.engine.seat import Seat, Table
from gamenight.engine.state import State, seats_in
from gamenight.engine.text import listed, one_of, quoted, unknown
from gamenight.engine.vetting import vet_position
from gamenight.engine.view import View, build_view, can_undo

if TYPE_CHECKING:
    from gamenight.engine.game import Game

_MOST_LISTED = 5  # a longer list of legal moves would bury the reason
_WHOLE = (int, SupportsIndex)  # the first is far quicker to check


class Step(NamedTuple):
    """The set-up or one move, with all that came of it."""

    seat: int
    move: str
    outcomes: list[str]
    events: list[Event]
    before: State | None  # kept only if the move can be undone


class Match:
    """One playing of a game. Seats count from 0."""

    def __init__(self, game: Game, chance: Chance) -> None:
        self._chance = chance
        self._lineup = Lineup()  # of the record that it was opened from
        self._sit_at(Table(game, game.unplayed))
        self._advance(NO_SEAT, "")

    @property
    def game(self) -> Game:
        return self._table.game

    @property
    def waiting(self) -> list[int]:
        """The seats that have a decision to make. They may move in any order."""
        return seats_in(self._table.state.waiting())

    @property
    def over(self) -> bool:
        return not self._table.state.waiting()

    @property
    def result(self) -> Result | None:
        """The scores and the winners; None until the match is over."""
        return self.game.result(self._table.state)

    def seat(self, seat: int) -> Seat:
        """What a bot is handed: only what that seat may know."""
        return self._seat(seat, GamenightError)

    def moves(self, seat: int) -> list[str]:
        """The names of a seat's legal moves; none unless it is waiting."""
        return self.seat(seat).moves()

    def view(self, seat: int | None) -> View:
        """The table as a seat sees it, or with None a spectator, ready for JSON."""
        if seat is None:
            return build_view(self.game, self._table.state, self._table.steps, None, [])
        return self.seat(seat).view()

    def play(self, seat: int, move: str | SupportsIndex) -> None:
        """Make a move by its name or its number, or raise `IllegalMove` and change nothing."""
        mover = self._seat(seat, IllegalMove)
        number = self._number_of(move)
        if number is None:
            raise IllegalMove(self._why_not(mover, move))
        self._play_number(mover.index, number)

    def undo(self, seat: int) -> None:
        """Take back the seat's last move, or raise `IllegalMove` and change nothing."""
        seat = self._seat(seat, IllegalMove).index
        steps = self._table.steps
        if all(step.seat != seat for step in steps):
            raise IllegalMove("there is no move of yours to undo.")
        if steps[-1].seat != seat:
            raise IllegalMove("your last move cannot be undone: somebody has moved since.")
        before = steps[-1].before
        if before is None:
            raise IllegalMove(
                "your last move cannot be undone: it led to a draw or a roll, or showed a secret."
            )
        self._table.state = before
        steps.pop()

    def save(self, path: FilePath) -> None:
        """Write the record, which `gamenight.resume` opens. It holds every seat's secrets."""
        write_record(path, self._record())

    def copy(self) -> Self:
        """An independent match, with the same past and the same further draws."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._chance = copy(self._chance)
        twin._sit_at(self._table.copy())
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def _sit_at(self, table: Table) -> None:
        self._table = table
        self._seats = [Seat(table, seat) for seat in range(table.game.players)]

    def _number_of(self, move: Any) -> int | None:  # noqa: ANN401
        """None if the game has no such move."""
        if isinstance(move, str):
            return self.game.move_numbers.get(move)
        try:
            number = index(move)
        except TypeError:
            return None
        return number if 0 <= number < self.game.move_count and type(move) is not bool else None

    def _play_number(self, seat: int, move: int) -> None:
        mover, name = self._seats[seat], self._table.game.move_names[move]
        if mover._legal_moves().place_of(move) < 0:
            raise IllegalMove(self._why_not(mover, name))
        self._advance(seat, name)

    def _can_undo(self, seat: int) -> bool:
        return can_undo(self._table.steps, seat)

    def _seat(self, seat: object, error: type[GamenightError]) -> Seat:
        if isinstance(seat, _WHOLE) and 0 <= index(seat) < len(self._seats):
            return self._seats[seat]
        seats = listed(range(len(self._seats)), "or")
        raise error(f"there is no seat {quoted(seat)} in this match. Use {seats}.")

    def _why_not(self, seat: Seat, move: object) -> str:
        game, legal = self.game, seat.moves()
        if self.over:
            return f"{quoted(move)} cannot be played: the game is over."
        if not legal:
            waiting = listed(f"seat {other}" for other in self.waiting)
            return f"seat {seat.index} has no move to make: the game is waiting for {waiting}."
        if not isinstance(move, str):
            numbers = f"its number, from 0 to {game.move_count - 1}"
            return f"unknown move {quoted(move)}. Use a move's name, or {numbers}."
        if move not in game.move_numbers:
            return unknown("move", move, legal)
        with game.blamed():
            reason = game.wording.why_not(self._table.state, seat.index, game.move_numbers[move])
        others = (
            one_of(legal) if len(legal) <= _MOST_LISTED else f"one of the {len(legal)} on offer"
        )
        return f"{quoted(move)} cannot be played: {reason}. Use {others}."

    def _advance(self, seat: int, move: str) -> None:
        before = self._table.state
        chance = RecordingChance(self._chance)
        with self.game.blamed():
            state = self._draft_of(before)
            state.events = events = self._listen_to(state, seat, move)
            if seat == NO_SEAT:
                state.set_up(chance)
            else:
                state.apply(seat, self.game.move_numbers[move], chance)
            vet_position(self.game, state)
        state.events = SILENCE
        is_final = state is before or events.revealed or bool(chance.outcomes)
        step = Step(seat, move, chance.outcomes, events.heard, None if is_final else before)
        self._table.state = state
        self._table.steps.append(step)

    def _draft_of(self, state: State) -> State:
        """The rules work on a copy, so that a move which fails half-way leaves no trace."""
        return state.copy()

    def _listen_to(self, state: State, seat: int, move: str) -> Events:
        return Events(listening=True)

    def _moves_made(self) -> Counter[int]:
        return Counter(step.seat for step in self._table.steps)

    def _record(self, seats: list[str] | None = None) -> Record:
        game = self.game
        set_up, *moves = self._table.steps
        lineup = self._lineup.carried_on(self._moves_made(), seats)
        return Record.model_construct(
            game=game.id,
            rules=game.rules_version,
            players=game.players,
            **lineup._asdict(),
            options=game.options,
            pack=game.pack.model_dump(mode="json", exclude_none=True),
            set_up=set_up.outcomes,
            moves=[
                RecordedMove.model_construct(seat=step.seat, move=step.move, chance=step.outcomes)
                for step in moves
            ],
            result=self.result,
        )

    def __repr__(self) -> str:
        return f"<Match of {self.game.id}, {'over' if self.over else f'waiting={self.waiting}'}>"


def _pickled_table(table: Table) -> tuple[Any, ...]:
    """Compiled states do not pickle, so what led here is sent."""
    if not table.steps:
        raise PicklingError("this seat's state was resampled, and has no history to pickle.")
    moves = [(step.seat, step.move, step.before is None) for step in table.steps[1:]]
    outcomes = [name for step in table.steps for name in step.outcomes]
    return _replayed_table, (table.game, moves, outcomes)


def _replayed_table(game: Game, moves: list[tuple[int, str, bool]], outcomes: list[str]) -> Table:
    match = Match(game, ScriptedChance(outcomes))
    steps = match._table.steps
    for seat, move, is_final in moves:
        match.play(seat, move)
        if is_final:  # as every move of an environment is
            steps[-1] = steps[-1]._replace(before=None)
    return match._table


copyreg.pickle(Table, _pickled_table)
