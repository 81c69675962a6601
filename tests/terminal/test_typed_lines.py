"""What can be typed at a keyboard: several answers on a line, `look NAME`, and Tab."""

import random

import pytest

import gamenight
from gamenight.common.errors import IllegalMove
from gamenight.hooks.lines import as_text, rendered
from gamenight.terminal.completion import completions
from gamenight.terminal.display import Turn
from gamenight.terminal.looking import look_at
from gamenight.terminal.move_line import MoveLine
from tests.games.drop_bears.positions import position
from tests.helpers import flat, run


def night_at(is_wanted):
    """The first position of some solo nights that a test can use."""
    game, chance = gamenight.load("drop-bears", 1), random.Random(0)
    for seed in range(20):
        match = game.start(seed)
        while not match.over:
            if is_wanted(match.view(0)):
                return match
            match.play(0, chance.choice(match.moves(0)))
    raise AssertionError("no such position came up")


def scouting(is_wanted):
    return night_at(lambda v: "scout" in v["ways"] and is_wanted(list(v["ways"]["scout"]["moves"])))


def programming():
    return night_at(lambda view: view["question"]["kind"] == "program")


def park():
    return gamenight.load("survival-park").start(3)


def played(match, typed):
    before = len(match.steps)
    assert MoveLine(match, 0, {0}).play(typed) == []
    return [step.move for step in match.steps[before:]]


def refusal(match, typed):
    before = match.history()
    with pytest.raises(IllegalMove) as error:
        MoveLine(match, 0, {0}).play(typed)
    assert match.history() == before
    return str(error.value)


def offered(match, typed):
    turn, line = Turn("", match.view(0), 0), MoveLine(match, 0, {0})
    return [typed[: each.start] + each.text for each in completions(match.game, turn, line, typed)]


def looked_at(match, typed):
    return flat(as_text(rendered([look_at(match.game, match.view(0), typed)], 80)).plain)


def test_a_direction_after_scout_places_the_new_tile():
    assert played(scouting(lambda ways: ways == ["explore"]), "scout n") == ["scout", "place n"]


def test_a_direction_after_scout_steps_onto_a_known_tile():
    match = scouting(lambda ways: len(ways) > 1)
    step = next(iter(match.view(0)["ways"]["scout"]["moves"]))
    assert played(match, f"scout {step.removeprefix('go ')}") == ["scout", step]


def test_a_step_that_is_taken_unasked_may_still_be_typed():
    assert played(scouting(lambda ways: ways == ["explore"]), "scout explore north") == [
        "scout",
        "place n",
    ]


@pytest.mark.parametrize("typed", ["scout n", "scout north", "scout go n", "scout, n", "run n sw"])
def test_north_is_not_short_for_north_east(typed):
    assert '"go n" cannot be played' in refusal(position(tiles={"ne": "flat"}), typed)


def test_north_is_not_short_for_a_side_or_for_a_step_that_is_taken_unasked():
    match = position(tiles={"n": "flat", "nw": "lawn"})
    assert '"place n" cannot be played' in refusal(match, "scout explore n")
    match = position(tiles={"ne": "flat"}, empty_stack=True)
    assert '"go ne" is the only choice' in refusal(match, "scout n")


def test_a_direction_by_itself_is_whole_but_a_letter_still_shortens_other_moves():
    match = position(tiles={"se": "flat"})
    assert played(match, "s") == ["scout"]
    assert '"go s" cannot be played' in refusal(match, "s")
    assert played(match, "southe") == ["go se"]


def test_a_run_s_first_step_may_be_typed_though_it_is_the_only_one():
    assert played(position(chance="flat"), "run explore ne") == ["run", "place ne"]
    tiles = {"n": "flat", "n n": "field", "n ne": "lawn"}
    assert played(position(tiles=tiles, empty_stack=True), "run n") == ["run"]
    assert played(position(tiles=tiles, empty_stack=True), "run n ne") == ["run", "go ne"]


@pytest.mark.parametrize("typed", ["rest, search, done", "rest search done", "res,sea,done,"])
def test_a_whole_program_goes_on_one_line(typed):
    match = programming()
    assert played(match, typed) == ["rest", "search", "done"]


def test_a_bad_part_is_named_and_nothing_is_played():
    assert refusal(programming(), "rest, serch, done") == (
        'nothing was played. After "rest", unknown move "serch". Did you mean "search"?'
    )


def test_a_bad_side_is_refused_before_the_tile_is_drawn():
    assert '"up"' in refusal(scouting(lambda ways: ways == ["explore"]), "scout up")


def test_no_action_is_typed_ahead_of_a_draw():
    match = scouting(lambda ways: ways == ["explore"])
    assert 'is drawn, rolled or shown, so "rest" must wait' in refusal(match, "scout n, rest")
    assert '"run" must wait' in refusal(park(), "no-action discard 1, run")


def test_a_line_does_not_run_on_into_another_characters_turn():
    match = night_at(lambda view: any(move["name"] == "end" for move in view["moves"]))
    assert '"rest" must wait' in refusal(match, "end, rest")


def test_only_the_first_part_may_be_a_number():
    assert "from a list that is not shown" in refusal(park(), "1, 2")
    assert played(park(), "1, hide") == ["run card 1", "hide"]


def test_two_moves_need_a_comma():
    assert "put a comma" in refusal(park(), "run card 1 hide")


def test_a_flood_of_parts_is_refused():
    assert "too long" in refusal(programming(), "rest, " * 50)


def test_a_pipe_still_gives_one_answer_to_a_line(tmp_path):
    typed = "run card 1, hide\nlook lagoon\n"
    ran = run("play", "survival-park", "--seed", 3, "--save", tmp_path / "g", typed=typed)
    assert ("move 2" in ran.out, ran.err.count("Unknown move")) == (False, 2)


def test_tab_offers_the_moves_that_are_legal_at_that_part_of_the_line():
    assert offered(park(), "") == park().moves(0)
    assert offered(park(), "run ") == ["run card 1", "run card 2"]
    assert offered(park(), "run card 1, h") == ["run card 1, hide"]
    assert offered(park(), "no-action discard 1, ") == []
    assert "scout place n" in offered(scouting(lambda ways: ways == ["explore"]), "scout ")


def test_tab_offers_commands_and_the_names_of_components():
    assert offered(park(), "lo") == ["look", "log"]
    assert offered(park(), "look fern") == ["look Fern Valley"]


def test_look_shows_one_component_or_one_move():
    match = gamenight.load("preppers").start(1)
    assert looked_at(match, "zombie").startswith("Zombie Apocalypse Weapons ×3, Vehicles ×3")
    assert "You hold none. It counts ×4 in The Long Drought" in looked_at(match, "water")
    assert match.view(0)["moves"][1]["label"] in looked_at(match, "2")
    assert "Tyrannosaurus 4 - Drive" in looked_at(park(), "card 7")


@pytest.mark.parametrize("typed", ["zombi apocalipse", "zombee"])
def test_look_suggests_a_name_for_a_misspelling(typed):
    with pytest.raises(IllegalMove, match='Did you mean "Zombie Apocalypse"'):
        looked_at(gamenight.load("preppers").start(1), typed)
