"""`look NAME`, which shows one component, or what one move does."""

from rich.console import Group, RenderableType
from rich.text import Text

from gamenight.common.errors import IllegalMove
from gamenight.common.text import nearest, quoted, slug
from gamenight.engine.view import SharedView
from gamenight.game import Game
from gamenight.terminal.choice_matching import fitting, meant


def look_at(game: Game, view: SharedView, typed: str) -> RenderableType:
    """Each component that the words fit, or else each legal move. A number is a move's."""
    labels = {move["name"]: move["label"] for move in view["moves"]}
    components = game.terminal().components(view)
    if labels and slug(typed).isdecimal():
        moves = [meant(typed, list(labels)) or ""]
    elif names := fitting(typed, list(components)):
        return Group(*{id(components[name]): components[name] for name in names}.values())
    else:
        moves = fitting(typed, list(labels), game.spelt_out)
    if moves:
        return Group(*(Text.assemble((move, "cyan"), f": {labels[move]}") for move in moves))
    likely = _likely(typed, [*components, *labels])
    advice = f"Did you mean {quoted(likely)}?" if likely else "Type look by itself to see them all."
    raise IllegalMove(f"there is no component called {quoted(typed)}. {advice}")


def _likely(typed: str, names: list[str]) -> str | None:
    """The name, or one word of which, looks like what was typed."""
    by_word = {word: name for name in reversed(names) for word in slug(name).split("-")}
    return nearest(typed, names) or by_word.get(nearest(typed, by_word) or "")
