"""The figures on the Map: Campers, unconscious Campers and Drop Bears."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import contains
from gamenight.engine.pieces import Row, empty_row
from gamenight.games.drop_bears.rules.components import (
    BASE_CAMP,
    BearProfile,
    CamperProfile,
    CompiledEffect,
)

IN_THE_TREES: Final = -1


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
        # These two lists are replaced, never changed.
        self.modifiers: list[CompiledEffect] = []
        self.used: list[int] = []  # the powers of kept cards, this round

    def is_in(self, campers: i64) -> bool:
        """Whether this Camper is in play and is one of a set of Campers."""
        return self.is_active and contains(campers, self.number)

    def arrive(self, profile: CamperProfile, tile: i64) -> None:
        """Fill this place with a new Camper."""
        self.profile = profile
        self.tile = tile
        self.is_active = True
        self.wounds = self.hr = self.frightened_by = 0

    def leave(self) -> None:
        """Empty this place, because its Camper has died or fainted."""
        self.is_active = self.has_panicked = False
        self.awaits_spawn = not self.profile.is_companion
        self.sp = self.coming_wounds = self.coming_hr = 0
        self.cards = empty_row()
        self.modifiers = []
        self.used = []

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
        twin.modifiers = self.modifiers
        twin.used = self.used
        return twin


@final
class Sleeper:
    """An unconscious Camper, with the cards that were set aside. It never changes."""

    def __init__(self, profile: CamperProfile, tile: i64, cards: list[int]) -> None:
        self.profile = profile
        self.tile = tile
        self.cards = cards


@final
class Bear:
    """A Drop Bear in play. Its tile may be `IN_THE_TREES`."""

    def __init__(self, profile: BearProfile, tile: i64) -> None:
        self.profile = profile
        self.tile = tile
