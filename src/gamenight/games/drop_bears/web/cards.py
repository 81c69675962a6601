"""Cards at full size: the viewer's hand, and those spread over the map to choose among."""

from collections import Counter
from typing import NamedTuple

from gamenight.common.direction import isolated
from gamenight.common.text import counted, listed, slug
from gamenight.games.drop_bears.rules import events
from gamenight.games.drop_bears.view.names import LETTERS, move_name
from gamenight.games.drop_bears.view.types import (
    CamperView,
    DropBearsView,
    MoveVerb,
    TradeSide,
    UtilityCardView,
    campers_in_play,
)
from gamenight.games.drop_bears.web.touches import Touch, ViewerMoves, portrait

# The shipped cards whose picture is also used for something else, and has that thing's id.
_SHARED_ART = {
    "servo-pie": "type-food",
    "work-boots": "type-gear",
    "mud-map": "type-exploration",
    "cork-hat": "expert",
}
_RECENT_LINES = 12  # of the log, within which a drawn card still flies in from the deck


class CardFace(NamedTuple):
    """A Utility card, or an ability that is drawn as one."""

    name: str
    type: str
    art: str
    rules: str
    flavour: str
    touch: Touch
    verb: str = ""  # what touching it does, or where it is going
    key: str = ""  # by which the browser follows it from one page to the next
    origins: str = ""  # the keys of the pieces that it may fly in from
    letter: str = ""  # of a Companion's ability
    charges: str = ""  # the uses that it has left, in words
    forms: str = ""  # the names of a Companion's ability, for where its rules have no room


class CardRow(NamedTuple):
    """A row of cards that is spread over the map."""

    title: str
    cards: list[CardFace]


def viewed_place(view: DropBearsView, acting: int | None) -> int | None:
    """The place of the Camper whose hand the viewer sees. A spectator follows the turn."""
    campers = campers_in_play(view)
    own = [n for n, camper in campers.items() if camper["seat"] == view["seat"]] or list(campers)
    deciding = view["deciding"] if view["deciding"] is not None else acting
    return deciding if deciding in own else next(iter(own), None)


def art_for(name: str) -> str:
    """The id of a card's picture in art.svg."""
    return _SHARED_ART.get(slug(name), f"card-{slug(name)}")


def _face(
    name: str, card: UtilityCardView, touch: Touch, verb: str, key: str = "", origins: str = ""
) -> CardFace:
    art, flavour = art_for(name), card["text"] or ""
    return CardFace(name, card["type"], art, card["rules"], flavour, touch, verb, key, origins)


def _about(name: str, card: UtilityCardView) -> str:
    return f"{name} ({card['type'].title()}). {isolated(card['rules'])}"


def hand(view: DropBearsView, place: int | None, moves: ViewerMoves) -> list[CardFace]:
    """A Camper's ability and cards, or a Companion's three abilities while it is programmed."""
    if place is None:
        return []
    campers = campers_in_play(view)
    camper = campers[place]
    if camper["is_companion"]:
        if moves.kind == "program" or 0 not in campers:
            return [_companions_ability(camper, letter, moves) for letter in LETTERS]
        camper = campers[0]  # who holds the cards for both
    drawn = {line["card"] for line in view["log"][-_RECENT_LINES:] if line["kind"] == events.DREW}
    faces, seen = [_campers_ability(camper, moves)], Counter[str]()
    for name in camper["cards"]:
        seen[name] += 1
        key = f"{slug(camper['name'])}:{slug(name)}:{seen[name]}"
        touch, verb = _use_of(view, name, moves)
        origins = f"held:{key}|spread:{slug(name)}:1|{'deck' if name in drawn else ''}"
        face = _face(name, view["cards"][name], touch, verb, f"hand:{key}", origins)
        if left := camper["charges"].get(name):
            face = face._replace(charges=f"{counted(left, 'use')} left")
        faces.append(face)
    return faces


def _use_of(view: DropBearsView, name: str, moves: ViewerMoves) -> tuple[Touch, str]:
    """What touching a card in hand does, and the word that says so on the card."""
    about = _about(name, view["cards"][name])
    if not moves.offered or moves.kind in ("propose", "move-card"):  # these lie over the map
        return Touch(about), ""
    for verb in ("play", "discard", "give"):
        if touch := moves.touch(verb, name):
            return touch, verb.title()
    for combination, parts in view["combinations"].items():
        if name in parts and (touch := moves.touch("combine", combination)):
            return touch, "Combine"
    if moves.kind == "discard":
        return Touch(f"{about} Not now", why="it cannot be discarded for this"), ""
    return moves.unplayable(about, "play", name), ""


def _campers_ability(camper: CamperView, moves: ViewerMoves) -> CardFace:
    ((power,),) = camper["abilities"]
    return _ability(camper, power["name"], power["rules"], None, moves)


def _companions_ability(companion: CamperView, letter: str, moves: ViewerMoves) -> CardFace:
    variants = companion["abilities"][LETTERS.index(letter)]
    rules = " Or ".join(f"{each['name']}. {each['rules']}" for each in variants)
    face = _ability(companion, f"Ability {letter.upper()}", rules, letter, moves)
    return face._replace(forms=listed((each["name"] for each in variants), "or"))


def _ability(
    camper: CamperView, name: str, rules: str, letter: str | None, moves: ViewerMoves
) -> CardFace:
    if touch := moves.touch("ability", letter):
        verb = "Program" if letter else "Use"
    else:
        about = f"{name}, which {camper['name']} can pay for again and again. {isolated(rules)}"
        touch, verb = moves.unplayable(about, "ability", letter), ""
    art = portrait("camper", camper["name"])
    return CardFace(name, "ability", art, rules, "", touch, verb, letter=letter or "")


def spread(view: DropBearsView, moves: ViewerMoves) -> list[CardRow]:
    """The cards that lie over the map: those of a trade, or some to take one from."""
    question = view["question"]
    if question is None:
        return []
    if moves.question and "sides" in question:
        proposer, partner = question["sides"]
        return [_side(view, proposer, "give", moves), _side(view, partner, "take", moves)]
    if moves.kind == "recover":
        return [
            CardRow("The discards", _to_take(list(question["cards"]), question["cards"], moves))
        ]
    if moves.kind == "move-card":
        choice = _to_take(list(question["cards"]), question["cards"], moves)
        return [CardRow("Cards to choose from", choice)]
    if question["kind"] == "pick":
        return [CardRow("Cards to choose from", _to_take(view["laid_out"], view["cards"], moves))]
    return []


def _to_take(
    names: list[str], printed: dict[str, UtilityCardView], moves: ViewerMoves
) -> list[CardFace]:
    """Cards to choose among, with those that can be taken first."""
    why_not = "it is of the wrong type" if moves.kind == "recover" else ""
    faces, seen = [], Counter[str]()
    for name in names:
        seen[name] += 1
        card, key = printed[name], f"spread:{slug(name)}:{seen[name]}"
        if touch := moves.touch("take", name):
            faces.append(_face(name, card, touch, "Take", key))
        elif touch := moves.touch("discard", name):
            faces.append(_face(name, card, touch, "Choose", key))
        else:
            faces.append(_face(name, card, Touch(_about(name, card), why=why_not), "", key))
    return sorted(faces, key=lambda face: not face.verb)


def _side(view: DropBearsView, side: TradeSide, verb: MoveVerb, moves: ViewerMoves) -> CardRow:
    """One Camper's cards that are in a trade, or that the viewer could add to it."""
    camper = campers_in_play(view)[side["camper"]]
    promised, faces = Counter(side["gives"]), []
    for name in camper["cards"]:
        card = view["cards"][name]
        if promised[name]:
            promised[name] -= 1
            about = Touch(f"In the trade: {_about(name, card)}")
            if moves.kind == "propose":
                about = Touch(f"{about.label} Take it out.", withdraws=move_name(verb, name))
            faces.append(_face(name, card, about, "In the trade"))
        elif touch := moves.touch(verb, name):
            faces.append(_face(name, card, touch, verb.title()))
    title = f"From {camper['name']}"
    return CardRow(title if faces else f"{title}: nothing", faces)
