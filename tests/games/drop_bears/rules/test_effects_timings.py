"""Each timing comes just when its printed phrase says, and what would happen can be cancelled."""

from typing import NamedTuple

import pytest

from gamenight.games.drop_bears.rules import events
from gamenight.games.drop_bears.rules.timings import NEVER, OCCASIONS
from tests.games.drop_bears.effect_tables import (
    RESPAWN,
    adjust,
    bears_at,
    card,
    do,
    hand,
    holder,
    hunt,
    levels,
    onto,
    places,
    story,
    table,
    wait,
)
from tests.games.drop_bears.positions import camper, moves, play
from tests.helpers import state_of


class Scene(NamedTuple):
    """The first Camper brings an occasion about. `sign` is the event that shows it happening."""

    sign: str
    moves: str = ""
    who: dict = camper()
    keys: dict = {}  # noqa: RUF012


PREY = camper(wounds=1)
SCENES = {
    "bears-phase": Scene(events.TARGETED, "", PREY, hunt()),
    "scout": Scene(events.ENTERED, "scout, go n"),
    "run": Scene(events.HR, "run, go n, go n"),
    "rest": Scene(events.HR, "rest", camper(hr=1)),
    "search": Scene(events.DREW, "search", camper("scrub"), onto("scrub", "pebble")),
    "endeavour": Scene(events.ROLLED_D6, "endeavour", camper("shed"), onto("shed", "1")),
    "heal": Scene(events.WOUNDS, "heal", camper(wounds=1)),
    "placing": Scene(events.PLACED, "scout, explore, place ne", keys={"chance": "sand"}),
    "entering": Scene(events.ENTERED, "scout, go n"),
    "hazard": Scene(events.HR, "scout, go ne", keys=onto("fright")),
    "drawing": Scene(events.DREW, "scout, go ne", keys=onto("bag", "pebble")),
    "discarding": Scene(
        events.DISCARDED,
        "search, discard pebble",
        camper("scrub", "pebble " * 5),
        onto("scrub", "pebble"),
    ),
    "playing": Scene(events.SP, "play other", camper(cards="other")),
    "ability": Scene(events.WOUNDS, "ability", camper(name="alpha", wounds=1, sp=2)),
    "trade": Scene(events.GAVE, "trade, give pebble, done, accept", camper("heath", "pebble")),
    "roll": Scene(events.ROLLED_D6, "endeavour", camper("shed"), onto("shed", "1")),
    "failure": Scene(events.FAILED, "endeavour", camper("shed"), onto("shed", "1")),
    "covering": Scene(events.COVERED, "endeavour", camper("shed"), onto("shed", "3")),
    "completion": Scene(
        events.COMPLETED, "play other, endeavour", camper("shed", "other"), onto("shed", "3 pebble")
    ),
    "waking": Scene(events.WOKE, "endeavour", keys={"sleepers": [camper()], "chance": "3"}),
    "escape": Scene(
        events.ESCAPED, "escape 1, go n", camper(wounds=1, sp=2), hunt(bears={"brute": "trees"})
    ),
    "damage": Scene(events.HR, "scout, go ne", keys=onto("fright")),
    "wounds": Scene(events.WOUNDS, "", PREY, hunt(chance="wound")),
    "hr": Scene(events.HR, "scout, go ne", keys=onto("fright")),
    "healing": Scene(events.WOUNDS, "heal", camper(wounds=1)),
    "calming": Scene(events.HR, "rest", camper(hr=1)),
    "points": Scene(events.SP, "play other", camper(cards="other")),
    "panic": Scene(events.PANICKED, "scout, go ne", camper(hr=3), onto("fright", "1 sand calm")),
    "fainting": Scene(events.FAINTED, "scout, go ne", camper(hr=3), onto("terror", f"{RESPAWN} 1")),
    "death": Scene(events.DIED, "", camper(wounds=5), hunt(f"wound {RESPAWN}")),
    "spawn": Scene(events.SET_OUT, "", camper(wounds=5), hunt(f"wound {RESPAWN}")),
    "bear-spawn": Scene(
        events.BEAR_SPAWNED, "", PREY, hunt(phase=4, chance="critic blank blank blank")
    ),
    "activation": Scene(events.TARGETED, "", PREY, hunt()),
    "targeting": Scene(events.DROPPED, "", PREY, hunt()),
    "drop": Scene(events.DROPPED, "", PREY, hunt()),
    "bear-entering": Scene(events.WALKED, "", PREY, hunt(bears={"odd": "flat"})),
    "eating": Scene(events.EATEN, "", PREY, hunt(sleepers=[camper()])),
    "attack": Scene(events.ROLLED, "", PREY, hunt()),
    "retreat": Scene(events.FOUND_NOBODY, "", PREY, hunt(bears={"odd": "lawn"})),
}
OF_THE_CLOCK = {"turn", "campers-phase", "dawn"}  # no event shows these, so each has its own test
BY_NAME = {occasion.name: occasion for occasion in OCCASIONS}
MARK = do("steer", lasting="night")  # it changes nothing that these scenes look at


def acted_out(name, timing, effect, **keys):
    """The scene, watched from afar by a second Camper whose card goes off by itself."""
    scene = SCENES[name]
    watching = card(effect, timing=timing.name, automatic=True, charges=1)
    watching["happens_to"] = {"pick": "campers", "other": True}
    other = card(do("cover-value") if name == "completion" else adjust("sp", 1))
    match = table(watching, scene.who, holder("heath"), other=other, **scene.keys | keys)
    for move in filter(None, scene.moves.split(", ")):
        if move in moves(match):
            play(match, move)
    while "pass" in moves(match):
        play(match, "pass")
    return story(match)


def test_every_occasion_has_a_scene():
    assert set(SCENES) | OF_THE_CLOCK == set(BY_NAME)


@pytest.mark.parametrize("name", [name for name in SCENES if BY_NAME[name].before is not NEVER])
def test_a_power_for_what_would_happen_goes_off_before_it(name):
    told = acted_out(name, BY_NAME[name].before, MARK)
    assert told.index(events.FIRED) < told.index(SCENES[name].sign)


@pytest.mark.parametrize("name", [name for name in SCENES if BY_NAME[name].after is not NEVER])
def test_a_power_for_what_has_happened_goes_off_after_it(name):
    told = acted_out(name, BY_NAME[name].after, MARK)
    assert told.index(events.FIRED) > told.index(SCENES[name].sign)


@pytest.mark.parametrize(
    "name", [name for name in SCENES if BY_NAME[name].before.can_cancel and name != "targeting"]
)
def test_what_is_cancelled_does_not_happen(name):
    # A Camper who does not faint panics instead, and a Bear that does not appear is not drawn.
    rigged = {"fainting": {"chance": "5 sand"}, "bear-spawn": {"chance": "blank"}}.get(name, {})
    told = acted_out(name, BY_NAME[name].before, do("cancel"), **rigged)
    assert events.CANCELLED in told
    assert SCENES[name].sign not in told


def automatic(timing, *effects, **keys):
    return card(*effects, timing=timing, automatic=True, **keys)


def test_a_bear_whose_choice_is_cancelled_picks_somebody_else():
    match = table(
        automatic("bear-targeted", do("cancel")), holder(wounds=1), camper("lawn"), **hunt()
    )
    assert bears_at(match) == ["lawn"]


def test_the_start_and_the_end_of_a_turn_are_the_holders_own():
    starts, ends = (
        automatic("before-turn", adjust("sp", 1)),
        automatic("after-turn", adjust("hr", 1)),
    )
    match = table(starts, camper(), holder(cards="it other"), other=ends)
    assert (levels(match, "sp"), levels(match, "hr")) == ([0, 0], [0, 0])
    assert (levels(wait(match), "sp"), levels(match, "hr")) == ([0, 1], [0, 0])
    assert levels(wait(match), "hr") == [0, 1]


def test_a_cancelled_turn_is_skipped():
    assert table(automatic("before-turn", do("cancel"))).waiting == [1]


def test_the_start_of_the_campers_phase_comes_before_any_turn():
    match = table(automatic("before-campers-phase", adjust("hr", 1)), camper(), holder(), phase=2)
    assert (state_of(match).phase, match.waiting, levels(match, "hr")) == (3, [0], [0, 1])


def test_a_point_that_is_gained_just_before_dawn_counts():
    match = table(automatic("before-dawn", adjust("sp", 1)), holder(sp=7), phase=16)
    assert state_of(match).winners()


def test_the_start_of_the_bears_phase_comes_before_its_spawn():
    match = table(card(do("cancel"), timing="before-bears-phase"), phase=4)
    assert ("play it" in moves(match), bears_at(match)) == (True, [])


def test_a_card_answers_only_what_happens_to_its_holder():
    match = table(automatic("after-rest", adjust("sp", 1)), camper(), holder())
    assert levels(play(match, "rest"), "sp") == [0, 0]


def test_a_placed_tile_is_answered_before_it_is_entered():
    match = table(automatic("after-placing", MARK), chance="fright")
    told = story(play(match, "scout", "explore", "place ne"))
    assert told.index(events.FIRED) < told.index(events.ENTERED)


def test_a_panic_that_would_draw_a_tile_can_be_stopped():
    it = automatic("before-placing", do("cancel"))
    match = play(table(it, holder(hr=3), **onto("fright", "2")), "scout", "go ne")
    assert (places(match)[0], levels(match, "hr")[0], match.waiting) == ("fright", 3, [1])


def test_a_card_that_is_kept_from_several_counts_as_drawn():
    it, other = automatic("after-drawing", adjust("sp", 1)), card(do("draw", amount=2, keep=1))
    match = table(it, holder(cards="it other"), other=other, chance="pebble snack")
    play(match, "play other", "take snack")
    assert (levels(match, "sp")[0], hand(match)) == (1, ["it", "snack"])


def test_campers_who_swap_places_have_entered_tiles():
    it, other = automatic("after-entering", adjust("sp", 1)), card(do("swap", on="campers"))
    match = play(table(it, camper(cards="other"), holder("lawn"), other=other), "play other")
    assert (places(match), levels(match, "sp")) == (["lawn", "home"], [0, 1])


@pytest.mark.parametrize(
    ("timing", "going"),
    [
        ("before-entering", ["go n"]),
        ("before-placing", ["explore"]),
        ("after-placing", ["explore", "place ne"]),
    ],
)
def test_a_step_lapses_if_a_power_moves_the_camper_first(timing, going):
    it = automatic(timing, do("move", to="base-camp"), charges=1)
    tiles = {"s": "moor", "s s": "heath", "s s s": "lawn"}
    match = table(it, holder("lawn"), tiles=tiles, chance="sand")
    assert places(play(match, "scout", *going))[0] == "home"
    assert story(match).count(events.ENTERED) == 1


def test_a_camper_who_is_moved_away_in_time_misses_the_icon():
    it = automatic("before-hazard", do("move", to="base-camp"))
    match = play(table(it, **onto("terror")), "scout", "go ne")
    assert (places(match)[0], levels(match, "hr")[0]) == ("home", 0)


def test_a_cancelled_death_leaves_the_camper_one_wound_short():
    it = automatic("before-death", do("cancel"))
    match = table(it, holder(wounds=5), **hunt(chance="critical"))
    assert (levels(match, "wounds")[0], state_of(match).toll) == (5, 0)


def test_a_camper_who_is_healed_in_time_does_not_die():
    it = card(adjust("wounds", -2), timing="before-death")
    match = table(it, holder(wounds=5), **hunt(chance="critical"))
    assert (levels(play(match, "play it"), "wounds")[0], state_of(match).toll) == (4, 0)


def test_a_trigger_is_not_set_off_by_its_own_consequences():
    match = table(automatic("after-hr", adjust("hr", 1)), **onto("fright"))
    assert levels(play(match, "scout", "go ne"), "hr")[0] == 2


def test_two_triggers_that_feed_each_other_go_off_once_each():
    it, other = automatic("after-hr", adjust("sp", 1)), automatic("after-points", adjust("hr", 1))
    match = table(it, holder(cards="it other"), other=other, **onto("fright"))
    play(match, "scout", "go ne")
    assert (levels(match, "hr")[0], levels(match, "sp")[0]) == (2, 1)


def test_a_bear_that_is_due_arrives_in_a_phase_in_which_none_may_act():
    match = table(card(do("cancel"), timing="before-bears-phase"), phase=4, chance="odd")
    assert (bears_at(play(match, "play it")), state_of(match).phase) == (["trees"], 5)


def test_an_icon_can_be_ignored_just_as_it_would_be_met():
    calm = card(do("ignore", icon="hr", lasting="next-use"), timing="before-hazard")
    match = play(table(calm, **onto("terror")), "scout", "go ne", "play it")
    assert (levels(match, "hr")[0], state_of(match).lasting) == (0, [])


@pytest.mark.parametrize(
    ("timing", "track", "before", "face", "after"),
    [
        ("before-death", "wounds", 5, "wound", 3),
        ("before-fainting", "hr", 5, "hr", 3),
        ("before-panic", "hr", 3, "hr", 1),
    ],
)
def test_the_effects_after_a_cancel_count_from_where_it_leaves_the_marker(
    timing, track, before, face, after
):
    saviour = card(do("cancel"), adjust(track, -2), timing=timing)
    match = table(saviour, holder(**{track: before}), **hunt(face))
    assert levels(play(match, "play it"), track)[0] == after
