"""The pages that belong to no one game, such as the home page and the library of packs."""

from markupsafe import Markup

from gamenight.plugins.errors import BrokenGame
from gamenight.plugins.games import installed_games
from gamenight.server.pages.game_pages import GamePages, pages_of
from gamenight.server.pages.templating import Templates

_TEMPLATES = Templates()


def render_page(template: str, **context: object) -> Markup:
    return Markup(_TEMPLATES.get_template(template).render(context))


def compile_home_page() -> None:
    """Compile its templates now, so that the first visit need not."""
    for name in ("home.html", "base.html", "parts.html"):
        _TEMPLATES.get_template(name)


def games_to_offer() -> tuple[list[GamePages], list[BrokenGame]]:
    """The installed games that can be shown, and what is wrong with each of the others."""
    games: list[GamePages] = []
    faults: list[BrokenGame] = []
    for kind in installed_games(faults.append):
        try:
            games.append(pages_of(kind))
        except BrokenGame as fault:
            faults.append(fault)
    return games, faults
