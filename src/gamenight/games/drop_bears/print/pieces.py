"""Drop Bears in print: its cards, profiles and tiles."""

from collections.abc import Iterator
from math import sqrt
from typing import cast

from gamenight.games.drop_bears.pack import card_text, schema
from gamenight.games.drop_bears.pack.compile import ABILITY_COST, FAINT_AT, PANIC_AT
from gamenight.games.drop_bears.pack.words import priority_text
from gamenight.games.drop_bears.print.boards import boards
from gamenight.games.drop_bears.print.colours import (
    BLOOD,
    CANVAS,
    GOLD,
    NIGHT,
    PAPER,
    RED_ZONE,
    SUITS,
)
from gamenight.games.drop_bears.print.summary import summary
from gamenight.games.drop_bears.web.cards import art_for
from gamenight.games.drop_bears.web.tiles import STEPS, centre, printed_face
from gamenight.games.drop_bears.web.touches import portrait
from gamenight.hooks.printing import (
    CARD,
    WHITE,
    Box,
    Face,
    Line,
    Mark,
    Panel,
    Picture,
    Piece,
    Printables,
    Size,
    Words,
    title,
)
from gamenight.packs.schema import Pack

_PROFILE = Size(88, 126)
_TILE = Size(76, round(76 * sqrt(3) / 2, 1), is_hex=True)
_USUAL_RULES = 170  # the characters that fit beside a card's whole picture
_SMALLEST_PICTURE = 8
_GUIDES = 0.272  # how far out a directional guide is, as a share of the way to the next tile


def drop_bears_printables(pack: Pack) -> Printables:
    """Every piece of a pack, and the summary of the rules."""
    box = cast(schema.DropBearsPack, pack)
    names, pieces = [card.name for card in box.cards], []
    for card in box.cards:
        rules = card_text.utility_card_text(card, box.combinations, names, on_paper=True)
        front = Face(NIGHT, tuple(_utility(card, rules)))
        pieces.append(Piece(card.name, CARD, front, _back(CARD, "card", "Utility"), card.copies))
    for camper in box.campers:
        front = Face(CANVAS, tuple(_camper(camper)))
        pieces.append(Piece(camper.name, _PROFILE, front, _back(_PROFILE, "camper", "Camper")))
    for friend in box.companions:
        front = Face(CANVAS, tuple(_companion(friend)))
        pieces.append(Piece(friend.name, _PROFILE, front, _back(_PROFILE, "camper", "Companion")))
    for bear in box.bears:
        front = Face("#2b1220", tuple(_bear(bear)))
        pieces.append(Piece(bear.name, _PROFILE, front, _back(_PROFILE, "bear", "Drop Bear")))
    for tile in box.tiles:
        front = Face("#3d5a50", tuple(_tile(tile)))
        pieces.append(Piece(tile.name, _TILE, front, _back(_TILE, "moon", "The bush")))
    return Printables([*pieces, *boards(box)], summary(box))


def _back(size: Size, symbol: str, name: str) -> Face:
    x, y = size.width / 2, size.height / 2
    emblem = Picture(symbol, Box.around(x, y - 7, 30), "portrait")
    return Face("#2f2a6b", (emblem, title(name, Box.around(x, y + 15, 44, 10), 18, PAPER)))


def _utility(card: schema.UtilityCard, rules: str) -> Iterator[Mark]:
    """Long rules take their room from the picture, before their letters have to shrink."""
    picture = 23 - max(len(rules) - _USUAL_RULES, 0) // 12
    top = 17 + picture if picture >= _SMALLEST_PICTURE else 16
    bottom = 68 if card.text else 78
    yield Panel(Box(3, 3, 57, 82), PAPER, 2)
    yield Panel(Box(3, 3, 57, top - 4), SUITS[card.type], 2)
    yield title(card.name, Box(5, 4, 53, 10), 14, NIGHT)
    if picture >= _SMALLEST_PICTURE:
        box = Box.around(31.5, 14.5 + picture / 2, picture)
        yield Picture(art_for(card.name), box, "portrait", stand_in=f"type-{card.type}")
    yield Words((Line(plain=rules),), Box(5, top, 53, bottom - top), 11, NIGHT)
    if card.text:
        yield Words((Line(italic=card.text),), Box(5, 68.5, 53, 10), 8, NIGHT)
    yield Picture(f"type-{card.type}", Box(5, 78.5, 5.5, 5.5))
    yield title(card.type.title(), Box(12, 79, 39, 5), 9, NIGHT)


def _heading(art: str, name: str, flavour: str | None, colour: str, ink: str) -> Iterator[Mark]:
    yield Panel(Box(4, 4, 80, 34), colour, 2)
    yield Picture(art, Box(5, 6, 30, 30), "portrait", stand_in=art.partition("-")[0])
    yield title(name, Box(37, 5, 45, 15), 18, ink)
    yield Words((Line(italic=flavour or ""),), Box(37, 20, 45, 17), 9, ink)


def _camper(camper: schema.CamperCard) -> Iterator[Mark]:
    ability = Line(
        f"{camper.ability.name}.", card_text.power_text(camper.ability, ABILITY_COST, on_paper=True)
    )
    limits = schema.DropBearsOptions().lethal_wounds, PANIC_AT, FAINT_AT
    return _profile(camper, limits, (ability,))


def _companion(friend: schema.CompanionCard) -> Iterator[Mark]:
    abilities = tuple(
        Line(f"{letter}: {variant.name}.", card_text.power_text(variant, on_paper=True))
        for letter, variants in zip("ABC", (friend.a, friend.b, friend.c), strict=True)
        for variant in variants
    )
    return _profile(friend, (friend.lethal_wounds, friend.panic_at, friend.faint_at), abilities)


def _profile(
    person: schema.CamperCard | schema.CompanionCard,
    limits: tuple[int, int, int],
    abilities: tuple[Line, ...],
) -> Iterator[Mark]:
    lethal_wounds, panic_at, faint_at = limits
    yield from _heading(portrait("camper", person.name), person.name, person.text, GOLD, NIGHT)
    yield from _track("Wounds", 40, lethal_wounds, lethal_wounds, "grave")
    yield from _track("Heart Rate: panic at each !", 57, panic_at, faint_at, "asleep")
    yield Panel(Box(4, 75, 80, 47), PAPER, 2)
    yield Words(abilities, Box(6, 76.5, 76, 44), 13, NIGHT, "left")


def _track(name: str, y: float, red_from: int, end: int, ending: str) -> Iterator[Mark]:
    """A track of numbered boxes from 0, whose last box has the picture of what happens there."""
    yield Words((Line(name),), Box(4, y, 80, 5), 10, NIGHT, "left")
    for level, box in enumerate(Box(4, y + 5, 80, 10).columns(end + 1, 0.8)):
        yield Panel(box, RED_ZONE if level >= red_from else WHITE, outline=NIGHT)
        if level == end:
            yield Picture(ending, Box.around(box.x + box.width / 2, y + 10, min(box.width, 8)))
        else:
            yield title(f"{level}!" if level >= red_from else level, box.inset(0.5), 14, NIGHT)


def _bear(bear: schema.BearCard) -> Iterator[Mark]:
    yield from _heading(portrait("bear", bear.name), bear.name, bear.text, BLOOD, WHITE)
    yield Panel(Box(4, 40, 80, 82), PAPER, 2)
    yield title("Attack dice", Box(6, 42, 26, 10), 12, NIGHT)
    for die in range(bear.dice):
        yield Panel(Box(35 + 12 * die, 42, 10, 10), WHITE, outline=NIGHT)
        yield Picture("claw", Box(36 + 12 * die, 43, 8, 8))
    powers = [("Drop", bear.drop), *(("Late", ability) for ability in bear.abilities)]
    lines = (
        Line("Hunts:", f"{', then '.join(map(priority_text, bear.priorities))}."),
        Line("Escape:", f"{', or '.join(map(card_text.price_text, bear.escape))}."),
        *(
            Line(f"{when}: {power.name}.", card_text.bear_ability_text(power, on_paper=True))
            for when, power in powers
            if power
        ),
    )
    yield Words(lines, Box(6, 54, 76, 66), 13, NIGHT, "left")


def _tile(tile: schema.TileCard) -> Iterator[Mark]:
    x, y, face = _TILE.width / 2, _TILE.height / 2, printed_face(tile)
    yield Picture(f"scene-{face.scene}", Box.around(x, y - 15, 30, 20), "scenery")
    for guide, step in enumerate(STEPS, 1):
        across, down = centre(step)
        badge = Box.around(x + _GUIDES * across, y + _GUIDES * down, 5)
        yield Panel(badge, NIGHT, 2.5)
        yield title(guide, badge, 10, WHITE)
    yield title(tile.name, Box.around(x, y - 1, 62, 8), 14, WHITE)
    # Each is as wide as a small coin, so that it can be covered.
    marks = [(mark.icon, mark.number) for mark in face.marks]
    side = min(10, 42 / max(len(marks), 1))
    for at, (icon, number) in enumerate(marks):
        box = Box.around(x + (at - (len(marks) - 1) / 2) * side, y + 9, side - 0.6)
        if icon:
            yield Picture(icon, box)
            if number > 1:
                yield title(f"×{number}", box._replace(y=box.y + side - 0.6, height=3), 9, WHITE)
        else:
            yield Panel(box, "#e6d8ff", outline=NIGHT)
            yield title(number, box, 18, NIGHT)
    if task := tile.endeavour:
        reward = f"Reward: {card_text.reward_text(task.sp, task.cards)}"
        yield title(reward, Box.around(x, y + 20, 40, 6), 10, GOLD)
    else:
        yield Words((Line(italic=tile.text or ""),), Box.around(x, y + 20.5, 38, 8), 7.5, WHITE)
