"""How often `greedy` and `random` win with the shipped packs. Run it with `make bench`."""

import gamenight
from gamenight.lab.simulate import simulate

GAMES = 20_000
SEED = 1


def report(name: str, bots: list[str], **options: object) -> None:
    game = gamenight.load(name, len(bots), None, **options)
    figures = simulate(game, bots, GAMES, SEED, rotate=True)
    first = figures.seats[0]
    low, high = first.win_rate_interval
    print(
        " ".join([name, *map(str, options.values()), ",".join(bots)])
        + f": {first.bot} wins {first.win_rate:.1%} ({low:.1%} to {high:.1%}), "
        f"{figures.decisions / GAMES:.0f} moves a game, {figures.stopped} stopped"
    )


if __name__ == "__main__":
    print(f"{GAMES:,} games each, seats rotated, with 95% intervals")
    for difficulty in ("easy", "normal", "hard"):
        for bot in ("greedy", "random"):
            report("survival-park", [bot], difficulty=difficulty)
    for players in (2, 4, 6):
        report("preppers", ["greedy"] + ["random"] * (players - 1))
