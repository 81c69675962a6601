"""The zoos at each turn: your own in full when you place, and otherwise in brief."""

from collections.abc import Iterator
from itertools import groupby

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from gamenight.common.text import counted, titled
from gamenight.engine.wording import player
from gamenight.games.draftosaurus.pack.species import SPECIES_WORDS, Species
from gamenight.games.draftosaurus.rules.zoo import RIVER_POINTS
from gamenight.games.draftosaurus.terminal.boards import draw_boards, marina_in_words, upstream_of
from gamenight.games.draftosaurus.terminal.move_grid import draw_placements
from gamenight.games.draftosaurus.terminal.pieces import (
    STYLE_OF,
    FlowingList,
    dinosaur,
    herd_text,
    pyramid_rows,
)
from gamenight.games.draftosaurus.terminal.score_sheet import score_sheet, sums_of
from gamenight.games.draftosaurus.view.refusals import DIE_ASKS_FOR
from gamenight.games.draftosaurus.view.types import (
    DraftosaurusView,
    PenView,
    PrintedPenView,
)
from gamenight.hooks.terminal import TerminalHooks


def _table(view: DraftosaurusView) -> Iterator[RenderableType]:
    seat = view["seat"]
    names = ["You" if owner == seat else player(owner) for owner in range(view["players"])]
    if not view["over"]:
        if view["score_sheet"] and view["turn"] == 1 and view["stage"] == "placing":
            summer = sums_of(view["score_sheet"])
            yield score_sheet(view["score_sheet"], names, summer, winners=[])
        yield from _progress(view)
    for owner in sorted(range(view["players"]), key=lambda owner: owner == seat):
        if owner != seat or not view["placements"]:
            yield from _zoo_in_brief(view, owner, names[owner])
    if result := view["result"]:
        yield score_sheet(view["score_sheet"], names, view["scores"], result["winners"])
    elif seat is not None and view["placements"]:
        yield from _own_zoo(view, seat)
    elif view["stage"] == "swimming" and view["moves"]:
        yield from marina_in_words(view["board"])


def _progress(view: DraftosaurusView) -> Iterator[RenderableType]:
    """The turn, the die and the discards."""
    line = f"{titled(view['season'])}, round {view['round']} of {view['rounds']}, "
    line += f"turn {view['turn']} of {view['turns']}."
    if die := view["die"]:
        roller = "You" if die["roller"] == view["seat"] else player(die["roller"])
        line += f" {roller} rolled {DIE_ASKS_FOR[die['face']]}."
    yield Text(line)
    if view["discards"]:
        discards = [
            dinosaur(species).append(f"×{len(list(same))}")
            for species, same in groupby(view["discards"])
        ]
        yield Text.assemble("Discarded: ", Text(" ").join(discards))


def _heading(view: DraftosaurusView, owner: int, name: str) -> Text:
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


def _pen_points(pen: PenView) -> str:
    return f"{pen['points']}+{pen['trex_bonus']}" if pen["trex_bonus"] else str(pen["points"])


def _pen_herd(printed: PrintedPenView, pen: PenView) -> Text:
    """A pen's dinosaurs. A pyramid's are listed row by row, from the bottom."""
    if printed["rule"] != "pyramid":
        return herd_text(pen["dinosaurs"])
    rows = pyramid_rows(pen["dinosaurs"], len(printed["points"]))
    return Text("/").join(herd_text(row) for row in rows if any(row))


def _perch_herd(is_taken: bool) -> Text:
    return herd_text(["pterodactyl"] if is_taken else [])


def _zoo_in_brief(view: DraftosaurusView, owner: int, name: str) -> Iterator[RenderableType]:
    zoo, board, hand = view["zoos"][owner], view["board"], view["hands"][owner]
    heading = _heading(view, owner, name)
    if hand["dinosaurs"]:
        heading.append(", holds ").append(herd_text(hand["dinosaurs"]))
    yield heading
    places = [
        (key, _pen_herd(board["pens"][key], pen), _pen_points(pen))
        for key, pen in zoo["pens"].items()
    ]
    places.append(("river", herd_text(zoo["river"]["dinosaurs"]), str(zoo["river"]["points"])))
    places += [
        (key, herd_text(["plesiosaur"] * each["plesiosaurs"]), str(each["points"]))
        for key, each in zoo["marina"].items()
    ]
    places += [
        (key, _perch_herd(each["taken"]), str(each["points"]))
        for key, each in zoo["aviary"].items()
    ]
    parts = [Text.assemble(f"{key} ", herd, f" ({points})") for key, herd, points in places if herd]
    parts += [Text.assemble("Egg ", dinosaur(egg)) for egg in zoo["eggs"].values() if egg]
    if parts:
        yield Padding.indent(FlowingList(parts), 2)


def _own_zoo(view: DraftosaurusView, seat: int) -> Iterator[RenderableType]:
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
        herd = _perch_herd(perch["taken"])
        in_egg = zoo["eggs"].get(key)
        egg = f" ({SPECIES_WORDS[in_egg].short})" if in_egg else ""
        name = f"Mountain {space['mountain']}: {space['name']}"
        rule = space["wording"] or space["text"]
        if perch["open"]:
            add(name, rule + egg, herd, perch["points"])
        else:
            add(name, rule + egg, Text("closed", "dim"), "")
    for key, printed in board["pens"].items():
        pen = zoo["pens"][key]
        rule = printed["wording"] or printed["text"]
        add(printed["name"], rule, _pen_herd(printed, pen), _pen_points(pen))
    add(
        "River",
        f"{RIVER_POINTS} each",
        herd_text(zoo["river"]["dinosaurs"]),
        zoo["river"]["points"],
    )
    for key, segment in board["marina"].items():
        here = zoo["marina"][key]
        herd = herd_text(["plesiosaur"] * here["plesiosaurs"])
        openers = "/".join(SPECIES_WORDS[species].short for species in segment["bridge_species"])
        way_in = f"{openers} from {upstream_of(board, segment)}"
        add(
            f"Marina: {segment['name']}",
            segment["wording"] or f"{segment['points']} each; by {way_in}",
            herd,
            here["points"],
        )
    yield Padding.indent(rows, 1)
    if hand := view["hands"][seat]["dinosaurs"]:
        yield Text.assemble(("Your hand: ", "bold"), _hand(hand))


def _hand(dinosaurs: list[Species]) -> Text:
    counts = {species: dinosaurs.count(species) for species in dinosaurs}
    return Text(", ").join(
        Text(SPECIES_WORDS[species].name, STYLE_OF[species]).append(
            f" ×{count}" if count > 1 else ""
        )
        for species, count in counts.items()
    )


class DraftosaurusTerminal(TerminalHooks[DraftosaurusView]):
    """Draws the zoos, the grid of placements, and the boards for `look`."""

    def draw_table(self, view: DraftosaurusView) -> RenderableType:
        return Group(*_table(view))

    def draw_components(self, view: DraftosaurusView) -> RenderableType:
        return draw_boards(view)

    def draw_moves(self, view: DraftosaurusView) -> RenderableType | None:
        return draw_placements(view) if view["placements"] else None
