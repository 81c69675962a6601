"""Keeping two programs from saving to one game's file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zlib import crc32

from gamenight.engine.errors import GamenightError
from gamenight.engine.files import FilePath, reporting, shown

_PATIENCE = 1.0  # seconds, which outlasts another program's one save


@contextmanager
def locked(path: FilePath) -> Iterator[None]:
    """The system ends the lock with its process, so one that is killed leaves the game free."""
    from filelock import FileLock, Timeout

    with reporting(path, "write"):
        lock_file = _lock_file(Path(os.path.realpath(path)))
        lock_file.parent.stat()  # FileLock would make a mistyped folder
        lock = FileLock(lock_file, timeout=_PATIENCE, mode=0o600)
        try:
            lock.acquire()
        except Timeout:
            raise GamenightError(
                f"{shown(path)}: this game is being played in another terminal, so it is left as "
                "it is. Quit the game there, or save to another file."
            ) from None
    try:
        yield
    finally:
        with suppress(OSError):  # on Windows it is the release that removes it
            lock_file.unlink()
        lock.release()


def _lock_file(target: Path) -> Path:
    """It is another file, since each save replaces the game's. Its name is never too long."""
    digest = crc32(os.fsencode(target.name.casefold()))
    return target.parent / f".{target.name[:40]}.{digest:08x}.lock"
