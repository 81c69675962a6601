"""Keeping two programs from saving to one game's file."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from zlib import crc32

from gamenight.common.errors import GamenightError
from gamenight.common.files import FilePath, reporting, shown

_FOR_EVER, _NOT_AT_ALL = -1, 0


@contextmanager
def locked(path: FilePath) -> Iterator[None]:
    """For as long as a terminal plays the game. Meanwhile the file is refused to all others."""
    with ExitStack() as held:
        with _holding(path, "turn", wait=_FOR_EVER):
            held.enter_context(_holding(path, "lock", wait=_NOT_AT_ALL))
        yield


@contextmanager
def locked_for_one_save(path: FilePath) -> Iterator[None]:
    """Saves wait their turn, so whoever else is found to have the lock is a terminal."""
    with _holding(path, "turn", wait=_FOR_EVER), _holding(path, "lock", wait=_NOT_AT_ALL):
        yield


@contextmanager
def _holding(path: FilePath, suffix: str, wait: float) -> Iterator[None]:
    """The system ends a lock with its process, so one that is killed leaves the game free."""
    from filelock import FileLock, Timeout

    with reporting(path, "write"):
        lock_file = _lock_file(Path(os.path.realpath(path)), suffix)
        lock_file.parent.stat()  # FileLock would make a mistyped folder
        lock = FileLock(lock_file, timeout=wait, mode=0o600)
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


def _lock_file(target: Path, suffix: str) -> Path:
    """It is another file, since each save replaces the game's. Its name is never too long."""
    digest = crc32(os.fsencode(target.name.casefold()))
    return target.parent / f".{target.name[:40]}.{digest:08x}.{suffix}"
