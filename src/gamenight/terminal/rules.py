"""A game's rules and options, as a terminal shows them."""

from typing import Any

from rich.console import Console
from rich.markdown import Markdown
from rich.padding import Padding
from rich.text import Text

from gamenight.game import Game
from gamenight.packs.schema import Pack


def show_rules(console: Console, kind: type[Game], pack: Pack, in_play: Game | None = None) -> None:
    """Print the rules, which the browser shares, and then what applies only in a terminal."""
    console.print(Markdown(in_play.rules_in_play() if in_play else kind.rules_text(pack)))
    console.print("\nIn the terminal\n", style="bold")
    console.print(
        f"Start a game with `gamenight play {kind.id}`. During it, type look to read the "
        "components in full, or help for the other commands."
    )
    if kind.hooks.score_pad:
        console.print(f"To score a game played on cardboard, use `gamenight score {kind.id} FILE`.")
    if kind.option_schemas():
        console.print("\nThese flags choose the game's options:")
        show_options(console, kind)


def show_options(console: Console, kind: type[Game]) -> None:
    """Print the `--set` flag of each of a game's options, with what it does."""
    for name, schema in kind.option_schemas().items():
        console.print(Text.assemble((f"  --set {name}=", "cyan"), _allowed_values(schema)))
        console.print(Padding.indent(schema.get("description", ""), 6))


def _allowed_values(schema: dict[str, Any]) -> str:
    """What an option's JSON Schema allows, as in `1..12 (default 12)`."""
    schema = schema.get("anyOf", [{}])[0] | schema  # an option that may be left unset has `anyOf`
    if "enum" in schema:
        values = "|".join(map(str, schema["enum"]))
    elif schema.get("type") == "boolean":
        values = "true|false"
    elif "minimum" in schema and "maximum" in schema:
        values = f"{schema['minimum']}..{schema['maximum']}"
    else:
        values = "NAME" if schema.get("type") == "string" else "N"
    default = schema.get("default")
    return values if default is None else f"{values} (default {str(default).lower()})"
