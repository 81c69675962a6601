"""Decisions a second in random games, and simulations a second in search, beside a yardstick.

The yardstick is OpenSpiel's hearts, played by its own bots, all in C++. Each round times it and
then ours on one core, so that a ratio cancels the machine's drift. Run it with `make bench`.
"""

import math
import platform
import random
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import pyspiel

import gamenight
from gamenight.bots.search import Budget, Search
from gamenight.engine.chance import RandomChance
from gamenight.hooks.rollout import Guide
from gamenight.lab.simulate import simulate
from reporting import verdict

ROUNDS = 9
HEARTS_GAMES = 10_000
HEARTS_DECISIONS = 61  # a game
HEARTS_BEFORE_PLAY = 1 + 52 + 12  # the way to pass, the deal, and the cards passed
SIMS = 1000  # a move
SEARCH_TARGET = 1.5
HELP_TARGET = 0.3  # seconds
COMMAND = Path(sys.executable).with_name("gamenight")

# Game, players, options, games a round, and the ratio to reach.
CASES: list[tuple[str, int, dict[str, str], int, float]] = [
    ("draftosaurus", 4, {}, 25_000, 1.5),
    ("draftosaurus", 4, {"side": "winter"}, 25_000, 1.5),
    ("draftosaurus", 4, {"marina": "a", "aviary": "a"}, 20_000, 1.0),
    ("draftosaurus", 4, {"side": "year", "marina": "b", "aviary": "b"}, 10_000, 1.0),
    ("drop-bears", 3, {}, 1_500, 0.25),
    ("preppers", 2, {}, 20_000, 4.0),
    ("preppers", 4, {}, 20_000, 4.0),
    ("preppers", 6, {}, 20_000, 4.0),
    ("survival-park", 1, {}, 150_000, 1.5),
]


def hearts_speed(seed: int) -> float:
    """Decisions a second in random games of hearts."""
    hearts = pyspiel.load_game("hearts")
    bots = [pyspiel.make_uniform_random_bot(seat, 4 * seed + seat) for seat in range(4)]
    began = time.perf_counter()
    for number in range(HEARTS_GAMES):
        pyspiel.evaluate_bots(hearts.new_initial_state(), bots, seed * HEARTS_GAMES + number)
    return HEARTS_GAMES * HEARTS_DECISIONS / (time.perf_counter() - began)


def our_speed(game: gamenight.Game, games: int, seed: int) -> float:
    """Decisions a second in random games of one of ours."""
    figures = simulate(game, ["random"] * game.players, games, seed, workers=1)
    return figures.decisions / figures.seconds


def hearts_search_speed(seed: int) -> float:
    """Simulations a second through one game of hearts, with one random rollout a simulation."""
    state, rng = pyspiel.load_game("hearts").new_initial_state(), random.Random(seed)
    bot = pyspiel.ISMCTSBot(seed, pyspiel.RandomRolloutEvaluator(1, seed), 2.0, SIMS)
    sims, seconds = 0, 0.0
    while not state.is_terminal():
        # Its bot crashes while cards are being passed, where its rollouts would be longest.
        if len(state.history()) < HEARTS_BEFORE_PLAY or len(state.legal_actions()) == 1:
            state.apply_action(rng.choice(state.legal_actions()))
            continue
        began = time.perf_counter()
        move = bot.step(state)
        sims, seconds = sims + SIMS, seconds + time.perf_counter() - began
        state.apply_action(move)
    return sims / seconds


def our_search_speed(seed: int) -> float:
    """Simulations a second through base Draftosaurus for four, also with random rollouts."""
    game = gamenight.load("draftosaurus", 4)
    game.guide = Guide(game.heuristic, game.cooperative)
    match, chance, sims, seconds = game.start(seed), RandomChance(seed, 1), 0, 0.0
    while not match.over:
        seat, began = match.waiting[0], time.perf_counter()
        search = Search(match.seat(seat), chance)
        move = search.ranked(Budget(SIMS, math.inf))[0]
        sims, seconds = sims + search.sims, seconds + time.perf_counter() - began
        match.play(seat, game.move_names[move])
    return sims / seconds


def report(what: str, unit: str, rounds: list[tuple[float, float]], target: float) -> None:
    """Print the medians of the rounds, each a pair of speeds: that of hearts, and ours."""
    theirs, mine = (median(speeds) / 1000 for speeds in zip(*rounds, strict=True))
    ratios = [ours / hearts for hearts, ours in rounds]
    print(
        f"{what}: {mine:,.0f} k {unit}/s, hearts {theirs:,.0f} k, "
        f"ratio {median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f}); "
        f"target {target} {verdict(median(ratios) >= target)}"
    )


def seconds_for_help() -> float:
    began = time.perf_counter()
    subprocess.run([COMMAND, "--help"], check=True, capture_output=True)
    return time.perf_counter() - began


def main() -> None:
    subprocess.run([COMMAND, "--version"], check=True)
    print(f"Python {platform.python_version()} on {platform.machine()}; medians of {ROUNDS} rounds")
    for name, players, options, games, target in CASES:
        game = gamenight.load(name, players, None, **options)
        rounds = [(hearts_speed(seed), our_speed(game, games, seed)) for seed in range(ROUNDS)]
        report(f"{' '.join([name, *options.values()])} for {players}", "decisions", rounds, target)
    rounds = [(hearts_search_speed(seed), our_search_speed(seed)) for seed in range(ROUNDS)]
    report("search in draftosaurus", "simulations", rounds, SEARCH_TARGET)
    seconds = median(seconds_for_help() for _ in range(ROUNDS))
    print(
        f"gamenight --help: {seconds:.2f} s; target {HELP_TARGET} {verdict(seconds < HELP_TARGET)}"
    )


if __name__ == "__main__":
    main()
