"""`Match`, the checked way to play: moves by name or number, the record, undo and copies."""

import copyreg
from collections import Counter
from collections.abc import Sequence
from copy import copy
from pickle import PicklingError
from typing import Any, Generic, Self, SupportsIndex, cast

from typing_extensions import TypeVar

from gamenight.common.errors import IllegalMove
from gamenight.common.files import FilePath
from gamenight.engine.bit_sets import members_of
from gamenight.engine.chance import Chance, RecordingChance, ScriptedChance
from gamenight.engine.events import NO_SEAT, SILENCE, Events
from gamenight.engine.history import History, Step, can_undo, require_undo
from gamenight.engine.legality import seat_number
from gamenight.engine.lineup import Lineup
from gamenight.engine.record import Record, RecordedMove, Result, write_record
from gamenight.engine.ruleset import Ruleset
from gamenight.engine.seat import MatchState, Seat
from gamenight.engine.state import State
from gamenight.engine.view import View, build_view

# Code that needs a game's hooks asks for a `Match[Game]`. The engine knows only the `Ruleset`.
GameT = TypeVar("GameT", bound=Ruleset, default=Ruleset, covariant=True)


class Match(Generic[GameT]):
    """One playing of a game. Seats count from 0. docs/api.md lists the members that are public."""

    def __init__(self, game: GameT, chance: Chance) -> None:
        self._game = game
        self.chance = chance  # where its further draws and rolls come from
        self.lineup = Lineup()  # who played it, if it was opened from a record
        self._use(MatchState(game, game.unplayed))
        self._advance(NO_SEAT, "")

    def _use(self, match_state: MatchState) -> None:
        self._match_state = match_state
        self._seats = [Seat(match_state, seat) for seat in range(self._game.players)]

    # How it stands

    @property
    def game(self) -> GameT:
        return self._game

    @property
    def state(self) -> State:
        """The true state, with every secret. Never hand it to a bot or to a player."""
        return self._match_state.state

    @property
    def waiting(self) -> list[int]:
        """The seats that have a decision to make. They may move in any order."""
        return members_of(self._match_state.state.waiting())

    @property
    def over(self) -> bool:
        return not self._match_state.state.waiting()

    @property
    def result(self) -> Result | None:
        """The scores and the winners; None until the match is over."""
        return self._game.result(self.state)

    def seat(self, seat: int) -> Seat:
        """What a bot is handed: only what that seat may know."""
        return self._seats[seat_number(self._game, seat)]

    def moves(self, seat: int) -> list[str]:
        """The names of a seat's legal moves; none unless it is waiting."""
        return self.seat(seat).moves()

    def view(self, seat: int | None) -> View:
        """The table as a seat sees it, or with None a spectator, ready for JSON."""
        if seat is None:
            return cast(View, build_view(self._game, self.state, self.steps, None, []))
        return self.seat(seat).view()

    def verdict(self, seat: int | None) -> str:
        """Why the match was won or lost, as told to a seat or a spectator; "" until it is over."""
        if seat is not None:
            seat = seat_number(self._game, seat)
        return self._game.wording.verdict(self.state, seat) if self.over else ""

    # Playing

    def play(self, seat: int, move: str | SupportsIndex) -> None:
        """Make a move by its name or its number, or raise `IllegalMove` and change nothing."""
        seat = seat_number(self._game, seat, IllegalMove)
        number = self._seats[seat].require_legal(move)
        self._advance(seat, self._game.move_names[number])

    def can_undo(self, seat: int) -> bool:
        return can_undo(self.steps, seat)

    def undo(self, seat: int) -> None:
        """Take back the seat's last move, or raise `IllegalMove` and change nothing."""
        seat = seat_number(self._game, seat, IllegalMove)
        steps = self._match_state.steps
        self._match_state.state = require_undo(steps, seat)
        steps.pop()

    def _advance(self, seat: int, move: str) -> None:
        """Make the set-up, or a move that is known to be legal, and add its step."""
        before = self._match_state.state
        chance = RecordingChance(self.chance)
        state = self._draft_of(before)
        state.events = events = self._listen_to(state, seat, move)
        if seat == NO_SEAT:
            state.set_up(chance)
        else:
            state.apply(seat, self._game.move_numbers[move], chance)
        self._game.check_position(state)
        state.events = SILENCE
        is_final = state is before or events.revealed or bool(chance.outcomes)
        step = Step(seat, move, chance.outcomes, events.heard, None if is_final else before)
        self._match_state.state = state
        self._match_state.steps.append(step)

    def _draft_of(self, state: State) -> State:
        """The state that the rules work on. It is a copy, so a move that fails leaves no trace."""
        return state.copy()

    def _listen_to(self, state: State, seat: int, move: str) -> Events:
        """What collects a move's events. A subclass may watch them as they come."""
        return Events(listening=True)

    # Its past

    @property
    def steps(self) -> Sequence[Step]:
        """The set-up and then each move, with every secret."""
        return self._match_state.steps

    def history(self) -> History:
        """The steps as plain data, from which another process can play the match again."""
        return [(step.seat, step.move, step.outcomes) for step in self.steps]

    def moves_by_seat(self) -> Counter[int]:
        """How many moves each seat has made."""
        return Counter(step.seat for step in self.steps)

    def record(self, seats: list[str] | None = None) -> Record:
        """The match in its saved form. `seats` names who plays each seat now, as `--seats` does."""
        game = self._game
        set_up, *moves = self.steps
        lineup = self.lineup.carried_on(self.moves_by_seat(), seats)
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

    def save(self, path: FilePath) -> None:
        """Write the record, which `gamenight.resume` opens. It holds every seat's secrets."""
        write_record(path, self.record())

    # Copies

    def copy(self) -> Self:
        """An independent match, with the same past and the same further draws."""
        return self.copy_as(type(self), copy(self.chance))

    def copy_as(self, kind: "type[MatchT]", chance: Chance) -> "MatchT":
        """A copy that is an object of a subclass, and takes its further draws from `chance`."""
        twin = object.__new__(kind)
        vars(twin).update(vars(self))
        twin.chance = chance
        twin._use(self._match_state.copy())
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __repr__(self) -> str:
        return f"<Match of {self.game.id}, {'over' if self.over else f'waiting={self.waiting}'}>"


MatchT = TypeVar("MatchT", bound=Match[Any])


def _pickle_match_state(match_state: MatchState) -> tuple[Any, ...]:
    """Compiled states do not pickle, so the moves that led here are sent."""
    steps = match_state.steps
    if not steps:
        raise PicklingError("this seat's state was resampled, and has no history to pickle.")
    moves = [(step.seat, step.move, step.before is None) for step in steps[1:]]
    outcomes = [name for step in steps for name in step.outcomes]
    return _unpickle_match_state, (match_state.game, moves, outcomes)


def _unpickle_match_state(
    game: Ruleset, moves: list[tuple[int, str, bool]], outcomes: list[str]
) -> MatchState:
    match = Match(game, ScriptedChance(outcomes))
    steps = match._match_state.steps
    for seat, move, is_final in moves:
        match.play(seat, move)
        if is_final:  # as every move of an environment is
            steps[-1] = steps[-1]._replace(before=None)
    return match._match_state


copyreg.pickle(MatchState, _pickle_match_state)
