"""The worlds that `Seat.sample` deals."""

import copy
from collections import Counter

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


def hand(match_or_world, seat):
    return Counter(match_or_world.state.hands[seat].to_list())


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


def test_a_world_with_the_seed_of_its_match_knows_no_more_of_the_hands_than_another():
    game = gamenight.load("draftosaurus", 4)

    def dinosaurs_guessed(seed, world_seed):
        """How much of each rival's true hand the world gives to the rival after them."""
        match = game.start(seed)
        world = match.seat(0).sample(world_seed)
        return sum((hand(match, seat) & hand(world, seat + 1)).total() for seat in (1, 2))

    same = sum(dinosaurs_guessed(seed, seed) for seed in range(60))
    other = sum(dinosaurs_guessed(seed, seed + 1000) for seed in range(60))
    assert same < 1.1 * other


@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy])
def test_pythons_copies_of_a_world_are_independent(copied):
    world = gamenight.load("preppers").start(1).seat(0).sample(seed=1)
    before = world.view(None)
    ahead = played_out(copied(world))
    assert world.view(None) == before
    assert played_out(world) == ahead
