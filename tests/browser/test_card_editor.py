"""Entering a card of Drop Bears in the editor."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

from tests.browser.editing import field, new_pack, open_section, saved
from tests.browser.hands import DESKTOP, PHONE

MOST_CLICKS = 13
_COUNT_THE_CLICKS = """
sessionStorage.clicks ??= 0;
addEventListener("click", () => sessionStorage.clicks++, true);
"""


class Counting:
    """Somebody with a mouse, from the home page on. A menu takes two clicks."""

    def __init__(self, owner):
        self.page, self._choices = owner.page, 0
        owner.context.add_init_script(_COUNT_THE_CLICKS)
        a_new_card(owner)

    def choose(self, label, choice):
        field(self.page, label).select_option(label=choice)
        saved(self.page)
        self._choices += 1

    @property
    def clicks(self):
        return int(self.page.evaluate("sessionStorage.clicks")) + 2 * self._choices


def last_card(page):
    saved(page)
    text = page.request.get(f"{page.url.partition('?')[0]}/toml").text()
    return tomllib.loads(text)["cards"][-1]


def a_new_card(owner):
    page = new_pack(owner, "Drop Bears")
    open_section(owner, "Utility cards")
    owner.press("Add a card")
    expect(field(page, "Name")).to_have_value("New card")
    return page


def test_a_simple_card_takes_ten_clicks_from_the_home_page(person):
    owner = Counting(person())
    owner.page.keyboard.type("Rummage")
    owner.choose("Type", "Gear")
    owner.choose("What happens", "Draw cards")
    owner.choose("How much", "2")
    effects = [{"do": "draw", "amount": 2}]
    assert last_card(owner.page) == {"name": "Rummage", "type": "gear", "effects": effects}
    assert owner.clicks == 10


def test_a_card_that_heals_another_camper_takes_no_more_than_thirteen(person):
    owner = Counting(person())
    owner.page.keyboard.type("Splint")
    owner.choose("Type", "Medicine")
    owner.choose("Whom or what it hits", "a chosen Camper")
    owner.choose("How much", "\N{MINUS SIGN}2")
    field(owner.page, "Within tiles").click()
    owner.page.keyboard.type("0")
    field(owner.page, "Other than you").click()
    expect(owner.page.locator(".e-remarks")).to_have_text("Hits another Camper on your tile")
    assert last_card(owner.page)["effects"][0]["amount"] == -2
    assert owner.clicks <= MOST_CLICKS


def test_a_card_with_only_its_wording_is_quickest_and_is_made_exact_later(person):
    someone = person()
    owner, page = Counting(someone), someone.page
    page.keyboard.type("Rummage")
    owner.choose("Type", "Gear")
    field(page, "Wording").click()
    page.keyboard.type("Take two cards.")
    assert last_card(page) == {"name": "Rummage", "type": "gear", "wording": "Take two cards."}
    assert owner.clicks == 7
    expect(page.locator("#board")).to_contain_text(re.compile("Take two cards.*by hand", re.I))
    page.reload()
    someone.press("Add an effect")
    owner.choose("What happens", "Draw cards")
    owner.choose("How much", "2")
    expect(page.locator(".e-generated")).to_have_text("As it plays Draw 2 cards.")
    expect(field(page, "Wording")).to_have_value("Take two cards.")


def tab_to(page, control):
    for _ in range(20):
        if control.evaluate("control => control === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError("Tab does not reach it")


def test_a_rarer_key_is_reached_and_set_with_the_keyboard_alone(person):
    page = a_new_card(person())
    to = field(page, "Set it to")
    expect(to).to_be_hidden()
    tab_to(page, page.get_by_role("button", name="More Set it to"))
    page.keyboard.press("Enter")
    expect(to).to_be_focused()
    page.keyboard.press("5")
    expect(page.locator(".e-sentence").get_by_label("Set it to")).to_be_focused()
    assert last_card(page)["effects"] == [{"do": "adjust", "track": "wounds", "to": 5}]
    page.keyboard.press("Home")
    expect(field(page, "How much")).to_have_value("-1")
    expect(to).to_be_focused()


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_card_starts_from_one_of_ours_and_undo_takes_that_back(person, device):
    owner = person(device)
    page = a_new_card(owner)
    page.keyboard.type("Mine")
    before = last_card(page)
    owner.press("Use it")
    expect(field(page, "Start from one of ours")).to_be_focused()
    field(page, "Start from one of ours").select_option("food-damper")
    owner.press_twice(page.get_by_role("button", name="Use it"))
    expect(field(page, "What happens")).to_have_value("gain-ap")
    assert last_card(page)["name"] == "Mine"
    owner.press("Undo")
    expect(field(page, "What happens")).to_have_value("adjust")
    assert last_card(page) == before


def test_a_nested_effect_with_a_warning_fits_a_phone(person):
    owner = person(PHONE)
    page = a_new_card(owner)
    field(page, "What happens").select_option(label="Do something later")
    field(page, "When").select_option("before-dawn")
    field(page, "What happens", 1).select_option("modify")
    field(page, "What it changes").select_option("action-points")
    field(page, "For how long").select_option("turn")
    expect(page.locator(".e-warning")).to_contain_text("can never happen")
    field(page, "Whom or what it hits", 1).select_option("campers")
    field(page, "How much").select_option(label="a count or a roll")
    saved(page)
    for more in page.locator(".e-more").all():
        owner.touch(more)
    expect(field(page, "Flavour")).to_be_visible()
    assert owner.faults() == []
