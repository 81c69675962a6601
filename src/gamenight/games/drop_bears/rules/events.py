"""The kinds of event in Drop Bears, grouped by what their `subject` is.

An event's `actor` is the profile of the Camper who acts or suffers, and its `place` is the tile
where it happens. Either may be missing.
"""

from typing import Final

# The subject is a phase
PHASE_BEGAN: Final = "phase-began"  # the amount is the income

# The subject is an action, or a token of a program
ACTED: Final = "acted"
PLANNED: Final = "planned"
SKIPPED: Final = "skipped"  # the amount is why

# The subject is a tile
PLACED: Final = "placed"
PEEKED: Final = "peeked"
ENTERED: Final = "entered"  # the amount is the gait
SPAWNED: Final = "spawned"
SET_OUT: Final = "set-out"
COVERED: Final = "covered"  # the amount is the value
COMPLETED: Final = "completed"
LIT_FIRE: Final = "lit-fire"
PUT_OUT_FIRE: Final = "put-out-fire"
REFRESHED: Final = "refreshed"  # the amount is the icon
EXPIRED: Final = "expired"  # the amount is the icon
DIED: Final = "died"  # the amount is the Death Toll
FAINTED: Final = "fainted"
CARRIED: Final = "carried"  # the actor is the sleeper who is moved there
REPLACED: Final = "replaced"  # the amount is the tile that it replaces
SWAPPED: Final = "swapped"  # the amount is the tile that it changes places with

# The subject is an icon
MET_ICON: Final = "met-icon"  # the amount is how many
IGNORED_ICON: Final = "ignored-icon"

# The subject is a card
DREW: Final = "drew"
TOOK: Final = "took"
DISCARDED: Final = "discarded"
GAVE: Final = "gave"  # the amount is who got it
KEPT: Final = "kept"
SHUFFLED_IN: Final = "shuffled-in"
RAN_OUT: Final = "ran-out"

# The subject is a power
USED: Final = "used"
FIRED: Final = "fired"  # by itself
BEAR_ABILITY: Final = "bear-ability"  # the amount is the Bear

# The subject is a track's new level; the amount is the change
WOUNDS: Final = "wounds"
HR: Final = "hr"
SP: Final = "sp"
AP: Final = "ap"

# The subject is a track
PREVENTED: Final = "prevented"
WORSENED: Final = "worsened"  # the amount joins the coming damage

# The subject is an occasion
CANCELLED: Final = "cancelled"

# The subject is a step of the menu for settling a card by hand
BY_HAND: Final = "by-hand"

# The subject is the dice's packed faces, and the amount is the number of dice
ROLLED_D6: Final = "rolled-d6"  # the amount of this one is what it was rolled for
ROLLED: Final = "rolled"
REROLLED_D6: Final = "rerolled-d6"
REROLLED: Final = "rerolled"
TURNED_D6: Final = "turned-d6"
TURNED: Final = "turned"

# The subject is a Bear
BEAR_SPAWNED: Final = "bear-spawned"
TARGETED: Final = "targeted"  # the amount is the reason
WALKED: Final = "walked"
DROPPED: Final = "dropped"
FOUND_NOBODY: Final = "found-nobody"
TO_TREES: Final = "to-trees"
ATTACKED: Final = "attacked"
HIT: Final = "hit"  # the amount is why
ESCAPED: Final = "escaped"
EATEN: Final = "eaten"  # the amount is the Death Toll

# The subject is a profile
WOKE: Final = "woke"
REFUSED: Final = "refused"

# The subject is nothing
BECAME_EXPERT: Final = "became-expert"
FAILED: Final = "failed"
FORFEITED: Final = "forfeited"
RESHUFFLED: Final = "reshuffled"
PANICKED: Final = "panicked"
NEVER_WOKE: Final = "never-woke"  # the amount is the Death Toll
NO_PROFILE: Final = "no-profile"
DAWNED: Final = "dawned"
