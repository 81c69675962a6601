"""How a pack is divided into the parts that are edited one at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from gamenight.editor.nodes import DraftNode, matching_name
from gamenight.editor.shapes import as_shown
from gamenight.packs.schema import Place

GENERAL = "General"


class PackPart(NamedTuple):
    """The first is the pack's own few values. Any other is all that lies at its node."""

    node: DraftNode
    title: str
    address: str

    @property
    def own_keys(self) -> list[str]:
        return [key for key, shape in self.node.shape.keys.items() if not shape.holds_others]

    @property
    def value(self) -> object:
        value = self.node.value
        return value if self.node.place else {key: value.get(key) for key in self.own_keys}

    def holds(self, place: Place) -> bool:
        if own := self.node.place:
            return place[: len(own)] == own
        return not place or place[0] in self.own_keys


class PartGroup(NamedTuple):
    title: str
    parts: list[PackPart]
    node: DraftNode | None = None  # of the list, if its parts are a list's items


def sections_of(pack: DraftNode) -> list[PartGroup]:
    general = PartGroup(GENERAL, [PackPart(pack, "Name and numbers", "")])
    return [general, *_divided(pack, general)]


def _divided(node: DraftNode, loose: PartGroup) -> Iterator[PartGroup]:
    """What is not in a list joins the loose parts."""
    for inner in map(node.child, node.shape.keys):
        shape = inner.shape
        if _is_a_list_of_forms(inner):
            title = f"{node.shape.label} {shape.label.lower()}" if node.place else shape.label
            parts = [PackPart(item, _title(item), item.address) for item in inner.children()]
            yield PartGroup(title, parts, inner)
        elif _can_be_divided(inner):
            own = PartGroup(shape.label, [])
            lists = list(_divided(inner, own))
            yield from [own] * bool(own.parts) + lists
        elif shape.holds_others or node.place:
            title = f"{node.shape.label}, {shape.label}" if node.place else shape.label
            loose.parts.append(PackPart(inner, title, inner.address))


def _is_a_list_of_forms(node: DraftNode) -> bool:
    return node.shape.kind == "list" and node.shape.item.kind == "form"


def _can_be_divided(node: DraftNode) -> bool:
    if node.place in node.shape.hooks.edited_whole or node.shape.can_be_absent:
        return False
    inside = list(map(node.child, node.shape.keys))
    return any(_is_a_list_of_forms(each) or each.shape.form for each in inside)


def _title(item: DraftNode) -> str:
    assert item.parent
    name = str(item.value.get("name") or item.value.get("id") or "").strip()
    return as_shown(name[:60]) or item.parent.shape.item_label(int(item.place[-1]))


def part_at(sections: list[PartGroup], address: str) -> PackPart | None:
    return next((p for section in sections for p in section.parts if p.address == address), None)


def part_holding(sections: list[PartGroup], place: Place) -> PackPart:
    """For a list of parts, or a place past its end, it is the last of them."""
    every = [part for section in sections for part in section.parts]
    lists = (section for section in sections if section.node)
    alike = [
        p for section in lists for p in section.parts if p.node.place[:-1] in (place, place[:-1])
    ]
    return next((part for part in every if part.holds(place)), (alike or every[:1])[-1])


def place_at(root: DraftNode, address: str) -> Place:
    part = part_at(sections_of(root), address)
    return part.node.place if part else ()


def stand_ins(sections: list[PartGroup], shipped: list[PartGroup]) -> set[Place]:
    """The parts that are still as they were shipped, wherever they now come in their lists."""
    found = set()
    for section, original in zip(sections, shipped, strict=True):
        ours = [part for part in original.parts if _stands_in(part.node)]
        for part in section.parts:
            alike = [each for each in ours if section.node or each.node.place == part.node.place]
            is_the_same = any(each.value == part.value for each in alike)
            if is_the_same or _only_follows_a_new_name(part, alike):
                found.add(part.node.place)
    return found


def _only_follows_a_new_name(part: PackPart, shipped: list[PackPart]) -> bool:
    namesakes = (each for each in shipped if each.title == part.title)
    return any(_by_position(each.node) == _by_position(part.node) for each in namesakes)


def _by_position(node: DraftNode) -> object:
    """Its value, with each name that it refers to as that name's place in its list."""

    def position(name: object) -> object:
        names = node.names() if node.shape.names else []
        found = matching_name(str(name), names)
        return name if found is None else names.index(found)

    if not node.shape.holds_others:
        return position(node.value)
    is_by_name = node.shape.kind == "map"
    return {
        position(each.place[-1]) if is_by_name else each.place[-1]: _by_position(each)
        for each in node.children()
    }


def _stands_in(shipped: DraftNode) -> bool:
    printed = shipped.shape.hooks.from_the_rulebook
    return bool(shipped.place) and all(node.place not in printed for node in shipped.up_to_root())
