"""File locks, which keep two programs from saving to one game's file."""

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
    """Lock a game's file for as long as a terminal plays it. All others are refused meanwhile."""
    with ExitStack() as held:
        with _holding(path, "turn", wait=_FOR_EVER):
            held.enter_context(_holding(path, "lock", wait=_NOT_AT_ALL))
        yield


@contextmanager
def locked_for_one_save(path: FilePath) -> Iterator[None]:
    """Lock a file for one save. Saves wait for each other, but are refused if a terminal has it."""
    with _holding(path, "turn", wait=_FOR_EVER), _holding(path, "lock", wait=_NOT_AT_ALL):
        yield


@contextmanager
def _holding(path: FilePath, suffix: str, wait: float) -> Iterator[None]:
    """Hold one lock. The system releases it if the process is killed."""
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
    """The path of a lock. It cannot be the game's own file, since each save replaces that."""
    digest = crc32(os.fsencode(target.name.casefold()))
    return target.parent / f".{target.name[:40]}.{digest:08x}.{suffix}"
