"""The best few moves with their win chances, from only what the seat knows."""

from dataclasses import dataclass, replace
from math import sqrt
from time import process_time

from gamenight.bots import search
from gamenight.bots.search import Budget, Candidate, Search
from gamenight.engine.chance import RandomChance
from gamenight.engine.errors import GamenightError
from gamenight.engine.game import Game
from gamenight.engine.seat import Seat
from gamenight.engine.state import NO_MOVE

MOVES_IN_A_HINT = 3
UNSOLVED = "This pack could not be solved and kept, perhaps for lack of memory or of disk space."
_WHOLE_GAMES = 300
# Only a huge pack meets this. It is processor time, so that a busy computer gives the same hint.
_SECONDS = 4
_SLOWNESS = 10 if search.__file__.endswith(".py") else 1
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
    why_not_exact: str  # why it cannot be, if the game has a solver

    def after_a_failed_solve(self) -> "Hint":
        return replace(self, wants_solving=False, why_not_exact=UNSOLVED)

    def basis(self) -> str:
        if self.is_exact:
            return "Exact: your win chance with perfect play from here on."
        estimated = (
            "Estimated: your win chance if play goes on sensibly, though not perfectly. "
            "Moves that differ by less than the ± are about as good."
        )
        if self.wants_solving:
            return f"{estimated} This pack is being solved, and hints will then be exact."
        return f"{estimated} {self.why_not_exact}".strip()


def percent(chance: float) -> str:
    """Only a certainty reads as one."""
    if chance <= 0 or chance >= 1 - 1e-6:
        return f"{chance:.0%}"
    return f"{min(max(chance, 0.001), 0.999):.1%}"


def why_not_solvable(game: Game) -> str:
    """For a game with a solver: nothing, if its pack is small enough."""
    try:
        game.solver().check_size()
    except GamenightError:
        return "This pack is too large to solve exactly."
    return ""


def hint_for(game: Game, seat: Seat) -> Hint:
    """It has random numbers of its own, so asking again gives the same one."""
    labels = {move["name"]: move["label"] for move in seat.view()["moves"]}
    is_solved = game.is_solvable and game.solver().is_solved()
    has_own_move = game.guide.own_move(seat._sample(RandomChance(0)), seat.index) != NO_MOVE
    find = _exact if is_solved else _in_a_solved_part if has_own_move else _estimated
    options = [
        Option(game.move_names[move], labels[game.move_names[move]], chance, noise)
        for move, chance, noise in find(game, seat)
    ]
    if is_solved or not game.is_solvable:
        return Hint(is_solved or has_own_move, options, False, "")
    too_large = why_not_solvable(game)
    return Hint(False, options, not too_large, too_large)


def _exact(game: Game, seat: Seat) -> list[tuple[int, float, float]]:
    world, solver = seat._sample(RandomChance(0)), game.solver()
    chances, best = solver.chances(world), solver.best_moves(world)
    ranked = sorted(chances, key=lambda move: (move not in best, -chances[move], move))
    return [(move, chances[move], 0.0) for move in ranked[:MOVES_IN_A_HINT]]


def _in_a_solved_part(game: Game, seat: Seat) -> list[tuple[int, float, float]]:
    chance = RandomChance(0)
    best = game.guide.own_move(seat._sample(chance), seat.index)
    tried = Search(seat, chance).compared(seat._legal_moves().to_list(), Budget(0, 0))
    tried.sort(key=lambda each: (each.branch.move != best, -each.wins, -each.standing()))
    return [(each.branch.move, _mean_and_noise(each)[0], 0.0) for each in tried[:MOVES_IN_A_HINT]]


def _estimated(game: Game, seat: Seat) -> list[tuple[int, float, float]]:
    """The moves are found by one search and measured by another, so that luck flatters none."""
    chance = RandomChance(0)
    budget = Budget(game.guide.usual_sims // _SLOWNESS, _SECONDS, process_time)
    moves = best_first(game, seat, chance, budget)[:MOVES_IN_A_HINT]
    tried = Search(seat, chance).compared(moves, budget)
    measured = [(each.branch.move, *_mean_and_noise(each)) for each in tried]
    measured.sort(key=lambda option: -round(option[1], 2))
    if not game.guide.model_error:
        return measured
    # A model tells moves apart better than it knows a pack, so whole games set the level.
    best, modelled, _ = measured[0]
    whole_games = budget._replace(sims=min(_WHOLE_GAMES // _SLOWNESS, budget.sims))
    level, noise = _mean_and_noise(Search(seat, chance, True).compared([best], whole_games)[0])
    return [
        (move, level * min(own / modelled, 1) if modelled else level, noise)
        for move, own, _ in measured
    ]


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
