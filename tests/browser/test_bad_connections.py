"""A connection that is slow, dropped or silent loses nothing, and every page recovers."""

import re

import pytest
from playwright.sync_api import expect

import gamenight
from tests.browser.hands import DESKTOP, PHONE
from tests.helpers import SMALL_PARK, played
from tests.served import SEEDED, UNHURRIED, Served


def at_a_table(someone):
    """Nobody else moves, so the table's step counts this player's moves."""
    someone.new_table("preppers", ["me", "friend"], names=["Ann"])
    return someone.page, someone.page.locator("#board [data-move]").first


def step(page, number):
    return page.locator(f'#table[data-step="{number}"]')


@pytest.fixture
def own_server(tmp_path):
    with Served(tmp_path, before=UNHURRIED + SEEDED) as served:
        yield served


def test_a_move_made_with_no_connection_is_marked_and_lands_when_it_is_back(far_away, proxy):
    page, card = at_a_table(far_away())
    proxy.drop()
    card.click()
    expect(page.locator("#unsent")).to_contain_text("Not saved yet")
    expect(card).to_have_attribute("data-unsent", "")
    page.locator("#board [data-move]").last.click()  # the question has been answered
    proxy.mend()
    expect(step(page, 1)).to_be_visible()
    for notice in ("#unsent", "#connection", "#notice"):
        expect(page.locator(notice)).to_be_empty()


def test_an_unsent_move_outlives_its_page(far_away, proxy):
    someone = far_away()
    page, card = at_a_table(someone)
    table = page.url
    proxy.drop()
    card.click()
    expect(page.locator("#unsent")).to_contain_text("Not saved yet")
    page.close()
    proxy.mend()
    again = someone.context.new_page()
    again.goto(table)
    expect(step(again, 1)).to_be_visible()


def test_a_move_whose_reply_is_lost_lands_once_and_is_no_error(far_away, proxy):
    page, card = at_a_table(far_away())
    proxy.lose_replies(3)
    card.click()
    expect(step(page, 1)).to_be_visible()
    expect(page.locator("body")).to_have_attribute("data-outbox", "saved")
    assert proxy.has_lost_them
    expect(page.locator("#notice")).to_be_empty()


def test_a_silent_connection_is_noticed_and_replaced(far_away, proxy):
    page, card = at_a_table(far_away(DESKTOP))
    proxy.go_silent()
    expect(page.locator("#connection")).to_contain_text("The connection is lost")
    card.click()
    proxy.mend()
    expect(step(page, 1)).to_be_visible()
    expect(page.locator("#connection")).to_be_empty()


def test_a_page_that_wakes_does_not_wait_to_find_its_socket_dead(far_away, proxy, server):
    someone = far_away()
    someone.page.clock.install()
    someone.page.clock.pause_at(someone.page.evaluate("Date.now()") / 1000 + 60)
    page, _ = at_a_table(someone)
    proxy.go_silent()
    proxy.mend()
    table = page.url.replace(proxy.url, server.url)
    page.request.post(f"{table}/seats/0/name", form={"name": "Annie"})
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#player-0")).to_contain_text("Annie")


def test_changes_under_seats_wait_their_turn_and_all_land(far_away, proxy):
    host = far_away()
    page, _ = at_a_table(host)
    host.press("Seats")
    page.get_by_label("The name for seat 1").fill("Annie")
    proxy.drop()
    host.press("Rename")
    page.get_by_label("How fast").select_option("slow")
    expect(page.locator("dialog [data-copies-status=unsent]")).to_contain_text("Not saved yet")
    expect(page.locator("dialog form[data-unsent]")).to_have_count(2)
    proxy.mend()
    expect(page.locator("dialog form[data-unsent]")).to_have_count(0)
    page.reload()
    host.press("Seats")
    expect(page.get_by_label("The name for seat 1")).to_have_value("Annie")
    expect(page.get_by_label("How fast")).to_have_value("slow")


def test_a_link_whose_reply_is_lost_is_still_shown_and_works(far_away, proxy):
    host, phone = far_away(), far_away(PHONE)
    page, _ = at_a_table(host)
    host.press("Seats")
    proxy.lose_replies(2)
    host.press("Carry on with another device")
    phone.go(page.get_by_label("This link works once").input_value())
    expect(phone.page.get_by_role("heading")).to_have_text("Play Preppers as Ann")
    phone.press("Carry on here")
    expect(phone.page.locator("#player-0")).to_contain_text(re.compile(r"Ann\s+you"))


@pytest.mark.parametrize("fault", ["slow", "lost"])
def test_starting_a_game_again_while_it_loads_makes_one_table(far_away, proxy, fault):
    someone = far_away()
    page = someone.page
    someone.go("/new/preppers")
    proxy.delay(0.6) if fault == "slow" else proxy.lose_replies(2)
    # Until the table has come, so that one press falls between the reply and the new page.
    page.evaluate("setInterval(() => document.querySelector('#new-table .main').click(), 900)")
    someone.wait_for_the_table()
    proxy.mend()
    someone.go("/")
    expect(page.locator(".tables li")).to_have_count(1)


def wait_until_past(page, number):
    """Any later step will do, since each is on the screen for less time than lies between looks."""
    later = "|".join(map(str, range(number + 1, 200)))
    expect(page.locator("#table")).to_have_attribute("data-step", re.compile(f"^({later})$"))


def test_the_replay_waits_for_the_server_and_carries_on(far_away, proxy):
    viewer = far_away()
    page = viewer.page
    viewer.open_match(played(gamenight.load("preppers", 2).start(1)))
    viewer.press("Replay", "link")
    viewer.press("Play through")
    wait_until_past(page, 0)
    proxy.drop()
    expect(page.locator("#waiting")).to_contain_text("keep trying")
    stopped_at = page.get_by_role("slider").input_value()
    page.wait_for_timeout(2000)
    expect(page.get_by_role("slider")).to_have_value(stopped_at)
    proxy.mend()
    wait_until_past(page, int(stopped_at))
    expect(page.locator("#waiting")).to_be_empty()


def test_a_mistakes_card_comes_back_after_a_restart(own_server, person):
    player = person(at=own_server.url)
    game = gamenight.load("survival-park", pack=SMALL_PARK, health=6)
    player.open_match(played(game.start(1), "random", 1))
    player.press("Review", "link")
    player.press("in the replay", "link")
    card = player.page.locator(".mistake").first.inner_text()
    own_server.restart()
    player.page.reload()
    expect(player.page.locator(".mistake").first).to_have_text(card, use_inner_text=True)
    player.forgive_the_connection()


SLOW_HINTS = """
import asyncio, pathlib
from gamenight.server.jobs.coach import Coach
hint = Coach.make_hint
async def slowly(*given):
    with open({folder!r} + "/hints", "a") as begun:
        begun.write("x")
    while not pathlib.Path({folder!r}, "go").exists():
        await asyncio.sleep(0.05)
    return await hint(*given)
Coach.make_hint = slowly
"""


def test_a_slow_hint_says_that_it_is_thinking_and_its_work_is_kept(tmp_path, person):
    with Served(tmp_path, before=SLOW_HINTS.format(folder=str(tmp_path))) as served:
        player = person(at=served.url)
        page = player.page
        player.new_table("preppers", ["me", "greedy"], cards=24)
        for _ in range(2):
            page.keyboard.press("Escape")
            player.press("Hint")
            expect(page.locator("#advice")).to_contain_text("Still thinking")
        (tmp_path / "go").touch()
        expect(page.locator("#advice [data-plays]")).to_be_visible()
        assert (tmp_path / "hints").read_text(encoding="utf-8") == "x"
        page.close()


def test_a_home_page_that_comes_back_from_the_history_is_current(person):
    someone = person()
    page = someone.page
    someone.go("/")
    page.request.post(f"{someone.url}/quick/preppers", form={"start": 0})
    # As WebKit does on Back. Chromium loads the page again.
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    expect(page.locator(".tables li")).to_have_count(1)


def test_starting_again_with_no_connection_makes_one_table_as_it_was_last_set(far_away, proxy):
    someone = far_away()
    someone.go("/new/preppers")
    proxy.drop()
    for name in ("Anm", "Ann"):
        someone.page.get_by_label("The name for seat 1").fill(name)
        someone.press("Start the game")
        expect(someone.page.locator("#unsent")).to_contain_text("will keep trying")
    proxy.mend()
    expect(someone.page.locator("#player-0")).to_contain_text("Ann")
    someone.go("/")
    proxy.drop()
    for game in ("preppers", "draftosaurus", "survival-park"):
        someone.page.locator(f"#box-{game} button").first.click()
        expect(someone.page.locator("#unsent")).to_contain_text("will keep trying")
    proxy.mend()
    expect(someone.page.get_by_role("heading", level=1)).to_have_text("Survival Park")
    someone.go("/")
    expect(someone.page.locator(".tables li")).to_have_count(2)


def test_making_a_pack_private_outlives_its_page(far_away, proxy):
    owner = far_away()
    owner.go("/packs")
    owner.page.request.post(f"{proxy.url}/packs/new/preppers")
    owner.go("/packs")
    owner.press("Share")
    expect(owner.page.get_by_role("button", name="Make private")).to_be_visible()
    proxy.drop()
    owner.press("Make private")
    owner.page.close()
    proxy.mend()
    again = owner.context.new_page()
    again.goto(f"{proxy.url}/packs")
    expect(again.get_by_role("button", name="Share")).to_be_visible()


def test_a_tab_that_wakes_sends_the_move_that_a_closed_one_could_not(far_away, proxy):
    someone = far_away()
    page, card = at_a_table(someone)
    other = someone.context.new_page()
    other.goto(page.url)
    proxy.drop()
    card.click()
    page.close()
    proxy.mend()
    other.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(step(other, 1)).to_be_visible()


def test_a_second_choice_that_comes_too_late_is_told_so(person):
    someone, held = person(), []
    page = someone.page
    page.context.clock.install()
    someone.go("/")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.route("**/quick/*", lambda request: held.append(request))
    for game in ("preppers", "draftosaurus"):
        page.locator(f"#box-{game} button").first.click()
    expect(page.locator("#notice")).to_contain_text("already on its way")
    held.pop().continue_()
    expect(page.get_by_role("heading", level=1)).to_have_text("Preppers")
    assert held == []
