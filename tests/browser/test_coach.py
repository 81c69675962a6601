import pytest
from playwright.sync_api import expect

import gamenight
from tests.browser.hands import DESKTOP, PHONE
from tests.helpers import SMALL_PARK, played


def test_a_child_is_given_hints_and_plays_one_against_a_hard_bot(person):
    host, child = person(), person(PHONE)
    host.go("/new/draftosaurus")
    offered = host.page.get_by_label("Who sits in seat 3").locator("option").all_text_contents()
    assert offered[-3:] == ["A bot: easy", "A bot: normal", "A bot: hard"]
    child.go(host.new_table("draftosaurus", ["me", "friend", "strong"]))
    child.press("Take seat 2")
    expect(child.page.locator("#table.my-turn")).to_be_visible()
    expect(child.page.locator("#hint")).to_have_count(0)
    host.press("Seats")
    host.page.locator("#manage-1").get_by_role("button", name="Turn hints on").click()
    host.page.get_by_label("How well the bot in seat 3 plays").select_option("casual")
    expect(child.page.locator("#player-2")).to_contain_text("Easy bot 3")
    child.press("Hint")
    expect(child.page.locator("dialog .options li")).to_have_count(3)
    assert child.faults() == []
    turn = child.turn()
    child.touch(child.page.locator("dialog button.main"))
    child.wait_past(turn)
    expect(child.page.locator("dialog")).to_be_hidden()
    expect(host.page.locator("#hint")).to_have_count(0)


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_review_arrives_by_itself_and_leads_into_the_replay(person, device):
    player, game = person(device), gamenight.load("survival-park", pack=SMALL_PARK, health=6)
    player.open_match(played(game.start(1), "random", 1))
    player.press("Review", "link")
    expect(player.page.get_by_role("group", name="The win chance, move by move")).to_be_visible()
    assert player.faults() == []
    better = player.page.locator(".mistakes .options li").nth(1).inner_text()
    player.press("in the replay", "link")
    assert player.page.locator("#next-move .options li").nth(1).inner_text() == better
    assert player.faults() == []
    player.press("Back to the review", "link")
    player.touch(player.page.get_by_role("link", name="After move 1:"))
    expect(player.page.locator("#question")).to_contain_text("Move 1 of")
