"""One player, with a Companion."""

import pytest

import gamenight
from tests.games.drop_bears.positions import (
    FOUR_CARDS,
    LINE,
    camper,
    deciding,
    moves,
    play,
    position,
    told,
    tracks,
    who,
)
from tests.helpers import SMALL_BEARS, rigged, state_of


def pups_turn(pup=None, owner=None, **more):
    return position(owner or camper(), pup or camper(), solo=True, expert=1, **more)


def test_the_companion_starts_with_no_cards_and_both_roll_for_a_starting_tile():
    game = gamenight.load("drop-bears", 1, SMALL_BEARS)
    match = rigged(game, f"alpha {FOUR_CARDS} brute 1 flat 4 moor".split())
    pup = who(match, 1)
    assert (pup["name"], pup["tile"], pup["cards"], pup["seat"]) == ("Pup", "Moor", [], 0)
    assert (who(match)["tile"], tracks(match), tracks(match, 1)) == ("Flat", (0, 0, 1), (0, 0, 1))


@pytest.mark.parametrize(("typed", "name"), [(None, "Bluey"), ("Child", "Lost Child")])
def test_the_companion_is_chosen_and_is_bluey_unless_told(typed, name):
    assert who(gamenight.load("drop-bears", 1, companion=typed).start(1), 1)["name"] == name


def test_the_companion_takes_its_turn_as_the_expert_too():
    match = play(position(solo=True), "heal", "heal", "done")
    assert (match.view(0)["phase"], match.view(0)["expert"], deciding(match)) == (3, 1, 1)


def test_a_program_has_up_to_five_tokens_that_spend_both_points_on_different_actions():
    abilities = ["ability a", "ability b", "ability c"]
    match = pups_turn()
    assert moves(match) == ["scout", "run", "rest", "search", "endeavour", "heal", *abilities]
    assert moves(play(match, "rest")) == ["scout", "run", "search", "endeavour", *abilities]
    assert moves(play(match, *["ability a"] * 3)) == ["scout", "run", "search", "endeavour"]
    assert "Pup plans Heal" in told(play(pups_turn(), *["ability a"] * 4))  # all that still fits


def test_a_program_runs_in_order_with_its_directions_chosen_then_and_is_cleared():
    match = play(pups_turn(camper(hr=1), tiles={"n": "fright"}), "rest", "scout", "done")
    assert (tracks(match, 1)[1], match.view(0)["turn"]["program"]) == (0, [])
    assert tracks(play(match, "go n"), 1)[1] == 1
    assert (deciding(match), match.view(0)["turn"]["program"]) == (0, [])


def test_a_step_that_cannot_be_done_is_skipped_and_costs_no_points():
    match = play(
        pups_turn(camper(sp=1), chance="net"),
        "search",
        "ability c",
        "ability a",
        "ability a",
        "rest",
    )
    assert (told(match).count("Pup skips"), tracks(match, 1)[2], deciding(match)) == (3, 0, 0)


def test_an_ability_is_paid_when_it_runs_in_the_variant_chosen_then():
    match = play(pups_turn(camper(wounds=3, sp=2)), "ability b", "rest", "search", "done")
    assert (moves(match), tracks(match, 1)) == (["option 1", "option 2"], (3, 0, 2))
    assert tracks(play(match, "option 2"), 1) == (0, 0, 0)


def test_the_camper_holds_the_companions_cards_and_pays_its_card_costs_from_afar():
    match = pups_turn(camper("scrub", hr=1), tiles={"n": "scrub"}, chance="net")
    play(match, "search", "endeavour", "done")
    assert (who(match)["cards"], who(match, 1)["cards"]) == (["Net"], [])
    match = pups_turn(camper("flat", hr=1), camper(cards="net"), tiles=LINE)
    assert who(play(match, "ability c", "heal", "done"))["cards"] == []
    assert "trade" not in moves(position(camper(cards="net"), solo=True))


def test_a_panic_cancels_the_rest_of_the_program():
    match = pups_turn(camper(hr=3), tiles=LINE, chance="1")
    play(match, "run", "rest", "done", "go n", "go s")
    assert (who(match, 1)["tile"], tracks(match, 1)[1], deciding(match)) == ("Field", 3, 0)


def test_a_companion_is_offered_an_escape_but_no_reroll_and_shares_its_tile_mates_rerolls():
    match = position(
        camper(sp=1),
        camper(sp=2),
        solo=True,
        bears={"brute": "home"},
        phase=2,
        chance="critical blank hr",
    )
    assert (deciding(play(match, "pass")), moves(match)) == (1, ["escape 1", "escape 2", "pass"])
    play(match, "pass", "reroll critical")
    assert (tracks(match), tracks(match, 1)) == ((0, 1, 0), (0, 1, 2))


def faint_the_pup(**more):
    match = pups_turn(
        camper(hr=3, wounds=1, sp=2), camper("terror", sp=5), tiles={"n": "terror"}, **more
    )
    return play(match, "scout", "rest", "done", "go n")


def test_an_unconscious_companion_is_not_replaced_and_wakes_at_heart_rate_three():
    match = faint_the_pup(chance="3")
    assert who(match, 1)["name"] is None
    play(match, "endeavour", "pass")
    assert (who(match, 1)["tile"], tracks(match, 1), tracks(match)[2]) == ("Terror", (1, 3, 0), 6)


def test_a_companion_that_is_eaten_or_asleep_at_dawn_loses_the_game():
    assert play(faint_the_pup(phase=15), "heal").view(0)["ending"] == "companion-asleep"
    eaten = play(faint_the_pup(bears={"brute": "trees"}), "heal")
    assert eaten.view(0)["ending"] == "companion-died"


def test_the_companions_death_loses_at_once_even_with_no_bear_near():
    match = play(pups_turn(camper(wounds=2), tiles={"n": "rocks"}), "run", "rest", "done", "go n")
    assert (match.view(0)["ending"], match.result.winners) == ("companion-died", [])


@pytest.mark.parametrize(("toll", "ending"), [(0, None), (1, "death-toll")])
def test_one_camper_may_die_but_not_a_second(toll, ending):
    match = position(
        camper(wounds=4), solo=True, tiles={"n": "rocks"}, chance=f"echo {FOUR_CARDS} 4 flat"
    )
    state_of(match).toll = toll
    assert play(match, "run", "go n").view(0)["ending"] == ending


def test_both_characters_points_count_towards_five():
    match = position(camper(sp=2), camper(sp=3), solo=True, phase=16)
    assert (match.result.scores, match.result.winners) == ([5], [0])
