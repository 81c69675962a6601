"""How much there is to solve, known before any of it is done."""

from math import comb, perm

from gamenight.common.errors import GamenightError
from gamenight.games.survival_park.rules.components import HAND_SIZE, Park

MOST_IN_AN_AREA = 600_000  # it sets the memory
MOST_IN_ALL = 15_000_000  # it sets the time


def positions_in(cards: int, sectors: int) -> int:
    """About how many ways the cards can lie in one area."""
    total = 0
    for length in range(1, sectors + 1):
        others = cards - length
        # A hand gets smaller only as the row does.
        hands = range(max(HAND_SIZE - (sectors - length), 0), HAND_SIZE + 1)
        elsewhere = sum(comb(others, hand) * 2 ** (others - hand) for hand in hands)
        total += perm(cards, length) * elsewhere
    return total


def check_size(park: Park, areas: list[int]) -> None:
    """Refuse a pack whose areas have too many positions to solve."""
    sizes = [positions_in(park.cards, park.areas[area].sectors) for area in areas]
    for size, most, where, fix in (
        (max(sizes), MOST_IN_AN_AREA, "its longest area has", "shorter areas"),
        (sum(sizes), MOST_IN_ALL, "its areas have", "fewer areas"),
    ):
        if size > most:
            raise GamenightError(
                f"this pack is too large to solve: with {park.cards} cards, {where} about "
                f"{round(size, -4):,} card positions, and the limit is {most:,}. "
                f"Use fewer cards or {fix}. Eight cards always fit."
            )
