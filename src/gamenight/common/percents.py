"""Chances in words. "100%" and "0%" are kept for what cannot go otherwise."""

from math import ceil, floor

from gamenight.common.intervals import Interval

_FLOAT_ERROR = 1e-9


def percent(chance: float, digits: int = 1) -> str:
    """A chance as a percentage. It is never rounded to 0% or to 100%."""
    if chance <= 0:
        return "0%"
    if chance >= 1:
        return "100%"
    least = 10 ** -(digits + 2)
    return f"{min(max(chance, least), 1 - least):.{digits}%}"


def short_of_certain(estimate: float) -> float:
    """Keep an estimate away from 0 and 1, since the next simulation might go the other way."""
    return min(max(estimate, 0.001), 0.999)


def rounded_up(number: float, digits: int) -> float:
    return float(ceil(number * 10**digits - _FLOAT_ERROR) / 10**digits)


def rounded_down(number: float, digits: int) -> float:
    return float(floor(number * 10**digits + _FLOAT_ERROR) / 10**digits)


def percent_range(interval: Interval, digits: int = 1) -> str:
    """An interval in words, such as `25.1% to 51.0%` or `under 1.6%`. Rounding only widens it."""
    low, high = rounded_down(100 * interval[0], digits), rounded_up(100 * interval[1], digits)
    if low <= 0:
        return f"under {high:.{digits}f}%" if high < 100 else "unknown"
    return f"over {low:.{digits}f}%" if high >= 100 else f"{low:.{digits}f}% to {high:.{digits}f}%"


def plus_or_minus(value: float, interval: Interval, digits: int, unit: str = "") -> str:
    """A value with its margin, such as `31.2 ± 1.9`.

    The margin covers the interval's longer side, and the rounding of the value.
    """
    shown = round(value, digits)
    reach = rounded_up(max(shown - interval[0], interval[1] - shown), digits)
    return f"{shown:z,.{digits}f}{unit} ± {reach:,.{digits}f}"


def sampled_percent(share: float, interval: Interval, digits: int = 1) -> str:
    """A measured share in words: `31.2% ± 1.9`, or for 300 games of 300, `over 98.4%`."""
    low, high = interval
    shown = round(100 * share, digits)
    if shown in (0, 100):
        return percent_range((0, high) if shown == 0 else (low, 1), digits)
    return plus_or_minus(100 * share, (100 * low, 100 * high), digits, "%")
