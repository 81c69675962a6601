"""Checked games, for another package's bot or rules. A fault leaves a record."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout

from gamenight.bots.registry import is_plugin_bot, make_bot
from gamenight.common.errors import GamenightError
from gamenight.common.text import listed, quoted
from gamenight.engine.chance import RandomChance
from gamenight.engine.events import SILENCE, Events
from gamenight.engine.match import Match
from gamenight.engine.record import record_text
from gamenight.engine.state import State
from gamenight.game import Game
from gamenight.lab.playout import Playout
from gamenight.plugins.errors import BrokenBot, BrokenGame, catch_plugin_errors, is_ours
from gamenight.workers import WorkerDied


def playout_of(game: Game, names: list[str], seed: int, rotate: bool) -> Playout:
    bots = [make_bot(name, seed, number) for number, name in enumerate(names)]
    if not _guests(type(game), names):
        return Playout(game, bots, RandomChance(seed), rotate)
    playout = _GuestPlayout(game, bots, RandomChance(seed), rotate)
    playout.game, playout.names = game, names
    return playout


@contextmanager
def suspecting(tables: Iterable[tuple[type[Game], Iterable[str]]]) -> Iterator[None]:
    """A crash leaves no word of whose it was, so each guest at these games is named."""
    try:
        yield
    except WorkerDied:
        if guests := sorted({guest for table in tables for guest in _guests(*table)}):
            raise GamenightError(
                f"a worker process died. It was running {listed(guests)}, "
                "which may have crashed or run out of memory."
            ) from None
        raise


def _guests(kind: type[Game], bots: Iterable[str]) -> list[str]:
    games = [] if is_ours(kind.__module__) else [f"the game {quoted(kind.id)}"]
    return games + [f"the bot {quoted(name)}" for name in bots if is_plugin_bot(name)]


class _GuestPlayout(Playout):
    game: Game
    names: list[str]

    def play_one(self, number: int, events: Events) -> State:
        with redirect_stdout(sys.stderr):  # what the rules print must not spoil a command's JSON
            return self._play_checked(number, events)

    def _play_checked(self, number: int, events: Events) -> State:
        self.begin(number)
        game, shift = self.game, self.first_bots_seat(number)
        seated = [self._bot_in(seat, shift) for seat in range(game.players)]
        match = Match(game, self._deal)
        steps = match.steps
        while not match.over and len(steps) <= game.longest_game:
            seat = match.waiting[0]
            try:
                with catch_plugin_errors(game):
                    match.play(seat, self._bots[seated[seat]].choose(match.seat(seat)))
            except (BrokenBot, BrokenGame) as fault:
                fault.record = record_text(match.record([self.names[bot] for bot in seated]))
                raise
        self.decisions += len(steps) - 1
        if events is not SILENCE:
            events.heard += [event for step in steps for event in step.events]
        return match.state
