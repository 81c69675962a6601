"""Each card, ability and Bear of the shipped pack, and what the rulebook says of the box."""

from functools import cache

import pytest

import gamenight
from gamenight.games.drop_bears.pack.board import DIFFICULTIES
from gamenight.games.drop_bears.pack.effects.base import walk
from tests.games.drop_bears.positions import (
    all_rolled,
    bears,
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

PACK = gamenight.load("drop-bears").pack
BUSH = {"n": "claypan", "n n": "fire-trail", "s": "scree", "se": "drovers-fire"}
TOWER = BUSH | {"nw": "fire-tower"}
SET_UPS = [(players, name) for players in (1, 2, 3, 4) for name in PACK.companions_for(players)]


@cache
def untuned():
    """The components as they are printed, so that tuning a difficulty changes no test here."""
    return PACK.model_copy(update={"difficulties": []})


def shipped(*campers, **more):
    away = [camper("fire-trail")] * (len(campers) < 2)
    return position(*campers, *away, pack=untuned(), **{"tiles": BUSH} | more)


def attacked(cards, chance="", bear="banshee", at="base-camp", phase=2, **tracks):
    return shipped(camper(cards=cards, **tracks), bears={bear: at}, phase=phase, chance=chance)


def points_left(match):
    return match.view(None)["turn"]["ap"]


def verbs_of(power):
    return [effect for _, effect, _ in walk(power.effects, power.scope())]


# The box


def test_the_pack_is_a_whole_box_with_no_warning_and_nothing_to_settle_by_hand():
    counts = [len(each) for each in (PACK.campers, PACK.bears, PACK.tiles, PACK.companions)]
    assert counts == [10, 5, 40, 2]
    assert (sum(card.copies for card in PACK.cards), len({c.type for c in PACK.cards})) == (48, 5)
    assert list(PACK.warnings()) == []
    assert [power.name for _, power in PACK.powers() if power.is_by_hand] == []


def test_no_two_cards_campers_or_drops_are_alike():
    cards = [card for card in PACK.cards if card.effects]
    for powers in (cards, [c.ability for c in PACK.campers], [bear.drop for bear in PACK.bears]):
        assert len({repr(power.effects) for power in powers}) == len(powers)


def test_food_gives_actions_and_medicine_mends():
    for card in PACK.cards:
        effects = verbs_of(card)
        if card.type == "food":
            assert {e.do for e in effects} & {"gain-ap", "grant", "extra-action"}, card.name
        if card.type == "medicine":
            tracks_changed = {e.track for e in effects if e.do == "adjust"}
            assert tracks_changed & {"wounds", "hr"} or effects[0].do == "cancel-panic", card.name


def test_the_first_bear_has_the_fewest_dice():
    assert PACK.bears[0].dice < min(bear.dice for bear in PACK.bears[1:])


@pytest.mark.parametrize("level", DIFFICULTIES)
@pytest.mark.parametrize(("players", "companion"), SET_UPS)
def test_every_difficulty_keeps_the_rulebooks_numbers(players, companion, level):
    set_up = PACK.set_up(players, level, companion)
    assert set_up.target == {1: 5, 2: 8}.get(players, set_up.target)
    assert (set_up.income[0], set_up.income[-1], set(set_up.income)) == (1, 2, {1, 2})
    assert list(set_up.income) == sorted(set_up.income)
    assert set(set_up.attack_die) == {"blank", "hr", "wound", "critical"}
    for bear in PACK.bears:
        effects = [effect for power in (bear.drop, *bear.abilities) for effect in verbs_of(power)]
        added = sum(max(effect.amount, 0) for effect in effects if effect.do == "add-dice")
        assert set_up.dice_of(bear.dice) + added <= 4, bear.name


@pytest.mark.parametrize("expert", [0, 1])
@pytest.mark.parametrize("bear", ["mongrel", "old-gristle", "bushranger", "banshee", "widowmaker"])
def test_a_bears_last_priority_breaks_a_tie_against_the_companion_of_an_expert(bear, expert):
    pair = camper("claypan", sp=1), camper("drovers-fire", sp=1)
    match = shipped(
        *pair, solo=True, bears={bear: "trees"}, phase=2, expert=expert, chance="blank " * 4
    )
    assert list(bears(match).values()) == ["Claypan" if expert else "Drovers' Fire"]
    assert {each.priorities[-1] for each in PACK.bears} == {"last-in-turn"}


# Food


def test_damper_gives_a_third_action_point():
    match = play(shipped(camper(cards="damper", wounds=1)), "heal", "play damper", "scout", "go n")
    assert (tracks(match)[0], who(match)["tile"]) == (0, "Claypan")


def test_a_sausage_gives_everybody_there_an_action():
    match = shipped(camper(cards="sausage-in-bread", hr=2), camper(wounds=2))
    play(match, "play sausage-in-bread", "rest", "heal")
    assert (tracks(match), tracks(match, 1), points_left(match)) == ((0, 0, 0), (1, 0, 0), 2)


def test_a_lamington_is_a_rest_or_another_try_at_an_endeavour():
    def at_the_tower():
        return shipped(camper("fire-tower", "lamington", hr=2), tiles=TOWER, chance="1 6")

    assert tracks(play(at_the_tower(), "play lamington", "option 1", "rest"))[1] == 1
    match = play(at_the_tower(), "endeavour", "play lamington", "option 2", "endeavour")
    assert tile(match, "Fire Tower")["values"] == [4]


def test_a_servo_pie_is_a_run_over_any_terrain():
    match = play(shipped(camper(cards="servo-pie")), "play servo-pie", "run", "go s", "go n")
    assert (tracks(match), points_left(match)) == ((0, 1, 0), 2)


def test_billy_tea_calms_everybody_there_and_lets_them_heal():
    pair = camper(cards="billy-tea", wounds=1, hr=3), camper(wounds=2, hr=2)
    match = play(shipped(*pair), "play billy-tea", "heal", "heal")
    assert (tracks(match), tracks(match, 1), points_left(match)) == ((0, 1, 0), (1, 0, 0), 2)


def test_a_witchetty_grub_trades_a_fright_for_two_actions():
    match = play(shipped(camper(cards="witchetty-grub", wounds=3)), "play witchetty-grub")
    assert (tracks(play(match, "heal", "heal")), points_left(match)) == ((1, 1, 0), 2)


# Medicine


def test_gaffer_tape_lasts_for_two_wounds():
    match = play(shipped(camper(cards="gaffer-tape", wounds=3)), "play gaffer-tape")
    assert (tracks(match)[0], who(match)["cards"]) == (2, ["Gaffer Tape"])
    assert (tracks(play(match, "play gaffer-tape"))[0], who(match)["cards"]) == (1, [])


@pytest.mark.parametrize(
    ("card", "steps", "chance", "after"),
    [
        ("first-aid-tin", ["option 1"], "", (2, 1, 0)),
        ("first-aid-tin", ["option 2"], "", (4, 0, 0)),
        ("footy-sock", ["option 2"], "", (4, 0, 0)),
        ("nans-remedy", [], "3", (0, 1, 0)),
        ("nans-remedy", [], "2", (4, 3, 0)),
    ],
)
def test_medicine_for_oneself(card, steps, chance, after):
    match = shipped(camper(cards=card, wounds=4, hr=1), chance=chance)
    assert (tracks(play(match, f"play {card}", *steps)), who(match)["cards"]) == (after, [])


def test_a_paper_bag_stops_a_neighbours_panic_and_the_turn_goes_on():
    match = play(shipped(camper(hr=3), camper("claypan", "paper-bag")), "run", "go n", "go s")
    assert (tracks(play(match, "play paper-bag"))[1], deciding(match)) == (3, 0)


def test_eucalyptus_oil_heals_and_draws_a_bear_that_would_have_picked_another():
    pair = camper(cards="eucalyptus-oil", wounds=3), camper("fire-trail", wounds=3)
    match = shipped(*pair, bears={"old-gristle": "trees"}, chance="blank " * 3)
    assert tracks(play(match, "play eucalyptus-oil"))[0] == 0
    assert bears(play(match, "heal", "heal")) == {"Old Gristle": "Base Camp"}


def test_a_footy_sock_wakes_from_afar():
    match = shipped(camper(cards="footy-sock"), sleepers=[camper("claypan")])
    assert play(match, "play footy-sock", "option 1").view(0)["sleepers"] == []


# Gear


def test_an_esky_lid_prevents_two_wounds():
    match = attacked("esky-lid", "critical wound blank")
    assert tracks(play(match, "pass", "play esky-lid"))[0] == 1


def test_a_cork_hat_and_work_boots_work_while_held():
    hazards = {"n": "bull-ants", "n n": "scree"}
    match = shipped(camper(cards="cork-hat work-boots"), camper(), tiles=hazards)
    assert tracks(play(match, "run", "go n", "go n")) == (0, 1, 0)


def test_forks_in_the_hair_make_a_bear_pick_another():
    match = attacked("forks-in-the-hair", "blank " * 3, "old-gristle", "trees", wounds=1)
    assert bears(play(match, "play forks-in-the-hair")) == {"Old Gristle": "Fire Trail"}


def test_a_cricket_bat_turns_two_criticals_to_hearts_and_asks_about_no_other_roll():
    match = attacked("cricket-bat", "critical critical", "mongrel")
    play(match, "play cricket-bat", "play cricket-bat")
    assert (tracks(match), who(match)["cards"]) == ((0, 2, 0), [])
    assert attacked("cricket-bat", "wound hr", "mongrel").view(0)["phase"] == 3


def test_a_flung_thong_is_a_free_escape():
    match = play(attacked("flung-thong"), "play flung-thong", "go n")
    assert (who(match)["tile"], bears(match)) == ("Claypan", {"Banshee": None})


def test_a_two_up_penny_rerolls_a_failed_endeavour_and_asks_about_no_other_roll():
    match = shipped(camper("fire-tower", "two-up-penny"), tiles=TOWER, chance="1 5")
    play(match, "endeavour", "play two-up-penny", "reroll")
    assert (tile(match, "Fire Tower")["values"], who(match)["cards"]) == ([4], ["Two-Up Penny"])
    assert attacked("two-up-penny", "wound hr", "mongrel").view(0)["phase"] == 3


def test_fencing_wire_covers_a_value():
    match = shipped(camper("fire-tower", "fencing-wire"), tiles=TOWER)
    assert tile(play(match, "play fencing-wire", "option 1"), "Fire Tower")["values"] == [4]


def after_a_round(match, *turns):
    """The wounds of each of two Campers, once both have spent their turns and the Bears acted."""
    play(match, *(turns or ("heal", "heal")))
    assert (match.view(0)["phase"], all_rolled(match)) == (3, True)
    return tracks(match)[0], tracks(match, 1)[0]


def beside_the_banshee(*campers, dice, **more):
    """The Banshee will walk onto Base Camp, and roll a wound with each of its dice."""
    return shipped(*campers, bears={"banshee": "scree"}, chance="wound " * dice, **more)


def test_fencing_wire_trips_the_next_bear_on_its_tile():
    match = beside_the_banshee(camper(cards="fencing-wire"), dice=1)
    assert after_a_round(play(match, "play fencing-wire", "option 2")) == (1, 0)
    assert "Fencing Wire" in match.view(0)["discards"]


def test_firelighters_use_both_campfire_tokens_and_give_a_rest_by_each():
    match = shipped(camper("claypan", "firelighters firelighters", hr=3))
    assert tracks(play(match, "play firelighters", "rest"))[1] == 1
    play(match, "scout", "go n", "play firelighters")
    assert [tile(match, name)["icons"] for name in ("Claypan", "Fire Trail")] == [
        {"campfire": 1}
    ] * 2


def test_a_slingshot_takes_a_die_from_an_attack_on_somebody_else():
    pair = camper(), camper("fire-trail", "slingshot")
    match = shipped(*pair, bears={"banshee": "base-camp"}, phase=2, chance="wound wound")
    assert (tracks(play(match, "play slingshot", "pass"))[0], all_rolled(match)) == (2, True)
    assert attacked("slingshot", "wound hr", "mongrel").view(0)["phase"] == 3


def test_a_hi_vis_vest_draws_a_bear_and_blunts_it():
    pair = camper(cards="hi-vis-vest"), camper("fire-trail", wounds=4)
    match = shipped(*pair, bears={"old-gristle": "trees"}, chance="wound")
    assert after_a_round(play(match, "play hi-vis-vest")) == (1, 3)


# Exploration


def test_a_torch_reorders_the_next_tiles_and_scouts_one():
    match = play(shipped(camper(cards="big-torch"), chance="tip mallee scrub"), "play big-torch")
    play(match, "tile mallee", "tile scrub", "scout", "explore", "place nw")
    assert (who(match)["tile"], points_left(match)) == ("Mallee", 2)
    assert match.view(1)["peeked"] == ["Scrub", "Tip"]


def test_a_mud_map_lays_three_tiles_or_leads_to_an_endeavour():
    match = play(shipped(camper(cards="mud-map"), chance="tip mallee scrub"), "play mud-map")
    play(match, "option 1", "place nw", "place ne")
    assert (len(match.view(0)["map"]), who(match)["tile"]) == (len(BUSH) + 4, "Base Camp")
    match = play(shipped(camper("fire-trail", "mud-map"), tiles=TOWER), "play mud-map", "option 2")
    assert who(match)["tile"] == "Fire Tower"


def test_a_wombat_track_sneaks_past_icons():
    match = shipped(camper(cards="wombat-track"), camper(), tiles={"n": "dunny", "n n": "gorge"})
    play(match, "play wombat-track", "go n", "go n")
    assert (tracks(match), who(match)["tile"]) == ((0, 0, 0), "Gorge")


def test_a_bowerbird_finds_a_card_for_each_search_icon_nearby():
    assert "play bowerbird" not in moves(shipped(camper(cards="bowerbird")))
    scrub = {"n": "scrub", "n n": "mallee", "n n n": "tip"}
    match = shipped(camper(cards="bowerbird"), camper(), tiles=scrub, chance="damper damper")
    assert who(play(match, "play bowerbird"))["cards"] == ["Damper", "Damper"]


def test_hard_rubbish_keeps_one_of_three():
    match = shipped(camper(cards="hard-rubbish"), chance="damper mud-map cork-hat")
    assert who(play(match, "play hard-rubbish", "take mud-map"))["cards"] == ["Mud Map"]
    assert match.view(0)["discards"] == ["Damper", "Cork Hat", "Hard Rubbish"]


def test_a_survey_peg_is_worth_more_far_from_base_camp():
    trail = BUSH | {"n n n": "scrub", "n n n n": "mallee"}
    near, middling, far = (
        shipped(camper(at, "survey-peg"), tiles=trail) for at in ("claypan", "scrub", "mallee")
    )
    assert "play survey-peg" not in moves(near)
    assert [tracks(play(match, "play survey-peg"))[2] for match in (middling, far)] == [1, 2]


# Combinations


def test_the_flamethrower_sends_a_bear_off_and_the_flying_doctor_gives_points():
    match = play(attacked("fly-spray barbie-lighter"), "combine bush-flamethrower")
    assert (bears(match), tracks(match)) == ({"Banshee": None}, (0, 0, 1))
    match = play(shipped(camper(cards="flat-radio ute-battery")), "combine call-the-flying-doctor")
    assert (tracks(match)[2], who(match)["cards"]) == (3, [])


def test_talkback_radio_calms_everybody():
    match = shipped(camper(cards="flat-radio gaffer-tape", hr=1), camper("fire-trail", hr=3))
    assert (tracks(play(match, "combine talkback-radio")), tracks(match, 1)) == (
        (0, 0, 1),
        (0, 1, 0),
    )


def test_an_electric_fence_guards_the_tiles_around():
    pair = camper("claypan", "ute-battery fencing-wire"), camper()
    assert after_a_round(play(beside_the_banshee(*pair, dice=2), "combine electric-fence")) == (
        0,
        2,
    )


# The Campers


def able(name, *steps, at=None, **more):
    me = camper(at, name=name, sp=2, wounds=3, hr=2)
    return play(shipped(me, camper("fire-trail", hr=3), **more), "ability", *steps)


def test_the_nurse_and_the_yoga_teacher_mend():
    assert (tracks(able("night-nurse")), tracks(able("yoga-teacher"))) == ((0, 2, 0), (1, 0, 0))


def test_the_coach_calms_the_team_and_gives_each_an_action():
    match = able("footy-coach", "heal", "scout", "go s")
    assert (tracks(match), tracks(match, 1)[1], who(match, 1)["tile"]) == ((2, 0, 0), 1, "Claypan")


def test_the_backpacker_and_the_nomad_find_cards():
    assert len(who(able("backpacker", chance="damper " * 3))["cards"]) == 3
    match = shipped(camper(name="grey-nomad", sp=2))
    discard_the_deck(match)
    play(match, "ability", "take esky-lid", "take damper")
    assert sorted(who(match)["cards"]) == ["Damper", "Esky Lid"]


def test_the_tradie_covers_a_value_and_is_paid_extra_for_finishing():
    match = able("tradie", "endeavour", at="fire-tower", tiles=TOWER, chance="4")
    assert tracks(match)[2] == 4


def test_the_postie_moves_three_and_brings_a_parcel():
    match = able("postie", "go s", "go n", "go n", chance="damper")
    assert (who(match)["tile"], who(match)["cards"]) == ("Claypan", ["Damper"])


@pytest.mark.parametrize("name", ["shearer", "drover"])
def test_the_shearer_and_the_drover_take_two_dice_from_a_bear(name):
    match = able(name, bears={"banshee": "scree"}, chance="wound")
    assert after_a_round(match) == (3, 0)


def test_no_bear_picks_the_ranger_or_anybody_near():
    match = able("park-ranger", "heal", "heal", bears={"old-gristle": "trees"})
    assert (bears(match), who(match)["effects"]) == ({"Old Gristle": None}, [])


# The Companions


def programmed(friend, letter, *steps, at=None, **more):
    """The Companion goes first, and uses an ability before it Rests and Searches in vain."""
    pair = camper(wounds=1, hr=2), camper(at, sp=2, wounds=1)
    match = shipped(*pair, solo=True, expert=1, companion=friend, **more)
    return play(match, f"ability {letter}", "search", "rest", "done", *steps)


def test_bluey_yaps_a_bear_away():
    match = shipped(
        camper("claypan"), camper(sp=1), solo=True, expert=1, bears={"mongrel": "base-camp"}
    )
    play(match, "ability a", "scout", "rest", "done", "option 1")
    assert bears(match) == {"Mongrel": None}


def test_blueys_bark_takes_two_dice_from_a_bear():
    match = programmed("bluey", "a", bears={"banshee": "scree"}, chance="wound")
    assert tracks(play(match, "heal"))[0] == 1


def test_bluey_finds_cards_and_comforts():
    assert who(programmed("bluey", "b", chance="damper"))["cards"] == ["Damper"]
    assert tracks(programmed("bluey", "c", "option 1", "camper night-nurse")) == (0, 2, 0)
    assert tracks(programmed("bluey", "c", "option 2")) == (1, 0, 0)
    match = shipped(camper(), camper(sp=2), solo=True, expert=1)
    discard_the_deck(match)
    play(match, "ability b", "heal", "done", "option 2", "take paper-bag")
    assert who(match)["cards"] == ["Paper Bag"]


@pytest.mark.parametrize(("option", "wounds"), [(1, 3), (2, 1)])
def test_the_child_hides_from_a_die_or_from_the_whole_bear(option, wounds):
    hunted = {"tiles": BUSH | {"s s": "scrub"}, "bears": {"old-gristle": "scrub"}}
    match = programmed(
        "child", "a", f"option {option}", at="scree", chance="wound wound blank", **hunted
    )
    assert tracks(play(match, "heal"), 1)[0] == wounds


def test_the_child_crawls_helps_and_nags():
    assert who(programmed("child", "b", "go n"), 1)["tile"] == "Claypan"
    at_work = programmed("child", "b", "option 2", at="phone-box", tiles={"n": "phone-box"})
    assert tracks(at_work, 1)[2] == 3
    assert tracks(programmed("child", "c", "option 1"), 1) == (0, 0, 1)
    nagged = programmed("child", "c", "option 2", "camper night-nurse", "scout", "go n")
    assert who(nagged)["tile"] == "Claypan"


# The Bears


def test_the_mongrel_drops_harder_on_food_but_takes_a_bribe():
    match = attacked("damper", "wound wound wound", "mongrel", "trees")
    assert moves(match) == ["escape 1", "pass"]
    assert tracks(play(match, "pass"))[0] == 3
    match = attacked("", "wound wound", "mongrel", "trees")
    assert (tracks(match, 1)[0], all_rolled(match)) == (2, True)


def test_the_mongrels_breath_frightens_when_it_is_late():
    early, late = (attacked("", "hr wound", "mongrel", phase=phase) for phase in (2, 10))
    assert (tracks(early), tracks(late)) == ((1, 1, 0), (1, 2, 0))


def test_old_gristle_drops_with_a_die_fewer_and_his_victim_cannot_run():
    match = attacked("damper", "wound " * 3, "old-gristle", "trees", wounds=1)
    assert (tracks(match)[0], moves(match)) == (4, ["scout", "play damper"])


def test_old_gristle_turns_hearts_into_criticals_when_it_is_late():
    assert tracks(attacked("", "hr wound blank blank", "old-gristle", phase=10)) == (3, 0, 0)


def test_the_bushranger_takes_a_card_as_it_drops():
    match = attacked("damper mud-map", "mud-map blank blank blank", "bushranger", "trees")
    assert (who(match)["cards"], match.view(0)["discards"]) == (["Damper"], ["Mud Map"])


@pytest.mark.parametrize(("die", "sp", "at"), [("wound", 0, None), ("hr", 1, "Base Camp")])
def test_the_bushranger_robs_those_that_it_wounds_and_leaves_when_it_is_late(die, sp, at):
    match = play(attacked("", f"{die} blank blank", "bushranger", phase=10, sp=1), "pass")
    assert (tracks(match)[2], bears(match)) == (sp, {"Bushranger": at})


def test_the_banshees_drop_frightens_the_next_tile_too():
    campers = camper(hr=1), camper("claypan"), camper("fire-trail")
    match = shipped(*campers, bears={"banshee": "trees"}, phase=2, chance="blank " * 3)
    assert [tracks(match, n)[1] for n in range(3)] == [2, 1, 0]


def test_the_banshee_hits_the_next_tile_too_when_it_is_late():
    campers = camper(), camper("claypan"), camper("fire-trail")
    match = shipped(*campers, bears={"banshee": "base-camp"}, phase=10, chance="blank wound hr")
    assert [tracks(match, n)[:2] for n in range(3)] == [(1, 1), (1, 1), (0, 0)]


@pytest.mark.parametrize(("start", "may_reroll"), [("trees", False), ("fire-trail", True)])
def test_the_widowmaker_drops_too_fast_for_a_reroll(start, may_reroll):
    pair = camper(), camper("fire-trail", sp=1)
    match = shipped(*pair, bears={"widowmaker": start}, phase=2, chance="wound " * 4)
    assert bears(match) == {"Widowmaker": "Fire Trail"}
    assert ("reroll wound" in moves(match)) == may_reroll


def test_the_widowmakers_criticals_send_its_victim_flying_when_it_is_late():
    match = attacked("", "critical blank blank blank 4", "widowmaker", phase=10)
    assert (who(match)["tile"], tracks(match)[0]) == ("Scree", 4)
