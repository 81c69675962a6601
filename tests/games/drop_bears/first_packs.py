"""Random packs in the words of the first release, and nights that are played with them.

`python first_packs.py COUNT FILE` records such nights with whichever Gamenight is installed. The
fixture `first-nights.jsonl.gz` was made so with the first release, and must never be made again.
"""

import gzip
import json
import random
import sys
import tempfile
from pathlib import Path

import gamenight

ACTIONS = ("scout", "run", "rest", "search", "endeavour", "heal")
FACES = ("blank", "hr", "wound", "critical")
TYPES = ("food", "medicine", "gear", "exploration")
ICONS = ("backpack", "reprieve", "hr", "terrain", "hostile", "search", "campfire", "endeavour")
TARGETS = ("self", "camper", "all", "sleeper", "bear", "tile")
REACTIONS = ("bear-targeted", "before-attack", "after-roll", "before-damage", "before-panic")
BEAR_TIMINGS = ("on-drop", "before-attack", "after-roll", "per-face", "after-attack")
PRIORITIES = ("most-wounds", "fewest-hr", "most-sp", "fewest-cards", "most-food", "most-company")
PRIORITIES += ("furthest", "nearest", "expert", "not-expert")

ANY_TIME = "adjust adjust draw recover discard peek place-tiles place-campfire refresh cover-value"
LASTING = "ignore modify untargetable"
AT = {
    "own-turn": "gain-ap allow-repeat grant move",
    "bear-targeted": "move",
    "before-attack": "move",
    "before-panic": "move",
    "after-roll": "reroll reroll",
    "before-damage": "",
}
ON_CAMPERS_AT = {
    "before-damage": "prevent",
    "before-attack": "free-escape",
    "bear-targeted": "retarget",
    "before-panic": "cancel-panic",
}
OF_BEARS_AT = {
    "on-drop": "move to-trees add-dice",
    "before-attack": "move add-dice splash",
    "after-roll": "remap-face",
    "per-face": "",
    "after-attack": "move to-trees",
}


def verbs_for(timing, target):
    if timing == "passive":
        return LASTING.split()
    verbs = f"{ANY_TIME} {LASTING} choose if roll {AT[timing]} {AT[timing]}".split()
    if target in ("self", "camper", "all"):
        verbs += ON_CAMPERS_AT.get(timing, "").split() * 6
    if target in ("camper", "all"):
        verbs += ["give"] * 2
    if target == "sleeper":
        verbs += ["wake"] * 8
    if target == "bear" and "move" in AT[timing]:
        verbs += ["to-trees"] * 8
    return verbs


def maybe(rng, chance, **keys):
    return keys if rng.random() < chance else {}


def condition(rng, depth=0):
    tests = [
        {"stage": rng.choice(("early", "late"))},
        {"tile_has": rng.choice(ICONS)},
        {"with_bear": rng.random() < 0.5},
        {"count": rng.choice(("wounds", "hr", "sp", "cards", "company"))}
        | {rng.choice(("at_least", "at_most")): rng.randint(0, 3)},
        {"rolled": rng.choice(FACES)} | maybe(rng, 0.3, at_most=1),
    ]
    if depth == 0:
        tests.append({rng.choice(("any_of", "none_of")): [condition(rng, 1), condition(rng, 1)]})
    return rng.choice(tests)


def effect(rng, verbs, is_passive=False, depth=0):
    verb = rng.choice([v for v in verbs if depth == 0 or v not in ("choose", "if", "roll")])
    few, signed = rng.randint(1, 3), rng.choice((-3, -2, -1, 1, 2))
    lasting = {} if is_passive else {"lasting": rng.choice(("next-use", "turn", "round"))}
    of_type = maybe(rng, 0.4, type=rng.choice(TYPES))
    if verb in ("choose", "if", "roll"):
        keys = {"then": [effect(rng, verbs, depth=1)]}
        keys |= maybe(rng, 1 if verb == "choose" else 0.5, otherwise=[effect(rng, verbs, depth=1)])
        keys |= {"if": {"when": condition(rng)}, "roll": {"amount": few + 2}}.get(verb, {})
        return {"do": verb} | keys
    keys = {
        "adjust": {"track": rng.choice(("wounds", "hr", "sp")), "amount": signed},
        "draw": {"amount": few} | maybe(rng, 0.5, keep=rng.randint(1, few)),
        "recover": of_type,
        "discard": {"amount": few} | of_type,
        "allow-repeat": {"action": rng.choice(ACTIONS)},
        "grant": {"action": rng.choice(ACTIONS)},
        "move": {"amount": few} | maybe(rng, 0.6, gait=rng.choice(("scout", "run", "sneak"))),
        "refresh": {"icon": rng.choice(("backpack", "reprieve"))},
        "prevent": {"track": rng.choice(("wounds", "hr")), "amount": few},
        "ignore": {"icon": rng.choice(("hr", "terrain", "hostile"))} | lasting,
        "modify": {"what": rng.choice(("endeavour", "rest", "heal", "dice")), "amount": signed}
        | lasting,
        "untargetable": lasting,
        "add-dice": {"amount": signed},
        "remap-face": {"face": rng.choice(FACES), "into": rng.choice(FACES)},
    }
    counted = ("give", "gain-ap", "peek", "place-tiles", "reroll", "splash")
    return {"do": verb} | keys.get(verb, {"amount": few} if verb in counted else {})


def price(rng):
    prices = [{"sp": 1}, {"discard": 1}, {"discard": 1, "type": rng.choice(TYPES)}, {"wounds": 1}]
    return rng.choice([*prices, {"hr": 1}, {"wound_other": 2}, {"sp": 1, "hr": 1}])


def power(rng, name, timings, without=()):
    timing = rng.choice(timings)
    printed = {"name": name, "timing": timing} | maybe(rng, 0.15, when=condition(rng))
    target = "self" if timing == "passive" else rng.choice(("self", "self", *TARGETS))
    if target != "self":
        printed |= {"target": target, "range": rng.randint(0, 3)}
    if timing != "passive":
        printed |= maybe(rng, 0.25, cost=[price(rng) for _ in range(rng.randint(1, 2))])
    verbs = [verb for verb in verbs_for(timing, target) if verb not in without]
    effects = [effect(rng, verbs, timing == "passive") for _ in range(rng.randint(1, 3))]
    return printed | {"effects": effects}


def held(rng, name):
    timings = ("own-turn",) * 4 + ("passive", *REACTIONS)
    return power(rng, name, timings) | maybe(rng, 0.25, discard=False, uses=rng.randint(1, 2))


def bear_ability(rng, name):
    timing = rng.choice(BEAR_TIMINGS)
    verbs = f"adjust discard if roll {OF_BEARS_AT[timing]}".split()
    printed = {"name": name, "timing": timing} | maybe(rng, 0.3, when=condition(rng))
    printed |= {"face": rng.choice(FACES)} if timing == "per-face" else {}
    return printed | {"effects": [effect(rng, verbs) for _ in range(rng.randint(1, 2))]}


def tile(rng, name):
    printed = {"name": name} | {icon: rng.randint(1, 2) for icon in ICONS[:5] if rng.random() < 0.2}
    task = {"values": rng.sample(range(2, 6), rng.randint(1, 2)), "sp": 2, "cards": 1}
    printed |= maybe(rng, 0.3, search=True) | maybe(rng, 0.1, campfire=True)
    return printed | maybe(rng, 0.3, endeavour=task)


def pack(rng):
    def variants(letter):
        unfit = ("gain-ap", "allow-repeat", "give")
        return [power(rng, f"{letter} {n}", ("own-turn",), unfit) for n in range(rng.randint(1, 2))]

    def bear(n):
        escape = [price(rng) for _ in range(rng.randint(1, 2))]
        abilities = [bear_ability(rng, f"Trick {k}") for k in range(rng.randint(0, 3))]
        printed = {"name": f"Bear {n}", "priorities": rng.sample(PRIORITIES, 3), "escape": escape}
        return printed | {"dice": rng.randint(1, 3), "abilities": abilities}

    timings = ("own-turn",) * 5 + REACTIONS
    cards = [held(rng, f"Card {n}") | {"type": rng.choice(TYPES), "copies": 2} for n in range(14)]
    cards += [{"name": f"Part {n}", "type": "combination", "copies": 3} for n in range(2)]
    limits = {"lethal_wounds": 6, "panic_at": 4, "faint_at": rng.randint(5, 7)}
    return {
        "game": "drop-bears",
        "name": "Random",
        "attack_die": ["blank"] * rng.randint(1, 6) + ["hr", "hr", "wound", "critical"],
        "board": {"income": [2, 2, 2, 2], "spawns": [2, 4, 8], "targets": [5, 8, 12, 16]},
        "campers": [
            {"name": f"Camper {n}", "ability": power(rng, f"Knack {n}", timings)}
            for n in range(rng.randint(4, 7))
        ],
        "companions": [{"name": "Pup"} | limits | {letter: variants(letter) for letter in "abc"}],
        "bears": [bear(n) for n in range(4)],
        "cards": cards,
        "combinations": [held(rng, "Whole") | {"parts": ["Part 0", "Part 1"]}],
        "tiles": [tile(rng, f"Tile {n}") for n in range(rng.randint(7, 24))],
    }


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {as_toml(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    return json.dumps(value)


def write_pack(printed, path):
    path.write_text("".join(f"{key} = {as_toml(value)}\n" for key, value in printed.items()))
    return path


def night(seed, folder):
    """A random night: its record, the legal moves at each decision, and the last view."""
    rng = random.Random(seed)
    path = write_pack(pack(rng), folder / "pack.toml")
    options = {"start_distance": rng.randint(1, 2), "nearest_first": rng.random() < 0.3}
    match = gamenight.load("drop-bears", 1 + seed % 4, pack=path, **options).start(seed)
    legal = []
    while match.waiting:
        seat = match.waiting[0]
        moves = [str(move) for move in match.moves(seat)]
        legal.append("|".join(moves))
        match.play(seat, rng.choice(moves))
    match.save(folder / "night.json")
    record = json.loads((folder / "night.json").read_text())
    return {"record": record, "legal": legal, "view": match.view(0)}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, gzip.open(sys.argv[2], "wt") as out:
        for number in range(int(sys.argv[1])):
            print(json.dumps(night(number, Path(scratch))), file=out)
