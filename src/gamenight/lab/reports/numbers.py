"""Figures in words, with no more digits than their intervals bear."""

from math import ceil, inf, log10

from gamenight.lab.figures import Figure


def plus_or_minus(figure: Figure, is_share: bool, unit: str = "%") -> str:
    """`31.2% ± 1.9`. Where an interval is lopsided, this gives its longer side."""
    scale, unit = (100, unit) if is_share else (1, "")
    low, high = figure.interval
    value, reach = scale * figure.value, scale * max(figure.value - low, high - figure.value)
    if figure.count == inf:
        return f"{value:z,.1f}".removesuffix(".0") + unit
    if reach < 1e-9:
        return f"{value:z,.6g}{unit} ± 0"
    digits = 1 if is_share else min(max(ceil(log10(0.95 / reach)), 0), 2)
    return f"{value:z,.{digits}f}{unit} ± {max(reach, 10**-digits):,.{digits}f}"


def shift(change: Figure, is_share: bool) -> str:
    """`up 4.1 ± 1.2 points`."""
    if abs(change.value) < 1e-9:
        return "no change"
    size = change if change.value > 0 else Figure.known(0) - change
    amount = plus_or_minus(size, is_share, unit="")
    return f"{'up' if change.value > 0 else 'down'} {amount}{' points' if is_share else ''}"
