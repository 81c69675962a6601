"""What each legal move does, in whole sentences. No two labels of one question are alike."""

from gamenight.common.text import capitalised, counted, listed
from gamenight.games.drop_bears.pack.card_text import reward_text
from gamenight.games.drop_bears.pack.words import FACE_NAMES, ICON_NAMES
from gamenight.games.drop_bears.rules import (
    actions,
    attacks,
    bears,
    cards,
    costs,
    dice,
    icons,
    modifiers,
    panic,
    powers,
    reactions,
    solo,
    stats,
    terms,
    tiles,
    timings,
    trades,
)
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.components import Cost, Power
from gamenight.games.drop_bears.rules.effects import flow
from gamenight.games.drop_bears.rules.effects.by_hand import SettleByHand
from gamenight.games.drop_bears.rules.effects.cards import DECK, MoveCard
from gamenight.games.drop_bears.rules.effects.dice import ChooseDie
from gamenight.games.drop_bears.rules.effects.movement import PushBear
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.view.moves import costs_on_offer, option_number
from gamenight.games.drop_bears.view.names import DIRECTION_NAMES, DropBearsNames
from gamenight.games.drop_bears.view.types import DropBearsMoveDetails
from gamenight.games.drop_bears.view.warnings import damage_sentences, warning_sentences

_PASSING: dict[type[PendingStep], str] = {
    icons.Reprieve: "Leave the Reprieve for later.",
    cards.PickCards: "Take no more cards.",
    attacks.OfferEscape: "Stay, and face the attack.",
    trades.ProposeTrade: "Call the trade off.",
    trades.AnswerTrade: "Refuse, and keep your cards.",
    dice.FreeReroll: "Let the dice stand.",
    actions.FreeAction: "Take no free action.",
    cards.DiscardCard: "Keep your cards, and draw nothing.",
    flow.Pick: "Choose no more.",
}
_GAITS = {terms.RUNNING: "Run", terms.SNEAKING: "Sneak"}
_HELPFUL_ICONS = {
    terms.BACKPACK_ICON: "a Backpack",
    terms.REPRIEVE_ICON: "a Reprieve",
    terms.SEARCH_ICON: "a Search icon",
    terms.CAMPFIRE_ICON: "a campfire",
}
_HARMFUL_ICONS = (terms.HR_ICON, terms.TERRAIN_ICON, terms.HOSTILE_ICON)


def label(night: Night, names: DropBearsNames, move: int, details: DropBearsMoveDetails) -> str:
    """What a legal move does, and then what it risks."""
    risks, verb = details["risks"], details["verb"]
    sentences = [_what_it_does(night, names, move, details)]
    sentences += damage_sentences(risks) + warning_sentences(risks)
    for risk in details["risks"]:
        if risk["kind"] == "in-reach":
            # This is said of the tile, because the Camper may move on before the Bears act.
            tile = "this tile" if verb == "end" else "that tile"
            sentences.append(f"{listed(risk['bears'])} can reach {tile}.")
    return " ".join(sentences)


def _what_it_does(
    night: Night, names: DropBearsNames, move: int, details: DropBearsMoveDetails
) -> str:
    step, camper, target = night.stack[-1], night.decider(), details["target"]
    match details["verb"]:
        case "scout" | "run" | "rest" | "search" | "endeavour" | "heal":
            cost = _action_and_cost(step, move, details["ap"])
            return f"{cost}: {_action_effect(night, move, details)}."
        case "end":
            return "End your turn."
        case "ability" if target:
            variants = camper.profile.abilities[move - numbers.PLAN_ABILITY]
            forms = " Or ".join(_in_full(night, each) for each in variants)
            return f"Program ability {target.upper()}. {forms}"
        case "ability":
            return f"Use {_in_full(night, powers.power_for(night, camper, move))}"
        case "play":
            return f"Play {_in_full(night, powers.power_for(night, camper, move))}"
        case "combine":
            return f"Combine cards to make {_in_full(night, powers.power_for(night, camper, move))}"
        case "discard" if isinstance(step, MoveCard) and step.effect.into == DECK:
            rules = names.card_rules[night.box.card_named(move)]
            return f"Shuffle {target} into the deck. It says: {rules}"
        case "discard" | "give" | "take" as verb:
            rules = names.card_rules[night.box.card_named(move)]
            return f"{verb.title()} {target}, which says: {rules}"
        case "trade":
            reach = modifiers.value(night, camper, stats.TRADE_RANGE)
            where = f"within {counted(reach, 'tile')}" if reach > 0 else "on this tile"
            return f"Trade cards with a Camper {where}, for free."
        case "accept":
            return "Accept, and swap the cards."
        case "go" if isinstance(step, panic.Steer):
            onto = night.map.beside(camper.tile, move - numbers.GO)
            way = DIRECTION_NAMES[move - numbers.GO]
            if onto == terms.NO_TILE:
                return f"Run {way}, where no tile lies yet."
            danger = ", where there is a Bear" if night.has_bear(onto) else ""
            return f"Run {way}, onto {names.tiles[onto]}{danger}."
        case "die":
            assert isinstance(step, ChooseDie)
            return f"Turn a {target} to a {FACE_NAMES[terms.FACES[step.effect.into]]}."
        case "number":
            way = DIRECTION_NAMES[move - numbers.NUMBER]
            return (
                f"Turn the die to {target}{'' if night.roll.is_a_test() else f', which is {way}'}."
            )
        case "hand":
            return f"{capitalised(night.box.hand_steps[move - night.box.moves.hand].text)}."
        case "go" | "explore":
            return _step(night, names, move)
        case "place":
            return _placement(night, names, move)
        case "reprieve":
            relief = modifiers.value(night, camper, stats.REPRIEVE, icons.REPRIEVE_RELIEF)
            return f"Use up the Reprieve, and lower your HR by {max(min(camper.hr, relief), 0)}."
        case "reroll":
            points = (
                0 if isinstance(step, dice.FreeReroll) else reactions.reroll_cost(night, camper)
            )
            cost = f"{points} SP" if points else "free"
            die = f"a {target}" if target else "the die"
            return f"Re-roll {die} for {cost}. The new result stands."
        case "escape" | "option":
            return _option(night, option_number(move))
        case "camper":
            return _camper(night, names, move)
        case "wake":
            needs, reward = _needed(night, actions.WAKING_NEEDS), actions.WAKING_REWARD
            return f"Roll {needs}+ to wake {target}, and earn {reward} SP."
        case "bear":
            profile = move - night.box.moves.bear
            (bear,) = [bear for bear in night.bears if bear.profile.number == profile]
            where = "in the trees" if bear.tile == IN_THE_TREES else f"at {names.tiles[bear.tile]}"
            return f"Choose {target}, which is {where}."
        case "tile":
            return _tile(night, names, move - night.box.moves.tile)
        case "done" if isinstance(step, solo.Program):
            return "Run the program."
        case "done" if isinstance(step, SettleByHand):
            return f"Finish, since {step.aim.use.power.name} is settled."
        case "done":
            return "Offer the trade. The other Camper may accept or refuse."
        case "pass" if (
            isinstance(step, reactions.React) and step.window.timing is timings.ROLL.after
        ):
            return "Let the die stand." if night.roll.dice == 1 else "Let the dice stand."
        case "pass" if isinstance(step, SettleByHand | bears.SettlePriority):
            other = step.next_to_ask(night)
            assert other is not None
            return f"Let {names.of(other)} settle it."
        case "pass":
            return _PASSING.get(type(step), "Do nothing.")


def _in_full(night: Night, power: Power) -> str:
    changes = (_changed_price(night, cost) for cost in power.costs)
    return f"{power.name}. {power.text}{next(filter(None, changes), '')}"


def _changed_price(night: Night, cost: Cost) -> str:
    """A further sentence, if an effect has changed the Survival Points of a cost."""
    points = costs.points_for(night, night.decider(), cost)
    return "" if points == cost.sp else f" An effect makes that {points} SP, and not {cost.sp}."


def _action_and_cost(step: PendingStep, action: int, ap: int) -> str:
    paid = f"{terms.ACTIONS[action].title()} for {f'{ap} AP' if ap else 'free'}"
    return f"Program {paid}" if isinstance(step, solo.Program) else paid


def _action_effect(night: Night, action: int, details: DropBearsMoveDetails) -> str:
    camper = night.decider()
    match action:
        case terms.SCOUT:
            steps = max(modifiers.value(night, camper, stats.SCOUT_STEPS, 1), 0)
            if steps == 1:
                return "step onto a known tile or a new one"
            return f"take {counted(steps, 'step')}"
        case terms.RUN:
            steps = max(modifiers.value(night, camper, stats.RUN_STEPS, actions.RUN_STEPS), 0)
            return f"take {counted(steps, 'step')}, on which Dangerous Terrain wounds you"
        case terms.REST if details["relief"]:
            return f"lower your HR by {details['relief']}"
        case terms.REST:
            return "it does nothing" + ("" if camper.hr else ", because your HR is already 0")
        case terms.HEAL if details["relief"]:
            return f"remove {counted(details['relief'], 'wound')}"
        case terms.HEAL:
            return "it does nothing" + ("" if camper.wounds else ", because you have no wounds")
        case terms.SEARCH:
            draws = max(modifiers.value(night, camper, stats.SEARCH_DRAWS, 1), 0)
            drawn = "a card" if draws == 1 else counted(draws, "card")
            room = "" if cards.room_for(night, camper) else ", but you must discard to make room"
            return f"draw {drawn}{room}"
    return _endeavour(night, camper.tile) or "work on a tile, or wake a sleeper"


def _needed(night: Night, value: int) -> int:
    """What the die must show to meet a value, with the deciding Camper's bonus."""
    return max(value - modifiers.value(night, night.decider(), stats.ENDEAVOUR), 1)


def _endeavour(night: Night, tile: int) -> str:
    """What is left to do of a tile's Endeavour, as a clause. It is empty if nothing is."""
    printed, values = night.box.tiles[tile], night.map.uncovered_values(tile)
    if not values:
        return ""
    rolls = listed(f"{_needed(night, value)}+" for value in values)
    points = max(modifiers.value(night, night.decider(), stats.REWARD, printed.sp), 0)
    return f"roll {rolls} to earn {reward_text(points, printed.cards) or 'nothing'}"


def _with_its_benefits(sentence: str, night: Night, tile: int, and_harms: bool = False) -> str:
    """A sentence about a tile, followed by any about what that tile offers.

    Where somebody enters the tile, its harms are among the move's risks instead.
    """
    has = [words for icon, words in _HELPFUL_ICONS.items() if night.map.icons(tile, icon)]
    for icon in _HARMFUL_ICONS if and_harms else ():
        if count := night.map.icons(tile, icon):
            has.append(counted(count, f"{ICON_NAMES[terms.ICONS[icon]]} icon"))
    if has:
        sentence += f" It has {listed(has)}."
    if endeavour := _endeavour(night, tile):
        sentence += f" For its Endeavour, {endeavour}."
    return sentence


def _step(night: Night, names: DropBearsNames, move: int) -> str:
    step, tile_map = night.stack[-1], night.map
    assert isinstance(step, tiles.Walk)
    verb = _GAITS.get(step.gait, "Step")
    if move != numbers.EXPLORE:
        direction = move - numbers.GO
        tile = tile_map.beside(night.decider().tile, direction)
        sentence = f"{verb} {DIRECTION_NAMES[direction]} to {names.tiles[tile]}."
        return _with_its_benefits(sentence, night, tile)
    if not tile_map.peeked:
        return f"Draw a new tile, choose its side, and {verb.lower()} onto it."
    tile = tile_map.peeked[0]
    sentence = f"Draw {names.tiles[tile]}, choose its side, and {verb.lower()} onto it."
    return _with_its_benefits(sentence, night, tile)


def _placement(night: Night, names: DropBearsNames, move: int) -> str:
    tile, side = night.map.revealed, DIRECTION_NAMES[move - numbers.PLACE]
    step = night.stack[-1]
    is_only_laid = isinstance(step, tiles.PlaceTile) and step.gait == terms.NOTHING
    return _with_its_benefits(f"Lay {names.tiles[tile]} to the {side}.", night, tile, is_only_laid)


def _tile(night: Night, names: DropBearsNames, tile: int) -> str:
    name = names.tiles[tile]
    match night.stack[-1]:
        case actions.Endeavour():
            return f"Work at {name}: {_endeavour(night, tile)}."
        case panic.ChooseOrigin():
            return f"Set out from {name}, and take one step the way that the die shows."
        case tiles.ReorderTiles():
            return _with_its_benefits(f"Put {name} next on the stack.", night, tile, True)
        case PushBear(bear=bear):
            return f"Move {names.of_bear(night.bears[bear])} to {name}."
    return _with_its_benefits(f"Choose {name}.", night, tile, True)


def _camper(night: Night, names: DropBearsNames, move: int) -> str:
    profile = move - night.box.moves.camper
    name = names.profiles[profile]
    for sleeper in night.sleepers:
        if sleeper.profile.number == profile:
            return f"Choose {name}, who is unconscious at {names.tiles[sleeper.tile]}."
    match night.stack[-1]:
        case trades.ChoosePartner():
            doing = "Trade with"
        case costs.WoundAnother(wounds=wounds):
            doing = f"Give {counted(wounds, 'wound')} to"
        case _:
            doing = "Choose"
    camper = night.camper_named(move)
    has = [counted(camper.wounds, "wound"), f"{camper.hr} HR", counted(camper.cards.size, "card")]
    return f"{doing} {name}, who has {listed(has)}."


def _option(night: Night, number: int) -> str:
    """One cost, branch or variant. If a pack has two that read alike, they are numbered."""
    options = _options(night)
    text = options[number]
    return f"{text} This is option {number + 1}." if options.count(text) > 1 else text


def _options(night: Night) -> list[str]:
    step = night.stack[-1]
    match step:
        case flow.ChooseBranch():
            branches = (step.effect.then, step.effect.otherwise)
            clauses = (", and then ".join(each.text for each in branch) for branch in branches)
            return [f"{capitalised(clause or 'do nothing')}." for clause in clauses]
        case solo.PerformToken():
            return [f"Use {_in_full(night, variant)}" for variant in step.variants(night)]
        case attacks.OfferEscape():
            start = "Escape, and pay"
        case _:
            start = "Pay"
    return [f"{start} {cost.text}.{_changed_price(night, cost)}" for cost in costs_on_offer(night)]
