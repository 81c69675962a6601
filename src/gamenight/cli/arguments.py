"""The arguments and flags that several commands take."""

import json
from pathlib import Path
from typing import Annotated

import typer

from gamenight.cli.hash_seed import fix_the_order_of_sets
from gamenight.common.errors import GamenightError
from gamenight.common.files import shown
from gamenight.common.text import quoted

SHIPPED = "shipped"


def _prepare_for_seed(seed: int | None) -> int | None:
    if seed is not None:
        fix_the_order_of_sets()
    return seed


GameId = Annotated[str, typer.Argument(metavar="GAME", help="A game's id: see `gamenight games`.")]
SavedGame = Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.")]
PackFile = Annotated[
    Path | None, typer.Option("--pack", metavar="FILE", help="Play with your own components.")
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Set one of the game's options. Repeatable."),
]
Seed = Annotated[
    int | None,
    typer.Option(
        "--seed",
        metavar="N",
        help="Repeat the same draws and bot moves.",
        callback=_prepare_for_seed,
    ),
]
Workers = Annotated[
    int | None,
    typer.Option(
        metavar="N", min=1, max=60, help="Processes; by default, one for each usable core."
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def prepare_for_plugins() -> None:
    """Make plugins repeat with a seed, and keep digests of their files.

    A lab command calls this first. It reports its seed, so it must repeat even if given none.
    """
    fix_the_order_of_sets()
    from gamenight.plugins import file_digests

    file_digests.watch()


def options_from(settings: list[str] | None) -> dict[str, object]:
    """Read the `--set` flags into each option's name and its value, which is still text."""
    options: dict[str, object] = {}
    for setting in settings or []:
        name, equals, value = setting.partition("=")
        if not equals:
            raise GamenightError(
                f"--set {quoted(setting)} has no value. Write --set name=value, with no spaces; "
                "`gamenight games` lists the names."
            )
        if options.setdefault(name.strip(), value.strip()) != value.strip():
            raise GamenightError(f"--set gives {quoted(name)} two values. Remove one.")
    return options


def named_pack(typed: str) -> Path | None:
    """The path that a flag gives for a pack, or None for the word `shipped`."""
    return None if typed.strip().lower() == SHIPPED else Path(typed)


def seat_of(player: int | None, players: int, file: Path) -> int | None:
    """The seat that `--player` means in a saved game. Players count from 1, and seats from 0."""
    if player is not None and not 1 <= player <= players:
        raise GamenightError(f"--player: {shown(file)} has no Player {player}. Use 1 to {players}.")
    return None if player is None else player - 1


def is_compiled() -> bool:
    """Whether the engine runs as compiled code, and not as Python source."""
    from gamenight.engine import state

    return not state.__file__.endswith(".py")


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))
