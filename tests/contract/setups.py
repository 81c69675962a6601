"""Every way to set up every game, and the positions that the contract tests look at."""

import random
from typing import NamedTuple

import pytest

from gamenight.engine.registry import find_game, game_ids
from tests.contract.hush import Hush
from tests.contract.kits import KITS
from tests.helpers import play_on, rigged, state_of

KINDS = {name: find_game(name) for name in game_ids()} | {"hush": Hush}


class Setup(NamedTuple):
    name: str
    players: int
    options: dict

    def __str__(self):
        options = (f"{key}={getattr(value, 'stem', value)}" for key, value in self.options.items())
        return " ".join([self.name, str(self.players), *options])

    def is_brief(self):
        return self.options in KITS[self.name].brief


SETUPS = [
    Setup(name, players, options)
    for name, kind in KINDS.items()
    for players in kind.player_counts
    for options in (*KITS[name].options, *KITS[name].brief)
    if KITS[name].suits(players, options)
]


def tried(games):
    """Run a test on this many games of each set-up, each with a seed of its own."""

    def decorate(test):
        lots = random.Random(test.__name__)
        cases = [
            pytest.param(setup, lots.getrandbits(64), id=f"{setup} #{number}")
            for setup in SETUPS
            for number in range(1 if setup.is_brief() else games)
        ]
        return pytest.mark.parametrize(("setup", "seed"), cases)(test)

    return decorate


def layout(game, state):
    return KITS[game.id].layout(state)


def twins(game, seed, now_and_then):
    """Pairs of matches that differ only in what a seat cannot know."""
    for match in now_and_then(play_on(game.start(seed), "random", seed)):
        for seat in {None, 0, *match.waiting}:
            if steps := KITS[game.id].twin(match, seat):
                twin = rigged(game, [name for _, _, outcomes in steps for name in outcomes])
                for mover, move, _ in steps[1:]:
                    twin.play(mover, move)
                assert layout(game, state_of(twin)) != layout(game, state_of(match))
                yield match, twin, seat
