"""Running Typst, which sets a print a few sheets at a time. A PDF is joined from the parts.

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
from pypdf.generic import NameObject

from gamenight.hooks.printing import Face, Words
from gamenight.printing.imposition import PaperSheet
from gamenight.printing.options import KEYWORD, SMALLEST_POINTS

_TEMPLATE = Path(__file__).with_name("sheets.typ")
_FONT_TEST = b"#set document(date: datetime(year: 2000, month: 1, day: 1))\n#sys.inputs.text"
_MOST_SHEETS = 6  # in a batch
_MOST_LETTERS = 6000  # in a batch
_CACHED_FOR = 11  # Typst keeps what it has laid out for this many compilations
# Two objects are the same only once what they refer to is merged. So it takes a pass for a colour
# profile, one for its colour space, one for a picture's mask and one for the picture.
_MERGES = 4

Job = dict[str, Any]  # some pages, as sheets.typ reads them


class Typesetter:
    """Sets one job at a time, as more pages of one PDF or as pictures."""

    def __init__(self, title: str) -> None:
        # Each of Typst's threads would hold on to a batch's memory, and they save little time.
        os.environ["RAYON_NUM_THREADS"] = "1"
        self._fonts = typst.Fonts()  # finding the computer's own is slow
        self._has_fonts: dict[str, bool] = {"": True}
        self._document = PdfWriter()
        self._document.add_metadata({"/Title": title, "/Keywords": KEYWORD})
        self._document.create_viewer_preferences()[NameObject("/PrintScaling")] = NameObject(
            "/None"
        )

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

    def add(self, job: Job) -> None:
        """Set a job's pages, at the end of the PDF."""
        self._empty_the_cache()
        pdf = typst.compile(_TEMPLATE, font_paths=self._fonts, sys_inputs=_inputs(job))
        assert isinstance(pdf, bytes)
        self._document.append(io.BytesIO(pdf))

    def pictures(self, job: Job, dots_per_mm: float) -> list[bytes]:
        """A PNG of each face of a job that has no pages."""
        self._empty_the_cache()
        made: bytes | list[bytes] = typst.compile(
            _TEMPLATE,
            font_paths=self._fonts,
            sys_inputs=_inputs(job),
            format="png",
            ppi=25.4 * dots_per_mm,
        )
        return [made] if isinstance(made, bytes) else made

    def small_text_in(self, job: Job) -> list[tuple[int, float]]:
        """The face's number and the size of each text that is too small.

        It is quick for the job that was set last, whose layout is in the cache.
        """
        small = typst.query(
            _TEMPLATE, "<small>", "value", font_paths=self._fonts, sys_inputs=_inputs(job)
        )
        return [(face, points) for face, points in json.loads(small)]

    def _empty_the_cache(self) -> None:
        for _ in range(_CACHED_FOR):  # there is no other way
            typst.compile(b"", font_paths=self._fonts)

    def pdf(self) -> bytes:
        """All the pages that have been added."""
        # A back or a picture may be in many batches.
        for _ in range(_MERGES):
            self._document.compress_identical_objects()
        file = io.BytesIO()
        self._document.write(file)
        return file.getvalue()


def _inputs(job: Job) -> dict[str, str]:
    return {"job": json.dumps(job | {"smallest": SMALLEST_POINTS})}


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
