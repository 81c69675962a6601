"""95% confidence intervals."""

from math import sqrt
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)
FEWEST_FOR_A_MEAN = 30  # with fewer, the normal approximation claims too much

Interval = tuple[float, float]


def rate_interval(rate: float, games: float) -> Interval:
    """Wilson's interval. Split wins vary less than whole ones, so for them it errs wide."""
    weight = _Z * _Z / games
    centre = (rate + weight / 2) / (1 + weight)
    reach = _Z * sqrt(rate * (1 - rate) / games + weight / (4 * games)) / (1 + weight)
    return min(rate, max(0.0, centre - reach)), max(rate, min(1.0, centre + reach))


def mean_interval(total: int, total_of_squares: int, games: int) -> Interval | None:
    if games < FEWEST_FOR_A_MEAN:
        return None
    variance = (games * total_of_squares - total * total) / (games * (games - 1))
    reach = _Z * sqrt(variance / games)
    return total / games - reach, total / games + reach
