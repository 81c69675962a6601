"""`gamenight balance`"""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gamenight.cli import studies
from gamenight.cli.arguments import (
    SHIPPED,
    AsJson,
    GameId,
    PackFile,
    Seed,
    Settings,
    Workers,
    named_pack,
    options_from,
    prepare_for_plugins,
)
from gamenight.cli.studies import FEWEST_GAMES, MOST_GAMES, Cluster, Players, Restart, Seats
from gamenight.common.errors import GamenightError
from gamenight.common.extras import need
from gamenight.common.files import shown
from gamenight.common.text import listed

if TYPE_CHECKING:
    from gamenight.game import Game
    from gamenight.lab.study import Variant


def balance(
    game: GameId,
    out: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE",
            help="The report as .html, or its tables as .csv or .json. Repeatable. "
            "GAME-balance.html by default, with a number if that is taken.",
        ),
    ] = None,
    pack: PackFile = None,
    settings: Settings = None,
    against: Annotated[
        str | None,
        typer.Option(metavar="FILE", help=f'Compare with another pack, or with "{SHIPPED}".'),
    ] = None,
    sweep: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=RANGE",
            help="Compare the values of an option, or one in the pack: health=8..12.",
        ),
    ] = None,
    players: Players = None,
    seats: Seats = None,
    bots: Annotated[
        str,
        typer.Option(
            metavar="A,B",
            help="The bots that show how much skill matters, weakest first: random,greedy,strong.",
        ),
    ] = "random,greedy",
    exact: Annotated[
        bool, typer.Option("--exact", help="Solve the game too, if it has a solver.")
    ] = False,
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=FEWEST_GAMES, max=MOST_GAMES, help="Games at each count and set-up."
        ),
    ] = None,
    workers: Workers = None,
    cluster: Cluster = None,
    restart: Restart = False,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Measure how fair a game is, or what a change did to it."""
    prepare_for_plugins()
    need("lab")
    studies.check_machines(workers, cluster)
    from gamenight.lab.reports import exports
    from gamenight.lab.reports.report import report_on
    from gamenight.lab.runs.journal import digest
    from gamenight.lab.study import plan_study, to_be_solved
    from gamenight.plugins.games import find_game
    from gamenight.terminal.balance import show_report
    from gamenight.terminal.progress import solve_with_progress
    from gamenight.terminal.seat_flags import parse_ladder

    kind = find_game(game)
    variants = _variants(kind, pack, options_from(settings), against, sweep or [])
    counts, bot = studies.counts_and_bot(kind, players, seats)
    ladder = parse_ladder(bots, kind)
    plans = plan_study(kind, variants, counts, bot, ladder, games)
    to_solve = to_be_solved(plans, exact)
    outputs = exports.checked_outputs(out or [], default=Path(f"{kind.id}-balance.html"))

    # A pack that is compared with itself has the same matchups twice, and plays them once.
    matchups = {matchup.series(0): matchup for plan in plans for matchup in plan.matchups}.values()
    flags = {
        "game": kind.id,
        "pack": digest(list(dict.fromkeys(each.pack.model_dump_json() for each in variants))),
        "--set": sorted(settings or []),
        "--sweep": sweep,
        "--players": counts,
        "--seats": bot if seats else None,
        "--bots": ladder,
        "--games": games,
    }
    total = sum(matchup.games for matchup in matchups)
    beside = Path(outputs[0].path)
    with studies.running(beside, flags, total, seed, restart, workers, cluster) as (runner, seed):
        for each in to_solve:
            solve_with_progress(each)
        played = runner.run(matchup.series(seed) for matchup in matchups)
        report = report_on(plans, played, seed, exact, is_sweep=bool(sweep))
        written = exports.write_outputs(report, outputs)
    if as_json:
        print(exports.as_json(report), end="")
    else:
        show_report(report)
        print()
    print(f"Wrote {listed(map(shown, written))}.", file=sys.stderr if as_json else sys.stdout)


def _variants(
    kind: type[Game],
    pack: Path | None,
    options: dict[str, object],
    against: str | None,
    sweeps: list[str],
) -> list[Variant]:
    """The variants that the flags ask for. The one that the others are compared with is first."""
    from gamenight.lab.study import Variant, sweep_variants
    from gamenight.plugins.pack_files import pack_or_shipped

    def variant(path: Path | None) -> Variant:
        label = "the shipped pack" if path is None else shown(path)
        return Variant(label, pack_or_shipped(path, kind), options)

    if len(sweeps) + (against is not None) > 1:
        raise GamenightError("give one --sweep or one --against: a study compares one thing.")
    if sweeps:
        return sweep_variants(kind, variant(pack), sweeps[0])
    if against is None:
        return [variant(pack)]
    other = named_pack(against)
    if pack is None and other is None:
        raise GamenightError(f"--against {SHIPPED}: give the pack to compare with it, by --pack.")
    if pack is None:
        return [variant(None), variant(other)]
    return [variant(other), variant(pack)]
