"""Survival Park in a terminal. A pack's words go into `Text`, which Rich never reads as markup."""

from collections.abc import Iterator

from rich import box
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from gamenight.common.text import listed, titled
from gamenight.engine.view import View
from gamenight.hooks.terminal import TerminalHooks

_CARD_WIDTH = 15  # five fit in 80 columns
_COLOUR_OF = {"outside": "green", "inside": "blue"}


def draw_table(view: View) -> RenderableType:
    return Group(*_table(view))


def draw_map_and_cards(view: View) -> RenderableType:
    cards = Table("Card", box=box.SIMPLE_HEAD, show_edge=False, padding=0)
    for side, colour in _COLOUR_OF.items():
        for heading in (titled(side), "Holds", "Action"):
            cards.add_column(heading, header_style=f"bold {colour}", overflow="fold")
    for number, card in enumerate(view["cards"], 1):
        cells = (
            cell
            for half in card.values()
            for cell in (
                f"{titled(half['dinosaur'])} {half['damage']}",
                _holds(half),
                _action(half),
            )
        )
        cards.add_row(str(number), *cells)
    return Group(_map(view), "", cards)


def _table(view: View) -> Iterator[RenderableType]:
    here = next((area for area in view["map"] if area["id"] == view["area"]), None)
    if here and not view["over"] and (view["step"] == 0 or not view["row"]):
        yield _map(view)
        yield ""
    elif here:
        yield Text.assemble(
            (here["name"], f"bold {_COLOUR_OF[here['side']]}"),
            f", {here['side']}. Next: {listed(_roads(view, here), 'or')}",
        )
    yield from _gauges(view)
    if view["row"]:
        sectors = [_sector(view, place) for place in range(len(view["row"]))]
        yield Columns(sectors, padding=(0, 1))
    if view["row"] and not view["over"]:
        yield _cards(view)


def _roads(view: View, area: View) -> list[str]:
    names = {each["id"]: each["name"] for each in view["map"]}
    return [
        names.get(road["to"], "Heliport")
        + (f" ({titled(road['gate'])} gate)" if road["gate"] else "")
        for road in area["roads"]
    ]


def _map(view: View) -> Table:
    table = Table("", "Area", "Sectors", "Roads to", box=None, pad_edge=False, padding=(0, 1, 0, 0))
    for column in table.columns:
        column.overflow = "fold"
    for area in view["map"]:
        is_here = area["id"] == view["area"]
        table.add_row(
            "You >" if is_here else "",
            Text(area["name"]),
            Text(f"{area['sectors']} {area['side']}", _COLOUR_OF[area["side"]]),
            Text(", ".join(_roads(view, area))),
            style="bold" if is_here else "",
        )
    return table


def _gauges(view: View) -> Iterator[Text]:
    health, most = view["health"], view["most_health"]
    bar = Text("#" * health + "." * (most - health), "red" if 3 * health <= most else "green")
    objectives = (
        (f"   [x] {name.title()}", "bold yellow")
        if name in view["objectives"]
        else (f"   [ ] {name.title()}", "")
        for name in ("energy", "phone")
    )
    yield Text.assemble(("Health ", "bold"), bar, f" {health}/{most}", *objectives)
    yield Text("   ").join(
        Text.assemble((f"{gauge.title()} ", "bold"), f"{view[gauge]}/{view['full_gauge']}")
        for gauge in ("hideouts", "ammo", "fuel")
    )


def _holds(half: View) -> Text:
    is_objective = half["holds"] in ("energy", "phone")
    return Text((half["holds"] or "-").title(), "bold yellow" if is_objective else "cyan")


def _action(half: View) -> Text:
    return Text(titled(half["action"]), "bold")


def _sector(view: View, place: int) -> Panel:
    sector = view["row"][place]
    if sector["card"] is None:
        title, lines = "face down", [Text(""), Text("?"), Text(""), Text("")]
    else:
        title = f"card {sector['card']}"
        damage = sector["damage"] or f"0-{view['provoked_damage']}"
        harm = Text(f"damage {damage}", "red" if sector["damage"] > 1 else "")
        lines = [Text(titled(sector["dinosaur"])), harm, _holds(sector), _action(sector)]
    return Panel(
        Text("\n", justify="center").join(lines),
        box=box.HEAVY if place == 0 else box.ROUNDED,
        title=title,
        subtitle="next" if place == 0 else None,
        border_style=_COLOUR_OF[view["side"]],
        width=_CARD_WIDTH,
        padding=0,
    )


def _cards(view: View) -> Table:
    def named(numbers: list[int]) -> str:
        halves = (view["cards"][number - 1][view["side"]] for number in numbers)
        return ", ".join(f"{_action(half)} ({half['card']})" for half in halves)

    grid = Table.grid(padding=(0, 1))
    grid.add_column(style="bold", no_wrap=True)
    held = [
        Text.assemble(
            _action(card),
            f" (card {card['card']})",
            (f": {card['obstacle']}" if card["obstacle"] else "", "dim"),
        )
        for card in view["hand"]
    ]
    grid.add_row("Hand", Text("\n").join(held) or "empty")
    deck = named(view["deck_may_hold"]) or "empty"
    may_be = view["row"][-1].get("may_be", [])
    if len(may_be) > 1:
        deck += "; one of these is the face-down sector"
    grid.add_row(f"Deck {view['deck']}", deck)
    if len(may_be) == 1:
        half = view["cards"][may_be[0] - 1][view["side"]]
        grid.add_row("Face down", f"can only be card {half['card']}, a {titled(half['dinosaur'])}")
    if view["discards"]:
        grid.add_row("Discards", named(view["discards"]))
    return grid


class ParkTerminal(TerminalHooks):
    def draw_table(self, view: View) -> RenderableType:
        return draw_table(view)

    def draw_components(self, view: View) -> RenderableType:
        return draw_map_and_cards(view)
