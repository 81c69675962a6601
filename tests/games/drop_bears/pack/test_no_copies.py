"""`copies = 0` leaves a card out of the deck."""

import gamenight
from gamenight.games.drop_bears.ai.lore import Lore
from tests.helpers import SMALL_BEARS, edited, play_on, refused, run

NO_STRING = ('"combination", copies = 2', '"combination", copies = 0')


def test_the_card_is_never_drawn_but_keeps_its_moves_and_its_place_in_the_tensor(tmp_path):
    whole = gamenight.load("drop-bears", pack=SMALL_BEARS)
    game = gamenight.load("drop-bears", pack=edited(SMALL_BEARS, tmp_path, NO_STRING))
    assert game.move_numbers == whole.move_numbers
    assert game.start(1).view(0)["deck"] == whole.start(1).view(0)["deck"] - 2
    for match in play_on(game.start(1), "greedy", 1, 30):
        assert "String" not in match.view(0)["cards"]
    assert len(match.seat(0).tensor()) == len(whole.start(1).seat(0).tensor())


def test_its_combination_is_warned_of_and_no_bot_collects_for_it(tmp_path):
    pack = edited(SMALL_BEARS, tmp_path, NO_STRING)
    warning = 'combination 1 (sling): it can never be made, because "String" has no copies.'
    assert warning in run("pack", "check", pack).out
    assert Lore(gamenight.load("drop-bears", pack=pack).unplayed.box).combinations == []


def test_a_type_with_no_copies_is_one_that_the_pack_lacks(tmp_path):
    no_food = ('"food", copies = 4', '"food", copies = 0')
    needs_food = ("{ discard = 2 }", '{ discard = 2, type = "food" }')
    checked = run("pack", "check", edited(SMALL_BEARS, tmp_path, no_food, needs_food))
    assert "it depends on a Food card, and the pack has none." in checked.out


def test_it_does_not_count_towards_the_opening_hands(tmp_path):
    fewer = [(f"copies = {n}", "copies = 0") for n in (16, 5)]
    assert "only 14 in all" in refused("pack", "check", edited(SMALL_BEARS, tmp_path, *fewer))
