"""Decoding pictures away from the event loop, and only so many at once that memory is bounded."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import IO, TypeVar

from cachetools import LRUCache

from gamenight.common.files import MEGABYTE
from gamenight.packs import pictures
from gamenight.server import limits
from gamenight.server.errors import NotFound
from gamenight.server.storage.database_thread import DatabaseThread

Result = TypeVar("Result")


class PictureWork:
    """Cleans uploads, and makes the small copies that tables show."""

    def __init__(self, database: DatabaseThread) -> None:
        # Whoever has all of a pack's pictures in memory holds this meanwhile.
        self.whole_pack = asyncio.Lock()
        self._database = database
        self._threads = ThreadPoolExecutor(limits.PICTURES_AT_ONCE)
        self._scaling = asyncio.Semaphore(limits.PICTURES_AT_ONCE)
        self._small: LRUCache[str, bytes] = LRUCache(
            limits.SMALL_PICTURE_MEGABYTES_KEPT * MEGABYTE, getsizeof=len
        )

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def cleaned(
        self, file: IO[bytes], source: str, crop: pictures.Crop | None = None
    ) -> bytes:
        """Clean an upload. It is not read until its turn comes, and so waits on the disk."""

        def clean() -> bytes:
            file.seek(0)
            return pictures.cleaned(file.read(pictures.MOST_MEGABYTES * MEGABYTE + 1), source, crop)

        return await self._run(clean)

    async def stored(self, digest: str) -> bytes:
        """A stored picture. The caller has checked who may see it."""
        picture = await self._database.run(lambda db: db.pictures.content(digest))
        if picture is None:
            raise NotFound("There is no such picture.")
        return picture

    async def small(self, digest: str) -> bytes:
        """The same as `stored`, scaled down for a screen."""
        if digest not in self._small:
            async with self._scaling:
                if digest not in self._small:  # every phone at a table asks at the same moment
                    picture = await self.stored(digest)
                    self._small[digest] = await self._run(partial(pictures.for_a_screen, picture))
        return self._small[digest]

    async def _run(self, work: Callable[[], Result]) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)
