"""How to play a printed pack of Survival Park, with that pack's numbers."""

from gamenight.common.text import listed, slug, titled
from gamenight.games.survival_park.pack.compile import place_ids
from gamenight.games.survival_park.pack.parts import AreaForm, RoadForm
from gamenight.games.survival_park.pack.schema import ParkPack
from gamenight.games.survival_park.rules.components import FULL_GAUGE, FULL_HEALTH
from gamenight.games.survival_park.view.names import holding_name, place_names
from gamenight.hooks.printing import Line, Section

_ACTIONS = {
    "run": "Take the sector into your hand. Not the last one.",
    "escape": "Take the sector into your hand. A drawn card replaces it, unless it was the last.",
    "pick-up": "Gain the sector's item, or your next objective, and take it. It must have one.",
    "hide": "Spend 1 hideout, and draw a card. Nothing hurts you, not even a reshuffle.",
    "shoot": "Spend ammo equal to the sector's damage, which must be at least 1, and discard it.",
    "drive": "Discard one or more sectors, for 1 fuel each. Not the last one.",
}


def summary(pack: ParkPack) -> list[Section]:
    items, cost = pack.items, pack.gate_cost
    names = dict(zip(place_ids(pack), place_names(pack), strict=True))
    setting_up = [
        Line(plain="Reach the heliport, and score the health that is left. At 0 health you lose."),
        Line("You need", "a pawn, two markers and three dice."),
        Line(
            "Put",
            f"the pawn on the start, the markers on {FULL_HEALTH} health and on no objective, and "
            "each die on its place, showing its starting number. Take a die off at 0.",
        ),
    ]
    an_area = [
        Line(
            "Shuffle all the cards.",
            "The area's half of every card counts, in your hand too, so turn that half up. Deal a "
            "row of as many cards as the area's number: these are its sectors. The last lies face "
            "down until it is first in the row. Draw a hand of two.",
        ),
        Line("When the row is gone,", "follow a road down the map to the next area."),
        Line(
            "A gate",
            f"costs {cost} health for each objective that it needs and you lack, and gives you "
            "those. A Phone gate needs both.",
            symbol="gate",
        ),
    ]
    a_turn = [
        Line(plain="Discard a card from your hand to use its action on the first sector."),
        *(Line(f"{titled(name)}.", text, symbol=name) for name, text in _ACTIONS.items()),
        Line(
            "Or take no action.",
            "Lose health equal to the sector's damage, discard a card if you hold two, and draw "
            "one. A Compsognathus does 0 the first time, and then its second number for as long as "
            "it stays first in the row.",
            symbol="damage",
        ),
        Line(
            "To draw from an empty deck,",
            f"reshuffle the discards and lose {pack.exhaustion_damage} health.",
        ),
    ]
    finds = [
        Line("Medkit:", f"{items.medkit} health, up to {FULL_HEALTH}.", symbol="medkit"),
        Line("Weapon:", f"{items.weapon} ammo, up to {FULL_GAUGE}.", symbol="weapon"),
        Line(
            "All-Terrain:", f"{items.all_terrain} fuel, up to {FULL_GAUGE}.", symbol="all-terrain"
        ),
        Line("Energy:", "the first objective.", symbol="energy"),
        Line("Phone:", "the second, to be picked up only after the Energy.", symbol="phone"),
    ]
    difficulty = [
        Line("Easy:", "a reshuffle costs nothing."),
        Line("Hard:", "start with at most 3 ammo and 3 fuel."),
        Line("Extra Difficulty:", "start with less health, and never heal above it."),
    ]
    return [
        Section("Setting up", setting_up),
        Section("An area", an_area),
        Section("A turn", a_turn),
        Section("Items and objectives", finds),
        Section("Difficulty", difficulty),
        Section("The map", [_area(area, names) for area in pack.areas]),
    ]


def _area(area: AreaForm, names: dict[str, str]) -> Line:
    roads = listed((_destination(road, names) for road in area.roads), "or")
    onward = f"{area.sectors} sectors {area.side}, then {roads}."
    rules = f"{onward} {area.wording}" if area.wording else onward
    return Line(f"{names[slug(area.id)]}:", rules, area.text or "")


def _destination(road: RoadForm, names: dict[str, str]) -> str:
    name = names[slug(road.to)]
    return f"{name} ({holding_name(road.gate)} gate)" if road.gate else name
