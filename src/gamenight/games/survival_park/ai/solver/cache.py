"""Solved tables on disk. One that is missing, damaged or outdated is simply not found."""

import hashlib
import io
import json
from contextlib import suppress
from pathlib import Path

import numpy as np

from gamenight.common.errors import GamenightError
from gamenight.common.files import FileKind, Output, cache_folder
from gamenight.games.survival_park.ai.solver.gauges import Chances

VERSION = 2  # raise it when a table's layout or meaning changes
SHIPPED = Path(__file__).with_name("tables")
_MOST_FILES = 100
# The folder is ours, and a damaged table must give way to a whole one.
_TABLE_FILE = FileKind("solved table", (".npz",), is_one=lambda path: True)


def name_for(problem: object) -> str:
    """The file name for a problem, which must hold all that its tables depend on."""
    return hashlib.sha256(json.dumps([VERSION, problem]).encode()).hexdigest()[:24] + ".npz"


def read(name: str) -> Chances | None:
    """The tables with this name, from those that ship or from the user's cache; or None."""
    for folder in (SHIPPED, _users_folder()):
        # The archive has checksums, but its readers fail in many different ways.
        with suppress(Exception), np.load(io.BytesIO((folder / name).read_bytes())) as archive:
            tables: Chances = archive[Path(name).stem]
            return tables
    return None


def write(folder: Path, name: str, tables: Chances) -> None:
    """Write tables to a folder.

    The name is also stored inside the archive, so that a renamed file is not believed.
    """
    content = io.BytesIO()
    np.savez_compressed(content, allow_pickle=False, **{Path(name).stem: tables})
    folder.mkdir(parents=True, exist_ok=True)
    Output(_TABLE_FILE, folder / name).write(content.getvalue())


def save(name: str, tables: Chances) -> None:
    """Add tables to the user's cache, and drop the oldest. A failure only means solving again."""
    with suppress(OSError, GamenightError):
        write(_users_folder(), name, tables)
        newest_last = sorted(_users_folder().glob("*.npz"), key=lambda path: path.stat().st_mtime)
        for path in newest_last[:-_MOST_FILES]:
            path.unlink()


def _users_folder() -> Path:
    return cache_folder() / "survival-park"
