"""Several people at one device, and moving a seat between devices."""

import random
import re

import pytest

from tests.pages import elements, values_of
from tests.server.clients import refusal, shown_seat

NAMES = ["Ann", "Ben", "Cy"]


def offer(person, table, code):
    markup = person.post(f"{table}/claim/offer", code=code).text
    return " ".join(re.sub("<[^>]+>", "", markup).split())


def held(person, table):
    """By their names."""
    page = person.get(f"{table}/seats").text
    return [each["value"] for each in elements(page) if each.get("name") == "name"]


@pytest.fixture
def phone(browser):
    person = browser()
    return person, person.new_table("draftosaurus", ["me"] * 3, name=NAMES)


def test_one_seat_moves_to_another_device_alone(phone, browser):
    (shared, table), own = phone, browser()
    code = shared.link(f"{table}/seats/2/move")
    assert held(shared, table) == NAMES
    assert "Play Draftosaurus as Cy" in offer(own, table, code)
    own.post(f"{table}/claim", code=code)
    assert (held(shared, table), held(own, table)) == (["Ann", "Ben"], ["Cy"])
    assert [shown_seat(each.get(table).text) for each in (shared, own)] == ["", "2"]
    assert own.post(f"{table}/seats/0/bot").status_code == 403


def test_giving_up_a_seat_that_two_shared_devices_have_throws_nobody_out(phone, browser):
    (shared, table), own = phone, browser()
    own.post(f"{table}/claim", code=shared.link(f"{table}/link"))
    for seat in (0, 1):
        own.post(f"{table}/seats/{seat}/leave").raise_for_status()
    assert (held(shared, table), held(own, table)) == (NAMES, ["Cy"])


def test_a_device_stays_covered_with_one_seat_left_until_its_player_says_so(phone):
    shared, table = phone
    assert shared.post(f"{table}/stop-sharing").status_code == 409
    for seat in (0, 1):
        shared.post(f"{table}/seats/{seat}/leave")
    assert shown_seat(shared.get(table).text) == ""
    shared.post(f"{table}/stop-sharing").raise_for_status()
    assert shown_seat(shared.get(table).text) == "2"


def test_a_seat_that_the_host_looked_at_and_gave_up_is_marked(browser):
    host, friend = browser(), browser()
    table = host.new_table("draftosaurus", ["me", "friend"])
    host.post(f"{table}/seats/1/sit")
    host.post(f"{table}/seats/1/leave")
    assert "has left" in friend.get(table).text
    assert friend.post(f"{table}/seats/1/sit").status_code == 409


def test_a_link_says_whose_seat_it_gives_and_warns_somebody_who_has_another(browser):
    host, lost, found = browser(), browser(), browser()
    table = host.new_table("preppers", ["me", "friend"], name=["Ann"])
    lost.post(f"{table}/seats/1/sit", name="Ben")
    code = host.link(f"{table}/seats/1/link")
    assert "It gives the seat of Ben" in offer(found, table, code)
    assert "already at this table" not in offer(found, table, code)
    assert "You are already at this table, as Ann" in offer(host, table, code)
    assert refusal(host.post(f"{table}/claim", code=code))[0] == 409
    assert host.post(f"{table}/claim", code=code, sure=True).status_code == 303
    assert "no longer works" in offer(found, table, code)


def test_trying_ones_own_link_does_not_use_it_up(phone, browser):
    (shared, table), own = phone, browser()
    for address in ("link", "seats/2/move"):
        code = shared.link(f"{table}/{address}")
        assert "This device has that already" in offer(shared, table, code)
        shared.post(f"{table}/claim", code=code)
        assert held(shared, table) == NAMES
        assert "This link works once" in offer(own, table, code)


def test_a_seat_that_was_kept_for_a_link_can_be_opened(browser):
    host, lost = browser(), browser()
    table = host.new_table("preppers", ["me", "friend"])
    lost.post(f"{table}/seats/1/sit")
    code = host.link(f"{table}/seats/1/link")
    host.post(f"{table}/seats/1/bot")
    host.post(f"{table}/seats/1/back")
    assert lost.post(f"{table}/claim", code=code).status_code == 403
    assert browser().post(f"{table}/seats/1/sit").status_code == 204


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (["Sam", "Sam", "\u200b"], ["Sam (1)", "Sam (2)", "Player 3"]),
        (["Player 2", "", "Ann"], ["Player 2 (1)", "Player 2 (2)", "Ann"]),
    ],
)
def test_names_that_look_alike_are_told_apart(browser, typed, shown):
    shared = browser()
    page = shared.get(shared.new_table("draftosaurus", ["me"] * 3, name=typed)).text
    assert re.findall("I am <bdi>(.*?)</bdi>", page) == shown


class Page:
    """A socket that has asked for a seat, or for none. It remembers what its player was shown."""

    def __init__(self, person, table, look=""):
        self._opened = person.socket(table, f"?look={look}")
        self.socket = self._opened.__enter__()
        self.markup = self.socket.recv(timeout=60)
        self.asked = (shown_seat(self.markup), self.secrets()) if look else None

    def close(self):
        self._opened.__exit__(None, None, None)

    def secrets(self):
        """The decision, and the dinosaurs in the hand."""
        uncovered = self.markup.partition("</main>")[0]
        return values_of(uncovered, "data-decision"), values_of(uncovered, "data-pick")

    def hear(self):
        self.markup = self.socket.recv(timeout=60)
        if shown_seat(self.markup) == "":
            self.asked = None


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 6))]
)
def test_a_hand_is_only_sent_for_the_decision_that_it_was_asked_for(browser, seed):
    lots, shared, friend = random.Random(seed), browser(), browser()
    game, seats = ("draftosaurus", "preppers")[seed % 3 == 2], ["me", "me", "me", "friend"]
    table = shared.new_table(game, seats, name=NAMES)
    friend.post(f"{table}/seats/3/sit")
    page, shown, remote = Page(shared, table), 0, {3: friend}

    def act():
        """Gives the reply to a change, if one was made."""
        nonlocal page
        seat = shown_seat(page.markup)
        own = [n for n in range(3) if n not in remote]
        kind = lots.choices(
            ["ask", "move", "undo", "remote", "reload", "seats"], [5, 8, 2, 4, 1, 2]
        )[0]
        if kind in ("ask", "reload"):
            looks = values_of(page.markup, "data-uncover") if kind == "ask" else [""]
            page.close()
            page = Page(shared, table, lots.choice(looks))
        elif kind == "move" and "data-move" in page.markup:
            return shared.move(table, page.markup.partition("</main>")[0])
        elif kind == "undo" and "/undo" in page.markup:
            return shared.post(f"{table}/undo", seat=seat, decision=page.secrets()[0][0])
        elif kind == "remote":
            person = lots.choice(list(remote.values()))
            return person.move(table) if "data-move" in person.get(table).text else None
        elif kind == "seats" and len(own) < 3 and lots.random() < 0.5:
            coming = lots.choice([n for n in remote if n < 3])
            code = remote.pop(coming).link(f"{table}/seats/{coming}/move")
            page.hear()
            return shared.post(f"{table}/claim", code=code, sure=True)
        elif kind == "seats" and len(own) > 1:
            leaving = lots.choice(own)
            code, remote[leaving] = shared.link(f"{table}/seats/{leaving}/move"), browser()
            page.hear()
            return remote[leaving].post(f"{table}/claim", code=code)
        return None

    for _ in range(60):
        if reply := act():
            assert not reply.is_error
            page.hear()
            if reply.request.headers["cookie"].endswith(shared.token) or "claim" in str(reply.url):
                assert shown_seat(page.markup) == ""
        if shown_seat(page.markup):
            shown += 1
            assert (shown_seat(page.markup), page.secrets()) == page.asked
        assert shown_seat(shared.get(table).text) == ""
    page.close()
    assert shown > 5
