"""Drawing all of a face but its words, as one SVG that needs no other file."""

import re
from collections.abc import Iterable
from math import cos, radians, sin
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
    Words,
)
from gamenight.printing.imposition import hexagon
from gamenight.printing.own_pictures import OwnPictures, box_of

_NAMESPACE = "http://www.w3.org/2000/svg"
_REFERENCE = re.compile(r'(?:href="|url\()#([\w-]+)')
_GREY = "#777777"
_SMALL_PORTRAIT = 0.55  # of the usual width, which takes a third of the ink
_FADED = 0.2  # the opacity of an owner's scenery, with low ink


def svg(box: Box, content: str) -> str:
    """Wrap some markup in an SVG document that shows a box."""
    return f'<svg xmlns="{_NAMESPACE}" viewBox="{" ".join(map(str, box))}">{content}</svg>'


class Artist:
    """Draws faces with the symbols in a game's `art.svg`, and an owner's pictures."""

    def __init__(self, art: Path, pictures: OwnPictures, fades_scenery: bool) -> None:
        ElementTree.register_namespace("", _NAMESPACE)
        self._parts = {
            part.attrib["id"]: ElementTree.tostring(part, encoding="unicode")
            for part in ElementTree.parse(art).iterfind(".//*[@id]")
        }
        self._pictures = pictures
        self._scenery_opacity = _FADED if fades_scenery else 1

    def face(self, face: Face, size: Size, bleed: float) -> str:
        """A face as SVG, with its ground running `bleed` millimetres past the edge."""
        whole, edge = Box(0, 0, size.width, size.height), _edge(size, bleed)

        def layer(marks: Iterable[Mark], name: str) -> str:
            return "".join(
                self._own_picture(mark, f"own.{name}.{number}", whole, bleed)
                if isinstance(mark, OwnPicture)
                else self._mark(mark)
                for number, mark in enumerate(marks)
            )

        turn = f"rotate(180 {size.width / 2} {size.height / 2})"
        drawn = (
            f'{layer(face.marks, "up")}<g transform="{turn}">{layer(face.upside_down, "down")}</g>'
        )
        ground = (
            f'<path d="{edge}" fill="{face.ground}"/><clipPath id="own.edge"><path d="{edge}"/>'
        )
        symbols = self._used_by("".join(map(self._mark, (*face.marks, *face.upside_down))))
        return svg(whole.inset(-bleed), f"{symbols}{ground}</clipPath>{drawn}")

    def icon(self, symbol: str) -> str:
        """One symbol alone, as SVG."""
        box = Box(0, 0, 1, 1)
        drawn = self._mark(Picture(symbol, box))
        return svg(box, self._used_by(drawn) + drawn)

    def _own_picture(self, mark: OwnPicture, id: str, whole: Box, bleed: float) -> str:
        assert mark.name is not None  # it has been placed
        url, width, height = self._pictures.embedded(mark.name)
        is_scenery = mark.role == "scenery"
        if is_scenery and mark.box == whole:
            mark = mark._replace(box=whole.inset(-bleed), radius=0)
        box = box_of(mark, width, height)
        frame = f'<rect {_at(mark.box if is_scenery else box)} rx="{mark.radius}"/>'
        opacity = self._scenery_opacity if is_scenery else 1
        return (
            f'<clipPath id="{id}">{frame}</clipPath>'
            f'<g clip-path="url(#own.edge)"><g clip-path="url(#{id})" opacity="{opacity}">'
            f'<image href="{url}" {_at(box)}/></g></g>'
        )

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


def _edge(size: Size, bleed: float) -> str:
    """The outline of a piece with its bleed, as SVG path data."""
    if not size.is_hex:
        x, y, width, height = Box(0, 0, size.width, size.height).inset(-bleed)
        return f"M{x} {y}h{width}v{height}h{-width}Z"

    def beyond(corner: tuple[float, float], degrees: int) -> str:
        x, y = size.width / 2 + corner[0], size.height / 2 + corner[1]
        return f"{x + bleed * cos(radians(degrees)):.3f} {y + bleed * sin(radians(degrees)):.3f}"

    # Each corner is rounded, from the direction that one side faces to that of the next.
    corners = (
        f"{beyond(corner, 150 + 60 * n)}A{bleed} {bleed} 0 0 1 {beyond(corner, 210 + 60 * n)}"
        for n, corner in enumerate(hexagon(size))
    )
    return f"M{'L'.join(corners)}Z"


def with_low_ink(face: Face) -> Face:
    """The face with a white ground, black text, small portraits and none of our scenery."""

    def lightened(marks: Iterable[Mark]) -> tuple[Mark, ...]:
        return tuple(_with_low_ink(mark) for mark in marks if not _is_our_scenery(mark))

    return Face(WHITE, lightened(face.marks), lightened(face.upside_down))


def _is_our_scenery(mark: Mark) -> bool:
    if isinstance(mark, Picture):
        return mark.role == "scenery"
    return isinstance(mark, Panel | Outline) and mark.is_scenery


def _with_low_ink(mark: Mark) -> Mark:
    match mark:
        case Panel():
            return mark._replace(colour=WHITE, outline=_GREY)
        case Outline():
            return mark._replace(fill="none", stroke=_GREY, width=min(mark.width, 0.6) or 0.25)
        case Picture(role="portrait") | OwnPicture(role="portrait"):
            x, y, width, height = mark.box
            smaller = (width * _SMALL_PORTRAIT, height * _SMALL_PORTRAIT)
            return mark._replace(box=Box.around(x + width / 2, y + height / 2, *smaller))
        case Picture() | Words():
            return mark._replace(colour=BLACK)
    return mark
