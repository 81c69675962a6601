"""The fixed screen, and what `look NAME` shows."""

import random
import re

import pytest

import gamenight
from gamenight.hooks.lines import as_text, rendered
from tests.games.draftosaurus.positions import position
from tests.helpers import flat


def lines_of(game, view, width=80, height=19):
    drawn = game.terminal().draw_screen(view, width, height)
    return [line.plain for line in rendered([drawn], 1000)]


def screen(match, *size):
    return lines_of(match.game, match.view(0), *size)


def look(match, name):
    component = match.game.terminal().components(match.view(0))[name]
    return flat(as_text(rendered([component], 80)).plain)


@pytest.mark.parametrize(("players", "face"), [(2, "b"), (5, "a"), (5, "b")])
def test_each_turn_of_a_year_fits_with_every_move_and_so_do_watching_and_the_end(players, face):
    game = gamenight.load("draftosaurus", players, side="year", marina=face, aviary=face)
    match, chooser = game.start(players), random.Random(1)

    def check(view):
        lines = lines_of(game, view)
        assert len(lines) <= 19
        assert max(map(len, lines)) <= 80
        numbers = re.findall(r"(?<![(\d+])(\d+)\) ", "\n".join(lines))
        assert sorted(map(int, numbers)) == list(range(1, len(view["moves"]) + 1))

    while not match.over:
        seat = match.waiting[0]
        if seat == 0:
            check(match.view(0))
        if len(match.steps) % 20 == 0:
            check(match.view(None))
        match.play(seat, chooser.choice(match.moves(seat)))
    check(match.view(0))
    total = next(line for line in lines_of(game, match.view(0)) if "Total" in line)
    assert total.split()[-players:] == [str(score) for score in match.view(0)["scores"]]


def test_a_move_s_number_and_points_lie_in_its_pen_s_row_and_its_species_column():
    match = position({"sameness": "tri tri"}, hand="rex tri tri")
    lines = screen(match)
    heading = next(line for line in lines if line.startswith("Your zoo"))
    row = next(line for line in lines if line.startswith("Forest of Sameness"))
    number = match.moves(0).index("place triceratops sameness") + 1
    assert row[heading.index("Tri×2") :].strip() == f"{number}) +4"


def test_a_closed_pen_says_why_and_rivals_are_summed_up_by_species():
    match = position({}, {"trio": "rex rex", "river": "ste"}, hand="rex", die="woodland")
    text = flat("\n".join(screen(match)))
    assert "Player 2 (left) 2 pts Rex×2 Ste" in text
    assert "Solitary Island the die asks for a woodland pen" in text


def test_a_species_that_would_open_a_bridge_is_marked():
    match = position({"river": "ple"}, hand="rex tri", marina="a")
    text = flat("\n".join(screen(match)))
    assert "Rex* Tri " in text
    assert "* Opens a bridge: Rex to Estuary." in text


def test_a_larger_screen_shows_the_rivals_pens():
    match = position({}, {"differences": "bra rex"}, marina="b", aviary="b")
    assert "Bra Rex" not in "\n".join(screen(match))
    assert "Bra Rex" in "\n".join(screen(match, 140, 40))


def test_look_shows_a_rival_s_zoo_a_pen_and_a_species():
    match = position({}, {"trio": "rex rex ste"})
    assert "Woody Trio 7 for exactly 3 Rex Rex Ste 7+1" in look(match, "Player 2")
    assert "Scores: 7 for exactly 3 You empty Player 2 Rex Rex Ste 7+1" in look(match, "Woody Trio")
    assert "Player 2 2 in the zoo" in look(match, "T-Rex")
