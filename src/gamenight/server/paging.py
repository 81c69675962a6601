"""Cutting a long list into pages."""

import math
from typing import Generic, NamedTuple, TypeVar

Item = TypeVar("Item")


class ListPage(NamedTuple, Generic[Item]):
    """One page of a list."""

    rows: list[Item]
    number: int  # from 1
    last: int  # the number of the last page


def paged(items: list[Item], number: int, size: int) -> ListPage[Item]:
    """One page of the items. A number past either end gives that end, since lists shrink."""
    last = max(math.ceil(len(items) / size), 1)
    number = min(max(number, 1), last)
    return ListPage(items[(number - 1) * size : number * size], number, last)
