"""The words that every benchmark reports in."""

from gamenight.common.percents import percent, percent_range
from gamenight.lab.statistics import rate_interval


def verdict(is_met: bool) -> str:
    return "met" if is_met else "MISSED"


def rate_in_words(rate: float, games: int) -> str:
    """A rate with its interval: `31.2% (29.3% to 33.2%)`, or `all (over 98.42%)` for 300 of 300."""
    digits = 1 if 0.001 < rate < 0.999 else 2
    seen = {0.0: "none", 1.0: "all"}.get(rate) or percent(rate, digits)
    return f"{seen} ({percent_range(rate_interval(rate, games), digits)})"
