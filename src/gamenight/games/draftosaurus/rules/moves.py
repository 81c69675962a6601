"""What each move's number stands for."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from gamenight.engine.state import NO_MOVE
from gamenight.games.draftosaurus.rules.aviary import Perch
from gamenight.games.draftosaurus.rules.dinosaurs import (
    ALL_SPECIES,
    LAND_SPECIES,
    NO_DINOSAUR,
    PLESIOSAUR,
    PTERODACTYL,
)
from gamenight.games.draftosaurus.rules.pens import ZooBoard

TO_PEN: Final = 0
TO_RIVER: Final = 1
TO_PERCH: Final = 2
SWIM: Final = 3
DISCARD: Final = 4


@final
class DraftMove:
    """One move as data. Its verb says which of the other fields matter."""

    def __init__(self, verb: i64, species: i64, number: i64, choice: i64, season: i64) -> None:
        self.verb = verb
        self.species = species
        self.number = number  # the pen, the perch, or how many Plesiosaurs swim
        self.choice = choice  # the space, in a pen where the player chooses one
        self.season = season  # whose board has the pen


@final
class DraftMoves:
    """Every move that a set-up allows, with tables that give each one's number."""

    def __init__(
        self, boards: list[ZooBoard], perches: list[Perch], in_bag: vec[i64], with_discards: bool
    ) -> None:
        self.by_number: list[DraftMove] = []
        # The number of each season's first move to a pen. The others follow pen by pen, then
        # space by space, then species by species.
        self.to_pens = vec[i64]([0] * len(boards))
        for season, board in enumerate(boards):
            self.to_pens[season] = len(self.by_number)
            for pen in board.pens:
                for choice in range(pen.choices):
                    for species in range(LAND_SPECIES):
                        self._add(DraftMove(TO_PEN, species, pen.number, choice, season))
        self.to_river = self._for_each_species(TO_RIVER, in_bag)
        self.to_perch = vec[i64](
            [self._add(DraftMove(TO_PERCH, PTERODACTYL, perch.number, 0, 0)) for perch in perches]
        )
        # Staying comes last, so that line 1 of a menu sends one Plesiosaur and line 2 two.
        self.swim = vec[i64]([NO_MOVE] * (in_bag[PLESIOSAUR] + 1))
        if in_bag[PLESIOSAUR]:
            for plesiosaurs in [*range(1, len(self.swim)), 0]:
                self.swim[plesiosaurs] = self._add(DraftMove(SWIM, NO_DINOSAUR, plesiosaurs, 0, 0))
        self.discard = self._for_each_species(DISCARD, in_bag) if with_discards else vec[i64]()

    def _add(self, move: DraftMove) -> i64:
        self.by_number.append(move)
        return len(self.by_number) - 1

    def _for_each_species(self, verb: i64, in_bag: vec[i64]) -> vec[i64]:
        """Add a move for each species that is in the bag. Returns their numbers, by species."""
        numbers = vec[i64]([NO_MOVE] * ALL_SPECIES)
        for species in range(ALL_SPECIES):
            if in_bag[species]:
                numbers[species] = self._add(DraftMove(verb, species, 0, 0, 0))
        return numbers
