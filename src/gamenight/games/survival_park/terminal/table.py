"""The table's parts. A pack's words go into `Text`, which Rich never reads as markup."""

from collections.abc import Container, Iterator

from rich import box
from rich.columns import Columns
from rich.console import RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from gamenight.common.text import listed, titled
from gamenight.games.survival_park.pack.parts import OBJECTIVES
from gamenight.games.survival_park.view.names import HELIPORT_NAME, holding_name
from gamenight.games.survival_park.view.types import AreaView, HalfView, HeldCardView, ParkView
from gamenight.games.survival_park.view.wordings import wordings_in_play

_CARD_WIDTH = 15  # five fit in 80 columns
_COLOUR_OF = {"outside": "green", "inside": "blue"}


def whole_table(view: ParkView) -> Iterator[RenderableType]:
    here = present_area(view)
    if here and not view["over"] and (view["step"] == 0 or not view["row"]):
        yield park_map(view)
        yield ""
    elif here:
        yield whereabouts(view, here)
    yield health_and_objectives(view)
    yield supplies(view)
    if view["row"]:
        yield row_of_cards(view)
    if view["row"] and not view["over"]:
        yield hand_and_piles(view)
    if not view["over"]:
        yield from (named_wording(name, words) for name, words in wordings_in_play(view))


def present_area(view: ParkView) -> AreaView | None:
    """Where the player is, unless that is the heliport."""
    return next((area for area in view["map"] if area["id"] == view["area"]), None)


def whereabouts(view: ParkView, area: AreaView) -> Text:
    return Text.assemble(
        (area["name"], f"bold {_COLOUR_OF[area['side']]}"),
        f", {area['side']}. Next: {listed(_destinations(view, area), 'or')}",
    )


def row_of_cards(view: ParkView) -> Columns:
    return Columns([_sector(view, place) for place in range(len(view["row"]))], padding=(0, 1))


def named_wording(name: str, words: str) -> Text:
    return Text.assemble((f"{name}. ", "bold"), words)


def all_wordings(view: ParkView) -> Iterator[Text]:
    for area in view["map"]:
        if "wording" in area:
            yield named_wording(area["name"], area["wording"])
    for number, card in enumerate(view["cards"], 1):
        if "wording" in card["outside"]:
            yield named_wording(f"Card {number}", card["outside"]["wording"])


def _destinations(view: ParkView, area: AreaView) -> Iterator[str]:
    """Where each road from an area leads, and through which gate."""
    names = {each["id"]: each["name"] for each in view["map"]}
    for road in area["roads"]:
        name = names.get(road["to"], HELIPORT_NAME)
        yield f"{name} ({holding_name(road['gate'])} gate)" if road["gate"] else name


def park_map(view: ParkView) -> Table:
    table = Table("", "Area", "Sectors", "Roads to", box=None, pad_edge=False, padding=(0, 1, 0, 0))
    for column in table.columns:
        column.overflow = "fold"
    for area in view["map"]:
        is_here = area["id"] == view["area"]
        table.add_row(
            "You >" if is_here else "",
            Text(area["name"]),
            Text(f"{area['sectors']} {area['side']}", _COLOUR_OF[area["side"]]),
            Text(", ".join(_destinations(view, area))),
            style="bold" if is_here else "",
        )
    return table


def card_table(view: ParkView, only: Container[int] | None = None) -> Table:
    """Both halves of each card, or of those with these numbers."""
    table = Table("Card", box=box.SIMPLE_HEAD, show_edge=False, padding=0)
    for side, colour in _COLOUR_OF.items():
        for heading in (titled(side), "Holds", "Action"):
            table.add_column(heading, header_style=f"bold {colour}", overflow="fold")
    for number, card in enumerate(view["cards"], 1):
        if only is None or number in only:
            table.add_row(str(number), *_cells(card["outside"]), *_cells(card["inside"]))
    return table


def _cells(half: HalfView) -> tuple[RenderableType, ...]:
    return f"{titled(half['dinosaur'])} {half['damage']}", _holds(half), _action(half)


def health_and_objectives(view: ParkView) -> Text:
    health, most = view["health"], view["most_health"]
    bar = Text("#" * health + "." * (most - health), "red" if 3 * health <= most else "green")
    line = Text.assemble(("Health ", "bold"), bar, f" {health}/{most}")
    for objective in OBJECTIVES:
        if objective in view["objectives"]:
            line.append(f"   [x] {holding_name(objective)}", "bold yellow")
        else:
            line.append(f"   [ ] {holding_name(objective)}")
    return line


def supplies(view: ParkView) -> Text:
    gauges = {"Hideouts": view["hideouts"], "Ammo": view["ammo"], "Fuel": view["fuel"]}
    return Text("   ").join(
        Text.assemble((f"{name} ", "bold"), f"{left}/{view['full_gauge']}")
        for name, left in gauges.items()
    )


def _holds(half: HalfView) -> Text:
    holds = half["holds"]
    style = "bold yellow" if holds in OBJECTIVES else "cyan"
    return Text(holding_name(holds) if holds else "-", style)


def _action(half: HalfView) -> Text:
    return Text(titled(half["action"]), "bold")


def _sector(view: ParkView, place: int) -> Panel:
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


def hand_and_piles(view: ParkView) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(style="bold", no_wrap=True)
    grid.add_row("Hand", Text("\n").join(map(_held_card, view["hand"])) or "empty")
    last = view["row"][-1]
    may_be = last["may_be"] if last["card"] is None else []
    deck = _card_list(view, view["deck_may_hold"]) or "empty"
    if len(may_be) > 1:
        deck += "; one of these is the face-down sector"
    grid.add_row(f"Deck {view['deck']}", deck)
    if len(may_be) == 1:
        half = _half(view, may_be[0])
        grid.add_row("Face down", f"can only be card {half['card']}, a {titled(half['dinosaur'])}")
    if view["discards"]:
        grid.add_row("Discards", _card_list(view, view["discards"]))
    return grid


def _held_card(card: HeldCardView) -> Text:
    text = Text.assemble(_action(card), f" (card {card['card']})")
    if card["obstacle"]:
        text.append(f": {card['obstacle']}", "dim")
    return text


def _card_list(view: ParkView, numbers: list[int]) -> str:
    return ", ".join(f"{titled(_half(view, card)['action'])} ({card})" for card in numbers)


def _half(view: ParkView, card: int) -> HalfView:
    """The half of a card that counts in the present area."""
    return view["cards"][card - 1][view["side"]]
