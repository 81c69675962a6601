"""The rulebook's numbers, where a pack changes them."""

import pytest

import gamenight
from gamenight.games.survival_park.pack.parts import DINOSAURS
from tests.games.survival_park.positions import area, play, position
from tests.helpers import SMALL_PARK, edited, flat, on_screen, refused
from tests.pages import drawn


def test_a_pack_that_gives_none_has_the_rulebooks_as_does_the_shipped_one():
    keys = {"gate_cost", "exhaustion_damage", "damage", "items", "supplies"}
    silent, shipped = (gamenight.load("survival-park", pack=p).pack for p in (SMALL_PARK, None))
    assert not keys & silent.model_fields_set
    assert silent.model_dump(include=keys) == shipped.model_dump(include=keys)


def test_damage_sets_both_the_harm_and_the_ammo():
    numbers = {"damage": {"velociraptor": 5}}
    row, hand = ["velociraptor", "", ""], ["shoot"]
    assert play(position(row, hand, numbers=numbers), "shoot")["ammo"] == 1
    assert play(position(row, hand, numbers=numbers), "no-action", [5])["health"] == 7


def test_a_compsognathus_still_does_nothing_until_it_is_provoked():
    match = position(
        ["compsognathus", "", ""], deck=["", ""], numbers={"damage": {"compsognathus": 3}}
    )
    assert "damage 0-3" in on_screen(match.game, match.view(0))
    assert play(match, "no-action", [4])["health"] == 12
    assert play(match, "no-action", [5])["health"] == 9


@pytest.mark.parametrize(
    ("item", "gauge", "amount"),
    [("medkit", "health", 5), ("weapon", "ammo", 3), ("all-terrain", "fuel", 4)],
)
def test_items(item, gauge, amount):
    numbers = {"items": {"medkit": 5, "weapon": 3, "all-terrain": 4}}
    match = position([item, "", ""], ["pick-up"], numbers=numbers, **{gauge: 1})
    describe = match.game.look().layout(match.view(0))["describe"]
    assert f"+{amount} {gauge}" in describe(match.view(0)["row"][0])
    assert play(match, "pick-up")[gauge] == 1 + amount


def test_a_gate_charges_for_each_missing_objective():
    areas = [area("start", [{"to": "heliport", "gate": "phone"}])]
    match = position([""], ["escape"], areas=areas, numbers={"gate_cost": 4})
    assert play(match, "escape")["health"] == 4


@pytest.mark.parametrize(("difficulty", "health"), [("normal", 8), ("easy", 11)])
def test_exhaustion(difficulty, health):
    options, numbers = {"difficulty": difficulty}, {"exhaustion_damage": 3}
    match = position(["", "", ""], deck=[], options=options, numbers=numbers)
    assert play(match, "no-action", [4])["health"] == health


@pytest.mark.parametrize(("difficulty", "start"), [("normal", [1, 5, 2]), ("hard", [1, 3, 2])])
def test_supplies(difficulty, start):
    numbers = {"supplies": {"hideouts": 1, "ammo": 5, "fuel": 2}}
    view = position([""], options={"difficulty": difficulty}, numbers=numbers).view(0)
    assert [view["hideouts"], view["ammo"], view["fuel"]] == start


def test_a_number_out_of_its_range_is_a_fault(tmp_path):
    pack = edited(SMALL_PARK, tmp_path, ("name =", "damage = { Triceratops = 0 }\nname ="))
    assert "damage, triceratops: 0 is too small" in refused("pack", "check", pack)


def test_the_rules_quote_every_number_of_the_pack_in_play():
    numbers = {
        "gate_cost": 2,
        "exhaustion_damage": 3,
        "damage": dict(zip(DINOSAURS, range(5, 10), strict=True)),
        "items": {"medkit": 7, "weapon": 3, "all-terrain": 4},
        "supplies": {"hideouts": 1, "ammo": 5, "fuel": 2},
    }
    game = position([""], deck=[""] * 8, numbers=numbers).game
    rules = flat(game.rules_text(game.pack))
    for words in (
        "12 health, 1 hideout, 5 ammo and 2 fuel.",
        "which has 9 cards",
        "a **row** of 3 cards",
        "0 the first time, then 5 | | Triceratops | 6 | | Dilophosaurus | 7 | | Velociraptor | 8 |",
        "Tyrannosaurus | 9 |",
        "costs you 3 health",
        "A Medkit gives 7 health, a Weapon 3 ammo and an All-Terrain 4 fuel.",
        "force your way through for 2 health",
        "On **Hard**, you start with 3 ammo and 2 fuel.",
        "A Compsognathus does 5 damage",
        "A Phone gate costs 4 health",
    ):
        assert words in rules
    assert "--set" not in rules


def test_the_editors_map_shows_the_drafts_gate_cost():
    game = gamenight.load("survival-park")
    draft = game.pack.model_dump() | {"gate_cost": 2}
    preview = game.editor().preview(draft, ("areas", 0))
    costs = {road["gate"]: road["cost"] for _, road in preview["island_map"].gates()}
    assert costs == {"energy": 2, "phone": 4}


@pytest.mark.parametrize(("difficulty", "is_told"), [("normal", True), ("easy", False)])
def test_the_deck_tells_the_packs_cost_of_a_reshuffle(difficulty, is_told):
    options, numbers = {"difficulty": difficulty}, {"exhaustion_damage": 3}
    match = position(["", ""], deck=[], options=options, numbers=numbers)
    board = drawn(match.game, match.view(0))
    assert ("which costs 3 health unless you Hide" in board) == is_told
    assert ("A reshuffle costs 3 health" in board) == is_told
