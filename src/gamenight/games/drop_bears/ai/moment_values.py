"""What it gains to cancel something that is about to happen."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from gamenight.games.drop_bears.ai import threats
from gamenight.games.drop_bears.ai.evaluation import Worth
from gamenight.games.drop_bears.rules import attacks, modifiers, panic, stats, timings
from gamenight.games.drop_bears.rules.figures import Camper
from gamenight.games.drop_bears.rules.moments import Moment
from gamenight.games.drop_bears.rules.terms import NOBODY
from gamenight.games.drop_bears.rules.timings import Occasion

_A_TURN: Final = 0.8
_A_NEW_TILE: Final = 0.1
_A_PANIC_STEP: Final = 0.5


def cancelling(worth: Worth, occasion: Occasion, moment: Moment) -> float:
    night = worth.night
    if occasion is timings.BEARS_PHASE:
        return threats.of_every_bear(worth)
    if occasion is timings.BEAR_SPAWN:
        return 0.6 * worth.rounds_left * worth.dice(worth.camper, 3)
    if occasion is timings.EATING:
        losses = [worth.losing_a_sleeper(s) for s in night.sleepers if s.tile == moment.tile]
        return max(losses) if losses else 0.0
    if occasion is timings.ACTIVATION and moment.bear != NOBODY:
        return threats.menace(worth, moment.bear, night.bears[moment.bear].tile)
    if occasion is timings.TARGETING:
        return threats.sparing(worth, moment.campers)
    if occasion is timings.ATTACK:
        return threats.attack_on(worth, attacks.victims(night))
    if occasion is timings.DROP or occasion is timings.BEAR_ENTERING:
        eaten = cancelling(worth, timings.EATING, moment)
        return eaten + threats.attack_on(worth, moment.campers)
    total = 0.0
    for camper in night.campers:
        if camper.is_in(moment.campers):
            total += _for_a_camper(worth.of(camper), occasion, moment)
    return total


def _for_a_camper(worth: Worth, occasion: Occasion, moment: Moment) -> float:
    camper, amount = worth.camper, float(moment.amount)
    if occasion in timings.ACTIONS:
        return -worth.action(i64(timings.ACTIONS.index(occasion)))
    if occasion is timings.TURN:
        return -_A_TURN
    if occasion is timings.PLACING:
        return -_A_NEW_TILE
    if occasion is timings.ENTERING:
        return -worth.jumping(moment.tile, moment.subject)
    if occasion is timings.HAZARD:
        return worth.hazard(moment.subject, moment.amount)
    if occasion is timings.WOUNDS:
        return worth.suffering(camper, amount, 0.0)
    if occasion is timings.HR:
        return worth.suffering(camper, 0.0, amount)
    if occasion is timings.HEALING:
        return worth.harm(camper, -amount, 0.0)
    if occasion is timings.CALMING:
        return worth.harm(camper, 0.0, -amount)
    if occasion is timings.PANIC:
        return _of_a_panic(worth, camper)
    if occasion is timings.DEATH:
        return -worth.harm(camper, -1.0, 0.0)
    return -worth.harm(camper, 0.0, -1.0) if occasion is timings.FAINTING else 0.0


def _of_a_panic(worth: Worth, camper: Camper) -> float:
    """What a panic costs, allowing for how far it goes and for any steering."""
    night = worth.night
    cost = -worth.harm(camper, 0.0, float(min(camper.profile.panic_at - 1 - camper.hr, 0)))
    steps = max(modifiers.value(night, camper, stats.PANIC_STEPS, panic.PANIC_DISTANCE), 0)
    spared = float(panic.PANIC_DISTANCE - steps)
    if steps and modifiers.value(night, camper, stats.STEERS):
        spared += 0.8 * float(steps)
    return cost - _A_PANIC_STEP * spared
