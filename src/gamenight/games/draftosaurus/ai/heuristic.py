"""A sensible way to play Draftosaurus without a search."""

from typing import cast, final

from mypy_extensions import i64

from gamenight.engine.chance import Chance
from gamenight.engine.pieces import empty_row
from gamenight.engine.state import Heuristic, State
from gamenight.games.draftosaurus.ai.evaluation import Outlook
from gamenight.games.draftosaurus.rules.dinosaurs import ALL_SPECIES, NOBODY
from gamenight.games.draftosaurus.rules.marina import NO_BRIDGE
from gamenight.games.draftosaurus.rules.moves import DISCARD
from gamenight.games.draftosaurus.rules.pens import NO_DIE
from gamenight.games.draftosaurus.rules.state import PLACING, DraftosaurusState
from gamenight.games.draftosaurus.rules.zoo import Zoo


@final
class DraftosaurusHeuristic(Heuristic):
    """Leave your own zoo with the best outlook. Discard what your rival would like most."""

    def rate(self, world: State, seat: i64, move: i64, chance: Chance) -> float:
        state = cast(DraftosaurusState, world)
        meant = state.box.moves.every[move]
        if meant.verb == DISCARD:
            return -_best_for_the_rival(state, seat, meant.species)
        outlook = _outlook(state, meant.species)
        return _with_the_best_swims(outlook, state.zoo_after(seat, move))


def _outlook(state: DraftosaurusState, picked: i64) -> Outlook:
    to_come = state.bag.counts[:]
    for hand in state.hands:
        for species in range(i64(ALL_SPECIES)):
            to_come[species] += hand.counts[species]
    if state.step == PLACING:
        to_come[picked] -= 1
    return Outlook(state.zoos, to_come, max(state.turns_left - 1, 0))


def _with_the_best_swims(outlook: Outlook, zoo: Zoo) -> float:
    """What is best for one Plesiosaur is best for all beside it, so all go or none."""
    if zoo.marina.open_bridge == NO_BRIDGE:
        return outlook.worth(zoo)
    staying = zoo.copy()
    staying.marina.swim(0)
    zoo.marina.swim(zoo.marina.beside(zoo.marina.open_bridge))
    return max(_with_the_best_swims(outlook, zoo), _with_the_best_swims(outlook, staying))


def _best_for_the_rival(state: DraftosaurusState, seat: i64, discard: i64) -> float:
    """The rival's best placement from the hand that is passed on, with the die unknown."""
    world, rival = state.copy(), 1 - seat
    world.hands[seat].remove(discard)
    world.step = PLACING
    moves = empty_row()
    world.add_placements(world.zoos[rival], world.hands[seat].kinds(), NO_DIE, moves)
    outlook = _outlook(state, NOBODY)
    best = 0.0
    for place in range(moves.size):
        best = max(best, _with_the_best_swims(outlook, world.zoo_after(rival, moves.at(place))))
    return best
