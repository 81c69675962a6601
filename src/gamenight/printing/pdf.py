"""A pack as a PDF. Typst sets it, and is handed all text as data, never as markup."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from gamenight.common.errors import GamenightError
from gamenight.game import Game
from gamenight.hooks.printing import Box, Face, Mark, Piece, Section, Size, Words
from gamenight.packs.schema import Pack
from gamenight.printing import changes
from gamenight.printing.artwork import Artist, svg, with_low_ink
from gamenight.printing.imposition import PaperSheet, PlacedFace, sheets_of
from gamenight.printing.options import BLEED, PAPERS, PrintOptions
from gamenight.printing.typesetting import Job, in_batches, typeset


class PrintResult(NamedTuple):
    pdf: bytes | None  # none if nothing has changed
    pieces: list[Piece]
    sheets: int
    taken_out: list[Piece]
    warning: str = ""


def print_pack(
    kind: type[Game], pack: Pack, options: PrintOptions, old: Pack | None = None
) -> PrintResult:
    printables_of = kind.printing()
    if printables_of is None:
        raise GamenightError(f"{kind.title} has no cards or tiles to print.")
    printables, taken_out = printables_of(pack), list[Piece]()
    if old is not None:
        printables, taken_out = changes.changed(printables, printables_of(old))
    pieces = list(printables.pieces)
    sections = [*changes.to_take_out(taken_out), *(printables.summary if options.rules else ())]
    if not pieces and not sections:
        return PrintResult(None, [], 0, [])
    sheets = list(sheets_of(pieces, PAPERS[options.paper], BLEED * options.bleed))
    setter = _Setter(Artist(kind.look().file("art.svg")), options, kind.title, pack.name)
    pdf, undrawn = typeset(f"{kind.title}: {pack.name}", lambda: setter.jobs(sheets, sections))
    warning = f"This computer has no font for some letters, such as {undrawn}, so they are boxes."
    return PrintResult(pdf, pieces, len(sheets), taken_out, warning if undrawn else "")


class _Setter:
    """Makes the data that the template reads."""

    def __init__(self, artist: Artist, options: PrintOptions, title: str, pack: str) -> None:
        self._artist = artist
        self._options = options
        self._title = title
        self._pack = pack
        self._bleed = BLEED * options.bleed
        self._paper = PAPERS[options.paper]
        self._faces: dict[tuple[Face, Size], int] = {}  # of the job that is being made

    def jobs(self, sheets: Sequence[PaperSheet], sections: Sequence[Section]) -> Iterator[Job]:
        # With backs, every sheet has two pages, so that a printer keeps them in pairs.
        has_backs = self._options.backs and any(sheet.backs for sheet in sheets)
        done = 0
        for batch in in_batches(sheets):
            pages = [
                page
                for number, sheet in enumerate(batch, done + 1)
                for page in self._pages(sheet, number, len(sheets), has_backs)
            ]
            done += len(batch)
            yield self._job(pages, [])
        if sections:
            yield self._job([], sections)

    def _job(self, pages: list[dict[str, Any]], sections: Sequence[Section]) -> Job:
        faces, self._faces = self._faces, {}
        symbols = {line.symbol for section in sections for line in section.lines if line.symbol}
        return {
            "title": self._title,
            "pack": self._pack,
            "warning": "",
            "paper": self._paper,
            "bleed": self._bleed,
            "pages": pages,
            "faces": [self._face(*each) for each in faces],
            "sections": sections,
            "icons": {symbol: self._artist.icon(symbol) for symbol in symbols},
        }

    def _pages(
        self, sheet: PaperSheet, number: int, sheets: int, has_backs: bool
    ) -> Iterator[dict[str, Any]]:
        size = f"{sheet.size.width:g} × {sheet.size.height:g} mm"
        caption = f"Sheet {number} of {sheets}. At 100%, a piece is {size}."
        yield self._page(sheet, sheet.fronts, self._marks(sheet), caption)
        if has_backs:
            caption = f"The back of sheet {number}. Flip on the long edge."
            yield self._page(sheet, sheet.backs, None, caption)

    def _page(
        self, sheet: PaperSheet, placed: list[PlacedFace], marks: str | None, caption: str
    ) -> dict[str, Any]:
        pieces = [
            (self._faces.setdefault((face, size), len(self._faces)), *centre, degrees)
            for face, size, centre, degrees in placed
        ]
        return {"pieces": pieces, "marks": marks, "caption": caption, "margins": sheet.margins}

    def _marks(self, sheet: PaperSheet) -> str:
        """A dark line on a light one shows on any ground."""
        every = sheet.long_marks + sheet.marks_on_the_pieces
        light = f'<path d="{sheet.marks_on_the_pieces}" stroke="#fff" stroke-width="0.4"/>'
        dark = f'<path d="{every}" stroke="#000" stroke-width="0.15"/>'
        return svg(Box(0, 0, *self._paper), f'<g fill="none">{light}{dark}</g>')

    def _face(self, face: Face, size: Size) -> dict[str, Any]:
        face = with_low_ink(face) if self._options.low_ink else face
        return {
            "size": size[:2],
            "art": self._artist.face(face, size, self._bleed),
            "words": _words_in(face.marks),
            "upside_down": _words_in(face.upside_down),
        }


def _words_in(marks: Sequence[Mark]) -> list[Words]:
    return [mark for mark in marks if isinstance(mark, Words)]
