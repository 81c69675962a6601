"""Each component in full, for `look` and for the table that is printed in one piece."""

from collections import defaultdict
from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from gamenight.common.text import counted, listed
from gamenight.engine.wording import player
from gamenight.games.drop_bears.pack.card_text import attack_dice_text, icons_text
from gamenight.games.drop_bears.rules.cards import INVENTORY_LIMIT
from gamenight.games.drop_bears.terminal.hexes import COLUMNS, KEY, column_of, draw_hexes
from gamenight.games.drop_bears.terminal.moves import draw_moves
from gamenight.games.drop_bears.view.lasting import lasting_text
from gamenight.games.drop_bears.view.names import LETTERS
from gamenight.games.drop_bears.view.types import (
    BearView,
    CamperView,
    DropBearsView,
    EmptyPlace,
    LastingView,
    PowerView,
    SleeperView,
    TileView,
    UtilityCardView,
    campers_in_play,
)
from gamenight.packs.printed import Printed


def whole_map(view: DropBearsView) -> Iterator[RenderableType]:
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


def icons_in_words(tile: TileView) -> str:
    icons = [icons_text(icon, count) for icon, count in tile["icons"].items()]
    if tile["values"]:
        icons.append(f"Endeavour {' '.join(map(str, tile['values']))} for {tile['reward']}")
    return listed(icons) or "no icons"


def tile_in_full(tile: TileView) -> Text:
    flavour = _flavour(tile["text"])
    return Text.assemble(
        (tile["name"], "bold"), f": {icons_in_words(tile)}.", _wording(tile), flavour
    )


def _lasting(effects: list[LastingView]) -> Iterator[RenderableType]:
    return (Padding.indent(Text(f"~ {lasting_text(effect)}"), 3) for effect in effects)


def effects_on_tiles(view: DropBearsView) -> Iterator[RenderableType]:
    """The effects that lie on tiles. One that lies alike on several is told once."""
    tiles: dict[str, list[str]] = defaultdict(list)
    for tile in view["map"]:
        for effect in tile["lasting"]:
            tiles[lasting_text(effect)].append(tile["name"])
    for text, names in tiles.items():
        yield Text.assemble(("~ ", "yellow"), f"On {listed(names)}. {text}")


def bear_at_the_table(view: DropBearsView, place: int) -> Iterator[RenderableType]:
    bear = view["bears"][place]
    where = f"at {bear['tile']}" if bear["tile"] else "in the trees (drops anywhere)"
    yield Text.assemble(
        (f"B{place + 1} {bear['name']}", "bold red"),
        f", {where}, {attack_dice_text(bear['dice'])}, reach {bear['reach']}. ",
        picks(bear),
    )
    sentences = [escapes(bear)]
    sentences += [bear["wording"]] if "wording" in bear else []
    sentences += [bear["drop"]["rules"]] if bear["drop"] else []
    sentences += [each["rules"] for each in bear["abilities"] if view["stage"] == "late"]
    yield Padding.indent(Text(" ".join(sentences)), 3)
    yield from _lasting(bear["lasting"])


def picks(bear: BearView) -> str:
    return f"Picks: {' > '.join(bear['priorities'])}."


def escapes(bear: BearView) -> str:
    return f"Escape: {', or '.join(bear['escape'])}."


def camper_at_the_table(view: DropBearsView, place: int) -> Iterator[RenderableType]:
    camper = view["campers"][place]
    role = "Companion" if place > camper["seat"] else player(camper["seat"])
    if place == view["expert"]:
        role += ", Expert"
    if camper["name"] is None:
        yield Text(f"@{place + 1} ({role}): {vacancy(camper)}.")
        return
    yield Text.assemble(
        (f"@{place + 1} {camper['name']}", "bold cyan"),
        f" ({role}): Wounds {camper['wounds']}/{camper['lethal_wounds']}, ",
        f"HR {camper['hr']} (panic {camper['panic_at']}, faint {camper['faint_at']}), ",
        f"{camper['sp']} SP",
    )
    yield Padding.indent(Text(f"At {camper['tile']}. {_inventory(camper)}".strip()), 3)
    yield from _lasting(camper["lasting"])


def vacancy(place: EmptyPlace) -> str:
    lost = place["lost"]
    return f"{lost['name']} is {lost['fate']}" if lost else "no Camper is left"


def sleeper_in_full(sleeper: SleeperView) -> Text:
    cards = f", with {listed(sleeper['cards'])}" if sleeper["cards"] else ""
    return Text(f"z  {sleeper['name']} lies unconscious at {sleeper['tile']}{cards}.")


def _inventory(camper: CamperView) -> str:
    """A Camper's cards, then any uses that are counted, and its limit if that is not the usual."""
    sentences = [f"{', '.join(camper['cards'])}."] if camper["cards"] else []
    for name, uses in camper["charges"].items():
        sentences.append(f"{name} has {counted(uses, 'use')} left.")
    if camper["card_limit"] != INVENTORY_LIMIT and not camper["is_companion"]:
        sentences.append(f"Can carry {counted(camper['card_limit'], 'card')}.")
    return " ".join(sentences)


def card_in_full(name: str, card: UtilityCardView) -> Text:
    flavour = _flavour(card["text"])
    return Text.assemble((name, "bold"), f" ({card['type']}). {card['rules']}", flavour)


def cards_in_sight(view: DropBearsView) -> dict[str, UtilityCardView]:
    """Those on the table, and those among which the question chooses."""
    return view["cards"] | (view["question"].get("cards", {}) if view["question"] else {})


def _map_and_key(view: DropBearsView) -> Iterator[RenderableType]:
    yield from whole_map(view)
    yield Text(f"{KEY}. On the clock, a number is income and B a new Bear.", "dim")
    if wording := _wording(view.get("board", {})):
        yield Text.assemble(("The board:", "bold"), wording)


def _bear_card(bear: BearView) -> Iterator[RenderableType]:
    yield _heading(bear, "red")
    yield from [_ability("Drop: ", bear["drop"])] if bear["drop"] else []
    yield from (_ability("Late: ", each) for each in bear["abilities"])


def _camper_card(camper: CamperView) -> Iterator[RenderableType]:
    yield _heading(camper, "cyan")
    for letter, variants in zip(LETTERS, camper["abilities"], strict=False):
        prefix = f"{letter.upper()}: " if camper["is_companion"] else ""
        yield from (_ability(prefix, each) for each in variants)


def _discards(view: DropBearsView) -> Text:
    return Text(f"Discards: {listed(view['discards']) or 'none'}.")


def everything(view: DropBearsView) -> RenderableType:
    """The whole Map, strip by strip, and the text of all that is in play."""
    lines = list(_map_and_key(view))
    for tile in view["map"]:
        lines += [tile_in_full(tile), *_lasting(tile["lasting"])]
    for bear in view["bears"]:
        lines += _bear_card(bear)
    for camper in campers_in_play(view).values():
        lines += _camper_card(camper)
    lines += (card_in_full(name, card) for name, card in view["cards"].items())
    return Group(*lines, _discards(view))


def components(view: DropBearsView) -> dict[str, RenderableType]:
    """What `look NAME` shows. A Bear also answers to its sign on the Map."""
    cards = {name: card_in_full(name, card) for name, card in cards_in_sight(view).items()}
    found: dict[str, RenderableType] = {}

    def add(name: str, *parts: RenderableType, sign: str = "") -> None:
        # A pack may give two things one name.
        found[name] = Group(found[name], *parts) if name in found else Group(*parts)
        if sign:
            found[sign] = found[name]

    add("Map", *_map_and_key(view))
    add("Discards", _discards(view))
    if view["moves"]:
        add("Moves", draw_moves(view))
    for place, camper in campers_in_play(view).items():
        hand = [cards[name] for name in dict.fromkeys(camper["cards"])]
        about = (*camper_at_the_table(view, place), *_camper_card(camper))
        add(camper["name"], *about, *hand)
        if place == whose_hand(view):
            add("Hand", *hand or [Text(f"{camper['name']} has no cards.")])
    for sleeper in view["sleepers"]:
        add(sleeper["name"], sleeper_in_full(sleeper), *(cards[n] for n in sleeper["cards"]))
    for place, bear in enumerate(view["bears"]):
        add(bear["name"], *bear_at_the_table(view, place), *_bear_card(bear), sign=f"B{place + 1}")
    drawn = [view["revealed"]] if view["revealed"] else []
    for tile in {each["name"]: each for each in view["next_tiles"] + drawn + view["map"]}.values():
        add(tile["name"], tile_in_full(tile), *_lasting(tile["lasting"]), *_who_is_on(view, tile))
    for name, card in cards.items():
        add(name, card)
    for name, parts in view["combinations"].items():
        add(name, Text.assemble((name, "bold"), " is made of:"), *(cards[part] for part in parts))
    return found


def whose_hand(view: DropBearsView) -> int | None:
    """The place of the Camper whose cards matter now. A Companion holds none of its own."""
    campers, place = campers_in_play(view), view["deciding"]
    if place in campers and campers[place]["is_companion"]:
        place = campers[place]["seat"]
    return place if place in campers else None


def _who_is_on(view: DropBearsView, tile: TileView) -> list[Text]:
    figures: list[CamperView | SleeperView | BearView] = [*campers_in_play(view).values()]
    figures += [*view["sleepers"], *view["bears"]]
    names = [figure["name"] for figure in figures if figure["tile"] == tile["name"]]
    return [Text(f"On it: {listed(names)}.")] if names else []


def _heading(figure: BearView | CamperView, colour: str) -> Text:
    name = (figure["name"], f"bold {colour}")
    wording = f": {figure['wording']}" if "wording" in figure else ""
    return Text.assemble(name, wording, _flavour(figure["text"]))


def _ability(prefix: str, ability: PowerView) -> RenderableType:
    return Padding.indent(Text(f"{prefix}{ability['name']}. {ability['rules']}"), 3)
