import re

import numpy as np
import pytest

import gamenight
from tests.games.survival_park.positions import play, position
from tests.helpers import GAMES, SMALL_PARK, history, played


def test_the_public_names():
    assert dir(gamenight) == [
        *["Bot", "Game", "GamenightError", "IllegalMove", "Match", "Result", "Seat"],
        *["bot", "load", "resume"],
    ]
    game = gamenight.load("preppers")
    match = played(game.start())
    things = [game, match, match.seat(0), match.result, gamenight.bot("random")]
    kinds = [gamenight.Game, gamenight.Match, gamenight.Seat, gamenight.Result, gamenight.Bot]
    assert all(map(isinstance, things, kinds))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gamenight.load("prepers"), 'unknown game "prepers". Did you mean "preppers"?'),
        (lambda: gamenight.load(None), "unknown game None. Use"),
        (lambda: gamenight.load("preppers", "3"), 'Preppers is for 2 to 6 players, not "3".'),
        (lambda: gamenight.load("survival-park", 2), "Survival Park is for 1 player, not 2."),
        (
            lambda: gamenight.load("preppers", card=9),
            'unknown option "card". Did you mean "cards"?',
        ),
        (lambda: gamenight.load("preppers", cards=0), "cards: 0 is too small. Use 1 or more."),
        (lambda: gamenight.load("preppers", open_stockpiles=2), "must be true or false, not 2."),
        (lambda: gamenight.load("survival-park", health=13), "health: 13 is too large. Use 12"),
        (lambda: gamenight.load("survival-park", health=True), "must be a whole number, not true"),
        (lambda: gamenight.load("survival-park", difficulty="x"), 'Use "easy", "normal" or "hard"'),
        (lambda: gamenight.load("preppers", pack=SMALL_PARK), "is for survival-park, not preppers"),
        (lambda: gamenight.load("preppers").start("7"), 'the seed is "7". Give a whole number.'),
        (
            lambda: gamenight.load("preppers").start().view(3),
            "no seat 3 in this match. Use 0, 1 or",
        ),
        (lambda: gamenight.load("preppers").start().moves(-1), "there is no seat -1"),
        (lambda: gamenight.bot("gready"), 'unknown bot "gready". Did you mean "greedy"?'),
    ],
)
def test_bad_input_names_the_fault_and_the_fix(call, message):
    with pytest.raises(gamenight.GamenightError, match=re.escape(message)):
        call()


@pytest.mark.parametrize(
    ("seat", "move", "message"),
    [
        (1, "take food 3", "seat 1 has no move to make: the game is waiting for seat 0."),
        (9, "take food 3", "there is no seat 9"),
        (None, "take food 3", "there is no seat None"),
        (0, 85, "unknown move 85. Use a move's name, or its number, from 0 to 84."),
        (0, -1, "unknown move -1. Use"),
        (0, True, "unknown move true. Use"),
        (0, np.True_, "unknown move True. Use"),
        (0, 3.0, "unknown move 3.0. Use"),
        (0, np.array([1, 2]), "unknown move [1 2]. Use"),
        (0, "3", 'unknown move "3".'),
        (0, 84, "cannot be played"),
        (1, 3, "seat 1 has no move to make"),
        (0, ["take"], "unknown move a list. Use"),
    ],
)
def test_a_move_by_the_wrong_seat_or_of_the_wrong_type_is_illegal(seat, move, message):
    with pytest.raises(gamenight.IllegalMove, match=re.escape(message)):
        gamenight.load("preppers").start(1).play(seat, move)


@pytest.mark.parametrize("number", [int, np.int64, np.uint8, np.array])
def test_a_move_is_played_by_its_number_as_by_its_name(number):
    game = gamenight.load("preppers", cards=9)
    by_name, by_number = game.start(1), game.start(1)
    while not by_name.over:
        seat = by_name.waiting[0]
        by_name.play(seat, by_name.moves(seat)[0])
        by_number.play(seat, number(by_number.seat(seat).mask().argmax()))
    assert history(by_number) == history(by_name)


def test_a_finished_match_takes_no_move():
    match = played(gamenight.load("survival-park").start(1))
    assert (match.waiting, match.moves(0)) == ([], [])
    with pytest.raises(gamenight.IllegalMove, match="the game is over"):
        match.play(0, "run")
    with pytest.raises(gamenight.GamenightError, match="has no move to make"):
        gamenight.bot("random").choose(match.seat(0))


def test_a_seat_follows_its_match():
    match = gamenight.load("preppers", 2).start(1)
    seat = match.seat(1)
    assert (seat.index, seat.moves()) == (1, [])
    match.play(0, match.moves(0)[0])
    assert seat.moves() == match.moves(1) != []
    assert seat.view() == match.view(1)


def test_changing_a_view_changes_nothing_else():
    def wreck(value):
        for part in list(value.values() if isinstance(value, dict) else value):
            if isinstance(part, dict | list):
                wreck(part)
        value.clear()

    for name in GAMES:
        match = played(gamenight.load(name).start(1))
        before = repr(match.view(0))
        wreck(match.view(0))
        assert repr(match.view(0)) == before


def test_undo_goes_back_move_by_move_as_far_as_the_last_draw():
    match = position(row=["", "", "", ""], deck=["run"])
    with pytest.raises(gamenight.IllegalMove, match="no move of yours"):
        match.undo(0)
    after_the_draw = play(match, "no-action", draws=[5])
    play(match, "run")
    play(match, "run")
    match.undo(0)
    match.undo(0)
    assert match.view(0) == after_the_draw
    with pytest.raises(gamenight.IllegalMove, match="it led to a draw"):
        match.undo(0)
