"""Warnings about a print: text that is too small or has no font, and pictures that are missing."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from math import floor
from typing import Literal, NamedTuple

from gamenight.common.direction import without_isolation
from gamenight.common.text import counted, quoted
from gamenight.hooks.printing import Face, Piece
from gamenight.printing.options import SMALLEST_POINTS
from gamenight.printing.typesetting import Typesetter, phrases_on


class PrintWarning(NamedTuple):
    """Some text on a piece cannot be read, or its picture is missing."""

    piece: str | None  # its name, or None for the summary of the rules
    code: Literal["no-font", "too-small", "no-picture"]
    character: str = ""  # the first that has no font
    points: float = 0  # the size to which it has shrunk
    picture: str = ""  # the name of the missing file

    def in_words(self) -> str:
        where = "The summary of the rules" if self.piece is None else quoted(self.piece)
        if self.code == "no-picture":
            return f"{where} is printed with our art, since {quoted(self.picture)} is missing."
        if self.code == "too-small":
            points = floor(10 * self.points) / 10  # so that 5.97 is not called 6.0
            return (
                f"{where} has so much text that it is printed at {points} pt, which is "
                "too small to read. Shorten the text."
            )
        return (
            f"{where} has a character that no font on this computer can print, "
            f"U+{ord(self.character):04X}. Change it, or install a font for its script."
        )


def warnings_in_words(warnings: Sequence[PrintWarning], most: int = 20) -> list[str]:
    """The warnings as sentences, up to a limit, and then a count of the rest."""
    sentences = [warning.in_words() for warning in warnings]
    if len(sentences) > most:
        sentences[most:] = [f"Mend these to see {counted(len(sentences) - most, 'more warning')}."]
    return sentences


def missing_fonts(
    pieces: Sequence[Piece], summary: Iterable[str], typesetter: Typesetter
) -> list[PrintWarning]:
    """A warning for each piece, and for the summary, if it has a character with no font."""
    texts: list[tuple[str | None, str]] = [
        (
            _name_of(piece),
            "".join(phrase for face in _faces_of(piece) for phrase in phrases_on(face)),
        )
        for piece in pieces
    ]
    texts.append((None, "".join(summary)))

    def is_printable(text: str) -> bool:
        # A private-use character means nothing, though some font may happen to draw it.
        is_private = any(unicodedata.category(character) == "Co" for character in text)
        return not is_private and typesetter.has_fonts_for(text)

    if is_printable("".join(text for _, text in texts)):
        return []
    warnings = []
    for name, text in texts:
        if not is_printable(text):
            character = next((each for each in text if not is_printable(each)), "")
            if character:
                warnings.append(PrintWarning(name, "no-font", character=character))
    return list(dict.fromkeys(warnings))


def small_text(pieces: Sequence[Piece], shrunk: Mapping[Face, float]) -> list[PrintWarning]:
    """A warning for each piece whose text has shrunk too far. `shrunk` gives the faces' sizes."""
    warnings = []
    for piece in pieces:
        points = min(shrunk.get(face, SMALLEST_POINTS) for face in _faces_of(piece))
        if points < SMALLEST_POINTS:
            warnings.append(PrintWarning(_name_of(piece), "too-small", points=points))
    return list(dict.fromkeys(warnings))


def _faces_of(piece: Piece) -> list[Face]:
    return [piece.front, piece.back] if piece.back else [piece.front]


def _name_of(piece: Piece) -> str:
    return without_isolation(piece.name)
