"""Draws the clock, the Map, the Bears and the Campers in a terminal."""

from collections import defaultdict
from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from gamenight.common.text import counted, listed
from gamenight.engine.wording import player
from gamenight.games.drop_bears.pack.card_text import attack_dice_text, icons_text
from gamenight.games.drop_bears.rules.cards import INVENTORY_LIMIT
from gamenight.games.drop_bears.rules.terms import LAST_EARLY_PHASE
from gamenight.games.drop_bears.terminal.happening import draw_what_is_happening
from gamenight.games.drop_bears.terminal.hexes import COLUMNS, KEY, column_of, draw_hexes, level_of
from gamenight.games.drop_bears.terminal.moves import draw_moves
from gamenight.games.drop_bears.view.lasting import lasting_text
from gamenight.games.drop_bears.view.names import LETTERS
from gamenight.games.drop_bears.view.types import (
    BearView,
    CamperView,
    DropBearsView,
    LastingView,
    PowerView,
    TileView,
    campers_in_play,
    incomes_and_arrivals,
)
from gamenight.hooks.terminal import TerminalHooks
from gamenight.packs.printed import Printed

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
        yield from _whole_map(view)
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
    beyond = {tile["name"]: _bearing(centre, tile) for tile in tiles if tile not in shown}
    figures = {f"B{number}": bear["tile"] for number, bear in enumerate(view["bears"], 1)}
    figures |= {f"@{place + 1}": camper["tile"] for place, camper in campers.items()}
    unseen = [f"{sign} to the {beyond[tile]}" for sign, tile in figures.items() if tile in beyond]
    if unseen:
        yield Text(f"Out of sight: {listed(unseen)}.")
    if view["revealed"]:
        yield Text.assemble(("Drawn: ", "bold"), _tile(view["revealed"]))


def _bearing(origin: TileView, tile: TileView) -> str:
    """The rough direction from one tile to another, such as `north-west`."""
    down, across = level_of(tile) - level_of(origin), column_of(tile) - column_of(origin)
    ways = {"north": down < 0, "south": down > 0, "west": across < 0, "east": across > 0}
    return "-".join(way for way, applies in ways.items() if applies)


def _whole_map(view: DropBearsView) -> Iterator[RenderableType]:
    """The whole Map. A wide one comes in strips, which overlap by a column."""
    columns = [column_of(tile) for tile in view["map"]]
    for left in range(min(columns), max(min(columns) + 1, max(columns)), COLUMNS - 1):
        if left > min(columns):
            yield Text("Further east, starting from the last column above:", "dim")
        yield draw_hexes(view, [t for t in view["map"] if left <= column_of(t) < left + COLUMNS])


def _flavour(text: str | None) -> Text:
    return Text(f' "{text}"' if text else "", "dim")


def _wording(component: Printed) -> str:
    return f" {component['wording']}" if "wording" in component else ""


def _tile(tile: TileView) -> Text:
    icons = [icons_text(icon, count) for icon, count in tile["icons"].items()]
    if tile["values"]:
        icons.append(f"Endeavour {' '.join(map(str, tile['values']))} for {tile['reward']}")
    flavour = _flavour(tile["text"])
    return Text.assemble(
        (tile["name"], "bold"), f": {listed(icons) or 'no icons'}.", _wording(tile), flavour
    )


def _lasting(effects: list[LastingView]) -> Iterator[RenderableType]:
    return (Padding.indent(Text(f"~ {lasting_text(effect)}"), 3) for effect in effects)


def _on_tiles(view: DropBearsView) -> Iterator[RenderableType]:
    """The effects that lie on tiles. One that lies alike on several is told once."""
    tiles: dict[str, list[str]] = defaultdict(list)
    for tile in view["map"]:
        for effect in tile["lasting"]:
            tiles[lasting_text(effect)].append(tile["name"])
    for text, names in tiles.items():
        yield Text.assemble(("~ ", "yellow"), f"On {listed(names)}. {text}")


def _bears(view: DropBearsView) -> Iterator[RenderableType]:
    for number, bear in enumerate(view["bears"], 1):
        where = f"at {bear['tile']}" if bear["tile"] else "in the trees (drops anywhere)"
        yield Text.assemble(
            (f"B{number} {bear['name']}", "bold red"),
            f", {where}, {attack_dice_text(bear['dice'])}, reach {bear['reach']}. ",
            f"Picks: {' > '.join(bear['priorities'])}.",
        )
        sentences = [f"Escape: {', or '.join(bear['escape'])}."]
        sentences += [bear["wording"]] if "wording" in bear else []
        sentences += [bear["drop"]["rules"]] if bear["drop"] else []
        sentences += [each["rules"] for each in bear["abilities"] if view["stage"] == "late"]
        yield Padding.indent(Text(" ".join(sentences)), 3)
        yield from _lasting(bear["lasting"])


def _campers(view: DropBearsView) -> Iterator[RenderableType]:
    for number, camper in enumerate(view["campers"]):
        role = "Companion" if number > camper["seat"] else player(camper["seat"])
        if number == view["expert"]:
            role += ", Expert"
        if camper["name"] is None:
            lost = camper["lost"]
            what = f"{lost['name']} is {lost['fate']}" if lost else "no Camper is left"
            yield Text(f"@{number + 1} ({role}): {what}.")
            continue
        yield Text.assemble(
            (f"@{number + 1} {camper['name']}", "bold cyan"),
            f" ({role}): Wounds {camper['wounds']}/{camper['lethal_wounds']}, ",
            f"HR {camper['hr']} (panic {camper['panic_at']}, faint {camper['faint_at']}), ",
            f"{camper['sp']} SP",
        )
        yield Padding.indent(Text(f"At {camper['tile']}. {_inventory(camper)}".strip()), 3)
        yield from _lasting(camper["lasting"])
    for sleeper in view["sleepers"]:
        cards = f", with {listed(sleeper['cards'])}" if sleeper["cards"] else ""
        yield Text(f"z  {sleeper['name']} lies unconscious at {sleeper['tile']}{cards}.")


def _inventory(camper: CamperView) -> str:
    """A Camper's cards, then any uses that are counted, and its limit if that is not the usual."""
    sentences = [f"{', '.join(camper['cards'])}."] if camper["cards"] else []
    for name, uses in camper["charges"].items():
        sentences.append(f"{name} has {counted(uses, 'use')} left.")
    if camper["card_limit"] != INVENTORY_LIMIT and not camper["is_companion"]:
        sentences.append(f"Can carry {counted(camper['card_limit'], 'card')}.")
    return " ".join(sentences)


def _everything(view: DropBearsView) -> RenderableType:
    """The whole Map, strip by strip, and the text of all that is in play."""
    lines = list(_whole_map(view))
    lines.append(Text(f"{KEY}. On the clock, a number is income and B a new Bear.", "dim"))
    if wording := _wording(view.get("board", {})):
        lines.append(Text.assemble(("The board:", "bold"), wording))
    for tile in view["map"]:
        lines += [_tile(tile), *_lasting(tile["lasting"])]
    for bear in view["bears"]:
        lines.append(_heading(bear, "red"))
        lines += [_ability("Drop: ", bear["drop"])] if bear["drop"] else []
        lines += [_ability("Late: ", each) for each in bear["abilities"]]
    for camper in campers_in_play(view).values():
        lines.append(_heading(camper, "cyan"))
        for letter, variants in zip(LETTERS, camper["abilities"], strict=False):
            prefix = f"{letter.upper()}: " if camper["is_companion"] else ""
            lines += [_ability(prefix, each) for each in variants]
    for name, card in view["cards"].items():
        flavour = _flavour(card["text"])
        lines.append(Text.assemble((name, "bold"), f" ({card['type']}). {card['rules']}", flavour))
    return Group(*lines, Text(f"Discards: {listed(view['discards']) or 'none'}."))


def _heading(figure: BearView | CamperView, colour: str) -> Text:
    name = (figure["name"], f"bold {colour}")
    wording = f": {figure['wording']}" if "wording" in figure else ""
    return Text.assemble(name, wording, _flavour(figure["text"]))


def _ability(prefix: str, ability: PowerView) -> RenderableType:
    return Padding.indent(Text(f"{prefix}{ability['name']}. {ability['rules']}"), 3)


class DropBearsTerminal(TerminalHooks[DropBearsView]):
    """Draws the part of the table that matters at each turn, and all of it for `look`."""

    def draw_table(self, view: DropBearsView) -> RenderableType:
        parts = (_clock, _map_nearby, _on_tiles, _bears, _campers, draw_what_is_happening)
        return Group(*(line for part in parts for line in part(view)))

    def draw_moves(self, view: DropBearsView) -> RenderableType | None:
        return draw_moves(view) if view["moves"] else None

    def draw_components(self, view: DropBearsView) -> RenderableType:
        return _everything(view)
