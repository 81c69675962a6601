"""Printing a pack as a PDF: sheets of pieces with their backs, and then the rules."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from gamenight.hooks.printing import Box, Face, Size
from gamenight.printing.artwork import svg
from gamenight.printing.imposition import PaperSheet, PlacedFace, sheets_of
from gamenight.printing.options import PAPERS
from gamenight.printing.press import Press
from gamenight.printing.typesetting import in_batches

_Numbers = dict[tuple[Face, Size], int]  # the faces of one job


class PdfPress(Press):
    """Writes a print-and-play PDF."""

    @property
    def sheet_count(self) -> int:
        return len(self._sheets)

    def write(self, path: Path) -> None:
        # With backs, every sheet has two pages, so that a printer keeps them in pairs.
        has_backs = self._options.backs and any(sheet.backs for sheet in self._sheets)
        done = 0
        for batch in in_batches(self._sheets):
            faces: _Numbers = {}
            pages = [
                page
                for number, sheet in enumerate(batch, done + 1)
                for page in self._pages(sheet, number, has_backs, faces)
            ]
            done += len(batch)
            job = self._job(faces, pages)
            self._typesetter.add(job)
            self._note_small_text(job, list(faces))
        if self.contents.sections:
            self._typesetter.add(self._job(sections=self.contents.sections))
        path.write_bytes(self._typesetter.pdf())

    @cached_property
    def _sheets(self) -> list[PaperSheet]:
        paper = PAPERS[self._options.paper]
        return list(sheets_of(self.contents.pieces, paper, self._options.bleed_width))

    def _pages(
        self, sheet: PaperSheet, number: int, has_backs: bool, faces: _Numbers
    ) -> Iterator[dict[str, Any]]:
        def page(
            placed: list[PlacedFace], part: Box | None, marks: str | None, caption: str
        ) -> dict[str, Any]:
            pieces = [
                (faces.setdefault((face, size), len(faces)), *centre, degrees)
                for face, size, centre, degrees in placed
            ]
            return {
                "pieces": pieces,
                "part": part,
                "marks": marks,
                "caption": caption,
                "caption_place": sheet.caption._asdict(),
            }

        part, size = sheet.part, f"{sheet.size.width:g} × {sheet.size.height:g} mm"
        caption = f"Sheet {number} of {self.sheet_count}. At 100%, a piece is {size}."
        if part:
            caption += f" This is part {part.number} of {part.total}: tape the parts together."
        yield page(sheet.fronts, part.front if part else None, self._marks(sheet), caption)
        if has_backs:
            caption = f"The back of sheet {number}. Flip on the long edge."
            yield page(sheet.backs, part.back if part else None, None, caption)

    def _marks(self, sheet: PaperSheet) -> str:
        """The cutting marks as SVG.

        Each is a dark line on a light one, so it shows on any colour.
        """
        every = sheet.long_marks + sheet.marks_on_the_pieces
        light = f'<path d="{sheet.marks_on_the_pieces}" stroke="#fff" stroke-width="0.4"/>'
        dark = f'<path d="{every}" stroke="#000" stroke-width="0.15"/>'
        return svg(Box(0, 0, *PAPERS[self._options.paper]), f'<g fill="none">{light}{dark}</g>')
