"""The folder for games that are saved with no file named, and the commands to get back to one."""

import os
import secrets
import shutil
import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from gamenight.bots.registry import names_a_class
from gamenight.common.errors import GamenightError
from gamenight.common.files import Output, data_folder, reporting, shown
from gamenight.common.shell import command_line
from gamenight.engine.record import RECORD_FILE, Record, parse_record, read_record

_MOST_READ = 20


def _folder() -> Path:
    return data_folder() / "saves"


def new_save(game_id: str) -> Path:
    """A path in the folder of saves that no game has yet."""
    with reporting(_folder(), "write"):
        _folder().mkdir(parents=True, exist_ok=True)
    with suppress(OSError):  # this also hides older saves, which anybody could read
        _folder().chmod(0o700)
    return _folder() / f"{game_id}-{datetime.now():%Y%m%d-%H%M}-{secrets.token_hex(3)}.json"


def save_afresh(game_id: str, record_text: str) -> Path:
    """Write a record to a new file in the folder of saves, and return its path."""
    return Output(RECORD_FILE, new_save(game_id), is_default=True).write(record_text)


def check_new(path: Path) -> None:
    """Refuse a file that holds anything, since a new game must not replace even another game."""
    fix = "Carry on with it by --resume, or --save to a new file."
    Output(RECORD_FILE._replace(is_one=None), path, fix=fix).check()


def unfinished_saves() -> list[tuple[Path, Record]]:
    """The unfinished games among the latest saves, newest first. Unreadable ones are left out."""
    found = []
    with suppress(OSError):
        newest = sorted(_folder().glob("*.json"), key=lambda path: -path.stat().st_mtime)
        for path in newest[:_MOST_READ]:
            with suppress(GamenightError):
                found.append((path, read_record(path)))
    return [(path, record) for path, record in found if record.result is None and record.moves]


def resume_command(path: Path, seats: list[str], *flags: str) -> str:
    """The command that resumes a game. It repeats `--seats` if that is needed to load a class."""
    named = ["--seats", ",".join(seats)] if any(map(names_a_class, seats)) else []
    return command("play", "--resume", path, *named, *flags)


def save_failed_game(record_text: str) -> str:
    """Save the game in which a bot or the rules failed. Returns a message on how to use it."""
    record = parse_record(record_text, "the record")
    try:
        path = save_afresh(record.game, record_text)
    except GamenightError as error:
        return f"The game could not be saved: {error}"
    again = resume_command(path, record.seats or [])
    return f"The game is saved as it stood. To try that move again:\n  {again}"


def command(*words: str | Path) -> str:
    """A gamenight command as this user can type it, even if the program is not on the PATH."""
    program = [sys.executable, "-m", "gamenight"]
    if Path(sys.argv[0]).stem == "gamenight":
        on_path = shutil.which("gamenight")
        is_this_one = on_path is not None and Path(on_path).parent == Path(sys.argv[0]).parent
        program = ["gamenight" if is_this_one else sys.argv[0]]
    return command_line(*program, *map(_argument, words))


def _argument(word: str | Path) -> str:
    looks_like_a_flag = isinstance(word, Path) and str(word).startswith("-")
    return f".{os.sep}{shown(word)}" if looks_like_a_flag else shown(word)
