import re

import pytest
from playwright.sync_api import expect

from tests.browser.hands import DESKTOP, PHONE
from tests.served import SEEDED, UNHURRIED, Served
from tests.server.parties import api, move_by_api

# The browser itself counts every tap, so none can be left out of the sum.
COUNT_TAPS = """if (location.host) localStorage.taps ??= 0;
addEventListener("pointerdown", () => localStorage.taps++, true);"""
TABLE = re.compile(r"/t/\w+$")


class Friend:
    def __init__(self, hands, name):
        self.hands, self.page, self.press, self.name = hands, hands.page, hands.press, name
        hands.context.add_init_script(COUNT_TAPS)

    def taps(self):
        """How many since this was last asked."""
        count = self.page.evaluate("Number(localStorage.taps)")
        self.page.evaluate("localStorage.taps = 0")
        return count

    def arrive(self, heading):
        expect(self.page.get_by_role("heading", name=heading, level=1)).to_be_attached()
        self.hands.wait_for_the_table()

    def give_a_name(self, button):
        self.page.get_by_label("Your name").fill(self.name)
        self.press(button)
        self.arrive("Ann's room")

    @property
    def table(self):
        return TABLE.search(self.page.url)[0]

    @property
    def seat(self):
        return self.hands.turn()[0]

    @property
    def token(self):
        return self.hands.context.cookies()[0]["value"]

    def post(self, address, **fields):
        assert self.page.request.post(self.hands.url + address, form=fields).ok


def open_a_room(host, *guests):
    host.hands.go("/")
    host.press("Make a room", "link")
    host.give_a_name("Open the room")
    link = host.page.get_by_label("The room's link").input_value()
    for guest in guests:
        guest.hands.go(link)
        guest.give_a_name("Join")
    return link


def resign(host, friends):
    """Instant bots end the game."""
    host.post(f"{host.table}/pace", pace="instant")
    for table, seat, each in [(each.table, each.seat, each) for each in friends]:
        if seat:
            each.post(f"{table}/seats/{seat}/resign")
    for each in friends:
        expect(each.page.locator("#ending")).to_be_visible(timeout=120_000)


def play_out(client, friends):
    """Each makes their first legal move, over HTTP, until the game ends. Returns its result."""
    host, table = friends[0], friends[0].table
    host.post(f"{table}/pace", pace="instant")
    tokens = [each.token for each in friends]
    bearer = {"authorization": f"Bearer {tokens[0]}"}
    while waiting := client.get(api(table), headers=bearer).json()["view"]["waiting"]:
        for seat in waiting:
            move_by_api(client, tokens[seat], table, seat)
    return client.get(f"{api(table)}/record", headers=bearer).json()["result"]


@pytest.mark.slow
def test_four_friends_play_three_games_through_a_restart_and_lost_cookies(person, tmp_path):
    # On a busy machine, pages take longer to come back or to load.
    patient = "limits.SECONDS_TO_RECONNECT = limits.SECONDS_TO_CHANGE_PAGE = 60\n"
    with Served(tmp_path, before=UNHURRIED + SEEDED + patient) as served, served.client() as client:
        friends = ann, ben, cy, di = [
            Friend(person(device, at=served.url), name)
            for name, device in (("Ann", PHONE), ("Ben", PHONE), ("Cy", PHONE), ("Di", DESKTOP))
        ]

        def taps():
            return [each.taps() for each in friends]

        def everybody_arrives(title):
            for each in friends:
                each.arrive(title)
            assert len({each.table for each in friends}) == 1

        link = open_a_room(ann, ben, cy)
        di.hands.go("/join")
        di.page.get_by_label("The room's code").fill(ann.page.locator("#code").inner_text().lower())
        di.press("Find the room")
        di.give_a_name("Join")
        expect(ann.page.locator("#people .is-here")).to_have_count(4)
        assert taps() == [2, 1, 1, 2]
        di.page.locator("#talk-text").fill("Hello, all")
        di.page.keyboard.press("Enter")
        expect(ann.page.locator("#talk-lines")).to_contain_text("Hello, all")
        assert ann.hands.faults() == di.hands.faults() == []

        ben.press("Suggest Draftosaurus")
        expect(ann.page.locator("#offer-draftosaurus .fans")).to_contain_text("Ben")
        assert ben.taps() == 1
        ann.press("Play Draftosaurus")
        everybody_arrives("Draftosaurus")
        assert taps() == [1, 0, 0, 0]
        assert [each.seat for each in friends] == ["0", "1", "2", "3"]

        ben.hands.move(check_fit=True)
        turn = ben.hands.turn()
        taps()
        cy.page.goto("about:blank")
        served.restart()
        cy.hands.context.clear_cookies()
        cy.hands.go(link)
        cy.press("Ask for your place back", "link")
        cy.page.get_by_label("The name that you had").fill("Cy")
        cy.page.wait_for_load_state()
        cy.press("Ask to be let in")
        expect(di.page.locator("#agreement")).to_contain_text(
            cy.page.locator("#word").text_content()
        )
        di.press("Let them in")
        cy.page.wait_for_url(re.compile(r"/[rt]/\w+$"))
        everybody_arrives("Draftosaurus")
        assert taps() == [0, 0, 2, 1]
        assert (cy.seat, ben.hands.turn()) == ("2", turn)
        cy.hands.move()
        winner = friends[play_out(client, friends)["winners"][0]]
        expect(ben.page.get_by_role("link", name="Suggest a game")).to_be_visible()
        taps()

        ann.press("Next game", "link")
        ann.arrive("Ann's room")
        expect(ann.page.locator("#winners")).to_contain_text(f"{winner.name}: 1 win")
        ann.press("Play Survival Park")
        everybody_arrives("Survival Park")
        assert taps() == [2, 0, 0, 0]
        assert [each.seat for each in friends] == ["0", "", "", ""]
        resign(ann, friends)

        # The host chooses while the server is down, and nobody is left out for seeming offline.
        ann.press("Next game", "link")
        ann.arrive("Ann's room")
        served.kill()
        ann.press("Play Preppers")
        served.start()
        everybody_arrives("Preppers")
        assert taps() == [2, 0, 0, 0]
        assert [each.seat for each in friends] == ["0", "1", "2", "3"]
        resign(ann, friends)

        di.hands.go(f"{link}/results")
        expect(di.page.locator("#played").get_by_role("link", name="Replay")).to_have_count(3)
        expect(di.page.locator("#records > li")).to_have_count(4)
        assert di.hands.faults() == []
        for each in friends:
            each.hands.context.close()
            each.hands.forgive_the_connection()


@pytest.mark.slow
def test_following_never_traps_a_reader_and_removal_clears_the_screen(person):
    friends = ann, ben, cy = [Friend(person(PHONE), name) for name in ("Ann", "Ben", "Cy")]
    link = open_a_room(*friends)
    ann.press("Play Survival Park")
    for each in friends:
        each.arrive("Survival Park")
    first = ann.table
    resign(ann, friends)

    ben.press("Replay", "link")
    ben.hands.wait_for_the_table()
    cy.hands.context.set_offline(True)
    ann.press("Rematch")
    ann.page.wait_for_url(lambda url: first not in url)
    second = ann.table
    expect(ben.page.get_by_role("link", name="Go to the game")).to_have_attribute("href", second)
    assert f"{first}/replay" in ben.page.url
    cy.hands.context.set_offline(False)
    cy.page.wait_for_url(f"**{second}")
    cy.hands.wait_for_the_table()
    cy.page.go_back()
    expect(cy.page.get_by_role("link", name="Go to the game")).to_be_visible()
    assert cy.table == first
    ben.press("Go to the game", "link")
    ben.page.wait_for_url(f"**{second}")
    ben.hands.wait_for_the_table()

    ann.hands.go(link)
    ann.press("Settings")
    ann.press("Remove Ben")
    expect(ben.page.get_by_role("heading", name="You are no longer in this room")).to_be_visible()
    assert "Ann" not in ben.page.content()
    expect(ann.page.locator("#invitation")).to_contain_text("The room is locked")
    ann.press("Let back in")
    expect(ann.page.get_by_role("button", name="Remove Ben")).to_be_visible()
    ben.press("Try again", "link")
    expect(ben.page.locator("#room, #table")).to_be_attached()

    cy.hands.go(link)
    cy.press("Settings")
    cy.press("Leave the room")
    expect(cy.page.get_by_role("heading", name="What shall we play?")).to_be_visible()
    cy.hands.forgive_the_connection()


def test_a_guest_follows_though_their_socket_is_late_or_a_reload_cuts_across(person):
    ann, ben, cy = [Friend(person(PHONE), name) for name in ("Ann", "Ben", "Cy")]
    link = open_a_room(ann, ben)
    # The game's page never comes the first time, as when a tap on a link overtakes it.
    ben.page.route(TABLE, lambda route: route.fulfill(status=204), times=1)
    held = []
    cy.hands.go(link)
    cy.page.route("**/main.js*", lambda route: held.append(route), times=1)
    cy.page.get_by_label("Your name").fill("Cy")
    cy.press("Join")
    expect(cy.page.locator("#room")).to_be_attached()
    with ben.page.expect_response(TABLE):
        ann.press("Play Survival Park")
    ben.page.reload()
    ben.arrive("Survival Park")
    held[0].continue_()
    cy.arrive("Survival Park")


def test_a_television_watches_and_returns_to_the_room_even_if_it_missed_the_end(person):
    ann, tv = Friend(person(PHONE), "Ann"), Friend(person(DESKTOP), "TV")
    tv.page.clock.install()
    tv.hands.go(open_a_room(ann))
    tv.press("This is a television")
    tv.arrive("Ann's room")
    ann.press("Play Survival Park")
    for each in (ann, tv):
        each.arrive("Survival Park")
    table = tv.table
    assert tv.seat == ""
    ann.post(f"{table}/stop")
    for has_missed_the_end in (False, True):
        if has_missed_the_end:
            tv.hands.go(table)
        expect(tv.page.locator("body[data-screen] #ending")).to_be_visible()
        expect(ann.page.locator("#ending")).to_be_visible()
        tv.page.clock.fast_forward(20_000)
        assert tv.table == table
        tv.page.clock.fast_forward(20_000)
        tv.arrive("Ann's room")
    expect(tv.page.locator("#tonight")).to_contain_text("Stopped")
    assert ann.table == table
    tv.hands.forgive_the_connection()
