"""The faults in a Survival Park pack that no single value shows, such as a road to nowhere."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from gamenight.common.text import tidy, unknown
from gamenight.games.survival_park.pack.parts import (
    HELIPORT,
    MOST_AREAS,
    MOST_CARDS,
    MOST_ROADS,
    MOST_SECTORS,
    SPARE_CARDS,
)
from gamenight.packs.schema import Draft, Fault, repeated

_LONGEST_NAME = 60  # a draft's names may be of any length


def faults_between_parts(draft: Draft) -> Iterator[Fault]:
    areas = draft["areas"].items(MOST_AREAS)
    yield from _faults_in_names(areas)
    yield from _loops(areas)
    yield from _too_few_cards(draft["cards"], areas)


def _destinations(area: Draft) -> list[Draft]:
    return [road["to"] for road in area["roads"].items(MOST_ROADS)]


def _faults_in_names(areas: list[Draft]) -> Iterator[Fault]:
    """A fault for each name that is used twice, and for each road to an unknown area."""
    ids = [area["id"] for area in areas]
    yield from repeated(ids)
    places = {name.word: name.value for name in ids if name.word} | {HELIPORT: HELIPORT}
    for area, name in zip(areas, ids, strict=True):
        if name.word == HELIPORT:
            yield name.fault(
                f'"{HELIPORT}" is the goal, and has no sectors. Use another id.', "reserved-name"
            )
        yield from repeated(_destinations(area))
        for to in _destinations(area):
            if to.word and to.word not in places:
                yield to.fault(unknown("area", to.value, places.values()), "unknown-name")


def _loops(areas: list[Draft]) -> Iterator[Fault]:
    """A fault for each loop in the roads, at the road that closes it."""
    typed_ids = {area["id"].word: str(area["id"].value)[:_LONGEST_NAME] for area in areas}
    roads = {
        area["id"].word: {to.word: to for to in _destinations(area) if to.word != HELIPORT}
        for area in areas
        if area["id"].word
    }
    while loop := _find_loop(roads):
        closing_road = roads[loop[-2]].pop(loop[-1])  # removed, so that the next loop is found
        way = " > ".join(tidy(typed_ids[area]) for area in loop)
        yield closing_road.fault(
            f"the roads form a loop: {way}. Remove one, or lead it onwards.", "loop"
        )


def _find_loop(roads: dict[str, dict[str, Draft]]) -> list[str]:
    """The areas along some loop, with the first again at the end; empty if there is no loop."""
    try:
        TopologicalSorter(roads).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []


def _too_few_cards(cards: Draft, areas: list[Draft]) -> Iterator[Fault]:
    given = len(cards.items(MOST_CARDS))
    lengths = [area["sectors"].number or 0 for area in areas]
    longest = max((length for length in lengths if length <= MOST_SECTORS), default=0)
    if 0 < given < longest + SPARE_CARDS:
        yield cards.fault(
            f"only {given} given, and an area of {longest} sectors needs "
            f"{longest + SPARE_CARDS}. Add cards, or shorten the area.",
            "too-few",
        )
