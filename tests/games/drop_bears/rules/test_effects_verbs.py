"""What each effect does, whom each selector picks, and what each count and condition reads."""

import pytest

from gamenight.games.drop_bears.rules import terms
from tests.games.drop_bears.effect_tables import (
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
    table,
    tile_name,
)
from tests.games.drop_bears.positions import LINE, all_rolled, camper, moves, play
from tests.helpers import state_of


def played(*effects, then=(), campers=(), **keys):
    return play(table(card(*effects), *campers, **keys), "play it", *then)


def icons(match, tile, icon):
    night = state_of(match)
    return night.map.icons(night.box.tile_stack.names.index(tile), terms.ICONS.index(icon))


# Selectors. From south to north the tiles are heath, moor, home, flat, field and lawn.

PARTY = (
    holder(),
    camper(wounds=2, cards="snack"),
    camper("flat", hr=1),
    camper("lawn", wounds=1, cards="net net"),
)
AROUND_THE_PARTY = {
    "campers": PARTY,
    "tiles": LINE | {"ne": "scrub"},
    "bears": {"brute": "lawn", "critic": "heath", "odd": "trees"},
    "sleepers": [camper("moor")],
}


def pick(word, **filters):
    return {"pick": word, **filters}


@pytest.mark.parametrize(
    ("on", "hit"),
    [
        ("you", "1000"),
        ("expert", "1000"),
        ("campers", "1111"),
        (pick("campers", other=True), "0111"),
        (pick("campers", within=0), "1100"),
        (pick("campers", within=1), "1110"),
        (pick("campers", with_bear=True), "0001"),
        (pick("campers", with_bear=False), "1110"),
        (pick("campers", has="wounds"), "0101"),
        (pick("campers", has="wounds", at_least=2), "0100"),
        (pick("campers", has="wounds", at_most=1), "1011"),
        (pick("campers", has="company"), "1100"),
        (pick("campers", priority="most-cards"), "0001"),
        (pick("campers", priority="most-food"), "0100"),
        (pick("campers", priority="fewest-hr"), "1101"),
        (pick("campers", priority="furthest"), "0001"),
        (pick("campers", priority="nearest-to-camp"), "1100"),
        (pick("campers", priority="furthest-from-camp"), "0001"),
        (pick("campers", priority="last-in-turn"), "0001"),
        (pick("nearest-camper", other=True), "0100"),
        (pick("nearest-camper", has="hr"), "0010"),
    ],
    ids=str,
)
def test_a_selector_picks_campers(on, hit):
    assert (
        "".join(map(str, levels(played(adjust("sp", 1, on=on), **AROUND_THE_PARTY), "sp"))) == hit
    )


@pytest.mark.parametrize(
    ("amount", "counted"),
    [
        ({"each": "bears"}, 3),
        ({"each": pick("bears", in_trees=True)}, 1),
        ({"each": pick("bears", in_trees=False)}, 2),
        ({"each": pick("bears", within=2)}, 1),
        ({"each": pick("bears", with_camper=True)}, 1),
        ({"each": "sleepers"}, 1),
        ({"each": "tiles"}, 7),
        ({"each": "tiles", "up_to": 4}, 4),
        ({"each": pick("tiles", within=1, other=True)}, 3),
        ({"each": pick("tiles", icon="search")}, 1),
        ({"each": pick("tiles", with_camper=False, with_bear=False)}, 3),
        ({"count": "wounds", "of": "campers"}, 3),
        ({"count": "cards", "of": "campers"}, 3),
        ({"count": "cards", "type": "food", "of": "campers"}, 1),
        ({"count": "distance", "of": "campers"}, 4),
        ({"count": "company"}, 1),
        ({"count": "ap", "times": 3, "plus": -1}, 5),
        ({"count": "phase"}, 1),
        ({"count": "toll", "plus": 2}, 2),
    ],
    ids=str,
)
def test_an_amount_counts_what_is_on_the_table(amount, counted):
    assert levels(played(adjust("sp", amount), **AROUND_THE_PARTY), "sp")[0] == counted


def test_an_amount_is_counted_for_each_camper():
    match = played(adjust("sp", {"count": "wounds"}, on="campers"), **AROUND_THE_PARTY)
    assert levels(match, "sp") == [0, 2, 0, 1]


def test_an_amount_counts_icons_faces_pips_and_what_is_answered():
    match = played(adjust("sp", {"icons": "hr"}), campers=[holder("terror")], **onto("terror"))
    assert levels(match, "sp")[0] == 3
    assert levels(played(adjust("sp", {"d6": [0, 0, 1, 1, 4, 9]}), chance="5"), "sp")[0] == 4
    roll = do("roll", then=[adjust("sp", {"count": "d6"})])
    assert levels(played(roll, chance="6"), "sp")[0] == 6
    for timing, amount in (("after-roll", {"rolled": "hr"}), ("after-hr", {"count": "that-many"})):
        it = card(adjust("sp", amount), timing=timing, automatic=True)
        match = play(table(it, **onto("nest", "hr hr")), "scout", "go ne")
        assert levels(match, "sp")[0] == 2


def test_a_player_picks_up_to_so_many_and_may_stop_after_one():
    effect = adjust("sp", 1, on=pick("camper", how_many=2))
    match = played(effect, then=["camper bravo", "camper delta"], campers=PARTY)
    assert levels(match, "sp") == [0, 1, 0, 1]
    assert levels(played(effect, then=["camper bravo", "pass"], campers=PARTY), "sp") == [
        0,
        1,
        0,
        0,
    ]


def test_distances_can_count_from_what_was_picked():
    near_it = adjust("sp", 1, on=pick("campers", within=2, around="that-bear"))
    match = played(do("select", on="bear", then=[near_it]), **AROUND_THE_PARTY)
    assert levels(play(match, "bear brute"), "sp") == [0, 0, 1, 1]


def test_an_effect_reaches_the_target_its_tile_and_the_camper_concerned():
    it = card(adjust("sp", 1, on="target"), do("place-campfire", on="their-tile"))
    it |= {"target": "camper", "range": 3}
    match = play(table(it, *PARTY), "play it", "camper charlie")
    assert (levels(match, "sp"), icons(match, "flat", "campfire")) == ([0, 0, 1, 0], 1)
    it = card(adjust("sp", 1, on="them"), do("place-campfire", on="that-tile"), automatic=True)
    it |= {"timing": "after-entering", "happens_to": "campers"}
    match = play(table(it, camper(), holder()), "scout", "go s")
    assert (levels(match, "sp"), icons(match, "moor", "campfire")) == ([1, 0], 1)


def test_a_bear_can_single_out_its_prey_among_its_victims():
    odd = {"drop": card(adjust("hr", 1, on="prey"), name="Glare")}
    assert levels(table(None, camper(), camper(wounds=1), odd=odd, **hunt()), "hr") == [0, 1]


def test_a_card_cannot_be_played_if_its_selector_finds_nobody():
    assert "play it" not in moves(table(card(do("to-trees", on=pick("bear", within=1)))))


@pytest.mark.parametrize(
    ("when", "holds"),
    [
        ({"stage": "early"}, True),
        ({"stage": "late"}, False),
        ({"tile_has": "search"}, False),
        ({"with_bear": False}, True),
        ({"is_expert": True}, True),
        ({"has_taken": "rest"}, True),
        ({"has_taken": "scout"}, False),
        ({"count": "ap", "at_most": 1}, True),
        ({"count": "cards", "type": "gear", "at_least": 1}, True),
        ({"there_is": "sleepers"}, True),
        ({"there_is": "bears", "at_most": 2}, False),
        ({"stage": "early", "is_expert": False}, False),
        ({"any_of": [{"stage": "late"}, {"is_expert": True}]}, True),
        ({"none_of": [{"stage": "late"}, {"is_expert": True}]}, False),
    ],
    ids=str,
)
def test_a_card_is_offered_only_if_its_condition_holds(when, holds):
    keys = {key: value for key, value in AROUND_THE_PARTY.items() if key != "campers"}
    match = play(table(card(adjust("sp", 1), when=when), *PARTY, **keys), "rest")
    assert ("play it" in moves(match)) == holds


@pytest.mark.parametrize(
    ("timing", "fits", "misfits", "keys", "made"),
    [
        ("after-roll", {"succeeded": False}, {"succeeded": True}, ("shed", "1"), ["endeavour"]),
        ("after-roll", {"roll_for": "hostile"}, {"roll_for": "attack"}, ("nest", "hr hr"), []),
        ("after-roll", {"rolled": "hr"}, {"rolled": "wound"}, ("nest", "hr blank"), []),
        ("after-hazard", {"icon": "hr"}, {"icon": "terrain"}, ("fright",), []),
        ("after-entering", {"gait": "scout"}, {"gait": "run"}, ("sand",), []),
        ("after-drawing", {"card": "food"}, {"card": "gear"}, ("bag", "snack"), []),
    ],
)
def test_a_condition_reads_what_is_answered(timing, fits, misfits, keys, made):
    for when, points in ((fits, 1), (misfits, 0)):
        it = card(adjust("sp", 1), timing=timing, automatic=True, when=when)
        match = play(table(it, **onto(*keys)), "scout", "go ne", *made)
        assert levels(match, "sp")[0] == points


# Composition


def test_a_condition_sends_each_camper_down_its_own_branch():
    branch = do("if", when={"count": "wounds", "at_least": 1}, then=[adjust("sp", 2)])
    branch["otherwise"] = [adjust("sp", 1)]
    assert levels(played(do("select", on="campers", then=[branch]), campers=PARTY), "sp") == [
        1,
        2,
        1,
        2,
    ]


def test_a_choice_and_a_roll_take_one_branch():
    branches = {"then": [adjust("sp", 1)], "otherwise": [adjust("sp", 2)]}
    assert levels(played(do("choose", **branches), then=["option 2"]), "sp")[0] == 2
    assert levels(played(do("roll", amount=4, **branches), chance="4"), "sp")[0] == 1
    assert levels(played(do("roll", amount=4, **branches), chance="3"), "sp")[0] == 2


# Tracks and the turn


def test_a_track_can_be_set():
    match = played(do("adjust", track="hr", to=1, on="campers"), campers=[holder(hr=3)])
    assert levels(match, "hr") == [1, 1]


def test_coming_harm_can_be_prevented_taken_over_or_added_to():
    for effect, wounds in (
        (do("prevent", on="campers"), [0, 0]),
        (do("take-harm", on="campers", amount=1), [3, 1]),
        (do("add-harm", track="wounds", amount=1), [3, 2]),
    ):
        match = table(card(effect, timing="before-damage"), **hunt("critical"))
        assert levels(play(match, "play it"), "wounds") == wounds


def test_a_blow_that_interrupts_another_does_not_land_that_ones_harm_early():
    it = card(do("attack-dice", amount=1), timing="before-damage")
    other = card(do("prevent"), timing="before-damage")
    match = table(it, holder(), camper(cards="other"), other=other, **hunt("wound hr"))
    play(match, "play it", "play other")
    assert (levels(match, "wounds"), levels(match, "hr")) == ([1, 0], [1, 0])


def test_an_additional_action_may_be_a_repeat_and_costs_nothing():
    match = play(table(card(do("extra-action")), holder(hr=3)), "rest", "play it", "rest")
    assert (levels(match, "hr")[0], state_of(match).turn.ap) == (1, 1)


def test_an_effect_can_end_the_turn_once_the_card_is_done():
    match = played(do("end-turn"), adjust("sp", 1))
    assert (match.waiting, levels(match, "sp")[0]) == ([1], 1)


def test_a_new_expert_does_not_change_this_phases_turns():
    match = played(
        do("make-expert", on=pick("campers", has="hr")), campers=PARTY, then=["heal", "end"]
    )
    assert (state_of(match).expert, match.waiting) == (2, [1])


def test_a_sleeper_can_be_carried_and_woken():
    carry = do("move-sleeper", on="sleepers", to="here")
    match = played(carry, sleepers=[camper("lawn", "net")])
    assert tile_name(match, state_of(match).sleepers[0].tile) == "home"
    match = played(carry, do("wake", on="sleepers"), sleepers=[camper("lawn", "net")])
    assert (hand(play(match, "take net")), state_of(match).sleepers) == (["net"], [])


# Dice


@pytest.mark.parametrize(
    ("effect", "then", "covers"),
    [
        (do("change-d6", amount=1), [], 3),
        (do("change-d6", amount=9), [], 5),
        (do("change-d6", to=4), [], 3),
        (do("change-d6"), ["number 6"], 5),
    ],
)
def test_the_d6_can_be_changed(effect, then, covers):
    match = table(card(effect, timing="after-roll"), holder("shed"), **onto("shed", "2"))
    night = state_of(play(match, "endeavour", "play it", *then))
    assert night.map.uncovered_values(night.campers[0].tile) == [8 - covers]


@pytest.mark.parametrize(
    ("effect", "then", "wounds"),
    [
        (do("remap-face", into="blank"), [], 0),
        (do("remap-face", face="critical", into="wound"), [], 2),
        (do("remap-face", into="blank", amount=1), ["die wound"], 2),
        (do("reroll", amount=1), ["reroll critical"], 1),
        (do("reroll", face="wound"), [], 2),
    ],
)
def test_attack_dice_can_be_turned_or_rolled_again(effect, then, wounds):
    match = table(card(effect, timing="after-roll"), **onto("nest", "wound critical blank"))
    assert levels(play(match, "scout", "go ne", "play it", *then), "wounds")[0] == wounds


def test_an_effects_attack_dice_are_rolled_once_for_all():
    match = played(do("attack-dice", amount=2, on="campers"), chance="wound hr")
    assert (levels(match, "wounds"), levels(match, "hr")) == ([1, 1], [1, 1])


def test_an_attack_can_gain_dice_or_spread():
    match = table(card(do("add-dice", amount=1), timing="before-attack"), **hunt("wound wound"))
    assert (levels(play(match, "play it"), "wounds"), all_rolled(match)) == ([2, 2], True)
    odd = {"drop": card(do("splash", amount=1), name="Wallop")}
    match = table(None, camper(wounds=1), camper("flat"), camper("field"), odd=odd, **hunt("hr"))
    assert levels(match, "hr") == [1, 1, 0]


# Cards


def test_cards_move_between_hands_the_deck_and_the_discards():
    both = [holder(cards="it net"), camper(cards="snack tonic")]
    mate = pick("campers", other=True)

    def moved(out_of, into, then=(), chance="", **keys):
        effect = do("move-cards", out_of=out_of, into=into, **keys)
        match = played(effect, campers=both, then=then, chance=chance)
        return hand(match), hand(match, 1), discards(match)

    taken = moved("hand", "your-hand", ["take tonic"], on=mate)
    assert taken == (["net", "tonic"], ["snack"], ["it"])
    assert moved("your-hand", "hand", on=mate) == ([], ["net", "snack", "tonic"], ["it"])
    lost = moved("hand", "discards", chance="snack", on=mate, at_random=True)
    assert lost == (["net"], ["tonic"], ["it", "snack"])
    assert moved("hand", "deck") == ([], ["snack", "tonic"], ["it"])
    assert moved("deck", "hand", type="food")[0] == ["net", "snack"]


def test_a_card_can_keep_or_discard_itself():
    assert hand(played(adjust("sp", 1), do("keep-card"))) == ["it"]
    match = play(table(card(adjust("sp", 1), do("discard-this"), discard=False)), "play it")
    assert (hand(match), discards(match)) == ([], ["it"])


# Figures


@pytest.mark.parametrize(
    ("keys", "chance", "tile"),
    [
        ({"amount": 2, "towards": pick("campers", other=True)}, "", "field"),
        ({"amount": 9, "towards": pick("campers", other=True)}, "", "lawn"),
        ({"amount": 1, "away_from": pick("campers", other=True)}, "", "moor"),
        ({"to": pick("campers", other=True)}, "", "lawn"),
        ({"amount": 2, "at_random": True}, "4", "heath"),
    ],
    ids=str,
)
def test_a_camper_is_moved_towards_away_straight_or_at_random(keys, chance, tile):
    both = [holder(), camper("lawn")]
    match = played(do("move", **keys), campers=both, chance=chance, empty_stack=True)
    assert places(match)[0] == tile


def test_no_effect_moves_a_camper_onto_a_bear():
    match = played(do("move", amount=2, at_random=True), chance="1", bears={"odd": "field"})
    assert places(match)[0] == "flat"


def test_a_moved_bear_eats_sleepers_but_does_not_attack():
    effect = do("move-bear", on="bears", amount=2, towards="here")
    match = played(effect, bears={"odd": "field"}, sleepers=[camper("flat")])
    assert (bears_at(match), state_of(match).toll, levels(match, "wounds")) == (["home"], 1, [0, 0])


def test_a_bear_is_never_moved_onto_another():
    effect = do("move-bear", on=pick("bears", within=2), amount=2, away_from="here")
    match = played(effect, bears={"odd": "flat", "brute": "lawn"})
    assert bears_at(match) == ["field", "lawn"]


# The Map


def test_an_icon_can_be_covered_and_uncovered():
    cover, uncover = (do(verb, icon="backpack", on="tiles") for verb in ("expire", "refresh"))
    assert icons(played(cover, **onto("bag")), "bag", "backpack") == 0
    assert icons(played(cover, uncover, **onto("bag")), "bag", "backpack") == 1


def test_there_are_only_two_campfires():
    assert state_of(played(do("place-campfire", on="tiles"))).map.fires.bit_count() == 2


def test_a_campfire_token_can_be_taken_up_but_a_printed_campfire_stays():
    match = played(do("place-campfire"), do("remove-campfire", on="tiles"), **onto("fire"))
    assert (icons(match, "home", "campfire"), icons(match, "fire", "campfire")) == (0, 1)


def test_an_empty_tile_can_be_replaced_and_its_effects_end():
    mark = do("select", on="tile", then=[do("attract", lasting="night"), do("replace-tile")])
    match = played(mark, then=["tile flat"], chance="sand")
    assert (places(play(match, "scout", "go n"))[0], discards(match)) == ("sand", ["it"])


def test_two_tiles_change_places_with_all_that_is_on_them():
    match = played(do("swap-tiles", to="tile"), campers=[holder("lawn")], then=["tile moor"])
    assert places(play(match, "scout", "go n"))[0] == "home"


@pytest.mark.parametrize(
    "effect",
    [
        do("peek", amount=1),
        do("replace-tile", on=pick("tiles", icon="search")),
        do("place-tiles", amount=1),
    ],
)
def test_a_move_that_shows_a_new_tile_cannot_be_undone(effect):
    assert not played(effect, **onto("scrub", "sand")).can_undo(0)


def test_an_action_can_be_repeated_as_often_as_a_card_allows():
    again = card(do("gain-ap", amount=2), do("allow-repeat", action="rest", amount=2))
    match = play(table(again, holder(hr=3)), "play it", "rest", "rest", "rest")
    assert (levels(match, "hr")[0], "rest" in moves(match), "scout" in moves(match)) == (
        0,
        False,
        True,
    )
