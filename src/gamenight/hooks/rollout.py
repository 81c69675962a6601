"""`Guide`, the hook by which a game tells the tree search how to play ahead in it."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from gamenight.engine.bit_sets import contains
from gamenight.engine.chance import RandomChance
from gamenight.engine.pieces import Row
from gamenight.engine.state import NO_MOVE, Heuristic, State

NOT_SURE: Final = -1.0  # what `sure_share` gives if the outcome is still open
# A heuristic's rating for a move that is sure to be a waste. No hint names such a move.
RULED_OUT: Final = -1e6


@mypyc_attr(allow_interpreted_subclasses=True)
class Guide:
    """Plays out the search's simulations, and judges the positions at which they stop.

    This plain one plays at random to the end of the game. A game's own may play better, stop
    sooner, or solve a part of the game. A guide is only ever shown sampled worlds.
    """

    def __init__(self, heuristic: Heuristic, cooperative: bool) -> None:
        self.heuristic = heuristic
        self.cooperative = cooperative
        self.usual_sims: i64 = 2000  # for one move, unless the bot is told otherwise
        self.breadth: i64 = 1000  # how many of the best-rated moves are searched
        self.tolerance = 1e9  # how far below the best a rating may be, if its move is searched
        self.trust = 0.01  # how many won simulations one point of a rating is worth
        self.exploration = 0.7  # how much the tree favours moves that it has seldom tried
        self.visits_to_expand: i64 = 4  # of a decision, before the tree takes it in
        self.model_error = 0.0  # how far `estimate` may misjudge two moves, if it is not exact
        # If `estimate` assumes perfect rivals, a hint plays whole games and does not quote it.
        self.supposes_perfect_rivals = False

    def own_move(self, world: State, seat: i64) -> i64:
        """The best move against perfect rivals, or `NO_MOVE` where the game is not solved."""
        return NO_MOVE

    def safest_first(self, world: State, seat: i64) -> list[int]:
        """The legal moves, starting with the one that relies least on what the others do.

        It is empty where the game is not solved.
        """
        return []

    def sure_share(self, world: State, seat: i64, move: i64) -> float:
        """The seat's share of the win if it makes this move, and the safest ones after it.

        It is `NOT_SURE` if the other players could change it.
        """
        return NOT_SURE

    def can_judge(self, world: State, seat: i64, move: i64) -> bool:
        """Whether a review may call a move a mistake. It may not if only people know its rule."""
        return True

    def prepare(self, world: State, seat: i64) -> None:
        """Adjust a world that has just been sampled for the seat, before it is played out."""

    def rate(self, world: State, seat: i64, move: i64, chance: RandomChance) -> float:
        """How good a move looks before any search."""
        return self.heuristic.rate(world, seat, move, chance)

    def quick_move(self, world: State, seat: i64, moves: Row, chance: RandomChance) -> i64:
        """Choose a move beyond the tree. `NO_MOVE` ends the simulation at this position."""
        return moves.at(chance.below(moves.size))

    def horizon(self, world: State) -> i64:
        """A number that says where a simulation from here should stop. `is_at` is given it."""
        return 0

    def is_at(self, world: State, horizon: i64) -> bool:
        """Whether a simulation has reached its horizon, and should stop before the end."""
        return False

    def estimate(self, world: State, seat: i64) -> float:
        """Estimate the seat's win chance in a game that is not over."""
        return 0.0

    def win_chance(self, world: State, seat: i64) -> float:
        """The seat's share of the win if the game is over, and otherwise the `estimate`."""
        if world.waiting():
            return self.estimate(world, seat)
        winners = world.winners()
        if not contains(winners, seat):
            return 0.0
        if self.cooperative:
            return 1.0
        winner_count = int(winners).bit_count()
        return 1.0 / float(winner_count)

    def worth(self, world: State, seat: i64, win_chance: float) -> float:
        """The value that the search tries to raise. By default it is the win chance.

        A finer measure, such as one that counts the margin, needs fewer simulations.
        """
        return win_chance
