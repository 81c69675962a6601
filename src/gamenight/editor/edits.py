"""The changes that a form can make to a draft."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from typing import Literal

from gamenight.common.errors import GamenightError
from gamenight.editor.field_text import value_from
from gamenight.editor.hidden_values import note_as_entered, settling_around
from gamenight.editor.new_values import free_name, room_in, start
from gamenight.editor.nodes import DraftNode, matching_name
from gamenight.packs.schema import Place

Verb = Literal["set", "add", "remove", "copy", "earlier", "later"]


def edit(node: DraftNode, verb: Verb, typed: str, seed: str) -> Place:
    """Change the draft in place. Gives where the thing that was changed now is.

    Whatever it adds has an identity made from the seed, which no other edit may share.
    """
    note_as_entered(node)
    items = node.parent
    if items and items.shape.kind == "list" and items.shape.item.form:
        before, place = list(items.value), _edit(node, verb, typed)
        _renumber(items, before)
    else:
        place = _edit(node, verb, typed)
    node.all_notes.identify_new_items(seed)
    return place


def _renumber(items: DraftNode, before: list[object]) -> None:
    """What names an item by its number follows it, and goes with it."""
    now = {id(item): number for number, item in enumerate(items.value or (), 1)}
    moved = {number: now.get(id(item)) for number, item in enumerate(before, 1)}
    key = items.shape.hooks.numbered_in.get(items.shape.key)
    for numbers in (item.child(key) for item in items.children() if key and key in item.value):
        for number in reversed(numbers.children()):
            if (following := moved.get(number.value, number.value)) is None:
                number.remove()
            else:
                number.put(following)


def _edit(node: DraftNode, verb: Verb, typed: str) -> Place:
    shape, parent = node.shape, node.parent
    is_an_item = bool(parent and parent.shape.kind == "list")
    match verb:
        case "set" if shape.kind == "text":
            _set(node, typed)
        case "set" if shape.kind in ("menu", "flag", "number"):
            with settling_around(node):
                _set(node, typed)
        case "add" if shape.kind == "list":
            return start(room_in(node)).place
        case "add" if shape.kind == "form" and node.value is None:
            start(node)
        case "remove" if is_an_item or shape.can_be_absent:
            _remove(node)
        case "copy" if parent and is_an_item:
            return _copy(node, parent)
        case "earlier" | "later" if parent and is_an_item:
            at = int(node.place[-1])
            to = min(max(at + (1 if verb == "later" else -1), 0), len(parent.value) - 1)
            return parent.insert(to, *parent.pop(at)).place
        case _:
            raise GamenightError("That cannot be done here.")
    return node.place


def _set(node: DraftNode, typed: str) -> None:
    value = value_from(node, typed)
    if node.shape.kind == "text" and not node.shape.names and value is not None:
        _rename(node, str(value))
    elif value is None or (value == node.shape.default and node.shape.kind in ("flag", "menu")):
        node.remove()
    else:
        node.put(value)


def _copy(item: DraftNode, items: DraftNode) -> Place:
    room_in(items)
    notes = replace(deepcopy(item.notes), id="")
    copy = items.insert(int(item.place[-1]) + 1, deepcopy(item.value), notes)
    for name in map(copy.child, copy.shape.keys.keys() & {"name", "id"}):
        name.put(free_name(name, str(name.value or "")))
    return copy.place


def _references_to(name: DraftNode) -> list[DraftNode]:
    return [
        node
        for node in name.root.walk()
        if node.shape.names
        and node.shape.kind != "list"
        and any(each.place == name.place for each in node.named())
    ]


def _row_for(name: DraftNode, rows: DraftNode) -> DraftNode | None:
    """The entry for this name in a map, if it has one."""
    item = next(each for each in name.up_to_root() if isinstance(each.place[-1], int))
    row = rows.by_identity().get(item.notes.id)
    return row if row and row.value is not None else None


def _names_chosen_at(reference: DraftNode) -> list[str]:
    return list(reference.value) if reference.shape.kind == "map" else [str(reference.value)]


def _rename(name: DraftNode, new: str) -> None:
    """Whatever chose the old name follows it."""
    old, references = str(name.value or ""), _references_to(name)
    maps = [node for node in references if node.shape.kind == "map"]
    rows = [(each.value, row.place[-1]) for each in maps if (row := _row_for(name, each))]
    if references:
        names = references[0].names()
        taken = list(names)
        with suppress(ValueError):
            taken.remove(old)
        taken += [key for entries, own in rows for key in entries if key != own]
        spellings = (word for node in references for word in _names_chosen_at(node))
        taken += [word for word in spellings if matching_name(word, names) not in (None, old)]
        while new in taken:  # a fault, but the two can still be told apart
            new += " "
    for entries, own in rows:
        renamed = {new if key == own else key: value for key, value in entries.items()}
        entries.clear()
        entries.update(renamed)
    for node in references:
        if node.shape.kind != "map" and matching_name(str(node.value), names) == old:
            node.put(new)
    name.put(new)


def _remove(node: DraftNode) -> None:
    """A map's entry for a name goes with it. Any other reference stays, as a fault to mend."""
    for each in _references_to(node) if node.shape.kind == "text" else ():
        if each.shape.kind == "map" and (row := _row_for(node, each)):
            row.remove()
    node.remove()
