"""A game keeps the version of the rules that it began under, wherever it goes."""

import json
import pickle
from pathlib import Path

import pytest

import gamenight
from gamenight.plugins.game_setup import recipe_for
from tests.helpers import python, run

# Version 1 lasts for one round, and version 2 for two.
GAME = """
from beachcombers.game import Beachcombers

class Tides(Beachcombers):
    id = "tides"
    rules_version = {newest}
    shipped = Beachcombers.shipped

    def __init__(self, players, pack, options):
        super().__init__(players, pack, options.model_copy(update={{"rounds": self.rules_version}}))
"""
SAVE = """
import sys
import gamenight
match = gamenight.load("tides", 2).start(1)
match.play(0, "comb")
match.save(sys.argv[1])
"""


@pytest.fixture
def old(example, install):
    """A match that was saved under version 1, and opened once version 2 was installed."""
    install({"gamenight.games": {"tides": "tides:Tides"}}, tides=GAME.format(newest=1))
    python("-c", SAVE, Path("old.json").absolute())
    install({}, tides=GAME.format(newest=2))
    return gamenight.resume("old.json")


def saved_version(path):
    return json.loads(Path(path).read_text(encoding="utf-8"))["rules"]


def test_a_new_game_has_the_newest_rules_and_an_old_record_its_own(old):
    assert gamenight.load("tides").options["rounds"] == 2
    assert old.game.options["rounds"] == 1
    assert type(old.game).rules_version == 2


def test_workers_copies_and_pickles_get_the_old_rules(old):
    games = [recipe_for(old.game).game(), old.copy().game, pickle.loads(pickle.dumps(old)).game]
    assert [game.options["rounds"] for game in games] == [1, 1, 1]


def test_an_old_game_is_finished_and_saved_under_its_own_rules(old):
    old.save("again.json")
    assert saved_version("again.json") == 1
    ran = run("play", "--resume", "old.json", "--seats", "greedy,greedy")
    assert (ran.code, saved_version("old.json")) == (0, 1)
    assert gamenight.resume("old.json").over


IN_OPENSPIEL = """
import copy, pickle, sys, gamenight, pyspiel
from gamenight.adapters import openspiel
match = gamenight.resume(sys.argv[1])
state = openspiel.state_for(match.seat(match.waiting[0]))
game = state.get_game()
text = pyspiel.serialize_game_and_state(game, state)
states = [copy.copy(state), pickle.loads(pickle.dumps(state))]
states.append(pyspiel.deserialize_game_and_state(text)[1])
games = [each.get_game() for each in states]
games += [pickle.loads(pickle.dumps(game)), pyspiel.load_game(str(game))]
games.append(pyspiel.load_game("gamenight_tides", game.get_parameters()))
ours = [each.ours for each in games] + [each.node.game for each in states]
print(*[each.rules_version for each in ours])
print(pyspiel.load_game("gamenight_tides").ours.rules_version)
"""


@pytest.mark.slow
def test_openspiels_parameters_text_and_pickles_keep_the_old_rules(old):
    kept, new = python("-c", IN_OPENSPIEL, Path("old.json").absolute()).splitlines()
    assert (kept.split(), new) == (["1"] * 9, "2")


def test_a_game_from_newer_rules_is_refused(old):
    with pytest.raises(gamenight.GamenightError, match="it follows version 3 of the rules"):
        recipe_for(old.game)._replace(rules_version=3).game()
