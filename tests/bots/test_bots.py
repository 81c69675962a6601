from collections import Counter

import pytest

import gamenight
from tests.games.preppers.rules.test_rules import drill, take
from tests.games.survival_park.positions import area, play, position
from tests.helpers import history, played


def greedy_moves(match):
    seat = match.seat(match.waiting[0])
    return {gamenight.bot("greedy", seed).choose(seat) for seed in range(20)}


def test_random_makes_every_move_about_equally_often():
    match, bot = gamenight.load("preppers").start(1), gamenight.bot("random", 1)
    chosen = Counter(bot.choose(match.seat(0)) for _ in range(6000))
    assert set(chosen) == set(match.moves(0))
    assert max(chosen.values()) < 1.15 * min(chosen.values())


@pytest.mark.parametrize("name", ["random", "greedy"])
def test_a_seeded_bot_repeats_itself(name):
    game = gamenight.load("preppers")
    games = [history(played(game.start(1), name, seed)) for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]


def test_greedy_weighs_a_card_by_its_categorys_mean_multiplier():
    assert greedy_moves(drill(["weapons 7", "food 7", "medicine 7"])) == {"take food 7"}


def test_greedy_counts_the_penalty_that_a_first_card_avoids():
    match = drill(["food 7", "weapons 3", "food 5", "medicine 5"])
    take(match, "food 7", "weapons 3")
    assert greedy_moves(match) == {"take medicine 5"}


def test_greedy_discards_its_own_worst_scenario():
    match = drill(["food 7", "weapons 3"])
    take(match, "food 7", "weapons 3")
    assert greedy_moves(match) == {"discard zombie-apocalypse"}


def test_greedy_draws_lots_between_equal_moves():
    assert greedy_moves(drill(["weapons 7", "vehicles 7"])) == {"take weapons 7", "take vehicles 7"}


def test_greedy_picks_up_the_objective_that_a_gate_will_ask_for():
    areas = [area("start", [{"to": "heliport", "gate": "energy"}])]
    assert greedy_moves(position(["energy", "", ""], ["run", "pick-up"], areas=areas)) == {
        "pick-up"
    }


def test_greedy_hides_rather_than_die():
    assert greedy_moves(position(["tyrannosaurus"], ["hide", "run"], health=4)) == {"hide"}


@pytest.mark.parametrize(("objectives", "road"), [(0, "go detour"), (1, "go heliport")])
def test_greedy_goes_round_a_gate_that_it_cannot_open(objectives, road):
    roads = [{"to": "heliport", "gate": "energy"}, {"to": "detour"}]
    areas = [area("start", roads), area("detour")]
    match = position([""], ["escape"], areas=areas, objectives=objectives, health=6)
    play(match, "escape")
    assert greedy_moves(match) == {road}
