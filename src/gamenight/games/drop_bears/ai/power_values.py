"""What a card or an ability is worth, judged from its effects alone."""

from __future__ import annotations

from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of
from gamenight.engine.pieces import empty_row
from gamenight.games.drop_bears.ai.evaluation import Worth
from gamenight.games.drop_bears.rules import actions, cards, conditions, costs, dice, powers, terms
from gamenight.games.drop_bears.rules.components import CompiledEffect, Power
from gamenight.games.drop_bears.rules.dice import Roll
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES, Camper
from gamenight.games.drop_bears.rules.map import NO_TILE
from gamenight.games.drop_bears.rules.terms import NOBODY


def best_use(worth: Worth, power: Power, involved: i64) -> float:
    """What a power gains on its best target, less its cheapest cost and its cards."""
    best = -99.0
    for aim in powers.aims(worth.night, worth.camper, power, involved):
        best = max(best, of_effects(worth, power.effects, aim))
    cheapest = 99.0 if power.costs else 0.0
    for cost in power.costs:
        if costs.can_pay(worth.night, worth.camper, cost, power.parts):
            cheapest = min(cheapest, worth.price(cost))
    return best - cheapest - (keeping(worth, power) if power.is_discarded else 0.01)


def keeping(worth: Worth, power: Power) -> float:
    """What it is worth to keep a card. One that guards or heals is saved for a bad moment."""
    total = 0.0
    for effect in power.effects:
        verb = effect.verb
        if terms.PREVENT <= verb <= terms.CANCEL_PANIC or power.timing == terms.PASSIVE:
            total += 1.6
        elif verb == terms.ADJUST and effect.what == terms.SP:
            continue
        elif verb in (terms.ADJUST, terms.CHOOSE, terms.ROLL, terms.MOVE, terms.WAKE):
            total += 1.2
        elif verb in (terms.GAIN_AP, terms.GRANT, terms.COVER_VALUE):
            total += 0.8
        else:
            total += 0.2
    return worth.card * (total if power.effects else 0.5)


def of_effects(worth: Worth, effects: list[CompiledEffect], aim: powers.PowerUse) -> float:
    """What some effects would gain, summed over their targets."""
    total = 0.0
    for effect in effects:
        for camper in worth.night.campers:
            if camper.is_in(aim.campers) and powers.could_act_on(worth.night, effect, aim, camper):
                total += _of_effect(worth, effect, aim.on(set_of(camper.number)), camper)
    return total


def _of_effect(worth: Worth, effect: CompiledEffect, aim: powers.PowerUse, camper: Camper) -> float:
    night, verb, amount = worth.night, effect.verb, float(effect.amount)
    if verb >= terms.CHOOSE:
        first, second = (
            of_effects(worth, effect.then, aim),
            of_effects(worth, effect.otherwise, aim),
        )
        if verb == terms.ROLL:
            return (first * (7.0 - amount) + second * (amount - 1.0)) / 6.0
        if verb == terms.IF:
            return first if conditions.holds(night, camper, effect.when) else second
        return max(first, second)
    if verb >= terms.PREVENT:
        return _of_defence(worth, effect, aim, camper)
    if verb == terms.ADJUST:
        if effect.what == terms.SP:
            return amount * worth.point
        is_wounds = effect.what == terms.WOUNDS
        return -worth.harm(camper, amount if is_wounds else 0.0, 0.0 if is_wounds else amount)
    if verb == terms.DRAW or verb == terms.RECOVER:
        kept = min(effect.detail, max(cards.room_for(night, camper), 1))
        has_a_choice = verb == terms.RECOVER or kept < effect.amount
        return worth.card * (float(kept) + (0.5 if has_a_choice else 0.0))
    if verb == terms.DISCARD or verb == terms.GIVE:
        return -worth.card * amount
    if verb == terms.WAKE:
        return 1.5 * worth.endeavour(aim.target_tile(night))
    if verb == terms.COVER_VALUE:
        return worth.value_covered(aim.target_tile(night))
    if verb == terms.MOVE:
        return Worth(night, camper).moving(effect.what, effect.amount)
    if verb == terms.GRANT or verb == terms.ALLOW_REPEAT:
        is_needless = verb == terms.ALLOW_REPEAT and night.turn.allowed[effect.what] > 0
        if is_needless or actions.obstacle(night, camper, effect.what) != actions.POSSIBLE:
            return 0.0
        return max(Worth(night, camper).action(effect.what), 0.0)
    if verb == terms.GAIN_AP:
        return _of_another_action(worth, effect.amount)
    return 0.15  # knowing or improving the Map


def _of_another_action(worth: Worth, extra: i64) -> float:
    """What the best action would gain, of those that extra Action Points allow."""
    night, best = worth.night, 0.0
    for action in range(i64(terms.ACTION_COUNT)):
        is_now_in_reach = night.turn.ap < actions.cost_of(action) <= night.turn.ap + extra
        is_possible = actions.obstacle(night, worth.camper, action) == actions.POSSIBLE
        if is_now_in_reach and is_possible and night.turn.allowed[action]:
            best = max(best, worth.action(action))
    return best


def _of_defence(
    worth: Worth, effect: CompiledEffect, aim: powers.PowerUse, camper: Camper
) -> float:
    night, verb = worth.night, effect.verb
    if verb == terms.PREVENT:
        wounds, hr = float(camper.coming_wounds), float(camper.coming_hr)
        less_wounds = (
            max(wounds - float(effect.amount), 0.0) if effect.what == terms.WOUNDS else wounds
        )
        less_hr = max(hr - float(effect.amount), 0.0) if effect.what == terms.HR else hr
        return worth.harm(camper, wounds, hr) - worth.harm(camper, less_wounds, less_hr)
    if verb == terms.REROLL:
        rerolls, best = empty_row(), 0.0
        night.roll.offer_rerolls(rerolls)
        for place in range(rerolls.size):
            best = max(best, of_reroll(worth, rerolls.at(place)))
        return best
    if verb == terms.CANCEL_PANIC:
        return -worth.harm(camper, 0.0, float(camper.profile.panic_at - 1 - camper.hr))
    if verb == terms.MODIFY:
        return _of_modifier(worth, effect, camper)
    if night.hunt.bear != NOBODY:
        spared = worth.attack(camper, night.bears[night.hunt.bear])
        return 0.4 * spared if verb == terms.RETARGET else spared
    return 0.0  # a Bear that is sent up the trees only drops again


def _of_modifier(worth: Worth, effect: CompiledEffect, camper: Camper) -> float:
    night, what = worth.night, effect.what
    if conditions.modifier(night, camper, what):
        return 0.0
    if what == terms.UNTARGETABLE or what == terms.DICE_MODIFIER:
        is_final = night.turn.ap == 0 or camper.profile.is_companion
        if not is_final or (what == terms.UNTARGETABLE and night.has_bear(camper.tile)):
            return 0.0
        danger = worth.threat(set_of(camper.tile), 0)
        for bear in night.bears:
            if bear.tile == IN_THE_TREES:
                danger += worth.attack(camper, bear) / float(len(night.campers))
        return danger * (0.7 if what == terms.UNTARGETABLE else -0.27 * float(effect.amount))
    if what == terms.HEAL_MODIFIER and night.turn.ap >= 2 and not night.has_bear(camper.tile):
        return worth.harm(camper, -1.0, 0.0) - worth.harm(camper, -1.0 - float(effect.amount), 0.0)
    return 0.3 * worth.endeavour(camper.tile) if what == terms.ENDEAVOUR_MODIFIER else 0.0


def of_reroll(worth: Worth, move: i64) -> float:
    """What a re-roll gains on average."""
    night, roll = worth.night, worth.night.roll
    die = roll.fresh_die(move)
    faces = night.box.d6 if roll.is_d6() else night.box.attack_die
    mean = 0.0
    for face in range(len(faces.counts)):
        mean += float(faces.counts[face]) * _of_roll(worth, roll.with_face(die, face, 0))
    return mean / float(faces.size) - _of_roll(worth, roll)


def _of_roll(worth: Worth, roll: Roll) -> float:
    """What the dice are worth as they lie."""
    night, camper = worth.night, worth.camper
    if not roll.is_d6():
        total = 0.0
        for victim in night.campers:
            if victim.is_in(roll.affected):
                total -= worth.harm(victim, float(roll.wounds()), float(roll.hr()))
        return total
    if roll.purpose == dice.FOR_PANIC or roll.purpose == dice.FOR_SPAWN:
        onto = night.map.beside(camper.tile, roll.faces)
        if onto == NO_TILE:
            return worth.entering_the_unknown(terms.RUNNING)
        return worth.entering(onto, terms.RUNNING) - worth.threat(set_of(onto), 0)
    success = 1.0 if roll.purpose == dice.FOR_EFFECT else 1.4 * worth.endeavour(camper.tile)
    return success if roll.pips() >= roll.needed else 0.0
