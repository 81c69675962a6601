"""The clause of an effect whose amount has to be worked out."""

from typing import ClassVar, Protocol

from gamenight.games.drop_bears.pack.amounts import Formula, is_negative
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.subjects import Subject


class Worded(Protocol):
    """What this needs of an `EffectForm`, which explains each part."""

    amounts: ClassVar[tuple[int, ...]]
    ends_with_its_amount: ClassVar[bool]

    def clause(self, scope: Scope) -> str: ...
    def clause_for(self, amount: int, scope: Scope) -> str: ...
    def counted_camper(self, scope: Scope) -> Subject: ...
    def takes_for_each(self) -> bool: ...


def clause_with_a_formula(effect: Worded, formula: Formula, scope: Scope) -> str:
    """`Draw 1 card for each Bear` where that reads well, and otherwise `..., where X is ...`."""
    owner, is_added = effect.counted_camper(scope), formula is getattr(effect, "amount", None)
    if is_added and formula.d6 and effect.ends_with_its_amount:
        return _table(effect, formula, scope)
    if is_added and formula.is_a_multiple and effect.takes_for_each():
        return f"{effect.clause_for(formula.times or 1, scope)} {formula.for_each(scope, owner)}"
    is_signed, (least, most) = is_added and effect.amounts[0] < 0, formula.span()
    x = formula.x_text(scope, owner, -1 if is_signed and is_negative(formula) else 1)
    note = " (below 0, it works the other way)" if is_signed and least < 0 < most else ""
    return f"{effect.clause(scope)}, where X is {x}{note}"


def _table(effect: Worded, formula: Formula, scope: Scope) -> str:
    (first, rolls), *rest = [(amount, rolls) for amount, rolls in formula.rows() if amount]
    rows = [f"{effect.clause_for(first, scope)} {rolls}"]
    rows += [f"{abs(amount)} {rolls}" for amount, rolls in rest]
    return f"{', '.join(rows[:-1])}, or {rows[-1]}" if rest else rows[0]
