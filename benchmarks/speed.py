"""Decisions a second in whole random games on one core, as a ratio to a yardstick.

The yardstick is OpenSpiel's hearts, played by its own random bots, all in C++. Each round times
it and then each game, so that a ratio cancels the machine's drift. Run it with `make bench`.
"""

import platform
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import pyspiel

import gamenight
from gamenight.lab.simulate import simulate

ROUNDS = 9
HEARTS_GAMES = 10_000
HEARTS_DECISIONS = 61  # a game
HELP_TARGET = 0.3  # seconds
COMMAND = Path(sys.executable).with_name("gamenight")

# Game, players, options, games a round, and the ratio to reach.
CASES: list[tuple[str, int, dict[str, str], int, float]] = [
    ("draftosaurus", 4, {}, 25_000, 1.5),
    ("draftosaurus", 4, {"side": "winter"}, 25_000, 1.5),
    ("draftosaurus", 4, {"marina": "a", "aviary": "a"}, 20_000, 1.0),
    ("draftosaurus", 4, {"side": "year", "marina": "b", "aviary": "b"}, 10_000, 1.0),
    ("drop-bears", 3, {}, 1_500, 0.2),
    ("preppers", 2, {}, 20_000, 4.0),
    ("preppers", 4, {}, 20_000, 4.0),
    ("preppers", 6, {}, 20_000, 4.0),
    ("survival-park", 1, {}, 150_000, 1.5),
]


def yardstick(seed: int) -> float:
    hearts = pyspiel.load_game("hearts")
    bots = [pyspiel.make_uniform_random_bot(seat, 4 * seed + seat) for seat in range(4)]
    began = time.perf_counter()
    for number in range(HEARTS_GAMES):
        pyspiel.evaluate_bots(hearts.new_initial_state(), bots, seed * HEARTS_GAMES + number)
    return HEARTS_GAMES * HEARTS_DECISIONS / (time.perf_counter() - began)


def ours(game: gamenight.Game, games: int, seed: int) -> float:
    figures = simulate(game, ["random"] * game.players, games, seed, workers=1)
    return figures.decisions / figures.seconds


def seconds_for_help() -> float:
    began = time.perf_counter()
    subprocess.run([COMMAND, "--help"], check=True, capture_output=True)
    return time.perf_counter() - began


def main() -> None:
    subprocess.run([COMMAND, "--version"], check=True)
    print(f"Python {platform.python_version()} on {platform.machine()}; medians of {ROUNDS} rounds")
    for name, players, options, games, target in CASES:
        game = gamenight.load(name, players, None, **options)
        rounds = [(yardstick(seed), ours(game, games, seed)) for seed in range(ROUNDS)]
        theirs, mine = (median(speeds) / 1e6 for speeds in zip(*rounds, strict=True))
        ratios = [our_speed / their_speed for their_speed, our_speed in rounds]
        print(
            f"{' '.join([name, *options.values()])} for {players}: "
            f"{mine:.1f} M decisions/s, hearts {theirs:.2f} M, "
            f"ratio {median(ratios):.1f} ({min(ratios):.1f} to {max(ratios):.1f}); "
            f"target {target} {'met' if median(ratios) >= target else 'MISSED'}"
        )
    seconds = median(seconds_for_help() for _ in range(ROUNDS))
    verdict = "met" if seconds < HELP_TARGET else "MISSED"
    print(f"gamenight --help: {seconds:.2f} s; target {HELP_TARGET} {verdict}")


if __name__ == "__main__":
    main()
