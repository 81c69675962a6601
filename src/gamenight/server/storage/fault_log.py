"""Keeping the record of a game in which another package's bot or game has failed."""

import logging
from pathlib import Path

from gamenight.common.errors import GamenightError
from gamenight.common.files import Output, reporting, shown
from gamenight.engine.record import RECORD_FILE

_log = logging.getLogger(__name__)


class FaultLog:
    """The `faults` folder. Its records hold every secret, so they are only for the operator."""

    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "faults"

    def report(self, table_id: str, fault: GamenightError, record: str) -> None:
        """Save the table's record, and write the fault and the file's name to the log."""
        path = self._folder / f"{table_id}.json"
        try:
            with reporting(self._folder, "write"):
                self._folder.mkdir(mode=0o700, exist_ok=True)
            Output(RECORD_FILE, path).write(record)
            _log.warning("A move failed: %s The game is saved in %s", fault, shown(path))
        except GamenightError as error:
            _log.warning("A move failed: %s %s", fault, error)
