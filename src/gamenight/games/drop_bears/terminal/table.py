"""The clock, the Map, the Bears and the Campers."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from gamenight.common.text import counted, listed
from gamenight.engine.view import View
from gamenight.engine.wording import player
from gamenight.games.drop_bears.pack.card_text import ICON_NAMES
from gamenight.games.drop_bears.rules.terms import LAST_EARLY_PHASE
from gamenight.games.drop_bears.terminal.hexes import COLUMNS, KEY, draw_hexes, level_of
from gamenight.games.drop_bears.view.names import LETTERS
from gamenight.hooks.terminal import TerminalHooks

_HALF_HEXES_AROUND = 4  # above and below the Camper who decides


def draw_table(view: View) -> RenderableType:
    return Group(*_clock(view), *_map_nearby(view), *_bears(view), *_campers(view))


def _clock(view: View) -> Iterator[RenderableType]:
    track = Text("Dusk ")
    for phase, space in enumerate(view["clock"], 1):
        sign = str(space["income"] or ("B" if space["spawns"] else "."))
        style = "red" if phase > LAST_EARLY_PHASE else ""
        track.append(f"[{sign}]" if phase == view["phase"] else f" {sign} ", style)
    yield track.append(f" Dawn   phase {view['phase']}, {view['stage'].title()}")
    needed = max(view["target"] - view["points"], 0)
    yield Text(
        f"Survival Points {view['points']} of {view['target']} ({needed} still needed). "
        f"Death Toll {view['toll']} (more than {view['toll_limit']} loses)."
    )


def _map_nearby(view: View) -> Iterator[RenderableType]:
    if view["over"]:
        yield from _whole_map(view)
        return
    tiles = view["map"]
    here = view["campers"][view["deciding"]]["tile"]
    centre = next(tile for tile in tiles if tile["name"] == here)
    columns = [tile["hex"][0] for tile in tiles]
    left = max(min(columns), min(centre["hex"][0] - COLUMNS // 2, max(columns) - COLUMNS + 1))
    shown = [
        tile
        for tile in tiles
        if left <= tile["hex"][0] < left + COLUMNS
        and abs(level_of(tile) - level_of(centre)) <= _HALF_HEXES_AROUND
    ]
    yield draw_hexes(view, shown)
    peeked = f", starting with {listed(view['peeked'])}" * bool(view["peeked"])
    stack = f"{counted(view['tiles_left'], 'tile')} in the stack{peeked}."
    yield Text(f"{stack} Type look for the whole Map, and its key.", "dim")
    beyond = {tile["name"]: _bearing(centre, tile) for tile in tiles if tile not in shown}
    unseen = [
        f"{sign}{number} to the {beyond[figure['tile']]}"
        for sign, figures in (("B", view["bears"]), ("@", view["campers"]))
        for number, figure in enumerate(figures, 1)
        if figure.get("tile") in beyond
    ]
    if unseen:
        yield Text(f"Out of sight: {listed(unseen)}.")
    if view["revealed"]:
        yield Text.assemble(("Drawn: ", "bold"), _tile(view["revealed"]))


def _bearing(origin: View, tile: View) -> str:
    down, across = level_of(tile) - level_of(origin), tile["hex"][0] - origin["hex"][0]
    ways = ["north"] * (down < 0) + ["south"] * (down > 0)
    return "-".join(ways + ["west"] * (across < 0) + ["east"] * (across > 0))


def _whole_map(view: View) -> Iterator[RenderableType]:
    """A wide one comes in strips, which overlap by a column."""
    columns = [tile["hex"][0] for tile in view["map"]]
    for left in range(min(columns), max(min(columns) + 1, max(columns)), COLUMNS - 1):
        if left > min(columns):
            yield Text("Further east, starting from the last column above:", "dim")
        yield draw_hexes(view, [t for t in view["map"] if left <= t["hex"][0] < left + COLUMNS])


def _flavour(component: View) -> tuple[str, str]:
    return f' "{component["text"]}"' * bool(component["text"]), "dim"


def _tile(tile: View) -> Text:
    icons = [ICON_NAMES[icon] + f" ×{n}" * (n > 1) for icon, n in tile["icons"].items()]
    if tile["values"]:
        icons.append(f"Endeavour {' '.join(map(str, tile['values']))} for {tile['reward']}")
    flavour = _flavour(tile)
    return Text.assemble((tile["name"], "bold"), f": {listed(icons) or 'no icons'}.", flavour)


def _bears(view: View) -> Iterator[RenderableType]:
    for number, bear in enumerate(view["bears"], 1):
        where = f"at {bear['tile']}" if bear["tile"] else "in the trees (drops anywhere)"
        yield Text.assemble(
            (f"B{number} {bear['name']}", "bold red"),
            f", {where}, {bear['dice']} dice. Picks: {' > '.join(bear['priorities'])}.",
        )
        late = (f" {each['rules']}" for each in bear["abilities"] if view["stage"] == "late")
        yield Padding.indent(Text(f"Escape: {', or '.join(bear['escape'])}.{''.join(late)}"), 3)


def _campers(view: View) -> Iterator[RenderableType]:
    for number, camper in enumerate(view["campers"]):
        role = "Companion" if number > camper["seat"] else player(camper["seat"])
        role += ", Expert" * (number == view["expert"])
        if camper["name"] is None:
            yield Text(f"@{number + 1} ({role}): out of action")
            continue
        yield Text.assemble(
            (f"@{number + 1} {camper['name']}", "bold cyan"),
            f" ({role}): Wounds {camper['wounds']}/{camper['lethal_wounds']}, ",
            f"HR {camper['hr']} (panic {camper['panic_at']}, faint {camper['faint_at']}), ",
            f"{camper['sp']} SP",
        )
        details = [f"At {camper['tile']}", ", ".join(camper["cards"]), ", ".join(camper["effects"])]
        if view["turn"] and view["turn"]["camper"] == number and view["turn"]["program"]:
            details.append(f"Program: {', '.join(view['turn']['program'])}")
        yield Padding.indent(Text(". ".join(filter(None, details)) + "."), 3)
    for sleeper in view["sleepers"]:
        cards = f", with {listed(sleeper['cards'])}" * bool(sleeper["cards"])
        yield Text(f"z  {sleeper['name']} lies unconscious at {sleeper['tile']}{cards}.")


def draw_everything(view: View) -> RenderableType:
    """The whole Map, strip by strip, and the text of all that is in play."""
    lines = list(_whole_map(view))
    lines.append(Text(f"{KEY}. On the clock, a number is income and B a new Bear.", "dim"))
    lines += map(_tile, view["map"])
    for bear in view["bears"]:
        lines.append(_entry(bear, "red"))
        lines += [_ability("Late: ", each) for each in bear["abilities"]]
    for camper in filter(lambda camper: camper["name"], view["campers"]):
        lines.append(_entry(camper, "cyan"))
        for letter, variants in zip(LETTERS, camper["abilities"], strict=False):
            prefix = f"{letter.upper()}: " * camper["is_companion"]
            lines += [_ability(prefix, each) for each in variants]
    for name, card in view["cards"].items():
        flavour = _flavour(card)
        lines.append(Text.assemble((name, "bold"), f" ({card['type']}). {card['rules']}", flavour))
    return Group(*lines, Text(f"Discards: {listed(view['discards']) or 'none'}."))


def _entry(figure: View, colour: str) -> Text:
    return Text.assemble((figure["name"], f"bold {colour}"), _flavour(figure))


def _ability(prefix: str, ability: View) -> RenderableType:
    return Padding.indent(Text(f"{prefix}{ability['name']}. {ability['rules']}"), 3)


class DropBearsTerminal(TerminalHooks):
    def draw_table(self, view: View) -> RenderableType:
        return draw_table(view)

    def draw_components(self, view: View) -> RenderableType:
        return draw_everything(view)
