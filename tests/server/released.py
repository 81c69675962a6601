"""A database that the first release wrote. Ana's browser hosts every table, and Bo's has joined."""

import json
import sqlite3
from contextlib import closing, contextmanager

from gamenight.server.storage.database_file import FILE_NAME
from tests.helpers import FIXTURES

STORED = json.loads((FIXTURES / "databases" / "v2-every-game.json").read_bytes())
TABLES, PACKS = STORED["tables"], STORED["packs"]
ANA, BO = "a" * 43, "b" * 43


@contextmanager
def database(folder):
    with closing(sqlite3.connect(folder / FILE_NAME, isolation_level=None)) as db:
        yield db


def put_in(folder):
    folder.mkdir(exist_ok=True)
    with database(folder) as db:
        db.executescript((FIXTURES / "databases" / "v2-every-game.sql").read_text("utf-8"))
        db.execute("PRAGMA journal_mode=WAL")
    return folder
