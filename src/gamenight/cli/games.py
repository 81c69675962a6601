"""`gamenight games`"""

from gamenight.cli.arguments import AsJson, print_json
from gamenight.common.text import listed


def games(as_json: AsJson = False) -> None:
    """List the games and their options."""
    from rich.padding import Padding
    from rich.text import Text

    from gamenight.bots.registry import BOTS, PERFECT, plugin_bots_for
    from gamenight.game import player_range
    from gamenight.plugins.games import installed_games
    from gamenight.terminal.rules import show_options
    from gamenight.terminal.screen import complain, plain_console

    kinds = installed_games(complain)
    if as_json:
        print_json(
            [
                {
                    "id": kind.id,
                    "title": kind.title,
                    "summary": kind.summary,
                    "players": list(kind.player_counts),
                    "options": kind.option_schemas(),
                }
                for kind in kinds
            ]
        )
        return
    console = plain_console()
    for kind in kinds:
        console.print(Text.assemble((kind.id, "bold"), f"  {kind.title}, for {player_range(kind)}"))
        console.print(Padding.indent(kind.summary, 2))
        show_options(console, kind)
        console.print()
    solvable = listed(kind.id for kind in kinds if kind.hooks.solver)
    console.print(f"Bots: {', '.join(BOTS)}, and {PERFECT} for {solvable}.")
    if plugin_bots := plugin_bots_for(None):
        console.print(f"Bots from other packages: {listed(plugin_bots)}.")
    console.print("Next: gamenight rules GAME, or gamenight play GAME.")
