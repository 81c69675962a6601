"""A change that is sent again, since its reply was lost, is applied once."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.pages import values_of
from tests.server.clients import shown_seat


def step_of(person, table):
    return person.get(table.replace("/t/", "/api/tables/")).json()["view"]["step"]


def test_a_move_sent_again_is_acknowledged_even_after_a_restart(own_server, browser):
    served, _ = own_server()
    host = browser(served)
    table = host.new_table("preppers", ["me", "friend"])
    move = {"seat": 0, "decision": 0, "move": values_of(host.get(table).text, "data-move")[0]}
    with ThreadPoolExecutor(4) as threads:
        replies = threads.map(lambda _: host.post(f"{table}/move", "one", **move), range(4))
        assert [reply.status_code for reply in replies] == [204] * 4
    served.restart()
    assert host.post(f"{table}/move", "one", **move).status_code == 204
    assert host.post(f"{table}/move", "another", **move).status_code == 409
    assert step_of(host, table) == 1


def test_a_late_copy_of_a_change_does_not_undo_a_later_one(browser):
    host = browser()
    table = host.new_table("preppers", ["me", "friend"])
    for change, name in (("1", "Ann"), ("2", "Annie"), ("1", "Ann")):
        host.post(f"{table}/seats/0/name", change, name=name).raise_for_status()
    assert "Annie" in host.get(table).text


def test_one_browsers_ids_are_not_anothers(browser):
    first, second = browser(), browser()
    made = [
        each.post("/quick/preppers", "1", start=0).headers["location"] for each in (first, second)
    ]
    assert made[0] != made[1]


def test_a_table_is_made_and_deleted_once(browser):
    host = browser()
    (table,) = {host.post("/quick/preppers", "1", start=0).headers["location"] for _ in range(2)}
    assert host.get("/").text.count("/delete") == 1
    assert [host.post(f"{table}/delete", "2").status_code for _ in range(2)] == [204, 204]
    assert host.post(f"{table}/delete", "3").status_code == 404


def test_a_link_is_the_same_each_time_and_its_claim_is_acknowledged_again(browser):
    host, phone = browser(), browser()
    table = host.new_table("preppers", ["me", "friend"])
    pages = [host.post(f"{table}/link", "1").text for _ in range(2)]
    (code,) = {re.search(r'/claim#([\w-]+)"', page)[1] for page in pages}
    assert [phone.post(f"{table}/claim", "2", code=code).status_code for _ in range(2)] == [303] * 2
    assert shown_seat(phone.get(table).text) == "0"


@pytest.mark.slow
def test_a_quiet_socket_has_a_heartbeat(own_server, browser):
    host = browser(own_server(HEARTBEAT_SECONDS=0.05)[0])
    with host.socket(host.new_table("survival-park", ["me"]), heartbeats=True) as socket:
        assert "<main" in socket.recv(timeout=60)
        messages = (socket.recv(timeout=60) for _ in range(20))
        assert [each for each in messages if not each.startswith("{")][:3] == [""] * 3


@pytest.mark.parametrize("action", ["bot", "back", "hints", "link"])
def test_a_hosts_change_that_waited_does_not_land_on_somebody_else(browser, action):
    host, ben = browser(), browser()
    table = host.new_table("preppers", ["me", "friend"])
    *_, seen = re.findall(r'name="occupant" value="(\w+)"', host.get(f"{table}/seats").text)
    assert host.post(f"{table}/seats/1/hints", on=False, occupant=seen).status_code == 204
    ben.post(f"{table}/seats/1/sit")
    reply = host.post(f"{table}/seats/1/{action}", on=True, occupant=seen)
    assert (reply.status_code, "has changed hands" in reply.text) == (409, True)


def test_a_seat_has_not_changed_hands_when_its_player_has_changed_device(browser):
    host, old, new = browser(), browser(), browser()
    table = host.new_table("preppers", ["me", "friend"])
    old.post(f"{table}/seats/1/sit")
    *_, seen = re.findall(r'name="occupant" value="(\w+)"', host.get(f"{table}/seats").text)
    new.post(f"{table}/claim", code=old.link(f"{table}/link"))
    new.post(f"{table}/forget-devices")
    assert host.post(f"{table}/seats/1/bot", occupant=seen).status_code == 204
