"""A legal move as data: its verb, its target and its risks."""

from gamenight.engine.events import Event
from gamenight.engine.pieces import empty_row
from gamenight.games.drop_bears.rules import (
    actions,
    attacks,
    costs,
    events,
    modifiers,
    solo,
    stats,
    terms,
)
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.components import Cost, Power
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.view.foresight import foresee
from gamenight.games.drop_bears.view.names import DropBearsNames
from gamenight.games.drop_bears.view.risks import risks_of
from gamenight.games.drop_bears.view.types import DropBearsMoveDetails, PowerView


def details_of(night: Night, names: DropBearsNames, move: int) -> DropBearsMoveDetails:
    """What a legal move is. Its label is worded from this."""
    step, ahead = night.stack[-1], foresee(night, move)
    verb, target = names.verbs_and_targets[move]
    risks = risks_of(night, names, move, ahead)
    details = DropBearsMoveDetails(verb=verb, target=target, risks=risks)
    if move < terms.ACTION_COUNT:
        details["ap"] = _action_points(night, move)
        if isinstance(step, solo.Program):
            details["finishes"] = not ahead.has_a_warning() and _finishes(night, step, move)
    if verb in ("rest", "heal"):
        details["relief"] = _relief(night, move, ahead.story)
    elif verb == "option" and isinstance(step, solo.PerformToken):
        details["power"] = power_view(step.variants(night)[option_number(move)])
    return details


def _action_points(night: Night, action: int) -> int:
    match night.stack[-1]:
        case actions.FreeAction():
            return 0
        case solo.Program():
            return actions.cost_of(action)
    return actions.cost_for(night, night.decider(), action)


def _finishes(night: Night, program: solo.Program, action: int) -> bool:
    """Whether this action spends the last Action Point, and `done` could follow with no warning."""
    tokens = [*program.tokens, action]
    if solo.ap_left_by(tokens, night.turn.ap) > 0:
        return False
    night, answers = night.copy(), empty_row()
    night.stack[-1] = solo.Program(program.who, tokens)
    night.stack[-1].offer(night, answers)
    # A program to which nothing can be added runs by itself, so there is no `done` to play.
    return answers.size > 1 and not foresee(night, night.box.moves.done).has_a_warning()


def _relief(night: Night, action: int, story: list[Event]) -> int:
    """How far a Rest or a Heal lowers its track. If a trial cannot tell, it is the usual amount."""
    camper, track = night.decider(), events.HR if action == terms.REST else events.WOUNDS
    own = [event for event in story if event.actor == camper.profile.number]
    for place, event in enumerate(own):
        if event.kind in (events.ACTED, events.SKIPPED) and event.subject == action:
            changes = (later.amount for later in own[place:] if later.kind == track)
            return max(-next(changes, 0), 0)
    if action == terms.REST:
        return max(
            modifiers.value(night, camper, stats.REST, actions.rest_relief(night, camper)), 0
        )
    return max(modifiers.value(night, camper, stats.HEAL, 1), 0)


def option_number(move: int) -> int:
    """Which of the costs, branches or variants an `escape` or `option` move chooses, from 0."""
    return move - (numbers.OPTION if move >= numbers.OPTION else numbers.ESCAPE)


def costs_on_offer(night: Night) -> list[Cost]:
    """The costs among which the Camper is choosing: a power's, or else the attacking Bear's."""
    step = night.stack[-1]
    if isinstance(step, costs.ChooseCost):
        return step.costs
    assert isinstance(step, attacks.OfferEscape)
    return night.bears[night.hunt.bear].profile.escape


def power_view(power: Power) -> PowerView:
    return {"name": power.name, "rules": power.text}
