"""`gamenight review`"""

from typing import Annotated

import typer

from gamenight.cli.arguments import AsJson, SavedGame, print_json, seat_of


def review(
    file: SavedGame,
    player: Annotated[
        int | None,
        typer.Option(metavar="N", help="Review Player N, from 1. By default, the first person."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Grade the moves of a saved game."""
    from dataclasses import asdict

    from gamenight.bots.hints import why_not_solvable
    from gamenight.bots.review import review, usual_subjects
    from gamenight.plugins.records import open_replay
    from gamenight.terminal.coaching import show_review
    from gamenight.terminal.paging import show_in_pages
    from gamenight.terminal.progress import progress_bar, solve_with_progress
    from gamenight.terminal.screen import TerminalScreen
    from gamenight.terminal.who_played import show_players

    replay = open_replay(file)
    game, seat = replay.game, seat_of(player, replay.game.players, file)
    history = replay.resume().history()
    seats = usual_subjects(game, replay.record.seats or []) if seat is None else [seat]
    if game.hooks.solver and not why_not_solvable(game):
        solve_with_progress(game)
    with progress_bar("Reviewing") as progress:
        found = review(game, history, seats, progress, replay.record.seats or [])
    if as_json:
        print_json(asdict(found))
        return

    def show(screen: TerminalScreen) -> None:
        show_players(screen, replay.record)
        show_review(screen, game, found, file)

    show_in_pages("Review", show)
