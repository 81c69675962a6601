"""Edits from several tabs, late and repeated ones, and Undo and Redo."""

import pytest

from tests.server.clients import refusal
from tests.server.released import database
from tests.server.tabs import new_pack

GONE = (409, "That has been removed from the pack, or a choice now hides it.")


def test_two_tabs_on_different_fields_of_one_card_both_land(browser):
    first = new_pack(browser(), "drop-bears", "cards.0")
    second = first.another()
    first.set("cards.0.copies", "4")
    second.set("cards.0.name", "Pavlova")
    assert (first.pack.cards[0].copies, first.pack.cards[0].name) == (4, "Pavlova")


def test_a_tab_never_types_over_removes_or_undoes_what_it_has_not_seen(browser):
    first = new_pack(browser(), "drop-bears", "cards.0")
    stale = first.another()
    first.set("cards.0.copies", "4")
    for reply in (stale.set("cards.0.copies", "5"), stale.send("remove", "cards.0")):
        assert reply.status_code == 409
    assert stale.send("undo").status_code == 409
    assert first.pack.cards[0].copies == 4
    assert stale.send("remove", "cards.1").is_success
    assert stale.another("cards.0").set("cards.0.copies", "5").is_success


def test_a_scenario_is_the_same_card_after_another_tab_renames_and_removes(browser):
    first = new_pack(browser(), "preppers", "scenarios.5")
    name, food = first.shown["scenarios.5.name"], "scenarios.5.multipliers.1"
    edits = [first.prepare("set", food, "7"), first.prepare("set", "scenarios.5.text", "Typed")]
    second = first.another("categories.1")
    second.set("categories.1.name", "rations")
    second.send("remove", "categories.0")
    second.send("remove", "scenarios.2")
    for attempt in edits:
        attempt().raise_for_status()
    scenario = first.pack.scenarios[4]
    assert (scenario.name, scenario.text, scenario.multipliers["rations"]) == (name, "Typed", 7)
    assert first.another("scenarios.5").shown["scenarios.5.name"] == name


def test_a_road_and_the_area_chosen_for_it_are_named_by_identity(browser):
    first = new_pack(browser(), "survival-park", "areas.0")
    late = first.prepare("set", "areas.0.roads.1.to", "id:4")
    second = first.another("areas.4")
    second.set("areas.4.id", "Mill Pond")
    second.send("earlier", "areas.4")
    second.send("earlier", "areas.0.roads.1")
    late().raise_for_status()
    assert first.pack.areas[0].roads[0].to == "Mill Pond"


@pytest.mark.parametrize(
    ("other", "target"),
    [
        (("remove", "cards.0"), "cards.0.name"),
        (("remove", "cards.0.effects.0"), "cards.0.effects.0.amount"),
        (("set", "cards.0.timing", "passive"), "cards.0.target"),
    ],
)
def test_an_edit_whose_target_has_gone_is_refused_and_touches_nothing_else(browser, other, target):
    tab = new_pack(browser(), "drop-bears", "cards.0")
    tab.send("add", "cards.0.effects")
    tab.another().send(*other).raise_for_status()
    before = tab.text
    assert refusal(tab.set(target, "2")) == GONE
    assert tab.text == before


def test_the_address_of_a_removed_part_says_so_until_undo_brings_it_back(browser):
    tab = new_pack(browser(), "preppers", "scenarios.3")
    name = tab.shown["scenarios.3.name"]
    tab.another().send("remove", "scenarios.3")
    assert ("has been removed" in tab.reload().markup, tab.shown) == (True, {})
    tab.send("undo")
    assert tab.shown["scenarios.3.name"] == name


def test_a_repeated_attempt_is_applied_once_and_never_over_newer_work(browser):
    tab = new_pack(browser(), "preppers", "scenarios.0")
    copy = tab.prepare("copy", "scenarios.0")
    copy()
    opened = tab.at
    copy()
    assert (tab.at, len(tab.pack.scenarios)) == (opened, 21)
    undo = tab.prepare("undo")
    tab = tab.another("")
    assert [undo().status_code for _ in "ab"] == [200, 200]
    tab.reload()
    # The second changes nothing when it first comes, and would if it came again.
    attempts = [tab.prepare("set", "face_up", "6") for _ in "ab"]
    for attempt in attempts:
        attempt()
    tab.set("face_up", "5")
    assert [attempt().status_code for attempt in attempts] == [200, 200]
    assert (tab.pack.face_up, len(tab.pack.scenarios)) == (5, 20)


def test_undo_takes_back_a_removal_and_a_whole_run_of_typing(browser):
    tab = new_pack(browser(), "drop-bears", "cards.2")
    before = tab.pack
    for typed in ("P", "Pa", "Pav"):
        tab.set("cards.2.name", typed, run="1")
    tab.send("remove", "cards.2")
    tab.send("undo")
    assert (tab.at, tab.pack.cards[2].name) == ("cards.2", "Pav")
    tab.send("undo")
    assert tab.pack == before
    assert refusal(tab.send("undo")) == (422, "There is nothing more to undo.")


def test_a_run_of_typing_never_takes_in_another_run_or_another_tabs_edit(browser):
    tab = new_pack(browser(), "preppers")
    for typed, run in (("A long", "1"), ("A long story", "1"), ("x", "2")):
        tab.set("about", typed, run)
    tab.another().set("face_up", "6")
    tab.set("about", "xy", run="2")
    assert (tab.pack.about, tab.pack.face_up) == ("xy", 6)
    for about in ("x", "x", "A long story"):
        tab.send("undo")
        assert tab.shown["about"] == about


@pytest.mark.parametrize(
    "abandoned",
    [
        ("remove", "scenarios.3"),
        ("copy", "scenarios.3"),
        ("earlier", "scenarios.3"),
        ("set", "scenarios.3.name", "oops"),
    ],
)
def test_an_undone_step_is_dropped_once_its_target_is_edited(browser, abandoned):
    tab = new_pack(browser(), "preppers", "scenarios.3")
    tab.send(*abandoned).raise_for_status()
    tab.send("undo")
    tab.set("scenarios.3.name", "My real card")
    meant = tab.text
    assert refusal(tab.send("redo")) == (422, "There is nothing more to redo.")
    tab.send("undo")
    tab.send("redo").raise_for_status()
    assert refusal(tab.send("redo")) == (422, "There is nothing more to redo.")
    assert tab.text == meant


def test_an_undone_addition_outlasts_edits_to_other_items_but_not_another_addition(browser):
    tab = new_pack(browser(), "preppers")
    tab.send("add", "scenarios")
    tab.set(f"{tab.at}.name", "Added")
    for verb in ("undo", "undo"):
        tab.send(verb)
    tab.another("scenarios.1").set("scenarios.1.name", "Another")
    tab.reload()
    for verb in ("redo", "redo"):
        tab.send(verb)
    assert [tab.pack.scenarios[n].name for n in (1, 20)] == ["Another", "Added"]
    for edit in (("undo",), ("undo",), ("add", "scenarios")):
        tab.send(*edit)
    assert refusal(tab.send("redo")) == (422, "There is nothing more to redo.")


def test_an_edit_to_the_tenth_item_leaves_the_firsts_undone_step(browser):
    tab = new_pack(browser(), "preppers", "scenarios.10")
    tab.another().send("remove", "scenarios.1")
    tab.another().send("undo")
    tab.reload().set("scenarios.10.name", "Another")
    tab.send("redo")
    assert len(tab.pack.scenarios) == 19


def test_typing_that_another_tab_undoes_can_be_redone_even_after_a_new_edit(browser):
    first = new_pack(browser(), "preppers")
    first.set("about", "Typed in the first")
    second = first.another()
    second.send("undo")
    assert first.pack.about != "Typed in the first"
    second.set("face_up", "6")
    second.send("redo")
    assert (first.pack.about, first.pack.face_up) == ("Typed in the first", 6)
    assert refusal(second.send("redo")) == (422, "There is nothing more to redo.")


@pytest.mark.slow
def test_undo_redo_and_what_is_put_aside_survive_a_restart(own_server, browser):
    served, _ = own_server()
    tab = new_pack(browser(served), "drop-bears", "cards.0")
    texts = [tab.text]
    for edit in (("copy", "cards.0"), ("set", "cards.0.type", "combination"), ("add", "bears")):
        tab.another("cards.0").send(*edit).raise_for_status()
        texts.append(tab.text)
    tab.reload().send("undo")
    served.restart()
    for verb, step in (("undo", 1), ("undo", 0), ("redo", 1), ("redo", 2), ("redo", 3)):
        tab.send(verb)
        assert tab.text == texts[step]
    tab.another("cards.0").set("cards.0.type", "food")
    assert tab.pack.cards[0].effects == tab.pack.cards[1].effects


@pytest.mark.slow
def test_the_history_is_bounded_in_steps_and_in_bytes_and_goes_with_its_pack(own_server, browser):
    served, _ = own_server(UNDO_STEPS=6, UNDO_KILOBYTES=15)
    small, large = (new_pack(browser(served), game) for game in ("survival-park", "drop-bears"))
    for tab in (small, large):
        for number in range(9):
            tab.set("name", f"Box {number}")
    undone = [sum(tab.send("undo").is_success for _ in range(9)) for tab in (small, large)]
    assert undone[0] == 6
    assert 0 < undone[1] < 6
    for tab in (small, large):
        tab.browser.post(f"{tab.address}/delete")
    with database(served.data) as db:
        for table in ("pack_steps", "pack_notes"):
            assert db.execute(f"SELECT * FROM {table}").fetchall() == []
