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
_MOST_KEPT = 100
# The folder is ours, and a damaged table must give way to a whole one.
_TABLE_FILE = FileKind("solved table", (".npz",), is_one=lambda path: True)


def name_for(problem: object) -> str:
    """From all that the tables depend on."""
    return hashlib.sha256(json.dumps([VERSION, problem]).encode()).hexdigest()[:24] + ".npz"


def read(name: str) -> Chances | None:
    for folder in (SHIPPED, _users_folder()):
        # The archive has checksums, but its readers fail in many different ways.
        with suppress(Exception), np.load(io.BytesIO((folder / name).read_bytes())) as archive:
            tables: Chances = archive[Path(name).stem]
            return tables
    return None


def write(folder: Path, name: str, tables: Chances) -> None:
    """Under its name inside the archive too, so that a file in the wrong place is not believed."""
    content = io.BytesIO()
    np.savez_compressed(content, allow_pickle=False, **{Path(name).stem: tables})
    folder.mkdir(parents=True, exist_ok=True)
    Output(_TABLE_FILE, folder / name).write(content.getvalue())


def keep(name: str, tables: Chances) -> None:
    """If it cannot be kept, it is only solved again next time."""
    with suppress(OSError, GamenightError):
        write(_users_folder(), name, tables)
        newest_last = sorted(_users_folder().glob("*.npz"), key=lambda path: path.stat().st_mtime)
        for path in newest_last[:-_MOST_KEPT]:
            path.unlink()


def _users_folder() -> Path:
    return cache_folder() / "survival-park"
