"""The numbers that the rules use for actions, icons, timings and effects.

Each list holds the words that a pack uses, in the order of the numbers below it.
"""

from typing import Final

NOBODY: Final = -1
NOTHING: Final = -1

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
MEASURES: Final = ["wounds", "hr", "sp", "cards", "company", "distance", "expert"]
WOUNDS: Final = 0
HR: Final = 1
SP: Final = 2
CARDS: Final = 3
COMPANY: Final = 4
DISTANCE: Final = 5
EXPERT: Final = 6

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
GAITS: Final = ["scout", "run", "sneak", "panic", "spawn"]
SCOUTING: Final = 0
RUNNING: Final = 1
SNEAKING: Final = 2  # past all three harmful icons
PANICKING: Final = 3
SPAWNING: Final = 4

TIMINGS: Final = [
    "own-turn",
    "passive",
    "bear-targeted",
    "before-attack",
    "after-roll",
    "before-damage",
    "before-panic",
    "on-drop",
    "per-face",
    "after-attack",
]
OWN_TURN: Final = 0
PASSIVE: Final = 1
BEAR_TARGETED: Final = 2
BEFORE_ATTACK: Final = 3
AFTER_ROLL: Final = 4
BEFORE_DAMAGE: Final = 5
BEFORE_PANIC: Final = 6
ON_DROP: Final = 7
PER_FACE: Final = 8
AFTER_ATTACK: Final = 9

TARGETS: Final = ["self", "camper", "all", "sleeper", "bear", "tile"]
SELF: Final = 0
A_CAMPER: Final = 1
ALL_CAMPERS: Final = 2
A_SLEEPER: Final = 3
A_BEAR: Final = 4
A_TILE: Final = 5

# What a lasting effect changes. The three that ignore an icon have that icon's number.
MODIFIERS: Final = ["endeavour", "rest", "hr", "terrain", "hostile", "heal", "dice", "untargetable"]
ENDEAVOUR_MODIFIER: Final = 0
REST_MODIFIER: Final = 1
HEAL_MODIFIER: Final = 5
DICE_MODIFIER: Final = 6
UNTARGETABLE: Final = 7

DURATIONS: Final = ["next-use", "turn", "round"]
NEXT_USE: Final = 0
THIS_TURN: Final = 1
THIS_ROUND: Final = 2

VERBS: Final = [
    "adjust",
    "draw",
    "recover",
    "discard",
    "give",
    "gain-ap",
    "allow-repeat",
    "grant",
    "wake",
    "move",
    "peek",
    "place-tiles",
    "place-campfire",
    "refresh",
    "cover-value",
    "prevent",
    "reroll",
    "free-escape",
    "retarget",
    "to-trees",
    "cancel-panic",
    "modify",
    "choose",
    "if",
    "roll",
    "add-dice",
    "remap-face",
    "splash",
]
ADJUST: Final = 0
DRAW: Final = 1
RECOVER: Final = 2
DISCARD: Final = 3
GIVE: Final = 4
GAIN_AP: Final = 5
ALLOW_REPEAT: Final = 6
GRANT: Final = 7
WAKE: Final = 8
MOVE: Final = 9
PEEK: Final = 10
PLACE_TILES: Final = 11
PLACE_CAMPFIRE: Final = 12
REFRESH: Final = 13
COVER_VALUE: Final = 14
PREVENT: Final = 15
REROLL: Final = 16
FREE_ESCAPE: Final = 17
RETARGET: Final = 18
TO_TREES: Final = 19
CANCEL_PANIC: Final = 20
MODIFY: Final = 21  # also a pack's `ignore` and `untargetable`
CHOOSE: Final = 22
IF: Final = 23
ROLL: Final = 24
ADD_DICE: Final = 25
REMAP_FACE: Final = 26
SPLASH: Final = 27

# A condition is a tree of these.
ALL_OF: Final = 0
ANY_OF: Final = 1
NONE_OF: Final = 2
IS_LATE: Final = 3
TILE_HAS: Final = 4
WITH_BEAR: Final = 5
MEASURES_UP: Final = 6
ROLLED: Final = 7


def is_campers_phase(phase: int) -> bool:
    """The Campers have the odd phases, and the Bears have the even ones."""
    return phase % 2 == 1
