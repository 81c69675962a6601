"""The words that every benchmark reports in."""

from gamenight.lab.statistics import rate_interval


def verdict(is_met: bool) -> str:
    return "met" if is_met else "MISSED"


def rate_in_words(rate: float, games: int) -> str:
    return "{:.1%} ({:.1%} to {:.1%})".format(rate, *rate_interval(rate, games))
