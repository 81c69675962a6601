"""What surrounds every batch of games, whether it is played here, in a worker or on a cluster.

This is the lab's one boundary with plugins, the bots and games of other packages.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from gamenight.bots.registry import is_plugin_bot, make_bot
from gamenight.common.errors import GamenightError
from gamenight.common.text import listed, quoted
from gamenight.engine.chance import RandomChance
from gamenight.game import Game
from gamenight.lab.checked_playout import CheckedPlayout
from gamenight.lab.playout import Playout
from gamenight.plugins.errors import BrokenBot, BrokenGame, catch_plugin_errors, is_ours
from gamenight.workers import WorkerDied


@contextmanager
def playing_a_batch(game: Game, names: Sequence[str], seed: int, rotate: bool) -> Iterator[Playout]:
    """Give the playout for a batch of games between the named bots.

    If a plugin fails in the block, the error names it and carries the record of the failed game.
    The files that a plugin opens in the block are noted, for `versions.py`.
    """
    bots = [make_bot(name, seed, number) for number, name in enumerate(names)]
    if not _plugins_among(type(game), names):
        yield Playout(game, bots, RandomChance(seed), rotate)
        return
    playout = CheckedPlayout(game, bots, list(names), RandomChance(seed), rotate)
    try:
        with catch_plugin_errors(game):
            yield playout
    except (BrokenBot, BrokenGame) as error:
        error.record = playout.unfinished_record()
        raise


@contextmanager
def naming_plugins_if_a_worker_dies(
    games_and_bots: Iterable[tuple[type[Game], Iterable[str]]],
) -> Iterator[None]:
    """A crashed worker cannot say whose code it was in, so name every plugin that it could be."""
    try:
        yield
    except WorkerDied:
        plugins = {name for kind, bots in games_and_bots for name in _plugins_among(kind, bots)}
        if not plugins:
            raise
        raise GamenightError(
            f"a worker process died. It was running {listed(sorted(plugins))}, "
            "which may have crashed or run out of memory."
        ) from None


def _plugins_among(kind: type[Game], bots: Iterable[str]) -> list[str]:
    """Those of a game and its bots that are plugins, as an error names them."""
    plugins = [f"the bot {quoted(name)}" for name in bots if is_plugin_bot(name)]
    if not is_ours(kind.__module__):
        plugins.append(f"the game {quoted(kind.id)}")
    return plugins
