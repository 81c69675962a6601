"""Double clicks, clicks beside a panel, and a wrong choice that is changed back."""

import pytest
from playwright.sync_api import expect

import gamenight
from tests.browser.hands import DESKTOP, PHONE, posts_of
from tests.helpers import play_on

devices = pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])


@devices
def test_a_double_click_does_not_press_what_slides_under_it(person, device):
    host = person(device)
    page, seat = host.page, host.page.locator("#manage-1")
    host.new_table("preppers", ["me", "me"], open_stockpiles="true")
    host.press("Seats")
    host.touch(seat.get_by_role("button", name="Hand to a bot"))
    back, posts = seat.get_by_role("button", name="Take it back"), posts_of(page)
    expect(back).to_be_visible()
    host.press_twice(back, meanwhile=lambda: expect(back).to_have_count(0))
    host.press("Close")
    assert [url.rpartition("/")[2] for url in posts] == ["back"]


@devices
def test_a_double_click_on_play_makes_one_table_and_plays_nothing_at_it(person, device):
    someone = person(device)
    someone.go("/")
    posts = posts_of(someone.page)
    play = someone.page.locator("#box-preppers button").first
    someone.press_twice(play, meanwhile=someone.wait_for_the_table)
    expect(someone.page.locator("[data-chosen], dialog[open]")).to_have_count(0)
    assert len(posts) == 1


@devices
def test_a_double_click_leaves_open_the_panel_that_it_opens(person, device):
    someone = person(device)
    someone.new_table("survival-park", ["me"])
    panel, rules = (
        someone.page.get_by_role("dialog"),
        someone.page.get_by_role("button", name="Rules"),
    )
    if someone.touches:
        someone.press("Menu")
    someone.press_twice(rules, meanwhile=lambda: expect(panel).to_be_visible())
    expect(panel).to_be_visible()


def test_an_open_panel_takes_every_click_and_key(person):
    someone = person()
    page, panel = someone.page, someone.page.locator("#all-cards")
    matches = play_on(gamenight.load("survival-park").start(1), "greedy")
    someone.open_match(next(match for match in matches if not match.view(0)["row"]))
    posts, box = posts_of(page), page.locator("#board [data-move]:visible").first.bounding_box()
    someone.press("See all 8 cards")
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    page.keyboard.press("Escape")
    someone.press("See all 8 cards")
    # So that a lit piece lies under the dimmed page, and not under the panel.
    panel.evaluate(
        "panel => Object.assign(panel.style, { width: '9rem', height: '5rem', margin: 0 })"
    )
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(panel).to_be_hidden()
    assert posts == []


def test_an_option_comes_back_with_the_number_of_players_that_has_it(person):
    someone = person()
    page, companion = someone.page, someone.page.locator("[name=option-companion]")
    someone.go("/new/drop-bears")
    page.get_by_label("Players").select_option("1")
    (chosen,) = companion.select_option(index=1)
    page.get_by_label("Players").select_option("2")
    expect(companion).to_have_count(0)
    page.get_by_label("Players").select_option("1")
    expect(companion).to_have_value(chosen)


def test_a_host_who_opens_a_friends_link_is_warned_and_leaves_it_unused(person):
    host, lost, found = person(), person(), person(PHONE)
    lost.go(host.new_table("preppers", ["me", "friend"], names=["Ann"]))
    lost.page.get_by_label("Your name").fill("Ben")
    lost.press("Take seat 2")
    expect(host.page.locator("#player-1")).to_contain_text("Ben")
    host.press("Seats")
    host.press("Fresh link")
    link = host.page.get_by_label("This link works once").input_value()
    host.go(link)
    expect(host.page.locator("#claim")).to_contain_text("You are already at this table, as Ann")
    assert host.faults() == []
    host.press("Leave it unused", "link")
    found.go(link)
    found.press("Carry on here")
    expect(found.page.locator("#player-1")).to_contain_text("you")


def test_the_form_for_a_new_table_is_as_it_was_after_back(person):
    someone = person()
    page = someone.page
    someone.go("/new/drop-bears")
    page.get_by_label("Players").select_option("1")
    (chosen,) = page.locator("[name=option-companion]").select_option(index=1)
    page.get_by_label("The name for seat 1").fill("Ann")
    someone.press("Enter its real components", "link")
    expect(page.get_by_role("heading", name="Your own box")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("The name for seat 1")).to_have_value("Ann")
    expect(page.locator("[name=option-companion]")).to_have_value(chosen)


def test_a_name_that_is_typed_under_seats_is_kept_on_closing(person):
    someone = person()
    someone.new_table("preppers", ["me", "friend"])
    someone.press("Seats")
    someone.page.get_by_label("The name for seat 1").fill("Annie")
    someone.press("Close")
    expect(someone.page.locator("#player-0")).to_contain_text("Annie")
