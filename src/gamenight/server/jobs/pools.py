"""Worker processes, which give way to the server and are replaced if they die."""

import faulthandler
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar, TypeVarTuple

from gamenight.engine.history import History
from gamenight.engine.replay import states_through
from gamenight.engine.seat import MatchState, Seat
from gamenight.game import Game
from gamenight.plugins.errors import broken_game, is_ours
from gamenight.plugins.games import find_game
from gamenight.workers import Pool, WorkerDied

Answer = TypeVar("Answer")
Given = TypeVarTuple("Given")


class GamePools:
    """One pool for our games. Each other game has its own, so one that hangs holds up no other."""

    def __init__(self, workers: int = 1) -> None:
        self.ours = Pool(workers, low_priority=True)
        self._guests: dict[str, Pool] = defaultdict(partial(Pool, low_priority=True))

    def __iter__(self) -> Iterator[Pool]:
        return iter([self.ours, *self._guests.values()])

    def of(self, game_id: str) -> Pool:
        return self.ours if is_ours(find_game(game_id).__module__) else self._guests[game_id]

    async def run(
        self, game_id: str, guests_seconds: int, work: Callable[[*Given], Answer], *given: *Given
    ) -> Answer:
        pool = self.of(game_id)
        if pool is self.ours:
            return await pool.run(work, *given)
        try:
            return await pool.run(within, guests_seconds, partial(work, *given))
        except WorkerDied:
            cause = f"it crashed, or took over {guests_seconds} seconds, twice"
            raise broken_game(game_id, find_game(game_id).__module__, cause) from None


# In a worker


def within(seconds: int, work: Callable[[], Answer]) -> Answer:
    """After that, the worker writes where it was to the log, and ends."""
    faulthandler.dump_traceback_later(seconds, exit=True)
    try:
        return work()
    finally:
        faulthandler.cancel_dump_traceback_later()


def seat_after(game: Game, history: History, seat: int) -> Seat:
    *_, state = states_through(game, history)
    return Seat(MatchState(game, state), seat)
