import pytest

import gamenight
from tests.contract.setups import twins
from tests.server.clients import api_table, refusal, shown_seat


def test_nobody_else_reads_a_seat_or_moves_for_it(client, browser):
    host, guest = api_table(client, "draftosaurus", people=2)
    (stranger,) = api_table(client, "survival-park")
    move = guest.first_move()
    for headers, status in ((host.headers, 403), (stranger.headers, 403), ({}, 401)):
        assert client.get(guest.url, headers=headers).status_code == status
        assert client.post(f"{guest.url}/moves", json=move, headers=headers).status_code == status
        undo = client.post(f"{guest.url}/undo", json={"decision": 0}, headers=headers)
        assert undo.status_code == status
    assert client.post(guest.url, json={}).status_code == 409
    assert client.get(f"{guest.table}/seats/-1", headers=guest.headers).status_code == 404
    visitor, table = browser(), f"/t/{host.id}"
    for action in ("move", "undo", "wave-off", "ask-again"):
        assert visitor.post(f"{table}/{action}", seat=1, **move).status_code == 403
    assert visitor.get(f"{table}/log?seat=1").status_code == 403
    assert visitor.get(f"{table}/replay?seat=1").status_code == 409
    with visitor.socket(table, "?look=1-turn0-1") as socket:
        assert shown_seat(socket.recv()) == ""
    assert [hand["dinosaurs"] for hand in client.get(host.table).json()["view"]["hands"]] == [
        None
    ] * 2


def test_only_the_host_deletes_a_table(client):
    host, guest = api_table(client, "preppers", people=2)
    reply = client.delete(host.table, headers=guest.headers)
    assert refusal(reply) == (403, "Only a table's host can delete it.")
    assert client.delete(host.table, headers=host.headers).status_code == 204
    assert client.get(host.table).status_code == 404
    assert client.delete(host.table, headers=host.headers).status_code == 404


def test_a_visitor_sees_only_their_own_tables(browser):
    host, guest = browser(), browser()
    table = host.new_table("preppers", ["me", "friend"])
    guest.get(table)
    assert table in host.get("/").text
    assert table not in guest.get("/").text
    guest.post(f"{table}/seats/1/sit")
    assert table in guest.get("/").text
    assert "/delete" not in guest.get("/").text


def test_no_token_is_in_a_page_a_log_or_the_database(server, browser):
    host = browser()
    table = host.new_table("preppers", ["me", "friend"])
    code = host.link(f"{table}/link")
    host.move(table).raise_for_status()
    pages = [host.get(address).text for address in ("/", table, f"{table}/seats")]
    stored = [file.read_bytes().decode("latin-1") for file in server.data.iterdir()]
    assert any(table.removeprefix("/t/") in text for text in stored)
    assert not [
        text for text in [*pages, *stored, server.log()] if host.token in text or code in text
    ]
    assert "HttpOnly" in host.get("/").headers["set-cookie"]


@pytest.mark.parametrize(
    ("name", "players"), [("survival-park", 1), ("preppers", 2), ("draftosaurus", 3)]
)
@pytest.mark.slow
def test_two_worlds_are_the_same_in_pages_sockets_and_the_api(browser, name, players):
    def all_that_is_sent(match, seat):
        host, viewer = browser(), browser()
        table = host.upload(match, ["you"] * players)
        if seat is not None:
            viewer.post(f"{table}/claim", code=host.link(f"{table}/seats/{seat}/link"))
        api = table.replace("/t/", "/api/tables/") + ("" if seat is None else f"/seats/{seat}")
        log = f"{table}/log" + ("" if seat is None else f"?seat={seat}")
        bearer = {"authorization": f"Bearer {viewer.token}"}
        sent = [viewer.get(at, headers=bearer).raise_for_status().text for at in (table, log, api)]
        if seat is not None:
            sent.append(viewer.get(f"{table}/recap?seat={seat}").raise_for_status().text)
        for _ in range(2):
            with viewer.socket(table) as socket:
                sent.append(socket.recv())
        assert shown_seat(sent[-1]) == ("" if seat is None else str(seat))
        return [text.replace(table, "") for text in sent]

    def a_few(positions):
        return (match for at, match in enumerate(positions) if at in (0, 1, 5, 7))

    compared = 0
    for match, twin, seat in twins(gamenight.load(name, players), 3, a_few):
        assert all_that_is_sent(match, seat) == all_that_is_sent(twin, seat)
        compared += 1
    assert compared >= 2


def test_a_guest_cannot_look_at_a_seat_and_slip_away(browser):
    host, nosy, friend = browser(), browser(), browser()
    table = host.new_table("draftosaurus", ["me", "friend"])
    nosy.post(f"{table}/seats/1/sit")
    nosy.post(f"{table}/seats/1/leave")
    assert shown_seat(nosy.get(table).text) == ""
    assert "has left" in host.get(table).text
    assert friend.post(f"{table}/seats/1/sit").status_code == 409
    host.post(f"{table}/seats/1/back")
    assert friend.post(f"{table}/seats/1/sit").status_code == 204
