"""A pack at its limits, whose every name is long and has markup in it."""

import json

MARKUP = '"><i x="'
_RULES = {
    "any": [99] * 16,
    "same": [1] * 7,
    "different": [1] * 6,
    "alternating": [2],
    "pairs": [5],
    "king": [7],
    "island": [7],
    "lookout": [2],
    "bridge": [6],
    "bank": [],
    "pyramid": [1, 2, 3, 99],
    "quarantine": [],
}


def _name(start):
    return f"{start} {MARKUP} ".ljust(60, "W")


def _pens(season):
    return [
        {
            "id": f"{season} {rule}",
            "name": _name(rule),
            "rule": rule,
            "zone": ("wood", "grass")[n % 2],
            "side": "right" if n % 3 == 1 else "left",
            "points": points,
        }
        for n, (rule, points) in enumerate(_RULES.items())
    ]


def _segments():
    after = ["river", "river", *(_name(n // 2) for n in range(10))]
    return [
        {"name": _name(n), "after": after[n], "bridge": "trex", "points": 99} for n in range(12)
    ]


def _mountains():
    spaces = [{"name": _name(n), "effect": "neighbour", "points": 99} for n in range(38)]
    spaces[:0] = [{"name": _name(f"egg {n}"), "effect": "egg"} for n in range(2)]
    return [{"bridges": [1] if n else [], "spaces": spaces[4 * n : 4 * n + 4]} for n in range(10)]


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_toml(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value)


def write_big_pack(folder):
    pack = {
        "game": "draftosaurus",
        "name": "Big",
        "summer": {"pens": _pens("summer")},
        "winter": {"pens": _pens("winter")},
        "marina": {face: {"segments": _segments()} for face in "ab"},
        "aviary": {face: {"mountains": _mountains()} for face in "ab"},
    }
    file = folder / "big.toml"
    file.write_text("".join(f"{k} = {_toml(v)}\n" for k, v in pack.items()), encoding="utf-8")
    return file
