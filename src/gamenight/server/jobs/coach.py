"""Hints, reviews and solving. Each has a short queue, and a worker that no bot waits for."""

import asyncio
import logging
from collections import deque
from contextlib import suppress
from dataclasses import replace

from gamenight.bots.hints import UNSOLVED, Hint, hint_for, why_not_solvable
from gamenight.bots.review import review
from gamenight.bots.review_result import Review
from gamenight.engine.history import History
from gamenight.engine.match import Match
from gamenight.game import Game
from gamenight.plugins.errors import catch_plugin_errors
from gamenight.plugins.game_setup import Recipe, recipe_for
from gamenight.server import limits
from gamenight.server.jobs.pools import GamePools, seat_after
from gamenight.server.limits import busy, worker_died
from gamenight.server.tables.saving import Position
from gamenight.workers import Pool, WorkerDied

_FAILURES_KEPT = 20
_log = logging.getLogger(__name__)

_Players = tuple[str, ...]
_Question = tuple[str, int, int, _Players]  # a table, a seat, its decision, and who is playing
_Subject = tuple[str, tuple[int, ...]]  # a table, and the seats that are reviewed


class Coach:
    def __init__(self) -> None:
        self._hinting, self._reviewing = GamePools(), GamePools()
        self._solving = Pool(low_priority=True, jobs_per_worker=1)
        self._solves: dict[Recipe, asyncio.Task[None]] = {}
        self._unsolved: deque[Recipe] = deque(maxlen=_FAILURES_KEPT)  # they are not tried again
        self._reviews: dict[_Subject, asyncio.Task[Review]] = {}  # the oldest first
        self._hints: dict[_Question, asyncio.Task[Hint]] = {}

    def pools(self) -> list[Pool]:
        return [*self._hinting, *self._reviewing, self._solving]

    def stop(self) -> None:
        for task in [*self._solves.values(), *self._reviews.values(), *self._hints.values()]:
            task.cancel()

    async def hint(self, table_id: str, position: Position, seat: int, wait: float) -> Hint | None:
        """None while it is being made. Asking again joins the same work."""
        match, seating = position
        question = (table_id, seat, seating.places[seat].decision, seating.players())
        if question not in self._hints:
            if self._hinting.of(match.game.id).jobs >= limits.HINTS_QUEUED:
                raise busy("hints")
            done = [each for each, task in self._hints.items() if task.done()]
            for each in done[: -limits.HINTS_KEPT]:
                del self._hints[each]
            self._hints[question] = asyncio.create_task(self._hint(match, seat, seating.players()))
        task = self._hints[question]
        await asyncio.wait([task], timeout=wait)
        if not task.done():
            return None
        if task.exception() or task.result().wants_solving:  # the next may be better
            self._hints.pop(question, None)
        return task.result()

    async def _hint(self, match: Match[Game], seat: int, players: _Players) -> Hint:
        recipe, most = recipe_for(match.game), limits.SECONDS_FOR_A_GUESTS_MOVE
        try:
            hint = await self._hinting.run(
                recipe.id, most, _hint, recipe, match.history(), seat, players
            )
        except WorkerDied:
            raise worker_died("hint") from None
        if hint.wants_solving and recipe in self._unsolved:
            return hint.after_a_failed_solve()
        if hint.wants_solving:
            self._solve(recipe)
        return hint

    async def review(
        self, table_id: str, position: Position, seats: list[int], wait: float
    ) -> Review | None:
        """None while it is being made. Asking again joins the same work."""
        subject = (table_id, tuple(seats))
        if subject not in self._reviews:
            # One at a time for a table, so that no table keeps the others waiting for long.
            if own := [
                t for (id, _), t in self._reviews.items() if id == table_id and not t.done()
            ]:
                await asyncio.wait(own, timeout=wait)
                return None
            self._make_room_for_a_review()
            match, seating = position
            work = self._review(recipe_for(match.game), match.history(), seats, seating.players())
            self._reviews[subject] = asyncio.create_task(work)
        task = self._reviews[subject]
        await asyncio.wait([task], timeout=wait)
        if task.done() and task.exception():
            self._reviews.pop(subject, None)
        return task.result() if task.done() else None

    def ready_review(self, table_id: str, seats: list[int]) -> Review | None:
        task = self._reviews.get((table_id, tuple(seats)))
        return task.result() if task and task.done() and not task.exception() else None

    def _make_room_for_a_review(self) -> None:
        done = [subject for subject, task in self._reviews.items() if task.done()]
        if len(self._reviews) - len(done) >= limits.REVIEWS_QUEUED:
            raise busy("reviews")
        for subject in done[: -limits.REVIEWS_KEPT]:
            del self._reviews[subject]

    async def _review(
        self, recipe: Recipe, history: History, seats: list[int], players: _Players
    ) -> Review:
        game, most, run = recipe.id, limits.SECONDS_FOR_A_GUESTS_REVIEW, self._reviewing.run
        try:
            if recipe not in self._unsolved and await run(game, most, _wants_solving, recipe):
                solving = self._solve(recipe)
                if solving is None:
                    raise busy("packs to solve")
                await asyncio.shield(solving)
            found = await run(game, most, _review, recipe, history, seats, players)
        except WorkerDied:
            raise worker_died("review") from None
        has_failed = recipe in self._unsolved and not found.is_exact
        return replace(found, why_not_exact=UNSOLVED) if has_failed else found

    def _solve(self, recipe: Recipe) -> asyncio.Task[None] | None:
        """None if the queue is full."""

        async def solve() -> None:
            is_kept = False
            try:
                with suppress(WorkerDied, MemoryError):
                    is_kept = await self._solving.run(_solve, recipe)
            finally:
                del self._solves[recipe]
            if not is_kept:
                _log.warning(UNSOLVED)
                self._unsolved.append(recipe)

        if recipe not in self._solves and len(self._solves) < limits.SOLVES_QUEUED:
            self._solves[recipe] = asyncio.create_task(solve())
        return self._solves.get(recipe)


# In a worker. No game is kept, since a solver holds on to its latest table.


def _hint(recipe: Recipe, history: History, seat: int, players: _Players) -> Hint:
    game = recipe.game()
    with catch_plugin_errors(game):
        return hint_for(game, seat_after(game, history, seat), players)


def _wants_solving(recipe: Recipe) -> bool:
    game = recipe.game()
    return bool(game.hooks.solver) and not why_not_solvable(game) and not game.solver.is_solved()


def _solve(recipe: Recipe) -> bool:
    """Whether the other workers will find the tables."""
    recipe.game().solver.solve()
    return recipe.game().solver.is_solved()


def _review(recipe: Recipe, history: History, seats: list[int], players: _Players) -> Review:
    game = recipe.game()
    with catch_plugin_errors(game):
        return review(game, history, seats, players=players)
