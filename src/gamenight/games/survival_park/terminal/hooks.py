"""What the terminal asks of Survival Park."""

from collections import defaultdict
from collections.abc import Mapping

from rich.console import Group, RenderableType

from gamenight.common.text import counted, titled
from gamenight.games.survival_park.terminal import table
from gamenight.games.survival_park.terminal.screen import layouts
from gamenight.games.survival_park.view.names import holding_name
from gamenight.games.survival_park.view.types import ParkView
from gamenight.hooks.lines import as_text, first_that_fits
from gamenight.hooks.terminal import TerminalHooks


class ParkTerminal(TerminalHooks[ParkView]):
    """Draws the gauges, the row and the hand at each turn, and the map when it is needed."""

    def draw_table(self, view: ParkView) -> RenderableType:
        return Group(*table.whole_table(view))

    def draw_screen(self, view: ParkView, width: int, height: int) -> RenderableType:
        return as_text(first_that_fits(layouts(view, width), width, height))

    def draw_components(self, view: ParkView) -> RenderableType:
        return Group(table.park_map(view), "", table.card_table(view), *table.all_wordings(view))

    def components(self, view: ParkView) -> Mapping[str, RenderableType]:
        found: dict[str, RenderableType] = {"Map": table.park_map(view)}
        if view["row"]:
            found["Hand"] = found["Deck"] = table.hand_and_piles(view)
        for area in view["map"]:
            line = table.whereabouts(view, area)
            line.append(f". It has {counted(area['sectors'], 'sector')}. {area.get('wording', '')}")
            found[area["name"]] = line
        with_it = defaultdict(set)  # the cards that show a dinosaur, an action or an item
        for number, card in enumerate(view["cards"], 1):
            parts: list[RenderableType] = [table.card_table(view, {number})]
            if "wording" in card["outside"]:
                parts.append(table.named_wording(f"Card {number}", card["outside"]["wording"]))
            found[f"Card {number}"] = Group(*parts)
            for half in (card["outside"], card["inside"]):
                with_it[titled(half["dinosaur"])].add(number)
                with_it[titled(half["action"])].add(number)
                if half["holds"]:
                    with_it[holding_name(half["holds"])].add(number)
        return {name: table.card_table(view, cards) for name, cards in with_it.items()} | found
