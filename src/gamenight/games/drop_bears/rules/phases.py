"""The structure of the night: set-up, sixteen phases, and the sunrise."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from gamenight.engine.chance import Chance
from gamenight.games.drop_bears.rules import (
    bears,
    conditions,
    events,
    harm,
    panic,
    solo,
    terms,
    turn,
)
from gamenight.games.drop_bears.rules.components import BASE_CAMP
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import NOBODY

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night


def set_up(night: Night, chance: Chance) -> None:
    """Deal the Campers and the first Bear, and push the scatter and the first phase."""
    box = night.box
    for camper in night.campers:
        if camper.profile.is_companion:
            camper.arrive(camper.profile, BASE_CAMP)
            night.tell(events.SPAWNED, camper, BASE_CAMP)
        else:
            panic.deal_camper(night, camper, BASE_CAMP, chance)
    bears.spawn(night, BASE_CAMP, box.first_bear, chance)
    scatter: list[PendingStep] = [
        panic.Scatter(c.number, box.start_distance) for c in night.in_order()
    ]
    night.then([*scatter, panic.SpawnsAndPanics(NOBODY), CampersPhase(NOBODY)])


@final
class CampersPhase(PendingStep):
    """Start a phase of the Campers: pay any income, and give each of them a turn."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        night.phase += 1
        income = night.box.income[night.phase]
        night.announce(events.PHASE_BEGAN, night.phase, income)
        steps: list[PendingStep] = []
        for camper in night.in_order():
            conditions.end_modifiers(camper, terms.THIS_ROUND)
            if camper.used:
                camper.used = []
            if camper.is_active:
                camper.sp += income
            steps.append(BeginTurn(camper.number))
        night.then([*steps, BearsPhase(NOBODY)])


@final
class BeginTurn(PendingStep):
    """Start the turn of one place in the turn order, whichever Camper fills it by then."""

    def __init__(self, actor: i64) -> None:
        super().__init__(NOBODY)
        self.actor = actor

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        camper = night.campers[self.actor]
        night.begin_turn(self.actor if camper.is_active else i64(NOBODY))
        if camper.profile.is_companion:
            if camper.is_active:
                night.push(solo.Program(self.actor, []))
        elif camper.is_active:
            night.push(turn.TakeTurn(self.actor))
        else:
            camper.awaits_spawn = True  # there was no profile left last time
            night.push(panic.SpawnsAndPanics(NOBODY))


@final
class BearsPhase(PendingStep):
    """Pass on the Survival Expert's role, add any new Bears, and activate each Bear."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        night.expert = (night.expert + 1) % len(night.campers)
        night.tell(events.BECAME_EXPERT, night.campers[night.expert])
        night.phase += 1
        night.announce(events.PHASE_BEGAN, night.phase, 0)
        for _ in range(night.box.spawns[night.phase]):
            bears.spawn(night, IN_THE_TREES, NOBODY, chance)
        steps: list[PendingStep] = []
        for bear in range(len(night.bears)):
            steps += [bears.ActivateBear(bear), panic.SpawnsAndPanics(NOBODY)]
        night.then(
            [*steps, Sunrise(NOBODY) if night.phase == terms.PHASES else CampersPhase(NOBODY)]
        )


@final
class Sunrise(PendingStep):
    """End the night. The unconscious die, and the Survival Points are counted."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        night.announce(events.DAWNED)
        for sleeper in night.sleepers:
            harm.kill_sleeper(night, sleeper, events.NEVER_WOKE, NOBODY)
        if night.ending == harm.COMPANION_DIED:
            night.ending = harm.COMPANION_NEVER_WOKE
        elif night.ending == harm.TOLL_TOO_HIGH:
            night.ending = harm.SLEEPERS_TIPPED_THE_TOLL
        elif night.points() < night.box.target:
            night.ending = harm.TOO_FEW_POINTS
        else:
            night.ending = harm.RESCUED
