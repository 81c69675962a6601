"""Small positions, written with the table's own short names: "rex rex tri"."""

import gamenight
from gamenight.engine.pieces import pile_of
from gamenight.game import shipped_pack
from gamenight.games.draftosaurus.game import Draftosaurus
from gamenight.games.draftosaurus.pack.species import species_meant
from gamenight.games.draftosaurus.rules.dinosaurs import SPECIES
from gamenight.games.draftosaurus.rules.pens import DIE_FACES
from gamenight.games.draftosaurus.score_pad.zoo_reader import ZooReader
from gamenight.packs.schema import Draft
from tests.helpers import state_of

EACH_ONCE = "rex tri ste spi par bra"


def numbers(dinosaurs):
    return [SPECIES.index(species_meant(word)) for word in dinosaurs.split()]


def typed(zoo):
    """As a table file has it."""
    return {key: part.split() if isinstance(part, str) else part for key, part in zoo.items()}


def position(*zoos, hand=EACH_ONCE, die=None, eggs="", players=3, last_turn=False, **options):
    """Everybody holds the same hand. Seat 0 has rolled, unless a face of the die is to bind it."""
    match = gamenight.load("draftosaurus", players, **options).start(1)
    state = state_of(match)
    hand = numbers(hand)
    state.hands = [
        pile_of(SPECIES, [hand.count(species) for species in range(len(SPECIES))])
        for _ in range(players)
    ]
    for zoo, parts in zip(state.zoos, zoos, strict=False):
        reader = ZooReader(zoo, match.game.printed, 0, ())
        reader.fill(Draft(typed(parts)))
        assert reader.faults == []
        zoo.aviary.hatchling = -1
    for nth, egg in enumerate(numbers(eggs)):
        state.zoos[0].aviary.eggs[nth] = egg
    if last_turn:
        state.turns_left = 1
    if die:
        bind(match, die)
    return match


def bind(match, face):
    state_of(match).die = DIE_FACES.index(face)
    state_of(match).roller = 1


def play(match, move):
    """Seat 0 makes a move, while those waiting with it use the river. Returns its view."""
    others = [seat for seat in match.waiting if seat != 0]
    match.play(0, move)
    for seat in others:
        moves = match.moves(seat)
        match.play(seat, next((move for move in moves if move.endswith(" river")), moves[-1]))
    return match.view(0)


def places(match, dinosaur, seat=0):
    """Where a dinosaur may go."""
    start = f"place {species_meant(dinosaur)} "
    return {move.removeprefix(start) for move in match.moves(seat) if move.startswith(start)}


def takers(match, place):
    """The dinosaurs that may go to a place."""
    return " ".join(word for word in EACH_ONCE.split() if place in places(match, word))


def scored(*zoos, **boards):
    zoos = [typed(zoo) for zoo in (*zoos, {}, {})[: max(len(zoos), 2)]]
    return Draftosaurus.score_pad().score({**boards, "zoos": zoos}, "t", shipped_pack(Draftosaurus))


def score(*zoos, **boards):
    """The first zoo's."""
    return scored(*zoos, **boards)["scores"][0]
