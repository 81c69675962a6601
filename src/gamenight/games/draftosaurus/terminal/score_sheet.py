"""The score sheet, at a season's end and on the score pad."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

from rich import box
from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from gamenight.common.direction import isolate_names, isolated
from gamenight.common.text import capitalised, titled
from gamenight.games.draftosaurus.view.types import (
    DraftosaurusView,
    ScoredTable,
    ScoreSheetLine,
)
from gamenight.hooks.lines import Lines, aligned, clipped, side_by_side

_COLUMN = 4
_GAP = 3


def score_sheet(
    lines: list[ScoreSheetLine], names: list[str], scores: list[int], winners: list[int]
) -> Table:
    """A column for each player. An expansion's line is left out if nobody scored in it."""
    sheet = Table(box=box.SIMPLE, show_footer=True, pad_edge=False, collapse_padding=True)
    sheet.add_column("Score sheet", "Total", overflow="fold")
    for seat, name in enumerate(names):
        footer = f"{scores[seat]}\nWinner" if seat in winners else str(scores[seat])
        sheet.add_column(Text(isolated(name)), footer, justify="right", overflow="fold")
    is_a_year = lines[0]["season"] != lines[-1]["season"]
    for season, group in groupby(lines, lambda line: line["season"]):
        in_season = list(group)
        for line in in_season:
            if line["part"] in ("pens", "zoo") or any(line["points"]):
                part = "" if line["part"] in ("pens", "zoo") else f"{titled(line['part'])}: "
                sheet.add_row(Text(part + line["name"]), *map(str, line["points"]))
        if is_a_year:
            sums = map(str, sums_of(in_season))
            sheet.add_row(titled(season), *sums, style="bold", end_section=True)
    return sheet


def short_sheet(view: DraftosaurusView, width: int) -> Lines:
    """A finished game's seasons side by side, with one line for each expansion."""
    assert view["result"] is not None
    seats = range(view["players"])
    heads = [Text("You" if seat == view["seat"] else f"P{seat + 1}", "bold") for seat in seats]
    seasons = [list(group) for _, group in groupby(view["score_sheet"], itemgetter("season"))]
    room = (width + _GAP) // len(seasons) - _GAP - _COLUMN * len(seats)

    def row(name: str, cells: Iterable[object], style: str = "") -> list[Text]:
        return [clipped(Text(name, style), room), *(Text(f"{c:>3}", style) for c in cells)]

    blocks = []
    for lines in seasons:
        season = titled(lines[0]["season"])
        rows = [[Text(season, "bold"), *heads]]
        for part, group in groupby(lines, itemgetter("part")):
            if part in ("pens", "zoo"):
                for line in group:
                    short = capitalised(line["id"].replace("_", " "))
                    name = line["name"] if cell_len(line["name"]) <= room else short
                    rows.append(row(name, line["points"]))
            else:
                rows.append(row(titled(part), sums_of(list(group))))
        if len(seasons) > 1:
            rows.append(row(f"All {season.lower()}", sums_of(lines), "bold"))
        if lines is seasons[-1]:
            stars = ("*" if seat in view["result"]["winners"] else "" for seat in seats)
            rows += [row("Total", view["scores"], "bold"), row("Winner", stars, "bold yellow")]
        blocks.append(aligned(rows, right=range(1, len(seats) + 1)))
    return side_by_side(blocks, _GAP)


def sums_of(lines: list[ScoreSheetLine]) -> list[int]:
    """Each seat's total over these lines."""
    return [sum(points) for points in zip(*(line["points"] for line in lines), strict=True)]


def draw_pad(scored: ScoredTable) -> RenderableType:
    lines: list[RenderableType] = [
        score_sheet(scored["score_sheet"], scored["players"], scored["scores"], scored["winners"]),
        Text(isolate_names(scored["verdict"], scored["players"]), "bold"),
    ]
    if scored["about"]:
        pack, about = isolated(scored["pack"]), isolated(scored["about"])
        lines.append(Text(f"Scored with the pack {pack}. {about}", "dim"))
    return Group(*lines)
