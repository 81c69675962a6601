import re

import pytest
from websockets.exceptions import ConnectionClosed

from gamenight.server import limits
from gamenight.server.pages.markup import qr_code
from gamenight.server.rooms import short_codes
from tests.served import ROOT
from tests.server.clients import refusal, shown_seat, told
from tests.server.parties import api, links, words


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        while True:
            socket.recv(timeout=20)
    return closed.value.rcvd.code


def test_a_name_is_given_once_and_the_home_page_lists_the_room_not_its_tables(party):
    group = party(2)
    host, guest = group.people
    table = group.deal("preppers", [guest, host])
    assert group.seated(table) == [guest, host]
    assert guest.name in words(host.get(f"{table}/seats").text)
    assert group.room in links(guest.get("/").text)
    assert table not in guest.get("/").text
    assert f'value="{guest.name}"' in guest.get(party(1).room).text


def test_a_repeated_request_makes_one_room_and_one_person(browser):
    host, guest = browser(), browser()
    (room,) = {host.post("/rooms", "once", name="Ann").headers["location"] for _ in range(2)}
    for change in ("one", "one", "from another tab"):
        assert guest.post(f"{room}/join", change, name="Ben").headers["location"] == room
    assert host.get(room).text.count('id="person-') == 2


@pytest.mark.parametrize(
    ("name", "status", "reason"),
    [
        (" \u200b", 422, "Type your name"),
        ("x" * 25, 422, "too long"),
        ("\u0410nnika", 409, "That name is taken"),
    ],
)
def test_a_name_must_be_visible_short_and_its_own(party, browser, name, status, reason):
    reply = browser().post(f"{party(1).room}/join", name=name)
    assert reply.status_code == status
    assert reason in reply.json()["detail"]


def test_names_stay_text(party):
    group = party(1)
    guest = group.add("<i>&amp;")
    guest.post(f"{group.room}/suggest/preppers")
    group.host.post(f"{group.room}/name", name="<i>room").raise_for_status()
    group.resign(group.deal("preppers", [guest, "random"]))
    pages = [group.page(at=at) for at in ("", "/settings", "/results", "/start/preppers")]
    for page in [*pages, group.host.get("/").text]:
        assert "&lt;i&gt;&amp;amp;" in page
        assert "<i>" not in page


def test_the_code_leads_to_the_room_however_it_is_typed_and_is_never_logged(server, party, browser):
    group, guest = party(1), browser()
    code = group.code()
    for typed in (code, code.lower().replace("-", " "), f" {code.replace('-', '')}\n"):
        assert guest.post("/join", code=typed).headers["location"] == group.room
    assert refusal(guest.post("/join", code=code[:4])) == (
        422,
        "A room's code has 8 letters, and that has 4.",
    )
    assert not [each for each in (code, code.replace("-", "")) if each in server.log()]
    assert not [link for link in links(group.page()) if code[:4] in link]


def test_guesses_are_limited_from_one_address_and_from_all_but_the_link_still_works(
    own_server, party, browser
):
    behind_a_proxy = ("--public-url", "http://gamenight.test")
    served, _ = own_server(
        *behind_a_proxy, WRONG_CODES_AN_HOUR=5, WRONG_CODES_AN_HOUR_FROM_AN_ADDRESS=2
    )
    group = party(1, at=served)
    one, two, three, friend = (
        browser(served, headers={"x-forwarded-for": f"192.0.2.{n}"}) for n in range(1, 5)
    )

    def tries(who, count, code="BBBB-BBBB"):
        return [who.post("/join", code=code).status_code for _ in range(count)]

    assert tries(one, 3) == [404, 404, 429]
    assert tries(one, 1, group.code()) == [429]
    assert tries(friend, 6, group.code()) == [303] * 6
    assert tries(two, 2) + tries(three, 2) == [404, 404, 404, 429]
    status, reason = refusal(friend.post("/join", code=group.code()))
    assert (status, "Use the room's link" in reason) == (429, True)
    for each in (friend, one):
        assert each.post(f"{group.room}/join", name=str(id(each))).status_code == 303
    assert "BBBB" not in served.log()


def test_the_manuals_odds_of_guessing_a_code_follow_from_the_limits():
    codes = len(short_codes.LETTERS) ** short_codes.LENGTH
    guesses = limits.WRONG_CODES_AN_HOUR * 24 * 365
    manual = (ROOT / "docs/rooms.md").read_text(encoding="utf-8")
    for figure in (codes, guesses):
        assert f"{figure:,}" in manual
    for rooms in (1, 10, limits.ROOMS):
        assert f"1 in {int(float(f'{codes / guesses / rooms:.2g}')):,} " in manual


def test_a_locked_room_keeps_strangers_out_and_its_own_people_in(party, browser):
    group, stranger = party(2), browser()
    host, guest = group.people
    code = group.code()
    assert guest.post(f"{group.room}/lock", on=True).status_code == 403
    host.post(f"{group.room}/lock", on=True)
    assert stranger.post(f"{group.room}/join", name="Zed").status_code == 403
    assert stranger.post("/join", code=code).status_code == 404
    assert f"{group.room}/back" in links(group.page(stranger))
    assert guest.post("/join", code=code).headers["location"] == group.room
    host.post(f"{group.room}/lock", on=False)
    assert stranger.post(f"{group.room}/join", name="Zed").status_code == 303


def test_somebody_who_is_removed_loses_their_pages_and_seat_and_cannot_walk_back_in(party, browser):
    group = party(3)
    host, pest, guest = group.people
    table, code = group.deal("draftosaurus", group.people), group.code()
    remove = f"{group.room}/people/{pest.id}/remove"
    assert guest.post(remove).status_code == 403
    with group.present(pest) as (lobby,), pest.socket(table) as seat:
        seat.recv()
        host.post(remove).raise_for_status()
        assert [closing_code(lobby), closing_code(seat)] == [4404, 4404]
    assert [pest.get(at).status_code for at in (table, api(table))] == [404, 404]
    assert group.room not in pest.get("/").text
    assert "played by the" in host.get(f"{table}/seats").text
    new_cookie = browser()
    assert new_cookie.post(f"{group.room}/join", name="Not me").status_code == 403

    host.post(f"{group.room}/lock", on=False)
    assert refusal(pest.post(f"{group.room}/join", name="Not me")) == (
        403,
        "The host has removed you from this room.",
    )
    assert new_cookie.post("/join", code=code).status_code == 404
    with host.socket(table, heartbeats=True) as socket:
        told(socket, "room")
        new_cookie.post(f"{group.room}/join", name="Not me")
        assert "Not me" in told(socket, "room")["people"].values()

    host.post(f"{group.room}/people/{pest.id}/allow").raise_for_status()
    assert shown_seat(pest.get(table).text) == "1"


def test_a_host_who_leaves_hands_over_to_somebody_who_is_present(party):
    group = party(3)
    host, _offline, present = group.people
    table = group.deal("preppers", [host, present])
    with group.present(present):
        for _ in range(2):
            assert host.post(f"{group.room}/leave", "once").headers["location"] == "/"
    assert host.get(table).status_code == 404
    assert present.post(f"{table}/pace", pace="fast").status_code == 204
    host.post(f"{group.room}/join", name="Back")
    assert f"person-{host.id}" in group.page(host)


def test_the_last_person_cannot_leave_a_room_to_a_television(party):
    group = party(1)
    group.add("", role="screen")
    assert refusal(group.host.post(f"{group.room}/leave"))[0] == 409


def test_deleting_a_room_takes_its_tables_and_closes_its_pages(party):
    group = party(2)
    host, guest = group.people
    table = group.deal("preppers", group.people)
    assert guest.post(f"{group.room}/delete").status_code == 403
    with guest.socket(table) as socket:
        socket.recv()
        for _ in range(2):
            assert host.post(f"{group.room}/delete", "once").status_code == 303
        assert closing_code(socket) == 4404
    assert [host.get(at).status_code for at in (group.room, table)] == [404, 404]
    assert group.room not in guest.get("/").text


def test_rooms_people_games_and_changes_have_limits(own_server, party, browser):
    served, _ = own_server(ROOMS=1, PEOPLE_IN_A_ROOM=2, GAMES_IN_A_ROOM=1, ROOM_CHANGES_AT_ONCE=3)
    group, late = party(2, at=served), browser(served)
    table = group.deal("preppers", group.people).removeprefix("/t/")
    another = {"players": 1, "seat": "random", "room": group.room[3:], "instead_of": table}
    for reply, reason in (
        (late.post("/rooms", name="Zed"), "limit of 1 rooms"),
        (late.post(f"{group.room}/join", name="Zed"), "full, with 2 people"),
        (group.host.post("/new/survival-park", **another), "limit of 1 games"),
    ):
        assert reply.status_code == 429
        assert re.search(reason, reply.json()["detail"])
    assert 429 in [group.host.post(f"{group.room}/suggest/preppers").status_code for _ in range(30)]


def test_the_qr_code_is_the_rooms_link_at_the_address_that_friends_use(own_server, party):
    served, _ = own_server("--public-url", "http://games.example")
    group = party(1, at=served)
    assert qr_code(f"http://games.example{group.room}") in group.host.get(group.room).text
