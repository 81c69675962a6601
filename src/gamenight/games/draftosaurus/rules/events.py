"""The kinds of event in Draftosaurus, by what their subject is."""

from typing import Final

# A season
SEASON_BEGAN: Final = "season-began"
SCORED: Final = "scored"  # the amount is the points

# A round
DEALT: Final = "dealt"  # the amount is the size of a hand

# A face of the die
ROLLED: Final = "rolled"

# A move
PLACED: Final = "placed"
RELEASED: Final = "released"  # from quarantine

# A species
HATCHED: Final = "hatched"
DISCARDED: Final = "discarded"

# A segment of the Marina
SWAM: Final = "swam"  # the amount is the Plesiosaurs, which may be none

# Nothing
FREED: Final = "freed"  # from the die
