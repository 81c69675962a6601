import json
import os
import random
import stat
import time

import pytest

from gamenight.cli import data as commands
from gamenight.server.storage.database import Database
from gamenight.server.storage.database_file import FILE_NAME
from gamenight.server.storage.table_store import DAY
from tests.helpers import refused, run
from tests.server import released
from tests.server.clients import ApiSeat, api_table, eventually, refusal
from tests.server.released import ANA, PACKS, TABLES, database

PAGE = 4096
posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")


@pytest.fixture
def folder(tmp_path):
    return released.put_in(tmp_path / "data")


def data(folder, *words, code=0):
    ran = run("data", *words, "--data", folder)
    assert (ran.code, ran.err) == (code, "")
    return ran.out


def ids(folder, kind="tables"):
    return {each["id"] for each in json.loads(data(folder, "list", "--json"))[kind]}


def contents(folder):
    with database(folder) as db:
        rows = ["id, seating, result FROM tables", "* FROM moves", "* FROM deals"]
        rows += ["table_id, key, is_host FROM members", "id, name FROM packs"]
        return [sorted(db.execute(f"SELECT {each}")) for each in rows]


def age(folder, days, *labels):
    Database(folder).close()
    with database(folder) as db:
        db.execute("UPDATE tables SET updated = ?1, visited = ?1", [time.time()])
        db.execute("UPDATE packs SET updated = ?", [time.time() - days * DAY])
        for label in labels:
            query = "UPDATE tables SET updated = ?1, visited = ?1 WHERE id = ?2"
            db.execute(query, [time.time() - days * DAY, TABLES[label]])


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_list_shows_every_table_and_pack_and_leaves_an_old_database_as_it_is(folder):
    lines = {line.split()[1]: line for line in data(folder, "list").splitlines()}
    assert lines[TABLES["preppers"]].endswith("preppers      in play  Ana and Bo")
    assert " finished " in lines[TABLES["finished"]]
    assert " unplayed " in lines[TABLES["unplayed"]]
    assert lines[PACKS["preppers"]].endswith("private  Our preppers")
    with database(folder) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (2,)


def test_a_long_list_is_paged(folder, monkeypatch):
    monkeypatch.setattr(commands, "ROWS_ON_A_PAGE", 5)
    pages = [data(folder, "list", "--page", number).splitlines() for number in (1, 2, 3)]
    assert pages[1][-1].startswith("This is page 2 of 3.")
    listed = [line.split()[1] for page in pages for line in page[:-2]]
    assert sorted(listed) == sorted([*TABLES.values(), *PACKS.values()])


@pytest.mark.parametrize("command", ["list", "check", "backup", "prune --older-than 1"])
def test_a_wrong_folder_is_refused_and_not_made(tmp_path, command):
    assert "it has no database" in refused("data", *command.split(), "--data", tmp_path / "typo")
    assert not (tmp_path / "typo").exists()


def test_prune_takes_only_what_was_asked_and_merge_brings_it_back(folder):
    age(folder, 100, "finished", "unplayed")
    before = contents(folder)
    assert "would remove 2 tables and 0" in data(folder, "prune", "--older-than", 99, "--dry-run")
    assert "Removed 0 tables" in data(folder, "prune", "--older-than", 101)
    assert contents(folder) == before
    data(folder, "prune", "--older-than", 99, "--unplayed")
    assert set(TABLES.values()) - ids(folder) == {TABLES["unplayed"]}
    data(folder, "prune", "--older-than", 99)
    assert set(TABLES.values()) - ids(folder) == {TABLES["unplayed"], TABLES["finished"]}
    data(folder, "prune", PACKS["preppers"])
    assert len(ids(folder, "packs")) == 3
    assert "0 tables and 3 packs" in data(folder, "prune", "--older-than", 99, "--packs")
    for saved in folder.glob("pruned-*.sqlite3"):
        data(folder, "restore", saved, "--merge")
    assert contents(folder) == before


@pytest.mark.parametrize(
    "words", [[], ["--older-than", "nan"], ["x", "--older-than", 1], [TABLES["finished"], "typo"]]
)
def test_a_prune_that_is_unclear_removes_nothing(folder, words):
    refused("data", "prune", *words, "--data", folder)
    assert ids(folder) == set(TABLES.values())


def test_pruning_a_running_server_lets_newcomers_in_again(own_server):
    served, client = own_server(TABLES=1)
    (seat,) = api_table(client, "survival-park")
    move, asked = seat.first_move(), {"game": "survival-park", "seats": ["me"]}
    assert "gamenight data prune" in refusal(client.post("/api/tables", json=asked))[1]
    data(served.data, "prune", seat.id)
    assert client.post("/api/tables", json=asked).status_code == 201
    assert seat.post("moves", **move).status_code == 404
    assert client.get(seat.table).status_code == 404


@pytest.mark.slow
def test_a_running_server_lets_go_of_a_table_that_was_pruned(own_server):
    served, client = own_server(before="import gamenight.server.upkeep as u\nu.POLL_SECONDS = 0.1")
    (seat,) = api_table(client, "survival-park")
    data(served.data, "prune", seat.id)
    eventually(lambda: client.get(seat.table).status_code == 404)


@pytest.mark.parametrize("since", ["nothing", "an upgrade", "a restore"])
def test_prune_goes_by_a_tables_real_age(folder, tmp_path, since):
    with database(folder) as db:
        db.execute("UPDATE tables SET updated = ?", [time.time() - 400 * DAY])
    if since == "an upgrade":
        Database(folder).close()
    elif since == "a restore":
        data(folder, "backup", "--out", tmp_path / "night.sqlite3")
        data(folder, "restore", tmp_path / "night.sqlite3")
    assert "Removed 8 tables" in data(folder, "prune", "--older-than", 180)
    with database(folder) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (2 if since == "nothing" else 5,)
    assert "Added 8 tables" in data(folder, "restore", *folder.glob("pruned-*"), "--merge")


def test_a_database_that_has_gone_is_not_started_afresh_and_backed_up_over_its_backup(
    folder, tmp_path
):
    backup = tmp_path / "night.sqlite3"
    data(folder, "backup", "--out", backup)
    good = backup.read_bytes()
    for file in folder.glob(f"{FILE_NAME}*"):
        file.unlink()
    assert str(backup) in refused("serve", "--port", 0, "--data", folder)
    (tmp_path / "new").mkdir()
    Database(tmp_path / "new").close()
    assert "left as it is" in refused("data", "backup", "--out", backup, "--data", tmp_path / "new")
    assert backup.read_bytes() == good


def test_a_backup_of_a_running_server_works_every_night_and_is_restored(own_server, tmp_path):
    served, client = own_server()
    (seat,) = api_table(client, "survival-park")
    for _ in range(2):
        saved = seat.move()
        data(served.data, "backup", "--out", tmp_path / "night.sqlite3")
    latest = seat.move()
    assert "already using this folder" in refused(
        "data", "restore", tmp_path / "night.sqlite3", "--data", served.data
    )
    served.kill()  # so that the latest move is still in the file beside the database
    data(served.data, "restore", tmp_path / "night.sqlite3")
    served.start()
    assert seat.read() == saved
    served.kill()
    data(served.data, "restore", next(served.data.glob("replaced-*.sqlite3")))
    served.start()
    assert seat.read() == latest


def test_a_backups_default_name_replaces_nothing(folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert data(folder, "backup") != data(folder, "backup")
    assert len(list(tmp_path.glob("gamenight-backup-*.sqlite3"))) == 2


def test_a_backup_replaces_nothing_but_a_backup(folder, tmp_path):
    Database(folder).close()
    (folder / "server.lock").touch()
    (tmp_path / "notes.db").write_text("my notes", encoding="utf-8")
    with database(tmp_path) as db:
        db.execute("CREATE TABLE recipes (name)")
    own = [folder / name for name in (FILE_NAME, f"{FILE_NAME}-wal", "server.lock")]
    for out in (tmp_path / "notes.db", tmp_path / FILE_NAME, tmp_path / "night.csv", *own):
        before = out.exists() and out.read_bytes()
        refused("data", "backup", "--out", out, "--data", folder)
        assert (out.exists() and out.read_bytes()) == before


def test_restore_takes_nothing_but_a_whole_backup(folder, tmp_path):
    before, backup = contents(folder), tmp_path / "night.sqlite3"
    data(folder, "backup", "--out", backup)
    whole = backup.read_bytes()
    for content in (
        b"",
        b"my notes",
        whole[: len(whole) // 2],
        whole[:PAGE] + whole[: PAGE - 1 : -1],
    ):
        backup.write_bytes(content)
        assert "night.sqlite3" in refused("data", "restore", backup, "--data", folder)
    assert contents(folder) == before
    assert not list(folder.glob("replaced-*"))


def test_an_emptied_database_is_refused_by_its_backups_name(folder, tmp_path):
    before, backup = contents(folder), tmp_path / "night.sqlite3"
    data(folder, "backup", "--out", backup)
    good = backup.read_bytes()
    (folder / FILE_NAME).write_bytes(b"")
    (folder / f"{FILE_NAME}-wal").write_bytes(b"the latest moves")
    for command in (["serve", "--port", 0], ["data", "backup", "--out", backup]):
        message = refused(*command, "--data", folder)
        assert "has been emptied" in message
        assert str(backup) in message
    assert (folder / f"{FILE_NAME}-wal").read_bytes() == b"the latest moves"
    assert backup.read_bytes() == good
    data(folder, "restore", backup)
    assert contents(folder) == before


@posix_only
def test_only_their_user_reads_the_database_and_its_copies(folder, tmp_path, own_server):
    folder.chmod(0o755)
    (folder / FILE_NAME).chmod(0o644)
    served, client = own_server()
    api_table(client, "preppers", people=2)
    data(folder, "backup", "--out", tmp_path / "night.sqlite3")
    data(folder, "prune", TABLES["finished"])
    files = [*served.data.glob("*.sqlite3*"), tmp_path / "night.sqlite3"]
    assert [mode(file) for file in files] == [0o600] * 5
    Database(tmp_path).close()
    assert mode(tmp_path / FILE_NAME) == 0o600


def test_check_names_each_table_and_pack_that_is_damaged(folder):
    assert data(folder, "check") == "No damage was found in 8 tables and 4 packs.\n"
    with database(folder) as db:
        db.execute("UPDATE moves SET move = 'fly' WHERE table_id = ?", [TABLES["preppers"]])
        db.execute("UPDATE packs SET draft = '{' WHERE id = ?", [PACKS["preppers"]])
        stray = "replace(seating, 'Bo', 'B' || CAST(x'ff' AS TEXT))"
        db.execute(f"UPDATE tables SET seating = {stray} WHERE id = ?", [TABLES["finished"]])
    found = json.loads(data(folder, "check", "--json", code=1))
    damaged = {TABLES["preppers"], PACKS["preppers"], TABLES["finished"]}
    assert {each["id"] for each in found["damaged"]} == damaged
    assert "now has 7 tables and 3 packs" in data(folder, "check", "--repair")
    assert "No damage" in data(folder, "check")


def overwrite_pages(folder, numbers, lots):
    with (folder / FILE_NAME).open("r+b") as file:
        for number in numbers:
            file.seek(number * PAGE)
            file.write(lots.randbytes(PAGE))


@pytest.mark.parametrize("seed", range(6))
def test_after_pages_are_overwritten_what_is_kept_is_right_and_a_backup_adds_the_rest(
    folder, tmp_path, seed
):
    before, backup, lots = contents(folder), tmp_path / "night.sqlite3", random.Random(seed)
    data(folder, "backup", "--out", backup)
    pages = (folder / FILE_NAME).stat().st_size // PAGE
    overwrite_pages(folder, lots.sample(range(1, pages), 3), lots)
    damaged = (folder / FILE_NAME).read_bytes()
    assert "--repair" in data(folder, "check", code=1)
    assert "No backup was written" in refused("data", "backup", "--out", backup, "--data", folder)
    data(folder, "check", "--repair")
    assert next(folder.glob("damaged-*.sqlite3")).read_bytes() == damaged
    assert all(set(now) <= set(was) for now, was in zip(contents(folder), before, strict=True))
    data(folder, "restore", backup, "--merge")
    assert contents(folder) == before


def test_a_file_that_ends_in_the_middle_of_a_page_is_not_backed_up(folder, tmp_path):
    os.truncate(folder / FILE_NAME, (folder / FILE_NAME).stat().st_size - 100)
    assert "No backup" in refused("data", "backup", "--out", tmp_path / "n.db", "--data", folder)


@pytest.mark.parametrize("table", ["tables", "deals"])
def test_repair_needs_no_list_of_free_pages(folder, table):
    data(folder, "prune", TABLES["drop-bears"], PACKS["drop-bears"])
    before = contents(folder)
    with database(folder) as db:
        (root,) = db.execute(
            "SELECT rootpage FROM sqlite_schema WHERE name = ?", [table]
        ).fetchone()
    first_free = int.from_bytes((folder / FILE_NAME).read_bytes()[32:36])
    overwrite_pages(folder, [root - 1, first_free - 1], random.Random(1))
    data(folder, "check", "--repair")
    assert all(set(now) >= set(was) for now, was in zip(contents(folder), before, strict=True))


@pytest.mark.parametrize("key", ["rules", "version"])
def test_a_table_from_a_newer_release_is_no_damage_and_outlives_a_repair(folder, key):
    newer, damaged = TABLES["drop-bears"], TABLES["preppers"]
    with database(folder) as db:
        query = "UPDATE deals SET record = json_set(record, ?, 99) WHERE table_id = ?"
        db.execute(query, [f"$.{key}", newer])
    assert f"The table {newer} is from a newer version." in data(folder, "check")
    assert json.loads(data(folder, "check", "--json"))["newer"] == [newer]
    with database(folder) as db:
        db.execute("UPDATE moves SET move = 'juggle' WHERE table_id = ?", [damaged])
    kept = [[row for row in rows if row[0] != damaged] for rows in contents(folder)]
    assert "lost at least 1 table and 0 packs" in data(folder, "check", "--repair")
    assert contents(folder) == kept
    assert newer in ids(folder)


def test_repair_keeps_no_part_of_a_history_of_edits(folder):
    Database(folder).close()
    with database(folder) as db:
        steps = [(PACKS["preppers"], n, "x" * 1000) for n in range(20)]
        db.executemany("INSERT INTO pack_steps VALUES (?,?,?,NULL)", steps)
    overwrite_pages(folder, [(folder / FILE_NAME).stat().st_size // PAGE - 1], random.Random(1))
    data(folder, "check", "--repair")
    with database(folder) as db:
        assert db.execute("SELECT count(*) FROM pack_steps").fetchone() == (0,)


def test_a_file_that_was_cut_short_is_repaired(folder):
    before = contents(folder)
    Database(folder).close()  # so that its last pages are the new, empty tables
    os.truncate(folder / FILE_NAME, (folder / FILE_NAME).stat().st_size - PAGE)
    assert "--repair" in refused("serve", "--port", 0, "--data", folder)
    data(folder, "check", "--repair")
    assert contents(folder) == before


@pytest.mark.parametrize("upgraded", [False, True])
@pytest.mark.parametrize("table", ["tables", "deals", "packs", "members"])
def test_rows_are_saved_though_the_page_that_leads_to_them_is_lost(folder, table, upgraded):
    before = contents(folder)
    if upgraded:
        Database(folder).close()
    with database(folder) as db:
        (root,) = db.execute(
            "SELECT rootpage FROM sqlite_schema WHERE name = ?", [table]
        ).fetchone()
    overwrite_pages(folder, [root - 1], random.Random(1))
    data(folder, "check", "--repair")
    assert contents(folder) == before


def test_repair_keeps_no_table_that_has_lost_a_move_and_brings_back_none_that_was_deleted(
    own_server,
):
    served, client = own_server()
    seats = [api_table(client, "preppers", bots=0, seats=["me", "me"])[0] for _ in range(12)]
    for seat in seats:
        other = ApiSeat(client, {"table": seat.id, "token": seat.token}, 1)
        for each in (seat, other) * 5:
            each.move()
    for seat in seats[:4]:
        client.delete(seat.table, headers=seat.headers)
    served.kill()
    with database(served.data) as db:
        roots = db.execute(
            "SELECT rootpage - 1 FROM sqlite_schema WHERE name IN ('moves', 'deals')"
        )
        pages = [number for (number,) in roots]
    overwrite_pages(served.data, pages, random.Random(1))
    data(served.data, "check", "--repair")
    kept = json.loads(data(served.data, "list", "--json"))["tables"]
    assert {table["moves"] for table in kept} == {10}
    assert {table["id"] for table in kept} < {seat.id for seat in seats[4:]}


@pytest.mark.slow
def test_a_damaged_page_is_found_at_the_start_and_harms_only_its_tables(
    folder, own_server, browser
):
    stored = (folder / FILE_NAME).read_bytes()
    deal = stored.index(TABLES["survival-park"].encode() + b'{\n  "format"')
    overwrite_pages(folder, [deal // PAGE], random.Random(1))
    served, client = own_server()
    ana = browser(served, token=ANA)
    eventually(lambda: "--repair" in served.log())  # with no table opened yet
    assert "database is damaged" in ana.get("/").text
    statuses = {label: client.get(f"/api/tables/{id}").status_code for label, id in TABLES.items()}
    assert (statuses["survival-park"], statuses["drop-bears"]) == (422, 200)
    assert set(statuses.values()) == {200, 422}
    assert ana.post(f"/t/{TABLES['survival-park']}/delete").status_code == 204
    assert TABLES["survival-park"] not in ana.get("/").text
    served.kill()
    data(folder, "check", "--repair")
    assert ids(folder) == {TABLES[label] for label, status in statuses.items() if status == 200}
