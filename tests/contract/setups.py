"""Every game with its kit, for the tests that go beyond the contract."""

import pytest

from gamenight.plugins.games import find_game
from tests.contract.hush import Hush
from tests.contract.kits import KITS
from tests.helpers import GAMES

KINDS = {name: find_game(name) for name in GAMES} | {"hush": Hush}


def cases_for(test):
    """One game of each set-up of the shipped games."""
    cases = [case for name in KITS if name != "hush" for case in KITS[name].cases_for_test(test, 1)]
    return pytest.mark.parametrize("case", cases, ids=str)


def twins(game, seed, selection):
    return KITS[game.id].twin_matches(game, seed, selection)
