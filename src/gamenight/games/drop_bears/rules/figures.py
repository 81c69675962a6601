"""The figures on the Map: Campers, unconscious Campers and Drop Bears."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import contains, set_of
from gamenight.engine.pieces import Row, empty_row
from gamenight.games.drop_bears.rules import terms
from gamenight.games.drop_bears.rules.components import (
    BASE_CAMP,
    BearProfile,
    CamperProfile,
    Power,
)

IN_THE_TREES: Final = terms.NO_TILE
_LAST_MARK: Final = 60  # past the profile of any Camper


@final
class Camper:
    """A place in the turn order, and the Camper or Companion who now fills it."""

    def __init__(self, number: i64, seat: i64, profile: CamperProfile, cards: Row) -> None:
        self.number = number
        self.seat = seat  # in solo mode, one seat has both the Camper and the Companion
        self.profile = profile
        self.cards = cards
        self.is_active = False  # on the Map, and conscious
        self.awaits_spawn = False
        self.tile: i64 = BASE_CAMP
        self.wounds: i64 = 0
        self.hr: i64 = 0
        self.sp: i64 = 0
        self.coming_wounds: i64 = 0  # rolled or met, but still open to being prevented
        self.coming_hr: i64 = 0
        self.frightened_by: i64 = 0  # the tiles whose Heart Rate icons have counted this turn
        self.has_panicked = False  # this turn
        self.is_collapsing = False  # about to die or faint, unless a power saves it
        self.refused_in: i64 = 0  # the last phase in which a trade that it offered was refused
        # These three lists are replaced, never changed.
        self.wear: list[int] = []  # a held power, for each of its charges that is spent
        self.used: list[int] = []  # the powers of kept cards, this round
        self.refused: list[int] = []  # the cards of such trades, which a bot does not offer again

    def is_in(self, campers: i64) -> bool:
        """Whether this Camper is in play and is one of a set of Campers."""
        return self.is_active and contains(campers, self.number)

    def level(self, track: i64) -> i64:
        """Its Wounds, its Heart Rate or its Survival Points."""
        if track == terms.WOUNDS:
            return self.wounds
        return self.hr if track == terms.HR else self.sp

    def kinds_held(self) -> i64:
        """The set of the kinds of card that it holds."""
        held: i64 = 0
        for place in range(self.cards.size):
            held |= set_of(self.cards.at(place))
        return held

    def sets_of(self, power: Power) -> i64:
        """How many times over it holds a power's cards."""
        sets = self.cards.size
        for part in power.parts:
            copies: i64 = 0
            for place in range(self.cards.size):
                copies += i64(self.cards.at(place) == part)
            if copies == 0 or len(power.parts) == 1:
                return copies
            sets = min(sets, copies // i64(power.parts.count(part)))
        return sets

    def arrive(self, profile: CamperProfile, tile: i64) -> None:
        """Fill this place with a new Camper."""
        self.profile = profile
        self.tile = tile
        self.is_active = True
        self.wounds = self.hr = self.frightened_by = 0

    def leave(self) -> None:
        """Empty this place, because its Camper has died or fainted."""
        self.is_active = self.has_panicked = self.is_collapsing = False
        self.awaits_spawn = not self.profile.is_companion
        self.sp = self.coming_wounds = self.coming_hr = 0
        self.cards = empty_row()
        self.wear = []
        self.used = []
        self.refused = []

    def copy(self) -> Camper:
        twin = Camper(self.number, self.seat, self.profile, self.cards.copy())
        twin.is_active = self.is_active
        twin.awaits_spawn = self.awaits_spawn
        twin.tile = self.tile
        twin.wounds = self.wounds
        twin.hr = self.hr
        twin.sp = self.sp
        twin.coming_wounds = self.coming_wounds
        twin.coming_hr = self.coming_hr
        twin.frightened_by = self.frightened_by
        twin.has_panicked = self.has_panicked
        twin.is_collapsing = self.is_collapsing
        twin.wear = self.wear
        twin.used = self.used
        twin.refused_in = self.refused_in
        twin.refused = self.refused
        return twin


@final
class Sleeper:
    """An unconscious Camper, with the cards that were set aside. It never changes."""

    def __init__(self, profile: CamperProfile, tile: i64, cards: list[int]) -> None:
        self.profile = profile
        self.tile = tile
        self.cards = cards
        self.mark: i64 = min(profile.number, _LAST_MARK)  # stands for it in a set of sleepers


@final
class Bear:
    """A Drop Bear in play. Its tile may be `IN_THE_TREES`."""

    def __init__(self, profile: BearProfile, tile: i64) -> None:
        self.profile = profile
        self.tile = tile
