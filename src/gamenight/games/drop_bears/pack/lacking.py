"""Warnings about powers that depend on an icon, a type of card or a face that the pack lacks."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from gamenight.common.text import with_an_article
from gamenight.games.drop_bears.pack.powers import PowerForm
from gamenight.games.drop_bears.pack.words import FACE_NAMES, ICON_NAMES, card_noun
from gamenight.packs.faults import Fault, Place
from gamenight.packs.schema import Draft, Form

_MOST = 1000  # more than any list of a pack holds


class _Thing(NamedTuple):
    kind: str
    word: str


# Every form uses these keys in the same way, so a new effect needs no entry here.
_KIND_NAMED_BY = {
    "icon": "icon",
    "icons": "icon",
    "tile_has": "icon",
    "type": "type",
    "card": "type",
    "face": "face",
    "rolled": "face",
}
_IMPLIED = {
    ("do", "cover-value"): _Thing("icon", "endeavour"),
    ("action", "search"): _Thing("icon", "search"),
    ("timing", "before-search"): _Thing("icon", "search"),
    ("timing", "after-search"): _Thing("icon", "search"),
    ("what", "search-draws"): _Thing("icon", "search"),
    ("what", "reward"): _Thing("icon", "endeavour"),
    ("what", "backpack-draws"): _Thing("icon", "backpack"),
    ("what", "reprieve"): _Thing("icon", "reprieve"),
    ("what", "terrain-wounds"): _Thing("icon", "terrain"),
    ("what", "hostile-dice"): _Thing("icon", "hostile"),
    ("what", "heart-face"): _Thing("face", "hr"),
    ("what", "wound-face"): _Thing("face", "wound"),
    ("what", "critical-face"): _Thing("face", "critical"),
}


def lacking_components(pack: Draft, powers: dict[Place, PowerForm]) -> Iterator[Fault]:
    """A warning for each thing that a power or an Escape Cost depends on, and the pack lacks."""
    words = {place: list(_words_in(power)) for place, power in powers.items()}
    stock = _printed_stock(pack) | _made_by(powers.values(), set(chain(*words.values())))
    named = {place: list(_things_named(own)) for place, own in words.items()}
    for bear in pack["bears"].items(_MOST):
        types = [price["type"].word for price in bear["escape"].items(_MOST)]
        named[bear["escape"].place] = [_Thing("type", word) for word in types if word]
    for place, things in named.items():
        for thing in dict.fromkeys(things):
            if thing not in stock:
                yield Fault(place, _why_lacking(thing), "never-happens")


def _why_lacking(thing: _Thing) -> str:
    if thing.kind == "icon":
        return f"it depends on the {ICON_NAMES[thing.word]} icon, which no tile in the pack has."
    if thing.kind == "face":
        return f"it depends on the {FACE_NAMES[thing.word]} face, which the Attack die lacks."
    return f"it depends on {with_an_article(card_noun(thing.word))}, and the pack has none."


def _printed_stock(pack: Draft) -> set[_Thing]:
    dice = [each["attack_die"] for each in (pack, *pack["difficulties"].items(_MOST))]
    stock = {_Thing("face", face.word) for die in dice for face in die.items(_MOST)}
    deck = [card for card in pack["cards"].items(_MOST) if card["copies"].number]
    stock |= {_Thing("type", card["type"].word) for card in deck}
    for tile in pack["tiles"].items(_MOST):
        stock |= {_Thing("icon", key) for key, given in tile.entries() if given.value}
    return stock


def _made_by(powers: Iterable[PowerForm], words: set[tuple[str, str]]) -> set[_Thing]:
    """What effects can bring into a game: a campfire, or a face that a die is turned to."""
    campfire = _Thing("icon", "campfire")
    has_only_a_wording = any(power.all_effects() for power in powers if not power.effects)
    if has_only_a_wording or ("do", "by-hand") in words:
        return {campfire, *(_Thing("face", face) for face in FACE_NAMES)}
    made = {_Thing("face", word) for key, word in words if key == "into"}
    return made | {campfire} if ("do", "place-campfire") in words else made


def _things_named(words: list[tuple[str, str]]) -> Iterator[_Thing]:
    for key, word in words:
        if key in _KIND_NAMED_BY:
            yield _Thing(_KIND_NAMED_BY[key], word)
        elif (key, word) in _IMPLIED:
            yield _IMPLIED[key, word]


def _words_in(printed: object) -> Iterator[tuple[str, str]]:
    """Each key that holds a word, at any depth, with that word."""
    if isinstance(printed, list):
        for each in printed:
            yield from _words_in(each)
    elif isinstance(printed, Form):
        for key, value in printed:
            if isinstance(value, str):
                yield key, value
            elif key != "also":  # each of those is a power of its own
                yield from _words_in(value)
