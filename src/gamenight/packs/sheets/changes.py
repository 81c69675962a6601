"""What differs between a pack and its import, row by row."""

from collections.abc import Iterator

from gamenight.packs.schema import Pack
from gamenight.packs.sheets.cells import written
from gamenight.packs.sheets.knock_on import KnockOn
from gamenight.packs.sheets.layout import Column, Item, Part, parts_of, value_at
from gamenight.packs.sheets.merging import Merger
from gamenight.packs.sheets.results import CellChange, Change, ChangeKind, Table


def changes_between(
    form: type[Pack], base: Table, draft: Table, merger: Merger, knock_ons: list[KnockOn]
) -> Iterator[Change]:
    """`draft` is the merger's own, in its plain spellings."""
    lost = {merger.origin_of(each.table): each.lost for each in knock_ons}
    for part in parts_of(form):
        columns = part.columns(base, draft)
        if not part.place:
            if cells := _differences(columns, base, draft):
                yield Change("changed", part.key, "", cells)
            continue
        old_items, kept = part.items(base), []
        for item, merged in zip(part.items(draft), part.items(merger.draft), strict=True):
            origin = merger.origin_of(merged.table)
            if origin is None:
                yield Change("added", part.key, _label(part, item))
                continue
            kept.append(origin[1])
            if cells := _differences(columns, old_items[origin[1]].table, item.table):
                is_knock_on = origin in lost and not merger.record_of(merged.table)
                kind: ChangeKind = "knock-on" if is_knock_on else "changed"
                yield Change(kind, part.key, _label(part, item), cells, lost.get(origin, ""))
        if kept != sorted(kept):
            yield Change("changed", part.key, "", is_reordered=True)
        for at in sorted(set(range(len(old_items))).difference(kept)):
            cause = lost.get((part, at), "")
            yield Change(
                "knock-on" if cause else "gone", part.key, _label(part, old_items[at]), lost=cause
            )


def _label(part: Part, item: Item) -> str:
    label = part.label(item)
    return f"{label} ({part.parent.noun} {item.owner})" if part.parent else label


def _differences(columns: list[Column], before: Table, after: Table) -> tuple[CellChange, ...]:
    if before == after:
        return ()
    found = []
    for column in columns:
        old, new = (value_at(table, column.path) for table in (before, after))
        if old != new:
            texts = [
                str(written(column.kind, column.kind.default if each is None else each))
                for each in (old, new)
            ]
            if texts[0] != texts[1]:
                found.append(CellChange(column.heading, *texts))
    return tuple(found)
