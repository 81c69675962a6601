"""Powers that are typed on one line, and the text that each gives."""

import tomllib

from gamenight.games.drop_bears.pack import card_text
from gamenight.games.drop_bears.pack.powers import BearPower


def typed(keys):
    """A table named Odd, from what would stand between its braces."""
    return {"name": "Odd"} | tomllib.loads(f"table = {{ {keys} }}")["table"]


def text_of(power):
    if isinstance(power, BearPower):
        return card_text.bear_ability_text(power)
    return card_text.power_text(power)
