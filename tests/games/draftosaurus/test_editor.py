"""Draftosaurus' own parts in the pack editor."""

from tests.editor.drafts import Editing


def test_a_bridge_keeps_its_species_when_it_is_given_a_second():
    editing, bridge = Editing("draftosaurus"), "marina.a.segments.1.bridge"
    menu = editing.fields("marina.a")["segments.1.bridge"].choices
    editing.set(bridge, next(value for value, label in menu.items() if label == "Several species"))
    editing.do("add", bridge)
    assert (editing[bridge], editing.faults) == (["stegosaurus", "trex"], [])
    editing.set(bridge, "spinosaurus")
    assert editing.pack.marina.a.segments[1].bridge_species == ["spinosaurus"]
