"""Maps at a pack's limits."""

from tests.games.survival_park.positions import area, position

MARKUP = '<i x="">&'


def name(number):
    return f"{MARKUP} {number} ".ljust(60, "W")


def to(*numbers):
    roads = [{"to": name(n), "gate": [None, "energy", "phone"][n % 3]} for n in numbers if n < 50]
    return roads or [{"to": "heliport"}]


def game_on(areas):
    """With twelve cards, any of which passes a last sector."""
    return position(["escape"], deck=["shoot"] * 6 + ["escape"] * 5, areas=areas).game


CHAIN = [area(name(n), to(n + 1)) for n in range(50)]
TANGLE = [area(name(n), to(*range(n + 1, n + 11)), sectors=5) for n in range(50)]
FAN = [area(name(n), to(*range(10 * n + 1, 10 * n + 11))) for n in range(50)]
