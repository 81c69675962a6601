"""Long lists are shown a page at a time."""

import math
from typing import Generic, NamedTuple, TypeVar

Item = TypeVar("Item")


class ListPage(NamedTuple, Generic[Item]):
    rows: list[Item]
    number: int  # from 1
    last: int


def paged(items: list[Item], number: int, size: int) -> ListPage[Item]:
    """A number past either end gives that end, since the list may have shrunk."""
    last = max(math.ceil(len(items) / size), 1)
    number = min(max(number, 1), last)
    return ListPage(items[(number - 1) * size : number * size], number, last)
