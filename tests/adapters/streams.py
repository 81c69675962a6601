"""What a seed gives in each environment. Run with a release, it prints that release's fixture."""

import json
from zlib import crc32

import gymnasium

import gamenight.adapters.gymnasium  # noqa: F401
from gamenight.adapters.pettingzoo import raw_env

SEEDS = (7, None, None, 0, None)
STILL_V0 = ("draftosaurus", "preppers", "survival-park")


def gymnasium_id(name):
    return f"gamenight/{name}-v{int(name == 'drop-bears')}"


def gymnasiums(name):
    """For each episode, its score and a checksum of all that the seat saw."""
    solo, episodes = gymnasium.make(gymnasium_id(name)), []
    for seed in SEEDS:
        seen, info = solo.reset(seed=seed)
        checksum = crc32(seen)
        while "score" not in info:
            seen, *_, info = solo.step(info["action_mask"].argmax())
            checksum = crc32(seen, checksum)
        episodes.append([info["score"], checksum])
    return episodes


def pettingzoos(name):
    aec, episodes = raw_env(name), []
    for seed in SEEDS:
        aec.reset(seed=seed)
        checksum = 0
        while not aec.match.over:
            seen = aec.last()[0]
            checksum = crc32(seen["observation"], checksum)
            aec.step(seen["action_mask"].argmax())
        episodes.append([aec.match.result.scores[0], checksum])
    return episodes


def streams(name):
    return {"gymnasium": gymnasiums(name), "pettingzoo": pettingzoos(name)}


if __name__ == "__main__":
    print("{\n" + ",\n".join(f'  "{n}": {json.dumps(streams(n))}' for n in STILL_V0) + "\n}")
