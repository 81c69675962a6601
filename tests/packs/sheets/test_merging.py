from copy import deepcopy

import pytest

from gamenight.editor.empty_box import empty_draft
from gamenight.packs.sheets.exporting import as_csv, as_workbook
from gamenight.packs.sheets.results import CellChange, Change
from gamenight.plugins.games import find_game
from tests.packs.sheets.helpers import (
    CARDS,
    form_of,
    named,
    only_fault,
    opened,
    pasted,
    sheets_in,
    shipped,
    taken,
    workbook,
)


def lines(game, part):
    return as_csv(form_of(game), shipped(game), part).decode("utf-8-sig").splitlines()


def without(game, part, start):
    return "\n".join(line for line in lines(game, part) if not line.startswith(start))


def names_with(heading, **cells):
    """The shipped Utility cards' names, and one more column."""
    rows = [
        f"{c['name']},{cells.get(c['name'], c.get(heading, ''))}"
        for c in shipped("drop-bears")["cards"]
    ]
    return "\n".join([f"name,{heading}", *rows])


def knock_ons(imported):
    return [
        (each.part, each.name, each.lost) for each in imported.changes if each.kind == "knock-on"
    ]


def test_a_sheet_replaces_its_list_and_no_other():
    before = deepcopy(shipped("drop-bears"))
    imported = opened("drop-bears", CARDS.read_bytes(), CARDS.name)
    assert taken(imported)["cards"][4] == {
        "name": "Tent Peg",
        "type": "gear",
        "copies": 3,
        "wording": "+1 to your next Endeavour roll.",
    }
    assert len(imported.draft["cards"]) == 7
    assert imported.draft["tiles"] == before["tiles"]
    assert Change("added", "cards", "Pavlova") in imported.changes
    assert Change("gone", "cards", "Damper") in imported.changes
    assert len(knock_ons(imported)) == len(before["combinations"])
    assert "combinations" not in imported.draft
    assert shipped("drop-bears") == before


def test_a_row_keeps_the_effects_and_the_picture_that_have_no_column():
    base = deepcopy(shipped("drop-bears"))
    base["cards"][0]["image"] = "damper.jpg"
    imported = pasted("drop-bears", names_with("copies", Damper=5), "cards", base)
    assert taken(imported)["cards"] == [base["cards"][0] | {"copies": 5}, *base["cards"][1:]]
    assert imported.changes == [
        Change("changed", "cards", "Damper", (CellChange("copies", "3", "5"),))
    ]


def test_names_match_in_any_spelling_and_rows_give_the_order():
    heading, first, second, *rest = names_with("copies").splitlines()
    imported = pasted("drop-bears", "\n".join([heading, second, first.upper(), *rest]), "cards")
    assert taken(imported)["cards"][1] == shipped("drop-bears")["cards"][0] | {"name": "DAMPER"}
    assert imported.changes[-1] == Change("changed", "cards", "", is_reordered=True)


def test_an_empty_cell_clears_its_value():
    imported = pasted("drop-bears", names_with("copies", Damper=""), "cards")
    assert "copies" not in taken(imported)["cards"][0]
    assert imported.changes[0].worded() == 'Damper: copies goes from "3" to "1"'


def test_a_new_wording_keeps_the_effects_and_says_so():
    imported = pasted("drop-bears", names_with("wording", Damper="Gain 9."), "cards")
    assert taken(imported)["cards"][0] == shipped("drop-bears")["cards"][0] | {"wording": "Gain 9."}
    assert [notice.code for notice in imported.notices] == ["kept-effects"]


@pytest.mark.parametrize(
    ("game", "part", "heading", "ending"),
    [
        ("drop-bears", "campers", "ability.wording", 'in a column "ability.effects".'),
        ("preppers", "scenarios", "wording", 'still goes by the old "multipliers".'),
    ],
)
def test_any_new_wording_over_old_rules_is_noted(game, part, heading, ending):
    first, *others = (each["name"] for each in shipped(game)[part])
    rows = "\n".join([f"name;{heading}", f"{first};Win.", *others])
    (notice,) = pasted(game, rows, part).notices
    assert notice.sentence.startswith(f'the wording is new for "{first}", but')
    assert notice.sentence.endswith(ending)


@pytest.mark.parametrize(("amount", "notices"), [(1, ["kept-effects"]), (2, [])])
def test_a_new_wording_is_noted_unless_the_effects_change_with_it(amount, notices):
    rows = f'name;copies;wording;effects\nDamper;16;Gain 2.;do = "gain-ap", amount = {amount}'
    imported = pasted("drop-bears", rows, "cards")
    assert (imported.faults, [each.code for each in imported.notices]) == ([], notices)


def test_a_type_that_clashes_with_kept_effects_is_a_fault_and_wipes_nothing():
    imported = pasted("drop-bears", names_with("type", **{"Gaffer Tape": "combination"}), "cards")
    assert only_fault(imported).startswith('sheet "cards", row 8, column "effects": this type')
    assert only_fault(imported).endswith('no column "effects", so the old value was kept.')
    assert imported.draft == shipped("drop-bears")


def test_one_column_of_a_table_leaves_the_others():
    names = [each["name"] for each in shipped("preppers")["scenarios"]]
    imported = pasted("preppers", "Name,Food\n" + "\n".join(f"{name},2" for name in names))
    zombies = taken(imported)["scenarios"][0]
    assert zombies["multipliers"] == {"weapons": 3, "vehicles": 3, "food": 2}


def test_a_table_goes_when_what_it_needs_is_emptied():
    rows = "\n".join(f"{each['name']}," for each in shipped("drop-bears")["tiles"])
    tiles = taken(pasted("drop-bears", f"name,endeavour values\n{rows}"))["tiles"]
    assert not any("endeavour" in tile for tile in tiles)


def test_a_flat_table_may_also_be_one_cell_of_toml():
    imported = pasted("preppers", "name\tmultipliers\nRain\twater = 2, cold = 3")
    assert taken(imported)["scenarios"] == [
        {"name": "Rain", "multipliers": {"water": 2, "cold": 3}}
    ]


def test_a_combination_that_loses_a_part_goes_and_so_does_its_other_part():
    imported = pasted("drop-bears", without("drop-bears", "cards", "Fly Spray"))
    assert knock_ons(imported) == [
        ("cards", "Barbie Lighter", "Bush Flamethrower"),
        ("combinations", "Bush Flamethrower", "Fly Spray"),
    ]
    assert len(taken(imported)["combinations"]) == 3


def test_a_multiplier_goes_with_its_category():
    imported = pasted("preppers", without("preppers", "categories", "weapons"), "categories")
    assert taken(imported)["categories"] == shipped("preppers")["categories"][1:]
    assert imported.draft["scenarios"][0]["multipliers"] == {"vehicles": 3}
    cleared = (CellChange("multipliers.weapons", "3", ""),)
    assert (
        Change("knock-on", "scenarios", "Zombie Apocalypse", cleared, "weapons") in imported.changes
    )


def test_a_difficulty_goes_with_the_companion_that_it_names():
    base = deepcopy(shipped("drop-bears"))
    base["difficulties"].insert(0, {"level": "easy", "companion": "bluey", "bear_dice": -2})
    imported = pasted("drop-bears", without("drop-bears", "companions", "Bluey"), base=base)
    assert taken(imported)["difficulties"] == shipped("drop-bears")["difficulties"]
    assert knock_ons(imported) == [("difficulties", "difficulty 1", "Bluey")]


def test_a_kept_road_goes_with_its_area():
    ids = [area["id"] for area in shipped("survival-park")["areas"] if area["id"] != "old-paddock"]
    imported = pasted("survival-park", "\n".join(["name", *ids]), "areas")
    assert taken(imported)["areas"][2]["roads"] == [{"to": "hatchery", "gate": "energy"}]


def test_what_a_sheet_itself_says_of_a_lost_name_is_a_fault():
    sheets = sheets_in(as_workbook(form_of("drop-bears"), shipped("drop-bears")))
    cards = [row for row in sheets["cards"] if row[0] != "Gaffer Tape"]
    imported = opened("drop-bears", workbook(cards=cards, combinations=sheets["combinations"]))
    assert only_fault(imported).startswith(
        'sheet "combinations", row 4, column B (parts): unknown card "Gaffer Tape".'
    )


def test_rows_without_names_are_matched_by_number_or_else_by_position():
    base = deepcopy(shipped("survival-park"))
    base["cards"][1]["image"] = "two.png"
    numbered = "number,wording\n" + "".join(f"{n},Card {n}\n" for n in range(8, 0, -1))
    in_order = "wording\n" + "".join(f"Card {n}\n" for n in range(1, 9))
    for text in (numbered, in_order):
        cards = taken(pasted("survival-park", text, "cards", base))["cards"]
        assert cards[1] == base["cards"][1] | {"wording": "Card 2"}


def test_a_gap_in_the_numbers_is_closed_with_a_notice():
    imported = pasted("drop-bears", without("drop-bears", "difficulties", "1,"))
    assert taken(imported)["difficulties"] == shipped("drop-bears")["difficulties"][1:]
    assert imported.changes == [Change("gone", "difficulties", "difficulty 1")]
    assert [notice.code for notice in imported.notices] == ["renumbered"]


def test_a_pen_with_a_new_name_is_known_by_its_id():
    text = "\n".join(lines("draftosaurus", "summer.pens")).replace("Woody Trio", "Three Trees")
    (change,) = pasted("draftosaurus", text, "summer pens").changes
    assert change.cells == (CellChange("name", "Woody Trio", "Three Trees"),)


def test_spaces_go_to_their_mountains():
    part = "aviary.a.mountains.spaces"
    text = "\n".join([*lines("draftosaurus", part), "3,Perch,points,2"])
    imported = pasted("draftosaurus", text, part)
    spaces = taken(imported)["aviary"]["a"]["mountains"][2]["spaces"]
    assert named(spaces, "Perch") == {"name": "Perch", "effect": "points", "points": 2}
    assert imported.changes == [Change("added", part, "Perch (mountain 3)")]
    lost = pasted("draftosaurus", text.replace("3,Perch", "9,Perch"), part)
    assert "row 7, column A (mountain): unknown mountain 9." in only_fault(lost)


def test_single_values_that_have_no_row_are_kept():
    draft = taken(pasted("survival-park", "Key;Value\nDamage Velociraptor;5\nabout;"))
    expected = deepcopy(shipped("survival-park"))
    expected["damage"]["velociraptor"] = 5
    del expected["about"]
    assert draft == expected


def test_an_unfinished_pack_takes_one_list_at_a_time():
    empty = {"game": "drop-bears", "name": "Mine"}
    text = 'name\ttype\teffects\nPie\tFood\tDo = "Gain AP", amount = 1'
    imported = pasted("drop-bears", text, base=empty)
    pie = {"name": "Pie", "type": "food", "effects": [{"do": "gain-ap", "amount": 1}]}
    assert taken(imported) == empty | {"cards": [pie]}
    assert {"missing-key", "too-few"} == {remark.code for remark in imported.unfinished}
    assert pasted("drop-bears", text.replace("Food", "Fod"), base=empty).faults


def test_the_workbook_of_an_empty_box_may_come_back_half_filled():
    empty = empty_draft(find_game("drop-bears"))
    sheets = sheets_in(as_workbook(form_of("drop-bears"), empty))
    sheets["cards"] = [["name", "type", "wording"], ["Pie", "food", "Eat it."]]
    imported = opened("drop-bears", workbook(**sheets), base=empty)
    assert taken(imported) == empty | {
        "cards": [{"name": "Pie", "type": "food", "wording": "Eat it."}]
    }
    assert "board.targets" in {remark.where.heading for remark in imported.unfinished}
    assert "board.targets" in {
        f.where.heading for f in opened("drop-bears", workbook(**sheets)).faults
    }


def test_a_pack_that_could_be_played_must_stay_so():
    imported = pasted("drop-bears", "name,type,wording\nPie,food,Eat it.")
    assert only_fault(imported).startswith('sheet "cards": only 1 in all')
