"""The kinds of event in Preppers, and the places where they happen."""

from typing import Final

# The subject of these is a stockpile card.
LAID_OUT: Final = "laid-out"
TURNED_UP: Final = "turned-up"
TOOK: Final = "took"
# The subject of these is a scenario.
DISCARDED: Final = "discarded"
WORLD_ENDED: Final = "world-ended"
# This has no subject and no place.
PREPPING_ENDED: Final = "prepping-ended"

# An event's place is where its card lies afterwards.
MARKET: Final = 0
STOCKPILE: Final = 1  # of the event's seat
DISCARD_PILE: Final = 2
FACE_UP_SCENARIOS: Final = 3
