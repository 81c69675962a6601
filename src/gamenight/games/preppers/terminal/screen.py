"""Preppers on a fixed screen. The scenarios take the room that the moves leave."""

from collections.abc import Iterator

from rich.text import Text

from gamenight.common.text import counted, listed
from gamenight.engine.view import ResultView
from gamenight.engine.wording import player
from gamenight.games.preppers.terminal.table import (
    ending,
    face_up_stockpiles,
    multipliers_of,
    spaced,
)
from gamenight.games.preppers.view.types import PreppersView, ScenarioView
from gamenight.hooks.lines import Lines, aligned, flowed, rendered, widest, wrapped
from gamenight.hooks.move_lists import in_columns, names_alone, numbered_menu, numbered_name

_GAP = 3  # columns
_WIDE = 100  # columns, from which a move has room for its name beside its label
_SHORT_NAME = 4  # letters, above a column of totals


def layouts(view: PreppersView, width: int, height: int) -> Iterator[Lines]:
    """Each way to draw the table with its moves, from the richest to the leanest."""
    if view["result"] is not None:
        yield from _endings(view, view["result"], width)
    elif view["stage"] == "scenarios" and view["moves"] and view["seat"] is not None:
        yield from _discarding(view, view["seat"], width)
    else:
        yield from _prepping(view, width, height)


def _stacked(*parts: Lines) -> Iterator[Lines]:
    """Some parts with blank lines between them, and then without."""
    yield [line for part in parts if part for line in (Text(), *part)][1:]
    yield [line for part in parts for line in part]


def _heading(title: str, rest: str, width: int) -> Lines:
    return wrapped(Text.assemble((title, "bold"), (rest, "dim")), width)


# Prepping


def _prepping(view: PreppersView, width: int, height: int) -> Iterator[Lines]:
    stockpiles, markets = list(_stockpiles(view, width)), list(_markets(view, width))
    seats = list(face_up_stockpiles(view))
    heading = _heading(counted(len(view["scenarios"]), "scenario"), _whose(seats), width)
    for scenarios in _scenario_lists(view, seats, width):
        yield from _stacked([*heading, *scenarios], stockpiles[0], markets[0])
    for market in markets:
        for held in stockpiles:
            room = height - len(held) - len(market)
            yield [*_best_scenarios(view, width, room), *held, *market]


def _markets(view: PreppersView, width: int) -> Iterator[Lines]:
    if view["stage"] != "prepping":
        yield []
        return
    heading, moves = _heading("Face up", f", with {view['deck']} in the deck", width), view["moves"]
    cards = [
        Text(f"[{view['categories'][card['category']]} {card['value']}]", "cyan")
        for card in view["market"]
    ]
    cards = [] if len(moves) == len(cards) else cards  # the moves name them, unless two are alike
    top = flowed([*heading, *cards], width, gap=" ", indent=2)
    menu = rendered([numbered_menu((move["name"], move["label"]) for move in moves)], width)
    if len(menu) == len(moves) and width >= _WIDE:
        yield [*top, *menu]
    labels = []
    for number, move in enumerate(moves, 1):
        line = Text.assemble((f"{number:>2} ", "bold"), move["label"])
        if move["verb"] == "take":
            card = move["target"]
            line.highlight_words(
                [f"{view['categories'][card['category']]} {card['value']}"], "cyan"
            )
        labels += wrapped(line, width, indent=3) if line.cell_len > width else [line]
    yield [*top, *labels]
    yield [*top, *names_alone(moves, width)]


def _best_scenarios(view: PreppersView, width: int, height: int) -> Lines:
    """As many of the viewer's best scenarios as fit under a heading, and one line at least."""
    seat, scenarios = view["seat"], view["scenarios"]
    seats = [] if seat is None else [seat]
    if seat is not None:
        scenarios = sorted(scenarios, key=lambda scenario: -(scenario["scores"][seat] or 0))
    cells = aligned([[Text(each["name"]), _scores(view, each, seats)] for each in scenarios])
    columns = max((width + _GAP) // (widest(cells) + _GAP), 1)
    cells = cells[: columns * max(height - 1, 1)]
    title = counted(len(scenarios), "scenario")
    title = title if len(cells) == len(scenarios) else f"Your best {len(cells)} of {title}"
    return [*_heading(title, _whose(seats), width), *in_columns(cells, width, _GAP)]


# Scenarios


def _discarding(view: PreppersView, seat: int, width: int) -> Iterator[Lines]:
    stockpiles, everybody = list(_stockpiles(view, width)), list(face_up_stockpiles(view))
    for seats in (everybody, [seat]):
        heading = _heading("Scenarios to discard", _whose(seats), width)
        for scenarios in _scenario_lists(view, seats, width):
            yield from _stacked(stockpiles[0], [*heading, *scenarios])
        for held in stockpiles[1:]:
            yield [*held, *heading, *scenarios]
    yield [*heading, *scenarios]


def _scenario_lists(view: PreppersView, seats: list[int], width: int) -> Iterator[Lines]:
    """Every scenario with its multipliers and its story, then with less, and last with neither."""
    numbers = {
        move["target"]["scenario"]: number
        for number, move in enumerate(view["moves"], 1)
        if move["verb"] == "discard"
    }
    rows = [
        [
            numbered_name(numbers[each["id"]], each["name"]) if numbers else Text(each["name"]),
            _scores(view, each, seats),
            Text(f" {multipliers_of(view, each)}"),
            Text(f" {each.get('wording') or each['text'] or ''}", "dim"),
        ]
        for each in view["scenarios"]
    ]
    for cells in (4, 3):
        if widest(lines := aligned([row[:cells] for row in rows])) <= width:
            yield lines
            yield in_columns(lines, width, _GAP)
    yield in_columns(aligned([row[:2] for row in rows]), width, _GAP)


def _scores(view: PreppersView, scenario: ScenarioView, seats: list[int]) -> Text:
    """What some seats would score. The viewer's best is starred."""
    line = Text()
    for seat in seats:
        score, is_own = scenario["scores"][seat], seat == view["seat"]
        scores = {each["scores"][seat] or 0 for each in view["scenarios"]} if is_own else set()
        is_best = len(scores) > 1 and score == max(scores)
        style = "green" if is_best else "" if is_own else "dim"
        line.append(f"{' ' if line else ''}{score:>3}{'*' if is_best else ' '}", style)
    return line


def _whose(seats: list[int]) -> str:
    if len(seats) > 1:
        return ", with each player's score in seat order"
    return ", with your score (* is your best)" if seats else ""


# Stockpiles


def _stockpiles(view: PreppersView, width: int) -> Iterator[Lines]:
    """The stockpiles that lie face up, in less and less room."""
    face_up, own = face_up_stockpiles(view), view["seat"]
    if len(face_up) > 1:
        own_last = sorted(face_up, key=lambda seat: seat == own)
        yield [line for seat in own_last for line in _stockpile(view, seat, width)]
        if widest(totals := _totals(view)) <= width:
            yield totals
    yield [] if own is None else _stockpile(view, own, width)


def _stockpile(view: PreppersView, seat: int, width: int) -> Lines:
    names, cards, is_own = view["categories"], face_up_stockpiles(view)[seat], seat == view["seat"]
    sizes = [each["size"] for each in view["stockpiles"]]
    about = f", {counted(sizes[seat], 'card')}"
    if is_own:
        others = listed(size for other, size in enumerate(sizes) if other != seat)
        about += f". The {'others have' if len(sizes) > 2 else 'other player has'} {others}."
    lines = _heading("Your stockpile" if is_own else f"{player(seat)}'s stockpile", about, width)
    shelves = [[Text(names[id]), Text(spaced(held), "bold")] for id, held in cards.items() if held]
    lines += in_columns(aligned(shelves), width)
    if missing := [names[id] for id, held in cards.items() if not held]:
        cost = f" ({-view['missing_penalty']} each)" if view["missing_penalty"] else ""
        lines += wrapped(Text.assemble((f"Missing{cost}: ", "red"), ", ".join(missing)), width)
    return lines


def _totals(view: PreppersView) -> Lines:
    """What each player's cards of each category add up to."""
    names = view["categories"]
    rows = [[Text(each, "bold") for each in ("Totals", *(n[:_SHORT_NAME] for n in names.values()))]]
    for seat, cards in face_up_stockpiles(view).items():
        sums = [Text(str(sum(cards[id]))) if cards[id] else Text("-", "red") for id in names]
        rows.append([Text("You", "bold") if seat == view["seat"] else Text(player(seat)), *sums])
    return aligned(rows, right=range(1, len(names) + 1))


# The end


def _endings(view: PreppersView, result: ResultView, width: int) -> Iterator[Lines]:
    yield rendered(ending(view, result), width)
    (scenario,) = view["scenarios"]
    name = Text.assemble((scenario["name"], "bold red"), "  ", multipliers_of(view, scenario))
    top = wrapped(name, width)
    story = wrapped(Text(scenario["text"], "italic"), width) if scenario["text"] else []
    for with_cards in (True, False):
        sheet = _score_sheet(view, result, with_cards)
        yield from _stacked([*top, *story], sheet)
        yield [*top, *sheet]


def _score_sheet(view: PreppersView, result: ResultView, with_cards: bool) -> Lines:
    seats = range(view["players"])
    names = ["You" if seat == view["seat"] else player(seat) for seat in seats]
    rows = [[Text(each, "bold") for each in ("Score sheet", *names)]]
    for line in view["score_sheet"] or []:
        name, times = view["categories"][line["category"]], line["multiplier"]
        row = [Text(name) if times == 1 else Text(f"{name} ×{times}", "bold yellow")]
        for values, points in zip(line["cards"], line["points"], strict=True):
            cards = (spaced(values) or "none") if with_cards else ""
            row.append(Text.assemble((cards, "dim"), (f"{points:>5}", "" if values else "red")))
        rows.append(row)
    totals = [
        Text(f"Winner {score}", "bold green") if seat in result["winners"] else Text(str(score))
        for seat, score in enumerate(result["scores"])
    ]
    rows.append([Text("Total", "bold"), *totals])
    return aligned(rows, gap=2, right=range(1, len(names) + 1))
