"""The questions that a browser answers for its player, and the setting for them."""

from playwright.sync_api import expect

import gamenight
from tests.helpers import SMALL_BEARS
from tests.server.tables.test_routine_answers import before_a_routine_question


def at_step(me, step):
    expect(me.page.locator("#table")).to_have_attribute("data-step", str(step))


def test_the_setting_is_on_at_first_and_is_kept_after_a_reload(person):
    me = person()
    me.open_match(before_a_routine_question()[0])
    me.press("Seats")
    box = me.page.get_by_role("checkbox", name="Do not ask me about")
    expect(box).to_be_checked()
    with me.page.expect_response("**/asking"):
        box.uncheck()
    me.page.reload()
    me.press("Seats")
    expect(box).not_to_be_checked()


def test_a_shared_device_can_undo_the_move_that_ended_the_last_players_turn(person):
    game = gamenight.load("drop-bears", 2, SMALL_BEARS)
    match = game.start(1)
    match.play(0, "heal")
    while match.waiting == [0]:
        match.play(0, "end")
    me = person()
    me.open_match(match, ["you", "you"])
    me.press("Undo for Player 1")
    at_step(me, len(match.steps) - 2)
    expect(me.page.locator("#table")).to_have_attribute("data-seat", "0")
