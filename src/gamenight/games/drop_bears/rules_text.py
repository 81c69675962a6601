"""A component's rules in words, made from its data so that the two cannot disagree."""

from gamenight.engine.text import counted, listed
from gamenight.games.drop_bears.schema import Held, Task
from gamenight.games.drop_bears.vocabulary import BearAbility, Deed, Price, Usable, When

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
FACE_NAMES = {"blank": "blank", "hr": "heart", "wound": "wound", "critical": "critical"}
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
_LASTINGS = {None: "", "next-use": " next time", "turn": " this turn", "round": " this round"}
_GAITS = {"run": ", as if running", "sneak": ", past all harmful icons"}
_FIXED = {
    "wake": "wake them",
    "place-campfire": "light a campfire",
    "cover-value": "cover an Endeavour's highest value",
    "free-escape": "Escape for free",
    "retarget": "it must pick another",
    "to-trees": "back to the trees",
    "cancel-panic": "HR drops just below panic",
}
_MODIFIED = {
    "endeavour": "{:+} to Endeavour rolls",
    "rest": "{:+} to what Rest does",
    "heal": "{:+} to what Heal does",
    "dice": "{:+} to a Bear's dice",
}


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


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


def when_text(when: When) -> str:
    least, most = when.at_least, when.at_most
    bounds = listed(
        [f"at least {least}"] * (least is not None) + [f"at most {most}"] * (most is not None)
    )
    tests = [
        when.stage and f"it is {when.stage.title()}",
        when.tile_has and f"the tile has {ICON_NAMES[when.tile_has]}",
        when.with_bear is not None and f"{'a' if when.with_bear else 'no'} Bear is here",
        when.count and f"your count of {_COUNTED[when.count]} is {bounds}",
        when.rolled and f"the dice show {bounds or 'at least 1'} {FACE_NAMES[when.rolled]}",
        when.any_of and f"either {listed(map(when_text, when.any_of), 'or')}",
        when.none_of and f"it is not so that {listed(map(when_text, when.none_of), 'or')}",
    ]
    return listed(filter(None, tests))


def effects_text(effects: list[Deed] | None) -> str:
    return ", ".join(map(effect_text, effects or ()))


def effect_text(effect: Deed) -> str:
    amount, lasting = effect.amount or 0, _LASTINGS[effect.lasting]
    track, action = _COUNTED.get(effect.track or ""), (effect.action or "").title()
    then, otherwise = effects_text(effect.then), effects_text(effect.otherwise)
    or_else = f"; if not, {otherwise}" if otherwise else ""
    match effect.do:
        case "adjust":
            return f"{track} {amount:+}"
        case "draw":
            return f"draw {_cards(amount, None)}" + f" and keep {effect.keep}" * bool(effect.keep)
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
            return f"(if {when_text(effect.when)}, {then}{or_else})"
        case "roll":
            return f"(on a roll of {amount}+, {then}{or_else})"
        case "add-dice":
            return f"{amount:+} to its dice"
        case "remap-face":
            return f"each {FACE_NAMES[effect.face or '']} becomes a {FACE_NAMES[effect.into or '']}"
        case "splash":
            return f"it also hits everybody within {amount}"
    return _FIXED[effect.do]


def _target_text(power: Usable) -> str:
    where = f"within {power.range}" if power.range else "here"
    if power.target == "bear" and power.timing in ("bear-targeted", "before-attack"):
        return f"the Bear, if it is after somebody {where}"
    return {
        "self": "",
        "camper": f"a Camper {where}",
        "all": f"every Camper {where}",
        "sleeper": f"an unconscious Camper {where}",
        "bear": f"a Bear {where}",
        "tile": f"a tile {where}" if power.range else "this tile",
    }[power.target]


def _if(when: When | None) -> str | None:
    return f"if {when_text(when)}" if when else None


def _with_heading(heading: list[str | None], effects: list[Deed] | None) -> str:
    text = effects_text(effects)
    if len(effects or ()) == 1 and text.startswith("("):
        text = text[1:-1]
    opening = ", ".join(filter(None, heading))
    return sentence(f"{opening}: {text}" if opening else text)


def power_text(power: Usable, prices: list[Price]) -> str:
    heading = [
        _TIMINGS[power.timing],
        _if(power.when),
        f"for {listed(map(price_text, prices), 'or')}" if prices else None,
        _target_text(power),
    ]
    text = _with_heading(heading, power.effects)
    if isinstance(power, Held) and not power.discard and power.timing != "passive":
        text += f" Kept; {counted(power.uses, 'use')} a round."
    return text


def bear_ability_text(ability: BearAbility) -> str:
    timing = f"for each {FACE_NAMES[ability.face]}" if ability.face else _TIMINGS[ability.timing]
    return _with_heading([timing, _if(ability.when)], ability.effects)


def priority_text(priority: str) -> str:
    named = {"expert": "the Expert", "not-expert": "not the Expert", "most-hr": "highest HR"}
    named |= {"fewest-hr": "lowest HR", "fewest-company": "least company"}
    return named.get(priority, priority.replace("-sp", " SP").replace("-", " "))


def reward_text(task: Task) -> str:
    parts = [f"{task.sp} SP"] * bool(task.sp) + [_cards(task.cards, None)] * bool(task.cards)
    return listed(parts) or "nothing"
