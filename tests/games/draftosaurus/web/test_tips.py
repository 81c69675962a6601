"""The tips that teach a first game."""

import pytest

import gamenight
from tests.games.draftosaurus.positions import position
from tests.helpers import play_on
from tests.pages import drawn, values_of


def tips(match):
    return list(match.game.look().tips(match.view(0)))


@pytest.mark.parametrize(
    ("zoo", "set_up", "keys"),
    [
        ({}, {"hand": "tri"}, "pick rivals"),
        ({}, {"hand": "rex", "die": "cafeteria"}, "pick die river trex"),
        ({}, {"hand": "pte ple", "marina": "a", "aviary": "a"}, "plesiosaur pterodactyl river"),
        ({"river": "ple"}, {"hand": "spi", "marina": "a"}, "pick bridge rivals"),
    ],
)
def test_a_rule_is_told_only_when_it_matters(zoo, set_up, keys):
    assert [tip.key for tip in tips(position(zoo, **set_up))] == keys.split()


@pytest.mark.parametrize(("players", "told"), [(2, "swap"), (3, "pass")])
def test_only_three_or_more_are_told_that_all_the_rest_is_passed_on(players, told):
    game = gamenight.load("draftosaurus", players)
    match = next(each for each in play_on(game.start(1), "random", 1) if each.view(0)["turn"] == 2)
    assert {tip.key for tip in tips(match)} & {"swap", "pass"} == {told}


def test_each_tip_is_short_and_points_at_a_piece_on_the_board():
    game = gamenight.load("draftosaurus", 2, side="year", marina="a", aviary="a")
    told = set()
    for match in play_on(game.start(1), "random", 1):
        for tip in tips(match) if 0 in match.waiting else ():
            if tip.key not in told:
                assert len(tip.text) <= 110
                assert tip.piece in values_of(drawn(game, match.view(0)), "data-tip")
                told.add(tip.key)
    assert told >= {"pick", "swap", "die", "discard", "bridge", "swim", "winter"}
