"""An empty box and its checklist, on the command line."""

import json

import pytest

from tests.helpers import refused, run

A_CARD = '\n[[cards]]\nname = "Whistle"\ntype = "gear"\ncopies = {}\nwording = "Blow it."\n'


@pytest.fixture
def box(tmp_path):
    assert run("pack", "export", "drop-bears", "--empty", "--out", tmp_path / "box.toml").code == 0
    return tmp_path / "box.toml"


def add_a_card(box, copies):
    box.write_text(box.read_text(encoding="utf-8") + A_CARD.format(copies), encoding="utf-8")


def test_checking_an_empty_box_lists_what_is_left_to_enter(box):
    add_a_card(box, 20)
    heading, *lines = refused("pack", "check", box).splitlines()
    assert heading == f"{box}: more must be entered before it can be played."
    assert lines[0] == "[ ] Utility cards (48 in the box): 20 entered, 28 missing."
    assert all(line.startswith("[ ] ") for line in lines)
    cards = json.loads(run("pack", "check", box, "--json").out)["checklist"][0]
    assert (cards["part"], cards["entered"], cards["missing"]) == ("cards", 20, 28)


def test_a_mistake_in_an_unfinished_box_is_still_named(box):
    add_a_card(box, 99)
    assert "card 1 (whistle), copies: 99 is too large" in refused("pack", "check", box)


def test_checking_our_pack_tells_its_stand_ins_from_what_the_rulebook_gives(tmp_path):
    run("pack", "export", "survival-park", "--out", tmp_path / "ours.toml")
    lines = run("pack", "check", tmp_path / "ours.toml").out.splitlines()
    assert "[ ] Sector cards (8 in the box): 8 stand-ins." in lines
    assert "[x] The dinosaurs' damage: from the rulebook." in lines


def test_an_empty_boxs_sheet_has_only_what_the_rulebook_gives():
    rows = run("pack", "export", "preppers", "--empty", "--part", "scenarios").out.splitlines()
    assert [row.split(",")[0] for row in rows] == ["name", "Zombie Apocalypse"]


def test_an_empty_box_cannot_also_be_a_pack(box):
    assert "not both" in refused("pack", "export", "drop-bears", "--empty", "--pack", box)
