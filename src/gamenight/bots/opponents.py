"""Playing ahead as the players at this table would, where a guide supposes perfect rivals.

A win that perfect rivals would allow can still be lost to one who errs, and helps a third player.
"""

from collections.abc import Sequence

from gamenight.bots.builtin import BaseBot, CasualBot, GreedyBot, RandomBot
from gamenight.bots.registry import LEVELS, STRONG
from gamenight.bots.search import Search
from gamenight.engine.chance import RandomChance
from gamenight.engine.pieces import Row
from gamenight.engine.seat import MatchState, Seat
from gamenight.engine.state import NO_MOVE, State
from gamenight.game import Game
from gamenight.hooks.rollout import Guide

_QUICK: dict[str, type[BaseBot]] = {"random": RandomBot, "casual": CasualBot, "greedy": GreedyBot}
_STAND_INS = list(LEVELS)


def known_rivals(game: Game, me: int, players: Sequence[str]) -> dict[int, str | None]:
    """Each rival's bot, or None for a person or for somebody's own bot, whose ways are unknown."""
    names = [name.partition(":")[0] for name in players] or [""] * game.players
    return {
        seat: name if name in (*_QUICK, STRONG) else None
        for seat, name in enumerate(names)
        if seat != me
    }


def whole_games(game: Game, seat: Seat, players: Sequence[str], chance: RandomChance) -> Search:
    rivals = known_rivals(game, seat.index, players)
    return Search(seat, chance, True, _AtThisTable(game, rivals, chance))


class _AtThisTable(Guide):
    def __init__(self, game: Game, rivals: dict[int, str | None], lots: RandomChance) -> None:
        super().__init__(game.heuristic, game.cooperative)
        self._guide = game.guide
        self._rivals = rivals
        self._lots = lots
        self._are_perfect = all(bot == STRONG for bot in rivals.values())
        self._table = MatchState(game, game.unplayed)
        self._seats = [Seat(self._table, seat) for seat in range(game.players)]
        self._playing: dict[int, str] = {}

    def prepare(self, world: State, seat: int) -> None:
        """An unknown rival plays each game as one of the three levels, drawn by lot."""
        self._guide.prepare(world, seat)
        self._playing = {
            rival: bot or _STAND_INS[self._lots.below(len(_STAND_INS))]
            for rival, bot in self._rivals.items()
        }

    def quick_move(self, world: State, seat: int, moves: Row, chance: RandomChance) -> int:
        bot = self._playing.get(seat)
        if bot in _QUICK:
            self._table.state = world
            return _QUICK[bot](chance).pick(self._seats[seat])
        if (
            bot is None
            and not self._are_perfect
            and (safe := self._guide.safest_first(world, seat))
        ):
            return safe[0]
        move = self._guide.own_move(world, seat)
        return self._guide.quick_move(world, seat, moves, chance) if move == NO_MOVE else move
