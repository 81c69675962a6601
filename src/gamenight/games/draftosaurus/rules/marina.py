"""The Marina expansion: Plesiosaurs, and the bridges that they swim under."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from gamenight.games.draftosaurus.rules.dinosaurs import NO_DINOSAUR, has_species

RIVER: Final = 0  # the first segment is the zoo's own river, and has no bridge
NO_BRIDGE: Final = 0
_NO_SPECIES: Final = 0  # the empty set


@final
class Segment:
    """A stretch of water, and the bridge into it.

    Its number is higher than that of the segment upstream, and is also its bridge's number.
    """

    def __init__(self, upstream: i64, bridge_species: i64, value: i64) -> None:
        self.upstream = upstream
        self.bridge_species = bridge_species  # a set of species
        self.value = value

    def opens_for(self, species: i64) -> bool:
        """Whether the bridge shows this species, alone or among others."""
        return has_species(self.bridge_species, species)


@final
class Marina:
    """One player's Plesiosaurs, by segment. Without the expansion there is only the river."""

    def __init__(self, segments: list[Segment], plesiosaurs: vec[i64]) -> None:
        self.segments = segments
        self.plesiosaurs = plesiosaurs
        # The bridge that the player has to decide on, by the segment that it leads to.
        self.open_bridge: i64 = NO_BRIDGE
        self.opener: i64 = NO_DINOSAUR  # while a bridge is open, the species that opened it

    def waiting_at(self, bridge: i64) -> i64:
        """How many Plesiosaurs wait just upstream of a bridge."""
        return self.plesiosaurs[self.segments[bridge].upstream]

    def open_bridges(self, species: i64) -> None:
        """Open the first bridge that a newly placed species lets a Plesiosaur pass."""
        self._open_next(species, len(self.segments) - 1)

    def swim(self, plesiosaurs: i64) -> None:
        """Send this many Plesiosaurs, or none, under the open bridge, and open the next one."""
        segment = self.segments[self.open_bridge]
        self.plesiosaurs[segment.upstream] -= plesiosaurs
        self.plesiosaurs[self.open_bridge] += plesiosaurs
        self._open_next(self.opener, self.open_bridge - 1)

    def _open_next(self, species: i64, bridge: i64) -> None:
        # Working upstream, no Plesiosaur can pass two bridges for one placement.
        while bridge != NO_BRIDGE:
            if self.segments[bridge].opens_for(species) and self.waiting_at(bridge) > 0:
                self.opener = species
                break
            bridge -= 1
        self.open_bridge = bridge

    def segment_points(self, segment: i64) -> i64:
        return self.plesiosaurs[segment] * self.segments[segment].value

    def points(self) -> i64:
        total: i64 = 0
        for segment in range(len(self.plesiosaurs)):
            total += self.segment_points(segment)
        return total

    def copy(self) -> "Marina":
        if len(self.plesiosaurs) == 1:
            return self  # without the expansion, nothing here ever changes
        twin = Marina(self.segments, self.plesiosaurs[:])
        twin.open_bridge = self.open_bridge
        twin.opener = self.opener
        return twin


def empty_marina(river_value: i64, beyond_the_river: list[Segment]) -> Marina:
    segments = [Segment(RIVER, _NO_SPECIES, river_value), *beyond_the_river]
    return Marina(segments, vec[i64]([0] * len(segments)))
