"""The Aerial Show expansion: mountains, Eggs, and the effects of a Pterodactyl's landing.

For speed, a set of mountains or of perches is one integer with a bit for each.
"""

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from gamenight.games.draftosaurus.rules.dinosaurs import NO_DINOSAUR, PTERODACTYL

if TYPE_CHECKING:
    from gamenight.games.draftosaurus.rules.zoo import Zoo

EFFECTS: Final = ["points", "egg", "freedom", "neighbour", "species"]
EGG: Final = 1
FREEDOM: Final = 2
NEIGHBOUR: Final = 3
PENS_WITH_SPECIES: Final = 4

EGGS: Final = 2
FIRST_MOUNTAIN: Final = 0


@final
class Perch:
    """One space on a mountain, which holds one Pterodactyl."""

    def __init__(
        self, number: i64, mountain: i64, bridged_to: i64, effect: i64, value: i64, subject: i64
    ) -> None:
        self.number = number
        self.mountain = mountain
        self.bridged_to = bridged_to  # a set of mountains
        self.effect = effect
        self.value = value
        self.subject = subject  # which Egg lies here, or which species is counted

    def points(self, zoo: "Zoo", zoos: list["Zoo"]) -> i64:
        """What a Pterodactyl scores here."""
        if self.effect == NEIGHBOUR:
            return self.value * zoo.left_neighbour(zoos).census[PTERODACTYL]
        if self.effect == PENS_WITH_SPECIES:
            return self.value * zoo.pens_with(self.subject)
        return self.value


@final
class Aviary:
    """One player's mountains. Without the expansion there are no perches and no Eggs."""

    def __init__(self, perches: list[Perch], eggs: vec[i64]) -> None:
        self.perches = perches
        self.eggs = eggs
        self.taken: i64 = 0  # a set of perches
        self.open_mountains: i64 = 1 << FIRST_MOUNTAIN
        self.hatchling: i64 = NO_DINOSAUR  # out of its Egg, and not yet placed
        self.is_free_of_the_die = False

    def is_taken(self, perch: Perch) -> bool:
        return (self.taken >> perch.number) & 1 == 1

    def is_open(self, mountain: i64) -> bool:
        return (self.open_mountains >> mountain) & 1 == 1

    def can_land(self, perch: Perch) -> bool:
        return self.is_open(perch.mountain) and not self.is_taken(perch)

    def would_open_more(self, perch: Perch) -> bool:
        """Whether a Pterodactyl here would open a mountain that is still closed."""
        return perch.bridged_to & ~self.open_mountains != 0

    def land(self, perch: Perch) -> None:
        """Put a Pterodactyl on a perch, open the bridged mountains, and apply the effect."""
        self.taken |= 1 << perch.number
        self.open_mountains |= perch.bridged_to
        if perch.effect == EGG:
            self.hatchling = self.eggs[perch.subject]
            self.eggs[perch.subject] = NO_DINOSAUR
        elif perch.effect == FREEDOM:
            self.is_free_of_the_die = True

    def points(self, zoo: "Zoo", zoos: list["Zoo"]) -> i64:
        total: i64 = 0
        for perch in self.perches:
            if self.is_taken(perch):
                total += perch.points(zoo, zoos)
        return total

    def copy(self) -> "Aviary":
        if not self.perches:
            return self  # without the expansion, nothing here ever changes
        twin = Aviary(self.perches, self.eggs[:])
        twin.taken = self.taken
        twin.open_mountains = self.open_mountains
        twin.hatchling = self.hatchling
        twin.is_free_of_the_die = self.is_free_of_the_die
        return twin


def empty_aviary(perches: list[Perch]) -> Aviary:
    return Aviary(perches, vec[i64]([i64(NO_DINOSAUR) for perch in perches if perch.effect == EGG]))
