import pytest
from websockets.exceptions import ConnectionClosed

from gamenight.server import limits
from tests.server.clients import told


@pytest.fixture
def two(browser):
    host, guest = browser(), browser()
    table = host.new_table("draftosaurus", ["me", "friend", "greedy"])
    guest.post(f"{table}/seats/1/sit").raise_for_status()
    return host, guest, table


def test_people_and_spectators_come_and_no_board_is_drawn(two, browser):
    host, guest, table = two
    with host.socket(table, heartbeats=True) as socket:
        assert "<main" in socket.recv(timeout=60)
        alone = {"people": {"0": "here", "1": "offline"}, "spectators": 0}
        assert told(socket, "presence") == alone
        with guest.socket(table, "?away") as guests, browser().socket(table) as watching:
            assert "You are watching" in watching.recv(timeout=60)
            guests.send("here")
            expected = '{"people":{"0":"here","1":"here"},"spectators":1}'
            while expected not in (message := socket.recv(timeout=60)):
                assert "<main" not in message
                socket.send("here")
                guests.send("here")
                watching.send("here")


def test_somebody_who_plays_alone_is_shown_no_marks(browser):
    host = browser()
    with host.socket(host.new_table("preppers", ["me", "greedy"]), heartbeats=True) as socket:
        assert told(socket, "presence")["people"] == {}


@pytest.mark.parametrize(
    ("messages", "refusal"),
    [
        (["hello"], "4422.*only"),
        ([b"here"], "4422.*only"),
        (["x" * (limits.SIGNAL_BYTES + 1)], "1009"),
        (["here"] * 3 * limits.SIGNALS_AT_ONCE, "4429.*Too many"),
    ],
    ids=["other words", "bytes", "too long", "too many"],
)
def test_a_socket_takes_only_a_few_short_signals(two, messages, refusal):
    host, _, table = two

    def send_and_listen(socket):
        for message in messages:
            socket.send(message)
        while True:
            socket.recv(timeout=60)

    with host.socket(table) as socket, pytest.raises(ConnectionClosed, match=refusal):
        send_and_listen(socket)


def test_a_rooms_page_sees_who_is_at_its_table_and_hears_of_its_turn(browser):
    host, guest = browser(), browser()
    room = host.post("/rooms", name="Ana").headers["location"]
    guest.post(f"{room}/join", name="Bo")
    with host.socket(room, heartbeats=True) as lobby:
        assert sorted(told(lobby, "presence")["people"].values()) == ["here", "offline"]
        with guest.socket(room):
            assert list(told(lobby, "presence")["people"].values()) == ["here", "here"]
            table = host.post(f"{room}/start/draftosaurus").headers["location"]
        with guest.socket(table, heartbeats=True) as playing:
            assert list(told(playing, "presence")["people"].values()) == ["here", "here"]
            host.move(table).raise_for_status()
            assert told(lobby, "turn") == {"address": table, "turn": "", "game": "Draftosaurus"}
            guest.move(table).raise_for_status()
            turn = told(lobby, "turn")["turn"]
    assert turn
    assert f'data-turn="{turn}"' in host.get(table).text
