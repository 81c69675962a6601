"""The changes that a form can make to a draft."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from typing import Literal

from gamenight.common.errors import GamenightError
from gamenight.editor.aside import note_as_entered, settling_around
from gamenight.editor.spots import Spot, meant
from gamenight.editor.starters import free_name, room_in, start
from gamenight.editor.typed import value_from
from gamenight.packs.schema import Place

Verb = Literal["set", "add", "remove", "copy", "earlier", "later"]


def edit(spot: Spot, verb: Verb, typed: str, seed: str) -> Place:
    """Change the draft in place. Gives where the thing that was changed now is.

    Whatever it adds has an identity made from the seed, which no other edit may share.
    """
    note_as_entered(spot)
    items = spot.parent
    if items and items.shape.kind == "list" and items.shape.item.form:
        before, place = list(items.value), _edit(spot, verb, typed)
        _renumber(items, before)
    else:
        place = _edit(spot, verb, typed)
    spot.all_notes.identify_new_items(seed)
    return place


def _renumber(items: Spot, before: list[object]) -> None:
    """What names an item by its number follows it, and goes with it."""
    now = {id(item): number for number, item in enumerate(items.value or (), 1)}
    moved = {number: now.get(id(item)) for number, item in enumerate(before, 1)}
    key = items.shape.workshop.numbered_in.get(items.shape.key)
    for numbers in (item.child(key) for item in items.children() if key and key in item.value):
        for number in reversed(numbers.children()):
            if (following := moved.get(number.value, number.value)) is None:
                number.remove()
            else:
                number.put(following)


def _edit(spot: Spot, verb: Verb, typed: str) -> Place:
    shape, parent = spot.shape, spot.parent
    is_an_item = bool(parent and parent.shape.kind == "list")
    match verb:
        case "set" if shape.kind == "text":
            _set(spot, typed)
        case "set" if shape.kind in ("menu", "flag", "number"):
            with settling_around(spot):
                _set(spot, typed)
        case "add" if shape.kind == "list":
            return start(room_in(spot)).place
        case "add" if shape.kind == "form" and spot.value is None:
            start(spot)
        case "remove" if is_an_item or shape.can_be_absent:
            _remove(spot)
        case "copy" if parent and is_an_item:
            return _copy(spot, parent)
        case "earlier" | "later" if parent and is_an_item:
            at = int(spot.place[-1])
            to = min(max(at + (1 if verb == "later" else -1), 0), len(parent.value) - 1)
            return parent.insert(to, *parent.pop(at)).place
        case _:
            raise GamenightError("That cannot be done here.")
    return spot.place


def _set(spot: Spot, typed: str) -> None:
    value = value_from(spot, typed)
    if spot.shape.kind == "text" and not spot.shape.names and value is not None:
        _rename(spot, str(value))
    elif value is None or (value == spot.shape.default and spot.shape.kind in ("flag", "menu")):
        spot.remove()
    else:
        spot.put(value)


def _copy(item: Spot, items: Spot) -> Place:
    room_in(items)
    notes = replace(deepcopy(item.notes), id="")
    copy = items.insert(int(item.place[-1]) + 1, deepcopy(item.value), notes)
    for name in map(copy.child, copy.shape.keys.keys() & {"name", "id"}):
        name.put(free_name(name, str(name.value or "")))
    return copy.place


def _references_to(name: Spot) -> list[Spot]:
    return [
        spot
        for spot in name.whole.and_all_inside()
        if spot.shape.names
        and spot.shape.kind != "list"
        and any(each.place == name.place for each in spot.named())
    ]


def _row_for(name: Spot, rows: Spot) -> Spot | None:
    """The entry for this name in a map, if it has one."""
    item = next(each for each in name.outwards() if isinstance(each.place[-1], int))
    row = rows.by_identity().get(item.notes.id)
    return row if row and row.value is not None else None


def _names_chosen_at(reference: Spot) -> list[str]:
    return list(reference.value) if reference.shape.kind == "map" else [str(reference.value)]


def _rename(name: Spot, new: str) -> None:
    """Whatever chose the old name follows it."""
    old, references = str(name.value or ""), _references_to(name)
    maps = [spot for spot in references if spot.shape.kind == "map"]
    rows = [(each.value, row.place[-1]) for each in maps if (row := _row_for(name, each))]
    if references:
        names = references[0].names()
        taken = list(names)
        with suppress(ValueError):
            taken.remove(old)
        taken += [key for entries, own in rows for key in entries if key != own]
        spellings = (word for spot in references for word in _names_chosen_at(spot))
        taken += [word for word in spellings if meant(word, names) not in (None, old)]
        while new in taken:  # a fault, but the two can still be told apart
            new += " "
    for entries, own in rows:
        renamed = {new if key == own else key: value for key, value in entries.items()}
        entries.clear()
        entries.update(renamed)
    for spot in references:
        if spot.shape.kind != "map" and meant(str(spot.value), names) == old:
            spot.put(new)
    name.put(new)


def _remove(spot: Spot) -> None:
    """A map's entry for a name goes with it. Any other reference stays, as a fault to mend."""
    for each in _references_to(spot) if spot.shape.kind == "text" else ():
        if each.shape.kind == "map" and (row := _row_for(spot, each)):
            row.remove()
    spot.remove()
