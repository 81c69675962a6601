import difflib

import pytest

from gamenight.common.errors import GamenightError
from tests.editor.drafts import EVERY_PACK, Editing, pack_in


def changed_lines(editing):
    lines = difflib.ndiff(editing.original.splitlines(), editing.text.splitlines())
    return [line for line in lines if line[0] in "+-" and line[2:]]


def test_only_the_edited_value_is_written_afresh():
    editing = Editing("drop-bears")
    editing.set("board.targets.0", "6")
    line = next(line for line in editing.original.splitlines() if line.startswith("targets = [5,"))
    assert "#" in line
    assert changed_lines(editing) == [f"- {line}", f"+ {line.replace('[5,', '[6,')}"]


def test_the_comments_after_a_list_stay_after_it():
    editing = Editing("drop-bears")
    editing.do("remove", "campers.9")
    editing.set(f"{editing.do('add', 'bears')}.name", "Newcomer")
    text = editing.text
    assert text.index("Yoga Teacher") < text.index("# COMPANIONS") < text.index('name = "Bluey"')
    assert text.index("Widowmaker") < text.index("Newcomer") < text.index("# UTILITY CARDS")
    assert pack_in(text) == editing.pack


def test_a_pack_in_other_spellings_is_edited_where_it_was_typed():
    text = EVERY_PACK["draftosaurus"].replace('bridge = "stegosaurus"', 'Bridge = "Red"')
    editing = Editing("draftosaurus", text.replace("points = [7]", "points = 7"))
    assert editing.fields("marina.a")["segments.1.bridge"].text == "trex"
    editing.set("marina.a.segments.1.bridge", "spinosaurus")
    editing.set("summer.pens.2.points.0", "8")
    assert len(changed_lines(editing)) == 4
    assert pack_in(editing.text) == editing.pack


def test_a_layout_that_cannot_be_edited_in_place_is_still_the_same_pack():
    head, *cards = EVERY_PACK["survival-park"].split("\n[[cards]]")
    before, _, last_area = head.rpartition("\n[[areas]]")
    text = "\n[[cards]]".join([before, *cards[:2], f"{cards[2]}\n[[areas]]{last_area}", *cards[3:]])
    editing = Editing("survival-park", text)
    editing.do("remove", "cards.4")
    editing.do("add", "cards")
    editing.do("later", "areas.8")
    assert pack_in(editing.text) == editing.pack


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("face_up = 5", "face_pu = 5", 'unknown key "face_pu"'),
        ("face_up = 5", "face_up = [5]", "must be a whole number"),
        ("face_up = 5", "face_up = 2020-01-01", "must be a whole number"),
        ("values = [3,", "values = [" + "3," * 50_000, "the limit is 40"),
        ('game = "preppers"', 'game = "prepers"', 'unknown game "prepers"'),
    ],
    ids=lambda text: text[:20],
)
def test_a_file_that_no_form_could_show_is_refused_with_its_faults(old, new, message):
    with pytest.raises(GamenightError, match=message):
        Editing("preppers", EVERY_PACK["preppers"].replace(old, new))


def test_a_file_with_a_wrong_value_is_kept_as_a_draft():
    editing = Editing("preppers", EVERY_PACK["preppers"].replace("face_up = 5", "Face-Up = 99"))
    assert editing.fields("")["face_up"].faults == ["99 is too large. Use 20 or less."]
    editing.set("face_up", "6")
    assert pack_in(editing.text).face_up == 6
