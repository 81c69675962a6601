"""Importing a workbook, a CSV file or pasted rows into a draft. Bad input gives faults."""

from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from typing import Any

from pydantic import TypeAdapter, ValidationError

from gamenight.common.errors import GamenightError
from gamenight.common.text import nearest, one_of, quoted, slug
from gamenight.packs.faults import Fault
from gamenight.packs.schema import Draft, Form, Pack, as_key, forms_in
from gamenight.packs.sheets.changes import changes_between
from gamenight.packs.sheets.headings import Headings
from gamenight.packs.sheets.kept_rules import notes_on_kept_rules
from gamenight.packs.sheets.knock_on import remove_what_cannot_stay
from gamenight.packs.sheets.layout import MENUS, Part, find_part, parts_called, parts_of, value_at
from gamenight.packs.sheets.merging import Merger
from gamenight.packs.sheets.places import item_at, remark_on
from gamenight.packs.sheets.reading import Grid, Refusal, read_file, read_text
from gamenight.packs.sheets.results import Imported, Remark, Report, Table, Where
from gamenight.packs.validation import MOST_FAULTS, find_faults

_AS_TYPED: dict[str, Any] = {"mode": "json", "exclude_unset": True, "exclude_none": True}
_Reader = Callable[[Callable[[Grid], int]], list[Grid]]


def import_file(
    form: type[Pack], base: Table, content: bytes, file_name: str, part: str | None = None
) -> Imported:
    """Import a file's sheets into a copy of `base`, or with `part` only that one."""
    return _Import(form, base).run(lambda rate: read_file(content, file_name, rate), part)


def import_text(form: type[Pack], base: Table, text: str, part: str | None = None) -> Imported:
    """Import pasted rows, with their headings, into a copy of `base`."""
    return _Import(form, base).run(lambda rate: [read_text(text, rate)], part)


class _Import:
    def __init__(self, form: type[Pack], base: Table) -> None:
        self._form, self._base = form, base
        self._report = Report([], [])
        self._merger = Merger(parts_of(form), base, self._report)
        self._sheets: dict[Part, str] = {}

    def run(self, read: _Reader, part: str | None) -> Imported:
        try:
            parts = [find_part(self._form, part)] if part else parts_of(self._form)
        except GamenightError as error:
            self._report.faults.append(Remark(Where(), str(error), "unknown-part"))
            return self._refused()
        headings = [Headings(each, self._base) for each in parts]
        try:
            grids = read(lambda grid: max(each.find(grid)[0] for each in headings))
            chosen = self._chosen(grids, headings)
        except Refusal as refusal:
            self._report.faults.append(refusal.remark)
            return self._refused()
        is_all_read = True
        for each in parts:
            if each in chosen:
                is_all_read &= self._merge(each, chosen[each])
                if wrong_game := self._wrong_game(chosen[each].name):
                    return Imported(self._base, [], [], [], [wrong_game], [])
        return self._checked() if is_all_read else self._refused()

    def _chosen(self, grids: list[Grid], wanted: list[Headings]) -> dict[Part, Grid]:
        """The sheet of each part. A lone sheet is known by its headings, and others by name."""
        grids = [grid for grid in grids if grid.rows and as_key(grid.name) != MENUS]
        if not grids:
            raise Refusal("it is empty. Give it a row of headings, and then your list.", "empty")
        parts = [each.part for each in wanted]
        chosen: dict[Part, Grid] = {}
        strangers = []
        for grid in grids:
            called = parts_called(self._form, grid.name) if grid.widths is None else []
            if len(called) != 1:
                strangers.append(grid)
            elif called[0] in chosen:
                sentence = f"{quoted(chosen[called[0]].name)} is the same list. Remove one of them."
                raise Refusal(sentence, "repeated-sheet", Where(grid.name))
            elif called[0] in parts:
                chosen[called[0]] = grid
        if not chosen:
            if not strangers:
                raise Refusal(f"it has no sheet called {quoted(parts[0].key)}.", "missing-sheet")
            grid = max(strangers, key=lambda grid: max(each.find(grid)[0] for each in wanted))
            strangers.remove(grid)
            part = _likeliest(grid, wanted)
            chosen[part] = grid if grid.widths is None else grid._replace(name=part.key)
        for grid in strangers:
            sentence = "it is not named after a list of this game, so it is ignored."
            if likely := nearest(grid.name, (part.key for part in parts)):
                sentence += f" Did you mean {quoted(likely)}?"
            self._report.notices.append(Remark(Where(grid.name), sentence, "unknown-sheet"))
        return chosen

    def _merge(self, part: Part, grid: Grid) -> bool:
        """Merge one sheet, and say whether it could be read."""
        self._sheets[part] = grid.name
        try:
            records = Headings(part, self._base, self._merger.draft).records(grid, self._report)
            self._merger.merge(part, records, grid.name)
        except Refusal as refusal:
            self._report.faults.append(refusal.remark)
            return False
        self._report.notices.extend(notes_on_kept_rules(part, self._base, self._merger, grid.name))
        return True

    def _wrong_game(self, sheet: str) -> Remark | None:
        named, ours = Draft(self._merger.draft)["game"], Draft(self._base)["game"]
        if not (named.word and ours.word) or named.word == ours.word:
            return None
        sentence = f"it is for {quoted(named.value)}, not {quoted(ours.value)}. Choose that game."
        return Remark(Where(sheet), sentence, "wrong-game")

    def _checked(self) -> Imported:
        form, merger, report = self._form, self._merger, self._report
        knock_ons = remove_what_cannot_stay(form, self._base, merger)
        draft = _with_bare_names(form, merger.draft)
        pack, faults = _checked(form, draft)
        unfinished = self._sort_out(faults)
        if report.faults:
            return self._refused()
        if pack is None:
            for part in self._sheets:
                _spell_plainly(form, part, draft)
        else:
            draft = pack.model_dump(**_AS_TYPED)
        changes = list(changes_between(form, self._base, draft, merger, knock_ons))
        return Imported(draft, self._keys(), changes, report.notices, [], unfinished)

    def _sort_out(self, faults: list[Fault]) -> list[Remark]:
        """Report the draft's faults, and return those that the import is not to blame for.

        A pack that could be played must stay so. One that is still being filled in may lack
        anything that the sheets' own rows do not give, and may keep the faults that it had.
        """
        old_faults = _checked(self._form, self._base)[1] if faults else []
        unread = {fault.where for fault in self._report.faults}
        cut_rows = {each.where[:2] for each in self._report.faults if each.code == "too-many-cells"}
        unfinished = []
        for fault in faults:
            remark = remark_on(self._form, self._merger, fault, self._sheets)
            part = item_at(self._form, self._merger.draft, fault.place)[0]
            is_still_missing = not part.place and fault.code in ("missing-key", "too-few")
            is_elsewhere = remark.where.row is None
            if remark.where in unread or remark.where[:2] in cut_rows or (unread and is_elsewhere):
                continue  # it may follow from a cell that could not be read
            if old_faults and (is_elsewhere or is_still_missing or self._is_old(fault, old_faults)):
                unfinished.append(remark)
            else:
                self._report.faults.append(remark)
        return list(dict.fromkeys(unfinished))

    def _is_old(self, fault: Fault, old_faults: list[Fault]) -> bool:
        """Whether the base had this fault already, in a value that the import leaves alone."""
        before, after = (value_at(each, fault.place) for each in (self._base, self._merger.draft))
        return fault in old_faults and before == after

    def _keys(self) -> list[str]:
        return [part.key for part in self._sheets]

    def _refused(self) -> Imported:
        order = {name: at for at, name in enumerate(self._sheets.values())}
        faults = sorted(
            dict.fromkeys(self._report.faults),
            key=lambda fault: (order.get(fault.where.sheet, len(order)), fault.where.row or 0),
        )
        if len(faults) > MOST_FAULTS:
            sentence = f"there are more faults. Mend these {MOST_FAULTS} first."
            faults[MOST_FAULTS:] = [Remark(Where(), sentence, "more-faults")]
        return Imported(self._base, self._keys(), [], self._report.notices, faults, [])


def _likeliest(grid: Grid, wanted: list[Headings]) -> Part:
    """The part with most headings in a sheet. Its name breaks a tie, or else having them all."""
    name = f"-{slug(grid.name)}-"
    rated = {}
    for each in wanted:
        count = each.find(grid)[0]
        rated[each.part] = count, f"-{slug(each.part.key)}-" in name, count == each.count
    best = max(rated.values())
    likeliest = [part for part, rating in rated.items() if rating == best]
    if len(likeliest) > 1:
        keys = one_of(part.key for part in likeliest)
        why = "its headings fit several lists" if best[0] else "no row has headings that we know"
        raise Refusal(f"{why}. Say which part it is: {keys}.", "unknown-part")
    return likeliest[0]


def _checked(form: type[Pack], draft: Table) -> tuple[Pack | None, list[Fault]]:
    return find_faults(form, draft, form.faults_between_parts(Draft(draft)))


def _with_bare_names(form: type[Pack], merged: Table) -> Table:
    """A copy in which a table that has only its name is that name, where the pack allows it."""
    draft = deepcopy(merged)
    for part in parts_of(form):
        for item in part.items(draft) if part.kind.may_be_bare else ():
            if list(item.table) == part.kind.naming_keys[-1:]:
                value_at(draft, item.place[:-1])[item.place[-1]] = part.kind.name_of(item.table)
    return draft


def _spell_plainly(form: type[Pack], part: Part, draft: Table) -> None:
    """Give one list of an unfinished draft the spellings that checking a whole pack would give."""
    place = (part.parent or part).place
    if not place or value_at(draft, place) is None:
        return
    owner: type[Form] = form
    for key in place[:-1]:
        owner = next(forms_in(owner.model_fields[key].annotation))
    annotation: Any = owner.model_fields[place[-1]].annotation
    adapter: TypeAdapter[Any] = TypeAdapter(annotation)
    holder = value_at(draft, place[:-1])
    with suppress(ValidationError):  # an item has a fault that is left for later
        holder[place[-1]] = adapter.dump_python(
            adapter.validate_python(holder[place[-1]]), **_AS_TYPED
        )
