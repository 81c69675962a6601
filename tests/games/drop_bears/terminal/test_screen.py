"""The fixed screen, and what `look NAME` shows."""

import random
import re

import pytest

import gamenight
from gamenight.hooks.lines import as_text, rendered
from tests.games.drop_bears.positions import LINE, camper, play, position
from tests.games.drop_bears.random_packs import random_game
from tests.helpers import flat


def lines_of(game, view, width=80, height=19):
    drawn = game.terminal().draw_screen(view, width, height)
    return [line.plain for line in rendered([drawn], 1000)]


def screen(match, *size):
    return "\n".join(lines_of(match.game, match.view(0), *size))


def look(match, name):
    component = match.game.terminal().components(match.view(0))[name]
    return flat(as_text(rendered([component], 80)).plain)


@pytest.mark.parametrize(
    "make_game",
    [
        lambda: gamenight.load("drop-bears", 1),
        lambda: gamenight.load("drop-bears", 4),
        lambda: random_game(3),
    ],
    ids=["solo", "four", "a random pack"],
)
def test_a_night_fits_with_every_move_and_figure_and_so_do_watching_and_the_end(make_game):
    game = make_game()
    match, chooser = game.start(1), random.Random(1)

    def check(view):
        lines = lines_of(game, view, 80, 17)  # a long question leaves only so many
        assert len(lines) <= 17
        assert max(map(len, lines)) <= 80
        wanted = [rf"(?<!\d){n}\) " for n, _ in enumerate(view["moves"], 1)]
        wanted += [rf"@{n} \w" for n, _ in enumerate(view["campers"], 1)]
        wanted += [rf"B{n} \w" for n, _ in enumerate(view["bears"], 1)]
        assert [each for each in wanted if not re.search(each, "\n".join(lines))] == []

    while not match.over:
        seat = match.waiting[0]
        if len(match.steps) % 7 == 1:
            check(match.view(seat if len(match.steps) % 9 else None))
        match.play(seat, chooser.choice(match.moves(seat)))
    check(match.view(0))


def test_the_map_is_framed_on_whoever_acts_and_numbers_the_places_asked_about():
    tiles = {"se": "flat", "se se": "field", "se se se": "lawn", "se se se se": "shed"}
    match = play(position(camper("shed"), tiles=tiles, bears={"brute": "home"}), "scout")
    text = screen(match)
    assert "1)Lawn" in text
    assert "_@1 E35_" in text
    assert "Home" not in text
    assert re.search(r"Cards Away .* B1 Brute reach \d, 2 dice 4 NW", flat(text))
    assert "Home" in screen(match, 140, 40)


def test_a_new_tile_s_possible_places_are_numbered_on_the_map():
    match = play(position(chance="flat"), "scout")
    assert screen(match).count(")?") == len(match.moves(0)) == 6


@pytest.mark.parametrize("height", [12, 19, 40])
def test_a_move_keeps_its_cost_and_its_warning_however_little_room_there_is(height):
    match = position(camper(hr=3, cards="net"), tiles=LINE)
    run = re.search(r"\d\) run .*?panic", flat(screen(match, 80, height)), re.IGNORECASE)
    assert run
    assert "1 AP" in run[0]
    assert ") rest" not in run[0]


def test_an_attack_shows_its_dice_and_marks_a_deadly_move_without_colour():
    victims = camper("flat", wounds=3, sp=1), camper("flat", sp=0)
    bears, dice = {"brute": "home"}, "wound wound"
    match = position(*victims, tiles=LINE, bears=bears, phase=10, chance=dice, empty_stack=True)
    text = flat(screen(play(match, "pass", "pass")))
    assert "Dice: wound (2 wounds), wound (2 wounds)." in text
    assert "!2) pass" in text
    assert "Alpha is sure to die." in text


def test_look_shows_a_card_a_camper_a_bear_a_tile_and_the_whole_map():
    match = position(camper("shed", cards="net"), tiles={"se": "shed"}, bears={"brute": "home"})
    rules = match.view(0)["cards"]["Net"]["rules"]
    assert rules in look(match, "Net")
    assert rules in look(match, "Alpha")
    assert look(match, "B1") == look(match, "Brute")
    assert "Picks: most wounds > highest HR > most SP." in look(match, "Brute")
    assert look(match, "Shed") == "Shed: Endeavour 3 5 for 2 SP and 1 card. On it: Alpha."
    assert all(word in look(match, "Map") for word in ("Home", "Shed", "P backpack"))
