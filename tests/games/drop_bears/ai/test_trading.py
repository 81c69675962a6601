"""Bots pass cards to whoever needs them, and take no for an answer."""

import pytest

from tests.games.drop_bears.ai.bots import card, choice, night, played_on
from tests.games.drop_bears.positions import camper, play
from tests.helpers import state_of

GIFT = ["trade", "give bush-medicine", "done"]


def with_a_hurt_mate(mates_cards=""):
    return night(camper(cards="bush-medicine flint"), camper(cards=mates_cards, wounds=4))


def test_it_gives_medicine_to_a_hurt_mate_who_accepts():
    match = with_a_hurt_mate()
    assert played_on(match, 4) == [*GIFT, "accept"]
    assert choice(match) != "trade"


def test_it_takes_a_spare_card_back_from_a_full_hand():
    match = with_a_hurt_mate("pebble " * 5)
    assert played_on(match, 5) == ["trade", "give bush-medicine", "take pebble", "done", "accept"]


def test_it_brings_a_combination_into_one_hand():
    match = night(camper(cards="pebble"), camper(cards="string"))
    assert played_on(match, 4)[::3] == ["trade", "accept"]
    assert sorted(each.cards.size for each in state_of(match).campers) == [0, 2]


def test_it_offers_nothing_when_nobody_gains():
    assert choice(night(camper(cards="bush-medicine"), camper(cards="snack"))) != "trade"


def test_a_refused_offer_is_not_made_again():
    match = with_a_hurt_mate()
    assert played_on(match, 3) == GIFT
    assert choice(play(match, "pass")) != "trade"
    state_of(match).phase += 2
    assert choice(match) != "trade"


@pytest.mark.parametrize(
    ("mine", "wounds", "asked", "answer"),
    [
        ("snack", 0, "snack", "accept"),
        ("bush-medicine", 0, "bush-medicine", "accept"),
        ("bush-medicine", 5, "bush-medicine", "pass"),
        ("pebble string", 0, "string", "pass"),
    ],
)
def test_it_accepts_a_fair_trade_and_refuses_a_harmful_one(mine, wounds, asked, answer):
    match = night(camper(), camper(cards=mine, wounds=wounds))
    assert choice(play(match, "trade", f"take {asked}", "done")) == answer


def test_it_throws_a_card_to_a_distant_mate_only_if_that_helps():
    throw = card(target="camper", range=3, effects=[{"do": "give", "amount": 1}])

    def first_moves(wounds):
        me, mate = camper(cards="gadget snack bush-medicine"), camper("lawn", wounds=wounds)
        return night(me, mate, cards=[throw])

    assert played_on(first_moves(4), 2) == ["play gadget", "give bush-medicine"]
    assert choice(first_moves(0)) != "play gadget"
