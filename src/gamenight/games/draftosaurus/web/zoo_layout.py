"""One zoo's dinosaurs, arranged on the boards, with the moves that may be made there."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gamenight.common.text import counted, listed
from gamenight.games.draftosaurus.view.refusals import PERCH_TAKEN, WhyNot
from gamenight.games.draftosaurus.view.types import PrintedSegmentView, ZooView
from gamenight.games.draftosaurus.web import captions
from gamenight.games.draftosaurus.web.board_layout import RIVER, BoardLayout, PenLayout, SpaceLayout
from gamenight.games.draftosaurus.web.choices import (
    NO_CHOICES,
    THE_RIVER,
    ChoicesView,
    Destination,
    ShownRefusal,
    ZooChoices,
    ZooOffer,
)
from gamenight.games.draftosaurus.web.tallies import Tallies

_FEWEST_SPACES = 3  # drawn in a pen that has no limit


class DinosaurPiece(NamedTuple):
    """A dinosaur or an Egg as it is drawn."""

    species: str
    key: str  # by which the page follows the piece from one drawing to the next
    origins: str = ""  # the keys of the pieces that it may glide in from
    secret: str = ""  # for a pick that is not yet revealed, its help
    taken_back_by: tuple[str, str] | None = None  # on the score pad: a tap and its label


class ZooSlot(NamedTuple):
    """One space, with its dinosaur or else the moves that would fill it."""

    piece: DinosaurPiece | None
    value: int
    offers: Sequence[ZooOffer] = ()
    refusals: Sequence[ShownRefusal] = ()


class PlaceLayout(NamedTuple):
    """A pen, the river or a segment of the Marina. With tuples, its drawing is found quickest."""

    contents: str
    points: int
    slots: Sequence[ZooSlot]
    refusals: Sequence[ShownRefusal]
    bonus: int = 0  # for a T-Rex; the score sheet lists it apart from the points
    tallies: tuple[tuple[str, str], ...] = ()  # a species, and how the other zoos stand in it
    openers: tuple[str, ...] = ()  # the species on offer that would open a segment's bridge

    @property
    def has_offers(self) -> bool:
        return any(slot.offers for slot in self.slots)


class PerchLayout(NamedTuple):
    """One space of a player's Aviary."""

    help: str
    slot: ZooSlot
    is_open: bool
    points: int
    egg: DinosaurPiece | None


class ZooLayout(NamedTuple):
    """All that stands on one player's boards, by each place's id."""

    pens: dict[str, PlaceLayout]
    river: PlaceLayout
    segments: dict[str, PlaceLayout]
    perches: dict[str, PerchLayout]
    open_bridge: str | None
    swims: tuple[ZooOffer, ...]


class SeatZoo(NamedTuple):
    """All that one seat's zoo is drawn from. It is arranged only if no drawing of it is cached."""

    board: BoardLayout
    zoo: ZooView
    seat: int
    is_over: bool = False
    choices: ChoicesView | None = None  # only in the viewer's own zoo
    is_past: bool = False  # of an earlier season, so that its pieces are not the present ones
    tallies: Tallies | None = None  # only in the viewer's own zoo

    def arranged(self) -> ZooLayout:
        return _ZooArranger(*self).arrange()


def piece_key(owner: int | str, place: str, nth: int | str) -> str:
    return f"{owner}:{place}:{nth}"


def quarantine_keys(board: BoardLayout, seat: int) -> list[str]:
    return [piece_key(seat, pen.id, 0) for pen in board.pens.values() if pen.rule == "quarantine"]


class _ZooArranger:
    """Turns one zoo of a view into a `ZooLayout`."""

    def __init__(
        self,
        board: BoardLayout,
        zoo: ZooView,
        seat: int,
        is_over: bool,
        choices: ChoicesView | None,
        is_past: bool,
        tallies: Tallies | None,
    ) -> None:
        self._board = board
        self._zoo = zoo
        self._seat = seat
        self._owner = f"{board.season}{seat}" if is_past else seat
        self._tallies = tallies or {}
        self._is_mine = choices is not None
        self._choices = ZooChoices(board, choices or NO_CHOICES)
        self._released = quarantine_keys(board, seat) if is_over else []

    def arrange(self) -> ZooLayout:
        return ZooLayout(
            {key: self._pen(pen) for key, pen in self._board.pens.items()},
            self._river(),
            {key: self._segment(key, printed) for key, printed in self._board.segments.items()},
            {key: self._perch(key, printed) for key, printed in self._board.spaces.items()},
            self._choices.open_bridge,
            tuple(self._choices.swims()),
        )

    def _placed(self, species: str, place: str, nth: int | str) -> DinosaurPiece:
        mine = ["pick", f"held-{species}"] if self._is_mine else []
        origins = "|".join([*mine, *self._released, f"hand-{self._seat}"])
        return DinosaurPiece(species, piece_key(self._owner, place, nth), origins)

    def _free_slot(self, where: Destination, name: str, value: int = 0) -> ZooSlot:
        """A space that can be filled next, with its offers or the seat's secret pick."""
        species, piece = self._choices.picked_for(where), None
        if species:
            secret = f"Your pick, still secret: {captions.NAMES[species]} to {name}."
            piece = DinosaurPiece(species, "pick", f"held-{species}", secret)
        return ZooSlot(piece, value, self._choices.offers(where))

    def _pen(self, pen: PenLayout) -> PlaceLayout:
        herd = self._zoo["pens"][pen.id]
        dinosaurs, points, bonus = herd["dinosaurs"], herd["points"], herd["trex_bonus"]
        slots = []
        for nth in range(pen.holds or max(len(dinosaurs) + 1, _FEWEST_SPACES)):
            value = pen.values[nth] if pen.values else 0
            if nth < len(dinosaurs) and (species := dinosaurs[nth]):
                slots.append(ZooSlot(self._placed(species, pen.id, nth), value))
            elif pen.rows:
                space = nth + 1
                slot = self._free_slot(("pens", pen.id, space), f"{pen.name}, space {space}", value)
                slots.append(slot._replace(refusals=self._choices.refusals(pen.id, space)))
            elif nth == len(dinosaurs):
                slots.append(self._free_slot(("pens", pen.id, None), pen.name, value))
            else:
                slots.append(ZooSlot(None, value))
        in_order = pen.rule in ("pyramid", "alternating")
        contents = captions.contents(pen.name, dinosaurs, points, in_order, bonus)
        return PlaceLayout(
            contents,
            points,
            tuple(slots),
            self._choices.refusals(pen.id),
            bonus,
            tuple(self._tallies.get(pen.id, {}).items()),
        )

    def _river(self) -> PlaceLayout:
        river = self._zoo["river"]
        seen: Counter[str] = Counter()
        slots = []
        for species in river["dinosaurs"]:
            slots.append(ZooSlot(self._placed(species, RIVER, f"{species}{seen[species]}"), 0))
            seen[species] += 1
        contents = captions.contents("River", river["dinosaurs"], river["points"])
        free = self._free_slot(THE_RIVER, "the river")
        return PlaceLayout(contents, river["points"], (*slots, free), ())

    def _segment(self, key: str, printed: PrintedSegmentView) -> PlaceLayout:
        pool, after = self._zoo["marina"][key], printed["after"]
        upstream = piece_key(self._owner, after, "plesiosaur0")
        count = pool["plesiosaurs"]
        pieces = [
            DinosaurPiece("plesiosaur", piece_key(self._owner, key, f"plesiosaur{n}"), upstream)
            for n in range(count)
        ]
        if key == self._choices.open_bridge:
            secret = f"Your pick, still secret: a Plesiosaur to {printed['name']}."
            pieces += [
                DinosaurPiece(
                    "plesiosaur", piece_key(self._owner, key, f"plesiosaur{n}"), upstream, secret
                )
                for n in range(count, count + self._choices.swimmers)
            ]
        contents = captions.contents(printed["name"], ["plesiosaur"] * count, pool["points"])
        slots = tuple([ZooSlot(piece, 0) for piece in pieces])
        return PlaceLayout(contents, pool["points"], slots, (), openers=self._choices.openers(key))

    def _perch(self, key: str, printed: SpaceLayout) -> PerchLayout:
        perch, eggs = self._zoo["aviary"][key], self._zoo["eggs"]
        rule = printed["wording"] or f"{printed['text']}."
        text = f"{printed['name']}, on mountain {printed['mountain']}: {rule}"
        slot, why = self._free_slot(("aviary", key, None), printed["name"]), None
        if perch["taken"]:
            slot, why = ZooSlot(self._placed("pterodactyl", key, "perch"), 0), PERCH_TAKEN
            text += " A Pterodactyl is here."
            if printed["effect"] in ("neighbour", "species"):
                text += f" It scores {counted(perch['points'], 'point')} so far."
        elif not perch["open"]:
            needs = f"needs a Pterodactyl on mountain {listed(printed['opened_from'], 'or')} first"
            why = WhyNot("mountain_closed", f"it {needs}")
            text += f" It {needs}."
        if why and self._choices.has_a_pterodactyl:
            slot = slot._replace(refusals=(ShownRefusal("pterodactyl", why),))
        egg = None
        if key in eggs:
            egg = DinosaurPiece(eggs[key] or "egg", piece_key(self._owner, key, "egg"))
            if species := eggs[key]:
                text += f" The Egg holds a {captions.NAMES[species]}."
        return PerchLayout(text, slot, perch["open"], perch["points"], egg)
