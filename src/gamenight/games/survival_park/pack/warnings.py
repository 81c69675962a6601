"""What `pack check` warns of in a Survival Park pack that can be played."""

from collections.abc import Iterator

from gamenight.common.text import quoted, slug, titled
from gamenight.games.survival_park.pack.schema import HELIPORT, Half, ParkPack
from gamenight.packs.schema import Fault

_PAST_THE_LAST_SECTOR = ("escape", "shoot", "pick-up")
# The gates that ask for each objective.
_GATES_OF = {"energy": ("energy", "phone"), "phone": ("phone",)}


def likely_slips(pack: ParkPack) -> Iterator[Fault]:
    yield from _in_the_map(pack)
    yield from _in_the_cards(pack)


def _in_the_map(pack: ParkPack) -> Iterator[Fault]:
    reached, before_any_gate = _routes(pack), _routes(pack, "energy", "phone")
    for at, area in enumerate(pack.areas):
        if slug(area.id) not in reached:
            yield Fault(
                ("areas", at),
                f"no way from the start leads to {quoted(area.id)}, so it is never played. "
                "Add a road to it, or remove it.",
            )
        if slug(area.id) in before_any_gate and any(road.gate == "phone" for road in area.roads):
            yield Fault(
                ("areas", at),
                "its Phone gate can come before any Energy gate, and then charges for both "
                "objectives. For the rulebook's game, put the Energy gate first.",
            )
    for objective in _GATES_OF:
        if route := _routes(pack, objective).get(HELIPORT):
            yield Fault(
                ("areas",),
                f"the way {' > '.join(route)} skips the {titled(objective)} gate. It plays as "
                f'drawn, as a variant. For the rulebook\'s game, add gate = "{objective}".',
            )


def _in_the_cards(pack: ParkPack) -> Iterator[Fault]:
    for side, halves in _halves_met(pack).items():
        if all(half.action not in _PAST_THE_LAST_SECTOR for half in halves):
            yield Fault(
                ("cards",),
                f"no {side} half has Escape, Shoot or Pick Up, so no {side} area can be finished. "
                "Give one of those to a card.",
            )
    for objective, gates in _GATES_OF.items():
        if not any(
            any(half.holds == objective for half in halves)
            and any(half.action == "pick-up" for half in halves)
            for halves in _halves_met(pack, *gates).values()
        ):
            yield Fault(
                ("cards",),
                f"{quoted(objective)} cannot be picked up before its gate. On a side that is "
                "played before the gate, give it to one card and Pick Up to another.",
            )


def _halves_met(pack: ParkPack, *closed_gates: str) -> dict[str, list[Half]]:
    """The cards' halves, for each side that can be reached."""
    reached = _routes(pack, *closed_gates)
    sides = [area.side for area in pack.areas if slug(area.id) in reached]
    return {side: [getattr(card, side) for card in pack.cards] for side in sides}


def _routes(pack: ParkPack, *closed_gates: str) -> dict[str, list[str]]:
    """A way from the start to each place that can be reached."""
    roads = {slug(area.id): area.roads for area in pack.areas}
    frontier = [slug(pack.areas[0].id)]
    routes = {frontier[0]: frontier[:]}
    for place in frontier:
        for road in roads.get(place, []):
            if road.gate not in closed_gates and slug(road.to) not in routes:
                routes[slug(road.to)] = [*routes[place], slug(road.to)]
                frontier.append(slug(road.to))
    return routes
