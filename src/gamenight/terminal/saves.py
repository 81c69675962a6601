"""Where games are saved when no file is named, and how to get back to one."""

import os
import secrets
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from gamenight.engine.errors import GamenightError
from gamenight.engine.files import data_folder, reporting, shown
from gamenight.engine.record import Record, read_record

_MOST_READ = 20


def _folder() -> Path:
    return data_folder() / "saves"


def new_save(game_id: str) -> Path:
    with reporting(_folder(), "write"):
        _folder().mkdir(parents=True, exist_ok=True)
    return _folder() / f"{game_id}-{datetime.now():%Y%m%d-%H%M}-{secrets.token_hex(3)}.json"


def unfinished_saves() -> list[tuple[Path, Record]]:
    """Among the latest saves, newest first. One that cannot be read is passed over."""
    found = []
    with suppress(OSError):
        newest = sorted(_folder().glob("*.json"), key=lambda path: -path.stat().st_mtime)
        for path in newest[:_MOST_READ]:
            with suppress(GamenightError):
                found.append((path, read_record(path)))
    return [(path, record) for path, record in found if record.result is None and record.moves]


def command(*words: str | Path) -> str:
    """A gamenight command as this user can type it: `make play` puts nothing on the PATH."""
    program = [sys.executable, "-m", "gamenight"]
    if Path(sys.argv[0]).stem == "gamenight":
        on_path = shutil.which("gamenight")
        is_this_one = on_path is not None and Path(on_path).parent == Path(sys.argv[0]).parent
        program = ["gamenight" if is_this_one else sys.argv[0]]
    line = [*program, *map(shown, words)]
    return subprocess.list2cmdline(line) if os.name == "nt" else shlex.join(line)
