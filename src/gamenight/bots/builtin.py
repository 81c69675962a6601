"""The bots."""

from copy import deepcopy
from typing import final

from mypy_extensions import i64, mypyc_attr

from gamenight.bots.search import Budget, Search, game_of
from gamenight.common.errors import GamenightError
from gamenight.engine.chance import RandomChance
from gamenight.engine.pieces import Row
from gamenight.engine.seat import Seat
from gamenight.engine.state import NO_MOVE


@mypyc_attr(allow_interpreted_subclasses=True)
class BaseBot:
    """A computer player. It sees only a `Seat`, and has random numbers of its own."""

    def __init__(self, chance: RandomChance) -> None:
        self._chance = chance

    def begin(self, game_number: i64) -> None:
        """Play one game of a series, whichever were played before."""
        self._chance.restart(game_number)

    def choose(self, seat: Seat) -> str:
        """The name of the move that it would make."""
        if seat.legal_moves().size == 0:
            raise GamenightError(f"seat {seat.index} has no move to make. Ask a waiting seat.")
        return seat.game.move_names[self.pick(seat)]

    def pick(self, seat: Seat) -> i64:
        raise NotImplementedError

    def __copy__(self) -> "BaseBot":
        return deepcopy(self)

    def __reduce__(self) -> tuple[object, ...]:
        """A copy makes the choices that this one would."""
        return type(self), (self._chance,)


@final
class RandomBot(BaseBot):
    """Any legal move, each as likely as the next."""

    def pick(self, seat: Seat) -> i64:
        moves = seat.legal_moves()
        return moves.at(self._chance.below(moves.size))


@final
class GreedyBot(BaseBot):
    """The move that the game's rule of thumb rates highest. Ties are drawn by lot."""

    def pick(self, seat: Seat) -> i64:
        return _best_rated(seat, seat.legal_moves(), self._chance)


@final
class CasualBot(BaseBot):
    """An easy opponent: it looks at only half of its moves, and takes the best of those."""

    def pick(self, seat: Seat) -> i64:
        moves = seat.legal_moves()
        for _ in range(moves.size // 2):
            moves.take(self._chance.below(moves.size))
        return _best_rated(seat, moves, self._chance)


@final
class StrongBot(BaseBot):
    """The game's own policy where it has one, and otherwise a search."""

    def __init__(self, chance: RandomChance, sims: int | None, seconds: float) -> None:
        super().__init__(chance)
        self._sims = sims  # or else as many as are usual in the game
        self._seconds = seconds

    def __reduce__(self) -> tuple[object, ...]:
        return StrongBot, (self._chance, self._sims, self._seconds)

    def pick(self, seat: Seat) -> i64:
        moves, guide = seat.legal_moves(), game_of(seat).guide
        if moves.size == 1:
            return moves.at(0)
        move = guide.own_move(seat.sample(self._chance).state, seat.index)
        if move != NO_MOVE:
            return move
        budget = Budget(self._sims or int(guide.usual_sims), self._seconds)
        return Search(seat, self._chance).ranked(budget)[0]


@final
class PerfectBot(BaseBot):
    """The best move by the game's solver. A pack that is not yet solved is solved first."""

    def pick(self, seat: Seat) -> i64:
        moves = game_of(seat).solver.best_moves(seat.sample(self._chance).state)
        return moves[self._chance.below(len(moves))]


def _best_rated(seat: Seat, moves: Row, chance: RandomChance) -> i64:
    best = moves.at(0)
    if moves.size == 1:
        return best
    world = seat.sample(chance).state
    heuristic = seat.heuristic
    best_rating = 0.0
    ties: i64 = 0
    for place in range(moves.size):
        rating = heuristic.rate(world, seat.index, moves.at(place), chance)
        if place == 0 or rating > best_rating:
            best, best_rating, ties = moves.at(place), rating, 1
        elif rating == best_rating:
            ties += 1
            if chance.below(ties) == 0:
                best = moves.at(place)
    return best
