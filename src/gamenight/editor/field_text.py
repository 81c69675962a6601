"""Converting between a value in a draft and the text of its field."""

import re

from gamenight.editor.nodes import DraftNode, EditConflict, matching_name
from gamenight.editor.shapes import Shape

# A menu of names sends this and an identity, so that a choice still holds after a renaming.
NAME_PREFIX = "id:"
# A union's menu sends this and a position, to choose a kind of value.
KIND_PREFIX = "as:"
_LONGEST_MENU = 40  # of numbers


def _as_text(value: object) -> str:
    if value is None or isinstance(value, dict | list):
        return ""
    return str(value).lower() if isinstance(value, bool) else str(value)


def kind_text(shape: Shape) -> str:
    """The choice in a union's menu that stands for one of its kinds."""
    return f"{KIND_PREFIX}{shape.kinds.index(shape)}"


def fits_in_a_menu(shape: Shape) -> bool:
    """Whether a menu could list every value of a shape."""
    return shape.kind in ("menu", "flag") or 0 < len(shape.numbers) <= _LONGEST_MENU


def field_text(node: DraftNode) -> str:
    """The text that a node's field shows, or the value of its chosen menu item."""
    shape, value = node.shape, node.value
    if shape.lead:
        return _as_text(node.word)
    if shape.kinds and shape.holds_others and value is not None:
        return kind_text(shape)
    if shape.names and not shape.holds_others:
        names = node.names_by_identity()
        name = None if value is None else matching_name(str(value), list(names.values()))
        return next((NAME_PREFIX + id for id in names if names[id] == name), _as_text(value))
    if shape.is_a_tick and value is None:
        return "false"
    shows_its_default = shape.kind in ("menu", "flag") or shape.kinds
    return _as_text(shape.default if value is None and shows_its_default else value)


def value_from(node: DraftNode, typed: str) -> object:
    """The value that some typed text stands for, or None to leave the value out.

    Text that is not a value of the right kind is kept as text, and is then shown as a fault.
    """
    shape = node.shape
    if not typed.strip():
        can_be_blank = isinstance(node.place[-1], int) or shape.kind == "text"
        return "" if shape.is_required and can_be_blank else None
    if shape.names and typed.startswith(NAME_PREFIX):
        if (name := node.names_by_identity().get(typed.removeprefix(NAME_PREFIX))) is None:
            raise EditConflict("What you chose has been removed from the pack.")
        return name
    number = typed.strip().replace("\N{MINUS SIGN}", "-")
    kinds = {each.kind for each in shape.kinds or [shape]}
    if "number" in kinds and re.fullmatch(r"[-+]?\d{1,9}", number):
        return int(number)
    if "flag" in kinds:
        return {"true": True, "false": False}.get(typed, typed)
    return typed


def field_holds(node: DraftNode, typed: str) -> bool:
    """Whether the field holds this text, or the same in another spelling, as 07 is 7."""
    if node.shape.kind == "number":
        typed = _as_text(value_from(node, typed))
    return field_text(node).split() == typed.split()
