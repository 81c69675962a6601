"""How a pack is divided into the parts that are edited one at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from gamenight.common.text import shown_name
from gamenight.editor.nodes import DraftNode
from gamenight.editor.shapes import PICTURE_KEY, Shape
from gamenight.packs.schema import Place

GENERAL = "General"
CHECKLIST = "-checklist"  # the address of that page, which no key of a pack can have


class PackPart(NamedTuple):
    """What the editor shows in one form, such as a card.

    A part is everything inside its node, unless that is divided into parts, as the pack itself is.
    It then has only the node's single values, such as the pack's name or a board's picture.
    """

    node: DraftNode
    title: str
    address: str
    is_divided: bool = False

    @property
    def single_keys(self) -> list[str]:
        """The keys of its node that hold one value each, and no table or list."""
        return [key for key, shape in self.node.shape.keys.items() if _is_single(shape)]

    @property
    def value(self) -> object:
        value = self.node.value
        return {key: value.get(key) for key in self.single_keys} if self.is_divided else value

    @property
    def picture(self) -> str | None:
        """The name of its own picture, if it is a component that has one."""
        return (self.node.value or {}).get(PICTURE_KEY) if self.node.shape.is_a_component else None

    def holds(self, place: Place) -> bool:
        """Whether a place is edited in this part's form."""
        own = self.node.place
        if place[: len(own)] != own:
            return False
        return not self.is_divided or place == own or place[len(own)] in self.single_keys


class PartGroup(NamedTuple):
    """Parts that are listed under one heading, such as Cards."""

    title: str
    parts: list[PackPart]
    node: DraftNode | None = None  # the list, if the parts are its items


def _is_single(shape: Shape) -> bool:
    return not shape.holds_others and shape.kind != "union"


def sections_of(pack: DraftNode) -> list[PartGroup]:
    """Divide a pack into its parts, in groups."""
    general = PartGroup(GENERAL, [PackPart(pack, "Name and numbers", "", is_divided=True)])
    return [general, *_groups_in(pack, general)]


def _groups_in(node: DraftNode, loose: PartGroup) -> Iterator[PartGroup]:
    """Yield the groups inside a form. Any part that is not in a list is added to `loose`."""
    for inner in map(node.child, node.shape.keys):
        shape = inner.shape
        if _is_a_list_of_forms(inner):
            title = f"{node.shape.label} {shape.label.lower()}" if node.place else shape.label
            parts = [PackPart(item, _title(item), item.address) for item in inner.children()]
            yield PartGroup(title, parts, inner)
        elif _can_be_divided(inner):
            own = PartGroup(shape.label, [])
            if shape.is_a_component:
                own.parts.append(PackPart(inner, shape.label, inner.address, is_divided=True))
            lists = list(_groups_in(inner, own))
            if own.parts:
                yield own
            yield from lists
        elif not _is_single(inner.declared) or (node.place and not node.shape.is_a_component):
            title = f"{node.shape.label}, {shape.label}" if node.place else shape.label
            loose.parts.append(PackPart(inner, title, inner.address))


def _is_a_list_of_forms(node: DraftNode) -> bool:
    return node.declared.kind == "list" and node.shape.item.fitting(None).kind == "form"


def _can_be_divided(node: DraftNode) -> bool:
    if node.place in node.shape.hooks.edited_whole or node.shape.can_be_absent:
        return False
    if node.declared.kind == "union":  # another choice would give it other parts
        return False
    inside = list(map(node.child, node.shape.keys))
    return any(_is_a_list_of_forms(each) or each.shape.form for each in inside)


def _title(item: DraftNode) -> str:
    assert item.parent
    name = str(item.value.get("name") or item.value.get("id") or "").strip()
    title = shown_name(name[:60]) or item.shape.hooks.title(item.shape.form, item.value)[:60]
    return title or item.parent.shape.item_label(int(item.place[-1]))


def part_at(sections: list[PartGroup], address: str) -> PackPart | None:
    """The part with an address, or None."""
    return next((p for section in sections for p in section.parts if p.address == address), None)


def part_holding(sections: list[PartGroup], place: Place) -> PackPart:
    """The part that holds a place. For a list of parts, it is the last one in the list."""
    every = [part for section in sections for part in section.parts]
    for part in every:
        if part.holds(place):
            return part
    items = [part for section in sections if section.node for part in section.parts]
    in_that_list = [part for part in items if part.node.place[:-1] in (place, place[:-1])]
    return in_that_list[-1] if in_that_list else every[0]


def place_at(root: DraftNode, address: str) -> Place:
    """The place of the part with an address, or of the whole pack if there is no such part."""
    part = part_at(sections_of(root), address)
    return part.node.place if part else ()


def list_at(sections: list[PartGroup], address: str) -> PartGroup | None:
    """The list of parts with an address, or None."""
    return next((each for each in sections if each.node and each.node.address == address), None)
