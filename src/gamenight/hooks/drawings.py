"""Markup that has been drawn. Few pieces differ between one seat or one move and the next."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

MOST_CHARACTERS = 20_000_000  # in all, so that no pack can fill the memory


class Drawings:
    def __init__(self, most_characters: int) -> None:
        self._room = most_characters
        self._drawn: OrderedDict[Hashable, tuple[str, int]] = OrderedDict()

    def kept(self, draw: Callable[..., str], *data: Hashable) -> str:
        """What a macro draws of this data. It must read nothing else."""
        return self._recalled((draw, data)) or self._keep((draw, data), draw(*data), 0)

    def kept_block(self, *inputs: object, caller: Callable[[], str]) -> str:
        """For `{% call kept_block(name, ...) %}`. The block must read nothing but these inputs."""
        key = repr(inputs)
        return self._recalled(key) or self._keep(key, caller(), len(key))

    def _recalled(self, key: Hashable) -> str:
        found = self._drawn.get(key)
        return found[0] if found else ""

    def _keep(self, key: Hashable, markup: str, key_size: int) -> str:
        """The oldest make room. One that is still wanted is soon drawn again."""
        if markup:
            self._drawn[key] = markup, len(markup) + key_size
            self._room -= len(markup) + key_size
        while self._room < 0:
            _, (_, size) = self._drawn.popitem(last=False)
            self._room += size
        return markup


DRAWINGS = Drawings(MOST_CHARACTERS)
