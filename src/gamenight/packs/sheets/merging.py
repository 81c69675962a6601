"""Putting a sheet's rows in place of a list. Each keeps what the sheet has no column for."""

from copy import deepcopy
from typing import Any

from gamenight.common.text import slug, tidy, unknown
from gamenight.packs.faults import FaultError
from gamenight.packs.sheets import cells
from gamenight.packs.sheets.headings import Entry, Record
from gamenight.packs.sheets.kinds import Kind
from gamenight.packs.sheets.layout import NUMBER, Part, key_in, value_at
from gamenight.packs.sheets.results import Remark, Report, Table, Where


class Merger:
    """A copy of a draft, into which sheets are merged. It remembers where each table came from.

    Tables are changed in place and known by identity, since their places in a list can change.
    Each is held on to, so that no other can take over its identity.
    """

    def __init__(self, parts: tuple[Part, ...], base: Table, report: Report) -> None:
        self.draft = deepcopy(base)
        self._report = report
        self._records: dict[int, tuple[Table, Record]] = {}
        self._numbered: dict[Part, dict[int, Table]] = {}
        self._origins: dict[int, tuple[Table, tuple[Part, int]]] = {}
        for part in parts[1:]:
            for at, item in enumerate(part.items(self.draft)):
                value_at(self.draft, item.place[:-1])[item.place[-1]] = item.table  # no bare names
                self._origins[id(item.table)] = item.table, (part, at)

    def record_of(self, table: object) -> Record | None:
        """The row that a table of the draft was read from."""
        found = self._records.get(id(table))
        return found[1] if found else None

    def origin_of(self, table: Table) -> tuple[Part, int] | None:
        """A table's part and its position there before the import, or None if it is new."""
        found = self._origins.get(id(table))
        return found[1] if found else None

    def merge(self, part: Part, records: list[Record], sheet: str) -> None:
        if not part.place:
            self._fill(self.draft, part.kind, records[0])
            return
        if part.parent is None:
            holder = self.draft
            for key in part.place[:-1]:
                holder = holder.setdefault(key, {})
            self._replace(holder, part, records, sheet)
        else:
            for owner, theirs in self._by_owner(part.parent, records):
                self._replace(owner, part, theirs, sheet)

    def _replace(self, holder: Table, part: Part, records: list[Record], sheet: str) -> None:
        key = part.place[-1]
        old = holder.get(key) or []
        if part.kind.naming_keys:
            pairs = _matched_by_name(part.kind, records, old)
        else:
            pairs = self._matched_by_number(part, records, old, sheet)
        for record, table in pairs:
            self._fill(table, part.kind, record)
        if pairs or part.is_required or holder.get(key) == []:
            holder[key] = [table for _, table in pairs]
        else:
            holder.pop(key, None)

    def _matched_by_number(
        self, part: Part, records: list[Record], old: list[Table], sheet: str
    ) -> list[tuple[Record, Table]]:
        """Match rows that have no names. With no column of numbers, they count from the top."""
        numbered = self._numbered[part] = {}
        ranked: list[tuple[int, Record, Table]] = []
        for position, record in enumerate(records, 1):
            marker = record.markers.get(NUMBER)
            number = self._read(marker) if marker else position
            if marker and number in numbered:
                sentence = f"{number} is used twice. Leave the number of a new {part.noun} empty."
                self._report.faults.append(Remark(marker.where, sentence, "repeated-name"))
                number = None
            table = old[number - 1] if number and 0 < number <= len(old) else {}
            if number is not None:
                numbered[number] = table
            else:  # it stays behind the row above it
                number = ranked[-1][0] if ranked else 0
            ranked.append((number, record, table))
        ranked.sort(key=lambda each: each[0])
        for position, (number, record, table) in enumerate(ranked, 1):
            if numbered.get(number) is table and number != position:
                sentence = (
                    f"{part.noun} {number} becomes {part.noun} {position}, and those after it "
                    "move too. Check anything that names one by its number."
                )
                self._report.notices.append(
                    Remark(Where(sheet, record.where.row), sentence, "renumbered")
                )
                break
        return [(record, table) for _, record, table in ranked]

    def _by_owner(self, parent: Part, records: list[Record]) -> list[tuple[Table, list[Record]]]:
        """Share rows out among the items that they belong to, as spaces do to mountains."""
        markers = [record.markers[parent.noun] for record in records]
        names = [self._read(marker) for marker in markers]
        owners = self._owners(parent, names)
        shares: dict[int, list[Record]] = {id(item.table): [] for item in parent.items(self.draft)}
        for record, marker, name in zip(records, markers, names, strict=True):
            if (word := slug(str(name))) in owners and name is not None:
                shares[id(owners[word])].append(record)
            else:
                sentence = unknown(parent.noun, name, owners)
                if name is None:
                    sentence = f"it is empty. Say which {parent.noun} this belongs to."
                self._report.faults.append(Remark(marker.where, sentence, "unknown-name"))
        return [(item.table, shares[id(item.table)]) for item in parent.items(self.draft)]

    def _owners(self, parent: Part, names: list[Any]) -> dict[str, Table]:
        tables = [item.table for item in parent.items(self.draft)]
        if parent.kind.naming_keys:
            return {slug(parent.kind.name_of(table)): table for table in tables}
        if parent in self._numbered:
            owners = {str(number): table for number, table in self._numbered[parent].items()}
            return {str(at): table for at, table in enumerate(tables, 1)} | owners
        # Their own sheet is absent, so the next number adds one. It could not be added empty.
        wanted, holder = set(names), self.draft
        while len(tables) + 1 in wanted:
            tables.append({})
        for key in parent.place[:-1]:
            holder = holder.setdefault(key, {})
        holder[parent.place[-1]] = tables
        return {str(at): table for at, table in enumerate(tables, 1)}

    def _fill(self, table: Table, kind: Kind, record: Record) -> None:
        self._records[id(table)] = table, record
        # A whole table comes before the columns of its keys.
        entries = sorted(record.entries, key=lambda entry: len(entry.column.path))
        values = {entry.column.path: self._read(entry) for entry in entries}
        _put(table, kind, values)

    def _read(self, entry: Entry) -> Any:  # noqa: ANN401
        try:
            return cells.read(entry.column.kind, entry.cell)
        except FaultError as error:
            self._report.faults.append(Remark(entry.where, str(error), error.fault.code))
            return None


def _matched_by_name(
    kind: Kind, records: list[Record], old: list[Table]
) -> list[tuple[Record, Table]]:
    """Each row with the table of its id, or else of its name, or else a new one."""
    found: dict[int, Table] = {}
    taken: set[int] = set()
    for key in kind.naming_keys:
        free = {slug(str(each.get(key, ""))): each for each in old if id(each) not in taken}
        for at, record in enumerate(records):
            typed = (entry.cell for entry in record.entries if entry.column.path == (key,))
            word = slug(cells.text_in(next(typed, "")))
            if word and at not in found and word in free:
                found[at] = free.pop(word)
                taken.add(id(found[at]))
    return [(record, found.get(at, {})) for at, record in enumerate(records)]


def _put(table: Table, kind: Kind, values: dict[tuple[str, ...], Any]) -> None:
    """Set the values at their paths. None clears one. Whatever has no path here is kept."""
    inner: dict[str, dict[tuple[str, ...], Any]] = {}
    for (key, *rest), value in values.items():
        if rest:
            inner.setdefault(key, {})[tuple(rest)] = value
        else:
            typed = key_in(table, key) if kind.sort == "map" else key
            _set(table, typed, kind.keys.get(key, kind.item), value)
    for key, theirs in inner.items():
        held = kind.keys[key]
        is_blank = all(value is None for value in theirs.values())
        if is_blank and values.get((key,)) is not None:
            continue  # it was given whole, in one cell
        needs_them = any(held.keys.get(path[0], held.item).is_required for path in theirs)
        if is_blank and not held.is_required and held.sort == "table" and needs_them:
            table.pop(key, None)
            continue
        had_it, content = table.get(key) == {}, held.as_table(table.get(key))
        _put(content, held, theirs)
        if content or had_it or held.is_required:
            table[key] = content
        else:
            table.pop(key, None)
    for key, held in kind.keys.items():
        if held.sort == "map" and held.is_required:
            table.setdefault(key, {})


def _set(table: Table, key: str, kind: Kind, value: object) -> None:
    """Set one value, unless it means what is there already. A pack's text then stays as typed."""
    old = table.get(key)
    if value is None and kind.is_required and kind.sort == "list":
        value = []
    if (kind.default if value is None else value) == (kind.default if old is None else old):
        return
    if isinstance(old, str) and value == tidy(old):
        return
    if value is None:
        del table[key]
    else:
        table[key] = value
