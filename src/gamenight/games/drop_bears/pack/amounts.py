"""How a pack says how much: a number, so much for each of something, or a table on a D6."""

from itertools import groupby
from operator import itemgetter
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, TypeAdapter, model_validator

from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.selectors import Picked, Selection
from gamenight.games.drop_bears.pack.subjects import Subject, tile_of
from gamenight.games.drop_bears.pack.timings import BETWEEN_THINGS, TIMING_WORDS
from gamenight.games.drop_bears.pack.words import (
    FACE_NAMES,
    ICON_NAMES,
    MEASURE_NOUNS,
    CardType,
    Face,
    Icon,
    Several,
    card_noun,
    number_of,
    plural,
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
    "ap": (counts.ActionPointsLeft, "Action Point that {who} {has} left"),
    "toll": (counts.DeathToll, "death so far"),
    "phase": (counts.Phase, "phase so far"),
    "d6": (counts.Pips, "pip on the D6"),
    "that-many": (counts.ThatMany, ""),
}
_WITHOUT_DICE = ("own-turn", "bear-targeted", "on-drop", *BETWEEN_THINGS)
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


def why_never_counted(word: str, scope: Scope) -> str | None:
    """Why a count, or `rolled`, is always 0 in a scope, if that is plain."""
    if word == "that-many" and not TIMING_WORDS[scope.timing].unit:
        return "nothing has an amount at that timing"
    needs_dice = word == "rolled" or (word == "d6" and not scope.has_a_die)
    if needs_dice and scope.timing in _WITHOUT_DICE:
        return "no dice lie on the table at that timing"
    return None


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

    @property
    def is_a_multiple(self) -> bool:
        """Whether it is simply so much for each of something."""
        return not (self.d6 or self.plus)

    def span(self) -> tuple[int, int]:
        """The least and the most that it could come to."""
        ends = self.d6 or [(self.plus or 0) + (self.times or 1) * n for n in (0, self.up_to or 99)]
        return min(ends), max(ends)

    def for_each(self, scope: Scope, owner: Subject) -> str:
        """What it counts, as in `for each wound that you have`. The `owner` is who is counted."""
        limit = f" (counting at most {self.up_to})" if self.up_to else ""
        return f"for {self._each_text(scope, owner)}{limit}"

    def _each_text(self, scope: Scope, owner: Subject) -> str:
        if self.each:
            each = self.each.text(scope, "each")
            is_one = self.each.is_fixed and not self.each.subject(scope).is_several
            return f"each figure or tile that is {each}" if is_one else each
        if self.rolled:
            return f"each {FACE_NAMES[self.rolled]} rolled"
        if self.icons:
            return f"each {ICON_NAMES[self.icons]} icon on {tile_of(owner, terms.CAMPERS)}"
        if self.count in _OF_THE_TABLE:
            unit = _OF_THE_TABLE[self.count][1] or TIMING_WORDS[scope.timing].unit
            return owner.fill(f"each {unit or 'point of the amount'}")
        if self.of:
            is_fixed = self.of.is_fixed
            owner = self.of.subject(scope).any if is_fixed else Subject(self.of.text(scope, "any"))
        if self.count == "distance":
            return owner.fill("each step between {whom} and Base Camp")
        noun = card_noun(self.type) if self.type else MEASURE_NOUNS.get(self.count or "")
        return owner.fill(f"each {noun or 'point of Heart Rate'} that {{who}} {{has}}")

    def rows(self) -> list[tuple[int, str]]:
        """Each amount of its table, with the rolls that give it: `on a 1 or 2`, `on 3 to 6`."""
        rows = []
        for amount, run in groupby(enumerate(self.d6 or [], 1), itemgetter(1)):
            first, *others = (pips for pips, _ in run)
            last = f" {'or' if len(others) == 1 else 'to'} {others[-1]}" if others else ""
            rows.append((amount, f"on a {first}{last}"))
        return rows

    def x_text(self, scope: Scope, owner: Subject, sign: int) -> str:
        """What X stands for. A `sign` of -1 is for a clause that already says "remove"."""
        if self.d6:
            return ", ".join(f"{abs(amount)} {rolls}" for amount, rolls in self.rows())
        times, plus = sign * (self.times or 1), sign * (self.plus or 0)
        each = f"{abs(times)} {self.for_each(scope, owner)}"
        if self.count == "d6" and abs(times) == 1 and not self.up_to:
            each = "the number on the D6"
        if times < 0:
            return f"{plus} minus {each}"
        return f"{plus} plus {each}" if plus > 0 else f"{each}, minus {-plus}" if plus else each

    def why_always_zero(self, scope: Scope) -> str | None:
        """Why what it counts is never there, if that is plain."""
        if self.each:
            return self.each.why_never(scope)
        return why_never_counted(self.count or ("rolled" if self.rolled else ""), scope)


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


def amount_text(amount: Amount, noun: str = "") -> str:
    """How much, without its sign. A formula gives `X wounds`, and its effect says what X is."""
    if isinstance(amount, Formula):
        return f"X {plural(noun)}" if noun else "X"
    if noun and amount == 0:
        return f"no {plural(noun)}"
    return so_many(abs(amount), noun) if noun else str(abs(amount))


def is_negative(amount: Amount) -> bool:
    if isinstance(amount, int):
        return amount < 0
    return (min(amount.d6) if amount.d6 else amount.plus or amount.times or 1) < 0
