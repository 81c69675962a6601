"""Typst sets a print a few sheets at a time, and the parts are joined into one PDF.

It takes megabytes for each sheet, and cannot be interrupted. Small batches keep its memory flat,
and let Ctrl-C through between them.
"""

import io
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import typst
from pypdf import PdfWriter

from gamenight.hooks.printing import Words
from gamenight.printing.imposition import PaperSheet
from gamenight.printing.options import KEYWORD

_TEMPLATE = Path(__file__).with_name("sheets.typ")
_UNDRAWN = re.compile(r'the text `"(.+?)"` could not be displayed')
_MOST_SHEETS, _MOST_LETTERS = 6, 6000  # in a batch
_CACHED_FOR = 11  # Typst keeps what it has laid out for this many compilations

Job = dict[str, Any]  # some pages, as sheets.typ reads them


def in_batches(sheets: Iterable[PaperSheet]) -> Iterator[list[PaperSheet]]:
    batch: list[PaperSheet] = []
    for sheet in sheets:
        if batch and (len(batch) == _MOST_SHEETS or _letters([*batch, sheet]) > _MOST_LETTERS):
            yield batch
            batch = []
        batch.append(sheet)
    if batch:
        yield batch


def _letters(sheets: list[PaperSheet]) -> int:
    faces = {placed.face for sheet in sheets for placed in (*sheet.fronts, *sheet.backs)}
    marks = (mark for face in faces for mark in (*face.marks, *face.upside_down))
    lines = (line for mark in marks if isinstance(mark, Words) for line in mark.lines)
    return sum(len(phrase) for line in lines for phrase in line)


def typeset(title: str, jobs: Callable[[], Iterable[Job]]) -> tuple[bytes, str]:
    """The PDF, and the first letters in it that no font has."""
    # Each of Typst's threads would hold on to a batch's memory, and they save little time.
    os.environ["RAYON_NUM_THREADS"] = "1"
    try:
        return _joined(title, jobs(), ["a-2b"]), ""
    except typst.TypstError as error:  # only an archival PDF reports such letters
        undrawn = " ".join(_UNDRAWN.findall(str(error)))
    caption = "Some letters have no font on this computer." if undrawn else ""
    return _joined(title, (job | {"warning": caption} for job in jobs()), []), undrawn


def _joined(title: str, jobs: Iterable[Job], standards: list[Any]) -> bytes:
    fonts = typst.Fonts()  # finding the computer's own is slow
    document = PdfWriter()
    document.add_metadata({"/Title": title, "/Keywords": KEYWORD})
    for job in jobs:
        document.append(io.BytesIO(_set(job, fonts, standards)))
    document.compress_identical_objects()  # such as a back that is in every batch
    whole = io.BytesIO()
    document.write(whole)
    return whole.getvalue()


def _set(job: Job, fonts: typst.Fonts, standards: list[Any]) -> bytes:
    for _ in range(_CACHED_FOR):  # there is no other way to empty its cache
        typst.compile(b"", font_paths=fonts)
    inputs = {"job": json.dumps(job)}
    pdf = typst.compile(_TEMPLATE, font_paths=fonts, sys_inputs=inputs, pdf_standards=standards)
    assert isinstance(pdf, bytes)
    return pdf
