"""The attack that is under way: which Bear, whom, and why."""

from gamenight.games.drop_bears.pack.schema import DropBearsPack
from gamenight.games.drop_bears.rules import attacks, timings
from gamenight.games.drop_bears.rules.figures import Camper
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.view.moves import power_view
from gamenight.games.drop_bears.view.types import AttackCause, AttackView


def attack_view(night: Night, pack: DropBearsPack) -> AttackView | None:
    """The attack of a Bear that has reached its victims, until its activation is over."""
    hunt, hit = night.hunt, attacks.victims(night)
    if hit == 0:
        return None
    has_dice = hunt.has_rolled and not night.roll.is_d6() and night.roll.is_on_the_table()
    late = night.bears[hunt.bear].profile.abilities if night.is_late() else []
    return {
        "bear": hunt.bear,
        "victims": [
            {"camper": camper.number, "why": _cause(night, camper)}
            for camper in night.campers
            if camper.is_in(hit)
        ],
        "reason": None,
        "dice": night.roll.dice if has_dice else attacks.dice_in_attack(night),
        "abilities": [
            power_view(power)
            for power in late
            if power.timing in timings.IN_AN_ATTACK or power.timing is timings.PASSIVE
        ],
    }


def _cause(night: Night, camper: Camper) -> AttackCause:
    hunt = night.hunt
    if camper.number == hunt.panicker:
        return "panic"
    if camper.tile != night.bears[hunt.bear].tile:
        return "splash"
    return "same-tile"
