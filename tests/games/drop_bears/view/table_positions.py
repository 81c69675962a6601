"""Positions in which the table has something to tell."""

from functools import cache

from tests.games.drop_bears.positions import LINE, camper, parts_in, position, small_pack_with


@cache
def _pack():
    return small_pack_with(**parts_in("table"))


def at_the_table(*campers, **options):
    return position(*campers, **{"tiles": LINE, "pack": _pack(), **options})


def mauled(chance="hr wound", **tracks):
    """Late, a Bear that turns hearts to criticals has rolled against Alpha, who can re-roll."""
    alpha = camper("flat", name="alpha", sp=1, **tracks)
    return at_the_table(alpha, camper("heath"), bears={"mauler": "flat"}, phase=10, chance=chance)


def howled_at():
    """Late, a Bear has dropped on Alpha, and its blanks frighten Bravo too, who can re-roll."""
    alpha = camper("flat", name="alpha", hr=3)
    bravo = camper("field", name="bravo", cards="pebble", sp=1)
    return at_the_table(alpha, bravo, bears={"howler": "trees"}, phase=10, chance="blank wound")
