"""What the editor knows of a draft besides its values. None of it is played or downloaded."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from pydantic import ConfigDict, TypeAdapter, with_config

# Databases hold two of the fields under these names.
_STORED_NAMES = {"met_demands": "stood_under", "hidden": "aside"}


@with_config(ConfigDict(alias_generator=lambda name: _STORED_NAMES.get(name, name)))
@dataclass
class Notes:
    """The notes on one value, and on the values inside it. A new draft needs none."""

    id: str = ""  # a list item's lasting identity; it is blank only during the edit that adds it
    keys: dict[str, "Notes"] = field(default_factory=dict)
    items: list["Notes"] = field(default_factory=list)
    # What stood here before a menu chose another kind of value, or none. See switching.py.
    other_kinds: dict[str, "HiddenValue"] = field(default_factory=dict)
    # The rest are for a value that other choices in its form can hide. See hidden_values.py.
    demand: str = ""
    met_demands: list[str] = field(default_factory=list)
    is_automatic: bool = False  # the editor made the value up, and nobody has edited it
    hidden: list["HiddenValue"] = field(default_factory=list)
    # Only for a whole draft: the key of each picture that was given under a name it already had.
    picture_keys: dict[str, str] = field(default_factory=dict)

    def on_items(self, length: int) -> list["Notes"]:
        """The notes on a list's items. Until it is rearranged, their identities are positions."""
        if len(self.items) != length:
            self.items = _identified_by_position(length)
        return self.items

    def renew(self, value: object) -> None:
        """Start afresh the notes inside a value that has just been replaced."""
        entries = value.items() if isinstance(value, dict) else ()
        self.keys = {key: _notes_for_new(each) for key, each in entries}
        self.items = list(map(_notes_for_new, value)) if isinstance(value, list) else []

    def identify_new_items(self, seed: str) -> None:
        """Give each new item an identity. The same seed gives the same ones, as Redo needs."""
        ids = (f"n{seed}{number}" for number in count())
        for notes in self.walk():
            for item in notes.items:
                item.id = item.id or next(ids)

    def walk(self) -> Iterator["Notes"]:
        """Yield these notes, and then all those inside them."""
        yield self
        for inner in (*self.keys.values(), *self.items):
            yield from inner.walk()

    def as_json(self) -> str:
        _prune(self)
        data = _NOTES.dump_python(self, by_alias=True, exclude_defaults=True)
        return json.dumps(data, separators=(",", ":"))


@dataclass
class HiddenValue:
    """A value that is out of the draft for now, or None for a field that was left empty."""

    value: Any
    notes: Notes


_NOTES = TypeAdapter(Notes)
_NO_NOTES = Notes()


def _prune(notes: Notes) -> None:
    """Drop the notes that say nothing, so that they take no room."""
    aside = (each.notes for each in (*notes.hidden, *notes.other_kinds.values()))
    for inner in (*notes.keys.values(), *notes.items, *aside):
        _prune(inner)
    notes.keys = {key: inner for key, inner in notes.keys.items() if inner != _NO_NOTES}
    if notes.items == _identified_by_position(len(notes.items)):
        notes.items = []


def _identified_by_position(length: int) -> list[Notes]:
    return [Notes(str(position)) for position in range(length)]


def _notes_for_new(value: object) -> Notes:
    notes = Notes()
    notes.renew(value)
    return notes


def notes_from(stored: str | None) -> Notes:
    """Read stored notes. A pack can do without them, so damaged ones are started afresh."""
    with suppress(ValueError, TypeError, RecursionError):
        return _NOTES.validate_python(json.loads(stored or "{}"))
    return Notes()
