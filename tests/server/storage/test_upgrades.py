"""Upgrading a database of each earlier schema, and repairing one whose schema is damaged."""

import random
import re
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import closing

import pytest

from gamenight.server.rooms.room import Person, Room
from gamenight.server.storage import database_file, page_salvage
from gamenight.server.storage.database import Database
from gamenight.server.storage.database_file import FILE_NAME
from gamenight.server.storage.migrations import MIGRATIONS
from gamenight.server.storage.picture_store import digest_of
from gamenight.server.tokens import key_of
from tests.helpers import refused, run
from tests.server import released
from tests.server.released import ANA, PACKS, TABLES, database
from tests.server.storage.test_data_commands import PAGE, data, overwrite_pages

LATEST = len(MIGRATIONS)
PICTURE = random.Random(1).randbytes(10_000)


def at_version(folder, version):
    """The first release's database, with rows in whatever each later schema has added."""
    pack, table, digest = PACKS["preppers"], TABLES["preppers"], digest_of(PICTURE)
    room = Room(name="Ours", code="B" * 8, host="a", people=[Person(id="a", name="A", keys=["k"])])
    said = [(n, f'{{"text": "{"ha" * 50}"}}', time.time()) for n in range(1, 80)]
    added = {
        3: {
            "receipts": [("receipt", time.time())],
            "settings": [("phones may join", "no")],
            "pack_notes": [(pack, "{}")],
            "pack_steps": [(pack, n, "x" * 900, b"before" if n % 2 else None) for n in range(20)],
        },
        4: {
            "pictures": [(digest, len(PICTURE), PICTURE)],
            "pack_pictures": [(pack, "a.png", digest, 0)],
            "table_pictures": [(table, "a.png", digest)],
        },
        5: {
            "rooms": [("room", room.code, room.model_dump_json(), time.time())],
            "room_members": [("room", "k")],
            "room_messages": [("room", *message) for message in said],
            "table_messages": [(table, *message) for message in said],
        },
    }
    with database(released.put_in(folder)) as db:
        db.execute("PRAGMA synchronous=OFF")
        for step in range(3, version + 1):
            database_file.migrate(db, up_to=step)
            for name, rows in added[step].items():
                db.executemany(f"INSERT INTO {name} VALUES ({','.join('?' * len(rows[0]))})", rows)
    return folder


def everything(folder, like=None):
    """Every row. With `like`, only in the SQL tables and the columns that it has."""
    with database(folder) as db:
        names = database_file.sql_tables(database_file.version_of(db))
        wanted = like or [
            f"{', '.join(column[1] for column in db.execute(f'PRAGMA table_info({name})'))} "
            f"FROM {name}"
            for name in names
        ]
        return {
            each: {row for row in db.execute(f"SELECT {each}") if "visits counted since" not in row}
            for each in wanted
        }


def assert_it_upgrades_whole(folder, before):
    with closing(Database(folder)) as store:
        assert store.tables.counts_for(key_of(ANA)) == (len(TABLES), len(TABLES) - 1)
        *going, last = (row for row, _ in store.tables.tables_of(key_of(ANA), 0, 99))
    assert last.id == TABLES["finished"]
    assert going == sorted(going, key=lambda row: -row.updated)
    assert everything(folder, like=before) == before
    with database(folder) as db:
        assert (database_file.version_of(db), database_file.is_whole(db)) == (LATEST, True)


@pytest.mark.parametrize("version", range(2, LATEST))
def test_an_upgrade_keeps_every_row(tmp_path, version):
    before = everything(at_version(tmp_path, version))
    assert_it_upgrades_whole(tmp_path, before)
    assert data(tmp_path, "check") == "No damage was found in 8 tables and 4 packs.\n"


def test_an_upgrade_that_stops_before_any_one_statement_loses_nothing(tmp_path):
    folder, copies = at_version(tmp_path / "data", 2), []
    before = everything(folder)

    def copy_the_files_as_they_are(_statement):
        copies.append(shutil.copytree(folder, tmp_path / str(len(copies))))

    with database(folder) as db:
        db.execute("PRAGMA cache_size=1")  # so that unfinished work reaches the disk
        db.set_trace_callback(copy_the_files_as_they_are)
        database_file.migrate(db)
    assert len(copies) >= 30  # the statements from schema 2 to 5
    for copy in copies:
        assert_it_upgrades_whole(copy, before)


KILLED = """
import pathlib, sys, psutil
from gamenight.server.storage import database_file

def connect(*given, usual=database_file.connect):
    db = usual(*given)
    db.execute("PRAGMA cache_size=1")
    db.set_trace_callback(lambda sql: "members_in_order" in sql and psutil.Process().kill())
    return db

database_file.connect = connect
database_file.open_for_writing(pathlib.Path(sys.argv[1]))
"""


def test_an_upgrade_that_is_killed_half_way_is_finished_at_the_next_start(tmp_path):
    before = everything(at_version(tmp_path, 2))
    assert subprocess.run([sys.executable, "-c", KILLED, tmp_path], check=False).returncode
    with closing(database_file.connect(tmp_path / FILE_NAME, "ro")) as db:
        assert database_file.version_of(db) == 2
    assert_it_upgrades_whole(tmp_path, before)


@pytest.mark.parametrize("damaged", ["tables", "members", "members_by_key"])
def test_an_upgrade_that_meets_damage_changes_nothing_and_gives_the_command_that_mends_it(
    tmp_path, damaged
):
    folder = at_version(tmp_path / "our games", 2)
    before = everything(folder)
    with database(folder) as db:
        query = "SELECT rootpage - 1 FROM sqlite_schema WHERE name = ?"
        page = db.execute(query, [damaged]).fetchone()
    overwrite_pages(folder, page, random.Random(1))
    stored = (folder / FILE_NAME).read_bytes()
    advice = refused("serve", "--port", 0, "--data", folder)
    assert (folder / FILE_NAME).read_bytes() == stored
    assert "Repaired" in run(*shlex.split(re.search("`gamenight (.*?)`", advice)[1])).out
    assert_it_upgrades_whole(folder, before)


def pages_of_the_schema(folder):
    """The pages that the first page leads to, counted from 0."""
    first = (folder / FILE_NAME).read_bytes()[:PAGE]
    assert first[100] == 5  # it is an inner page
    cells = range(112, 112 + 2 * int.from_bytes(first[103:105]), 2)
    pointers = [108, *(int.from_bytes(first[cell : cell + 2]) for cell in cells)]
    return [int.from_bytes(first[at : at + 4]) - 1 for at in pointers]


@pytest.mark.parametrize("lost", ["one", "another", "all", "the first page"])
def test_a_repair_loses_no_row_for_want_of_the_schema(tmp_path, lost):
    before, lots = everything(at_version(tmp_path, LATEST)), random.Random(1)
    pages = pages_of_the_schema(tmp_path)
    if lost == "the first page":
        with (tmp_path / FILE_NAME).open("r+b") as file:
            file.seek(100)  # past the header, which says what the file is
            file.write(lots.randbytes(PAGE - 100))
    else:
        overwrite_pages(
            tmp_path, {"one": pages[:1], "another": pages[1:2], "all": pages}[lost], lots
        )
    for command in (["serve", "--port", 0], ["data", "list"], ["data", "backup"]):
        assert "check --repair" in refused(*command, "--data", tmp_path)
    assert "--repair" in data(tmp_path, "check", code=1)
    assert "8 tables, 1 room and 4 packs, all whole" in data(tmp_path, "check", "--repair")
    assert everything(tmp_path) == before


def test_with_no_schema_a_repair_still_keeps_no_part_of_a_history_of_edits(tmp_path):
    stored = (at_version(tmp_path, LATEST) / FILE_NAME).read_bytes()
    some_steps = stored.rindex(b"x" * 900) // PAGE
    overwrite_pages(tmp_path, [some_steps, *pages_of_the_schema(tmp_path)], random.Random(1))
    data(tmp_path, "check", "--repair")
    with database(tmp_path) as db:
        assert db.execute("SELECT count(*) FROM pack_steps").fetchone() == (0,)


def test_a_repair_knows_the_rows_of_every_table_that_it_cannot_make_afresh():
    made_afresh = {"members", "room_members", "passes"}
    assert {*page_salvage._SHAPES, *made_afresh} == set(database_file.sql_tables(LATEST))
