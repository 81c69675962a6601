"""Effects on the hunt and the attack of the Bear that is acting."""

from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from gamenight.common.text import counted, listed, with_an_article
from gamenight.engine.bit_sets import set_below, set_of
from gamenight.games.drop_bears.pack.amounts import Amount, amount_rule, amount_text, is_negative
from gamenight.games.drop_bears.pack.conditions import When
from gamenight.games.drop_bears.pack.effects.base import ONE_TO_NINE, UP_OR_DOWN, AimedForm, Branch, EffectForm, Effects, aimed_text, as_a_clause, as_sentences, optional_rule, rules_of
from gamenight.games.drop_bears.pack.scope import YOU, Scope
from gamenight.games.drop_bears.pack.selectors import NOUNS, Picked, Selection
from gamenight.games.drop_bears.pack.timings import TIMING_WORDS, AnswerTiming
from gamenight.games.drop_bears.pack.words import FACE_NAMES, ICON_NAMES, Action, CardType, Face, HarmfulIcon, Several, Switch, capitalised, card_noun, number_of, plural
from gamenight.games.drop_bears.rules import terms
from gamenight.games.drop_bears.rules.effects import attacks as rules
from gamenight.games.drop_bears.rules.effects.base import Effect as Rule
from gamenight.packs.faults import ChoiceNames, KeyNames, choice_named, key_named
from gamenight.packs.schema import AnySpelling, Whole


_BEFORE_THE_DICE = ("before-activation", "bear-targeted", "before-drop", "on-drop", "before-attack")


class Retarget(AimedForm):
    """The Bear may not pick these Campers in this activation."""

    label = "Make the Bear pick another"
    sentence = "Make the Bear pick somebody other than {on}"
    timings = ("bear-targeted", "before-activation")

    do: Literal["retarget"]

    def clause(self, scope: Scope) -> str:
        return f"the Bear must pick somebody other than {scope.camper}"

    def rule(self, scope: Scope) -> Rule:
        return rules.Retarget()


class FreeEscape(AimedForm):
    """Escape without paying the Escape Cost."""

    label = "Escape for free"
    sentence = "Let {on} Escape for free"
    timings = ("before-attack",)

    do: Literal["free-escape"]

    def clause(self, scope: Scope) -> str:
        return scope.does("Escape", "without paying the Escape Cost")

    def rule(self, scope: Scope) -> Rule:
        return rules.FreeEscape()


class AddDice(EffectForm):
    """Change how many dice the Bear rolls in this attack."""

    label = "Change this attack's dice"
    sentence = "Change the dice of this attack by {amount}"
    timings = _BEFORE_THE_DICE
    amounts = UP_OR_DOWN

    do: Literal["add-dice"]
    amount: Amount

    def clause(self, scope: Scope) -> str:
        noun = "fewer Attack die" if is_negative(self.amount) else "more Attack die"
        return f"{'it' if scope.is_a_bears else 'the Bear'} rolls {amount_text(self.amount, scope, noun)}"

    def rule(self, scope: Scope) -> Rule:
        return rules.AddDice(amount_rule(self.amount, scope))


class Splash(EffectForm):
    """This attack also hits every Camper within so many tiles."""

    label = "Hit the tiles around"
    sentence = "Also hit every Camper within {amount} tiles"
    timings = ("on-drop", "before-attack")
    whose = "a Bear's"

    do: Literal["splash"]
    amount: Amount

    def clause(self, scope: Scope) -> str:
        return f"the attack also hits every Camper within {amount_text(self.amount, scope, 'tile')}"

    def rule(self, scope: Scope) -> Rule:
        return rules.Splash(amount_rule(self.amount, scope))
