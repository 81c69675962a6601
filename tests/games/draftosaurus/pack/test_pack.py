import json

import pytest

import gamenight
from tests.games.draftosaurus.positions import places, position
from tests.helpers import SMALL_DRAFTOSAURUS, edited, refused, run


def faults(folder, *replacements):
    path = edited(SMALL_DRAFTOSAURUS, folder, *replacements)
    return refused("pack", "check", path).replace(f"{path}: ", "").splitlines()


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (
            '"trex", points = 4',
            '"t-rax", points = 4',
            'marina, a, segment 1 (pond), bridge: unknown species "t-rax". Did you mean "trex"?',
        ),
        ('"trex", points = 4', '"plesiosaur", points = 4', "a Plesiosaur cannot be used here."),
        ('species = "trex"', 'species = "mauve"', "space 1 (crest), species: unknown species"),
        (
            '"Mouth", after = "river"',
            '"Mouth", after = "Deep"',
            "marina, b, segment 1 (deep), after: the river loops: deep > mouth > east > deep.",
        ),
        ('after = "river"', 'after = "Pond"', "(pond), after: the river loops: pond > pond."),
        ('after = "East"', 'after = "Eats"', 'unknown segment "Eats". Did you mean "East"?'),
        ('name = "West"', 'name = "east"', 'segment 4 (east), name: "east" counts as the same'),
        ('name = "West"', 'name = "River"', '"River" has a meaning of its own.'),
        ("bridges = [3]", "bridges = [4]", "mountain 2, bridge 1: there is no mountain 4."),
        ("bridges = [3]", "bridges = 0", "mountain 2, bridges: there is no mountain 0."),
        ("bridges = [3]", "bridges = [2]", "a bridge cannot lead back to its own mountain."),
        ('"Two", effect = "egg"', '"Two", effect = "freedom"', "aviary, a, mountains: 1 Egg, but"),
        ('"points", points = 5', '"egg"', "aviary, b, mountains: 3 Eggs, but a face needs exactly"),
        ('"points", points = 5', '"points"', 'space 2 (peak): "points" is missing.'),
        ('species = "trex", ', "", 'space 1 (crest): "species" is missing.'),
        ('"egg" }', '"egg", points = 2 }', 'points: the effect "egg" has no points.'),
        ('"points", points = 5', '"neighbor", points = 5', 'Did you mean "neighbour"?'),
        ('name = "Peak"', 'name = "CREST"', '"CREST" counts as the same'),
        (
            'id = "throne"',
            'id = "Paddock"',
            'winter, pen 3 (throne), id: "Paddock" counts as the same',
        ),
        ('id = "throne"', 'id = "marina"', '"marina" has a meaning of its own.'),
        ('id = "throne"', 'id = "ziggurat 2"', "names a pyramid's space."),
        ('"Near Bank"', '"far bank"', 'pen 2 (far-bank), name: "far bank" counts as the same'),
        ('"Near Bank"', '"Throne"', '"Throne" already means something else here.'),
        ('"Near Bank"', '"River"', '"River" already means something else here.'),
        ('rule = "king"', 'rule = "kign"', 'unknown rule "kign". Did you mean "king"?'),
        ("points = [3]", "points = [3, 4]", '2 given, but the rule "king" takes one number'),
        (", points = [1, 5]", "", 'pen 1 (paddock), points: 0 given, but the rule "same" takes'),
        ("[1, 2, 5, 9]", "[1, 2, 5, 9, 9]", "a number for each of 1 to 4 rows."),
        ("[1, 5]", "[1, 5], holds = 3", "holds 2. Remove it, or give that many points"),
        ("[1, 5]", "[1, 100]", "point 2: 100 is too large."),
        ('rule = "bank"', 'rule = "bank", points = [1]', 'the rule "bank" takes no points.'),
        ('rule = "bank", holds = 2', 'rule = "quarantine"', 'pairs up with a "bank" pen, and'),
        ('rule = "pairs", points = [4]', 'rule = "quarantine"', 'room for one "quarantine" pen.'),
        ('zone = "grass"', 'zone = "swamp"', 'unknown zone "swamp". Use "wood" or "grass".'),
    ],
)
def test_a_board_that_cannot_be_played_is_refused_with_its_place(old, new, fault, tmp_path):
    (found,) = faults(tmp_path, (old, new))
    assert fault in found


def test_mountains_that_no_bridge_reaches_are_refused_though_bridged_to_one_another(tmp_path):
    found = faults(tmp_path, ("bridges = [2]\n", ""), ("bridges = [1]\n", ""))
    assert [fault.split(".")[0] for fault in found] == [
        f"aviary, b, mountain {number}: no bridge reaches it from mountain 1" for number in (2, 3)
    ]


def test_one_fault_hides_no_other(tmp_path):
    changes = [('"king"', '"kign"'), ('"river"', '"Pond"'), ("bridges = [3]", "bridges = [9]")]
    assert len(faults(tmp_path, *changes)) == 3


def test_a_pack_as_people_type_it_is_the_same_game(tmp_path):
    changes = [
        ('bridge = "trex"', 'Bridge = "RED"'),
        ('species = "trex"', 'species = "T-Rex"'),
        ("points = [3]", "points = 3"),
        ("bridges = [3]", "bridges = 3"),
        ('rule = "same"', 'rule = "Same"'),
        ('zone = "grass", side = "left"', 'zone = "Grassland", side = "cafeteria"'),
        ("[marina.a]", "[Marina.A]"),
        ("[marina.b]", "[Marina.B]"),
    ]
    typed = gamenight.load("draftosaurus", pack=edited(SMALL_DRAFTOSAURUS, tmp_path, *changes))
    assert typed.pack == gamenight.load("draftosaurus", pack=SMALL_DRAFTOSAURUS).pack


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("points = 9 }", "points = 4 }", 'segment 1 (deep), points: no more than in "East"'),
        ('"same", points = [1, 5]', '"different", points = [1, 1, 1, 1, 1, 1, 9]', "never fill"),
    ],
)
def test_a_likely_slip_is_a_warning(old, new, warning, tmp_path):
    ran = run("pack", "check", edited(SMALL_DRAFTOSAURUS, tmp_path, (old, new)), "--json")
    (found,) = json.loads(ran.out)["warnings"]
    assert warning in found


def test_the_game_is_played_on_the_packs_boards():
    zoo = {"paddock": "tri tri", "ziggurat": "rex tri rex tri ste par ste"}
    match = position(zoo, pack=SMALL_DRAFTOSAURUS)
    assert places(match, "tri") == {"ziggurat 8", "ziggurat 9", "pairs", "vet", "river"}
    assert match.view(0)["scores"][0] == 5 + (4 * 1 + 3 * 2 + 1)
