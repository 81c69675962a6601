"""Each card, ability and Bear of the shipped pack."""

import pytest

import gamenight
from gamenight.games.drop_bears.pack.effects import TERMS, Effect, Price, When
from gamenight.games.drop_bears.rules import terms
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
    told,
    tracks,
    who,
)

BUSH = {"n": "claypan", "n n": "fire-trail", "s": "scree", "se": "drovers-fire"}


def shipped(*campers, **more):
    away = camper("fire-trail")
    return position(*campers, *[away] * (len(campers) < 2), pack=None, **{"tiles": BUSH} | more)


def attacked(cards, chance="", bear="banshee", at="base-camp", phase=2, **tracks):
    return shipped(camper(cards=cards, **tracks), bears={bear: at}, phase=phase, chance=chance)


def test_the_pack_is_a_whole_box():
    pack = gamenight.load("drop-bears").pack
    assert [len(getattr(pack, key)) for key in ("campers", "bears", "tiles", "companions")] == [
        10,
        5,
        40,
        2,
    ]
    assert (sum(card.copies for card in pack.cards), len({card.type for card in pack.cards})) == (
        48,
        5,
    )
    assert len({repr(card.effects) for card in pack.cards}) >= 20
    assert len({repr(each.ability.effects) for each in pack.campers}) == 10
    assert len({tuple(bear.priorities) for bear in pack.bears}) == 5
    assert pack.bears[0].dice < min(bear.dice for bear in pack.bears[1:])


def test_the_pack_uses_every_effect_timing_target_and_key():
    text = gamenight.load("drop-bears").shipped_pack_text()
    data = "\n".join(line for line in text.splitlines() if not line.startswith("#"))
    words = [*TERMS, *terms.TIMINGS[1:], *terms.TARGETS[1:], *terms.DURATIONS]
    assert [word for word in words if f'"{word}"' not in data] == []
    keys = {*When.model_fields, *Price.model_fields, *Effect.model_fields}
    assert [key for key in keys if f"{key} =" not in data] == []


@pytest.mark.parametrize(
    ("card", "steps", "chance", "after"),
    [
        ("lamington", ["rest"], "", (3, 1, 0)),
        ("servo-pie", ["run", "go s", "go n"], "", (3, 3, 0)),
        ("billy-tea", [], "", (2, 2, 0)),
        ("gaffer-tape", [], "", (2, 3, 0)),
        ("first-aid-tin", ["option 1"], "", (1, 3, 0)),
        ("first-aid-tin", ["option 2"], "", (3, 0, 0)),
        ("eucalyptus-oil", ["heal"], "", (0, 3, 0)),
        ("nans-remedy", [], "3", (1, 3, 0)),
    ],
)
def test_food_and_medicine(card, steps, chance, after):
    hr = 2 if card == "servo-pie" else 3
    match = play(
        shipped(camper(cards=card, wounds=3, hr=hr), chance=chance), f"play {card}", *steps
    )
    assert tracks(match) == after
    assert (who(match)["cards"], who(match)["effects"] == []) == ([], card != "servo-pie")


def test_billy_tea_calms_everybody_there_and_heals_only_by_a_fire():
    there = camper("claypan", "billy-tea", wounds=1, hr=1), camper("claypan", hr=2)
    match = play(shipped(*there), "play billy-tea")
    assert (tracks(match), tracks(match, 1)) == ((1, 0, 0), (0, 1, 0))


def test_nans_remedy_needs_a_wound_and_can_go_wrong():
    assert "play nans-remedy" not in moves(shipped(camper(cards="nans-remedy")))
    match = shipped(camper(cards="nans-remedy", wounds=1), chance="2")
    assert tracks(play(match, "play nans-remedy")) == (1, 1, 0)


def test_damper_and_a_sausage_give_more_actions():
    match = play(
        shipped(camper(cards="damper sausage-in-bread")), "heal", "play damper", "scout", "go n"
    )
    assert moves(play(match, "play sausage-in-bread")) == ["scout", "run", "rest", "end"]


def test_a_paper_bag_stops_a_neighbours_panic_and_the_turn_goes_on():
    match = play(shipped(camper(hr=3), camper("claypan", "paper-bag")), "run", "go n", "go s")
    assert (tracks(play(match, "play paper-bag"))[1], deciding(match)) == (3, 0)


def test_a_footy_sock_wakes_from_afar():
    match = play(
        shipped(camper(cards="footy-sock"), sleepers=[camper("claypan")]), "play footy-sock"
    )
    assert match.view(0)["sleepers"] == []


def test_an_esky_lid_prevents_two_wounds():
    assert (
        tracks(play(attacked("esky-lid", "critical wound blank"), "pass", "play esky-lid"))[0] == 1
    )


def test_a_cork_hat_and_work_boots_work_while_held():
    match = shipped(
        camper(cards="cork-hat work-boots"), camper(), tiles={"n": "bull-ants", "n n": "scree"}
    )
    assert tracks(play(match, "run", "go n", "go n")) == (0, 1, 0)


def test_forks_in_the_hair_make_a_bear_pick_another():
    match = attacked("forks-in-the-hair", "blank blank", bear="mongrel", at="trees")
    assert bears(match) == {"Mongrel": "Fire Trail"}  # it never picked their holder
    match = shipped(
        camper(cards="forks-in-the-hair", wounds=1),
        bears={"old-gristle": "trees"},
        phase=2,
        chance="blank " * 4,
    )
    assert bears(play(match, "play forks-in-the-hair")) == {"Old Gristle": "Fire Trail"}


@pytest.mark.parametrize(("roll", "bear"), [(5, None), (4, "Base Camp")])
def test_a_cricket_bat_may_send_a_bear_off_and_is_kept(roll, bear):
    match = play(attacked("cricket-bat", f"{roll} blank blank", bear="mongrel"), "play cricket-bat")
    assert (bears(match), tracks(match)[1], who(match)["cards"]) == (
        {"Mongrel": bear},
        1,
        ["Cricket Bat"],
    )


def test_a_flung_thong_is_a_free_escape():
    match = play(attacked("flung-thong"), "play flung-thong", "go n")
    assert (who(match)["tile"], bears(match)) == ("Claypan", {"Banshee": None})


def test_a_two_up_penny_rerolls_one_die_and_no_second():
    match = attacked("two-up-penny", "critical critical blank", bear="mongrel")
    assert tracks(play(match, "play two-up-penny", "reroll critical"))[0] == 2
    assert match.view(0)["phase"] == 3  # the other die was not offered


def test_fencing_wire_covers_a_value():
    match = shipped(camper("fire-tower", "fencing-wire " * 2), camper(), tiles={"n": "fire-tower"})
    assert tile(play(match, "play fencing-wire"), "Fire Tower")["values"] == [4]
    assert tracks(play(match, "play fencing-wire"))[2] == 3


def test_firelighters_light_a_tile_nearby_unless_a_bear_is_here():
    match = play(shipped(camper(cards="firelighters")), "play firelighters")
    assert moves(match) == ["tile scree", "tile claypan"]
    assert tile(play(match, "tile claypan"), "Claypan")["icons"] == {"campfire": 1}
    assert moves(shipped(camper(cards="firelighters"), bears={"mongrel": "base-camp"})) == [
        "scout",
        "run",
    ]


def test_a_slingshot_passes_a_card_and_some_calm_at_a_distance():
    pair = camper(cards="slingshot damper"), camper("fire-trail", hr=2)
    match = play(shipped(*pair), "play slingshot", "give damper")
    assert who(match, 1)["hr"] == 1
    assert (who(match)["cards"], who(match, 1)["cards"]) == (["Slingshot"], ["Damper"])


def test_a_torch_shows_and_reorders_the_next_tiles():
    match = play(shipped(camper(cards="big-torch"), chance="tip mallee scrub"), "play big-torch")
    assert play(match, "tile mallee", "tile scrub").view(1)["peeked"] == ["Mallee", "Scrub", "Tip"]
    assert who(play(match, "scout", "explore", "place nw"))["tile"] == "Mallee"


def test_a_mud_map_lays_two_tiles_without_moving():
    match = play(
        shipped(camper(cards="mud-map"), chance="tip mallee"),
        "play mud-map",
        "place nw",
        "place ne",
    )
    assert (tile(match, "Mallee")["hex"], who(match)["tile"]) == ([1, -1], "Base Camp")


def test_a_wombat_track_sneaks_past_icons():
    match = shipped(camper(cards="wombat-track"), camper(), tiles={"n": "dunny", "n n": "gorge"})
    assert (tracks(play(match, "play wombat-track", "go n", "go n")), who(match)["tile"]) == (
        (0, 0, 0),
        "Gorge",
    )


def test_a_bowerbird_restocks_a_backpack():
    match = shipped(
        camper(cards="bowerbird"), camper(), tiles={"n": "picnic-table"}, chance="damper"
    )
    assert "play bowerbird" not in moves(match)
    assert tile(play(match, "scout", "go n", "play bowerbird"), "Picnic Table")["icons"] == {
        "backpack": 1
    }


def test_hard_rubbish_keeps_one_of_three():
    match = shipped(camper(cards="hard-rubbish"), chance="damper mud-map cork-hat")
    assert who(play(match, "play hard-rubbish", "take mud-map"))["cards"] == ["Mud Map"]
    assert match.view(0)["discards"] == ["Damper", "Cork Hat", "Hard Rubbish"]


def test_the_two_combinations():
    match = play(attacked("fly-spray barbie-lighter"), "combine bush-flamethrower")
    assert (bears(match), tracks(match)) == ({"Banshee": None}, (0, 0, 1))
    match = play(shipped(camper(cards="flat-radio ute-battery")), "combine call-the-flying-doctor")
    assert (tracks(match)[2], who(match)["cards"]) == (3, [])


# The Campers


def able(name, *steps, at=None, tiles=BUSH, **more):
    me = camper(at, name=name, sp=2, wounds=3, hr=3)
    return play(shipped(me, camper("claypan", hr=3), tiles=tiles, **more), "ability", *steps)


def test_the_nurse_the_coach_and_the_yoga_teacher_mend():
    assert tracks(able("night-nurse")) == (1, 3, 0)
    assert tracks(able("footy-coach"), 1) == (0, 0, 0)
    yogi = able("yoga-teacher", "rest", "scout", "go s", tiles={"n": "claypan", "s": "bone-pile"})
    assert tracks(yogi) == (2, 0, 0)


def test_the_backpacker_and_the_nomad_find_cards():
    assert len(who(able("backpacker", chance="damper " * 3))["cards"]) == 3
    match = shipped(camper(name="grey-nomad", sp=2))
    discard_the_deck(match)
    assert who(play(match, "ability", "take esky-lid"))["cards"] == ["Esky Lid"]


def test_the_tradie_covers_a_value_and_cannot_miss_the_next():
    tiles = {"n": "claypan", "s": "fire-tower"}
    assert tracks(able("tradie", "endeavour", at="fire-tower", tiles=tiles, chance="1"))[2] == 3


def test_the_postie_moves_three():
    assert who(able("postie", "go s", "go n", "go n"))["tile"] == "Claypan"


def test_the_shearer_sends_a_bear_off_early_or_at_close_quarters():
    assert bears(able("shearer", bears={"mongrel": "scree"}, chance="damper")) == {"Mongrel": None}
    late = shipped(camper(name="shearer", sp=2), bears={"mongrel": "scree"}, phase=9)
    assert "ability" not in moves(late)


def test_the_ranger_is_no_target_and_the_drover_takes_fewer_dice_until_the_next_round():
    hunter = {"old-gristle": "trees"}
    ranger = able("park-ranger", "heal", "heal", bears=hunter, chance="blank " * 4)
    assert (bears(ranger), who(ranger)["effects"]) == ({"Old Gristle": None}, [])
    drover = able("drover", "heal", "heal", bears=hunter, chance="wound blank")
    assert (tracks(drover)[0], all_rolled(drover)) == (3, True)


# The Companions


def programmed(friend, letter, *steps, at=None, tiles=BUSH, **more):
    pair = camper(wounds=1, hr=2), camper(at, sp=2, wounds=1)
    match = position(*pair, pack=None, solo=True, expert=1, companion=friend, tiles=tiles, **more)
    return play(match, f"ability {letter}", "search", "rest", "done", *steps)


def test_blueys_abilities():
    assert bears(programmed("bluey", "a", "option 1", bears={"mongrel": "base-camp"})) == {
        "Mongrel": None
    }
    assert tracks(programmed("bluey", "a", bears={"mongrel": "fire-trail"}), 1)[2] == 0
    assert who(programmed("bluey", "b", chance="damper"))["cards"] == ["Damper"]
    assert tracks(programmed("bluey", "c", "option 1", "camper night-nurse")) == (0, 2, 0)
    assert tracks(programmed("bluey", "c", "option 2")) == (1, 0, 0)
    match = position(camper(), camper(sp=2), pack=None, solo=True, expert=1)
    discard_the_deck(match)
    play(match, "ability b", "heal", "done", "option 2", "take paper-bag")
    assert who(match)["cards"] == ["Paper Bag"]


def test_the_childs_abilities():
    hiding = [who(programmed("child", "a", f"option {n}"), 1)["effects"] for n in (1, 2)]
    assert hiding == [["-1 to a Bear's dice this round"], ["cannot be a Bear's target this round"]]
    assert who(programmed("child", "b", "go n"), 1)["tile"] == "Claypan"
    at_work = programmed("child", "b", "option 2", at="phone-box", tiles={"n": "phone-box"})
    assert tracks(at_work, 1)[2] == 3
    assert tracks(programmed("child", "c", "option 1"), 1) == (0, 0, 1)
    nagged = programmed("child", "c", "option 2", "camper night-nurse", "scout", "go n")
    assert who(nagged)["tile"] == "Claypan"


# The Bears, in the Late Stage


def test_the_mongrel_follows_the_food_takes_a_bribe_and_frightens():
    match = attacked("damper", bear="mongrel", at="trees", chance="hr wound", phase=10)
    assert ("most food" in told(match), moves(match)) == (True, ["escape 1", "pass"])
    assert tracks(play(match, "pass")) == (1, 2, 0)


def test_old_gristle_turns_frights_into_criticals():
    match = attacked("", "hr wound blank blank", "old-gristle", "trees", phase=10, wounds=1)
    assert ("most wounds" in told(match), tracks(match)) == (True, (4, 0, 0))


@pytest.mark.parametrize(("die", "robbed"), [("wound", True), ("hr", False)])
def test_the_bushranger_robs_those_that_it_wounds_and_the_victim_picks_the_card(die, robbed):
    match = attacked(
        "damper mud-map", f"{die} blank blank blank", "bushranger", "trees", phase=10, sp=1
    )
    play(match, "pass", *["pass", "discard damper"] * robbed)
    assert (len(who(match)["cards"]), tracks(match)[2]) == (2 - robbed, 1 - robbed)
    assert bears(match) == {"Bushranger": None if robbed else "Base Camp"}


def test_the_banshee_hits_the_next_tile_too_and_no_die_is_blank():
    campers = camper(), camper("claypan"), camper("fire-trail")
    match = shipped(*campers, bears={"banshee": "base-camp"}, phase=10, chance="blank wound hr")
    assert [tracks(match, n)[:2] for n in range(3)] == [(1, 2), (1, 2), (0, 0)]


def test_the_widowmaker_drops_on_the_furthest_with_an_extra_die_and_sends_them_flying():
    match = shipped(
        camper(), bears={"widowmaker": "trees"}, phase=10, chance="critical" + " blank" * 4
    )
    assert ("furthest" in told(match), all_rolled(match)) == (True, True)
    assert (who(play(match, "go s"), 1)["tile"], tracks(match, 1)[0]) == ("Claypan", 2)


def test_the_escape_question_gives_the_dice_that_will_really_be_rolled():
    match = shipped(
        camper(), camper("claypan", "cork-hat"), bears={"widowmaker": "trees"}, phase=10
    )
    assert "with 5 Attack dice" in match.view(1)["prompt"]
