"""One game's templates, art and settings, loaded for a browser."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt
from markupsafe import Markup

from gamenight.bots.registry import plugin_bots_for
from gamenight.common.direction import isolate_names
from gamenight.game import Game, player_range
from gamenight.hooks.board import QuickStart, Setting, plain_settings
from gamenight.packs.schema import Pack
from gamenight.plugins.errors import catch_loading_errors
from gamenight.server.pages.cache import DRAWINGS, cached_fragment
from gamenight.server.pages.sprites import Sprites
from gamenight.server.pages.template_compiler import marked_safe
from gamenight.server.pages.templating import Templates

_PLAIN = Path(__file__).parent / "plain"  # stands in for any file that a game does not bring


class GamePages:
    """Draws the pages of one game. Every template knows it as `game`."""

    def __init__(self, kind: type[Game]) -> None:
        self.kind = kind
        self.look = look = kind.look()
        if not all(isinstance(start, QuickStart) for start in look.quick_starts):
            raise TypeError("quick_starts must be a tuple of QuickStart")
        self.players = player_range(kind)
        self.plugin_bots = plugin_bots_for(kind.id)
        self._own_folder = look.file("table.html").parent
        sprites = Sprites(self.file("art.svg"), f"/games/{kind.id}/art.svg")
        self._templates = Templates(self._own_folder, _PLAIN)
        self._template = cache(self._templates.get_template)
        self._templates.globals |= {
            "game": self,
            "art": cached_fragment(sprites.art),
            "picture": cached_fragment(sprites.picture),
            "or_else": sprites.or_else,
        }

    def file(self, name: str) -> Path:
        """The game's own file of this name, or else the plain one."""
        own = self._own_folder / name
        return own if own.is_file() else _PLAIN / name

    def settings(self, pack: Pack, players: int) -> list[Setting]:
        """The options that the form for a new table offers."""
        return self.look.settings(pack, players) or plain_settings(self.kind.option_schemas())

    def render(self, template: str, **context: object) -> Markup:
        return marked_safe(self.render_whole(template, context))

    def render_whole(self, template: str, context: Mapping[str, object]) -> str:
        """Draw something that goes into no other template, which saves copying it."""
        return self._template(template).render(context)

    def compile_templates(self) -> None:
        """Compile the templates of a table now, so that the first page need not."""
        own = [path.name for path in self._own_folder.glob("*.html")]
        for name in self._templates.with_all_they_use({*own, "play.html"}):
            self._template(name)

    def rules(self, pack: Pack, in_play: Game | None = None) -> Markup:
        """The full rules for a pack, or those of a game in play, without their title."""
        rules = in_play.rules_in_play() if in_play else self.kind.rules_text(pack)
        _title, _, text = rules.partition("\n")
        return _from_markdown(text)


@DRAWINGS.cached
def _from_markdown(text: str) -> Markup:
    # The text may quote a pack. This preset escapes HTML, and a pack may not load a picture either.
    return Markup(MarkdownIt("js-default").disable("image").render(isolate_names(text)))


@cache
def pages_of(kind: type[Game]) -> GamePages:
    with catch_loading_errors(kind.id, kind.__module__):
        return GamePages(kind)
