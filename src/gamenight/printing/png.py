"""Printing a pack as a .zip of pictures: one of each piece, and the sheets of each deck."""

import io
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from zipfile import ZipFile

from PIL import Image

from gamenight.hooks.printing import WHITE, Face, Size
from gamenight.printing.decks import Deck, DeckSheet
from gamenight.printing.listing import Drawn, Listing
from gamenight.printing.options import DOTS_PER_MM, KEYWORD, MOST_PIXELS
from gamenight.printing.press import Press

_BATCH_AREA = 60_000  # square millimetres, or ten cards, whose pixels Typst holds at once
_QUICK_COMPRESSION = 3


class PngPress(Press):
    """Writes the .zip. A face is drawn once, and read back from the archive for its sheets."""

    @property
    def sheet_count(self) -> int:
        return len(self._listing.sheets)

    def write(self, path: Path) -> None:
        listing = self._listing
        with ZipFile(path, "w") as archive:
            archive.comment = KEYWORD.encode()
            heading = f"{self.contents.kind.title}: {self.contents.pack_name}"
            archive.writestr("README.txt", listing.note(heading))
            for drawn, picture in self._pictures(list(listing.faces)):
                for name in listing.faces[drawn]:
                    archive.writestr(name, picture)
            for name, deck, sheet in listing.sheets:
                archive.writestr(name, self._sheet(archive, deck, sheet))
            if self.contents.sections:
                self._typesetter.add(self._job(sections=self.contents.sections))
                archive.writestr("rules.pdf", self._typesetter.pdf())

    @cached_property
    def _listing(self) -> Listing:
        return Listing(self.contents.pieces, self._options.backs)

    def _pictures(self, faces: Sequence[Drawn]) -> Iterator[tuple[Drawn, bytes]]:
        """Draw the faces a few at a time."""
        for size in dict.fromkeys(size for _, size in faces):
            alike = [drawn for drawn in faces if drawn[1] == size]
            longest = max(size.width, size.height) + 2 * self._options.bleed_width
            dots = min(DOTS_PER_MM, MOST_PIXELS / longest)
            step = max(1, int(_BATCH_AREA / (size.width * size.height)))
            for first in range(0, len(alike), step):
                batch = alike[first : first + step]
                job = self._job(batch)
                pictures = self._typesetter.pictures(job, dots)
                self._note_small_text(job, batch)
                yield from zip(batch, pictures, strict=True)

    def _sheet(self, archive: ZipFile, deck: Deck, sheet: DeckSheet) -> bytes:
        width, height = deck.cell
        whole = Image.new("RGB", (width * sheet.columns, height * sheet.rows), WHITE)
        cells = list(sheet.cards)
        if deck.back and self._options.backs:
            cells += [deck.back] * (sheet.columns * sheet.rows - len(cells))
        for face in dict.fromkeys(cells):
            cell = self._cell(archive, face, deck.size, deck.cell)
            for at in (at for at, each in enumerate(cells) if each == face):
                row, column = divmod(at, sheet.columns)
                whole.paste(cell, (column * width, row * height))
        file = io.BytesIO()
        whole.save(file, "png", compress_level=_QUICK_COMPRESSION)
        return file.getvalue()

    def _cell(self, archive: ZipFile, face: Face, size: Size, cell: tuple[int, int]) -> Image.Image:
        """A face without its bleed. The corners beside a hex take the colour of its ground."""
        with Image.open(io.BytesIO(archive.read(self._listing.faces[face, size][0]))) as drawn:
            solid = Image.new("RGB", drawn.size, self._as_printed(face).ground)
            solid.paste(drawn, mask=drawn.convert("RGBA"))
        bleed = self._options.bleed_width
        edge = round(bleed * solid.width / (size.width + 2 * bleed))
        cut = (edge, edge, solid.width - edge, solid.height - edge)
        return solid.resize(cell, Image.Resampling.LANCZOS, cut)
