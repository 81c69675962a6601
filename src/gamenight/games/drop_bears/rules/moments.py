"""Moments that powers can answer: something is about to happen, or has just happened.

A pack says which timings it listens to. At any other, these functions add no step.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from gamenight.engine.chance import Chance
from gamenight.engine.state import NO_MOVE
from gamenight.games.drop_bears.rules import events
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import EVERYBODY, NO_TILE, NOBODY, NOTHING
from gamenight.games.drop_bears.rules.timings import Occasion, Timing

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night


@final
class Moment:
    """Whom and what one happening concerns. It never changes."""

    def __init__(self, campers: i64, bear: i64, tile: i64, subject: i64, amount: i64) -> None:
        self.campers = campers  # a set, which is `EVERYBODY` if it concerns nobody in particular
        self.bear = bear  # its place among those in play
        self.tile = tile
        self.subject = subject  # a card, a gait, an icon or a sleeper's profile
        self.amount = amount  # such as the wounds that are taken


ANY_TIME: Final = Moment(EVERYBODY, NOBODY, NO_TILE, NOTHING, 0)  # when nothing is being answered


def moment_of(
    night: Night,
    campers: i64,
    bear: i64 = NOBODY,
    tile: i64 = NO_TILE,
    subject: i64 = NOTHING,
    amount: i64 = 0,
) -> Moment:
    """A moment. Unless it is told otherwise, it is where its Campers are, with the acting Bear."""
    if tile == NO_TILE and campers != EVERYBODY and campers != 0:
        tile = night.first_of(campers).tile
    return Moment(campers, night.hunt.bear if bear == NOBODY else bear, tile, subject, amount)


def would(
    night: Night,
    occasion: Occasion,
    step: PendingStep,
    campers: i64,
    bear: i64 = NOBODY,
    tile: i64 = NO_TILE,
    subject: i64 = NOTHING,
    amount: i64 = 0,
    instead: PendingStep | None = None,
) -> PendingStep:
    """A step that gives powers their chance, and then does `step`, or `instead` if one cancels."""
    if not night.box.listens_to(occasion.before):
        return step
    moment = moment_of(night, campers, bear, tile, subject, amount)
    return AboutToHappen(Happen(occasion, moment, step, instead))


def could_be_answered(night: Night, timing: Timing) -> bool:
    """Whether any power that is in play now has a timing."""
    box = night.box
    if not box.listens_to(timing):
        return False
    for camper in night.campers:
        if camper.kinds_held() & box.cards_at[timing.number]:
            return True
    actor = night.turn.actor
    is_an_abilitys = (
        actor != NOBODY and night.campers[actor].profile.abilities[0][0].timing is timing
    )
    return is_an_abilitys or box.has_triggers_at(timing)


def happen(
    night: Night,
    occasion: Occasion,
    step: PendingStep,
    chance: Chance,
    campers: i64,
    tile: i64 = NO_TILE,
    subject: i64 = NOTHING,
    amount: i64 = 0,
    instead: PendingStep | None = None,
) -> None:
    """Like pushing `would`, for a step that asks nothing. With nobody to answer, it is done now."""
    if could_be_answered(night, occasion.before):
        night.push(would(night, occasion, step, campers, NOBODY, tile, subject, amount, instead))
    else:
        step.resolve(night, NO_MOVE, chance)


def has_happened(
    night: Night,
    occasion: Occasion,
    campers: i64,
    bear: i64 = NOBODY,
    tile: i64 = NO_TILE,
    subject: i64 = NOTHING,
    amount: i64 = 0,
) -> None:
    """Let powers answer, once the steps that are pushed after this call are done."""
    if night.box.listens_to(occasion.after) and night.phase > 0:
        night.open_window(occasion.after, moment_of(night, campers, bear, tile, subject, amount))


@final
class Happen(PendingStep):
    """A step that is waiting for powers to answer it, and that they can still cancel."""

    def __init__(
        self, occasion: Occasion, moment: Moment, step: PendingStep, instead: PendingStep | None
    ) -> None:
        super().__init__(step.who)
        self.occasion = occasion
        self.moment = moment
        self.step = step
        self.instead = instead

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        night.push(self.step)


@final
class AboutToHappen(PendingStep):
    """Open the window that comes before a step."""

    def __init__(self, happen: Happen) -> None:
        super().__init__(happen.who)
        self.happen = happen

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        night.push(self.happen)
        night.open_window(self.happen.occasion.before, self.happen.moment)


def pending(night: Night, moment: Moment) -> Happen | None:
    """What can still be cancelled at a moment. Nothing can stop the clock, even by hand."""
    for place in range(len(night.stack) - 1, -1, -1):
        step = night.stack[place]
        if isinstance(step, Happen) and step.moment is moment:
            return step if step.occasion.before.can_cancel else None
    return None


def cancel(night: Night, happen: Happen) -> None:
    place = night.stack.index(happen)
    if happen.instead is None:
        night.stack.pop(place)
    else:
        night.stack[place] = happen.instead
    night.announce(events.CANCELLED, happen.occasion.number)
