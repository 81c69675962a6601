"""A table in memory. It takes one change at a time, saves it, and then tells its watchers."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from functools import cached_property
from typing import NamedTuple

from gamenight.common.errors import GamenightError
from gamenight.plugins.game_setup import Recipe, recipe_for
from gamenight.server.audience import audience_of
from gamenight.server.change_ids import ChangeId
from gamenight.server.errors import NoSuchTable, RequestRefused, StateConflict
from gamenight.server.storage.database_thread import DatabaseThread
from gamenight.server.storage.picture_store import Digests
from gamenight.server.tables.bot_status import BotStatus, BotTurn
from gamenight.server.tables.hosted_match import Scene
from gamenight.server.tables.position import Position
from gamenight.server.tables.saving import save_position
from gamenight.server.tables.seating import SECONDS_A_BEAT
from gamenight.server.tables.turns import tell_those_elsewhere

_BACKLOG = 40  # moments; a socket that falls further behind loses the oldest

# A table knows when a bot is to move, but not how one thinks. It is handed this function.
PlayBotTurn = Callable[["LiveTable", BotTurn], Awaitable[None]]


class Moment(NamedTuple):
    """Something for a page to show: a position, or a scene on the way to it."""

    position: Position
    scene: Scene | None = None


class Watcher:
    """An open socket, or a request that waits. It has a queue of the moments still to be shown."""

    def __init__(self, key: str) -> None:
        self.key = key
        self._moments: deque[Moment] = deque(maxlen=_BACKLOG)
        self.woken = asyncio.Event()

    def notify(self, moments: Sequence[Moment] = ()) -> None:
        """Queue the moments, and wake whoever waits for them."""
        self._moments += moments
        self.woken.set()

    def take(self) -> Moment | None:
        """The next moment, if one is waiting."""
        return self._moments.popleft() if self._moments else None

    async def next(self) -> Moment | None:
        """Wait for the next moment. Returns None if it was woken with nothing to show."""
        if not self._moments:
            self.woken.clear()
            await self.woken.wait()
        return self.take()


class LiveTable:
    """One table, with its current position, its watchers, and the task that runs its bots."""

    def __init__(
        self,
        id: str,
        position: Position,
        pictures: Digests,
        database: DatabaseThread,
        play_bot_turn: PlayBotTurn,
    ) -> None:
        self.id = id
        self.position = position
        self.pictures = pictures  # as they were when it began
        self.is_deleted = False
        self.watchers: set[Watcher] = set()
        self.audience = audience_of(position.seating.room or id)
        self.on_change: Callable[[LiveTable], None] | None = None  # for its room
        self.beats = 1  # how many things the last move gave people to take in
        self.bot_status = BotStatus()
        self.bot_task: asyncio.Task[None] | None = None
        self._database = database
        self._play_bot_turn = play_bot_turn
        self._lock = asyncio.Lock()

    # Changes

    @asynccontextmanager
    async def changing(self, change: ChangeId | None = None) -> AsyncIterator[Position]:
        """Yield a draft to change. When the block ends it is saved, and only then put in use.

        If the block or the save fails, the table stays as it was.
        """
        async with self._lock:
            if self.is_deleted:
                raise NoSuchTable
            before, draft = self.position, self.position.draft()
            try:
                yield draft
                if before.match.over and not draft.seating.has_the_same_players_as(before.seating):
                    reason = "The game is over, so who played it can no longer be changed."
                    raise StateConflict(reason)
            except (RequestRefused, GamenightError):
                # It may have been refused only because its own first attempt was applied.
                await self._database.require_new(change)
                raise
            try:
                await save_position(self._database, self.id, before, draft, change)
            except NoSuchTable:
                self.mark_deleted()
                raise
            self._put_in_use(draft)
        self.wake_bots()

    def _put_in_use(self, saved: Position) -> None:
        new_steps = saved.match.steps[len(self.position.match.steps) :]
        scenes, saved.match.scenes = saved.match.scenes, []
        tell_those_elsewhere(self.audience, self.id, self.position, saved)
        self.position = saved
        self.bot_status.note_a_change(saved)
        if new_steps:
            has_an_event = any(step.events for step in new_steps)
            self.beats = len(scenes) + 1 if has_an_event else len(scenes)
        self.notify(scenes if SECONDS_A_BEAT[saved.seating.pace] else [])
        if self.on_change:
            self.on_change(self)

    async def delete(self, erase: Callable[[], Awaitable[None]]) -> None:
        """Call `erase` between two changes, to remove the table from the database."""
        async with self._lock:
            await erase()
            self.mark_deleted()

    def mark_deleted(self) -> None:
        """Stop the table, which is no longer in the database, and tell its watchers."""
        self.is_deleted = True
        self.stop_bots()
        self.notify()

    # Watchers

    def notify(self, scenes: Sequence[Scene] = ()) -> None:
        """Send every watcher the scenes, and then the table as it stands."""
        moments = [Moment(self.position, scene) for scene in (*scenes, None)]
        for watcher in self.watchers:
            watcher.notify(moments)

    def spectators(self) -> int:
        """How many devices are watching that have no part in the table."""
        return len(self.audience.keys_at(self.id) - self.position.seating.members().keys())

    # Bots

    @cached_property
    def recipe(self) -> Recipe:
        """The table's game, with its pack and its version of the rules, for a worker process."""
        return recipe_for(self.position.match.game)

    @property
    def trouble(self) -> str:
        """What the page says about bots that are not moving; empty if all is well."""
        return self.bot_status.message(self.position)

    def wake_bots(self) -> None:
        """Start the bots' task, if a bot is to move and it is not already running."""
        if self.bot_task is None and self.bot_status.next_turn(self.position):
            self.bot_task = asyncio.create_task(self._run_bots())

    def stop_bots(self) -> None:
        if self.bot_task:
            self.bot_task.cancel()

    async def _run_bots(self) -> None:
        try:
            while turn := self.bot_status.next_turn(self.position):
                await self._play_bot_turn(self, turn)
        finally:
            self.bot_task = None
