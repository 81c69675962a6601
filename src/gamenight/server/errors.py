"""The reasons for which the server turns a request down.

None of them knows an HTTP status. `routes/error_replies.py` gives each kind its own.
"""

from gamenight.common.text import quoted


class RequestRefused(Exception):
    """A request was turned down, and has changed nothing. The message is for whoever sent it."""


class MissingToken(RequestRefused):
    """A request to the JSON API did not say who sent it."""


class NotSignedIn(RequestRefused):
    """The server has a house password, and the sender has not given it."""


class Forbidden(RequestRefused):
    """The sender has no right to do this, such as to move for somebody else's seat."""


class NotFound(RequestRefused):
    """The table, seat, game or pack does not exist."""


class StateConflict(RequestRefused):
    """The request does not fit how things stand now, like a move that was already made."""


class WrongHost(RequestRefused):
    """The request calls the server by a name that it does not answer to."""


class MissingLength(RequestRefused):
    """The request did not say how long its body is."""


class TooLarge(RequestRefused):
    """A body or a pack is over its limit."""


class TooMany(RequestRefused):
    """A queue, a rate or a count is at its limit."""

    def __init__(self, reason: str, retry_after: int | None = None) -> None:
        super().__init__(reason)
        self.retry_after = retry_after  # in seconds, if that is known


class Unavailable(RequestRefused):
    """The server cannot do it just now. The same request may work a moment later."""


class Unusable(RequestRefused):
    """Something that the request needs is damaged or broken. Trying again would not help."""


class NoSuchTable(NotFound):
    """There is no table with that id."""

    def __init__(self) -> None:
        super().__init__("There is no such table. It may have been deleted, or the link cut short.")


class NoSuchRoom(NotFound):
    """There is no room with that id."""

    def __init__(self) -> None:
        super().__init__("There is no such room. It may have been deleted, or the link cut short.")


class DamagedDatabase(Unusable):
    """SQLite has met a damaged page."""

    def __init__(self) -> None:
        super().__init__(
            "That part of the server's database is damaged, so nothing has changed. Whoever runs "
            "the server can save all that is whole with `gamenight data check --repair`."
        )


class GameFailed(Unusable):
    """Another package's game has failed. The cause may tell of a secret, so it is left out."""

    def __init__(self, game_id: str) -> None:
        super().__init__(f"The game {quoted(game_id)} has failed, and the server's log says how.")


class AlreadyApplied(Exception):
    """An earlier attempt has made this change, and its reply was lost. That counts as success."""
