"""Effects that last: each duration and each number in the rules, charges, and copies."""

import pytest

from gamenight.games.drop_bears.rules import events, modifiers, stats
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
    wait,
)
from tests.games.drop_bears.positions import camper, moves, play
from tests.helpers import state_of


def modify(what, amount=1, **keys):
    return do("modify", what=what, amount=amount, **keys)


def passive(*effects, **keys):
    return card(*effects, timing="passive", **keys)


def later(at, *then, **keys):
    return do("later", at=at, then=list(then), **keys)


def bonus(match):
    night = state_of(match)
    return modifiers.value(night, night.campers[0], stats.ENDEAVOUR)


# Durations


@pytest.mark.parametrize(
    ("lasting", "in_force"),
    [
        # The turns are the user's and the other's, then the other way round, then the user's.
        ("action", "-----"),
        ("turn", "x----"),
        ("round", "xx---"),
        ("until-next-turn", "xxx--"),
        ("next-turn", "---x-"),
        ("next-round", "--xx-"),
        ("night", "xxxxx"),
        ("next-use", "xxxxx"),
    ],
)
def test_an_effect_holds_for_just_the_turns_of_its_duration(lasting, in_force):
    match = table(card(modify("endeavour", lasting=lasting)))
    state_of(match).bear_deck.clear()
    play(match, "play it")
    seen = [bonus(match)] + [bonus(wait(match)) for _ in range(4)]
    assert "".join("x" if each else "-" for each in seen) == in_force


def test_an_effect_for_this_action_covers_all_of_it():
    it = card(do("ignore", icon="terrain", lasting="action"), timing="before-run")
    match = play(table(it, **onto("rocks")), "run", "play it", "go ne", "go sw")
    assert (levels(match, "wounds")[0], state_of(match).lasting) == (0, [])


def test_an_effect_for_this_roll_ends_with_it_even_in_a_panic():
    it = card(do("modify", what="wound-face", to=0, lasting="roll"), timing="after-roll")
    it |= {"automatic": True, "charges": 1, "when": {"roll_for": "hostile"}}
    tiles = {"s": "fright", "s s": "nest", "s s s": "lot"}
    match = table(it, holder(hr=3), tiles=tiles, chance="4 wound wound pebble wound")
    play(match, "scout", "go s", "pass")
    assert levels(match, "wounds")[0] == 2  # from the second tile: its terrain, and its die


def test_the_next_use_is_only_one():
    match = table(card(modify("rest", lasting="next-use"), do("allow-repeat")), holder(hr=3))
    assert levels(play(match, "play it", "rest"), "hr")[0] == 1
    assert state_of(match).lasting == []


# The numbers in the rules

RUN = "run, go n, go n"
SHED, BAG = onto("shed", "2"), onto("bag", "pebble pebble")


@pytest.mark.parametrize(
    ("change", "who", "keys", "made", "track", "level"),
    [
        (modify("run-hr", -1), {}, {}, RUN, "hr", 0),
        (modify("rest"), {"hr": 3}, {}, "rest", "hr", 1),
        (modify("heal"), {"wounds": 3}, {}, "heal", "wounds", 1),
        (modify("heal-cost", -1), {"wounds": 3, "hr": 1}, {}, "rest, heal", "wounds", 2),
        (modify("income"), {}, {"phase": 8, "chance": "plummet blank"}, "", "sp", 3),
        (modify("ability-cost", -1), {"wounds": 1, "sp": 1}, {}, "ability", "wounds", 0),
        (modify("reprieve"), {"hr": 3}, onto("calm"), "scout, go ne, reprieve", "hr", 0),
        (modify("terrain-wounds", -1), {}, onto("rocks"), "run, go ne, go sw", "wounds", 1),
        (modify("hostile-dice", -1), {}, onto("nest", "critical"), "scout, go ne", "wounds", 2),
        (modify("dice"), {"hr": 1}, hunt("wound wound"), "", "wounds", 2),
        (modify("bear-dice", on="bears"), {"hr": 1}, hunt("wound wound"), "", "wounds", 2),
        (modify("heart-face"), {"hr": 1}, hunt("hr"), "", "hr", 3),
        (modify("wound-face", 2), {"hr": 1}, hunt("wound"), "", "wounds", 3),
        (modify("critical-face", -1), {"hr": 1}, hunt("critical"), "", "wounds", 1),
        (modify("wounds-taken", -1), {"hr": 1}, hunt("critical"), "", "wounds", 1),
        (modify("hr-taken", -1), {}, onto("terror"), "scout, go ne", "hr", 2),
        (do("modify", what="hr-taken", to=1), {}, onto("terror"), "scout, go ne", "hr", 1),
        (do("ignore", icon="hr"), {}, onto("terror"), "scout, go ne", "hr", 0),
        (do("ignore", icon="hostile"), {}, onto("nest"), "scout, go ne", "wounds", 0),
    ],
    ids=lambda value: value.get("what", "") if isinstance(value, dict) else "",
)
def test_a_changed_number_changes_a_track(change, who, keys, made, track, level):
    match = table(passive(change), holder(**who), camper("lawn"), **keys)
    assert levels(play(match, *filter(None, made.split(", "))), track)[0] == level


@pytest.mark.parametrize(
    ("what", "made", "tile"),
    [("scout-steps", "scout, go n, go n", "field"), ("run-steps", f"{RUN}, go n", "lawn")],
)
def test_a_move_can_have_more_steps(what, made, tile):
    assert places(play(table(passive(modify(what))), *made.split(", ")))[0] == tile


def test_a_panic_can_be_shortened_and_steered():
    match = table(passive(modify("panic-steps", -1), do("steer")), holder(hr=3), **onto("fright"))
    assert places(play(match, "scout", "go ne", "go sw"))[0] == "home"
    assert match.waiting == [1]


def test_a_backpack_and_a_search_can_give_more_cards():
    match = play(table(passive(modify("backpack-draws")), **BAG), "scout", "go ne")
    assert hand(match) == ["it", "pebble", "pebble"]
    match = table(passive(modify("search-draws")), holder("scrub"), **onto("scrub", "snack snack"))
    assert hand(play(match, "search")) == ["it", "snack", "snack"]


def test_an_endeavour_can_be_easier_and_pay_more():
    it, other = passive(modify("endeavour"), modify("reward")), card(do("cover-value"))
    match = table(it, holder("shed", "it other"), other=other, **onto("shed", "2 pebble"))
    assert levels(play(match, "play other", "endeavour"), "sp")[0] == 3


def test_an_escape_and_a_re_roll_can_be_free():
    match = table(passive(modify("escape-cost", -9)), holder(wounds=1), **hunt())
    assert "escape 1" in moves(match)
    match = table(passive(modify("reroll-cost", -1)), holder("shed"), **SHED)
    assert moves(play(match, "endeavour")) == ["reroll", "pass"]


def test_a_trade_can_reach_further():
    assert "trade" in moves(table(passive(modify("trade-range")), holder(), camper("flat")))
    assert "trade" not in moves(table(passive(modify("trade-range")), holder(), camper("field")))


def test_a_bears_reach_can_be_cut():
    match = table(passive(modify("reach", -1, on="bears")), **hunt(bears={"odd": "flat"}))
    assert bears_at(match) == ["trees"]


def test_a_camper_discards_down_when_a_raised_limit_ends():
    it = card(modify("carrying-limit", lasting="turn"), do("draw", amount=2))
    match = table(it, holder(cards="it net pebble pebble pebble"), chance="snack snack")
    assert len(hand(play(match, "play it"))) == 6
    assert sorted(moves(wait(match))) == ["discard net", "discard pebble", "discard snack"]
    assert len(hand(play(match, "discard net"))) == 5


@pytest.mark.parametrize(
    ("action", "move"),
    [
        *((action, action) for action in ("scout", "run", "rest", "heal", "trade", "ability")),
        ("cards", "play other"),
    ],
)
def test_what_is_forbidden_is_not_offered(action, move):
    it, other = passive(do("forbid", action=action)), card(adjust("sp", 1))
    assert move in moves(table(it, holder(cards="other", wounds=1, sp=2), other=other))
    assert move not in moves(table(it, holder(cards="it other", wounds=1, sp=2), other=other))


def test_nobody_can_trade_with_a_camper_who_may_not_trade():
    assert "trade" not in moves(table(passive(do("forbid", action="trade")), camper(), holder()))


def test_an_escape_and_a_re_roll_can_be_forbidden():
    it = passive(do("forbid", action="escape"), do("forbid", action="reroll"))
    match = table(it, holder(wounds=1, sp=9), camper("lawn"), **hunt("wound"))
    assert (levels(match, "wounds")[0], state_of(match).phase) == (2, 3)


def test_a_bear_passes_over_the_hidden_and_goes_for_whoever_attracts_it():
    hidden = table(passive(do("untargetable")), holder(wounds=1), camper("lawn"), **hunt())
    bait = table(passive(do("attract")), camper(wounds=1), holder("lawn"), **hunt())
    assert bears_at(hidden) == bears_at(bait) == ["lawn"]


@pytest.mark.parametrize(
    ("points", "laid", "offered"),
    [(-1, [], False), (-2, [], True), (1, ["heal"], True), (1, ["rest"], False)],
)
def test_a_companions_program_follows_its_action_points(points, laid, offered):
    it = passive(modify("action-points", points, on="campers"))
    match = play(table(it, solo=True, expert=1), *laid)
    assert ("done" in moves(match)) == offered
    assert ("heal" in moves(match)) == (laid == ["rest"])
    assert ("scout" in moves(match)) == (points != -2)


# Copies and charges


def test_each_copy_of_a_passive_card_counts():
    assert bonus(table(passive(modify("endeavour")), holder(cards="it it"))) == 2


def test_a_number_that_is_set_overrules_all_additions():
    it, other = passive(modify("endeavour", 3)), passive(do("modify", what="endeavour", to=1))
    assert bonus(table(it, holder(cards="other it"), other=other)) == 1


def test_each_copy_of_an_automatic_card_goes_off():
    it = card(adjust("sp", 1), timing="after-rest", automatic=True)
    assert levels(play(table(it, holder(cards="it it")), "rest"), "sp")[0] == 2


def test_only_one_copy_is_used_up_to_ignore_an_icon():
    it = passive(do("ignore", icon="hr"), charges=1)
    match = play(table(it, holder(cards="it it"), **onto("terror")), "scout", "go ne")
    assert (levels(match, "hr")[0], hand(match), discards(match)) == (0, ["it"], ["it"])


def test_a_card_is_discarded_with_its_last_charge():
    match = table(card(adjust("sp", 1), charges=2))
    assert hand(play(match, "play it")) == ["it"]
    assert (hand(play(match, "play it")), discards(match)) == ([], ["it"])


def test_a_last_charge_cannot_be_spent_again_while_it_is_resolved():
    it, other = card(adjust("sp", 1), timing="after-points", charges=1), card(adjust("sp", 1))
    match = play(table(it, holder(cards="it other"), other=other), "play other", "play it")
    assert (levels(match, "sp")[0], hand(match), "rest" in moves(match)) == (2, [], True)


def test_spent_charges_go_with_a_traded_card():
    match = play(table(card(adjust("sp", 1), charges=2)), "play it")
    wait(play(match, "trade", "give it", "done", "accept"))
    assert (hand(play(match, "play it"), 1), discards(match)) == ([], ["it"])


# Effects that are left for later


def test_a_later_effect_goes_off_once_so_many_times_or_every_time():
    for keys, points in (({}, 1), ({"charges": 2}, 2), ({"every": True}, 3)):
        it = card(later("after-entering", adjust("sp", 1), **keys))
        match = play(table(it), "play it", "scout", "go n", "run", "go n", "go n")
        assert levels(match, "sp")[0] == points


def test_one_of_a_cards_later_effects_can_set_off_another():
    it = card(later("after-rest", adjust("hr", 1)), later("after-hr", adjust("sp", 1)))
    assert levels(play(table(it), "play it", "rest"), "sp")[0] == 1


def test_a_card_lies_on_its_tile_until_its_effect_is_over():
    it = card(later("after-entering", adjust("sp", 1), on="here"))
    match = play(table(it), "play it", "scout", "go n")
    assert (hand(match), discards(match), levels(match, "sp")[0]) == ([], [], 0)
    play(match, "run", "go s", "go s")
    assert (discards(match), levels(match, "sp")[0]) == (["it"], 1)


def test_the_condition_of_a_later_effect_is_about_its_host():
    when = {"count": "hr", "at_least": 1}
    it = card(
        later("before-turn", adjust("sp", 1), when=when, on={"pick": "campers", "other": True})
    )
    match = wait(play(table(it, holder(), camper(hr=1)), "play it"))
    assert levels(match, "sp") == [0, 1]


def test_a_later_effect_can_wait_for_its_hosts_death():
    it = card(later("after-death", adjust("hr", 1, on="campers")), adjust("wounds", 6))
    match = play(table(it, chance=RESPAWN), "play it")
    assert (levels(match, "hr"), state_of(match).lasting) == ([0, 1], [])


def test_effects_on_a_camper_die_with_it():
    it = card(modify("endeavour", lasting="night"), adjust("wounds", 6))
    assert bonus(play(table(it, chance=RESPAWN), "play it")) == 0


def test_what_a_dead_camper_left_still_works_but_pays_nothing_to_the_next():
    left = later("after-rest", adjust("sp", 1), adjust("sp", 1, on="you"), on="here")
    match = play(table(card(left, adjust("wounds", 6)), chance=RESPAWN), "play it")
    assert levels(play(match, "rest"), "sp") == [0, 1]


def test_an_effect_that_a_tile_leaves_on_itself_still_ends():
    inner = modify("endeavour", on="here", lasting="until-next-turn")
    match = play(table(card(later("after-heal", inner, on="here"))), "play it")
    assert [bonus(wait(match)) for _ in range(3)] == [1, 1, 0]


def test_a_tile_hears_of_a_bears_activation_only_if_the_bear_ends_there():
    it = card(later("after-activation", adjust("hr", 1, on="you"), on="here"))
    for prey, hr in (("home", 1), ("lawn", 0)):
        match = table(it, holder(), camper(prey, wounds=3), bears={"odd": "trees"}, chance="blank")
        assert levels(wait(play(match, "play it"), 2), "hr")[0] == hr


# Bears


def ability(*effects, **keys):
    return {"abilities": [card(*effects, name="Habit", **keys)]}


def test_a_bear_drops_in_its_own_way_all_night_but_its_abilities_are_late():
    odd = ability(adjust("wounds", 1)) | {"drop": card(adjust("hr", 1), name="Thump")}
    for phase, wounds in ((2, 0), (10, 1)):
        match = table(None, camper(), odd=odd, **hunt(phase=phase))
        assert (levels(match, "hr"), levels(match, "wounds")) == ([1, 1], [wounds] * 2)


def test_a_bears_passive_asks_its_condition_of_each_victim():
    odd = ability(modify("wound-face"), timing="passive", when={"count": "hr", "at_least": 1})
    match = table(None, camper(), camper(hr=1), odd=odd, **hunt("wound", phase=10))
    assert levels(match, "wounds") == [1, 2]


def test_a_bears_trigger_works_on_its_own_tile():
    odd = ability(adjust("hr", 1), timing="before-turn")
    match = table(None, camper(), camper("lawn"), odd=odd, phase=9, bears={"odd": "home"})
    assert levels(play(match, "run", "go n", "go n"), "hr") == [2, 0]


def test_an_ability_in_an_attack_can_say_whom_it_is_about():
    odd = ability(adjust("hr", 1), happens_to={"pick": "campers", "has": "wounds"})
    match = table(None, camper(), camper(wounds=1), odd=odd, **hunt(phase=10))
    assert levels(match, "hr") == [0, 1]


def test_a_bear_that_is_sent_away_before_its_dice_does_not_attack():
    it = card(do("to-trees"), timing="before-attack")
    match = play(table(it, **hunt("")), "play it")
    assert (bears_at(match), state_of(match).phase) == (["trees"], 3)


def test_a_bear_that_is_moved_onto_others_in_its_attack_lets_them_escape():
    it = card(do("move-bear", to={"pick": "campers", "other": True}), timing="before-attack")
    match = play(table(it, holder(wounds=1), camper("lawn", sp=9), **hunt()), "play it")
    assert (match.waiting, moves(match)) == ([1], ["escape 1", "pass"])


def test_a_bear_that_is_put_on_its_prey_attacks_there():
    it = card(do("move-bear", to="here"), timing="bear-targeted")
    match = play(table(it, holder(wounds=1), camper("lawn"), **hunt("hr")), "play it")
    assert (bears_at(match), levels(match, "hr")) == (["home"], [1, 0])


def test_a_sleeper_whose_cards_are_snatched_is_still_eaten():
    snatch = do("move-cards", out_of="sleeper", into="hand")
    it = card(snatch, timing="before-eating", target="sleeper")
    match = play(table(it, sleepers=[camper(cards="net")], **hunt()), "play it")
    assert (hand(match), events.EATEN in story(match)) == (["net"], True)
