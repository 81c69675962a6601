"""The species, sets of species, and herds of dinosaurs.

For speed, a set of species is one integer with a bit for each.
"""

from typing import Final, final

from mypy_extensions import i64

SPECIES: Final = [
    "trex",
    "triceratops",
    "stegosaurus",
    "spinosaurus",
    "parasaurolophus",
    "brachiosaurus",
    "plesiosaur",
    "pterodactyl",
]
TREX: Final = 0
LAND_SPECIES: Final = 6  # how many the base game has; they come first
PLESIOSAUR: Final = 6
PTERODACTYL: Final = 7
ALL_SPECIES: Final = 8
NO_DINOSAUR: Final = -1

ANY_ON_LAND: Final = (1 << LAND_SPECIES) - 1

LARGEST_HERD: Final = 20
_BITS_A_SPACE: Final = 3
_ONE_SPACE: Final = (1 << _BITS_A_SPACE) - 1


def only_species(species: i64) -> i64:
    """The set that holds just this species."""
    return 1 << species


def has_species(species_set: i64, species: i64) -> bool:
    return (species_set >> species) & 1 == 1


def on_land(species_set: i64) -> i64:
    """The set without the Plesiosaur and the Pterodactyl."""
    return species_set & ANY_ON_LAND


def all_except(species_set: i64) -> i64:
    """The set of the land species that are not in this one."""
    return ANY_ON_LAND & ~species_set


@final
class Herd:
    """The dinosaurs in one pen or river, by space. It never changes, so copies can share it."""

    def __init__(self, size: i64, species: i64, filled: i64, occupants: i64) -> None:
        self.size = size
        self.species = species  # the set of species that it holds
        self._filled = filled  # one bit for each space
        self._occupants = occupants  # the species in each space, in three bits

    def plus(self, species: i64, space: i64) -> "Herd":
        """A new herd that also has this dinosaur in this space."""
        return Herd(
            self.size + 1,
            self.species | only_species(species),
            self._filled | (1 << space),
            self._occupants | (species << (space * _BITS_A_SPACE)),
        )

    def at(self, space: i64) -> i64:
        """The species in a space, or `NO_DINOSAUR`."""
        if not self._is_filled(space):
            return NO_DINOSAUR
        return (self._occupants >> (space * _BITS_A_SPACE)) & _ONE_SPACE

    def _is_filled(self, space: i64) -> bool:
        return (self._filled >> space) & 1 == 1

    def has(self, species: i64) -> bool:
        return has_species(self.species, species)

    def count(self, species: i64) -> i64:
        found: i64 = 0
        space: i64 = 0
        while self._filled >> space:  # until no later space is filled
            if self.at(space) == species:
                found += 1
            space += 1
        return found

    def to_list(self) -> list[int]:
        return [self.at(space) for space in range(LARGEST_HERD) if self.at(space) != NO_DINOSAUR]


NO_HERD: Final = Herd(0, 0, 0, 0)
