"""The steps that a Scout or a Run would offer, so that one touch of a hex can take both moves."""

from gamenight.common.errors import GamenightError
from gamenight.engine.chance import ScriptedChance
from gamenight.games.drop_bears.rules import actions, harm, terms, tiles, turn
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.view.labels import label
from gamenight.games.drop_bears.view.moves import details_of
from gamenight.games.drop_bears.view.names import ACTIONS, DropBearsNames
from gamenight.games.drop_bears.view.refusals import refusals
from gamenight.games.drop_bears.view.types import Action, DropBearsMove, FirstSteps


def first_steps(night: Night, names: DropBearsNames) -> dict[Action, FirstSteps]:
    """The first steps of a Scout and of a Run, where those are sure to come next."""
    if not isinstance(night.stack[-1], turn.TakeTurn | actions.FreeAction):
        return {}
    found: dict[Action, FirstSteps] = {}
    for action in (terms.SCOUT, terms.RUN):
        if action not in night.answers.to_list():
            continue
        walking = _about_to_walk(night, action)
        if walking is None and action == terms.SCOUT:
            walking = _with_one_way_to_scout(night)
        if walking is not None:
            steps = [_offered(walking, names, move) for move in walking.answers.to_list()]
            found[ACTIONS[action]] = {
                "is_asked": len(steps) > 1,
                "moves": {step["name"]: step["label"] for step in steps},
                "steps": steps,
                "refusals": refusals(walking, names),
            }
    return found


def _offered(night: Night, names: DropBearsNames, move: int) -> DropBearsMove:
    details = details_of(night, names, move)
    return {"name": names.moves[move], "label": label(night, names, move, details), **details}


def _about_to_walk(night: Night, action: int) -> Night | None:
    """A copy of the night after the action, if the Camper is then asked for its first step."""
    camper, after = night.decider(), night.copy()
    try:
        after.apply(camper.seat, action, ScriptedChance([]))
    except GamenightError:  # a draw or a roll comes first
        return None
    if after.ending != harm.UNDECIDED or not isinstance(after.stack[-1], tiles.Walk):
        return None
    # A step with only one way is taken unasked, and the next starts somewhere else.
    walker = after.decider()
    return after if (walker.number, walker.tile) == (camper.number, camper.tile) else None


def _with_one_way_to_scout(night: Night) -> Night | None:
    """A copy of the night that is stopped at a Scout's step, if it has only one way to go."""
    walking = night.copy()
    walking.walk(walking.decider(), terms.SCOUTING, 1)
    walking.answers.clear()
    walking.stack[-1].offer(walking, walking.answers)
    return walking if walking.answers.size == 1 else None
