"""What each legal move does, in whole sentences. No two labels of one question are alike."""

from gamenight.common.text import counted, listed
from gamenight.games.drop_bears.pack.card_text import reward_text
from gamenight.games.drop_bears.rules import (
    actions,
    attacks,
    cards,
    costs,
    dice,
    icons,
    panic,
    powers,
    solo,
    terms,
    tiles,
    trades,
)
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.components import Power
from gamenight.games.drop_bears.rules.effects import flow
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
}
_GAITS = {terms.RUNNING: "Run", terms.SNEAKING: "Sneak"}
_HELPFUL_ICONS = {
    terms.BACKPACK_ICON: "a Backpack",
    terms.REPRIEVE_ICON: "a Reprieve",
    terms.SEARCH_ICON: "a Search icon",
    terms.CAMPFIRE_ICON: "a campfire",
}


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
            return f"{_action_and_cost(step, move)}: {_action_effect(night, move, details)}."
        case "end":
            return "End your turn."
        case "ability" if target:
            variants = camper.profile.abilities[move - numbers.PLAN_ABILITY]
            return f"Program ability {target.upper()}. {' Or '.join(map(_in_full, variants))}"
        case "ability":
            return f"Use {_in_full(powers.power_for(night, camper, move))}"
        case "play":
            return f"Play {_in_full(powers.power_for(night, camper, move))}"
        case "combine":
            return f"Combine cards to make {_in_full(powers.power_for(night, camper, move))}"
        case "discard" | "give" | "take" as verb:
            rules = names.card_rules[night.box.card_named(move)]
            return f"{verb.title()} {target}, which says: {rules}"
        case "trade":
            return "Trade cards with a Camper on this tile, for free."
        case "accept":
            return "Accept, and swap the cards."
        case "go" if isinstance(step, panic.Steer):
            return f"Run {DIRECTION_NAMES[move - numbers.GO]}."
        case "die" | "number":
            return f"Choose the {target}."
        case "hand":
            return f"{night.box.hand_steps[move - night.box.moves.hand].text}."
        case "go" | "explore":
            return _step(night, names, move)
        case "place":
            return _placement(night, names, move)
        case "reprieve":
            relief = min(camper.hr, icons.REPRIEVE_RELIEF)
            return f"Use up the Reprieve, and lower your HR by {relief}."
        case "reroll":
            cost = "free" if isinstance(step, dice.FreeReroll) else f"{dice.REROLL_COST} SP"
            die = f"a {target}" if target else "the die"
            return f"Re-roll {die} for {cost}. The new result stands."
        case "escape" | "option":
            return _option(night, option_number(move))
        case "camper":
            return _camper(night, names, move)
        case "wake":
            needs, reward = actions.WAKING_NEEDS, actions.WAKING_REWARD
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
        case "done":
            return "Offer the trade. The other Camper may accept or refuse."
        case "pass":
            return _PASSING.get(type(step), "Do nothing.")


def _in_full(power: Power) -> str:
    return f"{power.name}. {power.text}"


def _action_and_cost(step: PendingStep, action: int) -> str:
    name = terms.ACTIONS[action].title()
    if isinstance(step, actions.FreeAction):
        return f"{name} for free"
    paid = f"{name} for {actions.cost_of(action)} AP"
    return f"Program {paid}" if isinstance(step, solo.Program) else paid


def _action_effect(night: Night, action: int, details: DropBearsMoveDetails) -> str:
    camper = night.decider()
    match action:
        case terms.SCOUT:
            return "step onto a known tile or a new one"
        case terms.RUN:
            return "take two steps, on which Dangerous Terrain wounds you"
        case terms.REST:
            return f"lower your HR by {details['relief']}"
        case terms.HEAL:
            return f"remove {counted(details['relief'], 'wound')}"
        case terms.SEARCH:
            return (
                "draw a card"
                if cards.room_for(night, camper)
                else "discard a card, and draw another"
            )
    return _endeavour(night, camper.tile) or "work on a tile, or wake a sleeper"


def _endeavour(night: Night, tile: int) -> str:
    """What is left to do of a tile's Endeavour, as a clause. It is empty if nothing is."""
    printed, values = night.box.tiles[tile], night.map.uncovered_values(tile)
    if not values:
        return ""
    rolls = listed(f"{value}+" for value in values)
    return f"roll {rolls} to earn {reward_text(printed.sp, printed.cards)}"


def _with_its_benefits(sentence: str, night: Night, tile: int) -> str:
    """A sentence about a tile, followed by any about what that tile offers."""
    if helpful := [words for icon, words in _HELPFUL_ICONS.items() if night.map.icons(tile, icon)]:
        sentence += f" It has {listed(helpful)}."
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
    return _with_its_benefits(f"Lay {names.tiles[tile]} to the {side}.", night, tile)


def _tile(night: Night, names: DropBearsNames, tile: int) -> str:
    name = names.tiles[tile]
    match night.stack[-1]:
        case actions.Endeavour():
            return f"Work at {name}: {_endeavour(night, tile)}."
        case panic.ChooseOrigin():
            return f"Set out from {name}, and take one step the way that the die shows."
        case tiles.ReorderTiles():
            return _with_its_benefits(f"Put {name} next on the stack.", night, tile)
    return _with_its_benefits(f"Choose {name}.", night, tile)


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
            return [f"Choose this: {', '.join(e.text for e in branch)}." for branch in branches]
        case solo.PerformToken():
            return [f"Use {_in_full(variant)}" for variant in step.variants(night)]
        case attacks.OfferEscape():
            return [f"Escape, and pay {cost.text}." for cost in costs_on_offer(night)]
    return [f"Pay {cost.text}." for cost in costs_on_offer(night)]
