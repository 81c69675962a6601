"""How often a team of bots wins Drop Bears, at each difficulty and with each count of players.

`strength.py` ends with this table. For it alone, or some of its columns, run
`.venv/bin/python benchmarks/difficulties.py [easy] [normal] [hard] [--games N] [--pack FILE]`.
"""

import argparse
from collections.abc import Sequence
from typing import NamedTuple, cast

import gamenight
from gamenight.games.drop_bears.pack.schema import DropBearsPack
from gamenight.lab.simulate import simulate
from reporting import rate_in_words, verdict

SEED = 1
# About 20 ms a move, by the count of players. A count of simulations lets a seed repeat its games.
SIMS = {1: 400, 2: 200, 3: 120, 4: 100}


class Level(NamedTuple):
    """One difficulty, with the team that plays it and the win rates that it should lie between."""

    name: str
    bot: str
    games: int
    least: float
    most: float


LEVELS = [
    Level("easy", "greedy", 4_000, 0.65, 1.0),
    Level("normal", "greedy", 4_000, 0.30, 0.50),
    Level("hard", "strong:sims={sims}", 80, 0.35, 0.60),
]


def report(levels: Sequence[Level], pack: str | None = None) -> None:
    printed = cast(DropBearsPack, gamenight.load("drop-bears", pack=pack).pack)
    for level in levels:
        target = f"{level.least:.0%} to {level.most:.0%}"
        print(f"drop-bears {level.name}: {level.games:,} games each, target {target}")
        for players in range(1, 5):
            for friend in printed.companions_for(players):
                game = gamenight.load(
                    "drop-bears", players, pack, difficulty=level.name, companion=friend
                )
                bot = level.bot.format(sims=SIMS[players])
                rate = simulate(game, [bot] * players, level.games, SEED).seats[0].win_rate
                who = f"Solo with {friend}" if friend else f"{players} players"
                is_met = level.least <= rate <= level.most
                print(
                    f"  {who:24}{bot:18}{rate_in_words(rate, level.games):28}{verdict(is_met)}",
                    flush=True,
                )


def main() -> None:
    names = [level.name for level in LEVELS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", help=f"any of {', '.join(names)}; all by default")
    parser.add_argument("--games", type=int, help="for each row, in place of the fixed count")
    parser.add_argument("--bot", help="in place of each difficulty's own, such as strong:sims=300")
    parser.add_argument("--pack", help="a pack to measure in place of ours")
    asked = parser.parse_args()
    if unknown := set(asked.levels) - set(names):
        parser.error(f"unknown difficulty: {', '.join(sorted(unknown))}")
    levels = [
        level._replace(games=asked.games or level.games, bot=asked.bot or level.bot)
        for level in LEVELS
        if level.name in (asked.levels or names)
    ]
    report(levels, asked.pack)


if __name__ == "__main__":
    main()
