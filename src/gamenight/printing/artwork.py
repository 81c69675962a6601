"""Drawing all of a face but its words, as one SVG that needs no other file."""

import re
from collections.abc import Iterable
from pathlib import Path
from xml.etree import ElementTree

from gamenight.hooks.printing import (
    BLACK,
    WHITE,
    Box,
    Face,
    Mark,
    Outline,
    OwnPicture,
    Panel,
    Picture,
    Size,
)
from gamenight.printing.imposition import hexagon

_NAMESPACE = "http://www.w3.org/2000/svg"
_REFERENCE = re.compile(r'(?:href="|url\()#([\w-]+)')
_GREY = "#777777"
_SMALL_PORTRAIT = 0.55  # of the usual width, which takes a third of the ink


def svg(box: Box, content: str) -> str:
    """Wrap some markup in an SVG document that shows a box."""
    return f'<svg xmlns="{_NAMESPACE}" viewBox="{" ".join(map(str, box))}">{content}</svg>'


class Artist:
    """Draws faces with the symbols in a game's `art.svg`."""

    def __init__(self, art: Path) -> None:
        ElementTree.register_namespace("", _NAMESPACE)
        self._parts = {
            part.attrib["id"]: ElementTree.tostring(part, encoding="unicode")
            for part in ElementTree.parse(art).iterfind(".//*[@id]")
        }

    def face(self, face: Face, size: Size, bleed: float) -> str:
        """A face as SVG, with its ground colour running `bleed` millimetres past the edge."""
        turn = f"rotate(180 {size.width / 2} {size.height / 2})"
        drawn = (
            f'{self._marks(face.marks)}<g transform="{turn}">{self._marks(face.upside_down)}</g>'
        )
        whole = Box(0, 0, size.width, size.height).inset(-bleed)
        return svg(whole, self._used_by(drawn) + _ground(face.ground, size, bleed) + drawn)

    def icon(self, symbol: str) -> str:
        """One symbol alone, as SVG."""
        box = Box(0, 0, 1, 1)
        drawn = self._marks([Picture(symbol, box)])
        return svg(box, self._used_by(drawn) + drawn)

    def _marks(self, marks: Iterable[Mark]) -> str:
        return "".join(map(self._mark, marks))

    def _mark(self, mark: Mark) -> str:
        match mark:
            case Panel(box, colour, radius, outline):
                paint = f'fill="{colour}" stroke="{outline}" stroke-width="0.25"'
                return f'<rect {_at(box)} rx="{radius}" {paint}/>'
            case Outline(path, (x, y), scale, fill, stroke, width):
                return (
                    f'<path d="{path}" transform="translate({x} {y}) scale({scale})" '
                    f'fill="{fill}" stroke="{stroke}" stroke-width="{width / scale}" '
                    'stroke-linejoin="round" stroke-linecap="round"/>'
                )
            case Picture(symbol, box, _, colour, stand_in):
                drawn = symbol if symbol in self._parts else stand_in
                if drawn not in self._parts:
                    raise LookupError(f"the art has no symbol {symbol!r}")
                return f'<use href="#{drawn}" {_at(box)} color="{colour}"/>'
        return ""

    def _used_by(self, markup: str) -> str:
        """The definitions of the symbols that some markup uses, and of those that they use."""
        used = list(dict.fromkeys(_REFERENCE.findall(markup)))
        for id in used:  # the list grows as it is read
            used += [new for new in _REFERENCE.findall(self._parts[id]) if new not in used]
        return f"<defs>{''.join(self._parts[id] for id in dict.fromkeys(used))}</defs>"


def _at(box: Box) -> str:
    return f'x="{box.x}" y="{box.y}" width="{box.width}" height="{box.height}"'


def _ground(colour: str, size: Size, bleed: float) -> str:
    if not size.is_hex:
        return f'<rect {_at(Box(0, 0, size.width, size.height).inset(-bleed))} fill="{colour}"/>'
    corners = " ".join(f"{size.width / 2 + x},{size.height / 2 + y}" for x, y in hexagon(size))
    edge = f'stroke="{colour}" stroke-width="{2 * bleed}" stroke-linejoin="round"'
    return f'<polygon points="{corners}" fill="{colour}" {edge}/>'


def with_low_ink(face: Face) -> Face:
    """The face with a white ground, black text, small portraits and no scenery."""

    def lightened(marks: Iterable[Mark]) -> tuple[Mark, ...]:
        return tuple(
            _with_low_ink(mark)
            for mark in marks
            if not (isinstance(mark, Picture) and mark.role == "scenery")
        )

    return Face(WHITE, lightened(face.marks), lightened(face.upside_down))


def _with_low_ink(mark: Mark) -> Mark:
    match mark:
        case Panel():
            return mark._replace(colour=WHITE, outline=_GREY)
        case Outline():
            return mark._replace(fill="none", stroke=_GREY, width=min(mark.width, 0.6) or 0.25)
        case Picture(box=(x, y, width, height), role="portrait"):
            smaller = (width * _SMALL_PORTRAIT, height * _SMALL_PORTRAIT)
            return mark._replace(box=Box.around(x + width / 2, y + height / 2, *smaller))
        case OwnPicture():
            return mark
    return mark._replace(colour=BLACK)
