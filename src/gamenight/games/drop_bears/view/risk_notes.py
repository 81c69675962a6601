"""What is known to await a Camper on a tile: its icons, any panic, and the Bears in reach."""

from gamenight.common.text import counted, listed
from gamenight.games.drop_bears.pack.card_text import reward_text
from gamenight.games.drop_bears.rules import bears, conditions, terms, tiles
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES, Camper
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.view.names import DropBearsNames


def outcome(camper: Camper, wounds: int, hr: int) -> list[str]:
    profile = camper.profile
    if camper.wounds + wounds >= profile.lethal:
        return ["DEATH"]
    if camper.hr + hr >= profile.faint_at:
        return ["FAINTING"]
    return ["PANIC"] * (camper.hr + hr >= profile.panic_at)


def dice(count: int) -> str:
    return "1 Attack die" if count == 1 else f"{count} Attack dice"


def task(night: Night, tile: int) -> str:
    """What is left of a tile's Endeavour, if anything."""
    printed = night.box.tiles[tile]
    left = [f"{n}+" for nth, n in enumerate(printed.values) if night.map.is_uncovered(tile, nth)]
    return f"roll {listed(left[::-1])}, for {reward_text(printed.sp, printed.cards)}" * bool(left)


def on_entering(night: Night, camper: Camper, tile: int, gait: int) -> list[str]:
    hr, wounds, hostile = (
        0
        if conditions.modifier(night, camper, icon)
        else tiles.icons_that_count(night, camper, tile, icon, gait)
        for icon in (terms.HR_ICON, terms.TERRAIN_ICON, terms.HOSTILE_ICON)
    )
    has = {icon: night.map.icons(tile, number) for number, icon in enumerate(terms.ICONS)}
    notes = {
        f"+{hr} HR": hr,
        f"{counted(wounds, 'wound')} from terrain": wounds,
        dice(hostile): hostile,
        **{icon.title(): has[icon] for icon in ("backpack", "reprieve", "search", "campfire")},
        f"Endeavour ({task(night, tile)})": has["endeavour"],
    }
    relief = min(camper.hr, tiles.REPRIEVE_RELIEF * has["reprieve"])
    return [note for note, count in notes.items() if count] + outcome(camper, wounds, hr - relief)


def bears_in_reach(night: Night, names: DropBearsNames, touching: int, further: int) -> list[str]:
    """Of a spot `further` steps beyond the nearest of some tiles, in the next Bears' phase."""
    steps = bears.walking_range(night.next_bears_phase()) - further
    near = [
        names.bears[bear.profile.number]
        for bear in night.bears
        if bear.tile != IN_THE_TREES and night.map.within(bear.tile, steps) & touching
    ]
    return [f"in reach of {listed(near)}"] * bool(near)
