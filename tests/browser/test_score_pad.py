"""Draftosaurus' score pad, by tapping."""

import json
import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.fit import fit_faults
from tests.browser.hands import DESKTOP, PHONE, SIDEWAYS, SMALL_PHONE
from tests.helpers import FIXTURES

PAD = "/score/draftosaurus"


class Tab:
    def __init__(self, scorer, page=None):
        self.scorer, self.page = scorer, page or scorer.page
        self.page.goto(scorer.url + PAD)
        self.refusals = self.page.get_by_role("log")

    def another(self):
        return Tab(self.scorer, self.scorer.context.new_page())

    def press(self, name, nth=0):
        self.scorer.touch(self.page.get_by_role("button", name=name).nth(nth))

    def choose(self, label, option):
        self.page.locator("#pad-set-up").evaluate("panel => (panel.open = true)")
        self.page.get_by_label(label).select_option(label=option)
        self.settle()

    def put(self, species, *places):
        self.scorer.touch(self.page.locator(f"#stack-{species}"))
        for place in places:
            self.scorer.touch(self.page.locator(f"[data-move*=' {place} 0 {species} '].go"))

    def enter(self, species, *places):
        for place in places:
            self.put(species, place)
            self.settle()

    def settle(self):
        expect(self.page.locator("body")).to_have_attribute("data-outbox", "saved")

    def shows(self, *scores):
        expect(self.page.locator("#pad-seats b")).to_have_text(list(map(str, scores)))

    def forgive_refusals(self):
        self.scorer.errors[:] = [each for each in self.scorer.errors if "status of" not in each]


def test_a_table_is_tapped_into_the_score_pad_on_a_phone(person):
    scorer = person(PHONE)
    page = scorer.page
    scorer.go("/")
    scorer.press("Score pad", "link")
    page.get_by_label("Players").select_option("2")
    page.get_by_label("Player 2").fill("<b>Zoë")
    zoos = json.loads((FIXTURES / "tables/draftosaurus.json").read_text(encoding="utf-8"))["zoos"]
    for seat, zoo in enumerate(zoos):
        page.locator("#pad-seats button").nth(seat).tap()
        expect(page.locator("#pad-seats button").nth(seat)).to_have_attribute(
            "aria-current", "true"
        )
        placed = [(pen, each) for pen, dinosaurs in zoo.items() for each in dinosaurs]
        for count, (pen, species) in enumerate(placed):
            expect(page.locator("#pad-seats [aria-current=true]")).to_contain_text(
                f"{count} placed"
            )
            scorer.touch(page.locator(f"#stack-{species}"))
            scorer.touch(page.locator(f"[data-move^='put '][data-move*=' {pen} ']:visible"))
    verdict = "<b>Zoë wins with 42 points."
    expect(page.locator("#pad-result h2")).to_have_text(verdict)
    assert scorer.faults() == []
    scorer.press("Take dinosaurs back")
    scorer.press("Take the Stegosaurus back from King of the Jungle")
    expect(page.locator("#pad-result h2")).to_contain_text("So far")
    scorer.press("Undo")
    expect(page.locator("#pad-result h2")).to_have_text(verdict)
    page.reload()
    expect(page.locator("#pad-result h2")).to_have_text(verdict)


_OUT_OF_REACH = """pieces => pieces.filter((piece) => {
  const { x, y, width, height } = piece.getBoundingClientRect();
  return !piece.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}).map((piece) => piece.outerHTML.slice(0, 120))"""


def test_the_largest_pad_is_one_screen_with_its_scores_a_tap_away(person):
    tab = Tab(person(PHONE))
    tab.choose("Players", "5")
    tab.choose("Season", "A full year: summer, then winter")
    tab.choose("Marina", "With it, face A")
    tab.choose("Aerial Show", "With it, face A")
    tab.press("Done")
    tab.enter("stegosaurus", "king")
    controls = tab.page.locator("#pad :is([data-move], [data-pick], [data-view], summary):visible")
    for device in (SMALL_PHONE, SIDEWAYS, PHONE):
        tab.page.set_viewport_size(device["viewport"])
        assert fit_faults(tab.page) == controls.evaluate_all(_OUT_OF_REACH) == []
    tab.press("Scores")
    expect(tab.page.locator("#pad-scores .subtotal").first).to_contain_text("70000")
    expect(tab.page.locator("#pad-scores tfoot")).to_be_in_viewport()


def test_with_large_text_the_pad_is_still_one_screen(person):
    tab = Tab(person(PHONE))
    tab.page.evaluate("document.documentElement.style.fontSize = '150%'")
    tab.press("Done")
    tab.enter("stegosaurus", "king")
    controls = tab.page.locator(":is([data-pick], [data-view], [data-tab], .top button):visible")
    for device in (SMALL_PHONE, SIDEWAYS):
        tab.page.set_viewport_size(device["viewport"])
        assert controls.evaluate_all(_OUT_OF_REACH) == []
        assert tab.page.evaluate("document.body.scrollWidth") == device["viewport"]["width"]


def test_the_keyboard_keeps_its_place_on_the_pad(person):
    tab = Tab(person(PHONE))
    page, trex = tab.page, tab.page.locator("#stack-trex")
    page.get_by_label("Player 2").press("Escape")
    expect(page.locator("#pad-set-up:not([open]) > summary")).to_be_focused()
    trex.press("Enter")
    page.locator("[data-move*=' king 0 trex '].go").press("Enter")
    tab.shows(8, 0, 0, 0)
    expect(trex).to_be_focused()
    page.get_by_role("button", name="Scores").press("Enter")
    page.locator("#pad-clear").press("Enter")
    tab.shows(0, 0, 0, 0)
    expect(page.locator("#pad-scores")).to_be_hidden()
    expect(trex).to_be_focused()


def test_the_page_says_what_is_put_aside_and_changing_back_counts_it_again(person):
    tab = Tab(person(PHONE))
    tab.choose("Aerial Show", "With it, face B")
    tab.enter("pterodactyl", "pink_crag", "high_nest", "summit")
    tab.shows(7, 0, 0, 0)
    tab.choose("Aerial Show", "With it, face A")
    tab.enter("stegosaurus", "river")
    tab.shows(1, 0, 0, 0)
    tab.page.get_by_text("3 dinosaurs are put aside and not counted").tap()
    expect(tab.page.get_by_text("face B of the Aviary is not in use")).to_be_visible()
    assert tab.scorer.faults() == []
    tab.choose("Aerial Show", "With it, face B")
    tab.shows(8, 0, 0, 0)
    expect(tab.page.locator("#pad-aside")).to_have_count(0)


@pytest.mark.slow
def test_emptied_zoos_come_back_after_a_reload_and_a_restart_and_redo_does_too(far_away, server):
    tab = Tab(far_away())
    tab.enter("stegosaurus", "king")
    tab.press("Empty the zoos")
    tab.shows(0, 0, 0, 0)
    server.restart()
    tab.page.reload()
    tab.press("Undo")
    tab.shows(7, 0, 0, 0)
    tab.page.reload()
    tab.press("Redo")
    tab.shows(0, 0, 0, 0)
    expect(tab.page.get_by_role("button", name="Redo")).to_be_disabled()


def test_a_tap_goes_to_the_zoo_on_screen_and_each_tab_shows_it(person):
    first = Tab(person())
    second = first.another()
    second.press("Player 3")
    second.enter("trex", "river")
    first.shows(0, 0, 1, 0)
    first.enter("stegosaurus", "king")
    second.shows(7, 0, 1, 0)
    second.page.reload()
    expect(second.page.get_by_label("The zoo of Player 3")).to_be_visible()
    second.press("Undo")
    first.shows(0, 0, 1, 0)
    expect(second.page.get_by_label("The zoo of Player 1")).to_be_visible()


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_double_tap_with_the_eraser_takes_one(person, device):
    tab = Tab(person(device))
    tab.enter("stegosaurus", *["sameness"] * 3)
    tab.press("Take dinosaurs back")
    tab.scorer.press_twice(tab.page.locator(".take-back").first, lambda: tab.shows(4, 0, 0, 0))
    tab.enter("trex", "river")
    tab.shows(4 + 1, 0, 0, 0)
    expect(tab.refusals).to_be_hidden()


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_double_tap_on_a_place_adds_one_and_offers_the_other(person, device):
    tab = Tab(person(device))
    tab.put("stegosaurus")
    river = tab.page.locator("[data-move*=' river 0 stegosaurus '].go")
    for count in (1, 2):
        tab.scorer.press_twice(river, partial(tab.shows, count, 0, 0, 0))
    expect(tab.refusals).to_contain_text("taken for a double tap")
    assert tab.scorer.faults() == []
    tab.press("Player 2")
    expect(tab.page.get_by_label("The zoo of Player 2")).to_be_visible()
    tab.page.reload()
    tab.shows(2, 0, 0, 0)
    add = tab.page.get_by_role("button", name="Add 2 more")
    tab.scorer.press_twice(add, partial(tab.shows, 4, 0, 0, 0))
    expect(tab.refusals).to_be_hidden()


def test_a_name_survives_a_reload_while_it_has_the_focus_and_is_undone_whole(far_away, proxy):
    tab = Tab(far_away())
    name = tab.page.get_by_label("Player 1", exact=True)
    name.click()
    for key in "Jo A":
        tab.page.keyboard.type(key)
        tab.settle()
    proxy.drop()
    tab.page.keyboard.type("nn")
    expect(name).to_have_attribute("data-unsent", "1")
    tab.page.goto("about:blank")
    proxy.mend()
    tab = Tab(tab.scorer)
    expect(tab.page.locator("#pad-seats bdi").first).to_have_text("Jo Ann")
    expect(name).to_have_value("Jo Ann")
    tab.press("Undo")
    expect(name).to_have_value("")


def test_two_erasures_from_one_pen_both_land_on_a_slow_connection(far_away, proxy):
    tab = Tab(far_away())
    tab.enter("stegosaurus", *["sameness"] * 3)
    tab.press("Take dinosaurs back")
    proxy.delay(0.6)
    tab.page.locator(".take-back").evaluate_all("all => all.slice(0, 2).forEach((b) => b.click())")
    tab.shows(2, 0, 0, 0)


@pytest.mark.slow
@pytest.mark.parametrize("trouble", ["drop", "go_silent", "lose_replies"])
def test_a_tap_stays_marked_until_it_lands_once(far_away, proxy, trouble):
    tab = Tab(far_away())
    tab.shows(0, 0, 0, 0)
    getattr(proxy, trouble)(*[100] if trouble == "lose_replies" else [])
    tab.put("stegosaurus", "sameness", "sameness")
    tab.put("trex", "river")
    expect(tab.page.locator("#unsent")).to_contain_text("Not saved yet")
    expect(tab.page.locator(".go[data-unsent]:visible")).to_have_count(2)
    proxy.mend()
    tab.settle()
    tab.shows(4 + 1, 0, 0, 0)
    expect(tab.page.locator("[data-unsent]")).to_have_count(0)


def held_back(page):
    """The page's requests, which wait until the test lets them go."""
    held = []
    page.route(f"**{PAD}", lambda route: held.append(route))
    return held


def test_a_tap_that_a_second_tab_takes_up_lands_once(person):
    first = Tab(person())
    first.shows(0, 0, 0, 0)
    held = held_back(first.page)
    first.put("trex", "river")
    second = first.another()
    second.shows(1, 0, 0, 0)
    second.enter("stegosaurus", "king")
    assert held
    first.page.unroute_all()  # which lets them go
    first.settle()
    for tab in (first, second):
        tab.shows(1 + 7, 0, 0, 0)
    second.page.reload()
    second.shows(8, 0, 0, 0)


def test_what_a_closed_tab_had_not_sent_lands_before_the_next_tap(person):
    first = Tab(person())
    second = first.another()
    second.shows(0, 0, 0, 0)
    held_back(second.page)
    second.put("stegosaurus", "king")
    second.page.close()
    first.enter("trex", "river")
    first.shows(8, 0, 0, 0)


def test_a_refusal_says_why_and_stays_until_it_is_dismissed(far_away, proxy):
    tab = Tab(far_away(PHONE))
    tab.shows(0, 0, 0, 0)
    proxy.drop()
    tab.put("stegosaurus", "sameness")
    tab.put("trex", "sameness")
    tab.press("Undo")  # of the tap that will be refused, and so of no other
    tab.put("trex", "river")
    proxy.mend()
    tab.shows(2 + 1, 0, 0, 0)
    tab.page.reload()
    tab.shows(3, 0, 0, 0)
    expect(tab.refusals).to_contain_text(re.compile("Player 1: Put a T-Rex.*only Stegosaurus"))
    assert tab.scorer.faults() == []
    tab.press("Dismiss")
    expect(tab.refusals).to_be_hidden()
    tab.forgive_refusals()


@pytest.mark.slow
@pytest.mark.parametrize("status", [None, 500])
def test_the_pad_loads_though_its_first_request_fails(far_away, status):
    scorer, failed = far_away(), []

    def fail_once(route):
        if route.request.method == "GET" or failed:
            return route.continue_()
        failed.append(route)
        return route.fulfill(status=status) if status else route.abort()

    scorer.page.route(f"**{PAD}", fail_once)
    tab = Tab(scorer)
    tab.shows(0, 0, 0, 0)
    assert failed
    tab.forgive_refusals()


@pytest.mark.slow
def test_the_pad_keeps_its_boards_until_it_is_asked_to_take_the_newer(person):
    scorer = person()
    scorer.go("/packs")
    scorer.press("A new Draftosaurus pack")
    editor = scorer.page
    editor.get_by_label("Name", exact=True).first.fill("Our box")
    expect(editor.locator("#e-saved")).to_have_text("Saved")
    address = editor.url.partition("?")[0]
    tab = Tab(scorer, scorer.context.new_page())
    tab.choose("Components", "Our box")
    tab.choose("Marina", "With it, face A")
    tab.enter("plesiosaur", "open_sea")
    editor.locator("#e-parts summary", has_text="Marina").click()
    scorer.press("Marina, Face A", "link")
    expect(editor.get_by_label("Name", exact=True).nth(2)).to_have_value("Open Sea")
    editor.get_by_label("Name", exact=True).nth(2).fill("Bay")
    expect(editor.locator("#board")).to_contain_text("Bay 8 each")
    tab.page.reload()
    tab.shows(8, 0, 0, 0)
    tab.press("Use the newer boards")
    expect(tab.page.locator(".marina")).to_contain_text("Bay")
    expect(tab.page.locator("#pad-aside")).to_contain_text("1 dinosaur is put aside")
    tab.press("Undo")
    tab.shows(8, 0, 0, 0)
    assert scorer.context.request.post(f"{address}/delete").ok
    tab.choose("Components", "Gamenight's own")
    tab.page.reload()
    tab.choose("Components", "Our box")
    expect(tab.page.locator("optgroup")).to_have_attribute("label", "Kept by this pad")
    tab.shows(8, 0, 0, 0)


def with_stored(scorer, stored):
    scorer.go("/")
    scorer.page.evaluate("(stored) => Object.assign(localStorage, stored)", stored)
    return Tab(scorer)


def test_a_pad_that_the_first_release_stored_opens_whole(person):
    stored = json.loads((FIXTURES / "pads/local-storage-0.1.0.json").read_bytes())
    tab = with_stored(person(), stored)
    tab.shows(16, 20)
    tab.choose("Players", "3")
    tab.choose("Aerial Show", "With it, face B")
    tab.page.reload()
    tab.shows(23, 20, 7)


@pytest.mark.parametrize("key", [f"pad:{PAD}", f"score pad {PAD}"])
def test_a_pad_that_cannot_be_read_is_replaced_only_when_asked(person, key):
    tab = with_stored(person(), {key: "kept=%7B%22zoos"})
    expect(tab.page.get_by_text("This pad cannot be read")).to_be_visible()
    assert tab.page.evaluate("({...localStorage})") == {key: "kept=%7B%22zoos"}
    tab.press("Start a new pad")
    tab.shows(0, 0, 0, 0)
    tab.press("Undo")
    expect(tab.page.get_by_text("This pad cannot be read")).to_be_visible()


FILL_THE_STORE = """() => {
  for (let size = 2 ** 22, count = 0; size >= 1; size /= 2) {
    try { for (;;) localStorage.setItem(`f${count++}`, "x".repeat(size)); } catch {}
  }
}"""


def test_a_full_store_is_told_of_and_the_pad_is_stored_once_there_is_room(person):
    tab = Tab(person())
    tab.enter("stegosaurus", "king")
    tab.page.evaluate(FILL_THE_STORE)
    tab.enter("trex", "river", "river")
    tab.shows(9, 0, 0, 0)
    warning = tab.page.locator("#pad-unstored")
    expect(warning).to_contain_text("this browser's storage is full")
    tab.page.evaluate("localStorage.removeItem('f0')")
    tab.enter("trex", "river")
    expect(warning).to_be_hidden()
    tab.page.reload()
    tab.shows(10, 0, 0, 0)
