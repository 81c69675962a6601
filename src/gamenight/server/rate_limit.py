"""Limiting how often one address may do something."""

import math
import time

from gamenight.server.errors import TooMany

_CLIENTS_REMEMBERED = 10_000


class RateLimit:
    """A token bucket for each client: it may spend `at_once`, and gets back `a_second`."""

    def __init__(self, what: str, at_once: int, a_second: float) -> None:
        self._what = what  # in the plural, for the message
        self._at_once = at_once
        self._a_second = a_second
        self._buckets: dict[str, tuple[float, float]] = {}  # what was left, and when; oldest first

    def spend(self, client: str) -> None:
        """Count one use, or raise `TooMany` if the client has none left."""
        self.require(client)
        left = self._left(client) - 1
        self._buckets.pop(client, None)
        self._buckets[client] = (left, time.monotonic())
        if len(self._buckets) > _CLIENTS_REMEMBERED:
            del self._buckets[next(iter(self._buckets))]

    def require(self, client: str) -> None:
        """Raise `TooMany` if the client has no use left, but count none."""
        if wait := self.seconds_to_wait(client):
            raise TooMany(f"Too many {self._what} from your address. Try again in {wait} s.", wait)

    def seconds_to_wait(self, client: str) -> int:
        """How long it is until the client has a use again, or 0 if it has one now."""
        left = self._left(client)
        return 0 if left >= 1 else math.ceil((1 - left) / self._a_second)

    def _left(self, client: str) -> float:
        now = time.monotonic()
        left, then = self._buckets.get(client, (self._at_once, now))
        return min(self._at_once, left + (now - then) * self._a_second)
