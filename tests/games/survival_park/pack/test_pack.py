import pytest

import gamenight
from gamenight.games.survival_park.pack.parts import ACTIONS, DINOSAURS, HOLDINGS
from gamenight.plugins.pack_files import open_pack
from tests.helpers import SMALL_PARK, edited, refused, run

SHIPPED = gamenight.load("survival-park").pack
AREAS = {area.id: area for area in SHIPPED.areas}


def routes(start):
    for road in AREAS[start].roads:
        for rest in [[]] if road.to == "heliport" else routes(road.to):
            yield [road, *rest]


def test_the_shipped_pack_has_eight_cards_and_uses_every_value():
    halves = [half for card in SHIPPED.cards for half in (card.outside, card.inside)]
    assert len(SHIPPED.cards) == 8
    assert {half.dinosaur for half in halves} == set(DINOSAURS)
    assert {half.holds for half in halves} == set(HOLDINGS)
    assert {half.action for half in halves} == set(ACTIONS)


def test_the_shipped_map_has_seven_areas_of_every_length_and_real_choices():
    assert len(AREAS) >= 7
    assert {area.sectors for area in AREAS.values()} == {3, 4, 5}
    assert sum(len(area.roads) > 1 for area in AREAS.values()) >= 3
    assert list(SHIPPED.warnings()) == []


def test_every_shipped_route_has_an_energy_gate_going_in_then_a_phone_gate_to_the_final_area():
    for route in routes(SHIPPED.areas[0].id):
        first_inside = next(road for road in route[:-1] if AREAS[road.to].side == "inside")
        assert [road for road in route if road.gate] == [first_inside, route[-2]]
        assert (first_inside.gate, route[-2].gate) == ("energy", "phone")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            '"velociraptor", holds = "medkit"',
            '"velociraptr", holds = "medkit"',
            'card 1, inside: unknown dinosaur "velociraptr". Did you mean "velociraptor"?',
        ),
        (
            '"medkit"',
            '"medkid"',
            'card 1, inside: unknown item or objective "medkid". Did you mean "medkit"?',
        ),
        ("sectors = 3", "sectors = 6", "area 1 (jetty), sectors: 6 is too large. Use 5 or less."),
        ("sectors = 3", "sectors = 2", "area 1 (jetty), sectors: 2 is too small. Use 3 or more."),
        (
            "sectors = 3",
            "sectors = true",
            "area 1 (jetty), sectors: must be a whole number, not true.",
        ),
        (
            "sectors = 3",
            "sectors = 3.5",
            "area 1 (jetty), sectors: must be a whole number, not 3.5.",
        ),
        ("sectors = 3", "sectors = 4", "cards: only 6 given, and an area of 4 sectors needs 7."),
        ("sectors = 3\n", "", 'area 1 (jetty): "sectors" is missing. Add it.'),
        (
            "sectors = 3",
            "sektors = 3",
            'area 1 (jetty): unknown key "sektors". Did you mean "sectors"?',
        ),
        (
            'to = "hatchery"',
            'to = "hatchry"',
            'area 1 (jetty), road 1, to: unknown area "hatchry". Did you',
        ),
        (
            'to = "heliport"',
            'to = "jetty"',
            "area 2 (hatchery), road 1, to: the roads form a loop: jetty > ha",
        ),
        (
            'to = "heliport"',
            'to = "hatchery"',
            "area 2 (hatchery), road 1, to: the roads form a loop: hatchery",
        ),
        ('[{ to = "heliport", gate = "phone" }]', "[]", "area 2 (hatchery), roads: only 0 given."),
        (
            'gate = "phone" }',
            'gate = "phone" }, { to = "Heliport" }',
            'area 2 (hatchery), road 2, to: "Heli',
        ),
        ('id = "jetty"', 'id = "heliport"', 'area 1 (heliport), id: "heliport" is the goal'),
        (
            'gate = "phone"',
            'gate = "medkit"',
            'area 2 (hatchery), road 1: unknown gate "medkit". Use "energy"',
        ),
    ],
)
def test_a_fault_is_named_once_with_its_place(tmp_path, old, new, message):
    path = edited(SMALL_PARK, tmp_path, (old, new))
    (line,) = refused("pack", "check", path).splitlines()
    assert line.startswith(f"{path}: {message}")


def test_a_pack_holds_at_most_twelve_cards(tmp_path):
    text = SMALL_PARK.read_text(encoding="utf-8")
    card = text[text.rindex("[[cards]]") :]
    assert len(open_pack(edited(SMALL_PARK, tmp_path, (card, card * 7))).cards) == 12
    too_many = edited(SMALL_PARK, tmp_path, (card, card * 8))
    assert "cards: 13 given, and the limit is 12" in refused("pack", "check", too_many)


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        (', gate = "phone"', "", "jetty > hatchery > heliport skips the Phone gate"),
        (', gate = "energy"', "", "jetty > hatchery > heliport skips the Energy gate"),
        (
            'to = "hatchery"',
            'to = "heliport"',
            'area 2 (hatchery): no way from the start leads to "hatchery"',
        ),
        ('holds = "phone", ', "", '"phone" cannot be picked up before its gate'),
        ('side = "outside"', 'side = "inside"', '"energy" cannot be picked up before its gate'),
        ('action = "pick-up"', 'action = "run"', '"energy" cannot be picked up before its gate'),
        ('gate = "energy"', 'gate = "phone"', "area 1 (jetty): its Phone gate can come before"),
    ],
)
def test_a_variant_is_playable_with_a_warning(tmp_path, old, new, warning):
    ran = run("pack", "check", edited(SMALL_PARK, tmp_path, (old, new)))
    assert ran.code == 0
    assert warning in ran.out


def test_a_side_on_which_no_area_can_be_finished_gets_a_warning(tmp_path):
    changes = [
        (f'action = "{action}"', 'action = "run"') for action in ("escape", "pick-up", "shoot")
    ]
    out = run("pack", "check", edited(SMALL_PARK, tmp_path, *changes)).out
    assert "no outside area can be finished" in out
    assert "no inside area" not in out
