"""The cache of drawings. Few pieces of a page differ from one seat, or one move, to the next.

A template marks a macro that is worth caching where it defines it, and calls it as usual:

    {% cached macro card(card) %}...{% endmacro %}

Such a macro must draw from its arguments alone, since every table shares its drawings. A player's
name is an argument like any other. It may call `picture_url`, because a page that has pictures
shares its drawings only with pages that have the very same. A Python function is marked with
`@DRAWINGS.cached`, or with `@cached_fragment` if it makes only a line of markup and no picture.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import lru_cache
from itertools import count
from threading import Lock
from typing import ParamSpec

from jinja2 import nodes
from jinja2.ext import Extension
from jinja2.parser import Parser
from markupsafe import Markup
from pydantic_core import to_json

from gamenight.server.pages.picture_urls import pictures_key

MOST_CHARACTERS = 20_000_000  # in all, so that no pack can fill the memory
KEY_SIZE = 200  # what each entry counts for, besides its markup

Arguments = ParamSpec("Arguments")


class DrawingCache:
    """Markup, by what drew it and from which arguments. Threads may share one."""

    def __init__(self, most_characters: int) -> None:
        # The oldest goes first, so a look-up changes nothing, needs no lock and runs no Python.
        self._drawings: OrderedDict[Hashable, Markup] = OrderedDict()
        self._most_characters = most_characters
        self._characters = 0
        self._lock = Lock()

    def cached(
        self, draw: Callable[Arguments, Markup], identity: Hashable = None
    ) -> Callable[Arguments, Markup]:
        """Wrap `draw`, so that it is called only once for the same arguments.

        Functions that are given the same `identity` share their drawings.
        """
        drawings, drawer = self._drawings, draw if identity is None else identity
        shown_pictures = pictures_key.get

        def draw_once(*given: Arguments.args, **named: Arguments.kwargs) -> Markup:
            key: Hashable = (drawer, given, *named.items()) if named else (drawer, given)
            if pictures := shown_pictures():
                key = (key, pictures)
            try:
                try:
                    return drawings[key]
                except TypeError:  # an argument cannot be hashed
                    key = _hashable(key)
                    return drawings[key]
            except KeyError:
                pass
            markup = draw(*given, **named)
            self._store(key, markup)
            return markup

        return draw_once

    def clear(self) -> None:
        with self._lock:
            self._drawings.clear()
            self._characters = 0

    def _store(self, key: Hashable, markup: Markup) -> None:
        size = len(markup) + KEY_SIZE
        with self._lock:
            if size > self._most_characters or self._drawings.setdefault(key, markup) is not markup:
                return
            self._characters += size
            while self._characters > self._most_characters:
                _, oldest = self._drawings.popitem(last=False)
                self._characters -= len(oldest) + KEY_SIZE


def _hashable(value: object) -> Hashable:
    """The value with its lists, dicts and other mutable data replaced by their JSON."""
    if isinstance(value, tuple):
        return tuple([_hashable(item) for item in value])
    if type(value) is dict:
        with suppress(TypeError):  # if its values can be hashed, that is quicker
            hash(items := tuple(value.items()))
            return dict, items
    return to_json(value) if type(value).__hash__ is None else value


DRAWINGS = DrawingCache(MOST_CHARACTERS)

# A board asks for hundreds of fragments such as one tag or one label. Looking those up in
# `DRAWINGS` makes it about a tenth slower, so the functions that make them use Python's own cache.
cached_fragment = lru_cache(maxsize=8192)


class CachedMacros(Extension):
    """Adds `{% cached macro %}` to Jinja."""

    tags = {"cached"}  # noqa: RUF012
    cached = staticmethod(DRAWINGS.cached)
    # Jinja makes a macro anew whenever its template is rendered, so each definition is numbered.
    _numbers = count()

    def parse(self, parser: Parser) -> list[nodes.Node]:
        """Define the macro, and then replace it with its cached form."""
        next(parser.stream)
        if not parser.stream.current.test("name:macro"):
            parser.fail("only a macro can be cached")
        macro = parser.parse_macro()
        arguments = [nodes.Name(macro.name, "load"), nodes.Const(next(self._numbers))]
        wrapped = self.call_method("cached", arguments)
        return [macro, nodes.Assign(nodes.Name(macro.name, "store"), wrapped, lineno=macro.lineno)]
