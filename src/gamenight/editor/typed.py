"""A value as the text of its field, and back."""

import re

from gamenight.editor.spots import Conflict, Spot, meant

NAMED = "id:"  # a menu of names gives identities, so that a choice outlasts a renaming


def as_typed(value: object) -> str:
    if value is None or isinstance(value, dict | list):
        return ""
    return str(value).lower() if isinstance(value, bool) else str(value)


def shown_at(spot: Spot) -> str:
    shape, value = spot.shape, spot.value
    if shape.names and not shape.holds_others:
        names = spot.names_by_identity()
        name = None if value is None else meant(str(value), list(names.values()))
        return next((NAMED + id for id in names if names[id] == name), as_typed(value))
    return as_typed(shape.default if value is None and shape.kind in ("menu", "flag") else value)


def value_from(spot: Spot, typed: str) -> object:
    """None leaves it out. What is no value of its kind is kept as text, to be shown as a fault."""
    shape = spot.shape
    if not typed.strip():
        is_a_place_holder = isinstance(spot.place[-1], int) or shape.kind == "text"
        return "" if shape.is_required and is_a_place_holder else None
    if shape.names and typed.startswith(NAMED):
        if (name := spot.names_by_identity().get(typed.removeprefix(NAMED))) is None:
            raise Conflict("What you chose has been removed from the pack.")
        return name
    number = typed.strip().replace("\N{MINUS SIGN}", "-")
    if shape.kind == "number" and re.fullmatch(r"[-+]?\d{1,9}", number):
        return int(number)
    if shape.kind == "flag":
        return {"true": True, "false": False}.get(typed, typed)
    return typed


def reads(spot: Spot, typed: str) -> bool:
    """Whether the field holds this text, or the same in another spelling, as 07 is 7."""
    if spot.shape.kind == "number":
        typed = as_typed(value_from(spot, typed))
    return shown_at(spot).split() == typed.split()
