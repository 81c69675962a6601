"""The checked way to play: moves by name, the record and undo."""

from __future__ import annotations

from collections import Counter
from operator import index
from typing import TYPE_CHECKING, NamedTuple, SupportsIndex

from gamenight.engine.chance import Chance, RecordingChance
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
        self._table = Table(game, game.unplayed)
        self._seats = [Seat(self._table, seat) for seat in range(game.players)]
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

    def play(self, seat: int, move: str) -> None:
        """Make a move, or raise `IllegalMove` and change nothing."""
        mover = self._seat(seat, IllegalMove)
        if not isinstance(move, str) or move not in self.game.move_numbers:
            raise IllegalMove(self._why_not(mover, move))
        self._play_number(mover.index, self.game.move_numbers[move])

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
        if not isinstance(move, str) or move not in game.move_numbers:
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
