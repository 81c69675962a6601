"""The names of the files in a .zip of pictures, and the note that explains them."""

import re
from collections.abc import Sequence
from itertools import chain, count

from gamenight.common.direction import without_isolation
from gamenight.common.text import slug
from gamenight.hooks.printing import Face, Piece, Size
from gamenight.printing.changes import in_words
from gamenight.printing.decks import Deck, DeckSheet, decks_of

_LONGEST_STEM = 48  # letters, each of which may take 4 of the 255 bytes in a file's name
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")
_HOW_TO_IMPORT = """\
In Tabletop Simulator, choose Objects, Components, Custom, Deck. Give it a sheet as the Face,
with the Back, the Width (columns), the Height (rows) and the Number (cards) that are listed here.
The cells after the last card are not cards. Import each sheet of a deck, and then stack them."""

Drawn = tuple[Face, Size]


class Listing:
    """Gives each picture a name that is safe on any system, and that no other has."""

    def __init__(self, pieces: Sequence[Piece], has_backs: bool) -> None:
        self.faces: dict[Drawn, list[str]] = {}  # with the files that show each
        self.sheets: list[tuple[str, Deck, DeckSheet]] = []
        self._has_backs = has_backs
        self._taken: set[str] = set()
        self._about_decks: list[str] = []
        self._about_pieces: list[str] = []
        for deck in decks_of(pieces):
            self._add_deck(deck)
        for piece in pieces:
            self._add_piece(piece)

    def note(self, heading: str) -> str:
        """What each file is, and what a virtual tabletop will ask about it."""
        lines = [heading]
        if self._about_decks:
            lines += ["", "DECK SHEETS", "", _HOW_TO_IMPORT, *self._about_decks]
        if self._about_pieces:
            lines += ["", "PIECES", "", *self._about_pieces]
        return without_isolation("\n".join([*lines, ""]))

    def _add_deck(self, deck: Deck) -> None:
        stem = self._unused("sheets", deck.name)
        self._about_decks += ["", f"{deck.name}{', which are hexes' if deck.size.is_hex else ''}"]
        for number, sheet in enumerate(deck.sheets, 1):
            cards, columns, rows = len(sheet.cards), sheet.columns, sheet.rows
            name = f"{stem}-{number}-{columns}x{rows}-{cards}-cards.png"
            self.sheets.append((name, deck, sheet))
            self._about_decks.append(f"  {name}: Width {columns}, Height {rows}, Number {cards}")
        if deck.back and self._has_backs:
            self._about_decks.append(f"  Back: {self._add(f'{stem}-back', deck.back, deck.size)}")

    def _add_piece(self, piece: Piece) -> None:
        name = self._add(self._unused("pieces", piece.name), piece.front, piece.size)
        about = f"{name}: {in_words(piece)}, {piece.size.width:g} × {piece.size.height:g} mm"
        if piece.back and self._has_backs:
            if (piece.back, piece.size) not in self.faces:
                self._add(self._unused("pieces", piece.name, "-back"), piece.back, piece.size)
            about += f". Back: {self.faces[piece.back, piece.size][0]}"
        self._about_pieces.append(about)

    def _add(self, stem: str, face: Face, size: Size) -> str:
        self.faces.setdefault((face, size), []).append(f"{stem}.png")
        return f"{stem}.png"

    def _unused(self, folder: str, name: str, ending: str = "") -> str:
        stem = slug(name)[:_LONGEST_STEM].rstrip("-") or "piece"
        if _WINDOWS_DEVICES.fullmatch(stem):
            stem += "-piece"
        first = f"{folder}/{stem}{ending}"
        candidates = chain([first], (f"{first}-{number}" for number in count(2)))
        unused = next(each for each in candidates if each not in self._taken)
        self._taken.add(unused)
        return unused
