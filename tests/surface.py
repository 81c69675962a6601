"""Lists the flags, routes and JSON keys that programs may rely on. It uses only what is public.

To keep a release's list, run this file with that release's Python, and save what it prints.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx

import gamenight

GAMES = {
    "draftosaurus": {"marina": "a", "aviary": "a"},
    "drop-bears": {"players": 1},
    "preppers": {"cards": 12},
    "survival-park": {},
}
COMMANDS = [
    *("serve", "play", "games", "rules", "replay", "review", "score", "simulate", "solve"),
    *("balance", "tune", "print", "pack export", "pack check", "pack schema"),
]
TABLE = Path(__file__).parent / "fixtures" / "tables" / "draftosaurus.json"
WITH_JSON = [
    "games",
    "rules preppers",
    "play preppers --seats greedy,greedy --set cards=12 --seed 1 --save game.json",
    "replay game.json",
    "review game.json --player 1",
    "score draftosaurus table.json",
    "simulate preppers --games 20 --seed 1 --workers 1",
    "solve survival-park",
    "pack check mine.toml",
    "balance preppers --set cards=12 --games 60 --seed 1 --workers 1",
    "tune survival-park --vary gate_cost=5..6 --target win-rate=50% --games 20 --seed 1 "
    "--workers 1 --out tuned.toml",
    "print preppers",
]
GAMENIGHT = [sys.executable, "-m", "gamenight"]


def output(words, folder):
    ran = subprocess.run([*GAMENIGHT, *words], cwd=folder, capture_output=True, encoding="utf-8")
    assert ran.stdout, ran.stderr
    return ran.stdout


def keys_in(value, path=""):
    """The path of every key, such as `moves[].label`."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}".lstrip(".")
            yield from keys_in(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from keys_in(inner, f"{path}[]")


def flags(folder):
    helps = {command: output([*command.split(), "--help"], folder) for command in COMMANDS}
    return {name: set(re.findall(r"--[a-z][a-z-]*", text)) for name, text in helps.items()}


def command_keys(folder):
    (folder / "table.json").write_bytes(TABLE.read_bytes())
    (folder / "mine.toml").write_text(output(["pack", "export", "preppers"], folder), "utf-8")
    printed = {line: output([*line.split(), "--json"], folder) for line in WITH_JSON}
    return {line: set(keys_in(json.loads(text))) for line, text in printed.items()}


def view_keys(folder):
    found = {name: set() for name in GAMES}
    for name, options in GAMES.items():
        match, bot = gamenight.load(name, **options).start(1), gamenight.bot("greedy", 1)
        while not match.over:
            seat = match.waiting[0]
            found[name].update(keys_in(match.view(seat)))
            match.play(seat, bot.choose(match.seat(seat)))
        found[name].update(keys_in(match.view(None)))
    return found


def api(folder):
    words = [*GAMENIGHT, "serve", "--no-browser", "--port", "0", "--data", folder / "data"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = server.stdout.readline().split()[-1]
            described = httpx.get(f"{address}/api/openapi.json", trust_env=False).json()
        finally:
            server.terminate()
            server.communicate()
    schemas = described["components"]["schemas"].values()
    return {
        "routes": {
            f"{verb} {path}" for path, verbs in described["paths"].items() for verb in verbs
        },
        "keys": {key for schema in schemas for key in schema.get("properties", ())},
    }


PARTS = [flags, command_keys, view_keys, api]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_DATA_HOME"] = scratch
        surface = {part.__name__: part(Path(scratch)) for part in PARTS}
    print(json.dumps(surface, indent=1, default=sorted))
