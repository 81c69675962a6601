"""The best few moves with their win chances, from only what the seat knows."""

from dataclasses import dataclass
from math import sqrt

from gamenight.bots.search import Budget, Candidate, Search
from gamenight.engine.chance import RandomChance
from gamenight.engine.errors import GamenightError
from gamenight.engine.game import Game
from gamenight.engine.guide import NO_MOVE
from gamenight.engine.seat import Seat

MOVES_IN_A_HINT = 3
_SECONDS = 1.2  # on a machine too slow for the usual number of simulations
_ERRORS_IN_95_PERCENT = 2


@dataclass(frozen=True)
class Option:
    move: str
    label: str
    win_chance: float
    noise: float  # how far either way a 95% interval reaches

    def in_words(self, is_exact: bool) -> str:
        if is_exact:
            return percent(self.win_chance)
        return f"{self.win_chance:.0%} ± {max(100 * self.noise, 1):.0f}"


@dataclass(frozen=True)
class Hint:
    is_exact: bool
    options: list[Option]  # the best first
    wants_solving: bool  # it would be exact then
    too_large: str  # why it cannot be, if the game has a solver

    def basis(self) -> str:
        if self.is_exact:
            return "Exact: your win chance with perfect play from here on."
        estimated = "Estimated by the strong bot: your win chance, give or take its noise."
        if self.wants_solving:
            return f"{estimated} This pack is being solved, and hints will then be exact."
        return f"{estimated} {self.too_large}".strip()


def percent(chance: float) -> str:
    """Only a certainty reads as one."""
    if chance <= 0 or chance >= 1 - 1e-6:
        return f"{chance:.0%}"
    return f"{min(max(chance, 0.001), 0.999):.1%}"


def why_not_solvable(game: Game) -> str:
    """For a game with a solver: nothing, if its pack is small enough."""
    try:
        game.solver().check_size()
    except GamenightError as error:
        return f"It cannot be exact, since {error}"
    return ""


def hint_for(game: Game, seat: Seat) -> Hint:
    """It has random numbers of its own, so asking again gives the same one."""
    labels = {move["name"]: move["label"] for move in seat.view()["moves"]}
    is_exact = game.is_solvable and game.solver().is_solved()
    found = _exact(game, seat) if is_exact else _estimated(game, seat)
    options = [
        Option(game.move_names[move], labels[game.move_names[move]], chance, noise)
        for move, chance, noise in found
    ]
    too_large = why_not_solvable(game) if game.is_solvable and not is_exact else ""
    return Hint(is_exact, options, game.is_solvable and not is_exact and not too_large, too_large)


def _exact(game: Game, seat: Seat) -> list[tuple[int, float, float]]:
    world, solver = seat._sample(RandomChance(0)), game.solver()
    chances, best = solver.chances(world), solver.best_moves(world)
    ranked = sorted(chances, key=lambda move: (move not in best, -chances[move], move))
    return [(move, chances[move], 0.0) for move in ranked[:MOVES_IN_A_HINT]]


def _estimated(game: Game, seat: Seat) -> list[tuple[int, float, float]]:
    """The moves are found by one search and measured by another, so that luck flatters none."""
    chance, budget = RandomChance(0), Budget(game.guide.usual_sims, _SECONDS / 2)
    moves = best_first(game, seat, chance, budget)[:MOVES_IN_A_HINT]
    measured = [
        (c.branch.move, *_mean_and_noise(c)) for c in Search(seat, chance).compared(moves, budget)
    ]
    return sorted(measured, key=lambda option: -round(option[1], 2))


def best_first(game: Game, seat: Seat, chance: RandomChance, budget: Budget) -> list[int]:
    own = game.guide.own_move(seat._sample(chance), seat.index)
    return sorted(Search(seat, chance).ranked(budget), key=lambda move: own not in (move, NO_MOVE))


def _mean_and_noise(candidate: Candidate) -> tuple[float, float]:
    sims = candidate.branch.visits
    mean = candidate.wins / sims
    return mean, _ERRORS_IN_95_PERCENT * standard_error(mean, candidate.squared_wins, sims)


def standard_error(mean: float, total_of_squares: float, sims: float) -> float:
    """With a little doubt added, so that a few simulations that agree do not look certain."""
    return sqrt((max(total_of_squares - sims * mean * mean, 0) + 0.25) / (sims - 1) / sims)
