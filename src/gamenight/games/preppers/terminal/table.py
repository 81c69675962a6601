"""The table as it is printed. A pack's words go into `Text`, which Rich never reads as markup."""

from collections.abc import Iterator
from math import ceil

from rich import box
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from gamenight.common.text import counted
from gamenight.engine.view import ResultView
from gamenight.engine.wording import player
from gamenight.games.preppers.view.types import PreppersView, ScenarioView

_MOST_SEATS_ON_A_SHEET = 3  # more would not fit in 80 columns


def table_in_play(view: PreppersView) -> Iterator[RenderableType]:
    is_prepping, face_up = view["stage"] == "prepping", face_up_stockpiles(view)
    # The discards on offer already list the scenarios, with the player's own scores.
    if is_prepping or not view["moves"] or len(face_up) > 1:
        yield from _scenarios_in_brief(view)
    own_last = sorted(face_up, key=lambda seat: seat == view["seat"])
    for seat in own_last:
        yield from stockpile_in_full(view, seat, face_up[seat])
    face_down = [
        f"{player(seat)} has {stockpile['size']}"
        for seat, stockpile in enumerate(view["stockpiles"])
        if seat not in face_up
    ]
    if face_down:
        yield Text.assemble(("Face-down cards: ", "bold"), ", ".join(face_down))
    if is_prepping:
        yield from _market(view)


def face_up_stockpiles(view: PreppersView) -> dict[int, dict[str, list[int]]]:
    """The cards of each stockpile that the viewer can see, by seat."""
    return {
        seat: stockpile["cards"]
        for seat, stockpile in enumerate(view["stockpiles"])
        if stockpile["cards"] is not None
    }


def _market(view: PreppersView) -> Iterator[RenderableType]:
    yield Text.assemble(("Face up", "bold"), f", with {view['deck']} more in the deck")
    names = view["categories"]
    cards = [
        Text(f"[{names[card['category']]} {card['value']}]", "cyan") for card in view["market"]
    ]
    yield Padding.indent(Columns(cards), 2)


def discards(view: PreppersView, seat: int) -> RenderableType:
    """The numbered moves of the scenario stage."""
    scenarios = {scenario["id"]: scenario for scenario in view["scenarios"]}
    menu = Table.grid(padding=(0, 1))
    menu.add_column(justify="right", style="bold", no_wrap=True)
    menu.add_column(style="cyan", max_width=34, overflow="fold")
    menu.add_column(justify="right", no_wrap=True)
    menu.add_column(overflow="fold")
    for number, move in enumerate(view["moves"], 1):
        if move["verb"] == "discard":
            scenario = scenarios[move["target"]["scenario"]]
            score, multipliers = scenario["scores"][seat], multipliers_of(view, scenario)
            menu.add_row(f"{number:>2}", Text(move["name"]), f"{score}:", Text(multipliers))
    return Group(Text("Beside each is what you score if it stays to the end.", "dim"), menu)


def stockpile_in_full(
    view: PreppersView, seat: int, cards: dict[str, list[int]]
) -> Iterator[RenderableType]:
    whose = "Your" if seat == view["seat"] else f"{player(seat)}'s"
    size = counted(view["stockpiles"][seat]["size"], "card")
    yield Text.assemble((f"{whose} stockpile", "bold"), f", {size}")
    missing = Text(f"none ({-view['missing_penalty']})", "red")
    shelves = [
        (Text(view["categories"][category]), Text(spaced(values)) if values else missing)
        for category, values in cards.items()
    ]
    yield _in_columns(shelves, columns=3)


def _scenarios_in_brief(view: PreppersView) -> Iterator[RenderableType]:
    """The names of the scenarios, with the scores that matter at this stage."""
    own_seat, face_up = view["seat"], face_up_stockpiles(view)
    heading = Text.assemble((f"{counted(len(view['scenarios']), 'scenario')} face up", "bold"))
    if view["stage"] != "prepping" and len(face_up) > 1:
        heading.append(", with each player's score in seat order")
        seats = list(face_up)
        columns = 2 if len(seats) < 4 else 1
    elif own_seat is not None:
        heading.append(", with your score in each (look shows their multipliers)")
        seats, columns = [own_seat], 3
    else:
        seats, columns = [], 3
    yield heading
    rows = []
    for scenario in view["scenarios"]:
        scores = " ".join(f"{scenario['scores'][seat]:>3}" for seat in seats)
        rows.append((Text(scenario["name"]), Text(scores, "cyan")))
    yield _in_columns(rows, columns)


def scenario_in_full(view: PreppersView, scenario: ScenarioView) -> Iterator[RenderableType]:
    line = Text.assemble((scenario["name"], "bold"), "  ", multipliers_of(view, scenario))
    if view["seat"] is not None:
        line.append(f"  (you: {scenario['scores'][view['seat']]})", "cyan")
    yield line
    if "wording" in scenario:
        yield Padding.indent(Text(scenario["wording"]), 4)
    if scenario["text"]:
        yield Padding.indent(Text(scenario["text"], "dim"), 4)


def category_wordings(view: PreppersView) -> Iterator[RenderableType]:
    for id, printed in view.get("printed_categories", {}).items():
        if "wording" in printed:
            yield Text.assemble((f"{view['categories'][id]} cards: ", "bold"), printed["wording"])


def ending(view: PreppersView, result: ResultView) -> Iterator[RenderableType]:
    """The scenario that ended the world, and the score sheet in as many parts as it needs."""
    (scenario,) = view["scenarios"]
    yield Text.assemble((scenario["name"], "bold red"), "  ", multipliers_of(view, scenario))
    if "wording" in scenario:
        yield Text(scenario["wording"])
    if scenario["text"]:
        yield Text(scenario["text"], "italic")
    players = view["players"]
    sheets = ceil(players / _MOST_SEATS_ON_A_SHEET)
    seats_on_each = ceil(players / sheets)
    for first in range(0, players, seats_on_each):
        yield _score_sheet(view, result, range(first, min(first + seats_on_each, players)))


def _score_sheet(view: PreppersView, result: ResultView, seats: range) -> Table:
    sheet = Table(box=box.SIMPLE, show_footer=True, pad_edge=False, collapse_padding=True)
    sheet.add_column("Score sheet", "Total", overflow="fold")
    for seat in seats:
        name = "You" if seat == view["seat"] else player(seat)
        mark = "Winner" if seat in result["winners"] else ""
        sheet.add_column(Text(name), mark, justify="right", overflow="fold")
        sheet.add_column("", str(result["scores"][seat]), justify="right", no_wrap=True)
    for line in view["score_sheet"] or []:
        name, times = view["categories"][line["category"]], line["multiplier"]
        cells = [Text(name) if times == 1 else Text(f"{name} ×{times}", "bold yellow")]
        for seat in seats:
            values = line["cards"][seat]
            cells.append(Text(spaced(values) or "none"))
            cells.append(Text(str(line["points"][seat]), "bold" if values else "red"))
        sheet.add_row(*cells)
    return sheet


def multipliers_of(view: PreppersView, scenario: ScenarioView) -> str:
    names = view["categories"]
    return ", ".join(f"{names[id]} ×{times}" for id, times in scenario["multipliers"].items())


def spaced(values: list[int]) -> str:
    return " ".join(map(str, values))


def _in_columns(pairs: list[tuple[Text, Text]], columns: int) -> Table:
    """Lay out pairs of a name and a figure, running down each column in turn."""
    grid = Table.grid(padding=(0, 1))
    rows = ceil(len(pairs) / columns)
    for row in range(rows):
        grid.add_row(*(cell for name, figure in pairs[row::rows] for cell in (" ", name, figure)))
    for column in grid.columns:
        column.overflow = "fold"
    return grid
