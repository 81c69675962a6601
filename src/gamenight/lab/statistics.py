"""The 95% intervals of a win rate and of a mean score, from their sums."""

from gamenight.common.intervals import SHARES, Interval, Sample

FEWEST_FOR_A_MEAN = 30  # fewer games say too little of how much games vary


def rate_interval(rate: float, games: float) -> Interval:
    """The interval of a rate. It is a little too wide for split wins, which vary less."""
    return Sample(rate, rate * (1 - rate), games, SHARES).interval()


def mean_interval(total: int, total_of_squares: int, games: int, span: Interval) -> Interval | None:
    """The interval of a mean, or None with too few games. One game's result lies within `span`."""
    if games < FEWEST_FOR_A_MEAN:
        return None
    variance = (games * total_of_squares - total * total) / (games * (games - 1))
    return Sample(total / games, variance, games, span).interval()
