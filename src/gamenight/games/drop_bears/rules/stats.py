"""The numbers in the rules that an effect can change. A flag is a number that is usually 0."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from gamenight.games.drop_bears.rules import terms

STATS: Final[dict[str, Stat]] = {}  # by the word that a pack uses


@final
class Stat:
    """One such number, which each Camper has or else each Bear."""

    def __init__(self, name: str, kind: i64 = terms.CAMPERS, is_a_flag: bool = False) -> None:
        self.name = name
        self.is_a_flag = is_a_flag
        self.kind = kind
        self.number: i64 = len(STATS)
        STATS[name] = self


def _flag(name: str) -> Stat:
    return Stat(name, terms.CAMPERS, True)


ACTION_POINTS: Final = Stat("action-points")  # at the start of a turn
CARRYING_LIMIT: Final = Stat("carrying-limit")
INCOME: Final = Stat("income")
TRADE_RANGE: Final = Stat("trade-range")

SCOUT_STEPS: Final = Stat("scout-steps")
RUN_STEPS: Final = Stat("run-steps")
RUN_HR: Final = Stat("run-hr")
REST: Final = Stat("rest")
SEARCH_DRAWS: Final = Stat("search-draws")
ENDEAVOUR: Final = Stat("endeavour")  # added to the roll
REWARD: Final = Stat("reward")  # the Survival Points for finishing an Endeavour
HEAL: Final = Stat("heal")
HEAL_COST: Final = Stat("heal-cost")  # in Action Points

ABILITY_COST: Final = Stat("ability-cost")
ESCAPE_COST: Final = Stat("escape-cost")
REROLL_COST: Final = Stat("reroll-cost")

BACKPACK_DRAWS: Final = Stat("backpack-draws")
REPRIEVE: Final = Stat("reprieve")
TERRAIN_WOUNDS: Final = Stat("terrain-wounds")
HOSTILE_DICE: Final = Stat("hostile-dice")
PANIC_STEPS: Final = Stat("panic-steps")

DICE: Final = Stat("dice")  # that any Bear rolls against this Camper
HEART_FACE: Final = Stat("heart-face")
WOUND_FACE: Final = Stat("wound-face")
CRITICAL_FACE: Final = Stat("critical-face")
WOUNDS_TAKEN: Final = Stat("wounds-taken")
HR_TAKEN: Final = Stat("hr-taken")

BEAR_DICE: Final = Stat("bear-dice", terms.BEARS)
REACH: Final = Stat("reach", terms.BEARS)

# Flags. These two lists are in the order of the harmful icons, and of the actions.
IGNORES: Final = [_flag(f"ignore-{icon}") for icon in ("hr", "terrain", "hostile")]
NO_ACTION: Final = [_flag(f"forbid-{action}") for action in terms.ACTIONS]
NO_CARDS: Final = _flag("forbid-cards")
NO_ABILITY: Final = _flag("forbid-ability")
NO_TRADE: Final = _flag("forbid-trade")
NO_ESCAPE: Final = _flag("forbid-escape")
NO_REROLL: Final = _flag("forbid-reroll")
UNTARGETABLE: Final = _flag("untargetable")
ATTRACTS: Final = _flag("attract")
STEERS: Final = _flag("steer")  # its own panic


def ignoring(icon: i64) -> Stat:
    """The flag that makes a Camper ignore one of the three harmful icons."""
    return IGNORES[icon - terms.HR_ICON]
