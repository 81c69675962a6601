"""The zoos at each turn: your own in full when you place, and otherwise in brief."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from rich.console import Group, RenderableType
from rich.text import Text

from gamenight.common.text import titled
from gamenight.engine.wording import player
from gamenight.games.draftosaurus.pack.species import SPECIES_WORDS, Species
from gamenight.games.draftosaurus.terminal.boards import draw_boards, marina_in_words
from gamenight.games.draftosaurus.terminal.components import components
from gamenight.games.draftosaurus.terminal.move_grid import draw_placements
from gamenight.games.draftosaurus.terminal.pieces import (
    STYLE_OF,
    dinosaur,
)
from gamenight.games.draftosaurus.terminal.score_sheet import score_sheet, sums_of
from gamenight.games.draftosaurus.terminal.screen import draw_screen
from gamenight.games.draftosaurus.terminal.zoos import names_of, zoo_in_brief, zoo_in_full
from gamenight.games.draftosaurus.view.refusals import DIE_ASKS_FOR
from gamenight.games.draftosaurus.view.types import (
    DraftosaurusView,
)
from gamenight.hooks.terminal import TerminalHooks


def _table(view: DraftosaurusView) -> Iterator[RenderableType]:
    seat = view["seat"]
    names = names_of(view)
    if not view["over"]:
        if view["score_sheet"] and view["turn"] == 1 and view["stage"] == "placing":
            summer = sums_of(view["score_sheet"])
            yield score_sheet(view["score_sheet"], names, summer, winners=[])
        yield from _progress(view)
    for owner in sorted(range(view["players"]), key=lambda owner: owner == seat):
        if owner != seat or not view["placements"]:
            yield from zoo_in_brief(view, owner, names[owner])
    if result := view["result"]:
        yield score_sheet(view["score_sheet"], names, view["scores"], result["winners"])
    elif seat is not None and view["placements"]:
        yield from zoo_in_full(view, seat, "Your zoo")
        if hand := view["hands"][seat]["dinosaurs"]:
            yield Text.assemble(("Your hand: ", "bold"), _hand(hand))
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

    def draw_screen(self, view: DraftosaurusView, width: int, height: int) -> RenderableType:
        return draw_screen(view, width, height)

    def components(self, view: DraftosaurusView) -> Mapping[str, RenderableType]:
        return components(view)

    def draw_components(self, view: DraftosaurusView) -> RenderableType:
        return draw_boards(view)

    def draw_moves(self, view: DraftosaurusView) -> RenderableType | None:
        return draw_placements(view) if view["placements"] else None
