"""Copying the whole database out, and putting a copy back."""

import os
import shutil
import sqlite3
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import date
from pathlib import Path

from gamenight.common.errors import GamenightError
from gamenight.common.files import FileKind, Output, reporting, shown
from gamenight.server.storage import database_file, inventory
from gamenight.server.storage.database_file import DATABASE_FILE, FILE_NAME, LOCK_NAME, SIDE_FILES

_NOT_A_BACKUP = "Give a file that `gamenight data backup` wrote."
_NOTE = FileKind("note", (".txt",), is_one=lambda path: True, is_private=True)


def _is_a_backup(path: Path) -> bool:
    try:
        database_file.check_it_is_ours(path, "")
    except GamenightError:
        return False
    return True


_BACKUP = DATABASE_FILE._replace(name="backup of Gamenight's", is_one=_is_a_backup)


def back_up(folder: Path, out: Path | None) -> Path:
    """Copy the database, even while a server runs. Only a whole one replaces an earlier backup."""
    fix = f"No backup was written. {database_file.how_to_repair(folder)}"
    if out and _is_a_servers_own(out):
        raise GamenightError(f"{shown(out)}: that is a server's own file. Give --out another.")
    with database_file.reading(folder, fix) as db:
        if out and _is_empty(db) and _is_a_backup(out) and not _is_an_empty_backup(out):
            raise GamenightError(
                f"{shown(out)}: it holds tables, rooms or packs, and {shown(folder)} has none, so "
                "it is left as it is. Check --data, or give --out another file."
            )
        output = Output(_BACKUP, out or dated_file_name("gamenight-backup"), is_default=out is None)
        written = output.make(lambda draft: _copy(db, folder / FILE_NAME, draft, fix))
    with suppress(GamenightError):  # whoever backs up may only be able to read the folder
        Output(_NOTE, folder / database_file.LATEST_BACKUP).write(shown(written.resolve()))
    return written


def _is_empty(db: sqlite3.Connection) -> bool:
    return not any(inventory.ids_of(db, kind) for kind in inventory.KINDS)


def _is_an_empty_backup(path: Path) -> bool:
    fix = "Give --out another file."
    with (
        database_file.explaining_errors(path, fix),
        closing(database_file.connect(path, "ro")) as db,
    ):
        return _is_empty(db)


def _is_a_servers_own(path: Path) -> bool:
    target = path.resolve()
    own = (LOCK_NAME, *(FILE_NAME + ending for ending in ("", *SIDE_FILES)))
    return target.name.lower() in own and target.with_name(LOCK_NAME).exists()


def dated_file_name(stem: str) -> str:
    return f"{stem}-{date.today()}.sqlite3"


def _copy(db: sqlite3.Connection, source: Path, draft: Path, fix: str) -> None:
    if not database_file.is_whole(db):
        raise GamenightError(f"{shown(source)}: it is damaged. {fix}")
    db.execute("VACUUM INTO ?", (str(draft),))


def upgraded_copy(backup: Path, draft: Path) -> None:
    """Copy a backup to `draft`, and bring the copy up to the latest schema."""
    database_file.check_it_is_ours(backup, _NOT_A_BACKUP)
    fix = "Nothing has been changed. Use an earlier backup."
    with database_file.explaining_errors(backup, fix):
        with closing(database_file.connect(backup, "ro")) as db:
            _copy(db, backup, draft, fix)
        with closing(database_file.connect(draft)) as db:
            database_file.migrate(db)
            database_file.count_visits_from_now(db)


def restore(folder: Path, backup: Path) -> Path | None:
    """Put a backup in the database's place. Returns where the old database is now kept."""
    database_file.check_it_is_ours(backup, _NOT_A_BACKUP)  # before a folder is made for it
    with database_file.locked(folder):
        return replace_the_database(folder, lambda draft: upgraded_copy(backup, draft), "replaced")


def replace_the_database(folder: Path, fill: Callable[[Path], object], stem: str) -> Path | None:
    """Replace the database with the file that `fill` writes. The folder must be locked.

    The old one is kept under a name that starts with `stem`. That is returned, unless it was empty.
    """
    path, old_copy = folder / FILE_NAME, None
    log = Path(f"{path}-wal")  # which holds the latest moves

    def copy_the_old_one(copy: Path) -> None:
        if path.exists():  # or else only its log is left
            shutil.copyfile(path, copy)

    def fill_and_keep_the_old_one(draft: Path) -> None:
        nonlocal old_copy
        fill(draft)
        if any(each.exists() and each.stat().st_size for each in (path, log)):
            output = Output(DATABASE_FILE, folder / dated_file_name(stem), is_default=True)
            old_copy = output.make(copy_the_old_one)
            if log.exists() and log.stat().st_size:
                log.replace(f"{old_copy}-wal")
        if sys.platform != "win32" and os.geteuid() == 0:  # or else the server's user is shut out
            os.chown(draft, folder.stat().st_uid, folder.stat().st_gid)
        for ending in SIDE_FILES:  # SQLite would apply them to the new database
            Path(f"{path}{ending}").unlink(missing_ok=True)

    with reporting(path, "write"):
        Output(DATABASE_FILE._replace(is_one=lambda old: True), path).make(
            fill_and_keep_the_old_one
        )
    return old_copy
