"""Parts of the board that seldom change are drawn once."""

from collections.abc import Callable

_MOST_KEPT = 600
_LONGEST_KEPT = 30_000  # characters, so that huge packs cannot fill the memory
_kept: dict[str, str] = {}


def kept(*inputs: object, caller: Callable[[], str]) -> str:
    """For `{% call kept(name, ...) %}`. The block must read nothing but these inputs."""
    key = repr(inputs)
    drawn = _kept.get(key)
    if drawn is None:
        drawn = caller()
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        if len(key) + len(drawn) <= _LONGEST_KEPT:
            _kept[key] = drawn
    return drawn
