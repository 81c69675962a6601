"""`gamenight rules`"""

from gamenight.cli.arguments import AsJson, GameId, print_json


def rules(game: GameId, as_json: AsJson = False) -> None:
    """Learn how to play a game, and our rulings on it."""
    from rich.markdown import Markdown

    from gamenight.plugins.games import find_game
    from gamenight.terminal.screen import plain_console

    kind = find_game(game)
    if as_json:
        print_json({"game": kind.id, "markdown": kind.shipped("rules.md")})
    else:
        plain_console().print(Markdown(kind.shipped("rules.md")))
