"""What `look NAME` shows: a player's zoo, a pen, a species, an expansion or the score sheet."""

from collections import Counter
from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from gamenight.common.text import capitalised, counted, listed
from gamenight.engine.wording import player
from gamenight.games.draftosaurus.pack.species import SPECIES_IDS, SPECIES_WORDS, Species
from gamenight.games.draftosaurus.rules.zoo import RIVER_POINTS
from gamenight.games.draftosaurus.terminal.boards import marina_in_words, pyramid_spaces
from gamenight.games.draftosaurus.terminal.pieces import STYLE_OF, herd_text, tally
from gamenight.games.draftosaurus.terminal.score_sheet import score_sheet, sums_of
from gamenight.games.draftosaurus.terminal.zoos import (
    census,
    names_of,
    pen_herd,
    pen_points,
    zoo_in_full,
)
from gamenight.games.draftosaurus.view.boards import SIDE_NAMES, ZONE_NAMES
from gamenight.games.draftosaurus.view.table import mountains
from gamenight.games.draftosaurus.view.types import DraftosaurusView
from gamenight.hooks.lines import Lines, aligned

_SPECIES_RULES: dict[Species, str] = {
    "trex": "Each pen with a T-Rex scores 1 more.",
    "plesiosaur": "It goes in the river, and swims into the Marina when a bridge is opened.",
    "pterodactyl": "It lands on an open mountain of the Aviary, or goes in the river.",
}


def components(view: DraftosaurusView) -> dict[str, RenderableType]:
    board, names = view["board"], names_of(view)
    found: dict[str, RenderableType] = {}
    for owner in range(view["players"]):
        found[player(owner)] = Group(*_zoo(view, owner, names[owner]))
    if view["seat"] is not None:
        found["Your zoo"] = found[player(view["seat"])]
    parts = [(pen["name"], _pen(view, key)) for key, pen in board["pens"].items()]
    parts.append(("River", _river(view)))
    if board["marina"]:
        marina = list(marina_in_words(board))
        parts += [("Marina", marina), *((s["name"], marina) for s in board["marina"].values())]
    if board["aviary"]:
        parts.append(("Aviary", [_space(view, key) for key in board["aviary"]]))
        parts += [(space["name"], [_space(view, key)]) for key, space in board["aviary"].items()]
    absent = {"plesiosaur": not board["marina"], "pterodactyl": not board["aviary"]}
    parts += [(SPECIES_WORDS[s].name, _species(view, s)) for s in SPECIES_IDS if not absent.get(s)]
    for name, lines in parts:  # a pack may give two things one name
        found[name] = Group(found[name], *lines) if name in found else Group(*lines)
    if sheet := view["score_sheet"]:
        winners = view["result"]["winners"] if view["result"] else []
        found["Score sheet"] = score_sheet(sheet, names, sums_of(sheet), winners)
    return found


def _zoo(view: DraftosaurusView, owner: int, name: str) -> Iterator[RenderableType]:
    yield from zoo_in_full(view, owner, name)
    if hand := view["hands"][owner]["dinosaurs"]:
        yield Text.assemble("In hand: ", tally(Counter(hand)))


def _in_each_zoo(view: DraftosaurusView, herds: list[tuple[Text, str]]) -> Lines:
    rows = [
        [Text(f"  {name}"), herd or Text("empty", "dim"), Text(points if herd else "", "bold")]
        for name, (herd, points) in zip(names_of(view), herds, strict=True)
    ]
    return aligned(rows, 2, right=[2])


def _pen(view: DraftosaurusView, key: str) -> Lines:
    printed = view["board"]["pens"][key]
    lies = f"in the {ZONE_NAMES[printed['zone']]}, on the {SIDE_NAMES[printed['side']]} side"
    holds = counted(printed["holds"], "dinosaur") if printed["holds"] else "any number"
    lines = [
        Text.assemble((printed["name"], "bold"), f" ({key}) lies {lies}. It holds {holds}."),
        Text(f"Scores: {printed['wording'] or printed['text']}"),
    ]
    if printed["rule"] == "pyramid":
        lines.append(pyramid_spaces(printed))
    if why := view["closed"].get(key):
        lines.append(Text(f"It is closed to you now, because {why}."))
    pens = [zoo["pens"][key] for zoo in view["zoos"]]
    return lines + _in_each_zoo(view, [(pen_herd(printed, pen), pen_points(pen)) for pen in pens])


def _river(view: DraftosaurusView) -> Lines:
    rule = f" takes anything, whatever the die shows, for {counted(RIVER_POINTS, 'point')} each."
    rivers = [zoo["river"] for zoo in view["zoos"]]
    herds = [(herd_text(river["dinosaurs"]), str(river["points"])) for river in rivers]
    return [Text.assemble(("The river", "bold"), rule), *_in_each_zoo(view, herds)]


def _space(view: DraftosaurusView, key: str) -> Text:
    space = view["board"]["aviary"][key]
    rule = capitalised(space["wording"] or space["text"]).rstrip(".")
    line = Text.assemble((space["name"], "bold"), f", on mountain {space['mountain']}. {rule}.")
    if space["opened_from"]:
        line.append(f" It is opened from {mountains(space['opened_from'])}.")
    zoos = zip(names_of(view), view["zoos"], strict=True)
    if takers := [name for name, zoo in zoos if zoo["aviary"][key]["taken"]]:
        line.append(f" Taken by: {listed(takers)}.", "dim")
    return line


def _species(view: DraftosaurusView, species: Species) -> Lines:
    words = SPECIES_WORDS[species]
    also = f"{words.short}, {words.colour}" if words.colour else words.short
    name = (words.name, f"bold {STYLE_OF[species]}")
    lines = [Text.assemble(name, f" ({also}). {_SPECIES_RULES.get(species, '')}".rstrip())]
    segments = view["board"]["marina"].values()
    if opened := [each["name"] for each in segments if species in each["bridge_species"]]:
        lines.append(Text(f"Placing one can open the bridge to {listed(opened, 'or')}."))
    rows = [
        [Text(f"  {name}"), Text(f"{census(zoo)[species]} in the zoo")]
        for name, zoo in zip(names_of(view), view["zoos"], strict=True)
    ]
    if discarded := view["discards"].count(species):
        rows.append([Text("  Discarded"), Text(str(discarded))])
    return lines + aligned(rows, 2)
