"""Jinja with our helpers, and without the steps that cost most in drawing a board."""

from collections.abc import MutableMapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

from gamenight.bots.registry import LEVELS
from gamenight.common.text import counted, listed, slug, titled, with_an_article
from gamenight.hooks.plain_table import lines_of
from gamenight.server import limits
from gamenight.server.pages import markup
from gamenight.server.pages.cache import CachedMacros


class _Compiler(CodeGenerator):
    """Compiles templates to call our faster `escape`, and to call functions directly."""

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("from operator import call")
        self.writeline("escape = environment.escaped")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """None of our functions asks for Jinja's context, so none is inspected for that."""
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")


_DICT_METHODS = frozenset(dir(dict))
_escaped_text = lru_cache(maxsize=4096)(escape)


class Templates(Environment):
    code_generator_class = _Compiler

    def __init__(self, *folders: Path) -> None:
        super().__init__(
            loader=FileSystemLoader([*folders, Path(__file__).parent / "templates"]),
            autoescape=True,
            extensions=[CachedMacros],
            auto_reload=False,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        helpers = (markup.plays, markup.picks, markup.refuses, markup.explains, markup.qr_code)
        self.globals |= {helper.__name__: helper for helper in helpers}
        self.globals |= {"icon": markup.icon, "log_lines": markup.log_lines, "limits": limits}
        self.globals |= {"LEVELS": LEVELS}
        self.globals |= {"plain_lines": lines_of, "by_player": markup.by_player}
        self.filters |= {f.__name__: f for f in (counted, listed, slug, titled, with_an_article)}
        self.filters["age"] = markup.age

    @staticmethod
    def escaped(value: object) -> str:
        """What `escape` gives, without a new object for each of the same few values."""
        if type(value) is Markup:
            return value
        if type(value) is int:
            return str(value)
        return _escaped_text(value) if type(value) is str else escape(value)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        return self.globals

    def getattr(self, obj: Any, attribute: str) -> Any:  # noqa: ANN401
        """A key is found at once, but never hides a method: a pack may call something `items`."""
        if type(obj) is dict and attribute in obj and attribute not in _DICT_METHODS:
            return obj[attribute]
        try:
            return getattr(obj, attribute)
        except AttributeError:
            return self.undefined(obj=obj, name=attribute)
