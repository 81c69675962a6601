"""Pictures and wordings in the editor's forms."""

import pytest

from gamenight.editor.picture_slots import plan_a_batch
from gamenight.editor.shapes import shape_from
from gamenight.hooks.editor import EditorHooks
from gamenight.packs.picture_matching import components_of
from gamenight.packs.schema import Form
from tests.editor.drafts import Editing, dotted, pack_in, parts_of
from tests.helpers import GAMES


def one_of_each_kind(editing):
    """The form of one component of each class."""
    places = [each.place for each in components_of(editing.draft, editing.kind.pack_form)]
    by_form = {editing.root.nearest_to(place).shape.form: place for place in places}
    for place in by_form.values():
        part = next(each for each in parts_of(editing) if each.holds(place))
        form = editing.screen(dotted(part.node.place)).form
        yield next(each for each in form.walk() if each.node.place == place)


@pytest.mark.parametrize("game", GAMES)
def test_every_component_has_a_picture_control_and_a_wording_after_its_name(game):
    for form in one_of_each_kind(Editing(game)):
        fields = {each.node.shape.key: each for each in form.inside}
        keys = list(fields)
        assert fields["image"].kind == "picture"
        assert keys.index("wording") < keys.index("image")
        assert not {"name", "id"}.intersection(keys[keys.index("wording") :])


@pytest.mark.parametrize(
    ("game", "part", "text"),
    [
        ("drop-bears-small", "bears.0", "Escape Cost: 2 SP, or 1 wound to a tile-mate."),
        ("drop-bears-small", "campers.0", "Mend: Costs 2 SP. Remove 1 wound."),
        ("drop-bears-small", "companions.0", "Panics at Heart Rate 4, and faints at 6."),
        ("drop-bears-small", "tiles.1", "No icons."),
        ("drop-bears-small", "board", "for 1 to 4 players: 5, 8, 11 and 14."),
        ("preppers", "scenarios.0", "Zombie Apocalypse: Weapons ×3 and Vehicles ×3."),
        ("preppers", "categories.0", "Its cards are worth 3, 3, 4, 4, 5, 5, 6, 6, 7 and 7."),
        ("survival-park-small", "cards.0", "a Medkit (+2 health). In your hand it is Run."),
        ("survival-park-small", "areas.0", "Leads to Hatchery (with the Energy objective)."),
    ],
)
def test_the_generated_text_stands_beside_the_wording_and_never_repeats_it(game, part, text):
    editing = Editing(game)
    editing.set(f"{part}.wording", "In my own words.")
    generated = editing.fields(part)["wording"].generated
    assert generated.endswith(text)
    assert "my own words" not in generated


def test_an_image_of_a_games_own_is_no_picture():
    class Token(Form):
        image: str | None = None

    class Box(Form):
        token: Token

    shape = shape_from(Box.model_json_schema(), EditorHooks())
    assert not shape.keys["token"].is_a_component
    assert not shape.pack_takes_pictures
    assert all(Editing(game).root.shape.pack_takes_pictures for game in GAMES)


def test_a_form_with_a_fault_has_no_generated_text():
    editing = Editing("drop-bears-small")
    editing.set("bears.0.dice", "many")
    assert editing.fields("bears.0")["wording"].generated == ""


def test_a_category_is_a_table_only_while_it_has_more_than_a_name():
    editing = Editing("preppers")
    editing.do("picture", "categories.1.image", "tins.jpg")
    editing.set("categories.1.name", "rations")
    editing.reopen()
    assert editing.draft["categories"][1] == {"name": "rations", "image": "tins.jpg"}
    assert pack_in(editing.text) == editing.pack
    editing.do("remove", "categories.1.image")
    editing.set("categories.1.name", "food")
    assert editing.text == editing.original


def test_the_fault_of_a_bare_name_is_shown_at_its_field():
    editing = Editing("preppers")
    editing.set("categories.1.name", "")
    assert editing.fields("categories.1")["name"].faults


def test_a_picture_stays_when_its_card_starts_from_one_of_ours_or_changes_its_type():
    editing = Editing("drop-bears-small")
    card = editing.do("add", "cards")
    editing.do("picture", f"{card}.image", "mine.jpg")
    editing.do("start", card, next(iter(editing.screen(card).form.starting_points)))
    editing.set(f"{card}.type", "combination")
    assert editing[f"{card}.image"] == "mine.jpg"


def test_a_batch_says_why_a_file_has_no_place():
    editing = Editing("preppers")
    editing.set("scenarios.0.name", "Cold")
    files = ["Food.JPG", "Food.JPG", "cold.png", "IMG_1.heic", "notes.txt", "vehicles.png"]
    plan = plan_a_batch(editing.document, [*files, "vehicles.jpg"], ())
    assert [each.targets or each.reason for each in plan.files] == [
        ["categories.1.image"],
        "Another file has the same name.",
        "It could be “Cold” (Categories) or “Cold” (Scenarios).",
        "Nothing has this name.",
        "",
        *["Another file also fits “Vehicles” (Categories)."] * 2,
    ]


@pytest.mark.parametrize("game", GAMES)
def test_every_place_that_a_batch_offers_takes_a_picture(game):
    editing = Editing(game)
    slots = plan_a_batch(editing.document, [], ()).slots
    for slot in slots:
        editing.edit(editing.root.find(slot.target), "picture", "a.jpg")
    components = components_of(editing.draft, editing.kind.pack_form)
    assert ([each.image for each in components], editing.faults) == (["a.jpg"] * len(slots), [])
    assert len({(slot.group, slot.title) for slot in slots}) == len(slots)
