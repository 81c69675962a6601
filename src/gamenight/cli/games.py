"""`gamenight games`"""

from typing import Any

from gamenight.cli.arguments import AsJson, print_json
from gamenight.common.text import listed


def games(as_json: AsJson = False) -> None:
    """List the games and their options."""
    from rich.padding import Padding
    from rich.text import Text

    from gamenight.bots.registry import BOTS, PERFECT, plugin_bots_for
    from gamenight.game import player_range
    from gamenight.plugins.games import installed_games
    from gamenight.terminal.screen import complain, plain_console

    kinds = {kind: kind.option_schemas() for kind in installed_games(complain)}
    if as_json:
        print_json(
            [
                {
                    "id": kind.id,
                    "title": kind.title,
                    "summary": kind.summary,
                    "players": list(kind.player_counts),
                    "options": options,
                }
                for kind, options in kinds.items()
            ]
        )
        return
    console = plain_console()
    for kind, options in kinds.items():
        console.print(Text.assemble((kind.id, "bold"), f"  {kind.title}, for {player_range(kind)}"))
        console.print(Padding.indent(kind.summary, 2))
        for name, option in options.items():
            console.print(Text.assemble((f"  --set {name}=", "cyan"), _values(option)))
            console.print(Padding.indent(option.get("description", ""), 6))
        console.print()
    solvable = listed(kind.id for kind in kinds if kind.hooks.solver)
    console.print(f"Bots: {', '.join(BOTS)}, and {PERFECT} for {solvable}.")
    if guests := plugin_bots_for(None):
        console.print(f"Bots from other packages: {listed(guests)}.")
    console.print("Next: gamenight rules GAME, or gamenight play GAME.")


def _values(option: dict[str, Any]) -> str:
    """What an option's JSON Schema allows, in a few words."""
    option = option.get("anyOf", [{}])[0] | option  # one that may be left unset
    if "enum" in option:
        values = "|".join(map(str, option["enum"]))
    elif option.get("type") == "boolean":
        values = "true|false"
    elif "minimum" in option and "maximum" in option:
        values = f"{option['minimum']}..{option['maximum']}"
    else:
        values = "NAME" if option.get("type") == "string" else "N"
    default = option.get("default")
    return values if default is None else f"{values} (default {str(default).lower()})"
