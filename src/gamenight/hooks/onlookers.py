"""Doing a board's work once for all the people who are only looking on.

In a game with no secrets, most of a board is the same for everybody who has no move to make. A
`Look` marks such a part with `alike`, and a template with `{% call alike("key") %}`.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

Part = TypeVar("Part")
Parts = dict[Hashable, Any]

_parts: ContextVar[Parts | None] = ContextVar("onlookers' parts", default=None)


def alike(*key: Hashable, caller: Callable[[], Part]) -> Part:
    """What `caller` gives, or what it gave another onlooker at this moment under the same key.

    The key names the part, and holds whatever else in it can differ from seat to seat. Nothing is
    shared if the seats have secrets, or with a seat that has a move to make.
    """
    parts = _parts.get()
    if parts is None:
        return caller()
    if key not in parts:
        parts[key] = caller()
    part: Part = parts[key]
    return part


@contextmanager
def sharing(parts: Parts | None) -> Iterator[None]:
    """Have `alike` keep its parts here, inside the block. With None, it keeps nothing."""
    token = _parts.set(parts)
    try:
        yield
    finally:
        _parts.reset(token)
