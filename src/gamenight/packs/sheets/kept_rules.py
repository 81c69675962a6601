"""Saying which rows have new words for their old rules, since their author may not expect that."""

from collections import defaultdict
from collections.abc import Iterator

from gamenight.common.text import listed, quoted
from gamenight.packs.sheets.headings import Record
from gamenight.packs.sheets.layout import Part, value_at
from gamenight.packs.sheets.merging import Merger
from gamenight.packs.sheets.results import Remark, Table, Where

_MOST_NAMED = 5  # in one notice
_NOT_RULES = {"id", "name", "text", "wording", "image"}


def notes_on_kept_rules(part: Part, base: Table, merger: Merger, sheet: str) -> Iterator[Remark]:
    """The notices for one sheet, once it has been merged."""
    old_items = part.items(base)
    names: dict[str, list[str]] = defaultdict(list)
    for item in part.items(merger.draft):
        record, origin = merger.record_of(item.table), merger.origin_of(item.table)
        if record and origin:
            for ending in _what_is_kept(part, record, old_items[origin[1]].table, item.table):
                names[ending].append(quoted(part.label(item)))
    for ending, some in names.items():
        if len(some) > _MOST_NAMED:
            some[_MOST_NAMED:] = [f"{len(some) - _MOST_NAMED} more"]
        sentence = f"the wording is new for {listed(some)}, but {ending}"
        yield Remark(Where(sheet), sentence, "kept-effects")


def _what_is_kept(part: Part, record: Record, old: Table, new: Table) -> Iterator[str]:
    """A notice's ending for each wording of a row that is new, while its rules are not."""
    paths = [entry.column.path for entry in record.entries]
    for *way, key in paths:
        if key != "wording":
            continue
        before, after = (value_at(table, tuple(way)) or {} for table in (old, new))
        if after.get(key) in (None, before.get(key)):
            continue
        kind = part.kind.keys[way[0]] if way else part.kind
        if "effects" in kind.keys:
            if before.get("effects") and before["effects"] == after.get("effects"):
                column = quoted(".".join([*way, "effects"]))
                yield (
                    "the effects stay as they were. "
                    f"To settle it by hand, give it an empty cell in a column {column}."
                )
        elif not way and (kept := sorted(before.keys() - _NOT_RULES - {path[0] for path in paths})):
            yield f"the game still goes by the old {listed(map(quoted, kept))}."
