"""`gamenight rules`"""

from gamenight.cli.arguments import AsJson, GameId, PackFile, print_json


def rules(game: GameId, pack: PackFile = None, as_json: AsJson = False) -> None:
    """Learn how to play a game, and our rulings on it."""
    from gamenight.plugins.games import find_game
    from gamenight.plugins.pack_files import pack_or_shipped
    from gamenight.terminal.paging import show_in_pages
    from gamenight.terminal.rules import show_rules

    kind = find_game(game)
    components = pack_or_shipped(pack, kind)
    if as_json:
        print_json({"game": kind.id, "markdown": kind.rules_text(components)})
    else:
        show_in_pages(kind.title, lambda screen: show_rules(screen.console, kind, components))
