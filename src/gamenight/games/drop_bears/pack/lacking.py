"""Warnings about powers that depend on an icon, a type of card or a face that the pack lacks."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from gamenight.common.text import with_an_article
from gamenight.games.drop_bears.pack.words import FACE_NAMES, ICON_NAMES, card_noun
from gamenight.packs.faults import Fault
from gamenight.packs.schema import Form

if TYPE_CHECKING:
    from gamenight.games.drop_bears.pack.schema import DropBearsPack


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


def lacking_components(pack: DropBearsPack) -> Iterator[Fault]:
    """A warning for each thing that a power or an Escape Cost depends on, and the pack lacks."""
    stock = _stock(pack)
    escapes = [(("bears", at, "escape"), bear.escape) for at, bear in enumerate(pack.bears)]
    for place, printed in (*pack.powers(), *escapes):
        for thing in dict.fromkeys(_things_named(printed)):
            if thing not in stock:
                yield Fault(place, _why_lacking(thing), "never-happens")


def _why_lacking(thing: _Thing) -> str:
    if thing.kind == "icon":
        return f"it depends on the {ICON_NAMES[thing.word]} icon, which no tile in the pack has."
    if thing.kind == "face":
        return f"it depends on the {FACE_NAMES[thing.word]} face, which the Attack die lacks."
    return f"it depends on {with_an_article(card_noun(thing.word))}, and the pack has none."


def _stock(pack: DropBearsPack) -> set[_Thing]:
    """All that a game of the pack can have, with whatever its effects can make."""
    dice = [pack.attack_die, *(each.attack_die or [] for each in pack.difficulties)]
    stock = {_Thing("face", face) for die in dice for face in die}
    stock |= {_Thing("type", card.type) for card in pack.cards}
    stock |= {_Thing("icon", icon) for t in pack.tiles for icon in ICON_NAMES if getattr(t, icon)}
    for key, word in _words_in([power for _, power in pack.powers()]):
        if key == "into":
            stock.add(_Thing("face", word))
        if (key, word) == ("do", "place-campfire"):
            stock.add(_Thing("icon", "campfire"))
    if any(power.is_by_hand for _, power in pack.powers()):
        stock |= {_Thing("icon", "campfire"), *(_Thing("face", face) for face in FACE_NAMES)}
    return stock


def _things_named(printed: object) -> Iterator[_Thing]:
    for key, word in _words_in(printed):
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
            else:
                yield from _words_in(value)
