"""A zoo changes only at a reveal and is shown to every seat, so its markup is kept."""

import marshal
from collections.abc import Callable

from gamenight.games.draftosaurus.browser.plan import Plan, frozen
from gamenight.hooks.drawings import DRAWINGS

Macro = Callable[[Plan, object], str]


class Drawing:
    """What `arrange` makes of a plan and plain data, worked out only if it has not been drawn."""

    def __init__(self, arrange: Callable[..., object], plan: Plan, *data: object) -> None:
        self._key = (arrange, plan, frozen(data))

    def by(self, macro: Macro) -> str:
        return DRAWINGS.kept(_draw, macro, *self._key)


def _draw(macro: Macro, arrange: Callable[..., object], plan: Plan, data: bytes) -> str:
    return macro(plan, arrange(plan, *marshal.loads(data)))
