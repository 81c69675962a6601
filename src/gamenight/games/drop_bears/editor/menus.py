"""The editor's menus, in players' words. The long ones have headings."""

from collections.abc import Mapping
from functools import cache
from typing import get_args

from gamenight.common.text import capitalised
from gamenight.games.drop_bears.pack.effects.base import FORMS
from gamenight.games.drop_bears.pack.moment_text import hosts_moment_text
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.selectors import PICKS, Selection
from gamenight.games.drop_bears.pack.subjects import IT, NOUNS, YOU, Subject
from gamenight.games.drop_bears.pack.timings import TIMING_WORDS
from gamenight.games.drop_bears.pack.words import (
    ICON_NAMES,
    CardType,
    PriorityName,
    card_noun,
    plural,
    priority_text,
)
from gamenight.games.drop_bears.rules import terms
from gamenight.games.drop_bears.rules.timings import OCCASIONS

# An effect is listed under the heading of the module in which its class is written.
_EFFECT_HEADINGS = {
    "tracks": "Wounds, Heart Rate and points",
    "actions": "Actions",
    "cards": "Cards",
    "movement": "Moving",
    "map": "The Map",
    "dice": "Dice",
    "attacks": "This attack",
    "modifiers": "For a while",
    "lasting": "Later",
    "flow": "Choices, conditions and rolls",
    "by_hand": "Anything else",
}
# Each heading is over one occasion and those that follow it.
_TIMING_HEADINGS = {
    "turn": "Turns and phases",
    "scout": "Actions",
    "placing": "Tiles and icons",
    "drawing": "Cards, abilities and trades",
    "roll": "Rolls, Endeavours and Escapes",
    "damage": "Wounds, Heart Rate and points",
    "panic": "Panic, fainting and death",
    "bear-spawn": "The Bears",
}
_NUMBERS = {
    "Actions": {
        "action-points": "Action Points in a turn",
        "endeavour": "Endeavour rolls",
        "rest": "Heart Rate that a Rest takes off",
        "heal": "wounds that a Heal removes",
        "run-hr": "Heart Rate that a Run adds",
    },
    "Moving": {
        "scout-steps": "steps in a Scout",
        "run-steps": "steps in a Run",
        "panic-steps": "steps in a panic",
    },
    "Cards": {
        "carrying-limit": "cards that can be carried",
        "search-draws": "cards drawn in a Search",
        "backpack-draws": "cards drawn from a Backpack",
        "trade-range": "the distance of a trade",
    },
    "Points and costs": {
        "income": "income",
        "reward": "points for an Endeavour",
        "heal-cost": "the cost of a Heal",
        "ability-cost": "the cost of an ability",
        "escape-cost": "the Escape Cost",
        "reroll-cost": "the cost of a re-roll",
    },
    "Harm": {
        "dice": "dice that a Bear rolls at them",
        "heart-face": "Heart Rate from a heart",
        "wound-face": "wounds from a wound face",
        "critical-face": "wounds from a critical",
        "wounds-taken": "wounds taken each time",
        "hr-taken": "Heart Rate gained each time",
    },
    "Icons": {
        "reprieve": "Heart Rate a Reprieve takes off",
        "terrain-wounds": "Dangerous Terrain's wounds",
        "hostile-dice": "a Hostile Environment's dice",
    },
    "A Bear's own": {"bear-dice": "the Bear's Attack dice", "reach": "how far the Bear walks"},
}


@cache
def timing_labels(kind: int = terms.CAMPERS, host: Subject = YOU) -> dict[str, str]:
    """Each timing as a clause about a Camper, a Bear or a tile, such as `when you would panic`."""
    return {timing: hosts_moment_text(timing, kind, host, None) for timing in TIMING_WORDS}


def with_capitals(labels: Mapping[str, str]) -> dict[str, str]:
    return {word: capitalised(label) for word, label in labels.items()}


def _timing_headings() -> dict[str, str]:
    headings, heading = dict.fromkeys(("own-turn", "passive", "per-face"), ""), ""
    for occasion in OCCASIONS:
        heading = _TIMING_HEADINGS.get(occasion.name, heading)
        headings |= dict.fromkeys((occasion.before.name, occasion.after.name), heading)
    return headings


def _effect_headings() -> dict[str, str]:
    modules = {verb: form.__module__.rpartition(".")[2] for verb, form in FORMS.items()}
    return {
        verb: heading
        for module, heading in _EFFECT_HEADINGS.items()
        for verb in FORMS
        if modules[verb] == module
    }


def _pick_label(word: str) -> str:
    pick = PICKS[word]
    if pick.is_chosen and not pick.is_nearest:
        return f"a chosen {NOUNS[pick.kind]}"
    return pick.text or Selection(pick=word).text(Scope())


_TRACKS = {"wounds": "Wounds", "hr": "Heart Rate", "sp": "Survival Points"}
_MEASURES = _TRACKS | {"cards": "Cards held", "company": "Tile-mates"}
_FACES = {"blank": "Blank", "hr": "Heart", "wound": "Wound", "critical": "Critical"}
_PLACES = {
    "hand": "their hand",
    "your-hand": "your own hand",
    "deck": "the deck",
    "discards": "the discard pile",
    "sleeper": "the unconscious Camper",
}
_PICKS = {word: _pick_label(word) for word in PICKS}
_PRIORITIES = {word: priority_text(word) for word in (*get_args(PriorityName), "by-hand")}
# A Bear's ability answers its own roll, and no other on its tile.
_OF_A_BEAR = timing_labels(terms.BEARS, IT) | {"after-roll": "after it rolls its Attack dice"}

MENUS: dict[str, Mapping[str, str]] = {
    "do": {verb: form.label for verb, form in FORMS.items()},
    "timing": with_capitals(timing_labels()) | {"passive": "Always, while held"},
    "BearAbility.timing": with_capitals(_OF_A_BEAR) | {"passive": "Always"},
    "at": timing_labels(),
    "target": {
        "self": "Yourself",
        "camper": "A Camper",
        "all": "Every Camper",
        "sleeper": "An unconscious Camper",
        "bear": "A Bear",
        "tile": "A tile",
    },
    "pick": _PICKS,
    "around": _PICKS,
    "track": _TRACKS,
    "has": _MEASURES,
    "count": _MEASURES
    | {
        "distance": "Tiles from Base Camp",
        "ap": "Action Points left",
        "toll": "The Death Toll",
        "phase": "The phase's number",
        "d6": "Pips on the D6",
        "that-many": "The amount that it answers",
    },
    "gait": {"scout": "As if scouting", "run": "As if running", "sneak": "Past harmful icons"},
    "When.gait": {"sneak": "Past harmful icons", "spawn": "A new Camper's"},
    "roll_for": {
        "endeavour": "An Endeavour",
        "waking": "Waking a Camper",
        "panic": "A panic",
        "spawn": "A new Camper's direction",
        "effect": "A card or an ability",
        "hostile": "A Hostile Environment",
        "attack": "A Bear's attack",
    },
    "what": {word: label for group in _NUMBERS.values() for word, label in group.items()},
    "Forbid.action": {"cards": "play cards", "ability": "use an ability", "reroll": "re-roll"},
    "lasting": {
        "next-use": "the next time",
        "roll": "for this roll",
        "action": "during this action",
        "turn": "this turn",
        "next-turn": "in the next turn",
        "until-next-turn": "until the next turn",
        "round": "this round",
        "next-round": "next round",
        "night": "for the rest of the night",
    },
    "card": {word: card_noun(word) for word in get_args(CardType)},
    "out_of": _PLACES,
    "into": _FACES | _PLACES,
    **dict.fromkeys(("priorities", "priority"), with_capitals(_PRIORITIES)),
    **dict.fromkeys(("icon", "icons", "tile_has"), ICON_NAMES),
    **dict.fromkeys(("attack_die", "face", "rolled"), _FACES),
}
HEADINGS: dict[str, Mapping[str, str]] = {
    "do": _effect_headings(),
    "what": {word: heading for heading, group in _NUMBERS.items() for word in group},
    "pick": {word: capitalised(plural(NOUNS[pick.kind])) for word, pick in PICKS.items()}
    | {"target": ""},
    **dict.fromkeys(("timing", "at"), _timing_headings()),
}
