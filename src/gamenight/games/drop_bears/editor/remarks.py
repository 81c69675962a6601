"""What the editor says under an effect and under a power: whom it hits, and who settles it."""

from collections.abc import Sequence

from gamenight.games.drop_bears.editor.surroundings import effect_in, surroundings_of
from gamenight.games.drop_bears.pack.subjects import NOUNS
from gamenight.games.drop_bears.rules import terms
from gamenight.hooks.editor import Remark, Table


def on_an_effect(table: Table, around: Sequence[Table]) -> list[Remark]:
    effect, scope = effect_in(table), surroundings_of(around).scope
    if effect is None or not (whom := effect.whom(scope)):
        return []
    kind = scope.target
    if effect.acts_on and kind not in effect.acts_on and kind != terms.CAMPERS:
        whom += f", and not the {NOUNS[kind]} that it works on"
    return [Remark("Hits", whom)]


def on_a_power(table: Table) -> list[Remark]:
    if "wording" not in table or "effects" in table or table.get("type") == "combination":
        return []
    return [Remark("By hand", "The players settle it. Add effects to make it exact.")]
