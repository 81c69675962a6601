import json
import re

import pytest

import gamenight
from gamenight.terminal.choice_matching import meant
from tests.games.draftosaurus.positions import position
from tests.helpers import flat, on_screen, run

BOTH = {"marina": "a", "aviary": "a"}


def first_move(typed, tmp_path):
    """Of a player who has rolled, and holds every species but Brachiosaurus."""
    record = tmp_path / "game.json"
    run("play", "draftosaurus", "--seats", "you,you,you", "--save", record)
    data = json.loads(record.read_text(encoding="utf-8"))
    species = ["trex", "triceratops", "stegosaurus", "spinosaurus", "parasaurolophus"]
    data["set_up"] = [*species * 3, "brachiosaurus", "brachiosaurus", "brachiosaurus", "empty"]
    record.write_text(json.dumps(data), encoding="utf-8")
    ran = run("play", "--resume", record, typed=f"{typed}\n")
    moves = json.loads(record.read_text(encoding="utf-8"))["moves"]
    return moves[0]["move"] if moves else flat(ran.err)


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("2", "place triceratops sameness"),
        ("ste king", "place stegosaurus king"),
        ("tri trio", "place triceratops trio"),
        ("Rex river", "place trex river"),
        ("T-Rex in the Forest of Sameness", "place trex sameness"),
        ("put rex in forest", "place trex sameness"),
        ("forest rex", "place trex sameness"),
        ("tri tri", "place triceratops trio"),
        ("green prairie", "place parasaurolophus love"),
    ],
)
def test_a_move_can_be_typed_in_the_words_on_the_screen(typed, move, tmp_path):
    assert first_move(typed, tmp_path) == move


def test_a_move_that_is_not_allowed_gets_its_reason_in_those_words_too(tmp_path):
    complaint = first_move("pink meadow", tmp_path)
    assert complaint.endswith("there is no Brachiosaurus in your hand. Use one of the 35 on offer.")


def test_a_word_that_fits_a_colour_and_a_place_is_asked_about():
    match = position(hand="bra pte", aviary="b")
    with pytest.raises(gamenight.IllegalMove, match="Say which"):
        meant("pink", match.moves(0), match.game.spelt_out)


def test_the_grid_numbers_every_move_in_order_with_its_points():
    match = position({"pyramid": "rex"}, side="winter", hand="rex tri ple pte", **BOTH)
    view = match.view(0)
    cells = re.findall(r"(\d+)\) ([+-]\d+)", on_screen(match.game, view))
    assert cells == [(str(n), move["label"].split()[0]) for n, move in enumerate(view["moves"], 1)]


def test_the_table_shows_live_scores_and_why_a_pen_is_closed():
    zoos = ({"sameness": "rex rex", "river": "ple"}, {"love": "tri tri"})
    match = position(*zoos, hand="rex ste", die="woodland", **BOTH)
    screen = flat(on_screen(match.game, match.view(0)))
    assert "Player 2 (to your left): 5 points love Tri Tri (5)" in screen
    assert "Forest of Sameness one species: 2 4 8 12 18 24 Rex Rex 4+1" in screen
    assert "Forest of Sameness 1) +4 - Woody Trio 2) +1 3) +0" in screen
    assert "Prairie of Love closed: the die asks for a woodland pen" in screen
    assert "Rex opens the bridge to Estuary." in screen


def test_a_full_year_shows_summers_score_sheet_as_winter_begins():
    out = run("play", "draftosaurus", "--set", "side=year", typed="1\n" * 14).out
    screens = out.split("your turn")[1:]
    assert [at for at, screen in enumerate(screens) if "Score sheet" in screen] == [12]
    assert "Winter, round 1 of 2, turn 1 of 12." in screens[12]
