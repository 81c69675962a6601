"""Draftosaurus in a terminal. A pack's words go into `Text`, which Rich never reads as markup."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rich import box
from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from gamenight.engine.text import counted, listed, titled
from gamenight.engine.view import View, player
from gamenight.games.draftosaurus.pens import DIE_FACES
from gamenight.games.draftosaurus.reasons import DIE_ASKS_FOR
from gamenight.games.draftosaurus.species import WORDS

_STYLE_OF = {
    "trex": "red",
    "triceratops": "yellow",
    "stegosaurus": "bright_blue",
    "spinosaurus": "dark_orange",
    "parasaurolophus": "green",
    "brachiosaurus": "hot_pink",
    "plesiosaur": "cyan",
    "pterodactyl": "medium_purple",
}


class _Flowing:
    """A list in running text, which breaks its lines between items."""

    def __init__(self, items: list[Text]) -> None:
        self._items = items

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        line, *rest = self._items
        for item in rest:
            if line.cell_len + item.cell_len + len(", ,") > options.max_width:
                yield Text.assemble(line, ",")
                line = item
            else:
                line = Text.assemble(line, ", ", item)
        yield line


def dinosaur(species: str | None) -> Text:
    return Text("-") if species is None else Text(WORDS[species].short, _STYLE_OF[species])


def _herd(dinosaurs: Iterable[str | None]) -> Text:
    return Text(" ").join(map(dinosaur, dinosaurs))


def draw_table(view: View) -> RenderableType:
    return Group(*_table(view))


def _table(view: View) -> Iterator[RenderableType]:
    seat = view["seat"]
    names = ["You" if owner == seat else player(owner) for owner in range(view["players"])]
    if not view["over"]:
        if view["score_sheet"] and view["turn"] == 1 and view["stage"] == "placing":
            summer = _sums(view["score_sheet"])
            yield _score_sheet(view["score_sheet"], names, summer, winners=[])
        yield from _progress(view)
    for owner in range(view["players"]):
        if owner != seat or view["over"]:
            yield from _zoo_in_brief(view, owner, names[owner])
    if view["over"]:
        yield _score_sheet(view["score_sheet"], names, view["scores"], view["result"]["winners"])
    elif seat is not None:
        yield from _own_zoo(view, seat)


def _progress(view: View) -> Iterator[RenderableType]:
    line = f"{titled(view['season'])}, round {view['round']} of {view['rounds']}, "
    line += f"turn {view['turn']} of {view['turns']}."
    if die := view["die"]:
        roller = "You" if die["roller"] == view["seat"] else player(die["roller"])
        line += f" {roller} rolled {DIE_ASKS_FOR[DIE_FACES.index(die['face'])]}."
    yield Text(line)
    if view["discards"]:
        discards = [
            dinosaur(species).append(f"×{len(list(same))}")
            for species, same in groupby(view["discards"])
        ]
        yield Text.assemble("Discarded: ", Text(" ").join(discards))


def _heading(view: View, owner: int, name: str) -> Text:
    zoo, seat, players = view["zoos"][owner], view["seat"], view["players"]
    heading = Text.assemble((name, "bold"))
    if seat is not None and players > 2 and not view["over"]:
        sides = {(seat + 1) % players: " (to your left)", (seat - 1) % players: " (to your right)"}
        heading.append(sides.get(owner, ""))
    heading.append(f": {counted(zoo['score'], 'point')}")
    if view["scores"][owner] != zoo["score"]:
        heading.append(f", and {view['scores'][owner] - zoo['score']} from summer")
    if zoo["free_of_the_die"] and not view["over"]:
        heading.append(", free of the die")
    return heading


def _pen_points(pen: View) -> str:
    return f"{pen['points']}+{pen['trex_bonus']}" if pen["trex_bonus"] else str(pen["points"])


def _pen_herd(printed: View, pen: View) -> Text:
    """A pyramid is listed row by row, from the bottom."""
    dinosaurs = iter(pen["dinosaurs"])
    if printed["rule"] != "pyramid":
        return _herd(dinosaurs)
    rows = [[next(dinosaurs) for _ in range(n)] for n in range(len(printed["points"]), 0, -1)]
    return Text("/").join(_herd(row) for row in rows if any(row))


def _zoo_in_brief(view: View, owner: int, name: str) -> Iterator[RenderableType]:
    zoo, board, hand = view["zoos"][owner], view["board"], view["hands"][owner]
    heading = _heading(view, owner, name)
    if hand["dinosaurs"]:
        heading.append(", holds ").append(_herd(hand["dinosaurs"]))
    yield heading
    places = [
        (key, _pen_herd(board["pens"][key], pen), _pen_points(pen))
        for key, pen in zoo["pens"].items()
    ]
    places.append(("river", _herd(zoo["river"]["dinosaurs"]), zoo["river"]["points"]))
    places += [
        (key, _herd(["plesiosaur"] * each["plesiosaurs"]), each["points"])
        for key, each in zoo["marina"].items()
    ]
    places += [
        (key, _herd(["pterodactyl"] * each["taken"]), each["points"])
        for key, each in zoo["aviary"].items()
    ]
    parts = [Text.assemble(f"{key} ", herd, f" ({points})") for key, herd, points in places if herd]
    parts += [Text.assemble("Egg ", dinosaur(egg)) for egg in zoo["eggs"].values() if egg]
    if parts:
        yield Padding.indent(_Flowing(parts), 2)


def _own_zoo(view: View, seat: int) -> Iterator[RenderableType]:
    zoo, board = view["zoos"][seat], view["board"]
    yield _heading(view, seat, "Your zoo")
    rows = Table.grid(padding=(0, 1))
    rows.add_column(max_width=22, overflow="fold")
    rows.add_column(max_width=30, overflow="fold", style="dim")
    rows.add_column(overflow="fold")
    rows.add_column(justify="right", no_wrap=True, style="bold")

    def add(name: str, rule: str, herd: Text, points: object) -> None:
        rows.add_row(Text(name), Text(rule), herd, str(points) if herd else "")

    for key, space in reversed(board["aviary"].items()):
        perch = zoo["aviary"][key]
        herd = _herd(["pterodactyl"] * perch["taken"])
        egg = f" ({WORDS[zoo['eggs'][key]].short})" if zoo["eggs"].get(key) else ""
        name = f"Mountain {space['mountain']}: {space['name']}"
        if perch["open"]:
            add(name, space["text"] + egg, herd, perch["points"])
        else:
            add(name, space["text"] + egg, Text("closed", "dim"), "")
    for key, printed in board["pens"].items():
        pen = zoo["pens"][key]
        add(printed["name"], printed["text"], _pen_herd(printed, pen), _pen_points(pen))
    add("River", "1 each", _herd(zoo["river"]["dinosaurs"]), zoo["river"]["points"])
    for key, segment in board["marina"].items():
        here = zoo["marina"][key]
        herd = _herd(["plesiosaur"] * here["plesiosaurs"])
        way_in = f"{WORDS[segment['bridge']].short} from {_upstream(board, segment)}"
        add(
            f"Marina: {segment['name']}",
            f"{segment['points']} each; by {way_in}",
            herd,
            here["points"],
        )
    yield Padding.indent(rows, 1)
    if hand := view["hands"][seat]["dinosaurs"]:
        yield Text.assemble(("Your hand: ", "bold"), _hand(hand))


def _hand(dinosaurs: list[str]) -> Text:
    counts = {species: dinosaurs.count(species) for species in dinosaurs}
    return Text(", ").join(
        Text(WORDS[species].name, _STYLE_OF[species]).append(f" ×{count}" * (count > 1))
        for species, count in counts.items()
    )


def _upstream(board: View, segment: View) -> str:
    return str(board["marina"].get(segment["after"], {"name": "River"})["name"])


def _score_sheet(
    lines: list[View], names: list[str], scores: list[int], winners: list[int]
) -> Table:
    sheet = Table(box=box.SIMPLE, show_footer=True, pad_edge=False, collapse_padding=True)
    sheet.add_column("Score sheet", "Total", overflow="fold")
    for seat, name in enumerate(names):
        footer = f"{scores[seat]}\nWinner" if seat in winners else str(scores[seat])
        sheet.add_column(Text(name), footer, justify="right", overflow="fold")
    is_a_year = lines[0]["season"] != lines[-1]["season"]
    for season, group in groupby(lines, lambda line: line["season"]):
        in_season = list(group)
        for line in in_season:
            if line["part"] in ("pens", "zoo") or any(line["points"]):
                part = "" if line["part"] in ("pens", "zoo") else f"{titled(line['part'])}: "
                sheet.add_row(Text(part + line["name"]), *map(str, line["points"]))
        if is_a_year:
            sums = map(str, _sums(in_season))
            sheet.add_row(titled(season), *sums, style="bold", end_section=True)
    return sheet


def _sums(lines: list[View]) -> list[int]:
    return [sum(points) for points in zip(*(line["points"] for line in lines), strict=True)]


def draw_pad(scored: View) -> RenderableType:
    lines: list[RenderableType] = [
        _score_sheet(scored["score_sheet"], scored["players"], scored["scores"], scored["winners"]),
        Text(scored["verdict"], "bold"),
    ]
    if scored["about"]:
        lines.append(Text(f"Scored with the pack {scored['pack']}. {scored['about']}", "dim"))
    return Group(*lines)


def draw_boards(view: View) -> RenderableType:
    """All that is printed on the boards, and a key to the species."""
    board = view["board"]
    pens = Table("Pen", "Id", "Lies in", "Holds", "Scores", box=box.SIMPLE_HEAD, show_edge=False)
    pens.padding = (0, 0)
    for column in pens.columns:
        column.overflow = "fold"
    for key, pen in board["pens"].items():
        cells = (
            pen["name"],
            key,
            f"{pen['zone']}, {pen['side']}",
            pen["holds"] or "any",
            pen["text"],
        )
        pens.add_row(*(Text(str(cell)) for cell in cells))
    lines: list[RenderableType] = [
        pens,
        Text("Each pen with a T-Rex scores 1 more. The river takes anything, for 1 point each."),
    ]
    for segment in board["marina"].values():
        way = f"{WORDS[segment['bridge']].name} opens its bridge from {_upstream(board, segment)}"
        lines.append(Text(f"{segment['name']}: {segment['points']} a Plesiosaur. A {way}."))
    for mountain, group in groupby(board["aviary"].values(), lambda space: space["mountain"]):
        spaces = list(group)
        effects = ", ".join(f"{space['name']} ({space['text']})" for space in spaces)
        bridges = f", bridged to {listed(spaces[0]['bridges'])}" * bool(spaces[0]["bridges"])
        lines.append(Text(f"Mountain {mountain}{bridges}: {effects}."))
    key = [
        Text.assemble(
            dinosaur(species), f" {words.name}", f" ({words.colour})" * bool(words.colour)
        )
        for species, words in WORDS.items()
    ]
    return Group(*lines, _Flowing(key))
