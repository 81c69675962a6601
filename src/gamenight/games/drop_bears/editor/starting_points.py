"""Our own cards, abilities and Bears, as something for a new one to start from."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files

from gamenight.common.text import slug
from gamenight.games.drop_bears.pack import schema
from gamenight.games.drop_bears.pack.card_text import shown_text
from gamenight.games.drop_bears.pack.powers import PowerForm
from gamenight.hooks.editor import StartingPoint
from gamenight.packs.schema import Form

_LONGEST_LABEL = 90


@cache
def _ours() -> schema.DropBearsPack:
    text = files("gamenight.games.drop_bears").joinpath("pack/pack.toml").read_text("utf-8")
    return schema.DropBearsPack.model_validate(tomllib.loads(text))


@cache
def starting_points_for(form: str, is_a_companions: bool) -> Mapping[str, StartingPoint]:
    """Those of our components that could stand in a form, by their names."""
    if form == "BearCard":
        return {slug(bear.name): StartingPoint(bear.name, _table(bear)) for bear in _ours().bears}
    return {
        slug(f"{heading} {power.name}"): StartingPoint(_label(power), _table(power), heading)
        for heading, power in _powers_for(form, is_a_companions)
        if power.effects and not power.is_by_hand  # one by hand is nothing without its wording
    }


def _powers_for(form: str, is_a_companions: bool) -> Iterator[tuple[str, PowerForm]]:
    """The powers that could stand in a form, each with the heading to list it under."""
    pack = _ours()
    if form in ("UtilityCard", "Combination"):
        yield from ((card.type.title(), card) for card in pack.cards)
        yield from (("Combinations", whole) for whole in pack.combinations)
    elif form == "Ability":
        if not is_a_companions:
            yield from (("Campers", camper.ability) for camper in pack.campers)
        for friend in pack.companions:
            yield from ((friend.name, each) for each in (*friend.a, *friend.b, *friend.c))
    elif form == "BearAbility":
        yield from ((bear.name, each) for bear in pack.bears for each in bear.abilities)
    elif form == "BearDrop":
        yield from (("", bear.drop) for bear in pack.bears if bear.drop)


def _table(component: Form) -> dict[str, object]:
    return component.model_dump(mode="json", exclude_unset=True, exclude_none=True)


def _label(power: PowerForm) -> str:
    label = f"{power.name}: {shown_text(power)}"
    return label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1].rstrip()}…"
