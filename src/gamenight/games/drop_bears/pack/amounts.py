"""How a pack says how much: a number, so much for each of something, or a table on a D6."""

from itertools import groupby
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, TypeAdapter, model_validator

from gamenight.common.text import listed
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.selectors import MEASURE_NOUNS, Picked, Selection
from gamenight.games.drop_bears.pack.words import (
    FACE_NAMES,
    ICON_NAMES,
    CardType,
    Face,
    Icon,
    Several,
    card_noun,
    number_of,
    so_many,
)
from gamenight.games.drop_bears.rules import counts, terms
from gamenight.packs.faults import FaultError, KeyNames, choice_named, key_named
from gamenight.packs.schema import AnySpelling, Form, Whole

Signed = Annotated[int, Field(ge=-9, le=9), Whole]
Countable = Literal[
    "wounds", "hr", "sp", "cards", "company", "distance", "ap", "toll", "phase", "d6", "that-many"
]
_OF_THE_TABLE: dict[str, tuple[type[counts.Count], str]] = {
    "ap": (counts.ActionPointsLeft, "Action Point left"),
    "toll": (counts.DeathToll, "death so far"),
    "phase": (counts.Phase, "phase so far"),
    "d6": (counts.Pips, "pip on the die"),
    "that-many": (counts.ThatMany, "one of those"),
}
_SOURCES = ("each", "count", "rolled", "icons", "d6")


def count_of(
    word: str, card_type: str | None, whose: Selection | None, scope: Scope
) -> counts.Count:
    """Compile one of the words that a pack can count."""
    if word in _OF_THE_TABLE:
        return _OF_THE_TABLE[word][0]()
    selector = whose.rule(scope) if whose else None
    return counts.Measure(
        terms.MEASURES.index(word), number_of(terms.CARD_TYPES, card_type), selector
    )


def check_what_is_counted(word: str | None, card_type: str | None) -> None:
    if card_type and word != "cards":
        raise FaultError(
            "{type} goes with the count {cards}. Give both, or neither.",
            "missing-key",
            ("type",),
            type=key_named("type"),
            cards=choice_named("count", "cards"),
        )


class Formula(Form):
    """An amount that is worked out when the effect happens."""

    each: Annotated[Picked | None, Field(description="Counts what this picks.")] = None
    count: Annotated[Countable | None, AnySpelling] = None
    type: Annotated[CardType | None, AnySpelling] = None
    of: Annotated[Picked | None, Field(description="Whose, if not the affected Camper's.")] = None
    rolled: Annotated[Face | None, AnySpelling, Field(title="Face")] = None
    icons: Annotated[Icon | None, AnySpelling, Field(title="Icon")] = None
    times: Signed | None = None
    plus: Signed | None = None
    up_to: Annotated[Several | None, Field(description="The most that is counted.")] = None
    d6: Annotated[list[Signed], Field(min_length=6, max_length=6)] | None = None

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if sum(getattr(self, key) is not None for key in _SOURCES) != 1:
            raise FaultError(
                "give exactly one of {keys}.", "missing-key", keys=KeyNames(_SOURCES, "or")
            )
        check_what_is_counted(self.count, self.type)
        if self.of and (self.count not in terms.MEASURES or self.of.kind(Scope()) != terms.CAMPERS):
            raise FaultError(
                "{of} picks the Campers whose track or cards are counted. Remove it.",
                "unwanted-key",
                ("of",),
                of=key_named("of"),
            )
        spare = [key for key in ("times", "plus", "up_to") if getattr(self, key) is not None]
        if self.d6 and spare:
            raise FaultError(
                "a table on a D6 takes no {keys}. Remove it.",
                "unwanted-key",
                (spare[0],),
                keys=KeyNames(spare, "or"),
            )
        if self.d6 and (min(self.d6) < 0 < max(self.d6) or not any(self.d6)):
            raise FaultError(
                "a table on a D6 must go only up, or only down. For both, use the effect {roll}.",
                "wrong-amount",
                ("d6",),
                roll=choice_named("do", "roll"),
            )
        if self.times == 0:
            raise FaultError(
                "{times} cannot be 0.", "wrong-amount", ("times",), times=key_named("times")
            )
        return self

    def _count(self, scope: Scope) -> counts.Count | None:
        if self.each:
            return counts.HowMany(self.each.rule(scope))
        if self.rolled:
            return counts.Faces(terms.FACES.index(self.rolled))
        if self.icons:
            return counts.IconsHere(terms.ICONS.index(self.icons))
        return count_of(self.count, self.type, self.of, scope) if self.count else None

    def rule(self, scope: Scope) -> counts.Amount:
        amount = counts.Amount(self.plus or 0)
        amount.count, amount.times, amount.table = (
            self._count(scope),
            self.times or 1,
            self.d6 or [],
        )
        amount.most = self.up_to or amount.most
        return amount

    def _each_text(self, scope: Scope) -> str:
        if self.each:
            return self.each.text(scope, "each")
        if self.rolled:
            return f"each {FACE_NAMES[self.rolled]} rolled"
        if self.icons:
            return f"each {ICON_NAMES[self.icons]} icon on {scope.their} tile"
        if self.count in _OF_THE_TABLE:
            return f"each {_OF_THE_TABLE[self.count][1]}"
        owner = scope.but(camper=self.of.text(scope)) if self.of else scope
        who = "you" if owner.their == "your" else owner.camper if self.of else "they"
        if self.count == "distance":
            return f"each tile between {'them' if who == 'they' else who} and Base Camp"
        noun = card_noun(self.type) if self.type else MEASURE_NOUNS.get(self.count or "")
        has = "have" if who in ("you", "they") else "has"
        return f"each {noun or 'point of Heart Rate'} that {who} {has}"

    def text(self, scope: Scope, noun: str) -> str:
        def some(number: int) -> str:
            return so_many(abs(number), noun) if noun else str(abs(number))

        if self.d6:
            runs = [
                (n, [str(pips) for pips, _ in run])
                for n, run in groupby(enumerate(self.d6, 1), lambda e: e[1])
            ]
            return listed((f"{some(n)} on a {listed(pips, 'or')}" for n, pips in runs), "or")
        times, limit = self.times or 1, f" (counting {self.up_to} at most)" if self.up_to else ""
        for_each = f"for {self._each_text(scope)}{limit}"
        if not self.plus:
            return f"{some(times)} {for_each}"
        sign = "plus" if times * self.plus > 0 else "less"
        return f"{some(self.plus)}, {sign} {abs(times)} {for_each}"


_NUMBER: TypeAdapter[int] = TypeAdapter(Signed)


def _as_an_amount(typed: object) -> object:
    """Check it as one or the other, so that a fault is not reported for both."""
    if isinstance(typed, dict | Formula):
        return Formula.model_validate(typed)
    return _NUMBER.validate_python(typed)


Amount = Annotated[
    int | Formula, BeforeValidator(_as_an_amount, json_schema_input_type=Signed | Formula)
]


def amount_rule(amount: Amount, scope: Scope) -> counts.Amount:
    return counts.Amount(amount) if isinstance(amount, int) else amount.rule(scope)


def amount_text(amount: Amount, scope: Scope, noun: str = "") -> str:
    """How much, without its sign: `2 wounds`, or `1 wound for each Bear within 2 tiles`."""
    if isinstance(amount, int):
        return so_many(abs(amount), noun) if noun else str(abs(amount))
    return amount.text(scope, noun)


def is_negative(amount: Amount) -> bool:
    if isinstance(amount, int):
        return amount < 0
    return (min(amount.d6) if amount.d6 else amount.plus or amount.times or 1) < 0


def needs_a_die(amount: object) -> bool:
    return isinstance(amount, Formula) and amount.d6 is not None
