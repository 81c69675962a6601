"""The templates: the server's own, and those that each game brings."""

import sys
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup
from starlette.responses import HTMLResponse

from gamenight.engine.drawings import DRAWINGS
from gamenight.engine.game import Game
from gamenight.engine.look import Look
from gamenight.engine.registry import player_range
from gamenight.engine.text import counted, listed, slug, titled
from gamenight.server import limits, markup

_OWN = Path(__file__).parent
_PLAIN = _OWN / "plain"  # stands in for any file that a game does not bring


class _Templates(Environment):
    def __init__(self, *folders: Path) -> None:
        super().__init__(
            loader=FileSystemLoader([*folders, _OWN / "templates"]),
            autoescape=True,
            auto_reload=False,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        helpers = (markup.plays, markup.picks, markup.refuses, markup.explains, markup.qr_code)
        self.globals |= {helper.__name__: helper for helper in helpers}
        self.globals |= {"icon": markup.icon, "limits": limits}
        self.globals |= {"kept": DRAWINGS.kept, "kept_block": DRAWINGS.kept_block}
        self.filters |= {f.__name__: f for f in (counted, listed, slug, titled)}

    def getattr(self, obj: Any, attribute: str) -> Any:  # noqa: ANN401
        """Keys first: views are dicts, and some have a key such as `values`."""
        if type(obj) is dict and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)


class GamePages:
    """One game as a browser meets it."""

    def __init__(self, kind: type[Game]) -> None:
        self.kind = kind
        self.look = look = kind.look()
        self.players = player_range(kind)
        own = (
            [] if type(look) is Look else [Path(sys.modules[look.__module__].__file__ or "").parent]
        )
        self._folders = [*own, _PLAIN]
        symbols = ElementTree.parse(self.file("art.svg")).getroot()
        ids = frozenset(symbol.get("id", "") for symbol in symbols)
        sprites = markup.Sprites(f"/games/{kind.id}/art.svg", ids)
        self._templates = _Templates(*self._folders)
        self._templates.globals |= {
            "game": self,
            "art": sprites.art,
            "picture": sprites.picture,
            "or_else": sprites.or_else,
        }

    def file(self, name: str) -> Path:
        return next(folder / name for folder in self._folders if (folder / name).is_file())

    def render(self, template: str, **context: object) -> Markup:
        return Markup(self._templates.get_template(template).render(context))

    def rules(self) -> Markup:
        _, text = self.kind.shipped("rules.md").split("\n", 1)  # without its title
        return Markup(MarkdownIt("js-default").render(text))


@cache
def pages_of(kind: type[Game]) -> GamePages:
    return GamePages(kind)


_HOUSE_TEMPLATES = _Templates()


def page(template: str, status: int = 200, **context: object) -> HTMLResponse:
    return HTMLResponse(_HOUSE_TEMPLATES.get_template(template).render(context), status)
