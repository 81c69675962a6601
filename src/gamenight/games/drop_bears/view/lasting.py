"""The effects that lie on a Camper, a Bear or a tile, and the charges left on held cards."""

from gamenight.common.text import capitalised, counted, listed
from gamenight.games.drop_bears.rules import lasting
from gamenight.games.drop_bears.rules.components import Power
from gamenight.games.drop_bears.rules.figures import Camper
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.view.names import DropBearsNames
from gamenight.games.drop_bears.view.types import LastingView


def lasting_on(night: Night, names: DropBearsNames, kind: int, host: int) -> list[LastingView]:
    return [
        {
            "source": left.aim.use.power.name,
            "rules": left.effect.text,
            "duration": lasting.DURATIONS[left.duration],
            "charges": left.charges or None,
            "cards": [names.cards[card] for card in left.cards],
        }
        for left in night.lasting
        if left.is_on(kind, host)
    ]


def charges_left(camper: Camper, with_charges: list[Power]) -> dict[str, int]:
    """The uses that are left of each held card or combination that counts them."""
    return {
        power.name: power.charges - camper.wear.count(power.number)
        for power in with_charges
        if camper.sets_of(power)
    }


def lasting_text(effect: LastingView) -> str:
    """An effect as a line on the table, such as `Fly Net: ignore the icons. 2 uses left.`"""
    sentences = [f"{effect['source']}: {capitalised(effect['rules']).rstrip('.')}."]
    if effect["duration"] in ("next-turn", "next-round"):
        sentences.append("It has not begun yet.")
    if effect["charges"]:
        sentences.append(f"{counted(effect['charges'], 'use')} left.")
    if effect["cards"]:
        lie = "lies" if len(effect["cards"]) == 1 else "lie"
        sentences.append(f"{listed(effect['cards'])} {lie} here until it ends.")
    return " ".join(sentences)
