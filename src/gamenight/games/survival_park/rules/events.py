"""The kinds of event in Survival Park.

An event's `seat` is always the one player, and its `place` is the area in which it happened.
"""

from typing import Final

# The subject of these is an area.
ENTERED: Final = "entered"
CLEARED: Final = "cleared"
HEADED_FOR: Final = "headed-for"  # for the lab, and in no log
RESCUED: Final = "rescued"
DIED: Final = "died"
EXHAUSTED: Final = "exhausted"  # the amount is the damage
DROVE: Final = "drove"  # the amount is the fuel

# The subject of these is an item or an objective.
COLLECTED: Final = "collected"  # the amount is what the gauge gained
FORCED_GATE: Final = "forced-gate"  # the amount is the health paid

# The subject of these is one half of a card, as `Park.half_number` gives it.
DREW: Final = "drew"
DISCARDED: Final = "discarded"
TURNED_UP: Final = "turned-up"
APPEARED: Final = "appeared"
TOOK_NO_ACTION: Final = "stood"  # the amount is the damage
RAN: Final = "ran"
ESCAPED: Final = "escaped"
PICKED_UP: Final = "picked-up"
HID: Final = "hid"
SHOT: Final = "shot"  # the amount is the ammo
