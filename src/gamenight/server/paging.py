"""Cutting a long list into pages."""

import math
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

Item = TypeVar("Item")


class ListPage(NamedTuple, Generic[Item]):
    """One page of a list."""

    rows: list[Item]
    number: int  # from 1
    last: int  # the number of the last page


def paged(items: list[Item], number: int, size: int) -> ListPage[Item]:
    """One page of the items. A number past either end gives that end, since lists shrink."""
    return fetched_page(len(items), number, size, lambda skip, count: items[skip : skip + count])


def fetched_page(
    total: int, number: int, size: int, fetch: Callable[[int, int], list[Item]]
) -> ListPage[Item]:
    """One page of a list that is too long to read whole. `fetch` skips some, and gives the next."""
    last = max(math.ceil(total / size), 1)
    number = min(max(number, 1), last)
    return ListPage(fetch((number - 1) * size, size), number, last)
