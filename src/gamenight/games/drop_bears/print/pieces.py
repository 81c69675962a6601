"""Drop Bears in print: its cards, profiles and tiles."""

from collections.abc import Iterator
from math import sqrt
from typing import cast

from gamenight.common.text import listed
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
    OwnPicture,
    Panel,
    Picture,
    Piece,
    Printables,
    Size,
    Words,
    title,
)
from gamenight.packs.components import Component
from gamenight.packs.schema import Pack

_PROFILE = Size(88, 126)
_TILE = Size(76, round(76 * sqrt(3) / 2, 1), is_hex=True)
_USUAL_RULES = 170  # the characters that fit beside a card's whole picture
_SMALLEST_PICTURE = 8
_OWN_PICTURE = (12, 33)  # the least and the most height that an owner's picture has on a card
_SHORT_WORDING = 60  # the characters that fit at the foot of a tile
_GUIDES = 0.272  # how far out a directional guide is, as a share of the way to the next tile


def drop_bears_printables(pack: Pack) -> Printables:
    """Every piece of a pack, and the summary of the rules."""
    box = cast(schema.DropBearsPack, pack)
    return Printables([*_cards(box), *_profiles(box), *_tiles(box), *boards(box)], summary(box))


def _cards(pack: schema.DropBearsPack) -> Iterator[Piece]:
    names, back = [card.name for card in pack.cards], _back(CARD, "card", "Utility")
    for card in pack.cards:
        rules = card_text.utility_card_text(card, pack.combinations, names, on_paper=True)
        front = Face(NIGHT, tuple(_utility(card, card.type, rules)))
        yield Piece(card.name, CARD, front, back, card.copies, "Utility cards")
    # The rules of a combination are on its parts, so it needs a card only to show its picture.
    back = _back(CARD, "type-combination", "Not for the deck")
    for whole in pack.combinations:
        if whole.image:
            rules = f"Combine {listed(whole.parts)}. {card_text.power_text(whole, on_paper=True)}"
            front = Face(CANVAS, tuple(_utility(whole, "combination", rules)))
            yield Piece(whole.name, CARD, front, back, deck="Combinations")


def _profiles(pack: schema.DropBearsPack) -> Iterator[Piece]:
    def profile(name: str, ground: str, marks: Iterator[Mark], symbol: str, kind: str) -> Piece:
        back = _back(_PROFILE, symbol, kind)
        return Piece(name, _PROFILE, Face(ground, tuple(marks)), back, deck=f"{kind}s")

    for camper in pack.campers:
        yield profile(camper.name, CANVAS, _camper(camper), "camper", "Camper")
    for friend in pack.companions:
        yield profile(friend.name, CANVAS, _companion(friend), "camper", "Companion")
    for bear in pack.bears:
        yield profile(bear.name, "#2b1220", _bear(bear), "bear", "Drop Bear")


def _tiles(pack: schema.DropBearsPack) -> Iterator[Piece]:
    back = _back(_TILE, "moon", "The bush")
    for tile in pack.tiles:
        yield Piece(tile.name, _TILE, Face("#3d5a50", tuple(_tile(tile))), back, deck="Tiles")


def _back(size: Size, symbol: str, name: str) -> Face:
    x, y = size.width / 2, size.height / 2
    emblem = Picture(symbol, Box.around(x, y - 7, 30), "portrait")
    return Face("#2f2a6b", (emblem, title(name, Box.around(x, y + 15, 44, 10), 18, PAPER)))


def _utility(card: schema.HeldPower, kind: str, rules: str) -> Iterator[Mark]:
    """Long rules take their room from the picture, before their letters have to shrink."""
    bottom = 68 if card.text else 78

    def rules_from(top: float) -> Words:
        return Words((Line(plain=rules),), Box(5, top, 53, bottom - top), 11, NIGHT)

    ours = 23 - max(len(rules) - _USUAL_RULES, 0) // 12
    top = 17 + ours if ours >= _SMALLEST_PICTURE else 16
    with_our_art: list[Mark] = [Panel(Box(3, 3, 57, top - 4), SUITS[kind], 2), rules_from(top)]
    if ours >= _SMALLEST_PICTURE:
        box = Box.around(31.5, 14.5 + ours / 2, ours)
        with_our_art.append(Picture(art_for(card.name), box, "portrait", stand_in=f"type-{kind}"))
    least, most = _OWN_PICTURE
    theirs = max(least, min(most, bottom - 31 - len(rules) // 11))
    yield Panel(Box(3, 3, 57, 82), PAPER, 2)
    yield title(card.name, Box(5, 4, 53, 10), 14, NIGHT)
    yield OwnPicture(
        card.image,
        Box(5, 16.5, 53, theirs),
        instead=tuple(with_our_art),
        along=(Panel(Box(3, 3, 57, 12), SUITS[kind], 2), rules_from(17.5 + theirs)),
    )
    if card.text:
        yield Words((Line(italic=card.text),), Box(5, 68.5, 53, 10), 8, NIGHT)
    yield Picture(f"type-{kind}", Box(5, 78.5, 5.5, 5.5))
    yield title(kind.title(), Box(12, 79, 39, 5), 9, NIGHT)


def _heading(
    kind: str,
    who: schema.CamperCard | schema.CompanionCard | schema.BearCard,
    colour: str,
    ink: str,
) -> Iterator[Mark]:
    ours = Picture(portrait(kind, who.name), Box(5, 6, 30, 30), "portrait", stand_in=kind)
    yield Panel(Box(4, 4, 80, 34), colour, 2)
    yield OwnPicture(who.image, Box(6, 6, 30, 30), instead=(ours,))
    yield title(who.name, Box(37, 5, 45, 15), 18, ink)
    yield Words((Line(italic=who.text or ""),), Box(37, 20, 45, 17), 9, ink)


def _wording_of(component: Component) -> tuple[Line, ...]:
    return (Line(plain=component.wording),) if component.wording else ()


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
    yield from _heading("camper", person, GOLD, NIGHT)
    yield from _track("Wounds", 40, lethal_wounds, lethal_wounds, "grave")
    yield from _track("Heart Rate: panic at each !", 57, panic_at, faint_at, "asleep")
    yield Panel(Box(4, 75, 80, 47), PAPER, 2)
    yield Words((*_wording_of(person), *abilities), Box(6, 76.5, 76, 44), 13, NIGHT, "left")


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
    yield from _heading("bear", bear, BLOOD, WHITE)
    yield Panel(Box(4, 40, 80, 82), PAPER, 2)
    yield title("Attack dice", Box(6, 42, 26, 10), 12, NIGHT)
    for die in range(bear.dice):
        yield Panel(Box(35 + 12 * die, 42, 10, 10), WHITE, outline=NIGHT)
        yield Picture("claw", Box(36 + 12 * die, 43, 8, 8))
    powers = [("Drop", bear.drop), *(("Late", ability) for ability in bear.abilities)]
    lines = (
        *_wording_of(bear),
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
    name, foot = Box.around(x, y - 1, 62, 8), _foot_of(tile)
    # Each is as wide as a small coin, so that it can be covered.
    marks = [(mark.icon, mark.number) for mark in face.marks]
    side = min(10, 42 / max(len(marks), 1))
    # Words cannot be read on a photo, so they get dark plates.
    plates = [Box.around(x, y - 1, min(63, 8 + 2.9 * len(tile.name)), 8)]
    if marks:
        has_counts = any(icon and number > 1 for icon, number in marks)
        height = side + (3.5 if has_counts else 1)
        plates.append(
            Box(x - len(marks) * side / 2 - 1, y + 8.5 - side / 2, len(marks) * side + 2, height)
        )
    if foot:
        plates.append(foot.box.inset(-0.5))
    scene = Picture(f"scene-{face.scene}", Box.around(x, y - 15, 30, 20), "scenery")
    yield OwnPicture(
        tile.image,
        Box(0, 0, _TILE.width, _TILE.height),
        "scenery",
        instead=(title(tile.name, name, 14, WHITE), scene),
        along=(
            *(Panel(plate, NIGHT) for plate in plates),
            title(tile.name, plates[0].inset(0.5), 14, WHITE),
        ),
    )
    for guide, step in enumerate(STEPS, 1):
        across, down = centre(step)
        badge = Box.around(x + _GUIDES * across, y + _GUIDES * down, 5)
        yield Panel(badge, NIGHT, 2.5)
        yield title(guide, badge, 10, WHITE)
    for at, (icon, number) in enumerate(marks):
        box = Box.around(x + (at - (len(marks) - 1) / 2) * side, y + 9, side - 0.6)
        if icon:
            yield Picture(icon, box)
            if number > 1:
                yield title(f"×{number}", box._replace(y=box.y + side - 0.6, height=3), 9, WHITE)
        else:
            yield Panel(box, "#e6d8ff", outline=NIGHT)
            yield title(number, box, 18, NIGHT)
    if tile.wording and not _is_worded_at_the_foot(tile):  # the only room is over the scene
        height = min(18, 5 + 3.2 * (len(tile.wording) // 24))
        plate = Box(x - 20, y - 5.5 - height, 40, height)
        yield Panel(plate, PAPER)
        yield Words(_wording_of(tile), plate.inset(0.6), 9, NIGHT)
    if foot:
        yield foot


def _foot_of(tile: schema.TileCard) -> Words | None:
    """A tile's reward, or else a short wording, or else its flavour if it has no wording."""
    x, y = _TILE.width / 2, _TILE.height / 2
    if task := tile.endeavour:
        reward = f"Reward: {card_text.reward_text(task.sp, task.cards)}"
        return title(reward, Box.around(x, y + 20, 40, 6), 10, GOLD)
    box = Box.around(x, y + 20.5, 38, 8)
    if _is_worded_at_the_foot(tile):
        return Words(_wording_of(tile), box, 8, WHITE)
    if tile.text and not tile.wording:
        return Words((Line(italic=tile.text),), box, 7.5, WHITE)
    return None


def _is_worded_at_the_foot(tile: schema.TileCard) -> bool:
    return not tile.endeavour and 0 < len(tile.wording or "") <= _SHORT_WORDING
