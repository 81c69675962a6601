"""The journal: the file in which a study keeps its progress, so that it can carry on later."""

import hashlib
import json
import sqlite3
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from secrets import randbelow

import numpy as np

from gamenight.common.errors import GamenightError
from gamenight.common.files import reporting, shown
from gamenight.common.text import listed, printable
from gamenight.lab.code_version import code_version
from gamenight.lab.runs.series import GROUPS, Playable, Sums
from gamenight.lab.versions import Versions, digest_as_left, list_of_files
from gamenight.plugins.file_digests import WRITTEN

_SAVED_EVERY = 1.0  # seconds
_SEED = "--seed"
_NO_PROGRESS = "this is not a study's progress, or it is damaged. Delete it, or give another --out."
_FOREIGN_TABLES = (
    "SELECT 1 FROM sqlite_master WHERE tbl_name NOT IN ('study', 'series', 'versions')"
)
_TABLES = """
    PRAGMA locking_mode = EXCLUSIVE;
    BEGIN EXCLUSIVE;
    CREATE TABLE IF NOT EXISTS study (settings TEXT);
    CREATE TABLE IF NOT EXISTS series (id TEXT PRIMARY KEY, games INT, noted BLOB, spreads TEXT);
    CREATE TABLE IF NOT EXISTS versions (name TEXT PRIMARY KEY, mark TEXT, is_written INT);
    COMMIT;
"""


class HopelessStudy(GamenightError):
    """These settings can give no result, so there is nothing to carry on with."""


class Journal:
    """The sums of each series so far, and the versions of the code that played them."""

    def __init__(self, database: sqlite3.Connection, seed: int) -> None:
        self.seed = seed
        self._saved_digests = dict(database.execute("SELECT name, mark FROM versions"))
        self.versions = Versions(self._saved_digests)
        self._database = database
        self._unsaved: dict[Playable, Sums] = {}
        self._saved_at = time.monotonic()

    def recall(self, series: Playable) -> Sums | None:
        """The sums that were kept for a series, or None."""
        self.save()
        query = "SELECT games, noted, spreads FROM series WHERE id = ?"
        for games, noted, spreads in self._database.execute(query, [digest(series)]):
            squares, least, most, scores, moves = json.loads(spreads)
            return Sums(
                games,
                np.frombuffer(noted).reshape(GROUPS, 2, -1),
                np.array(squares),
                np.array(least),
                np.array(most),
                Counter(dict(scores)),
                Counter(dict(moves)),
            )
        return None

    def keep(self, series: Playable, sums: Sums) -> None:
        """Note a series' latest sums. They reach the file within about a second."""
        self._unsaved[series] = sums
        if time.monotonic() > self._saved_at + _SAVED_EVERY:
            self.save()

    def save(self) -> None:
        """Write the unsaved sums. With none it commits nothing, so an earlier study stays whole."""
        if not self._unsaved:
            return
        with self._database:
            self._save_digests(self.versions.digests.items() - self._saved_digests.items())
            for series, sums in self._unsaved.items():
                by_row = [each.tolist() for each in (sums.squared_counts, sums.least, sums.most)]
                spreads = [*by_row, list(sums.scores.items()), list(sums.moves.items())]
                self._database.execute(
                    "REPLACE INTO series VALUES (?, ?, ?, ?)",
                    [digest(series), sums.games, sums.noted.tobytes(), json.dumps(spreads)],
                )
        self._unsaved.clear()
        self._saved_digests = self.versions.digests
        self._saved_at = time.monotonic()

    def stop(self) -> None:
        """Save for the last time. Call this once the workers have ended and closed their files."""
        self.save()
        self._database.rollback()
        written = [name for name, each in self._saved_digests.items() if each == WRITTEN]
        with self._database:
            self._save_digests((name, WRITTEN) for name in written)

    def _save_digests(self, digests: Iterable[tuple[str, str]]) -> None:
        for name, file_digest in digests:
            is_written = file_digest == WRITTEN
            row = [name, digest_as_left(name) if is_written else file_digest, is_written]
            self._database.execute("REPLACE INTO versions VALUES (?, ?, ?)", row)

    def edited_files(self) -> set[str]:
        """The plugins' files that have changed since this progress was saved."""
        written = self._database.execute("SELECT name FROM versions WHERE is_written")
        return self.versions.changed_files({name for (name,) in written})

    def has_games(self) -> bool:
        return self._database.execute("SELECT 1 FROM series").fetchone() is not None


def digest(value: object) -> str:
    """A short digest of any data that JSON can hold."""
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:24]


def progress_file(out: Path) -> Path:
    """The journal's path for a study whose first output is `out`."""
    return out.with_name(f"{out.name}.progress")


@contextmanager
def journal_for(
    out: Path, settings: Mapping[str, object], seed: int | None, restart: bool
) -> Iterator[Journal]:
    """Open a study's journal, and delete it once the block has ended without an error.

    If no seed is given, a study that carries on keeps the seed that it had.
    """
    path, is_needed = progress_file(out), True
    given = json.loads(json.dumps({**settings, "version of Gamenight": code_version()}))
    try:
        with closing(sqlite3.connect(path, timeout=0)) as database:
            if database.execute(_FOREIGN_TABLES).fetchone():
                raise GamenightError(f"{shown(path)}: {_NO_PROGRESS}")
            database.executescript(_TABLES)
            journal = _begin(database, given, seed, restart, path)
            try:
                yield journal
                is_needed = False
            except HopelessStudy:
                is_needed = False
                raise
            finally:
                journal.stop()
                if not journal.has_games():
                    is_needed = False
    except sqlite3.Error as error:
        raise GamenightError(f"{shown(path)}: {_explanation(error)}") from None
    finally:
        if not is_needed:
            with reporting(path, "write"):
                path.unlink(missing_ok=True)


def _begin(
    database: sqlite3.Connection,
    given: dict[str, object],
    seed: int | None,
    restart: bool,
    path: Path,
) -> Journal:
    """Carry on with the saved study if it has the same settings, or start a new one."""
    saved = database.execute("SELECT settings FROM study").fetchone()
    if saved and not restart and Journal(database, 0).has_games():
        before = json.loads(saved[0])
        given[_SEED] = before[_SEED] if seed is None else seed
        if changed := [name for name in before | given if before.get(name) != given.get(name)]:
            differences = listed(_difference(name, before.get(name)) for name in changed)
            raise GamenightError(
                f"{shown(path)}: an unfinished study is kept here, and differs in {differences}. "
                "Give the same settings to carry on, another --out, or --restart to drop it."
            )
        journal = Journal(database, before[_SEED])
        if edited := journal.edited_files():
            raise GamenightError(
                f"{shown(path)}: an unfinished study is kept here, and differs in its version of "
                f"{list_of_files(edited)}. Put that back to carry on, or give another --out, or "
                "--restart to drop it."
            )
        return journal
    seed = randbelow(10**9) if seed is None else seed
    database.execute("DELETE FROM series")
    database.execute("DELETE FROM study")
    database.execute("DELETE FROM versions")
    database.execute("INSERT INTO study VALUES (?)", [json.dumps(given | {_SEED: seed})])
    return Journal(database, seed)


def _difference(name: str, before: object) -> str:
    """Name a setting that differs, with its earlier value if it is a flag."""
    if not name.startswith("--"):
        return f"its {name}"
    if before in (None, []):
        return f"{name} (not given)"
    typed = " ".join(map(str, before)) if isinstance(before, list) else str(before)
    return f"{name} (was {printable(typed)})"


def _explanation(error: sqlite3.Error) -> str:
    if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
        return "another study is running with this --out. Wait for it, or name another file."
    if error.sqlite_errorcode in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
        return _NO_PROGRESS
    return f"cannot keep the study's progress here: {error}. Check the folder and the disk."
