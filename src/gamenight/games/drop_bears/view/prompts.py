"""The question that each step asks, in whole sentences."""

from gamenight.common.text import capitalised, counted, listed, with_an_article
from gamenight.engine.bit_sets import set_of, size_of
from gamenight.games.drop_bears.pack.words import FACE_NAMES, card_noun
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
    terms,
    tiles,
    timings,
    trades,
    turn,
    using,
)
from gamenight.games.drop_bears.rules.effects import cards as moving
from gamenight.games.drop_bears.rules.effects import flow
from gamenight.games.drop_bears.rules.effects.by_hand import SettleByHand
from gamenight.games.drop_bears.rules.effects.dice import ChooseDie, ChooseNumber
from gamenight.games.drop_bears.rules.effects.movement import PushBear
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.view.attack import attack_sentences, attack_view
from gamenight.games.drop_bears.view.foresight import foresee
from gamenight.games.drop_bears.view.log import token_name
from gamenight.games.drop_bears.view.names import DropBearsNames
from gamenight.games.drop_bears.view.reactions import after_a_roll, situation
from gamenight.games.drop_bears.view.refusals import too_many_cards
from gamenight.games.drop_bears.view.risks import skips_in
from gamenight.games.drop_bears.view.sources import power_behind
from gamenight.games.drop_bears.view.types import MoveVerb
from gamenight.games.drop_bears.view.warnings import warning_sentences

# The questions that need only the name of the Camper who decides.
_QUESTIONS: dict[type[PendingStep], str] = {
    icons.Reprieve: "{who} has found a Reprieve. Take it?",
    tiles.ReorderTiles: "{who} has seen the top of the stack. Which tile comes next?",
    cards.PickCards: "Which card does {who} take?",
    cards.RecoverCard: "Which card does {who} take from the discards?",
    actions.FreeAction: "{who} has a free action. Take it?",
    actions.Endeavour: "Which Endeavour does {who} attempt?",
    panic.ChooseOrigin: "Where does {who} set out from?",
    trades.ChoosePartner: "Who does {who} trade with?",
    panic.Steer: "{who} panics, but may choose which way to run. Which way?",
}
_REACTIONS: dict[MoveVerb, str] = {
    "play": "play a card",
    "combine": "combine cards",
    "ability": "use an ability",
}
_KINDS = {
    terms.CAMPERS: "Camper",
    terms.BEARS: "Bear",
    terms.SLEEPERS: "unconscious Camper",
    terms.TILES: "tile",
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
            told = situation(night, names, step.window)
            return " ".join([*told, _reactions(night, names, step.window)])
        case dice.FreeReroll():
            return " ".join([*after_a_roll(night, names), f"Does {who} re-roll for free?"])
        case attacks.OfferEscape():
            return " ".join([*attack_sentences(night, names), f"Does {who} Escape?"])
        case bears.SettlePriority():
            bear = night.bears[night.hunt.bear]
            rule = names.reason(bear.profile.number, step.priority)
            return f"{names.of_bear(bear)} hunts by this rule: {rule}. Whom does it pick?"
        case cards.DiscardCard():
            return _discard(night, step, who)
        case cards.GiveCard():
            return f"Which card does {who} give to {names.of(night.campers[step.to])}?"
        case costs.WoundAnother():
            return (
                f"{who} pays by giving another Camper {counted(step.wounds, 'wound')}. Which one?"
            )
        case ChooseDie():
            into = with_an_article(FACE_NAMES[terms.FACES[step.effect.into]])
            return f"Which die does {who} turn to {into}?"
        case ChooseNumber():
            return f"The die shows {night.roll.pips()}. Which number does {who} turn it to?"
        case trades.ProposeTrade():
            return _proposal(night, names, step)
        case trades.AnswerTrade():
            return f"In this trade, {_trade(night, names, step.proposal)}. Does {who} accept?"
        case solo.Program():
            return _program(night, step, who)
        case solo.PerformToken():
            return f"Which form of {token_name(step.token)} does {who} use?"
    if type(step) in _QUESTIONS:
        return _QUESTIONS[type(step)].format(who=who)
    return _for_a_power(night, names, who)


def brief_prompt(night: Night, names: DropBearsNames) -> str | None:
    """A long prompt in short, for a table that draws the attack, program, trade or card itself."""
    step, who = night.stack[-1], names.of(night.decider())
    match step:
        case solo.Program() if step.tokens:
            return f"Program the turn for {who}. What comes next?"
        case trades.ProposeTrade():
            return f"{who} is building a trade with {names.of(night.campers[step.partner])}."
        case trades.AnswerTrade():
            proposer = names.of(night.campers[step.proposal.who])
            return f"{proposer} offers this trade. Does {who} accept?"
        case SettleByHand():
            return f"{who} is settling {step.aim.use.power.name} by hand. What is the next step?"
        case attacks.OfferEscape():
            question = f"Does {who} Escape?"
        case dice.FreeReroll() if night.roll.purpose == dice.FOR_ATTACK:
            question = f"Does {who} re-roll for free?"
        case reactions.React() if _is_about_the_attack(night, step.window):
            question = _reactions(night, names, step.window)
        case _:
            return None
    attack = attack_view(night, names)
    if attack is None:
        return None
    victims = listed(names.of(night.campers[each["camper"]]) for each in attack["victims"])
    return f"{names.of_bear(night.bears[attack['bear']])} attacks {victims}. {question}"


def _is_about_the_attack(night: Night, window: reactions.ReactionWindow) -> bool:
    is_about_dice = window.timing in (timings.ROLL.after, timings.DAMAGE.before)
    is_its_roll = is_about_dice and night.roll.purpose == dice.FOR_ATTACK
    return is_its_roll or window.timing is timings.ATTACK.before


def _for_a_power(night: Night, names: DropBearsNames, who: str) -> str:
    """A question that a card or an ability asks. It names that, and the effect."""
    step, power = night.stack[-1], power_behind(night)
    source = power.name if power else "this"
    match step:
        case using.ChooseTarget():
            kind = _KINDS[terms.KIND_OF_TARGET[step.power.target]]
            return f"{who} is using {source}. On which {kind}?"
        case costs.ChooseCost():
            return f"How does {who} pay for {source}?"
        case flow.ChooseBranch():
            return f"{source} offers a choice. Which does {who} take?"
        case flow.Pick():
            return _pick(step, source, who)
        case PushBear():
            bear = names.of_bear(night.bears[step.bear])
            return f"{source} moves {bear}. Onto which tile does {who} move it?"
        case moving.MoveCard():
            return f"{source} moves a card {_route(night, names, step)}. Which does {who} choose?"
    assert isinstance(step, SettleByHand)
    wording, left = step.aim.use.power.text, counted(step.steps_left, "more step")
    return f"{who} is settling {source} by hand, and may take {left}. It says: {wording}"


def _pick(step: flow.Pick, source: str, who: str) -> str:
    selector = step.effect.selector
    kind, left = _KINDS[selector.kind], selector.chosen - size_of(step.picked)
    if step.picked:
        question = f"{who} may choose {counted(left, f'more {kind}')}. Which one?"
    elif step.effect.is_goal:
        question = f"Which {kind} does {who} choose for the move?"
    else:
        question = f"Which {kind} does {who} choose{' first' if left > 1 else ''}?"
    effect = step.effect.text.rstrip(".")
    return f"{source}: {effect}. {question}" if effect else f"{source}. {question}"


def _route(night: Night, names: DropBearsNames, step: moving.MoveCard) -> str:
    def place(zone: int) -> str:
        if holder := step.holder(night, zone):
            return f"the inventory of {names.of(holder)}"
        piles = {moving.DECK: "the deck", moving.DISCARDS: "the discards"}
        return piles.get(zone, "an unconscious Camper")

    return f"from {place(step.effect.out_of)} to {place(step.effect.into)}"


def _discard(night: Night, step: cards.DiscardCard, who: str) -> str:
    if step.is_optional:
        return f"{who} can carry no more, and draws only after discarding a card. Which one?"
    holder = cards.holder_for(night, night.decider())
    if holder.cards.size > (limit := cards.limit_for(night, holder)):
        return f"{who} can now carry only {counted(limit, 'card')}. Which one is discarded?"
    card_type = None if step.card_type == terms.ANY_TYPE else terms.CARD_TYPES[step.card_type]
    return f"{who} must discard {with_an_article(card_noun(card_type))}. Which one?"


def _program(night: Night, step: solo.Program, who: str) -> str:
    if not step.tokens:
        under_a_bear = " A Bear is here, so the first action must be Scout or Run."
        rule = under_a_bear if step.must_leave(night) else ""
        return f"Program the turn for {who}.{rule} What comes first?"
    so_far = f"The program for {who} so far is {listed(map(token_name, step.tokens))}."
    skips = warning_sentences(list(skips_in(step.tokens, foresee(night))))
    return " ".join([so_far, *skips, "What comes next?"])


def _proposal(night: Night, names: DropBearsNames, step: trades.ProposeTrade) -> str:
    who, partner = names.of(night.decider()), names.of(night.campers[step.partner])
    if not step.given and not step.taken:
        return f"{who} is building a trade with {partner}. Which cards change hands?"
    so_far = f"{who} is building a trade. So far, {_trade(night, names, step)}."
    why_not = too_many_cards(night, names, step)
    return f"{so_far} It cannot be offered yet, because {why_not}." if why_not else so_far


def _trade(night: Night, names: DropBearsNames, trade: trades.ProposeTrade) -> str:
    def side(camper: int, given: list[int]) -> str:
        what = listed(names.cards[card] for card in given) or "nothing"
        return f"{names.of(night.campers[camper])} gives {what}"

    return f"{side(trade.who, trade.given)}, and {side(trade.partner, trade.taken)}"


def _reactions(night: Night, names: DropBearsNames, window: reactions.ReactionWindow) -> str:
    """The question of whether to react. It names the Camper, unless all is about that Camper."""
    decider = night.decider()
    verbs = {names.verbs_and_targets[move][0] for move in night.answers.to_list()}
    options = [words for verb, words in _REACTIONS.items() if verb in verbs]
    if "reroll" in verbs:
        cost = reactions.reroll_cost(night, decider)
        options.insert(0, f"re-roll for {counted(cost, 'Survival Point') if cost else 'free'}")
    choices = listed(options, "or")
    is_a_test = window.timing is timings.ROLL.after and night.roll.is_a_test()
    if window.involved == set_of(decider.number) and not is_a_test:
        return f"{capitalised(choices)}?"
    return f"Does {names.of(decider)} {choices}?"
