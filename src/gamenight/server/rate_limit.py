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
        now = time.monotonic()
        left, then = self._buckets.pop(client, (self._at_once, now))
        left = min(self._at_once, left + (now - then) * self._a_second)
        is_allowed = left >= 1
        self._buckets[client] = (left - 1 if is_allowed else left, now)
        if len(self._buckets) > _CLIENTS_REMEMBERED:
            del self._buckets[next(iter(self._buckets))]
        if not is_allowed:
            wait = math.ceil((1 - left) / self._a_second)
            raise TooMany(f"Too many {self._what} from your address. Try again in {wait} s.", wait)
