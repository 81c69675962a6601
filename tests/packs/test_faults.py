"""A fault is data, and is worded last."""

import tomllib
from typing import Literal

import pytest

from gamenight.packs.faults import Fault, SyntaxHint, choice_named, key_named
from gamenight.packs.schema import Draft, Form
from gamenight.packs.validation import find_faults
from gamenight.plugins.games import find_game
from tests.editor.drafts import Editing

NAMES = [
    ("preppers", "scenarios.0.name", "scenarios.1.name"),
    ("preppers", "categories.0.name", "categories.1.name"),
    ("survival-park", "areas.1.id", "areas.2.id"),
    ("drop-bears", "cards.0.name", "cards.1.name"),
    ("drop-bears", "campers.0.name", "companions.0.name"),
    ("draftosaurus", "summer.pens.0.name", "summer.pens.1.name"),
    ("draftosaurus", "summer.pens.0.id", "winter.pens.1.id"),
    ("draftosaurus", "marina.a.segments.0.name", "marina.a.segments.1.name"),
]


@pytest.mark.parametrize(("first", "second"), [("Storm+", "Storm"), ("Bão", "Báo")])
@pytest.mark.parametrize(("game", "one", "other"), NAMES)
def test_names_that_count_as_one_are_both_named_with_the_reason(game, one, other, first, second):
    editing = Editing(game)
    editing.set(one, first)
    editing.set(other, second)
    assert (
        f'"{second}" counts as the same name as "{first}", because capitals, accents and '
        "punctuation are ignored. Change a letter or a digit in one of them."
    ) in editing.faults


@pytest.mark.parametrize(
    ("old", "new", "code", "field"),
    [
        ("spawns = [4,", "spawns = [40,", "too-large", ("board", "spawns", 0)),
        ('type = "food"', "", "missing-key", ("cards", 0, "type")),
        ('type = "food"', 'type = "fod"', "unknown-choice", ("cards", 0, "type")),
        ("spawns = [4,", "spawns = [3,", "wrong-phase", ("board", "spawns")),
    ],
)
def test_a_fault_has_its_code_and_its_field(old, new, code, field):
    kind = find_game("drop-bears")
    data = tomllib.loads(kind.shipped_pack_text().replace(f"\n{old}", f"\n{new}", 1))
    _, [fault] = find_faults(kind.pack_form, data, kind.pack_form.faults_between_parts(Draft(data)))
    assert (fault.code, (*fault.place, *fault.field)) == (code, field)


def test_the_choices_are_the_forms_own_whatever_they_contain():
    class Odd(Form):
        picks: list[Literal["it's", "this, or that", 7]]

    _, [fault] = find_faults(Odd, {"picks": ["zzz"]})
    assert fault.worded() == 'unknown picks "zzz". Use "it\'s", "this, or that" or "7".'


def test_a_file_is_told_in_its_own_words_and_typed_braces_stay():
    terms = {
        "name": '"{x}"',
        "verb": choice_named("do", "draw"),
        "key": key_named("amount"),
        "hint": SyntaxHint(", as in [7]"),
    }
    fault = Fault((), "{name}: {verb} needs {key}{hint}.", terms=terms)
    assert fault.worded() == '"{x}": "draw" needs "amount", as in [7].'
    assert Fault((), "{x} is no blank.").worded() == "{x} is no blank."
