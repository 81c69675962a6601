"""The file in which the terminal saves the game that it is playing."""

from contextlib import ExitStack
from pathlib import Path

from gamenight.common.errors import GamenightError
from gamenight.common.files import reporting, shown
from gamenight.common.locks import locked
from gamenight.engine.record import (
    Record,
    content_for,
    record_text,
    write_locked_record,
)
from gamenight.terminal.save_folder import save_afresh


class FileChanged(GamenightError):
    """A program that heeds no lock, such as `cp`, has put something else in the file."""


class SaveFile:
    """A saved game's file, which is locked until `locks` is closed."""

    def __init__(self, path: Path, locks: ExitStack) -> None:
        self._locks = locks
        self._expected: list[bytes] = []  # what the file may hold if nobody else has changed it
        self._lock_and_use(path)

    def write(self, record: Record) -> None:
        """Replace the file's content. Raises `FileChanged` unless it is as we left it."""
        found, content = self._content(), content_for(self.path, record)
        if found and found not in self._expected:
            raise FileChanged(
                f"{shown(self.path)}: another program has changed it, so it is left as it is."
            )
        self._expected = [found, content]  # either, since Ctrl-C can come at any point of the write
        write_locked_record(self.path, content)
        self._expected = [content]

    def move_to_the_data_folder(self, record: Record) -> None:
        """Save to a new file in the data folder, and use that file from now on."""
        self._lock_and_use(save_afresh(record.game, record_text(record)))

    def _lock_and_use(self, path: Path) -> None:
        self._locks.enter_context(locked(path))
        self.path = path
        self._expected = [self._content()]

    def _content(self) -> bytes:
        with reporting(self.path, "read"):
            is_there = self.path.is_file()
            return self.path.read_bytes() if is_there else b""
