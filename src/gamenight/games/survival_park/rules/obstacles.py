"""The reasons why an action cannot be taken. `view/refusals.py` puts them into words."""

from typing import Final

RUN_FROM_LAST_SECTOR: Final = "run-from-last-sector"
NOTHING_TO_PICK_UP: Final = "nothing-to-pick-up"
OBJECTIVE_ALREADY_HELD: Final = "objective-already-held"
ENERGY_COMES_FIRST: Final = "energy-comes-first"
NO_HIDEOUTS: Final = "no-hideouts"
HARMLESS_DINOSAUR: Final = "harmless-dinosaur"
TOO_LITTLE_AMMO: Final = "too-little-ammo"
DRIVE_PAST_LAST_SECTOR: Final = "drive-past-last-sector"
TOO_LITTLE_FUEL: Final = "too-little-fuel"
