"""`gamenight simulate`"""

from typing import Annotated

import typer

from gamenight.cli.arguments import (
    AsJson,
    GameId,
    PackFile,
    Seed,
    Settings,
    Workers,
    options_from,
    prepare_for_plugins,
    print_json,
)


def simulate(
    game: GameId,
    seats: Annotated[
        str | None, typer.Option(metavar="A,B", help="A bot for each seat, as in strong,greedy.")
    ] = None,
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=10**9, help="How many games to play.")
    ] = 1000,
    workers: Workers = None,
    rotate: Annotated[
        bool | None,
        typer.Option(
            "--rotate/--no-rotate",
            help="The bots take turns in the seats. They do by default, unless all are alike.",
            show_default=False,
        ),
    ] = None,
    pack: PackFile = None,
    settings: Settings = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Have bots play many games, and report how each did."""
    prepare_for_plugins()
    from dataclasses import asdict

    from gamenight.bots.registry import PERFECT, usual_seats
    from gamenight.lab.simulate import simulate
    from gamenight.plugins.game_setup import load_game
    from gamenight.plugins.games import find_game
    from gamenight.terminal.progress import games_played, solve_with_progress
    from gamenight.terminal.seat_flags import parse_seats
    from gamenight.terminal.simulation import show_simulation

    kind = find_game(game)
    bots = usual_seats(kind.usual_players, people=0)
    if seats is not None:
        bots = parse_seats(seats, kind, people=False)
    loaded = load_game(kind.id, len(bots), pack, options_from(settings))
    if PERFECT in bots:
        solve_with_progress(loaded)
    if rotate is None:
        rotate = len(set(bots)) > 1
    with games_played(games) as progress:
        simulation = simulate(loaded, bots, games, seed, workers, rotate, progress)
    if as_json:
        print_json(asdict(simulation))
    else:
        show_simulation(kind.title, simulation)
