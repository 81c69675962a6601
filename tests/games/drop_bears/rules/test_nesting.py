"""One thing happening in the middle of another."""

import pytest

from gamenight.engine.pieces import empty_pile
from tests.games.drop_bears.positions import (
    FOUR_CARDS,
    LINE,
    all_rolled,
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
from tests.helpers import SMALL_BEARS, edited, state_of

NEWCOMER = f"echo {FOUR_CARDS}"
FLINT = 'effects = [{ do = "place-campfire" }]'
BUSH = {"n": "claypan", "n n": "fire-trail", "s": "mallee", "s s": "scrub"}


def test_a_camper_who_faints_in_mid_run_stops_there():
    match = position(camper(hr=2), tiles={"n": "terror"}, chance=f"{NEWCOMER} 4 flat")
    view = play(match, "run", "go n").view(0)
    assert (view["sleepers"][0]["tile"], view["tiles_left"], deciding(match)) == ("Terror", 14, 1)


def test_a_death_in_mid_panic_ends_it_and_a_death_on_spawning_spawns_again():
    tiles = {"s": "flat", "n": "rocks", "ne": "nest"}
    chance = f"1 {NEWCOMER} 2 critical critical critical delta {FOUR_CARDS} 4"
    match = position(camper(wounds=4, hr=3), tiles=tiles, chance=chance)
    state_of(match).box.tiles[11].icons[4] = 3  # a third die for the Nest
    view = play(match, "run", "go s", "go n").view(0)
    assert (view["toll"], who(match)["name"], view["tiles_left"]) == (2, "Delta", 13)


def test_a_death_on_an_escape_step_still_sends_the_bear_away():
    chance = f"critical critical {NEWCOMER} 4"
    tiles = {"n": "nest", "s": "flat", "s s": "moor"}
    match = position(
        camper(wounds=2, sp=2),
        camper("moor"),
        tiles=tiles,
        bears={"brute": "home"},
        phase=2,
        chance=chance,
    )
    assert (play(match, "escape 1", "go n").view(0)["toll"], bears(match)) == (1, {"Brute": None})


def test_the_bear_leaves_only_when_the_last_camper_has_escaped():
    match = position(camper(sp=2), camper(sp=2), tiles=LINE, bears={"brute": "home"}, phase=2)
    assert bears(play(match, "escape 1", "go n")) == {"Brute": "Home"}
    assert bears(play(match, "escape 1", "go s")) == {"Brute": None}


def test_a_companion_escapes_unprogrammed():
    match = position(
        camper("lawn"), camper(sp=2), solo=True, tiles=LINE, bears={"brute": "home"}, phase=2
    )
    assert (who(play(match, "escape 1", "go s"), 1)["tile"], bears(match)) == (
        "Moor",
        {"Brute": None},
    )


def test_a_spawn_with_the_stack_empty_stays_on_its_origin_whose_icons_do_nothing():
    tiles = {"n": "rocks", "s": "lot"}
    match = position(camper(wounds=4), tiles=tiles, empty_stack=True, chance=f"{NEWCOMER} 4")
    state_of(match).map.fires = 1 << 16
    play(match, "run", "go n", "tile lot")
    assert (who(match)["tile"], tracks(match), tile(match, "Lot")["icons"]["backpack"]) == (
        "Lot",
        (0, 0, 0),
        1,
    )


def test_a_draw_is_forfeited_when_no_card_is_left_anywhere():
    match = position(tiles={"n": "bag"})
    state_of(match).deck = empty_pile(state_of(match).deck.names)
    assert (who(play(match, "scout", "go n"))["cards"], tile(match, "Bag")["icons"]) == (
        [],
        {"backpack": 1},
    )


def test_a_sleeper_gets_no_reward_and_no_income():
    match = position(
        camper("shed"),
        camper("terror", hr=3),
        solo=True,
        tiles={"n": "shed", "n n": "terror"},
        expert=1,
        phase=3,
        chance="3",
    )
    state_of(match).box.tiles[15].icons[2] = 3  # the Shed frightens the Pup out of its wits
    state_of(match).map.cover(15, 6)
    state_of(match).bear_deck = empty_pile([])
    match.chance = type(match.chance)(["3", "pebble"])
    play(match, "scout", "rest", "done", "go s", "endeavour", "tile shed", "rest")
    assert (match.view(0)["phase"], match.view(0)["points"]) == (5, 2 + 1)


@pytest.mark.parametrize("kind", ["spawn", "card"])
def test_the_dice_of_a_spawn_and_of_a_card_can_be_rerolled_too(kind, tmp_path):
    if kind == "card":
        prize = '{ do = "adjust", track = "sp", amount = 4 }'
        roll = f'effects = [{{ do = "roll", amount = 6, then = {prize} }}]'
        pack = edited(SMALL_BEARS, tmp_path, (FLINT, roll))
        match = position(camper(cards="flint", sp=1), pack=pack, chance="1 6")
        assert tracks(play(match, "play flint", "reroll"))[2] == 4
    else:  # a new Camper has no points, but may have drawn a card for it
        pack = edited(
            SMALL_BEARS,
            tmp_path,
            (FLINT, 'timing = "after-roll", effects = [{ do = "reroll", amount = 1 }]'),
        )
        chance = "echo flint pebble pebble pebble 1 4 flat"
        match = position(camper(wounds=4), tiles={"n": "rocks"}, pack=pack, chance=chance)
        assert who(play(match, "run", "go n", "play flint", "reroll"))["tile"] == "Flat"


def test_effects_after_a_cards_own_roll_concern_the_dice_that_lay_there_before(tmp_path):
    roll = '{ do = "roll", amount = 1, then = { do = "reroll", amount = 1 } }'
    lucky = f'timing = "after-roll", effects = [{roll}]'
    pack = edited(SMALL_BEARS, tmp_path, (FLINT, lucky))
    match = position(
        camper(cards="flint"),
        camper("lawn"),
        tiles=LINE,
        bears={"plummet": "home"},
        phase=2,
        pack=pack,
        chance="critical 3 hr",
    )
    assert tracks(play(match, "play flint", "reroll critical")) == (0, 1, 0)


def test_an_effect_on_a_tile_follows_its_user(tmp_path):
    pack = edited(
        SMALL_BEARS, tmp_path, (FLINT, FLINT.replace("[", '[{ do = "move", amount = 1 }, '))
    )
    match = play(position(camper(cards="flint"), tiles=LINE, pack=pack), "play flint", "go n")
    assert (tile(match, "Flat")["icons"], tile(match, "Home")["icons"]) == ({"campfire": 1}, {})


def test_a_bear_cannot_throw_a_panicking_camper_off_course():
    chance = "1 critical blank blank blank"
    match = position(
        camper(hr=3),
        camper("scrub"),
        pack=None,
        tiles=BUSH,
        bears={"widowmaker": "claypan"},
        phase=9,
        chance=chance,
    )
    play(match, "run", "go s", "go n")
    assert (who(match)["tile"], tracks(match)[0], all_rolled(match)) == ("Fire Trail", 2, True)


def test_an_attack_that_reaches_the_next_tile_spares_a_camper_who_escaped_there():
    match = position(
        camper(cards="damper"),
        camper(),
        pack=None,
        tiles=BUSH,
        bears={"banshee": "base-camp"},
        phase=10,
        chance="wound " * 3,
    )
    play(match, "escape 1", "go n")
    assert (tracks(match)[0], tracks(match, 1)[0]) == (0, 3)


def test_a_bear_that_robs_the_companion_takes_nothing_from_the_distant_camper():
    pair = camper("fire-trail", "damper"), camper()
    match = position(
        *pair,
        solo=True,
        pack=None,
        tiles=BUSH,
        bears={"bushranger": "base-camp"},
        phase=10,
        chance="wound blank blank blank",
    )
    assert ("uses Bail Up" in told(match), who(match)["cards"]) == (True, ["Damper"])


def test_a_companion_keeps_its_points_if_there_is_no_room_for_what_it_would_fetch():
    match = position(camper(cards="pebble " * 5), camper(sp=1), solo=True, expert=1)
    assert tracks(play(match, "ability a", "heal", "done"), 1)[2] == 1


def test_a_card_makes_room_for_its_own_draw():
    assert "play net" in moves(position(camper(cards=FOUR_CARDS + "net")))
