"""Preppers in a terminal. A pack's words go into `Text`, which Rich never reads as markup."""

from collections.abc import Iterator
from math import ceil

from rich import box
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from gamenight.common.text import counted
from gamenight.engine.view import View
from gamenight.engine.wording import player
from gamenight.hooks.terminal import TerminalHooks

_SEATS_A_SHEET = 3  # more would not fit in 80 columns


def draw_table(view: View) -> RenderableType:
    return Group(*(_scoring(view) if view["over"] else _in_play(view)))


def draw_scenarios(view: View) -> RenderableType:
    lines: list[RenderableType] = []
    for scenario in view["scenarios"]:
        line = Text.assemble((scenario["name"], "bold"), "  ", _multipliers(view, scenario))
        if view["seat"] is not None:
            line.append(f"  (you: {scenario['scores'][view['seat']]})", "cyan")
        lines.append(line)
        if scenario["text"]:
            lines.append(Padding.indent(Text(scenario["text"], "dim"), 4))
    return Group(*lines)


def _in_play(view: View) -> Iterator[RenderableType]:
    prepping = view["stage"] == "prepping"
    # In the scenario stage, the moves on offer are the list of scenarios.
    if prepping or not view["moves"] or len(_visible_seats(view)) > 1:
        yield from _scenarios_in_brief(view)
    for seat in sorted(_visible_seats(view), key=lambda seat: seat == view["seat"]):
        yield from _stockpile(view, seat)
    hidden = [
        f"{player(seat)} has {stockpile['size']}"
        for seat, stockpile in enumerate(view["stockpiles"])
        if stockpile["cards"] is None
    ]
    if hidden:
        yield Text.assemble(("Face-down cards: ", "bold"), ", ".join(hidden))
    if prepping:
        yield Text.assemble(("Face up", "bold"), f", with {view['deck']} more in the deck")
        cards = (f"[{view['categories'][c['category']]} {c['value']}]" for c in view["market"])
        yield Padding.indent(Columns([Text(card, "cyan") for card in cards]), 2)


def _visible_seats(view: View) -> list[int]:
    return [seat for seat, pile in enumerate(view["stockpiles"]) if pile["cards"] is not None]


def _multipliers(view: View, scenario: View) -> str:
    names = view["categories"]
    return ", ".join(f"{names[name]} ×{times}" for name, times in scenario["multipliers"].items())


def _in_columns(pairs: list[tuple[Text, Text]], columns: int) -> Table:
    """Pairs of a name and a figure, running down each column in turn."""
    grid = Table.grid(padding=(0, 1))
    rows = ceil(len(pairs) / columns)
    for row in range(rows):
        grid.add_row(*(cell for name, figure in pairs[row::rows] for cell in (" ", name, figure)))
    for column in grid.columns:
        column.overflow = "fold"
    return grid


def _scenarios_in_brief(view: View) -> Iterator[RenderableType]:
    seat, seats = view["seat"], _visible_seats(view)
    heading = Text.assemble((f"{counted(len(view['scenarios']), 'scenario')} face up", "bold"))
    if view["stage"] != "prepping" and len(seats) > 1:
        yield heading.append(", with each player's score in seat order")
        columns = 2 if len(seats) < 4 else 1
    elif seat is not None:
        yield heading.append(", with your score in each (look shows their multipliers)")
        seats, columns = [seat], 3
    else:
        yield heading
        seats, columns = [], 3
    yield _in_columns(
        [
            (Text(each["name"]), Text(" ".join(f"{each['scores'][s]:>3}" for s in seats), "cyan"))
            for each in view["scenarios"]
        ],
        columns,
    )


def _stockpile(view: View, seat: int) -> Iterator[RenderableType]:
    stockpile = view["stockpiles"][seat]
    whose = "Your" if seat == view["seat"] else f"{player(seat)}'s"
    yield Text.assemble((f"{whose} stockpile", "bold"), f", {counted(stockpile['size'], 'card')}")
    missing = Text(f"none ({-view['missing_penalty']})", "red")
    yield _in_columns(
        [
            (Text(view["categories"][name]), Text(" ".join(map(str, held))) if held else missing)
            for name, held in stockpile["cards"].items()
        ],
        columns=3,
    )


def _scoring(view: View) -> Iterator[RenderableType]:
    (scenario,) = view["scenarios"]
    yield Text.assemble((scenario["name"], "bold red"), "  ", _multipliers(view, scenario))
    if scenario["text"]:
        yield Text(scenario["text"], "italic")
    sheets = ceil(view["players"] / _SEATS_A_SHEET)
    width = ceil(view["players"] / sheets)
    for first in range(0, view["players"], width):
        yield _score_sheet(view, range(first, min(first + width, view["players"])))


def _score_sheet(view: View, seats: range) -> Table:
    result = view["result"]
    sheet = Table(box=box.SIMPLE, show_footer=True, pad_edge=False, collapse_padding=True)
    sheet.add_column("Score sheet", "Total", overflow="fold")
    for seat in seats:
        name = "You" if seat == view["seat"] else player(seat)
        mark = "Winner" if seat in result["winners"] else ""
        sheet.add_column(name, mark, justify="right", overflow="fold")
        sheet.add_column("", str(result["scores"][seat]), justify="right", no_wrap=True)
    for line in view["score_sheet"]:
        name, times = view["categories"][line["category"]], line["multiplier"]
        cells = [Text(name) if times == 1 else Text(f"{name} ×{times}", "bold yellow")]
        for seat in seats:
            cells.append(Text(" ".join(map(str, line["cards"][seat])) or "none"))
            cells.append(Text(str(line["points"][seat]), "bold" if line["cards"][seat] else "red"))
        sheet.add_row(*cells)
    return sheet


class PreppersTerminal(TerminalHooks):
    def draw_table(self, view: View) -> RenderableType:
        return draw_table(view)

    def draw_components(self, view: View) -> RenderableType:
        return draw_scenarios(view)
