"""Panic, unconsciousness, death, and new Campers."""

import pytest

from tests.games.drop_bears.positions import (
    FOUR_CARDS,
    LINE,
    RING,
    bears,
    camper,
    deciding,
    moves,
    play,
    position,
    tile,
    told,
    tracks,
    who,
)
from tests.helpers import state_of

NEWCOMER = f"echo {FOUR_CARDS}"


@pytest.mark.parametrize(
    ("roll", "spot"), list(enumerate([[0, -2], [2, -2], [2, 0], [0, 2], [-2, 2], [-2, 0]], 1))
)
def test_panic_follows_the_action_and_runs_two_tiles_the_way_of_the_d6(roll, spot):
    match = position(camper(cards="tonic", hr=3), tiles=RING, chance=f"{roll} scrub")
    play(match, "run", "go n", "go s")
    assert (who(match)["tile"], tile(match, "Scrub")["hex"]) == ("Scrub", spot)
    assert (tracks(match)[1], deciding(match)) == (3, 1)  # with no chance to play the Tonic


def test_a_heart_rate_that_falls_again_before_the_action_ends_is_no_panic():
    match = play(position(camper(hr=3), tiles={"n": "calm"}), "run", "go n", "reprieve", "go s")
    assert (tracks(match)[1], deciding(match)) == (2, 0)


def test_every_icon_on_the_way_applies_no_card_can_be_played_and_no_second_panic_follows():
    match = position(camper(cards="shield", hr=3), tiles={"s": "flat"}, chance="1 fright rocks")
    play(match, "run", "go s", "go n")
    assert (who(match)["tile"], tracks(match), who(match)["cards"]) == (
        "Rocks",
        (2, 3, 0),
        ["Shield"],
    )
    assert told(match).count("panics") == 1


def test_a_reprieve_during_a_panic_leaves_the_heart_rate_below_three():
    match = position(camper(hr=3), tiles={"s": "flat"}, chance="1 calm field")
    assert tracks(play(match, "run", "go s", "go n", "reprieve"))[1] == 2


def test_with_the_stack_empty_a_panic_stops_before_the_gap():
    match = position(camper(hr=3), tiles={"n": "flat"}, empty_stack=True, chance="2")
    assert (who(play(match, "run"))["tile"], tracks(match)[1], deciding(match)) == ("Home", 3, 1)


def test_the_direction_of_a_panic_can_be_rerolled():
    match = play(position(camper(hr=3, sp=1), tiles=LINE, chance="1 4"), "run", "go n", "go s")
    assert "will run north, onto Flat. Re-roll for 1 Survival Point?" in match.view(0)["prompt"]
    assert who(play(match, "reroll"))["tile"] == "Heath"


def test_panicking_onto_a_bear_hits_everybody_there_and_only_the_panicker_cannot_escape():
    match = position(
        camper(hr=3, sp=2),
        camper("flat", sp=2),
        tiles=LINE,
        bears={"brute": "flat"},
        chance="1 wound wound",
    )
    play(match, "run", "go s", "go n", "pass")
    assert (deciding(match), moves(match)) == (1, ["escape 1", "escape 2", "pass"])
    play(match, "pass", "pass", "pass")
    assert (who(match)["tile"], tracks(match)[0], tracks(match, 1)[0]) == ("Field", 2, 2)


def test_a_panic_in_the_bears_phase_leaves_the_bear_where_it_is_and_costs_no_turn():
    match = position(
        camper(hr=3), camper("moor"), tiles=LINE, bears={"plummet": "home"}, phase=2, chance="hr 1"
    )
    assert (who(match)["tile"], bears(match), deciding(match)) == ("Field", {"Plummet": "Home"}, 0)
    assert match.view(0)["turn"]["ap"] == 2


def test_at_six_a_camper_faints_without_a_panic_and_is_replaced():
    match = position(
        camper(cards="net", hr=3, sp=1), tiles={"n": "terror"}, chance=f"{NEWCOMER} 4 flat"
    )
    view = play(match, "scout", "go n").view(0)
    assert view["sleepers"] == [{"name": "Alpha", "tile": "Terror", "cards": ["Net"]}]
    assert (view["toll"], view["points"], "panics" in told(match)) == (0, 0, False)
    assert (who(match)["tile"], tracks(match), len(who(match)["cards"])) == ("Flat", (0, 0, 0), 4)
    assert deciding(match) == 1


def test_death_prevails_over_fainting():
    match = position(
        camper(wounds=5, hr=5), tiles={"n": "nest"}, chance=f"hr wound {NEWCOMER} 4 flat"
    )
    view = play(match, "scout", "go n").view(0)
    assert (view["toll"], view["sleepers"]) == (1, [])


@pytest.mark.parametrize(("roll", "is_woken"), [(2, False), (3, True)])
def test_waking_is_an_endeavour_of_three_or_more_that_earns_a_point(roll, is_woken):
    match = play(position(sleepers=[camper()], chance=str(roll)), "endeavour")
    assert (tracks(match)[2], match.view(0)["sleepers"] == []) == (is_woken, is_woken)
    assert "endeavour" not in moves(match)


def test_the_endeavour_is_for_the_tile_or_for_one_sleeper_on_it():
    sleepers = [camper("shed"), camper("shed"), camper()]
    match = play(position(camper("shed"), tiles={"n": "shed"}, sleepers=sleepers), "endeavour")
    assert moves(match) == ["wake charlie", "wake delta", "tile shed"]


def test_campers_there_pick_from_the_woken_ones_cards_and_the_rest_are_discarded():
    match = position(sleepers=[camper(cards="net snack tonic")], chance="6")
    play(match, "endeavour", "take net", "pass", "take tonic", "pass")
    assert (who(match)["cards"], who(match, 1)["cards"]) == (["Net"], ["Tonic"])
    assert match.view(0)["discards"] == ["Snack"]


@pytest.mark.parametrize(("lethal", "toll"), [(6, 1), (7, 0)])
def test_six_wounds_kill_and_the_points_and_cards_are_lost(lethal, toll):
    alpha = camper(cards="net", wounds=4, sp=3)
    match = position(alpha, tiles={"n": "rocks"}, chance=f"{NEWCOMER} 4 flat", lethal_wounds=lethal)
    view = play(match, "run", "go n").view(0)
    assert (view["toll"], view["points"], view["discards"]) == (toll, 3 - 3 * toll, ["Net"] * toll)
    assert view["fallen"] == [{"name": "Alpha", "tile": "Rocks"}] * toll


def test_one_death_more_than_there_are_players_loses_at_once():
    match = position(camper(wounds=4), tiles={"n": "rocks"})
    state_of(match).toll = 2
    assert play(match, "run", "go n").view(0)["ending"] == "death-toll"


def test_a_new_camper_sets_out_from_base_camp_or_a_campfire_past_any_bear():
    tiles = {"n": "rocks", "ne": "fire"}
    match = position(camper(wounds=4), tiles=tiles, bears={"brute": "fire"}, chance=f"{NEWCOMER} 6")
    assert moves(play(match, "run", "go n")) == ["tile home", "tile fire"]
    play(match, "tile fire")
    assert (who(match)["tile"], tracks(match), deciding(match)) == ("Rocks", (2, 0, 0), 1)


def test_a_spawn_move_onto_a_bear_provokes_no_attack():
    tiles = {"n": "rocks", "s": "flat"}
    match = position(camper(wounds=4), tiles=tiles, bears={"brute": "flat"}, chance=f"{NEWCOMER} 4")
    assert (who(play(match, "run", "go n"))["tile"], tracks(match)) == ("Flat", (0, 0, 0))


def test_all_damage_lands_then_campers_spawn_in_order_and_then_the_rest_panic():
    dying = camper(wounds=5)
    chance = f"wound hr echo {FOUR_CARDS} 1 delta {FOUR_CARDS} 4 1"
    match = position(
        dying, camper(hr=3), dying, tiles=LINE, bears={"brute": "home"}, phase=2, chance=chance
    )
    play(match, "pass", "pass", "pass")
    kinds = [
        e["kind"] for e in match.view(0)["log"] if e["kind"] in ("died", "spawned", "panicked")
    ]
    assert kinds == ["died", "died", "spawned", "spawned", "panicked"]


@pytest.mark.parametrize(("woken", "comes_back"), [(True, "charlie"), (False, "alpha")])
def test_an_empty_profile_deck_is_made_from_the_woken_or_else_the_dead(woken, comes_back):
    chance = f"{'6 ' * woken}{comes_back} {FOUR_CARDS} 4 flat"
    match = position(camper(wounds=4), tiles={"n": "rocks"}, sleepers=[camper()] * 3, chance=chance)
    if woken:
        play(match, "endeavour", "wake charlie")
    assert who(play(match, "run", "go n"))["name"] == comes_back.title()


def test_with_no_profile_left_a_seat_stays_empty_keeps_the_token_going_and_tries_each_turn():
    chance = f"6 charlie {FOUR_CARDS} 4 flat plummet blank"
    match = position(camper(hr=3), tiles={"n": "terror"}, sleepers=[camper()] * 3, chance=chance)
    assert who(play(match, "scout", "go n"))["name"] is None
    play(match, "endeavour", "wake charlie", "rest")
    assert (match.view(0)["expert"], who(match)["name"]) == (1, None)
    play(match, "heal")
    assert (who(match)["name"], match.view(0)["expert"]) == ("Charlie", 0)
