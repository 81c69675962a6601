"""How long `balance --impact` takes on two cores, with each shipped pack. `make bench` runs it.

Each time is of the whole command. Name some games to run only those. Any flags after them go to
the command, as in `benchmarks/impact.py preppers --games 10`.
"""

import json
import subprocess
import sys
import tempfile
import time
from itertools import takewhile
from pathlib import Path

from gamenight.plugins.games import game_ids
from reporting import verdict

SECONDS = 180


def rank(game: str, flags: list[str], report: Path) -> None:
    command = [sys.executable, "-m", "gamenight", "balance", game, "--impact", "--json"]
    command += ["--workers", "2", "--seed", "1", "--out", str(report), *flags]
    began = time.perf_counter()
    printed = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    seconds = time.perf_counter() - began
    table = printed["tables"][0]
    scale = 100 if table["unit"] == "share" else 1
    margins = [scale * (row["high"] - row["low"]) / 2 for row in table["rows"] if row["rank"]]
    judged = "not judged at this size" if flags else verdict(seconds < SECONDS)
    print(
        f"{game}, {printed['games']:,} games: {seconds:.0f} s; target {SECONDS} {judged}. "
        f"Intervals run from ± {min(margins):.2f} to ± {max(margins):.2f} points. "
        f"{printed['findings'][0]['text']}",
        flush=True,
    )


if __name__ == "__main__":
    games = list(takewhile(lambda word: not word.startswith("-"), sys.argv[1:]))
    with tempfile.TemporaryDirectory() as folder:
        for each in games or game_ids():
            rank(each, sys.argv[1 + len(games) :], Path(folder, "report.html"))
