"""The changes that a form can make to a draft."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from typing import Literal

from gamenight.common.errors import GamenightError
from gamenight.editor.field_text import value_from
from gamenight.editor.hidden_values import adjusting_the_form, mark_as_edited
from gamenight.editor.new_values import fill_in, free_name, next_item_of
from gamenight.editor.nodes import DraftNode, matching_name
from gamenight.editor.switching import switch
from gamenight.packs.pictures import name_in
from gamenight.packs.schema import Place

Verb = Literal["set", "add", "remove", "copy", "earlier", "later", "start", "picture"]


def edit(node: DraftNode, verb: Verb, typed: str, seed: str) -> Place:
    """Change the draft in place, and return the place of what was changed or added.

    Anything that is added gets an identity made from the seed, which no other edit may share.
    """
    mark_as_edited(node)
    items = node.parent
    if items and items.shape.kind == "list" and node.shape.form:
        before, place = list(items.value), _edit(node, verb, typed)
        _renumber(items, before)
    else:
        place = _edit(node, verb, typed)
    node.all_notes.identify_new_items(seed)
    return place


def _renumber(items: DraftNode, before: list[object]) -> None:
    """Update the numbers by which a list's items refer to one another, after they have moved.

    A number that referred to a removed item is removed.
    """
    now = {id(item): number for number, item in enumerate(items.value or (), 1)}
    moved = {number: now.get(id(item)) for number, item in enumerate(before, 1)}
    key = items.shape.hooks.numbered_in.get(items.shape.key)
    if not key:
        return
    for item in items.children():
        for number in reversed(item.child(key).children()):
            new_number = moved.get(number.value, number.value)
            if new_number is None:
                number.remove()
            else:
                number.put(new_number)


def put_a_picture(node: DraftNode, key: str) -> None:
    """The draft gets the picture's name. Its key goes in the notes, which Undo also puts back."""
    name, keys = name_in(key), node.all_notes.picture_keys
    node.put(name)
    keys[name] = key
    if key == name:
        del keys[name]


def _edit(node: DraftNode, verb: Verb, typed: str) -> Place:
    shape, parent = node.shape, node.parent
    is_an_item = parent is not None and parent.shape.kind == "list"
    match verb:
        case "picture" if shape.is_a_picture:
            put_a_picture(node, typed)
        case "set" if shape.lead or shape.kinds:
            with adjusting_the_form(node):
                switch(node, typed)
        case "set" if shape.kind == "text" and not _may_narrow_its_form(node):
            _set(node, typed)
        case "set" if shape.kind in ("text", "menu", "flag", "number"):
            with adjusting_the_form(node):
                _set(node, typed)
        case "add" if node.value is None and _is_added_whole(node):
            with adjusting_the_form(node):
                fill_in(node)
        case "add" if shape.kind == "list":
            return fill_in(next_item_of(node)).place
        case "remove" if is_an_item:
            _remove(node)
        case "remove" if shape.can_be_absent:
            with adjusting_the_form(node):
                _remove(node)
        case "start" if shape.kind == "form" and parent:
            _start_from(node, typed)
        case "copy" if parent and is_an_item:
            return _copy(node, parent)
        case "earlier" | "later" if parent and is_an_item:
            at = int(node.place[-1])
            to = min(max(at + (1 if verb == "later" else -1), 0), len(parent.value) - 1)
            return parent.insert(to, *parent.pop(at)).place
        case _:
            raise GamenightError("That cannot be done here.")
    return node.place


def _is_added_whole(node: DraftNode) -> bool:
    """Whether an absent table or list comes with all its values, and not one item at a time."""
    assert node.parent
    shape = node.shape
    has_a_starter = shape.kind == "list" and shape.key in node.parent.narrowing().starters
    return shape.kind == "form" or shape.is_of_fixed_length or has_a_starter


def _may_narrow_its_form(text: DraftNode) -> bool:
    """The pack's own name cannot, and adjusting the whole pack at each letter would be slow."""
    return bool(text.enclosing_form.place)


def _start_from(form: DraftNode, chosen: str) -> None:
    """Replace a form's values with those of a starting point, but for the keys that are its own."""
    shape = form.shape
    points = shape.hooks.starting_points(shape.form, form.value or {}, form.tables_around())
    if chosen not in points:
        raise GamenightError("Choose one from the menu first.")
    own = shape.hooks.kept_at_a_start
    kept = {key: value for key, value in (form.value or {}).items() if key in own}
    taken = {key: value for key, value in points[chosen].table.items() if key not in own}
    form.put(kept | deepcopy(taken))


def _set(node: DraftNode, typed: str) -> None:
    value = value_from(node, typed)
    if value is False and node.shape.is_a_tick:
        value = None
    if node.shape.kind == "text" and not node.shape.names and value is not None:
        _rename(node, str(value))
    elif value is None or (value == node.shape.default and node.shape.kind in ("flag", "menu")):
        node.remove()
    else:
        node.put(value)


def _copy(item: DraftNode, items: DraftNode) -> Place:
    """Duplicate a list's item, under a name that is not taken."""
    next_item_of(items)  # this refuses a list that is full
    notes = replace(deepcopy(item.notes), id="")
    copy = items.insert(int(item.place[-1]) + 1, deepcopy(item.value), notes)
    for name in map(copy.child, copy.shape.keys.keys() & {"name", "id"}):
        name.put(free_name(name, str(name.value or "")))
    return copy.place


def _references_to(name: DraftNode) -> list[DraftNode]:
    """The nodes that choose among the names of which this is one."""
    lists = (each for each in name.shape.hooks.references.values() if each.list in name.place)
    if all(name.shape.key != (each.key or each.list) for each in lists):
        return []
    keys = {entry.rpartition(".")[2] for entry in name.shape.hooks.references}
    return [
        node
        for node in name.root.under_keys(keys)
        if node.shape.names
        and node.shape.kind != "list"
        and any(each.place == name.place for each in node.name_nodes())
    ]


def _row_for(name: DraftNode, rows: DraftNode) -> DraftNode | None:
    """The entry for a name in a map, or None."""
    item = next(each for each in name.up_to_root() if isinstance(each.place[-1], int))
    row = rows.by_identity().get(item.notes.id)
    return row if row and row.value is not None else None


def _names_chosen_at(reference: DraftNode) -> list[str]:
    return list(reference.value) if reference.shape.kind == "map" else [str(reference.value)]


def _rename(name: DraftNode, new: str) -> None:
    """Change a name, and every reference to it."""
    old, references = str(name.value or ""), _references_to(name)
    maps = [node for node in references if node.shape.kind == "map"]
    rows = [(each.value, row.place[-1]) for each in maps if (row := _row_for(name, each))]
    names = references[0].names() if references else []
    taken = list(names)
    with suppress(ValueError):
        taken.remove(old)
    taken += [key for entries, own in rows for key in entries if key != own]
    spellings = (word for node in references for word in _names_chosen_at(node))
    taken += [word for word in spellings if matching_name(word, names) not in (None, old)]
    while new in taken:  # it is still a fault, but what refers to each can be told apart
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
    """Remove a value. If it is a name, remove its entry in each map too.

    Any other reference to it stays, as a fault for the user to mend.
    """
    name = node.child(node.shape.bare) if node.shape.bare else node
    references = _references_to(name) if name.shape.kind == "text" else []
    for each in references:
        if each.shape.kind == "map" and (row := _row_for(name, each)):
            row.remove()
    node.remove()
