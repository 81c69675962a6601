"""Printing a pack as a PDF. Typst sets it, and is handed all text as data, never as markup."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from gamenight.common.direction import without_isolation
from gamenight.common.errors import GamenightError
from gamenight.game import Game
from gamenight.hooks.printing import Box, Face, Mark, Piece, Section, Size, Words
from gamenight.packs.direction import with_text_isolated
from gamenight.packs.schema import Pack
from gamenight.printing import changes
from gamenight.printing.artwork import Artist, svg, with_low_ink
from gamenight.printing.imposition import PaperSheet, PlacedFace, sheets_of
from gamenight.printing.legibility import PrintWarning, missing_fonts, small_text
from gamenight.printing.options import PAPERS, PrintOptions
from gamenight.printing.own_pictures import with_pictures
from gamenight.printing.typesetting import Job, Typesetter, in_batches


class PrintResult(NamedTuple):
    """A finished print, with what is in it."""

    pdf: bytes | None  # None if nothing differs from the old pack
    pieces: list[Piece]
    sheets: int
    taken_out: list[Piece]  # the pieces of the old pack that are no longer needed
    warnings: list[PrintWarning]


class _NumberedJob(NamedTuple):
    job: Job
    faces: list[Face]  # in the order in which the job numbers them


def print_pack(
    kind: type[Game],
    pack: Pack,
    options: PrintOptions,
    old: Pack | None = None,
    pictures: Mapping[str, bytes] | None = None,
    old_pictures: Mapping[str, bytes] | None = None,
) -> PrintResult:
    """Print a pack's pieces and rules. Given an old pack, print only what differs from it."""
    printables_of = kind.printing()
    if printables_of is None:
        raise GamenightError(f"{kind.title} has no cards or tiles to print.")
    printables = with_pictures(printables_of(with_text_isolated(pack)), pictures or {})
    taken_out = list[Piece]()
    if old is not None:
        before = with_pictures(printables_of(with_text_isolated(old)), old_pictures or {})
        printables, taken_out = changes.changed(printables, before)
    pieces, sections = list(printables.pieces), changes.to_take_out(taken_out)
    if options.rules:
        sections += printables.summary
    if not pieces and not sections:
        return PrintResult(None, [], 0, [], [])

    typesetter = Typesetter(f"{kind.title}: {pack.name}")
    summary = [phrase for section in sections for line in section.lines for phrase in line]
    no_fonts = missing_fonts(pieces, [pack.name, *summary] if sections else [], typesetter)
    notice = "Some characters have no font on this computer." if no_fonts else ""
    artist = Artist(kind.look().file("art.svg"))
    maker = _JobMaker(artist, options, kind.title, with_text_isolated(pack).name, notice)
    sheets = list(sheets_of(pieces, PAPERS[options.paper], options.bleed_width))
    shrunk: dict[Face, float] = {}
    for job, faces in maker.jobs(sheets, sections):
        for number, points in typesetter.add(job):
            shrunk[faces[number]] = min(points, shrunk.get(faces[number], points))
    warnings = no_fonts + small_text(pieces, shrunk)
    return PrintResult(
        typesetter.pdf(), _as_named(pieces), len(sheets), _as_named(taken_out), warnings
    )


def _as_named(pieces: list[Piece]) -> list[Piece]:
    """The pieces with their names as they were typed, for a terminal or for JSON."""
    return [piece._replace(name=without_isolation(piece.name)) for piece in pieces]


class _JobMaker:
    """Makes the data that sheets.typ reads. `notice` is added to the caption of every page."""

    def __init__(
        self, artist: Artist, options: PrintOptions, title: str, pack: str, notice: str
    ) -> None:
        self._artist = artist
        self._options = options
        self._title = title
        self._pack = pack
        self._notice = notice
        self._bleed = options.bleed_width
        self._paper = PAPERS[options.paper]
        self._faces: dict[tuple[Face, Size], int] = {}  # those of the job that is being made

    def jobs(
        self, sheets: Sequence[PaperSheet], sections: Sequence[Section]
    ) -> Iterator[_NumberedJob]:
        """Yield a job for each batch of sheets, and a last one for the summary."""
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

    def _job(self, pages: list[dict[str, Any]], sections: Sequence[Section]) -> _NumberedJob:
        faces, self._faces = self._faces, {}
        symbols = {line.symbol for section in sections for line in section.lines if line.symbol}
        job = {
            "title": self._title,
            "pack": self._pack,
            "notice": self._notice,
            "paper": self._paper,
            "bleed": self._bleed,
            "pages": pages,
            "faces": [self._face(face, size) for face, size in faces],
            "sections": sections,
            "icons": {symbol: self._artist.icon(symbol) for symbol in symbols},
        }
        return _NumberedJob(job, [face for face, _ in faces])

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
        """The cutting marks as SVG.

        Each is a dark line on a light one, so it shows on any colour.
        """
        every = sheet.long_marks + sheet.marks_on_the_pieces
        light = f'<path d="{sheet.marks_on_the_pieces}" stroke="#fff" stroke-width="0.4"/>'
        dark = f'<path d="{every}" stroke="#000" stroke-width="0.15"/>'
        return svg(Box(0, 0, *self._paper), f'<g fill="none">{light}{dark}</g>')

    def _face(self, face: Face, size: Size) -> dict[str, Any]:
        face = with_low_ink(face) if self._options.low_ink else face
        return {
            "size": (size.width, size.height),
            "art": self._artist.face(face, size, self._bleed),
            "words": _words_in(face.marks),
            "upside_down": _words_in(face.upside_down),
        }


def _words_in(marks: Sequence[Mark]) -> list[Words]:
    return [mark for mark in marks if isinstance(mark, Words)]
