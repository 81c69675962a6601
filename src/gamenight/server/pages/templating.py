"""Sets Jinja up with our functions and filters."""

from collections.abc import MutableMapping
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, meta

from gamenight.bots.registry import LEVELS
from gamenight.common.direction import isolate_names
from gamenight.common.text import counted, listed, slug, titled, with_an_article
from gamenight.hooks.onlookers import alike
from gamenight.hooks.plain_table import lines_of
from gamenight.server import limits
from gamenight.server.pages import markup
from gamenight.server.pages.cache import CachedMacros
from gamenight.server.pages.picture_urls import picture_url
from gamenight.server.pages.template_compiler import Compiler


class Templates(Environment):
    """The templates in some folders, and after those the server's own."""

    code_generator_class = Compiler

    def __init__(self, *folders: Path) -> None:
        super().__init__(
            loader=FileSystemLoader([*folders, Path(__file__).parent / "templates"]),
            autoescape=True,
            extensions=[CachedMacros],
            auto_reload=False,
            cache_size=-1,  # a plain dict, which each import and include looks in
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self.globals |= {
            "alike": alike,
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

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Share one dict of globals, in which a name is found faster than in Jinja's chain."""
        return self.globals

    def with_all_they_use(self, names: set[str]) -> set[str]:
        """These templates, and every one that they extend, import or include, however deeply."""
        assert self.loader
        found, unread = set(names), list(names)
        while unread:
            source, _, _ = self.loader.get_source(self, unread.pop())
            new = set(filter(None, meta.find_referenced_templates(self.parse(source)))) - found
            found |= new
            unread += new
        return found
