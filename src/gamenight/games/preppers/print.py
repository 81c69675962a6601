"""Lays out Preppers for printing: its two decks, and a summary of the rules. Sizes are in mm."""

from collections import Counter
from collections.abc import Iterator
from math import ceil, sqrt
from typing import cast
from zlib import crc32

from gamenight.common.text import counted, listed
from gamenight.games.preppers.pack.schema import PreppersPack
from gamenight.games.preppers.web.pieces import (
    Multipliers,
    PosterFace,
    SupplyCard,
    categories_named,
    poster_of,
)
from gamenight.hooks.printing import (
    CARD,
    WHITE,
    Box,
    Face,
    Line,
    Mark,
    OwnPicture,
    Panel,
    Picture,
    Piece,
    Printables,
    Section,
    Words,
    title,
)
from gamenight.packs.schema import Pack

_SOOT, _CREAM = "#2b2926", "#f6ebd0"
_HUES = ("#a63a1b", "#5f6a25", "#5d4260", "#8a5a14", "#1f6c6c")
_MOST_WITH_PICTURES = 4  # multipliers on a scenario
_USUAL_WORDING = 160  # the characters that fit where a scenario's flavour goes

_STOCKPILE_BACK = Face(_CREAM, (Picture("card-back", Box(3, 3, 57, 82), "portrait"),))
_SCENARIO_BACK = Face(
    _SOOT,
    (
        Picture("disaster", Box(4, 18, 55, 37), "portrait"),
        title("The end of the world", Box(6, 58, 51, 14), 16, _CREAM),
    ),
)


def preppers_printables(pack: Pack) -> Printables:
    """The stockpile cards, the scenario cards and the rules of a pack."""
    pack = cast(PreppersPack, pack)
    categories = categories_named(pack.categories)
    cards = [SupplyCard(category, value) for category in categories for value in pack.values]
    stockpile = [
        Piece(
            card.name,
            CARD,
            Face(_CREAM, tuple(_stockpile_card_marks(card))),
            _STOCKPILE_BACK,
            copies,
            "Stockpile",
        )
        for card, copies in Counter(cards).items()
    ]
    scenarios = [
        Piece(
            poster.name,
            CARD,
            Face(_CREAM, tuple(_poster_marks(poster))),
            _SCENARIO_BACK,
            deck="Scenarios",
        )
        for poster in (poster_of(scenario, categories) for scenario in pack.scenarios)
    ]
    return Printables([*stockpile, *scenarios], _rules_summary(pack))


def _stockpile_card_marks(card: SupplyCard) -> Iterator[Mark]:
    # The colour follows the category's name, so that adding a category changes no other card.
    hue = _HUES[crc32(card.category.id.encode()) % len(_HUES)]
    category, inside = card.category, Box(3, 3, 57, 82)
    ours = (
        Picture(category.id, Box.around(31.5, 45, 46), "portrait", stand_in="supplies"),
        Picture(category.id, Box(46, 5, 12, 12), stand_in="supplies"),
    )
    yield Panel(inside, "#ecd9a8", 2.5)
    yield OwnPicture(category.image, inside, "scenery", instead=ours, radius=2.5)
    yield Panel(Box(3, 3, 18, 17), hue, 2.5)
    yield title(card.value, Box(4, 3, 16, 17), 40, WHITE)
    if category.wording:
        height = min(44, 7 + 4 * (len(category.wording) // 32))
        plate = Box(5, 69.5 - height, 53, height)
        yield Panel(plate, _CREAM)
        yield Words((Line(plain=category.wording),), plate.inset(1), 10, _SOOT)
    yield Panel(Box(3, 71, 57, 14), hue, 2.5)
    yield title(card.category.name, Box(5, 72, 53, 12), 20, WHITE)


def _poster_marks(poster: PosterFace) -> Iterator[Mark]:
    ours = Picture(poster.id, Box(3, 3, 57, 38), "portrait", stand_in="disaster")
    yield OwnPicture(poster.image, ours.box, instead=(ours,), radius=0)
    yield Panel(Box(3, 40.5, 57, 10.5), _SOOT, 0)
    yield title(poster.name, Box(4, 41, 55, 9.5), 14, _CREAM)
    line = Line(plain=poster.wording) if poster.wording else Line(italic=poster.text or "")
    # A long wording takes its room from the multipliers, which then lose their pictures.
    top = 75 if len(line.plain) > _USUAL_WORDING else 64
    yield Words((line,), Box(4, 52, 55, top - 52), 9, _SOOT)
    if not poster.multipliers:
        yield title("Everything counts once.", Box(3, top + 1, 57, 84 - top), 11, _SOOT)
    elif len(poster.multipliers) > _MOST_WITH_PICTURES or len(line.plain) > _USUAL_WORDING:
        yield from _multipliers_as_a_list(poster.multipliers, top if any(line) else 52)
    else:
        yield from _multipliers_with_pictures(poster.multipliers)


def _multipliers_as_a_list(multipliers: Multipliers, top: int) -> Iterator[Mark]:
    column_count = ceil(sqrt(len(multipliers) / 4))
    for index, column in enumerate(Box(3, top, 57, 85 - top).columns(column_count, 1)):
        in_this_column = multipliers[index::column_count]
        lines = (Line(f"×{times}", category.name) for category, times in in_this_column)
        yield Words(tuple(lines), column, 10, _SOOT, "left")


def _multipliers_with_pictures(multipliers: Multipliers) -> Iterator[Mark]:
    boxes = Box(3, 65, 57, 20).columns(len(multipliers), 1)
    for box, (category, times) in zip(boxes, multipliers, strict=True):
        middle, half = box.x + box.width / 2, min(box.width / 2, 11)
        ours = Picture(category.id, Box(middle - half, 65, half, 12), stand_in="supplies")
        yield OwnPicture(category.image, ours.box, "icon", instead=(ours,), radius=1)
        yield title(f"×{times}", Box(middle, 65, half, 12), 18, _SOOT)
        yield title(category.name, box._replace(y=77, height=8), 9, _SOOT)


def _rules_summary(pack: PreppersPack) -> list[Section]:
    def section(heading: str, *paragraphs: str) -> Section:
        return Section(heading, [Line(plain=text) for text in paragraphs])

    return [
        section(
            "Setting up",
            "For two to six players. Spread out all the scenarios face up. Shuffle the stockpile "
            f"cards into a deck, and turn up {counted(pack.face_up, 'card')}.",
        ),
        section(
            "1. Prepping",
            "On your turn, turn up one more card from the deck, and take any face-up card. Keep "
            "it face down: only you may look at it.",
            "Once the deck runs out, keep taking turns until no card is face up.",
        ),
        section(
            "2. Scenarios",
            "The turn order runs on. On your turn, discard one scenario. The last one left is how "
            "the world ends.",
        ),
        section(
            "3. Scoring",
            "Add up the values of your cards, multiplying the categories that the last scenario "
            f"names. Lose {counted(pack.missing_penalty, 'point')} for each category in which you "
            "have no card. That is never multiplied.",
            "The highest score wins, and a tie is shared.",
        ),
        section(
            "The categories",
            f"{listed(pack.category_names())}.",
        ),
    ]
