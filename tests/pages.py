"""Helpers that draw a game's templates without a server, and read markup back as elements."""

from functools import lru_cache
from html.parser import HTMLParser

from gamenight.contract._playing import NAMES, drawn

__all__ = ["NAMES", "drawn"]


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found = []

    def handle_starttag(self, tag, attributes):
        assert len(dict(attributes)) == len(attributes), f"an attribute twice: {attributes}"
        self.found.append({"tag": tag, **dict(attributes)})


@lru_cache(maxsize=1)  # one page is often asked several things
def elements(markup):
    """Each element as a dict of its attributes, with the element's name under `tag`."""
    reader = _Reader()
    reader.feed(markup)
    return tuple(reader.found)


def values_of(markup, attribute):
    return [element[attribute] for element in elements(markup) if attribute in element]


def labels(markup):
    return values_of(markup, "aria-label")
