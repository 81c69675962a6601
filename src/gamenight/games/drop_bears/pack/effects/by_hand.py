"""The effect that leaves a card, or a part of one, to the players."""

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
from gamenight.games.drop_bears.rules.effects import by_hand as rules
from gamenight.games.drop_bears.rules.effects.base import Effect as Rule
from gamenight.packs.faults import ChoiceNames, KeyNames, choice_named, key_named
from gamenight.packs.schema import AnySpelling, Whole


class ByHand(EffectForm):
    """The players do what the wording says, from a menu of small steps."""

    label = "Settle it by hand"
    sentence = "Settle the rest by hand"

    do: Literal["by-hand"]

    def clause(self, scope: Scope) -> str:
        return "settle the rest by hand"

    def rule(self, scope: Scope) -> Rule:
        return rules.ByHand()

    def check(self, scope: Scope) -> None:
        if scope.wording is None:
            sentence = "{verb} needs {wording}, so that the players know what to do. Add it."
            raise self.fault(sentence, "missing-key", wording=key_named("wording"))
