"""Settling by hand: whatever has only a wording opens a menu of bounded, recorded, public steps."""

import random

import pytest

from gamenight.games.drop_bears.pack.hand_steps import HAND_STEPS
from gamenight.games.drop_bears.rules import events
from gamenight.games.drop_bears.rules.effects.by_hand import MOST_STEPS
from gamenight.games.drop_bears.rules.powers import FREE_ACTION_GUARD
from gamenight.plugins.records import open_replay
from tests.contract.night import check_invariants
from tests.games.drop_bears.effect_tables import (
    RESPAWN,
    adjust,
    bears_at,
    card,
    discards,
    do,
    hand,
    holder,
    hunt,
    levels,
    onto,
    places,
    story,
    table,
)
from tests.games.drop_bears.positions import camper, game_of, moves, play, small_pack_with
from tests.helpers import log, state_of

WORDED = {"wording": "Do what the printed card says."}
HABIT = {"name": "Habit"} | WORDED


def test_a_card_is_settled_from_the_menu_and_then_discarded():
    match = play(table(WORDED, holder(wounds=2)), "play it", "hand heal", "hand heal")
    assert (levels(match, "wounds")[0], discards(match)) == (0, [])
    assert "hand heal" not in moves(match)
    assert (discards(play(match, "done")), state_of(match).turn.ap) == (["it"], 2)


def test_a_card_can_be_kept_and_a_kept_one_discarded():
    assert hand(play(table(WORDED), "play it", "hand keep-card", "done")) == ["it"]
    match = play(table(WORDED | {"discard": False}), "play it", "hand discard-card", "done")
    assert (hand(match), discards(match)) == ([], ["it"])


def test_a_card_with_a_timing_is_offered_then_and_not_on_a_turn():
    match = table(WORDED | {"timing": "before-damage"}, **onto("terror"))
    assert "play it" not in moves(match)
    play(match, "scout", "go ne", "play it", "hand prevent-hr", "hand prevent-hr", "done")
    assert levels(match, "hr")[0] == 1


def test_what_would_happen_can_be_cancelled_by_hand():
    match = table(WORDED | {"timing": "before-death"}, holder(wounds=5), **hunt("wound"))
    assert state_of(play(match, "play it", "hand cancel", "done")).toll == 0


@pytest.mark.parametrize(("timing", "phase"), [("before-campers-phase", 2), ("before-dawn", 16)])
def test_the_clock_cannot_be_cancelled_by_hand(timing, phase):
    menu = moves(play(table(WORDED | {"timing": timing}, phase=phase), "play it"))
    assert ("done" in menu, "hand cancel" in menu) == (True, False)


def test_a_die_can_be_turned_only_until_its_harm_is_counted():
    for timing, can_turn in (("after-roll", True), ("before-damage", False)):
        match = play(table(WORDED | {"timing": timing}, **hunt("wound")), "play it")
        assert ("hand die-to-blank" in moves(match)) == ("hand reroll" in moves(match)) == can_turn


def test_a_card_can_be_partly_exact():
    match = play(table(card(adjust("sp", 1), do("by-hand"), **WORDED)), "play it")
    assert (levels(match, "sp")[0], "done" in moves(match)) == (1, True)


def test_a_combination_is_settled_whole_and_a_part_is_never_played_alone():
    part = WORDED | {"type": "combination"}
    parts = {"combinations": [WORDED | {"name": "Pair", "parts": ["It", "Pebble"]}]}
    assert not {"play it", "combine pair"} & set(moves(table(part, parts=parts)))
    match = table(part, holder(cards="it pebble"), parts=parts)
    assert "play it" not in moves(match)
    play(match, "combine pair", "hand gain-ap", "done")
    assert (state_of(match).turn.ap, discards(match)) == (3, ["it", "pebble"])


def test_a_campers_ability_is_paid_for_and_then_settled():
    parts = {"campers": [{"name": "Zulu", "ability": HABIT}]}
    match = play(table(None, camper(name="zulu", sp=3), parts=parts), "ability")
    assert levels(match, "sp")[0] == 1
    assert places(play(match, "hand step", "camper zulu", "go n", "done"))[0] == "flat"


def test_a_companions_ability_is_settled_when_its_token_comes():
    friend = {"name": "Roo", "lethal_wounds": 4, "panic_at": 4, "faint_at": 6}
    parts = {"companions": [friend | {letter: [HABIT] for letter in "abc"}]}
    match = table(None, camper(), parts=parts, solo=True, companion="roo", expert=1)
    play(match, "ability a", "heal", "done", "hand gain-sp", "camper roo", "done")
    assert levels(match, "sp") == [0, 1]


def test_a_bears_ability_pauses_its_late_attack():
    assert state_of(table(None, camper(), odd={"abilities": [HABIT]}, **hunt("wound"))).phase == 3
    match = table(None, camper(), odd={"abilities": [HABIT]}, **hunt("wound", phase=10))
    assert levels(match, "wounds") == [0, 0]
    play(match, "hand die-to-critical", "hand add-wound", "camper bravo", "done")
    assert levels(match, "wounds") == [2, 3]


def test_a_bears_drop_is_settled_before_its_attack_all_night():
    match = table(None, camper(), odd={"drop": HABIT}, **hunt("wound wound"))
    assert levels(play(match, "hand more-dice", "done"), "wounds") == [2, 2]


def test_a_bears_wording_can_be_passed_on_until_the_last_player_has_it():
    match = table(None, camper(wounds=1), camper("lawn"), odd={"drop": HABIT}, **hunt())
    assert (match.waiting, play(match, "pass").waiting) == ([0], [1])
    assert "pass" not in moves(match)
    assert play(match, "hand raise-hr").waiting == [1]  # who also says whom the step is for
    assert levels(play(match, "camper alpha", "done"), "hr") == [1, 0]


def test_a_players_own_card_cannot_be_passed_on():
    assert "pass" not in moves(play(table(WORDED), "play it"))


def test_an_escape_cost_is_paid_by_hand_before_the_step():
    match = table(None, camper(cards="net"), odd={"escape": [WORDED]}, **hunt())
    play(match, "escape 1", "hand discard", "done", "go n", "pass")
    assert (hand(match), places(match)) == ([], ["flat", "home"])


def test_the_players_settle_a_priority_among_those_who_are_still_tied():
    odd = {"priorities": ["most-wounds", "by-hand", "most-sp"]}
    three = camper(), camper("flat", wounds=1), camper("lawn", wounds=1)
    match = table(None, *three, odd=odd, **hunt())
    assert moves(match) == ["camper bravo", "camper charlie", "pass"]
    assert (moves(play(match, "pass", "pass")), match.waiting) == (
        ["camper bravo", "camper charlie"],
        [2],
    )
    assert bears_at(play(match, "camper bravo")) == ["flat"]


def test_one_use_has_only_so_many_steps():
    match = play(table(WORDED), "play it", *["hand gain-ap"] * MOST_STEPS)
    assert ("rest" in moves(match), discards(match)) == (True, ["it"])


def test_a_card_that_is_kept_can_be_used_only_so_often_in_a_turn():
    match = play(table(WORDED | {"discard": False}), *["play it", "done"] * FREE_ACTION_GUARD)
    assert "play it" not in moves(match)


def test_a_camper_who_dies_of_its_own_steps_leaves_the_menu():
    match = table(WORDED, holder(wounds=5), chance=RESPAWN)
    play(match, "play it", "hand wound", "camper alpha")
    assert (state_of(match).toll, discards(match), match.waiting) == (1, ["it"], [1])


def test_everybody_sees_each_step():
    match = play(table(WORDED), "play it")
    before = len(log(match, 1))
    play(match, "hand gain-ap")
    assert events.BY_HAND in story(match)
    assert log(match, 1) == log(match, 0) == log(match, None)
    assert len(log(match, 1)) > before


@pytest.mark.parametrize("players", [1, 3])
def test_random_steps_break_no_invariant_and_are_recorded(players, tmp_path):
    timings = ("own-turn", "own-turn", "after-roll", "before-damage", "before-attack")
    cards = [
        WORDED | {"name": f"Card {n}", "type": "gear", "copies": 20, "timing": timing}
        for n, timing in enumerate(timings)
    ]
    game, rng, made = game_of(players, small_pack_with(cards=cards)), random.Random(1), set()
    for seed in range(4):
        match = game.start(seed)
        while match.waiting:
            made.add(move := rng.choice(moves(match)))
            check_invariants(state_of(play(match, move)))
    assert len({f"hand {step.word}" for step in HAND_STEPS} & made) > len(HAND_STEPS) // 2
    match.save(tmp_path / "night.json")
    *_, replayed = open_replay(tmp_path / "night.json").steps()
    assert replayed.view(None) == match.view(None)
