"""`Position`: a table's match and its seats, at one moment."""

from typing import NamedTuple

from gamenight.engine.record import record_text
from gamenight.server.tables.hosted_match import HostedMatch, draft_of
from gamenight.server.tables.seating import Seating


class Position(NamedTuple):
    """All that is stored of a table. Once it is saved it is never changed, only replaced."""

    match: HostedMatch
    seating: Seating

    def draft(self) -> "Position":
        """A copy to make the next change in."""
        return Position(draft_of(self.match), self.seating.copied())

    def record_text(self) -> str:
        """The game's record, with who played each seat. It holds every secret."""
        lineup = self.seating.lineup()._asdict()
        return record_text(self.match.record().model_copy(update=lineup))
