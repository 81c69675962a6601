"""`gamenight replay`"""

from typing import Annotated

import typer

from gamenight.cli.arguments import AsJson, SavedGame, print_json, seat_of
from gamenight.common.errors import GamenightError
from gamenight.common.files import shown


def replay(
    file: SavedGame,
    player: Annotated[
        int | None,
        typer.Option(metavar="N", help="Watch as Player N, from 1, and not as a spectator."),
    ] = None,
    move: Annotated[
        int | None, typer.Option(metavar="N", help="Begin with the table after move N.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Step through a saved game."""
    from gamenight.plugins.records import open_replay
    from gamenight.terminal.replay import watch
    from gamenight.terminal.screen import TerminalScreen

    opened = open_replay(file)
    seat, last = seat_of(player, opened.game.players, file), len(opened.record.moves)
    if move is not None and not 0 <= move <= last:
        raise GamenightError(f"--move: {shown(file)} has no move {move}. Use 0 to {last}.")
    match = opened.resume()  # a damaged record is refused before any of it is shown
    if as_json:
        print_json((match if move is None else opened.after(move)).view(seat))
    else:
        watch(TerminalScreen(), opened, seat, move)
