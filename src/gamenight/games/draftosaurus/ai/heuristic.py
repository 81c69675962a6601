"""The greedy bot's rating of a move, which needs no search."""

from typing import cast, final

from mypy_extensions import i64

from gamenight.engine.chance import Chance
from gamenight.engine.pieces import empty_row
from gamenight.engine.state import Heuristic, State
from gamenight.games.draftosaurus.ai.evaluation import ZooEvaluator
from gamenight.games.draftosaurus.rules.dinosaurs import ALL_SPECIES, NO_DINOSAUR
from gamenight.games.draftosaurus.rules.marina import NO_BRIDGE
from gamenight.games.draftosaurus.rules.moves import DISCARD
from gamenight.games.draftosaurus.rules.pens import NO_DIE
from gamenight.games.draftosaurus.rules.state import PLACING, DraftosaurusState
from gamenight.games.draftosaurus.rules.zoo import Zoo


@final
class DraftosaurusHeuristic(Heuristic):
    """Rates a move by the likely final score of the zoo that it leaves.

    A discard is rated by how little the rest of the hand offers the rival.
    """

    def rate(self, world: State, seat: i64, move: i64, chance: Chance) -> float:
        state = cast(DraftosaurusState, world)
        meant = state.box.moves.by_number[move]
        if meant.verb == DISCARD:
            return -_best_for_the_rival(state, seat, meant.species)
        evaluator = _evaluator(state, meant.species)
        return _with_the_best_swims(evaluator, state.zoo_after(seat, move))


def _evaluator(state: DraftosaurusState, picked: i64) -> ZooEvaluator:
    """An evaluator for the position after this turn, with the picked dinosaur gone."""
    to_come = state.bag.counts[:]
    for hand in state.hands:
        for species in range(i64(ALL_SPECIES)):
            to_come[species] += hand.counts[species]
    if state.step == PLACING:
        to_come[picked] -= 1
    return ZooEvaluator(state.zoos, to_come, max(state.turns_left - 1, 0))


def _with_the_best_swims(evaluator: ZooEvaluator, zoo: Zoo) -> float:
    """The zoo's worth if each open bridge is used in the best way.

    What is best for one Plesiosaur is best for all beside it, so all go or none.
    """
    if zoo.marina.open_bridge == NO_BRIDGE:
        return evaluator.worth(zoo)
    staying = zoo.copy()
    staying.marina.swim(0)
    zoo.marina.swim(zoo.marina.waiting_at(zoo.marina.open_bridge))
    return max(_with_the_best_swims(evaluator, zoo), _with_the_best_swims(evaluator, staying))


def _best_for_the_rival(state: DraftosaurusState, seat: i64, discard: i64) -> float:
    """The worth of the rival's best placement from the hand passed on, with the die unknown."""
    world, rival = state.copy(), 1 - seat
    world.hands[seat].remove(discard)
    world.step = PLACING
    moves = empty_row()
    world.add_placements(world.zoos[rival], world.hands[seat].kinds(), NO_DIE, moves)
    evaluator = _evaluator(state, NO_DINOSAUR)
    best = 0.0
    for place in range(moves.size):
        best = max(best, _with_the_best_swims(evaluator, world.zoo_after(rival, moves.at(place))))
    return best
