import json

import pytest
from websockets import ConnectionClosed

import gamenight
from gamenight.server import limits
from tests.helpers import FIXTURES, SMALL_BEARS, played
from tests.pages import elements
from tests.server.clients import refusal, shown_seat


@pytest.fixture
def two(browser):
    host, guest = browser(), browser()
    table = host.new_table("preppers", ["me", "friend"], name=["Ana"])
    guest.post(f"{table}/seats/1/sit", name=" Bo ").raise_for_status()
    return host, guest, table


def until(socket, words):
    while words not in (markup := socket.recv(timeout=60)):
        pass
    return markup


def test_players_are_called_by_name_and_told_whose_turn_it_is(two):
    host, guest, table = two
    assert "Waiting for Ana." in guest.get(table).text
    assert "Your turn ·" not in guest.get(table).text
    host.move(table)
    assert "Ana takes" in guest.get(table).text
    assert "Your turn ·" in guest.get(table).text


def test_a_name_stays_text_everywhere(two):
    host, guest, table = two
    guest.post(f"{table}/seats/1/name", name='"><i x=1>{{7*7}}\\1\x1b')
    host.move(table)
    guest.move(table)
    for address in ("/", table, f"{table}/seats", f"{table}/log"):
        markup = host.get(address).text
        assert "&lt;i x=1&gt;{{7*7}}\\1\ufffd" in markup
        assert not [each for each in elements(markup) if "x" in each and each["tag"] == "i"]


def test_only_the_host_manages_seats(two):
    host, guest, table = two
    for action in ("seats/0/bot", "seats/0/back", "seats/0/link", "pace", "delete"):
        assert guest.post(f"{table}/{action}", pace="slow").status_code == 403
    for action in ("name", "leave"):
        assert host.post(f"{table}/seats/1/{action}").status_code == 403
    assert refusal(host.post(f"{table}/seats/1/bot", bot="greedy:ms=1e9"))[0] == 422


def test_a_seat_handed_to_a_bot_comes_back_to_its_holder(two):
    host, guest, table = two
    host.post(f"{table}/seats/1/bot")
    assert "A bot has this seat" in refusal(guest.post(f"{table}/undo", seat=1, decision=0))[1]
    with host.socket(table) as socket:
        host.move(table)
        until(socket, "Bo takes")
    host.post(f"{table}/seats/1/back")
    host.move(table)
    assert shown_seat(host.get(table).text) == "0"
    assert guest.move(table).status_code == 204


def test_a_fresh_link_works_once_and_shuts_out_the_lost_device(two, browser):
    host, lost, table = two
    found, thief = browser(), browser()
    spare = lost.link(f"{table}/link")
    with lost.socket(table) as socket:
        assert shown_seat(socket.recv()) == "1"
        code = host.link(f"{table}/seats/1/link")
        assert shown_seat(socket.recv()) == ""
    assert thief.post(f"{table}/seats/1/sit").status_code == 409
    assert thief.post(f"{table}/claim", code=spare).status_code == 403
    assert found.post(f"{table}/claim", code=code).status_code == 303
    assert "used or replaced" in refusal(thief.post(f"{table}/claim", code=code))[1]
    assert shown_seat(found.get(table).text) == "1"


def test_a_second_device_gets_the_seats_and_the_hosting_of_the_first(two, browser):
    host, _, table = two
    phone = browser()
    assert phone.post(f"{table}/link").status_code == 403
    phone.post(f"{table}/claim", code=host.link(f"{table}/link"))
    assert shown_seat(phone.get(table).text) == shown_seat(host.get(table).text) == "0"
    with host.socket(table) as socket:
        socket.recv()
        assert phone.post(f"{table}/delete").status_code == 204
        with pytest.raises(ConnectionClosed, match=r"4404.*no such table"):
            socket.recv()


def test_a_host_shuts_out_a_lost_device_and_its_spare_link(two, browser):
    host, guest, table = two
    lost = browser()
    lost.post(f"{table}/claim", code=host.link(f"{table}/link"))
    spare = lost.link(f"{table}/link")
    host.post(f"{table}/forget-devices").raise_for_status()
    assert [shown_seat(each.get(table).text) for each in (host, guest, lost)] == ["0", "1", ""]
    for action in ("claim", "seats/0/link", "delete"):
        assert lost.post(f"{table}/{action}", code=spare).status_code == 403


def test_the_earliest_of_too_many_devices_loses_the_seat(two, browser):
    _, guest, table = two
    devices = [guest]
    for _ in range(limits.DEVICES_FOR_A_SEAT):
        devices.append(browser())
        devices[-1].post(f"{table}/claim", code=devices[-2].link(f"{table}/link"))
    assert [shown_seat(each.get(table).text) for each in devices[:2]] == ["", "1"]


def test_everybody_who_asks_for_a_rematch_gets_the_same_one(browser, two):
    host, guest, unfinished = two
    assert host.post(f"{unfinished}/rematch").status_code == 409
    table = host.upload(played(gamenight.load("preppers", 2, cards=9).start(1)), ["you"] * 2)
    guest.post(f"{table}/claim", code=host.link(f"{table}/seats/1/move"))
    assert browser().post(f"{table}/rematch").status_code == 403
    again = guest.post(f"{table}/rematch").headers["location"]
    assert host.post(f"{table}/rematch").headers["location"] == again
    host.post(f"{again}/stop-sharing")
    assert [shown_seat(each.get(again).text) for each in (host, guest)] == ["0", "1"]
    view = host.get(again.replace("/t/", "/api/tables/")).json()["view"]
    assert (view["step"], view["options"]["cards"]) == (0, 9)


FINISHED = sorted(p for p in FIXTURES.glob("records/*.json") if "unfinished" not in p.name)


@pytest.mark.parametrize("record", FINISHED, ids=lambda p: p.name)
def test_a_saved_record_opens_replays_and_comes_out_whole(browser, record):
    owner, saved = browser(), json.loads(record.read_bytes())
    table = owner.client.post("/records", files={"record": record.read_bytes()}).headers["location"]
    assert f"Move 3 of {len(saved['moves'])}" in owner.get(f"{table}/replay?step=3").text
    again = owner.get(f"{table}/record").json()
    assert all(again[key] == saved[key] for key in ("set_up", "moves", "result"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"{}", "mine.json: not a Gamenight record."),
        (b"\xff\xfe", "mine.json: line 1: not UTF-8 text."),
        (FIXTURES.joinpath("records/preppers-v1.json").read_bytes()[:-40], "damaged"),
    ],
    ids=["other", "utf-16", "cut"],
)
def test_a_file_that_is_no_record_is_refused_by_name(browser, content, cause):
    reply = browser().client.post("/records", files={"record": ("mine.json", content)})
    assert reply.status_code == 422
    assert cause in reply.json()["detail"]


def test_the_options_follow_the_pack_and_the_number_of_players(browser):
    def settings(players, **files):
        address = "/new/drop-bears/settings"
        return browser().client.post(address, data={"players": players}, files=files).text

    assert "Bluey" in settings(1)
    assert "option-companion" not in settings(2)
    assert gamenight.load("drop-bears", 1, SMALL_BEARS).pack.name in settings(
        1, pack=("mine.toml", SMALL_BEARS.read_bytes())
    )
