import re
from importlib import import_module
from pkgutil import iter_modules

import pytest
from websockets.exceptions import ConnectionClosed

import gamenight
from gamenight.engine.record import record_text
from gamenight.server import routes
from tests.contract.setups import twins
from tests.served import UNHURRIED
from tests.server.parties import NAMES, api

# The server deals whatever position the test has left in this file.
RIGGED = """
import gamenight
from gamenight.server.tables import opening
opening.new_match = lambda *_: gamenight.resume({file!r})
"""
_BY_LOT_OR_BY_THE_CLOCK = (
    r'<div class="qr"[^\0]*?</div>',
    r'"(sent|number)":\d+',
    r'"id":"[0-9a-f]{24}","address":"[^"]*"',
    r'"word":"\w+"',
    r"just now|\d+ minutes? ago| With no answer, it happens within \d+ s\.",
)
_FOR_OUTSIDERS = ("/r/{room_id}", "/r/{room_id}/join", "/r/{room_id}/back")


def every_route():
    for each in iter_modules(routes.__path__, f"{routes.__name__}."):
        if router := getattr(import_module(each.name), "router", None):
            yield from router.routes


def test_to_an_outsider_every_address_of_a_room_is_as_if_it_did_not_exist(party, browser):
    group, outsider = party(2), browser()
    finished = group.deal("survival-park", [group.host])
    group.resign(finished)
    going = group.deal("preppers", group.people)
    group.host.post(f"{group.room}/say", text="Private")
    bearer = {"authorization": f"Bearer {outsider.token}"}

    def answer(method, path, room, table):
        named = {"room_id": room, "table_id": table, "game_id": "preppers", "seat": 0}
        at = re.sub(r"{(\w+)}", lambda field: str(named.get(field[1], group.host.id)), path)
        if method:
            reply = outsider.client.request(method, at, headers=bearer)
            return reply.status_code, reply.text
        with outsider.socket(at.removesuffix("/live")) as socket:
            with pytest.raises(ConnectionClosed) as closed:
                socket.recv()
            return closed.value.rcvd.code, closed.value.rcvd.reason

    asked = [
        (method, route.path)
        for route in every_route()
        if re.search("{(room|table)_id}", route.path) and route.path not in _FOR_OUTSIDERS
        for method in getattr(route, "methods", [None])
    ]
    assert len(asked) > 50
    differing = {
        (method, path)
        for method, path in asked
        for table in (finished, going)
        if answer(method, path, group.room[3:], table[3:])
        != answer(method, path, "0" * 24, "0" * 24)
    }
    assert not differing
    shown = group.page(outsider) + group.page(outsider, "/back") + outsider.get("/").text
    assert not [each for each in (*NAMES, group.code(), going, "Private") if each in shown]


@pytest.mark.parametrize(("name", "players"), [("preppers", 2), ("draftosaurus", 3)])
@pytest.mark.slow
def test_two_worlds_are_the_same_in_all_that_a_room_sends(
    own_server, tmp_path, party, browser, name, players
):
    file = tmp_path / "next.json"
    served, _ = own_server(before=UNHURRIED + RIGGED.format(file=str(file)))

    def until(socket, text):
        """All that comes before the message with this text. Heartbeats depend on the clock."""
        messages = [socket.recv(timeout=60)]
        while text not in messages[-1]:
            messages.append(socket.recv(timeout=60))
        return sorted(filter(None, set(messages)))

    def all_that_is_sent(match, seat):
        file.write_text(record_text(match.record()), encoding="utf-8")
        group = party(players + 1, at=served)
        viewer = group.people[-1 if seat is None else seat]
        table = group.deal(name, group.people[:players])
        with group.present(viewer) as (lobby,), viewer.socket(table, heartbeats=True) as at_table:
            sent = until(lobby, '"presence"') + until(at_table, '"presence"')
            group.host.post(f"{group.room}/suggest/{name}").raise_for_status()
            group.host.post(f"{table}/say", text="Hello").raise_for_status()
            sent += until(lobby, "Hello") + until(at_table, "Hello")
            group.host.post(f"{table}/stop").raise_for_status()
            sent += until(lobby, "/agreements/") + until(at_table, "/agreements/")
            browser(served).post(f"{group.room}/back", name=group.people[1].name)
            sent += until(lobby, "device asks") + until(at_table, "device asks")
            own = "" if seat is None else f"?seat={seat}"
            pages = [group.room + at for at in ("", "/results", "/settings", "/stuck")]
            pages += [table + at for at in ("", "/seats", "/stuck", f"/log{own}")]
            pages += ["/", api(table)] + ([f"{table}/recap{own}"] if own else [])
            sent += [viewer.get(at).raise_for_status().text for at in pages]
        # Two rooms differ in what was drawn by lot when they were made, and in the time.
        lots = (group.room[3:], table[3:], group.code(), *(one.id for one in group.people))
        drawn = re.compile("|".join([*lots, *_BY_LOT_OR_BY_THE_CLOCK]))
        return {drawn.sub("", each) for each in sent}

    def a_few(positions):
        return (match for at, match in enumerate(positions) if at in (1, 5))

    compared = 0
    for match, twin, seat in twins(gamenight.load(name, players), 3, a_few):
        assert all_that_is_sent(match, seat) == all_that_is_sent(twin, seat)
        compared += 1
    assert compared >= 2
