"""The question that each step asks, in whole sentences."""

from gamenight.common.text import counted, listed
from gamenight.engine.bit_sets import set_of
from gamenight.games.drop_bears.pack.card_text import attack_dice_text
from gamenight.games.drop_bears.pack.words import capitalised
from gamenight.games.drop_bears.rules import (
    actions,
    attacks,
    bears,
    cards,
    costs,
    dice,
    icons,
    panic,
    reactions,
    solo,
    tiles,
    timings,
    trades,
    turn,
    using,
)
from gamenight.games.drop_bears.rules.effects import flow
from gamenight.games.drop_bears.rules.effects.by_hand import SettleByHand
from gamenight.games.drop_bears.rules.effects.cards import MoveCard
from gamenight.games.drop_bears.rules.effects.dice import ChooseDie, ChooseNumber
from gamenight.games.drop_bears.rules.effects.movement import PushBear
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import NO_TILE
from gamenight.games.drop_bears.view.log import face_names, token_name
from gamenight.games.drop_bears.view.names import DIRECTION_NAMES, DropBearsNames
from gamenight.games.drop_bears.view.types import MoveVerb

# The questions that need only the name of the Camper who decides.
_QUESTIONS: dict[type[PendingStep], str] = {
    icons.Reprieve: "{who} has found a Reprieve. Take it?",
    tiles.ReorderTiles: "{who} has seen the top of the stack. Which tile comes next?",
    cards.DiscardCard: "{who} must discard a card. Which one?",
    cards.PickCards: "Which card does {who} take?",
    cards.RecoverCard: "Which card does {who} take from the discards?",
    cards.GiveCard: "Which card does {who} give?",
    costs.ChooseCost: "How does {who} pay?",
    costs.WoundAnother: "{who} pays by wounding another Camper. Which one?",
    actions.FreeAction: "{who} has a free action. Take it?",
    actions.Endeavour: "Which Endeavour does {who} attempt?",
    flow.ChooseBranch: "Which effect does {who} choose?",
    panic.ChooseOrigin: "Where does {who} set out from?",
    trades.ChoosePartner: "Who does {who} trade with?",
    flow.Pick: "What does {who} choose?",
    MoveCard: "Which card does {who} move?",
    PushBear: "Where does {who} move the Bear?",
    panic.Steer: "{who} panics. Which way?",
    ChooseDie: "Which die does {who} turn?",
    ChooseNumber: "Which number does {who} turn the die to?",
    bears.SettlePriority: "{who} says whom the Bear picks. Who is it?",
    SettleByHand: "{who} is settling a card by hand. What is the next step?",
    solo.PerformToken: "Which form of the ability does {who} use?",
}
_REACTIONS: dict[MoveVerb, str] = {
    "reroll": f"re-roll for {counted(dice.REROLL_COST, 'Survival Point')}",
    "play": "play a card",
    "combine": "combine cards",
    "ability": "use an ability",
}


def prompt(night: Night, names: DropBearsNames) -> str:
    """What the Camper who decides is being asked."""
    step, who = night.stack[-1], names.of(night.decider())
    match step:
        case turn.TakeTurn():
            return f"{who} has the turn, with {counted(night.turn.ap, 'Action Point')} left."
        case tiles.Walk():
            return f"{who} has {counted(step.steps, 'step')} to take. Which way?"
        case tiles.PlaceTile():
            return f"{who} has drawn {names.tiles[night.map.revealed]}. On which side does it lie?"
        case reactions.React():
            return f"{_threat(night, names, step.window)} {_reactions(night, names, step.window)}"
        case dice.FreeReroll():
            return f"{_roll(night, names)} Does {who} re-roll for free?"
        case attacks.OfferEscape():
            strength = attack_dice_text(attacks.dice_in_attack(night))
            return f"{_hunter(night, names)} attacks {who} with {strength}. Escape?"
        case using.ChooseTarget():
            return f"{who} is using {step.power.name}. Choose its target."
        case trades.ProposeTrade():
            return f"{who} is building a trade. So far, {_trade(night, names, step)}."
        case trades.AnswerTrade():
            return f"In this trade, {_trade(night, names, step.proposal)}. Does {who} accept?"
        case solo.Program() if step.tokens:
            so_far = listed(map(token_name, step.tokens))
            return f"The program for {who} so far is {so_far}. What comes next?"
        case solo.Program():
            return f"Program the turn for {who}. What comes first?"
    return _QUESTIONS[type(step)].format(who=who)


def _listed_campers(night: Night, names: DropBearsNames, campers: int) -> str:
    return listed(names.of(camper) for camper in night.campers if camper.is_in(campers))


def _hunter(night: Night, names: DropBearsNames) -> str:
    return names.bears[night.bears[night.hunt.bear].profile.number]


def _trade(night: Night, names: DropBearsNames, trade: trades.ProposeTrade) -> str:
    def side(camper: int, given: list[int]) -> str:
        what = listed(names.cards[card] for card in given) or "nothing"
        return f"{names.of(night.campers[camper])} gives {what}"

    return f"{side(trade.who, trade.given)}, and {side(trade.partner, trade.taken)}"


def _roll(night: Night, names: DropBearsNames) -> str:
    """What the dice on the table mean."""
    roll = night.roll
    if not roll.is_d6():
        faces = listed(f"a {face}" for face in face_names(roll.faces, roll.dice)) or "nothing"
        return f"The dice against {_listed_campers(night, names, roll.affected)} show {faces}."
    if roll.is_a_test():
        return f"The die shows {roll.pips()}, and a success needs {max(roll.needed, 1)} or more."
    mover, way = night.first_of(roll.affected), DIRECTION_NAMES[roll.faces]
    moves = "run" if roll.purpose == dice.FOR_PANIC else "set out"
    onto = night.map.beside(mover.tile, roll.faces)
    if onto != NO_TILE:
        return f"{names.of(mover)} will {moves} {way}, onto {names.tiles[onto]}."
    if night.map.tiles_left():
        return f"{names.of(mover)} will {moves} {way}, onto a new tile."
    return f"{names.of(mover)} will stay put, because there is no tile to the {way}."


def _threat(night: Night, names: DropBearsNames, window: reactions.ReactionWindow) -> str:
    """What is about to happen, that a Camper may react to."""
    who = _listed_campers(night, names, window.involved)
    match window.timing:
        case timings.ROLL.after:
            return _roll(night, names)
        case timings.PANIC.before:
            return f"{who} will panic."
        case timings.DAMAGE.before:
            return _coming_damage(night, names, window.involved)
        case timings.TARGETING.before:
            return f"{_hunter(night, names)} has picked {who}."
        case timings.ATTACK.before:
            return f"{_hunter(night, names)} attacks {who}."
    return f"It is {window.timing.name}."


def _coming_damage(night: Night, names: DropBearsNames, campers: int) -> str:
    """What each of a set of Campers is about to suffer. Those hurt alike share a sentence."""
    victims: dict[str, list[str]] = {}
    for camper in night.campers:
        if camper.is_in(campers):
            wounds, hr = camper.coming_wounds, camper.coming_hr
            parts = {counted(wounds, "wound"): wounds, f"+{hr} HR": hr}
            damage = listed(text for text, amount in parts.items() if amount > 0)
            victims.setdefault(damage, []).append(names.of(camper))
    return " ".join(f"{listed(who)} will suffer {damage}." for damage, who in victims.items())


def _reactions(night: Night, names: DropBearsNames, window: reactions.ReactionWindow) -> str:
    """The question of whether to react. It names the Camper, unless the threat has just done so."""
    verbs = {names.verbs_and_targets[move][0] for move in night.answers.to_list()}
    choices = listed((words for verb, words in _REACTIONS.items() if verb in verbs), "or")
    decider = night.decider()
    is_a_test = window.timing == timings.ROLL.after and night.roll.is_a_test()
    if window.involved == set_of(decider.number) and not is_a_test:
        return f"{capitalised(choices)}?"
    return f"Does {names.of(decider)} {choices}?"
