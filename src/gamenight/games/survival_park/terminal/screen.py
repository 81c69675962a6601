"""Survival Park on a fixed screen. With room to spare, it shows the map and every card too."""

from collections.abc import Iterator

from rich.text import Text

from gamenight.common.text import titled
from gamenight.games.survival_park.terminal import table
from gamenight.games.survival_park.view.names import holding_name
from gamenight.games.survival_park.view.types import ParkView, SectorView
from gamenight.games.survival_park.view.wordings import wordings_in_play
from gamenight.hooks.lines import Lines, flowed, rendered, side_by_side, widest
from gamenight.hooks.move_lists import names_alone, numbered_menu

_GAP = 3  # columns
_NARROWEST_HAND = 30


def layouts(view: ParkView, width: int) -> Iterator[Lines]:
    """Each way to draw the table with its moves, from the richest to the leanest."""
    here, blank, is_on = table.present_area(view), Text(), not view["over"]
    place = rendered([table.whereabouts(view, here)] if here else [], width)
    gauges = flowed([table.health_and_objectives(view), table.supplies(view)], width, gap="   ")
    row = rendered([table.row_of_cards(view)] if view["row"] else [], width)
    hand = rendered([table.hand_and_piles(view)] if view["row"] and is_on else [], width)
    wordings = wordings_in_play(view) if is_on else []
    words = rendered((table.named_wording(*each) for each in wordings), width)
    moves, park = _menu(view, width), rendered([table.park_map(view)], width)

    roomy = [*place, *gauges, blank, *row, *hand, *words, *([blank, *moves] if moves else [])]
    if width >= widest(park) + _GAP + widest(cards := rendered([table.card_table(view)], width)):
        yield [*side_by_side([park, cards], _GAP), blank, *roomy]
    else:
        yield [*park, blank, *cards, blank, *roomy]
    yield [*park, blank, *roomy]
    yield side_by_side([roomy, park], _GAP)
    if not view["row"]:  # at a fork, the map is the table
        yield [*park, blank, *gauges, *words, *moves]
        yield [*park, *gauges, *words, *moves]
    yield roomy
    yield [*place, *gauges, *row, *hand, *words, blank, *moves]
    yield [*place, *gauges, *row, *hand, *words, *moves]
    beside = width - widest(row) - _GAP
    if hand and beside >= _NARROWEST_HAND:
        both = side_by_side([row, rendered([table.hand_and_piles(view)], beside)], _GAP)
        yield [*place, *gauges, *both, *words, *moves]
    short_row = flowed([_sector(view, each) for each in view["row"]], width, gap=" > ", indent=2)
    yield [*place, *gauges, *short_row, *hand, *words, *moves]
    yield [*place, *gauges, *short_row, *hand, *words, *names_alone(view["moves"], width)]
    yield [*place, *gauges, *short_row, *hand, *names_alone(view["moves"], width)]


def _menu(view: ParkView, width: int) -> Lines:
    """The moves, with those that are sure to be fatal in red."""
    choices = []
    for move in view["moves"]:
        is_fatal = any(risk["is_fatal"] for risk in move["risks"])
        choices.append((move["name"], Text(move["label"], "red" if is_fatal else "")))
    return rendered([numbered_menu(choices)], width)


def _sector(view: ParkView, sector: SectorView) -> Text:
    """A card of the row, in a few words."""
    if sector["card"] is None:
        return Text("[face down]")
    damage = sector["damage"] or f"0-{view['provoked_damage']}"
    holds = f", {holding_name(sector['holds'])}" if sector["holds"] else ""
    dinosaur, action = f"{titled(sector['dinosaur'])} {damage}", titled(sector["action"])
    return Text.assemble("[", (dinosaur, "bold"), (holds, "cyan"), f", {action}]")
