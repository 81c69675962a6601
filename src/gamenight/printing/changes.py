"""What must be printed to turn one pack's pieces into another's."""

from collections import Counter
from collections.abc import Iterator, Sequence

from gamenight.hooks.printing import Line, Piece, Printables, Section


def changed(new: Printables, old: Printables) -> tuple[Printables, list[Piece]]:
    """Return what must be printed, and the pieces to take out of the old set."""
    summary = [] if new.summary == old.summary else new.summary
    added, gone = _not_among(new.pieces, old.pieces), _not_among(old.pieces, new.pieces)
    return Printables(list(added), summary), list(gone)


def _not_among(pieces: Sequence[Piece], others: Sequence[Piece]) -> Iterator[Piece]:
    """Yield the copies of `pieces` for which `others` has no identical copy."""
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
    """A piece with its number of copies, such as `2 × Damper`."""
    return f"{piece.copies} × {piece.name}"


def to_take_out(pieces: Sequence[Piece]) -> list[Section]:
    """The printed list of pieces to take out, if there are any."""
    lines = [Line(plain=in_words(piece)) for piece in pieces]
    return [Section("Take these out of the old set", lines)] if lines else []
