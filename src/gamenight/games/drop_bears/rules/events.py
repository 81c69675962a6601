"""The kinds of event in Drop Bears, by what their subject is. The actor is a Camper's profile."""

from typing import Final

# A phase
PHASE_BEGAN: Final = "phase-began"  # the amount is the income

# An action, or a token of a program
ACTED: Final = "acted"
PLANNED: Final = "planned"
SKIPPED: Final = "skipped"

# A tile
PLACED: Final = "placed"
PEEKED: Final = "peeked"
ENTERED: Final = "entered"  # the amount is the gait
SPAWNED: Final = "spawned"
SET_OUT: Final = "set-out"
COVERED: Final = "covered"  # the amount is the value
COMPLETED: Final = "completed"
LIT_FIRE: Final = "lit-fire"
REFRESHED: Final = "refreshed"  # the amount is the icon
DIED: Final = "died"  # the amount is the Death Toll
FAINTED: Final = "fainted"

# An icon
MET_ICON: Final = "met-icon"  # the amount is how many
IGNORED_ICON: Final = "ignored-icon"

# A card
DREW: Final = "drew"
TOOK: Final = "took"
DISCARDED: Final = "discarded"
GAVE: Final = "gave"  # the amount is who got it

# A power
USED: Final = "used"
BEAR_ABILITY: Final = "bear-ability"  # the amount is the Bear

# A track's new level; the amount is the change
WOUNDS: Final = "wounds"
HR: Final = "hr"
SP: Final = "sp"

# A track
PREVENTED: Final = "prevented"

# Faces, three bits to a die; the amount is the number of dice
ROLLED_D6: Final = "rolled-d6"  # but here, what it is for
ROLLED: Final = "rolled"
REROLLED_D6: Final = "rerolled-d6"
REROLLED: Final = "rerolled"

# A Bear
BEAR_SPAWNED: Final = "bear-spawned"  # the amount is its tile, if it has one
TARGETED: Final = "targeted"  # the amount is the reason
WALKED: Final = "walked"  # the amount is the tile
DROPPED: Final = "dropped"  # likewise
FOUND_NOBODY: Final = "found-nobody"
TO_TREES: Final = "to-trees"
ATTACKED: Final = "attacked"
ESCAPED: Final = "escaped"
EATEN: Final = "eaten"  # the amount is the Death Toll

# A profile
WOKE: Final = "woke"
REFUSED: Final = "refused"

# Nothing
BECAME_EXPERT: Final = "became-expert"
FAILED: Final = "failed"
FORFEITED: Final = "forfeited"
RESHUFFLED: Final = "reshuffled"
PANICKED: Final = "panicked"
NEVER_WOKE: Final = "never-woke"  # the amount is the Death Toll
NO_PROFILE: Final = "no-profile"
DAWNED: Final = "dawned"
