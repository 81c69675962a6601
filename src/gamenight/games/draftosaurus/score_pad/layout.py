"""A score pad in a browser, drawn with the same boards as a match."""

from collections import defaultdict
from typing import Any

from gamenight.games.draftosaurus.rules.components import MOST_PLAYERS
from gamenight.games.draftosaurus.rules.zoo import Zoo
from gamenight.games.draftosaurus.score_pad.stored import LONGEST_NAME, PadEntry, zoo_key
from gamenight.games.draftosaurus.score_pad.taps import put_tap, take_tap
from gamenight.games.draftosaurus.score_pad.zoos import PadZoos
from gamenight.games.draftosaurus.view import boards
from gamenight.games.draftosaurus.view.types import Part
from gamenight.games.draftosaurus.web import captions
from gamenight.games.draftosaurus.web.board_layout import BoardLayout, layout_of
from gamenight.games.draftosaurus.web.choices import ShownRefusal, ZooOffer
from gamenight.games.draftosaurus.web.zoo_layout import PlaceLayout, SeatZoo, ZooLayout, ZooSlot


def lay_out(pad_zoos: PadZoos) -> dict[str, Any]:
    """The variables of `pad.html`."""
    each_season = [layout_of(pad_zoos.printed, season) for season in range(len(pad_zoos.seasons))]
    board = each_season[pad_zoos.season]
    return {
        "pad_zoos": pad_zoos,
        "layout": {"board": board, "boards": each_season},
        "zoo": _TapTargets(pad_zoos, board).arrange(),
        "species": {each: captions.NAMES[each] for each in pad_zoos.species()},
        "counts": [sum(zoo.census) for zoo in pad_zoos.zoos],
        "has_entries": any(sum(zoo.census) for zoos in pad_zoos.seasons for zoo in zoos),
        "aside": pad_zoos.put_aside(),
        "all_names": pad_zoos.pad.shown_names(MOST_PLAYERS),
        "zoo_key": zoo_key,
        "longest_name": LONGEST_NAME,
    }


def as_a_table_file(pad_zoos: PadZoos) -> dict[str, object]:
    """The pad's zoos as a table file would give them, so that one piece of code scores both."""

    def zoo_in_a_file(season: int, zoo: Zoo) -> dict[str, object]:
        view = boards.zoo_view(pad_zoos.printed, season, zoo, pad_zoos.seasons[season])
        return {
            **{id: pen["dinosaurs"] for id, pen in view["pens"].items()},
            "river": view["river"]["dinosaurs"],
            "marina": {id: pool["plesiosaurs"] for id, pool in view["marina"].items()},
            "aviary": [id for id, perch in view["aviary"].items() if perch["taken"]],
        }

    keys = pad_zoos.printed.seasons if len(pad_zoos.seasons) > 1 else ["zoos"]
    return pad_zoos.pad.boards.model_dump() | {
        key: [zoo_in_a_file(season, zoo) for zoo in pad_zoos.seasons[season]]
        for season, key in enumerate(keys)
    }


class _TapTargets:
    """Arranges the drawn zoo, with a tap to add each species and to take each dinosaur back."""

    def __init__(self, pad_zoos: PadZoos, board: BoardLayout) -> None:
        self._pad_zoos, self._board = pad_zoos, board
        self._places = [p for species in pad_zoos.species() for p in pad_zoos.places_for(species)]
        self._undrawn: dict[tuple[str, str, str], list[int]] = defaultdict(list)
        for number in sorted(pad_zoos.counted, key=lambda n: self._space_of(pad_zoos.entries[n])):
            entry = pad_zoos.entries[number]
            self._undrawn[entry.part, entry.id, entry.species].append(number)

    def _space_of(self, place: PadEntry) -> int:
        """An entry's space in a pyramid. Any other place is drawn in the order it was filled."""
        return place.space if place.part == "pens" and self._board.pens[place.id].rows else 0

    def arrange(self) -> ZooLayout:
        pad_zoos, zoos = self._pad_zoos, self._pad_zoos.zoos
        view = boards.zoo_view(pad_zoos.printed, pad_zoos.season, zoos[pad_zoos.seat], zoos)
        bare = SeatZoo(self._board, {**view, "eggs": {}}, pad_zoos.seat).arranged()
        return bare._replace(
            pens={id: self._pen(id, pen) for id, pen in bare.pens.items()},
            river=self._water(bare.river, "river", "river", "the river"),
            segments={
                id: self._water(pool, "marina", id, self._board.segments[id]["name"])
                for id, pool in bare.segments.items()
            },
            perches={
                id: perch._replace(
                    slot=self._slot(perch.slot, ("aviary", id, 0), self._board.spaces[id]["name"])
                )
                for id, perch in bare.perches.items()
            },
        )

    def _pen(self, id: str, pen: PlaceLayout) -> PlaceLayout:
        name, is_by_space = self._board.pens[id].name, bool(self._board.pens[id].rows)
        slots = [
            self._slot(slot, ("pens", id, n), f"{name}, space {n + 1}" if is_by_space else name)
            for n, slot in enumerate(pen.slots)
        ]
        if is_by_space:
            return pen._replace(slots=slots)
        refusals = self._refusals([p for p in self._places if p[:2] == ("pens", id)])
        return pen._replace(slots=[slot._replace(refusals=[]) for slot in slots], refusals=refusals)

    def _water(self, water: PlaceLayout, part: Part, id: str, name: str) -> PlaceLayout:
        slots = [*(slot for slot in water.slots if slot.piece), ZooSlot(None, 0)]
        return water._replace(slots=[self._slot(slot, (part, id, 0), name) for slot in slots])

    def _slot(self, slot: ZooSlot, where: tuple[Part, str, int], name: str) -> ZooSlot:
        if piece := slot.piece:
            part, id, _ = where
            move = take_tap(self._pad_zoos, self._undrawn[part, id, piece.species].pop(0))
            label = f"Take the {captions.NAMES[piece.species]} back from {name}."
            return slot._replace(piece=piece._replace(taken_back_by=(move, label)))
        places = [place for place in self._places if place[:3] == where]
        offers = [self._offer(place, name) for place in places if not self._pad_zoos.refusal(place)]
        return slot._replace(offers=offers, refusals=self._refusals(places))

    def _offer(self, place: PadEntry, name: str) -> ZooOffer:
        gain = self._pad_zoos.gain(place)
        where = f"{'on' if place.part == 'aviary' else 'in'} {name}"
        label = f"Put a {captions.NAMES[place.species]} {where}: {captions.gain(gain)}."
        tap = put_tap(self._pad_zoos, place._replace(space=self._space_of(place)))
        return ZooOffer(place.species, tap, label, gain)

    def _refusals(self, places: list[PadEntry]) -> list[ShownRefusal]:
        return [
            ShownRefusal(place.species, why)
            for place in places
            if (why := self._pad_zoos.refusal(place))
        ]
