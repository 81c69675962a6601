"""Tracing a fault in a draft back to the sheet, the row and the column that it came from."""

from gamenight.common.text import listed, quoted, slug, tidy
from gamenight.packs.faults import Fault, FaultTerm, Place, SyntaxHint, as_in_a_file
from gamenight.packs.schema import Pack
from gamenight.packs.sheets.cells import text_in
from gamenight.packs.sheets.headings import Entry, Record
from gamenight.packs.sheets.layout import Part, parts_of, value_at
from gamenight.packs.sheets.merging import Merger
from gamenight.packs.sheets.results import Remark, Table, Where
from gamenight.packs.validation import describe


def item_at(form: type[Pack], draft: Table, place: Place) -> tuple[Part, Table, Place]:
    """The part and the row's table that a place is in, and the way on from that table."""
    for part in reversed(parts_of(form)[1:]):
        steps = part.place if part.parent is None else (*part.parent.place, 0, part.place[-1])
        start = tuple(0 if isinstance(step, int) else step for step in place[: len(steps) + 1])
        table = value_at(draft, place[: len(start)])
        if start == (*steps, 0) and isinstance(table, dict):
            return part, table, place[len(start) :]
    return parts_of(form)[0], draft, place


def entry_for(record: Record, path: Place) -> Entry | None:
    """The cell that holds a value of the row. Of a whole table and its key, a filled one wins."""
    words = [slug(str(step)) for step in path]
    holding = [
        entry
        for entry in record.entries
        if [slug(key) for key in entry.column.path] == words[: len(entry.column.path)]
    ]
    return max(holding, key=lambda each: (each.cell != "", len(each.column.path)), default=None)


def remark_on(form: type[Pack], merger: Merger, fault: Fault, sheets: dict[Part, str]) -> Remark:
    """A fault of the merged draft, as its author needs it. `sheets` names those that were read."""
    place = (*fault.place, *fault.field)
    part, table, path = item_at(form, merger.draft, place)
    record = merger.record_of(table)
    entry = record and (entry_for(record, path) or _entry_within(record, path, fault))
    if entry:
        inner = item_at(form, merger.draft, fault.place)[2][len(entry.column.path) :]
        if entry.column.kind.is_plain or entry.column.kind.item.is_plain or not inner:
            return Remark(entry.where, fault.worded(_as_in_a_sheet), fault.code)
        # It is inside a cell of TOML, so say which of its effects, for example.
        key = entry.column.path[-1]
        within = {key: value_at(table, entry.column.path)}
        sentence = describe("", fault._replace(place=(key, *inner)), within)
        return Remark(entry.where, sentence, fault.code)
    if record and part.place:
        sentence = fault.worded(_as_in_a_sheet)
        if not path:
            return Remark(record.where, sentence, fault.code)
        heading = tidy(str(path[0]))
        if table.get(str(path[0])) and not any(e.column.path[0] == path[0] for e in record.entries):
            sentence += f" The sheet has no column {quoted(heading)}, so the old value was kept."
        elif len(path) == 1 and heading not in table and (inner_keys := _usual_keys(part, heading)):
            columns = listed(quoted(f"{heading}.{key}") for key in inner_keys)
            sentence += f" It has a column for each of its keys, such as {columns}."
        return Remark(record.where._replace(heading=heading), sentence, fault.code)
    whole = next((each for each in sheets if each.place and each.place == place), None)
    if whole:
        return Remark(Where(sheets[whole]), fault.worded(), fault.code)
    return Remark(Where(), describe("", fault, merger.draft), fault.code)


def _usual_keys(part: Part, key: str) -> list[str]:
    """Of a table that is spread over columns, the keys that it needs, and its wording."""
    return [
        column.path[-1]
        for column in part.columns()
        if column.path[:-1] == (key,) and (column.kind.is_required or column.path[-1] == "wording")
    ]


def _entry_within(record: Record, path: Place, fault: Fault) -> Entry | None:
    """The cell to mend for a fault of a whole table, if the fault or the row shows which."""
    within = [each for each in record.entries if path and each.column.path[: len(path)] == path]
    filled = [each for each in within if text_in(each.cell)]
    return filled[0] if len(filled) == 1 and fault.code != "missing-key" else None


def _as_in_a_sheet(term: FaultTerm) -> str:
    return term.in_a_form if isinstance(term, SyntaxHint) else as_in_a_file(term)
