"""Cards at full size: the viewer's hand, and those spread over the map to choose among."""

from collections import Counter
from typing import NamedTuple

from gamenight.engine.view import View
from gamenight.games.drop_bears.view.names import LETTERS
from gamenight.games.drop_bears.web.touches import Touch, ViewerMoves, portrait, slug, stopped

_BORROWED = {
    "servo-pie": "type-food",
    "work-boots": "type-gear",
    "mud-map": "type-exploration",
    "cork-hat": "expert",
}
_REFUSALS = {"discard": "it cannot be discarded for this", "recover": "it is of the wrong type"}


class CardFace(NamedTuple):
    """A Utility card, or an ability drawn as one."""

    name: str
    type: str
    art: str
    rules: str
    flavour: str
    touch: Touch
    verb: str = ""  # what touching it does, or where it is going
    key: str = ""
    origins: str = ""


class CardRow(NamedTuple):
    title: str
    cards: list[CardFace]


def viewed_place(view: View, acting: int | None) -> int | None:
    """The Camper whose hand is in front of the viewer. A spectator follows the turn."""
    places = [n for n, camper in enumerate(view["campers"]) if camper["name"]]
    own = [n for n in places if view["campers"][n]["seat"] == view["seat"]] or places
    deciding = view["deciding"] if view["deciding"] is not None else acting
    return deciding if deciding in own else next(iter(own), None)


def art_for(name: str) -> str:
    return _BORROWED.get(slug(name), f"card-{slug(name)}")


def _card(
    name: str, design: View, touch: Touch, verb: str, key: str, origins: str = ""
) -> CardFace:
    kind, flavour = design["type"], design["text"] or ""
    return CardFace(name, kind, art_for(name), design["rules"], flavour, touch, verb, key, origins)


def _about(name: str, design: View) -> str:
    return f"{name} ({design['type'].title()}). {design['rules']}"


def hand(view: View, place: int | None, choices: ViewerMoves) -> list[CardFace]:
    if place is None:
        return []
    camper = view["campers"][place]
    if camper["is_companion"]:
        if choices.kind == "program" or not view["campers"][0]["name"]:
            return [_ability(camper, letter, choices) for letter in LETTERS]
        camper = view["campers"][0]  # who holds the cards for both
    cards, seen = [_ability(camper, "", choices)], Counter[str]()
    for name in camper["cards"]:
        seen[name] += 1
        key = f"{slug(camper['name'])}:{slug(name)}:{seen[name]}"
        touch, verb = _use_of(view, name, choices)
        origins = f"held:{key}|spread:{slug(name)}:1|{_source(view, name)}"
        cards.append(_card(name, view["cards"][name], touch, verb, f"hand:{key}", origins))
    return cards


def _source(view: View, name: str) -> str:
    is_drawn = any(e["kind"] == "drew" and name in e["text"] for e in view["log"][-12:])
    return "deck" if is_drawn else ""


def _use_of(view: View, name: str, choices: ViewerMoves) -> tuple[Touch, str]:
    about = _about(name, view["cards"][name])
    if not choices.labels or choices.kind == "propose":  # a trade is built over the map
        return Touch(stopped(about)), ""
    for verb in ("Play", "Discard", "Give"):
        if touch := choices.take(f"{verb.lower()} {slug(name)}", f"{verb} {name}"):
            return touch, verb
    for whole, parts in view["combinations"].items():
        if name in parts and (touch := choices.take(f"combine {slug(whole)}", f"Make {whole}")):
            return touch, "Combine"
    if choices.kind == "discard":
        return Touch(f"{about} Not now", why=_REFUSALS["discard"]), ""
    return choices.idle(f"play {slug(name)}", about), ""


def _ability(camper: View, letter: str, choices: ViewerMoves) -> CardFace:
    """A Camper's own, or with a letter one of a Companion's."""
    variants = camper["abilities"][LETTERS.index(letter)]
    art = portrait("camper", camper["name"])
    if letter:
        name, move, verb = f"Ability {letter.upper()}", f"ability {letter}", "Program"
        rules = " Or ".join(f"{each['name']}. {each['rules']}" for each in variants)
        touch = choices.take(move, f"Program ability {letter.upper()}")
    else:
        name, move, verb, rules = variants[0]["name"], "ability", "Use", variants[0]["rules"]
        touch = choices.take(move, "Use your ability")
    idle = choices.idle(
        move, f"{name}, which {camper['name']} can pay for again and again. {rules}"
    )
    return CardFace(name, "ability", art, rules, "", touch or idle, verb if touch else "")


def spread(view: View, choices: ViewerMoves) -> list[CardRow]:
    question = view["question"] or {}
    if "sides" in question:
        verbs = ("Give", "Take")
        return [_side(view, *each, choices) for each in zip(question["sides"], verbs, strict=True)]
    if choices.kind == "recover":
        return [
            CardRow("The discards", _to_take(list(question["cards"]), question["cards"], choices))
        ]
    if question.get("kind") == "pick":
        return [CardRow("Cards to choose from", _to_take(view["laid_out"], view["cards"], choices))]
    return []


def _to_take(names: list[str], designs: View, choices: ViewerMoves) -> list[CardFace]:
    cards, seen = [], Counter[str]()
    for name in names:
        seen[name] += 1
        touch = choices.take(f"take {slug(name)}", f"Take {name}")
        idle = Touch(_about(name, designs[name]), why=_REFUSALS.get(choices.kind, ""))
        key = f"spread:{slug(name)}:{seen[name]}"
        cards.append(_card(name, designs[name], touch or idle, "Take" if touch else "", key))
    return sorted(cards, key=lambda card: not card.verb)


def _side(view: View, side: View, verb: str, choices: ViewerMoves) -> CardRow:
    camper, promised, cards = view["campers"][side["camper"]], Counter[str](side["gives"]), []
    for name in camper["cards"]:
        design = view["cards"][name]
        if promised[name]:
            promised[name] -= 1
            touch = Touch(f"In the trade: {_about(name, design)}")
            cards.append(_card(name, design, touch, "In the trade", ""))
        elif touch_to_add := choices.take(f"{verb.lower()} {slug(name)}", f"{verb} {name}"):
            cards.append(_card(name, design, touch_to_add, verb, ""))
    return CardRow(f"From {camper['name']}" + ": nothing" * (not cards), cards)
