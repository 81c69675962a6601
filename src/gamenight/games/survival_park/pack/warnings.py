"""What `pack check` warns of in a Survival Park pack that can be played."""

from collections.abc import Iterator

from gamenight.common.text import quoted, slug, titled
from gamenight.games.survival_park.pack.parts import (
    HELIPORT,
    OBJECTIVES,
    AreaForm,
    HalfForm,
    Objective,
    SectorCardForm,
    Side,
)
from gamenight.packs.faults import SyntaxHint
from gamenight.packs.schema import Fault

_PAST_THE_LAST_SECTOR = ("escape", "shoot", "pick-up")
_GATES_THAT_NEED: dict[Objective, tuple[Objective, ...]] = {
    "energy": ("energy", "phone"),
    "phone": ("phone",),
}


def pack_warnings(areas: list[AreaForm], cards: list[SectorCardForm]) -> Iterator[Fault]:
    yield from _map_warnings(areas)
    yield from _card_warnings(areas, cards)


def _map_warnings(areas: list[AreaForm]) -> Iterator[Fault]:
    reached, before_any_gate = (
        routes_from_the_start(areas),
        routes_from_the_start(areas, *OBJECTIVES),
    )
    for at, area in enumerate(areas):
        if slug(area.id) not in reached:
            yield Fault(
                ("areas", at),
                f"no way from the start leads to {quoted(area.id)}, so it is never played. "
                "Add a road to it, or remove it.",
                "unreachable",
            )
        if slug(area.id) in before_any_gate and any(road.gate == "phone" for road in area.roads):
            yield Fault(
                ("areas", at),
                "its Phone gate can come before any Energy gate, and then charges for both "
                "objectives. For the rulebook's game, put the Energy gate first.",
                "gate-order",
            )
    typed_ids = {slug(area.id): area.id for area in areas} | {HELIPORT: HELIPORT}
    for objective in OBJECTIVES:
        if route := routes_from_the_start(areas, objective).get(HELIPORT):
            way = " > ".join(typed_ids[place] for place in route)
            yield Fault(
                ("areas",),
                "the way {way} skips the {gate} gate. It plays as drawn, as a variant. "
                "For the rulebook's game, {fix}.",
                "skipped-gate",
                terms={
                    "way": way,
                    "gate": titled(objective),
                    "fix": SyntaxHint(
                        f'add gate = "{objective}"', "give one of its roads that gate"
                    ),
                },
            )


def _card_warnings(areas: list[AreaForm], cards: list[SectorCardForm]) -> Iterator[Fault]:
    for side in _sides_reached(areas):
        if all(card.half(side).action not in _PAST_THE_LAST_SECTOR for card in cards):
            yield Fault(
                ("cards",),
                f"no {side} half has Escape, Shoot or Pick Up, so no {side} area can be finished. "
                "Give one of those to a card.",
                "unfinishable-area",
            )
    for objective, gates in _GATES_THAT_NEED.items():
        if not any(
            _can_pick_up(objective, [card.half(side) for card in cards])
            for side in _sides_reached(areas, *gates)
        ):
            yield Fault(
                ("cards",),
                f"{quoted(objective)} cannot be picked up before its gate. On a side that is "
                "played before the gate, give it to one card and Pick Up to another.",
                "unreachable-objective",
            )


def _can_pick_up(objective: Objective, halves: list[HalfForm]) -> bool:
    is_there = any(half.holds == objective for half in halves)
    return is_there and any(half.action == "pick-up" for half in halves)


def _sides_reached(areas: list[AreaForm], *closed_gates: Objective) -> list[Side]:
    """The sides of the areas that can be reached without passing any of these gates."""
    reached = routes_from_the_start(areas, *closed_gates)
    return list(dict.fromkeys(area.side for area in areas if slug(area.id) in reached))


def routes_from_the_start(areas: list[AreaForm], *closed_gates: Objective) -> dict[str, list[str]]:
    """A way from the start to each place that can be reached without passing any of these gates."""
    roads = {slug(area.id): area.roads for area in areas}
    start = slug(areas[0].id)
    queue, routes = [start], {start: [start]}
    for place in queue:
        for road in roads.get(place, []):
            if road.gate not in closed_gates and slug(road.to) not in routes:
                routes[slug(road.to)] = [*routes[place], slug(road.to)]
                queue.append(slug(road.to))
    return routes
