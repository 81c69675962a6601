"""A phone's table of four people, with marks, a message, a tip, a recap and a proposal."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

import gamenight
from tests.browser.hands import PHONE, SIDEWAYS, SMALL_PHONE
from tests.browser.test_drop_bears import first, resize, with_at_least
from tests.browser.test_frame import ON_SCREEN
from tests.helpers import play_on
from tests.server.clients import Browser

IS_WHOLE = "(part) => part.scrollHeight <= part.clientHeight + 1"


def an_attack():
    return first(4, lambda view: view["attack"] and with_at_least(4, "react")(view))


def a_second_dinosaur():
    matches = play_on(gamenight.load("draftosaurus", 4).start(3), "greedy", 1)
    return next(match for match in matches if 0 in match.waiting and len(match.steps) > 8)


@pytest.fixture
def four(server):
    with ExitStack() as stack:
        yield [Browser(stack.enter_context(server.client())) for _ in range(4)]


@pytest.mark.parametrize("find", [an_attack, a_second_dinosaur])
def test_the_pieces_and_the_question_stay_whole_whatever_is_shown(person, server, four, find):
    host, *friends = four
    table = host.upload(find(), ["you"] * 4, ["Ana", "Ben", "Cy", "Di"])
    for seat, friend in enumerate(friends, 1):
        friend.post(f"{table}/claim", code=host.link(f"{table}/seats/{seat}/move"))
    host.post(f"{table}/stop-sharing")
    ana = person(PHONE)
    page = ana.page
    ana.context.add_cookies([{"name": "gamenight", "value": host.token, "url": server.url}])

    def check_every_size_with(strip):
        expect(page.locator(strip)).to_be_visible()
        for friend, device in zip(friends, (SMALL_PHONE, SIDEWAYS, PHONE), strict=True):
            resize(ana, device)
            friend.post(f"{table}/say", text="Take your time. " * 6).raise_for_status()
            expect(page.locator("#glimpse")).to_be_visible()
            ana.check_fit()
            assert page.locator("#prompt").evaluate(IS_WHOLE), (strip, device)
            buttons = page.locator(f"{strip} button:not(.link), #bar-buttons button")
            assert buttons.evaluate_all(ON_SCREEN), (strip, device)

    ana.go(table)
    check_every_size_with("#lesson")
    page.reload()
    check_every_size_with("#recap")
    friends[0].post(f"{table}/stop").raise_for_status()
    check_every_size_with("#agreement")
    ana.press("Play on")
    expect(page.locator("#recap")).to_be_visible()
