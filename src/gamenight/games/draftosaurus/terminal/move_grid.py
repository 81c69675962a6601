"""A turn's placements as a grid of places by species: a plain list could run to fifty lines."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from gamenight.games.draftosaurus.rules.dinosaurs import SPECIES
from gamenight.games.draftosaurus.terminal.pieces import dinosaur
from gamenight.games.draftosaurus.view.move_names import space_key
from gamenight.games.draftosaurus.view.types import (
    DraftosaurusView,
    PlacementView,
)

_NAME_WIDTH = 22
_CELLS_WIDTH = 57  # the rest of 80 columns
_WIDEST_CELL = 9


def draw_placements(view: DraftosaurusView) -> RenderableType:
    """A row for each place, and a column for each species on offer."""
    board = view["board"]
    numbers = {placement["move"]: n for n, placement in enumerate(view["placements"], 1)}
    landings = [placement for placement in view["placements"] if placement["part"] == "aviary"]
    on_land = [placement for placement in view["placements"] if placement["part"] != "aviary"]
    columns = sorted({placement["species"] for placement in on_land}, key=SPECIES.index)
    width = min(_CELLS_WIDTH // len(columns), _WIDEST_CELL)

    grid = Table.grid(padding=(0, 1))
    grid.add_column(max_width=_NAME_WIDTH, overflow="fold")
    grid.add_column(overflow="fold")
    grid.add_row(
        Text("Move, and points now", "dim"),
        _line([dinosaur(species) for species in columns], width),
    )
    names = {key: pen["name"] for key, pen in board["pens"].items()} | {"river": "River"}
    for key, name in names.items():
        if key in view["closed"]:
            grid.add_row(Text(name), Text(f"closed: {view['closed'][key]}"), style="dim")
        here = [placement for placement in on_land if placement["place"] == key]
        for space in dict.fromkeys(placement["space"] for placement in here):
            cells = {p["species"]: move_cell(p, numbers) for p in here if p["space"] == space}
            row = [cells.get(species, Text("-", "dim")) for species in columns]
            grid.add_row(Text(space_key(name, space)), _line(row, width))
    if landings:
        grid.add_row(Text("On the mountains", "dim"), dinosaur("pterodactyl"))
    for landing in landings:
        line = _line([move_cell(landing, numbers)], width).append("; ".join(landing["effects"]))
        grid.add_row(Text(board["aviary"][landing["place"]]["name"]), line)
    return Group(grid, *bridges_opened(view, on_land))


def move_cell(placement: PlacementView, numbers: dict[str, int]) -> Text:
    """The number to type for a placement, and the points that it would add."""
    number = f"{numbers[placement['move']]})"
    return Text.assemble((number, "bold cyan"), f" {placement['gain']:+}")


def _line(cells: list[Text], width: int) -> Text:
    for cell in cells:
        cell.pad_right(max(width - len(cell), 1))
    return Text().join(cells)


def bridges_opened(view: DraftosaurusView, placements: list[PlacementView]) -> list[Text]:
    """A line for each species that would open a bridge of the Marina."""
    opens = {p["species"]: p["opens"] for p in placements if p["opens"]}
    return [
        Text.assemble(
            dinosaur(species), f" opens the bridge to {view['board']['marina'][to]['name']}."
        )
        for species, to in opens.items()
    ]
