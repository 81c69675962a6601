"""Why a move is not legal. Each reason is a clause, which follows the move's name."""

from gamenight.common.text import counted
from gamenight.games.drop_bears.rules import (
    attacks,
    cards,
    conditions,
    modifiers,
    powers,
    reactions,
    solo,
    stats,
    terms,
    tiles,
    timings,
    trades,
    turn,
)
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.aims import aim_of_a_camper
from gamenight.games.drop_bears.rules.components import Power
from gamenight.games.drop_bears.rules.effects.by_hand import SettleByHand
from gamenight.games.drop_bears.rules.map import DIRECTIONS
from gamenight.games.drop_bears.rules.moments import ANY_TIME, Moment
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.rules.terms import NO_TILE
from gamenight.games.drop_bears.view.names import DropBearsNames
from gamenight.games.drop_bears.view.obstacles import OBSTACLES

_FORBIDDEN = "an effect forbids it"
_TOO_MANY_FREE_ACTIONS = f"a turn allows only {powers.FREE_ACTION_GUARD} free actions"


def why_not(night: Night, move: int) -> str:
    """Why the Camper who decides may not make a move."""
    step, camper, first = night.stack[-1], night.decider(), night.box.moves
    is_a_power = move == numbers.ABILITY or first.play <= move < first.discard
    match step:
        case turn.TakeTurn() if move < terms.ACTION_COUNT:
            return OBSTACLES[turn.obstacle(night, camper, move)]
        case turn.TakeTurn() if move == numbers.END:
            return "both Action Points must be spent first"
        case turn.TakeTurn() if move == numbers.TRADE:
            if modifiers.value(night, camper, stats.NO_TRADE):
                return _FORBIDDEN
            if night.free_actions >= powers.FREE_ACTION_GUARD:
                return _TOO_MANY_FREE_ACTIONS
            return "it takes another Camper on this tile, and a card to swap"
        case turn.TakeTurn() if is_a_power:
            return _why_not_used(
                night, powers.power_for(night, camper, move), timings.OWN_TURN, ANY_TIME
            )
        case reactions.React() if is_a_power:
            power, window = powers.power_for(night, camper, move), step.window
            return _why_not_used(night, power, window.timing, window.moment)
        case reactions.React() if numbers.REROLL_D6 <= move < numbers.ESCAPE:
            return _why_not_rerolled(night, step.window)
        case attacks.OfferEscape() if numbers.ESCAPE <= move < numbers.OPTION:
            is_a_price = move - numbers.ESCAPE < len(night.bears[night.hunt.bear].profile.escape)
            return "you cannot pay that" if is_a_price else "this Bear has no such price"
        case tiles.Walk() if numbers.GO <= move < numbers.EXPLORE:
            onto = night.map.beside(camper.tile, move - numbers.GO)
            if onto == NO_TILE:
                return "no tile lies that way yet"
            return "a Bear is there" if night.has_bear(onto) else "the effect leads another way"
        case solo.Program() if terms.REST <= move < terms.ACTION_COUNT and step.must_leave(night):
            return "a Bear is here, so the first action must be Scout or Run"
        case solo.Program() if move == first.done:
            return "it must spend all its Action Points first"
        case trades.ProposeTrade() if move == first.done:
            is_empty = step.overloaded(night) is None
            return (
                "no card is in the trade yet" if is_empty else "somebody would hold too many cards"
            )
        case SettleByHand() if first.hand <= move < first.tile:
            return "it could do nothing now"
        case solo.Program() if move < numbers.TRADE:
            return (
                f"five tokens at most must spend exactly {night.turn.ap} AP, on different actions"
            )
    return "it is no answer to this question"


def too_many_cards(night: Night, names: DropBearsNames, trade: trades.ProposeTrade) -> str:
    """Why a trade is too much for one of its Campers to carry. It is empty if it is not."""
    camper = trade.overloaded(night)
    if camper is None:
        return ""
    held = counted(camper.cards.size + abs(len(trade.given) - len(trade.taken)), "card")
    return (
        f"{names.of(camper)} would hold {held}, and can carry only {cards.limit_for(night, camper)}"
    )


def _why_not_rerolled(night: Night, window: reactions.ReactionWindow) -> str:
    camper = night.decider()
    if window.timing is not timings.ROLL.after or not camper.is_in(window.involved):
        return "no roll affects you now"
    if modifiers.value(night, camper, stats.NO_REROLL):
        return _FORBIDDEN
    if camper.sp < reactions.reroll_cost(night, camper):
        return "you cannot pay for it"
    return "no such die can still be re-rolled"


def _why_not_used(night: Night, power: Power, timing: timings.Timing, moment: Moment) -> str:
    camper = night.decider()
    if power.parts and camper.sets_of(power) == 0:
        return "you do not hold it"
    if not power.effects:
        return "it works only when combined"
    if power.is_automatic or power.timing is timings.PASSIVE:
        return "it works by itself while you hold it"
    if modifiers.value(night, camper, stats.NO_CARDS if power.parts else stats.NO_ABILITY):
        return _FORBIDDEN
    if not power.parts and night.turn.actor != camper.number:
        return "an ability is used only in its Camper's own turn"
    if night.free_actions >= powers.FREE_ACTION_GUARD:
        return _TOO_MANY_FREE_ACTIONS
    if power.timing != timing or camper.has_panicked:
        return "it cannot be used at this moment"
    if not powers.can_afford(night, camper, power):
        return "you cannot pay for it"
    if not powers.has_a_use_left(night, camper, power):
        return "it has no use left this round"
    if not conditions.holds(night, aim_of_a_camper(camper, power, moment), power.when):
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
    if isinstance(step, solo.Program | trades.ProposeTrade):
        in_sight.append(night.box.moves.done)
    legal = night.answers.to_list()
    reasons = {names.moves[move]: why_not(night, move) for move in in_sight if move not in legal}
    if isinstance(step, trades.ProposeTrade) and (why := too_many_cards(night, names, step)):
        reasons[names.moves[night.box.moves.done]] = why
    return reasons
