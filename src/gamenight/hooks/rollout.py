"""What a game tells the search about playing ahead in it."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from gamenight.engine.chance import RandomChance
from gamenight.engine.pieces import Row
from gamenight.engine.state import NO_MOVE, Heuristic, State

NOT_SURE: Final = -1.0


@mypyc_attr(allow_interpreted_subclasses=True)
class Guide:
    """This plain one plays at random to the end. A guide is only ever shown sampled worlds."""

    def __init__(self, heuristic: Heuristic, cooperative: bool) -> None:
        self.heuristic = heuristic
        self.cooperative = cooperative
        self.usual_sims: i64 = 2000
        self.breadth: i64 = 1000  # how many of the best-rated moves are searched
        self.tolerance = 1e9  # and how far below the best their ratings may be
        self.trust = 0.01  # how many won simulations one point of a rating is worth
        self.exploration = 0.7
        self.visits_to_expand: i64 = 4
        self.model_error = 0.0  # how far `estimate` may misjudge two moves, if it is not exact
        self.supposes_perfect_rivals = False  # in `estimate`, so that no hint can quote that

    def own_move(self, world: State, seat: i64) -> i64:
        """The best move against perfect rivals, in a part of the game that is solved."""
        return NO_MOVE

    def safest_first(self, world: State, seat: i64) -> list[int]:
        """In that part, the legal moves. The first relies least on what the others do."""
        return []

    def sure_share(self, world: State, seat: i64, move: i64) -> float:
        """The share of the win after a move and then the safest ones, if nobody can change it."""
        return NOT_SURE

    def prepare(self, world: State, seat: i64) -> None:
        """Amend a world that has just been sampled for the seat."""

    def rate(self, world: State, seat: i64, move: i64, chance: RandomChance) -> float:
        """How good a move looks before any search."""
        return self.heuristic.rate(world, seat, move, chance)

    def quick_move(self, world: State, seat: i64, moves: Row, chance: RandomChance) -> i64:
        """How a seat plays beyond the tree. With `NO_MOVE`, the position is judged as it is."""
        return moves.at(chance.below(moves.size))

    def horizon(self, world: State) -> i64:
        """How far to play ahead from here, in the terms of `is_at`."""
        return 0

    def is_at(self, world: State, horizon: i64) -> bool:
        """Whether to stop before the end, and judge the position."""
        return False

    def estimate(self, world: State, seat: i64) -> float:
        """The seat's win chance at the horizon."""
        return 0.0

    def win_chance(self, world: State, seat: i64) -> float:
        if world.waiting():
            return self.estimate(world, seat)
        winners = world.winners()
        if not (winners >> seat) & 1:
            return 0.0
        return 1.0 if self.cooperative else 1.0 / float(int(winners).bit_count())

    def worth(self, world: State, seat: i64, win_chance: float) -> float:
        """What the search steers by. A finer measure than winning needs fewer simulations."""
        return win_chance
