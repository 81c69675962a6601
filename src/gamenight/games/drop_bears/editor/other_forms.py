"""Which keys go together in a power, a selection, a formula and a condition."""

from collections.abc import Sequence
from functools import cache

from pydantic import ValidationError

from gamenight.games.drop_bears.editor.effect_forms import others_of
from gamenight.games.drop_bears.editor.surroundings import is_kept, owner_of
from gamenight.games.drop_bears.pack import schema
from gamenight.games.drop_bears.pack.selectors import PICKS, Selection
from gamenight.games.drop_bears.pack.timings import TIMING_WORDS
from gamenight.games.drop_bears.rules import terms
from gamenight.hooks.editor import Narrowing, Table

_USUAL_IN_A_POWER = (
    *("name", "type", "copies", "parts", "wording", "image"),
    *("timing", "face", "discard", "effects"),
)
_FOR_AN_ABILITY = [
    timing for timing, words in TIMING_WORDS.items() if words.is_in_turns and timing != "passive"
]
_CAMPERS = [word for word, pick in PICKS.items() if pick.kind == terms.CAMPERS]
_OTHER = {terms.CAMPERS: "Other than you", terms.TILES: "Not your own tile"}
_OTHER_THAN_A_BEARS = {
    terms.CAMPERS: "Not its victims",
    terms.BEARS: "Not itself",
    terms.TILES: "Not its own tile",
}
_SOME_FILTERS = {"in_trees": True, "has": "hr", "priority": "expert", "how_many": 2}


def narrow_a_power(form: str, power: Table, around: Sequence[Table]) -> Narrowing:
    """The fields that go with the type, timing and target of a card or an ability."""
    if form == "UtilityCard" and power.get("type") == "combination":
        unused = schema.HeldPower.model_fields.keys() - {"name", "text", "wording", "image"}
        return Narrowing(unused, usual=_USUAL_IN_A_POWER)
    timing = power.get("timing", "after-roll" if form == "BearAbility" else "own-turn")
    unused, needed = set(), [] if "wording" in power else ["effects"]
    if timing in ("own-turn", "passive"):
        unused |= {"happens_to", "automatic"}
    if timing == "passive":
        unused |= {"cost", "target", "range", "discard", "uses"}
    if timing == "per-face":
        needed.append("face")
    else:
        unused.add("face")
    if power.get("target", "self") == "self":
        unused.add("range")
    if not is_kept(power):
        unused.add("uses")
    if form == "Ability" and owner_of(around) == "companions":  # it is always for its own turn
        unused.add("timing")
    return Narrowing(
        unused,
        needed,
        labels={} if "effects" in power or needed else {"effects": "Add an effect"},
        offers={"timing": _FOR_AN_ABILITY} if form == "Ability" else {},
        usual=_USUAL_IN_A_POWER,
        first_of_the_rest=("cost", "when", "target", "range", "happens_to", "automatic", "charges"),
    )


def narrow_a_side_effect(side_effect: Table) -> Narrowing:
    is_passive = side_effect.get("timing", "passive") == "passive"
    return Narrowing(["happens_to"] if is_passive else [], usual=("timing", "effects"))


def narrow_a_selection(selection: Table, around: Sequence[Table]) -> Narrowing:
    word = selection.get("pick")
    if word not in PICKS:
        return Narrowing(usual=())
    unused = _filters_unfit_for(word)
    bounds = ("at_least", "at_most")
    if "has" not in selection:
        unused = (*unused, *bounds)
    usual = () if PICKS[word].text else ("within", "other")
    others = _OTHER_THAN_A_BEARS if owner_of(around) == "bears" else _OTHER
    return Narrowing(
        unused,
        labels={"other": others.get(PICKS[word].kind, "Another one")},
        usual=(*usual, "has", *bounds) if "has" in selection else usual,
    )


@cache
def _filters_unfit_for(word: str) -> tuple[str, ...]:
    unfit = []
    for key, value in _SOME_FILTERS.items():
        try:
            Selection.model_validate({"pick": word, key: value})
        except ValidationError:
            unfit.append(key)
    return tuple(unfit)


def narrow_a_formula(formula: Table) -> Narrowing:
    """It counts a track, unless it has been given something else to count, or a table."""
    unused = others_of(("each", "rolled", "icons", "d6"), formula)
    if unused:
        unused.add("count")
    if formula.get("count") != "cards":
        unused.add("type")
    if formula.get("count") not in terms.MEASURES:
        unused.add("of")
    if "d6" in formula:
        unused |= {"times", "plus", "up_to"}
    return Narrowing(
        unused,
        [] if "count" in unused else ["count"],
        choices={"of": _CAMPERS},
        starters={"d6": [1, 1, 2, 2, 3, 3]},
        usual=("times", "count", "type", "each", "d6"),
    )


def narrow_a_condition(when: Table) -> Narrowing:
    counted = ("count", "rolled", "there_is")
    unused = others_of(counted, when) or {"at_least", "at_most"}
    if when.get("count") != "cards":
        unused.add("type")
    return Narrowing(
        unused,
        ["at_least"] if "count" in when and "at_most" not in when else [],
        starters={"at_least": 1},
        usual=("stage", "tile_has", *counted, "type", "at_least", "at_most"),
    )


def narrow_the_numbers(around: Sequence[Table]) -> Narrowing:
    """What a side of the board or a difficulty changes starts as the pack's usual numbers."""
    pack = around[0]
    usual = {**pack.get("board", {}), "attack_die": pack.get("attack_die")}
    starters = {key: usual[key] for key in ("attack_die", "income", "spawns") if usual.get(key)}
    return Narrowing(starters=starters)
