"""Replacing many values of a draft at one go, as an import does.

A replacement holds only the lists and values that differ. So it is small enough to keep for Redo,
and it can still be made after some other part of the draft has been edited.
"""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, TypeAdapter

from gamenight.common.text import slug
from gamenight.editor.nodes import DraftNode, EditConflict
from gamenight.editor.notes import Notes
from gamenight.hooks.editor import Table
from gamenight.packs.schema import Place


class Difference(BaseModel):
    """One list or value that a replacement changes."""

    keys: tuple[str, ...]
    was: str  # the fingerprint of what it replaces
    value: Any  # None if it is removed


DIFFERENCES = TypeAdapter(list[Difference])


def fingerprint(value: object) -> str:
    """A short text that tells a draft, or a value in one, from any other."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:24]


def differences(before: object, after: object, keys: tuple[str, ...] = ()) -> Iterator[Difference]:
    """What turns one draft into another. A list that differs is replaced whole."""
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            yield from differences(before.get(key), after.get(key), (*keys, key))
    elif before != after:
        yield Difference(keys=keys, was=fingerprint(before), value=after)


def value_at(draft: Table, place: Place) -> Any:  # noqa: ANN401
    """The value that some keys lead to, or None."""
    value: Any = draft
    for key in place:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def put_at(draft: Table, place: Place, value: object) -> None:
    """Set the value that some keys lead to. None removes it."""
    for key in place[:-1]:
        draft = draft.setdefault(str(key), {})
    if value is None:
        draft.pop(str(place[-1]), None)
    else:
        draft[str(place[-1])] = value


def still_apply(changes: list[Difference], draft: Table) -> bool:
    """Whether the draft still holds what each difference was worked out from."""
    return all(
        each.keys
        and isinstance(value_at(draft, each.keys[:-1]), dict)
        and fingerprint(value_at(draft, each.keys)) == each.was
        for each in changes
    )


def apply(changes: list[Difference], root: DraftNode, seed: str) -> None:
    """Change a draft in place. An item that stays keeps its identity, so links to it still work."""
    for change in changes:
        if not still_apply([change], root.draft):
            raise EditConflict("The pack has changed meanwhile. Look at it, and try again.")
        *around, key = change.keys
        holder = root.all_notes
        for outer in around:
            holder = holder.keys.setdefault(outer, Notes())
        old = value_at(root.draft, change.keys)
        holder.keys[key] = _carried(holder.keys.get(key, Notes()), old, change.value)
        put_at(root.draft, change.keys, change.value)
    root.all_notes.identify_new_items(seed)


def name_of(item: object) -> str:
    """The name by which a list's item is matched, or "" if it has none."""
    name = (item.get("id") or item.get("name")) if isinstance(item, dict) else item
    return slug(name) if isinstance(name, str) else ""


def _carried(notes: Notes, old: object, new: object) -> Notes:
    """The notes for a new value, with whatever still holds of those on the old one."""
    if old == new:
        return notes
    if isinstance(old, dict) and isinstance(new, dict):
        inner = {
            key: _carried(notes.keys.get(key, Notes()), old.get(key), new.get(key))
            for key in old | new
        }
        return replace(notes, keys=notes.keys | inner, is_automatic=False)
    fresh = Notes(notes.id)
    fresh.renew(new)
    if isinstance(old, list) and isinstance(new, list):
        earlier = notes.on_items(len(old))
        for now, was in _paired(old, new).items():
            fresh.items[now] = _carried(earlier[was], old[was], new[now])
    return fresh


def _paired(old: list[object], new: list[object]) -> dict[int, int]:
    """For each position in the new list, that of the same item in the old one, if it was there."""
    pairs: dict[int, int] = {}
    for identify in (_by_value, _by_name_or_position):
        free: dict[object, list[int]] = {}
        for was in sorted(set(range(len(old))).difference(pairs.values())):
            free.setdefault(identify(was, old[was]), []).append(was)
        for now, item in enumerate(new):
            if now not in pairs and (alike := free.get(identify(now, item))):
                pairs[now] = alike.pop(0)
    return pairs


def _by_value(at: int, item: object) -> object:
    return fingerprint(item)


def _by_name_or_position(at: int, item: object) -> object:
    return name_of(item) or at
