"""The open pages of one room, or of one table with no room: who is there, and what they are told.

Nothing here is saved. A page that reconnects is sent afresh whatever it may have missed.
"""

import asyncio
import json
import time
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Literal
from weakref import WeakValueDictionary

from gamenight.server import limits
from gamenight.server.errors import NotFound, Unavailable

Status = Literal["here", "away", "offline"]

_BACKLOG = 200  # notices; a page that falls further behind has to reconnect
_TICKS_A_HEARTBEAT = 3


def notice(kind: str, data: object) -> str:
    """A notice as it goes down a socket. The page gets it as the event `told:KIND`."""
    return json.dumps({"kind": kind, "data": data}, separators=(",", ":"))


class Sighting:
    """Until when a device counts as here, and after that as away, unless it is heard again."""

    def __init__(self, key: str, table_id: str | None) -> None:
        self.key = key
        self.table_id = table_id  # None on the room's own page
        self._here_until = self._away_until = 0.0

    def status(self, now: float) -> Status:
        if now < self._here_until:
            return "here"
        return "away" if now < self._away_until else "offline"

    def renew(self, is_looked_at: bool, seconds: float) -> None:
        """Looking away counts only after a moment, since a page is hidden just before a reload."""
        now = time.monotonic()
        self._away_until = now + seconds
        if is_looked_at:
            self._here_until = self._away_until
        else:
            self._here_until = min(self._here_until, now + limits.SECONDS_TO_BE_AWAY)

    def linger(self) -> None:
        """Stay as it is for long enough to load another page, and then be offline."""
        now = time.monotonic()
        if (status := self.status(now)) != "offline":
            self._away_until = now + limits.SECONDS_TO_CHANGE_PAGE
            self._here_until = self._away_until if status == "here" else 0


class Page(Sighting):
    """One open page, with the notices that are still to be sent to it."""

    def __init__(self, key: str, table_id: str | None, woken: asyncio.Event) -> None:
        super().__init__(key, table_id)
        self.woken = woken  # set when its socket may have something to send
        self.notices: deque[str] = deque()
        self.has_missed_a_notice = False
        self.quiet_ticks = 0  # since it was last sent anything

    @property
    def needs_a_heartbeat(self) -> bool:
        return self.quiet_ticks >= _TICKS_A_HEARTBEAT

    def tell(self, kind: str, data: object) -> None:
        """Send a notice to this page alone."""
        if len(self.notices) < _BACKLOG:
            self.notices.append(notice(kind, data))
        else:
            self.has_missed_a_notice = True
        self.woken.set()


class Audience:
    """Get one from `audience_of`. A room's tables share the room's."""

    def __init__(self, id: str) -> None:
        self.id = id  # the room's, or the lone table's
        self.pages: set[Page] = set()
        self._admitted: Collection[str] | None = None
        self._sightings: set[Sighting] = set()  # the pages, and those that have only just closed
        self._present: set[tuple[str, str | None, Status]] = set()  # key, table and status
        self._statuses: dict[str, Status] = {}
        self._clock: asyncio.Task[None] | None = None

    # Notices

    def tell(self, kind: str, data_for_key: Callable[[str], object]) -> None:
        """Send each page what `data_for_key` gives for its key, unless that is None."""
        for page in self.pages:
            if self._admits(page.key) and (data := data_for_key(page.key)) is not None:
                page.tell(kind, data)

    def _wake_the_pages(self) -> None:
        for page in self.pages:
            page.woken.set()

    # Who may listen

    def admit_only(self, keys: Collection[str]) -> None:
        """Close every other device's pages, before they are sent another word."""
        self._admitted = keys
        self._wake_the_pages()

    def _admits(self, key: str) -> bool:
        return self._admitted is None or key in self._admitted

    def require_in_touch(self, page: Page) -> None:
        """Raise the reason why the page's socket must close, if there is one."""
        if not self._admits(page.key):
            raise NotFound("You are no longer in this room.")
        if page.has_missed_a_notice:
            raise Unavailable("The connection is slow. Catching up…")

    # Presence

    def status(self, keys: Iterable[str]) -> Status:
        """How present the person with these devices is. The most present device counts."""
        found = [self._statuses.get(key) for key in keys]
        if "here" in found:
            return "here"
        return "away" if "away" in found else "offline"

    def keys_at(self, table_id: str) -> set[str]:
        """The devices that have this table open."""
        return {key for key, at, _ in self._present if at == table_id}

    @contextmanager
    def joined_by(self, page: Page, is_looked_at: bool) -> Iterator[None]:
        """Have the page in the audience for the length of the block."""
        self.pages.add(page)
        self.hear(page, is_looked_at)
        try:
            yield
        finally:
            self.pages.remove(page)
            page.linger()

    def hear(self, page: Page, is_looked_at: bool) -> None:
        """Note a page's sign of life. It answers every heartbeat, so silence means it is gone."""
        page.renew(is_looked_at, limits.SECONDS_OF_SILENCE)
        self._note(page)

    def hear_a_program(self, key: str, table_id: str) -> None:
        """Note a request to the API. A program has no socket, so it is here while it asks."""
        known = (each for each in self._sightings if not isinstance(each, Page) and each.key == key)
        sighting = next(known, None) or Sighting(key, table_id)
        sighting.renew(True, limits.SECONDS_OF_A_PROGRAMS_SILENCE)
        self._note(sighting)

    def _note(self, sighting: Sighting) -> None:
        self._sightings.add(sighting)
        status = sighting.status(time.monotonic())
        if (sighting.key, sighting.table_id, status) not in self._present:
            self._take_the_register()
        if self._clock is None:
            self._clock = asyncio.create_task(self._keep_time())

    def _take_the_register(self) -> None:
        """Work out who is present. If that has changed, each socket sees whether to say so."""
        now = time.monotonic()
        self._sightings = {each for each in self._sightings if each.status(now) != "offline"}
        present = {(each.key, each.table_id, each.status(now)) for each in self._sightings}
        if present == self._present:
            return
        self._present = present
        self._statuses = {key: "away" for key, _, _ in present}
        self._statuses |= {key: status for key, _, status in present if status == "here"}
        self._wake_the_pages()

    async def _keep_time(self) -> None:
        while self.pages or self._sightings:
            await asyncio.sleep(limits.HEARTBEAT_SECONDS / _TICKS_A_HEARTBEAT)
            self._take_the_register()
            for page in self.pages:
                page.quiet_ticks += 1
                if page.needs_a_heartbeat:
                    page.woken.set()
        self._clock = None


_in_use: WeakValueDictionary[str, Audience] = WeakValueDictionary()


def audience_of(id: str) -> Audience:
    """The one audience of the room or the lone table with this id. It lasts while it is in use."""
    return _in_use.get(id) or _in_use.setdefault(id, Audience(id))
