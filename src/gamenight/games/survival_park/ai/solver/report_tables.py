"""Draws the solver's report in a terminal."""

from dataclasses import dataclass
from itertools import groupby
from math import ceil

from rich import box
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from gamenight.common.percents import percent
from gamenight.games.survival_park.ai.solver.report import SolverReport

_HOLDING = ["nothing", "Energy", "both"]  # by the number of objectives
_ARRIVING = "Arriving at"
_BESIDE_THE_NAMES = 11  # columns


def draw(solved: SolverReport) -> RenderableType:
    """A table of the best roads, and then the win chances on arriving in each area."""
    roads = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for heading in ("Leaving", "With", "The best road"):
        roads.add_column(heading, overflow="fold")
    for area in solved["areas"]:
        for number, way in enumerate(area["leaving"]):
            name = Text(area["id"] if number == 0 else "")
            roads.add_row(
                name, _HOLDING[way["objectives"]], Text(_best_road_text(way["best_road"]))
            )
    supplies = "{hideouts} hideouts, {ammo} ammo and {fuel} fuel".format(**solved["supplies"])
    return Group(
        Text(f"These tables are for a player with {supplies}."),
        roads,
        Text("The win chance in percent, by the health left:"),
        _ChancesByHealth(solved),
    )


@dataclass
class _ChancesByHealth:
    """The win chances by health, split into as many tables as it takes to cut no figure short."""

    solved: SolverReport

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        health, areas = self.solved["health"], self.solved["areas"]
        name_width = min(
            max(len(_ARRIVING), *(len(area["id"]) for area in areas)), options.max_width // 3
        )
        is_ever_sure = any(1 in way["win_chance"] for area in areas for way in area["arriving"])
        figure_width = len("  100" if is_ever_sure else "  99")
        fitting = max((options.max_width - name_width - _BESIDE_THE_NAMES) // figure_width, 1)
        at_a_time = ceil(len(health) / ceil(len(health) / fitting))
        for first in range(0, len(health), at_a_time):
            these = slice(first, first + at_a_time)
            table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
            table.add_column(_ARRIVING, overflow="fold", max_width=name_width)
            table.add_column("With", overflow="fold")
            for points in health[these]:
                table.add_column(str(points), justify="right", no_wrap=True)
            for area in areas:
                for number, way in enumerate(area["arriving"]):
                    figures = (
                        percent(each, 0).removesuffix("%") for each in way["win_chance"][these]
                    )
                    name = Text(area["id"] if number == 0 else "")
                    table.add_row(name, _HOLDING[way["objectives"]], *figures)
            yield table


def _best_road_text(best_by_health: list[str | None]) -> str:
    """The best road in words, such as `dunes at 7 to 12 health; hatchery at 1 to 6 health`."""
    if len(set(best_by_health)) == 1:
        return best_by_health[0] or "every road loses"
    words = []
    for road, run in groupby(enumerate(best_by_health, 1), key=lambda pair: pair[1]):
        first, *more = (health for health, _ in run)
        span = f"{first} to {more[-1]}" if more else str(first)
        words.append(f"{road or 'all lose'} at {span} health")
    return "; ".join(reversed(words))
