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

from gamenight.bots.registry import names_a_class
from gamenight.engine.errors import GamenightError
from gamenight.engine.files import data_folder, reporting, shown, write_text
from gamenight.engine.record import Record, parse_record, read_record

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


def resuming(path: Path, seats: list[str], *flags: str) -> str:
    """The command that carries on. A class is seated only if it is named there."""
    named = ["--seats", ",".join(seats)] if any(map(names_a_class, seats)) else []
    return command("play", "--resume", path, *named, *flags)


def keep_as_evidence(record_text: str) -> str:
    """Save the game in which a bot or the rules failed, and say how to use it."""
    record = parse_record(record_text, "the record")
    try:
        path = new_save(record.game)
        write_text(path, record_text)
    except GamenightError as error:
        return f"The game could not be saved: {error}"
    again = resuming(path, record.seats or [])
    return f"The game is saved as it stood. To try that move again:\n  {again}"


def command(*words: str | Path) -> str:
    """A gamenight command as this user can type it: `make play` puts nothing on the PATH."""
    program = [sys.executable, "-m", "gamenight"]
    if Path(sys.argv[0]).stem == "gamenight":
        on_path = shutil.which("gamenight")
        is_this_one = on_path is not None and Path(on_path).parent == Path(sys.argv[0]).parent
        program = ["gamenight" if is_this_one else sys.argv[0]]
    line = [*program, *map(shown, words)]
    return subprocess.list2cmdline(line) if os.name == "nt" else shlex.join(line)
