"""Simulating whole games against the opponents who are really at the table.

Some games' guides suppose perfect opponents. Their figures would mislead a player: a win that
perfect opponents would allow can be lost to one who errs, and so helps a third player.
"""

from collections.abc import Sequence

from gamenight.bots.builtin import BaseBot, CasualBot, GreedyBot, RandomBot
from gamenight.bots.registry import LEVELS, STRONG
from gamenight.bots.search import Search
from gamenight.engine.chance import RandomChance
from gamenight.engine.lineup import PERSON
from gamenight.engine.pieces import Row
from gamenight.engine.seat import MatchState, Seat
from gamenight.engine.state import NO_MOVE, State
from gamenight.game import Game
from gamenight.hooks.rollout import Guide

_QUICK_BOTS: dict[str, type[BaseBot]] = {
    "random": RandomBot,
    "casual": CasualBot,
    "greedy": GreedyBot,
}
_STAND_INS = list(LEVELS)


def opponent_bots(game: Game, me: int, players: Sequence[str]) -> dict[int, str | None]:
    """The name of each opponent's bot, by seat. It is None for a person or a plugin bot."""
    names = [name.partition(":")[0] for name in players or [PERSON] * game.players]
    return {
        seat: name if name in (*_QUICK_BOTS, STRONG) else None
        for seat, name in enumerate(names)
        if seat != me
    }


def search_against_opponents(
    game: Game, seat: Seat, players: Sequence[str], chance: RandomChance
) -> Search:
    """A search that plays every game to its end, with the opponents' own bots in their seats."""
    opponents = opponent_bots(game, seat.index, players)
    return Search(seat, chance, to_the_end=True, guide=_OpponentGuide(game, opponents, chance))


class _OpponentGuide(Guide):
    """Plays each opponent by its bot, and the searching seat by the game's own guide."""

    def __init__(self, game: Game, opponents: dict[int, str | None], chance: RandomChance) -> None:
        super().__init__(game.heuristic, game.cooperative)
        self._guide = game.guide
        self._opponents = opponents
        self._chance = chance
        self._are_perfect = all(bot == STRONG for bot in opponents.values())
        self._match_state = MatchState(game, game.unplayed)
        self._seats = [Seat(self._match_state, seat) for seat in range(game.players)]
        self._bots_now: dict[int, str] = {}

    def prepare(self, world: State, seat: int) -> None:
        """Begin a simulated game. An unknown opponent plays it as one of the levels, at random."""
        self._guide.prepare(world, seat)
        self._bots_now = {
            opponent: bot or _STAND_INS[self._chance.below(len(_STAND_INS))]
            for opponent, bot in self._opponents.items()
        }

    def quick_move(self, world: State, seat: int, moves: Row, chance: RandomChance) -> int:
        bot = self._bots_now.get(seat)
        if bot in _QUICK_BOTS:
            self._match_state.state = world
            return _QUICK_BOTS[bot](chance).pick(self._seats[seat])
        is_my_seat = bot is None
        if is_my_seat and not self._are_perfect:
            safest_first = self._guide.safest_first(world, seat)
            if safest_first:
                return safest_first[0]
        move = self._guide.own_move(world, seat)
        return self._guide.quick_move(world, seat, moves, chance) if move == NO_MOVE else move
