"""The data that moves and events carry, and the sentences that are made from it."""

import pytest
from markdown_it import MarkdownIt

import gamenight
from gamenight.engine.wording import players_named
from gamenight.games.draftosaurus.view.types import DraftosaurusView
from tests.games.draftosaurus.positions import play, position
from tests.helpers import SMALL_DRAFTOSAURUS


def offered(match):
    return {move["name"]: move for move in match.view(0)["moves"]}


def target(species, part=None, place=None, space=None, count=1):
    return {"species": species, "count": count, "part": part, "place": place, "space": space}


def renamed_pack(folder, old, new):
    text = gamenight.load("draftosaurus").shipped_pack_text()
    assert f'"{old}"' in text
    (folder / "pack.toml").write_text(text.replace(f'"{old}"', f"'{new}'"), encoding="utf-8")
    return folder / "pack.toml"


def test_a_view_has_the_keys_of_its_type():
    assert set(position().view(0)) == set(DraftosaurusView.__annotations__)


def test_a_placement_carries_its_species_and_its_place():
    moves = offered(position(hand="rex pte", side="winter", aviary="a"))
    assert {move["verb"] for move in moves.values()} == {"place"}
    assert moves["place trex pyramid 2"]["target"] == target("trex", "pens", "pyramid", 2)
    assert moves["place trex river"]["target"] == target("trex", "river", "river")
    assert moves["place pterodactyl ledge"]["target"] == target("pterodactyl", "aviary", "ledge")


def test_a_swim_and_a_discard_carry_theirs_and_so_do_their_lines_of_the_log():
    match = position({"river": "ple ple"}, hand="rex tri tri tri", players=2, marina="a")
    play(match, "place trex king")
    swim = target("plesiosaur", "marina", "estuary", count=2)
    assert [move["verb"] for move in offered(match).values()] == ["swim", "swim", "stay"]
    assert offered(match)["swim 2"]["target"] == swim
    play(match, "swim 2")
    discard = offered(match)["discard triceratops"]
    assert (discard["verb"], discard["target"]) == ("discard", target("triceratops"))
    log = play(match, "discard triceratops")["log"]
    assert [line["target"] for line in log if line["seat"] == 0 and line["target"]] == [
        target("trex", "pens", "king"),
        swim,
        target("triceratops"),
    ]


def test_a_hatching_carries_the_species_and_its_nest():
    match = position({"aviary": "ledge"}, hand="pte rex", eggs="bra ste", aviary="a")
    log = play(match, "place pterodactyl high_nest")["log"]
    hatched = [(line["seat"], line["target"]) for line in log if line["kind"] == "hatched"]
    assert hatched == [(0, target("stegosaurus", "aviary", "high_nest"))]


def test_a_move_that_loses_points_has_that_risk():
    moves = offered(position({"island": "tri"}, hand="tri ste"))
    assert moves["place triceratops river"]["risks"] == [{"kind": "loses_points", "points": 6}]
    assert moves["place stegosaurus river"]["risks"] == []


def test_the_verdict_has_the_players_names():
    match = position({}, {"king": "rex"}, hand="tri", last_turn=True)
    play(match, "place triceratops river")
    with players_named(["Player 2", "Zoë", "Sam"]):
        assert match.view(0)["prompt"] == "Zoë wins with 9 points."
        assert match.view(1)["prompt"] == "You win with 9 points."


@pytest.mark.parametrize(
    ("hand", "die", "prompt"),
    [
        ("rex", None, "Place a dinosaur. You rolled the die, so any pen will do."),
        ("rex ple", None, "Place a dinosaur. You rolled the die, so you may ignore it."),
        ("ple", "empty", "Place a dinosaur. A Plesiosaur goes in the river."),
        ("pte", None, "Place a dinosaur. A Pterodactyl goes on an open mountain, or in the river."),
        (
            "rex pte",
            "empty",
            "Place a dinosaur in the river or an empty pen, or a Pterodactyl on a mountain.",
        ),
    ],
)
def test_the_prompt_says_where_the_dinosaurs_in_the_hand_can_go(hand, die, prompt):
    assert position(hand=hand, die=die, marina="a", aviary="a").view(0)["prompt"] == prompt


@pytest.mark.parametrize(
    ("hand", "prompt"),
    [
        ("pte", "Place a dinosaur. Your mountains are full, so a Pterodactyl goes in the river."),
        ("rex pte", "Place a dinosaur in an empty pen, or in the river."),
    ],
)
def test_the_prompt_offers_no_mountain_once_all_are_full(hand, prompt):
    full = {"aviary": "one two"}
    match = position(full, hand=hand, die="empty", aviary="a", pack=SMALL_DRAFTOSAURUS)
    assert match.view(0)["prompt"] == prompt


def test_no_view_tells_a_face_down_egg_or_a_rivals_pick():
    def views(eggs, pick):
        match = position({"aviary": "ledge"}, hand="pte rex tri", eggs=eggs, aviary="a")
        match.play(1, pick)
        return [match.view(seat) for seat in (0, 2, None)]

    assert views("rex rex", "place trex river") == views("bra ste", "place pterodactyl ledge")


def test_headlines_keep_the_capitals_of_names():
    game = gamenight.load("draftosaurus", 2, marina="a")
    assert list(
        map(game.headline, ["place trex king", "discard plesiosaur", "swim 2", "stay"])
    ) == [
        "Place the T-Rex",
        "Discard the Plesiosaur",
        "Send 2 Plesiosaurs",
        "Stay",
    ]


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("Pyramid 1", "+2 now: Triceratops to Pyramid 1 (ordered)"),
        ("the river", "+2 now: Triceratops to the river (ordered)"),
    ],
)
def test_a_pen_that_is_named_like_another_place_is_told_apart(name, label, tmp_path):
    pack = renamed_pack(tmp_path, "Well-Ordered Wood", name)
    moves = offered(position(hand="tri", side="winter", pack=pack))
    assert moves["place triceratops ordered"]["label"] == label
    assert len({move["label"] for move in moves.values()}) == len(moves)


def rules_for(pack=None):
    game = gamenight.load("draftosaurus", pack=pack)
    return game.rules_text(game.pack)


def test_the_rules_describe_the_boards_of_the_pack_in_play():
    assert "**Woody Trio** (woodland, cafeteria side) takes up to 3 of any species" in rules_for()
    rules = rules_for(SMALL_DRAFTOSAURUS)
    assert "**Paddock** (grassland, cafeteria side) takes up to 2, all of one species" in rules
    assert "**Pond** scores 4 for each Plesiosaur. A T-Rex opens its bridge from the river" in rules
    assert "Crest (2 for each pen with a T-Rex)" in rules
    assert "\n      10\n    8   9\n  5   6   7\n1   2   3   4\n" in rules
    for shipped in ("Woody Trio", "Island", "Lookout", "Estuary", "Ledge", "stand-ins"):
        assert shipped not in rules


def test_the_rules_say_that_a_pens_points_are_for_the_whole_pen():
    assert "The whole pen scores 2, 4, 8, 12, 18 or 24, by how many it holds." in rules_for()


def test_the_rules_show_a_packs_names_as_they_were_typed(tmp_path):
    rules = rules_for(renamed_pack(tmp_path, "Woody Trio", "*[a](b)* <i> $winter &lt;"))
    assert "<strong>*[a](b)* &lt;i&gt; $winter &amp;lt;</strong>" in MarkdownIt().render(rules)


def test_the_rules_have_no_commands_or_flags():
    assert [
        word for word in ("--set", "--pack", "`look`", "gamenight ") if word in rules_for()
    ] == []
