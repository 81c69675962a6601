"""A value as the text of its field, and back."""

import re

from gamenight.editor.nodes import DraftNode, EditConflict, matching_name

NAMED = "id:"  # a menu of names gives identities, so that a choice outlasts a renaming


def as_typed(value: object) -> str:
    if value is None or isinstance(value, dict | list):
        return ""
    return str(value).lower() if isinstance(value, bool) else str(value)


def shown_at(node: DraftNode) -> str:
    shape, value = node.shape, node.value
    if shape.names and not shape.holds_others:
        names = node.names_by_identity()
        name = None if value is None else matching_name(str(value), list(names.values()))
        return next((NAMED + id for id in names if names[id] == name), as_typed(value))
    return as_typed(shape.default if value is None and shape.kind in ("menu", "flag") else value)


def value_from(node: DraftNode, typed: str) -> object:
    """None leaves it out. What is no value of its kind is kept as text, to be shown as a fault."""
    shape = node.shape
    if not typed.strip():
        is_a_place_holder = isinstance(node.place[-1], int) or shape.kind == "text"
        return "" if shape.is_required and is_a_place_holder else None
    if shape.names and typed.startswith(NAMED):
        if (name := node.names_by_identity().get(typed.removeprefix(NAMED))) is None:
            raise EditConflict("What you chose has been removed from the pack.")
        return name
    number = typed.strip().replace("\N{MINUS SIGN}", "-")
    if shape.kind == "number" and re.fullmatch(r"[-+]?\d{1,9}", number):
        return int(number)
    if shape.kind == "flag":
        return {"true": True, "false": False}.get(typed, typed)
    return typed


def reads(node: DraftNode, typed: str) -> bool:
    """Whether the field holds this text, or the same in another spelling, as 07 is 7."""
    if node.shape.kind == "number":
        typed = as_typed(value_from(node, typed))
    return shown_at(node).split() == typed.split()
