"""Which sheets a game's workbook has, and which columns each of them has."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from gamenight.common.errors import GamenightError
from gamenight.common.text import slug, unknown
from gamenight.packs.faults import Place
from gamenight.packs.schema import Pack, as_key
from gamenight.packs.sheets.kinds import Kind, kind_of
from gamenight.packs.sheets.results import Table
from gamenight.packs.validation import singular

SINGLE_VALUES = "pack"  # the key of the part that has whatever is in no list
KEY, VALUE, HELP = "key", "value", "help"  # its headings
NUMBER = "number"  # the heading that tells rows apart if they have no names
MENUS = "menus"  # a hidden sheet, with the choices that are too many for a cell's own menu
_LONGEST_SHEET_NAME = 31  # Excel's limit
_MOST_FLAT_KEYS = 10  # a larger table in a row is one cell of TOML
_LAST_KEYS = ("wording", "image")
_ANY_ITEM = Kind(
    "whole", description="Its place in the list, from 1. Leave it empty for a new one."
)


class Column(NamedTuple):
    """One value of each row, or one of the pack's single values."""

    path: tuple[str, ...]  # the keys that lead to it from the row's table
    kind: Kind

    @property
    def heading(self) -> str:
        return ".".join(self.path)


class Item(NamedTuple):
    """One table of a list, which is one row of its sheet."""

    place: Place
    table: Table
    owner: str = ""  # the name or the number of the item whose list it is in


@dataclass(frozen=True, eq=False)
class Part:
    """What one sheet holds: a list, or the pack's single values."""

    place: tuple[str, ...]
    kind: Kind  # of one row
    most: int | None = None
    is_required: bool = True
    parent: "Part | None" = None  # if each item of that list has one of these, as mountains do
    earlier: tuple["Part", ...] = ()  # the lists before it, whose names its maps may use as keys

    @property
    def key(self) -> str:
        return ".".join(self.place) or SINGLE_VALUES

    @property
    def sheet_name(self) -> str:
        return self.key[-_LONGEST_SHEET_NAME:]

    @property
    def most_rows(self) -> int | None:
        if self.parent is None or self.most is None:
            return self.most
        return self.parent.most and self.parent.most * self.most

    @property
    def noun(self) -> str:
        """What one of its items is called."""
        return singular(self.place[-1]).replace("_", " ") if self.place else SINGLE_VALUES

    def markers(self) -> list[Column]:
        """The columns that say which item a row is, and are not among its values."""
        markers = []
        if self.parent:
            about = f"The {self.parent.noun} that it belongs to."
            sort = Kind("text" if self.parent.kind.naming_keys else "whole", description=about)
            markers.append(Column((self.parent.noun,), sort))
        if self.place and not self.kind.naming_keys and NUMBER not in self.kind.keys:
            markers.append(Column((NUMBER,), _ANY_ITEM))
        return markers

    def own_keys(self) -> dict[str, Kind]:
        """A row's keys in the order of their columns, without any list that has its own sheet."""
        keys = {
            key: kind
            for key, kind in self.kind.keys.items()
            if not (self.place and not self.parent and _has_components(kind))
        }
        return _in_order(keys, self.kind)

    def columns(self, *drafts: Table) -> list[Column]:
        """The columns of its values. A map has one for each key that any of the drafts may use."""
        if not self.place:
            return list(_single_values(self.kind, ()))
        columns = []
        for key, kind in self.own_keys().items():
            if kind.sort == "table" and len(kind.keys) <= _MOST_FLAT_KEYS:
                inner = _in_order(kind.keys, kind)
                columns += [Column((key, name), each) for name, each in inner.items()]
            elif kind.sort == "map" and kind.item.is_plain and (names := self._keys(key, drafts)):
                columns += [Column((key, name), kind.item) for name in names]
            else:
                columns.append(Column((key,), kind))
        return columns

    def headings(self, draft: Table) -> list[str]:
        if not self.place:
            return [KEY, VALUE, HELP]
        return [column.heading for column in (*self.markers(), *self.columns(draft))]

    def items(self, draft: Table) -> list[Item]:
        """Its rows in a draft. The single values are one item, which is the draft itself."""
        if not self.place:
            return [Item((), draft)]
        if self.parent is None:
            return self._items_at(self.place, value_at(draft, self.place), "")
        key, items = self.place[-1], []
        for at, owner in enumerate(self.parent.items(draft), 1):
            name = self.parent.kind.name_of(owner.table) or str(at)
            items += self._items_at((*owner.place, key), owner.table.get(key), name)
        return items

    def _items_at(self, place: Place, values: object, owner: str) -> list[Item]:
        found = values if isinstance(values, list) else []
        return [
            Item((*place, at), self.kind.as_table(each), owner) for at, each in enumerate(found)
        ]

    def label(self, item: Item) -> str:
        """What an item is called in a list of changes."""
        if not self.place:
            return ""
        name = self.kind.name_of(item.table)
        return name or f"{self.noun} {int(item.place[-1]) + 1}"

    def _keys(self, key: str, drafts: tuple[Table, ...]) -> list[str]:
        """The keys of a map: those in use, or all the names of the list that they come from."""
        keys: dict[str, str] = {}
        for draft in drafts:
            maps = (item.table.get(key) for item in self.items(draft))
            used = {slug(name): name for each in maps if isinstance(each, dict) for name in each}
            for part in self.earlier:
                names = filter(None, (part.kind.name_of(item.table) for item in part.items(draft)))
                by_word = {slug(name): name for name in names}
                if by_word and (not used or used.keys() & by_word.keys()):
                    keys |= by_word
                    break
            keys |= {word: name for word, name in used.items() if word not in keys}
        return list(keys.values())


@cache
def parts_of(form: type[Pack]) -> tuple[Part, ...]:
    """The single values, and then each list of tables, in the order of the pack's schema."""
    whole = kind_of(form)
    parts = [Part((), whole)]
    for place, kind in _lists_in(whole, ()):
        part = Part(place, kind.item, kind.most, kind.is_required, earlier=tuple(parts[1:]))
        parts.append(part)
        parts += [
            Part((*place, key), inner.item, inner.most, inner.is_required, part)
            for key, inner in kind.item.keys.items()
            if _has_components(inner)
        ]
    return tuple(parts)


def parts_called(form: type[Pack], name: str) -> list[Part]:
    """The part of that name in any spelling, or else those whose key ends so, as `sides` does."""
    word, parts = as_key(name), parts_of(form)
    exact = [part for part in parts if word in (as_key(part.key), as_key(part.sheet_name))]
    return exact or [
        part for part in parts if f"_{as_key(part.key)}".endswith((f"_{word}", f"_{word}s"))
    ]


def find_part(form: type[Pack], name: str) -> Part:
    found = parts_called(form, name)
    if len(found) == 1:
        return found[0]
    raise GamenightError(unknown("part", name, (part.key for part in found or parts_of(form))))


def value_at(table: object, path: Place) -> Any:  # noqa: ANN401
    """The value that some keys lead to, or None. A map's keys match in any spelling."""
    for step in path:
        if isinstance(step, int):
            table = table[step] if isinstance(table, list) and step < len(table) else None
        else:
            table = table.get(key_in(table, step)) if isinstance(table, dict) else None
    return table


def key_in(table: Table, key: str) -> str:
    """A key as the table spells it."""
    if key in table:
        return key
    word = slug(key)
    return next((typed for typed in table if slug(typed) == word), key)


def _has_components(kind: Kind) -> bool:
    return kind.is_list_of_tables and "image" in kind.item.keys


def _in_order(keys: dict[str, Kind], table: Kind) -> dict[str, Kind]:
    """The name, what every row needs, the other plain values, and then what is nested."""

    def rank(key: str) -> int:
        if key in table.naming_keys:
            return 0
        if key in _LAST_KEYS:
            return 4 + _LAST_KEYS.index(key)
        if keys[key].is_required or key == "copies":
            return 1
        return 2 if keys[key].is_plain else 3

    return {key: keys[key] for key in sorted(keys, key=rank)}


def _lists_in(table: Kind, place: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Kind]]:
    for key, kind in table.keys.items():
        if kind.is_list_of_tables:
            yield (*place, key), kind
        elif kind.sort == "table":
            yield from _lists_in(kind, (*place, key))


def _single_values(table: Kind, path: tuple[str, ...]) -> Iterator[Column]:
    for key in sorted(table.keys, key=lambda key: key in _LAST_KEYS):
        kind = table.keys[key]
        if kind.sort == "table":
            yield from _single_values(kind, (*path, key))
        elif not kind.is_list_of_tables:
            yield Column((*path, key), kind)
