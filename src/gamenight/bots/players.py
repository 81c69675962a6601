"""The bots that need no search."""

from typing import final

from mypy_extensions import i64

from gamenight.engine.chance import RandomChance
from gamenight.engine.errors import GamenightError
from gamenight.engine.seat import Seat


class Bot:
    """A computer player. It sees only a `Seat`, and has random numbers of its own."""

    def __init__(self, chance: RandomChance) -> None:
        self._chance = chance

    def choose(self, seat: Seat) -> str:
        """The name of the move that it would make."""
        if seat._legal_moves().size == 0:
            raise GamenightError(f"seat {seat.index} has no move to make. Ask a waiting seat.")
        return seat._name(self._pick(seat))

    def _pick(self, seat: Seat) -> i64:
        raise NotImplementedError


@final
class RandomBot(Bot):
    """Any legal move, each as likely as the next."""

    def _pick(self, seat: Seat) -> i64:
        moves = seat._legal_moves()
        return moves.at(self._chance.below(moves.size))


@final
class GreedyBot(Bot):
    """The move that the game's rule of thumb rates highest. Ties are drawn by lot."""

    def _pick(self, seat: Seat) -> i64:
        moves = seat._legal_moves()
        best = moves.at(0)
        if moves.size == 1:
            return best
        world = seat._sample(self._chance)
        heuristic = seat._heuristic()
        best_rating = 0.0
        ties: i64 = 0
        for place in range(moves.size):
            rating = heuristic.rate(world, seat._index, moves.at(place), self._chance)
            if place == 0 or rating > best_rating:
                best, best_rating, ties = moves.at(place), rating, 1
            elif rating == best_rating:
                ties += 1
                if self._chance.below(ties) == 0:
                    best = moves.at(place)
        return best
