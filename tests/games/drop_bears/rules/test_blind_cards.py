"""Cards, abilities and Bears that were invented from the rulebook alone, each as it is worded."""

import random
from functools import partial

import pytest

from gamenight.games.drop_bears.pack.schema import DropBearsPack
from gamenight.packs.loading import check_pack, read_pack
from tests.games.drop_bears import positions
from tests.games.drop_bears.positions import (
    LINE,
    ap,
    bears,
    camper,
    deciding,
    game_of,
    moves,
    parts_in,
    play,
    small_pack_with,
    tile,
    tracks,
    who,
)
from tests.helpers import SMALL_BEARS, state_of

PARTS = parts_in("blind-cards")
PACK = small_pack_with(**PARTS)
position = partial(positions.position, pack=PACK)


def test_nothing_in_them_could_never_happen():
    assert [fault for fault in PACK.warnings() if fault.code == "never-happens"] == []


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_a_night_can_be_played_with_a_box_of_nothing_else(players):
    box = check_pack(DropBearsPack, read_pack(SMALL_BEARS) | PARTS, "the test's pack")
    assert (len(box.cards), len(box.campers), len(box.bears)) == (30, 5, 5)
    game, played = game_of(players, box), set()
    for seed in range(4):
        match, choose = game.start(seed), random.Random(seed).choice
        while match.waiting:
            played.add(move := choose(moves(match)))
            play(match, move)
        assert match.view(None)["ending"] is not None
    assert {"play", "combine", "ability", "hand"} <= {move.split()[0] for move in played}


# Food


def test_the_lamington_gives_a_point_but_no_repeat():
    match = play(position(camper(cards="squashed-lamington")), "rest", "play squashed-lamington")
    assert (ap(match), "heal" in moves(match), "rest" in moves(match)) == (2, True, False)


def test_the_meat_pie_gives_a_second_run_for_no_point():
    match = play(position(camper(cards="servo-meat-pie"), tiles=LINE), "run", "go n", "go n")
    play(match, "play servo-meat-pie", "run", "go s", "go s")
    assert (who(match)["tile"], tracks(match), ap(match)) == ("Home", (0, 2, 0), 1)


def test_billy_tea_lets_each_camper_on_the_tile_rest():
    three = camper(cards="billy-tea", hr=2), camper(hr=2), camper("flat", hr=2)
    match = play(position(*three, tiles=LINE), "play billy-tea", "rest", "rest")
    assert ([tracks(match, each)[1] for each in range(3)], ap(match)) == ([1, 1, 2], 2)


def test_iced_coffee_allows_one_action_four_times_and_then_raises_the_heart_rate():
    match = position(camper(cards="triple-shot-iced-coffee", hr=3))
    play(match, "play triple-shot-iced-coffee", *["rest"] * 4)
    assert (tracks(match), deciding(match)) == ((0, 2, 0), 1)


def test_scroggin_gives_a_search_or_an_endeavour_with_one_added_to_that_roll_only():
    match = position(camper("scrub", "bag-of-scroggin"), tiles={"n": "scrub"}, chance="snack")
    assert who(play(match, "play bag-of-scroggin", "option 1", "search"))["cards"] == ["Snack"]
    match = position(camper("shed", "bag-of-scroggin"), tiles={"n": "shed"}, chance="4 2")
    play(match, "play bag-of-scroggin", "option 2", "endeavour", "endeavour")
    assert (tile(match, "Shed")["values"], ap(match)) == ([3], 1)


def test_the_snags_draw_the_next_bear_within_two_tiles_which_does_not_attack():
    pair = camper(cards="last-nights-snags"), camper("moor")
    match = position(*pair, tiles=LINE, bears={"brute": "field"})
    play(match, "play last-nights-snags", "scout", "go n", "heal", "heal")
    assert (bears(match), tracks(match)) == ({"Brute": "Home"}, (0, 0, 0))
    assert match.view(None)["discards"] == ["Last Night's Snags"]


# Medicine


def test_the_bandage_treats_its_holder_or_a_tile_mate():
    three = (
        camper(cards="compression-bandage", wounds=1),
        camper(wounds=3),
        camper("flat", wounds=3),
    )
    match = play(position(*three, tiles=LINE), "play compression-bandage")
    assert moves(match) == ["camper alpha", "camper bravo"]
    assert tracks(play(match, "camper bravo"), 1) == (1, 0, 0)


def test_the_paper_bag_stops_a_panic_in_the_bears_phase():
    pair = camper(cards="paper-bag", hr=3), camper("lawn")
    match = position(*pair, tiles=LINE, bears={"brute": "home"}, phase=2, chance="hr hr")
    assert (tracks(play(match, "play paper-bag")), who(match)["tile"]) == ((0, 2, 0), "Home")


def test_the_rub_makes_a_bear_pick_its_user_over_its_priorities():
    pair = camper("flat", "eucalyptus-rub", wounds=1, hr=1), camper("moor", wounds=4)
    match = position(*pair, tiles=LINE, bears={"brute": "trees"}, chance="blank blank")
    play(match, "play eucalyptus-rub", "heal", "heal")
    assert (bears(match), tracks(match)) == ({"Brute": "Flat"}, (0, 0, 0))


def test_smelling_salts_wake_a_camper_on_the_next_tile_but_no_further():
    asleep = camper("flat", name="echo"), camper("field", name="delta")
    match = position(camper(cards="smelling-salts"), tiles=LINE, sleepers=asleep)
    left = play(match, "play smelling-salts").view(None)["sleepers"]
    assert ([each["name"] for each in left], tracks(match)) == (["Delta"], (0, 0, 1))


@pytest.mark.parametrize(
    ("pips", "wounds", "hr"), [(1, 4, 1), (2, 3, 0), (4, 3, 0), (5, 1, 0), (6, 1, 0)]
)
def test_the_painkillers_follow_their_table(pips, wounds, hr):
    match = position(camper(cards="out-of-date-painkillers", wounds=4), chance=str(pips))
    assert tracks(play(match, "play out-of-date-painkillers")) == (wounds, hr, 0)


# Gear


def test_the_boots_ignore_one_terrain_icon_on_each_entry():
    match = position(camper(cards="steel-capped-boots"), tiles={"n": "rocks"})
    assert tracks(play(match, "run", "go n", "go s")) == (1, 1, 0)


@pytest.mark.parametrize(("pips", "bear", "wounds"), [(3, None, 0), (2, "Flat", 1)])
def test_the_cricket_bat_sends_a_bear_away_or_hurts(pips, bear, wounds):
    match = position(
        camper(cards="cricket-bat"), tiles=LINE, bears={"brute": "flat"}, chance=str(pips)
    )
    play(match, "play cricket-bat")
    assert (bears(match)["Brute"], tracks(match)[0]) == (bear, wounds)


@pytest.mark.parametrize(("bear", "hr"), [("field", 1), ("flat", 0), ("lawn", 0)])
def test_the_walkie_talkie_sends_a_point_once_and_frightens_a_camper_beside_a_bear(bear, hr):
    pair = camper("heath", "walkie-talkie", sp=1), camper("flat")
    match = position(*pair, tiles=LINE, bears={"brute": bear})
    play(match, "play walkie-talkie", "option 2")
    assert (tracks(match), tracks(match, 1)) == ((0, 0, 0), (0, hr, 1))
    assert (who(match)["cards"], "play walkie-talkie" in moves(match)) == (["Walkie-Talkie"], False)


def test_the_walkie_talkie_sends_a_card():
    match = position(camper("heath", "walkie-talkie pebble"), camper("flat"), tiles=LINE)
    assert who(play(match, "play walkie-talkie", "option 1", "give pebble"), 1)["cards"] == [
        "Pebble"
    ]


def test_flint_and_steel_lights_a_fire_and_moves_one_only_if_both_are_lit():
    holder = camper(cards="flint-and-steel flint flint-and-steel")
    match = play(position(holder, tiles=LINE), "play flint", "scout", "go n")
    play(match, "play flint-and-steel", "run", "go n", "go n", "play flint-and-steel")
    assert moves(match) == ["tile home", "tile flat"]
    lit = play(match, "tile home").view(None)["map"]
    assert [each["name"] for each in lit if each["icons"]] == ["Flat", "Lawn"]


@pytest.mark.parametrize(
    ("start", "chance", "wounds", "is_kept"),
    [
        ("trees", "wound", 2, True),
        ("flat", "wound wound", 3, True),
        ("trees", "critical", 3, False),
    ],
)
def test_the_helmet_takes_a_die_from_a_drop_until_a_critical(start, chance, wounds, is_kept):
    pair = camper(cards="fork-studded-bike-helmet", wounds=1), camper("heath")
    match = position(*pair, tiles=LINE, bears={"brute": start}, phase=2, chance=chance)
    assert (tracks(match)[0], bool(who(match)["cards"])) == (wounds, is_kept)


# Exploration


def test_the_trail_map_orders_four_tiles():
    match = position(camper(cards="soggy-trail-map"), chance="flat field lawn moor")
    play(match, "play soggy-trail-map", "tile moor", "tile flat", "tile lawn")
    assert match.view(None)["peeked"] == ["Moor", "Flat", "Lawn", "Field"]


@pytest.mark.parametrize(("rest", "placed"), [(["option 2"], 2), (["option 1", "place s"], 3)])
def test_the_binoculars_place_one_tile_or_two(rest, placed):
    match = position(camper(cards="birdwatchers-binoculars"), chance="flat field")
    play(match, "play birdwatchers-binoculars", "place n", *rest)
    assert (len(match.view(None)["map"]), who(match)["tile"]) == (placed, "Home")


def test_the_scouts_compass_steers_a_panic_of_one_tile():
    match = position(camper(cards="scouts-compass", hr=3), tiles=LINE)
    play(match, "run", "go s", "go n", "play scouts-compass", "go n")
    assert (who(match)["tile"], tracks(match), who(match)["effects"]) == ("Flat", (0, 3, 0), [])


# Combinations


def test_the_flare_clears_the_map_and_pays_everybody():
    pair = camper(cards="flare-gun flare-cartridge"), camper("heath")
    match = position(*pair, tiles=LINE, bears={"brute": "lawn", "critic": "home"})
    assert bears(play(match, "combine flare")) == {"Brute": None, "Critic": None}
    assert (tracks(match), tracks(match, 1)) == ((0, 0, 1), (0, 0, 1))


def test_a_blaze_keeps_the_bears_off_a_tile_for_one_phase():
    pair = camper(cards="flare-cartridge cricket-bat", wounds=4), camper("heath")
    match = position(*pair, tiles=LINE, bears={"brute": "trees"}, chance="blank blank")
    assert len(play(match, "combine blaze-with-cricket-bat").view(None)["discards"]) == 2
    play(match, "heal", "heal")
    assert (bears(match), state_of(match).lasting) == ({"Brute": "Heath"}, [])


def test_yeast_spread_hides_its_user_and_the_food_does_nothing():
    pair = camper(cards="jar-of-yeast-spread squashed-lamington", wounds=4), camper("heath")
    match = position(*pair, tiles=LINE, bears={"brute": "trees"}, chance="blank blank")
    assert ap(play(match, "combine smear-with-squashed-lamington")) == 2
    assert bears(play(match, "heal", "heal")) == {"Brute": "Heath"}


@pytest.mark.parametrize(
    ("at", "pips", "points"), [("home", 3, 4), ("home", 2, 2), ("flat", 5, 4), ("flat", 4, 2)]
)
def test_the_radio_does_better_at_base_camp(at, pips, points):
    match = position(camper(at, "broken-cb-radio car-battery"), tiles=LINE, chance=str(pips))
    assert tracks(play(match, "combine radio-call")) == (0, 0, points)


def test_the_battery_stops_its_holder_running_until_it_is_used():
    match = position(camper(cards="broken-cb-radio car-battery"), chance="1")
    assert "run" not in moves(match)
    assert "run" in moves(play(match, "combine radio-call"))


def test_the_fence_sends_a_bear_to_the_trees_for_an_activation():
    match = position(
        camper(cards="car-battery coil-of-fencing-wire"), tiles=LINE, bears={"brute": "flat"}
    )
    play(match, "combine electric-fence", "heal", "heal")
    assert (match.view(None)["phase"], bears(match)) == (3, {"Brute": None})


def test_the_first_bear_in_a_snare_neither_attacks_nor_uses_its_drop():
    pair = camper(cards="coil-of-fencing-wire soggy-trail-map"), camper()
    match = position(*pair, bears={"plummet": "trees"}, phase=9)
    assert len(play(match, "combine snare-with-soggy-trail-map").view(None)["discards"]) == 2
    play(match, "heal", "heal")
    assert (bears(match), tracks(match)) == ({"Plummet": "Home"}, (0, 0, 0))
    assert state_of(match).lasting == []


# Abilities


def test_the_nurse_splits_three_wounds_among_tile_mates():
    match = position(camper(name="shazza", sp=2, wounds=3), camper(wounds=3))
    play(match, "ability", "camper alpha", "option 1", "camper shazza", "option 1", "camper alpha")
    assert (tracks(match), tracks(match, 1)) == ((2, 0, 0), (1, 0, 0))


def test_the_backpacker_takes_a_discard_and_then_draws_if_there_is_room():
    match = position(camper(name="ingrid", cards="snack", sp=2), chance="tonic")
    assert who(play(match, "play snack", "ability"))["cards"] == ["Snack", "Tonic"]
    match = position(camper(name="ingrid", cards="snack" + " pebble" * 4, sp=2))
    assert len(who(play(match, "play snack", "ability"))["cards"]) == 5


def test_the_yoga_teacher_calms_herself_and_her_neighbours():
    three = camper(name="priya", sp=2, hr=3), camper("flat", hr=3), camper("field", hr=3)
    match = play(position(*three, tiles=LINE), "ability")
    assert [tracks(match, each)[1] for each in range(3)] == [0, 2, 3]


def test_the_tradie_draws_only_for_the_last_value():
    match = position(camper("shed", name="old-col", sp=4), tiles={"n": "shed"}, chance="snack net")
    assert (who(play(match, "ability"))["cards"], tile(match, "Shed")["values"]) == ([], [3])
    assert who(play(match, "ability"))["cards"] == ["Snack", "Net"]


# Bears


def test_the_mongrel_rerolls_each_blank_once():
    match = position(
        camper(),
        camper("lawn"),
        tiles=LINE,
        bears={"drop-bear-mongrel": "home"},
        phase=10,
        chance="blank blank blank critical",
    )
    assert tracks(match) == (2, 0, 0)


def test_the_screecher_frightens_the_next_tile_for_each_heart():
    three = camper(), camper("flat"), camper("field")
    match = position(
        *three, tiles=LINE, bears={"drop-bear-screecher": "home"}, phase=10, chance="hr hr wound"
    )
    assert [tracks(match, each)[:2] for each in range(3)] == [(1, 2), (0, 2), (0, 0)]


def test_the_bushranger_takes_a_card_for_each_wound_or_else_a_point():
    pair = camper(cards="pebble", sp=2), camper("lawn")
    match = position(
        *pair, tiles=LINE, bears={"drop-bear-bushranger": "home"}, phase=10, chance="wound wound"
    )
    assert (tracks(play(match, "pass")), who(match)["cards"]) == ((2, 0, 1), [])


def test_the_matriarchs_critical_leaves_one_point_and_no_run():
    chance = "critical blank blank blank"
    match = position(tiles=LINE, bears={"drop-bear-matriarch": "home"}, phase=10, chance=chance)
    play(match, "pass", "pass")  # Scout is then the only action, so it is taken unasked
    assert (ap(match), moves(match)) == (0, ["go n", "go s", "explore"])


def test_the_matriarchs_critical_leaves_a_companion_one_point():
    match = position(
        camper("lawn"),
        camper(),
        solo=True,
        expert=1,
        tiles=LINE,
        bears={"drop-bear-matriarch": "home"},
        phase=10,
        chance="critical blank blank blank",
    )
    assert (deciding(match), match.view(0)["question"]["ap"]) == (1, 1)
    assert "rest" not in moves(play(match, "scout"))
