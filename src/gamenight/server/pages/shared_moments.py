"""What is the same on every page of one moment, and so is worked out only once.

Only what a spectator may know is kept here, so no secret can pass from one seat to another.
"""

from collections.abc import Mapping
from functools import cached_property

from cachetools import FIFOCache

from gamenight.engine.view import SharedView
from gamenight.hooks.onlookers import Parts
from gamenight.server.pages.board import shown_names
from gamenight.server.pages.players import SeatLabels
from gamenight.server.tables.live_table import Moment

_KEPT = 64  # moments. A table's sockets all draw one at much the same time.


class SharedMoment:
    """One moment of one table. Get it from `shared`."""

    def __init__(self, moment: Moment) -> None:
        self._moment = moment
        match, seating = moment.position
        self._wording = match.game.wording
        self._onlookers_parts: Parts | None = None if match.game.seats_have_secrets else {}
        self.names = shown_names(seating)
        self.open_seats = [seat for seat in range(len(self.names)) if seating.is_open(seat)]
        self.labels = SeatLabels(seating, is_finished=match.over and not moment.scene)

    def table_for(self, seat: int | None) -> Mapping[str, object] | None:
        """The game's own part of a seat's view, if the game can make it from a spectator's."""
        if self._moment.scene:
            return self._public_table if self._wording.scenes_are_alike else None
        if seat is None:
            return self._public_table
        own = self._wording.own_part(self._moment.position.match.state, seat)
        return None if own is None else {**self._public_table, **own}

    def parts_for(self, view: SharedView) -> Parts | None:
        """Where this view's board keeps what it has in common with other onlookers' boards."""
        return None if view["moves"] else self._onlookers_parts

    @cached_property
    def _public_table(self) -> Mapping[str, object]:
        position, scene = self._moment
        if scene:
            return self._wording.scene(scene.state, None)
        return self._wording.table(position.match.state, None)


# Each entry holds on to its moment, so that no other moment can come to have the same `id`.
_latest: FIFOCache[int, SharedMoment] = FIFOCache(_KEPT)


def shared(moment: Moment) -> SharedMoment:
    if id(moment) not in _latest:
        _latest[id(moment)] = SharedMoment(moment)
    return _latest[id(moment)]
