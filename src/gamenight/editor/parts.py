"""How a pack is divided into the parts that are edited one at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from gamenight.editor.shapes import as_shown
from gamenight.editor.spots import Spot, meant
from gamenight.packs.schema import Place

GENERAL = "General"


class Part(NamedTuple):
    """The first is the pack's own few values. Any other is all that lies at its spot."""

    spot: Spot
    title: str
    address: str

    @property
    def own_keys(self) -> list[str]:
        return [key for key, shape in self.spot.shape.keys.items() if not shape.holds_others]

    @property
    def value(self) -> object:
        value = self.spot.value
        return value if self.spot.place else {key: value.get(key) for key in self.own_keys}

    def holds(self, place: Place) -> bool:
        if own := self.spot.place:
            return place[: len(own)] == own
        return not place or place[0] in self.own_keys


class Section(NamedTuple):
    title: str
    parts: list[Part]
    spot: Spot | None = None  # of the list, if its parts are a list's items


def sections_of(pack: Spot) -> list[Section]:
    general = Section(GENERAL, [Part(pack, "Name and numbers", "")])
    return [general, *_divided(pack, general)]


def _divided(spot: Spot, loose: Section) -> Iterator[Section]:
    """What is not in a list joins the loose parts."""
    for inner in map(spot.child, spot.shape.keys):
        shape = inner.shape
        if _is_a_list_of_forms(inner):
            title = f"{spot.shape.label} {shape.label.lower()}" if spot.place else shape.label
            parts = [Part(item, _title(item), item.address) for item in inner.children()]
            yield Section(title, parts, inner)
        elif _can_be_divided(inner):
            own = Section(shape.label, [])
            lists = list(_divided(inner, own))
            yield from [own] * bool(own.parts) + lists
        elif shape.holds_others or spot.place:
            title = f"{spot.shape.label}, {shape.label}" if spot.place else shape.label
            loose.parts.append(Part(inner, title, inner.address))


def _is_a_list_of_forms(spot: Spot) -> bool:
    return spot.shape.kind == "list" and spot.shape.item.kind == "form"


def _can_be_divided(spot: Spot) -> bool:
    if spot.place in spot.shape.workshop.edited_whole or spot.shape.can_be_absent:
        return False
    inside = list(map(spot.child, spot.shape.keys))
    return any(_is_a_list_of_forms(each) or each.shape.form for each in inside)


def _title(item: Spot) -> str:
    assert item.parent
    name = str(item.value.get("name") or item.value.get("id") or "").strip()
    return as_shown(name[:60]) or item.parent.shape.item_label(int(item.place[-1]))


def part_at(sections: list[Section], address: str) -> Part | None:
    return next((p for section in sections for p in section.parts if p.address == address), None)


def part_holding(sections: list[Section], place: Place) -> Part:
    """For a list of parts, or a place past its end, it is the last of them."""
    every = [part for section in sections for part in section.parts]
    lists = (section for section in sections if section.spot)
    alike = [
        p for section in lists for p in section.parts if p.spot.place[:-1] in (place, place[:-1])
    ]
    return next((part for part in every if part.holds(place)), (alike or every[:1])[-1])


def place_at(whole: Spot, address: str) -> Place:
    part = part_at(sections_of(whole), address)
    return part.spot.place if part else ()


def stand_ins(sections: list[Section], shipped: list[Section]) -> set[Place]:
    """The parts that are still as they were shipped, wherever they now come in their lists."""
    found = set()
    for section, original in zip(sections, shipped, strict=True):
        ours = [part for part in original.parts if _stands_in(part.spot)]
        for part in section.parts:
            alike = [each for each in ours if section.spot or each.spot.place == part.spot.place]
            is_the_same = any(each.value == part.value for each in alike)
            if is_the_same or _only_follows_a_new_name(part, alike):
                found.add(part.spot.place)
    return found


def _only_follows_a_new_name(part: Part, shipped: list[Part]) -> bool:
    namesakes = (each for each in shipped if each.title == part.title)
    return any(_by_position(each.spot) == _by_position(part.spot) for each in namesakes)


def _by_position(spot: Spot) -> object:
    """Its value, with each name that it refers to as that name's place in its list."""

    def position(name: object) -> object:
        names = spot.names() if spot.shape.names else []
        found = meant(str(name), names)
        return name if found is None else names.index(found)

    if not spot.shape.holds_others:
        return position(spot.value)
    is_by_name = spot.shape.kind == "map"
    return {
        position(each.place[-1]) if is_by_name else each.place[-1]: _by_position(each)
        for each in spot.children()
    }


def _stands_in(shipped: Spot) -> bool:
    printed = shipped.shape.workshop.from_the_rulebook
    return bool(shipped.place) and all(spot.place not in printed for spot in shipped.outwards())
