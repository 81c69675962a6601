import pytest
from playwright.sync_api import expect

import gamenight
from tests.browser.hands import DESKTOP, PHONE
from tests.games.preppers.web.test_board import largest_pack
from tests.helpers import in_full_only, played

DEVICES = pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])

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
def test_six_players_finish_a_short_game(person, device):
    ana = person(device)
    ana.new_table("preppers", ["me", *["greedy"] * 5], cards=24)
    assert ana.faults() == []
    for _ in range(4):
        assert ana.move()
    ana.page.locator(".poster[data-move]").first.wait_for()
    assert ana.faults() == []
    while ana.move():
        pass
    expect(ana.page.locator("#ending .poster")).to_be_visible()
    assert ana.page.locator("#ending .scrolls").evaluate("s => s.scrollWidth <= s.clientWidth")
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


def test_all_that_a_turn_needs_fits_a_laptop(person):
    for moves in (120, 132):
        ana = person()
        ana.open_match(played(opening(6), "greedy", moves=moves))
        for part in ("#wall", "#stockpile-0"):
            expect(ana.page.locator(part)).to_be_in_viewport(ratio=1)


def test_the_largest_pack_is_playable_on_a_phone(person, tmp_path):
    ana = person(PHONE)
    ana.new_table("preppers", ["me", "greedy"], pack=largest_pack(tmp_path), cards=24)
    assert ana.move()
    assert ana.page.evaluate("document.documentElement.scrollWidth") == 360
    assert ana.page.locator("#board").evaluate("b => b.scrollWidth <= b.clientWidth + 8")
