"""The database's file: making, opening and locking it, and telling when it is damaged."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from gamenight.common.errors import GamenightError
from gamenight.common.files import FileKind, Output, data_folder, first_bytes, reporting, shown
from gamenight.common.shell import command_line
from gamenight.server.storage.migrations import MIGRATIONS

FILE_NAME = "tables.sqlite3"
LOCK_NAME = "server.lock"
LATEST_BACKUP = "latest-backup.txt"  # it holds that file's path
SIDE_FILES = ("-wal", "-shm")  # the endings of SQLite's own, beside a database
DATABASE_FILE = FileKind("database", (".sqlite3", ".sqlite", ".db"), is_private=True)
VISITS_COUNTED_SINCE = "visits counted since"  # a setting
ORIGIN = "origin for links"  # a setting: the address at which friends reach the server
_HEADER = b"SQLite format 3\0"
_OWNER_ONLY = 0o600
_PRIMARY_CODE = 0xFF  # the part of an extended result code that gives its kind


class DamagedSchema(GamenightError):
    """The pages that say where each SQL table lies are damaged. A repair does without them."""


def usual_folder() -> Path:
    return data_folder() / "server"


def connect(path: Path, mode: str = "rw", timeout: float = 2) -> sqlite3.Connection:
    """Connect in one of SQLite's modes: `ro`, `rw`, or `rwc` to create the file too."""
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    db = sqlite3.connect(
        uri, timeout=timeout, isolation_level=None, check_same_thread=False, uri=True
    )
    # Otherwise one bad byte fails every query that meets it, with the whole value in the error.
    db.text_factory = lambda stored: stored.decode(errors="replace")
    if mode == "ro":  # it still writes nothing, but now reads a file that has been cut short
        db.execute("PRAGMA writable_schema=ON")
    return db


def version_of(db: sqlite3.Connection) -> int:
    """The schema's version, which is the number of migrations that have run."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def is_damage(error: sqlite3.Error) -> bool:
    """Whether the error means a damaged file. Unlike a lock or a full disk, that will not pass."""
    code = getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_whole(db: sqlite3.Connection) -> bool:
    """Whether the file passes SQLite's integrity check, which reads all of it."""
    try:
        # SQLite fills out a last page that was cut short, and would not notice.
        (page_size,) = db.execute("PRAGMA page_size").fetchone()
        *_, file = db.execute("PRAGMA database_list").fetchone()
        is_cut = Path(file).stat().st_size % page_size != 0
        return not is_cut and db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except sqlite3.Error as error:
        if is_damage(error):
            return False
        raise


def migrate(db: sqlite3.Connection, up_to: int = len(MIGRATIONS)) -> None:
    """Bring a database's schema up to date. If that fails, its own release can still open it."""
    if scripts := MIGRATIONS[version_of(db) : up_to]:
        db.executescript(f"BEGIN; {''.join(scripts)} PRAGMA user_version={up_to}; COMMIT;")


def count_visits_from_now(db: sqlite3.Connection) -> None:
    """Give unplayed tables their full time again, since nobody could visit them in a backup."""
    db.execute("REPLACE INTO settings VALUES (?, strftime('%s', 'now'))", (VISITS_COUNTED_SINCE,))


@contextmanager
def locked(folder: Path, fix: str = "Stop it first.") -> Iterator[None]:
    """Keep other servers out of the folder. The system frees the lock however this process ends."""
    with reporting(folder, "write"):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        lock = connect(folder / LOCK_NAME, "rwc", timeout=0)
    except sqlite3.Error as error:
        raise GamenightError(f"{shown(folder)}: {error}. Name another with --data.") from None
    with closing(lock):
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise GamenightError(f"{shown(folder)}: cannot lock it: {error}.") from None
            raise GamenightError(
                f"{shown(folder)}: another Gamenight server is already using this folder. {fix}"
            ) from None
        yield


def open_for_writing(folder: Path) -> sqlite3.Connection:
    """Open the folder's database for a server. A missing one is made, and an old one upgraded."""
    path = folder / FILE_NAME
    # With a backup on record, a new database would be backed up over it the next night.
    if not any(each.exists() for each in (path, Path(f"{path}-wal"), folder / LATEST_BACKUP)):
        # In one step, so that an empty file always means that something was lost.
        Output(DATABASE_FILE, path).make(_fill_a_new_one)
    check_it_is_ours(path, how_to_restore(folder), how_to_repair(folder))
    for ending in ("", *SIDE_FILES):
        with suppress(OSError):  # it may not be there, or be on a disk that has no modes
            Path(f"{path}{ending}").chmod(_OWNER_ONLY)
    with explaining_errors(path, f"{how_to_repair(folder)} {how_to_restore(folder)}"):
        db = connect(path)
        try:
            # macOS needs the last two to get past the drive's own cache.
            db.executescript(
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
                "PRAGMA fullfsync=ON; PRAGMA checkpoint_fullfsync=ON;"
            )
            migrate(db)
            db.execute("PRAGMA foreign_keys=ON")
        except BaseException:
            db.close()
            raise
    return db


@contextmanager
def reading(folder: Path, fix_for_damage: str) -> Iterator[sqlite3.Connection]:
    """Open the database to read, whatever its version, and even while a server has it open."""
    path = folder / FILE_NAME
    if not path.exists() and not (folder / LATEST_BACKUP).exists():
        raise GamenightError(f"{shown(folder)}: it has no database. Name the server's --data.")
    check_it_is_ours(path, how_to_restore(folder), how_to_repair(folder))
    with explaining_errors(path, fix_for_damage), closing(connect(path, "ro")) as db:
        yield db


@contextmanager
def changing(folder: Path) -> Iterator[sqlite3.Connection]:
    """Open the database to change it, without upgrading it. A running server carries on."""
    with reading(folder, how_to_repair(folder)), closing(connect(folder / FILE_NAME)) as db:
        db.execute("PRAGMA foreign_keys=ON")
        yield db


def upgrade(folder: Path, db: sqlite3.Connection) -> None:
    """Bring an old database up to date, unless an earlier release's server has it open."""
    if version_of(db) < len(MIGRATIONS):
        with locked(folder):
            migrate(db)


def _fill_a_new_one(path: Path) -> None:
    with (
        explaining_errors(path.parent, "Name another folder with --data."),
        closing(connect(path)) as db,
    ):
        db.execute("PRAGMA synchronous=OFF")  # it is synced as it is put in place
        migrate(db)


def check_it_is_ours(path: Path, fix: str, repair: str = "") -> None:
    """Refuse a file that is not a database of Gamenight's, or is from a newer version.

    `repair` is the first advice if only its schema is damaged, which raises `DamagedSchema`.
    """
    # SQLite would take an empty file for a new database, and delete the latest moves beside it.
    with reporting(path, "read"):
        header = first_bytes(path, len(_HEADER)) if path.exists() else None
    if header != _HEADER:
        fault = {None: "it is missing", b"": "it has been emptied"}.get(header)
        raise GamenightError(f"{shown(path)}: {fault or 'it is no database'}. {fix}")
    with explaining_errors(path, fix), closing(connect(path, "ro")) as db:
        version = version_of(db)
        if version > len(MIGRATIONS):
            raise GamenightError(
                f"{shown(path)}: made by a newer version of Gamenight. Upgrade to open it."
            )
        try:
            names = {name for (name,) in db.execute("SELECT name FROM sqlite_schema")}
            if not version or not names >= {"tables", "deals", "moves", "members"}:
                raise GamenightError(f"{shown(path)}: it holds none of Gamenight's tables. {fix}")
            is_readable = all(_is_declared(db, table) for table in sql_tables(version))
        except sqlite3.Error as error:
            if not version or not is_damage(error):
                raise
            is_readable = False
    if not is_readable:
        raise DamagedSchema(f"{shown(path)}: its schema is damaged. {f'{repair} {fix}'.strip()}")


def _is_declared(db: sqlite3.Connection, table: str) -> bool:
    return bool(db.execute(f"PRAGMA table_info({table})").fetchall())


def sql_tables(version: int) -> list[str]:
    """The names of the SQL tables that this version of the schema has."""
    return re.findall(r"CREATE TABLE (\w+)", "".join(MIGRATIONS[:version]))


@contextmanager
def explaining_errors(path: Path, fix_for_damage: str) -> Iterator[None]:
    """Turn SQLite's errors into a message that names the file."""
    try:
        yield
    except sqlite3.Error as error:
        fix = (
            fix_for_damage if is_damage(error) else "Check the disk and the folder, and try again."
        )
        raise GamenightError(f"{shown(path)}: cannot use it: {error}. {fix}") from None


def how_to_repair(folder: Path) -> str:
    """The advice for a damaged database. Without --data, the command would check another one."""
    data = [] if folder == usual_folder() else ["--data", shown(folder.absolute())]
    command = command_line("gamenight", "data", "check", "--repair", *data)
    return f"`{command}` saves all that is whole."


def how_to_restore(folder: Path) -> str:
    """The advice for a database that is lost. It names the latest backup, if there is one."""
    latest = ""
    with suppress(OSError):
        path = (folder / LATEST_BACKUP).read_text(encoding="utf-8", errors="replace").strip()
        latest = f"\nThe latest backup was written to {shown(path)}."
    return (
        "Nothing has been changed.\nPut a backup in its place with `gamenight data restore FILE`, "
        f"or start afresh in another folder with --data.{latest}"
    )
