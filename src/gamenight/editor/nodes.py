"""`DraftNode`, through which the editor reads and changes one place in a draft."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from gamenight.common.errors import GamenightError
from gamenight.common.text import slug
from gamenight.editor.notes import Notes
from gamenight.editor.shapes import Shape
from gamenight.hooks.editor import Narrowing, Table
from gamenight.packs.schema import Place


class EditConflict(GamenightError):
    """The draft is no longer as the page showed it, so the edit was not made."""


class DraftNode(NamedTuple):
    """One place in a draft, whether or not a value stands there yet.

    Its `place` is where it is now, by keys and positions. Its `address` uses identities in place of
    positions and names, so it stays the same when an item is moved or renamed.
    """

    declared: Shape  # what may stand here, which may be a union
    draft: Table
    all_notes: Notes
    place: Place = ()
    parent: "DraftNode | None" = None

    @property
    def shape(self) -> Shape:
        """The shape of what stands here now."""
        declared = self.declared
        return declared.fitting(self.value) if declared.kind == "union" else declared

    @property
    def word(self) -> Any:  # noqa: ANN401
        """What a menu has chosen here: the value, or the lead of a shorthand."""
        return word_in(self.shape, self.value)

    @property
    def value(self) -> Any:  # noqa: ANN401
        """The value that stands here, or None. A bare name is given as its table."""
        if self.parent is None:
            return self.draft
        holder, key = self.parent.value, self.place[-1]
        if isinstance(key, int):
            value = holder[key] if isinstance(holder, list) and key < len(holder) else None
        else:
            value = holder.get(key) if isinstance(holder, dict) else None
        bare = self.declared.bare
        return {bare: value} if bare and isinstance(value, str) else value

    @property
    def notes(self) -> Notes:
        """The editor's notes on this value."""
        if self.parent is None:
            return self.all_notes
        if isinstance(key := self.place[-1], int):
            return self.parent.item_notes[key]
        return self.parent.notes.keys.setdefault(key, Notes())

    @property
    def item_notes(self) -> list[Notes]:
        """The notes on each item of this list."""
        return self.notes.on_items(len(self.value or ()))

    @property
    def root(self) -> "DraftNode":
        return self.parent.root if self.parent else self

    @property
    def address(self) -> str:
        """The identities that lead here, joined by dots. Pages and undo steps use it."""
        if self.parent is None:
            return ""
        key = self.place[-1]
        if self.parent.shape.kind == "map":
            key = next(id for id, row in self.parent.by_identity().items() if row.place[-1] == key)
        return join_address(self.parent.address, self.notes.id if isinstance(key, int) else key)

    def child(self, key: str | int) -> "DraftNode":
        own = self.shape
        shape = own.keys[str(key)] if own.kind == "form" else own.item
        return DraftNode(shape, self.draft, self.all_notes, (*self.place, key), self)

    def children(self) -> list["DraftNode"]:
        """The nodes inside this one that hold a value."""
        if not self.shape.holds_others or not self.value:
            return []
        keys = range(len(self.value)) if self.shape.kind == "list" else self.value
        return [self.child(key) for key in keys]

    def by_identity(self) -> dict[str, "DraftNode"]:
        """The nodes that the editor offers inside this one. A hidden, empty key is left out."""
        if self.shape.kind == "list":
            return {notes.id: self.child(at) for at, notes in enumerate(self.item_notes)}
        if self.shape.kind == "map":
            return self._rows()
        if self.value is None and self.shape.can_be_absent:
            return {}
        unused, present = self.narrowing().unused, self.value or ()
        return {
            key: self.child(key) for key in self.shape.keys if key in present or key not in unused
        }

    def _rows(self) -> dict[str, "DraftNode"]:
        """A map's rows: one for each name that it may use, and one for any other key in it."""
        names = self.names_by_identity() if self.shape.names else {}
        keys, every = list(self.value or ()), list(names.values())
        spellings = {matching_name(key, every): key for key in keys} | {key: key for key in keys}
        rows: dict[str, str] = {}
        for id, name in names.items():
            rows.setdefault(spellings.get(name, name), id)
        for key in keys:
            rows.setdefault(key, _word_identity(key))
        return {id: self.child(key) for key, id in rows.items()}

    def find(self, address: str) -> "DraftNode":
        """The node at an address. Raise `EditConflict` if it is no longer there."""
        node = self
        for id in filter(None, address.split(".")):
            if not (found := node.by_identity().get(id)):
                raise EditConflict("That has been removed from the pack, or a choice now hides it.")
            node = found
        return node

    def walk(self) -> Iterator["DraftNode"]:
        """Yield this node, and then every node inside it."""
        yield self
        for child in self.children():
            yield from child.walk()

    def under_keys(self, keys: Collection[str]) -> Iterator["DraftNode"]:
        """Yield what stands under one of some keys, and all inside it. It is faster than `walk`."""
        for place in _places_of(keys, self.value, ()):
            yield from self.nearest_to(place).walk()

    def up_to_root(self) -> Iterator["DraftNode"]:
        """Yield this node, its parent, and so on to the root."""
        yield self
        if self.parent:
            yield from self.parent.up_to_root()

    @property
    def enclosing_form(self) -> "DraftNode":
        """This node if it is a form, or else the nearest form around it."""
        return next(node for node in self.up_to_root() if node.shape.form)

    def nearest_to(self, place: Place) -> "DraftNode":
        """The node at a place, or the last one on the way if the place does not exist."""
        node = self
        for key in place:
            if node.shape.kind == "list":
                exists = isinstance(key, int) and 0 <= key < len(node.value or ())
            elif node.shape.kind == "map":
                exists = isinstance(key, str)
            else:
                exists = key in node.shape.keys
            if not exists:
                break
            node = node.child(key)
        return node

    def put(self, value: object) -> None:
        """Set the value, and make the tables and lists around it if they are missing."""
        assert self.parent
        if self.parent.value is None:
            self.parent.put([] if self.parent.shape.kind == "list" else {})
        holder, key = self.parent.value, self.place[-1]
        if key == len(holder):  # just past the end of a list
            self.parent.insert(len(holder), value, Notes())
        else:
            holder[key] = value
            self.parent.write_back(holder)
        self.notes.renew(value)

    def write_back(self, table: Table) -> None:
        """Store the changed table of a form that is written as its name, if that is all it has."""
        if self.parent and (bare := self.declared.bare):
            self.parent.value[self.place[-1]] = table[bare] if table.keys() == {bare} else table

    def insert(self, at: int, value: object, notes: Notes) -> "DraftNode":
        """Add an item to this list, and return its node."""
        self.item_notes.insert(at, notes)
        self.value.insert(at, value)
        return self.child(at)

    def pop(self, at: int) -> tuple[object, Notes]:
        """Take an item out of this list, with its notes."""
        notes = self.item_notes.pop(at)
        return self.value.pop(at), notes

    def remove(self) -> None:
        """Remove the value. An optional list goes with its last item, unless it can be empty."""
        assert self.parent
        if isinstance(key := self.place[-1], int):
            self.parent.pop(key)
        elif self.value is not None:
            table = self.parent.value
            del table[key]
            self.parent.write_back(table)
            self.notes.renew(None)
        holder = self.parent.shape
        if self.parent.value == [] and not (holder.is_required or holder.can_be_empty):
            self.parent.remove()

    def narrowing(self) -> Narrowing:
        """What the game asks of this form, given the values that it holds now."""
        shape = self.shape
        if shape.kind != "form":
            return Narrowing()
        asked = shape.hooks.narrow(shape.form, self.value or {}, self.tables_around())
        if not shape.tag:
            return asked
        required = (key for key, inner in shape.keys.items() if inner.is_required)
        return asked._replace(
            unused=shape.foreign.union(asked.unused), needed={*required, *asked.needed}
        )

    def tables_around(self) -> list[Table]:
        """The values of the forms around this node, outermost first."""
        _, *around = self.up_to_root()
        return [node.value or {} for node in reversed(around) if node.shape.form]

    def name_nodes(self) -> list["DraftNode"]:
        """The nodes that hold the names among which this value chooses."""
        names = self.shape.names
        assert names
        holder = next(node for node in self.up_to_root() if names.list in node.shape.keys)
        items = holder.child(names.list).children()
        return [item.child(names.key) for item in items] if names.key else items

    def names(self) -> list[str]:
        """The names among which this value chooses, such as the areas for a road."""
        assert self.shape.names
        return [*self.shape.names.also, *(str(node.value or "") for node in self.name_nodes())]

    def names_by_identity(self) -> dict[str, str]:
        """The same as `names`, by the identity of the item that has each name."""
        names = self.shape.names
        assert names
        items = (node.parent if names.key and node.parent else node for node in self.name_nodes())
        ids = (*map(_word_identity, names.also), *(item.notes.id for item in items))
        return dict(zip(ids, self.names(), strict=True))


def _places_of(keys: Collection[str], value: object, place: Place) -> Iterator[Place]:
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if key in keys:
                yield (*place, key)
            else:
                yield from _places_of(keys, inner, (*place, key))


def word_in(shape: Shape, value: object) -> object:
    """What a menu has chosen in a value: the value itself, or the lead of a shorthand."""
    return value.get(shape.lead) if shape.lead and isinstance(value, dict) else value


def join_address(address: str, id: str) -> str:
    return f"{address}.{id}" if address else id


def _word_identity(word: str) -> str:
    """An identity for a word that belongs to no item, such as the heliport."""
    return f"w{word.encode().hex()}"


def matching_name(typed: str, names: list[str]) -> str | None:
    """The name that some text refers to, in any spelling, or None.

    Two names may be alike for a moment as one is typed, so an exact match comes first.
    """
    if typed in names:
        return typed
    return next((name for name in names if slug(name) == slug(typed)), None)
