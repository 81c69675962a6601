"""Reviewing a game: the win chance move by move, and the decisions that cost most.

Each decision is judged by what its seat knew at the time.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import hypot, sqrt
from time import monotonic
from typing import NamedTuple

from gamenight.bots.hints import (
    against_whom,
    best_first,
    can_be_exact,
    why_not_solvable,
)
from gamenight.bots.opponents import search_against_opponents
from gamenight.bots.review_result import LuckAndSkill, RatedMove, Review, ReviewedMove
from gamenight.bots.search import Budget, Search
from gamenight.bots.whole_moves import best_rest_of
from gamenight.common.percents import short_of_certain
from gamenight.engine.chance import RandomChance
from gamenight.engine.history import History
from gamenight.engine.lineup import PERSON
from gamenight.engine.replay import states_through
from gamenight.engine.seat import MatchState, Seat
from gamenight.engine.state import State
from gamenight.engine.whole_moves import described, rest_of_the_move
from gamenight.game import Game
from gamenight.hooks.rollout import NOT_SURE
from gamenight.hooks.solver import Progress, unwatched

MISTAKES_LISTED = 5
MOST_SECONDS = 60  # for the searches of one review
_SPARE_TURNS = 5  # whose time is kept for checking a suspected mistake

_LEAST_EXACT_COST = 0.0005
# An estimated cost is a mistake only if it clears all three of these. They are strict, since luck
# has a hundred decisions a game in which to fool us.
_LEAST_ESTIMATED_COST = 0.02
_STANDARD_ERRORS = 3.5
_FEWEST_SIMS = 30

_WHOLE_GAMES = 1500  # to confirm a suspected mistake
_GAMES_FOR_THE_CHART = 300


def usual_subjects(game: Game, seats: list[str]) -> list[int]:
    """The seats to review if none is named: the people of a team, or else the first person.

    In a game with no people, the bots take their place.
    """
    people = [seat for seat, name in enumerate(seats) if name == PERSON] or range(game.players)
    return list(people if game.cooperative else people[:1])


class _PastDecision(NamedTuple):
    """A move to be judged, with its number in the game and the position before it."""

    step: int
    seat: Seat
    move: int


def review(
    game: Game,
    history: History,
    seats: list[int],
    progress: Progress = unwatched,
    players: Sequence[str] = (),
) -> Review:
    """Judge the moves of these seats. `players` names who had each seat, as for a hint.

    The review is exact if the game's pack has been solved.
    """
    *before, last = (state.copy() for state in states_through(game, history))
    turns = [
        _PastDecision(step, Seat(MatchState(game, state), seat), game.move_numbers[move])
        for step, (state, (seat, move, _)) in enumerate(zip(before, history[1:], strict=True), 1)
        if seat in seats
    ]
    is_exact = can_be_exact(game) and game.solver.is_solved()
    deadline = monotonic() + MOST_SECONDS
    decisions: list[ReviewedMove] = []
    for turn in turns:
        seconds = max(deadline - monotonic(), 0) / (len(turns) - len(decisions) + _SPARE_TURNS)
        budget = Budget(game.guide.usual_sims // 2, seconds / 2)
        if is_exact:
            judged = _judge_exactly(game, turn)
        elif game.guide.supposes_perfect_rivals:
            judged = _judge_against_opponents(game, turn, budget, players)
        else:
            judged = _judge_by_search(game, turn, budget)
        judged = replace(judged, situation=game.wording.situation(_world(turn), judged.seat))
        if judged.is_a_mistake:
            judged = _with_whole_moves(game, turn, judged, history, budget)
        decisions.append(judged)
        progress(len(decisions) / len(turns))
    mistakes = sorted((d for d in decisions if d.is_a_mistake), key=lambda d: -d.cost)
    return Review(
        seats=seats,
        moves=len(before),
        is_exact=is_exact,
        why_not_exact=why_not_solvable(game) if can_be_exact(game) and not is_exact else "",
        rivals=against_whom(game, seats[0], players) if game.guide.supposes_perfect_rivals else "",
        decisions=decisions,
        mistakes=mistakes[:MISTAKES_LISTED],
        outcome=None if last.waiting() else game.guide.win_chance(last, seats[0]),
        split=_luck_and_skill(game, decisions, last) if is_exact else None,
    )


def _world(turn: _PastDecision) -> State:
    """The position before a move, with only what its seat knew."""
    return turn.seat.sample(RandomChance(0)).state


def _rated(
    game: Game, turn: _PastDecision, move: int, win_chance: float, then: Sequence[str] = ()
) -> RatedMove:
    name = game.move_names[move]
    heading, label = described(game, _world(turn), turn.seat.index, [name, *then])
    return RatedMove(name, label, win_chance, tuple(then), heading)


def _with_whole_moves(
    game: Game, turn: _PastDecision, mistake: ReviewedMove, history: History, budget: Budget
) -> ReviewedMove:
    """Finish the move that was played as the player did, and the better one as a search would."""
    world, seat, played, best = _world(turn), mistake.seat, mistake.played, mistake.best
    later = (move for _, move, _ in history[turn.step + 1 :])
    did = rest_of_the_move(game, world, seat, played.move, lambda _: next(later, None))
    should = best_rest_of(game, world, seat, best.move, budget)
    return replace(
        mistake,
        played=_rated(game, turn, turn.move, played.win_chance, did),
        best=_rated(game, turn, game.move_numbers[best.move], best.win_chance, should),
    )


def _judge_exactly(game: Game, turn: _PastDecision) -> ReviewedMove:
    """Judge a move by the game's solver."""
    world, solver = _world(turn), game.solver
    chances, tied = solver.chances(world), solver.best_moves(world)
    best = turn.move if chances[turn.move] >= chances[tied[0]] else tied[0]
    played, better = (_rated(game, turn, move, chances[move]) for move in (turn.move, best))
    cost = better.win_chance - played.win_chance
    return ReviewedMove(
        turn.step, turn.seat.index, played, better, cost, 0, cost >= _LEAST_EXACT_COST
    )


class _Comparison(NamedTuple):
    """How the move that was played did in simulations, beside an alternative."""

    played: float  # the win chance after the move that was played
    gap: float  # by how much the alternative is better
    noise: float  # a gap up to this may be only the search's error

    def is_clear(self) -> bool:
        """Whether the alternative is better by more than luck could explain."""
        return self.gap > max(self.noise, _LEAST_ESTIMATED_COST)


def _judge_by_search(game: Game, turn: _PastDecision, budget: Budget) -> ReviewedMove:
    """Judge a move by two searches. One finds an alternative, and the other compares them."""
    chance, model_error = RandomChance(turn.step), game.guide.model_error
    alternative = turn.move
    if game.guide.can_judge(turn.seat.sample(0).state, turn.seat.index, turn.move):
        alternative = best_first(game, turn.seat, chance, budget)[0]
    moves = list(dict.fromkeys([turn.move, alternative]))
    found = _compared(Search(turn.seat, chance), moves, budget, model_error)
    best_chance = found.played + max(found.gap, 0)
    if model_error and found.is_clear():
        # A model can be confidently wrong, so whole games must confirm it.
        confirmed = _compared(
            Search(turn.seat, chance, to_the_end=True),
            moves,
            _budget_to_confirm(budget),
            model_error,
        )
        found = confirmed._replace(gap=min(found.gap, confirmed.gap))
    cost = max(found.gap, 0)
    played = _rated(game, turn, turn.move, short_of_certain(best_chance - cost))
    best = _rated(game, turn, alternative, short_of_certain(best_chance)) if cost else played
    return ReviewedMove(
        turn.step, turn.seat.index, played, best, cost, found.noise, found.is_clear()
    )


def _judge_against_opponents(
    game: Game, turn: _PastDecision, budget: Budget, players: Sequence[str]
) -> ReviewedMove:
    """Judge a move by whole games against the table's bots.

    The search only suggests an alternative, since its own figures suppose perfect opponents.
    """
    chance, seat = RandomChance(turn.step), turn.seat
    world = seat.sample(chance).state
    safe = game.guide.safest_first(world, seat.index)[:1]
    moves = list(dict.fromkeys([turn.move, *safe, best_first(game, seat, chance, budget)[0]]))
    sure = {move: game.guide.sure_share(world, seat.index, move) for move in moves}

    def compared(alternative: int, games: Budget) -> _Comparison:
        if NOT_SURE not in (sure[turn.move], sure[alternative]):
            return _Comparison(sure[turn.move], sure[alternative] - sure[turn.move], 0)
        pair = list(dict.fromkeys([turn.move, alternative]))
        return _compared(search_against_opponents(game, seat, players, chance), pair, games, 0)

    few = budget._replace(sims=min(_GAMES_FOR_THE_CHART, budget.sims))
    tried = {alternative: compared(alternative, few) for alternative in moves[1:] or moves}
    alternative = max(tried, key=lambda move: (sure[move] == 1, tried[move].gap))
    found = tried[alternative]
    if found.gap > max(found.noise / 2, _LEAST_ESTIMATED_COST):
        found = compared(alternative, _budget_to_confirm(budget))

    def rated(move: int, sampled: float) -> RatedMove:
        win_chance = short_of_certain(sampled) if sure[move] == NOT_SURE else sure[move]
        return _rated(game, turn, move, win_chance)

    played, best = rated(turn.move, found.played), rated(alternative, found.played + found.gap)
    best = best if best.win_chance > played.win_chance else played
    cost = best.win_chance - played.win_chance
    is_a_mistake = found._replace(gap=cost).is_clear()
    return ReviewedMove(turn.step, seat.index, played, best, cost, found.noise, is_a_mistake)


def _budget_to_confirm(budget: Budget) -> Budget:
    """The larger budget with which a suspected mistake is checked."""
    return Budget(min(_WHOLE_GAMES, 2 * budget.sims), 10 * budget.seconds)


def _compared(search: Search, moves: list[int], budget: Budget, model_error: float) -> _Comparison:
    """Compare the first of the moves, which was played, with the last."""
    tried = search.compared(moves, budget)
    own, alternative, sims = tried[0], tried[-1], tried[0].branch.visits
    gap = (alternative.wins - own.wins) / sims
    by_luck = _STANDARD_ERRORS * _standard_error(gap, alternative.squared_gaps, sims)
    noise = hypot(by_luck, model_error) if sims >= _FEWEST_SIMS else 1
    return _Comparison(own.wins / sims, gap, noise)


def _standard_error(mean: float, total_of_squares: float, sims: float) -> float:
    """The standard error of a mean, a little raised so that a few like results are not certain."""
    return sqrt((max(total_of_squares - sims * mean * mean, 0) + 0.25) / (sims - 1) / sims)


def _luck_and_skill(game: Game, decisions: list[ReviewedMove], last: State) -> LuckAndSkill:
    """Split the outcome into its parts. Luck is all that changed between decisions."""
    solver = game.solver
    end = max(solver.chances(last).values()) if last.waiting() else game.guide.win_chance(last, 0)
    expected = [solver.win_chance(), *(each.played.win_chance for each in decisions)]
    found = [*(each.best.win_chance for each in decisions), end]
    luck = sum(found) - sum(expected)
    skill = 0.0 - sum(each.cost for each in decisions)  # a plain minus could give -0.0
    return LuckAndSkill(expected[0], luck, skill)
