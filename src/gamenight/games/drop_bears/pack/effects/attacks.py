"""Effects on the hunt and the attack of the Bear that is acting."""

from typing import Literal

from gamenight.games.drop_bears.pack.amounts import Amount, amount_rule, amount_text, is_negative
from gamenight.games.drop_bears.pack.effects.base import (
    UP_OR_DOWN,
    AimedForm,
    EffectForm,
)
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.rules.effects import attacks as rules
from gamenight.games.drop_bears.rules.effects.base import Effect as Rule

_BEFORE_THE_DICE = ("before-activation", "bear-targeted", "before-drop", "on-drop", "before-attack")


class Retarget(AimedForm):
    """The Bear may not pick these Campers in this activation."""

    label = "Make the Bear pick another"
    sentence = "Make the Bear pick somebody other than {on}"
    timings = ("bear-targeted", "before-activation")

    do: Literal["retarget"]

    def clause(self, scope: Scope) -> str:
        return f"{scope.acting_bear} cannot pick {scope.camper.any.as_an_object} this time"

    def is_chosen_first(self, scope: Scope) -> bool:
        return True

    def rule(self, scope: Scope) -> Rule:
        return rules.Retarget()


class FreeEscape(AimedForm):
    """Escape without paying the Escape Cost."""

    label = "Escape for free"
    sentence = "Let {on} Escape for free"
    timings = ("before-attack",)

    do: Literal["free-escape"]

    def clause(self, scope: Scope) -> str:
        return scope.camper.does("Escape", "without paying the Escape Cost")

    def rule(self, scope: Scope) -> Rule:
        return rules.FreeEscape()


class AddDice(EffectForm):
    """Change how many dice the Bear rolls in this attack."""

    label = "Change this attack's dice"
    sentence = "Change the dice of this attack by {amount}"
    hits = "this attack"
    timings = _BEFORE_THE_DICE
    amounts = UP_OR_DOWN
    ends_with_its_amount = True

    do: Literal["add-dice"]
    amount: Amount

    def clause(self, scope: Scope) -> str:
        noun = "fewer Attack die" if is_negative(self.amount) else "more Attack die"
        return f"{scope.acting_bear} rolls {amount_text(self.amount, noun)}"

    def rule(self, scope: Scope) -> Rule:
        return rules.AddDice(amount_rule(self.amount, scope))


class Splash(EffectForm):
    """This attack also hits every Camper within so many tiles."""

    label = "Hit the tiles around"
    sentence = "Also hit every Camper within {amount} tiles"
    sentence_for_one = "Also hit every Camper within {amount} tile"
    hits = "this attack"
    timings = ("on-drop", "before-attack")
    whose = "a Bear's"

    do: Literal["splash"]
    amount: Amount

    def clause(self, scope: Scope) -> str:
        return f"the attack also hits each Camper within {amount_text(self.amount, 'tile')}"

    def rule(self, scope: Scope) -> Rule:
        return rules.Splash(amount_rule(self.amount, scope))
