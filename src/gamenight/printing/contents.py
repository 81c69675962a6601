"""Choosing what goes into a print, in either format."""

from collections.abc import Mapping
from typing import NamedTuple

from gamenight.common.errors import GamenightError
from gamenight.game import Game
from gamenight.hooks.printing import Piece, Printables, Section
from gamenight.packs.direction import with_text_isolated
from gamenight.packs.schema import Pack
from gamenight.printing import changes
from gamenight.printing.options import PrintOptions
from gamenight.printing.own_pictures import OwnPictures


class Edition(NamedTuple):
    """A pack, with its pictures by their names."""

    pack: Pack
    pictures: Mapping[str, bytes] = {}


class Contents(NamedTuple):
    """All that a print shows."""

    kind: type[Game]
    pack_name: str
    pieces: list[Piece]
    taken_out: list[Piece]  # the pieces of the old pack that are no longer needed
    sections: list[Section]
    pictures: OwnPictures

    @property
    def is_empty(self) -> bool:
        return not self.pieces and not self.sections


def contents_of(
    kind: type[Game], new: Edition, options: PrintOptions, old: Edition | None = None
) -> Contents:
    """A pack's pieces and rules. Given an old pack, only what differs from it."""
    pictures = OwnPictures(new.pictures)
    printables, taken_out = _printables(kind, new.pack, pictures), list[Piece]()
    if old is not None:
        before = _printables(kind, old.pack, OwnPictures(old.pictures))
        printables, taken_out = changes.changed(printables, before)
    sections = changes.to_take_out(taken_out)
    if options.rules:
        sections += printables.summary
    return Contents(kind, new.pack.name, list(printables.pieces), taken_out, sections, pictures)


def _printables(kind: type[Game], pack: Pack, pictures: OwnPictures) -> Printables:
    printables_of = kind.printing()
    if printables_of is None:
        raise GamenightError(f"{kind.title} has no cards or tiles to print.")
    pieces, summary = printables_of(with_text_isolated(pack))
    return Printables(pictures.placed_on([piece for piece in pieces if piece.copies]), summary)
