"""The pens of the zoo boards: which dinosaurs each takes, and what it scores."""

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from gamenight.games.draftosaurus.rules.dinosaurs import (
    ANY_ON_LAND,
    LAND_SPECIES,
    NO_DINOSAUR,
    TREX,
    Herd,
    all_except,
    only_species,
)

if TYPE_CHECKING:
    from gamenight.games.draftosaurus.rules.zoo import Zoo

DIE_FACES: Final = ["woodland", "grassland", "cafeteria", "restrooms", "empty", "no-trex"]
WOODLAND: Final = 0
GRASSLAND: Final = 1
CAFETERIA: Final = 2
RESTROOMS: Final = 3
EMPTY_PEN: Final = 4
NO_TREX: Final = 5
NO_DIE: Final = 6  # for whoever the die does not bind


class Pen:
    """A pen as it is printed on a board. Its dinosaurs are in a zoo's `herds`, by `number`."""

    def __init__(self, number: i64, zone: i64, side: i64, holds: i64, values: list[i64]) -> None:
        self.number = number
        self.zone = zone
        self.side = side
        self.holds = holds
        self.values = vec[i64](values)
        # How many spaces a player chooses among. Most pens simply fill up in order.
        self.choices: i64 = 1
        self.first_choice: i64 = 0  # the index of its first choice, among all of its board's

    def faces_that_fit(self, herd: Herd) -> i64:
        """The set of the die's faces that allow this pen, with one bit for each."""
        faces = (1 << self.zone) | (1 << self.side) | (1 << NO_DIE)
        if herd.size == 0:
            faces |= 1 << EMPTY_PEN
        if not herd.has(TREX):
            faces |= 1 << NO_TREX
        return faces

    def fits_the_die(self, herd: Herd, face: i64) -> bool:
        return (self.faces_that_fit(herd) >> face) & 1 == 1

    def allowed_species(self, herd: Herd, choice: i64) -> i64:
        """The set of species that the pen lets in at a space, leaving the die aside."""
        if herd.size == self.holds:
            return 0
        return self.allowed_by_rule(herd, choice)

    def allowed_by_rule(self, herd: Herd, choice: i64) -> i64:
        """The set of species that the pen's rule lets in, given that the pen is not full."""
        return ANY_ON_LAND

    def herd_with(self, herd: Herd, species: i64, choice: i64) -> Herd:
        """The pen's herd once this dinosaur has joined it."""
        return herd.plus(species, herd.size)

    def points(self, herd: Herd, zoo: "Zoo", zoos: list["Zoo"]) -> i64:
        """What a herd of at least one scores, without the T-Rex bonus."""
        return 0


class CountedPen(Pen):
    """A pen that scores by its number of dinosaurs, such as the Woody Trio."""

    def points(self, herd: Herd, zoo: "Zoo", zoos: list["Zoo"]) -> i64:
        return self.values[herd.size - 1]


@final
class Sameness(CountedPen):
    """The Forest of Sameness, which takes only one species."""

    def allowed_by_rule(self, herd: Herd, choice: i64) -> i64:
        if herd.size == 0:
            return ANY_ON_LAND
        return herd.species


@final
class Differences(CountedPen):
    """The Meadow of Differences, which takes each species once."""

    def allowed_by_rule(self, herd: Herd, choice: i64) -> i64:
        return all_except(herd.species)


@final
class WellOrdered(CountedPen):
    """The Well-Ordered Wood, where two different species alternate."""

    def allowed_by_rule(self, herd: Herd, choice: i64) -> i64:
        if herd.size < 2:
            return all_except(herd.species)
        return only_species(herd.at(herd.size - 2))


@final
class Love(Pen):
    """The Prairie of Love, which scores each pair of one species."""

    def points(self, herd: Herd, zoo: "Zoo", zoos: list["Zoo"]) -> i64:
        pairs: i64 = 0
        for species in range(i64(LAND_SPECIES)):
            if herd.has(species):
                pairs += herd.count(species) // 2
        return pairs * self.values[0]


@final
class King(Pen):
    """The King of the Jungle, which scores unless another zoo has more of its species."""

    def points(self, herd: Herd, zoo: "Zoo", zoos: list["Zoo"]) -> i64:
        species = herd.at(0)
        if zoo.most_elsewhere(species, zoos) > zoo.census[species]:
            return 0
        return self.values[0]


@final
class SolitaryIsland(Pen):
    """The Solitary Island, which scores if the zoo has no other of its species."""

    def points(self, herd: Herd, zoo: "Zoo", zoos: list["Zoo"]) -> i64:
        if zoo.census[herd.at(0)] > 1:
            return 0
        return self.values[0]


@final
class Lookout(Pen):
    """The Lookout, which scores for each of its species in the right neighbour's zoo."""

    def points(self, herd: Herd, zoo: "Zoo", zoos: list["Zoo"]) -> i64:
        return zoo.right_neighbour(zoos).census[herd.at(0)] * self.values[0]


@final
class LoversBridge(Pen):
    """The Lovers' Bridge, which scores each pair with one here and one on the far bank."""

    def points(self, herd: Herd, zoo: "Zoo", zoos: list["Zoo"]) -> i64:
        across = zoo.herds[zoo.board.far_bank]
        pairs: i64 = 0
        for species in range(i64(LAND_SPECIES)):
            if herd.has(species) and across.has(species):
                pairs += min(herd.count(species), across.count(species))
        return pairs * self.values[0]


@final
class FarBank(Pen):
    """The other pen of the Lovers' Bridge, where the pairs are not counted again."""


@final
class Quarantine(Pen):
    """The Quarantine Zone, whose dinosaur moves elsewhere before the scoring."""


@final
class Pyramid(Pen):
    """The Pyramid, where touching spaces must hold different species.

    It has a row for each value, bottom first. Each row is one space shorter than the row below.
    """

    def __init__(self, number: i64, zone: i64, side: i64, holds: i64, values: list[i64]) -> None:
        super().__init__(number, zone, side, holds, values)
        self.choices = holds
        rows = len(values)
        # Spaces lie two steps apart, and each row starts one step further in.
        positions = [(row, row + 2 * along) for row in range(rows) for along in range(rows - row)]
        self.row_of = vec[i64]([i64(row) for row, _ in positions])
        # How many spaces lie in the rows below each space.
        self._below = vec[i64]([i64(positions.index((row, row))) for row, _ in positions])
        self._touching = [
            vec[i64](
                [
                    i64(other)
                    for other, (other_row, other_step) in enumerate(positions)
                    if (abs(row - other_row), abs(step - other_step)) in ((0, 2), (1, 1))
                ]
            )
            for row, step in positions
        ]

    def is_ready(self, herd: Herd, space: i64) -> bool:
        """Whether the space is free, and the rows below it are full."""
        return herd.size >= self._below[space] and herd.at(space) == NO_DINOSAUR

    def allowed_by_rule(self, herd: Herd, choice: i64) -> i64:
        if not self.is_ready(herd, choice):
            return 0
        species: i64 = ANY_ON_LAND
        for space in self._touching[choice]:
            if herd.at(space) != NO_DINOSAUR:
                species &= all_except(only_species(herd.at(space)))
        return species

    def herd_with(self, herd: Herd, species: i64, choice: i64) -> Herd:
        return herd.plus(species, choice)

    def points(self, herd: Herd, zoo: "Zoo", zoos: list["Zoo"]) -> i64:
        total: i64 = 0
        for nth in range(herd.size):
            total += self.values[self.row_of[nth]]
        return total


NO_PEN: Final = -1


@final
class ZooBoard:
    """One side of the zoo board."""

    def __init__(self, pens: list[Pen]) -> None:
        self.pens = pens
        self.far_bank: i64 = NO_PEN
        self.quarantine: i64 = NO_PEN
        self.choices: i64 = 0
        for pen in pens:
            pen.first_choice = self.choices
            self.choices += pen.choices
            if isinstance(pen, FarBank):
                self.far_bank = pen.number
            if isinstance(pen, Quarantine):
                self.quarantine = pen.number
