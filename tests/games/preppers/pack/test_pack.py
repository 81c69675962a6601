import pytest

import gamenight
from tests.helpers import SMALL_PREPPERS, edited, refused, run


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "{ food = 4 }",
            "{ fod = 4 }",
            'scenario 2 (crop-blight), multipliers: unknown category "fod". Did you',
        ),
        (
            "{ food = 4 }",
            "{ food = 4, Food = 2 }",
            'scenario 2 (crop-blight), multipliers: "Food" counts as the same name as',
        ),
        (
            "{ food = 4 }",
            "{ food = -1 }",
            "scenario 2 (crop-blight), multipliers, food: -1 is too small.",
        ),
        (
            "{ food = 4 }",
            '{ food = "x4" }',
            "scenario 2 (crop-blight), multipliers, food: must be a whole number",
        ),
        (
            "{ food = 4 }",
            '"food"',
            "scenario 2 (crop-blight), multipliers: must be a table of keys",
        ),
        ('"medicine"]', '"medicine", "FOOD"]', 'category 5: "FOOD" counts as the same name as'),
        ('"medicine"]', '"medicine", "?!"]', 'category 5: "?!" cannot be a name.'),
        (
            '"Crop Blight"',
            '"fever_season"',
            'scenario 3 (fever-season), name: "Fever Season" counts as the same name as',
        ),
        ('"Crop Blight"', "2012", 'scenario 2, name: must be text in "quotes", not 2012.'),
        (
            '"Crop Blight"',
            f'"{"x" * 61}"',
            f"scenario 2 ({'x' * 60}), name: too long. Shorten it to 60",
        ),
        ("[3, 3, 5, 7]", "[3, 100]", "value 2: 100 is too large. Use 99 or less."),
        ("[3, 3, 5, 7]", str([3] * 41), "values: 41 given, and the limit is 40."),
        ("[3, 3, 5, 7]", "3", "values: must be a list in [brackets], not 3."),
        ("face_up = 5", "face_up = 0", "face_up: 0 is too small."),
        ("face_up = 5", "face_up = 5\nFace-Up = 4", '"Face-Up" is given twice, in two spellings.'),
    ],
)
def test_a_fault_is_named_once_with_its_place(tmp_path, old, new, message):
    path = edited(SMALL_PREPPERS, tmp_path, (old, new))
    (line,) = refused("pack", "check", path).splitlines()
    assert line.startswith(f"{path}: {message}")


def test_a_category_that_no_scenario_favours_gets_a_warning(tmp_path):
    ran = run("pack", "check", edited(SMALL_PREPPERS, tmp_path, ("medicine = 3, ", "")))
    assert ran.code == 0
    assert 'category 4: no scenario favours "medicine"' in ran.out


def test_a_category_is_written_as_a_bare_name_unless_it_has_more(tmp_path):
    tables = '[{ name = "weapons" }, { name = "food", image = "tin.jpg" },'
    pack = edited(SMALL_PREPPERS, tmp_path, ('["weapons", "food",', tables))
    record = gamenight.load("preppers", pack=pack).start(1).record()
    food = {"name": "food", "image": "tin.jpg"}
    assert record.pack["categories"] == ["weapons", food, "vehicles", "medicine"]


def test_a_category_in_a_table_cannot_repeat_a_bare_one(tmp_path):
    pack = edited(SMALL_PREPPERS, tmp_path, ('"medicine"]', '"medicine", { name = "food" }]'))
    assert 'category 5 (food), name: "food" is used twice.' in refused("pack", "check", pack)
