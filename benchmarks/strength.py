"""How often `greedy`, `casual` and `random` win with the shipped packs. `make bench` runs it.

It ends with the table of Drop Bears' difficulties, which `difficulties.py` prints alone.
"""

import difficulties

import gamenight
from gamenight.engine.chance import Chance
from gamenight.engine.state import Heuristic, State
from gamenight.games.draftosaurus.rules.state import DraftosaurusState
from gamenight.lab.simulate import simulate
from reporting import rate_in_words

GAMES = 20_000
SEED = 1


class PointsNow(Heuristic):
    """A baseline for Draftosaurus: the move that scores most at once."""

    def rate(self, world: State, seat: int, move: int, chance: Chance) -> float:
        assert isinstance(world, DraftosaurusState)
        return world.zoo_after(seat, move).score(world.zoos)


def report(name: str, bots: list[str], baseline: Heuristic | None = None, **options: str) -> None:
    """Print how the first bot does. A `baseline` replaces the game's heuristic."""
    game = gamenight.load(name, len(bots), None, **options)
    game.heuristic = baseline or game.heuristic
    # Other processes would load the game afresh, without the baseline.
    figures = simulate(game, bots, GAMES, SEED, workers=1 if baseline else None, rotate=True)
    first = figures.seats[0]
    player = type(baseline).__name__ if baseline else first.bot
    print(
        " ".join([name, *options.values(), ",".join(bots)])
        + f": {player} wins {rate_in_words(first.win_rate, GAMES)}, "
        f"mean score {first.mean_score:.1f}, "
        f"{figures.decisions / GAMES:.0f} moves a game, {figures.stopped} stopped"
    )


if __name__ == "__main__":
    print(f"{GAMES:,} games each, seats rotated, with 95% intervals")
    for players, options in (
        (4, {}),
        (4, {"side": "winter"}),
        (4, {"marina": "a", "aviary": "a"}),
        (4, {"marina": "b", "aviary": "b"}),
        (2, {}),
    ):
        for baseline in (None, PointsNow()):
            report("draftosaurus", ["greedy"] + ["random"] * (players - 1), baseline, **options)
    for companion in ("bluey", "child"):
        report("drop-bears", ["random"], companion=companion)
    for players in (2, 3, 4):
        report("drop-bears", ["random"] * players)
    for difficulty in ("easy", "normal", "hard"):
        for bot in ("greedy", "random"):
            report("survival-park", [bot], difficulty=difficulty)
    for name, players in (("draftosaurus", 4), ("preppers", 2)):
        for rival in ("random", "greedy"):
            report(name, ["casual"] + [rival] * (players - 1))
    for players in (2, 4, 6):
        report("preppers", ["greedy"] + ["random"] * (players - 1))
    difficulties.report(difficulties.LEVELS)
