import random
from functools import cache

import pytest

import gamenight
from gamenight.game import make_game
from gamenight.games.preppers.game import Preppers
from gamenight.games.preppers.pack.schema import PreppersPack
from gamenight.packs.loading import check_pack
from tests.helpers import played, state_of


def at_the_scenario_stage(seed):
    lots = random.Random(seed)
    pack = gamenight.load("preppers").pack.model_dump()
    pack["scenarios"] = lots.sample(pack["scenarios"], lots.randint(2, 9))
    players = lots.randint(2, 5)
    cards = players * lots.choice([1, 2, 6]) + lots.randrange(players)  # few make for ties
    game = make_game(Preppers, players, check_pack(PreppersPack, pack, "test"), {"cards": cards})
    return played(game.start(seed), "random", seed, moves=cards)


@pytest.mark.parametrize("seed", range(60))
def test_strong_discards_as_a_search_of_every_order_would(seed):
    match = at_the_scenario_stage(seed)
    state, players = state_of(match), match.game.players

    def liking(seat, scenario):
        scores = [stockpile.score(scenario) for stockpile in state.stockpiles]
        share = (scores[seat] == max(scores)) / scores.count(max(scores))
        return share, scores[seat] - max(scores[:seat] + scores[seat + 1 :]), -scenario

    @cache
    def survivor(left, seat):
        if len(left) == 1:
            return min(left)
        ends = (survivor(left - {discard}, (seat + 1) % players) for discard in left)
        return max(ends, key=lambda end: liking(seat, end))

    expected = survivor(frozenset(state.scenarios.to_list()), state.turn)
    assert state_of(played(match, "strong:sims=1")).end_of_the_world() == expected
