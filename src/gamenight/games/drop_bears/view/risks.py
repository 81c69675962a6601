"""What a move is known to risk: harm, any panic or worse, a skipped token, and Bears in reach."""

from gamenight.engine.bit_sets import set_of
from gamenight.engine.events import Event
from gamenight.games.drop_bears.rules import (
    bears,
    events,
    modifiers,
    panic,
    solo,
    stats,
    terms,
    tiles,
)
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.view.coming import first_part, harm_in
from gamenight.games.drop_bears.view.foresight import Foresight
from gamenight.games.drop_bears.view.log import token_name
from gamenight.games.drop_bears.view.names import DropBearsNames
from gamenight.games.drop_bears.view.obstacles import OBSTACLES
from gamenight.games.drop_bears.view.types import DropBearsRisk, SkipRisk


def risks_of(
    night: Night, names: DropBearsNames, move: int, ahead: Foresight
) -> list[DropBearsRisk]:
    """The known risks of a legal move, to anybody."""
    risks = _damage(night, names, first_part(ahead.story))
    for fate in ahead.fates:
        who = names.profiles[fate.profile]
        risks.append({"kind": fate.kind, "who": who, "certainty": fate.certainty})
    if ahead.loss:
        risks.append({"kind": "loss", "certainty": ahead.loss})
    step = night.stack[-1]
    if isinstance(step, solo.Program) and move == night.box.moves.done:
        risks += skips_in(step.tokens, ahead)
    elif isinstance(step, solo.Program):
        skips = skips_in([*step.tokens, move], ahead)
        risks += [skip for skip in skips if skip["place"] == len(step.tokens)]
    return risks + _bears_near(night, names, move)


def skips_in(tokens: list[int], ahead: Foresight) -> list[SkipRisk]:
    """The tokens of a program that will be skipped, and why."""
    return [
        {"kind": "skip", "token": token_name(tokens[place]), "place": place, "why": OBSTACLES[why]}
        for place, why in ahead.skips
    ]


def _damage(night: Night, names: DropBearsNames, story: list[Event]) -> list[DropBearsRisk]:
    risks: list[DropBearsRisk] = []
    for camper in night.campers if story else ():
        profile, who = camper.profile.number, names.of(camper)
        total = harm_in(story, profile)
        if total["hr"]:
            risks.append({"kind": "hr", "amount": total["hr"], "who": who})
        if total["wounds"]:
            risks.append({"kind": "wounds", "amount": total["wounds"], "who": who})
        last = story[-1]  # a story stops at a roll
        if (last.kind, last.subject, last.actor) == (events.MET_ICON, terms.HOSTILE_ICON, profile):
            count = modifiers.value(night, camper, stats.HOSTILE_DICE, last.amount)
            if count > 0:
                risks.append({"kind": "attack-dice", "amount": count, "who": who})
    return risks


def _bears_near(night: Night, names: DropBearsNames, move: int) -> list[DropBearsRisk]:
    """The Bears that could walk, in their next phase, to the tile that a move ends on."""
    step, here, further = night.stack[-1], night.decider().tile, 0
    match names.verbs_and_targets[move][0], step:
        case "end", _:
            around = set_of(here)
        case "go", tiles.Walk():
            around = set_of(night.map.beside(here, move - numbers.GO))
        case "place", tiles.PlaceTile(next_to=next_to):
            around, further = night.map.touching(next_to, move - numbers.PLACE), 1
        case "tile", panic.ChooseOrigin():
            around = set_of(move - night.box.moves.tile)
        case _:
            return []
    near = []
    for bear in night.bears:
        steps = bears.reach_of(night, bear, night.next_bears_phase()) - further
        if bear.tile != IN_THE_TREES and steps >= 0 and night.map.within(bear.tile, steps) & around:
            near.append(names.bears[bear.profile.number])
    return [{"kind": "in-reach", "bears": near}] if near else []
