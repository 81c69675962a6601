"""Draws the clock, the Map, the Bears and the Campers in a terminal."""

from collections.abc import Iterator, Mapping

from rich.console import Group, RenderableType
from rich.text import Text

from gamenight.common.text import counted, listed
from gamenight.games.drop_bears.rules.terms import LAST_EARLY_PHASE
from gamenight.games.drop_bears.terminal import whole_moves
from gamenight.games.drop_bears.terminal.components import (
    bear_at_the_table,
    camper_at_the_table,
    components,
    effects_on_tiles,
    everything,
    sleeper_in_full,
    tile_in_full,
    whole_map,
)
from gamenight.games.drop_bears.terminal.happening import draw_what_is_happening
from gamenight.games.drop_bears.terminal.hexes import (
    COLUMNS,
    bearing,
    column_of,
    draw_hexes,
    level_of,
)
from gamenight.games.drop_bears.terminal.moves import draw_moves
from gamenight.games.drop_bears.terminal.screen import draw_screen
from gamenight.games.drop_bears.view.types import (
    DropBearsView,
    campers_in_play,
    incomes_and_arrivals,
)
from gamenight.hooks.terminal import TerminalHooks

_HALF_HEXES_AROUND = 4  # above and below the Camper who decides


def _clock(view: DropBearsView) -> Iterator[RenderableType]:
    track = Text("Dusk ")
    for phase, (income, spawns) in enumerate(incomes_and_arrivals(view), 1):
        sign = str(income) if income else "B" if spawns else "."
        style = "red" if phase > LAST_EARLY_PHASE else ""
        track.append(f"[{sign}]" if phase == view["phase"] else f" {sign} ", style)
    yield track.append(f" Dawn   phase {view['phase']}, {view['stage'].title()}")
    needed = max(view["target"] - view["points"], 0)
    or_companion = ", as does a dead Companion" if view["players"] == 1 else ""
    yield Text(
        f"Survival Points {view['points']} of {view['target']} ({needed} still needed). "
        f"Death Toll {view['toll']} (more than {view['toll_limit']} loses{or_companion})."
    )


def _map_nearby(view: DropBearsView) -> Iterator[RenderableType]:
    """The part of the Map around the Camper who decides, and who is outside that part."""
    if view["deciding"] is None:
        yield from whole_map(view)
        return
    tiles, campers = view["map"], campers_in_play(view)
    here = campers[view["deciding"]]["tile"]
    centre = next(tile for tile in tiles if tile["name"] == here)
    columns = [column_of(tile) for tile in tiles]
    left = max(min(columns), min(column_of(centre) - COLUMNS // 2, max(columns) - COLUMNS + 1))
    shown = [
        tile
        for tile in tiles
        if left <= column_of(tile) < left + COLUMNS
        and abs(level_of(tile) - level_of(centre)) <= _HALF_HEXES_AROUND
    ]
    yield draw_hexes(view, shown)
    peeked = f", starting with {listed(view['peeked'])}" if view["peeked"] else ""
    stack = f"{counted(view['tiles_left'], 'tile')} in the stack{peeked}."
    yield Text(f"{stack} Type look for the whole Map, and its key.", "dim")
    beyond = {tile["name"]: bearing(centre, tile) for tile in tiles if tile not in shown}
    figures = {f"B{number}": bear["tile"] for number, bear in enumerate(view["bears"], 1)}
    figures |= {f"@{place + 1}": camper["tile"] for place, camper in campers.items()}
    unseen = [f"{sign} to the {beyond[tile]}" for sign, tile in figures.items() if tile in beyond]
    if unseen:
        yield Text(f"Out of sight: {listed(unseen)}.")
    if view["revealed"]:
        yield Text.assemble(("Drawn: ", "bold"), tile_in_full(view["revealed"]))


def _figures(view: DropBearsView) -> Iterator[RenderableType]:
    for place in range(len(view["bears"])):
        yield from bear_at_the_table(view, place)
    for place in range(len(view["campers"])):
        yield from camper_at_the_table(view, place)
    yield from map(sleeper_in_full, view["sleepers"])


class DropBearsTerminal(TerminalHooks[DropBearsView]):
    """Draws the part of the table that matters at each turn, and all of it for `look`."""

    def draw_table(self, view: DropBearsView) -> RenderableType:
        parts = (_clock, _map_nearby, effects_on_tiles, _figures, draw_what_is_happening)
        return Group(*(line for part in parts for line in part(view)))

    def draw_screen(self, view: DropBearsView, width: int, height: int) -> RenderableType:
        return draw_screen(view, width, height)

    def components(self, view: DropBearsView) -> Mapping[str, RenderableType]:
        return components(view)

    def can_foresee(self, first: DropBearsView, later: DropBearsView, after_a_draw: bool) -> bool:
        return whole_moves.can_foresee(first, later, after_a_draw)

    def unasked_answers(self, before: DropBearsView, move: str, after: DropBearsView) -> list[str]:
        return whole_moves.unasked_answers(before, move, after)

    def draw_moves(self, view: DropBearsView) -> RenderableType | None:
        return draw_moves(view) if view["moves"] else None

    def draw_components(self, view: DropBearsView) -> RenderableType:
        return everything(view)
