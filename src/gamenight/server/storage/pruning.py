"""Choosing what to prune. No room loses a result, unless the room itself is to go."""

import time

from gamenight.common.errors import GamenightError
from gamenight.common.text import quoted
from gamenight.server.storage.inventory import DAMAGED, UNPLAYED, Kind, StoredItem
from gamenight.server.storage.table_store import DAY


def by_id(items: list[StoredItem], ids: list[str]) -> list[StoredItem]:
    """The items with these ids. A room takes its tables with it."""
    wanted = set(ids)
    if unknown := wanted - {item.id for item in items}:
        raise GamenightError(
            f"there is no table, room or pack {quoted(min(unknown))}, so nothing was removed. "
            "`gamenight data list` shows the ids."
        )
    chosen = [item for item in items if item.id in wanted or item.room in wanted]
    needed = _needed_by_their_rooms(items)
    for item in chosen:
        if item.id in needed and item.room not in wanted:
            raise GamenightError(
                f"the table {quoted(item.id)} has a result that its room has not copied yet, so "
                "nothing was removed. Open the room in a browser, and try again."
            )
    return chosen


def by_age(
    items: list[StoredItem], kind: Kind, days: float, only_unplayed: bool
) -> list[StoredItem]:
    """The items of one kind that nobody has used for so long."""
    since = time.time() - days * DAY
    # A damaged item's age is not known, and a room is in use for as long as its tables are.
    kept = _needed_by_their_rooms(items) | {item.room for item in items if item.last_used >= since}
    old = [
        item.id
        for item in items
        if item.kind == kind
        and item.state != DAMAGED
        and item.last_used < since
        and item.id not in kept
        and (item.state == UNPLAYED or not only_unplayed)
    ]
    return by_id(items, old)


def _needed_by_their_rooms(items: list[StoredItem]) -> set[str]:
    """The finished tables whose results are not in their rooms. A kill can leave one so."""
    awaited = {table for item in items if item.summary for table in item.summary.awaited}
    return {item.id for item in items if item.is_finished and item.id in awaited}
