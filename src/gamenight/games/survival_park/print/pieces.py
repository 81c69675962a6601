"""Survival Park in print: its cards, and the status card with the map."""

from collections.abc import Iterable, Iterator, Mapping
from typing import cast

from gamenight.common.text import shown_name, slug, titled
from gamenight.games.survival_park.pack.parts import (
    HELIPORT,
    SIDES,
    AreaForm,
    HalfForm,
    SectorCardForm,
    Side,
)
from gamenight.games.survival_park.pack.schema import ParkPack
from gamenight.games.survival_park.print.summary import summary
from gamenight.games.survival_park.rules.components import FULL_HEALTH
from gamenight.games.survival_park.view.names import HELIPORT_NAME, holding_name
from gamenight.games.survival_park.web.island import Island, island
from gamenight.hooks.printing import (
    CARD,
    WHITE,
    Box,
    Face,
    IfPictured,
    Line,
    Mark,
    Outline,
    OwnPicture,
    Panel,
    Picture,
    Piece,
    Printables,
    Size,
    Words,
    title,
)
from gamenight.packs.schema import Pack

_PAPER, _SOOT, _BLOOD, _JUNGLE = "#f6e9c8", "#1b1710", "#b81d12", "#10281b"
_GROUNDS = {"outside": "#24603f", "inside": "#3b4c63"}
_BANDS = {
    "run": "#b8480f",
    "escape": "#14713e",
    "pick-up": "#7b3fa3",
    "hide": "#37597a",
    "shoot": "#a3203f",
    "drive": "#0b6b78",
}
_STATUS = Size(180, 250)
_SEA = Box(5, 5, 128, 240)
_GAUGES = Box(137, 5, 38, 240)
_BACK = Face(_JUNGLE, (Picture("card-back", Box(4, 4, 55, 80), "portrait"),))
_AREA_BACK = Face(_JUNGLE, (title("Not for the deck", Box(4, 39, 55, 10), 16, _PAPER),))


def park_printables(pack: Pack) -> Printables:
    """The cards, the status card and the summary of the rules, for one pack."""
    park = cast(ParkPack, pack)
    status = Face(_PAPER, (*_map(park), *_gauges(park)))
    cards = [_card(park, card) for card in park.cards]
    areas = [_area_card(area, area.wording) for area in park.areas if area.wording]
    pieces = [*cards, Piece("The status card", _STATUS, status, None), *areas]
    return Printables(pieces, summary(park))


def _card(pack: ParkPack, card: SectorCardForm) -> Piece:
    """A card with one half upside down. The player turns the half that counts to the top."""
    name = f"{_half_name(card.outside)} / {_half_name(card.inside)}"
    outside, inside = (tuple(_half(pack, card, side)) for side in SIDES)
    picture = OwnPicture(card.image, Box(3, 3, 57, 82), "scenery")  # it lies under both halves
    return Piece(name, CARD, Face(_PAPER, (picture, *outside), inside), _BACK, deck="Cards")


def _half_name(half: HalfForm) -> str:
    holds = f" {holding_name(half.holds)}" if half.holds else ""
    return f"{titled(half.dinosaur)}{holds} {titled(half.action)}"


def _half(pack: ParkPack, card: SectorCardForm, side: Side) -> Iterator[Mark]:
    half = card.half(side)
    damage = pack.damage.of(half.dinosaur)
    starts_harmless = pack.damage.unprovoked(half.dinosaur) == 0
    ours = (
        Panel(Box(3, 3, 57, 40.5), _GROUNDS[side]),
        Picture(f"backdrop-{side}", Box(4, 10.5, 35, 26.25), "scenery"),
        Picture(half.dinosaur, Box(4, 10.5, 35, 26.25), "portrait"),
    )
    yield IfPictured(card.image, ours, along=(Panel(Box(4, 37, 35, 6), _GROUNDS[side]),))
    if card.wording:  # on both halves, so that it can be read whichever is at the top
        height = min(25, 5 + 3 * (len(card.wording) // 24))
        plate = Box(4, 36.5 - height, 35, height)
        yield Panel(plate, _PAPER)
        yield Words((Line(plain=card.wording),), plate.inset(0.6), 8, _SOOT)
    yield Panel(Box(3, 3, 57, 7.5), _BANDS[half.action])
    yield Picture(half.action, Box(4.5, 3.75, 6, 6), colour=WHITE)
    yield Words((Line(titled(half.action)),), Box(12, 3, 28, 7.5), 15, WHITE, "left")
    yield title(side.title(), Box(43, 3, 16, 7.5), 8, WHITE)
    yield title(titled(half.dinosaur), Box(4, 37, 35, 6), 12, WHITE)
    yield Panel(Box(40.5, 12, 18, 10), _PAPER)
    yield Picture("damage", Box(41.5, 14, 6, 6))
    yield title(f"0/{damage}" if starts_harmless else damage, Box(48, 12, 10, 10), 20, _BLOOD)
    if half.holds:
        amounts = {str(item): f" +{amount}" for item, amount in pack.items.amounts().items()}
        yield Panel(Box(40.5, 23.5, 18, 18.5), _PAPER)
        yield Picture(half.holds, Box.around(49.5, 30.5, 12))
        words = holding_name(half.holds) + amounts.get(half.holds, "")
        yield title(words, Box(41, 37, 17, 4.5), 8, _SOOT)


def _area_card(area: AreaForm, wording: str) -> Piece:
    """The map has no room for an area's wording, so it gets a card to lie beside the map."""
    name, picture = shown_name(area.id), Box(5, 19, 53, 22)
    marks = (
        Panel(Box(3, 3, 57, 14.5), _GROUNDS[area.side]),
        title(name, Box(5, 3.5, 53, 8.5), 15, WHITE),
        title(f"{area.sectors} sectors {area.side}", Box(5, 12, 53, 5), 9, WHITE),
        OwnPicture(area.image, picture, instead=(_our_art(area, Box.around(31.5, 30, 22)),)),
        Words((Line(plain=wording),), Box(5, 43, 53, 41), 11, _SOOT),
    )
    return Piece(name, CARD, Face(_PAPER, marks), _AREA_BACK, deck="Areas")


def _our_art(area: AreaForm, box: Box) -> Picture:
    return Picture(f"place-{slug(area.id)}", box, "portrait", stand_in=f"area-{area.side}")


def _map(pack: ParkPack) -> Iterator[Mark]:
    roads = {slug(a.id): tuple((slug(road.to), road.gate) for road in a.roads) for a in pack.areas}
    land = island(tuple(roads.items()))
    scale = min(_SEA.width / land.width, _SEA.height / land.height)
    left = _SEA.x + (_SEA.width - scale * land.width) / 2
    top = _SEA.y + (_SEA.height - scale * land.height) / 2

    def on_paper(marks: Iterable[Mark]) -> Iterator[Mark]:
        """Scale marks from the units of the browser's map to their place on the status card."""
        for mark in marks:
            if isinstance(mark, Outline):
                yield mark._replace(origin=(left, top), scale=scale, width=mark.width * scale)
                continue
            assert not isinstance(mark, IfPictured)
            x, y, width, height = (scale * length for length in mark.box)
            placed = mark._replace(box=Box(left + x, top + y, width, height))
            if isinstance(placed, Words):
                placed = placed._replace(points=placed.points * scale)
            elif isinstance(placed, OwnPicture):
                placed = placed._replace(instead=tuple(on_paper(placed.instead)))
            yield placed

    yield Panel(_SEA, "#14566a", 3)
    yield from on_paper(_land(land))
    gates = {land.tracks[a, to].gate_at: gate for a in roads for to, gate in roads[a] if gate}
    yield from on_paper(_gates(gates))
    yield from on_paper(_areas(pack, land))


def _land(land: Island) -> Iterator[Mark]:
    yield Outline(land.coast, (0, 0), 1, "#e3cb8c", "#2fa0aa", 5)
    yield Outline(land.jungle, (0, 0), 1, "#3f8a45")
    for symbol, x, y, size in land.scenery:
        yield Picture(symbol, Box(x, y, size, size), "scenery")
    yield Outline(land.all_roads, (0, 0), 1, "none", "#2b2512", 9)
    yield Outline(land.all_roads, (0, 0), 1, "none", "#cfa964", 6)


def _gates(gates: Mapping[tuple[int, int], str]) -> Iterator[Mark]:
    for (x, y), gate in gates.items():
        yield Panel(Box.around(x, y, 36, 20), "#7d130b", 1, _SOOT)
        yield Picture(gate, Box(x - 17, y - 7, 14, 14))
        yield title("gate", Box(x - 3, y - 9, 19, 18), 26, WHITE)


def _areas(pack: ParkPack, land: Island) -> Iterator[Mark]:
    for number, area in enumerate(pack.areas):
        x, y = land.places[slug(area.id)]
        is_inside = area.side == "inside"
        radius, picture = 1 if is_inside else 21, Box.around(x, y - 1, 38)
        yield Panel(Box.around(x, y, 42), _GROUNDS[area.side], radius, _PAPER)
        ours = _our_art(area, picture)
        yield OwnPicture(area.image, Box.around(x, y, 40), "scenery", (ours,), radius=radius)
        yield Panel(Box(x + 15, y - 21, 30, 24), _PAPER, 1, _SOOT)
        yield title(area.sectors, Box(x + 15, y - 21, 30, 15), 42, _SOOT)
        yield title(area.side, Box(x + 16, y - 7, 28, 9), 22, _SOOT)
        name = shown_name(area.id)
        yield from _sign(f"Start: {name}" if number == 0 else name, x, y)
    x, y = land.places[HELIPORT]
    yield Panel(Box.around(x, y, 42), "#3a4042", 21, _PAPER)
    yield Picture("place-heliport", Box.around(x, y - 1, 38), "portrait")
    yield from _sign(HELIPORT_NAME, x, y)


def _sign(name: str, x: int, y: int) -> Iterator[Mark]:
    box = Box(x - 50, y + 17, 100, 18)
    yield Panel(box, _PAPER, 1, _SOOT)
    yield title(name, box.inset(1), 30, _SOOT)


def _gauges(pack: ParkPack) -> Iterator[Mark]:
    """The health track, the objective spaces, and a space for each supply's die."""
    x, y, width, _ = _GAUGES
    yield title("Health", Box(x, y, width, 7), 14, _SOOT)
    for at, step in enumerate(Box(x, y + 8, width, 125).rows(FULL_HEALTH, 1)):
        yield Panel(step, WHITE, outline=_BLOOD)
        yield Picture("health", Box.around(x + 6, step.y + step.height / 2, 7))
        yield title(FULL_HEALTH - at, step, 16, _BLOOD)
    yield title("Objectives", Box(x, y + 137, width, 7), 14, _SOOT)
    boxes = Box(x, y + 145, width, 17).columns(3, 1)
    for box, objective in zip(boxes, ("survivor", "energy", "phone"), strict=True):
        yield Panel(box, WHITE, outline=_SOOT)
        yield Picture(objective, Box.around(box.x + box.width / 2, box.y + 6.5, 10))
        words = "None" if objective == "survivor" else objective.title()
        yield title(words, box._replace(y=box.y + 12, height=4.5), 8, _SOOT)
    yield title("Dice", Box(x, y + 166, width, 7), 14, _SOOT)
    for box, (gauge, start) in zip(
        Box(x, y + 174, width, 66).rows(3, 3), pack.supplies, strict=True
    ):
        yield Picture(gauge.removesuffix("s"), Box.around(x + 8, box.y + 6, 11))
        label = (Line(gauge.title()), Line(plain=f"start: {start}"))
        yield Words(label, Box(x, box.y + 11.5, 17, 8.5), 9, _SOOT)
        yield Panel(box._replace(x=x + 18, width=20), WHITE, 2.5, _SOOT)
