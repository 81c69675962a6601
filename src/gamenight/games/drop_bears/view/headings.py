"""A whole move in a player's words, such as "Run north, then south-east", for hints and reviews."""

from collections.abc import Sequence
from itertools import pairwise

from gamenight.common.text import capitalised, listed
from gamenight.games.drop_bears.rules import (
    actions,
    attacks,
    bears,
    cards,
    costs,
    dice,
    icons,
    panic,
    powers,
    reactions,
    solo,
    terms,
    tiles,
    trades,
    using,
)
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.effects import by_hand, flow
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.view.log import token_name
from gamenight.games.drop_bears.view.moves import costs_on_offer, option_number
from gamenight.games.drop_bears.view.names import DIRECTION_NAMES, DropBearsNames

Part = tuple[Night, int]

# The questions that only settle the details of what was just chosen.
_DETAILS = (
    tiles.Walk,
    actions.Endeavour,
    using.ChooseTarget,
    costs.ChooseCost,
    costs.WoundAnother,
    flow.ChooseBranch,
    flow.Pick,
    trades.ChoosePartner,
    trades.ProposeTrade,
)
_DECLINING: dict[type[PendingStep], str] = {
    icons.Reprieve: "leave the Reprieve",
    cards.PickCards: "take no more cards",
    cards.DiscardCard: "discard nothing",
    actions.FreeAction: "take no free action",
    attacks.OfferEscape: "stay and face the attack",
    trades.ProposeTrade: "call the trade off",
    trades.AnswerTrade: "refuse the trade",
    dice.FreeReroll: "keep the roll",
    by_hand.SettleByHand: "let the next player settle it",
    bears.SettlePriority: "let the next player say",
}


def continues_the_move(before: Night, after: Night) -> bool:
    asked, step = before.stack[-1], after.stack[-1]
    if isinstance(asked, solo.Program):
        return isinstance(step, solo.Program) and bool(step.tokens)
    if step.who != asked.who or after.phase != before.phase:
        return False
    return isinstance(step, _DETAILS) and not isinstance(asked, by_hand.SettleByHand)


def situation(night: Night, names: DropBearsNames) -> str:
    when = f"Phase {night.phase}" if night.phase else "The set-up"
    return f"{when}, {names.of(night.decider())}"


def heading(parts: Sequence[Part], names: DropBearsNames) -> str:
    night, first = parts[0]
    if isinstance(night.stack[-1], solo.Program):
        tokens = [token_name(move) for _, move in parts if move != night.box.moves.done]
        return f"Program {', then '.join(tokens)}" if tokens else "Start the program"
    words = capitalised(_clause(night, first, names))
    for previous, (night, move) in pairwise(parts):
        words += _detail(previous, night, move, names)
    return words


def _detail(previous: Part, night: Night, move: int, names: DropBearsNames) -> str:
    """The words that a later part adds to the heading."""
    step, (earlier, earlier_move) = night.stack[-1], previous
    _, target = names.verbs_and_targets[move]
    match step:
        case tiles.Walk() if earlier_move in (terms.SCOUT, terms.RUN):
            return f" {_way(night, move, names)}"
        case tiles.Walk() if isinstance(earlier.stack[-1], tiles.Walk):
            return f", then {_way(night, move, names)}"
        case using.ChooseTarget():
            return f" on {target}"
        case trades.ChoosePartner():
            return f" with {target}"
        case trades.ProposeTrade() if earlier_move == numbers.TRADE:  # with the only partner
            partner = names.of(night.campers[step.partner])
            return f" with {partner}, and {_clause(night, move, names)}"
        case trades.ProposeTrade() if move == night.box.moves.done:
            return ""
    return f", and {_clause(night, move, names)}"


def _way(night: Night, move: int, names: DropBearsNames) -> str:
    if move == numbers.EXPLORE:
        return "onto a new tile"
    tile = night.map.beside(night.decider().tile, move - numbers.GO)
    return f"{DIRECTION_NAMES[move - numbers.GO]} to {names.tiles[tile]}"


def _clause(night: Night, move: int, names: DropBearsNames) -> str:
    """One move, in words that could begin a sentence."""
    step = night.stack[-1]
    verb, target = names.verbs_and_targets[move]
    match verb, step:
        case "go" | "explore", tiles.Walk(gait=gait):
            return f"{'run' if gait == terms.RUNNING else 'step'} {_way(night, move, names)}"
        case "go", panic.Steer():
            return f"run {DIRECTION_NAMES[move - numbers.GO]}"
        case "place", _:
            side = DIRECTION_NAMES[move - numbers.PLACE]
            return f"lay {names.tiles[night.map.revealed]} to the {side}"
        case "end", _:
            return "end the turn"
        case "ability", _:
            return f"use {powers.power_for(night, night.decider(), move).name}"
        case "escape", _:
            return f"escape for {costs_on_offer(night)[option_number(move)].text}"
        case "option", costs.ChooseCost():
            return f"pay {costs_on_offer(night)[option_number(move)].text}"
        case "option", solo.PerformToken():
            return f"use {step.variants(night)[option_number(move)].name}"
        case "option", flow.ChooseBranch():
            effects = listed(effect.text for effect in step.branch(move))
            return f"choose this: {effects}" if effects else "do without it"
        case "reprieve", _:
            return "take the Reprieve"
        case "reroll", _:
            return f"re-roll a {target}" if target else "re-roll the die"
        case "accept", _:
            return "accept the trade"
        case "done", trades.ProposeTrade():
            return _offer(step, names)
        case "done", _:
            return "finish settling it"
        case "pass", reactions.React():
            return "keep the roll" if _may_reroll(night, names) else "play nothing"
        case "pass", _:
            return _DECLINING.get(type(step), "do nothing")
        case "hand", _:
            return night.box.hand_steps[move - night.box.moves.hand].text
        case "camper", trades.ChoosePartner():
            return f"trade with {target}"
        case "camper", costs.WoundAnother():
            return f"wound {target}"
        case "tile", actions.Endeavour():
            return f"work at {target}"
        case "tile", panic.ChooseOrigin():
            return f"set out from {target}"
        case "camper" | "bear" | "tile", _:
            return f"choose {target}"
        case "die", _:
            return f"turn a {target}"
        case "number", _:
            return f"turn the die to {target}"
    return f"{verb} {target}" if target else verb


def _offer(trade: trades.ProposeTrade, names: DropBearsNames) -> str:
    given, taken = (
        listed(names.cards[card] for card in side) or "nothing"
        for side in (trade.given, trade.taken)
    )
    return f"offer {given} for {taken}"


def _may_reroll(night: Night, names: DropBearsNames) -> bool:
    return any(names.verbs_and_targets[move][0] == "reroll" for move in night.answers.to_list())
