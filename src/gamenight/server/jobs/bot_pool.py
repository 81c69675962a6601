"""Bots think in worker processes, so that none holds up a table."""

import logging
import time
from collections import defaultdict
from functools import lru_cache, partial
from pathlib import Path

from gamenight.bots.builtin import BaseBot
from gamenight.bots.registry import STRONG, USUAL_SECONDS, is_plugin_bot, make_bot, plugin_bots_for
from gamenight.common.cores import usable_cores
from gamenight.common.errors import GamenightError
from gamenight.common.files import Output, reporting, shown
from gamenight.common.text import quoted
from gamenight.engine.chance import seed_or_random
from gamenight.engine.history import History
from gamenight.engine.record import RECORD_FILE
from gamenight.engine.replay import match_after
from gamenight.plugins.errors import BrokenBot, catch_plugin_errors
from gamenight.plugins.game_setup import Recipe
from gamenight.server import limits
from gamenight.server.jobs.pools import GamePools, seat_after, within
from gamenight.workers import Pool, WorkerDied

_MOST_WORKERS = 3
_SHARED_SECONDS = 0.25
_LEAST_SECONDS = 0.02
_LATELY = 5  # seconds
_GUESTS_KEPT = 16  # objects, in one worker
_log = logging.getLogger(__name__)


class BotPool:
    def __init__(self, faults: Path) -> None:
        self._faults = faults
        self._pools = GamePools(min(max(usable_cores() - 1, 1), _MOST_WORKERS))
        # Each has a process of its own, so one that hangs or crashes holds up no other bot.
        self._guests: dict[str, Pool] = defaultdict(partial(Pool, low_priority=True))
        self._searched: dict[str, float] = {}  # when each table last did

    def pools(self) -> list[Pool]:
        return [*self._pools, *self._guests.values()]

    async def choose(
        self, table_id: str, bot: str, recipe: Recipe, history: History, seat: int
    ) -> str:
        if is_plugin_bot(bot):
            return await self._ask_a_guest(table_id, bot, recipe, history, seat)
        seconds = self._seconds_for(table_id) if bot == STRONG else 0
        asked = (bot, seed_or_random(None), seconds, recipe, history, seat)
        return await self._pools.run(recipe.id, limits.SECONDS_FOR_A_GUESTS_MOVE, _choose, *asked)

    async def _ask_a_guest(
        self, table_id: str, bot: str, recipe: Recipe, history: History, seat: int
    ) -> str:
        if bot not in plugin_bots_for(recipe.id):
            raise BrokenBot(f"the bot {quoted(bot)} is no longer installed.")
        seconds = limits.SECONDS_FOR_A_GUESTS_MOVE
        try:
            asked = partial(_ask_a_guest, table_id, bot, recipe, history, seat)
            return await self._guests[bot].run(within, seconds, asked)
        except WorkerDied:
            raise BrokenBot(
                f"the bot {quoted(bot)} crashed, or took over {seconds} seconds, twice."
            ) from None

    def report(self, table_id: str, fault: GamenightError, record: str) -> None:
        """The record holds every seat's secrets, so it is only for whoever runs the server."""
        path = self._faults / f"{table_id}.json"
        try:
            with reporting(self._faults, "write"):
                self._faults.mkdir(mode=0o700, exist_ok=True)
            Output(RECORD_FILE, path).write(record)
            _log.warning("A move failed: %s The game is saved in %s", fault, shown(path))
        except GamenightError as error:
            _log.warning("A move failed: %s %s", fault, error)

    def _seconds_for(self, table_id: str) -> float:
        """More tables than workers share the time, which leaves the processor to the server."""
        now = time.monotonic()
        self._searched = {id: at for id, at in self._searched.items() if at > now - _LATELY}
        self._searched[table_id] = now
        tables_a_worker = len(self._searched) / self._pools.ours.workers
        if tables_a_worker <= 1:
            return USUAL_SECONDS
        return max(_SHARED_SECONDS / tables_a_worker, _LEAST_SECONDS)


def _choose(
    bot: str, seed: int, seconds: float, recipe: Recipe, history: History, seat: int
) -> str:
    game = recipe.shared_game()
    with catch_plugin_errors(game):
        return make_bot(bot, seed, seconds=seconds).choose(seat_after(game, history, seat))


def _ask_a_guest(table_id: str, bot: str, recipe: Recipe, history: History, seat: int) -> str:
    match = match_after(recipe.shared_game(), history)
    return _guest(table_id, bot, seat).choose(match.seat(seat))


@lru_cache(maxsize=_GUESTS_KEPT)
def _guest(table_id: str, bot: str, seat: int) -> BaseBot:
    return make_bot(bot, None)
