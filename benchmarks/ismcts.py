"""`strong` against OpenSpiel's Python IS-MCTS bot, in Draftosaurus for two, played in OpenSpiel.

That bot has the settings of OpenSpiel's MCTS example: one random rollout a simulation, and an
exploration constant of 2. Each deal is played twice, with the seats swapped.
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import mean

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from gamenight.adapters import openspiel
from gamenight.common.cores import usable_cores
from reporting import rate_in_words, verdict

GAMES = 100
STRONG = "strong:ms=100"
SIMULATIONS = 1000
EXPLORATION = 2.0
TARGET = 0.70


def play(number: int) -> tuple[float, float, float]:
    """Play one game. Returns our share of the win, and each side's mean seconds a move."""
    game, ours = pyspiel.load_game("gamenight_draftosaurus", {"players": 2}), number % 2
    deal, rng = np.random.RandomState(number // 2), np.random.RandomState(GAMES + number)
    rollouts = mcts.RandomRolloutEvaluator(1, rng)
    bots = {
        ours: openspiel.bot(STRONG, number),
        1 - ours: ismcts.ISMCTSBot(game, rollouts, EXPLORATION, SIMULATIONS, random_state=rng),
    }
    state, seconds = game.new_initial_state(), ([], [])
    while not state.is_terminal():
        if state.is_chance_node():
            outcomes, weights = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(deal.choice(outcomes, p=weights))
            continue
        seat, began = state.current_player(), time.perf_counter()
        state.apply_action(bots[seat].step(state))
        seconds[seat].append(time.perf_counter() - began)
    return (state.returns()[ours] + 1) / 2, mean(seconds[ours]), mean(seconds[1 - ours])


if __name__ == "__main__":
    games = []
    with ProcessPoolExecutor(usable_cores()) as pool:
        for game in pool.map(play, range(GAMES)):
            games.append(game)
            print(f"Game {len(games)}: our share of the win was {game[0]}", file=sys.stderr)
    shares, ours, theirs = zip(*games, strict=True)
    won = shares.count(1) / GAMES
    print(
        f"{STRONG} won {rate_in_words(won, GAMES)} of {GAMES} games and tied {shares.count(0.5)}, "
        f"at {mean(ours):.2f} s a move against {mean(theirs):.2f} s; "
        f"target {TARGET:.0%} {verdict(won >= TARGET)}"
    )
