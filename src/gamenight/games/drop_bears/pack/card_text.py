"""The rules text of each component. It is made from the data, so that the two cannot disagree."""

from collections.abc import Iterable, Sequence
from typing import Literal

from gamenight.common.text import counted, listed, slug
from gamenight.games.drop_bears.pack.effects import BearAbility, Effect, Price, PrintedPower, When
from gamenight.games.drop_bears.pack.schema import Combination, HeldPower, UtilityCard

ICON_NAMES = {
    "backpack": "Backpack",
    "reprieve": "Reprieve",
    "hr": "Heart Rate",
    "terrain": "Dangerous Terrain",
    "hostile": "Hostile Environment",
    "search": "Search",
    "campfire": "Campfire",
    "endeavour": "Endeavour",
}
FaceName = Literal["blank", "heart", "wound", "critical"]
FACE_NAMES: dict[str, FaceName] = {
    "blank": "blank",
    "hr": "heart",
    "wound": "wound",
    "critical": "critical",
}
_COUNTED = {"wounds": "Wounds", "hr": "HR", "sp": "SP", "cards": "cards", "company": "tile-mates"}
_TIMINGS = {
    "own-turn": "",
    "passive": "while held",
    "bear-targeted": "when a Bear picks its target",
    "before-attack": "before an attack",
    "after-roll": "after a roll",
    "before-damage": "before damage",
    "before-panic": "before a panic",
    "on-drop": "when it drops",
    "after-attack": "after its attack",
}
_DURATIONS = {None: "", "next-use": " next time", "turn": " this turn", "round": " this round"}
_GAITS = {"run": ", as if running", "sneak": ", past all harmful icons"}
_FIXED = {
    "wake": "wake them",
    "place-campfire": "light a campfire",
    "cover-value": "cover an Endeavour's highest value",
    "free-escape": "Escape for free",
    "retarget": "it must pick another",
    "to-trees": "it goes back to the trees",
    "cancel-panic": "HR drops just below panic",
}
_TO_CAMPERS = dict.fromkeys(("draw", "recover", "discard", "move", "ignore", "untargetable"), "")
_TO_CAMPERS |= dict.fromkeys(("adjust", "grant", "modify"), "get ")
_IN_BRACKETS = ("if", "roll")
_MODIFIED = {
    "endeavour": "{:+} to Endeavour rolls",
    "rest": "{:+} to what Rest does",
    "heal": "{:+} to what Heal does",
    "dice": "{:+} to a Bear's dice",
}


def attack_dice_text(count: int) -> str:
    return "1 Attack die" if count == 1 else f"{count} Attack dice"


def icons_text(icon: str, count: int) -> str:
    """An icon's name, and how many there are if that is more than one."""
    return f"{ICON_NAMES[icon]} ×{count}" if count > 1 else ICON_NAMES[icon]


def capitalised(text: str) -> str:
    """The text with a capital first letter. Any other capitals stay as they are."""
    return text[:1].upper() + text[1:]


def _cards(number: int, card_type: str | None) -> str:
    return counted(number, f"{card_type.title()} card" if card_type else "card")


def price_text(price: Price) -> str:
    parts = {
        f"{price.sp} SP": price.sp,
        _cards(price.discard, price.type): price.discard,
        counted(price.wounds, "wound"): price.wounds,
        f"+{price.hr} HR": price.hr,
        f"{counted(price.wound_other, 'wound')} to a tile-mate": price.wound_other,
    }
    return listed(text for text, amount in parts.items() if amount) or "nothing"


def _bounds_text(when: When) -> str:
    bounds = {"at least": when.at_least, "at most": when.at_most}
    return listed(f"{words} {bound}" for words, bound in bounds.items() if bound is not None)


def when_text(when: When) -> str:
    """A condition as a clause, such as `it is Late and a Bear is here`."""
    tests, bounds = [], _bounds_text(when)
    if when.stage:
        tests.append(f"it is {when.stage.title()}")
    if when.tile_has:
        tests.append(f"the tile has {ICON_NAMES[when.tile_has]}")
    if when.with_bear is not None:
        tests.append("a Bear is here" if when.with_bear else "no Bear is here")
    if when.count:
        tests.append(f"your count of {_COUNTED[when.count]} is {bounds}")
    if when.rolled:
        tests.append(f"the dice show {bounds or 'at least 1'} {FACE_NAMES[when.rolled]}")
    if when.any_of:
        tests.append(f"either {listed(map(when_text, when.any_of), 'or')}")
    if when.none_of:
        tests.append(f"it is not so that {listed(map(when_text, when.none_of), 'or')}")
    return listed(tests)


def effects_text(effects: list[Effect] | None, who: str = "") -> str:
    """Some effects in a row.

    `who` names those that effects on Campers go to, where that is not the power's stated target.
    """
    text = ""
    for effect in effects or ():
        if text:
            text += " " if effect.do in _IN_BRACKETS else ", "
        text += effect_text(effect, who)
    return text


def effect_text(effect: Effect, who: str = "") -> str:
    text = _bare_text(effect, who)
    if effect.do in _IN_BRACKETS:
        return f"({text})"
    if who and effect.do in _TO_CAMPERS:
        return f"{who} {_TO_CAMPERS[effect.do]}{text}"
    return text


def _bare_text(effect: Effect, who: str) -> str:
    amount, lasting = effect.amount or 0, _DURATIONS[effect.lasting]
    track, action = _COUNTED.get(effect.track or ""), (effect.action or "").title()
    then, otherwise = effects_text(effect.then, who), effects_text(effect.otherwise, who)
    or_else = f"; if not, {otherwise}" if otherwise else ""
    match effect.do:
        case "adjust":
            return f"{track} {amount:+}"
        case "draw" if effect.keep:
            return f"draw {_cards(amount, None)} and keep {effect.keep}"
        case "draw":
            return f"draw {_cards(amount, None)}"
        case "recover":
            return f"take {_cards(1, effect.type)} from the discards"
        case "discard":
            return f"discard {_cards(amount, effect.type)}"
        case "give":
            return f"give them {_cards(amount, None)}"
        case "gain-ap":
            return f"+{amount} AP"
        case "allow-repeat":
            return f"you may {action} once more this turn"
        case "grant":
            return f"a free {action}"
        case "move":
            return f"move {counted(amount, 'tile')}{_GAITS.get(effect.gait or '', '')}"
        case "peek":
            return f"see and reorder the next {counted(amount, 'tile')}"
        case "place-tiles":
            return f"lay {counted(amount, 'new tile')} alongside"
        case "refresh":
            return f"uncover a {ICON_NAMES[effect.icon or '']}"
        case "prevent":
            return f"prevent {amount} {track}"
        case "reroll":
            return f"re-roll {'a die' if amount == 1 else f'up to {amount} dice'}"
        case "ignore":
            return f"ignore {ICON_NAMES[effect.icon or '']} icons{lasting}"
        case "modify":
            return _MODIFIED[effect.what or ""].format(amount) + lasting
        case "untargetable":
            return f"cannot be a Bear's target{lasting}"
        case "choose":
            return f"either ({then}) or ({otherwise})"
        case "if" if effect.when:
            return f"if {when_text(effect.when)}, {then}{or_else}"
        case "roll":
            return f"on a roll of {amount}+, {then}{or_else}"
        case "add-dice":
            return f"{amount:+} to its dice"
        case "remap-face":
            return f"each {FACE_NAMES[effect.face or '']} becomes a {FACE_NAMES[effect.into or '']}"
        case "splash":
            return f"it also hits everybody within {amount}"
    return _FIXED[effect.do]


def _target_text(power: PrintedPower) -> str:
    if power.target == "self" and power.timing not in ("own-turn", "passive"):
        return "if it concerns you"
    where = f"within {power.range}" if power.range else "here"
    if power.target == "bear" and power.timing in ("bear-targeted", "before-attack"):
        return f"a Bear that is after somebody {where}"
    return {
        "self": "",
        "camper": f"a Camper {where}",
        "all": f"every Camper {where}",
        "sleeper": f"an unconscious Camper {where}",
        "bear": f"a Bear {where}",
        "tile": f"a tile {where}" if power.range else "this tile",
    }[power.target]


def _only_if(when: When | None) -> str | None:
    if when and when.none_of and when.model_dump(exclude_none=True).keys() == {"none_of"}:
        return f"not if {listed(map(when_text, when.none_of), 'or')}"
    return f"only if {when_text(when)}" if when else None


def _sentences(
    before: list[str | None], heading: str, effects: list[Effect] | None, who: str
) -> str:
    """Join the clauses that come before a power's effects, and then the effects, as sentences."""
    if effects and len(effects) == 1 and effects[0].do in _IN_BRACKETS:
        text = _bare_text(effects[0], who)  # alone, it needs no brackets
    else:
        text = effects_text(effects, who)
    last = f"{heading}: {text}" if heading else text
    return " ".join(f"{capitalised(part)}." for part in (*before, last) if part)


def power_text(power: PrintedPower, points: int = 0) -> str:
    """The rules of a card, a combination or an ability that costs so many extra points."""
    prices = power.prices(points)
    cost = f"costs {', or '.join(map(price_text, prices))}" if prices else None
    who = "you" if power.target in ("bear", "tile", "sleeper") else ""
    before = [_TIMINGS[power.timing], _only_if(power.when), cost]
    text = _sentences(before, _target_text(power), power.effects, who)
    if isinstance(power, HeldPower) and not power.discard and power.timing != "passive":
        text += f" Kept; {counted(power.uses, 'use')} a round for each holder."
    return text


def utility_card_text(
    card: UtilityCard, combinations: Iterable[Combination], names: Sequence[str]
) -> str:
    """A card's rules, with every combination that it is part of.

    `names` are those of all the cards, as the pack spells them.
    """
    texts = [power_text(card)] if card.effects else []
    own = slug(card.name)
    for whole in combinations:
        others = list(map(slug, whole.parts))
        if own in others:
            others.remove(own)
            spelt = {slug(name): name for name in names}
            partners = listed(spelt.get(part, part) for part in others)
            texts.append(f"With {partners}: {whole.name}. {power_text(whole)}")
    return " ".join(texts)


def bear_ability_text(ability: BearAbility) -> str:
    timing = f"for each {FACE_NAMES[ability.face]}" if ability.face else _TIMINGS[ability.timing]
    heading = f"{timing}, {_only_if(ability.when)}" if ability.when else timing
    return _sentences([], heading, ability.effects, "its victims")


def priority_text(priority: str) -> str:
    named = {"expert": "the Expert", "not-expert": "not the Expert", "most-hr": "highest HR"}
    named |= {"fewest-hr": "lowest HR", "fewest-company": "least company"}
    return named.get(priority, priority.replace("-sp", " SP").replace("-", " "))


def reward_text(sp: int, cards: int) -> str:
    parts = {f"{sp} SP": sp, _cards(cards, None): cards}
    return listed(text for text, amount in parts.items() if amount) or "nothing"
