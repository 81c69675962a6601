from contextlib import ExitStack

import pytest
from websockets import ConnectionClosed, InvalidStatus

from gamenight.server import limits
from tests.helpers import refused
from tests.server.clients import api_table, refusal

ELSEWHERE = "http://elsewhere.test"


@pytest.mark.parametrize(
    "host", ["elsewhere.test", "127.0.0.1.elsewhere.test", "a@127.0.0.1", "127.0.0.1/a", "[", ""]
)
def test_an_unexpected_host_is_refused(client, host):
    status, reason = refusal(client.get("/api/games", headers={"host": host}))
    assert status == 421
    assert "--public-url" in reason


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": ELSEWHERE},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:1"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
    ],
    ids=str,
)
def test_another_origin_is_refused_for_requests_and_sockets(browser, headers):
    host = browser()
    table = host.new_table("survival-park", ["me"])
    assert host.client.post(f"{table}/delete", headers=headers).status_code == 403
    assert host.get(table, headers=headers).status_code == 403
    with pytest.raises(InvalidStatus, match="403"), host.socket(table, **headers):
        pass
    link = {"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"}
    assert host.get(table, headers=link).status_code == 200


@pytest.mark.parametrize("address", ["/", "/nowhere", "/static/main.js", "/games/preppers/art.svg"])
def test_every_reply_has_a_strict_policy(client, address):
    policy = client.get(address).headers["content-security-policy"]
    assert policy.startswith("default-src 'self';")
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    "address", ["/static/%2e%2e/store.py", "/games/preppers/look.py", "/games/%2e%2e/art.svg"]
)
def test_no_address_names_another_file(client, address):
    assert client.get(address).is_client_error


def test_a_body_past_its_limit_is_refused(client):
    small, large = b" " * (limits.BODY_BYTES + 1), b" " * (limits.UPLOAD_BYTES + 1)
    reply = client.post("/api/tables/any/seats/0/moves", content=small)
    assert refusal(reply) == (413, "That is over the limit of 16,384 bytes.")
    reply = client.post("/api/tables", content=large)
    assert refusal(reply) == (413, "That is over the limit of 2 MB.")
    assert client.post("/api/tables", content=iter([b"{}"])).status_code == 411


def test_too_many_requests_are_refused(own_server):
    _, client = own_server(REQUESTS_AT_ONCE=3, REQUESTS_A_SECOND=0.001)
    replies = [client.get("/api/games") for _ in range(4)]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
    assert int(replies[-1].headers["retry-after"]) > 0


@pytest.mark.parametrize(
    ("limit", "cause"), [("TABLES", "limit of 2 tables"), ("NEW_TABLES_AT_ONCE", "new tables")]
)
@pytest.mark.slow
def test_too_many_tables_are_refused(own_server, limit, cause):
    _, client = own_server(NEW_TABLES_A_SECOND=0.001, **{limit: 2})
    asked = {"game": "survival-park", "seats": ["me"]}
    replies = [client.post("/api/tables", json=asked) for _ in range(3)]
    assert [reply.status_code for reply in replies] == [201, 201, 429]
    assert cause in replies[-1].json()["detail"]


def test_every_way_to_start_a_table_or_send_a_pack_counts_as_a_new_table(own_server, browser):
    host = browser(own_server(NEW_TABLES_AT_ONCE=0, NEW_TABLES_A_SECOND=0.001)[0])
    fields, files = {"start": 0, "players": 1, "seat": "me"}, {"record": b"{}", "pack": b""}
    new = "/new/survival-park"
    for address in ("/quick/survival-park", new, f"{new}/settings", "/records"):
        assert host.client.post(address, data=fields, files=files).status_code == 429


def test_a_table_stops_at_its_limit_of_moves(own_server):
    _, client = own_server(MOVES_AT_A_TABLE=2)
    (seat,) = api_table(client, "preppers", bots=1)
    seat.move()
    assert "limit of 2 moves" in refusal(seat.post("moves", **seat.first_move()))[1]


@pytest.mark.parametrize(
    "limit", [{"SOCKETS": 2}, {"SOCKETS_FROM_AN_ADDRESS": 2}, {"SOCKETS_FOR_A_SEAT": 2}], ids=str
)
@pytest.mark.slow
def test_too_many_sockets_are_refused(own_server, browser, limit):
    host = browser(own_server(**limit)[0])
    table = host.new_table("survival-park", ["me"])
    with ExitStack() as sockets:
        for _ in range(2):
            sockets.enter_context(host.socket(table)).recv()
        with pytest.raises(ConnectionClosed, match=r"4429.*already 2 pages"):
            sockets.enter_context(host.socket(table)).recv()


def test_neither_spectators_nor_a_guest_can_crowd_out_a_player(own_server, browser):
    served, _ = own_server(SOCKETS_FOR_A_SEAT=1, SOCKETS_FOR_SPECTATORS=1)
    host, guest = browser(served), browser(served)
    table = host.new_table("preppers", ["me", "friend"])
    guest.post(f"{table}/seats/1/sit")
    with browser(served).socket(table) as watching, guest.socket(table) as sitting:
        watching.recv()
        sitting.recv()
        with browser(served).socket(table) as late, pytest.raises(ConnectionClosed, match="4429"):
            late.recv()
        with host.socket(table) as playing:
            assert "data-move" in playing.recv()


def test_behind_a_proxy_invitations_carry_the_public_address(own_server):
    _, client = own_server("--public-url", "https://Games.test:443/")
    proxied = {"host": "games.test", "origin": "https://games.test"}
    asked = {"game": "survival-park", "seats": ["me"]}
    made = client.post("/api/tables", json=asked, headers=proxied).json()
    assert made["invitation"] == f"https://games.test/t/{made['table']}"
    assert "Secure" in client.get("/", headers=proxied).headers["set-cookie"]
    client.get("/")
    assert client.post("/phones").status_code == 403


def test_a_port_in_use_and_a_second_server_on_the_same_data_are_named(server, tmp_path):
    taken = refused("serve", "--port", server.port, "--data", tmp_path)
    assert f"Port {server.port} is in use" in taken
    assert "another Gamenight server" in refused("serve", "--port", 0, "--data", server.data)
    assert "with no path" in refused("serve", "--public-url", "https://games.test/night")
