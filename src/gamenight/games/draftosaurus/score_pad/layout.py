"""A tapped pad as the table's own boards draw it."""

from collections import defaultdict
from typing import Any

from gamenight.engine.view import View
from gamenight.games.draftosaurus.browser import words
from gamenight.games.draftosaurus.browser.choices import Offer, Refusal
from gamenight.games.draftosaurus.browser.plan import Plan, plan_of
from gamenight.games.draftosaurus.browser.stock import Place, Slot, Stock, stock
from gamenight.games.draftosaurus.rules.components import MOST_PLAYERS
from gamenight.games.draftosaurus.rules.zoo import Zoo
from gamenight.games.draftosaurus.score_pad.stored import LONGEST_NAME, Placement, zoo_key
from gamenight.games.draftosaurus.score_pad.taps import put_tap, take_tap
from gamenight.games.draftosaurus.score_pad.zoos import Keeper
from gamenight.games.draftosaurus.view import boards


def lay_out(keeper: Keeper) -> dict[str, Any]:
    faces, season = keeper.faces, keeper.season
    printed = {
        "board": boards.board_sheet(faces, season),
        "aviary_values": boards.aviary_values(faces),
    }
    plan = plan_of({"season": faces.seasons[season], **printed})
    return {
        "keeper": keeper,
        "layout": {"plan": plan},
        "stock": _Lighting(keeper, plan).stock(),
        "species": {each: words.NAMES[each] for each in keeper.species()},
        "counts": [sum(zoo.census) for zoo in keeper.zoos],
        "has_entries": any(sum(zoo.census) for zoos in keeper.seasons for zoo in zoos),
        "aside": keeper.put_aside(),
        "all_names": keeper.pad.shown_names(MOST_PLAYERS),
        "zoo_key": zoo_key,
        "longest_name": LONGEST_NAME,
    }


def as_a_table_file(keeper: Keeper) -> View:
    def zoo_in_a_file(season: int, zoo: Zoo) -> View:
        sheet = boards.zoo_sheet(keeper.faces, season, zoo, keeper.seasons[season])
        return {
            **{id: pen["dinosaurs"] for id, pen in sheet["pens"].items()},
            "river": sheet["river"]["dinosaurs"],
            "marina": {id: pool["plesiosaurs"] for id, pool in sheet["marina"].items()},
            "aviary": [id for id, perch in sheet["aviary"].items() if perch["taken"]],
        }

    keys = keeper.faces.seasons if len(keeper.seasons) > 1 else ["zoos"]
    return keeper.pad.boards.model_dump() | {
        key: [zoo_in_a_file(season, zoo) for zoo in keeper.seasons[season]]
        for season, key in enumerate(keys)
    }


class _Lighting:
    """Adds to a zoo where each species may go, and how each dinosaur is taken back."""

    def __init__(self, keeper: Keeper, plan: Plan) -> None:
        self._keeper, self._plan = keeper, plan
        self._places = [p for species in keeper.species() for p in keeper.places_for(species)]
        self._undrawn: dict[tuple[str, str, str], list[int]] = defaultdict(list)
        for number in sorted(keeper.standing, key=lambda n: self._space_of(keeper.entries[n])):
            entry = keeper.entries[number]
            self._undrawn[entry.part, entry.id, entry.species].append(number)

    def _space_of(self, place: Placement) -> int:
        """Only a pyramid goes by space. Any other place is drawn in the order it was filled."""
        return place.space if place.part == "pens" and self._plan.pens[place.id].rows else 0

    def stock(self) -> Stock:
        keeper, zoos = self._keeper, self._keeper.zoos
        sheet = boards.zoo_sheet(keeper.faces, keeper.season, zoos[keeper.seat], zoos)
        bare = stock(self._plan, sheet | {"eggs": {}}, keeper.seat, False, None)
        return bare._replace(
            pens={id: self._pen(id, pen) for id, pen in bare.pens.items()},
            river=self._water(bare.river, "river", "river", "the river"),
            segments={
                id: self._water(pool, "marina", id, self._plan.segments[id]["name"])
                for id, pool in bare.segments.items()
            },
            perches={
                id: perch._replace(
                    slot=self._slot(perch.slot, ("aviary", id, 0), self._plan.spaces[id]["name"])
                )
                for id, perch in bare.perches.items()
            },
        )

    def _pen(self, id: str, pen: Place) -> Place:
        name, is_by_space = self._plan.pens[id].name, bool(self._plan.pens[id].rows)
        slots = [
            self._slot(slot, ("pens", id, n), f"{name}, space {n + 1}" if is_by_space else name)
            for n, slot in enumerate(pen.slots)
        ]
        if is_by_space:
            return pen._replace(slots=slots)
        refusals = self._refusals([p for p in self._places if p[:2] == ("pens", id)])
        return pen._replace(slots=[slot._replace(refusals=[]) for slot in slots], refusals=refusals)

    def _water(self, water: Place, part: str, id: str, name: str) -> Place:
        slots = [*(slot for slot in water.slots if slot.piece), Slot(None, 0, [], [])]
        return water._replace(slots=[self._slot(slot, (part, id, 0), name) for slot in slots])

    def _slot(self, slot: Slot, where: tuple[str, str, int], name: str) -> Slot:
        if piece := slot.piece:
            part, id, _ = where
            move = take_tap(self._keeper, self._undrawn[part, id, piece.species].pop(0))
            label = f"Take the {words.NAMES[piece.species]} back from {name}."
            return slot._replace(piece=piece._replace(taken_back_by=(move, label)))
        places = [place for place in self._places if place[:3] == where]
        offers = [self._offer(place, name) for place in places if not self._keeper.refusal(place)]
        return slot._replace(offers=offers, refusals=self._refusals(places))

    def _offer(self, place: Placement, name: str) -> Offer:
        gain = self._keeper.gain(place)
        where = f"{'on' if place.part == 'aviary' else 'in'} {name}"
        label = f"Put a {words.NAMES[place.species]} {where}: {words.gain(gain)}."
        tap = put_tap(self._keeper, place._replace(space=self._space_of(place)))
        return Offer(place.species, tap, label, gain)

    def _refusals(self, places: list[Placement]) -> list[Refusal]:
        return [
            Refusal(place.species, why) for place in places if (why := self._keeper.refusal(place))
        ]
