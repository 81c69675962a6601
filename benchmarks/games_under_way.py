"""Print records of unfinished games for load.py, one to a line.

Each argument is a game and its players, as in `preppers:6`. An earlier release may run this, so it
uses only the public API.
"""

import json
import random
import sys
import tempfile
from pathlib import Path

import gamenight

LARGEST = {"draftosaurus": {"marina": "b", "aviary": "b"}}


def game_under_way(game_id: str, players: int, rng: random.Random) -> str:
    """The largest form of a game, at a random point of a match between greedy bots."""
    game = gamenight.load(game_id, players, **LARGEST.get(game_id, {}))
    match, bot = game.start(rng.getrandbits(32)), gamenight.bot("greedy", 1)
    while not match.over:
        match.play(match.waiting[0], bot.choose(match.seat(match.waiting[0])))
    with tempfile.TemporaryDirectory() as folder:
        match.save(path := Path(folder, "game.json"))
        whole = json.loads(path.read_bytes())
    moves = whole["moves"][: rng.randrange(len(whole["moves"]))]
    return json.dumps(whole | {"seats": ["you"] * players, "moves": moves, "result": None})


if __name__ == "__main__":
    rng = random.Random(1)
    for game_id, players in (table.split(":") for table in sys.argv[1:]):
        print(game_under_way(game_id, int(players), rng))
