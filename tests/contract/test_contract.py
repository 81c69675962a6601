"""The contract suite on each of our games, and on a toy that is unlike them."""

import pytest

import gamenight
from gamenight.contract import Contract
from gamenight.engine import state as core
from tests.contract import kits
from tests.digest import digest
from tests.helpers import GAMES, IN_FULL, SOURCE, history, played, python

pytestmark = pytest.mark.slow


class TestSurvivalPark(kits.Park, Contract):
    pass


class TestPreppers(kits.Preppers, Contract):
    pass


class TestDraftosaurus(kits.Draftosaurus, Contract):
    pass


class TestDropBears(kits.DropBears, Contract):
    pass


class TestHush(kits.Hush, Contract):
    pass


@pytest.mark.parametrize("name", GAMES)
def test_a_hundred_unseeded_matches_all_differ(name):
    game = gamenight.load(name)
    assert len({repr(history(played(game.start(), "greedy"))) for _ in range(100)}) == 100


@pytest.mark.compiled
def test_compiled_and_interpreted_runs_agree():
    if core.__file__.endswith(".py"):
        assert not IN_FULL, "CI must test the compiled core"
        pytest.skip("the core is not compiled here, so there is nothing to compare")
    interpreted = {"PYTHONPATH": str(SOURCE), "PYTHONDONTWRITEBYTECODE": "1"}
    assert "(interpreted)" in python("-m", "gamenight", "--version", **interpreted)
    assert python("-m", "tests.digest", **interpreted).splitlines() == list(digest())
