"""What the rules report as they run. The log is worded from these."""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

NO_SEAT: Final = -1
EVERYONE: Final = -1  # as a set of seats: all of them, and spectators
NO_ONE: Final = 0


@final
class Event:
    """One thing that happened. Its game says what `subject` and `amount` mean for each kind."""

    def __init__(
        self, kind: str, seat: i64, subject: i64, amount: i64, seen_by: i64, actor: i64 = NO_SEAT
    ) -> None:
        self.kind = kind
        self.seat = seat
        self.subject = subject
        self.amount = amount
        self.seen_by = seen_by
        self.actor = actor  # which character, in a game where a seat plays several

    def is_seen_by(self, seat: int | None) -> bool:
        if self.seen_by == EVERYONE:
            return True
        return seat is not None and (self.seen_by >> seat) & 1 == 1


@final
class Events:
    """The sink for one move's events."""

    def __init__(self, listening: bool) -> None:
        self._listening = listening
        self.heard: list[Event] = []
        self.revealed = False
        self.watcher: Callable[[Event], None] | None = None  # called as each public one is told

    def tell(
        self, kind: str, seat: i64, subject: i64 = 0, amount: i64 = 0, actor: i64 = NO_SEAT
    ) -> None:
        """Something that the whole table sees."""
        if self._listening:
            self.heard.append(Event(kind, seat, subject, amount, EVERYONE, actor))
            if self.watcher is not None:
                self.watcher(self.heard[-1])

    def whisper(self, seen_by: i64, kind: str, seat: i64, subject: i64, amount: i64 = 0) -> None:
        """Something that only these seats see, given as a set of bits."""
        if self._listening:
            self.heard.append(Event(kind, seat, subject, amount, seen_by))

    def reveal(self) -> None:
        """Somebody has learnt a secret, so this move cannot be undone."""
        if self._listening:
            self.revealed = True


SILENCE: Final = Events(listening=False)
