"""Draws a game's own templates, such as its board, from one view."""

from markupsafe import Markup

from gamenight.common.direction import isolate_names, isolated
from gamenight.engine.view import LogLine, SharedView
from gamenight.engine.wording import players_named
from gamenight.game import Game
from gamenight.server.pages.game_pages import pages_of
from gamenight.server.tables.seating import Seating

Variables = dict[str, object]
LOG_LINES = 20  # about so many are shown beside a board


def shown_names(seating: Seating) -> list[str]:
    """The players' names, by seat, ready to go into sentences."""
    return [isolated(name) for name in seating.names()]


def without_moves(view: SharedView) -> SharedView:
    """The view for somebody who can only look."""
    return {**view, "moves": [], "can_undo": False}


def with_names_isolated(view: SharedView, game: Game) -> SharedView:
    """The view, with each right-to-left name of the pack kept whole in its sentences."""
    known = game.right_to_left_texts
    if not known:
        return view
    return view | {
        "prompt": isolate_names(view["prompt"], known),
        "moves": [move | {"label": isolate_names(move["label"], known)} for move in view["moves"]],
        "log": log_with_names_isolated(view["log"], game),
    }


def log_with_names_isolated(log: list[LogLine], game: Game) -> list[LogLine]:
    return [line | {"text": isolate_names(line["text"], game.right_to_left_texts)} for line in log]


def board_variables(game: Game, view: SharedView, names: list[str]) -> Variables:
    """The variables of a game's own templates. Call this inside `players_named`."""
    look = pages_of(type(game)).look
    return {
        "view": view,
        "short_prompt": isolate_names(look.short_prompt(view) or "", game.right_to_left_texts),
        "me": view["seat"],
        "names": names,
        "moves": {move["name"]: move["label"] for move in view["moves"]},
        "headline": game.headline,
        "layout": look.layout(view),
    }


def draw_board(game: Game, view: SharedView, names: list[str], template: str) -> Markup:
    """Draw one of a game's own templates alone, with no table round it."""
    with players_named(names):
        return pages_of(type(game)).render(template, **board_variables(game, view, names))
