"""Compiling a pack: from what is printed on the boards to the numbers that the rules use."""

from gamenight.common.text import slug
from gamenight.games.draftosaurus.pack import checks
from gamenight.games.draftosaurus.pack.schema import (
    AviaryFace,
    BoardsInUse,
    DraftosaurusPack,
    MarinaFace,
    PrintedMountain,
    PrintedPen,
    PrintedSegment,
    Season,
    ZooSide,
)
from gamenight.games.draftosaurus.pack.species import Species
from gamenight.games.draftosaurus.rules import pens
from gamenight.games.draftosaurus.rules.aviary import EFFECTS, FIRST_MOUNTAIN, Perch
from gamenight.games.draftosaurus.rules.components import DraftosaurusBox
from gamenight.games.draftosaurus.rules.dinosaurs import LARGEST_HERD, SPECIES, only_species
from gamenight.games.draftosaurus.rules.marina import Segment
from gamenight.packs.schema import as_key

_PEN_WITH_RULE: dict[str, type[pens.Pen]] = {
    "any": pens.CountedPen,
    "same": pens.Sameness,
    "different": pens.Differences,
    "alternating": pens.WellOrdered,
    "pairs": pens.Love,
    "king": pens.King,
    "island": pens.SolitaryIsland,
    "lookout": pens.Lookout,
    "bridge": pens.LoversBridge,
    "bank": pens.FarBank,
    "pyramid": pens.Pyramid,
    "quarantine": pens.Quarantine,
}
_DIE_FACE_FOR = {
    "wood": pens.WOODLAND,
    "grass": pens.GRASSLAND,
    "left": pens.CAFETERIA,
    "right": pens.RESTROOMS,
}


class PrintedBoards:
    """What is printed on the boards of one set-up.

    Each list is in the order of the numbers that the rules use. `sides`, `pens` and `pen_ids`
    go by season.
    """

    def __init__(self, pack: DraftosaurusPack, in_use: BoardsInUse) -> None:
        self._pack = pack
        self.in_use = in_use
        self.seasons: list[Season] = (
            ["summer", "winter"] if in_use.side == "year" else [in_use.side]
        )
        self.sides: list[ZooSide] = [getattr(pack, side) for side in self.seasons]
        self.pens = [side.pens for side in self.sides]
        self.pen_ids = [[as_key(pen.id) for pen in board] for board in self.pens]

        self.marina: MarinaFace | None = getattr(pack.marina, in_use.marina, None)
        self.segments = _downstream(
            self.marina.segments if self.marina else []
        )  # without the river
        self.segment_names = ["River", *(segment.name for segment in self.segments)]
        self.segment_ids = [as_key(name) for name in self.segment_names]

        self.aviary: AviaryFace | None = getattr(pack.aviary, in_use.aviary, None)
        self.mountains: list[PrintedMountain] = self.aviary.mountains if self.aviary else []
        self.spaces = [space for mountain in self.mountains for space in mountain.spaces]
        self.space_ids = [as_key(space.name) for space in self.spaces]
        self.mountain_of = [n for n, each in enumerate(self.mountains) for _ in each.spaces]
        self.opened_from = [self._opened_from(n) for n in range(len(self.mountains))]

    def compile(self, players: int, open_eggs: bool = False) -> DraftosaurusBox:
        """These boards and the other components, as the rules need them."""
        boards = [
            pens.ZooBoard([_pen(number, pen) for number, pen in enumerate(board)])
            for board in self.pens
        ]
        segments = [
            Segment(self.upstream_of(segment), _as_a_set(segment.bridge_species), segment.points)
            for segment in self.segments
        ]
        return DraftosaurusBox(players, boards, segments, self._perches(), open_eggs)

    def side_with_pen(self, word: str) -> str | None:
        """The side of the zoo board that has a pen of this id or name, in use or not."""
        for side in checks.SEASONS:
            printed = getattr(self._pack, side).pens
            if any(slug(word) in (slug(pen.id), slug(pen.name)) for pen in printed):
                return side
        return None

    def upstream_of(self, segment: PrintedSegment) -> int:
        """The number of the segment just upstream of this one."""
        return self.segment_ids.index(as_key(segment.after))

    def bridged_to(self, mountain: int) -> list[int]:
        """The mountains joined to this one. A bridge works both ways, whichever end lists it."""
        return [
            other
            for other, printed in enumerate(self.mountains)
            if other + 1 in self.mountains[mountain].bridges or mountain + 1 in printed.bridges
        ]

    def _opened_from(self, mountain: int) -> list[int]:
        """The mountains that can open this one: those bridged to it that can be reached first."""
        reached: set[int] = set()
        ahead = [FIRST_MOUNTAIN]
        while ahead:
            other = ahead.pop()
            if other != mountain and other not in reached:
                reached.add(other)
                ahead += self.bridged_to(other)
        return [other for other in self.bridged_to(mountain) if other in reached]

    def _perches(self) -> list[Perch]:
        perches: list[Perch] = []
        for number, mountain in enumerate(self.mountains):
            bridged_to = sum(1 << other for other in self.bridged_to(number))
            for space in mountain.spaces:
                eggs_before = sum(s.effect == "egg" for s in self.spaces[: len(perches)])
                subject = SPECIES.index(space.species) if space.species else eggs_before
                effect, value = EFFECTS.index(space.effect), space.points or 0
                perches.append(Perch(len(perches), number, bridged_to, effect, value, subject))
        return perches


def room_in(pen: PrintedPen) -> int | None:
    """How many dinosaurs a pen holds, or None if it has no limit."""
    return pen.holds or checks.room_by_rule(pen.rule, len(pen.points))


def _as_a_set(species: list[Species]) -> int:
    return sum(only_species(SPECIES.index(each)) for each in species)


def _pen(number: int, pen: PrintedPen) -> pens.Pen:
    zone, side = _DIE_FACE_FOR[pen.zone], _DIE_FACE_FOR[pen.side]
    return _PEN_WITH_RULE[pen.rule](number, zone, side, room_in(pen) or LARGEST_HERD, pen.points)


def _downstream(segments: list[PrintedSegment], of: str = checks.THE_RIVER) -> list[PrintedSegment]:
    """The segments below `of`, branch by branch, each after the one upstream of it."""
    return [
        further
        for segment in segments
        if slug(segment.after) == slug(of)
        for further in (segment, *_downstream(segments, segment.name))
    ]
