"""The balance lab: its times, its memory and its tuning. `make bench` runs it.

Each time is of the whole command, with its start-up and the writing of its report.
"""

import contextlib
import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import psutil

import gamenight
from gamenight.lab.simulate import simulate
from gamenight.plugins.games import game_ids
from reporting import verdict

REPORT_SECONDS, TWO_WORKERS, TENFOLD, MEGABYTES = 60, 1.7, 11, 300
MOST_GROWTH = 1.1  # of memory that counts as flat
ROUNDS = 3
# Long enough that start-up flatters no ratio.
SHORT_STUDY = ["drop-bears", "--players", "3", "--games"]
SHORT_GAMES = 4000
WIN_RATE, POINTS, TUNINGS, CHECKING_GAMES = 0.4, 0.03, 3, 20_000


class Run(NamedTuple):
    seconds: float
    own_megabytes: float
    workers_megabytes: float  # of the largest
    printed: dict[str, Any]


def run(*words: object) -> Run:
    command = [sys.executable, "-m", "gamenight", *map(str, words), "--json"]
    began, own, workers = time.perf_counter(), 0, 0
    with tempfile.TemporaryFile() as printed:
        process = psutil.Popen(command, stdout=printed)
        while process.poll() is None:
            with contextlib.suppress(psutil.NoSuchProcess):
                own = max(own, process.memory_info().rss)
                workers = max([workers, *(p.memory_info().rss for p in process.children())])
            time.sleep(0.2)
        seconds = time.perf_counter() - began
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        printed.seek(0)
        return Run(seconds, own / 2**20, workers / 2**20, json.load(printed))


def balance(*words: object, workers: int = 2) -> Run:
    return run("balance", *words, "--workers", workers, "--seed", 1, "--out", "report.html")


def default_report(game: str) -> None:
    rounds = [(balance(game, workers=1), balance(game)) for _ in range(ROUNDS)]
    assert all(one.printed == two.printed for one, two in rounds)
    times = [two.seconds for _, two in rounds]
    ratios = [one.seconds / two.seconds for one, two in rounds]
    print(
        f"{game}, {rounds[0][0].printed['games']:,} games: {median(times):.0f} s, at most "
        f"{max(times):.0f}; target {REPORT_SECONDS} {verdict(max(times) < REPORT_SECONDS)}. "
        f"Two workers are {median(ratios):.2f} times one ({min(ratios):.2f} to {max(ratios):.2f}); "
        f"target {TWO_WORKERS} {verdict(median(ratios) >= TWO_WORKERS)}. "
        f"A worker takes {max(two.workers_megabytes for _, two in rounds):.0f} MB.",
        flush=True,
    )


def ten_times_the_games() -> None:
    """Time a long study. It runs between two short ones, in case the machine's speed drifts."""
    before, long, after = (balance(*SHORT_STUDY, n * SHORT_GAMES) for n in (1, 10, 1))
    ratio = 2 * long.seconds / (before.seconds + after.seconds)
    is_flat = (
        long.own_megabytes < MOST_GROWTH * before.own_megabytes
        and long.workers_megabytes < MOST_GROWTH * before.workers_megabytes
    )
    print(
        f"{long.printed['games']:,} games in {long.seconds:.0f} s take {ratio:.1f} times as long "
        f"as a tenth of them; target {TENFOLD} {verdict(ratio <= TENFOLD)}. A worker goes from "
        f"{before.workers_megabytes:.0f} to {long.workers_megabytes:.0f} MB, and the command from "
        f"{before.own_megabytes:.0f} to {long.own_megabytes:.0f}; target flat and under "
        f"{MEGABYTES} {verdict(is_flat and long.workers_megabytes < MEGABYTES)}",
        flush=True,
    )


def tuning(seed: int) -> None:
    """Tune a pack whose Bears have one die each, and check the result on another seed."""
    shipped = gamenight.load("drop-bears").shipped_pack_text()
    Path("easy.toml").write_text(re.sub(r"\ndice = \d", "\ndice = 1", shipped), encoding="utf-8")
    aim = ["--vary", "bears.*.dice=1..4", "--target", f"win-rate={WIN_RATE:.0%}"]
    out = f"tuned-{seed}.toml"
    tuned = run("tune", "drop-bears", "--pack", "easy.toml", *aim, "--seed", seed, "--out", out)
    game = gamenight.load("drop-bears", pack=out)
    rate = simulate(game, ["greedy"] * game.players, CHECKING_GAMES, 0).seats[0].win_rate
    print(
        f"easy Drop Bears for {game.players}: from {tuned.printed['before'][0]['value']:.1%} to "
        f"{rate:.1%} in {tuned.seconds:.0f} s, called {tuned.printed['verdict']}; target "
        f"{WIN_RATE:.0%} ± {POINTS:.0%} {verdict(abs(rate - WIN_RATE) <= POINTS)}",
        flush=True,
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for each in game_ids():
            default_report(each)
        ten_times_the_games()
        for number in range(1, TUNINGS + 1):
            tuning(10 * number)
