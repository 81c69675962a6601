"""The greedy bot does the obvious things."""

import pytest

import gamenight
from tests.games.drop_bears.positions import LINE, camper, play, position
from tests.helpers import state_of


def choices(match):
    seat = match.seat(match.waiting[0])
    return {gamenight.bot("greedy", seed).choose(seat) for seed in range(5)}


@pytest.mark.parametrize(
    ("me", "move"),
    [
        (camper(wounds=5), "heal"),
        (camper(hr=3), "rest"),
        (camper("shed"), "endeavour"),
        (camper(cards="pebble string"), "combine sling"),
    ],
)
def test_it_heals_rests_works_and_uses_its_cards(me, move):
    assert choices(position(me, camper("lawn"), tiles=LINE | {"s s s": "shed"})) == {move}


def test_it_steps_out_of_a_bears_reach_and_away_from_harm():
    tiles = {"n": "flat", "n n": "field", "s": "moor", "sw": "terror"}
    match = position(
        camper(), camper("field"), tiles=tiles, bears={"brute": "flat"}, empty_stack=True
    )
    assert choices(match) == {"scout"}
    assert choices(play(match, "scout")) == {"go s"}


def test_it_pays_to_escape_or_reroll_only_when_that_matters():
    def victim(wounds, dice="critical blank"):
        me = camper(sp=2, wounds=wounds)
        match = position(
            me,
            camper("lawn"),
            tiles=LINE,
            bears={"brute": "home"},
            phase=2,
            chance=dice,
        )
        state_of(match).toll = 2
        return match

    assert (choices(victim(0)), choices(victim(4))) == ({"pass"}, {"escape 1"})
    assert choices(play(victim(0, "hr blank"), "pass")) == {"pass"}
    assert choices(play(victim(4), "pass")) == {"reroll critical"}


def test_it_does_not_spend_a_winning_margin_on_the_last_turn():
    match = position(
        camper(name="charlie", sp=4),
        camper("lawn", sp=5),
        tiles=LINE,
        bears={"critic": "home"},
        phase=15,
    )
    assert "ability" not in choices(match)


def test_at_dawn_it_takes_a_wound_sooner_than_pay_away_the_win():
    campers = camper(sp=4), camper("lawn", sp=4)
    match = position(*campers, tiles=LINE, bears={"brute": "home"}, phase=16)
    assert choices(match) == {"pass"}
