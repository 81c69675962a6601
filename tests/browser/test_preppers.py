import pytest
from playwright.sync_api import expect

import gamenight
from tests.browser.hands import DESKTOP, PHONE, SIDEWAYS, SMALL_PHONE, TABLET
from tests.games.preppers.web.test_board import largest_pack
from tests.helpers import in_full_only, played

DEVICES = pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
LAPTOP = {"viewport": {"width": 1280, "height": 720}}

_SCROLLING = """(root) => [root, ...root.querySelectorAll('*')]
    .filter((part) => getComputedStyle(part).overflowY === 'auto')
    .filter((part) => part.scrollHeight > part.clientHeight + 1
        || part.scrollWidth > part.clientWidth + 1)
    .map((part) => part.id || part.className)"""
_CUT_SHORT = """(parts) => parts
    .filter((part) => part.scrollHeight > part.clientHeight + 2
        || part.scrollWidth > part.clientWidth + 2)
    .map((part) => part.textContent)"""
_LIT_POSTERS = """() => [...document.querySelectorAll('.poster')]
    .filter((poster) => getComputedStyle(poster).outlineStyle === 'solid')
    .map((poster) => poster.dataset.piece)"""
_NOTE_GLIDES = """() => {
    const animate = Element.prototype.animate;
    window.glided = [];
    Element.prototype.animate = function (frames, timing) {
        if (timing.id === 'glide') glided.push(this.dataset.piece);
        return animate.call(this, frames, timing);
    };
}"""


def opening(players=2):
    return gamenight.load("preppers", players).start(1)


@pytest.mark.parametrize("device", [in_full_only(DESKTOP), PHONE], ids=["desktop", "phone"])
def test_six_players_finish_a_short_game_with_each_turn_on_one_screen(person, device):
    ana = person(device)
    ana.new_table("preppers", ["me", *["greedy"] * 5], cards=24)
    assert ana.faults() == []
    for _ in range(4):
        assert ana.move(check_fit=True)
    ana.page.locator(".poster[data-move]").first.wait_for()
    assert ana.faults() == []
    while ana.move(check_fit=True):
        pass
    expect(ana.page.locator("#ending .poster")).to_be_visible()
    assert ana.page.locator("#ending").evaluate(_SCROLLING) == []
    names = ana.page.locator("#ending .sheet thead bdi")
    assert names.evaluate_all(_CUT_SHORT) == []
    expect(names.last).to_have_css("writing-mode", "horizontal-tb")
    assert ana.faults() == []


@DEVICES
def test_a_card_pointed_at_or_previewed_lights_the_posters_that_favour_it(person, device):
    ana, match = person(device), opening()
    view = match.view(0)
    category = view["market"][0]["category"]
    ana.open_match(match)
    assert ana.page.evaluate(_LIT_POSTERS) == []
    card = ana.page.locator(".offer").first
    card.tap() if ana.touches else card.hover()
    assert ana.page.evaluate(_LIT_POSTERS) == [
        f"poster {each['id']}" for each in view["scenarios"] if category in each["multipliers"]
    ]


def test_a_taken_card_glides_to_its_shelf(person):
    ana = person(reduced_motion="no-preference")
    ana.new_table("preppers", ["me", "greedy"], pace="fast")
    ana.page.evaluate(_NOTE_GLIDES)
    ana.move()
    ana.page.locator("#pile-1 .latest").wait_for()
    assert "taken 0 1" in ana.page.evaluate("glided")
    expect(ana.page.locator("#stockpile-0 .latest")).to_have_count(1)


@pytest.mark.parametrize(
    ("players", "moves", "is_open"),
    [(2, 122, False), (6, 60, False), (6, 120, True), (6, 130, True)],
)
def test_the_fullest_tables_fit_every_screen(person, players, moves, is_open):
    ana = person(PHONE)
    game = gamenight.load("preppers", players, open_stockpiles=is_open)
    seats = ["you" if seat == moves % players else "greedy" for seat in range(players)]
    ana.open_match(played(game.start(1), "greedy", moves=moves), seats)
    board = ana.page.locator("#board")
    for device in (SMALL_PHONE, SIDEWAYS, TABLET, LAPTOP):
        ana.page.set_viewport_size(device["viewport"])
        ana.check_fit()
        assert board.evaluate(_SCROLLING) == [], device
        assert board.locator(".poster :is(h3, .times), .pile bdi").evaluate_all(_CUT_SHORT) == [], (
            device
        )
        if device in (TABLET, LAPTOP):
            for part in ("#wall", ".own", "#rivals"):
                expect(board.locator(part)).to_be_in_viewport(ratio=1)


def test_the_scenarios_and_rivals_are_one_tap_away_and_the_decision_comes_back(person):
    ana = person(PHONE)
    ana.open_match(gamenight.load("preppers", 2, cards=2).start(1), ["you", "greedy"])
    market, wall, rivals = map(ana.page.locator, ("#market", "#wall", "#rivals"))
    for tab, pane in (("rivals", rivals), ("scenarios", wall), ("supplies", market)):
        ana.touch(ana.page.locator(f"[data-tab={tab}]"))
        assert [each for each in (market, wall, rivals) if each.is_visible()] == [pane]
    ana.move()
    expect(wall.locator("[data-move]:visible")).to_have_count(20)


def test_with_large_text_a_panel_scrolls_and_every_move_can_be_made(person):
    ana = person(PHONE)
    ana.open_match(gamenight.load("preppers", 2, cards=2).start(1), ["you", "greedy"])
    ana.page.evaluate("document.documentElement.style.fontSize = '150%'")
    for _ in range(2):
        ana.page.locator("#table.my-turn").wait_for()
        assert ana.page.locator("#board").evaluate("b => b.scrollWidth <= b.clientWidth")
        ana.play(ana.page.locator("#board [data-move]").last)


def test_the_largest_pack_is_playable_on_a_phone(person, tmp_path):
    ana = person(SMALL_PHONE)
    game = gamenight.load("preppers", 2, largest_pack(tmp_path), cards=24)
    for moves, panel in ((0, "market"), (24, "posters")):
        ana.open_match(played(game.start(1), "greedy", moves=moves))
        scrolling = ana.page.locator("#board").evaluate(_SCROLLING)
        assert panel in scrolling
        assert "board" not in scrolling
        expect(ana.page.locator("#board .tabs")).to_be_in_viewport(ratio=1)
        ana.play(ana.page.locator("#board [data-move]").last)
