"""A seat's tensor in Draftosaurus. Rows of players start with its own, and go to its left.

Who else has picked is left out, so that the order of simultaneous picks changes nothing.
"""

from typing import Final, cast, final

from mypy_extensions import i64

from gamenight.engine.encoding import Encoding, Tensor, largest
from gamenight.engine.state import NO_MOVE, State
from gamenight.games.draftosaurus.rules.components import DraftosaurusBox
from gamenight.games.draftosaurus.rules.dinosaurs import (
    ALL_SPECIES,
    LAND_SPECIES,
    NO_DINOSAUR,
    PLESIOSAUR,
)
from gamenight.games.draftosaurus.rules.marina import NO_BRIDGE, Segment
from gamenight.games.draftosaurus.rules.pens import NO_DIE
from gamenight.games.draftosaurus.rules.sampling import has_held
from gamenight.games.draftosaurus.rules.state import OVER, RELEASING, DraftosaurusState
from gamenight.games.draftosaurus.rules.zoo import Zoo

_HIGH_SCORE: Final = 100  # in a season


def _does_the_opener_matter(segments: list[Segment]) -> bool:
    """Whether what follows an open bridge can depend on which of its species was placed."""
    for number, segment in enumerate(segments):
        for later in segments[:number]:  # bridges are decided on from the last to the first
            shared = segment.bridge_species & later.bridge_species
            if shared != 0 and shared != segment.bridge_species:
                return True
    return False


@final
class DraftosaurusEncoding(Encoding):
    """Lays out the tensor's parts, and writes them. A part of size 0 is left out."""

    def __init__(self, box: DraftosaurusBox) -> None:
        super().__init__()
        players, hand, of_a_species = box.players, max(box.hand_sizes), largest(box.bag)
        spaces = max([sum([pen.holds for pen in board.pens]) for board in box.boards])
        segments = len(box.marina.segments) if box.with_marina else 0
        aviaries = players if box.with_aviary else 0
        discards = ALL_SPECIES if box.with_discards else 0
        eggs = len(box.aviary.eggs)
        self.stage = self.part("stage", OVER + 1)
        self.season = self.part("season", len(box.boards))
        self.round = self.part("round", len(box.hand_sizes))
        self.turns_left = self.part("turns_left", most=box.turns)
        self.die = self.part("die", NO_DIE)
        self.roller = self.part("roller", players)
        self.pick = self.part("pick", len(box.moves.by_number))
        self.hand_sizes = self.part("hand_sizes", players, most=hand)
        self.hands = self.part("hands", players, ALL_SPECIES, most=hand)
        self.discards = self.part("discards", discards, most=of_a_species)
        self.scores = self.part("scores", players, most=_HIGH_SCORE * len(box.boards))
        self.census = self.part("census", players, ALL_SPECIES, most=of_a_species)
        self.pens = self.part("pens", players, spaces, LAND_SPECIES)
        self.river = self.part("river", players, ALL_SPECIES, most=of_a_species)
        self.marina = self.part("marina", players, segments, most=box.bag.counts[PLESIOSAUR])
        self.open_bridge = self.part("open_bridge", players, segments)
        self.has_opener = _does_the_opener_matter(box.marina.segments)
        self.opener = self.part("opener", players if self.has_opener else 0, LAND_SPECIES)
        self.perches = self.part("perches", players, len(box.aviary.perches))
        self.hatchling = self.part("hatchling", aviaries, LAND_SPECIES)
        self.free = self.part("free_of_the_die", aviaries)
        self.eggs = self.part("eggs", players if box.open_eggs else 0, eggs, LAND_SPECIES)

    def write(self, state: State, seat: i64, out: Tensor) -> None:
        draft = cast(DraftosaurusState, state)
        box = draft.box
        out.add(self.stage, draft.step)
        out.add(self.season, draft.season)
        out.add(self.round, draft.round)
        out.add(self.turns_left, amount=draft.turns_left)
        if draft.step != RELEASING and draft.step != OVER:
            out.add(self.die, draft.die)
            out.add(self.roller, (draft.roller - seat) % box.players)
        if draft.picks[seat] != NO_MOVE:
            out.add(self.pick, draft.picks[seat])
        if box.with_discards:
            out.add_pile(self.discards, draft.discards)
        for row in range(box.players):
            owner = (seat + row) % box.players
            out.add(self.hand_sizes, row, draft.hands[owner].size)
            if has_held(draft, seat, owner):
                out.add_pile(self.hands, draft.hands[owner], row)
            out.add(self.scores, row, draft.score(owner))
            self._write_the_zoo(draft.zoos[owner], row, out)
            if box.with_marina:
                self._write_the_marina(draft.zoos[owner], row, out)
            if box.with_aviary:
                self._write_the_aviary(draft.zoos[owner], box.open_eggs, row, out)

    def _write_the_zoo(self, zoo: Zoo, row: i64, out: Tensor) -> None:
        for species in range(i64(ALL_SPECIES)):
            out.add(self.census, species, zoo.census[species], row)
        for space in range(zoo.river.size):
            out.add(self.river, zoo.river.at(space), row=row)
        first: i64 = 0
        for pen in zoo.board.pens:
            herd = zoo.herds[pen.number]
            for space in range(pen.holds):
                if herd.at(space) != NO_DINOSAUR:
                    out.add(self.pens, (first + space) * LAND_SPECIES + herd.at(space), row=row)
            first += pen.holds

    def _write_the_marina(self, zoo: Zoo, row: i64, out: Tensor) -> None:
        for segment in range(len(zoo.marina.plesiosaurs)):
            out.add(self.marina, segment, zoo.marina.plesiosaurs[segment], row)
        if zoo.marina.open_bridge != NO_BRIDGE:
            out.add(self.open_bridge, zoo.marina.open_bridge, row=row)
            if self.has_opener:
                out.add(self.opener, zoo.marina.opener, row=row)

    def _write_the_aviary(self, zoo: Zoo, open_eggs: bool, row: i64, out: Tensor) -> None:
        aviary = zoo.aviary
        out.add_bits(self.perches, aviary.taken, row)
        out.add(self.free, row, i64(aviary.is_free_of_the_die))
        if aviary.hatchling != NO_DINOSAUR:
            out.add(self.hatchling, aviary.hatchling, row=row)
        for nest in range(len(aviary.eggs)):
            if open_eggs and aviary.eggs[nest] != NO_DINOSAUR:
                out.add(self.eggs, nest * LAND_SPECIES + aviary.eggs[nest], row=row)
