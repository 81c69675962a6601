"""What a lasting change to a number in the rules is worth.

What is at hand is judged with the change and without it. Later rounds go by a rule of thumb.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of
from gamenight.games.drop_bears.ai import moment_values, roll_values, threats, trading
from gamenight.games.drop_bears.ai.evaluation import Worth, supposing
from gamenight.games.drop_bears.ai.stat_rates import rate_of
from gamenight.games.drop_bears.rules import (
    attacks,
    cards,
    costs,
    harm,
    lasting,
    modifiers,
    moments,
    reactions,
    stats,
    terms,
    timings,
)
from gamenight.games.drop_bears.rules.aims import Aim, aim_of_a_camper
from gamenight.games.drop_bears.rules.effects.appraiser import Appraiser
from gamenight.games.drop_bears.rules.effects.base import total_worth
from gamenight.games.drop_bears.rules.effects.lasting import Modify
from gamenight.games.drop_bears.rules.moments import ANY_TIME
from gamenight.games.drop_bears.rules.stats import Stat
from gamenight.games.drop_bears.rules.terms import NOBODY

_ON_A_TILE: Final = 0.25  # how much of the time somebody is there to be affected


def modifying(appraiser: Appraiser, worth: Worth, effect: Modify, aim: Aim) -> float:
    now = 0.0
    if effect.duration < lasting.NEXT_TURN:
        now = _now(appraiser, worth, effect, aim)
    total = now
    for host in effect.hosts(worth.night, aim):
        total += _in_later_rounds(worth, effect, aim, host, now != 0.0)
    return total


def _now(appraiser: Appraiser, worth: Worth, effect: Modify, aim: Aim) -> float:
    """The gain in what is being answered, in this turn, and in the Bears' next phase."""
    night, stat, rate = worth.night, effect.stat, rate_of(effect.stat)
    is_an_answer = aim.use.moment is not ANY_TIME
    lasts = effect.duration >= lasting.THIS_TURN
    in_the_turn = lasts and night.turn.actor != NOBODY and not night.turn.is_over
    meets_the_bears = rate.is_about_bears and _lasts_until_the_bears_act(effect)
    if not (is_an_answer or in_the_turn or meets_the_bears):
        return 0.0
    changed, gain = supposing(worth, effect, aim), 0.0
    if is_an_answer:
        gain += _at_hand(appraiser, changed, stat, aim) - _at_hand(appraiser, worth, stat, aim)
    if gain != 0.0 and effect.charges == 1:
        return gain
    if in_the_turn:
        gain += _of_the_turn(appraiser, changed, stat, aim) - _of_the_turn(
            appraiser, worth, stat, aim
        )
    if meets_the_bears and night.hunt.bear == NOBODY:
        safer = threats.of_every_bear(worth) - threats.of_every_bear(changed)
        # It is better to see where the turn ends, before paying for safety there.
        gain += min(safer, 0.0) if threats.can_wait(worth) and not is_an_answer else safer
    return gain


def _lasts_until_the_bears_act(effect: Modify) -> bool:
    if effect.duration == lasting.UNTIL_NEXT_TURN:
        return effect.kind != terms.BEARS
    return effect.duration > lasting.UNTIL_NEXT_TURN


def _at_hand(appraiser: Appraiser, worth: Worth, stat: Stat, aim: Aim) -> float:
    """What the group gains by what is being answered, if it goes ahead."""
    night = worth.night
    if night.roll.dice and (stat is stats.REROLL_COST or stat is stats.NO_REROLL):
        if modifiers.value(night, worth.camper, stats.NO_REROLL):
            return 0.0
        price = worth.spending(reactions.reroll_cost(night, worth.camper))
        return max(roll_values.best_reroll(appraiser.at(night), worth) - price, 0.0)
    happen = moments.pending(night, aim.use.moment)
    if happen is None and harm.is_damage_coming(night):
        return roll_values.of_coming_damage(worth)
    if happen is not None and happen.occasion is timings.TARGETING and night.hunt.bear != NOBODY:
        start = night.bears[night.hunt.bear].tile
        return -threats.menace(worth, night.hunt.bear, start, night.hunt.spared)
    if happen is not None and happen.occasion is not timings.ATTACK:
        return -moment_values.cancelling(worth, happen.occasion, happen.moment)
    total = 0.0
    for victim in night.campers:
        if victim.is_in(attacks.victims(night)):
            total -= _staying_or_escaping(worth.of(victim))
    return total


def _staying_or_escaping(worth: Worth) -> float:
    """The cost of the better way for a victim to meet an attack."""
    night, camper = worth.night, worth.camper
    least = threats.attack_at_hand(worth, camper)
    if attacks.can_flee(night, camper):
        for cost in night.bears[night.hunt.bear].profile.escape:
            if cost.by_hand is None and costs.can_pay(night, camper, cost, []):
                least = min(least, worth.escaping(cost))
    return least


def _of_the_turn(appraiser: Appraiser, worth: Worth, stat: Stat, aim: Aim) -> float:
    """What the rest of the turn could gain, of all that depends on one number."""
    night = worth.night
    actor = worth.of(night.campers[night.turn.actor])
    if rate_of(stat).actions:
        return actor.rest_of_the_turn(night.turn.ap)
    if stat is stats.TRADE_RANGE or stat is stats.NO_TRADE:
        return trading.best_gain(actor, actor.camper)
    ability = actor.camper.profile.abilities[0][0]
    if stat is stats.ABILITY_COST and aim.use.power.parts and ability.timing is timings.OWN_TURN:
        own = aim_of_a_camper(actor.camper, ability, ANY_TIME)
        gain = total_worth(appraiser.at(night), ability.effects, own)
        return max(gain - actor.cheapest(ability), 0.0)
    return 0.0


def _in_later_rounds(worth: Worth, effect: Modify, aim: Aim, host: i64, is_used: bool) -> float:
    night, rate = worth.night, rate_of(effect.stat)
    uses = rate.a_round * _later_rounds(worth, effect, host)
    if effect.charges:
        uses = min(uses, float(effect.charges - i64(is_used)))
    if uses == 0.0:
        return 0.0
    before, amount = rate.usual, effect.amount.of(night, aim)
    if effect.kind == terms.TILES:
        uses *= _ON_A_TILE
    elif effect.duration < lasting.NEXT_TURN:
        before = modifiers.value_for(night, set_of(host), effect.stat, before, False)
    gain = uses * rate.gain_between(before, amount if effect.is_set else before + amount)
    if effect.stat is stats.INCOME or effect.stat is stats.REWARD:
        gain *= worth.point
    # A card with charges is better kept until they are needed, unless it is in the way.
    is_timed = effect.charges > 0 and (rate.actions != 0 or rate.is_about_bears)
    if gain > 0.0 and is_timed and cards.room_for(night, worth.camper):
        return 0.0
    return gain


def _later_rounds(worth: Worth, effect: Modify, host: i64) -> float:
    """How many rounds it covers, of those that are not judged as they stand."""
    night, duration = worth.night, effect.duration
    whole_rounds = float((terms.PHASES - night.phase) // 2)
    if duration == lasting.NEXT_TURN and effect.kind == terms.BEARS:
        return min(worth.rounds_left, 1.0)
    is_still_to_come = (
        effect.kind == terms.CAMPERS
        and host != night.turn.actor
        and terms.is_campers_phase(night.phase)
        and threats.has_yet_to_move(worth, night.campers[host])
        and not rate_of(effect.stat).is_about_bears
    )
    if duration == lasting.ALL_NIGHT:
        return whole_rounds + float(is_still_to_come)
    if duration == lasting.THIS_ROUND or (duration == lasting.NEXT_TURN and is_still_to_come):
        return float(is_still_to_come)
    return min(whole_rounds, 1.0) if duration >= lasting.NEXT_TURN else 0.0
