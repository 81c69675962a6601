"""Effects that move Utility cards."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from gamenight.common.text import with_an_article
from gamenight.games.drop_bears.pack.amounts import Amount, amount_rule, amount_text
from gamenight.games.drop_bears.pack.effects.base import (
    AimedForm,
    EffectForm,
)
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.subjects import YOU
from gamenight.games.drop_bears.pack.words import CardType, Switch, card_noun, number_of
from gamenight.games.drop_bears.rules import terms
from gamenight.games.drop_bears.rules.effects import cards as rules
from gamenight.games.drop_bears.rules.effects.base import Effect as Rule
from gamenight.packs.faults import ChoiceNames, choice_named, key_named
from gamenight.packs.schema import AnySpelling, Whole

OfType = Annotated[CardType | None, AnySpelling]


class Draw(AimedForm):
    """Draw cards, and keep them all or only some."""

    label = "Draw cards"
    sentence = "Let {on} draw {amount} cards"
    sentence_for_one = "Let {on} draw {amount} card"

    do: Literal["draw"]
    amount: Amount
    keep: Annotated[int, Field(ge=1, le=5), Whole] | None = None

    @model_validator(mode="after")
    def _keeps_what_it_draws(self) -> Self:
        if self.keep and isinstance(self.amount, int) and self.keep > self.amount:
            sentence = "it keeps more cards than it draws. Lower {keep}."
            raise self.fault(sentence, "too-large", "keep", keep=key_named("keep"))
        return self

    def clause(self, scope: Scope) -> str:
        drawing = scope.camper.does("draw", amount_text(self.amount, "card"))
        return drawing + (scope.camper.fill(f" and keep{{s}} {self.keep}") if self.keep else "")

    def takes_for_each(self) -> bool:
        return self.keep is None

    def rule(self, scope: Scope) -> Rule:
        return rules.Draw(amount_rule(self.amount, scope), self.keep or 0)


class Recover(AimedForm):
    """Take a card from the discard pile."""

    label = "Take a discarded card"
    sentence = "Let {on} take a discarded card of {type}"

    do: Literal["recover"]
    type: OfType = None

    def clause(self, scope: Scope) -> str:
        return scope.camper.does(
            "take", f"{with_an_article(card_noun(self.type))} from the discard pile"
        )

    def rule(self, scope: Scope) -> Rule:
        return rules.Recover(number_of(terms.CARD_TYPES, self.type))


class Discard(AimedForm):
    """Discard cards. Their holder chooses which."""

    label = "Discard cards"
    sentence = "Make {on} discard {amount} cards of {type}"
    sentence_for_one = "Make {on} discard {amount} card of {type}"
    ends_with_its_amount = True

    do: Literal["discard"]
    amount: Amount
    type: OfType = None

    def clause(self, scope: Scope) -> str:
        return scope.camper.does("discard", amount_text(self.amount, card_noun(self.type)))

    def rule(self, scope: Scope) -> Rule:
        return rules.Discard(
            amount_rule(self.amount, scope), number_of(terms.CARD_TYPES, self.type)
        )


class Give(AimedForm):
    """The user gives cards to another Camper."""

    label = "Give cards"
    sentence = "Give {amount} cards to {on}"
    sentence_for_one = "Give {amount} card to {on}"
    whose = "a Camper's"

    do: Literal["give"]
    amount: Amount

    def clause(self, scope: Scope) -> str:
        return f"give {amount_text(self.amount, 'card')} to {scope.camper.as_an_object}"

    def rule(self, scope: Scope) -> Rule:
        return rules.Give(amount_rule(self.amount, scope))

    def check(self, scope: Scope) -> None:
        if scope.camper.is_own:
            raise self.fault(
                "{verb} needs the target {targets}. Or say who with {on}.",
                "wrong-target",
                targets=ChoiceNames("target", ("camper", "all")),
                on=key_named("on"),
            )


class MoveCards(AimedForm):
    """Move cards from one place to another. `hand` is that of the Camper whom it goes to."""

    label = "Move cards between places"
    sentence = "For {on}, move {amount} cards of {type} from {out_of} to {into}"
    sentence_for_one = "For {on}, move {amount} card of {type} from {out_of} to {into}"

    do: Literal["move-cards"]
    amount: Amount = 1
    type: OfType = None
    out_of: Annotated[
        Literal["hand", "your-hand", "deck", "discards", "sleeper"],
        AnySpelling,
        Field(title="Place"),
    ]
    into: Annotated[
        Literal["hand", "your-hand", "deck", "discards"], AnySpelling, Field(title="Place")
    ]
    at_random: Switch | None = None

    def clause(self, scope: Scope) -> str:
        noun = ("random " if self.at_random else "") + card_noun(self.type)
        cards, ends = amount_text(self.amount, noun), (self.out_of, self.into)
        if ends == ("hand", "your-hand"):
            return f"take {cards} from {scope.camper.as_an_object}"
        if ends == ("your-hand", "hand"):
            return f"give {cards} to {scope.camper.as_an_object}"
        holder = YOU if "your-hand" in ends else scope.camper
        piles = {"deck": "the deck", "discards": "the discard pile", "sleeper": scope.sleeper}
        if self.out_of not in piles and self.into == "deck":
            return holder.does("shuffle", f"{cards} into the deck")
        if self.out_of not in piles:
            return holder.does("discard", cards)
        if self.into in piles:
            return f"move {cards} from {piles[self.out_of]} to {piles[self.into]}"
        if self.out_of == "deck" and not self.at_random:
            return holder.does("search", f"the deck for {cards}")
        return holder.does("take", f"{cards} from {piles[self.out_of]}")

    def rule(self, scope: Scope) -> Rule:
        zones = rules.ZONES.index(self.out_of), rules.ZONES.index(self.into)
        card_type = number_of(terms.CARD_TYPES, self.type)
        return rules.MoveCards(
            amount_rule(self.amount, scope), card_type, *zones, bool(self.at_random)
        )

    def check(self, scope: Scope) -> None:
        if self.out_of == self.into:
            sentence = "{verb} moves them to where they are. Change {into}."
            raise self.fault(sentence, "wrong-choice", "into", into=key_named("into"))
        if self.out_of == "sleeper" and scope.sleeper is None:
            sentence, target = (
                "{verb} needs the target {target}.",
                choice_named("target", "sleeper"),
            )
            raise self.fault(sentence, "wrong-target", "out_of", target=target)

    def why_never(self, scope: Scope) -> str | None:
        places = {self.out_of, self.into}
        if "your-hand" in places and scope.is_a_bears:
            return "a Bear holds no cards"
        is_one_hand = places == {"hand", "your-hand"} and scope.camper.is_own
        return "both hands are its user's" if is_one_hand else None


class KeepCard(EffectForm):
    """The card is not discarded this time."""

    label = "Keep this card"
    sentence = "Keep this card"
    hits = "this card"
    whose = "a Camper's"

    do: Literal["keep-card"]

    def clause(self, scope: Scope) -> str:
        return "keep this card"

    def rule(self, scope: Scope) -> Rule:
        return rules.KeepCard()

    def why_never(self, scope: Scope) -> str | None:
        return None if scope.is_discarded else "no card is on its way to the discard pile then"


class DiscardThis(EffectForm):
    """Discard a card that is otherwise kept."""

    label = "Discard this card"
    sentence = "Discard this card"
    hits = "this card"
    whose = "a Camper's"

    do: Literal["discard-this"]

    def clause(self, scope: Scope) -> str:
        return "discard this card"

    def rule(self, scope: Scope) -> Rule:
        return rules.DiscardThis()

    def why_never(self, scope: Scope) -> str | None:
        return None if scope.is_discarded is False else "it is on no card that is kept"
