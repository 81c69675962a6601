"""Which questions "Pass for the rest of the phase" may answer: none that could save a life."""

from typing import Final

from gamenight.games.drop_bears.rules import (
    bears,
    dice,
    events,
    harm,
    phases,
    reactions,
    solo,
    terms,
    turn,
)
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.view.futures import Horizon, could_happen

_CAMPERS_ACT: Final = (
    turn.TakeTurn,
    solo.Program,
    solo.PerformToken,
    phases.BeginTurn,
    phases.CampersPhase,
)
_LIFE_LOST: Final = {events.DIED, events.FAINTED, events.EATEN, events.NEVER_WOKE}


def may_be_waved_off(night: Night) -> bool:
    """Whether the question is an optional one, on which neither a life nor the game can depend."""
    if not isinstance(night.stack[-1], reactions.React | dice.FreeReroll):
        return False
    is_the_last_round = night.phase >= terms.PHASES - 1
    if is_the_last_round and night.points() < night.box.target:
        return False
    decline, horizon = night.box.moves.decline, _end_of_the_danger(night)
    if could_happen(night, decline, horizon, _has_cost_a_life):
        return False
    return not night.sleepers or not any(
        could_happen(night, move, horizon, _has_woken_a_sleeper, all_pass=False)
        for move in night.answers.to_list()
        if move != decline
    )


def _end_of_the_danger(night: Night) -> Horizon:
    """What is under way ends when a Camper acts again, or when the next Bear takes over."""
    a_bear_acts = night.hunt.bear != terms.NOBODY
    stops = (*_CAMPERS_ACT, bears.ActivateBear) if a_bear_acts else _CAMPERS_ACT
    return lambda step: isinstance(step, stops)


def _has_cost_a_life(future: Night) -> bool:
    is_lost = future.ending not in (harm.UNDECIDED, harm.RESCUED)
    return is_lost or any(event.kind in _LIFE_LOST for event in future.events.heard)


def _has_woken_a_sleeper(future: Night) -> bool:
    return any(event.kind == events.WOKE for event in future.events.heard)
