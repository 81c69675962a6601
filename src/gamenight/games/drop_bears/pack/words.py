"""The words that a pack uses for the game's pieces, and how a card prints each of them."""

from typing import Annotated, Literal

from pydantic import Field

from gamenight.common.text import counted
from gamenight.games.drop_bears.rules import terms
from gamenight.games.drop_bears.rules.components import Priority
from gamenight.packs.schema import Whole

Few = Annotated[int, Field(ge=0, le=9), Whole]
Several = Annotated[int, Field(ge=1, le=9), Whole]
Switch = Annotated[bool, Field(strict=True)]
Action = Literal["scout", "run", "rest", "search", "endeavour", "heal"]
Face = Literal["blank", "hr", "wound", "critical"]
CardType = Literal["food", "medicine", "gear", "exploration", "combination"]
Icon = Literal[
    "backpack", "reprieve", "hr", "terrain", "hostile", "search", "campfire", "endeavour"
]
HarmfulIcon = Literal["hr", "terrain", "hostile"]
PriorityName = Literal[
    "most-wounds",
    "fewest-wounds",
    "most-hr",
    "fewest-hr",
    "most-sp",
    "fewest-sp",
    "most-cards",
    "fewest-cards",
    "most-food",
    "fewest-food",
    "most-medicine",
    "fewest-medicine",
    "most-gear",
    "fewest-gear",
    "most-exploration",
    "fewest-exploration",
    "most-combination",
    "fewest-combination",
    "most-company",
    "fewest-company",
    "furthest",
    "nearest",
    "furthest-from-camp",
    "nearest-to-camp",
    "expert",
    "not-expert",
    "first-in-turn",
    "last-in-turn",
]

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
MEASURE_NOUNS = {"wounds": "wound", "sp": "Survival Point", "cards": "card", "company": "tile-mate"}
_PRIORITIES = {  # those that do not start with "most" or "fewest"
    "furthest": (terms.DISTANCE, 1),
    "nearest": (terms.DISTANCE, -1),
    "furthest-from-camp": (terms.FROM_CAMP, 1),
    "nearest-to-camp": (terms.FROM_CAMP, -1),
    "expert": (terms.EXPERT, 1),
    "not-expert": (terms.EXPERT, -1),
    "first-in-turn": (terms.TURN_ORDER, -1),
    "last-in-turn": (terms.TURN_ORDER, 1),
    "by-hand": (terms.TURN_ORDER, 0),
}
_PRIORITY_TEXTS = {
    "furthest-from-camp": "furthest from Base Camp",
    "nearest-to-camp": "nearest to Base Camp",
    "expert": "the Expert",
    "not-expert": "not the Expert",
    "most-hr": "highest HR",
    "fewest-hr": "lowest HR",
    "fewest-company": "least company",
    "first-in-turn": "first in turn order",
    "last-in-turn": "last in turn order",
    "by-hand": "as the players decide",
}


def number_of(words: list[str], word: str | None) -> int:
    """A word's place in one of the lists of `terms`, or `NOTHING`."""
    return words.index(word) if word in words else terms.NOTHING


def priority_of(word: str) -> Priority:
    """Compile a priority such as `most-wounds`."""
    if word in _PRIORITIES:
        measure, sign = _PRIORITIES[word]
        return Priority(measure, terms.ANY_TYPE, sign)
    extreme, what = word.split("-")
    measure = terms.MEASURES.index(what) if what in terms.MEASURES else terms.CARDS
    return Priority(measure, number_of(terms.CARD_TYPES, what), 1 if extreme == "most" else -1)


def priority_text(priority: str) -> str:
    return _PRIORITY_TEXTS.get(priority, priority.replace("-sp", " SP").replace("-", " "))


def plural(noun: str) -> str:
    if noun.endswith("Heart Rate"):
        return noun
    return f"{noun[:-1]}ce" if noun.endswith("die") else f"{noun}s"


def so_many(number: int, noun: str) -> str:
    """Like `counted`, but it also knows that a die becomes dice."""
    return counted(number, noun) if number == 1 else f"{number} {plural(noun)}"


def card_noun(card_type: str | None) -> str:
    return f"{card_type.title()} card" if card_type else "card"


def bounded(least: int | None, most: int | None, noun: str = "") -> str:
    """A number between two bounds, as in `no wounds`, `2 or more wounds` or `1 to 4 wounds`."""
    last = least if most is None else most
    assert last is not None
    things = (noun if last == 1 else plural(noun)) if noun else ""
    if most == 0:
        number = "no" if noun else "0"
    elif most is None:
        number = f"at least {least}"
    elif not least:
        number = f"at most {most}"
    else:
        number = f"exactly {most}" if least == most else f"{least} to {most}"
    return f"{number} {things}".strip()


def bounds(least: int | None, most: int | None) -> tuple[int, int | None]:
    """Two bounds as they were given. With neither, it means at least 1."""
    return (int(most is None) if least is None else least), most


def measure_text(measure: str, least: int, most: int | None) -> str:
    """What a Camper has, such as `2 or more wounds`."""
    if measure == "hr":
        return f"a Heart Rate of {bounded(least, most)}"
    return bounded(least, most, MEASURE_NOUNS[measure])
