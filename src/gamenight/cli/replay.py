"""`gamenight replay`"""

from pathlib import Path
from typing import Annotated

import typer

from gamenight.cli.shared import AsJson, print_json
from gamenight.engine.errors import GamenightError
from gamenight.engine.files import shown


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.")],
    player: Annotated[
        int | None,
        typer.Option(metavar="N", help="Watch as Player N, from 1, and not as a spectator."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Step through a saved game."""
    from gamenight.engine.replay import Replay
    from gamenight.terminal.screen import Screen
    from gamenight.terminal.viewer import watch

    record = Replay(file)
    players = record.game.players
    if player is not None and not 1 <= player <= players:
        raise GamenightError(f"--player: {shown(file)} has no Player {player}. Use 1 to {players}.")
    seat = None if player is None else player - 1
    match = record.resume()  # a damaged record is refused before any of it is shown
    if as_json:
        print_json(match.view(seat))
    else:
        watch(Screen(), record, seat)
