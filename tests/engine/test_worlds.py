"""The worlds that `Seat.sample` deals."""

import pytest

import gamenight
from tests.helpers import GAMES


def played_out(world):
    moves = []
    while not world.over and len(moves) < 60:
        seat = world.waiting[0]
        moves.append(world.moves(seat)[-1])
        world.play(seat, moves[-1])
    return moves, world.view(None)


def without_history(view):
    return {key: value for key, value in view.items() if key not in ("log", "step", "can_undo")}


@pytest.mark.parametrize("name", GAMES)
def test_a_world_looks_to_its_seat_as_the_match_does_and_leaves_it_alone(name):
    match = gamenight.load(name).start(1)
    seat = match.waiting[0]
    before, world = match.view(seat), match.seat(seat).sample(seed=1)
    assert without_history(world.view(seat)) == without_history(before)
    assert (world.waiting, world.result) == (match.waiting, None)
    assert len(world.scores) == match.game.players
    played_out(world)
    assert match.view(seat) == before


def test_a_seed_repeats_a_world_and_another_deals_other_hands():
    seat = gamenight.load("draftosaurus").start(1).seat(0)
    assert played_out(seat.sample(seed=1)) == played_out(seat.sample(seed=1))
    assert seat.sample(seed=1).moves(1) != seat.sample(seed=2).moves(1)


def test_a_copy_of_a_world_makes_the_same_draws_unless_it_has_a_seed():
    world = gamenight.load("preppers").start(1).seat(0).sample(seed=1)
    twin, reseeded = world.copy(), world.copy(seed=2)
    assert played_out(twin) == played_out(world) != played_out(reseeded)


def test_a_world_takes_a_move_by_number_and_refuses_an_illegal_one():
    match = gamenight.load("preppers").start(1)
    seat = match.waiting[0]
    world = match.seat(seat).sample(seed=1)
    before = world.view(seat)
    with pytest.raises(gamenight.IllegalMove, match="cannot be played"):
        world.play(seat, match.game.move_names[-1])
    assert world.view(seat) == before
    world.play(seat, match.game.move_names.index(world.moves(seat)[0]))
    assert seat not in world.waiting
