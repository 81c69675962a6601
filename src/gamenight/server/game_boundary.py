"""Catching an exception from another package's game, in the server's own process.

Each request runs inside one boundary. So does the work that may have no request: a bot's turn, and
the loading of a stored table.
`jobs/pools.py` has the boundary of the worker processes.
"""

from gamenight.common.errors import GamenightError
from gamenight.game import Game
from gamenight.plugins.errors import catch_plugin_errors
from gamenight.server.errors import AlreadyApplied, RequestRefused

_EXPECTED = (RequestRefused, AlreadyApplied, GamenightError)


class GameBoundary:
    """A `with` block that turns an unexpected exception into `BrokenGame`.

    It does so only if `game` is another package's. A request sets `game` when it has found out.
    """

    def __init__(self, game: type[Game] | None = None) -> None:
        self.game = game

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        is_expected = isinstance(error, _EXPECTED)
        if self.game and isinstance(error, Exception | SystemExit) and not is_expected:
            with catch_plugin_errors(self.game):
                raise error
