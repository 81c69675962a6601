"""One zoo's dinosaurs, set out on the plan, with what may be played there."""

from collections import Counter
from typing import NamedTuple

from gamenight.common.text import counted, listed
from gamenight.engine.view import View
from gamenight.games.draftosaurus.browser import words
from gamenight.games.draftosaurus.browser.choices import Choices, Offer, Refusal
from gamenight.games.draftosaurus.browser.plan import RIVER, Pen, Plan

_FEWEST_SPACES = 3  # drawn in a pen that has no limit


class Piece(NamedTuple):
    species: str
    key: str
    origins: str = ""
    secret: str = ""  # for a pick that is not yet revealed, its help
    taken_back_by: tuple[str, str] | None = None  # on the score pad: a tap and its label


class Slot(NamedTuple):
    piece: Piece | None
    value: int
    offers: list[Offer]
    refusals: list[Refusal]


class Place(NamedTuple):
    """A pen, the river or a segment of the Marina."""

    contents: str
    points: int
    slots: list[Slot]
    refusals: list[Refusal]
    has_bonus: bool = False


class Perch(NamedTuple):
    help: str
    slot: Slot
    is_open: bool
    points: int
    egg: Piece | None


class Stock(NamedTuple):
    pens: dict[str, Place]
    river: Place
    segments: dict[str, Place]
    perches: dict[str, Perch]
    open_bridge: str | None
    swims: list[Offer]


def stock(plan: Plan, zoo: View, seat: int, is_over: bool, choices: View | None) -> Stock:
    return _Keeper(plan, zoo, seat, is_over, choices).stock()


class SeatZoo(NamedTuple):
    """All that one seat's zoo is drawn from. It is set out only if no drawing of it is cached."""

    plan: Plan
    zoo: View
    seat: int
    is_over: bool
    choices: View | None

    def stock(self) -> Stock:
        return stock(*self)


def piece_key(seat: int, place: str, nth: int | str) -> str:
    return f"{seat}:{place}:{nth}"


def quarantine_keys(plan: Plan, seat: int) -> list[str]:
    return [piece_key(seat, pen.id, 0) for pen in plan.pens.values() if pen.rule == "quarantine"]


class _Keeper:
    def __init__(
        self, plan: Plan, zoo: View, seat: int, is_over: bool, choices: View | None
    ) -> None:
        self._plan = plan
        self._zoo = zoo
        self._seat = seat
        self._is_mine = choices is not None
        self._choices = Choices(plan, choices)
        self._released = quarantine_keys(plan, seat) if is_over else []

    def stock(self) -> Stock:
        return Stock(
            {key: self._pen(pen) for key, pen in self._plan.pens.items()},
            self._river(),
            {key: self._segment(key, printed) for key, printed in self._plan.segments.items()},
            {key: self._perch(key, printed) for key, printed in self._plan.spaces.items()},
            self._choices.open_bridge,
            self._choices.swims(),
        )

    def _placed(self, species: str, place: str, nth: int | str) -> Piece:
        mine = ["pick", f"held-{species}"] if self._is_mine else []
        origins = "|".join([*mine, *self._released, f"hand-{self._seat}"])
        return Piece(species, piece_key(self._seat, place, nth), origins)

    def _free_slot(self, place: str, name: str, value: int = 0, is_a_perch: bool = False) -> Slot:
        species, piece = self._choices.picked_for(place, is_a_perch), None
        if species:
            secret = f"Your pick, still secret: {words.NAMES[species]} to {name}."
            piece = Piece(species, "pick", f"held-{species}", secret)
        return Slot(piece, value, self._choices.offers(place, is_a_perch), [])

    def _pen(self, pen: Pen) -> Place:
        herd = self._zoo["pens"][pen.id]
        dinosaurs, points = herd["dinosaurs"], herd["points"] + herd["trex_bonus"]
        slots = []
        for nth in range(pen.holds or max(len(dinosaurs) + 1, _FEWEST_SPACES)):
            value = pen.values[nth] if pen.values else 0
            if nth < len(dinosaurs) and dinosaurs[nth]:
                slots.append(Slot(self._placed(dinosaurs[nth], pen.id, nth), value, [], []))
            elif pen.rows:
                space = f"{pen.id} {nth + 1}"
                slot = self._free_slot(space, f"{pen.name}, space {nth + 1}", value)
                slots.append(slot._replace(refusals=self._choices.refusals(space)))
            elif nth == len(dinosaurs):
                slots.append(self._free_slot(pen.id, pen.name, value))
            else:
                slots.append(Slot(None, value, [], []))
        contents = words.contents(
            pen.name, dinosaurs, points, pen.rule in ("pyramid", "alternating")
        )
        return Place(
            contents, points, slots, self._choices.refusals(pen.id), herd["trex_bonus"] > 0
        )

    def _river(self) -> Place:
        river = self._zoo["river"]
        seen: Counter[str] = Counter()
        slots = []
        for species in river["dinosaurs"]:
            slots.append(Slot(self._placed(species, RIVER, f"{species}{seen[species]}"), 0, [], []))
            seen[species] += 1
        contents = words.contents("River", river["dinosaurs"], river["points"])
        return Place(contents, river["points"], [*slots, self._free_slot(RIVER, "the river")], [])

    def _segment(self, key: str, printed: View) -> Place:
        pool, after = self._zoo["marina"][key], printed["after"]
        upstream = piece_key(self._seat, after, "plesiosaur0")
        count = pool["plesiosaurs"]
        pieces = [
            Piece("plesiosaur", piece_key(self._seat, key, f"plesiosaur{n}"), upstream)
            for n in range(count)
        ]
        if key == self._choices.open_bridge:
            secret = f"Your pick, still secret: a Plesiosaur to {printed['name']}."
            pieces += [
                Piece("plesiosaur", piece_key(self._seat, key, f"plesiosaur{n}"), upstream, secret)
                for n in range(count, count + self._choices.swimmers)
            ]
        contents = words.contents(printed["name"], ["plesiosaur"] * count, pool["points"])
        return Place(contents, pool["points"], [Slot(piece, 0, [], []) for piece in pieces], [])

    def _perch(self, key: str, printed: View) -> Perch:
        perch, eggs = self._zoo["aviary"][key], self._zoo["eggs"]
        text = f"{printed['name']}, on mountain {printed['mountain']}: {printed['text']}."
        slot = self._free_slot(key, printed["name"], is_a_perch=True)
        why = ""
        if perch["taken"]:
            slot = Slot(self._placed("pterodactyl", key, "perch"), 0, [], [])
            why = "a Pterodactyl is already there"
            text += f" A Pterodactyl is here; {counted(perch['points'], 'point')}."
        elif not perch["open"]:
            why = f"it needs a Pterodactyl on mountain {listed(printed['bridges'], 'or')} first"
            text += f" {why[0].upper()}{why[1:]}."
        if why and self._choices.can_fly:
            slot = slot._replace(refusals=[Refusal("pterodactyl", why)])
        egg = None
        if key in eggs:
            egg = Piece(eggs[key] or "egg", piece_key(self._seat, key, "egg"))
            text += f" The Egg holds a {words.NAMES[eggs[key]]}." if eggs[key] else ""
        return Perch(text, slot, perch["open"], perch["points"], egg)
