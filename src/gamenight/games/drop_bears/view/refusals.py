"""Why a move is not legal. Each reason is a clause, which follows the move's name."""

from gamenight.games.drop_bears.rules import (
    actions,
    conditions,
    powers,
    reactions,
    solo,
    terms,
    tiles,
    timings,
    turn,
)
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.aims import aim_of_a_camper
from gamenight.games.drop_bears.rules.components import Power
from gamenight.games.drop_bears.rules.map import DIRECTIONS
from gamenight.games.drop_bears.rules.moments import ANY_TIME
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.rules.terms import NO_TILE
from gamenight.games.drop_bears.view.names import DropBearsNames

_OBSTACLES = {
    actions.BEAR_IS_HERE: "with a Bear here, an action must take you off the tile",
    actions.NO_WAY_OUT: "there is nowhere to go",
    actions.NO_SEARCH_ICON: "this tile has no Search icon",
    actions.NOTHING_TO_ENDEAVOUR: "there is no work left here, and nobody to wake",
    actions.FORBIDDEN: "an effect forbids it",
    actions.TOO_FEW_AP: "there are too few Action Points left",
    actions.ALREADY_TAKEN: "that action has been taken this turn",
}


def why_not(night: Night, move: int) -> str:
    """Why the Camper who decides may not make a move."""
    step, camper, first = night.stack[-1], night.decider(), night.box.moves
    is_a_power = move == numbers.ABILITY or first.play <= move < first.discard
    match step:
        case turn.TakeTurn() if move < terms.ACTION_COUNT:
            return _OBSTACLES[turn.obstacle(night, camper, move)]
        case turn.TakeTurn() if move == numbers.END:
            return "both Action Points must be spent first"
        case turn.TakeTurn() if move == numbers.TRADE:
            return "it takes another Camper on this tile, and a card to swap"
        case turn.TakeTurn() if is_a_power:
            return _why_not_used(night, powers.power_for(night, camper, move), timings.OWN_TURN)
        case reactions.React() if is_a_power:
            return _why_not_used(night, powers.power_for(night, camper, move), step.window.timing)
        case tiles.Walk() if numbers.GO <= move < numbers.EXPLORE:
            is_a_gap = night.map.beside(camper.tile, move - numbers.GO) == NO_TILE
            return "no tile lies that way yet" if is_a_gap else "a Bear is there"
        case solo.Program() if move < numbers.TRADE:
            return "five tokens at most must spend exactly 2 AP, on different actions"
    return "it is no answer to this question"


def _why_not_used(night: Night, power: Power, timing: timings.Timing) -> str:
    camper = night.decider()
    if power.parts and camper.sets_of(power) == 0:
        return "you do not hold it"
    if not power.effects:
        return "it works only when combined"
    if power.timing != timing or camper.has_panicked:
        return "it cannot be used at this moment"
    if not powers.can_afford(night, camper, power):
        return "you cannot pay for it"
    if not powers.has_a_use_left(night, camper, power):
        return "it has no use left this round"
    if not conditions.holds(night, aim_of_a_camper(camper, power, ANY_TIME), power.when):
        return "its condition is not met"
    return "it could do nothing now"


def refusals(night: Night, names: DropBearsNames) -> dict[str, str]:
    """The reason against each illegal move that has a piece in front of the player, by name."""
    step, camper = night.stack[-1], night.decider()
    in_sight: list[int] = []
    if isinstance(step, turn.TakeTurn):
        in_sight += [*range(terms.ACTION_COUNT), numbers.END, numbers.TRADE]
    if isinstance(step, turn.TakeTurn | reactions.React):
        in_sight.append(numbers.ABILITY)
        in_sight += [night.box.moves.play + card for card in camper.cards.to_list()]
    if isinstance(step, solo.Program):
        in_sight += [*range(terms.ACTION_COUNT), *range(numbers.PLAN_ABILITY, numbers.TRADE)]
    if isinstance(step, tiles.Walk):
        sides = (n for n in range(DIRECTIONS) if night.map.beside(camper.tile, n) != NO_TILE)
        in_sight += [numbers.GO + side for side in sides]
    legal = night.answers.to_list()
    return {names.moves[move]: why_not(night, move) for move in in_sight if move not in legal}
