"""The templates: the server's own, and those that each game brings."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from markdown_it import MarkdownIt
from markupsafe import Markup
from starlette.responses import HTMLResponse

from gamenight.bots.registry import plugin_bots_for
from gamenight.game import Game, player_range, shipped_pack
from gamenight.hooks.board import QuickStart, Setting, plain_settings
from gamenight.packs.schema import Pack
from gamenight.plugins.errors import BrokenGame, catch_loading_errors
from gamenight.plugins.games import installed_games
from gamenight.server.pages import markup
from gamenight.server.pages.templating import Templates

_OWN = Path(__file__).parent
_PLAIN = _OWN / "plain"  # stands in for any file that a game does not bring
_AROUND_A_TABLE = ("play.html", "at-table.html", "base.html", "live.html", "parts.html")


class GamePages:
    """One game as a browser meets it."""

    def __init__(self, kind: type[Game]) -> None:
        self.kind = kind
        self.look = look = kind.look()
        if not all(isinstance(start, QuickStart) for start in look.quick_starts):
            raise TypeError("quick_starts must be a tuple of QuickStart")
        self.players = player_range(kind)
        self.guests = plugin_bots_for(kind.id)
        self._folders = [look.file("table.html").parent, _PLAIN]
        symbols = ElementTree.parse(self.file("art.svg")).getroot()
        ids = frozenset(symbol.get("id", "") for symbol in symbols)
        sprites = markup.Sprites(f"/games/{kind.id}/art.svg", ids)
        self._templates = Templates(*self._folders)
        self._template = cache(self._templates.get_template)
        self._templates.globals |= {
            "game": self,
            "art": sprites.art,
            "picture": sprites.picture,
            "or_else": sprites.or_else,
        }

    def file(self, name: str) -> Path:
        return next(folder / name for folder in self._folders if (folder / name).is_file())

    def settings(self, pack: Pack, players: int) -> list[Setting]:
        return self.look.settings(pack, players) or plain_settings(self.kind.option_schemas())

    def render(self, template: str, **context: object) -> Markup:
        return Markup(self._template(template).render(context))

    def warm_up(self) -> None:
        """Do what is slow only the first time."""
        own = [path.name for path in self._folders[0].glob("*.html")]
        for name in (*own, *_AROUND_A_TABLE):
            self._templates.get_template(name)
        shipped_pack(self.kind)

    def rules(self) -> Markup:
        _, _, text = self.kind.shipped("rules.md").partition("\n")  # without its title
        return Markup(MarkdownIt("js-default").render(text))


@cache
def pages_of(kind: type[Game]) -> GamePages:
    with catch_loading_errors(kind.id, kind.__module__):
        return GamePages(kind)


_prepared: dict[object, asyncio.Future[None]] = {}


async def prepare(kind: type[Game]) -> None:
    """In a thread, since compiling a game's templates would hold up every other table."""

    def warm_up() -> None:
        with suppress(Exception):  # the page that needs the broken part reports it
            pages_of(kind).warm_up()

    await _once(kind, warm_up)


async def prepare_the_house() -> None:
    def warm_up() -> None:
        shelf()
        for name in ("home.html", "base.html", "parts.html"):
            _HOUSE_TEMPLATES.get_template(name)

    await _once(None, warm_up)


async def _once(key: object, work: Callable[[], None]) -> None:
    if key not in _prepared:
        _prepared[key] = asyncio.ensure_future(asyncio.to_thread(work))
    await asyncio.shield(_prepared[key])


def shelf() -> tuple[list[GamePages], list[BrokenGame]]:
    """The games that can be shown, and what is wrong with each of the others."""
    games: list[GamePages] = []
    faults: list[BrokenGame] = []
    for kind in installed_games(faults.append):
        try:
            games.append(pages_of(kind))
        except BrokenGame as fault:
            faults.append(fault)
    return games, faults


_HOUSE_TEMPLATES = Templates()


def page(template: str, status: int = 200, **context: object) -> HTMLResponse:
    return HTMLResponse(_HOUSE_TEMPLATES.get_template(template).render(context), status)
