"""The menu from which players settle a card by hand. Each step is written as a pack would."""

from functools import cache
from typing import NamedTuple

from pydantic import TypeAdapter

from gamenight.games.drop_bears.pack.effects.base import Effect, EffectForm
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.rules.effects.base import Effect as Rule
from gamenight.games.drop_bears.rules.effects.flow import RollD6


class HandStep(NamedTuple):
    """One step: its word in the move `hand <word>`, its group in the menu, and what it does."""

    word: str
    group: str
    text: str
    effect: dict[str, object] | None  # a roll that leads to nothing is no effect of a pack's


def _track(word: str, text: str, track: str, amount: int) -> HandStep:
    effect = {"do": "adjust", "on": "camper", "track": track, "amount": amount}
    return HandStep(word, "Tracks", text, effect)


def _harm(word: str, text: str, verb: str, track: str) -> HandStep:
    return HandStep(
        word, "Coming harm", text, {"do": verb, "on": "camper", "track": track, "amount": 1}
    )


def _die(name: str, face: str) -> HandStep:
    effect = {"do": "remap-face", "into": face, "amount": 1}
    return HandStep(f"die-to-{name}", "Dice", f"turn an Attack die to a {name}", effect)


_HOLDER = {"pick": "camper", "has": "cards"}
HAND_STEPS = [
    _track("heal", "remove 1 wound", "wounds", -1),
    _track("wound", "give 1 wound", "wounds", 1),
    _track("lower-hr", "lower a Heart Rate by 1", "hr", -1),
    _track("raise-hr", "raise a Heart Rate by 1", "hr", 1),
    _track("gain-sp", "give 1 Survival Point", "sp", 1),
    _track("lose-sp", "take away 1 Survival Point", "sp", -1),
    _harm("prevent-wound", "prevent 1 coming wound", "prevent", "wounds"),
    _harm("prevent-hr", "prevent 1 coming point of Heart Rate", "prevent", "hr"),
    _harm("add-wound", "add 1 coming wound", "add-harm", "wounds"),
    _harm("add-hr", "add 1 coming point of Heart Rate", "add-harm", "hr"),
    HandStep("cancel", "Coming harm", "cancel what is about to happen", {"do": "cancel"}),
    HandStep("roll", "Dice", "roll a D6", None),
    HandStep(
        "attack-die",
        "Dice",
        "roll an Attack die against a Camper",
        {"do": "attack-dice", "on": "camper", "amount": 1},
    ),
    HandStep("reroll", "Dice", "re-roll a die", {"do": "reroll", "amount": 1}),
    HandStep("set-d6", "Dice", "turn the D6 to another number", {"do": "change-d6"}),
    _die("blank", "blank"),
    _die("heart", "hr"),
    _die("wound", "wound"),
    _die("critical", "critical"),
    HandStep("fewer-dice", "Dice", "take a die from this attack", {"do": "add-dice", "amount": -1}),
    HandStep("more-dice", "Dice", "add a die to this attack", {"do": "add-dice", "amount": 1}),
    HandStep("gain-ap", "Actions", "gain 1 Action Point", {"do": "gain-ap", "amount": 1}),
    HandStep("lose-ap", "Actions", "lose 1 Action Point", {"do": "gain-ap", "amount": -1}),
    HandStep("action", "Actions", "take a free action", {"do": "extra-action", "on": "camper"}),
    HandStep("wake", "Actions", "wake a Camper", {"do": "wake", "on": "sleeper"}),
    HandStep(
        "step",
        "Figures",
        "move a Camper 1 tile, and meet its icons",
        {"do": "move", "on": "camper", "amount": 1},
    ),
    HandStep(
        "put-camper",
        "Figures",
        "put a Camper on any tile, past its harmful icons",
        {"do": "move", "on": "camper", "to": "tile", "gait": "sneak"},
    ),
    HandStep(
        "put-bear",
        "Figures",
        "put a Bear on any tile",
        {"do": "move-bear", "on": "bear", "to": "tile"},
    ),
    HandStep(
        "to-trees", "Figures", "send a Bear back to the trees", {"do": "to-trees", "on": "bear"}
    ),
    HandStep("draw", "Cards", "draw a card", {"do": "draw", "on": "camper", "amount": 1}),
    HandStep("recover", "Cards", "take a discarded card", {"do": "recover", "on": "camper"}),
    HandStep("discard", "Cards", "discard a card", {"do": "discard", "on": _HOLDER, "amount": 1}),
    HandStep("give", "Cards", "give a card", {"do": "give", "on": "camper", "amount": 1}),
    HandStep("keep-card", "Cards", "keep this card", {"do": "keep-card"}),
    HandStep("discard-card", "Cards", "discard this card", {"do": "discard-this"}),
    HandStep(
        "peek", "Map", "look at the top 3 tiles, and put them in order", {"do": "peek", "amount": 3}
    ),
    HandStep(
        "place-tile", "Map", "place a new tile", {"do": "place-tiles", "on": "tile", "amount": 1}
    ),
    HandStep("campfire", "Map", "light a campfire", {"do": "place-campfire", "on": "tile"}),
    HandStep(
        "cover-value", "Map", "cover an Endeavour's value", {"do": "cover-value", "on": "tile"}
    ),
]


@cache
def hand_step_rules() -> list[Rule]:
    """The rule of each step, in the menu's order."""
    forms: TypeAdapter[EffectForm] = TypeAdapter(Effect)
    rules = [
        forms.validate_python(step.effect).compiled(Scope()) if step.effect else RollD6(0, [], [])
        for step in HAND_STEPS
    ]
    for rule, step in zip(rules, HAND_STEPS, strict=True):
        rule.text = step.text
    return rules
