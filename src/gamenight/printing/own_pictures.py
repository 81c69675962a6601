"""Putting an owner's pictures on the pieces."""

from collections.abc import Iterable, Iterator, Mapping

from gamenight.hooks.printing import Face, Mark, OwnPicture, Printables


def with_pictures(printables: Printables, pictures: Mapping[str, bytes]) -> Printables:
    """The same pieces, with each place for a picture given the picture or else our own art."""

    def settled(marks: Iterable[Mark]) -> Iterator[Mark]:
        for mark in marks:
            if not isinstance(mark, OwnPicture):
                yield mark
            elif mark.name in pictures:
                yield mark._replace(instead=(), along=())
                yield from settled(mark.along)
            else:
                yield from settled(mark.instead)

    def face(old: Face) -> Face:
        return Face(old.ground, tuple(settled(old.marks)), tuple(settled(old.upside_down)))

    pieces = [
        piece._replace(front=face(piece.front), back=piece.back and face(piece.back))
        for piece in printables.pieces
    ]
    return printables._replace(pieces=pieces)
