"""What effects that are left for later are worth: how often they go off, times what they do then.

What they do is judged in a copy of the night, in which their moment has been staged.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of
from gamenight.games.drop_bears.ai import threats
from gamenight.games.drop_bears.ai.evaluation import Worth
from gamenight.games.drop_bears.rules import dice, harm, lasting, selectors, terms, timings
from gamenight.games.drop_bears.rules.aims import Aim
from gamenight.games.drop_bears.rules.attacks import Hunt
from gamenight.games.drop_bears.rules.effects.appraiser import Appraiser
from gamenight.games.drop_bears.rules.effects.base import ApplyEffect, total_worth
from gamenight.games.drop_bears.rules.effects.lasting import Later
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES
from gamenight.games.drop_bears.rules.lasting import Lasting
from gamenight.games.drop_bears.rules.moments import ANY_TIME, Happen, Moment
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.rules.terms import EVERYBODY, NOBODY, NOTHING
from gamenight.games.drop_bears.rules.timings import Occasion, Timing
from gamenight.games.drop_bears.rules.triggers import FireLater
from gamenight.games.drop_bears.rules.turn import new_turn

_CLOCK: Final = [timings.TURN, timings.CAMPERS_PHASE, timings.BEARS_PHASE, timings.ACTIVATION]
_HUNT: Final = [timings.TARGETING, timings.DROP, timings.BEAR_ENTERING, timings.ATTACK]
_BLOWS: Final = [timings.ROLL, timings.DAMAGE, timings.WOUNDS, timings.HR]
_RARE: Final = [timings.DEATH, timings.FAINTING, timings.PANIC, timings.EATING, timings.WAKING]
_OCCASIONS: Final = {
    timing: occasion
    for occasion in timings.OCCASIONS
    for timing in (occasion.before, occasion.after)
}
_A_BAD_ROLL: Final = 0o1223  # a critical, two wounds and a heart


def leaving_for_later(appraiser: Appraiser, worth: Worth, later: Later, aim: Aim) -> float:
    night, occasion, total = worth.night, _OCCASIONS[later.timing], 0.0
    needs_a_bear = occasion in _HUNT or occasion is timings.ACTIVATION
    for host in later.hosts(night, aim):
        gains: list[float] = []
        for bear in range(len(night.bears)) if needs_a_bear else [NOBODY]:
            times = _how_often(worth, later, host, occasion, bear)
            if times > 0.0:
                gains.append(times * _when_it_goes_off(appraiser, later, aim, host, bear))
        total += max(gains, key=abs) if gains and later.charges == 1 else float(sum(gains))
    # It is better to see where the turn ends, before laying a trap there.
    is_early = needs_a_bear and aim.use.moment is ANY_TIME and threats.can_wait(worth)
    return min(total, 0.0) if is_early else total


def _how_often(worth: Worth, later: Later, host: i64, occasion: Occasion, bear: i64) -> float:
    """How many times it can be expected to go off."""
    night, duration = worth.night, later.duration
    rounds = float((terms.PHASES - night.phase) // 2)
    if occasion is timings.DAWN:
        is_in_time = duration == lasting.THIS_ROUND and rounds == 0.0
        return float(duration == lasting.ALL_NIGHT or is_in_time)
    if duration != lasting.ALL_NIGHT:
        rounds = min(rounds, 1.0) if duration >= lasting.NEXT_TURN else 0.0
    soon = 0.0 if duration >= lasting.NEXT_TURN else _this_round(worth, later, host, occasion, bear)
    if occasion in _CLOCK:
        a_round = 1.0
    elif occasion in _RARE:
        a_round = 0.05
    else:
        a_round = 0.05 if later.kind == terms.TILES else 0.35
    if occasion in _HUNT and later.kind == terms.CAMPERS:
        a_round /= float(len(night.bears))
    times = soon + a_round * rounds
    return min(times, float(later.charges)) if later.charges else times


def _this_round(worth: Worth, later: Later, host: i64, occasion: Occasion, bear: i64) -> float:
    """The chance that its moment comes before the round ends, and before it runs out."""
    night = worth.night
    if later.timing is timings.TURN.after:
        return float(later.duration >= lasting.THIS_TURN and night.turn.actor != NOBODY)
    if later.timing is timings.TURN.before or occasion is timings.CAMPERS_PHASE:
        return 0.0
    is_brief = later.duration <= lasting.THIS_TURN
    if is_brief and night.hunt.bear != NOBODY:
        return float(occasion in _BLOWS or (occasion in _HUNT and bear == night.hunt.bear))
    if occasion in _CLOCK or occasion in _HUNT:
        if is_brief or not terms.is_campers_phase(night.phase):
            return 0.0
        if occasion in _CLOCK or later.kind == terms.BEARS:
            return 1.0
        return threats.odds_on_a_tile(worth, bear, selectors.tile_of(night, later.kind, host))
    if occasion in _RARE:
        return 0.05
    if occasion in timings.ACTIONS:
        return 0.5 if threats.can_wait(worth) else 0.0
    return 0.3 if threats.can_wait(worth) or not is_brief else 0.0


def _when_it_goes_off(appraiser: Appraiser, later: Later, aim: Aim, host: i64, bear: i64) -> float:
    twin, left = appraiser.night.copy(), Lasting(later, aim, later.kind, host, lasting.ALL_NIGHT)
    moment = _stage(twin, later.timing, left, bear)
    lasting.begin(twin, left)
    depth = len(twin.stack)
    FireLater(later.timing, moment, left, later).fire(twin, moment.campers)
    first = twin.stack[-1]
    if len(twin.stack) == depth or not isinstance(first, ApplyEffect):
        return 0.0  # such a moment does not concern it
    lasting.end(twin, left)
    twin.stack = twin.stack[:depth]
    return total_worth(appraiser.at(twin), later.then, first.aim)


def _stage(night: Night, timing: Timing, left: Lasting, bear: i64) -> Moment:
    """Arrange a night so that a typical moment of this timing is happening to a host."""
    occasion = _OCCASIONS[timing]
    camper = night.campers[left.host] if left.kind == terms.CAMPERS else left.aim.chooser(night)
    assert camper is not None
    tile = selectors.tile_of(night, left.kind, left.host)
    tile = camper.tile if tile == IN_THE_TREES or left.kind == terms.BEARS else tile
    campers = set_of(camper.number)
    if bear != NOBODY:
        night.turn, night.hunt = new_turn(NOBODY), Hunt(bear)
        campers = night.campers_on(set_of(tile))
        if occasion is timings.ACTIVATION:
            campers, tile = EVERYBODY, night.bears[bear].tile
        elif timing is not occasion.before or occasion is timings.ATTACK:
            night.bears[bear].tile = tile
    elif occasion is timings.TURN and timing is occasion.before:
        night.turn = new_turn(camper.number)
    elif occasion is timings.ROLL:
        night.roll = dice.Roll(dice.FOR_HOSTILE, campers, 0, 4, _A_BAD_ROLL, 0)
    elif occasion is timings.DAMAGE:
        camper.coming_wounds, camper.coming_hr = 2, 1
        night.push(harm.TakeDamage(NOBODY))
    elif timing is timings.DEATH.before:
        camper.wounds = camper.profile.lethal
    elif timing is timings.FAINTING.before:
        camper.hr = camper.profile.faint_at
    elif timing is timings.PANIC.before:
        camper.hr = camper.profile.panic_at
    subject: i64 = NOTHING
    if occasion is timings.HAZARD or occasion is timings.ENTERING:
        subject = terms.HOSTILE_ICON if occasion is timings.HAZARD else terms.SCOUTING
    moment = Moment(campers, bear, tile, subject, 1)
    night.push(Happen(occasion, moment, harm.Suffer(NOBODY, 0, 0), None))
    return moment
