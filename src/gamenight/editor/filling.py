"""Putting our stand-ins into the gaps of a draft, and taking them out again.

Neither touches what the owner has entered. A stand-in that would be at fault, such as a
combination without its parts, is left out.
"""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from gamenight.common.errors import GamenightError
from gamenight.editor.checklist import checklist_of, contents_of, copies_of, empty_value, is_empty
from gamenight.editor.document import Document
from gamenight.editor.nodes import DraftNode, matching_name
from gamenight.editor.notes import Notes
from gamenight.editor.parts import sections_of
from gamenight.editor.replacing import name_of, put_at, value_at
from gamenight.editor.screen import check_draft
from gamenight.editor.stand_ins import shipped_root, stand_ins
from gamenight.editor.toml_files import shipped_draft
from gamenight.game import Game
from gamenight.hooks.box import BoxLine
from gamenight.hooks.editor import Table
from gamenight.packs.schema import Place


def _line_named(kind: type[Game], key: str) -> BoxLine:
    for line in contents_of(kind).lines:
        if ".".join(line.keys) == key:
            return line
    raise GamenightError("That cannot be done here.")


def filled(kind: type[Game], draft: Table, key: str = "") -> Table:
    """The draft with stand-ins in one line's gaps, or in all. A line's keys are joined by dots."""
    only = _line_named(kind, key) if key else None
    tallies = checklist_of(kind, draft).tallies
    lines = [each.line for each in tallies if each.can_be_filled and only in (None, each.line)]
    lines += [each.line for each in tallies if any(each.line.comes_with == o.keys for o in lines)]
    unfit: set[Place] = set()  # by their places in the shipped pack
    while True:
        after = deepcopy(draft)
        added: dict[Place, Place] = {}
        for line in lines:
            added |= _fill(kind, line, after, unfit)
        if not (at_fault := {added[place] for place in _at_fault(kind, after) if place in added}):
            break
        unfit |= at_fault
    if lines and after == draft:
        raise GamenightError("None of our other stand-ins fits with what you have entered.")
    return after


def _fill(kind: type[Game], line: BoxLine, draft: Table, unfit: set[Place]) -> dict[Place, Place]:
    """Fill one line in place. Return where each item that stands alone went, and came from."""
    value, shipped = value_at(draft, line.keys), deepcopy(value_at(shipped_draft(kind), line.keys))
    if line.holds == "one" and not is_empty(line, value):
        put_at(draft, line.keys, _without_blanks(value, shipped))
    elif line.holds == "one" and isinstance(value, dict):  # it may have its picture already
        put_at(draft, line.keys, value | shipped)
    elif line.holds != "items":
        put_at(draft, line.keys, shipped)
    else:
        return _top_up(kind, line, draft, unfit)
    return {}


def _without_blanks(value: Any, ours: Any) -> Any:  # noqa: ANN401
    if isinstance(value, dict) and isinstance(ours, dict):
        return {key: _without_blanks(each, ours.get(key)) for key, each in value.items()}
    if isinstance(value, list) and isinstance(ours, list):
        return [*map(_without_blanks, value, ours), *value[len(ours) :]]
    return ours if value == "" and ours is not None else value


def _top_up(kind: type[Game], line: BoxLine, draft: Table, unfit: set[Place]) -> dict[Place, Place]:
    """Add stand-ins to a list until it has as many as the box."""
    ours, given = shipped_root(kind).nearest_to(line.keys), empty_value(kind, line)
    items = list(value_at(draft, line.keys) or ())
    # What the rulebook only names gets our details, and is never added after the owner's own.
    named = {name_of(each) for each in given} if items else set()
    in_full = {name_of(each): each for each in ours.value}
    items = [in_full.get(name_of(each), each) if each in given else each for each in items]
    taken = (named | set(map(name_of, items))) - {""}
    root = Document(kind, draft, Notes()).root
    added: dict[Place, Place] = {}
    for each in ours.children():
        room = (line.in_the_box or 0) - sum(copies_of(item, line) for item in items)
        if (line.in_the_box and room <= 0) or len(items) == ours.shape.most:
            break
        if each.place in unfit or name_of(each.value) in taken or each.value in items:
            continue
        item = _in_the_owners_names(each, root)
        if line.in_the_box and copies_of(item, line) > room:
            item[line.copies] = room
        added[(*line.keys, len(items))] = each.place
        items.append(item)
    put_at(draft, line.keys, deepcopy(items))
    return added


def _in_the_owners_names(ours: DraftNode, root: DraftNode) -> Table:
    """A copy of a stand-in, whose maps follow what the owner has renamed, such as a category."""
    item: Table = deepcopy(ours.value)
    for node in ours.children():
        if node.shape.kind == "map" and node.shape.names:
            old, new = node.names(), node._replace(parent=root).names()
            renamed = {
                was: now
                for was, now in zip(old, new, strict=False)
                if not matching_name(was, new) and not matching_name(now, old)
            }
            item[str(node.place[-1])] = {renamed.get(k, k): v for k, v in node.value.items()}
    return item


def cleared(kind: type[Game], draft: Table, key: str) -> Table:
    """The draft without one line's untouched stand-ins, and without any others that need them."""
    line, after = _line_named(kind, key), deepcopy(draft)
    ours, given = _untouched(kind, draft), deepcopy(empty_value(kind, line))
    if line.holds == "one":
        if line.keys in ours:
            put_at(after, line.keys, given)
        return after
    bare = {name_of(each): each for each in given}  # what the rulebook gives of it stays
    items = [
        bare.get(name_of(item)) if (*line.keys, at) in ours else item
        for at, item in enumerate(value_at(after, line.keys) or ())
    ]
    put_at(after, line.keys, [item for item in items if item is not None])
    while needy := sorted(_needy(kind, after, line), reverse=True):
        for *keys, at in needy:
            del value_at(after, tuple(keys))[at]
    return after


def _untouched(kind: type[Game], draft: Table) -> set[Place]:
    return stand_ins(kind, sections_of(Document(kind, draft, Notes()).root)).untouched


def _needy(kind: type[Game], draft: Table, emptied: BoxLine) -> Iterator[Place]:
    """The stand-ins that cannot stay, in the lines that go together with one that was cleared."""
    partners = [
        line.keys
        for line in contents_of(kind).lines
        if emptied.keys == line.comes_with or emptied.comes_with == line.keys
    ]
    if not partners:
        return
    root, at_fault = Document(kind, draft, Notes()).root, _at_fault(kind, draft)
    for place in _untouched(kind, draft):
        if place[:-1] in partners and (place in at_fault or _names_nothing(root.nearest_to(place))):
            yield place


def _names_nothing(item: DraftNode) -> bool:
    """Whether it refers to something that has gone. That is no fault if a whole list is empty."""
    references = (each for each in item.walk() if each.shape.names and not each.shape.holds_others)
    return any(not matching_name(str(each.value), each.names()) for each in references)


def _at_fault(kind: type[Game], draft: Table) -> set[Place]:
    """Every place that has a fault in it."""
    _, faults = check_draft(kind, draft)
    return {fault.place[:length] for fault in faults for length in range(len(fault.place) + 1)}
