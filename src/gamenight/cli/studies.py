"""The flags that `balance` and `tune` share, and how either runs its games."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gamenight.cli.arguments import is_compiled
from gamenight.common.errors import GamenightError
from gamenight.common.extras import need
from gamenight.common.files import shown
from gamenight.common.text import quoted

if TYPE_CHECKING:
    from gamenight.game import Game
    from gamenight.lab.runs.runner import Runner

MOST_GAMES = 10**8
FEWEST_GAMES = 10

Players = Annotated[
    str | None, typer.Option(metavar="N,M", help="The counts of players, as in 2 or 2,4.")
]
Seats = Annotated[
    str | None,
    typer.Option(metavar="A,A", help="One count of players and their bot, as in casual,casual."),
]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on the workers of a Dask scheduler.")
]
Restart = Annotated[
    bool, typer.Option("--restart", help="Drop an unfinished study, instead of carrying it on.")
]


def check_machines(workers: int | None, cluster: str | None) -> None:
    """Check the flags that say where the games are played."""
    if cluster is not None:
        need("cluster")
        if workers:
            raise GamenightError("--workers and --cluster cannot be used together. Remove one.")


def counts_and_bot(
    kind: type[Game], players: str | None, seats: str | None
) -> tuple[list[int] | None, str]:
    """Read `--players` and `--seats` as the counts of players, if given, and the one bot."""
    from gamenight.bots.registry import USUAL_BOT
    from gamenight.terminal.seat_flags import parse_counts, parse_seats

    counts = None if players is None else parse_counts(players, kind)
    if seats is None:
        return counts, USUAL_BOT
    bots = parse_seats(seats, kind, people=False)
    if len(set(bots)) > 1:
        raise GamenightError(
            f"--seats {quoted(seats)}: balance is measured between equal bots. Name one bot for "
            "every seat, and compare bots with `balance --bots` or `simulate`."
        )
    if counts not in (None, [len(bots)]):
        raise GamenightError("--players and --seats give different counts. Remove one.")
    return [len(bots)], bots[0]


@contextmanager
def running(
    out: Path,
    settings: Mapping[str, object],
    games: int,
    seed: int | None,
    restart: bool,
    workers: int | None,
    cluster: str | None,
) -> Iterator[tuple[Runner, int]]:
    """Give a runner and the study's seed. If the block fails, the progress stays beside `out`."""
    from gamenight.lab.runs.journal import journal_for, progress_file
    from gamenight.lab.runs.runner import Runner, batch_player
    from gamenight.terminal.progress import time_left

    progress_path = shown(progress_file(out))
    try:
        with (
            journal_for(out, settings, seed, restart) as journal,
            batch_player(workers, cluster) as play,
            time_left("Playing") as progress,
        ):
            if journal.has_games():
                print(f"Carrying on from {progress_path}.", file=sys.stderr)
            if not is_compiled() and cluster is None:
                print("The rules are not compiled, so this is many times slower.", file=sys.stderr)
            yield Runner(play, journal, games, progress), journal.seed
    except KeyboardInterrupt:
        if progress_file(out).exists():
            print(f"Stopped. The same command carries on, from {progress_path}.", file=sys.stderr)
        raise
