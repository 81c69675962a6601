"""How much the server takes on, and how it says no."""

import math
import time
from http import HTTPStatus

from gamenight.common.files import MEGABYTE
from gamenight.common.text import quoted

HEADER_BYTES = 256 * 1024
BODY_BYTES = 16 * 1024
UPLOAD_MEGABYTES = 2
UPLOAD_BYTES = UPLOAD_MEGABYTES * MEGABYTE
NAME_LENGTH = 24
TABLES = 5000
DAYS_FOR_AN_UNPLAYED_TABLE = 30  # since its last visit
DAYS_FOR_A_RECEIPT = 60
TIDYING_SECONDS = 3600
ROWS_ON_A_PAGE = 20
LOG_LINES_ON_A_PAGE = 1000
TABLES_IN_MEMORY = 300  # more only while they have sockets open
SECONDS_FOR_A_GUESTS_MOVE = 30  # or for a hint in another package's game
SECONDS_FOR_A_GUESTS_REVIEW = 180
HEARTBEAT_SECONDS = 3  # live.js knows it too
IDLE_SECONDS = 600
MOVES_AT_A_TABLE = 10_000
MOVES_IN_A_TOUCH = 3
DEVICES_FOR_A_SEAT = 8
SOCKETS = 2000
SOCKETS_FOR_A_SEAT = 8
SOCKETS_FOR_SPECTATORS = 20  # of one table
SOCKETS_FROM_AN_ADDRESS = 200
REQUESTS_AT_ONCE = 600
REQUESTS_A_SECOND = 100
NEW_TABLES_AT_ONCE = 120
NEW_TABLES_A_SECOND = 1 / 30
HINTS_QUEUED = 8
HINTS_KEPT = 50
REVIEWS_QUEUED = 8
REVIEWS_KEPT = 50
SOLVES_QUEUED = 3
PACKS = 1000
PACKS_FOR_AN_OWNER = 50
NEW_PACKS_A_SECOND = 1 / 60
PACK_KILOBYTES = 250
TYPED_LENGTH = 1000  # of one field in the editor, where too much is a fault to mend
UNDO_STEPS = 100
UNDO_KILOBYTES = 600  # of one pack's steps, compressed
CHECKS_QUEUED = 4
CHECKS_KEPT = 20
PRINTS_QUEUED = 3

_CLIENTS_REMEMBERED = 10_000


class Refusal(Exception):
    """A request that is turned down, and has changed nothing."""

    def __init__(self, status: HTTPStatus, reason: str, retry_after: int | None = None) -> None:
        super().__init__(reason)
        self.status = status
        self.retry_after = retry_after


class GameFailed(Refusal):
    """The cause may tell of a secret, so it stays off the page."""

    def __init__(self, game_id: str) -> None:
        reason = f"The game {quoted(game_id)} has failed, and the server's log says how."
        super().__init__(HTTPStatus.UNPROCESSABLE_ENTITY, reason)


def busy(what: str) -> Refusal:
    reason = f"The server has too many {what} waiting. Try again in a moment."
    return Refusal(HTTPStatus.TOO_MANY_REQUESTS, reason)


def worker_died(what: str) -> Refusal:
    reason = f"The process that was making the {what} died, perhaps for lack of memory. Try again."
    return Refusal(HTTPStatus.SERVICE_UNAVAILABLE, reason)


class RateLimit:
    """Each client may spend so much at once, and gets it back at a steady rate."""

    def __init__(self, what: str, at_once: int, a_second: float) -> None:
        self._what = what
        self._at_once = at_once
        self._a_second = a_second
        self._left: dict[str, tuple[float, float]] = {}

    def spend(self, client: str) -> None:
        now = time.monotonic()
        left, then = self._left.pop(client, (self._at_once, now))
        left = min(self._at_once, left + (now - then) * self._a_second)
        self._left[client] = (left - 1 if left >= 1 else left, now)
        if len(self._left) > _CLIENTS_REMEMBERED:
            del self._left[next(iter(self._left))]
        if left < 1:
            wait = math.ceil((1 - left) / self._a_second)
            reason = f"Too many {self._what} from your address. Try again in {wait} s."
            raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, reason, wait)
