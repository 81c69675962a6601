"""The species, and dinosaurs standing together. A set of species has one bit for each."""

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
LAND_SPECIES: Final = 6  # the base game's, which come first
PLESIOSAUR: Final = 6
PTERODACTYL: Final = 7
ALL_SPECIES: Final = 8
NOBODY: Final = -1

ANY_ON_LAND: Final = (1 << LAND_SPECIES) - 1

LARGEST_HERD: Final = 20
_BITS_A_SPACE: Final = 3
_ONE_SPACE: Final = (1 << _BITS_A_SPACE) - 1


@final
class Herd:
    """The dinosaurs in one pen or river, by space. It never changes, so copies can share it."""

    def __init__(self, size: i64, species: i64, filled: i64, occupants: i64) -> None:
        self.size = size
        self.species = species
        self._filled = filled
        self._occupants = occupants

    def plus(self, species: i64, space: i64) -> "Herd":
        return Herd(
            self.size + 1,
            self.species | (1 << species),
            self._filled | (1 << space),
            self._occupants | (species << (space * _BITS_A_SPACE)),
        )

    def at(self, space: i64) -> i64:
        if not (self._filled >> space) & 1:
            return NOBODY
        return (self._occupants >> (space * _BITS_A_SPACE)) & _ONE_SPACE

    def has(self, species: i64) -> bool:
        return (self.species >> species) & 1 == 1

    def count(self, species: i64) -> i64:
        found: i64 = 0
        space: i64 = 0
        while self._filled >> space:
            if self.at(space) == species:
                found += 1
            space += 1
        return found

    def to_list(self) -> list[int]:
        return [self.at(space) for space in range(LARGEST_HERD) if self.at(space) != NOBODY]


NO_HERD: Final = Herd(0, 0, 0, 0)
