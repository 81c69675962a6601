"""A whole draft replaced as one step of Undo."""

from copy import deepcopy

import pytest

from gamenight.common.errors import GamenightError
from gamenight.editor.history import replacement
from gamenight.editor.nodes import EditConflict
from tests.editor.steps import Stepping


def with_other_scenarios(draft):
    after = deepcopy(draft)
    first, second, *_ = after["scenarios"]
    after["scenarios"] = [{"name": "Mine", "multipliers": {}}, second | {"text": "New"}, first]
    return after


@pytest.fixture
def replaced():
    pack = Stepping("preppers")
    pack.send(replacement("import", pack.draft, with_other_scenarios(pack.draft)))
    return pack


def test_a_replacement_is_undone_and_redone_as_one_step(replaced):
    after = deepcopy(replaced.draft)
    replaced.do("undo")
    assert replaced.draft == Stepping("preppers").draft
    replaced.do("set", "face_up", "7")
    replaced.do("redo")
    assert replaced.draft == after | {"face_up": 7}


def test_an_item_that_stays_keeps_its_address_and_none_passes_to_another(replaced):
    new, *kept = (each.address for each in replaced.document.root.child("scenarios").children())
    assert kept == ["scenarios.1", "scenarios.0"]
    assert new not in {f"scenarios.{at}" for at in range(20)}


def test_redo_does_not_overwrite_a_later_edit_of_the_same_list(replaced):
    replaced.do("undo")
    replaced.do("set", "scenarios.5.text", "Typed since")
    with pytest.raises(GamenightError, match="nothing more to redo"):
        replaced.do("redo")


def test_a_replacement_is_refused_if_its_list_has_changed_since_it_was_worked_out():
    pack = Stepping("preppers")
    request = replacement("import", pack.draft, with_other_scenarios(pack.draft))
    pack.do("remove", "scenarios.9")
    with pytest.raises(EditConflict):
        pack.send(request)
