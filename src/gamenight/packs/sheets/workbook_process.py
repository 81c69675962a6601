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

_MEMORY = 400 * 2**20
_NO_RESULT = re.compile(
    rb'<c r="([A-Z]{1,3})(\d{1,7})"(?![^>]*t="str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)'
    rb"(?:<v ?/>|<v></v>)?</c>"
)


def _lines(content: bytes, most_rows: int, most_columns: int) -> Iterator[list[object]]:
    import python_calamine as calamine

    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        for at, about in enumerate(book.sheets_metadata):
            if about.typ != calamine.SheetTypeEnum.WorkSheet:
                continue
            yield ["sheet", about.name]
            sheet = book.get_sheet_by_index(at, load_merged_cells=False)
            last_row, last_column = sheet.end or (0, 0)
            if last_row >= most_rows or last_column >= most_columns:
                yield ["refused", "large"]
                return
            rows: list[Any] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            for number, row in enumerate(rows, 1):
                if found := {column: _plain(cell) for column, cell in enumerate(row) if cell != ""}:
                    yield ["row", number, found]
            for number, column in _formulas_without_results(content, at):
                yield ["row", number, {column: ["formula", "a formula"]}]
    except calamine.PasswordError:
        yield ["refused", "password"]
    except MemoryError:
        yield ["refused", "large"]
    except (calamine.CalamineError, OSError, ValueError, zipfile.BadZipFile):
        yield ["refused", "damaged"]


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
