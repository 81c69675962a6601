import json
import random

import pytest

from gamenight.common.errors import GamenightError
from gamenight.editor.fields import form_for
from gamenight.editor.screen import screen_for
from gamenight.editor.toml_files import draft_from
from gamenight.game import make_game
from gamenight.server.pages.game_pages import pages_of
from tests.editor.drafts import EVERY_PACK, Editing, edit_at_random, pack_in, parts_of
from tests.helpers import GAMES, history, played
from tests.pages import elements

FLY_SPRAY = [card.name for card in Editing("drop-bears").pack.cards].index("Fly Spray")


def single_fields(part):
    return [each for each in form_for(part, []).walk() if each.has_a_control]


@pytest.mark.parametrize("name", EVERY_PACK)
@pytest.mark.slow
def test_a_pack_goes_through_every_field_and_comes_out_as_the_same_game(name):
    editing = Editing(name)
    assert editing.text == editing.original
    shown = set()
    for part in parts_of(editing):
        for field in single_fields(part):
            place, lead = field.node.place, field.node.shape.lead
            shown.add((*place, lead) if lead else place)
            if field.kind in ("number", "prose"):
                editing.edit(field.node, "set", "7")
            editing.edit(field.node, "set", field.text)
    held = {node.place for node in editing.root.walk() if not node.shape.holds_others}
    assert held - shown == {("game",)}
    before, after = (
        make_game(editing.kind, editing.kind.usual_players, pack_in(text), {})
        for text in (editing.original, editing.text)
    )
    assert history(played(after.start(1))) == history(played(before.start(1)))
    if not editing.kind.id.startswith(("survival", "drafto")):  # whose references get respelt
        assert after.pack == before.pack


@pytest.mark.parametrize("name", EVERY_PACK)
def test_every_part_is_drawn_by_the_tables_templates(name):
    editing, drawn = Editing(name), 0
    for part in parts_of(editing):
        variables = editing.kind.editor().preview(editing.draft, part.node.place)
        if variables:
            drawn += 1
            markup = pages_of(editing.kind).render("preview.html", **variables)
            assert any(each["tag"] == "svg" for each in elements(markup))
        else:
            assert part.address in ("", "damage", "items", "supplies")
    assert drawn > 3


@pytest.mark.parametrize(
    ("game", "address"),
    [
        *(("drop-bears", key) for key in ("cards", "campers", "companions", "bears", "tiles")),
        ("drop-bears", "combinations"),
        ("drop-bears", "cards.0.when"),
        ("drop-bears", "tiles.0.endeavour"),
        ("drop-bears", "bears.0.abilities"),
        ("drop-bears", "difficulties"),
        ("survival-park", "areas"),
        ("survival-park", "cards"),
        ("survival-park", "areas.0.roads"),
        ("preppers", "scenarios"),
        ("preppers", "categories"),
        ("draftosaurus", "summer.pens"),
        ("draftosaurus", "marina.a.segments"),
        ("draftosaurus", "aviary.b.mountains"),
    ],
)
@pytest.mark.slow
def test_whatever_is_added_or_copied_is_playable_at_once(game, address):
    editing = Editing(game)
    added = editing.do("add", address)
    if added != address and address != "areas.0.roads":
        editing.do("add", address)
    if added.count(".") == 1:
        editing.do("copy", added)
    assert editing.faults == []
    assert pack_in(editing.text) == editing.pack


@pytest.mark.parametrize(
    ("game", "part", "key", "typed", "beside", "words"),
    [
        ("drop-bears", "bears.0", "dice", "5", "dice", "5 is too large. Use 4 or less."),
        ("drop-bears", "bears.0", "dice", "two", "dice", 'Must be a whole number, not "two".'),
        ("drop-bears", "bears.0", "dice", "", "dice", "“Attack dice” is missing."),
        ("drop-bears", "bears.1", "name", "Mongrel", "name", '"Mongrel" is used twice.'),
        ("drop-bears", "bears.1", "name", "Mongrel+", "name", 'the same name as "Mongrel"'),
        ("drop-bears", "companions.0", "faint_at", "2", "faint_at", "“Faints at Heart Rate” above"),
        (
            "drop-bears",
            "cards.0",
            "effects.0.do",
            "prevent",
            "effects.0.do",
            "“Prevent harm” cannot happen at “On your turn”. Use the timing “When dice or icons",
        ),
        ("preppers", "scenarios.0", "multipliers.food", "100", "multipliers.food", "too large"),
        ("drop-bears", "cards.0", "effects.0.amount", "", "effects.0.amount", "needs “How much”"),
        (
            "drop-bears",
            "board",
            "spawns.0",
            "5",
            "spawns",
            "Phase 5 is the Campers'. Use an even one",
        ),
        ("preppers", "", "name", "", "name", "cannot be a name"),
        ("draftosaurus", "summer.pens.0", "rule", "king", "points", "takes one number."),
        ("draftosaurus", "marina.a", "segments.0.after", "Lagoon", "segments.0.after", "loops"),
    ],
)
def test_a_fault_is_shown_beside_its_field_in_the_forms_words(
    game, part, key, typed, beside, words
):
    editing = Editing(game)
    editing.set(f"{part}.{key}", typed)
    at_fault = {at: field.faults for at, field in editing.fields(part).items() if field.faults}
    assert list(at_fault) == [beside]
    assert words in at_fault[beside][0]
    assert editing.pack is None
    assert draft_from(editing.kind, editing.text, "") == editing.draft


def test_a_name_that_is_also_a_key_is_quoted_as_it_was_typed():
    editing = Editing("drop-bears")
    editing.set("bears.0.name", "dice")
    editing.set("bears.1.name", "dice")
    assert editing.faults == ['"dice" is used twice. Rename or remove one of them.']
    editing.set("bears.1.name", "Other")
    editing.set("companions.0.a.0.name", "faint_at")
    editing.set("companions.0.a.0.effects.0.do", "gain-ap")
    assert editing.faults[0].startswith('"faint_at" cannot be programmed.')


def test_a_fault_goes_beside_the_nested_effect_that_has_it():
    editing = Editing("drop-bears")
    editing.set("cards.0.effects.0.do", "choose")
    editing.set("cards.0.effects.0.then.0.do", "prevent")
    at_fault = [at for at, field in editing.fields("cards.0").items() if field.faults]
    assert at_fault == ["effects.0.then.0.do"]


def test_a_fault_in_one_part_hides_the_drawing_of_that_part_alone():
    editing = Editing("drop-bears")
    editing.set("cards.0.copies", "-1")
    assert [editing.screen(f"cards.{n}").preview is None for n in (0, 1)] == [True, False]


@pytest.mark.parametrize(
    ("game", "name", "another", "follower"),
    [
        ("survival-park", "areas.1.id", "fern-valley", "areas.0.roads.0.to"),
        ("drop-bears", f"cards.{FLY_SPRAY}.name", "Barbie Lighter", "combinations.0.parts.0"),
        ("draftosaurus", "marina.b.segments.0.name", "Reef", "marina.b.segments.1.after"),
    ],
)
def test_references_follow_a_name_through_being_empty_and_being_anothers(
    game, name, another, follower
):
    editing = Editing(game)
    editing.set(name, "", another, f"{another} Two")
    assert (editing[follower], editing.faults) == (f"{another} Two", [])
    editing.set(name, Editing(game)[name])
    assert editing.draft == Editing(game).draft


def test_multipliers_follow_their_category_and_go_with_it():
    editing = Editing("preppers")
    editing.set("categories.0.name", "", "vehicles", "Arms")
    assert editing["scenarios.0.multipliers"] == {"Arms": 3, "vehicles": 3}
    editing.do("remove", "categories.3")
    assert (editing["scenarios.0.multipliers"], editing.faults) == ({"Arms": 3}, [])


def test_stand_ins_are_marked_until_they_are_changed_and_the_rulebooks_parts_never():
    editing = Editing("preppers")
    assert editing.screen().stand_ins == {("scenarios", n) for n in range(1, 20)}
    editing.set("scenarios.1.multipliers.cold", "2")
    editing.do("remove", "scenarios.0")
    assert editing.screen().stand_ins == {("scenarios", n) for n in range(1, 19)}
    assert {place[0] for place in Editing("draftosaurus").screen().stand_ins} == {
        "marina",
        "aviary",
    }


def test_a_part_that_only_follows_a_new_name_is_still_a_stand_in():
    park, preppers = Editing("survival-park"), Editing("preppers")
    park.set("areas.1.id", "Mill Pond")
    preppers.set("categories.1.name", "Rations")
    assert [len(each.screen().stand_ins) for each in (park, preppers)] == [17, 19]
    park.set("areas.0.roads.0.to", "hatchery")
    assert len(park.screen().stand_ins) == 16


def test_bridges_follow_their_mountains_and_go_with_them():
    editing = Editing("draftosaurus")

    def bridges():
        return [mountain.get("bridges", []) for mountain in editing["aviary.b.mountains"]]

    editing.do("earlier", "aviary.b.mountains.3")
    assert bridges() == [[2, 4], [3], [], [5], []]
    editing.do("remove", "aviary.b.mountains.2")
    assert (bridges(), editing.faults) == ([[2, 3], [], [4], []], [])


def test_a_cost_that_discards_nothing_has_no_type():
    editing = Editing("drop-bears")
    editing.set("bears.0.escape.0.discard", "0")
    assert (editing["bears.0.escape.0"], editing.faults) == ({"discard": 0}, [])


def test_effects_are_not_nested_without_end():
    editing = Editing("drop-bears")
    for depth in range(26):
        editing.set(f"cards.0.effects.0{'.then.0' * depth}.do", "choose")
    editing.set(f"cards.0.effects.0{'.then.0' * 26}.do", "roll")
    with pytest.raises(GamenightError, match="nested too deep"):
        editing.set(f"cards.0.effects.0{'.then.0' * 27}.do", "roll")


def test_a_list_stops_at_its_limit():
    editing = Editing("survival-park")
    for _ in range(4):
        editing.do("add", "cards")
    with pytest.raises(GamenightError, match="the limit is 12"):
        editing.do("copy", "cards.0")


@pytest.mark.parametrize("name", [*GAMES, "preppers-small", "survival-park-small"])
@pytest.mark.slow
def test_no_run_of_edits_breaks_the_editor_or_the_packs_text(name):
    editing, lots = Editing(name), random.Random(name)
    for _ in range(12):
        part = lots.choice(parts_of(editing))
        for _ in range(10):
            form = screen_for(editing.document, part.address).form
            edit_at_random(editing, lots.choice(list(form.walk())), lots)
    text = editing.text
    assert text.splitlines()[0] == editing.original.splitlines()[0]
    assert without_spacing(draft_from(editing.kind, text, "")) == without_spacing(editing.draft)


def without_spacing(draft):
    return "".join(json.dumps(draft, sort_keys=True).split())


def test_a_list_in_place_of_one_choice_starts_with_it_and_goes_on_with_others():
    editing, within = Editing("draftosaurus"), "segments.0.bridge"
    bridge = f"marina.b.{within}"
    editing.set(bridge, "triceratops")
    kinds = {label: kind for kind, label in editing.fields("marina.b")[within].choices.items()}
    editing.set(bridge, kinds["Several species"])
    editing.do("add", bridge)
    editing.do("add", bridge)
    assert editing[bridge][0] == "triceratops"
    assert len(set(editing[bridge])) == 3
