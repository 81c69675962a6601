"""Twenty ordinary cards. Each does all that its wording says, and no more."""

from functools import partial

import pytest

from tests.games.drop_bears import positions
from tests.games.drop_bears.positions import (
    FOUR_CARDS,
    LINE,
    all_rolled,
    ap,
    bears,
    camper,
    deciding,
    moves,
    parts_in,
    play,
    small_pack_with,
    tile,
    tracks,
    who,
)

CARDS = parts_in("twenty-cards")["cards"]
PACK = small_pack_with(cards=[card | {"copies": 2} for card in CARDS])
position = partial(positions.position, pack=PACK)
SCRUB, SHED = {"n": "scrub"}, {"n": "shed"}


def discards(match):
    return match.view(None)["discards"]


def test_there_are_twenty_and_none_is_left_to_the_players_or_could_never_happen():
    assert len(CARDS) == 20
    assert not any(card.is_by_hand for card in PACK.cards)
    assert [fault for fault in PACK.warnings() if fault.code == "never-happens"] == []


# Food


def test_vegemite_toast_repeats_an_action_and_costs_no_point():
    match = play(position(camper(cards="vegemite-toast", hr=3)), "rest", "play vegemite-toast")
    assert (tracks(play(match, "rest")), ap(match)) == ((0, 1, 0), 1)
    assert ("rest" in moves(match), discards(match)) == (False, ["Vegemite Toast"])


def test_vegemite_toast_gives_a_whole_heal_but_only_a_way_out_from_under_a_bear():
    match = play(position(camper(cards="vegemite-toast", wounds=2)), "heal", "play vegemite-toast")
    assert tracks(play(match, "heal")) == (0, 0, 0)
    match = position(camper(cards="vegemite-toast"), bears={"brute": "home"})
    assert moves(play(match, "play vegemite-toast")) == ["scout", "run", "pass"]


def test_an_energy_drink_gives_two_points_and_raises_the_heart_rate_when_this_turn_ends():
    match = play(
        position(camper(cards="energy-drink", hr=1), chance="plummet blank"), "play energy-drink"
    )
    assert (ap(match), tracks(match)) == (4, (0, 1, 0))
    assert "rest" not in moves(play(match, "rest"))
    assert tracks(play(match, "heal", "end")) == (0, 2, 0)
    assert tracks(play(match, "heal", "heal", "heal"))[1] == 2


def test_an_energy_drink_can_end_in_a_panic():
    match = position(camper(cards="energy-drink", hr=2), tiles=LINE, chance="1")
    play(match, "play energy-drink", "heal", "end")
    assert (who(match)["tile"], tracks(match), deciding(match)) == ("Field", (0, 3, 0), 1)


def steak(**where):
    """The Bears' phase after a steak is laid on the Flat, by one of two Campers at Home."""
    pair = camper(cards="raw-steak"), camper("heath")
    match = play(position(*pair, tiles=LINE, **where), "play raw-steak")
    assert moves(match) == ["tile flat", "tile moor"]
    return play(match, "tile flat", "heal", "heal")


def test_raw_steak_draws_only_the_nearest_bear_which_does_not_attack():
    match = steak(bears={"critic": "moor", "brute": "field"}, chance="wound")
    assert bears(play(match, "pass"))["Brute"] == "Flat"
    assert (tracks(match)[0] + tracks(match, 1)[0], discards(match)) == (1, ["Raw Steak"])


def test_raw_steak_is_not_lost_when_a_further_bear_acts_first_and_ends_up_nearer():
    pair = camper(cards="raw-steak", wounds=1), camper("heath", wounds=0)
    match = position(
        *pair, tiles=LINE, bears={"plummet": "trees", "critic": "lawn"}, expert=0, chance="blank"
    )
    play(match, "play raw-steak", "tile flat", "heal", "heal")
    assert bears(match) == {"Plummet": "Home", "Critic": "Flat"}


def test_raw_steak_brings_a_bear_down_from_the_trees_for_one_phase_only():
    match = steak(bears={"brute": "trees"}, chance="critic wound blank blank")
    assert (bears(match), tracks(match)) == ({"Brute": "Flat"}, (0, 0, 0))
    play(match, "heal", "heal")
    assert (bears(match)["Brute"], tracks(match)[0]) == ("Home", 1)


def test_trail_mix_gives_a_run_that_is_free_and_calm_but_the_next_run_is_not():
    match = position(camper(cards="trail-mix"), tiles=LINE)
    play(match, "play trail-mix", "run", "go n", "go n")
    assert (who(match)["tile"], tracks(match), ap(match)) == ("Field", (0, 0, 0), 2)
    assert tracks(play(match, "run", "go s", "go s")) == (0, 1, 0)


def test_trail_mix_does_not_stop_the_icons_of_a_run():
    match = position(camper(cards="trail-mix"), tiles={"n": "rocks", "n n": "fright"})
    assert tracks(play(match, "play trail-mix", "run", "go n", "go n")) == (2, 1, 0)


def test_a_thermos_gives_its_holder_a_point_in_every_turn():
    match = position(camper(cards="thermos"), camper("flat"), tiles=LINE)
    assert (ap(match), "play thermos" in moves(match)) == (3, False)
    assert (deciding(play(match, "heal", "end")), ap(match)) == (1, 2)
    assert (deciding(play(match, "heal", "heal")), ap(match)) == (0, 3)
    assert ap(position(camper(cards="thermos thermos"))) == 4


# Medicine


def mauled(cards, chance, **given):
    pair = camper(cards=cards, **given), camper("lawn")
    return position(*pair, tiles=LINE, bears={"brute": "home"}, phase=2, chance=chance)


def test_an_adrenaline_shot_leaves_five_wounds_however_many_were_dealt():
    match = play(mauled("adrenaline-shot", "critical critical", wounds=5), "play adrenaline-shot")
    assert (who(match)["name"], tracks(match), match.view(None)["toll"]) == ("Alpha", (5, 0, 0), 0)
    assert discards(match) == ["Adrenaline Shot"]


def test_an_adrenaline_shot_is_offered_only_at_death_and_may_be_declined():
    match = mauled("adrenaline-shot", "wound blank", wounds=4)
    assert (match.view(None)["phase"], who(match)["cards"]) == (3, ["Adrenaline Shot"])
    match = mauled("adrenaline-shot", f"wound blank echo {FOUR_CARDS} 4", wounds=5)
    assert play(match, "pass").view(None)["toll"] == 1


def test_a_sedative_calms_at_once_and_leaves_one_point_in_the_next_turn_only():
    match = position(
        camper(cards="sedative thermos", hr=3), camper("flat"), tiles=LINE, chance="plummet blank"
    )
    assert (tracks(play(match, "play sedative")), ap(match)) == ((0, 0, 0), 3)
    play(match, "heal", "end", "heal", "heal")
    assert (deciding(match), ap(match), "heal" in moves(match)) == (0, 1, False)
    play(match, "rest")
    assert (match.view(None)["phase"], deciding(match), ap(match)) == (5, 0, 3)


@pytest.mark.parametrize(("pips", "healed"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_bush_medicine_heals_half_of_a_roll_rounded_up(pips, healed):
    match = position(camper(cards="bush-medicine", wounds=4), chance=str(pips))
    assert tracks(play(match, "play bush-medicine")) == (4 - healed, 0, 0)


def test_bush_medicine_can_be_rerolled_and_stops_at_no_wounds():
    match = position(camper(cards="bush-medicine", wounds=2, sp=1), chance="1 6")
    assert tracks(play(match, "play bush-medicine", "reroll")) == (0, 0, 0)


def test_a_good_deed_heals_a_tile_mate_and_pays_its_user():
    three = camper(cards="good-deed", wounds=3), camper(wounds=3), camper("flat", wounds=3)
    match = play(position(*three, tiles=LINE), "play good-deed")
    assert [tracks(match, each) for each in range(3)] == [(3, 0, 1), (1, 0, 0), (3, 0, 0)]


def test_a_good_deed_needs_a_wounded_tile_mate():
    three = camper(cards="good-deed", wounds=3), camper(), camper("flat", wounds=3)
    assert "play good-deed" not in moves(position(*three, tiles=LINE))


# Gear


def test_a_bike_helmet_halves_each_critical_of_one_roll_for_its_wearer():
    match = position(
        camper(cards="bike-helmet"), bears={"brute": "home"}, phase=2, chance="critical critical"
    )
    play(match, "pass", "pass", "play bike-helmet")
    assert (tracks(match), tracks(match, 1), who(match)["effects"]) == ((2, 0, 0), (4, 0, 0), [])


def test_a_bike_helmet_works_on_any_attack_dice_and_is_kept_without_a_critical():
    match = position(camper(cards="bike-helmet"), tiles={"n": "nest"}, chance="critical wound")
    assert tracks(play(match, "scout", "go n", "play bike-helmet")) == (2, 0, 0)
    match = mauled("bike-helmet", "wound hr")
    assert (tracks(match), who(match)["cards"]) == ((1, 1, 0), ["Bike Helmet"])


def test_a_bear_trap_sends_the_first_bear_away_before_it_attacks_and_not_the_second():
    match = position(
        camper(cards="bear-trap"), bears={"brute": "trees", "plummet": "trees"}, chance="wound"
    )
    assert discards(play(match, "play bear-trap")) == []
    play(match, "heal", "heal")
    assert (bears(match), tracks(match)) == ({"Brute": None, "Plummet": "Home"}, (1, 0, 0))
    assert discards(match) == ["Bear Trap"]


def test_a_bear_trap_stays_on_its_tile_when_its_user_leaves():
    pair = camper(cards="bear-trap"), camper("flat")
    match = position(*pair, tiles=LINE, bears={"plummet": "trees"}, chance="wound")
    play(match, "play bear-trap", "scout", "go n", "rest", "heal")
    assert (bears(match), tracks(match)[0], discards(match)) == ({"Plummet": "Flat"}, 1, [])


def test_a_flare_gun_sends_away_every_bear_within_two_tiles_and_no_other():
    around = {"brute": "home", "critic": "field", "plummet": "lawn"}
    match = position(camper(cards="flare-gun"), camper(), camper(), tiles=LINE, bears=around)
    assert bears(play(match, "play flare-gun")) == {
        "Brute": None,
        "Critic": None,
        "Plummet": "Lawn",
    }
    match = position(camper(cards="flare-gun"), tiles=LINE, bears={"brute": "lawn"})
    assert "play flare-gun" not in moves(match)


def test_an_air_horn_moves_a_bear_which_then_misses_one_phase():
    match = position(
        camper(cards="air-horn"),
        camper("heath"),
        tiles=LINE,
        bears={"plummet": "field"},
        chance="critic wound blank",
    )
    assert moves(play(match, "play air-horn")) == ["tile flat", "tile lawn"]
    play(match, "tile flat", "heal", "heal")
    assert (bears(match), tracks(match)) == ({"Plummet": "Flat"}, (0, 0, 0))
    play(match, "heal", "heal")
    assert (bears(match)["Plummet"], tracks(match)[0]) == ("Home", 1)


def test_an_air_horn_stops_only_its_own_bear_and_cannot_reach_the_trees():
    around = {"brute": "home", "plummet": "trees"}
    match = position(camper(cards="air-horn"), tiles=LINE, bears=around, chance="wound")
    play(match, "play air-horn", "tile flat", "heal", "heal")
    assert (bears(match), tracks(match)[0]) == ({"Brute": "Flat", "Plummet": "Home"}, 1)
    match = position(camper(cards="air-horn"), tiles=LINE, bears={"brute": "trees"})
    assert "play air-horn" not in moves(match)


def test_a_whistle_brings_a_chosen_camper_one_tile_nearer_through_its_icons():
    three = camper(cards="whistle"), camper("field"), camper("heath")
    match = play(position(*three, tiles=LINE | {"s": "fright"}), "play whistle")
    assert moves(match) == ["camper bravo", "camper charlie"]
    play(match, "camper charlie")
    assert [who(match, each)["tile"] for each in range(3)] == ["Home", "Field", "Fright"]
    assert tracks(match, 2) == (0, 1, 0)


def test_a_whistle_moves_nobody_who_is_there_already_or_onto_a_bear():
    three = camper(cards="whistle"), camper(), camper("field")
    assert "play whistle" not in moves(position(*three, tiles=LINE, bears={"brute": "flat"}))


def test_a_multi_tool_adds_one_to_three_rolls_and_is_then_discarded():
    cards = "multi-tool vegemite-toast vegemite-toast"
    match = position(camper("shed", cards), tiles=SHED, chance="4 1 1 critic blank 2")
    assert tile(play(match, "endeavour"), "Shed")["values"] == [3]
    assert "Multi-tool" in who(play(match, "play vegemite-toast", "endeavour"))["cards"]
    play(match, "play vegemite-toast", "endeavour")
    assert (who(match)["cards"], "Multi-tool" in discards(match)) == ([], True)


def test_a_multi_tool_helps_to_wake_and_helps_only_its_holder():
    match = position(camper(cards="multi-tool"), sleepers=[camper(name="echo")], chance="2")
    assert play(match, "endeavour").view(None)["sleepers"] == []
    match = position(camper("shed"), camper(cards="multi-tool"), tiles=SHED, chance="2")
    assert tile(play(match, "endeavour"), "Shed")["values"] == [3, 5]


def test_a_big_rucksack_lets_its_holder_carry_seven_cards_and_not_eight():
    match = position(
        camper("scrub", f"big-rucksack pebble {FOUR_CARDS}"), tiles=SCRUB, chance="net"
    )
    assert len(who(play(match, "search"))["cards"]) == 7
    full = position(camper("scrub", f"big-rucksack net pebble {FOUR_CARDS}"), tiles=SCRUB)
    assert moves(play(full, "search"))[-1] == "pass"


def test_whoever_gives_up_a_big_rucksack_discards_down_to_five():
    pair = camper(cards=f"big-rucksack string string {FOUR_CARDS}"), camper()
    match = play(position(*pair), "trade", "give big-rucksack")
    play(match, "done", "accept", "discard string")
    assert (len(who(match)["cards"]), who(match, 1)["cards"]) == (5, ["Big Rucksack"])


def test_a_metal_detector_draws_a_second_card_in_a_search_but_not_from_a_backpack():
    tiles = {"n": "scrub", "n n": "bag"}
    match = position(camper("scrub", "metal-detector"), tiles=tiles, chance="net snack tonic")
    assert who(play(match, "search"))["cards"] == ["Snack", "Net", "Metal Detector"]
    assert (len(who(play(match, "scout", "go n"))["cards"]), all_rolled(match)) == (4, True)


def test_a_metal_detector_keeps_to_the_carrying_limit():
    match = position(camper("scrub", "metal-detector" + " pebble" * 3), tiles=SCRUB, chance="net")
    assert len(who(play(match, "search", "pass"))["cards"]) == 5


@pytest.mark.parametrize(("others_at", "points"), [("home", 3), ("flat", 1)])
def test_a_satellite_phone_pays_its_user_for_each_conscious_camper_there(others_at, points):
    three = camper(cards="satellite-phone"), camper(others_at), camper(others_at)
    match = play(
        position(*three, tiles=LINE, sleepers=[camper(name="echo")]), "play satellite-phone"
    )
    assert [tracks(match, each)[2] for each in range(3)] == [points, 0, 0]


# Exploration


def test_a_compass_chooses_the_direction_of_a_panic_with_no_roll_and_is_kept():
    match = play(position(camper(cards="compass", hr=3), tiles=LINE), "run", "go n", "go s")
    assert moves(match) == ["go n", "go ne", "go se", "go s", "go sw", "go nw"]
    play(match, "go s")
    assert (who(match)["tile"], tracks(match), who(match)["cards"]) == (
        "Heath",
        (0, 3, 0),
        ["Compass"],
    )


def test_a_compass_steers_nobody_else():
    match = position(camper(hr=3), camper(cards="compass"), tiles=LINE, chance="1")
    assert who(play(match, "run", "go n", "go s"))["tile"] == "Field"


def test_an_old_map_leads_to_any_campfire_printed_or_lit_however_far():
    pair = camper("lawn", "flint"), camper(cards="old-map")
    match = position(*pair, tiles=LINE | {"s s s": "fire"})
    assert moves(play(match, "play flint", "heal", "play old-map")) == ["tile lawn", "tile fire"]
    assert (who(play(match, "tile fire"), 1)["tile"], ap(match)) == ("Fire", 2)


@pytest.mark.parametrize("where", [{}, {"tiles": {"n": "fire"}, "bears": {"brute": "fire"}}])
def test_an_old_map_needs_a_campfire_with_no_bear(where):
    assert "play old-map" not in moves(position(camper(cards="old-map"), **where))
