"""`gamenight tune`"""

import math
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from gamenight.cli import studies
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
from gamenight.cli.studies import FEWEST_GAMES, MOST_GAMES, Cluster, Players, Restart, Seats
from gamenight.common.errors import GamenightError
from gamenight.common.extras import need
from gamenight.common.files import shown
from gamenight.common.text import quoted


def tune(
    game: GameId,
    vary: Annotated[
        list[str],
        typer.Option(
            metavar="NAME=RANGE",
            help="A pack value and its range: gate_cost=3..8, 'bears.*.dice=2..4'. Repeatable.",
        ),
    ],
    target: Annotated[
        list[str],
        typer.Option(metavar="GOAL", help="win-rate=40%, equal-seats, score=50 or moves=120."),
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The new pack to write.")],
    pack: PackFile = None,
    settings: Settings = None,
    players: Players = None,
    seats: Seats = None,
    tolerance: Annotated[
        str | None,
        typer.Option(
            metavar="N",
            help="How near is near enough. By default 3 points, or 5% of a score or length.",
        ),
    ] = None,
    trials: Annotated[
        int, typer.Option(metavar="N", min=1, max=2000, help="The most packs to try.")
    ] = 40,
    games: Annotated[
        int | None,
        typer.Option(metavar="N", min=FEWEST_GAMES, max=MOST_GAMES, help="Games in each trial."),
    ] = None,
    workers: Workers = None,
    cluster: Cluster = None,
    restart: Restart = False,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Search a pack's values for a target, and write a new pack."""
    prepare_for_plugins()
    need("lab")
    studies.check_machines(workers, cluster)
    from gamenight.lab.runs.journal import digest
    from gamenight.lab.tuning.space import SearchSpace
    from gamenight.lab.tuning.summary import as_data
    from gamenight.lab.tuning.tuner import plan_tuning
    from gamenight.packs.loading import is_zipped
    from gamenight.packs.rewriting import encoded_like
    from gamenight.packs.schema import as_key
    from gamenight.plugins.games import find_game
    from gamenight.plugins.pack_files import (
        pack_output,
        pack_pictures,
        pack_with_its_text,
        write_pack,
    )
    from gamenight.terminal.tuning import show_outcome

    if len(target) > 1:
        raise GamenightError("give one --target: tuning aims at one thing.")
    near = None if tolerance is None else _number_above_zero(tolerance)
    kind = find_game(game)
    only_options = kind.options_form.model_fields.keys() - kind.pack_form.model_fields.keys()
    for name in (typed.partition("=")[0] for typed in vary):
        if as_key(name) in only_options:
            raise GamenightError(
                f"--vary {quoted(name)}: that is an option, and not in the pack. Compare its "
                "values with `gamenight balance --sweep`."
            )
    space = SearchSpace(*pack_with_its_text(pack, kind), vary)
    counts, bot = studies.counts_and_bot(kind, players, seats)
    options = options_from(settings)
    tuner = plan_tuning(kind, space, options, counts, bot, target[0], near, games, trials)
    pack_output(out, fix="Give --out a new file.").check()
    pictures = pack_pictures(pack, space.pack)
    as_saved = pack.read_bytes() if pack and pack.is_file() and not is_zipped(pack) else b""

    flags = {
        "game": kind.id,
        "pack": digest(space.pack.model_dump(mode="json")),
        "--set": sorted(settings or []),
        "--vary": vary,
        "--target": target,
        "--players": counts,
        "--seats": bot if seats else None,
        "--games": games,
        "--trials": trials,
    }
    total = tuner.expected_games
    with studies.running(out, flags, total, seed, restart, workers, cluster) as (runner, seed):
        outcome = tuner.tune(runner, seed)
        text = encoded_like(as_saved, space.text_for(outcome.choice))
        warnings = write_pack(out, text, pictures, "Move it away, and run the same command again.")
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    if as_json:
        print_json({"game": kind.id, "seed": seed, "out": str(out), **as_data(tuner, outcome)})
    else:
        show_outcome(tuner, outcome, seed)
        print(f"Wrote {shown(out)}.")


def _number_above_zero(typed: str) -> float:
    with suppress(ValueError):
        if 0 < (number := float(typed.strip().removesuffix("%"))) < math.inf:
            return number
    raise GamenightError("--tolerance: give a number above 0.")
