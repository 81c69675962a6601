"""The checks that refuse a pack whose values are each fine, but do not work together."""

from collections.abc import Iterator

from gamenight.common.text import counted, quoted, unknown
from gamenight.games.draftosaurus.rules.aviary import EGGS
from gamenight.packs.faults import (
    SyntaxHint,
    choice_named,
    key_named,
)
from gamenight.packs.schema import Draft, Fault, repeated

MOST_PENS = 12
LARGEST_PEN = 16  # no zoo ever holds more
MOST_ROWS = 4
MOST_SEGMENTS = 12
MOST_MOUNTAINS = 10
MOST_SPACES = 4

SEASONS = ("summer", "winter")
FACES = ("a", "b")
THE_RIVER = "river"
# What else a zoo has in a table file, beside its pens.
OTHER_KEYS = (THE_RIVER, "marina", "aviary", "name")

# The rules of pens, by what their points and their limit mean.
BY_COUNT = ("any", "same", "different", "alternating")
UNLIMITED = ("pairs", "bridge", "bank")
_FOR_ONE = ("king", "island", "lookout", "quarantine")
WITHOUT_POINTS = ("bank", "quarantine")
KEYS_FOR_AN_EFFECT: dict[str, tuple[str, ...]] = {
    "points": ("points",),
    "egg": (),
    "freedom": (),
    "neighbour": ("points",),
    "species": ("points", "species"),
}


def room_by_rule(rule: str, values: int) -> int | None:
    """How many dinosaurs a pen holds by its rule and its list of points; None for no limit."""
    if rule in BY_COUNT:
        return values
    if rule == "pyramid":
        return values * (values + 1) // 2
    return 1 if rule in _FOR_ONE else None


def faults_in(pack: Draft) -> Iterator[Fault]:
    """Every such fault in a pack as it was typed."""
    boards = [typed_pens(pack, season) for season in SEASONS]
    yield from _faults_in_ids([pen for pens in boards for pen in pens])
    for pens in boards:
        yield from _faults_in_board(pens)
    for face in FACES:
        yield from _faults_in_marina(typed_segments(pack, face))
    for face in FACES:
        yield from _faults_in_aviary(pack["aviary"][face]["mountains"])


def typed_pens(pack: Draft, season: str) -> list[Draft]:
    """The pens of one side as they were typed, which may have faults."""
    return pack[season]["pens"].items(MOST_PENS)


def typed_segments(pack: Draft, face: str) -> list[Draft]:
    """The segments of one Marina face as they were typed, which may have faults."""
    return pack["marina"][face]["segments"].items(MOST_SEGMENTS)


def _reserved(names: list[Draft], words: tuple[str, ...]) -> Iterator[Fault]:
    """A fault for each name that is one of these reserved words."""
    for name in names:
        if name.word in words:
            yield name.fault(
                f"{quoted(name.value)} has a meaning of its own. Use another word.", "reserved-name"
            )


# The zoo boards


def _faults_in_ids(pens: list[Draft]) -> Iterator[Fault]:
    ids = [pen["id"] for pen in pens]
    yield from repeated(ids)
    yield from _reserved(ids, OTHER_KEYS)
    pyramids = {pen["id"].word for pen in pens if pen["rule"].word == "pyramid"}
    for name in ids:
        stem, _, number = name.word.rpartition("-")
        if stem and stem in pyramids and number.isdecimal():
            yield name.fault(
                f"{quoted(name.value)} names a pyramid's space. Use another id.", "reserved-name"
            )


def _faults_in_board(pens: list[Draft]) -> Iterator[Fault]:
    taken = dict.fromkeys(OTHER_KEYS) | {pen["id"].word: pen for pen in pens}
    names: dict[str, Draft] = {}
    for pen in pens:
        name = pen["name"]  # which a table file may use in place of the id
        if name.word in names:
            yield from repeated([names[name.word], name])
        elif name.word and taken.setdefault(name.word, pen) is not pen:
            yield name.fault(
                f"{quoted(name.value)} already means something else here. Rename it.",
                "repeated-name",
            )
        elif name.word:
            names[name.word] = name
        yield from faults_in_pen(pen)
    with_rule = {
        rule: [pen["rule"] for pen in pens if pen["rule"].word == rule]
        for rule in ("bridge", "bank", "quarantine")
    }
    for rule, found in with_rule.items():
        for second in found[1:]:
            yield second.fault(
                "a board has room for one {rule} pen. Use another rule.",
                "too-many",
                rule=choice_named("rule", rule),
            )
    for rule, partner in (("bridge", "bank"), ("bank", "bridge")):
        if with_rule[rule] and not with_rule[partner]:
            yield with_rule[rule][0].fault(
                "a {rule} pen pairs up with a {partner} pen, and this board has none. Add one.",
                "missing-partner",
                rule=choice_named("rule", rule),
                partner=choice_named("rule", partner),
            )


def faults_in_pen(pen: Draft) -> Iterator[Fault]:
    """Faults for points or a limit that do not suit a pen's rule."""
    rule, points, holds = pen["rule"].word, pen["points"], pen["holds"].number
    given = len(points.value) if isinstance(points.value, list) else int(points.value is not None)
    example = ""
    if rule in WITHOUT_POINTS:
        fits, wanted = given == 0, "no points. Remove them"
    elif rule in BY_COUNT:
        fits, wanted = given > 0, "a number for each dinosaur that it holds"
        example = ", as in [2, 4, 8]"
    elif rule == "pyramid":
        fits, wanted = 0 < given <= MOST_ROWS, f"a number for each of 1 to {MOST_ROWS} rows"
    elif rule in (*UNLIMITED, *_FOR_ONE):
        fits, wanted = given == 1, "one number"
        example = ", as in [7]"
    else:
        return  # the rule itself is the fault
    if not fits:
        yield points.fault(
            "{given} given, but the rule {rule} takes {wanted}{example}.",
            "wrong-count",
            given=str(given),
            rule=choice_named("rule", rule),
            wanted=wanted,
            example=SyntaxHint(example),
        )
    elif (room := room_by_rule(rule, given)) and holds not in (None, room):
        fix, example = "Remove it", ""
        if rule in BY_COUNT:
            fix, example = "Remove it, or give that many points", ", as in [0, 0, 7]"
        yield pen["holds"].fault(
            "by its rule and its points, this pen holds {room}. {fix}{example}.",
            "wrong-count",
            room=str(room),
            fix=fix,
            example=SyntaxHint(example),
        )


# The Marina


def _faults_in_marina(segments: list[Draft]) -> Iterator[Fault]:
    """Faults for repeated names, unknown segments and loops in the river."""
    names = [segment["name"] for segment in segments]
    yield from repeated(names)
    yield from _reserved(names, (THE_RIVER,))
    known = {THE_RIVER: THE_RIVER} | {name.word: name.value for name in names if name.word}
    upstream = {each["name"].word: each["after"].word for each in reversed(segments)}
    settled: set[str] = {"", THE_RIVER}  # a walk upstream stops at these, and at known loops
    for segment in segments:
        after = segment["after"]
        if after.word and after.word not in known:
            yield after.fault(unknown("segment", after.value, known.values()), "unknown-name")
        course = [segment["name"].word]
        while course[-1] in upstream.keys() - settled - set(course[:-1]):
            course.append(upstream[course[-1]])
        if len(course) > 1 and course[-1] == course[0]:
            settled.update(course)
            yield after.fault(
                f"the river loops: {' > '.join(reversed(course))}. "
                f'Make one of them come after "{THE_RIVER}", or after a segment outside the loop.',
                "loop",
            )


# The Aviary


def _faults_in_aviary(listed: Draft) -> Iterator[Fault]:
    mountains = listed.items(MOST_MOUNTAINS)
    spaces = [space for mountain in mountains for space in mountain["spaces"].items(MOST_SPACES)]
    names = [space["name"] for space in spaces]
    yield from repeated(names)
    yield from _reserved(names, (THE_RIVER,))
    for space in spaces:
        yield from faults_in_space(space)
    eggs = sum(space["effect"].word == "egg" for space in spaces)
    if spaces and eggs != EGGS:
        yield listed.fault(
            f"{counted(eggs, 'Egg')}, but a face needs exactly {EGGS} for the bag to come "
            "out even.",
            "wrong-count",
        )
    yield from _faults_in_bridges(mountains)


def faults_in_space(space: Draft) -> Iterator[Fault]:
    """Faults for keys that a space's effect needs, or has no use for."""
    effect = space["effect"].word
    if effect not in KEYS_FOR_AN_EFFECT:
        return  # the effect itself is the fault
    needed = KEYS_FOR_AN_EFFECT[effect]
    for key in ("points", "species"):
        if key in needed and space[key].value is None:
            yield space.fault(
                "{key} is missing. The effect {effect} needs it.",
                "missing-key",
                (key,),
                key=key_named(key),
                effect=choice_named("effect", effect),
            )
        elif key not in needed and space[key].value is not None:
            yield space[key].fault(
                "the effect {effect} has no {key}. Remove it.",
                "unwanted-key",
                effect=choice_named("effect", effect),
                key=key,
            )


def _faults_in_bridges(mountains: list[Draft]) -> Iterator[Fault]:
    """Faults for bridges that lead nowhere, and for mountains that no bridge reaches."""
    bridges = []
    for number, mountain in enumerate(mountains, 1):
        typed = mountain["bridges"]
        for end in typed.items(MOST_MOUNTAINS) or [typed]:
            if end.number is not None and 1 <= end.number <= len(mountains):
                bridges.append({number, end.number})
            elif end.number is not None:
                yield end.fault(
                    f"there is no mountain {quoted(end.number)}. Use 1 to {len(mountains)}.",
                    "unknown-name",
                )
            if end.number == number:
                yield end.fault(
                    "a bridge cannot lead back to its own mountain. Name another.", "loop"
                )
    reached = {1}
    for _ in mountains:
        reached.update(*(ends for ends in bridges if ends & reached))
    for number, mountain in enumerate(mountains, 1):
        if number not in reached:
            yield mountain.fault(
                f"no bridge reaches it from mountain 1. Add {number} to the bridges of a mountain "
                "that can be reached.",
                "unreachable",
            )
