"""The numbers that the rules use for actions, measures, faces, icons and targets.

Each list holds the words that a pack uses, in the order of the numbers below it.
"""

from typing import Final

NOBODY: Final = -1
NOTHING: Final = -1
NO_TILE: Final = -1
EVERYBODY: Final = -1  # as a set of Campers

PHASES: Final = 16
LAST_EARLY_PHASE: Final = 8

ACTIONS: Final = ["scout", "run", "rest", "search", "endeavour", "heal"]
SCOUT: Final = 0
RUN: Final = 1
REST: Final = 2
SEARCH: Final = 3
ENDEAVOUR: Final = 4
HEAL: Final = 5
ACTION_COUNT: Final = 6

CARD_TYPES: Final = ["food", "medicine", "gear", "exploration", "combination"]
ANY_TYPE: Final = -1

# What can be counted of a Camper. The first three are its tracks.
MEASURES: Final = ["wounds", "hr", "sp", "cards", "company", "distance", "expert", "turn-order"]
WOUNDS: Final = 0
HR: Final = 1
SP: Final = 2
CARDS: Final = 3
COMPANY: Final = 4
DISTANCE: Final = 5
EXPERT: Final = 6
TURN_ORDER: Final = 7
FROM_CAMP: Final = 8  # for a priority; no pack counts it by name

FACES: Final = ["blank", "hr", "wound", "critical"]
HR_FACE: Final = 1
WOUND_FACE: Final = 2
CRITICAL_FACE: Final = 3
FACE_COUNT: Final = 4

ICONS: Final = [
    "backpack",
    "reprieve",
    "hr",
    "terrain",
    "hostile",
    "search",
    "campfire",
    "endeavour",
]
BACKPACK_ICON: Final = 0
REPRIEVE_ICON: Final = 1
HR_ICON: Final = 2
TERRAIN_ICON: Final = 3
HOSTILE_ICON: Final = 4
SEARCH_ICON: Final = 5
CAMPFIRE_ICON: Final = 6
ENDEAVOUR_ICON: Final = 7

# The ways of entering a tile. An effect may use the first three.
GAITS: Final = ["scout", "run", "sneak", "panic", "spawn", "set-up"]
SCOUTING: Final = 0
RUNNING: Final = 1
SNEAKING: Final = 2  # past all three harmful icons
PANICKING: Final = 3
SPAWNING: Final = 4
SETTING_UP: Final = 5

# The kinds of thing that an effect can go to
KINDS: Final = ["campers", "bears", "sleepers", "tiles"]
CAMPERS: Final = 0
BEARS: Final = 1
SLEEPERS: Final = 2
TILES: Final = 3

TARGETS: Final = ["self", "camper", "all", "sleeper", "bear", "tile"]
SELF: Final = 0
A_CAMPER: Final = 1
ALL_CAMPERS: Final = 2
A_SLEEPER: Final = 3
A_BEAR: Final = 4
A_TILE: Final = 5
KIND_OF_TARGET: Final = [CAMPERS, CAMPERS, CAMPERS, SLEEPERS, BEARS, TILES]


def is_campers_phase(phase: int) -> bool:
    """The Campers have the odd phases, and the Bears have the even ones."""
    return phase % 2 == 1
