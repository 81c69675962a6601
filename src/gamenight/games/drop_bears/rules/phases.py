"""The structure of the night: set-up, sixteen phases, and the sunrise."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of
from gamenight.engine.chance import Chance
from gamenight.games.drop_bears.rules import (
    bears,
    events,
    harm,
    lasting,
    modifiers,
    moments,
    panic,
    solo,
    stats,
    terms,
    timings,
    turn,
)
from gamenight.games.drop_bears.rules.components import BASE_CAMP, CamperProfile
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import EVERYBODY, NOBODY
from gamenight.games.drop_bears.rules.timings import Occasion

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
        panic.Scatter(c.number, terms.SETTING_UP, box.start_distance) for c in night.in_order()
    ]
    night.then([*scatter, panic.SpawnsAndPanics(NOBODY), CampersPhase(NOBODY)])


def _start(
    night: Night,
    occasion: Occasion,
    step: PendingStep,
    campers: i64 = EVERYBODY,
    instead: PendingStep | None = None,
) -> None:
    """Push a step that starts a part of the night. Any panic that powers cause comes before it."""
    if not night.box.listens_to(occasion.before):
        night.push(step)
        return
    moment = moments.moment_of(night, campers)
    night.then([panic.SpawnsAndPanics(NOBODY), moments.Happen(occasion, moment, step, instead)])
    night.open_window(occasion.before, moment)


def _end(night: Night, occasion: Occasion, campers: i64 = EVERYBODY) -> None:
    """Let powers answer the end of a part of the night."""
    night.push(panic.SpawnsAndPanics(NOBODY))
    moments.has_happened(night, occasion, campers)


@final
class CampersPhase(PendingStep):
    """Start a phase of the Campers, and pay any income."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        night.phase += 1
        income = night.box.income[night.phase]
        night.announce(events.PHASE_BEGAN, night.phase, income)
        night.begin_turn(NOBODY)
        lasting.on_a_new_round(night)
        for camper in night.campers:
            if camper.used:
                camper.used = []
            if camper.is_active and income:
                camper.sp += income
                extra = max(modifiers.use(night, camper, stats.INCOME, income), 0) - income
                if extra:
                    night.tell(events.SP, camper, camper.sp + extra, extra)
                    camper.sp += extra
        _start(night, timings.CAMPERS_PHASE, Turns(NOBODY))


@final
class Turns(PendingStep):
    """Give each Camper a turn, clockwise from the Survival Expert."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        turns: list[PendingStep] = [BeginTurn(camper.number) for camper in night.in_order()]
        night.then([*turns, BearsPhase(NOBODY)])


@final
class BeginTurn(PendingStep):
    """Start the turn of one place in the turn order, whichever Camper fills it by then."""

    def __init__(self, actor: i64) -> None:
        super().__init__(NOBODY)
        self.actor = actor

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        who, camper = self.actor, night.campers[self.actor]
        night.begin_turn(who if camper.is_active else i64(NOBODY))
        lasting.on_a_new_turn(night, terms.CAMPERS, who)
        if not camper.is_active:
            camper.awaits_spawn = not camper.profile.is_companion  # no profile was left last time
            night.push(panic.SpawnsAndPanics(NOBODY))
            return
        if night.box.listens_to(timings.TURN.after):
            night.push(EndTurn(who, camper.profile))
        night.turn.ap = max(
            modifiers.use(night, camper, stats.ACTION_POINTS, turn.ACTION_POINTS), 0
        )
        if camper.profile.is_companion:
            _start(night, timings.TURN, solo.Program(who, []), set_of(who))
        else:
            _start(night, timings.TURN, turn.TakeTurn(who), set_of(who))
        if night.box.changes(stats.CARRYING_LIMIT):  # an effect that raised it may have ended
            night.push(panic.SpawnsAndPanics(NOBODY))


@final
class EndTurn(PendingStep):
    """A turn ends, even if a panic cut it short. A Camper who died or fainted has no such end."""

    def __init__(self, actor: i64, profile: CamperProfile) -> None:
        super().__init__(NOBODY)
        self.actor = actor
        self.profile = profile

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        camper = night.campers[self.actor]
        if camper.is_active and camper.profile is self.profile:
            night.turn.is_over = True
            _end(night, timings.TURN, set_of(self.actor))


@final
class BearsPhase(PendingStep):
    """Pass on the Survival Expert's role, and start a phase of the Bears."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        night.expert = (night.expert + 1) % len(night.campers)
        night.tell(events.BECAME_EXPERT, night.campers[night.expert])
        night.phase += 1
        night.announce(events.PHASE_BEGAN, night.phase, 0)
        night.begin_turn(NOBODY)
        night.push(Dawn(NOBODY) if night.phase == terms.PHASES else CampersPhase(NOBODY))
        if night.box.listens_to(timings.BEARS_PHASE.after):
            _end(night, timings.BEARS_PHASE)
        if night.box.spawns[night.phase] > 0:
            _start(night, timings.BEARS_PHASE, NewBears(True), instead=NewBears(False))
        else:
            _start(night, timings.BEARS_PHASE, Activations(NOBODY))


@final
class NewBears(PendingStep):
    """Add the Bears that this phase brings. They come even if a power stops all from acting."""

    def __init__(self, then_all_act: bool) -> None:
        super().__init__(NOBODY)
        self.then_all_act = then_all_act

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        if self.then_all_act:
            night.push(Activations(NOBODY))
        arrivals = min(night.box.spawns[night.phase], bears.room_for_more(night))
        if arrivals:
            night.push(panic.SpawnsAndPanics(NOBODY))
        for _ in range(arrivals):
            arrival = bears.SpawnBear(NOBODY)
            night.push(moments.would(night, timings.BEAR_SPAWN, arrival, EVERYBODY))


@final
class Activations(PendingStep):
    """Activate each Bear, in the order that they came into play."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        for bear in range(len(night.bears) - 1, -1, -1):
            night.push(panic.SpawnsAndPanics(NOBODY))
            night.push(bears.ActivateBear(bear))


@final
class Dawn(PendingStep):
    """Give powers their last chance before the sun rises."""

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        night.begin_turn(NOBODY)
        _start(night, timings.DAWN, Sunrise(NOBODY))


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
