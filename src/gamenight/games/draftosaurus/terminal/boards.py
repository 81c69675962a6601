"""What is printed on the boards, for a player who looks closer."""

from collections.abc import Iterator
from itertools import groupby

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from gamenight.common.text import counted, listed
from gamenight.games.draftosaurus.pack.species import SPECIES_WORDS, any_of
from gamenight.games.draftosaurus.rules.zoo import RIVER_POINTS
from gamenight.games.draftosaurus.terminal.pieces import FlowingList, dinosaur, pyramid_rows
from gamenight.games.draftosaurus.view.boards import SIDE_NAMES
from gamenight.games.draftosaurus.view.types import (
    BoardsView,
    DraftosaurusView,
    FaceView,
    PrintedPenView,
    PrintedSegmentView,
)


def draw_boards(view: DraftosaurusView) -> RenderableType:
    """All that is printed on the boards, and a key to the species."""
    board, faces = view["board"], view["faces"]
    pens = Table("Pen", "Id", "Lies in", "Holds", "Scores", box=box.SIMPLE_HEAD, show_edge=False)
    pens.padding = (0, 0)
    for column in pens.columns:
        column.overflow = "fold"
    for key, pen in board["pens"].items():
        cells = (
            pen["name"],
            key,
            f"{pen['zone']}, {SIDE_NAMES[pen['side']]}",
            pen["holds"] or "any",
            pen["wording"] or pen["text"],
        )
        pens.add_row(*(Text(str(cell)) for cell in cells))
    lines: list[RenderableType] = [
        pens,
        Text(
            "Each pen with a T-Rex scores 1 more. "
            f"The river takes anything, for {counted(RIVER_POINTS, 'point')} each."
        ),
    ]
    lines += [pyramid_spaces(pen) for pen in board["pens"].values() if pen["rule"] == "pyramid"]
    lines += _wording("The zoo board", faces["zoo"])
    lines += marina_in_words(board)
    lines += _wording("The Marina", faces["marina"])
    for mountain, group in groupby(board["aviary"].values(), lambda space: space["mountain"]):
        spaces = list(group)
        effects = ", ".join(f"{s['name']} ({s['wording'] or s['text']})" for s in spaces)
        bridges = f", bridged to {listed(spaces[0]['bridges'])}" if spaces[0]["bridges"] else ""
        lines.append(Text(f"Mountain {mountain}{bridges}: {effects}."))
        lines += _wording(f"Mountain {mountain}", faces["mountains"][mountain - 1])
    lines += _wording("The Aviary", faces["aviary"])
    legend = [
        Text.assemble(
            dinosaur(species), f" {words.name}", f" ({words.colour})" if words.colour else ""
        )
        for species, words in SPECIES_WORDS.items()
    ]
    return Group(*lines, FlowingList(legend))


def _wording(name: str, face: FaceView) -> list[Text]:
    return [Text(f"{name} reads: {face['wording']}")] if face["wording"] else []


def pyramid_spaces(pen: PrintedPenView) -> Text:
    rows = pyramid_rows(list(range(1, (pen["holds"] or 0) + 1)), len(pen["points"]))
    drawn = (
        "  " * (1 + height) + "".join(f"{n:<4}" for n in row) for height, row in enumerate(rows)
    )
    return Text("\n".join([f"The spaces of {pen['name']}:", *reversed(list(drawn))]))


def marina_in_words(board: BoardsView) -> Iterator[Text]:
    for segment in board["marina"].values():
        opener = any_of(segment["bridge_species"])
        way = f"{opener} opens its bridge from {upstream_of(board, segment)}"
        yield Text(f"{segment['name']}: {segment['points']} a Plesiosaur. A {way}.")
        yield from _wording(segment["name"], segment)


def upstream_of(board: BoardsView, segment: PrintedSegmentView) -> str:
    """The name of the water just upstream of a segment."""
    upstream = board["marina"].get(segment["after"])
    return upstream["name"] if upstream else "River"
