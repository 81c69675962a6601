"""One player's zoo: in full, in brief, or only counted."""

from collections import Counter
from collections.abc import Iterator

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from gamenight.common.text import counted
from gamenight.engine.wording import player
from gamenight.games.draftosaurus.pack.species import SPECIES_WORDS, Species
from gamenight.games.draftosaurus.rules.zoo import RIVER_POINTS
from gamenight.games.draftosaurus.terminal.boards import upstream_of
from gamenight.games.draftosaurus.terminal.pieces import (
    FlowingList,
    dinosaur,
    herd_text,
    pyramid_rows,
)
from gamenight.games.draftosaurus.view.types import (
    DraftosaurusView,
    PenView,
    PrintedPenView,
    ZooView,
)


def names_of(view: DraftosaurusView) -> list[str]:
    return ["You" if owner == view["seat"] else player(owner) for owner in range(view["players"])]


def side_of(view: DraftosaurusView, owner: int) -> str:
    """`left` or `right` for a neighbour, where that tells rivals apart."""
    seat, players = view["seat"], view["players"]
    if seat is None or players == 2 or view["over"]:
        return ""
    return {(seat + 1) % players: "left", (seat - 1) % players: "right"}.get(owner, "")


def census(zoo: ZooView) -> Counter[Species]:
    """How many of each species a zoo holds, wherever they are."""
    found = Counter(each for pen in zoo["pens"].values() for each in pen["dinosaurs"] if each)
    found.update(zoo["river"]["dinosaurs"])
    found["plesiosaur"] += sum(segment["plesiosaurs"] for segment in zoo["marina"].values())
    found["pterodactyl"] += sum(perch["taken"] for perch in zoo["aviary"].values())
    return +found


def zoo_heading(view: DraftosaurusView, owner: int, name: str) -> Text:
    zoo = view["zoos"][owner]
    heading = Text.assemble((name, "bold"))
    if side := side_of(view, owner):
        heading.append(f" (to your {side})")
    heading.append(f": {counted(zoo['score'], 'point')}")
    if view["scores"][owner] != zoo["score"]:
        heading.append(f", and {view['scores'][owner] - zoo['score']} from summer")
    if zoo["free_of_the_die"] and not view["over"]:
        heading.append(", free of the die")
    return heading


def pen_points(pen: PenView) -> str:
    return f"{pen['points']}+{pen['trex_bonus']}" if pen["trex_bonus"] else str(pen["points"])


def pen_herd(printed: PrintedPenView, pen: PenView) -> Text:
    """A pen's dinosaurs. A pyramid's are listed row by row, from the bottom."""
    if printed["rule"] != "pyramid":
        return herd_text(pen["dinosaurs"])
    rows = pyramid_rows(pen["dinosaurs"], len(printed["points"]))
    return Text("/").join(herd_text(row) for row in rows if any(row))


def perch_herd(is_taken: bool) -> Text:
    return herd_text(["pterodactyl"] if is_taken else [])


def zoo_in_brief(view: DraftosaurusView, owner: int, name: str) -> Iterator[RenderableType]:
    hand = view["hands"][owner]
    heading = zoo_heading(view, owner, name)
    if hand["dinosaurs"]:
        heading.append(", holds ").append(herd_text(hand["dinosaurs"]))
    yield heading
    if parts := occupied_places(view, owner):
        yield Padding.indent(FlowingList(parts), 2)


def occupied_places(view: DraftosaurusView, owner: int) -> list[Text]:
    """Each place of a zoo that holds a dinosaur, by its id, with its points."""
    zoo, board = view["zoos"][owner], view["board"]
    places = [
        (key, pen_herd(board["pens"][key], pen), pen_points(pen))
        for key, pen in zoo["pens"].items()
    ]
    places.append(("river", herd_text(zoo["river"]["dinosaurs"]), str(zoo["river"]["points"])))
    places += [
        (key, herd_text(["plesiosaur"] * each["plesiosaurs"]), str(each["points"]))
        for key, each in zoo["marina"].items()
    ]
    places += [
        (key, perch_herd(each["taken"]), str(each["points"])) for key, each in zoo["aviary"].items()
    ]
    parts = [Text.assemble(f"{key} ", herd, f" ({points})") for key, herd, points in places if herd]
    return parts + [Text.assemble("Egg ", dinosaur(egg)) for egg in zoo["eggs"].values() if egg]


def zoo_in_full(view: DraftosaurusView, owner: int, name: str) -> Iterator[RenderableType]:
    zoo, board = view["zoos"][owner], view["board"]
    yield zoo_heading(view, owner, name)
    rows = Table.grid(padding=(0, 1))
    rows.add_column(max_width=22, overflow="fold")
    rows.add_column(max_width=30, overflow="fold", style="dim")
    rows.add_column(overflow="fold")
    rows.add_column(justify="right", no_wrap=True, style="bold")

    def add(name: str, rule: str, herd: Text, points: object) -> None:
        rows.add_row(Text(name), Text(rule), herd, str(points) if herd else "")

    for key, space in reversed(board["aviary"].items()):
        perch = zoo["aviary"][key]
        herd = perch_herd(perch["taken"])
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
        add(printed["name"], rule, pen_herd(printed, pen), pen_points(pen))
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
