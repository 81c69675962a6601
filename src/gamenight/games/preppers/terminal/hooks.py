"""What the terminal asks of Preppers."""

from collections.abc import Iterator, Mapping

from rich.console import Group, RenderableType
from rich.text import Text

from gamenight.common.text import listed
from gamenight.engine.wording import player
from gamenight.games.preppers.terminal import table
from gamenight.games.preppers.terminal.screen import layouts
from gamenight.games.preppers.view.types import PreppersView
from gamenight.hooks.lines import as_text, first_that_fits
from gamenight.hooks.terminal import TerminalHooks


class PreppersTerminal(TerminalHooks[PreppersView]):
    """Draws the table at each turn, and the scenarios in full when a player types `look`."""

    def draw_table(self, view: PreppersView) -> RenderableType:
        if view["result"] is not None:
            return Group(*table.ending(view, view["result"]))
        return Group(*table.table_in_play(view))

    def draw_moves(self, view: PreppersView) -> RenderableType | None:
        """Give each discard one line, since there can be twenty. Takes get the plain list."""
        if view["stage"] != "scenarios" or view["seat"] is None or not view["moves"]:
            return None
        return table.discards(view, view["seat"])

    def draw_screen(self, view: PreppersView, width: int, height: int) -> RenderableType:
        return as_text(first_that_fits(layouts(view, width, height), width, height))

    def draw_components(self, view: PreppersView) -> RenderableType:
        scenarios = (Group(*table.scenario_in_full(view, each)) for each in view["scenarios"])
        return Group(*scenarios, *table.category_wordings(view))

    def components(self, view: PreppersView) -> Mapping[str, RenderableType]:
        found: dict[str, RenderableType] = {
            each["name"]: Group(*table.scenario_in_full(view, each)) for each in view["scenarios"]
        }
        for id, name in view["categories"].items():  # a scenario may have a category's name
            found[name] = Group(*_category(view, id), *([found[name]] if name in found else []))
        for seat, cards in table.face_up_stockpiles(view).items():
            name = "Stockpile" if seat == view["seat"] else player(seat)
            found.setdefault(name, Group(*table.stockpile_in_full(view, seat, cards)))
        return found


def _category(view: PreppersView, id: str) -> Iterator[Text]:
    """What the viewer holds of a category, and which scenarios multiply it."""
    line = Text.assemble((f"{view['categories'][id]}. ", "bold"))
    for seat, cards in table.face_up_stockpiles(view).items():
        holder = "You hold" if seat == view["seat"] else f"{player(seat)} holds"
        line.append(f"{holder} {listed(cards[id]) or 'none'}. ")
    found = [each for each in view["scenarios"] if id in each["multipliers"]]
    found.sort(key=lambda scenario: -scenario["multipliers"][id])
    where = listed(f"×{each['multipliers'][id]} in {each['name']}" for each in found)
    yield line.append(f"It counts {where}." if where else "No scenario multiplies it.")
    printed = view.get("printed_categories", {}).get(id, {})
    if "wording" in printed:
        yield Text(printed["wording"])
