"""Laying cards out on the deck sheets that virtual tabletops import. Lengths are pixels.

Tabletop Simulator shows a sheet's last cell in place of a card that is hidden in a hand. So that
cell never holds a card.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from gamenight.hooks.printing import CARD, Face, Piece, Size
from gamenight.printing.options import DOTS_PER_MM, MOST_PIXELS

_COLUMNS, _ROWS = range(2, 11), range(2, 8)
_MOST_CARDS = _COLUMNS[-1] * _ROWS[-1] - 1


class DeckSheet(NamedTuple):
    """One grid of cards, which are read along its rows."""

    cards: list[Face]
    columns: int
    rows: int


class Deck(NamedTuple):
    """Pieces that are shuffled together, and so have one size and one back."""

    name: str
    size: Size
    back: Face | None
    cell: tuple[int, int]  # the width and height of a card, on each of its sheets
    sheets: list[DeckSheet]


def decks_of(pieces: Sequence[Piece]) -> Iterator[Deck]:
    """Lay out every copy of each card, and of any other piece that names its deck."""
    piles: dict[tuple[str, Size, Face | None], list[Face]] = {}
    for piece in pieces:
        if piece.deck or piece.size == CARD:
            pile = piles.setdefault((piece.deck or "Cards", piece.size, piece.back), [])
            pile += [piece.front] * piece.copies
    for (name, size, back), cards in piles.items():
        if back is None and len(cards) == 1:
            continue  # a card to read, such as a reminder of the rules, is not a deck
        firsts = range(0, len(cards), _MOST_CARDS)
        sheets = [_sheet(cards[first : first + _MOST_CARDS], size) for first in firsts]
        cell = min(_cell(size, sheet.columns, sheet.rows) for sheet in sheets)
        yield Deck(name, size, back, cell, sheets)


def _sheet(cards: list[Face], size: Size) -> DeckSheet:
    """The grid with the largest cells, and then with the fewest."""
    grids = [grid for grid in product(_COLUMNS, _ROWS) if grid[0] * grid[1] > len(cards)]
    best = max(grids, key=lambda grid: (_cell(size, *grid), -grid[0] * grid[1], grid[0]))
    return DeckSheet(cards, *best)


def _cell(size: Size, columns: int, rows: int) -> tuple[int, int]:
    widest, tallest = MOST_PIXELS // columns, MOST_PIXELS // rows
    dots = min(DOTS_PER_MM, widest / size.width, tallest / size.height)
    return round(size.width * dots), round(size.height * dots)
