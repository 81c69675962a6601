"""`gamenight score`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from gamenight.cli.arguments import AsJson, GameId, PackFile, print_json
from gamenight.common.errors import GamenightError
from gamenight.common.files import shown
from gamenight.common.text import one_of


def score(
    game: GameId,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The finished table, as JSON.")],
    pack: PackFile = None,
    as_json: AsJson = False,
) -> None:
    """Score a game that was played on cardboard.

    For Draftosaurus, the file lists the finished zoos, in the order that hands were passed.
    docs/games/draftosaurus.md describes every key. For example:

    \b
    {"side": "summer", "zoos": [
      {"name": "Left", "sameness": ["red", "red"], "river": ["green"]},
      {"name": "Right", "king": ["blue"]}
    ]}
    """
    from gamenight.hooks.score_pad import read_table
    from gamenight.plugins.games import find_game, installed_games
    from gamenight.plugins.pack_files import pack_or_shipped
    from gamenight.terminal.screen import plain_console

    kind = find_game(game)
    pad = kind.score_pad()
    if pad is None:
        others = one_of(other.id for other in installed_games() if other.hooks.score_pad)
        raise GamenightError(f"{kind.title} has no score pad. Use {others}.")
    scored = pad.score(read_table(file), shown(file), pack_or_shipped(pack, kind))
    for warning in scored["warnings"]:
        print(f"Warning: {warning}", file=sys.stderr)
    if as_json:
        print_json(scored)
    else:
        plain_console().print(pad.draw(scored))
