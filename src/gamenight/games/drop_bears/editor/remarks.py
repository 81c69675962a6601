"""What the editor says under an effect and under a power: whom it hits, and how it reads."""

from collections.abc import Sequence

from pydantic import ValidationError

from gamenight.games.drop_bears.editor.surroundings import POWERS, effect_in, surroundings_of
from gamenight.games.drop_bears.pack import card_text
from gamenight.games.drop_bears.pack.powers import BearPower, PowerForm, PrintedPower
from gamenight.games.drop_bears.pack.schema import UtilityCard
from gamenight.games.drop_bears.pack.subjects import NOUNS
from gamenight.games.drop_bears.rules import terms
from gamenight.hooks.editor import Remark, Table


def rules_text_of(power: PowerForm) -> str:
    if isinstance(power, BearPower):
        return card_text.bear_ability_text(power)
    if isinstance(power, UtilityCard):
        return card_text.utility_card_text(power, (), ())
    assert isinstance(power, PrintedPower)
    return card_text.power_text(power)


def on_an_effect(table: Table, around: Sequence[Table]) -> list[Remark]:
    effect, scope = effect_in(table), surroundings_of(around).scope
    if effect is None or not (whom := effect.whom(scope)):
        return []
    kind = scope.target
    if effect.acts_on and kind not in effect.acts_on and kind != terms.CAMPERS:
        whom += f", and not the {NOUNS[kind]} that it works on"
    return [Remark("Hits", whom)]


def on_a_power(form: str, table: Table) -> list[Remark]:
    """Its wording beside the text that its effects give, so that the two can be compared."""
    if "wording" not in table or table.get("type") == "combination":
        return []
    printed = Remark("As printed", str(table["wording"]))
    if "effects" not in table:
        return [Remark("By hand", "The players settle it. Add effects to make it exact.")]
    try:
        power = POWERS[form].model_validate(table)
    except ValidationError:
        return [printed]
    if not power.is_by_hand:
        power = power.model_copy(update={"wording": None})
    return [printed, Remark("As it plays", rules_text_of(power))]
