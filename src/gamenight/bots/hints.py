"""Hints: the best few moves with their win chances, from only what the seat knows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from time import process_time
from typing import NamedTuple

from gamenight.bots import search
from gamenight.bots.opponents import opponent_bots, search_against_opponents
from gamenight.bots.search import Budget, Candidate, Search
from gamenight.bots.whole_moves import best_rest_of
from gamenight.common.errors import GamenightError
from gamenight.common.intervals import SHARES, Interval, Sample
from gamenight.common.percents import percent, sampled_percent, short_of_certain
from gamenight.engine.chance import RandomChance
from gamenight.engine.seat import Seat
from gamenight.engine.whole_moves import described
from gamenight.game import Game
from gamenight.hooks.rollout import NOT_SURE, RULED_OUT

MOVES_IN_A_HINT = 3
UNSOLVED = "This pack could not be solved and kept, perhaps for lack of memory or of disk space."
# Uncompiled code is this much slower, so it runs that many times fewer simulations.
INTERPRETED_SLOWDOWN = 10 if search.__file__.endswith(".py") else 1
_WHOLE_GAMES = 300  # that set the best move's win chance, where a model ranks the moves
_GAMES_AGAINST_OPPONENTS = 1500  # shared among the moves
_SAFE_MOVES_TRIED = 7
# Only a huge pack meets this limit. It is processor time, so a busy computer gives the same hint.
_SECONDS = 4


@dataclass(frozen=True)
class HintedMove:
    """One move of a hint, with the win chance that it leaves."""

    move: str
    label: str
    win_chance: float
    interval: Interval | None  # 95%; an exact figure has none
    then: tuple[str, ...] = ()  # the moves that finish it, such as the way to run
    heading: str = ""  # the whole move in a few words

    @property
    def is_exact(self) -> bool:
        return self.interval is None

    def in_words(self) -> str:
        """The win chance as it is shown, such as `48% ± 3`."""
        if self.interval is None:
            return percent(self.win_chance)
        return sampled_percent(self.win_chance, self.interval, digits=0)


@dataclass(frozen=True)
class Hint:
    """The best few moves, and what their win chances rest on."""

    options: list[HintedMove]  # the best first
    assumption: str  # how the rest of the game is taken to be played, as a phrase
    wants_solving: bool = False  # whether solving the pack would make it exact
    why_not_exact: str = ""  # given only if the game has a solver
    situation: str = ""  # when it is given, and for which character

    @property
    def is_exact(self) -> bool:
        return all(option.is_exact for option in self.options)

    def after_a_failed_solve(self) -> "Hint":
        """The same hint, saying that the pack could not be solved."""
        return replace(self, wants_solving=False, why_not_exact=UNSOLVED)

    def basis(self) -> str:
        """Sentences that say whether the win chances are exact, and what they suppose."""
        if self.is_exact:
            return f"Exact: your win chance {self.assumption}."
        sentences = [
            f"Estimated: your win chance {self.assumption}.",
            "A ± is the margin of error. Moves that differ by less than that are about as good.",
            self.why_not_exact,
        ]
        if any(option.is_exact for option in self.options):
            sentences.append("A plain figure holds whatever the others do.")
        if self.wants_solving:
            sentences.append("This pack is being solved, and hints will then be exact.")
        return " ".join(filter(None, sentences))


class _MoveChance(NamedTuple):
    """A move's number and its win chance, which is exact if it has no interval."""

    move: int
    win_chance: float
    interval: Interval | None = None


def can_be_exact(game: Game) -> bool:
    """Whether a game has a solver and one player. A solver would assume perfect opponents."""
    return bool(game.hooks.solver) and game.players == 1


def why_not_solvable(game: Game) -> str:
    """Why a game's solver cannot solve this pack. It is empty if it can."""
    try:
        game.solver.check_size()
    except GamenightError:
        return "This pack is too large to solve exactly."
    return ""


def hint_for(game: Game, seat: Seat, players: Sequence[str] = ()) -> Hint:
    """Work out a hint for a waiting seat. Asking again gives the same one.

    `players` names who has each seat, as a record does. Without it, all are taken for people.
    """
    situation = game.wording.situation(seat.sample(RandomChance(0)).state, seat.index)
    return replace(_best_moves(game, seat, players), situation=situation)


def _best_moves(game: Game, seat: Seat, players: Sequence[str]) -> Hint:
    if can_be_exact(game) and game.solver.is_solved():
        options = _top_moves(game, seat, _exact_chances(game, seat))
        return Hint(options, "with perfect play from here on")
    if game.guide.supposes_perfect_rivals:
        options = _top_moves(game, seat, _chances_against_opponents(game, seat, players))
        if all(option.is_exact for option in options):
            return Hint(options, "if you keep to the hints, whatever the others do")
        return Hint(options, against_whom(game, seat.index, players))
    options = _top_moves(game, seat, _estimated_chances(game, seat))
    too_large = why_not_solvable(game) if can_be_exact(game) else ""
    assumption = "if play goes on sensibly, though not perfectly"
    return Hint(options, assumption, can_be_exact(game) and not too_large, too_large)


def against_whom(game: Game, me: int, players: Sequence[str]) -> str:
    """A phrase that says who played the other seats in the simulated games."""
    if None in opponent_bots(game, me, players).values():
        return "with our bots playing the other seats"
    return "against the bots at this table"


def _top_moves(game: Game, seat: Seat, chances: list[_MoveChance]) -> list[HintedMove]:
    world, options = seat.sample(RandomChance(0)).state, []
    for move, chance, interval in chances[:MOVES_IN_A_HINT]:
        name = game.move_names[move]
        then = best_rest_of(game, world, seat.index, name, _usual_budget(game))
        heading, label = described(game, world, seat.index, [name, *then])
        options.append(HintedMove(name, label, chance, interval, tuple(then), heading))
    return options


def _exact_chances(game: Game, seat: Seat) -> list[_MoveChance]:
    """Every legal move with its win chance by the solver, the best first."""
    world, solver = seat.sample(RandomChance(0)).state, game.solver
    chances, best = solver.chances(world), solver.best_moves(world)
    ranked = sorted(chances, key=lambda move: (move not in best, -chances[move], move))
    return [_MoveChance(move, chances[move]) for move in ranked]


def _chances_against_opponents(game: Game, seat: Seat, players: Sequence[str]) -> list[_MoveChance]:
    """The best moves, each measured by whole games unless its result is sure. The best is first."""
    chance, guide = RandomChance(0), game.guide
    world = seat.sample(chance).state

    def measured(moves: list[int]) -> list[_MoveChance]:
        sure = {move: guide.sure_share(world, seat.index, move) for move in moves}
        chances = {move: _MoveChance(move, sure[move]) for move in moves}
        if in_doubt := [move for move in moves if sure[move] == NOT_SURE]:
            budget = Budget(
                _GAMES_AGAINST_OPPONENTS // INTERPRETED_SLOWDOWN, _SECONDS, process_time
            )
            tried = search_against_opponents(game, seat, players, chance).compared(in_doubt, budget)
            chances |= {each.branch.move: _chance_of(each) for each in tried}
        return sorted(chances.values(), key=_rank)

    if safe := guide.safest_first(world, seat.index)[:_SAFE_MOVES_TRIED]:
        if wins := [move for move in safe if guide.sure_share(world, seat.index, move) == 1]:
            return [_MoveChance(move, 1) for move in wins]  # no gamble is worth naming too
        moves = list(dict.fromkeys([safe[0], guide.own_move(world, seat.index), *safe]))
        moves = [each.move for each in measured(moves)]
    else:
        moves = best_first(game, seat, chance, _usual_budget(game))
    return measured(moves[:MOVES_IN_A_HINT])


def _estimated_chances(game: Game, seat: Seat) -> list[_MoveChance]:
    """The best moves by a search, the best first.

    One search finds them and another measures them, so that luck flatters none.
    """
    chance, budget = RandomChance(0), _usual_budget(game)
    moves = best_first(game, seat, chance, budget)[:MOVES_IN_A_HINT]
    measured = sorted(map(_chance_of, Search(seat, chance).compared(moves, budget)), key=_rank)
    if not game.guide.model_error:
        return measured
    # A model tells moves apart better than it knows a pack. So whole games measure the best move,
    # and each other move keeps the fraction of that chance which the model gave it.
    best = measured[0]
    games = budget._replace(sims=min(_WHOLE_GAMES // INTERPRETED_SLOWDOWN, budget.sims))
    [played_out] = Search(seat, chance, to_the_end=True).compared([best.move], games)
    level = _sample(played_out)
    low, high = level.interval()
    scaled = []
    for each in measured:
        fraction = min(each.win_chance / best.win_chance, 1)
        interval = (fraction * low, high - (1 - fraction) * level.mean)
        scaled.append(_MoveChance(each.move, short_of_certain(fraction * level.mean), interval))
    return scaled


def best_first(game: Game, seat: Seat, chance: RandomChance, budget: Budget) -> list[int]:
    """The legal moves as a search ranks them, less any that are sure to be a waste.

    A move that the guide knows to be best is first.
    """
    guide, world = game.guide, seat.sample(chance).state
    own = guide.own_move(world, seat.index)
    first, *rest = sorted(Search(seat, chance).ranked(budget), key=lambda move: move != own)
    spare = RandomChance(0)
    return [first, *(m for m in rest if guide.rate(world, seat.index, m, spare) > RULED_OUT)]


def _usual_budget(game: Game) -> Budget:
    return Budget(game.guide.usual_sims // INTERPRETED_SLOWDOWN, _SECONDS, process_time)


def _rank(figure: _MoveChance) -> tuple[float, bool]:
    """The key that sorts by the percentage as shown. A sure one precedes an equal estimate."""
    if figure.interval is None:
        return -round(figure.win_chance, 2), False
    return -min(max(round(figure.win_chance, 2), 0.01), 0.99), True


def _chance_of(candidate: Candidate) -> _MoveChance:
    sample = _sample(candidate)
    return _MoveChance(candidate.branch.move, short_of_certain(sample.mean), sample.interval())


def _sample(candidate: Candidate) -> Sample:
    """A candidate's simulations as a sample of shares of the win."""
    sims = candidate.branch.visits
    mean = candidate.wins / sims
    return Sample(mean, max(candidate.squared_wins / sims - mean * mean, 0), sims, SHARES)
