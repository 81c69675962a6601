"""`gamenight balance`"""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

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
    from gamenight.lab.impact.series import PairedSeries
    from gamenight.lab.reports.exports import AnyReport
    from gamenight.lab.runs.runner import Runner
    from gamenight.lab.runs.series import Sums
    from gamenight.lab.study import Variant

_USUAL_LADDER = "random,greedy"


def balance(
    game: GameId,
    out: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE",
            help="The report as .html, or its tables as .csv or .json. Repeatable. "
            "GAME-balance.html or GAME-impact.html by default, numbered if that is taken.",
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
    impact: Annotated[
        bool,
        typer.Option("--impact", help="Rank the components by what each one is worth."),
    ] = False,
    players: Players = None,
    seats: Seats = None,
    bots: Annotated[
        str,
        typer.Option(
            metavar="A,B",
            help="The bots that show how much skill matters, weakest first: random,greedy,strong.",
        ),
    ] = _USUAL_LADDER,
    exact: Annotated[
        bool, typer.Option("--exact", help="Solve the game too, if it has a solver.")
    ] = False,
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=FEWEST_GAMES,
            max=MOST_GAMES,
            help="Games at each count and set-up. With --impact, the deals for every component.",
        ),
    ] = None,
    workers: Workers = None,
    cluster: Cluster = None,
    restart: Restart = False,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Measure how fair a game is, what a change did to it, or what each component is worth."""
    prepare_for_plugins()
    need("lab")
    studies.check_machines(workers, cluster)
    from gamenight.lab.reports import exports
    from gamenight.lab.reports.impact import ImpactReport
    from gamenight.lab.runs.journal import digest
    from gamenight.plugins.games import find_game
    from gamenight.terminal.balance import show_report
    from gamenight.terminal.impact import show_impact
    from gamenight.terminal.progress import solve_with_progress
    from gamenight.terminal.seat_flags import parse_ladder

    kind = find_game(game)
    if impact:
        others = {"--against": against is not None, "--sweep": bool(sweep), "--exact": exact}
        _refuse_beside_impact(others | {"--bots": bots != _USUAL_LADDER})
    variants = _variants(kind, pack, options_from(settings), against, sweep or [])
    counts, bot = studies.counts_and_bot(kind, players, seats)
    ladder = parse_ladder(bots, kind)
    if impact:
        study = _impact_study(kind, variants[0], counts, bot, games)
    else:
        study = _usual_study(kind, variants, counts, bot, ladder, games, exact, bool(sweep))
    default = Path(f"{kind.id}-{'impact' if impact else 'balance'}.html")
    outputs = exports.checked_outputs(out or [], default)

    flags = {
        "game": kind.id,
        "pack": digest(list(dict.fromkeys(each.pack.model_dump_json() for each in variants))),
        "--set": sorted(settings or []),
        "--sweep": sweep,
        "--impact": "given" if impact else None,
        "--players": counts,
        "--seats": bot if seats else None,
        "--bots": ladder,
        "--games": games,
    }
    beside, total = Path(outputs[0].path), study.games
    with studies.running(beside, flags, total, seed, restart, workers, cluster) as (runner, seed):
        for each in study.to_solve:
            solve_with_progress(each)
        report = study.play(runner, seed)
        written = exports.write_outputs(report, outputs)
    if as_json:
        print(exports.as_json(report), end="")
    else:
        if isinstance(report, ImpactReport):
            show_impact(report)
        else:
            show_report(report)
        print()
    print(f"Wrote {listed(map(shown, written))}.", file=sys.stderr if as_json else sys.stdout)


class _PlannedStudy(NamedTuple):
    """A study whose flags have been checked."""

    games: int  # at most
    to_solve: list[Game]
    play: Callable[[Runner, int], AnyReport]  # is given the seed


def _usual_study(
    kind: type[Game],
    variants: list[Variant],
    counts: list[int] | None,
    bot: str,
    ladder: list[str],
    games: int | None,
    is_exact: bool,
    is_sweep: bool,
) -> _PlannedStudy:
    from gamenight.lab.reports.report import report_on
    from gamenight.lab.study import plan_study, to_be_solved

    plans = plan_study(kind, variants, counts, bot, ladder, games)
    # A pack that is compared with itself has the same matchups twice, and plays them once.
    matchups = {matchup.series(0): matchup for plan in plans for matchup in plan.matchups}.values()

    def play(runner: Runner, seed: int) -> AnyReport:
        played = runner.run(matchup.series(seed) for matchup in matchups)
        return report_on(plans, played, seed, is_exact, is_sweep)

    return _PlannedStudy(sum(each.games for each in matchups), to_be_solved(plans, is_exact), play)


def _impact_study(
    kind: type[Game], variant: Variant, counts: list[int] | None, bot: str, deals: int | None
) -> _PlannedStudy:
    from gamenight.bots.registry import PERFECT
    from gamenight.lab.impact.study import ImpactStudy
    from gamenight.lab.reports.impact import impact_report
    from gamenight.lab.study import games_by_count, nearest_to_usual

    if counts and len(set(counts)) > 1:
        raise GamenightError("--impact plays with one number of players. Give --players just one.")
    if bot == PERFECT:
        raise GamenightError(
            f"--impact with {PERFECT} would have to solve the game again for every blank. "
            "Use greedy or strong."
        )
    by_players = games_by_count(kind, [variant], counts)
    [game] = by_players[nearest_to_usual(kind, by_players)]
    study = ImpactStudy(game, bot, deals)

    def play(runner: Runner, seed: int) -> AnyReport:
        def play_a_round(series: PairedSeries, games_left: int) -> Sums:
            runner.expect(games_left)
            return runner.run([series])[series]

        return impact_report(study, study.run(play_a_round, seed), variant.label, seed)

    return _PlannedStudy(study.most_games(), [], play)


def _refuse_beside_impact(is_given: dict[str, bool]) -> None:
    if flags := [flag for flag in is_given if is_given[flag]]:
        raise GamenightError(
            f"--impact cannot be used with {listed(flags, 'or')}: it is a study of its own, of "
            "one pack. Run the two separately."
        )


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
