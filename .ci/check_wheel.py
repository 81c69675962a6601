"""Checks that the installed wheel is compiled, and that it plays each game, on any system.

A failed compiler does not fail the build: setup.py then makes a wheel of plain Python.
"""

import subprocess
import sys

import gamenight
from gamenight.plugins.games import game_ids


def run(*words: str) -> str:
    return subprocess.check_output([sys.executable, "-m", "gamenight", *words], encoding="utf-8")


if __name__ == "__main__":
    version = run("--version").strip()
    if "(compiled)" not in version:
        sys.exit(f"The wheel has no compiled core: {version}")
    for game in game_ids():
        run("simulate", game, "--games", "20", "--seed", "1", "--workers", "2")
    print(f"{version} played {', '.join(game_ids())} from {gamenight.__file__}")
