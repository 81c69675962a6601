"""What the rules report as they run. The log is worded from these."""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import contains

NO_SEAT: Final = -1
EVERYONE: Final = -1  # as a set of seats: all of them, and spectators
NO_ONE: Final = 0
NOWHERE: Final = -1


@final
class Event:
    """One thing that happened: who did it, where, to what, and how much.

    Each game says what the numbers in `subject`, `amount` and `place` stand for.
    """

    def __init__(
        self,
        kind: str,
        seat: i64,
        subject: i64,
        amount: i64,
        seen_by: i64,
        actor: i64 = NO_SEAT,
        place: i64 = NOWHERE,
    ) -> None:
        self.kind = kind
        self.seat = seat
        self.subject = subject
        self.amount = amount
        self.seen_by = seen_by
        self.actor = actor  # which character, in a game where a seat plays several
        self.place = place

    def is_seen_by(self, seat: int | None) -> bool:
        if self.seen_by == EVERYONE:
            return True
        return seat is not None and contains(self.seen_by, seat)


@final
class Events:
    """Collects the events of one move. If it is not listening, it drops them at almost no cost."""

    def __init__(self, listening: bool) -> None:
        self._listening = listening
        self.heard: list[Event] = []
        self.revealed = False
        self.watcher: Callable[[Event], None] | None = None  # called as each public one is told

    def tell(
        self,
        kind: str,
        seat: i64,
        subject: i64 = 0,
        amount: i64 = 0,
        actor: i64 = NO_SEAT,
        place: i64 = NOWHERE,
    ) -> None:
        """Report something that the whole table sees."""
        if self._listening:
            self.heard.append(Event(kind, seat, subject, amount, EVERYONE, actor, place))
            if self.watcher is not None:
                self.watcher(self.heard[-1])

    def whisper(self, seen_by: i64, kind: str, seat: i64, subject: i64, amount: i64 = 0) -> None:
        """Report something that only some seats see. `seen_by` has a bit for each."""
        if self._listening:
            self.heard.append(Event(kind, seat, subject, amount, seen_by))

    def reveal(self) -> None:
        """Report that somebody has learnt a secret, so that this move cannot be undone."""
        if self._listening:
            self.revealed = True


SILENCE: Final = Events(listening=False)
