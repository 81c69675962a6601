"""A digest of each file that a plugin has read in this process.

The lab uses these so that it never mixes the games of two versions of a plugin. A version is the
plugin's modules, whatever those import, and its data. Python's audit events report each file as it
is opened, so the digest is of what this process really runs, even if the file is edited later.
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

# These two stand in place of a digest.
WRITTEN = "written"  # a log or a cache that a plugin writes is no part of its version
MISSING = "missing"

_WRITING_FLAGS = os.O_WRONLY | os.O_CREAT | os.O_TRUNC  # not "r+", which is how np.memmap reads
_SYSTEM_FOLDERS = ("/dev/", "/proc/", "/sys/")  # their files differ on every reading

# Pairs of a file's name and its digest. A file that changed while in use has two.
Digests = frozenset[tuple[str, str]]

_is_in_a_plugin: ContextVar[bool] = ContextVar("is_in_a_plugin", default=False)
_is_watching = False
_latest: dict[str, str] = {}
_changes: list[tuple[str, str]] = []


def watch() -> None:
    """Keep digests from now on. Only the lab asks, since an audit hook can never be removed."""
    global _is_watching
    _is_watching = True


@contextmanager
def watching_opened_files() -> Iterator[None]:
    """Count each file that is opened in the block as a plugin's, if `watch` has been called."""
    if _is_watching:
        _add_audit_hook()
    token = _is_in_a_plugin.set(True)
    try:
        yield
    finally:
        _is_in_a_plugin.reset(token)


def record_digest(name: str, digest: str) -> None:
    """Note the digest that a file has now. A file that was once written stays `WRITTEN`."""
    if _latest.get(name) not in (digest, WRITTEN):
        _latest[name] = digest
        _changes.append((name, digest))


def checkpoint() -> int:
    """A point in time, to give to `digests_since` later."""
    return len(_changes)


def digests_since(start: int) -> Digests:
    """The latest digest of each file, and any other that has been in use since a `checkpoint`."""
    return frozenset([*_latest.copy().items(), *_changes[start:]])


def current_digest(name: str) -> str:
    """The digest of a file as this process read it, or as it is on disk if it has not."""
    return _latest.get(name) or digest_on_disk(name)


def digest_on_disk(name: str) -> str:
    """The digest that a file has now, or `MISSING`."""
    for root in _import_roots():
        if (root / name).is_file():
            return _digest(root / name)
    return MISSING


@cache
def _add_audit_hook() -> None:
    sys.addaudithook(_on_audit_event)


def _on_audit_event(event: str, details: tuple[Any, ...]) -> None:
    if event not in ("open", "import") or not _is_in_a_plugin.get():
        return
    # Only a compiled extension is imported with its file's name, and without being opened.
    file, flags = (details[0], details[2]) if event == "open" else (details[1], os.O_RDONLY)
    if isinstance(file, str | bytes | os.PathLike):
        token = _is_in_a_plugin.set(False)  # taking the digest opens the file again
        with suppress(OSError, ValueError):  # the plugin's own call reports these
            _record_opening(_absolute(os.fsdecode(file)), bool(flags & _WRITING_FLAGS))
        _is_in_a_plugin.reset(token)


def _record_opening(file: str, is_written: bool) -> None:
    if "__pycache__" in file:
        if is_written:
            return
        file = source_from_cache(file)
    path = Path(file)
    is_a_file = not file.startswith(_SYSTEM_FOLDERS) and (is_written or path.is_file())
    if is_a_file and (name := _portable_name(path)):
        record_digest(name, WRITTEN if is_written else _digest(path))


@lru_cache(maxsize=4096)
def _portable_name(path: Path) -> str | None:
    """A file's path from its import root, which is alike on every machine.

    It is None for a file of Python's, of Gamenight's, or of a package's metadata.
    """
    roots = filter(path.is_relative_to, _import_roots())
    root = max(roots, key=lambda root: len(root.parts), default=None)
    if root is None:
        return path.as_posix()
    top = path.relative_to(root).parts[0]
    is_pythons = (
        root.is_relative_to(sys.base_prefix) and top.split(".")[0] in sys.stdlib_module_names
    )
    if is_pythons or path.is_relative_to(Path(__file__).parents[1]) or top.endswith("-info"):
        return None
    return path.relative_to(root).as_posix()


def _import_roots() -> list[Path]:
    """The folders that modules come from. An editable install's may not be on `sys.path`."""
    packages = (module for name, module in sys.modules.copy().items() if "." not in name)
    specs = (getattr(package, "__spec__", None) for package in packages)
    folders = (each for spec in specs if spec for each in spec.submodule_search_locations or ())
    places = [*sys.path, os.curdir, *map(os.path.dirname, folders)]
    return [Path(_absolute(place)) for place in dict.fromkeys(places)]


def _absolute(path: str) -> str:
    return os.path.abspath(path)  # noqa: PTH100 (a link keeps its name, wherever it leads)


def _digest(path: Path) -> str:
    status = path.stat()
    return _cached_digest(path, (status.st_size, status.st_mtime_ns, status.st_ctime_ns))


@lru_cache(maxsize=4096)
def _cached_digest(path: Path, stamp: tuple[int, ...]) -> str:
    """Hash a file. `stamp` is part of the cache's key, so that an edited file is read again."""
    with path.open("rb") as file:
        if path.suffix == ".py":  # a checkout on Windows is the same code
            return hashlib.sha256(file.read().replace(b"\r\n", b"\n")).hexdigest()[:16]
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]
