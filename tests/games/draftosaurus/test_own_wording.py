"""A pack's own wording in the view, the terminal, the rules and the editor."""

from io import StringIO

import pytest
from rich.console import Console

from gamenight.common.text import markdown_escaped
from gamenight.games.draftosaurus.game import Draftosaurus
from gamenight.games.draftosaurus.terminal.boards import draw_boards
from tests.games.draftosaurus.own_box import PARTS, own_match, own_pack, wording_of

PEN = {"id": "a", "name": "A", "zone": "wood", "side": "left", "rule": "pairs", "points": [5]}


def test_the_view_has_a_wording_beside_our_own_text():
    view = own_match().view(0)
    pen = view["board"]["pens"]["sameness"]
    assert (pen["image"], pen["wording"]) == ("pen.png", wording_of("pen"))
    assert pen["text"] == "one species: 2 4 8 12 18 24"
    assert [face["image"] for face in view["faces"]["mountains"]] == ["mountain.png", None, None]


def test_looking_at_the_boards_in_a_terminal_shows_each_wording_as_it_was_typed():
    console = Console(file=StringIO(), width=160)
    console.print(draw_boards(own_match().view(0)))
    screen = console.file.getvalue()
    assert [part for part in PARTS if wording_of(part) not in screen] == []
    assert "T-Rex or Spinosaurus opens its bridge" in screen


def test_the_rules_give_each_wording_after_the_rule_as_it_is_played():
    rules = Draftosaurus.rules_text(own_pack())
    assert [part for part in PARTS if markdown_escaped(wording_of(part)) not in rules] == []
    assert "A T-Rex or Spinosaurus opens its bridge from the river. It reads: “Our" in rules


@pytest.mark.parametrize(
    ("form", "table", "text"),
    [
        (
            "PrintedPen",
            PEN | {"wording": "Mine."},
            "It takes any number of any species. It scores 5 for each pair of one species.",
        ),
        (
            "PrintedSegment",
            {"name": "A", "after": "River", "bridge": ["red", "blue"], "points": 4},
            "It scores 4 for each Plesiosaur. "
            "A T-Rex or Stegosaurus opens its bridge from the river.",
        ),
        ("PrintedSpace", {"name": "A", "effect": "egg"}, "A Pterodactyl here hatches its Egg."),
        (
            "PrintedSpace",
            {"name": "A", "effect": "points", "points": 3},
            "A Pterodactyl here scores 3 points.",
        ),
    ],
)
def test_the_editor_has_our_text_to_show_beside_a_wording(form, table, text):
    assert Draftosaurus.editor().generated_text(form, table, ()) == text


@pytest.mark.parametrize(
    ("form", "table", "why"),
    [
        ("PrintedPen", PEN | {"rule": "any", "points": []}, "0 given"),
        ("PrintedSpace", {"name": "A", "effect": "species", "points": 1}, "is missing"),
    ],
)
def test_a_part_with_a_fault_has_no_text_of_ours(form, table, why):
    with pytest.raises(ValueError, match=why):
        Draftosaurus.editor().generated_text(form, table, ())
