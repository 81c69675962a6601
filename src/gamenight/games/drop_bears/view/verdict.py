"""Why a night was won or lost: who held the points, who died where, and how near it was."""

from gamenight.common.text import counted, listed
from gamenight.games.drop_bears.rules import harm
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.rules.terms import PHASES
from gamenight.games.drop_bears.view.names import DropBearsNames


def verdict(night: Night, names: DropBearsNames) -> str:
    """A sentence or two that follow the ending, and do not repeat it."""
    spare = night.points() - night.box.target
    if night.ending == harm.RESCUED:
        margin = f"{spare} SP to spare" if spare else "no SP to spare"
        return f"You had {margin}{_holdings(night, names)}."
    if night.ending == harm.TOO_FEW_POINTS:
        return f"You were {-spare} SP short{_holdings(night, names)}. {_why_short(night, names)}"
    if night.ending in (harm.SLEEPERS_TIPPED_THE_TOLL, harm.COMPANION_NEVER_WOKE):
        cause = "Whoever is unconscious at dawn dies, and an Endeavour on their tile can wake them."
    else:
        cause = _last_death(night, names)
    if night.ending in (harm.COMPANION_DIED, harm.COMPANION_NEVER_WOKE):
        return cause
    return f"{cause} The Death Toll reached {night.toll}, and the limit was {night.box.players}."


def _holdings(night: Night, names: DropBearsNames) -> str:
    """Who held the points, with the most first, as the end of a sentence."""
    holders = sorted((each for each in night.campers if each.sp), key=lambda each: -each.sp)
    held = listed(f"{names.of(each)} held {each.sp}" for each in holders)
    return f": {held}" if held else ""


def _why_short(night: Night, names: DropBearsNames) -> str:
    if night.deaths:
        dead = listed(names.profiles[profile.number] for profile in night.deaths)
        return f"{dead} died, and a Camper who dies or faints loses every point."
    return "Only unspent points count, and Endeavours earn more."


def _last_death(night: Night, names: DropBearsNames) -> str:
    """The death that ended the night. Only who died of wounds lies among the fallen."""
    # The blow that kills a Companion may go on to kill its Camper.
    profile = next((each for each in night.deaths if each.is_companion), night.deaths[-1])
    name = names.profiles[profile.number]
    when = f"in phase {night.phase} of {PHASES}" if night.phase else "at dusk"
    # A Camper who comes back into the deck may have an older body on the Map.
    latest = night.fallen if profile.is_companion else night.fallen[-1:]
    if bodies := [body for body in latest if body.profile is profile]:
        wounds, tile = counted(profile.lethal, "wound"), names.tiles[bodies[-1].tile]
        return f"{name} died of {wounds} at {tile}, {when}."
    return f"{name} was killed while unconscious, {when}."
