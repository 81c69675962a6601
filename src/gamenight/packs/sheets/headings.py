"""Finding a sheet's headings, the part that it holds, and what each of its columns means."""

from itertools import islice
from typing import NamedTuple

from gamenight.common.text import listed, nearest, one_of, quoted, tidy
from gamenight.packs.schema import as_key
from gamenight.packs.sheets.cells import Cell, text_in
from gamenight.packs.sheets.layout import HELP, KEY, VALUE, Column, Part
from gamenight.packs.sheets.reading import Grid, Refusal, Row
from gamenight.packs.sheets.results import Remark, Report, Table, Where

_LAST_ROW_FOR_HEADINGS = 30  # not counting empty rows
_LONGEST_HEADING = 100


class Entry(NamedTuple):
    """One cell under a known heading. It may be empty."""

    column: Column
    cell: Cell
    where: Where


class Record(NamedTuple):
    """What a sheet says of one item."""

    where: Where
    entries: list[Entry]
    markers: dict[str, Entry]  # by heading


def letter(column: int) -> str:
    """What a spreadsheet calls a column that is counted from 0: `A`, or `AB`."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


class Headings:
    """The headings that one part may have, in any spelling."""

    def __init__(self, part: Part, *drafts: Table) -> None:
        self.part = part
        self._columns = [*part.markers(), *part.columns(*drafts)]
        self.count = len(self._columns)
        self._own_keys = part.own_keys() if part.place else {}
        # The later of these wins: other words for a column, whole tables, the usual headings.
        self._known: dict[str, Column] = {}
        for column in self._columns:
            *table, _ = column.path
            if column.kind.title:
                self._known[as_key(" ".join([*table, column.kind.title]))] = column
            if table and table[0] in self._own_keys and self._own_keys[table[0]].sort == "map":
                self._known[as_key(column.path[-1])] = column
        self._known |= {as_key(key): Column((key,), kind) for key, kind in self._own_keys.items()}
        self._known |= {as_key(column.heading): column for column in self._columns}
        if part.place and "name" not in self._known and "id" in self._known:
            self._known["name"] = self._known["id"]

    def column(self, heading: str) -> Column | None:
        if column := self._known.get(as_key(heading)):
            return column
        table, _, name = heading.partition(".")
        kind = self._own_keys.get(as_key(table))
        is_a_new_key = kind and kind.sort == "map" and as_key(name)
        return Column((as_key(table), tidy(name)), kind.item) if kind and is_a_new_key else None

    def find(self, grid: Grid) -> tuple[int, int]:
        """How many known headings the likeliest row has, and its number."""
        numbers = islice(grid.rows, _LAST_ROW_FOR_HEADINGS)
        rated = [(self._known_in(grid.rows[number]), number) for number in numbers]
        # Of two rows that are as good, the wider is the headings, and the other a title.
        return max(
            rated, key=lambda each: (each[0], min(len(grid.rows[each[1]]), 2)), default=(0, 0)
        )

    def _known_in(self, row: Row) -> int:
        texts = [c for c in row.values() if isinstance(c, str) and len(c) <= _LONGEST_HEADING]
        if not self.part.place:
            return 2 if {KEY, VALUE} <= set(map(as_key, texts)) else 0
        return len({column.path for text in texts if (column := self.column(text))})

    def records(self, grid: Grid, report: Report) -> list[Record]:
        """What each row says. All the single values together are one record."""
        count, top = self.find(grid)
        if not count:
            usual = [column.heading for column in self._columns[:4]]
            sentence = (
                f"no row has the headings of {quoted(self.part.key)}. Start with a row such as: "
                f"{', '.join(usual if self.part.place else (KEY, VALUE))}."
            )
            raise Refusal(sentence, "no-headings", Where(grid.name))
        headings = {at: text_in(cell) for at, cell in grid.rows[top].items()}
        rows = {
            number: row
            for number, row in grid.rows.items()
            if number > top and (len(row) == 1 or row != grid.rows[top])  # headings may repeat
        }
        _check_stray_cells(grid, top, rows, report)
        if not self.part.place:
            return [self._single_values(Where(grid.name, top), headings, rows, report)]
        columns = self._matched(Where(grid.name, top), headings, report)
        marker_paths = [marker.path for marker in self.part.markers()]
        numbers = [number for number, row in rows.items() if not row.keys().isdisjoint(columns)]
        most = self.part.most_rows
        if most is not None and len(numbers) > most:
            sentence = f"{len(numbers):,} given, and the limit is {most:,}. Remove some rows."
            raise Refusal(sentence, "too-many", Where(grid.name, numbers[most]))
        labels = {at: (letter(at), tidy(headings[at][:_LONGEST_HEADING])) for at in columns}
        records = []
        for number in numbers:
            record = Record(Where(grid.name, number), [], {})
            for at, column in columns.items():
                entry = Entry(
                    column, rows[number].get(at, ""), Where(grid.name, number, *labels[at])
                )
                if column.path in marker_paths:
                    record.markers[column.heading] = entry
                else:
                    record.entries.append(entry)
            records.append(record)
        return records

    def _matched(self, top: Where, headings: dict[int, str], report: Report) -> dict[int, Column]:
        columns: dict[int, Column] = {}
        seen: dict[str, int] = {}
        for at, heading in headings.items():
            where, column = top._replace(column=letter(at)), self.column(heading)
            if column is None:
                report.notices.append(self._ignored(where, "column", heading))
            elif (first := seen.setdefault(as_key(column.heading), at)) != at:
                sentence = (
                    f"{quoted(heading)} is also the heading of column {letter(first)}. "
                    "Remove or rename one of them."
                )
                report.faults.append(Remark(where, sentence, "repeated-column"))
            else:
                columns[at] = column
        paths = {column.path for column in columns.values()}
        names = self.part.kind.naming_keys[::-1]
        needed = [names] if names else []
        if self.part.parent:
            needed.append([self.part.parent.noun])
        for keys in needed:
            if not any((key,) in paths for key in keys):
                sentence = f"no column is headed {one_of(keys)}, which each row needs. Add one."
                raise Refusal(sentence, "missing-column", top)
        return columns

    def _single_values(
        self, top: Where, headings: dict[int, str], rows: dict[int, Row], report: Report
    ) -> Record:
        places: dict[str, int] = {}
        for at, heading in headings.items():
            where, word = top._replace(column=letter(at)), as_key(heading)
            if word not in (KEY, VALUE, HELP):
                sentence = f"unknown column {quoted(heading)}, which is ignored."
                report.notices.append(Remark(where, sentence, "unknown-column"))
            elif places.setdefault(word, at) != at:
                sentence = f"{quoted(heading)} is the heading of two columns. Remove one."
                report.faults.append(Remark(where, sentence, "repeated-column"))
        entries: dict[str, Entry] = {}
        for number, row in rows.items():
            key = text_in(row.get(places[KEY], ""))
            where = Where(top.sheet, number, letter(places[KEY]))
            column = self.column(key)
            if column is None:
                if key or places[VALUE] in row:
                    report.notices.append(self._ignored(where, "key", key))
            elif first := entries.get(column.heading):
                sentence = f"{quoted(key)} is also in row {first.where.row}. Remove one of them."
                report.faults.append(Remark(where, sentence, "repeated-key"))
            else:
                where = Where(top.sheet, number, letter(places[VALUE]), column.heading)
                entries[column.heading] = Entry(column, row.get(places[VALUE], ""), where)
        return Record(Where(top.sheet), list(entries.values()), {})

    def _ignored(self, where: Where, what: str, heading: str) -> Remark:
        sentence = f"unknown {what} {quoted(heading)}, which is ignored."
        if likely := nearest(heading, (column.heading for column in self._columns)):
            sentence += f" Did you mean {quoted(likely)}?"
        return Remark(where, sentence, f"unknown-{what}")


def _check_stray_cells(grid: Grid, top: int, rows: dict[int, Row], report: Report) -> None:
    """Say which cells have no heading. In text, one past the last heading is a cell cut in two."""
    unheaded: set[int] = set()
    for number, row in rows.items():
        unheaded |= row.keys() - grid.rows[top].keys()
        if grid.widths and max(row) >= grid.widths[top]:
            sentence = (
                "it has more cells than there are headings. If a cell holds a comma or a "
                "semicolon, put quotes round it. Or give this column a heading."
            )
            where = Where(grid.name, number, letter(max(row)))
            report.faults.append(Remark(where, sentence, "too-many-cells"))
    if letters := [
        letter(at) for at in sorted(unheaded) if not grid.widths or at < grid.widths[top]
    ]:
        sentence = f"cells without a heading are ignored, in column {listed(letters)}."
        report.notices.append(Remark(Where(grid.name), sentence, "unknown-column"))
