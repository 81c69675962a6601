"""Whether the server could save a move just now."""

import asyncio
import time

from gamenight.server import limits
from gamenight.server.errors import RequestRefused
from gamenight.server.storage.database import Database
from gamenight.server.storage.database_file import FILE_NAME
from gamenight.server.storage.database_thread import DatabaseThread


class Health:
    """Anybody may ask, so one trial of the database answers all who ask at about the same time."""

    def __init__(self, database: DatabaseThread) -> None:
        self._database = database
        self._trying = asyncio.Lock()
        self._works = False
        self._known_until = 0.0

    async def is_good(self) -> bool:
        async with self._trying:
            if time.monotonic() >= self._known_until:
                try:
                    self._works = await self._database.run(_takes_a_write)
                except (RequestRefused, OSError):
                    self._works = False
                self._known_until = time.monotonic() + limits.SECONDS_BETWEEN_HEALTH_CHECKS
        return self._works and not self._database.is_damaged


def _takes_a_write(database: Database) -> bool:
    """A full disk can still be read. And SQLite goes on writing to a file that was deleted."""
    database.save_setting("health checked", str(time.time()))
    return (database.folder / FILE_NAME).stat().st_size > 0
