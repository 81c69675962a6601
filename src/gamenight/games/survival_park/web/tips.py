"""The rules of Survival Park for a newcomer, each at the moment when it matters."""

from collections.abc import Iterator

from gamenight.common.text import listed
from gamenight.games.survival_park.view.names import missing_objectives
from gamenight.games.survival_park.view.types import ParkView
from gamenight.games.survival_park.web.ahead import what_lies_ahead
from gamenight.hooks.board import Tip


def tips_for(view: ParkView) -> Iterator[Tip]:
    risks = [risk for move in view["moves"] for risk in move["risks"]]
    if view["row"]:
        text = "To reach the Heliport, get past each dinosaur, from the left, by playing cards."
        yield Tip("goal", text, "first")
    else:
        text = "Choose a road. A longer row is riskier, but has more chances to find things."
        yield Tip("fork", text, "signposts")
    if any(risk["is_fatal"] for risk in risks):
        yield Tip("fatal", "A move that is red, with a skull, would kill you.", "fatal")
    if any(risk["kind"] == "exhaustion" for risk in risks):
        cost = view["exhaustion_damage"]
        text = f"The deck is empty. Drawing now costs {cost} health, unless you draw with Hide."
        yield Tip("exhaustion", text, "deck")
    if view["row"]:
        yield from _about_the_row(view)
    ahead = what_lies_ahead(view)
    if view["row"] and ahead and ahead.gate:
        missing = listed(missing_objectives(view["objectives"], ahead.gate))
        text = f"Pick up {missing} before the {ahead.name}, or forcing it costs"
        yield Tip("gate", f"{text} {ahead.cost} health.", "ahead")
    if view["row"] and view["side"] == "inside":
        text = "Indoors, every card shows its other half. Touch Cards to see both."
        yield Tip("inside", text, "cards")


def _about_the_row(view: ParkView) -> Iterator[Tip]:
    first, verbs = view["row"][0], {move["verb"] for move in view["moves"]}
    if first["card"] is None:
        return
    is_last = len(view["row"]) == 1
    if is_last:
        text = "Neither Run nor Drive passes the last sector. Use Escape, Shoot or Pick Up."
        yield Tip("last-sector", text, "first")
    if "pick-up" in verbs:
        text = "This dinosaur guards something. Pick Up gains it, and gets you past."
        yield Tip("pick-up", text, "pick-up")
    if verbs & {"run", "escape", "pick-up"} and not is_last:
        text = "Run, Escape and Pick Up put the dinosaur in your hand, as the action on its foot."
        yield Tip("next-card", text, "first")
    if "escape" in verbs and not is_last:
        text = "After Escape, a drawn card takes the dinosaur's place, except at the last sector."
        yield Tip("escape", text, "escape")
    if "drive" in verbs:
        text = "Touch Drive, and then the last dinosaur to pass. Each one costs 1 fuel."
        yield Tip("drive", text, "drive")
    if first["damage"] == 0:
        text = "A Compsognathus is harmless the first time that you take no action. Then it bites."
        yield Tip("compsognathus", text, "first")
    elif verbs == {"no-action"}:
        text = "No card helps here. With No action the dinosaur hurts you and stays, and you draw."
        yield Tip("no-action", text, "no-action")
    if "shoot" in verbs:
        text = "Shoot costs ammo equal to the dinosaur's damage, and gives you no new card."
        yield Tip("shoot", text, "shoot")
