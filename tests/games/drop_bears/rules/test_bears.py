"""How the Drop Bears move and attack."""

import pytest

from tests.games.drop_bears.positions import (
    FOUR_CARDS,
    LINE,
    bears,
    camper,
    deciding,
    moves,
    play,
    position,
    told,
    tracks,
    who,
)


def hunt(*campers, bears, phase=2, chance="blank blank blank", **more):
    return position(*campers, bears=bears, phase=phase, chance=chance, **{"tiles": LINE} | more)


def test_a_bear_on_a_campers_tile_stays_and_attacks_whatever_its_priorities():
    match = hunt(camper(), camper("flat", wounds=3), bears={"brute": "home"}, chance="wound hr")
    assert (bears(match), tracks(match)) == ({"Brute": "Home"}, (1, 1, 0))


@pytest.mark.parametrize(
    ("phase", "at", "ends"),
    [(6, "flat", "Flat"), (6, "field", None), (10, "field", "Field"), (10, "lawn", None)],
)
def test_a_bear_walks_one_early_and_two_late_or_else_goes_back_to_the_trees(phase, at, ends):
    match = hunt(camper(at), camper("lawn"), bears={"brute": "home"}, phase=phase)
    assert (bears(match), "attacks" in told(match)) == ({"Brute": ends}, bool(ends))


def test_range_counts_placed_tiles_and_nothing_on_the_way_blocks_or_is_entered():
    bend = {
        "n": "flat",
        "n n": "field",
        "n n se": "lawn",
        "n n se se": "moor",
        "n n se se s": "sand",
    }
    far = hunt(camper("sand"), camper("sand"), bears={"brute": "flat"}, tiles=bend, phase=10)
    assert bears(far) == {"Brute": None}
    both = {"brute": "home", "plummet": "flat"}
    match = hunt(camper("field"), camper("lawn"), bears=both, sleepers=[camper("flat")], phase=10)
    assert (bears(match), match.view(0)["toll"]) == ({"Brute": "Field", "Plummet": "Lawn"}, 0)


def test_from_the_trees_a_bear_drops_anywhere_but_not_on_a_camper_who_has_a_bear():
    both = {"plummet": "home", "brute": "trees"}
    assert bears(hunt(camper(wounds=3), camper("lawn"), bears=both))["Brute"] == "Lawn"
    assert bears(hunt(camper(), camper(), bears=both))["Brute"] is None


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ({"wounds": 1}, {"hr": 2}, "Alpha: most wounds"),
        ({"hr": 1}, {"sp": 1}, "Alpha: highest HR"),
        ({"sp": 1}, {}, "Alpha: most SP"),
        ({}, {}, "Bravo: a tie, so the last in turn order"),
    ],
)
def test_priorities_narrow_the_field_in_turn_and_the_log_says_why(first, second, reason):
    match = hunt(camper("flat", **first), camper("moor", **second), bears={"brute": "home"})
    assert f"Brute picks {reason}." in told(match)


def test_a_last_tie_is_counted_from_the_expert():
    match = hunt(camper("flat"), camper("moor"), bears={"brute": "home"}, expert=1)
    assert bears(match) == {"Brute": "Flat"}


def test_a_priority_that_nobody_in_reach_matches_is_skipped():
    campers = camper("lawn"), camper("heath"), camper("flat")
    assert "picks Bravo: furthest" in told(hunt(*campers, bears={"critic": "home"}, phase=10))


@pytest.mark.parametrize(("nearest_first", "ends"), [(False, "Heath"), (True, "Flat")])
def test_everybody_in_range_is_a_target_unless_the_nearest_come_first(nearest_first, ends):
    campers = camper("flat"), camper("heath", wounds=1)
    match = hunt(*campers, bears={"brute": "home"}, phase=10, nearest_first=nearest_first)
    assert bears(match) == {"Brute": ends}


def test_a_sleeper_is_no_target_but_dies_when_a_bear_enters_and_is_not_replaced():
    far = camper("lawn"), camper("lawn")
    assert bears(hunt(*far, bears={"brute": "home"}, sleepers=[camper("moor")])) == {"Brute": None}
    match = hunt(camper("flat"), far[0], bears={"brute": "home"}, sleepers=[camper("flat", "net")])
    view = match.view(0)
    assert (view["toll"], view["sleepers"], view["discards"]) == (1, [], ["Net"])
    assert "arrives" not in told(match)


def test_a_sleeper_under_a_bear_survives():
    match = hunt(camper(), camper("lawn"), bears={"brute": "home"}, sleepers=[camper()])
    assert len(match.view(0)["sleepers"]) == 1


def test_a_new_camper_can_be_targeted_at_once():
    chance = f"wound echo {FOUR_CARDS} 1 blank blank"
    both = {"plummet": "home", "brute": "field"}
    match = hunt(camper(wounds=5), camper("heath"), bears=both, chance=chance)
    assert "Brute picks Echo" in told(match)


def test_one_roll_hits_everybody_there_with_the_whole_total():
    match = hunt(camper(), camper(), camper("lawn"), bears={"brute": "home"}, chance="critical hr")
    play(match, "pass", "pass")
    assert [tracks(match, n)[:2] for n in range(3)] == [(2, 1), (2, 1), (0, 0)]


def test_victims_reroll_in_turn_from_the_expert_until_all_pass_in_a_row():
    campers = camper(sp=2), camper(sp=2), camper("lawn", sp=2)
    match = hunt(*campers, bears={"brute": "home"}, expert=1, chance="critical wound blank hr")
    play(match, "pass", "pass")
    asked = []
    for move in ("pass", "reroll critical", "pass", "reroll wound"):
        asked.append(deciding(match))
        play(match, move)
    assert (asked, tracks(match), tracks(match, 1)) == ([1, 0, 1, 0], (0, 1, 0), (0, 1, 2))


def test_a_bears_ability_works_only_late_and_only_on_its_faces():
    def wounds(phase, dice):
        match = hunt(camper(), camper("lawn"), bears={"brute": "home"}, phase=phase, chance=dice)
        return tracks(match)[0]

    assert [wounds(6, "wound wound"), wounds(10, "wound wound"), wounds(10, "critical hr")] == [
        2,
        4,
        2,
    ]


@pytest.mark.parametrize(("at", "hr"), [("trees", 1), ("flat", 0)])
def test_a_drop_is_a_normal_attack_but_for_an_ability_on_dropping(at, hr):
    match = hunt(camper(cards="snack"), camper("heath"), bears={"plummet": at}, phase=10)
    assert (tracks(match)[1], "attacks" in told(match)) == (hr, True)


def test_a_card_marked_for_it_is_played_out_of_turn_against_the_whole_total():
    match = hunt(
        camper(cards="shield snack"),
        camper("lawn"),
        bears={"brute": "home"},
        phase=10,
        chance="wound hr",
    )
    assert (moves(match), "2 wounds and +1 HR" in match.view(0)["prompt"]) == (
        ["play shield", "pass"],
        True,
    )
    assert tracks(play(match, "play shield"))[:2] == (1, 1)


def test_an_escape_costs_in_full_and_is_a_scouting_step_after_which_the_bear_leaves():
    tiles = {"n": "rocks", "s": "flat", "s s": "moor"}
    match = hunt(camper(sp=2), camper("moor"), bears={"brute": "home"}, tiles=tiles, chance="")
    assert moves(play(match, "escape 1")) == ["go n", "go s", "explore"]
    assert (tracks(play(match, "go n")), bears(match)) == ((0, 0, 0), {"Brute": None})


def test_an_escape_may_draw_a_tile_whose_icons_apply():
    match = hunt(camper(sp=2), camper("lawn"), bears={"brute": "home"}, chance="fright")
    assert tracks(play(match, "escape 1", "explore", "place ne"))[1] == 1


def test_each_camper_escapes_for_itself_and_may_trip_another():
    match = hunt(camper(), camper(), bears={"brute": "home"}, chance="hr blank")
    assert moves(match) == ["escape 2", "pass"]
    play(match, "escape 2", "go n")
    assert (tracks(match), tracks(match, 1), bears(match)) == (
        (0, 0, 0),
        (1, 1, 0),
        {"Brute": "Home"},
    )


@pytest.mark.parametrize(
    ("victim", "offered"),
    [
        (camper(cards="net snack", wounds=4), ["escape 1", "pass"]),
        (camper(cards="net", wounds=3, hr=3), ["escape 2", "pass"]),
    ],
)
def test_a_cost_must_be_payable_and_never_fells_its_payer(victim, offered):
    assert moves(hunt(victim, camper("lawn"), bears={"critic": "home"})) == offered


def test_the_payer_chooses_the_cards():
    match = hunt(camper(cards="net snack tonic"), camper("lawn"), bears={"critic": "home"})
    assert who(play(match, "escape 1", "discard net", "discard tonic"))["cards"] == ["Snack"]


def test_an_escape_needs_a_tile_with_no_bear():
    both = {"brute": "home", "plummet": "flat"}
    match = hunt(camper(sp=2), camper("flat"), bears=both, tiles={"n": "flat"}, empty_stack=True)
    assert moves(match) == ["reroll blank", "pass"]


def test_heart_rate_icons_count_again_in_each_activation():
    tiles = {"n": "fright", "s": "flat", "s s": "moor"}
    match = position(camper(sp=2), camper("moor"), tiles=tiles, bears={"brute": "trees"})
    play(match, "run", "go n", "go s", "rest", "heal", "escape 1", "go n")
    assert tracks(match)[1] == 2
