"""Information-set Monte Carlo tree search, for any game. It sees only sampled worlds.

The first moves are tried in rounds, all in the same world with the same luck, and the worse half
is dropped from time to time. Below them the tree chooses by upper confidence bounds, and beyond
the tree the game's guide plays on.
"""

from collections.abc import Callable
from time import perf_counter
from typing import Final, NamedTuple, cast, final

from mypy_extensions import i64

from gamenight.bots.tree import Branch, PairedChance
from gamenight.engine.bit_sets import contains, lowest_in, set_of, without_member
from gamenight.engine.chance import RandomChance
from gamenight.engine.pieces import Row, empty_row
from gamenight.engine.seat import Seat
from gamenight.engine.state import NO_MOVE, State
from gamenight.game import Game
from gamenight.hooks.rollout import Guide

_SEEDS: Final = 0x7FFF_FFFF
_LEGAL_MOVES: Final = 1 << 20  # more than any decision has


class Budget(NamedTuple):
    """How much a search may do. It ends when its simulations or its seconds run out."""

    sims: int
    seconds: float
    clock: Callable[[], float] = perf_counter


@final
class Candidate:
    """A move that could be made now, and how its simulations have gone."""

    def __init__(self, branch: Branch) -> None:
        self.branch = branch
        self.wins = 0.0
        self.squared_wins = 0.0
        self.squared_gaps = 0.0  # of its wins from the first candidate's, round by round

    def merit(self) -> float:
        """What candidates are ranked by. They have all been tried equally often."""
        return self.branch.worth + self.branch.prior


@final
class Search:
    """One search from a seat's position.

    With `to_the_end`, each simulation is a whole game. That is slow and noisy, but its result
    does not depend on the guide's estimate.
    """

    def __init__(
        self, seat: Seat, chance: RandomChance, to_the_end: bool = False, guide: Guide | None = None
    ) -> None:
        self._to_the_end = to_the_end
        self._seat = seat
        self._me: i64 = seat.index
        self._guide: Guide = game_of(seat).guide if guide is None else guide
        self._chance = chance
        self._luck = PairedChance()  # for the draws and rolls of a simulation
        self._guide_chance = RandomChance(0)  # for the guide's own choices
        self._moves = empty_row()
        self._path: list[Branch] = []
        self._movers = empty_row()
        self._move_limit: i64 = seat.game.longest_game
        self.sims: i64 = 0  # how many simulations it has run

    def ranked(self, budget: Budget) -> list[int]:
        """Search, and return every legal move, the best first."""
        clock = budget.clock
        began, guide = clock(), self._guide
        branches = self._branches(self._world(), self._me, self._seat.legal_moves())
        branches.sort(key=lambda branch: -branch.prior)
        left = [Candidate(branch) for branch in self._tolerable(branches[: guide.breadth])]
        dropped = [int(branch.move) for branch in branches[len(left) :]]
        cuts = (len(left) - 1).bit_length()  # the halvings that leave one candidate
        for cut in range(1, cuts + 1):
            sims, deadline = budget.sims * cut // cuts, began + budget.seconds * cut / cuts
            while self.sims < sims and clock() < deadline:
                self._round(left)
            left.sort(key=lambda candidate: -candidate.merit())
            kept = (len(left) + 1) // 2
            dropped = [int(candidate.branch.move) for candidate in left[kept:]] + dropped
            left = left[:kept]
        return [left[0].branch.move, *dropped]

    def compared(self, moves: list[int], budget: Budget) -> list[Candidate]:
        """Try each of the moves equally often, and at least twice. They keep their order."""
        clock = budget.clock
        deadline, candidates = clock() + budget.seconds, [_new_candidate(move) for move in moves]
        while self.sims < 2 * len(moves) or (self.sims < budget.sims and clock() < deadline):
            self._round(candidates)
        return candidates

    def _world(self) -> State:
        """Sample a world that the seat cannot tell from the true one."""
        world = self._seat.sample(self._chance).state
        self._guide.prepare(world, self._me)
        return world

    def _branches(self, world: State, seat: i64, moves: Row) -> list[Branch]:
        """A branch for each move. Its prior says how far below the best move the guide rates it."""
        guide = self._guide
        ratings = [guide.rate(world, seat, moves.at(n), self._chance) for n in range(moves.size)]
        best = max(ratings)
        return [Branch(moves.at(n), guide.trust * (ratings[n] - best)) for n in range(moves.size)]

    def _tolerable(self, branches: list[Branch]) -> list[Branch]:
        """Those that are rated near enough to the best to be searched."""
        lowest = -self._guide.trust * self._guide.tolerance
        return [branch for branch in branches if branch.prior >= lowest]

    def _round(self, candidates: list[Candidate]) -> None:
        """Simulate each candidate once, all in the same world and with the same luck."""
        world, seed = self._world(), self._chance.below(_SEEDS)
        first = 0.0
        for candidate in candidates:
            self._luck.begin(seed)
            self._guide_chance.restart(seed)
            won = self._simulate(world.copy(), candidate.branch)
            if candidate is candidates[0]:
                first = won
            candidate.wins += won
            candidate.squared_wins += won * won
            candidate.squared_gaps += (won - first) * (won - first)
        self.sims += len(candidates)

    def _simulate(self, world: State, first: Branch) -> float:
        """Play ahead from a first move. Returns the searching seat's win chance where it stops."""
        guide, moves, luck = self._guide, self._moves, self._luck
        horizon = guide.horizon(world)
        self._path.clear()
        self._movers.clear()
        self._follow(first, self._me)
        mover, move = self._me, first.move
        waiting, is_in_the_tree = world.waiting(), not self._to_the_end
        for _ in range(self._move_limit):
            still_to_pick = without_member(waiting, mover)
            world.apply(mover, move, luck)
            waiting = world.waiting()
            if waiting == 0 or (guide.is_at(world, horizon) and not self._to_the_end):
                break
            mover = self._me if contains(waiting, self._me) else lowest_in(waiting)
            moves.clear()
            world.add_legal_moves(mover, moves)
            move = NO_MOVE
            # A rival who picks at the same time as others must not answer what they picked.
            is_secret = mover != self._me and (waiting != set_of(mover) or still_to_pick != 0)
            if is_in_the_tree and not is_secret:
                move = self._choose_in_the_tree(world, mover)
                is_in_the_tree = move != NO_MOVE
            if move == NO_MOVE:
                move = guide.quick_move(world, mover, moves, self._guide_chance)
                if move == NO_MOVE and not self._to_the_end:
                    break
                if move == NO_MOVE:
                    move = self._best_rated(world, mover)
                luck.note(move)
        return self._back_up(world)

    def _best_rated(self, world: State, mover: i64) -> i64:
        """The legal move that the guide rates highest, giving each the same random numbers."""
        moves, seed = self._moves, self._guide_chance.below(_SEEDS)
        best, highest = moves.at(0), -1e9
        for place in range(moves.size):
            self._guide_chance.restart(seed)
            rating = self._guide.rate(world, mover, moves.at(place), self._guide_chance)
            if rating > highest:
                best, highest = moves.at(place), rating
        return best

    def _choose_in_the_tree(self, world: State, mover: i64) -> i64:
        """Follow the most promising branch. Returns `NO_MOVE` where the tree ends."""
        moves, luck = self._moves, self._luck
        luck.note(mover)
        for place in range(moves.size):
            luck.note(moves.at(place))
        node = self._path[-1].node_after(luck.seen * _LEGAL_MOVES + moves.size)
        luck.seen = 0
        node.visits += 1
        if node.visits <= self._guide.visits_to_expand:
            return NO_MOVE
        if not node.branches:
            node.branches = self._tolerable(self._branches(world, mover, moves))
        branch = node.branches[node.most_promising(self._guide.exploration)]
        self._follow(branch, mover)
        return branch.move

    def _follow(self, branch: Branch, mover: i64) -> None:
        self._path.append(branch)
        self._movers.add(mover)

    def _back_up(self, world: State) -> float:
        """Credit the outcome to each branch that was followed, and return the seat's win chance."""
        guide = self._guide
        won = guide.win_chance(world, self._me)
        own_worth = guide.worth(world, self._me, won)
        for place in range(self._movers.size):
            branch, mover = self._path[place], self._movers.at(place)
            branch.visits += 1.0
            if guide.cooperative or mover == self._me:
                branch.worth += own_worth
            else:
                branch.worth += guide.worth(world, mover, guide.win_chance(world, mover))
        return won


def _new_candidate(move: i64) -> Candidate:
    return Candidate(Branch(move, 0.0))


def game_of(seat: Seat) -> Game:
    """A seat's game, with its hooks. The engine knows it only as a `Ruleset`."""
    return cast(Game, seat.game)
