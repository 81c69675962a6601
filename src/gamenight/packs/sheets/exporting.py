"""Writing a draft as a workbook, or one part of it as a CSV file."""

import csv
import io
from typing import Any

from gamenight.common.errors import GamenightError
from gamenight.packs.schema import Pack
from gamenight.packs.sheets import cells
from gamenight.packs.sheets.kinds import Kind
from gamenight.packs.sheets.layout import MENUS, NUMBER, Part, find_part, parts_of, value_at
from gamenight.packs.sheets.results import Table

_Row = list[str | int | float]
_LONGEST_MENU = _LONGEST_TIP = 255  # Excel's limits
_SPARE_ROWS = 200  # below the last, which have menus too
_NARROWEST, _WIDEST = 9, 60


def as_csv(form: type[Pack], draft: Table, part: str) -> bytes:
    """One part as a CSV file. Its byte-order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    for row in _rows(find_part(form, part), draft):
        # A program that splits at semicolons too must not find the start of a formula after one.
        has_semicolon = any(";" in str(cell) for cell in row)
        writer = csv.writer(text, quoting=csv.QUOTE_ALL if has_semicolon else csv.QUOTE_MINIMAL)
        writer.writerow(cells.guarded(cell) if isinstance(cell, str) else cell for cell in row)
    return text.getvalue().encode("utf-8-sig")


def as_workbook(form: type[Pack], draft: Table, part: str | None = None) -> bytes:
    """A draft as an .xlsx file, with a sheet for each part, or for only the one that is named."""
    import xlsxwriter

    parts = [find_part(form, part)] if part else parts_of(form)
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        writer = _BookWriter(book)
        for each in parts:
            writer.add(each, draft)
        writer.add_long_menus()
    return content.getvalue()


def _rows(part: Part, draft: Table) -> list[_Row]:
    rows: list[_Row] = [list(part.headings(draft))]
    columns = part.columns(draft)
    if not part.place:
        for column in columns:
            value = cells.written(column.kind, value_at(draft, column.path))
            rows.append([column.heading, value, _help(column.kind)])
        return rows
    for item in part.items(draft):
        markers: _Row = []
        for marker in part.markers():
            if marker.heading == NUMBER:
                markers.append(int(item.place[-1]) + 1)
            else:
                markers.append(int(item.owner) if marker.kind.sort == "whole" else item.owner)
        values = [cells.written(each.kind, value_at(item.table, each.path)) for each in columns]
        rows.append(markers + values)
    return rows


def _help(kind: Kind) -> str:
    sentences = [kind.description]
    if kind.sort == "list" and kind.item.is_plain:
        sentences.append("Put commas between them.")
        if kind.item.choices:
            sentences.append(f"Choose from: {', '.join(map(str, kind.item.choices))}.")
    elif not kind.is_plain:
        sentences.append("Write it as inline TOML.")
    if kind.default is not None:
        sentences.append(f"Empty means {cells.written(kind, kind.default)}.")
    return " ".join(filter(None, sentences))


class _BookWriter:
    """Fills XlsxWriter's workbook, which has no types."""

    def __init__(self, book: Any) -> None:  # noqa: ANN401
        self._book = book
        self._long_menus: list[tuple[Any, ...]] = []
        self._heading = book.add_format({"bold": True, "bg_color": "#E8E4DA", "bottom": 1})
        self._number = book.add_format({"valign": "top", "align": "left"})
        # In a cell that is formatted as Text, "+1 Action" stays text and "2, 4" is no date.
        self._text = book.add_format({"valign": "top", "num_format": "@", "text_wrap": True})

    def add(self, part: Part, draft: Table) -> None:
        sheet, rows = self._book.add_worksheet(part.sheet_name), _rows(part, draft)
        kinds = [column.kind for column in (*part.markers(), *part.columns(draft))]
        for at, column in enumerate(zip(*rows, strict=True)):
            width = min(max(_NARROWEST, *(len(str(cell)) + 2 for cell in column)), _WIDEST)
            is_number = bool(part.place) and kinds[at].sort in ("whole", "decimal")
            sheet.set_column(at, at, width, self._number if is_number else self._text)
            for row, cell in enumerate(column):
                self._write(sheet, row, at, cell)
        for at, kind in enumerate(kinds):
            if part.place:
                self._add_menu(sheet, (1, at, len(rows) + _SPARE_ROWS, at), kind)
                if tip := _help(kind)[:_LONGEST_TIP]:
                    sheet.data_validation(0, at, 0, at, {"validate": "any", "input_message": tip})
            else:
                self._add_menu(sheet, (at + 1, 1, at + 1, 1), kind)
        sheet.freeze_panes(1, 1)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})

    def add_long_menus(self) -> None:
        if self._long_menus:
            sheet = self._book.add_worksheet(MENUS)
            for at, choices in enumerate(self._long_menus):
                for row, choice in enumerate(choices):
                    self._write(sheet, row, at, choice)
            sheet.hide()

    def _write(self, sheet: Any, row: int, column: int, cell: str | float) -> None:  # noqa: ANN401
        if not isinstance(cell, str):
            sheet.write_number(row, column, cell, self._number)
            return
        text, style = cells.guarded_if_it_seems_so(cell), self._text if row else self._heading
        if len(text) > cells.LONGEST_CELL:
            raise GamenightError(
                f"{sheet.name}, row {row + 1}: a value is over the limit of "
                f"{cells.LONGEST_CELL:,} characters for a cell. Simplify it."
            )
        if text.startswith("<r>"):  # XlsxWriter would take it whole for its own markup
            sheet.write_rich_string(row, column, text[:1], self._text, text[1:], style)
        elif text:
            sheet.write_string(row, column, text, style)

    def _add_menu(self, sheet: Any, area: tuple[int, int, int, int], kind: Kind) -> None:  # noqa: ANN401
        from xlsxwriter.utility import xl_range_abs

        choices = (cells.YES, cells.NO) if kind.sort == "flag" else kind.choices
        choices = kind.item.choices if kind.may_be_bare else choices
        if not choices:
            return
        words = [str(choice) for choice in choices]
        source: list[str] | str = words
        if len(",".join(words)) > _LONGEST_MENU or any({",", '"'} & set(word) for word in words):
            if choices not in self._long_menus:
                self._long_menus.append(choices)
            at = self._long_menus.index(choices)
            source = f"={MENUS}!{xl_range_abs(0, at, len(choices) - 1, at)}"
        # It only warns, since a pack knows other spellings, such as a species by its colour.
        menu = {"validate": "list", "source": source, "error_type": "warning"}
        sheet.data_validation(*area, menu | {"show_error": not kind.may_be_bare})
