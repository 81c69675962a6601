"""The file of the game that a terminal is playing."""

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
    """It is locked until `locks` is closed, and replaced only while it is as we left it."""

    def __init__(self, path: Path, locks: ExitStack) -> None:
        self._locks = locks
        self._ours: list[bytes] = []
        self._take(path)

    def write(self, record: Record) -> None:
        found, content = self._content(), content_for(self.path, record)
        if found and found not in self._ours:
            raise FileChanged(
                f"{shown(self.path)}: another program has changed it, so it is left as it is."
            )
        self._ours = [found, content]  # either, since Ctrl-C can come at any point of the write
        write_locked_record(self.path, content)
        self._ours = [content]

    def move_to_the_data_folder(self, record: Record) -> None:
        self._take(save_afresh(record.game, record_text(record)))

    def _take(self, path: Path) -> None:
        self._locks.enter_context(locked(path))
        self.path = path
        self._ours = [self._content()]

    def _content(self) -> bytes:
        with reporting(self.path, "read"):
            is_there = self.path.is_file()
            return self.path.read_bytes() if is_there else b""
