"""What the operator's tools, expiry, damage and a kill do to rooms and their messages."""

import json
import random
import re
import threading
import time
from contextlib import suppress
from itertools import count

import httpx
import pytest

from gamenight.server.storage.database_file import VISITS_COUNTED_SINCE
from gamenight.server.storage.table_store import DAY
from tests.helpers import refused, run
from tests.served import UNHURRIED
from tests.server.clients import ApiSeat, eventually, refusal, shown_seat, told
from tests.server.released import database
from tests.server.storage.test_data_commands import data, ids, overwrite_pages
from tests.server.storage.test_storage import KILLS
from tests.server.storage.test_upgrades import everything

pytestmark = pytest.mark.slow


def id_of(address):
    return address.rpartition("/")[2]


def room_of(host, *guests):
    room = host.post("/rooms", name="Ann").headers["location"]
    for guest, name in zip(guests, ["Ben", "Cy"], strict=False):
        guest.post(f"{room}/join", name=name)
    return room


def play_a_game(host, room):
    table = host.post(f"{room}/start/survival-park").headers["location"]
    ApiSeat(host.client, {"table": id_of(table), "token": host.token}, 0).finish()
    return table


def stored_room(served, room):
    with database(served.data) as db:
        (content,) = db.execute("SELECT content FROM rooms WHERE id = ?", [id_of(room)]).fetchone()
    return json.loads(content)


def let_in(served, *words):
    """The code of the link that the command prints."""
    eventually(lambda: served.url in data(served.data, "let-in", *words))  # once it has noted it
    return re.search(r"/back#([\w-]+)", data(served.data, "let-in", *words))[1]


def test_a_room_keeps_its_record_when_its_tables_are_pruned(own_server, browser):
    served, _ = own_server()
    ann = browser(served)
    room = room_of(ann)
    table = play_a_game(ann, room)
    ann.post(f"{room}/say", text="Again?").raise_for_status()
    eventually(lambda: stored_room(served, room)["games"][0]["ended"])
    record = stored_room(served, room)
    assert table in ann.get(room).text
    assert re.search(r"room .* 1 game +open .*: Ann \(1 message\)", data(served.data, "list"))

    assert "Removed 1 table and 0 packs" in data(served.data, "prune", "--older-than", 0)
    assert stored_room(served, room) == record
    assert f'href="{table}' not in ann.get(room).raise_for_status().text
    data(served.data, "restore", *served.data.glob("pruned-*"), "--merge")
    assert f'href="{table}' in ann.get(room).text

    # As if the server had been killed before the room heard how the game ended.
    served.kill()
    with database(served.data) as db:
        db.execute("UPDATE rooms SET content = json_set(content, '$.games[0].ended', NULL)")
    before = everything(served.data)
    assert "Removed 0 tables" in data(served.data, "prune", "--older-than", 0)
    assert "has not copied" in refused("data", "prune", id_of(table), "--data", served.data)
    assert "Removed 0 tables" in data(served.data, "prune", "--rooms", "--older-than", 1)
    pruned = json.loads(data(served.data, "prune", "--rooms", "--older-than", 0, "--json"))
    assert (len(pruned["tables"]), pruned["rooms"][0]["people"]) == (1, ["Ann"])
    assert ids(served.data, "rooms") == ids(served.data) == set()
    assert "1 table, 1 room" in data(served.data, "restore", pruned["saved"], "--merge")
    assert everything(served.data) == before


def test_only_an_old_room_with_one_person_and_no_game_expires(own_server, browser):
    served, _ = own_server()
    ann, ben = browser(served), browser(served)
    unused, joined, started = room_of(ann), room_of(ann, ben), room_of(ann)
    unplayed = ann.post(f"{started}/start/survival-park").headers["location"]
    served.kill()
    with database(served.data) as db:
        db.execute("UPDATE settings SET value = 0 WHERE name = ?", [VISITS_COUNTED_SINCE])
        db.execute("UPDATE rooms SET updated = updated - ?", [31 * DAY])
        db.execute("UPDATE tables SET visited = visited - ?", [31 * DAY])
    served.start()
    eventually(lambda: id_of(unused) not in ids(served.data, "rooms") and not ids(served.data))
    assert ids(served.data, "rooms") == {id_of(joined), id_of(started)}
    assert f'href="{unplayed}' not in ann.get(started).raise_for_status().text
    assert ann.post(f"{started}/start/survival-park").status_code == 303


def test_a_damaged_room_harms_no_other_page_and_a_backup_brings_it_back(own_server, browser):
    served, _ = own_server()
    ann, backup = browser(served), served.folder / "night.sqlite3"
    sound, garbled, hostless = (room_of(ann) for _ in range(3))
    lone = ann.new_table("survival-park", ["me"])
    table = ann.post(f"{garbled}/start/survival-park").headers["location"]
    for place in (sound, sound, garbled, lone):
        ann.post(f"{place}/say", text="Hello").raise_for_status()
    data(served.data, "backup", "--out", backup)
    served.kill()
    with database(served.data) as db:
        db.execute("UPDATE rooms SET content = x'ff' WHERE id = ?", [id_of(garbled)])
        query = "UPDATE rooms SET content = json_set(content, '$.host', '?') WHERE id = ?"
        db.execute(query, [id_of(hostless)])
        db.execute("UPDATE room_messages SET content = '{' WHERE number = 2")
    served.start()
    assert [ann.get(page).status_code for page in ("/", sound, lone, garbled)] == [200] * 3 + [422]
    assert ann.get(hostless).is_client_error
    assert "--repair" in refused("data", "let-in", garbled, "Ann", "--data", served.data)
    with ann.socket(sound, heartbeats=True) as socket:
        assert [message["text"] for message in told(socket, "talk")] == ["Hello"]
    found = json.loads(data(served.data, "check", "--json", code=1))["damaged"]
    assert {each["id"] for each in found} == set(map(id_of, (sound, garbled, hostless)))
    served.kill()
    assert "lost at least 0 tables, 2 rooms" in data(served.data, "check", "--repair")
    assert "Added 0 tables, 2 rooms" in data(served.data, "restore", backup, "--merge")
    assert "No damage" in data(served.data, "check")

    with database(served.data) as db:
        names = "'rooms', 'sqlite_autoindex_rooms_1', 'room_members_by_key', 'members_in_order'"
        roots = db.execute(f"SELECT rootpage - 1 FROM sqlite_schema WHERE name IN ({names})")
        pages = [number for (number,) in roots]
    overwrite_pages(served.data, pages, random.Random(1))
    served.start()
    assert [ann.get(page).status_code for page in ("/", lone, table)] == [200, 200, 422]
    assert (ann.move(lone).status_code, ann.post(f"{lone}/say", text="Hi").status_code) == (
        204,
        204,
    )


def test_a_stopped_table_is_listed_as_such_and_a_repair_keeps_it_only_with_all_its_moves(
    own_server, browser
):
    served, _ = own_server()
    ann = browser(served)
    unplayed, whole, cut = tables = [ann.new_table("survival-park", ["me"]) for _ in range(3)]
    for table in (whole, whole, cut, cut):
        ann.move(table).raise_for_status()
    for table in tables:
        ann.post(f"{table}/stop").raise_for_status()
    served.kill()
    listed = json.loads(data(served.data, "list", "--json"))["tables"]
    assert [table["state"] for table in listed] == ["stopped"] * 3
    assert "No damage" in data(served.data, "check")

    with database(served.data) as db:
        last = "SELECT max(number) FROM moves WHERE table_id = ?1"
        db.execute(f"DELETE FROM moves WHERE table_id = ?1 AND number = ({last})", [id_of(cut)])
        # Enough other moves for several pages, so that none is lost with the page above them.
        filler = [("~", number, 0, "x" * 200, "[]") for number in range(50)]
        db.executemany("INSERT INTO moves VALUES (?,?,?,?,?)", filler)
        root = db.execute("SELECT rootpage - 1 FROM sqlite_schema WHERE name = 'moves'").fetchone()
    overwrite_pages(served.data, root, random.Random(1))
    data(served.data, "check", "--repair")
    assert ids(served.data) == {id_of(unplayed), id_of(whole)}
    served.start()
    assert "The game was stopped" in ann.get(whole).text


def test_the_operator_restores_anybody_to_a_locked_room_with_a_link_that_works_once(
    server, browser
):
    ann, ben, new, other = (browser() for _ in range(4))
    room = room_of(ann, ben)
    table = ann.post(f"{room}/start/preppers").headers["location"]
    ann.post(f"{room}/lock", on=True).raise_for_status()
    seat = shown_seat(ann.get(table).text)
    replaced, code = let_in(server, id_of(room), "ann"), let_in(server, server.url + table, "host")
    assert "no longer works" in new.post("/back/offer", code=replaced).text
    assert "already there as <bdi>Ben" in ben.post("/back/offer", code=code).text
    assert "Come back as <bdi>Ann" in new.post("/back/offer", code=code).text
    assert new.post("/back", "once", code=code).headers["location"] == room
    assert new.post("/back", "once", code=code).status_code == 303  # its reply was lost
    assert [each.post("/back", code=code).status_code for each in (other, new)] == [403, 403]
    assert (shown_seat(new.get(table).text), ann.get(table).status_code) == (seat, 404)

    new.post(f"{room}/people/{stored_room(server, room)['people'][1]['id']}/remove")
    other.post("/back", code=let_in(server, stored_room(server, room)["code"].lower(), "Ben"))
    assert [each.get(table).status_code for each in (other, ben)] == [200, 404]
    assert code not in server.log()


def test_the_operator_restores_the_host_of_a_table_with_no_room(server, browser):
    ann, ben, new = (browser() for _ in range(3))
    table = ann.new_table("preppers", ["me", "friend", "greedy"], name="Ann")
    ben.post(f"{table}/seats/1/sit", name="Ben").raise_for_status()
    for words, cause in [
        ([id_of(table)], 'one of these names: "Ann", "Ben".'),
        ([id_of(table), "Zed"], '"Zed" is nobody there'),
        (["typo", "Ann"], "no room or table has that id"),
    ]:
        assert cause in refused("data", "let-in", *words, "--data", server.data)
    old = let_in(server, id_of(table), "Ben")
    with database(server.data) as db:
        db.execute("UPDATE passes SET made = made - ?", [DAY])
    assert new.post("/back", code=old).status_code == 403
    assert new.post("/back", code=let_in(server, id_of(table), "Ann")).headers["location"] == table
    assert [shown_seat(each.get(table).text) for each in (new, ben)] == ["0", "1"]
    assert [each.post(f"{table}/delete").status_code for each in (ann, new)] == [403, 204]


def test_a_server_that_is_filling_up_says_what_to_do_before_it_refuses(own_server, browser):
    served, _ = own_server(TABLES=10)
    ann, command = browser(served), "gamenight data prune --older-than 90"
    for _ in range(9):
        assert command not in ann.get("/").text
        ann.new_table("survival-park", ["me"])
    assert command in ann.get("/").text
    served.restart()
    eventually(lambda: command in served.log())
    ann.new_table("survival-park", ["me"])
    status, reason = refusal(ann.post(f"{room_of(ann)}/start/survival-park"))
    assert (status, command in reason) == (429, True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("gamenight.server.limits.TABLES", 10)
        ran = run("data", "backup", "--out", served.folder / "night.db", "--data", served.data)
    assert (ran.code, command in ran.err) == (0, True)


class Sender(threading.Thread):
    """Sends numbered changes until the server dies. The next begins by sending the last again."""

    def __init__(self, send, acknowledged):
        super().__init__()
        self.send, self.acknowledged, self.fault = send, acknowledged, None

    def run(self):
        with suppress(httpx.TransportError):
            for number in count(len(self.acknowledged)):
                reply = self.send(str(number))
                if reply.is_error:
                    self.fault = reply.text
                    return
                self.acknowledged.append(str(number))


def test_killing_the_server_loses_no_acknowledged_message_or_change_to_a_room(own_server, browser):
    rates = ["MESSAGES_AT_ONCE", "MESSAGES_KEPT", "ROOM_CHANGES_AT_ONCE"]
    served, _ = own_server(before=UNHURRIED, **dict.fromkeys(rates, 10**6))
    ann, ben, cy, lots = browser(served), browser(served), browser(served), random.Random(9)
    room, lone = room_of(ann, ben), cy.new_table("preppers", ["me", "friend"])
    senders = {
        "room_messages": lambda n: ann.post(f"{room}/say", n, text=n),
        "table_messages": lambda n: cy.post(f"{lone}/say", n, text=n),
        "name": lambda n: ben.post(f"{room}/me/name", n, name=n),
    }
    acknowledged = {kind: [] for kind in senders}
    for _ in range(KILLS):
        counts = {kind: len(each) for kind, each in acknowledged.items()}
        threads = [Sender(send, acknowledged[kind]) for kind, send in senders.items()]
        for thread in threads:
            thread.start()
        eventually(lambda was=counts: all(len(acknowledged[kind]) > was[kind] for kind in was))
        time.sleep(lots.uniform(0, 0.3))
        served.kill()
        for thread in threads:
            thread.join()
            assert thread.fault is None
        served.start()
        # The change that was under way may have been saved and not yet acknowledged.
        name = stored_room(served, room)["people"][1]["name"]
        assert int(name) - int(acknowledged["name"][-1]) in (0, 1)
        with database(served.data) as db:
            for kind in ("room_messages", "table_messages"):
                query = f"SELECT json_extract(content, '$.text') FROM {kind} ORDER BY number"
                said, sent = [text for (text,) in db.execute(query)], acknowledged[kind]
                assert said in (sent, [*sent, str(len(sent))])
    assert "No damage" in data(served.data, "check")
    print(f"{KILLS} kills:", {kind: len(each) for kind, each in acknowledged.items()})
