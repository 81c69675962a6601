"""Putting an owner's pictures on the pieces."""

import io
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from math import ceil
from typing import NamedTuple

from cachetools import LRUCache
from PIL import Image

from gamenight.common.direction import without_isolation
from gamenight.hooks.printing import Box, Face, IfPictured, Mark, OwnPicture, Piece
from gamenight.printing.options import DOTS_PER_MM

_JPEG_QUALITY = 88
_KEPT = 64  # pictures that stay ready, since a Preppers category is on many cards


class Embedded(NamedTuple):
    """A picture as it goes into a print."""

    url: str  # which holds its bytes
    width: int
    height: int


def box_of(mark: OwnPicture, width: int, height: int) -> Box:
    """Where a picture of so many pixels lies. Scenery may stick out of the mark's box."""
    box, fit = mark.box, max if mark.role == "scenery" else min
    scale = fit(box.width / width, box.height / height)
    return Box.around(box.x + box.width / 2, box.y + box.height / 2, width * scale, height * scale)


class OwnPictures:
    """The pictures of one pack, and the places where they are printed.

    A placed picture goes by a digest of its bytes. So two faces are equal if they look the same,
    whatever the files are called.
    """

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.missing: dict[str, str] = {}  # each absent file, with the first piece that names it
        self._files = files
        self._digests: dict[str, str] = {}
        self._names: dict[str, str] = {}  # by digest, as are the next two
        self._places: dict[str, set[OwnPicture]] = {}
        self._ready = LRUCache[str, Embedded](_KEPT)

    def placed_on(self, pieces: Sequence[Piece]) -> list[Piece]:
        """The pieces, with each place for a picture given that picture, or else our own art."""
        return [
            piece._replace(
                front=self._face(piece.front, piece.name),
                back=piece.back and self._face(piece.back, piece.name),
            )
            for piece in pieces
        ]

    def embedded(self, digest: str) -> Embedded:
        """A placed picture, scaled for its largest place, so that all its places can share it."""
        if digest not in self._ready:
            with Image.open(io.BytesIO(self._files[self._names[digest]])) as picture:
                boxes = [box_of(mark, *picture.size) for mark in self._places[digest]]
                longest = ceil(DOTS_PER_MM * max(max(box.width, box.height) for box in boxes))
                self._ready[digest] = _embedded(picture, longest)
        return self._ready[digest]

    def _face(self, face: Face, piece: str) -> Face:
        upright, turned = (tuple(self._marks(m, piece)) for m in (face.marks, face.upside_down))
        return Face(face.ground, upright, turned)

    def _marks(self, marks: Iterable[Mark], piece: str) -> Iterator[Mark]:
        for mark in marks:
            if not isinstance(mark, OwnPicture | IfPictured):
                yield mark
            elif digest := self._digest(without_isolation(mark.name or ""), piece):
                if isinstance(mark, OwnPicture):
                    placed = mark._replace(name=digest, instead=(), along=())
                    self._places.setdefault(digest, set()).add(placed)
                    yield placed
                yield from self._marks(mark.along, piece)
            else:
                yield from self._marks(mark.instead, piece)

    def _digest(self, name: str, piece: str) -> str | None:
        if name in self._files and name not in self._digests:
            self._digests[name] = sha256(self._files[name]).hexdigest()
            self._names[self._digests[name]] = name
        if name and name not in self._digests:
            self.missing.setdefault(name, without_isolation(piece))
        return self._digests.get(name)


def _embedded(original: Image.Image, longest: int) -> Embedded:
    is_clear = original.has_transparency_data
    picture = original.convert("RGBA" if is_clear else "RGB")
    picture.thumbnail((longest, longest), Image.Resampling.LANCZOS)
    # A PDF holds a JPEG as it is, and anything else as far larger pixels.
    file, kind = io.BytesIO(), "png" if is_clear else "jpeg"
    picture.save(file, kind, quality=_JPEG_QUALITY, subsampling="4:4:4")
    return Embedded(
        f"data:image/{kind};base64,{b64encode(file.getvalue()).decode()}", *picture.size
    )
