"""The kinds of event in Draftosaurus. Each comment says what the event's numbers stand for."""

from typing import Final

SEASON_BEGAN: Final = "season-began"  # subject: the season
SCORED: Final = "scored"  # subject: the season; amount: the points
DEALT: Final = "dealt"  # subject: the round; amount: the size of a hand
ROLLED: Final = "rolled"  # subject: the face of the die
PLACED: Final = "placed"  # subject: the move, which has the species and the place
RELEASED: Final = "released"  # subject: the move that took a dinosaur out of quarantine
HATCHED: Final = "hatched"  # subject: the species; place: the perch
DISCARDED: Final = "discarded"  # subject: the species
SWAM: Final = "swam"  # subject: the segment beyond the bridge; amount: the Plesiosaurs, or 0
FREED: Final = "freed"  # place: the perch that freed the player from the die
