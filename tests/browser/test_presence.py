"""Who is here, alerts, and coming back."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import DESKTOP, PHONE
from tests.browser.test_together import join
from tests.served import SEEDED, UNHURRIED, Served

# Playwright's pages always count as shown, and this browser has no speaker, motor or notifications.
_DEVICE = """
let isHidden = false;
Object.defineProperty(document, "hidden", { get: () => isHidden });
window.hide = (hides) => {
  isHidden = hides;
  document.dispatchEvent(new Event("visibilitychange"));
};
window.did = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { did.push("note"); start.call(this, at); };
navigator.vibrate = () => (window.hasBuzzed = true);
if (isSecureContext) {
  Object.defineProperty(Notification, "permission", { get: () => localStorage.may ?? "default" });
  Notification.requestPermission = async () => { did.push("ask"); localStorage.may = "granted"; };
  ServiceWorkerRegistration.prototype.showNotification = async (_, { body }) => { did.push(body); };
  navigator.wakeLock.request = async () => {
    window.isAwake = true;
    return { release: () => (window.isAwake = false) };
  };
}
"""
_TURN = "It is your turn in Draftosaurus."


@pytest.fixture(scope="module")
def quick(tmp_path_factory):
    limits = "limits.HEARTBEAT_SECONDS = limits.SECONDS_TO_BE_AWAY = 0.5\n"
    limits += "limits.SECONDS_OF_SILENCE = 4\n"
    with Served(tmp_path_factory.mktemp("quick"), before=UNHURRIED + SEEDED + limits) as served:
        yield served


@pytest.fixture
def two(person, quick):
    ana, bo = person(DESKTOP, at=quick.url), person(PHONE, at=quick.url)
    for each in (ana, bo):
        each.context.add_init_script(_DEVICE)
    join(bo, ana.new_table("draftosaurus", ["me", "friend", "greedy"], names=["Ana"]), "Bo")
    return ana, bo


def hide(page, hides=True):
    page.evaluate("hides => hide(hides)", hides)


def test_a_friend_shows_as_here_away_or_offline_in_words(two, person):
    ana, bo = two
    mark = ana.page.locator("#presence-1")
    expect(mark).to_have_text("here")
    expect(ana.page.locator("#presence-2")).to_be_empty()
    ana.move()
    expect(mark).to_have_text("here")
    hide(bo.page)
    expect(mark).to_have_text("away")
    hide(bo.page, False)
    expect(mark).to_have_text("here")
    assert bo.faults() == []
    bo.page.evaluate("() => { WebSocket.prototype.send = () => {}; }")  # still open, but silent
    expect(mark).to_have_text("offline")
    person(at=ana.url).go(ana.page.url)
    expect(ana.page.locator("#spectators")).to_have_text("1 spectator")


def test_a_hidden_tab_whose_timers_never_run_stays_away_and_is_not_offline(two):
    ana, bo = two
    mark = ana.page.locator("#presence-1")
    bo.page.evaluate("""() => {
      for (let id = setTimeout(() => {}); id; id--) clearTimeout(id);
      window.setTimeout = window.setInterval = window.requestAnimationFrame = () => 0;
      hide(true);
    }""")
    expect(mark).to_have_text("away")
    ana.page.wait_for_timeout(5000)  # longer than a page may be silent
    assert mark.text_content() == "away"


def test_somebody_who_leaves_their_screen_on_is_away_and_gets_an_alert(two):
    ana, bo = two
    mark = ana.page.locator("#presence-1")
    bo.move()
    bo.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 6 * 60000; }")
    expect(mark).to_have_text("away")
    ana.move()
    bo.page.wait_for_function("() => did.includes('note') && window.hasBuzzed")
    bo.page.keyboard.press("Shift")
    expect(mark).to_have_text("here")


def test_a_turn_raises_one_alert_for_all_the_tabs_unless_they_are_off(two):
    ana, bo = two
    assert bo.page.evaluate("did") == []
    bo.press("Alerts")
    assert bo.faults() == []
    bo.press("Allow notifications")
    expect(bo.page.get_by_text("It shows a notification")).to_be_visible()
    bo.press("Close")
    tabs = [bo.page, bo.context.new_page()]
    tabs[1].goto(bo.page.url)
    tabs[1].locator("#question").tap()

    def play_a_round():
        bo.move()
        for tab in tabs:
            hide(tab)
        ana.move()
        for tab in tabs:
            expect(tab.locator("#table.my-turn")).to_have_count(1)
        bo.page.wait_for_timeout(2000)  # for an alert that must not come
        return sorted(each for tab in tabs for each in tab.evaluate("did"))

    once = [_TURN, "ask", "note", "note", "note"]
    assert play_a_round() == once
    hide(bo.page, False)
    bo.press("Alerts")
    bo.touch(bo.page.get_by_role("switch"))
    bo.press("Close")
    expect(tabs[1].locator("#alerts-button small")).to_have_text("off")
    assert play_a_round() == once


def test_somebody_who_comes_back_sees_what_they_missed_and_the_question(two):
    ana, bo = two
    recap = bo.page.locator("#recap")
    assert bo.page.evaluate("isAwake")
    bo.move()
    hide(bo.page)
    bo.page.wait_for_function("() => !isAwake")
    ana.move()
    expect(bo.page.locator("#table.my-turn")).to_have_count(1)
    expect(recap).to_be_hidden()
    hide(bo.page, False)
    expect(recap).to_contain_text("Since your last move")
    expect(recap).to_contain_text("Ana")
    bo.check_fit()
    assert bo.faults() == []
    bo.press("More")
    bo.page.locator("#question").tap(trial=True)
    bo.touch(bo.page.locator("#recap-done"))
    expect(recap).to_be_hidden()
    bo.page.reload()
    expect(recap).to_contain_text("Ana")
    bo.move(check_fit=True)
    expect(recap).to_be_hidden()
    assert bo.page.evaluate("isAwake")


def test_a_recap_is_covered_with_the_hand_at_a_shared_device(person, quick):
    both = person(PHONE, at=quick.url)
    both.new_table("draftosaurus", ["me", "me"])
    both.move()
    both.move()
    both.page.reload()
    both.wait_for_the_table()
    lines = both.page.locator("#recap-lines")
    expect(lines).to_be_empty()
    both.touch(both.page.locator("#uncover-0"))
    expect(lines).to_contain_text("Since your last move")
    both.press("Cover")
    assert lines.text_content() == ""
    both.touch(both.page.locator("#uncover-1"))
    expect(lines).to_contain_text("Since your last move")
