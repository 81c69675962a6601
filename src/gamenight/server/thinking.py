"""Bots think in worker processes, so that none holds up a table."""

import asyncio
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import lru_cache

from gamenight.bots.registry import make_bot
from gamenight.engine.chance import ScriptedChance, seed_or_random
from gamenight.engine.game import Game
from gamenight.engine.match import Step
from gamenight.engine.record import parse_record
from gamenight.engine.replay import Replay
from gamenight.engine.seat import Seat, Table
from gamenight.lab.workers import start_worker

_MOST_WORKERS = 3


class Thinkers:
    def __init__(self) -> None:
        self._pool = _new_pool()

    async def choose(self, bot: str, deal: str, steps: list[Step], seat: int) -> str:
        pool, history = self._pool, [(step.seat, step.move, step.outcomes) for step in steps]
        try:
            thinking = pool.submit(_choose, bot, seed_or_random(None), deal, history, seat)
            return await asyncio.wrap_future(thinking)
        except BrokenProcessPool:
            if pool is self._pool:
                self._pool = _new_pool()
            raise

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


def _new_pool() -> ProcessPoolExecutor:
    workers = min(max((os.cpu_count() or 1) - 1, 1), _MOST_WORKERS)
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), start_worker)


@lru_cache(maxsize=64)
def _game_of(deal: str) -> Game:
    return Replay("the deal", parse_record(deal, "the deal")).game


def _choose(
    bot: str, seed: int, deal: str, history: list[tuple[int, str, list[str]]], seat: int
) -> str:
    game = _game_of(deal)
    (_, _, set_up), *moves = history
    state = game.unplayed.copy()
    state.set_up(ScriptedChance(set_up))
    for mover, move, outcomes in moves:
        state.apply(mover, game.move_numbers[move], ScriptedChance(outcomes))
    return make_bot(bot, seed).choose(Seat(Table(game, state), seat))
