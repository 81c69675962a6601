"""The best few moves with their win chances, from only what the seat knows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from time import process_time
from typing import NamedTuple

from gamenight.bots import search
from gamenight.bots.opponents import known_rivals, whole_games
from gamenight.bots.search import Budget, Candidate, Search
from gamenight.common.errors import GamenightError
from gamenight.common.intervals import SHARES, Interval, Sample
from gamenight.common.percents import percent, sampled_percent, short_of_certain
from gamenight.engine.chance import RandomChance
from gamenight.engine.seat import Seat
from gamenight.engine.state import NO_MOVE
from gamenight.game import Game
from gamenight.hooks.rollout import NOT_SURE

MOVES_IN_A_HINT = 3
UNSOLVED = "This pack could not be solved and kept, perhaps for lack of memory or of disk space."
_SLOWNESS = 10 if search.__file__.endswith(".py") else 1
_WHOLE_GAMES = 300
_GAMES_AT_THIS_TABLE = 1500  # in all
_SAFE_MOVES_TRIED = 7
# Only a huge pack meets this. It is processor time, so that a busy computer gives the same hint.
_SECONDS = 4


@dataclass(frozen=True)
class HintedMove:
    move: str
    label: str
    win_chance: float
    interval: Interval | None  # 95%; an exact figure has none

    @property
    def is_exact(self) -> bool:
        return self.interval is None

    def in_words(self) -> str:
        if self.interval is None:
            return percent(self.win_chance)
        return sampled_percent(self.win_chance, self.interval, digits=0)


@dataclass(frozen=True)
class Hint:
    options: list[HintedMove]  # the best first
    play: str  # what the figures suppose of the rest of the game
    wants_solving: bool = False  # it would be exact then
    why_not_exact: str = ""  # why it cannot be, if the game has a solver

    @property
    def is_exact(self) -> bool:
        return all(option.is_exact for option in self.options)

    def after_a_failed_solve(self) -> "Hint":
        return replace(self, wants_solving=False, why_not_exact=UNSOLVED)

    def basis(self) -> str:
        if self.is_exact:
            return f"Exact: your win chance {self.play}."
        said = [
            f"Estimated: your win chance {self.play}.",
            "Moves that differ by less than the ± are about as good.",
            self.why_not_exact,
        ]
        if any(option.is_exact for option in self.options):
            said.append("A plain figure holds whatever the others do.")
        if self.wants_solving:
            said.append("This pack is being solved, and hints will then be exact.")
        return " ".join(filter(None, said))


class _Figure(NamedTuple):
    move: int
    win_chance: float
    interval: Interval | None = None


def can_be_exact(game: Game) -> bool:
    """A solver's figure for several players would suppose that the others are perfect too."""
    return bool(game.hooks.solver) and game.players == 1


def why_not_solvable(game: Game) -> str:
    """For a game with a solver: nothing, if its pack is small enough."""
    try:
        game.solver.check_size()
    except GamenightError:
        return "This pack is too large to solve exactly."
    return ""


def hint_for(game: Game, seat: Seat, players: Sequence[str] = ()) -> Hint:
    """`players` names who has each seat, as a record does. Without it, all are taken for people.

    It has random numbers of its own, so asking again gives the same one.
    """
    if can_be_exact(game) and game.solver.is_solved():
        return Hint(_options(game, seat, _solved(game, seat)), "with perfect play from here on")
    if game.guide.supposes_perfect_rivals:
        options = _options(game, seat, _at_this_table(game, seat, players))
        if all(option.is_exact for option in options):
            return Hint(options, "if you keep to the hints, whatever the others do")
        return Hint(options, against_whom(game, seat.index, players))
    options = _options(game, seat, _estimated(game, seat))
    too_large = why_not_solvable(game) if can_be_exact(game) else ""
    play = "if play goes on sensibly, though not perfectly"
    return Hint(options, play, can_be_exact(game) and not too_large, too_large)


def against_whom(game: Game, me: int, players: Sequence[str]) -> str:
    if None in known_rivals(game, me, players).values():
        return "with our bots playing the other seats"
    return "against the bots at this table"


def _options(game: Game, seat: Seat, figures: list[_Figure]) -> list[HintedMove]:
    labels = {move["name"]: move["label"] for move in seat.view()["moves"]}
    return [
        HintedMove(game.move_names[move], labels[game.move_names[move]], chance, interval)
        for move, chance, interval in figures[:MOVES_IN_A_HINT]
    ]


def _solved(game: Game, seat: Seat) -> list[_Figure]:
    world, solver = seat.sample(RandomChance(0)).state, game.solver
    chances, best = solver.chances(world), solver.best_moves(world)
    ranked = sorted(chances, key=lambda move: (move not in best, -chances[move], move))
    return [_Figure(move, chances[move]) for move in ranked]


def _at_this_table(game: Game, seat: Seat, players: Sequence[str]) -> list[_Figure]:
    chance, guide = RandomChance(0), game.guide
    world = seat.sample(chance).state

    def measured(moves: list[int]) -> list[_Figure]:
        sure = {move: guide.sure_share(world, seat.index, move) for move in moves}
        figures = {move: _Figure(move, sure[move]) for move in moves}
        if in_doubt := [move for move in moves if sure[move] == NOT_SURE]:
            budget = Budget(_GAMES_AT_THIS_TABLE // _SLOWNESS, _SECONDS, process_time)
            tried = whole_games(game, seat, players, chance).compared(in_doubt, budget)
            figures |= {each.branch.move: _figure(each) for each in tried}
        return sorted(figures.values(), key=_standing)

    if safe := guide.safest_first(world, seat.index)[:_SAFE_MOVES_TRIED]:
        if wins := [move for move in safe if guide.sure_share(world, seat.index, move) == 1]:
            return [_Figure(move, 1) for move in wins]  # beside which no gamble is worth naming
        moves = list(dict.fromkeys([safe[0], guide.own_move(world, seat.index), *safe]))
        moves = [each.move for each in measured(moves)]
    else:
        moves = best_first(game, seat, chance, _usual_budget(game))
    return measured(moves[:MOVES_IN_A_HINT])


def _estimated(game: Game, seat: Seat) -> list[_Figure]:
    """The moves are found by one search and measured by another, so that luck flatters none."""
    chance, budget = RandomChance(0), _usual_budget(game)
    moves = best_first(game, seat, chance, budget)[:MOVES_IN_A_HINT]
    measured = sorted(map(_figure, Search(seat, chance).compared(moves, budget)), key=_standing)
    if not game.guide.model_error:
        return measured
    # A model tells moves apart better than it knows a pack, so whole games set the level.
    best, to_the_end = (
        measured[0],
        budget._replace(sims=min(_WHOLE_GAMES // _SLOWNESS, budget.sims)),
    )
    level = _sample(Search(seat, chance, True).compared([best.move], to_the_end)[0])
    low, high = level.interval()
    parts = {each.move: min(each.win_chance / best.win_chance, 1) for each in measured}
    return [
        _Figure(
            move, short_of_certain(part * level.mean), (part * low, high - (1 - part) * level.mean)
        )
        for move, part in parts.items()
    ]


def best_first(game: Game, seat: Seat, chance: RandomChance, budget: Budget) -> list[int]:
    own = game.guide.own_move(seat.sample(chance).state, seat.index)
    return sorted(Search(seat, chance).ranked(budget), key=lambda move: own not in (move, NO_MOVE))


def _usual_budget(game: Game) -> Budget:
    return Budget(game.guide.usual_sims // _SLOWNESS, _SECONDS, process_time)


def _standing(figure: _Figure) -> tuple[float, bool]:
    """By the figure as it is shown. A sure one comes before an estimate that reads alike."""
    if figure.interval is None:
        return -round(figure.win_chance, 2), False
    return -min(max(round(figure.win_chance, 2), 0.01), 0.99), True


def _figure(candidate: Candidate) -> _Figure:
    sample = _sample(candidate)
    return _Figure(candidate.branch.move, short_of_certain(sample.mean), sample.interval())


def _sample(candidate: Candidate) -> Sample:
    sims = candidate.branch.visits
    mean = candidate.wins / sims
    return Sample(mean, max(candidate.squared_wins / sims - mean * mean, 0), sims, SHARES)
