"""How much each number in the rules usually matters. These are rules of thumb."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of
from gamenight.games.drop_bears.rules import actions, cards, dice, icons, panic, stats, terms, turn
from gamenight.games.drop_bears.rules.stats import Stat

NOT_A_FLAG: Final = 99


@final
class StatRate:
    """What raising one number by 1 gains each time that it counts, and how often that is."""

    def __init__(self, gain: float, a_round: float, usual: i64, some_actions: i64 = 0) -> None:
        self.gain = gain  # in Survival Points
        self.a_round = a_round
        self.usual = usual
        self.actions = some_actions  # the set of those whose worth it changes
        self.least: i64 = 0
        self.most: i64 = NOT_A_FLAG
        self.is_about_bears = False  # then its worth depends on where they are

    def gain_between(self, before: i64, after: i64) -> float:
        """The gain from one use of the number, if it is changed."""
        low, high = self.least, self.most
        return self.gain * float(max(low, min(after, high)) - max(low, min(before, high)))


def _flag(gain: float, a_round: float, some_actions: i64 = 0) -> StatRate:
    rate = StatRate(gain, a_round, 0, some_actions)
    rate.most = 1
    return rate


def _of_bears(rate: StatRate) -> StatRate:
    rate.is_about_bears = True
    return rate


def _rates() -> dict[Stat, StatRate]:
    scout, run, heal = set_of(terms.SCOUT), set_of(terms.RUN), set_of(terms.HEAL)
    moving, work = scout | run, set_of(terms.ENDEAVOUR)
    rates = {
        stats.ACTION_POINTS: StatRate(0.3, 1.0, turn.ACTION_POINTS),
        stats.CARRYING_LIMIT: StatRate(0.3, 0.2, cards.INVENTORY_LIMIT),
        stats.INCOME: StatRate(1.0, 0.5, 1),
        stats.TRADE_RANGE: StatRate(0.1, 0.3, 0),
        stats.SCOUT_STEPS: StatRate(0.1, 0.6, 1, scout),
        stats.RUN_STEPS: StatRate(0.1, 0.2, actions.RUN_STEPS, run),
        stats.RUN_HR: StatRate(-0.3, 0.3, actions.RUN_HR, run),
        stats.REST: StatRate(0.2, 0.3, 1, set_of(terms.REST)),
        stats.SEARCH_DRAWS: StatRate(0.35, 0.2, 1, set_of(terms.SEARCH)),
        stats.ENDEAVOUR: StatRate(0.2, 0.4, 0, work),
        stats.REWARD: StatRate(1.0, 0.15, 2, work),
        stats.HEAL: StatRate(0.5, 0.2, 1, heal),
        stats.HEAL_COST: StatRate(-0.3, 0.3, actions.cost_of(terms.HEAL), heal),
        stats.ABILITY_COST: StatRate(-0.8, 0.15, 2),
        stats.ESCAPE_COST: StatRate(-0.6, 0.15, 1),
        stats.REROLL_COST: StatRate(-0.5, 0.6, dice.REROLL_COST),
        stats.BACKPACK_DRAWS: StatRate(0.35, 0.15, 1, moving),
        stats.REPRIEVE: StatRate(0.1, 0.1, icons.REPRIEVE_RELIEF, moving),
        stats.TERRAIN_WOUNDS: StatRate(-0.6, 0.15, 1, run),
        stats.HOSTILE_DICE: StatRate(-0.5, 0.2, 1, moving),
        stats.PANIC_STEPS: StatRate(-0.4, 0.1, panic.PANIC_DISTANCE),
        stats.DICE: _of_bears(StatRate(-0.55, 0.5, 3)),
        stats.HEART_FACE: _of_bears(StatRate(-0.2, 0.6, 1)),
        stats.WOUND_FACE: _of_bears(StatRate(-0.6, 0.6, 1)),
        stats.CRITICAL_FACE: _of_bears(StatRate(-0.35, 0.6, dice.CRITICAL_WOUNDS)),
        stats.WOUNDS_TAKEN: _of_bears(StatRate(-0.6, 0.6, 2, moving)),
        stats.HR_TAKEN: _of_bears(StatRate(-0.3, 0.7, 1, moving)),
        stats.BEAR_DICE: _of_bears(StatRate(-0.55, 0.7, 3)),
        stats.REACH: _of_bears(StatRate(-0.5, 0.5, 2)),
        stats.ignoring(terms.HR_ICON): _flag(0.35, 0.3, moving),
        stats.ignoring(terms.TERRAIN_ICON): _flag(0.7, 0.15, run),
        stats.ignoring(terms.HOSTILE_ICON): _flag(0.6, 0.2, moving),
        stats.NO_CARDS: _flag(-0.5, 0.6),
        stats.NO_ABILITY: _flag(-0.4, 0.15),
        stats.NO_TRADE: _flag(-0.3, 0.1),
        stats.NO_ESCAPE: _flag(-0.7, 0.2),
        stats.NO_REROLL: _flag(-0.4, 0.3),
        stats.UNTARGETABLE: _of_bears(_flag(0.8, 0.5)),
        stats.ATTRACTS: _of_bears(_flag(-0.1, 0.5)),
        stats.STEERS: _flag(0.8, 0.1),
    }
    rates[stats.ENDEAVOUR].least = -5
    for action in range(i64(terms.ACTION_COUNT)):
        rates[stats.NO_ACTION[action]] = _flag(-0.4, 0.35, set_of(action))
    return rates


_RATES: Final = _rates()


def rate_of(stat: Stat) -> StatRate:
    return _RATES[stat]
