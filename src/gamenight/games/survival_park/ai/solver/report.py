"""What `gamenight solve` says of each area, for a player who still has the starting supplies."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import groupby
from math import ceil
from typing import TYPE_CHECKING, Any

import numpy as np

from gamenight.common.percents import percent
from gamenight.games.survival_park.ai.solver.gauges import Chances, layer_for, supplies_of
from gamenight.games.survival_park.ai.solver.whole_map import Island
from gamenight.games.survival_park.pack.schema import HELIPORT, ParkPack
from gamenight.games.survival_park.rules.state import unplayed

if TYPE_CHECKING:
    from rich.console import Console, ConsoleOptions, RenderableType, RenderResult

_HOLDING = ["nothing", "Energy", "both"]
_TIE = 1e-6
_ARRIVING = "Arriving at"
_BESIDE_THE_NAMES = 11  # columns


def by_area(pack: ParkPack, island: Island) -> dict[str, Any]:
    park, start = island.park, unplayed(island.park)
    places = [*(area.id for area in pack.areas), HELIPORT]

    def by_health(table: Chances, objectives: int) -> list[float]:
        layer = layer_for(start.hideouts, objectives)
        return [float(chance) for chance in table[layer, 1:, supplies_of(start)]]

    def leaving(area: int, objectives: int) -> dict[str, Any]:
        roads = {
            places[road.to]: by_health(island.by_road(road), objectives)
            for road in park.areas[area].roads
        }
        return {"objectives": objectives, "best_road": _best(roads), "roads": roads}

    areas = [
        {
            "id": places[area],
            "arriving": [
                {"objectives": held, "win_chance": by_health(island.on_entering[area], held)}
                for held in sorted(island.arriving[area])
            ],
            "leaving": [leaving(area, held) for held in sorted(island.leaving[area])],
        }
        for area in sorted(island.areas_in_reach())
    ]
    supplies = {"hideouts": start.hideouts, "ammo": start.ammo, "fuel": start.fuel}
    return {"supplies": supplies, "health": list(range(1, park.most_health + 1)), "areas": areas}


def _best(roads: dict[str, list[float]]) -> list[str | None]:
    """By health. There is none where every road loses, and of a tie the first is named."""
    chances = np.array(list(roads.values()))
    first_best = (chances >= chances.max(axis=0) - _TIE).argmax(axis=0)
    return [
        list(roads)[road] if chance > 0 else None
        for road, chance in zip(first_best, chances.max(axis=0), strict=True)
    ]


def draw(solved: dict[str, Any]) -> RenderableType:
    from rich import box
    from rich.console import Group
    from rich.table import Table
    from rich.text import Text

    roads = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for heading in ("Leaving", "With", "The best road"):
        roads.add_column(heading, overflow="fold")
    for area in solved["areas"]:
        for number, way in enumerate(area["leaving"]):
            name = Text("" if number else area["id"])
            roads.add_row(name, _HOLDING[way["objectives"]], Text(_in_words(way["best_road"])))
    supplies = "{hideouts} hideouts, {ammo} ammo and {fuel} fuel".format(**solved["supplies"])
    return Group(
        Text(f"These tables are for a player with {supplies}."),
        roads,
        Text("The win chance in percent, by the health left:"),
        _ByHealth(solved),
    )


@dataclass
class _ByHealth:
    """As many tables as it takes for no figure to be cut short."""

    solved: dict[str, Any]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        from rich import box
        from rich.table import Table
        from rich.text import Text

        health, areas = self.solved["health"], self.solved["areas"]
        names = min(
            max(len(_ARRIVING), *(len(area["id"]) for area in areas)), options.max_width // 3
        )
        is_ever_sure = any(1 in way["win_chance"] for area in areas for way in area["arriving"])
        a_figure = len("  100" if is_ever_sure else "  99")
        fitting = max((options.max_width - names - _BESIDE_THE_NAMES) // a_figure, 1)
        at_a_time = ceil(len(health) / ceil(len(health) / fitting))
        for first in range(0, len(health), at_a_time):
            these = slice(first, first + at_a_time)
            table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
            table.add_column(_ARRIVING, overflow="fold", max_width=names)
            table.add_column("With", overflow="fold")
            for points in health[these]:
                table.add_column(str(points), justify="right", no_wrap=True)
            for area in areas:
                for number, way in enumerate(area["arriving"]):
                    figures = (
                        percent(each, 0).removesuffix("%") for each in way["win_chance"][these]
                    )
                    name = Text("" if number else area["id"])
                    table.add_row(name, _HOLDING[way["objectives"]], *figures)
            yield table


def _in_words(best_by_health: list[str | None]) -> str:
    if len(set(best_by_health)) == 1:
        return best_by_health[0] or "every road loses"
    words = []
    for road, run in groupby(enumerate(best_by_health, 1), key=lambda pair: pair[1]):
        first, *more = (health for health, _ in run)
        span = f"{first} to {more[-1]}" if more else str(first)
        words.append(f"{road or 'all lose'} at {span} health")
    return "; ".join(reversed(words))
