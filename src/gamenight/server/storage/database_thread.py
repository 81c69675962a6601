"""Using the database from the event loop, which must never wait for the disk."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from typing import TypeVar

from gamenight.server.change_ids import ChangeId
from gamenight.server.errors import AlreadyApplied, DamagedDatabase, Unavailable
from gamenight.server.storage import database_file
from gamenight.server.storage.database import Database

Result = TypeVar("Result")
_log = logging.getLogger(__name__)


class DatabaseThread:
    """Runs all the database's work on one thread, and turns SQLite's errors into ours."""

    def __init__(self, database: Database) -> None:
        self.is_damaged = False  # as far as is known
        self._database = database
        self._thread = ThreadPoolExecutor(1)

    def close(self) -> None:
        self._thread.shutdown()

    async def run(self, work: Callable[[Database], Result]) -> Result:
        """Call `work` with the database. Nothing else uses the database meanwhile."""
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._thread, work, self._database)
        except sqlite3.Error as error:
            if database_file.is_damage(error):
                self._report_damage()
                raise DamagedDatabase from None
            _log.error("The database failed: %s", error)
            reason = f"The server's database failed ({error}), so nothing has changed."
            raise Unavailable(reason) from None

    async def commit(self, change: ChangeId | None, write: Callable[[Database], Result]) -> Result:
        """Call `write` in one transaction. Raises `AlreadyApplied` if the change is a repeat."""

        def in_a_transaction(database: Database) -> Result:
            with database.transaction(change):
                return write(database)

        try:
            return await self.run(in_a_transaction)
        except DamagedDatabase:
            if change is None:
                raise
            return await self.commit(None, write)  # it may be only the receipts that are damaged

    async def require_new(self, change: ChangeId | None) -> None:
        """Raise `AlreadyApplied` for a repeat that might be refused before it reaches `commit`.

        Damaged receipts are ignored, so that whole tables play on. A move still names its decision.
        """
        if change is None:
            return
        with suppress(DamagedDatabase):
            if await self.run(lambda database: database.has_receipt(change)):
                raise AlreadyApplied

    async def look_for_damage(self) -> None:
        """Read the whole file, on a connection of its own so that no move waits for it."""
        try:
            db = database_file.connect(self._database.folder / database_file.FILE_NAME, "ro")
        except sqlite3.Error as error:
            _log.warning("The database could not be checked: %s", error)
            return
        with closing(db), suppress(sqlite3.Error):
            checking = asyncio.ensure_future(asyncio.to_thread(database_file.is_whole, db))
            try:
                if not await asyncio.shield(checking):
                    self._report_damage()
            finally:
                db.interrupt()  # the server may be stopping
                await asyncio.gather(checking, return_exceptions=True)

    def _report_damage(self) -> None:
        if not self.is_damaged:
            _log.error(
                "The database is damaged. Stop the server, and run `gamenight data check --repair` "
                "to save all that is whole. Until then, the tables that are whole play on."
            )
        self.is_damaged = True
