"""Turning a workbook, a CSV file or pasted text into rows of cells, within stated limits."""

import csv
import io
import json
import subprocess
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path, PurePath
from typing import NamedTuple

from gamenight.common.errors import GamenightError
from gamenight.common.files import MEGABYTE
from gamenight.common.text import listed
from gamenight.packs.sheets.cells import Cell, Spoilt
from gamenight.packs.sheets.results import Remark, Where

MOST_MEGABYTES = 2  # which is also what the server takes in one upload
MOST_TEXT_MEGABYTES = 5  # in a workbook's cells
MOST_UNPACKED_MEGABYTES = 30
MOST_SHEETS, MOST_ROWS, MOST_COLUMNS = 100, 5000, 256
MOST_SECONDS = 20
_TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
SUFFIXES = (".xlsx", ".xlsm", ".ods", ".xls", *_TEXT_SUFFIXES)
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # a zip archive, and an .xls file

_TOO_LARGE = (
    f"it reaches past the limit of {MOST_ROWS:,} rows or {MOST_COLUMNS} columns. "
    "Delete the rows and columns beyond your list."
)
_REFUSALS = {
    "large": _TOO_LARGE,
    "full": f"it holds over the limit of {MOST_TEXT_MEGABYTES} MB of text. Is it the right file?",
    "password": "it is locked with a password. Save a copy without one.",
    "damaged": "it is damaged, or is no workbook. Save it again as .xlsx, .ods or .csv.",
    "slow": f"it could not be read within {MOST_SECONDS} seconds. Copy your lists to a new file.",
    "stopped": f"it is damaged, or reaches far past the limit of {MOST_ROWS:,} rows or "
    f"{MOST_COLUMNS} columns. Copy your lists to a new file.",
}

Row = dict[int, Cell]  # by column, from 0. Empty cells are left out.


class Grid(NamedTuple):
    """One sheet's cells."""

    name: str
    rows: dict[int, Row]  # by number, from 1. Empty rows are left out.
    widths: dict[int, int] | None = None  # for text: how many cells each row has, empty or not


class Refusal(GamenightError):
    """A fault after which no more can be read."""

    def __init__(self, sentence: str, code: str, where: Where | None = None) -> None:
        self.remark = Remark(where or Where(), sentence, code)
        super().__init__(self.remark.worded())


def read_file(content: bytes, file_name: str, rate: Callable[[Grid], int]) -> list[Grid]:
    """The sheets of a file. `rate` is as for `read_text`."""
    _check_size(len(content))
    if content.startswith(_WORKBOOK_MARKS):
        return _read_workbook(content)
    path = PurePath(file_name)
    if path.suffix.lower() not in ("", *SUFFIXES):
        raise Refusal(f"it is no spreadsheet. Give one as {listed(SUFFIXES, 'or')}.", "wrong-file")
    if path.suffix.lower() not in ("", *_TEXT_SUFFIXES):
        raise Refusal(_REFUSALS["damaged"], "damaged")
    try:
        return [read_text(content.decode("utf-8-sig"), rate)._replace(name=path.stem)]
    except UnicodeDecodeError as error:
        raise _not_utf_8(error.object.count(b"\n", 0, error.start) + 1) from None


def read_text(text: str, rate: Callable[[Grid], int]) -> Grid:
    """Rows of text, split at whichever separator gives the headings that `rate` likes best."""
    _check_size(len(text))
    if "\0" in text:  # as in UTF-16
        raise _not_utf_8(text.count("\n", 0, text.index("\0")) + 1)
    text = text.removeprefix("\ufeff")
    # Copied cells are parted by tabs, and some programs leave the quotes in them as they are.
    ways = [("\t", True), ("\t", False), (",", True), (";", True)]
    if "\t" not in text.strip():
        ways = ways[2:]
    tries = [_split(text, separator, has_quoting) for separator, has_quoting in ways]
    grid, refusal = max(tries, key=lambda tried: (rate(tried[0]), tried[1] is None))
    if refusal:
        raise refusal
    return grid


def _check_size(size: int) -> None:
    if size > MOST_MEGABYTES * MEGABYTE:
        raise Refusal(
            f"over the limit of {MOST_MEGABYTES} MB for a spreadsheet. Remove any pictures in it.",
            "too-large",
        )


def _not_utf_8(line: int) -> Refusal:
    return Refusal(
        f'line {line} is not UTF-8 text. In Excel, save it as "CSV UTF-8". In LibreOffice, choose '
        'the character set "Unicode (UTF-8)". Or save it as .xlsx.',
        "not-utf-8",
    )


def _split(text: str, separator: str, has_quoting: bool) -> tuple[Grid, Refusal | None]:
    """As many rows as can be read, and why the rest cannot."""
    widths: dict[int, int] = {}
    grid, number = Grid("", {}, widths), 0
    # A spreadsheet may save a million empty rows after the last.
    end = text.find("\n", len(text.rstrip(f"{separator}\r\n ")))
    reader = csv.reader(
        io.StringIO(text if end < 0 else text[:end], newline=None),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if has_quoting else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    try:
        for number, row in enumerate(reader, 1):
            if number > MOST_ROWS or any(row[MOST_COLUMNS:]):
                return grid, Refusal(_TOO_LARGE, "too-large", Where(row=number))
            found: Row = {at: cell for at, cell in enumerate(row[:MOST_COLUMNS]) if cell.strip()}
            if found:
                grid.rows[number], widths[number] = found, len(row)
    except csv.Error:
        sentence = (
            "a cell's quotes do not match, or it is far too long. Put quotes round the whole cell, "
            'and write each quote inside it twice, as in "Say ""boo""".'
        )
        return grid, Refusal(sentence, "not-csv", Where(row=number + 1))
    return grid, None


def _read_workbook(content: bytes) -> list[Grid]:
    _check_unpacked_size(content)
    program = Path(__file__).with_name("workbook_process.py")
    limits = map(str, (MOST_ROWS, MOST_COLUMNS, MOST_TEXT_MEGABYTES * MEGABYTE))
    try:
        done = subprocess.run(
            [sys.executable, "-P", str(program), *limits],
            input=content,
            capture_output=True,
            timeout=MOST_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise Refusal(_REFUSALS["slow"], "too-large") from None
    grids: list[Grid] = []
    why = "stopped" if done.returncode else ""
    for line in done.stdout.split(b"\n")[:-1]:  # the last is empty, or was cut short
        match json.loads(line):
            case ["sheet", name]:
                grids.append(Grid(name, {}))
            case ["row", number, cells]:
                for column, cell in cells.items():
                    if not isinstance(cell, str) or cell.strip():
                        row = grids[-1].rows.setdefault(number, {})
                        row[int(column)] = Spoilt(*cell) if isinstance(cell, list) else cell
            case ["refused", reason]:
                # Calamine has one error for a sheet that is damaged and one that is vast.
                why = "stopped" if grids and reason == "damaged" else reason
    if why:
        code = why if why in ("damaged", "password") else "too-large"
        raise Refusal(_REFUSALS[why], code, Where(grids[-1].name if grids else ""))
    if len(grids) > MOST_SHEETS:
        raise Refusal(f"over the limit of {MOST_SHEETS} sheets. Remove some.", "too-large")
    return [grid._replace(rows=dict(sorted(grid.rows.items()))) for grid in grids]


def _check_unpacked_size(content: bytes) -> None:
    """Refuse an archive that admits to being huge. One that lies runs out of memory or time."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            size = sum(each.file_size for each in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return  # it is an .xls file, or it will be found to be damaged
    if size > MOST_UNPACKED_MEGABYTES * MEGABYTE:
        raise Refusal(
            f"it unpacks to over {MOST_UNPACKED_MEGABYTES} MB, which is the limit for a workbook. "
            "Copy your lists to a new file.",
            "too-large",
        )
