"""A fingerprint of many seeded games, which every build of the core must share."""

import hashlib
from dataclasses import asdict
from itertools import cycle

import gamenight
from gamenight.lab.simulate import simulate
from tests.contract.kits import KITS
from tests.helpers import GAMES, history, played

BOTS = ["random", "greedy"]


def fingerprint(game, seen):
    return f"{game} {hashlib.sha256(repr(seen).encode()).hexdigest()}"


def digest():
    seeds = cycle((0, -1, 2**70 + 5))
    for name in GAMES:
        game = gamenight.load(name)
        yield fingerprint(game, history(played(game.start(1), "strong:sims=60", 1, moves=30)))
        for number, case in enumerate(KITS[name].cases_for_test("digest", 1)):
            game, seen = case.game(), []
            for bot in [BOTS[number % len(BOTS)]] if case.is_brief else BOTS:
                seed = next(seeds)
                match = played(game.start(seed), bot, seed)
                seen += [history(match), match.view(0)]
                if not case.is_brief:
                    figures = simulate(game, [bot] * case.players, 5, 2**63, workers=1, rotate=True)
                    seen.append(asdict(figures) | {"seconds": 0})
            yield fingerprint(game, seen)


if __name__ == "__main__":
    print(*digest(), sep="\n")
