"""What must be printed to turn one pack's pieces into another's."""

from collections import Counter
from collections.abc import Iterator, Sequence

from gamenight.hooks.printing import Line, Piece, Printables, Section


def changed(new: Printables, old: Printables) -> tuple[Printables, list[Piece]]:
    """What is new, and the pieces to take out of the old set."""
    summary = [] if new.summary == old.summary else new.summary
    added, gone = _beyond(new.pieces, old.pieces), _beyond(old.pieces, new.pieces)
    return Printables(list(added), summary), list(gone)


def _beyond(pieces: Sequence[Piece], others: Sequence[Piece]) -> Iterator[Piece]:
    spare: Counter[Piece] = Counter()
    for piece in others:
        spare[piece._replace(copies=1)] += piece.copies
    for piece in pieces:
        design = piece._replace(copies=1)
        matched = min(spare[design], piece.copies)
        spare[design] -= matched
        if matched < piece.copies:
            yield piece._replace(copies=piece.copies - matched)


def in_words(piece: Piece) -> str:
    return f"{piece.copies} × {piece.name}"


def to_take_out(pieces: Sequence[Piece]) -> list[Section]:
    lines = [Line(plain=in_words(piece)) for piece in pieces]
    return [Section("Take these out of the old set", lines)] if lines else []
