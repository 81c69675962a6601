"""Pointing at a piece, for the others at the table. It is a gesture, so it is not saved."""

from collections.abc import Mapping

from gamenight.server import limits
from gamenight.server.errors import StateConflict
from gamenight.server.rate_limit import RateLimit
from gamenight.server.tables.live_table import LiveTable
from gamenight.server.talk.circles import Circle
from gamenight.server.talk.conversations import take_a_turn


class Pointing:
    """Checks what people point at, and passes it on."""

    def __init__(self) -> None:
        self._rate = RateLimit("pointings", limits.POINTINGS_AT_ONCE, limits.POINTINGS_A_SECOND)

    def point(self, circle: Circle, table: LiveTable, key: str, piece: str) -> None:
        """Send the table's pages the notice `pointed`, if the piece is one that all can see."""
        speaker = circle.require_speaker(key)
        take_a_turn(self._rate, circle, speaker, "pointing")
        words = _public_pieces(table).get(piece)
        if words is None:  # a hidden piece gets the same answer as one that does not exist
            raise StateConflict("That is not in everybody's sight now, so you cannot point at it.")
        pointed = {"name": speaker.name, "piece": piece, "words": words}
        for page in circle.audience.pages:
            if page.table_id == table.id:
                page.tell("pointed", pointed | {"is_own": circle.speaks_at(speaker.id, page.key)})


def _public_pieces(table: LiveTable) -> Mapping[str, str]:
    """The game is shown only a spectator's view, so it cannot name anybody's secret."""
    match = table.position.match
    return match.game.look().pointable(match.recent_view(None, log_lines=1))
