"""How `strong` does against `greedy` and perfect play, with fixed budgets. `make bench` runs it.

Every deal is played once with `strong` in each seat. A team of `strong` meets the same deals as a
team of `greedy`. Intervals are 95%, and treat the games as independent, which errs wide.
"""

import time
from math import hypot
from typing import NamedTuple

import gamenight
from gamenight.common.cores import usable_cores
from gamenight.lab.simulate import Simulation, simulate
from reporting import rate_in_words, verdict

SEED = 2026


class Case(NamedTuple):
    """One game to measure `strong` in, with the figure that it should reach."""

    game: str
    players: int
    options: dict[str, str]
    sims: int  # about 20 ms a move. Preppers' 2,000 long games get a quarter of that.
    deals: int
    target: float


CASES = [
    Case("draftosaurus", 4, {}, 650, 700, 0.45),
    Case("draftosaurus", 4, {"marina": "a", "aviary": "a"}, 500, 200, 0.45),
    Case("survival-park", 1, {}, 3000, 600, -0.10),
    Case("drop-bears", 1, {}, 550, 100, 0.15),
    Case("drop-bears", 3, {}, 330, 80, 0.15),
    Case("preppers", 2, {}, 300, 1000, 0.55),
]


def against_greedy(game: gamenight.Game, strong: str, deals: int) -> tuple[float, list[Simulation]]:
    """Print and return `strong`'s win rate among `greedy` bots, with the series played."""
    seats = range(game.players)
    series = [
        simulate(game, [strong if seat == own else "greedy" for seat in seats], deals, SEED)
        for own in seats
    ]
    rate = sum(figures.seats[own].win_rate for own, figures in enumerate(series)) / game.players
    print(f"wins {rate_in_words(rate, deals * game.players)} against greedy", end="")
    return rate, series


def as_a_team(game: gamenight.Game, strong: str, deals: int) -> tuple[float, list[Simulation]]:
    """Print and return the lead of `strong` over perfect play, or failing that over `greedy`."""
    series = [simulate(game, [bot] * game.players, deals, SEED) for bot in (strong, "greedy")]
    ours, theirs = (figures.seats[0] for figures in series)
    print(f"wins {rate_in_words(ours.win_rate, deals)}", end="")
    print(f", greedy {rate_in_words(theirs.win_rate, deals)}", end="")
    if game.hooks.solver:
        print(f", perfect play {game.solver.win_chance():.1%}", end="")
        return ours.win_rate - game.solver.win_chance(), series[:1]
    # Newcombe's interval for a difference.
    lead = ours.win_rate - theirs.win_rate
    (low, high), (their_low, their_high) = ours.win_rate_interval, theirs.win_rate_interval
    least = lead - hypot(ours.win_rate - low, their_high - theirs.win_rate)
    most = lead + hypot(high - ours.win_rate, theirs.win_rate - their_low)
    print(f", a lead of {lead:.1%} ({least:.1%} to {most:.1%})", end="")
    return lead if least > 0 else 0, series[:1]


def measure(case: Case) -> None:
    game = gamenight.load(case.game, case.players, **case.options)
    strong = f"strong:sims={case.sims}"
    name = " ".join([case.game, *case.options.values()])
    print(f"{name} for {case.players}, {case.deals} deals: {strong} ", end="", flush=True)
    play = as_a_team if game.cooperative else against_greedy
    figure, series = play(game, strong, case.deals)
    own_moves = sum(each.decisions for each in series) / (1 if game.cooperative else game.players)
    ms = 1000 * sum(each.seconds for each in series) * usable_cores() / own_moves
    print(
        f"; {ms:.0f} ms a move; target {case.target:.0%} {verdict(figure >= case.target)}",
        flush=True,
    )


if __name__ == "__main__":
    began = time.perf_counter()
    for each in CASES:
        measure(each)
    print(f"The ladder took {(time.perf_counter() - began) / 60:.0f} minutes; target 30.")
