"""Finishing an advised move: "Run" is of no use to a player without its direction."""

from gamenight.bots.search import Budget, Search
from gamenight.engine.chance import RandomChance
from gamenight.engine.seat import MatchState, Seat
from gamenight.engine.state import State
from gamenight.engine.whole_moves import rest_of_the_move
from gamenight.game import Game

_SHARE = 8  # a later part is a smaller choice, so it has one of so many shares of the budget


def best_rest_of(game: Game, state: State, seat: int, first: str, budget: Budget) -> list[str]:
    """The moves with which a search would finish a first one. `state` is a sampled world's."""
    share = budget._replace(sims=max(budget.sims // _SHARE, 1), seconds=budget.seconds / _SHARE)

    def best(after: State) -> str:
        search = Search(Seat(MatchState(game, after), seat), RandomChance(0))
        return game.move_names[search.ranked(share)[0]]

    return rest_of_the_move(game, state, seat, first, best)
