"""Hints, reviews, and the solving of a pack that makes them exact."""

import logging
from collections import deque
from contextlib import suppress
from dataclasses import replace
from functools import partial

from gamenight.bots.hints import UNSOLVED, Hint, hint_for, why_not_solvable
from gamenight.bots.review import review
from gamenight.bots.review_result import Review
from gamenight.engine.history import History
from gamenight.plugins.game_setup import Recipe, recipe_for
from gamenight.server import limits
from gamenight.server.errors import TooMany
from gamenight.server.jobs.job_queue import JobKey, JobQueue
from gamenight.server.jobs.pools import GamePools, lane_of, new_pool, run_in, seat_after
from gamenight.server.tables.position import Position
from gamenight.workers import WorkerDied

_FAILURES_KEPT = 20
_log = logging.getLogger(__name__)


class Coach:
    """Makes hints and reviews. Each has its own queue and workers, so no bot waits for them."""

    def __init__(self) -> None:
        self._hints = JobQueue[Hint]("hint", "hints", limits.HINTS_QUEUED, limits.HINTS_KEPT)
        self._reviews = JobQueue[Review](
            "review", "reviews", limits.REVIEWS_QUEUED, limits.REVIEWS_KEPT
        )
        self._solves = JobQueue[None]("solution", "packs to solve", limits.SOLVES_QUEUED)
        self._hint_pools, self._review_pools = GamePools(), GamePools()
        self._solve_pool = new_pool(jobs_per_worker=1)  # so that its memory goes back to the system
        self._unsolvable: deque[Recipe] = deque(maxlen=_FAILURES_KEPT)  # never tried again

    def close(self) -> None:
        for queue in (self._hints, self._reviews, self._solves):
            queue.cancel_all()
        for pool in (self._hint_pools, self._review_pools, self._solve_pool):
            pool.close()

    async def hint(self, table_id: str, position: Position, seat: int, wait: float) -> Hint | None:
        """A hint for the seat's decision, or None if it is not ready after `wait` seconds."""
        match, seating = position
        question = (table_id, seat, seating.places[seat].decision, seating.players())
        key = JobKey(question, lane=lane_of(match.game))
        hint = await self._hints.result(key, partial(self.make_hint, position, seat), wait)
        if hint and hint.wants_solving:  # the next one may be exact
            self._hints.forget(key)
        return hint

    async def review(
        self, table_id: str, position: Position, seats: list[int], wait: float
    ) -> Review | None:
        """A review of the seats' moves, or None if it is not ready after `wait` seconds."""
        work = partial(self.make_review, position, seats)
        return await self._reviews.result(_review_key(table_id, seats), work, wait)

    def ready_review(self, table_id: str, seats: list[int]) -> Review | None:
        """A review that has already been made, if it is still kept."""
        return self._reviews.kept_result(_review_key(table_id, seats))

    async def make_hint(self, position: Position, seat: int) -> Hint:
        """The job behind `hint`. If a solution would make it exact, that is started too."""
        match, seating = position
        recipe = recipe_for(match.game)
        work = partial(_hint, recipe, match.history(), seat, seating.players())
        hint = await self._hint_pools.run(recipe.id, work, limits.SECONDS_FOR_A_PLUGIN_MOVE)
        if hint.wants_solving:
            if recipe in self._unsolvable:
                return hint.after_a_failed_solve()
            with suppress(TooMany):  # hints then stay estimated
                self._solves.start(JobKey(recipe), partial(self._solve, recipe))
        return hint

    async def make_review(self, position: Position, seats: list[int]) -> Review:
        """The job behind `review`. If the pack can be solved, it first waits for that."""
        match, seating = position
        recipe, seconds = recipe_for(match.game), limits.SECONDS_FOR_A_PLUGIN_REVIEW
        pools = self._review_pools
        if recipe not in self._unsolvable and await pools.run(
            recipe.id, partial(_wants_solving, recipe), seconds
        ):
            await self._solves.result(JobKey(recipe), partial(self._solve, recipe), wait=None)
        work = partial(_review, recipe, match.history(), seats, seating.players())
        made = await pools.run(recipe.id, work, seconds)
        if recipe in self._unsolvable and not made.is_exact:
            return replace(made, why_not_exact=UNSOLVED)
        return made

    async def _solve(self, recipe: Recipe) -> None:
        with suppress(WorkerDied, MemoryError):
            if await run_in(self._solve_pool, recipe.id, partial(_solve_and_save, recipe)):
                return
        _log.warning(UNSOLVED)
        self._unsolvable.append(recipe)


def _review_key(table_id: str, seats: list[int]) -> JobKey:
    """A table has one review made at a time, so that it cannot keep other tables waiting."""
    return JobKey(tuple(seats), owner=table_id)


# These run in a worker. Each sets its game up afresh, since a solver holds on to a large table.


def _hint(recipe: Recipe, history: History, seat: int, players: tuple[str, ...]) -> Hint:
    game = recipe.game()
    return hint_for(game, seat_after(game, history, seat), players)


def _review(recipe: Recipe, history: History, seats: list[int], players: tuple[str, ...]) -> Review:
    return review(recipe.game(), history, seats, players=players)


def _wants_solving(recipe: Recipe) -> bool:
    game = recipe.game()
    return bool(game.hooks.solver) and not why_not_solvable(game) and not game.solver.is_solved()


def _solve_and_save(recipe: Recipe) -> bool:
    """Solve the pack. Returns whether the solution is on the disk, where other workers find it."""
    recipe.game().solver.solve()
    return recipe.game().solver.is_solved()
