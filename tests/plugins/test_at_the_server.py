"""Another package's game at the server: its older rules, and its exceptions."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

import gamenight
from gamenight.engine.record import record_text
from tests.helpers import python
from tests.served import UNHURRIED, Served
from tests.server.clients import ApiSeat, Browser, api_table, eventually, refusal

pytestmark = pytest.mark.slow

# Each version has its own names for the moves, so none can play another's history.
TIDES = """
from beachcombers.game import Beachcombers

class Tides(Beachcombers):
    id = "tides"
    rules_version = {newest}
    shipped = Beachcombers.shipped

    def __init__(self, players, pack, options):
        super().__init__(players, pack, options)
        self.name_moves([f"{{name}}-v{{self.rules_version}}" for name in self.move_names])
"""
FRAGILE = """
import pathlib, sys
from beachcombers.game import Beachcombers
from beachcombers.rules import Beach

def break_on_request(owner, name):
    sound = getattr(owner, name)
    def method(*given):
        flag = pathlib.Path({folder!r}, name)
        if flag.exists():
            exec(flag.read_text())
        return sound(*given)
    setattr(owner, name, method)

class Fragile(Beachcombers):
    id = "fragile"
    shipped = Beachcombers.shipped

    def __init__(self, players, pack, options):
        super().__init__(players, pack, options)
        break_on_request(self.wording, "table")

break_on_request(Fragile, "name_moves")
break_on_request(Beach, "apply")
"""
FAILED = (422, 'The game "fragile" has failed, and the server\'s log says how.')


def finished_page(browser, address):
    while "data-awaits" in (page := browser.get(address).raise_for_status().text):
        pass
    return page


@pytest.mark.usefixtures("example")
def test_a_stored_table_keeps_its_rules_and_a_rematch_gets_the_newest(install, tmp_path):
    install({"gamenight.games": {"tides": "tides:Tides"}}, tides=TIDES.format(newest=1))
    with Served(tmp_path, before=UNHURRIED) as served, served.client() as client:
        (seat,) = api_table(client, "tides", bots=1, options={"rounds": 2})
        seat.move()
        install({}, tides=TIDES.format(newest=2))
        served.restart()
        host, table = Browser(client, seat.token), f"/t/{seat.id}"

        decision = seat.read(wait=30)["decision"]
        assert "comb-v1" in finished_page(host, f"{table}/hint?seat=0&decision={decision}")
        seat.finish()
        served.restart()
        record = client.get(f"{seat.table}/record").json()
        assert record["rules"] == 1
        assert {move["move"] for move in record["moves"] if move["seat"] == 1} >= {"comb-v1"}
        host.get(f"{table}/replay?step={len(record['moves'])}").raise_for_status()
        finished_page(host, f"{table}/review?wait=10")

        rematch = host.post(f"{table}/rematch").headers["location"].removeprefix("/t/")
        again = ApiSeat(client, {"table": rematch, "token": seat.token}, 0)
        assert again.read()["view"]["options"] == {"rounds": 2}
        for new in (again, *api_table(client, "tides", bots=1)):
            assert new.first_move()["move"] == "comb-v2"


@pytest.mark.usefixtures("example")
def test_a_games_exception_reaches_the_log_and_never_a_page(install, tmp_path):
    code = FRAGILE.format(folder=str(tmp_path))
    install({"gamenight.games": {"fragile": "fragile:Fragile"}}, fragile=code)
    with Served(tmp_path, before=UNHURRIED) as served, served.client() as client:
        host = Browser(client)
        table = host.new_table("fragile", ["me", "friend"])

        for fault in ("{}['my secret']", "sys.exit('my secret')"):
            (tmp_path / "table").write_text(fault, encoding="utf-8")
            assert refusal(host.get(table)) == FAILED
            with host.socket(table) as socket, pytest.raises(ConnectionClosed) as closed:
                socket.recv(timeout=60)
            assert (closed.value.rcvd.code - 4000, closed.value.rcvd.reason) == FAILED
        (tmp_path / "table").unlink()
        assert served.log().count("my secret") == 4

        (tmp_path / "apply").write_text("{}['my secret']", encoding="utf-8")
        assert refusal(host.move(table)) == FAILED
        assert (served.data / "faults" / f"{table.removeprefix('/t/')}.json").exists()

        host.post(f"{table}/seats/0/bot", bot="random").raise_for_status()
        eventually(lambda: "The game &#34;fragile&#34; has failed" in host.get(table).text)
        assert "my secret" not in host.get(table).text
        assert served.log().count("my secret") == 6


@pytest.mark.usefixtures("example")
def test_a_game_that_fails_as_an_uploaded_record_is_set_up_is_named(install, tmp_path):
    code = FRAGILE.format(folder=str(tmp_path))
    install({"gamenight.games": {"fragile": "fragile:Fragile"}}, fragile=code)
    record = gamenight.load("beachcombers").start(1).record()
    files = {"record": ("game.json", record_text(record.model_copy(update={"game": "fragile"})))}
    with Served(tmp_path, before=UNHURRIED) as served, served.client() as client:
        host = Browser(client)
        host.new_table("fragile", ["me", "friend"])  # so it has passed the checks on loading
        (tmp_path / "name_moves").write_text("{}['my secret']", encoding="utf-8")
        assert refusal(host.client.post("/records", files=files)) == FAILED
        assert "my secret" in served.log()


@pytest.mark.usefixtures("example")
def test_a_game_that_exits_as_a_table_loads_stops_no_server_and_is_no_damage(install, tmp_path):
    code = FRAGILE.format(folder=str(tmp_path))
    install({"gamenight.games": {"fragile": "fragile:Fragile"}}, fragile=code)
    with Served(tmp_path, before=UNHURRIED) as served:
        with served.client() as client:
            host = Browser(client)
            table = host.new_table("fragile", ["me", "friend"])
            host.move(table).raise_for_status()
            (tmp_path / "apply").write_text("sys.exit('my secret')", encoding="utf-8")
            for seat in (0, 1):  # a table that waits for a bot is loaded as the server starts
                host.post(f"{table}/seats/{seat}/bot", bot="random").raise_for_status()
        served.restart()
        eventually(lambda: 'cannot be opened: the game "fragile" is broken' in served.log())
        with served.client() as client:
            status, detail = refusal(Browser(client).get(table))
        assert (status, "cannot be opened" in detail, "my secret" in detail) == (422, True, False)
    # In another process, since importing the game changes the example's own rules.
    checked = python("-m", "gamenight", "data", "check", "--data", str(served.data), "--json")
    assert json.loads(checked)["damaged"] == []
