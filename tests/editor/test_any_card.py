"""Whatever a Drop Bears pack can say can be entered in the editor, and is kept as it was."""

import tomllib

import pytest

from gamenight.editor.fields import form_for
from gamenight.games.drop_bears.pack.card_text import shown_text
from gamenight.games.drop_bears.pack.effects.base import FORMS
from gamenight.games.drop_bears.pack.schema import UtilityCard
from gamenight.server.pages.game_pages import pages_of
from tests.editor.drafts import Editing, pack_in, parts_of
from tests.editor.entering import enter
from tests.games.drop_bears.first_packs import write_pack
from tests.games.drop_bears.random_packs import random_pack
from tests.helpers import FIXTURES


def cards_in(name):
    typed = tomllib.loads((FIXTURES / "packs" / f"drop-bears-{name}.toml").read_text("utf-8"))
    return [UtilityCard.model_validate(card) for card in typed["cards"]]


def as_a_table(component):
    return component.model_dump(mode="json", exclude_unset=True, exclude_none=True)


def without_empty_ticks(value, ticks):
    """The editor leaves out a flag such as `other = false`, which changes nothing."""
    if isinstance(value, list):
        return [without_empty_ticks(each, ticks) for each in value]
    if not isinstance(value, dict):
        return value
    return {k: without_empty_ticks(v, ticks) for k, v in value.items() if v or k not in ticks}


def rules_of(component):
    """Its effects and its text, which leave out keys that mean nothing, such as `range = 0`."""
    if isinstance(component, UtilityCard):
        powers = [component, *component.side_effects()]
    else:
        powers = filter(None, [component.drop, *component.abilities])
    return [(power.effects, power.when, shown_text(power)) for power in powers]


def random_draft(seed, folder):
    write_pack(random_pack(seed), folder / "pack.toml")
    return Editing("drop-bears", (folder / "pack.toml").read_text("utf-8"))


@pytest.mark.parametrize("card", cards_in("twenty-cards"), ids=lambda card: card.name)
def test_each_ordinary_card_is_built_from_what_the_form_offers(card):
    editing = Editing("drop-bears-small")
    enter(editing, editing.do("add", "cards"), as_a_table(card))
    assert pack_in(editing.text).cards[-1] == card


@pytest.mark.slow
def test_each_card_that_was_invented_from_the_rulebook_is_built_from_what_the_form_offers():
    editing = Editing("drop-bears-small")
    for card in cards_in("blind-cards"):
        enter(editing, added := editing.do("add", "cards"), as_a_table(card))
        assert UtilityCard.model_validate(editing[added]) == card
        editing.do("remove", added)


@pytest.mark.parametrize("key", ["campers", "companions", "bears", "cards", "difficulties"])
@pytest.mark.slow
def test_our_own_box_can_be_entered_afresh(key):
    editing = Editing("drop-bears")
    for at, ours in enumerate(getattr(editing.pack, key)):
        wanted = editing[f"{key}.{at}"] | ({"name": "Mine"} if key != "difficulties" else {})
        enter(editing, added := editing.do("add", key), wanted)
        assert type(ours).model_validate(editing[added]) == type(ours).model_validate(wanted)
        editing.do("remove", added)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_the_cards_and_bears_of_a_random_pack_can_be_entered_afresh(seed, tmp_path):
    """They may have effects that can never happen, which the menus do not offer."""
    editing = random_draft(seed, tmp_path)
    ticks = editing.kind.editor().ticks
    for key in ("cards", "bears"):
        for at, form in enumerate(map(type, getattr(editing.pack, key)[:6])):
            wanted = without_empty_ticks(editing[f"{key}.{at}"], ticks) | {"name": "Mine"}
            enter(editing, added := editing.do("add", key), wanted, from_the_menus=False)
            mine, theirs = (form.model_validate(each) for each in (editing[added], wanted))
            assert rules_of(mine) == rules_of(theirs)
            editing.do("remove", added)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_any_valid_pack_opens_with_every_value_in_sight_and_saves_unchanged(seed, tmp_path):
    editing, shown = random_draft(seed, tmp_path), set()
    editing.reopen()
    for part in parts_of(editing):
        for field in form_for(part, []).walk():
            assert field.text in field.choices or not field.choices
            if not field.waits:
                place, lead = field.node.place, field.node.shape.lead
                shown.add((*place, lead) if lead else place)
        if variables := editing.kind.editor().preview(editing.draft, part.node.place):
            assert pages_of(editing.kind).render("preview.html", **variables)
    held = {node.place for node in editing.root.walk() if not node.shape.holds_others}
    assert held - shown == {("game",)}
    assert editing.text == editing.original
    editing.set("name", "Renamed")
    assert pack_in(editing.text) == pack_in(editing.original).model_copy(update={"name": "Renamed"})


@pytest.mark.parametrize("verb", FORMS)
def test_each_effect_is_playable_as_soon_as_it_is_chosen(verb):
    editing, form = Editing("drop-bears-small"), FORMS[verb]
    part = power = editing.do("add", "bears" if form.whose == "a Bear's" else "cards")
    if form.whose == "a Bear's":
        power = f"{part}.abilities.0"
    editing.set(f"{power}.effects.0.track", "hr")  # or else the wording would take its place
    editing.set(f"{power}.wording", "As printed.")
    if form.timings or verb == "cancel":
        editing.set(f"{power}.timing", (*form.timings, "before-wounds")[0])
    if verb == "discard-this":
        editing.set(f"{power}.discard", "false")
    menu = next(field for field in editing.fields(part).values() if field.node.shape.key == "do")
    assert menu.choices[verb] == form.label
    editing.set(f"{power}.effects.0.do", verb)
    screen = editing.screen(part)
    assert screen.faults == []
    assert [text for field in screen.form.walk() for text in field.warnings] == []
