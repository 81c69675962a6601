"""The changes that a form can make to a draft."""

import re
from contextlib import suppress
from copy import deepcopy
from typing import Literal

from gamenight.editor.shapes import DEEPEST
from gamenight.editor.spots import Spot, meant
from gamenight.engine.errors import GamenightError
from gamenight.engine.schema import Place
from gamenight.engine.text import numbered, slug

Verb = Literal["set", "add", "remove", "copy", "earlier", "later"]


def edit(spot: Spot, verb: Verb, typed: str = "") -> Place:
    """Change the draft in place. Gives where the thing that was changed now is."""
    items = spot.parent
    if not (items and items.shape.kind == "list" and items.shape.item.form):
        return _edit(spot, verb, typed)
    before, place = list(items.value), _edit(spot, verb, typed)
    _renumber(items, before)
    return place


def _renumber(items: Spot, before: list[object]) -> None:
    """What names an item by its number follows it, and goes with it."""
    now = {id(item): number for number, item in enumerate(items.value or (), 1)}
    moved = {number: now.get(id(item)) for number, item in enumerate(before, 1)}
    key = items.shape.workshop.numbered_in.get(items.shape.key)
    for numbers in (item.child(key) for item in items.children() if key and key in item.value):
        following = (moved.get(number, number) for number in numbers.value)
        numbers.put([number for number in following if number is not None])


def _edit(spot: Spot, verb: Verb, typed: str) -> Place:
    shape, parent = spot.shape, spot.parent
    is_an_item = bool(parent and parent.shape.kind == "list")
    match verb:
        case "set" if not shape.holds_others and shape.kind != "fixed":
            _set(spot, typed)
        case "add" if shape.kind == "list":
            return _start(_room_in(spot)).place
        case "add" if shape.kind == "form" and spot.value is None:
            _start(spot)
        case "remove" if is_an_item or shape.can_be_absent:
            _remove(spot)
        case "copy" if parent and is_an_item:
            return _copy(spot, parent)
        case "earlier" | "later" if parent and is_an_item:
            items, at = parent.value, int(spot.place[-1])
            to = min(max(at + (1 if verb == "later" else -1), 0), len(items) - 1)
            items.insert(to, items.pop(at))
            return (*parent.place, to)
        case _:
            raise GamenightError("That cannot be done here. Reload the page.")
    return spot.place


def value_from(spot: Spot, typed: str) -> object:
    """None leaves it out. What is no value of its kind is kept as text, to be shown as a fault."""
    shape = spot.shape
    if not typed.strip():
        is_a_place_holder = isinstance(spot.place[-1], int) or shape.kind == "text"
        return "" if shape.is_required and is_a_place_holder else None
    number = typed.strip().replace("\N{MINUS SIGN}", "-")
    if shape.kind == "number" and re.fullmatch(r"[-+]?\d{1,9}", number):
        return int(number)
    if shape.kind == "flag":
        return {"true": True, "false": False}.get(typed, typed)
    return typed


def _set(spot: Spot, typed: str) -> None:
    value = value_from(spot, typed)
    if value is None or (value == spot.shape.default and spot.shape.kind in ("flag", "menu")):
        spot.remove()
    elif spot.shape.kind == "text" and not spot.shape.names:
        _rename(spot, str(value))
    else:
        spot.put(value)
    if spot.shape.kind in ("menu", "flag"):
        for inner in next(each for each in spot.outwards() if each.shape.form).and_all_inside():
            _settle(inner, but_not=spot.place)
    elif spot.parent and spot.shape.kind == "number":
        _drop_what_is_unused(spot.parent, but_not=spot.place)


def _drop_what_is_unused(form: Spot, but_not: Place) -> None:
    for key in form.shape.keys.keys() & form.narrowing().unused:
        if (spot := form.child(key)).place != but_not:
            spot.remove()


def _settle(form: Spot, but_not: Place = ()) -> None:
    """Bring a form's other values into line with what has been chosen."""
    narrowing = form.narrowing()
    _drop_what_is_unused(form, but_not)
    for key, among in narrowing.choices.items():
        spot = form.child(key)
        if spot.place != but_not and spot.value is not None and spot.value not in among:
            _start(spot)
    for key in narrowing.needed:
        spot = form.child(key)
        if spot.place != but_not and spot.value is None and key not in narrowing.unused:
            _start(spot)


def _room_in(items: Spot) -> Spot:
    length, most = len(items.value or ()), items.shape.most
    if most is not None and length >= most:
        raise GamenightError(f"{items.shape.label}: the limit is {most}. Remove one first.")
    return items.child(length)


def _start(spot: Spot) -> Spot:
    """Put a value there that is as near to playable as can be told."""
    assert spot.parent
    if len(spot.place) > DEEPEST:
        raise GamenightError("That is nested too deep. Simplify it.")
    shape, narrowing = spot.shape, spot.parent.narrowing()
    if shape.key in narrowing.starters:
        spot.put(deepcopy(narrowing.starters[shape.key]))
    elif shape.kind == "form":
        spot.put(deepcopy(shape.workshop.starters.get(shape.form, {})))
        for key, inner in shape.keys.items():
            if inner.is_required and key not in spot.value:
                _start(spot.child(key))
        _settle(spot)
    elif shape.kind == "list":
        spot.put([])
        for _ in range(max(shape.least, 1)):
            _start(_room_in(spot))
    elif shape.kind == "map":
        spot.put({})
    elif shape.kind == "menu":
        spot.put(next(iter(narrowing.choices.get(shape.key, shape.choices))))
    elif shape.kind == "number":
        spot.put(max(shape.least, 1))
    elif shape.kind == "flag":
        spot.put(False)
    elif shape.names:
        spot.put(_unchosen_name(spot))
    else:
        spot.put(_free_name(spot, f"New {_noun_for(spot)}"))
    return spot


def _noun_for(name: Spot) -> str:
    assert name.parent
    holder = name.parent.parent if name.parent.shape.form else name.parent
    is_listed = holder and holder.shape.kind == "list"
    return holder.shape.noun if holder and is_listed else name.parent.shape.label.lower()


def _unchosen_name(spot: Spot) -> str:
    assert spot.parent
    names = spot.names()
    chosen = spot.parent.value or () if spot.parent.shape.kind == "list" else ()
    return next((name for name in names if name not in chosen), "")


def _whole(spot: Spot) -> Spot:
    *_, pack = spot.outwards()
    return pack


def _free_name(spot: Spot, name: str) -> str:
    namesakes = (each for each in _whole(spot).and_all_inside() if each.shape.key == spot.shape.key)
    taken = {slug(each.value) for each in namesakes if isinstance(each.value, str)}
    return next(each for each in numbered(name) if slug(each) not in taken)


def _copy(item: Spot, items: Spot) -> Place:
    _room_in(items)
    at = int(item.place[-1]) + 1
    items.value.insert(at, deepcopy(item.value))
    copy = items.child(at)
    for name in map(copy.child, copy.shape.keys.keys() & {"name", "id"}):
        name.put(_free_name(name, str(name.value or "")))
    return copy.place


def _references_to(name: Spot) -> list[Spot]:
    return [
        spot
        for spot in _whole(name).and_all_inside()
        if spot.shape.names
        and spot.shape.kind != "list"
        and any(each.place == name.place for each in spot.named())
    ]


def _rename(name: Spot, new: str) -> None:
    """Whatever chose the old name follows it."""
    old, references = str(name.value or ""), _references_to(name)
    if references:
        names = references[0].names()
        others = list(names)
        with suppress(ValueError):
            others.remove(old)
        while new in others:  # a fault, but the two can still be told apart
            new += " "
    for spot in references:
        if spot.shape.kind == "map":
            spot.put({new if meant(k, names) == old else k: v for k, v in spot.value.items()})
        elif meant(str(spot.value), names) == old:
            spot.put(new)
    name.put(new)


def _remove(spot: Spot) -> None:
    """A map's entry for a name goes with it. Any other reference stays, as a fault to mend."""
    if spot.shape.kind == "text":
        for each in _references_to(spot):
            if each.shape.kind == "map":
                names = each.names()
                each.put({k: v for k, v in each.value.items() if meant(k, names) != spot.value})
    spot.remove()
