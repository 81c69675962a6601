"""One place in a draft, with its shape, whether or not anything stands there yet."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from gamenight.common.errors import GamenightError
from gamenight.common.text import slug
from gamenight.editor.notes import Notes
from gamenight.editor.shapes import Shape
from gamenight.hooks.editor import Narrowing, Table
from gamenight.packs.schema import Place


class EditConflict(GamenightError):
    """The draft is no longer as the page showed it."""


class DraftNode(NamedTuple):
    """Its `place` is where it is now. Its `address` stays the same, wherever it moves."""

    shape: Shape
    draft: Table
    all_notes: Notes
    place: Place = ()
    parent: "DraftNode | None" = None

    @property
    def value(self) -> Any:  # noqa: ANN401
        if self.parent is None:
            return self.draft
        within, key = self.parent.value or (), self.place[-1]
        is_there = key < len(within) if isinstance(key, int) else key in within
        return within[key] if is_there else None  # type: ignore[index]

    @property
    def notes(self) -> Notes:
        if self.parent is None:
            return self.all_notes
        if isinstance(key := self.place[-1], int):
            return self.parent.item_notes[key]
        return self.parent.notes.keys.setdefault(key, Notes())

    @property
    def item_notes(self) -> list[Notes]:
        return self.notes.on_items(len(self.value or ()))

    @property
    def root(self) -> "DraftNode":
        return self.parent.root if self.parent else self

    @property
    def address(self) -> str:
        if self.parent is None:
            return ""
        key = self.place[-1]
        if self.parent.shape.kind == "map":
            key = next(id for id, row in self.parent.by_identity().items() if row.place[-1] == key)
        return join_address(self.parent.address, self.notes.id if isinstance(key, int) else key)

    def child(self, key: str | int) -> "DraftNode":
        shape = self.shape.keys[str(key)] if self.shape.kind == "form" else self.shape.item
        return DraftNode(shape, self.draft, self.all_notes, (*self.place, key), self)

    def children(self) -> list["DraftNode"]:
        """Those that are there."""
        within = self.value or () if self.shape.holds_others else ()
        return list(map(self.child, range(len(within)) if self.shape.kind == "list" else within))

    def by_identity(self) -> dict[str, "DraftNode"]:
        """All that a form offers inside it. A key that is hidden and empty is not offered."""
        if self.shape.kind == "list":
            return {notes.id: self.child(at) for at, notes in enumerate(self.item_notes)}
        if self.shape.kind == "map":
            return self._rows()
        if self.value is None and self.shape.can_be_absent:
            return {}
        unused = self.narrowing().unused
        there = self.value or () if self.shape.holds_others else ()
        return {
            key: self.child(key) for key in self.shape.keys if key in there or key not in unused
        }

    def _rows(self) -> dict[str, "DraftNode"]:
        """One for each name, with that name's identity, and one for any other key that is there."""
        names = self.names_by_identity() if self.shape.names else {}
        keys, every = list(self.value or ()), list(names.values())
        spelt = {matching_name(key, every): key for key in keys} | {key: key for key in keys}
        rows: dict[str, str] = {}
        for id, name in names.items():
            rows.setdefault(spelt.get(name, name), id)
        for key in keys:
            rows.setdefault(key, _identity_of_a_word(key))
        return {id: self.child(key) for key, id in rows.items()}

    def find(self, address: str) -> "DraftNode":
        node = self
        for id in filter(None, address.split(".")):
            if not (found := node.by_identity().get(id)):
                raise EditConflict("That has been removed from the pack, or a choice now hides it.")
            node = found
        return node

    def walk(self) -> Iterator["DraftNode"]:
        yield self
        for child in self.children():
            yield from child.walk()

    def up_to_root(self) -> Iterator["DraftNode"]:
        yield self
        if self.parent:
            yield from self.parent.up_to_root()

    def at(self, place: Place) -> "DraftNode":
        node = self
        for key in place:
            if node.shape.kind == "list":
                fits = isinstance(key, int) and 0 <= key < len(node.value or ())
            else:
                fits = key in node.shape.keys or (node.shape.kind == "map" and isinstance(key, str))
            if not fits:
                raise GamenightError("That is no longer in the pack. Reload the page.")
            node = node.child(key)
        return node

    def put(self, value: object) -> None:
        assert self.parent
        if self.parent.value is None:
            self.parent.put([] if self.parent.shape.kind == "list" else {})
        within, key = self.parent.value, self.place[-1]
        if key == len(within):
            self.parent.insert(len(within), value, Notes())
        else:
            within[key] = value
        self.notes.renew(value)

    def insert(self, at: int, value: object, notes: Notes) -> "DraftNode":
        self.item_notes.insert(at, notes)
        self.value.insert(at, value)
        return self.child(at)

    def pop(self, at: int) -> tuple[object, Notes]:
        notes = self.item_notes.pop(at)
        return self.value.pop(at), notes

    def remove(self) -> None:
        """An optional list goes with its last item."""
        assert self.parent
        if isinstance(key := self.place[-1], int):
            self.parent.pop(key)
        elif self.value is not None:
            del self.parent.value[key]
            self.notes.renew(None)
        if self.parent.value == [] and not self.parent.shape.is_required:
            self.parent.remove()

    def narrowing(self) -> Narrowing:
        if self.shape.kind != "form":
            return Narrowing()
        own, *around = (node.value or {} for node in self.up_to_root() if node.shape.form)
        return self.shape.hooks.narrow(self.shape.form, own, around[::-1])

    def named(self) -> list["DraftNode"]:
        """Where the names stand that this value chooses among."""
        names = self.shape.names
        assert names
        holder = next(node for node in self.up_to_root() if names.list in node.shape.keys)
        items = holder.child(names.list).children()
        return [item.child(names.key) for item in items] if names.key else items

    def names(self) -> list[str]:
        assert self.shape.names
        return [*self.shape.names.also, *(str(node.value or "") for node in self.named())]

    def names_by_identity(self) -> dict[str, str]:
        names = self.shape.names
        assert names
        items = (node.parent if names.key and node.parent else node for node in self.named())
        ids = (*map(_identity_of_a_word, names.also), *(item.notes.id for item in items))
        return dict(zip(ids, self.names(), strict=True))


def join_address(address: str, id: str) -> str:
    return f"{address}.{id}" if address else id


def _identity_of_a_word(word: str) -> str:
    return f"w{word.encode().hex()}"


def matching_name(typed: str, names: list[str]) -> str | None:
    """Two names may be alike for a moment as one is typed, so an exact match comes first."""
    if typed in names:
        return typed
    return next((name for name in names if slug(name) == slug(typed)), None)
