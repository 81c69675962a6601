"""Measures the Survival Park solver: a solve with no cache, hints, and the `perfect` bot.

Run it with `make bench`. It uses a cache of its own, and reads peak memory as Linux reports it.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from math import sqrt
from pathlib import Path
from statistics import NormalDist, median

import gamenight
from gamenight.bots.hints import hint_for
from gamenight.common.percents import percent
from gamenight.lab.simulate import simulate
from reporting import verdict

SECONDS, GIGABYTES, HINT_SECONDS = 120, 3, 2
HINTED_GAMES = 10
PERFECT_GAMES = 300
# A hard case of the target: no area is shorter than four, the long ones differ in side, and no
# gate narrows down which objectives a player has until the last road.
SECTORS = [4, 4, 4, 4, 5, 5]


def six_areas() -> str:
    """The text of a pack with six long areas and the shipped cards."""
    shipped = gamenight.load("survival-park").shipped_pack_text()
    text = 'game = "survival-park"\nname = "Six areas"\n'
    for number, sectors in enumerate(SECTORS, 1):
        side = "outside" if number % 2 else "inside"
        road = (
            f'to = "{number + 1}"' if number < len(SECTORS) else 'to = "heliport", gate = "phone"'
        )
        text += f'[[areas]]\nid = "{number}"\nside = "{side}"\nsectors = {sectors}\n'
        text += f"roads = [{{ {road} }}]\n"
    return text + shipped[shipped.index("\n[[cards]]") :]


def solve_from_cold(pack: Path, difficulty: str) -> None:
    """Time `gamenight solve` in a new process, and measure its memory."""
    words = [
        "solve",
        "survival-park",
        "--pack",
        pack,
        "--set",
        f"difficulty={difficulty}",
        "--json",
    ]
    began = time.perf_counter()
    ran = subprocess.run(
        [sys.executable, "-m", "gamenight", *words], check=True, capture_output=True
    )
    seconds = time.perf_counter() - began
    gigabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 2**20
    win_chance = json.loads(ran.stdout)["win_chance"]
    print(
        f"six areas, {difficulty}: {percent(win_chance)} in {seconds:.0f} s "
        f"and {gigabytes:.1f} GB; target {SECONDS} s and {GIGABYTES} GB "
        + verdict(seconds < SECONDS and gigabytes < GIGABYTES)
    )


def hints(pack: Path, difficulty: str) -> None:
    """Time a hint at each decision of some games, with nothing in memory from the one before."""
    times = []
    for seed in range(HINTED_GAMES):
        match = gamenight.load("survival-park", pack=pack, difficulty=difficulty).start(seed)
        while not match.over:
            began = time.perf_counter()
            new_game = gamenight.load("survival-park", pack=pack, difficulty=difficulty)
            hint = hint_for(new_game, match.seat(0))
            times.append(time.perf_counter() - began)
            assert hint.is_exact
            match.play(0, hint.options[0].move)
    print(
        f"{len(times)} exact hints: median {median(times):.2f} s, longest {max(times):.2f} s; "
        f"target {HINT_SECONDS} s {verdict(max(times) < HINT_SECONDS)}"
    )


def perfect_play(difficulty: str) -> None:
    """Check that the `perfect` bot wins as often as the solver says that it will."""
    game = gamenight.load("survival-park", difficulty=difficulty)
    figures, exact = simulate(game, ["perfect"], PERFECT_GAMES, 1), game.solver.win_chance()
    won = figures.seats[0].win_rate
    margin = NormalDist().inv_cdf(0.995) * sqrt(exact * (1 - exact) / PERFECT_GAMES)
    print(
        f"shipped pack, {difficulty}: perfect wins {percent(won)} of {PERFECT_GAMES} in "
        f"{figures.seconds:.0f} s, {figures.stopped} stopped; the solver says {percent(exact)} "
        f"± {percent(margin)} at 99%: {verdict(abs(won - exact) <= margin)}"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder
        pack = Path(folder, "six-areas.toml")
        pack.write_text(six_areas(), encoding="utf-8")
        for difficulty in ("normal", "easy"):
            solve_from_cold(pack, difficulty)
            hints(pack, difficulty)
            perfect_play(difficulty)
