"""Sets Jinja up with our functions and filters, and speeds up its slowest steps."""

from collections.abc import MutableMapping
from functools import partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

from gamenight.bots.registry import LEVELS
from gamenight.common.direction import isolate_names
from gamenight.common.text import counted, listed, slug, titled, with_an_article
from gamenight.hooks.plain_table import lines_of
from gamenight.server import limits
from gamenight.server.pages import markup
from gamenight.server.pages.cache import CachedMacros, cached_fragment
from gamenight.server.pages.picture_urls import picture_url


class _Compiler(CodeGenerator):
    """Compiles templates to call our faster `escape` and `Markup`, and functions directly."""

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("from operator import call")
        self.writeline("escape = environment.escaped")
        self.writeline("Markup = environment.marked_safe")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """None of our functions asks for Jinja's context, so none is inspected for that."""
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")


_DICT_METHODS = frozenset(dir(dict))
_escaped_text = cached_fragment(escape)


class Templates(Environment):
    """The templates in some folders, and after those the server's own."""

    code_generator_class = _Compiler
    # A template marks only its own output as safe, which needs none of `Markup`'s checks.
    marked_safe = staticmethod(partial(str.__new__, Markup))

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
        self.globals |= {
            "plays": markup.plays,
            "picks": markup.picks,
            "withdraws": markup.withdraws,
            "refuses": markup.refuses,
            "explains": markup.explains,
            "icon": markup.icon,
            "picture_url": picture_url,
            "qr_code": markup.qr_code,
            "log_lines": markup.log_lines,
            "plain_lines": lines_of,
            "limits": limits,
            "LEVELS": LEVELS,
        }
        self.filters |= {f.__name__: f for f in (counted, listed, slug, titled, with_an_article)}
        self.filters |= {"age": markup.age, "isolate_names": isolate_names}

    @staticmethod
    def escaped(value: object) -> str:
        """Escape a value as Jinja does, but faster for the types that boards use most."""
        if type(value) is Markup:
            return value
        if type(value) is int:
            return str(value)
        return _escaped_text(value) if type(value) is str else escape(value)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Share one dict of globals, in which a name is found faster than in Jinja's chain."""
        return self.globals

    def getattr(self, obj: Any, attribute: str) -> Any:  # noqa: ANN401
        """Look an attribute up, trying a dict's keys first. A key never hides a method."""
        if type(obj) is dict and attribute in obj and attribute not in _DICT_METHODS:
            return obj[attribute]
        try:
            return getattr(obj, attribute)
        except AttributeError:
            return self.undefined(obj=obj, name=attribute)
