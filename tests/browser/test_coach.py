import pytest
from playwright.sync_api import expect

import gamenight
from tests.browser.fit import fit_faults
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
    child.press("More moves")
    expect(child.page.locator("dialog .options li")).to_have_count(3)
    assert child.faults() == []
    turn = child.turn()
    child.touch(child.page.locator("dialog button.main:visible"))
    child.wait_past(turn)
    expect(child.page.locator("#dialog")).to_be_hidden()
    expect(host.page.locator("#hint")).to_have_count(0)


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_review_arrives_by_itself_and_leads_into_the_replay(person, device):
    player, game = person(device), gamenight.load("survival-park", pack=SMALL_PARK, health=6)
    player.open_match(played(game.start(1), "random", 1))
    player.press("Review", "link")
    expect(player.page.get_by_role("group", name="The win chance, move by move")).to_be_visible()
    assert player.faults() == []
    better = player.page.locator(".mistakes .options li span b").nth(1).inner_text()
    player.press("in the replay", "link")
    expect(player.page.get_by_role("button", pressed=True, name="Better")).to_contain_text(better)
    for choice in ("played", "better"):
        button = player.page.locator(f"[data-choice={choice}]")
        if device is PHONE:  # a sheet that was left open must make way
            player.touch(player.page.locator("#board [data-tab=map]"))
        player.touch(button)
        expect(player.page.locator("[data-pane=map][data-showing]")).to_have_count(0)
        move = button.get_attribute("data-lights").partition("|")[0]
        lit = player.page.locator("#board [data-move][data-hinted]").first
        expect(lit).to_be_in_viewport()
        assert lit.get_attribute("data-move").partition("|")[0] == move
    assert fit_faults(player.page) == player.faults() == []
    if device is PHONE:
        player.page.evaluate("document.documentElement.style.fontSize = '150%'")
        assert player.page.locator("#board").bounding_box()["height"] > 400
    player.touch(lit)
    expect(player.page.locator("#remark")).to_contain_text("Nothing can be played in a replay.")
    player.touch(player.page.locator("#remark"))
    player.press("Back to the review", "link")
    player.touch(player.page.get_by_role("link", name="After move 1:"))
    expect(player.page.locator("#question")).to_contain_text("Move 1 of")


def test_at_a_shared_device_a_hint_never_outstays_its_seat(person):
    pair, held = person(), []
    page, table = pair.page, pair.new_table("draftosaurus", ["me", "me"], names=["Ana", "Bo"])
    page.request.post(f"{table}/seats/0/hints", form={"on": True})
    pair.press("I am Ana")
    pair.press("Hint")
    expect(page.locator("#advice")).to_contain_text("Hint for Ana")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#cover")).to_be_visible()
    expect(page.locator("[data-plays]")).to_have_count(0)

    page.route("**/hint?*", lambda request: held.append(request))
    pair.press("I am Ana")
    pair.press("Hint")
    pair.press("Cover")
    pair.press("I am Bo")
    expect(page.locator("#table")).to_have_attribute("data-seat", "1")
    with page.expect_request_finished():
        held[0].continue_()
    pair.press("Rules")
    expect(page.locator("dialog .primer").first).to_be_visible()
    expect(page.locator("[data-plays]")).to_have_count(0)


def test_a_review_page_carries_on_after_a_failed_request(person):
    player = person()
    player.open_match(played(gamenight.load("draftosaurus", 3).start(1)))
    player.page.route("**/review?*", lambda request: request.abort(), times=1)
    player.press("Review", "link")
    expect(player.page.locator(".win-chart")).to_be_visible()
    assert "ERR_FAILED" in player.errors.pop()
