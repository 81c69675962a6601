"""What can be counted of a Camper, and who has the most or the fewest of it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of, size_of
from gamenight.games.drop_bears.rules import terms
from gamenight.games.drop_bears.rules.components import BASE_CAMP, Priority
from gamenight.games.drop_bears.rules.figures import Camper

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night


def measure(night: Night, camper: Camper, what: i64, card_type: i64, origin: i64) -> i64:
    """Count something of a Camper's, such as its wounds or its distance from `origin`."""
    if what <= terms.SP:
        return camper.level(what)
    if what == terms.CARDS:
        return night.box.count_of_type(camper.cards, card_type)
    if what == terms.COMPANY:
        return size_of(night.others_with(camper))
    if what == terms.DISTANCE:
        return night.map.distance(origin, camper.tile)
    if what == terms.FROM_CAMP:
        return night.map.distance(BASE_CAMP, camper.tile)
    if what == terms.TURN_ORDER:
        return (camper.number - night.expert) % len(night.campers)
    return i64(camper.number == night.expert)


def best_matches(night: Night, campers: i64, priority: Priority, origin: i64) -> i64:
    """Those of a set of Campers who best match a priority. If nobody matches it, they all tie."""
    best: i64 = 0
    most: i64 = 0
    for camper in night.campers:
        if camper.is_in(campers):
            count = measure(night, camper, priority.measure, priority.card_type, origin)
            if best == 0 or count * priority.sign > most:
                best, most = 0, count * priority.sign
            if count * priority.sign == most:
                best |= set_of(camper.number)
    return best
