"""Playing a record again, through the same checks as a live match."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Generic, TypeVar

from gamenight.common.errors import GamenightError, IllegalMove, WrongOutcomes
from gamenight.common.text import quoted
from gamenight.engine.chance import RandomChance, ScriptedChance, seed_or_random
from gamenight.engine.history import History
from gamenight.engine.match import Match
from gamenight.engine.record import DAMAGED, Record
from gamenight.engine.ruleset import Ruleset
from gamenight.engine.state import State

GameT = TypeVar("GameT", bound=Ruleset)


def states_through(game: Ruleset, history: History) -> Iterator[State]:
    """Yield the same state after the set-up and after each move. Nothing is checked."""
    (_, _, set_up), *moves = history
    state = game.unplayed.copy()
    state.set_up(ScriptedChance(set_up))
    yield state
    for seat, move, outcomes in moves:
        state.apply(seat, game.move_numbers[move], ScriptedChance(outcomes))
        yield state


def matches_through(game: GameT, history: History) -> Iterator[Match[GameT]]:
    """Yield the same match after the set-up and after each move."""
    match = Match(game, ScriptedChance([name for _, _, outcomes in history for name in outcomes]))
    yield match
    for seat, move, _ in history[1:]:
        match.play(seat, move)
        yield match


def match_after(game: GameT, history: History) -> Match[GameT]:
    """The match that a history leads to."""
    *_, match = matches_through(game, history)
    return match


class Replay(Generic[GameT]):
    """A record with the game that it was played under. `plugins.records` opens one from a file."""

    def __init__(self, source: str, record: Record, game: GameT) -> None:
        self._source = source  # names the file in messages
        self.record = record
        self.game = game

    def steps(self) -> Iterator[Match[GameT]]:
        """Yield the same match after the set-up and after each move."""
        with self._scripted("set-up", self.record.set_up) as chance:
            match = Match(self.game, chance)
        yield match
        for number, recorded in enumerate(self.record.moves, 1):
            with self._scripted(f"move {number}", recorded.chance) as chance:
                match.chance = chance
                match.play(recorded.seat, recorded.move)
            yield match
        if match.result != self.record.result:
            raise GamenightError(f"{self._source}: result: not what the moves lead to. {DAMAGED}")

    def after(self, moves: int) -> Match[GameT]:
        """The match after so many of the record's moves."""
        return next(islice(self.steps(), moves, None))

    def resume(self, seed: int | None = None) -> Match[GameT]:
        """The match after its last move, ready to be played on with fresh draws."""
        *_, match = self.steps()
        chance = RandomChance(seed_or_random(seed))
        # The seed that dealt this game must not deal its opening numbers a second time.
        chance.restart(len(self.record.moves) + 1)
        match.chance = chance
        match.lineup = self.record.lineup.in_full(match.moves_by_seat())
        return match

    @contextmanager
    def _scripted(self, place: str, outcomes: list[str]) -> Iterator[ScriptedChance]:
        """Give a chance that has one step's recorded outcomes.

        A move or an outcome that does not fit is reported as damage at `place`. Any other error is
        no fault of the record's.
        """
        chance = ScriptedChance(outcomes)
        try:
            yield chance
            if unused := chance.unused():
                raise WrongOutcomes(f"{quoted(unused[0])} is a draw or roll too many.")
        except (IllegalMove, WrongOutcomes) as error:
            raise GamenightError(f"{self._source}: {place}: {error} {DAMAGED}") from None
