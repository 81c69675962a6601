import io
import zipfile

import xlsxwriter
from python_calamine import CalamineWorkbook

from gamenight.editor.toml_files import shipped_draft
from gamenight.packs.sheets.importing import import_file, import_text
from gamenight.plugins.games import find_game
from tests.helpers import FIXTURES

CARDS = FIXTURES / "sheets" / "drop-bears-cards.csv"


def form_of(game):
    return find_game(game).pack_form


def shipped(game):
    return shipped_draft(find_game(game))


def pasted(game, text, part=None, base=None):
    return import_text(form_of(game), shipped(game) if base is None else base, text, part)


def opened(game, content, name="box.xlsx", part=None, base=None):
    return import_file(form_of(game), shipped(game) if base is None else base, content, name, part)


def taken(imported):
    """The draft of an import that must have no faults."""
    assert imported.faults == []
    return imported.draft


def only_fault(imported):
    (fault,) = imported.faults
    return fault.worded()


def named(items, name):
    (item,) = (each for each in items if each["name"] == name)
    return item


def workbook(**sheets):
    """An .xlsx file. Each sheet is its rows, or a function that is given the book and the sheet."""
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            if callable(rows):
                rows(book, sheet)
            else:
                for at, row in enumerate(rows):
                    for column, cell in enumerate(row):
                        write = sheet.write_string if isinstance(cell, str) else sheet.write
                        write(at, column, cell)
    return content.getvalue()


def sheets_in(content):
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in book.sheet_names
    }


def files_in(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()
