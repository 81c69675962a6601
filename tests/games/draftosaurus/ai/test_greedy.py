import gamenight
from gamenight.engine.pieces import empty_pile
from gamenight.games.draftosaurus.rules.dinosaurs import SPECIES
from tests.games.draftosaurus.positions import play, position
from tests.helpers import state_of


def choices(match):
    return {gamenight.bot("greedy", seed).choose(match.seat(0)) for seed in range(10)}


def test_it_adds_to_a_good_set():
    match = position({"sameness": "tri " * 4, "king": "ste", "island": "par"}, hand="tri ste spi")
    assert choices(match) == {"place triceratops sameness"}


def test_it_starts_a_set_while_there_is_time_and_takes_the_point_when_there_is_not():
    zoo = {"sameness": "ste", "king": "ste", "island": "par", "differences": "tri"}
    assert "place triceratops river" not in choices(position(zoo, hand="tri"))
    assert choices(position(zoo, hand="tri", last_turn=True)) == {"place triceratops river"}


def test_it_keeps_its_island_alone():
    assert all("trex" not in move for move in choices(position({"island": "rex"}, hand="rex tri")))


def test_it_places_the_species_that_moves_its_plesiosaurs_and_sends_them_all():
    match = position({"marina": {"Estuary": 3}}, marina="a")
    (move,) = choices(match)
    assert "stegosaurus" in move
    play(match, move)
    assert choices(match) == {"swim 3"}


def test_at_the_fork_it_waits_for_the_better_branch_while_it_can():
    match = position({"marina": {"Delta": 1}}, marina="b")
    state = state_of(match)
    for pile in (state.bag, *state.hands[1:]):
        while pile.counts[3]:
            pile.remove(3)  # with no Spinosaurus left to come, the Reef is a dead end
    state.passes = 2
    state.undecided = 1
    play(match, "place spinosaurus trio")
    assert choices(match) == {"stay"}
    state_of(match).turns_left = 1
    assert choices(match) == {"swim 1"}


def test_it_lands_a_pterodactyl_on_a_mountain_and_on_the_last_turn_takes_the_points():
    assert "place pterodactyl river" not in choices(position(hand="pte", aviary="a"))
    match = position({"aviary": "ledge low_nest"}, hand="pte", aviary="a", last_turn=True)
    assert choices(match) == {"place pterodactyl summit"}


def test_it_discards_what_its_rival_wants_most():
    rival = {"sameness": "par " * 4, "king": "tri", "island": "bra"}
    match = position({}, rival, players=2)
    play(match, "place trex river")
    assert choices(match) == {"discard parasaurolophus"}


def test_it_swims_on_however_sure_it_is_of_another_chance():
    match = position({"marina": {"Lagoon": 1}}, hand="bra " * 5, marina="a")
    state = state_of(match)
    state.bag, state.passes, state.undecided = empty_pile(SPECIES), 2, 1
    play(match, "place brachiosaurus trio")
    assert choices(match) == {"swim 1"}
