"""The effect that leaves a card, or a part of one, to the players."""

from typing import Literal

from gamenight.games.drop_bears.pack.effects.base import EffectForm
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.rules.effects import by_hand as rules
from gamenight.games.drop_bears.rules.effects.base import Effect as Rule
from gamenight.packs.faults import key_named


class ByHand(EffectForm):
    """The players do what the wording says, from a menu of small steps."""

    label = "Settle it by hand"
    sentence = "Settle the rest by hand"
    hits = "whatever the players decide"

    do: Literal["by-hand"]

    def clause(self, scope: Scope) -> str:
        return "settle the rest by hand"

    def rule(self, scope: Scope) -> Rule:
        return rules.ByHand()

    def check(self, scope: Scope) -> None:
        if scope.wording is None:
            sentence = "{verb} needs {wording}, so that the players know what to do. Add it."
            raise self.fault(sentence, "missing-key", wording=key_named("wording"))
