"""Laying pieces out on sheets of paper, with the marks to cut them by. Lengths are millimetres."""

from collections.abc import Iterator, Sequence
from math import ceil, sqrt
from typing import NamedTuple

from gamenight.hooks.printing import Box, Face, Piece, Size

MARGIN = 6  # few printers reach nearer to the paper's edge
_LONG_MARK = 6  # the length of a mark in the margin
_CROSS = 2.5  # the length of each arm of a cross
_CLEARANCE = 0.5  # between the colour and a mark in the margin
_CAPTION = 3  # the height of a sheet's caption
_DEEPEST_CAPTION = 9  # from the paper's edge

Point = tuple[float, float]


class PlacedFace(NamedTuple):
    """A face at its position on a sheet, turned by some degrees."""

    face: Face
    size: Size
    centre: Point
    degrees: int


class Part(NamedTuple):
    """What one sheet shows of pieces that are too large for the paper."""

    number: int
    total: int
    front: Box
    back: Box


class CaptionPlace(NamedTuple):
    """Where a sheet's caption lies: in the top margin, or else along the left one."""

    is_on_top: bool
    inset: float  # from the paper's edge
    room_for_marks: float  # between it and the pieces


class PaperSheet(NamedTuple):
    """Both sides of one sheet, whose pieces all have one size."""

    size: Size
    fronts: list[PlacedFace]
    backs: list[PlacedFace]  # as seen once the sheet is turned over on its long edge
    long_marks: str  # SVG path data
    marks_on_the_pieces: str  # SVG path data
    caption: CaptionPlace
    part: Part | None = None


class _Grid(NamedTuple):
    columns: int
    rows: int
    trim: Point  # the width and height of a piece, as it lies
    degrees: int

    @property
    def room(self) -> int:
        return self.columns * self.rows


def sheets_of(pieces: Sequence[Piece], paper: Point, bleed: float) -> Iterator[PaperSheet]:
    """Lay out every copy of the pieces. Those of one size share sheets."""
    for size in dict.fromkeys(piece.size for piece in pieces):
        copies = [piece for piece in pieces if piece.size == size for _ in range(piece.copies)]
        fits = _fullest_grid(size, paper, bleed).room > 0
        for part in [None] if fits else _parts(size, paper, bleed):
            cut = Size(part.front.width, part.front.height) if part else size
            grid = _fullest_grid(cut, paper, bleed)
            for first in range(0, len(copies), grid.room):
                sheet = _sheet(copies[first : first + grid.room], grid, paper, bleed)
                yield sheet._replace(part=part)


def _sheet(pieces: Sequence[Piece], grid: _Grid, paper: Point, bleed: float) -> PaperSheet:
    size, centres = pieces[0].size, _centres(grid, paper, bleed)
    laid, used = list(zip(pieces, centres, strict=False)), centres[: len(pieces)]
    left, top = (at - side / 2 - bleed for at, side in zip(centres[0], grid.trim, strict=True))
    caption = _caption_place(left, top)
    return PaperSheet(
        size,
        [PlacedFace(piece.front, size, centre, grid.degrees) for piece, centre in laid],
        [
            PlacedFace(piece.back, size, (paper[0] - x, y), -grid.degrees)
            for piece, (x, y) in laid
            if piece.back
        ],
        "" if size.is_hex else _long_marks(used, grid.trim, bleed, caption),
        _hex_marks(used, size, grid.degrees) if size.is_hex else _crosses(used, grid.trim),
        caption,
    )


def _caption_place(left_margin: float, top_margin: float) -> CaptionPlace:
    """In the wider margin. It lies beyond the marks, if a printer can reach that far."""
    nearest = max(left_margin, top_margin) - _CAPTION
    beyond_the_marks = nearest - _CLEARANCE - _LONG_MARK
    inset = min(max(beyond_the_marks, MARGIN), nearest, _DEEPEST_CAPTION)
    return CaptionPlace(top_margin >= left_margin, inset, max(0, nearest - _CLEARANCE - inset))


def _parts(size: Size, paper: Point, bleed: float) -> list[Part]:
    """A large piece, cut into as few equal parts as will each fit a sheet."""
    room = [side - 2 * (MARGIN + bleed + _CLEARANCE) for side in paper]
    cuts = [(ceil(size.width / x), ceil(size.height / y)) for x, y in (room, room[::-1])]
    columns, rows = min(cuts, key=lambda cut: cut[0] * cut[1])
    whole = Box(0, 0, size.width, size.height)
    boxes = [box for row in whole.rows(rows) for box in row.columns(columns)]
    return [
        Part(number, len(boxes), box, box._replace(x=size.width - box.x - box.width))
        for number, box in enumerate(boxes, 1)
    ]


def _fullest_grid(size: Size, paper: Point, bleed: float) -> _Grid:
    """The grid that fits most pieces on a sheet, with them upright or turned."""

    def grid(trim: Point, degrees: int) -> _Grid:
        columns, rows = (
            int((side - 2 * MARGIN) // (length + 2 * bleed))
            for side, length in zip(paper, trim, strict=True)
        )
        return _Grid(columns, rows, trim, degrees)

    upright, turned = grid((size.width, size.height), 0), grid((size.height, size.width), 90)
    return max(upright, turned, key=lambda each: each.room)


def _centres(grid: _Grid, paper: Point, bleed: float) -> list[Point]:
    across, down = (length + 2 * bleed for length in grid.trim)
    return [
        (
            paper[0] / 2 + (column - (grid.columns - 1) / 2) * across,
            paper[1] / 2 + (row - (grid.rows - 1) / 2) * down,
        )
        for row in range(grid.rows)
        for column in range(grid.columns)
    ]


def _corners(centres: list[Point], trim: Point) -> list[Point]:
    return sorted(
        {
            (round(x + across * trim[0] / 2, 3), round(y + down * trim[1] / 2, 3))
            for x, y in centres
            for across in (-1, 1)
            for down in (-1, 1)
        }
    )


def _long_marks(centres: list[Point], trim: Point, bleed: float, caption: CaptionPlace) -> str:
    """The marks in the margins, at both ends of every cut. They stop short of the caption."""
    xs, ys = (sorted(set(each)) for each in zip(*_corners(centres, trim), strict=True))
    gap = bleed + _CLEARANCE
    short = round(min(_LONG_MARK, caption.room_for_marks), 3)
    up, left = (short, _LONG_MARK) if caption.is_on_top else (_LONG_MARK, short)
    upright = (f"M{x} {ys[0] - gap}v-{up}M{x} {ys[-1] + gap}v{_LONG_MARK}" for x in xs)
    level = (f"M{xs[0] - gap} {y}h-{left}M{xs[-1] + gap} {y}h{_LONG_MARK}" for y in ys)
    return "".join([*upright, *level])


def _crosses(centres: list[Point], trim: Point) -> str:
    """A cross on every corner, so that each strip keeps its marks when the margins are cut off."""
    return "".join(
        f"M{x - _CROSS} {y}h{2 * _CROSS}M{x} {y - _CROSS}v{2 * _CROSS}"
        for x, y in _corners(centres, trim)
    )


def hexagon(size: Size) -> list[Point]:
    """The corners of a hex, measured from its centre."""
    x, y = size.width / 2, size.width * sqrt(3) / 4
    return [(-x, 0), (-x / 2, -y), (x / 2, -y), (x, 0), (x / 2, y), (-x / 2, y)]


def _hex_marks(centres: list[Point], size: Size, degrees: int) -> str:
    """An outline of each hex, for scissors, since no straight cut clears the other hexes."""
    corners = [(y, x) if degrees else (x, y) for x, y in hexagon(size)]
    return "".join(
        f"M{'L'.join(f'{x + across:.3f} {y + down:.3f}' for across, down in corners)}Z"
        for x, y in centres
    )
