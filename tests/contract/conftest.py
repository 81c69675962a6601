import random
from importlib.metadata import EntryPoint

import pytest

import gamenight
from gamenight.engine import registry


@pytest.fixture(autouse=True, scope="module")
def _install_hush():
    entry = EntryPoint("hush", "tests.contract.hush:Hush", "gamenight.games")
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(registry._entry_points(), "hush", entry)
        yield


@pytest.fixture
def game(setup):
    return gamenight.load(setup.name, setup.players, **setup.options)


@pytest.fixture
def now_and_then(setup, seed):
    """Every position of a short game and a spread of a long one's; a few of a brief set-up's."""
    lots = random.Random(seed)

    def is_wanted(at, match):
        if setup.is_brief():
            return at == 1 or lots.random() < 3 / min(match.game.longest_game, 200)
        return at < 12 or at % 17 == 0

    return lambda positions: (m for at, m in enumerate(positions) if is_wanted(at, m) or m.over)
