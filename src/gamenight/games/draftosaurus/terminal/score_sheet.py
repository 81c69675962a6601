"""The score sheet, at a season's end and on the score pad."""

from itertools import groupby

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from gamenight.common.direction import isolate_names, isolated
from gamenight.common.text import titled
from gamenight.games.draftosaurus.view.types import (
    ScoredTable,
    ScoreSheetLine,
)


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
