"""A program that turns the workbook on its standard input into lines of JSON.

Calamine sets memory aside for every cell up to a sheet's last, and ends the process if there is
too little. A file of a few kilobytes can ask for terabytes, so it is read here, with little memory,
and not in the command or the server. It imports nothing of Gamenight's, so as to start quickly.

A line is `["sheet", name]`, `["row", number, {column: cell}]` or `["refused", why]`.
"""

import io
import json
import re
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from xml.etree import ElementTree

_MEMORY = 400 * 2**20
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_NO_RESULT = re.compile(
    rb'<c r="([A-Z]{1,3})(\d{1,7})"(?![^>]*t="str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)'
    rb"(?:<v ?/>|<v></v>)?</c>"
)


_Range = tuple[tuple[int, int], tuple[int, int]]  # the row and column of its first and last cell


def _lines(content: bytes, most_rows: int, most_columns: int) -> Iterator[list[object]]:
    import python_calamine as calamine

    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        ods_merges = _merges_in_an_ods(content)
        for at, about in enumerate(book.sheets_metadata):
            if about.typ != calamine.SheetTypeEnum.WorkSheet:
                continue
            yield ["sheet", about.name]
            sheet = book.get_sheet_by_index(at, load_merged_cells=ods_merges is None)
            last_row, last_column = sheet.end or (0, 0)
            if last_row >= most_rows or last_column >= most_columns:
                yield ["refused", "large"]
                return
            rows: list[Any] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            merges = sheet.merged_cell_ranges if ods_merges is None else ods_merges.get(at, [])
            _spread(rows, merges)
            for number, row in enumerate(rows, 1):
                if found := {column: _plain(cell) for column, cell in enumerate(row) if cell != ""}:
                    yield ["row", number, found]
            for number, column in _formulas_without_results(content, at):
                yield ["row", number, {column: ["formula", "a formula"]}]
    except calamine.PasswordError:
        yield ["refused", "password"]
    except MemoryError:
        yield ["refused", "large"]
    except (
        calamine.CalamineError,
        OSError,
        ValueError,
        zipfile.BadZipFile,
        ElementTree.ParseError,
    ):
        yield ["refused", "damaged"]


def _spread(rows: list[list[object]], merges: list[_Range]) -> None:
    """Give a merged cell's value to each row that it spans, unless that row is otherwise empty.

    A number also counts in each of its columns. Text is merged across only to make room for it.
    """
    is_used = [any(cell != "" for cell in row) for row in rows]
    for (top, left), (bottom, right) in merges:
        if top < len(rows) and left < len(rows[top]):
            value = rows[top][left]
            last = left if isinstance(value, str) else min(right, len(rows[top]) - 1)
            for at in range(top, min(bottom + 1, len(rows))):
                if is_used[at]:
                    rows[at][left : last + 1] = [value] * (last + 1 - left)


def _merges_in_an_ods(content: bytes) -> dict[int, list[_Range]] | None:
    """Each sheet's merged cells, or None for another format. Calamine finds them only in those."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            text = archive.read("content.xml")
    except (KeyError, zipfile.BadZipFile):
        return None
    if b"-spanned" not in text:
        return {}
    sheets = ElementTree.fromstring(text).iterfind(f"*/*/{_ODS}table")
    return {at: list(_merges_in(sheet)) for at, sheet in enumerate(sheets)}


def _merges_in(sheet: ElementTree.Element) -> Iterator[_Range]:
    def count(element: ElementTree.Element, what: str) -> int:
        return int(element.get(f"{_ODS}number-{what}", 1))

    top = 0
    for row in sheet.iter(f"{_ODS}table-row"):
        left = 0
        for cell in row:
            height, width = count(cell, "rows-spanned"), count(cell, "columns-spanned")
            if height * width > 1:
                yield (top, left), (top + height - 1, left + width - 1)
            left += count(cell, "columns-repeated")
        top += count(row, "rows-repeated")


def _plain(cell: object) -> object:
    from python_calamine import CellError

    if isinstance(cell, CellError):
        return ["error", cell.value]
    return cell if isinstance(cell, str | int | float) else ["date", str(cell)]


def _formulas_without_results(content: bytes, sheet: int) -> Iterator[tuple[int, int]]:
    """Calamine gives these as empty cells. Only scripts write them, and number sheets in order."""
    with suppress(KeyError, zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(content)) as archive:
        for letters, row in _NO_RESULT.findall(archive.read(f"xl/worksheets/sheet{sheet + 1}.xml")):
            column = 0
            for letter in letters:
                column = 26 * column + letter - ord("A") + 1
            yield int(row), column - 1


def _main() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # a lower limit is in force
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
    most_rows, most_columns, room = map(int, sys.argv[1:])
    for line in _lines(sys.stdin.buffer.read(), most_rows, most_columns):
        text = json.dumps(line)
        room -= len(text)  # one long text may be shared by every cell
        print(text if room > 0 else json.dumps(["refused", "full"]), flush=line[0] == "sheet")
        if room <= 0:
            return


if __name__ == "__main__":
    _main()
