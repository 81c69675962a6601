"""The `greedy` bot's judgement: a rating of each answer to the question at hand."""

from __future__ import annotations

from typing import cast, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of
from gamenight.engine.chance import Chance
from gamenight.engine.state import Heuristic, State
from gamenight.games.drop_bears.ai import power_values
from gamenight.games.drop_bears.ai.evaluation import Worth
from gamenight.games.drop_bears.rules import (
    actions,
    attacks,
    costs,
    dice,
    panic,
    powers,
    reactions,
    solo,
    terms,
    tiles,
    trades,
    turn,
    using,
)
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.effects import flow
from gamenight.games.drop_bears.rules.effects.by_hand import SettleByHand
from gamenight.games.drop_bears.rules.map import DIRECTIONS
from gamenight.games.drop_bears.rules.moments import ANY_TIME
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import NO_TILE


@final
class DropBearsHeuristic(Heuristic):
    """Rates a move by what it gains over doing nothing, in Survival Points."""

    def rate(self, world: State, seat: i64, move: i64, chance: Chance) -> float:
        night = cast(Night, world)
        first, step = night.box.moves, night.stack[-1]
        if move == first.decline or move == numbers.END or move == first.done:
            return 0.0
        worth = Worth(night, night.decider())
        if isinstance(step, solo.Program):
            return _token(worth, step, move)
        if move < terms.ACTION_COUNT:
            return _action(worth, move)
        if isinstance(step, turn.TakeTurn | reactions.React | dice.FreeReroll):
            return _free_action(worth, step, move)
        if isinstance(step, tiles.Walk | tiles.PlaceTile):
            return _way(worth, step, move)
        if first.discard <= move < first.camper:
            return _card_move(worth, step, move)
        return _choice(worth, step, move)


def _action(worth: Worth, action: i64) -> float:
    """Rate an action. Healing takes the whole turn, so it must beat two other actions."""
    return worth.action(action) * (0.7 if action == terms.HEAL else 1.0)


def _card_move(worth: Worth, step: PendingStep, move: i64) -> float:
    """Rate discarding, giving or taking a card. This bot never builds a trade."""
    if isinstance(step, trades.ProposeTrade):
        return -1.0
    box = worth.night.box
    keeping = power_values.keeping(worth, box.powers[box.card_named(move)])
    return keeping if move >= box.moves.take else -keeping


def _free_action(worth: Worth, step: PendingStep, move: i64) -> float:
    """Rate a trade, a re-roll or the use of a power."""
    if move == numbers.TRADE:
        return -99.0
    if numbers.REROLL_D6 <= move < numbers.ESCAPE:
        cost = 0.0 if isinstance(step, dice.FreeReroll) else worth.spending(dice.REROLL_COST)
        return power_values.of_reroll(worth, move) - cost
    moment = step.window.moment if isinstance(step, reactions.React) else ANY_TIME
    involved = step.window.involved if isinstance(step, reactions.React) else moment.campers
    power = powers.power_for(worth.night, worth.camper, move)
    gain = power_values.best_use(worth, power, moment, involved)
    return gain if gain > 0.0 else gain - 99.0  # worse than any action that has to be taken


def _way(worth: Worth, step: PendingStep, move: i64) -> float:
    """Rate a step, or a side on which to place a tile."""
    tile_map, tile = worth.night.map, worth.camper.tile
    if isinstance(step, tiles.PlaceTile):
        return -worth.threat(tile_map.touching(step.next_to, move - numbers.PLACE), 1)
    walk = cast(tiles.Walk, step)
    if move != numbers.EXPLORE:
        nearer = _nearer_a_sleeper(worth, tile_map.beside(tile, move - numbers.GO))
        return worth.step(tile, move - numbers.GO, walk.gait, walk.steps) + nearer
    best = -99.0
    for direction in range(i64(DIRECTIONS)):
        if tile_map.beside(tile, direction) == NO_TILE:
            best = max(best, worth.step(tile, direction, walk.gait, walk.steps))
    return best


def _nearer_a_sleeper(worth: Worth, tile: i64) -> float:
    """A bonus for a step towards unconscious Campers, and above all a Companion."""
    tile_map, total = worth.night.map, 0.0
    for sleeper in worth.night.sleepers:
        gained = tile_map.distance(worth.camper.tile, sleeper.tile) - tile_map.distance(
            tile, sleeper.tile
        )
        total += float(gained) * (1.5 if sleeper.profile.is_companion else 0.2)
    return total


def _token(worth: Worth, program: solo.Program, token: i64) -> float:
    """Rate the next token of a Companion's program."""
    night, camper = worth.night, worth.camper
    if solo.is_ability(token):
        best = -99.0
        is_first = all(not solo.is_ability(planned) for planned in program.tokens)
        for variant in camper.profile.abilities[token - numbers.PLAN_ABILITY]:
            if is_first and powers.can_use(night, camper, variant):
                best = max(best, power_values.best_use(worth, variant, ANY_TIME))
        return best if best > 0.0 else -99.0
    moves_first = terms.SCOUT in program.tokens or terms.RUN in program.tokens
    if moves_first and token >= terms.REST:
        return worth.action(token) + 0.05 if token == terms.REST else 0.01
    if moves_first:
        is_cornered = night.has_bear(camper.tile) and worth.range > 1
        return worth.action(token) if is_cornered else -1.0
    if actions.obstacle(night, camper, token) == actions.POSSIBLE:
        return _action(worth, token)
    return 0.0 if program.tokens else -0.5  # it will be skipped, which does no harm


def _choice(worth: Worth, step: PendingStep, move: i64) -> float:
    """Rate an answer to any of the smaller questions."""
    night, camper, first = worth.night, worth.camper, worth.night.box.moves
    if isinstance(step, attacks.OfferEscape):
        bear = night.bears[night.hunt.bear]
        risk = 0.3 - min(worth.entering_the_unknown(terms.SCOUTING), 0.0)
        return (
            worth.attack(camper, bear)
            - worth.price(bear.profile.escape[move - numbers.ESCAPE])
            - risk
        )
    if isinstance(step, using.ChooseTarget):
        return power_values.of_effects(worth, step.power.effects, step.aim_for(night, move))
    if isinstance(step, flow.ChooseBranch):
        branch = step.effect.then if move == numbers.OPTION else step.effect.otherwise
        return power_values.of_effects(worth, branch, step.aim)
    if isinstance(step, flow.Pick):
        picked = set_of(step.member_named(night, move))
        return step.effect.worth_on(power_values.PowerAppraiser(worth), step.aim, picked)
    if isinstance(step, SettleByHand):
        return -1.0
    if isinstance(step, solo.PerformToken):
        return power_values.best_use(worth, step.variants(night)[move - numbers.OPTION], ANY_TIME)
    if isinstance(step, costs.ChooseCost):
        return -worth.price(step.costs[move - numbers.OPTION])
    if isinstance(step, costs.WoundAnother):
        return -worth.harm(night.camper_named(move), float(step.wounds), 0.0)
    if isinstance(step, tiles.ReorderTiles):
        tile = move - first.tile
        return worth.entering(tile, terms.SCOUTING) + worth.prospects(tile)
    if isinstance(step, panic.ChooseOrigin):
        return -worth.threat(set_of(move - first.tile), 0)
    if isinstance(step, actions.Endeavour):
        return 1.0 if move < first.tile else 0.0  # waking a sleeper comes before the tile's work
    return 1.0  # a Reprieve is taken, and a partner's trade accepted
