"""Running Typst, which sets a print a few sheets at a time. The parts are joined into one PDF.

Typst takes megabytes for each sheet, and cannot be interrupted. Small batches keep its memory flat,
and let Ctrl-C through between them.
"""

import io
import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import typst
from pypdf import PdfWriter

from gamenight.hooks.printing import Face, Words
from gamenight.printing.imposition import PaperSheet
from gamenight.printing.options import KEYWORD

_TEMPLATE = Path(__file__).with_name("sheets.typ")
_FONT_TEST = b"#set document(date: datetime(year: 2000, month: 1, day: 1))\n#sys.inputs.text"
_MOST_SHEETS = 6  # in a batch
_MOST_LETTERS = 6000  # in a batch
_CACHED_FOR = 11  # Typst keeps what it has laid out for this many compilations

Job = dict[str, Any]  # some pages, as sheets.typ reads them


class Typesetter:
    """Builds one PDF, a job at a time."""

    def __init__(self, title: str) -> None:
        # Each of Typst's threads would hold on to a batch's memory, and they save little time.
        os.environ["RAYON_NUM_THREADS"] = "1"
        self._fonts = typst.Fonts()  # finding the computer's own is slow
        self._has_fonts: dict[str, bool] = {"": True}
        self._document = PdfWriter()
        self._document.add_metadata({"/Title": title, "/Keywords": KEYWORD})

    def has_fonts_for(self, text: str) -> bool:
        """Whether some font on this computer can draw each character of the text."""
        unusual = " ".join(sorted({character for character in text if not character.isascii()}))
        if unusual not in self._has_fonts:
            try:  # Typst draws a box for a missing character, but refuses to in an archival PDF
                typst.compile(
                    _FONT_TEST,
                    font_paths=self._fonts,
                    sys_inputs={"text": unusual},
                    pdf_standards=["a-2b"],
                )
                self._has_fonts[unusual] = True
            except typst.TypstError:
                self._has_fonts[unusual] = False
        return self._has_fonts[unusual]

    def add(self, job: Job) -> list[tuple[int, float]]:
        """Set a job's pages. Return the face's number and the size of each text that shrank."""
        for _ in range(_CACHED_FOR):  # there is no other way to empty Typst's cache
            typst.compile(b"", font_paths=self._fonts)
        inputs = {"job": json.dumps(job)}
        pdf = typst.compile(_TEMPLATE, font_paths=self._fonts, sys_inputs=inputs)
        assert isinstance(pdf, bytes)
        self._document.append(io.BytesIO(pdf))
        # This finds the layout in the cache, so it is quick.
        shrunk = typst.query(
            _TEMPLATE, "<shrunk>", "value", font_paths=self._fonts, sys_inputs=inputs
        )
        return [(face, points) for face, points in json.loads(shrunk)]

    def pdf(self) -> bytes:
        """All the pages that have been added."""
        self._document.compress_identical_objects()  # such as a back that is in every batch
        file = io.BytesIO()
        self._document.write(file)
        return file.getvalue()


def in_batches(sheets: Iterable[PaperSheet]) -> Iterator[list[PaperSheet]]:
    """Group the sheets so that no job has many sheets or much text."""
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
    return sum(len(phrase) for face in faces for phrase in phrases_on(face))


def phrases_on(face: Face) -> Iterator[str]:
    """Yield all the text on a face."""
    for mark in (*face.marks, *face.upside_down):
        if isinstance(mark, Words):
            for line in mark.lines:
                yield from line
