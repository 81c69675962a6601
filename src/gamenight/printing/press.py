"""What both formats share. Typst sets the faces, and is handed all text as data, not as markup."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from gamenight.common.direction import isolated
from gamenight.hooks.printing import Face, Mark, Section, Size, Words
from gamenight.printing.artwork import Artist, with_low_ink
from gamenight.printing.contents import Contents
from gamenight.printing.legibility import PrintWarning, missing_fonts, small_text
from gamenight.printing.options import PAPERS, PrintOptions
from gamenight.printing.typesetting import Job, Typesetter


class Press(ABC):
    """Writes one print, and notes what on it cannot be read."""

    def __init__(self, contents: Contents, options: PrintOptions) -> None:
        self.contents = contents
        self._options = options
        self._typesetter = Typesetter(f"{contents.kind.title}: {contents.pack_name}")
        art = contents.kind.look().file("art.svg")
        self._artist = Artist(art, contents.pictures, fades_scenery=options.low_ink)
        self._smallest: dict[Face, float] = {}  # the size of its smallest text, in points
        phrases = [phrase for each in contents.sections for line in each.lines for phrase in line]
        summary = [contents.pack_name, *phrases] if contents.sections else []
        self._no_fonts = missing_fonts(contents.pieces, summary, self._typesetter)

    @property
    @abstractmethod
    def sheet_count(self) -> int:
        """How many sheets of paper, or deck sheets, the print has."""

    @abstractmethod
    def write(self, path: Path) -> None:
        """Make the print, in that file."""

    def warnings(self) -> list[PrintWarning]:
        """All that is amiss. Text that is too small is known only once the print is written."""
        missing = [
            PrintWarning(piece, "no-picture", picture=name)
            for name, piece in self.contents.pictures.missing.items()
        ]
        return missing + self._no_fonts + small_text(self.contents.pieces, self._smallest)

    def _job(
        self,
        faces: Iterable[tuple[Face, Size]] = (),
        pages: Sequence[dict[str, Any]] = (),
        sections: Sequence[Section] = (),
    ) -> Job:
        """The data that sheets.typ reads. A page names a face by its place in `faces`."""
        symbols = {line.symbol for section in sections for line in section.lines if line.symbol}
        return {
            "title": self.contents.kind.title,
            "pack": isolated(self.contents.pack_name),
            "notice": "Some characters have no font on this computer." if self._no_fonts else "",
            "paper": PAPERS[self._options.paper],
            "bleed": self._options.bleed_width,
            "pages": pages,
            "faces": [self._face(face, size) for face, size in faces],
            "sections": sections,
            "icons": {symbol: self._artist.icon(symbol) for symbol in symbols},
        }

    def _note_small_text(self, job: Job, faces: Sequence[tuple[Face, Size]]) -> None:
        """Note the small text of a job that has just been set."""
        for number, points in self._typesetter.small_text_in(job):
            face, _ = faces[number]
            self._smallest[face] = min(points, self._smallest.get(face, points))

    def _as_printed(self, face: Face) -> Face:
        return with_low_ink(face) if self._options.low_ink else face

    def _face(self, face: Face, size: Size) -> dict[str, Any]:
        face = self._as_printed(face)
        return {
            "size": (size.width, size.height),
            "ground": None if size.is_hex else face.ground,
            "art": self._artist.face(face, size, self._options.bleed_width),
            "words": _words_in(face.marks),
            "upside_down": _words_in(face.upside_down),
        }


def _words_in(marks: Sequence[Mark]) -> list[Words]:
    return [mark for mark in marks if isinstance(mark, Words)]
