"""What the editor knows of a draft besides its values. None of it is played or downloaded."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from pydantic import TypeAdapter


@dataclass
class Notes:
    """On one value, and on those inside it. A draft as it was first stored needs none."""

    id: str = ""  # of a list's item, for life; blank only during the edit that makes it
    keys: dict[str, "Notes"] = field(default_factory=dict)
    items: list["Notes"] = field(default_factory=list)
    # The rest are for a value that its form's other values can hide or narrow. See aside.py.
    demand: str = ""
    stood_under: list[str] = field(default_factory=list)
    is_automatic: bool = False
    aside: list["HiddenValue"] = field(default_factory=list)

    def on_items(self, length: int) -> list["Notes"]:
        """Until a list is first rearranged, each item's identity is its position."""
        if len(self.items) != length:
            self.items = _as_first_stored(length)
        return self.items

    def renew(self, value: object) -> None:
        """Whatever is inside this value is new."""
        entries = value.items() if isinstance(value, dict) else ()
        self.keys = {key: _on_a_new(each) for key, each in entries}
        self.items = list(map(_on_a_new, value)) if isinstance(value, list) else []

    def identify_new_items(self, seed: str) -> None:
        """The same edit with the same seed gives the same identities, as Redo needs."""
        ids = (f"n{seed}{number}" for number in count())
        for notes in self.walk():
            for item in notes.items:
                item.id = item.id or next(ids)

    def walk(self) -> Iterator["Notes"]:
        yield self
        for inner in (*self.keys.values(), *self.items):
            yield from inner.walk()

    def as_json(self) -> str:
        self._prune()
        return json.dumps(_NOTES.dump_python(self, exclude_defaults=True), separators=(",", ":"))

    def _prune(self) -> None:
        for inner in (*self.keys.values(), *self.items, *(each.notes for each in self.aside)):
            inner._prune()
        self.keys = {key: notes for key, notes in self.keys.items() if notes != _NONE}
        if self.items == _as_first_stored(len(self.items)):
            self.items = []


@dataclass
class HiddenValue:
    """A value that is out of the draft for now, or None for a field that was left empty."""

    value: Any
    notes: Notes


_NOTES, _NONE = TypeAdapter(Notes), Notes()


def _as_first_stored(length: int) -> list[Notes]:
    return [Notes(str(position)) for position in range(length)]


def _on_a_new(value: object) -> Notes:
    notes = Notes()
    notes.renew(value)
    return notes


def notes_from(stored: str | None) -> Notes:
    """A pack is whole without them, so damaged notes are begun afresh."""
    with suppress(ValueError, TypeError, RecursionError):
        return _NOTES.validate_python(json.loads(stored or "{}"))
    return Notes()
