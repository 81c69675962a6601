"""A Camper's actions and free actions."""

import pytest

import gamenight
from gamenight.terminal.choice_matching import meant
from tests.games.drop_bears.positions import (
    FOUR_CARDS,
    LINE,
    RING,
    camper,
    deciding,
    discard_the_deck,
    moves,
    play,
    position,
    tile,
    tracks,
    who,
)


def refusal(match, move):
    with pytest.raises(gamenight.IllegalMove) as error:
        play(match, move)
    return str(error.value).split(": ", 1)[1].split(". Use")[0]


def test_two_different_actions_must_be_taken_and_heal_takes_both_points():
    match = position(camper(wounds=2, hr=2))
    assert moves(match) == ["scout", "run", "rest", "heal"]
    assert refusal(match, "end") == "both Action Points must be spent first"
    assert moves(play(match, "rest")) == ["scout", "run"]
    assert refusal(match, "rest") == "that action has been taken this turn"
    assert tracks(match) == (2, 1, 0)
    match = play(position(camper(wounds=2)), "heal")
    assert (tracks(match), deciding(match)) == ((1, 0, 0), 1)


@pytest.mark.parametrize("action", ["rest", "heal"])
def test_resting_and_healing_at_zero_are_legal_and_stop_at_zero(action):
    assert tracks(play(position(), action)) == (0, 0, 0)


def test_a_turn_ends_when_no_paid_action_is_left():
    match = play(position(empty_stack=True), "rest")
    assert deciding(match) == 1


def test_on_a_bears_tile_only_leaving_and_free_actions_are_allowed():
    match = position(
        camper("scrub", "tonic", sp=2, wounds=1, hr=1),
        tiles={"n": "scrub"},
        bears={"brute": "scrub"},
    )
    assert moves(match) == ["scout", "run", "ability", "play tonic"]
    assert refusal(match, "rest") == "with a Bear here, an action must take you off the tile"


def test_scouting_enters_a_known_tile_or_reveals_one_before_its_side_is_chosen():
    match = position(tiles={"n": "flat", "s": "moor"}, bears={"brute": "moor"}, chance="field")
    assert moves(play(match, "scout")) == ["go n", "explore"]
    assert refusal(match, "go s") == "a Bear is there"
    assert play(match, "explore").view(0)["revealed"]["name"] == "Field"
    assert moves(match) == ["place ne", "place se", "place sw", "place nw"]
    play(match, "place ne", "run")
    assert (who(match)["tile"], tile(match, "Field")["hex"]) == ("Field", [1, -1])
    assert moves(match) == ["go sw", "go nw", "explore"]  # it touches Flat too


def test_with_the_stack_empty_no_tile_is_placed():
    assert moves(play(position(tiles=LINE, empty_stack=True), "scout")) == ["go n", "go s"]


def test_a_run_is_two_steps_that_may_double_back_and_raises_the_heart_rate_first():
    match = play(position(tiles=LINE), "run")
    assert tracks(match) == (0, 1, 0)
    assert moves(play(match, "go n")) == ["go n", "go s", "explore"]
    assert who(play(match, "go s"))["tile"] == "Home"
    assert "scout" in moves(match)


def test_a_run_stops_if_its_second_step_is_blocked():
    match = position(tiles={"n": "flat"}, bears={"brute": "home"}, empty_stack=True)
    assert (who(match)["tile"], moves(match)) == ("Home", ["scout", "run"])
    assert who(play(match, "run"))["tile"] == "Flat"


def test_rest_gives_two_at_a_campfire_be_it_an_icon_or_a_token():
    assert tracks(play(position(camper("fire", hr=3), tiles={"n": "fire"}), "rest"))[1] == 1
    assert tracks(play(position(camper(cards="flint", hr=3)), "play flint", "rest"))[1] == 1


def test_there_are_only_two_campfire_tokens():
    match = position(camper(cards="flint " * 3), tiles=LINE)
    assert "play flint" not in moves(play(match, "play flint"))
    play(match, "scout", "go n", "play flint", "run", "go n", "go n")
    assert (who(match)["cards"], deciding(match)) == (["Flint"], 1)


def test_search_draws_a_card_on_its_icon_and_never_expires():
    match = position(camper("scrub"), camper("scrub"), tiles={"n": "scrub"}, chance="string pebble")
    assert who(play(match, "search"))["cards"] == ["String"]
    assert tile(match, "Scrub")["icons"] == {"search": 1}
    assert refusal(position(), "search") == "this tile has no Search icon"


def test_a_full_inventory_may_discard_to_search_and_never_discards_at_will():
    match = position(camper("scrub", FOUR_CARDS + "shield"), tiles={"n": "scrub"}, chance="net")
    assert not any(move.startswith("discard") for move in moves(match))
    assert moves(play(match, "search")) == ["discard pebble", "discard shield", "pass"]
    assert who(play(match, "discard shield"))["cards"] == ["Pebble"] * 4 + ["Net"]


@pytest.mark.parametrize(("roll", "left"), [(2, [3, 5]), (3, [5]), (4, [5]), (5, [3]), (6, [3])])
def test_an_endeavour_covers_the_highest_value_that_it_meets(roll, left):
    match = play(position(camper("shed"), tiles={"n": "shed"}, chance=str(roll)), "endeavour")
    assert (tile(match, "Shed")["values"], tracks(match)[2]) == (left, 0)


def test_the_last_value_rewards_every_camper_there_once():
    there = camper("shed")
    match = position(there, there, camper(), tiles={"n": "shed"}, chance="6 3 string pebble")
    play(match, "endeavour", "rest", "endeavour")
    assert [(tracks(match, n)[2], who(match, n)["cards"]) for n in range(3)] == [
        (2, ["String"]),
        (2, ["Pebble"]),
        (0, []),
    ]
    assert "endeavour" not in moves(play(match, "rest", "end", "heal"))


def test_an_ability_costs_two_points_each_time_on_its_owners_turn():
    match = position(camper(wounds=3, sp=5))
    assert tracks(play(match, "ability", "ability")) == (1, 0, 1)
    assert refusal(match, "ability") == "you cannot pay for it"


def test_an_ability_with_a_timing_of_its_own_still_waits_for_its_owners_turn():
    bravo = camper(name="bravo", sp=2)
    match = play(position(bravo, tiles={"n": "fright"}), "scout", "go n")
    assert tracks(play(match, "ability")) == (0, 0, 0)
    match = position(bravo, bears={"plummet": "home"}, phase=2, chance="hr")
    assert tracks(play(match, "pass")) == (0, 1, 2)


def test_free_actions_come_before_between_and_after_actions_but_never_within_one():
    match = position(camper(cards="tonic tonic", hr=2), camper("moor"), tiles=LINE)
    assert "play tonic" not in moves(play(match, "play tonic", "run", "go n"))
    assert moves(play(match, "go n", "rest")) == ["end", "play tonic"]


def test_extra_action_points_are_optional_and_repeat_no_action():
    match = play(position(camper(cards="snack"), tiles=LINE), "play snack", "rest", "scout", "go n")
    assert moves(match) == ["run", "end"]


def test_a_kept_card_has_its_uses_each_round():
    match = play(
        position(camper(cards="treadmill"), camper("flat"), tiles=LINE), *["play treadmill"] * 9
    )
    assert refusal(match, "play treadmill") == "it has no use left this round"
    play(match, "rest", "rest", "end", "heal", "heal")
    assert "play treadmill" in moves(match)


def test_no_turn_has_more_than_fifty_free_actions():
    match = play(position(camper(cards="treadmill " * 5)), *["play treadmill"] * 45)
    assert "trade" in moves(play(match, *["trade", "pass"] * 4))
    assert moves(play(match, "trade", "pass")) == ["scout", "run", "rest", "heal"]


def test_only_your_own_cards_can_be_played_and_everybody_sees_them():
    match = position(camper(), camper(cards="snack"))
    assert refusal(match, "play snack") == "you do not hold it"
    assert match.view(0)["campers"][1]["cards"] == ["Snack"]


def test_a_card_is_discarded_after_its_effect_and_an_empty_deck_is_reshuffled():
    match = position(camper(cards="net"), chance="string")
    discard_the_deck(match)
    view = play(match, "play net").view(0)
    assert (who(match)["cards"], view["discards"], view["deck"]) == (["String"], ["Net"], 33)


def test_a_card_that_could_do_nothing_is_not_offered():
    assert refusal(position(camper(cards="tonic")), "play tonic") == "it could do nothing now"


@pytest.mark.parametrize("typed", ["n", "north", "go North"])
def test_a_direction_can_be_typed_in_full(typed):
    match = play(position(tiles=RING), "scout")
    assert meant(typed, moves(match), match.game.spelt_out) == "go n"
    assert meant("north-west", moves(match), match.game.spelt_out) == "go nw"


def test_a_combination_needs_all_its_parts_in_one_inventory():
    match = position(camper(cards="pebble"), camper(cards="string"))
    assert refusal(match, "play pebble") == "it works only when combined"
    assert "combine sling" not in moves(match)
    play(match, "trade", "take string", "done", "accept", "combine sling")
    assert (tracks(match)[2], match.view(0)["discards"]) == (1, ["Pebble", "String"])


def test_a_trade_needs_a_shared_tile_a_card_and_consent_and_happens_all_at_once():
    assert "trade" not in moves(position(camper("flat", "snack"), tiles=LINE))
    match = play(position(camper(cards="snack tonic"), camper(cards="net")), "trade")
    assert "done" not in moves(match)
    play(match, "give snack", "give tonic", "take net", "done")
    assert (match.waiting, who(match)["cards"]) == ([1], ["Snack", "Tonic"])
    assert who(play(match, "pass"))["cards"] == ["Snack", "Tonic"]
    play(match, "trade", "give snack", "give tonic", "take net", "done", "accept")
    assert (who(match)["cards"], who(match, 1)["cards"]) == (["Net"], ["Snack", "Tonic"])


def test_a_trade_leaves_nobody_with_more_than_five():
    match = play(
        position(camper(cards="snack"), camper(cards="pebble " * 5)), "trade", "give snack"
    )
    assert "done" not in moves(match)
    assert "done" in moves(play(match, "take pebble"))


def test_a_die_is_rerolled_once_for_a_point_and_the_new_result_stands():
    match = position(camper("shed", sp=2), camper("shed", sp=2), tiles={"n": "shed"}, chance="6 1")
    assert moves(play(match, "endeavour")) == ["reroll", "pass"]
    play(match, "reroll")
    assert (tile(match, "Shed")["values"], tracks(match)[2], "rest" in moves(match)) == (
        [3, 5],
        1,
        True,
    )
