"""How a pack writes each effect. Each is one class here, and one in `rules/effects/`.

A class joins the vocabulary by being defined, so this imports every module of them.
"""

from gamenight.games.drop_bears.pack.effects import (  # noqa: F401
    actions,
    attacks,
    by_hand,
    cards,
    dice,
    flow,
    lasting,
    map,
    modifiers,
    movement,
    tracks,
)
