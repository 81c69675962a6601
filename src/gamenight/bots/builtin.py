"""Our own bots, and the class that they share."""

from copy import deepcopy
from typing import final

from mypy_extensions import i64, mypyc_attr

from gamenight.bots.search import Budget, Search, game_of
from gamenight.common.errors import GamenightError
from gamenight.engine.chance import RandomChance
from gamenight.engine.pieces import Row
from gamenight.engine.seat import Seat
from gamenight.engine.state import NO_MOVE
from gamenight.hooks.rollout import RULED_OUT


@mypyc_attr(allow_interpreted_subclasses=True)
class BaseBot:
    """A computer player. It sees only a `Seat`, and has random numbers of its own."""

    def __init__(self, chance: RandomChance) -> None:
        self._chance = chance

    def begin(self, game_number: i64) -> None:
        """Start a game of a series. The bot's choices do not depend on the games played before."""
        self._chance.restart(game_number)

    def use_chance(self, chance: RandomChance) -> None:
        """Take all further random numbers from another source."""
        self._chance = chance

    def choose(self, seat: Seat) -> str:
        """The name of the move that it would make."""
        if seat.legal_moves().size == 0:
            raise GamenightError(f"seat {seat.index} has no move to make. Ask a waiting seat.")
        return seat.game.move_names[self.pick(seat)]

    def pick(self, seat: Seat) -> i64:
        """The number of the move that it would make, for a seat that is known to be waiting."""
        raise NotImplementedError

    def __copy__(self) -> "BaseBot":
        return deepcopy(self)

    def __reduce__(self) -> tuple[object, ...]:
        """A copy makes the choices that this one would."""
        return type(self), (self._chance,)


@final
class RandomBot(BaseBot):
    """Plays any legal move, each as likely as the next."""

    def pick(self, seat: Seat) -> i64:
        moves = seat.legal_moves()
        return moves.at(self._chance.below(moves.size))


@final
class GreedyBot(BaseBot):
    """Plays the move that the game's heuristic rates highest. Ties are broken at random."""

    def pick(self, seat: Seat) -> i64:
        return _best_rated(seat, seat.legal_moves(), self._chance)


@final
class CasualBot(BaseBot):
    """Looks at a random half of its moves, and plays the best of those.

    If all of those are sure to be a waste, it looks at the rest too.
    """

    def pick(self, seat: Seat) -> i64:
        moves = seat.legal_moves()
        for _ in range(moves.size // 2):
            moves.take(self._chance.below(moves.size))
        if moves.size == 1:
            spare = RandomChance(0)  # so that its own later choices do not depend on this look
            move, world = moves.at(0), seat.sample(spare).state
            rating = seat.heuristic.rate(world, seat.index, move, spare)
        else:
            move, rating = _best_and_its_rating(seat, moves, self._chance)
        return move if rating > RULED_OUT else _best_rated(seat, seat.legal_moves(), self._chance)


@final
class StrongBot(BaseBot):
    """Plays by a search, except in a part of the game that its guide has solved."""

    def __init__(self, chance: RandomChance, sims: int | None, seconds: float) -> None:
        super().__init__(chance)
        self._sims = sims  # None means as many as are usual in the game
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
    """Plays the best move by the game's solver. A pack that is not yet solved is solved first."""

    def pick(self, seat: Seat) -> i64:
        moves = game_of(seat).solver.best_moves(seat.sample(self._chance).state)
        return moves[self._chance.below(len(moves))]


def _best_rated(seat: Seat, moves: Row, chance: RandomChance) -> i64:
    return moves.at(0) if moves.size == 1 else _best_and_its_rating(seat, moves, chance)[0]


def _best_and_its_rating(seat: Seat, moves: Row, chance: RandomChance) -> tuple[i64, float]:
    """The move with the highest rating in one sampled world. Ties are broken at random."""
    best = moves.at(0)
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
    return best, best_rating
