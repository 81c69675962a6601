"""A legal move as data: its verb, its target and its risks."""

from gamenight.games.drop_bears.rules import actions, modifiers, solo, stats
from gamenight.games.drop_bears.rules.components import Power
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.view.names import DropBearsNames
from gamenight.games.drop_bears.view.risks import option_number, risks_of
from gamenight.games.drop_bears.view.types import DropBearsMoveDetails, PowerView


def details_of(night: Night, names: DropBearsNames, move: int) -> DropBearsMoveDetails:
    """What a legal move is. Its label is worded from this."""
    step, camper = night.stack[-1], night.decider()
    verb, target = names.verbs_and_targets[move]
    details = DropBearsMoveDetails(verb=verb, target=target, risks=risks_of(night, names, move))
    if verb == "rest":
        bonus = modifiers.value(night, camper, stats.REST)
        details["relief"] = max(actions.rest_relief(night, camper) + bonus, 0)
    elif verb == "heal":
        details["relief"] = max(1 + modifiers.value(night, camper, stats.HEAL), 0)
    elif verb == "option" and isinstance(step, solo.PerformToken):
        details["power"] = power_view(step.variants(night)[option_number(move)])
    return details


def power_view(power: Power) -> PowerView:
    return {"name": power.name, "rules": power.text}
