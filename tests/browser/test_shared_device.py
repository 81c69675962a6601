"""One phone, several players: a hand is on the page only while its player has asked for it."""

import random
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.hands import PHONE
from tests.helpers import in_full_only

NAMES = ["Ann", "Ben", "Cy"]
# Notes each seat that the page ever shows, however briefly, unless its button was the last pressed.
WATCH = """
window.leaks = [];
let asked = null;
addEventListener("click", ({ target }) => {
  const button = target.closest("[data-uncover]");
  if (button) asked = { seat: button.id.slice(-1) };
}, true);
new MutationObserver(() => {
  const table = document.querySelector("#table");
  const seat = table?.dataset.seat;
  const decision = `${table?.dataset.decision} ${table?.matches(".my-turn")}`;
  if (!seat) return void (asked?.decision && (asked = null));
  if (asked?.seat !== seat || (asked.decision ??= decision) !== decision) leaks.push(seat);
}).observe(document, { subtree: true, attributes: true, childList: true });
"""


def is_covered(page):
    expect(page.locator("#cover")).to_be_visible()
    expect(
        page.locator("[data-pick], [data-move], dialog :is(.options, .whole-log)")
    ).to_have_count(0)
    expect(page.locator("#tip")).to_be_empty()


def uncover(phone, name):
    phone.press(f"I am {name}")
    expect(phone.page.locator("#table")).to_have_attribute("data-seat", str(NAMES.index(name)))


@pytest.fixture
def phone(far_away):
    phone = far_away(PHONE)
    phone.new_table("draftosaurus", ["me"] * 3, names=NAMES)
    return phone


def test_the_cover_needs_no_server(phone, proxy):
    uncover(phone, "Ann")
    proxy.drop()
    phone.press("Cover")
    is_covered(phone.page)
    phone.press("I am Ben")
    expect(phone.page.locator("#connection")).to_contain_text("lost")
    phone.page.wait_for_timeout(500)
    proxy.mend()
    expect(phone.page.locator("#connection")).to_be_empty()
    is_covered(phone.page)  # whoever asked may have put the phone down


def test_a_pick_is_covered_before_the_server_has_it(phone, proxy):
    uncover(phone, "Ann")
    proxy.drop()
    phone.move()
    is_covered(phone.page)
    expect(phone.page.get_by_role("heading", name="Sending")).to_be_visible()
    proxy.mend()
    expect(phone.page.get_by_role("heading", name="Pass the device to Ben")).to_be_visible()


def test_a_changed_pick_is_covered_again(phone):
    phone.move()
    uncover(phone, "Ann")
    phone.press("Change my pick")
    is_covered(phone.page)
    expect(phone.page.get_by_role("heading", name="Pass the device to Ann")).to_be_visible()
    phone.move()
    is_covered(phone.page)


def test_an_open_log_goes_under_the_cover_too(phone):
    uncover(phone, "Ann")
    phone.press("Log")
    phone.press("The whole log")
    expect(phone.page.get_by_role("dialog")).to_be_visible()
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    is_covered(phone.page)


def test_a_tip_a_hint_a_remark_and_a_preview_go_under_the_cover_too(phone):
    page = phone.page
    phone.press("Seats")
    phone.touch(page.locator("#manage-0").get_by_role("button", name="Turn hints on"))
    expect(page.locator("#player-0")).to_contain_text("has hints")
    phone.press("Close")
    uncover(phone, "Ann")
    phone.press("Hint")
    phone.touch(page.locator("[data-pick][data-hinted]"))
    phone.touch(page.locator("[data-move][data-hinted]:visible"))
    phone.touch(page.locator("#player-1"))
    expect(page.locator("#remark")).not_to_be_empty()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    is_covered(page)
    words = page.locator("[data-tip-text], #advice, #hint-told, #remark, #confirm-label")
    assert set(words.all_text_contents()) == {""}
    expect(page.locator("#tips, [data-tipped], [data-hinted], [data-chosen]")).to_have_count(0)


def test_each_player_gets_each_tip_once(phone):
    told = phone.page.locator("#lesson [data-tip-text]")
    uncover(phone, "Ann")
    first = told.text_content()
    assert first
    for name in NAMES[1:]:
        if name == "Cy":
            phone.press("Got it")  # Ben reads it this way, and Ann by moving
        phone.move()
        uncover(phone, name)
        expect(told).to_have_text(first)
    phone.move()
    uncover(phone, "Ann")
    expect(phone.page.locator("#tips p").first).to_have_text(first)
    expect(told).not_to_have_text(first)


def test_the_cover_waits_until_the_invitation_is_put_aside(person):
    phone = person(PHONE)
    phone.new_table("draftosaurus", ["me", "me", "friend"], names=NAMES[:2])
    phone.page.get_by_role("button", name="Copy the link").tap(trial=True)
    phone.press("Later")
    expect(phone.page.get_by_role("button", name="I am Ann")).to_be_focused()
    uncover(phone, "Ann")


def test_one_player_moves_to_a_phone_of_their_own(phone, far_away):
    own = far_away(PHONE)
    phone.press("Seats")
    phone.touch(phone.page.locator("#manage-2").get_by_role("button", name="Move to another"))
    own.go(phone.page.get_by_label("This link works once").input_value())
    own.press("Carry on here")
    expect(own.page.locator("#table")).to_have_attribute("data-seat", "2")
    phone.press("Close")
    expect(phone.page.locator("#cover button")).to_have_text(["I am Ann", "I am Ben"])


@pytest.mark.parametrize("seed", [0, in_full_only(1), in_full_only(2)])
def test_no_sequence_of_events_shows_a_hand_unasked(far_away, person, proxy, seed):
    lots, phone, friend = random.Random(seed), far_away(PHONE, seed=seed), person(seed=seed)
    page, leaks = phone.page, []
    phone.context.add_init_script(WATCH)
    table = phone.new_table("draftosaurus", ["me", "me", "me", "friend"], names=NAMES)
    friend.go(friend.url + table.removeprefix(proxy.url))
    friend.press("Take seat 4")
    own, done = list(NAMES), set()

    def settle():
        """Until the page has the table as the server has it."""
        page.locator("body:not([data-outbox]), [data-outbox=saved]").wait_for()
        step = page.request.get(table.replace("/t/", "/api/tables/")).json()["view"]["step"]
        for each in (page, friend.page):
            expect(each.locator("#table")).to_have_attribute("data-step", str(step))

    def can(selector):
        return page.locator(selector).count()

    for _ in range(50):
        settle()
        # Each event's weight, and whether it can happen now.
        chances = {
            "reload": (1, True),
            "outage": (1, True),
            "ask": (8, can("#cover")),
            "cover": (1, can("[data-cover]")),
            "pick": (12, can(".my-turn")),
            "undo": (6, can("[action$=undo]")),
            "remote": (4, friend.page.locator(".my-turn").count()),
            "leave": (1, len(own) > 1),
        }
        possible = {
            event: weight for event, (weight, is_possible) in chances.items() if is_possible
        }
        event = lots.choice(list(Counter(possible).elements()))
        done.add(event)
        if event == "ask":
            uncover(phone, lots.choice(own))
            continue
        if event == "remote":
            friend.move()
            continue
        if event == "outage":
            proxy.drop()
            expect(page.locator("#connection")).not_to_be_empty()
            proxy.mend()
            expect(page.locator("#connection")).to_be_empty()
            continue
        if event == "reload":
            leaks += page.evaluate("leaks")
            page.reload()
            phone.wait_for_the_table()
        elif event == "leave":
            seat = NAMES.index(own.pop(lots.randrange(len(own))))
            for change in ("leave", "bot"):
                page.request.post(f"{table}/seats/{seat}/{change}")
            expect(page.locator(f"#player-{seat}.awaited, #uncover-{seat}")).to_have_count(0)
        elif event == "pick":
            phone.move()
        else:
            phone.press("Cover" if event == "cover" else "Change my pick")
        is_covered(page)
    assert leaks + page.evaluate("leaks") == []
    assert done >= {"ask", "pick", "remote"}


def test_the_keyboard_goes_from_a_pick_to_the_next_players_button(far_away, proxy):
    laptop = far_away()
    page = laptop.page
    laptop.new_table("preppers", ["me"] * 2, names=NAMES[:2])
    page.get_by_role("button", name="I am Ann").press("Enter")
    expect(page.locator(".my-turn #prompt")).to_be_focused()
    page.keyboard.press("ArrowRight")
    proxy.delay(0.3)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="I am Ben")).to_be_focused()


def test_enter_pressed_twice_does_not_uncover_the_next_hand(person):
    laptop = person()
    page = laptop.page
    laptop.new_table("preppers", ["me"] * 2, names=NAMES[:2])
    page.get_by_role("button", name="I am Ann").press("Enter")
    expect(page.locator(".my-turn #prompt")).to_be_focused()
    page.keyboard.press("ArrowRight")
    laptop.enter_twice(lambda: expect(page.get_by_role("button", name="I am Ben")).to_be_focused())
    page.wait_for_timeout(500)
    is_covered(page)
    page.keyboard.press("Enter")
    expect(page.locator("#table")).to_have_attribute("data-seat", "1")


def test_a_hand_comes_over_a_very_slow_connection_in_the_end(phone, proxy):
    proxy.delay(3.2)
    phone.press("I am Ann")
    expect(phone.page.locator("#notice")).to_contain_text("Ask for it again")
    expect(phone.page.locator("#connection")).to_be_empty()
    uncover(phone, "Ann")
