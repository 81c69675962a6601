"""What `import gamenight` offers."""

from os import PathLike
from typing import Protocol, SupportsIndex, runtime_checkable

from gamenight.bots.registry import make_bot
from gamenight.common.errors import GamenightError, IllegalMove
from gamenight.engine.match import Match
from gamenight.engine.record import Result
from gamenight.engine.seat import Seat
from gamenight.game import Game
from gamenight.plugins.game_setup import load_game
from gamenight.plugins.records import open_replay

__all__ = ["Bot", "Game", "GamenightError", "IllegalMove", "Match", "Result", "Seat"]
__all__ += ["bot", "load", "resume"]


@runtime_checkable
class Bot(Protocol):
    """A computer player. Any class with this one method is one."""

    def choose(self, seat: Seat) -> str | SupportsIndex:
        """The name or the number of the move that it would make."""
        raise NotImplementedError


def load(
    game: str,
    players: int | None = None,
    pack: str | PathLike[str] | None = None,
    **options: object,
) -> Game:
    """A game by its id, with the shipped pack unless `pack` names a file."""
    return load_game(game, players, pack, options)


def bot(name: str, seed: int | None = None) -> Bot:
    """A bot by its name, such as `greedy` or `package.module:Class`. A seed repeats its choices."""
    return make_bot(name, seed)


def resume(path: str | PathLike[str], seed: int | None = None) -> Match[Game]:
    """The match that `Match.save` wrote. Its further draws are fresh, or come from `seed`."""
    return open_replay(path).resume(seed)
