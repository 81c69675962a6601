"""Drop Bears in print: its cards, profiles, tiles and board."""

from collections.abc import Iterator
from math import sqrt
from typing import cast

from gamenight.common.text import counted
from gamenight.games.drop_bears.editor import previews
from gamenight.games.drop_bears.pack import schema
from gamenight.games.drop_bears.pack.board import MOST_PLAYERS, DuskTillDawnBoard
from gamenight.games.drop_bears.pack.card_text import reward_text
from gamenight.games.drop_bears.print.summary import summary
from gamenight.games.drop_bears.rules.terms import is_campers_phase
from gamenight.games.drop_bears.view.names import LETTERS
from gamenight.games.drop_bears.web.boards import BearBoard, CamperBoard
from gamenight.games.drop_bears.web.cards import CardFace
from gamenight.games.drop_bears.web.tiles import STEPS, centre, printed_face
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

_NIGHT, _PAPER, _CANVAS, _BLOOD, _GOLD = "#17132b", "#f6ead0", "#e2d0a6", "#8c1424", "#ffcf4a"
_RED_ZONE = "#ffc9bd"
_SUITS = {
    "food": "#f5b263",
    "medicine": "#9fe0b4",
    "gear": "#c4bdb3",
    "exploration": "#9ccdf2",
    "combination": "#d9b3ff",
}
_PROFILE = Size(88, 126)
_TILE = Size(76, round(76 * sqrt(3) / 2, 1), is_hex=True)
_BOARD = Size(180, 110)
_GUIDES = 0.272  # how far out a directional guide is, as a share of the way to the next tile


def drop_bears_printables(pack: Pack) -> Printables:
    """Every piece of a pack, and the summary of the rules."""
    box = cast(schema.DropBearsPack, pack)
    names, pieces = [card.name for card in box.cards], []
    for card in box.cards:
        front = Face(_NIGHT, tuple(_utility(previews.utility_card(card, box.combinations, names))))
        pieces.append(Piece(card.name, CARD, front, _back(CARD, "card", "Utility"), card.copies))
    for people, kind in ((box.campers, "Camper"), (box.companions, "Companion")):
        for person in people:
            front = Face(_CANVAS, tuple(_camper(previews.camper_board(person), person.text)))
            pieces.append(Piece(person.name, _PROFILE, front, _back(_PROFILE, "camper", kind)))
    for bear in box.bears:
        front = Face("#2b1220", tuple(_bear(previews.bear_board(bear), bear.text)))
        pieces.append(Piece(bear.name, _PROFILE, front, _back(_PROFILE, "bear", "Drop Bear")))
    for tile in box.tiles:
        front = Face("#3d5a50", tuple(_tile(tile)))
        pieces.append(Piece(tile.name, _TILE, front, _back(_TILE, "moon", "The bush")))
    board = Face(_NIGHT, tuple(_board(box.board)))
    return Printables(
        [*pieces, Piece("The Dusk Till Dawn board", _BOARD, board, None)], summary(box)
    )


def _back(size: Size, symbol: str, name: str) -> Face:
    x, y = size.width / 2, size.height / 2
    emblem = Picture(symbol, Box.around(x, y - 7, 30), "portrait")
    return Face("#2f2a6b", (emblem, title(name, Box.around(x, y + 15, 44, 10), 18, _PAPER)))


def _utility(card: CardFace) -> Iterator[Mark]:
    yield Panel(Box(3, 3, 57, 82), _PAPER, 2)
    yield Panel(Box(3, 3, 57, 36), _SUITS[card.type], 2)
    yield title(card.name, Box(5, 4, 53, 10), 14, _NIGHT)
    yield Picture(card.art, Box.around(31.5, 26, 23), "portrait", stand_in=f"type-{card.type}")
    yield Words((Line(plain=card.rules),), Box(5, 40, 53, 28), 11, _NIGHT)
    yield Words((Line(italic=card.flavour),), Box(5, 68.5, 53, 10), 8, _NIGHT)
    yield Picture(f"type-{card.type}", Box(5, 78.5, 5.5, 5.5))
    yield title(card.type.title(), Box(12, 79, 39, 5), 9, _NIGHT)


def _heading(art: str, name: str, flavour: str | None, colour: str, ink: str) -> Iterator[Mark]:
    yield Panel(Box(4, 4, 80, 34), colour, 2)
    yield Picture(art, Box(5, 6, 30, 30), "portrait", stand_in=art.partition("-")[0])
    yield title(name, Box(37, 5, 45, 15), 18, ink)
    yield Words((Line(italic=flavour or ""),), Box(37, 20, 45, 17), 9, ink)


def _camper(board: CamperBoard, flavour: str | None) -> Iterator[Mark]:
    yield from _heading(board.art, board.name, flavour, _GOLD, _NIGHT)
    yield from _track("Wounds", 40, board.lethal_wounds, board.lethal_wounds, "grave")
    yield from _track("Heart Rate: panic at each !", 57, board.panic_at, board.faint_at, "asleep")
    lines = (
        Line(f"{LETTERS[number].upper()}: {name}." if board.is_companion else f"{name}.", rules)
        for number, variants in enumerate(board.abilities)
        for name, rules in variants
    )
    yield Panel(Box(4, 75, 80, 47), _PAPER, 2)
    yield Words(tuple(lines), Box(6, 76.5, 76, 44), 13, _NIGHT, "left")


def _track(name: str, y: float, red_from: int, end: int, ending: str) -> Iterator[Mark]:
    """A track of numbered boxes from 0, whose last box has the picture of what happens there."""
    yield Words((Line(name),), Box(4, y, 80, 5), 10, _NIGHT, "left")
    for level, box in enumerate(Box(4, y + 5, 80, 10).columns(end + 1, 0.8)):
        yield Panel(box, _RED_ZONE if level >= red_from else WHITE, outline=_NIGHT)
        if level == end:
            yield Picture(ending, Box.around(box.x + box.width / 2, y + 10, min(box.width, 8)))
        else:
            yield title(f"{level}!" if level >= red_from else level, box.inset(0.5), 14, _NIGHT)


def _bear(bear: BearBoard, flavour: str | None) -> Iterator[Mark]:
    yield from _heading(bear.art, bear.name, flavour, _BLOOD, WHITE)
    yield Panel(Box(4, 40, 80, 82), _PAPER, 2)
    yield title("Attack dice", Box(6, 42, 26, 10), 12, _NIGHT)
    for die in range(bear.dice):
        yield Panel(Box(35 + 12 * die, 42, 10, 10), WHITE, outline=_NIGHT)
        yield Picture("claw", Box(36 + 12 * die, 43, 8, 8))
    lines = (
        Line("Hunts:", f"{', then '.join(bear.priorities)}."),
        Line("Escape:", f"{', or '.join(price for price, _ in bear.prices)}."),
        *(Line(f"Late: {name}.", rules) for name, rules in bear.abilities),
    )
    yield Words(lines, Box(6, 54, 76, 66), 13, _NIGHT, "left")


def _tile(tile: schema.TileCard) -> Iterator[Mark]:
    x, y, face = _TILE.width / 2, _TILE.height / 2, printed_face(tile)
    yield Picture(f"scene-{face.scene}", Box.around(x, y - 15, 30, 20), "scenery")
    for guide, step in enumerate(STEPS, 1):
        across, down = centre(step)
        badge = Box.around(x + _GUIDES * across, y + _GUIDES * down, 5)
        yield Panel(badge, _NIGHT, 2.5)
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
            yield Panel(box, "#e6d8ff", outline=_NIGHT)
            yield title(number, box, 18, _NIGHT)
    if task := tile.endeavour:
        reward = f"Reward: {reward_text(task.sp, task.cards)}"
        yield title(reward, Box.around(x, y + 20, 40, 6), 10, _GOLD)
    else:
        yield Words((Line(italic=tile.text or ""),), Box.around(x, y + 20.5, 38, 8), 7.5, WHITE)


def _what_happens(phase: int, income: int, spawns: int) -> tuple[str, str]:
    """The picture and the words on one phase's space of the board."""
    if income:
        return "sp", f"+{income} SP"
    if spawns:
        return "bear", f"+{counted(spawns, 'Bear')}"
    return "moon" if is_campers_phase(phase) else "claw", ""


def _board(board: DuskTillDawnBoard) -> Iterator[Mark]:
    yield title("Dusk Till Dawn", Box(5, 4, 170, 10), 22, _PAPER)
    phases = board.phases()
    boxes = [box for row in Box(17, 16, 158, 58).rows(2, 2) for box in row.columns(8, 1.5)]
    yield title("Early", Box(3, 16, 13, 28), 12, _PAPER)
    yield title("Late", Box(3, 46, 13, 28), 12, _RED_ZONE)
    for phase, (box, (income, spawns)) in enumerate(zip(boxes, phases, strict=True), 1):
        yield Panel(box, _PAPER if is_campers_phase(phase) else _RED_ZONE)
        yield title(phase, box._replace(height=7), 14, _NIGHT)
        symbol, news = _what_happens(phase, income, spawns)
        yield Picture(symbol, Box.around(box.x + box.width / 2, box.y + 12.5, 10))

        lines = (Line(plain="Campers" if is_campers_phase(phase) else "Bears"), Line(news))
        yield Words(lines, box._replace(y=box.y + 18, height=9.5), 9, _NIGHT)
    yield title("Death Toll: you lose above the number of players", Box(5, 78, 85, 7), 10, _PAPER)
    for toll, box in enumerate(Box(5, 86, 85, 19).columns(MOST_PLAYERS + 2, 1.5)):
        yield Panel(box, _PAPER)
        yield title(toll, box, 18, _NIGHT)
    yield title("Survival Points needed at dawn", Box(97, 78, 78, 7), 10, _PAPER)
    targets = zip(Box(97, 86, 78, 19).columns(len(board.targets), 1.5), board.targets, strict=True)
    for players, (box, target) in enumerate(targets, 1):
        yield Panel(box, _GOLD)
        yield title(target, box._replace(height=13), 20, _NIGHT)
        yield title(counted(players, "player"), box._replace(y=98, height=6), 8, _NIGHT)
