"""The greedy bot plays each kind of effect at a good moment, and answers its questions well."""

import pytest

import gamenight
from gamenight.games.drop_bears.ai.stat_rates import rate_of
from gamenight.games.drop_bears.rules.stats import STATS
from tests.games.drop_bears.ai.bots import bear, card, choice, night, played_on
from tests.games.drop_bears.positions import LINE, RING, camper, moves, play, tracks
from tests.games.drop_bears.random_packs import random_game
from tests.helpers import history, in_full_only, played, state_of

SHED = LINE | {"s s s": "shed"}
MATE = camper("lawn")


def with_no_points_left(match):
    state = state_of(match)
    state.turn.ap, state.turn.spent = 0, 2
    state.answers.clear()
    state.stack[-1].offer(state, state.answers)
    return match


@pytest.mark.parametrize(
    ("name", "helped", "not_helped"),
    [
        ("sedative", {"hr": 3}, {"hr": 1}),
        ("bush-medicine", {"wounds": 4}, {"wounds": 0}),
        ("vegemite-toast", {"wounds": 4}, {}),
        ("energy-drink", {"wounds": 5, "sp": 6}, {"wounds": 5, "sp": 6, "hr": 3}),
    ],
)
def test_it_plays_a_card_only_when_that_helps(name, helped, not_helped):
    def move(**levels):
        match = with_no_points_left(night(camper(cards=name, **levels), MATE))
        return choice(match)

    assert move(**helped) == f"play {name}"
    assert move(**not_helped) != f"play {name}"


def test_it_counts_a_modifier_towards_the_action_that_the_card_grants():
    def move(name):
        run = [{"do": "grant", "action": "run"}]
        me, cards = camper(cards=name, hr=3, wounds=3), [card(effects=run)]
        return choice(with_no_points_left(night(me, MATE, cards=cards, bears={"brute": "flat"})))

    assert move("trail-mix") == "play trail-mix"
    assert move("gadget") == "end"  # this Run would cause a panic


def test_it_plays_a_bonus_before_the_action_and_not_where_there_is_none():
    bonus = card(effects=[{"do": "modify", "what": "endeavour", "amount": 2, "lasting": "turn"}])
    at_work = night(camper("shed", "gadget"), MATE, cards=[bonus], tiles=SHED)
    assert [*played_on(at_work, 1), choice(at_work)] == ["play gadget", "endeavour"]
    assert choice(night(camper(cards="gadget"), MATE, cards=[bonus])) != "play gadget"


def test_it_pays_for_a_repeat_only_with_a_point_left_to_use_it():
    again = card(effects=[{"do": "allow-repeat", "action": "rest"}])
    match = night(camper(cards="gadget", hr=3, sp=6), MATE, cards=[again], tiles=RING)
    play(match, "rest")
    assert choice(match) == "play gadget"
    assert choice(with_no_points_left(match)) == "end"


def test_it_lays_a_trap_where_a_bear_is_about_to_drop_once_it_has_moved():
    def trapper(wounds, mates_wounds):
        me, mate = camper(cards="bear-trap", wounds=wounds), camper("lawn", wounds=mates_wounds)
        return night(me, mate, bears={"brute": "trees"}, phase=15)

    assert choice(trapper(2, 0)) != "play bear-trap"
    assert choice(with_no_points_left(trapper(3, 0))) == "play bear-trap"


@pytest.mark.parametrize("name", ["raw-steak", "air-horn", "flare-gun"])
def test_it_turns_away_a_bear_that_would_kill_and_ignores_one_that_reaches_nobody(name):
    def move(at):
        me, mate = camper(cards=name, wounds=5, sp=8), camper("lawn", wounds=0)
        bears = {"critic": at}
        return choice(with_no_points_left(night(me, mate, bears=bears)))

    assert move("moor") == f"play {name}"
    assert move("heath") != f"play {name}"


def test_it_pushes_a_bear_out_of_reach_and_never_onto_a_sleeper():
    shove = card(effects=[{"do": "move-bear", "on": "bear", "amount": 1}])
    tiles = LINE | {"s se": "sand"}

    def pushed_to(asleep):
        match = night(
            camper(cards="gadget", wounds=3),
            MATE,
            cards=[shove],
            tiles=tiles,
            bears={"brute": "moor"},
            sleepers=[camper(asleep)],
        )
        return choice(play(match, "play gadget"))

    assert (pushed_to("heath"), pushed_to("sand")) == ("tile sand", "tile heath")


def test_it_picks_those_whom_an_effect_helps_and_then_stops():
    on = {"pick": "camper", "how_many": 2}
    swap = card(effects=[{"do": "adjust", "on": on, "track": "wounds", "to": 2}])
    campers = camper(cards="gadget", name="alpha"), camper("lawn", name="bravo", wounds=5), camper()
    assert played_on(play(night(*campers, cards=[swap]), "play gadget"), 2) == [
        "camper bravo",
        "pass",
    ]


def test_it_takes_the_card_that_it_needs_and_gives_up_the_least_useful():
    steal = {"do": "move-cards", "on": "camper", "out_of": "hand", "into": "your-hand"}
    campers = camper(cards="gadget", wounds=4), camper(cards="flint bush-medicine")
    match = play(night(*campers, cards=[card(effects=[steal])]), "play gadget")
    assert choice(match) == "take bush-medicine"


@pytest.mark.parametrize(("last", "move"), [("flint", "discard flint"), ("thermos", "pass")])
def test_a_full_search_discards_only_what_is_worse_than_an_unknown_card(last, move):
    me = camper("scrub", f"shield shield compass multi-tool {last}")
    assert choice(play(night(me, camper(), tiles={"n": "scrub"}), "search")) == move


def test_it_steers_a_panic_away_from_a_bear_and_from_harm():
    tiles = RING | {"n": "nest", "ne": "rocks", "sw": "terror"}
    match = night(
        camper(cards="compass", hr=4, wounds=2),
        camper("nest"),
        tiles=tiles,
        bears={"brute": "lawn"},
        empty_stack=True,
    )
    assert choice(match) == "go nw"


def test_it_turns_the_worst_die_and_the_d6_to_a_success():
    blank = {"do": "remap-face", "into": "blank", "amount": 1}
    cards = [card(timing="after-roll", effects=[blank])]
    me, bears = camper(cards="gadget", wounds=2), {"brute": "home"}
    match = night(me, MATE, cards=cards, bears=bears, phase=2, chance="hr critical")
    assert [*played_on(match, 1), choice(match)] == ["play gadget", "die critical"]

    cards = [card(timing="after-roll", effects=[{"do": "change-d6"}])]
    match = night(camper("shed", "gadget"), MATE, cards=cards, tiles=SHED, chance="1")
    assert played_on(play(match, "endeavour"), 1) == ["play gadget"]
    assert gamenight.bot("greedy", 1).choose(match.seat(0))[-1] in "3456"


def test_it_saves_a_life_and_softens_a_critical():
    bears = {"critic": "home"}
    me = camper(cards="adrenaline-shot", wounds=5)
    assert choice(night(me, MATE, bears=bears, phase=2, chance="wound")) == "play adrenaline-shot"
    me = camper(cards="bike-helmet", wounds=4)
    assert choice(night(me, MATE, bears=bears, phase=2, chance="critical")) == "play bike-helmet"


def test_it_cancels_harm_but_not_healing():
    def answer(timing, action, **keys):
        veto = card(timing=timing, effects=[{"do": "cancel"}])
        return choice(play(night(camper(cards="gadget", hr=3), MATE, cards=[veto], **keys), action))

    assert (answer("before-hr", "run"), answer("before-calming", "rest")) == ("play gadget", "pass")


def test_it_does_not_turn_a_bear_onto_somebody_weaker():
    def answer(mine, theirs):
        forks = card(timing="bear-targeted", effects=[{"do": "retarget"}])
        campers = camper(cards="gadget", wounds=mine, sp=3), camper("lawn", wounds=theirs, sp=3)
        odd = bear(priorities=["most-cards", "most-hr", "most-sp"], dice=3)
        keys = {"cards": [forks], "of_bears": [odd], "bears": {"odd": "trees"}, "phase": 2}
        return choice(night(*campers, **keys))

    assert (answer(3, 0), answer(0, 3)) == ("play gadget", "pass")


def test_it_rerolls_by_the_total_that_a_late_ability_makes():
    remap = {"do": "remap-face", "face": "hr", "into": "critical"}
    odd = bear(dice=1, escape=[{"sp": 3}], abilities=[{"name": "Sore", "effects": [remap]}])

    def answer(phase):
        me, keys = camper(wounds=4, sp=3), {"of_bears": [odd], "bears": {"odd": "home"}}
        match = night(me, camper("lawn", sp=9), phase=phase, chance="hr", **keys)
        return choice(play(match, "pass"))

    assert (answer(2), answer(10)) == ("pass", "reroll heart")


def test_it_escapes_the_dice_that_a_drop_adds():
    def answer(**drop):
        odd = bear(dice=1, escape=[{"sp": 2}], **drop)
        keys = {"of_bears": [odd], "bears": {"odd": "trees"}, "phase": 2}
        return choice(night(camper(wounds=1, sp=3), MATE, **keys))

    heavy = {"name": "Crash", "effects": [{"do": "add-dice", "amount": 3}]}
    assert (answer(), answer(drop=heavy)) == ("pass", "escape 1")


def test_it_rerolls_more_freely_when_that_costs_nothing():
    free = card(timing="passive", effects=[{"do": "modify", "what": "reroll-cost", "to": 0}])

    def answer(held):
        me, keys = camper(cards=held, sp=1), {"bears": {"critic": "home"}, "chance": "wound"}
        return choice(play(night(me, MATE, cards=[free], phase=2, **keys), "pass"))

    assert (answer(""), answer("gadget")) == ("pass", "reroll wound")


def test_it_declines_an_extra_action_that_would_only_do_harm():
    run = card(effects=[{"do": "grant", "action": "run"}])
    match = night(camper(cards="gadget", hr=3), MATE, cards=[run])
    assert choice(play(match, "play gadget")) == "pass"


def test_a_walk_away_takes_the_safer_of_the_ways_that_it_allows():
    flee = card(effects=[{"do": "move", "amount": 1, "away_from": "nearest-bear"}])
    tiles = {"n": "flat", "s": "nest", "se": "moor", "sw": "terror"}
    keys = {"tiles": tiles, "bears": {"brute": "flat"}, "empty_stack": True}
    match = night(camper(cards="gadget"), camper("nest"), cards=[flee], **keys)
    assert choice(play(match, "play gadget")) == "go se"


def test_a_companion_under_a_bear_is_programmed_to_leave():
    match = night(camper("lawn"), camper(), bears={"brute": "home"}, solo=True, expert=1)
    assert "rest" not in moves(match)
    assert choice(match) in ("scout", "run")


def test_it_heals_a_mate_on_its_tile():
    match = night(camper(cards="good-deed"), camper(wounds=3))
    assert choice(with_no_points_left(match)) == "play good-deed"
    assert tracks(play(match, "play good-deed"), 1)[0] == 1


def test_every_number_in_the_rules_has_a_rule_of_thumb():
    for stat in STATS.values():
        assert (rate_of(stat).most == 1) == stat.is_a_flag, stat.name


@pytest.mark.parametrize("seeds", [range(6), in_full_only(range(6, 80))])
def test_it_finishes_nights_with_random_packs(seeds):
    for seed in seeds:
        match = played(random_game(seed).start(seed), "greedy", seed)
        assert match.over
        assert not any(move.startswith("hand ") for _, move, _ in history(match))


def test_it_discards_a_card_whose_side_effect_is_a_burden():
    weight = {"timing": "passive", "effects": [{"do": "modify", "what": "run-hr", "amount": 2}]}
    guard = {"timing": "before-damage", "effects": [{"do": "prevent", "track": "wounds"}]}
    me = camper("scrub", "shield shield compass thermos gadget")
    match = night(me, camper(), cards=[card(**guard, also=[weight])], tiles={"n": "scrub"})
    assert choice(play(match, "search")) == "discard gadget"
