"""A choice that is changed back gives back what was entered, and Undo and Redo lose nothing."""

import random
from copy import deepcopy

import pytest

from gamenight.editor.document import document_from
from gamenight.editor.fields import form_for
from gamenight.editor.history import EditHistory, EditRequest, carry_out
from gamenight.editor.notes import notes_from
from gamenight.editor.parts import part_at, sections_of
from gamenight.editor.toml_files import draft_from
from tests.editor.drafts import EVERY_PACK, Editing, any_edit_of, edit_at_random, parts_of
from tests.helpers import GAMES


def card(**keys):
    """The first card of Drop Bears, with these values."""
    editing = Editing("drop-bears")
    editing.draft["cards"][0] = {"name": "Pavlova", "type": "food", "copies": 2} | keys
    assert editing.faults == []
    return editing


def there_and_back(editing, address, *away):
    """Another field is edited meanwhile. Gives the draft as it was while away."""
    before, was = deepcopy(editing.draft), editing.fields("cards.0")[address].text
    editing.set(f"cards.0.{address}", *away)
    editing.set("cards.0.text", "Meanwhile")
    editing.reopen()
    meanwhile = draft_from(editing.kind, editing.text, "")["cards"][0]
    editing.set(f"cards.0.{address}", was)
    before["cards"][0]["text"] = "Meanwhile"
    assert editing.draft == before
    return meanwhile


def test_a_cards_effects_come_back_after_it_was_a_combination():
    editing = card(timing="after-roll", effects=[{"do": "reroll", "amount": 3}])
    assert there_and_back(editing, "type", "combination").keys() == {
        "name",
        "type",
        "copies",
        "text",
    }


def test_a_target_range_and_duration_come_back_after_the_timing_was_always():
    effects = [{"do": "ignore", "icon": "terrain", "lasting": "round"}]
    editing = card(
        target="camper", range=2, discard=False, uses=3, cost=[{"sp": 2}], effects=effects
    )
    passive = there_and_back(editing, "timing", "passive")
    assert passive.keys() == {"name", "type", "copies", "text", "timing", "effects"}
    assert passive["effects"] == [{"do": "ignore", "icon": "terrain"}]


@pytest.mark.parametrize("away", [["draw"], ["wake"], ["roll", "choose", "prevent"]])
def test_an_effects_values_come_back_with_its_menu(away):
    there_and_back(
        card(effects=[{"do": "adjust", "track": "sp", "amount": -3}]), "effects.0.do", *away
    )


def test_a_type_comes_back_with_the_number_that_needs_it():
    editing = card(cost=[{"discard": 1, "type": "gear"}], effects=[{"do": "recover"}])
    assert there_and_back(editing, "cost.0.discard", "")["cost"] == [{}]


def test_each_choice_keeps_the_number_that_was_entered_for_it():
    editing, effect = (
        card(effects=[{"do": "adjust", "track": "sp", "amount": -3}]),
        "cards.0.effects.0",
    )
    editing.set(f"{effect}.do", "draw")
    editing.set(f"{effect}.amount", "4")
    for do, amount in (("adjust", -3), ("draw", 4)):
        editing.set(f"{effect}.do", do)
        assert editing[f"{effect}.amount"] == amount


def test_what_was_entered_never_gives_way_to_a_blank_or_to_what_the_editor_filled_in():
    editing, when = (
        card(when={"count": "hr", "at_most": 4}, effects=[{"do": "recover"}]),
        "cards.0.when",
    )
    editing.set(f"{when}.at_most", "", "5")
    editing.set(f"{when}.at_least", "3")
    for typed in ("", "6"):
        editing.set(f"{when}.at_most", typed)
        assert editing[f"{when}.at_least"] == 3


def test_a_wrong_number_is_not_replaced_when_another_menu_changes():
    editing = card(effects=[{"do": "adjust", "track": "sp", "amount": 1}])
    editing.set("cards.0.effects.0.amount", "12")
    editing.set("cards.0.effects.0.track", "hr")
    assert editing["cards.0.effects.0.amount"] == 12


def test_what_comes_back_is_brought_into_line_with_what_changed_meanwhile():
    inner = {"do": "untargetable", "lasting": "round"}
    editing = card(effects=[{"do": "if", "when": {"stage": "late"}, "then": [inner]}])
    editing.set("cards.0.effects.0.do", "draw")
    editing.set("cards.0.timing", "passive")
    editing.set("cards.0.effects.0.do", "if")
    assert editing["cards.0.effects.0.then"] == [{"do": "untargetable"}]
    editing.set("cards.0.timing", "own-turn")
    assert editing["cards.0.effects.0.then"] == [inner]


def test_a_duplicate_has_what_was_put_aside_too():
    editing = card(effects=[{"do": "recover"}])
    editing.set("cards.0.type", "combination")
    editing.set(f"{editing.do('copy', 'cards.0')}.type", "gear")
    assert editing["cards.1.effects"] == [{"do": "recover"}]


def test_a_name_that_passes_through_a_stray_entry_takes_nothing_from_it():
    editing = Editing("preppers")
    editing.draft["scenarios"][0]["multipliers"] = {"food": 2, "foo": 9}
    editing.set("categories.1.name", "foo", "fo", "fodder")
    assert editing["scenarios.0.multipliers"] == {"fodder": 2, "foo": 9}


def test_a_name_that_passes_through_anothers_spelling_takes_none_of_its_roads():
    editing = Editing("survival-park")
    editing.draft["areas"][1]["id"] = "Mill Pond"
    editing.draft["areas"][0]["roads"][0]["to"] = "mill-pond"
    editing.set("areas.5.id", "mill-pond", "mill")
    assert editing["areas.0.roads.0.to"] == "mill-pond"


def test_deeply_nested_effects_are_put_aside_and_stored_whole():
    editing = card(effects=[{"do": "recover"}])
    effects = [f"cards.0.effects.0{'.then.0' * depth}.do" for depth in range(27)]
    for effect in effects:
        editing.set(effect, "roll")
    before = deepcopy(editing.draft)
    for effect in reversed(effects):
        editing.set(effect, "recover")
    editing.reopen()
    for effect in effects:
        editing.set(effect, "roll")
    assert editing.draft == before


def fields_at(document, address):
    part = part_at(sections_of(document.root), address)
    return {each.address: each for each in form_for(part, []).walk()}


def shown(document, address):
    return {at: field.text for at, field in fields_at(document, address).items()}


def other_texts_for(field):
    return [*field.choices] or (["true", "false"] if field.kind == "tick" else ["", "0", "2", "x"])


@pytest.mark.parametrize("name", EVERY_PACK)
@pytest.mark.slow
def test_any_menu_tick_or_number_changed_back_gives_back_the_whole_part(name):
    editing, lots, tried = Editing(name), random.Random(name), 0

    def put(address, typed):
        editing.edit(editing.root.find(address), "set", typed)

    for _ in range(120 if name.startswith("drop-bears") else 50):
        at = lots.choice(parts_of(editing)).address
        for _ in range(lots.randrange(4)):  # which leaves faults, and other values aside
            edit_at_random(editing, lots.choice([*fields_at(editing.document, at).values()]), lots)
        fields, expected = fields_at(editing.document, at).values(), shown(editing.document, at)
        choices = [each for each in fields if each.kind in ("menu", "tick", "number")]
        if not choices:
            continue
        chosen, tried = lots.choice(choices), tried + 1
        for _ in range(lots.randint(1, 3)):
            put(chosen.address, lots.choice(other_texts_for(chosen)))
            editing.reopen()
        # A wording is a choice of its own, since it decides whether effects are needed.
        flavour = (each for each in fields if each.node.shape.key != "wording")
        for prose in (each.address for each in flavour if each.kind == "prose"):
            expected[prose] = f"Meanwhile {tried}"
            put(prose, expected[prose])
        put(chosen.address, chosen.text)
        assert shown(editing.document, at) == expected, (at, chosen.address)
    assert tried > 10


@pytest.mark.parametrize("timing", ["passive", "after-roll"])
@pytest.mark.parametrize("do", ["draw", "untargetable", "if"])
def test_two_menus_can_be_changed_back_in_the_order_that_they_were_changed(timing, do):
    effect = {"do": "modify", "what": "heal", "amount": -2, "lasting": "round"}
    editing = card(target="camper", range=2, effects=[effect])
    before = deepcopy(editing.draft)
    for chosen_timing, chosen_effect in ((timing, do), ("own-turn", "modify")):
        editing.set("cards.0.timing", chosen_timing)
        editing.set("cards.0.effects.0.do", chosen_effect)
    assert editing.draft == before


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_any_edits_are_undone_and_redone_to_the_same_values_and_identities(game):
    editing, lots = Editing(game), random.Random(game)
    document, steps, snapshots = editing.document, [], {}

    def send(verb, target="", typed="", was=""):
        """Each is from a tab of its own, so that none is joined to the last."""
        nonlocal document
        history = EditHistory(steps)
        last = history.undoable
        history = history._replace(before=snapshots[last.revision] if last else None)
        id = f"{lots.getrandbits(40):010x}"
        request = EditRequest(id, verb, target, typed, was, id, history.revision)
        if outcome := carry_out(request, document, history):
            steps[:] = [step for step in (*steps, outcome.step) if step not in outcome.drops]
            snapshots[outcome.step.revision] = outcome.before
            document = document_from(document.kind, *outcome.document.stored())
        return outcome

    def state():
        addresses = [node.address for node in document.root.walk()]
        assert len(set(addresses)) == len(addresses)
        return deepcopy(document.draft), set(addresses)

    states = [state()]
    for _ in range(8):
        editing.document = document
        at = lots.choice(parts_of(editing)).address
        for _ in range(4):
            field = lots.choice([*fields_at(document, at).values()])
            if (chosen := any_edit_of(field, lots)) and send(
                chosen[0], field.address, chosen[1], field.text
            ):
                states.append(state())
    assert len(states) > 15
    for verb, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
        for each in expected:
            send(verb)
            assert state() == each


def test_notes_keep_the_names_that_databases_hold():
    stored = '{"keys":{"range":{"stood_under":["unused"],"aside":[{"value":2,"notes":{}}]}}}'
    notes = notes_from(stored)
    assert notes.keys["range"].hidden[0].value == 2
    assert notes.as_json() == stored
