"""Slowing down whoever guesses at short codes, from one address or from many."""

import math
import time
from collections import deque

from gamenight.common.text import counted
from gamenight.server import limits
from gamenight.server.errors import TooMany

_HOUR = 3600


class WrongCodes:
    """The wrong codes of the last hour. Past a limit no code is looked up, even a right one."""

    def __init__(self) -> None:
        self._guesses: deque[tuple[float, str]] = deque()  # when, and from which address

    def note(self, client: str) -> None:
        self._guesses.append((time.monotonic(), client))

    def require_a_try(self, client: str) -> None:
        now = time.monotonic()
        while self._guesses and self._guesses[0][0] <= now - _HOUR:
            self._guesses.popleft()
        own = [guess for guess in self._guesses if guess[1] == client]
        for guesses, most, where in (
            (own, limits.WRONG_CODES_AN_HOUR_FROM_AN_ADDRESS, "from your address"),
            (self._guesses, limits.WRONG_CODES_AN_HOUR, "at this server"),
        ):
            if len(guesses) >= most:
                wait = math.ceil(guesses[0][0] + _HOUR - now)
                raise TooMany(
                    f"Too many wrong codes have been tried {where}. Use the room's link or its QR "
                    f"code, or try again in {counted(math.ceil(wait / 60), 'minute')}.",
                    wait,
                )
