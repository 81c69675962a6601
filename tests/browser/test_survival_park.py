"""Survival Park, played by clicking and tapping."""

import pytest
from playwright.sync_api import expect

import gamenight
from tests.browser.fit import fit_faults
from tests.browser.hands import DESKTOP, PHONE, SIDEWAYS, SMALL_PHONE, TABLET
from tests.games.survival_park.islands import FAN, game_on
from tests.helpers import in_full_only, play_on

# The map frames itself again once it has been laid out at its new size.
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
devices = pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])


def first_offering(move, game=None):
    """The earliest position of a bot's games in which some move starts so."""
    game = game or gamenight.load("survival-park", 1)
    return next(
        match
        for seed in range(50)
        for match in play_on(game.start(seed), "greedy", seed)
        if any(name.startswith(move) for name in match.moves(0))
    )


def piece(hands, move):
    return hands.page.locator(f'[data-move^="{move}"]:visible').first


@pytest.mark.parametrize("device", [in_full_only(DESKTOP), PHONE], ids=["desktop", "phone"])
def test_a_whole_game_is_played_on_one_screen(person, device):
    hands = person(device)
    hands.new_table("survival-park", ["me"])
    assert hands.faults() == []
    moves = 0
    while hands.move(check_fit=hands.touches):
        moves += 1
        if moves == 5:
            assert hands.faults() == []
    expect(hands.page.locator(".sheet")).to_contain_text("Score")
    expect(hands.page.locator(".sheet tfoot")).to_be_in_viewport(ratio=1)
    assert hands.faults() == []


@devices
def test_drive_is_picked_and_then_the_distance(person, device):
    hands = person(device)
    hands.open_match(first_offering("drive 2"))
    expect(piece(hands, "drive")).to_have_count(0)
    hands.press("Choose how far")
    assert hands.faults() == []
    hands.play(piece(hands, "drive 2"))
    expect(hands.page.locator("#log")).to_contain_text("You drive past 2 sectors")


def test_no_action_with_a_full_hand_by_keyboard(person):
    hands = person(DESKTOP)
    hands.open_match(first_offering("no-action discard"))
    discards = hands.page.get_by_role("button", name="No action")
    expect(discards).to_have_count(2)
    discards.last.press("Enter")
    expect(hands.page.locator("#log")).to_contain_text("You discard")


def test_the_longest_row_and_the_longest_fork_fit_every_screen(person):
    hands = person(PHONE)
    page = hands.page
    for move in ("drive 4", "go hatchery"):
        hands.open_match(first_offering(move))
        if move == "drive 4":
            hands.press("Choose how far")
        for device in (SMALL_PHONE, SIDEWAYS, TABLET, DESKTOP, PHONE):
            page.set_viewport_size(device["viewport"])
            page.evaluate(TWO_FRAMES)
            assert fit_faults(page) == [], (move, device)
            assert page.locator("#board").evaluate("b => b.scrollHeight - b.clientHeight") == 0
        page.evaluate("document.documentElement.style.fontSize = '150%'")
        page.evaluate(TWO_FRAMES)
        assert fit_faults(page) == [], (move, "large text")


def test_on_its_side_a_phone_keeps_the_health_on_one_line_in_a_wide_font(person):
    hands = person(SIDEWAYS)
    hands.open_match(gamenight.load("survival-park").start(1))
    health = hands.page.locator(".gauge.health b")
    health.evaluate("number => { number.style.letterSpacing = '.3em' }")
    assert health.evaluate("number => number.getClientRects().length") == 1


def test_on_a_phone_the_map_opens_by_itself_only_at_a_fork(person):
    hands = person(PHONE)
    hands.open_match(first_offering("go lagoon"))
    chart, hand = hands.page.locator(".chart"), hands.page.locator(".hand")
    expect(hand).to_be_hidden()
    hands.play(hands.page.locator('.place[data-move="go fern-valley"]'), check_fit=True)
    expect(hands.page.locator(".trail h2")).to_have_text("Fern Valley")
    expect(chart).to_be_hidden()
    hands.press("Map")
    expect(chart.locator(".place.here")).to_be_in_viewport(ratio=1)
    hands.touch(hands.page.locator("[data-tab=piles]"))
    expect(hands.page.locator(".piles .mini:visible")).to_have_count(2)
    expect(chart).to_be_hidden()
    assert hands.faults() == []
    hands.touch(hands.page.locator("[data-tab=piles]"))
    expect(hand).to_be_visible()


def test_a_road_can_be_clicked_with_a_mouse(person):
    hands = person(DESKTOP)
    hands.open_match(first_offering("go lagoon"))
    hands.play(hands.page.locator('.way[data-move="go fern-valley"]'))
    expect(hands.page.locator(".trail h2")).to_have_text("Fern Valley")


def test_ten_signposts_fit_a_small_phone_and_the_large_island_is_a_tap_away(person):
    hands = person(SMALL_PHONE)
    hands.open_match(first_offering("go", game_on(FAN)))
    expect(hands.page.locator(".signpost:visible")).to_have_count(10)
    hands.check_fit()
    assert hands.faults() == []
    hands.press("Map")
    hands.play(hands.page.locator(".place[data-move]").last)
    expect(hands.page.locator(".sector")).to_have_count(3)


def test_tab_reaches_the_gauges_the_row_the_piles_and_the_gates(person):
    hands = person(DESKTOP)
    hands.open_match(first_offering("no-action"))
    pieces = hands.page.locator("#board [data-help]:visible")
    for part in (".gauge", ".objective", ".sector > *", ".ahead", ".stack", ".mini", ".gate"):
        assert pieces.and_(hands.page.locator(part)).count(), part
    hands.page.evaluate("""() => {
        window.reached = new Set();
        addEventListener("focusin", ({ target }) => reached.add(target));
    }""")
    pieces.first.focus()
    for _ in range(pieces.count() + 8):  # the hand and the buttons lie among them
        hands.page.keyboard.press("Tab")
    assert pieces.evaluate_all("all => all.filter(each => !reached.has(each)).length") == 0


def test_both_halves_of_every_card_can_be_looked_at(person):
    hands = person(PHONE)
    hands.open_match(first_offering("no-action"))
    hands.press("See all 8 cards")
    expect(hands.page.locator("#all-cards .face:visible")).to_have_count(16)
    assert hands.faults() == []
    hands.press("Close")
    expect(hands.page.locator("#all-cards")).to_be_hidden()


def test_a_run_glides_one_card_into_the_hand_and_another_to_the_discards(person):
    hands = person(DESKTOP, reduced_motion="no-preference")
    hands.open_match(first_offering("run"))
    hands.page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.glided = [];
        Element.prototype.animate = function (frames, options) {
            if (options.id === "glide") glided.push(this.closest("section").ariaLabel);
            return animate.call(this, frames, options);
        };
    }""")
    hands.play(piece(hands, "run"))
    assert {"The row", "Your hand", "Deck and discards"} <= set(hands.page.evaluate("glided"))


def test_places_left_behind_are_dimmed_without_a_filter_which_safari_would_ignore(person):
    hands = person(DESKTOP)
    hands.open_match(first_offering("go control-room"))
    expect(hands.page.locator(".place.behind use").first).to_have_css("opacity", "0.5")
    expect(hands.page.locator(".place.here use")).to_have_css("opacity", "1")
    filters = hands.page.locator("#board svg *").evaluate_all(
        "parts => parts.map(part => getComputedStyle(part).filter)"
    )
    assert set(filters) == {"none"}
