"""A table in memory: its changes one at a time, its bots, and those who watch it."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import NamedTuple

from gamenight.common.errors import GamenightError
from gamenight.common.text import listed, quoted
from gamenight.plugins.errors import BrokenBot, BrokenGame
from gamenight.plugins.game_setup import Recipe, recipe_for
from gamenight.server import limits
from gamenight.server.change_ids import ChangeId
from gamenight.server.jobs.bot_pool import BotPool
from gamenight.server.limits import GameFailed, Refusal
from gamenight.server.storage.table_store import TableIsGone
from gamenight.server.tables import moves
from gamenight.server.tables.hosted_match import Scene
from gamenight.server.tables.opening import record_of
from gamenight.server.tables.saving import Archive, Position, no_such_table
from gamenight.server.tables.seating import SECONDS_A_BEAT

_BACKLOG = 40  # a socket that falls further behind skips to the latest
_RETRY_SECONDS = 2
_log = logging.getLogger(__name__)


class Moment(NamedTuple):
    position: Position
    scene: Scene | None = None


class Watcher:
    """An open socket, or a request that waits."""

    def __init__(self, key: str) -> None:
        self.key = key
        self._moments: deque[Moment] = deque(maxlen=_BACKLOG)
        self._news = asyncio.Event()

    def tell(self, moments: list[Moment]) -> None:
        self._moments += moments
        self._news.set()

    async def next(self) -> Moment | None:
        """None if it was told that there is no news."""
        if not self._moments:
            self._news.clear()
            await self._news.wait()
        return self._moments.popleft() if self._moments else None


class LiveTable:
    def __init__(self, id: str, position: Position, archive: Archive, thinkers: BotPool) -> None:
        self.id = id
        self.position = position
        self.watchers: set[Watcher] = set()
        self.is_deleted = False
        self._hold_up = ""  # why the bots are waiting to try again
        self._failed: set[tuple[int, str, int]] = set()  # each a seat, its bot and its decision
        self._is_the_games_fault = False
        self._archive = archive
        self._thinkers = thinkers
        self._lock = asyncio.Lock()
        self._recipe: Recipe | None = None
        self._beats = 1  # how many things the last move gave people to take in
        self._bots: asyncio.Task[None] | None = None
        self._beating: asyncio.Task[None] | None = None
        self._told_at = time.monotonic()

    @asynccontextmanager
    async def changing(self, change: ChangeId | None = None) -> AsyncIterator[Position]:
        """A draft to change. It takes the table's place, and is told of, only once it is saved."""
        async with self._lock:
            if self.is_deleted:
                raise no_such_table()
            before, draft = self.position, self.position.draft()
            try:
                yield draft
                if before.match.over and draft.seating.history() != before.seating.history():
                    reason = "The game is over, so who played it can no longer be changed."
                    raise Refusal(HTTPStatus.CONFLICT, reason)
            except BrokenGame as fault:
                self._thinkers.report(self.id, fault, record_of(before))
                raise GameFailed(fault.game_id) from None
            except (Refusal, GamenightError):
                await self._archive.require_new(change)  # its own first attempt may be in its way
                raise
            try:
                await self._archive.save(self.id, before, draft, change)
            except TableIsGone:
                self.go()
                raise no_such_table() from None
            self.position, self._hold_up = draft, ""
            self._failed &= set(self._bots_to_move())
            scenes, draft.match.scenes = draft.match.scenes, []
            if steps := draft.match.steps[len(before.match.steps) :]:
                self._beats = len(scenes) + any(step.events for step in steps)
            self.tell(scenes if SECONDS_A_BEAT[draft.seating.pace] else [])
        self.wake_bots()

    async def delete(self, erase: Callable[[], Awaitable[None]]) -> None:
        async with self._lock:
            await erase()
            self.go()

    def go(self) -> None:
        """It is no longer in the database."""
        self.is_deleted = True
        self.stop_bots()
        self.tell()

    def tell(self, scenes: list[Scene] | None = None) -> None:
        moments = [Moment(self.position, scene) for scene in [*(scenes or []), None]]
        for watcher in self.watchers:
            watcher.tell(moments)
        self._told_at = time.monotonic()

    def keep_beating(self) -> None:
        """While it is watched, it is never silent for longer than a heartbeat."""
        if self._beating is None:
            self._beating = asyncio.create_task(self._beat())

    async def _beat(self) -> None:
        while self.watchers:
            if time.monotonic() >= self._told_at + limits.HEARTBEAT_SECONDS:
                self._told_at = time.monotonic()
                for watcher in self.watchers:
                    watcher.tell([])
            await asyncio.sleep(self._told_at + limits.HEARTBEAT_SECONDS - time.monotonic())
        self._beating = None

    def spectators(self) -> int:
        members = self.position.seating.members()
        return len({watcher.key for watcher in self.watchers} - members.keys())

    # Bots

    def wake_bots(self) -> None:
        if self._bots is None and self._waiting_bot():
            self._bots = asyncio.create_task(self._run_bots())

    def stop_bots(self) -> None:
        if self._bots:
            self._bots.cancel()

    @property
    def trouble(self) -> str:
        """What a bot's own message says stays off the page, since it may tell of its hand."""
        if moves.bots_go_in_circles(self.position):
            return (
                "The bots were going round in circles, so they have stopped. "
                "Under Seats, the host can give a seat to a person or to another bot."
            )
        if not self._failed:
            return self._hold_up
        if self._is_the_games_fault:
            return str(GameFailed(self.position.match.game.id))
        names = listed(sorted({quoted(bot) for _, bot, _ in self._failed}))
        return (
            f"The bot {names} has failed, and the server's log says how. "
            "Under Seats, the host can choose another."
        )

    def _bots_to_move(self) -> list[tuple[int, str, int]]:
        match, seating = self.position
        places = ((seat, seating.places[seat]) for seat in match.waiting)
        return [(seat, place.bot, place.decision) for seat, place in places if place.bot]

    def _waiting_bot(self) -> tuple[int, str, int] | None:
        bots = (bot for bot in self._bots_to_move() if bot not in self._failed)
        has_stopped = moves.is_full(self.position) or moves.bots_go_in_circles(self.position)
        return None if has_stopped else next(bots, None)

    async def _run_bots(self) -> None:
        try:
            while waiting := self._waiting_bot():
                try:
                    await self._play_for(*waiting)
                except _Overtaken:
                    pass
                except (BrokenBot, BrokenGame) as fault:
                    self._thinkers.report(self.id, fault, record_of(self.position))
                    self._give_up(waiting, is_the_games_fault=isinstance(fault, BrokenGame))
                except GameFailed:
                    self._give_up(waiting, is_the_games_fault=True)
                except Exception as error:
                    if not self._hold_up:
                        _log.warning("A bot could not move, and will try again: %r", error)
                    cause = error if isinstance(error, Refusal) else "It will try again."
                    self._hold_up = f"A bot could not move. {cause}"
                    self.tell()
                    await asyncio.sleep(_RETRY_SECONDS)
        finally:
            self._bots = None

    def _give_up(self, waiting: tuple[int, str, int], is_the_games_fault: bool) -> None:
        self._is_the_games_fault = is_the_games_fault
        self._failed |= {waiting} & set(self._bots_to_move())
        self.tell()

    async def _play_for(self, seat: int, bot: str, decision: int) -> None:
        match, seating = self.position
        self._recipe = self._recipe or recipe_for(match.game)
        # A bot that picks at the same time as a person holds up nobody by being quick.
        is_alone = all(seating.places[other].bot for other in match.waiting)
        move, _ = await asyncio.gather(
            self._thinkers.choose(self.id, bot, self._recipe, match.history(), seat),
            asyncio.sleep(SECONDS_A_BEAT[seating.pace] * self._beats * is_alone),
        )
        async with self.changing() as draft:
            place = draft.seating.places[seat]
            if (place.bot, place.decision) != (bot, decision):
                raise _Overtaken
            moves.play(draft, seat, [move])


class _Overtaken(Exception):
    """While a bot thought, its seat was taken back or the move before was undone."""
