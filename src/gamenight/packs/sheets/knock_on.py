"""Removing what cannot stay once something has gone, such as a combination that loses a part.

Nothing here knows a game. A pack's own check says which names lead nowhere, with the code
"unknown-name", and which items nothing uses, with a code that starts with "unused-".
"""

from collections.abc import Iterator
from typing import NamedTuple

from gamenight.common.text import slug
from gamenight.packs.faults import Fault, Place
from gamenight.packs.schema import Draft, Pack
from gamenight.packs.sheets.layout import Part, parts_of, value_at
from gamenight.packs.sheets.merging import Merger
from gamenight.packs.sheets.places import entry_for, item_at
from gamenight.packs.sheets.results import Table


class KnockOn(NamedTuple):
    """An item that went, or lost some of its values, because another had gone."""

    table: Table
    lost: str  # the name of that other


class _Gone(NamedTuple):
    name: str
    table: Table
    is_knock_on: bool


def remove_what_cannot_stay(form: type[Pack], base: Table, merger: Merger) -> list[KnockOn]:
    """Change the merger's draft. What a sheet says itself is left, for its fault to be shown."""
    knock_ons: list[KnockOn] = []
    while True:
        gone = _gone(form, base, merger, knock_ons)
        faults = form.faults_between_parts(Draft(merger.draft)) if gone else ()
        # One at a time, since each removal moves the places of the other faults.
        mended = (_mend(form, merger, fault, gone) for fault in faults)
        knock_on = next(filter(None, mended), None)
        if knock_on is None:
            break
        knock_ons.append(knock_on)
    for part in parts_of(form)[1:]:
        # `combinations = []` would stop its owner from adding a [[combinations]] block.
        is_emptied = value_at(base, part.place) and value_at(merger.draft, part.place) == []
        if is_emptied and not part.is_required:
            _remove(merger.draft, part.place)
    return knock_ons


def _gone(
    form: type[Pack], base: Table, merger: Merger, knock_ons: list[KnockOn]
) -> dict[str, _Gone]:
    """The items whose names have gone from their lists, by each of those names."""
    knocked, gone = [each.table for each in knock_ons], {}
    for part in parts_of(form)[1:]:
        now = part.items(merger.draft)
        kept = {merger.origin_of(item.table): item.table for item in now}
        doubtful = [
            item
            for at, item in enumerate(part.items(base))
            if any(
                item.table.get(k) != kept.get((part, at), {}).get(k) for k in part.kind.naming_keys
            )
        ]
        left = {word for item in now for word in _words(part, item.table)} if doubtful else set()
        for item in doubtful:
            for word in _words(part, item.table) - left:
                gone[word] = _Gone(part.label(item), item.table, item.table in knocked)
    return gone


def _words(part: Part, table: Table) -> set[str]:
    return {slug(str(table[key])) for key in part.kind.naming_keys if key in table}


def _mend(form: type[Pack], merger: Merger, fault: Fault, gone: dict[str, _Gone]) -> KnockOn | None:
    part, table, path = item_at(form, merger.draft, fault.place)
    record, value = merger.record_of(table), value_at(merger.draft, fault.place)
    if fault.code.startswith("unused-") and part.place and not path:
        names = _words(part, table)
        for user in gone.values():
            if (user.is_knock_on or not record) and names & set(_words_in(user.table)):
                _remove(merger.draft, fault.place)
                return KnockOn(table, user.name)
    if fault.code != "unknown-name":
        return None
    if isinstance(value, dict):  # a map, whose keys are names
        for key in value:
            if slug(key) in gone and not (record and entry_for(record, (*path, key))):
                del value[key]
                return KnockOn(table, gone[slug(key)].name)
    elif isinstance(value, str) and slug(value) in gone:
        holder = _last_table_in_a_list(merger.draft, fault.place)
        is_a_row = merger.record_of(value_at(merger.draft, holder)) is not None
        if holder and not is_a_row and not (record and entry_for(record, path)):
            _remove(merger.draft, holder)
            return KnockOn(table, gone[slug(value)].name)
    return None


def _last_table_in_a_list(draft: Table, place: Place) -> Place:
    while place and not (isinstance(place[-1], int) and isinstance(value_at(draft, place), dict)):
        place = place[:-1]
    return place


def _remove(draft: Table, place: Place) -> None:
    del value_at(draft, place[:-1])[place[-1]]


def _words_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield slug(value)
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _words_in(each)
