"""Writing figures out, with no more digits than their intervals justify."""

from math import ceil, log10

from gamenight.common import percents
from gamenight.lab.figures import Figure

_ROUNDING = 1e-9


def plus_or_minus(figure: Figure, is_share: bool) -> str:
    """A figure as text: `31.2% ± 1.9`, or `over 98.4%` for a share that would round to 100%."""
    interval = figure.interval
    if interval is None or not is_share:
        return _number(figure)
    if figure.is_known:
        return percents.percent(figure.value).replace(".0%", "%")
    return percents.sampled_percent(figure.value, interval)


def change_in_words(change: Figure, is_share: bool) -> str:
    """A change as text, such as `up 4.1 ± 1.2 points`. A sampled change of 0 keeps its interval."""
    if change.is_known and change.value == 0:
        return "no change"
    size = change.times(-1) if change.value < 0 else change
    amount = f"{_number(size.times(100), 1)} points" if is_share else _number(size)
    if abs(change.value) < _ROUNDING:
        return f"a change of {amount}"
    return f"{'up' if change.value > 0 else 'down'} {amount}"


def _number(figure: Figure, digits: int | None = None) -> str:
    """A figure that is not a share. By default, the width of its interval sets the digits."""
    if figure.is_known:
        return f"{figure.value:z,.1f}".removesuffix(".0")
    if figure.interval is None:
        return f"{figure.value:z,.2f}".rstrip("0").removesuffix(".") + " (no interval)"
    low, high = figure.interval
    if digits is None:
        reach = max(figure.value - low, high - figure.value)
        digits = min(max(ceil(log10(0.95 / reach)), 0), 2)
    return percents.plus_or_minus(figure.value, (low, high), digits)
