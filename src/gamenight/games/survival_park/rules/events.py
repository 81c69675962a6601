"""The kinds of event in Survival Park, by what their subject is."""

from typing import Final

# An area
ENTERED: Final = "entered"
CLEARED: Final = "cleared"
HEADED_FOR: Final = "headed-for"  # for the lab, and in no log
RESCUED: Final = "rescued"
DIED: Final = "died"
EXHAUSTED: Final = "exhausted"  # the amount is the damage
DROVE: Final = "drove"  # the amount is the fuel

# An item or an objective
COLLECTED: Final = "collected"  # the amount is what the gauge gained
FORCED_GATE: Final = "forced-gate"  # the amount is the health paid

# One half of a card, numbered through the outside halves and then the inside ones
DREW: Final = "drew"
DISCARDED: Final = "discarded"
TURNED_UP: Final = "turned-up"
APPEARED: Final = "appeared"
STOOD: Final = "stood"  # the amount is the damage
RAN: Final = "ran"
ESCAPED: Final = "escaped"
PICKED_UP: Final = "picked-up"
HID: Final = "hid"
SHOT: Final = "shot"  # the amount is the ammo
