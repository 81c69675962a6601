import random
import threading
import time
from contextlib import closing, suppress

import httpx
import psutil
import pytest

from gamenight.server.storage import database_file
from gamenight.server.storage.database_file import FILE_NAME
from gamenight.server.storage.migrations import MIGRATIONS
from tests.helpers import FIXTURES, IN_FULL, refused
from tests.served import SEEDED
from tests.server.clients import ApiSeat, api_table, refusal
from tests.server.released import database

KILLS = 50 if IN_FULL else 5


def test_a_restart_in_mid_draft_keeps_the_hands_and_the_picks(own_server):
    served, client = own_server()
    seats = api_table(client, "draftosaurus", people=4)
    for seat in [*seats, *seats[:3]]:
        seat.move()
    seats[0].post("undo", decision=2).raise_for_status()
    seats[0].move()
    before = [seat.read() for seat in seats]
    served.restart()
    assert [seat.read() for seat in seats] == before
    assert seats[3].move()["view"]["turn"] == 3


@pytest.mark.slow
def test_bots_carry_on_after_a_restart(own_server):
    served, client = own_server()
    (seat,) = api_table(client, "preppers", bots=2, pace="slow")
    seat.move()
    served.restart()
    assert seat.read(wait=30)["view"]["step"] == 3


@pytest.mark.slow
def test_a_bot_whose_worker_dies_carries_on(own_server):
    served, client = own_server()
    (seat,) = api_table(client, "preppers", bots=1)
    seat.move()
    seat.read(wait=30)
    children = psutil.Process(served.process.pid).children()
    workers = [child for child in children if "spawn_main" in " ".join(child.cmdline())]
    assert workers
    for worker in workers:
        worker.kill()
    seat.move()
    assert seat.read(wait=30)["view"]["step"] == 4


class Mover(threading.Thread):
    """Moves as fast as it can until the server dies, and remembers what was acknowledged."""

    def __init__(self, client, game, told):
        super().__init__()
        self.client, self.game, self.told = client, game, told
        self.moves, self.fault = 0, None

    def run(self):
        try:
            with suppress(httpx.TransportError):
                while True:
                    self.play_a_table()
        except Exception as fault:
            self.fault = fault

    def play_a_table(self):
        name, players = self.game
        asked = {"game": name, "seats": ["me"] * players}
        unfinished = (each for each, view in self.told.items() if not view["over"])
        if (place := next(unfinished, None)) is None:
            made = self.client.post("/api/tables", json=asked).raise_for_status().json()
            place = made["table"], made["token"]
        view = self.client.get(f"/api/tables/{place[0]}").json()["view"]
        while not view["over"]:
            seat = seat_at(self.client, place, view["waiting"][0])
            view = self.told[place] = seat.move()["view"]
            self.moves += 1
        self.told[place] = view


def seat_at(client, place, seat):
    return ApiSeat(client, {"table": place[0], "token": place[1]}, seat)


@pytest.mark.slow
def test_killing_the_server_under_load_loses_no_acknowledged_move(own_server):
    served, client = own_server()
    games = [("survival-park", 1), ("preppers", 3), ("draftosaurus", 4), ("drop-bears", 2)] * 2
    told, lots, moves = [{} for _ in games], random.Random(9), 0
    for kill in range(KILLS):
        movers = [Mover(client, *each) for each in zip(games, told, strict=True)]
        for mover in movers:
            mover.start()
        while not any(mover.moves or mover.fault for mover in movers):
            time.sleep(0.01)
        time.sleep(lots.uniform(0, 0.5))
        served.kill()
        for mover in movers:
            mover.join()
            assert mover.fault is None
            moves += mover.moves
        served.start()
        for tables in told:
            for place, view in list(tables.items())[0 if kill == KILLS - 1 else -2 :]:
                now = seat_at(client, place, view["seat"] or 0).read()["view"]
                # The move that was under way may have been saved and not yet acknowledged.
                assert now["step"] - view["step"] in (0, 1)
                assert now["step"] > view["step"] or view["seat"] is None or now == view
                tables[place] = now
    with database(served.data) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)
    print(f"{KILLS} kills, {moves} acknowledged moves")


@pytest.mark.slow
def test_a_failed_write_is_reported_and_leaves_the_table_as_it_was(own_server):
    served, client = own_server()
    seat, _ = api_table(client, "preppers", people=2)
    before, move = seat.read(), seat.first_move()
    with database(served.data) as db:
        # It strikes half-way through the transaction.
        db.execute(
            "CREATE TRIGGER full BEFORE INSERT ON moves BEGIN SELECT RAISE(ABORT, 'disk full'); END"
        )
        status, reason = refusal(seat.post("moves", **move))
        db.execute("DROP TRIGGER full")
    assert (status, "disk full" in reason, "disk full" in served.log()) == (503, True, True)
    assert seat.read() == before
    served.restart()
    assert seat.read() == before
    assert seat.post("moves", **move).status_code == 200


DAMAGES = [
    "UPDATE tables SET seating = '{' WHERE id = ?",
    "UPDATE tables SET result = '7' WHERE id = ?",
    "UPDATE deals SET record = 'junk' WHERE table_id = ?",
    "DELETE FROM deals WHERE table_id = ?",
    "UPDATE moves SET move = 'fly' WHERE table_id = ?",
    "UPDATE moves SET chance = x'ff' WHERE table_id = ?",
]


@pytest.mark.slow
def test_a_damaged_table_says_so_harms_no_other_and_can_be_deleted(own_server, browser):
    served, _ = own_server()
    host = browser(served)
    sound, *tables = (host.new_table("preppers", ["me", "friend"]) for _ in [None, *DAMAGES])
    for table in tables:
        host.move(table)
    served.kill()
    with database(served.data) as db:
        for damage, table in zip(DAMAGES, tables, strict=True):
            db.execute(damage, [table.removeprefix("/t/")])
    served.start()
    for table in tables:
        assert (
            "This table cannot be opened" in host.get(table, headers={"accept": "text/html"}).text
        )
    assert host.move(sound).status_code == 204
    for table in tables:
        assert f"{table}/delete" in host.get("/").text
        host.post(f"{table}/delete")
        assert table not in host.get("/").text


def test_a_database_that_cannot_be_used_is_named_and_left_alone(tmp_path):
    with database(tmp_path) as db:
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS) + 1}")
    assert "newer version of Gamenight" in refused("serve", "--port", 0, "--data", tmp_path)
    (tmp_path / FILE_NAME).write_text("my notes " * 100, encoding="utf-8")
    assert "Put a backup in its place" in refused("serve", "--port", 0, "--data", tmp_path)
    assert (tmp_path / FILE_NAME).read_text(encoding="utf-8") == "my notes " * 100
    assert "cannot write it" in refused("serve", "--port", 0, "--data", tmp_path / FILE_NAME)


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.slow
def test_a_database_of_each_version_opens_whole(own_server, tmp_path, version):
    """The dump has a draft in which seat 0 of three has picked. Its tokens are `a`, `b` and `c`."""
    (tmp_path / "data").mkdir()
    with database(tmp_path / "data") as db:
        db.executescript((FIXTURES / f"databases/v{version}.sql").read_text(encoding="utf-8"))
    _, client = own_server()
    first, second, third = (seat_at(client, ("draft", token), n) for n, token in enumerate("abc"))
    state = first.read()
    assert [seat["name"] for seat in state["seats"]] == ["Ana", "Bo", "Cy"]
    assert (state["decision"], state["view"]["step"], state["view"]["waiting"]) == (2, 4, [1, 2])
    second.move()
    assert third.move()["view"]["turn"] == 3
    assert client.delete(first.table, headers=first.headers).status_code == 204


def test_every_commit_is_synced_to_the_disk(tmp_path):
    """Killing a process cannot show this. Only a power cut would."""
    with closing(database_file.open_for_writing(tmp_path)) as db:
        assert db.execute("PRAGMA synchronous").fetchone() == (2,)
        for past_the_drives_cache in ("fullfsync", "checkpoint_fullfsync"):  # on macOS
            assert db.execute(f"PRAGMA {past_the_drives_cache}").fetchone() == (1,)


@pytest.mark.parametrize("limit", [{"IDLE_SECONDS": 0.05}, {"TABLES_IN_MEMORY": 0}], ids=str)
@pytest.mark.parametrize("game", ["preppers", "drop-bears"])
@pytest.mark.slow
def test_an_idle_table_leaves_memory_and_comes_back_from_the_disk(own_server, browser, limit, game):
    # The server seldom collects old garbage, so no cycle may hold a table.
    served, _ = own_server(before=SEEDED + "import gc; gc.disable()", **limit)
    host = browser(served)
    table = host.new_table(game, ["me", "greedy"], name="Ana")
    with host.socket(table) as socket, database(served.data) as db:
        for _ in range(3):
            while "data-move" not in (markup := socket.recv(timeout=60)):
                pass
            host.move(table, markup).raise_for_status()
        while "data-move" not in socket.recv(timeout=60):
            pass
        assert host.post(f"{table}/undo", seat=0, decision=99).status_code == 409
        db.execute("UPDATE tables SET seating = replace(seating, 'Ana', 'Reread')")
        time.sleep(0.2)
        assert "Reread" not in host.get(table).text
    for _ in range(50):
        time.sleep(0.2)
        if "Reread" in (markup := host.get(table).text):
            break
    assert "Reread" in markup
