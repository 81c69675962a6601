"""The files that other people's bots and games have read in this process, each with a digest.

A version of a bot is its modules, whatever those import, and its data. Python's audit events tell
of each one as it is opened, so the digest is of what this process really runs, though the file may
be edited later.
"""

import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, lru_cache
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

WRITTEN = "written"  # in place of a digest: a log or a cache of the guest's own is no version of it
MISSING = "missing"
_TO_WRITE = os.O_WRONLY | os.O_CREAT | os.O_TRUNC  # and not "r+", which is how np.memmap reads
_NEVER_THE_SAME = ("/dev/", "/proc/", "/sys/")

Digests = frozenset[tuple[str, str]]  # names and digests; a file that changed is there twice

_is_a_guests: ContextVar[bool] = ContextVar("is_a_guests", default=False)
_is_watching = False
_latest: dict[str, str] = {}
_changes: list[tuple[str, str]] = []


def watch() -> None:
    """From now on. Only the lab asks for it, since an audit hook can never be removed."""
    global _is_watching
    _is_watching = True


@contextmanager
def watching_opened_files() -> Iterator[None]:
    """What is opened in the block is a guest's."""
    if _is_watching:
        _add_the_hook()
    token = _is_a_guests.set(True)
    try:
        yield
    finally:
        _is_a_guests.reset(token)


def note(name: str, mark: str) -> None:
    if _latest.get(name) not in (mark, WRITTEN):
        _latest[name] = mark
        _changes.append((name, mark))


def checkpoint() -> int:
    return len(_changes)


def digests_since(then: int) -> Digests:
    """The latest of each, and any other that has been in use since that `moment`."""
    return frozenset([*_latest.copy().items(), *_changes[then:]])


def current_digest(name: str) -> str:
    """As this process has read it, or else would."""
    return _latest.get(name) or digest_on_disk(name)


def digest_on_disk(name: str) -> str:
    found = (root / name for root in _roots() if (root / name).is_file())
    return next(map(_digest, found), MISSING)


@cache
def _add_the_hook() -> None:
    sys.addaudithook(_hear)


def _hear(event: str, details: tuple[Any, ...]) -> None:
    if event not in ("open", "import") or not _is_a_guests.get():
        return
    # Only a compiled extension is imported with its file's name, and without being opened.
    file, flags = (details[0], details[2]) if event == "open" else (details[1], os.O_RDONLY)
    if isinstance(file, str | bytes | os.PathLike):
        token = _is_a_guests.set(False)
        with suppress(OSError, ValueError):  # the guest's own call reports that
            _opened(_absolute(os.fsdecode(file)), bool(flags & _TO_WRITE))
        _is_a_guests.reset(token)


def _opened(file: str, is_written: bool) -> None:
    if "__pycache__" in file:
        if is_written:
            return
        file = source_from_cache(file)
    path = Path(file)
    is_a_file = not file.startswith(_NEVER_THE_SAME) and (is_written or path.is_file())
    if is_a_file and (name := _name_of(path)):
        note(name, WRITTEN if is_written else _digest(path))


@lru_cache(maxsize=4096)
def _name_of(path: Path) -> str | None:
    """From where it is imported, which is alike on every machine. None if it is no guest's."""
    root = max(filter(path.is_relative_to, _roots()), key=lambda r: len(r.parts), default=None)
    if root is None:
        return path.as_posix()
    top = path.relative_to(root).parts[0]
    is_pythons = (
        root.is_relative_to(sys.base_prefix) and top.split(".")[0] in sys.stdlib_module_names
    )
    if is_pythons or path.is_relative_to(Path(__file__).parents[1]) or top.endswith("-info"):
        return None
    return path.relative_to(root).as_posix()


def _roots() -> list[Path]:
    """An editable install's folder may not be on the path."""
    packages = (module for name, module in sys.modules.copy().items() if "." not in name)
    specs = (getattr(package, "__spec__", None) for package in packages)
    folders = (each for spec in specs if spec for each in spec.submodule_search_locations or ())
    places = [*sys.path, os.curdir, *map(os.path.dirname, folders)]
    return [Path(_absolute(place)) for place in dict.fromkeys(places)]


def _absolute(path: str) -> str:
    return os.path.abspath(path)  # noqa: PTH100 (a link keeps its name, wherever it leads)


def _digest(path: Path) -> str:
    status = path.stat()
    return _digest_of(path, (status.st_size, status.st_mtime_ns, status.st_ctime_ns))


@lru_cache(maxsize=4096)
def _digest_of(path: Path, stamp: tuple[int, ...]) -> str:
    with path.open("rb") as file:
        if path.suffix == ".py":  # a checkout on Windows is the same code
            return hashlib.sha256(file.read().replace(b"\r\n", b"\n")).hexdigest()[:16]
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]
