"""What the server does by itself, and what keeps one table from harming another."""

import asyncio
import json
import re
import threading
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

import gamenight
from gamenight.plugins.games import find_game
from gamenight.server import limits
from gamenight.server.pages import game_pages, warm_up
from gamenight.server.pages.screen import Screen
from gamenight.server.routes import api
from gamenight.server.routes.dependencies import drawable_table
from gamenight.server.services import Services
from gamenight.server.storage.database import Database
from gamenight.server.storage.database_file import VISITS_COUNTED_SINCE
from gamenight.server.storage.table_store import DAY
from gamenight.server.tables.hosted_match import draft_of
from gamenight.server.tables.live_table import Moment
from gamenight.server.tables.seating import Seating
from tests.helpers import FIXTURES, play_on
from tests.server import released
from tests.server.clients import ApiSeat, api_table, eventually, shown_seat
from tests.server.released import ANA, BO, PACKS, STORED, TABLES, database

TREADMILL = FIXTURES / "packs" / "treadmill.toml"


def stored(folder, query, *values):
    with database(folder) as db:
        return [value for (value,) in db.execute(query, values)]


def on_the_treadmill(moves):
    match = gamenight.load("survival-park", 1, TREADMILL, difficulty="easy").start(1)
    bot = gamenight.bot("greedy", 1)
    for _ in range(moves):
        match.play(0, bot.choose(match.seat(0)))
    return match


@pytest.mark.slow
def test_the_first_releases_tables_and_packs_open_and_play_on(own_server, browser, tmp_path):
    released.put_in(tmp_path / "data")
    served, client = own_server()
    ana, phone = browser(served, token=ANA), browser(served)
    for label, id in TABLES.items():
        view = client.get(f"/api/tables/{id}").json()["view"]
        assert view["step"] == STORED["steps"][label]
        assert f"/t/{id}" in ana.get("/").text
        if not view["over"]:
            seat = view["waiting"][0]
            token = BO if seat == 1 and label != "unplayed" else ANA
            moved = ApiSeat(client, {"table": id, "token": token}, seat).move()
            assert moved["view"]["step"] > view["step"]
    for game, id in PACKS.items():
        assert f"Our {game}" in ana.get(f"/packs/{id}/toml").text
        assert client.get(f"/api/tables/{TABLES[game]}").json()["view"]["pack"] == f"Our {game}"
    phone.post(f"/t/{TABLES['preppers']}/claim", code=STORED["link"])
    assert shown_seat(phone.get(f"/t/{TABLES['preppers']}").text) == "1"
    record = client.get(f"/api/tables/{TABLES['finished']}/record").json()
    assert (record["names"], record["seats"]) == (["Ana", "Bo", ""], ["you", "you", "greedy"])
    assert [spell["by"] for spell in record["played_by"][1]] == [None]  # Bo, and then a bot


def test_the_30_days_of_an_unplayed_table_count_from_the_upgrade(tmp_path):
    with database(released.put_in(tmp_path)) as db:
        db.execute("UPDATE tables SET updated = ?", [time.time() - 400 * DAY])
    with closing(Database(tmp_path)) as store:
        store.expire_unplayed_tables(limits.DAYS_FOR_AN_UNPLAYED_TABLE)
        assert store.tables.count() == len(TABLES)


@pytest.mark.slow
def test_only_a_table_with_no_move_and_no_visit_for_30_days_expires(own_server):
    served, client = own_server()
    played, visited, recent, left = (api_table(client, "survival-park")[0] for _ in range(4))
    played.move()

    def days_pass(days, *seats):
        with database(served.data) as db:
            for seat in seats:
                query = "UPDATE tables SET visited = visited - ? WHERE id = ?"
                db.execute(query, [days * DAY, seat.id])

    served.kill()
    with database(served.data) as db:
        db.execute("UPDATE settings SET value = 0 WHERE name = ?", [VISITS_COUNTED_SINCE])
    days_pass(29, played, visited, recent, left)
    served.start()
    visited.read()
    served.kill()
    days_pass(2, played, visited, left)
    served.start()
    eventually(lambda: left.id not in stored(served.data, "SELECT id FROM tables"))
    statuses = [client.get(each.table).status_code for each in (played, visited, recent, left)]
    assert statuses == [200, 200, 200, 404]


@pytest.mark.slow
def test_a_bot_that_was_to_move_plays_on_after_a_restart_with_nobody_looking(own_server):
    served, client = own_server(
        before="import gamenight.server.tables.seating as s\ns.SECONDS_A_BEAT['slow'] = 999"
    )
    (seat,) = api_table(client, "preppers", bots=1, pace="slow")
    seat.move()
    served.kill()
    with database(served.data) as db:
        db.execute("UPDATE tables SET seating = replace(seating, 'slow', 'instant')")
    served.start()
    eventually(lambda: stored(served.data, "SELECT count(*) FROM moves") == [2])


@pytest.mark.slow
def test_bots_that_circle_alone_stop_at_the_longest_game(browser, server):
    host, match = browser(), on_the_treadmill(0)
    table = host.upload(match, ["you"])
    host.post(f"{table}/pace", pace="instant")
    host.post(f"{table}/seats/0/bot")
    eventually(lambda: "going round in circles" in host.get(table).text)
    view = host.get(table.replace("/t/", "/api/tables/")).json()["view"]
    assert (view["step"], view["over"]) == (match.game.longest_game, False)
    host.post(f"{table}/seats/0/back")
    assert host.move(table).status_code == 204


def test_other_tables_get_their_turn_while_a_long_log_is_worded():
    match = draft_of(on_the_treadmill(1000))

    async def turns_meanwhile():
        wording, turns = asyncio.create_task(api.view_with_log(match, 0, None)), 0
        while not wording.done():
            turns += 1
            await asyncio.sleep(0)
        return wording.result(), turns

    view, turns = asyncio.run(turns_meanwhile())
    assert view["log"] == match.view(0)["log"]
    assert turns >= len(view["log"]) / 100


@pytest.mark.parametrize("game", ["preppers", "draftosaurus", "drop-bears"])
def test_a_client_can_ask_for_only_the_newer_log(browser, game):
    *_, match = play_on(gamenight.load(game, 2).start(1), moves=12)
    host = browser()
    table = host.upload(match, ["you"] * 2).removeprefix("/t/")
    seat = ApiSeat(host.client, {"table": table, "token": host.token}, 0)
    whole = seat.read()["view"]
    for since in (0, 7, 11, 12, 99):
        newer = [line for line in whole["log"] if line["step"] > since]
        assert seat.read(since=since)["view"] == whole | {"log": newer}


def test_a_long_log_is_paged(browser):
    host, match = browser(), on_the_treadmill(700)
    table, lines = host.upload(match, ["you"]), len(match.view(0)["log"])
    last = int(re.search(r"Page 1 of (\d+)", host.get(f"{table}/log?seat=0").text)[1])
    counts = [host.get(f"{table}/log?seat=0&page={n + 1}").text.count("<li") for n in range(last)]
    assert (max(counts), sum(counts)) == (limits.LOG_LINES_ON_A_PAGE, lines)


def test_a_long_list_of_tables_is_paged(browser):
    host = browser()
    made = [host.new_table("survival-park", ["me"]) for _ in range(limits.ROWS_ON_A_PAGE + 2)]
    listed = [re.findall(r'href="(/t/\w+)"', host.get(f"/?page={n}").text) for n in (1, 2)]
    assert listed == [made[:1:-1], made[1::-1]]
    assert "22 games in progress" in host.get("/").text


def test_a_games_templates_are_compiled_away_from_the_event_loop(monkeypatch, tmp_path):
    kind, threads = find_game("preppers"), set()
    compile_it = game_pages.Templates.compile
    game_pages.pages_of.cache_clear()
    monkeypatch.setattr(warm_up, "_started", {})

    def noting(*given, **named):
        threads.add(threading.current_thread())
        return compile_it(*given, **named)

    monkeypatch.setattr(game_pages.Templates, "compile", noting)

    async def draw_a_table(services):
        seating = Seating.arranged("key", kind.id, ["me", "me"], [], "normal")
        table = await services.tables.create(gamenight.load(kind.id, 2).start(1), seating, "id")
        screen = Screen(await drawable_table(table), SimpleNamespace(key="key"))
        assert "Pass the device" in screen.render(Moment(table.position), "play.html")

    with closing(Database(tmp_path)) as store, closing(Services(store)) as services:
        asyncio.run(draw_a_table(services))
    assert threads
    assert threading.main_thread() not in threads


@pytest.mark.slow
def test_a_bad_byte_or_move_harms_no_other_page_and_shows_nothing_stored(own_server, browser):
    served, _ = own_server()
    host, spectator = browser(served), browser(served)
    named, moved = (host.new_table("draftosaurus", ["me", "friend"], name="Ann") for _ in range(2))
    host.move(moved)
    served.kill()
    with database(served.data) as db:
        db.execute(
            "UPDATE tables SET seating = replace(seating, 'Ann', 'A' || CAST(x'ff' AS TEXT))"
        )
        (picked,) = stored(served.data, "SELECT move FROM moves")
        db.execute("UPDATE moves SET move = move || 'x'")
    served.start()
    assert "A\ufffd" in host.get("/").raise_for_status().text
    digest = json.loads(
        stored(served.data, "SELECT json_extract(seating, '$.hosts') FROM tables")[0]
    )
    replies = [spectator.get(table) for table in (named, moved)]
    assert [reply.status_code for reply in replies] == [200, 422]
    assert not any(secret in reply.text for reply in replies for secret in (*digest, picked))
    assert picked in served.log()
