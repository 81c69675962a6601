"""What a move is known to risk: a tile's icons, any panic or worse, and the Bears in reach."""

from gamenight.engine.bit_sets import set_of
from gamenight.games.drop_bears.rules import (
    actions,
    attacks,
    bears,
    costs,
    icons,
    modifiers,
    panic,
    stats,
    terms,
    tiles,
)
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.components import Cost
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES, Camper
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.view.names import DropBearsNames
from gamenight.games.drop_bears.view.types import DropBearsRisk


def risks_of(night: Night, names: DropBearsNames, move: int) -> list[DropBearsRisk]:
    """The known risks of a legal move, to the Camper who decides."""
    step, camper, tile_map = night.stack[-1], night.decider(), night.map
    verb, _ = names.verbs_and_targets[move]
    match verb, step:
        case "run", _:
            return [{"kind": "hr", "amount": actions.RUN_HR}, *_collapse(camper, 0, actions.RUN_HR)]
        case "end", _:
            return _bears_in_reach(night, names, set_of(camper.tile))
        case "go", tiles.Walk(gait=gait):
            tile = tile_map.beside(camper.tile, move - numbers.GO)
            return _on_entering(night, tile, gait) + _bears_in_reach(night, names, set_of(tile))
        case "explore", tiles.Walk(gait=gait) if tile_map.peeked:
            return _on_entering(night, tile_map.peeked[0], gait)
        case "explore", _:
            return _collapse(camper, 0, 0)
        case "place", tiles.PlaceTile(next_to=next_to, gait=gait):
            around = tile_map.touching(next_to, move - numbers.PLACE)
            in_reach = _bears_in_reach(night, names, around, further=1)
            if gait == terms.NOTHING:
                return in_reach
            return _on_entering(night, tile_map.revealed, gait) + in_reach
        case "escape" | "option", attacks.OfferEscape() | costs.ChooseCost():
            cost = costs_on_offer(night)[option_number(move)]
            return _collapse(camper, cost.wounds, cost.hr)
        case "tile", panic.ChooseOrigin():
            return _bears_in_reach(night, names, set_of(move - night.box.moves.tile))
        case "tile", _ if not isinstance(step, actions.Endeavour):
            # Nobody enters the tile yet, so these are its risks at their worst.
            return _on_entering(night, move - night.box.moves.tile, terms.RUNNING)
    return []


def option_number(move: int) -> int:
    """Which of the costs, branches or variants an `escape` or `option` move chooses, from 0."""
    return move - (numbers.OPTION if move >= numbers.OPTION else numbers.ESCAPE)


def costs_on_offer(night: Night) -> list[Cost]:
    """The costs among which the Camper is choosing: a power's, or else the attacking Bear's."""
    step = night.stack[-1]
    if isinstance(step, costs.ChooseCost):
        return step.costs
    return night.bears[night.hunt.bear].profile.escape


def _collapse(camper: Camper, wounds: int, hr: int) -> list[DropBearsRisk]:
    """The worst of death, fainting and panic that this much damage would cause, if any."""
    profile = camper.profile
    if camper.wounds + wounds >= profile.lethal:
        return [{"kind": "death"}]
    if camper.hr + hr >= profile.faint_at:
        return [{"kind": "fainting"}]
    if camper.hr + hr >= profile.panic_at:
        return [{"kind": "panic"}]
    return []


def _on_entering(night: Night, tile: int, gait: int) -> list[DropBearsRisk]:
    """What a tile's icons would do. The Camper is assumed to take any Reprieve there."""
    camper = night.decider()

    def met(icon: int) -> int:
        count = icons.icons_that_count(night, camper, tile, icon, gait)
        return 0 if count and modifiers.value(night, camper, stats.ignoring(icon)) else count

    risks: list[DropBearsRisk] = []
    if hr := met(terms.HR_ICON):
        risks.append({"kind": "hr", "amount": hr})
    if wounds := met(terms.TERRAIN_ICON):
        risks.append({"kind": "wounds", "amount": wounds})
    if dice := met(terms.HOSTILE_ICON):
        risks.append({"kind": "attack-dice", "amount": dice})
    relief = min(camper.hr, icons.REPRIEVE_RELIEF * night.map.icons(tile, terms.REPRIEVE_ICON))
    return risks + _collapse(camper, wounds, hr - relief)


def _bears_in_reach(
    night: Night, names: DropBearsNames, some_tiles: int, further: int = 0
) -> list[DropBearsRisk]:
    """The Bears that could walk to a place `further` steps beyond the nearest of a set of tiles."""
    steps = bears.walking_range(night.next_bears_phase()) - further
    near = [
        names.bears[bear.profile.number]
        for bear in night.bears
        if bear.tile != IN_THE_TREES and night.map.within(bear.tile, steps) & some_tiles
    ]
    return [{"kind": "in-reach", "bears": near}] if near else []
