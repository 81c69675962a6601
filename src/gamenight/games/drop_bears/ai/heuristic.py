"""The `greedy` bot's judgement: a rating of each answer to the question at hand."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of
from gamenight.engine.chance import Chance
from gamenight.engine.state import Heuristic, State
from gamenight.games.drop_bears.ai import card_values, power_values, roll_values, threats, trading
from gamenight.games.drop_bears.ai.evaluation import Worth
from gamenight.games.drop_bears.ai.lore import Lore, needs_a_person
from gamenight.games.drop_bears.ai.power_values import PowerAppraiser
from gamenight.games.drop_bears.rules import (
    actions,
    attacks,
    bears,
    cards,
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
from gamenight.games.drop_bears.rules.components import Power
from gamenight.games.drop_bears.rules.effects import flow
from gamenight.games.drop_bears.rules.effects.by_hand import SettleByHand
from gamenight.games.drop_bears.rules.effects.cards import MoveCard
from gamenight.games.drop_bears.rules.effects.dice import ChooseDie, ChooseNumber
from gamenight.games.drop_bears.rules.effects.movement import PushBear
from gamenight.games.drop_bears.rules.map import DIRECTIONS
from gamenight.games.drop_bears.rules.moments import ANY_TIME, Moment
from gamenight.games.drop_bears.rules.state import Night
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import EVERYBODY, NO_TILE
from gamenight.hooks.rollout import RULED_OUT

_TOO_DEAR: Final = -99.0  # worse than any action that has to be taken
_PASSED_ON: Final = 99.0  # a wording goes round the table, so that any person there gets it
_NEXT_TO_NOTHING: Final = 0.005


@final
class DropBearsHeuristic(Heuristic):
    """Rates a move by what it gains over doing nothing, in Survival Points."""

    def __init__(self) -> None:
        self._lore: Lore | None = None

    def worth_in(self, night: Night) -> Worth:
        """The prices of a position, for the Camper who decides."""
        lore = self._lore
        if lore is None or lore.box is not night.box:
            lore = self._lore = Lore(night.box)
        return Worth(lore, night, night.decider())

    def rate(self, world: State, seat: i64, move: i64, chance: Chance) -> float:
        return rating(self.worth_in(cast(Night, world)), move)


def rating(worth: Worth, move: i64) -> float:
    first, step = worth.night.box.moves, worth.night.stack[-1]
    if move == first.decline and isinstance(step, SettleByHand | bears.SettlePriority):
        return _PASSED_ON
    if move == first.decline or move == numbers.END:
        return 0.0
    if isinstance(step, trades.ProposeTrade):
        return 1.0 if trading.is_a_step_of_the_best(worth, step, move) else RULED_OUT
    if move == first.done:
        return 0.0
    if isinstance(step, SettleByHand):
        return RULED_OUT  # a bot cannot read the wording
    if isinstance(step, solo.Program):
        return _token(worth, step, move)
    if isinstance(step, actions.FreeAction):
        return PowerAppraiser(worth).action(worth.camper, move)
    if move < terms.ACTION_COUNT:
        return _action(worth, move)
    if isinstance(step, turn.TakeTurn | reactions.React | dice.FreeReroll):
        return _free_action(worth, step, move)
    if isinstance(step, tiles.Walk | tiles.PlaceTile):
        return _way(worth, step, move)
    if first.discard <= move < first.camper:
        return _card_move(worth, step, move)
    return _choice(worth, step, move)


def follows_a_wording(night: Night, move: i64) -> bool:
    """Whether a move starts, pays for or is a part of something that is settled by hand."""
    step, first = night.stack[-1], night.box.moves
    if isinstance(step, attacks.OfferEscape) and move != first.decline:
        return (
            night.bears[night.hunt.bear].profile.escape[move - numbers.ESCAPE].by_hand is not None
        )
    if move == numbers.ABILITY or first.play <= move < first.discard:
        return needs_a_person(powers.power_for(night, night.decider(), move))
    return any(isinstance(each, SettleByHand | bears.SettlePriority) for each in night.stack)


def _action(worth: Worth, action: i64) -> float:
    """Rate an action. One that takes the whole turn must beat two others."""
    if action == terms.SEARCH and cards.room_for(worth.night, worth.camper) == 0:
        return max(worth.card - card_values.least_held(worth, worth.camper), 0.0)
    is_long = actions.cost_for(worth.night, worth.camper, action) > 1
    return worth.action(action) * (0.7 if is_long else 1.0)


def _card_move(worth: Worth, step: PendingStep, move: i64) -> float:
    """Rate discarding, giving or taking a card."""
    night, camper, card = worth.night, worth.camper, worth.night.box.card_named(move)
    if isinstance(step, MoveCard):
        return step.worth_of(PowerAppraiser(worth), card)
    if isinstance(step, cards.GiveCard):
        return trading.gain_of(worth, camper, night.campers[step.to], [card], [])
    held = card_values.holding(worth, camper, card)
    if isinstance(step, cards.DiscardCard):
        return worth.card - held if step.is_optional else -held  # to make room for a draw
    return held


def _free_action(worth: Worth, step: PendingStep, move: i64) -> float:
    """Rate a trade, a re-roll or the use of a power."""
    night, camper = worth.night, worth.camper
    if move == numbers.TRADE:
        gain = trading.best_gain(worth, camper)
        return _first(worth, gain) if gain > 0.0 else RULED_OUT
    if numbers.REROLL_D6 <= move < numbers.ESCAPE:
        gain = roll_values.of_reroll(PowerAppraiser(worth), worth, move)
        if gain < _NEXT_TO_NOTHING:
            return RULED_OUT
        is_free = isinstance(step, dice.FreeReroll)
        return gain if is_free else gain - worth.spending(reactions.reroll_cost(night, camper))
    power = powers.power_for(night, camper, move)
    if isinstance(step, reactions.React):
        return _use(worth, power, step.window.moment, step.window.involved)
    gain = _use(worth, power, ANY_TIME, EVERYBODY)
    prepares = gain > 0.0 and worth.lore.purposes[power.number].prepares
    return _first(worth, gain) if prepares else gain


def _first(worth: Worth, gain: float) -> float:
    """A rating for a free action that puts it ahead of the actions, after which it is too late."""
    best = 0.0
    for action in range(i64(terms.ACTION_COUNT)):
        best = max(best, worth.paid_action(action, worth.night.turn.ap))
    return gain + best


def _use(worth: Worth, power: Power, moment: Moment, involved: i64) -> float:
    """Rate using a power on its best target."""
    if needs_a_person(power):
        return RULED_OUT
    gain = power_values.best_gain(worth, power, moment, involved)
    if gain < _NEXT_TO_NOTHING:
        return RULED_OUT
    gain -= power_values.price_of_using(worth, power)
    return gain if gain > 0.0 else gain + _TOO_DEAR


def _way(worth: Worth, step: PendingStep, move: i64) -> float:
    """Rate a step, or a side on which to place a tile."""
    tile_map, tile = worth.night.map, worth.camper.tile
    if isinstance(step, tiles.PlaceTile):
        return -worth.threat(tile_map.touching(step.next_to, move - numbers.PLACE), 1)
    walk = cast(tiles.Walk, step)
    steps = walk.steps if walk.heading is None else i64(1)  # a heading limits the later steps
    if move != numbers.EXPLORE:
        nearer = _nearer_a_sleeper(worth, tile_map.beside(tile, move - numbers.GO))
        return worth.step(tile, move - numbers.GO, walk.gait, steps) + nearer
    best = -99.0
    for direction in range(i64(DIRECTIONS)):
        if tile_map.beside(tile, direction) == NO_TILE:
            best = max(best, worth.step(tile, direction, walk.gait, steps))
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
    moves_first = terms.SCOUT in program.tokens or terms.RUN in program.tokens
    if solo.is_ability(token):
        return _ability_token(worth, program, token, moves_first)
    if moves_first and token >= terms.REST:
        return worth.action(token) + 0.05 if token == terms.REST else 0.01
    if moves_first:
        is_cornered = night.has_bear(camper.tile) and worth.range > 1
        return worth.action(token) if is_cornered else -1.0
    if actions.obstacle(night, camper, token) == actions.POSSIBLE:
        return _action(worth, token)
    return 0.0 if program.tokens else -0.5  # it will be skipped, which does no harm


def _ability_token(worth: Worth, program: solo.Program, token: i64, moves_first: bool) -> float:
    """An ability is judged where the Companion stands. So one is laid, and before any move."""
    camper, best = worth.camper, RULED_OUT
    if moves_first or any(solo.is_ability(planned) for planned in program.tokens):
        return best
    for variant in camper.profile.abilities[token - numbers.PLAN_ABILITY]:
        if powers.can_use(worth.night, camper, variant):
            best = max(best, _use(worth, variant, ANY_TIME, EVERYBODY))
    # If a Bear is near, running away may be the better answer to it.
    is_safe = best > 0.0 and worth.threat(set_of(camper.tile), 0) == 0.0
    return _first(worth, best) if is_safe else best


def _choice(worth: Worth, step: PendingStep, move: i64) -> float:
    """Rate an answer to any of the smaller questions that the rules ask."""
    night, camper, first = worth.night, worth.camper, worth.night.box.moves
    if isinstance(step, attacks.OfferEscape):
        cost = night.bears[night.hunt.bear].profile.escape[move - numbers.ESCAPE]
        if cost.by_hand is not None:
            return RULED_OUT
        return threats.attack_at_hand(worth, camper) - worth.escaping(cost)
    if isinstance(step, costs.ChooseCost):
        cost = step.costs[move - numbers.OPTION]
        return -worth.price(cost) if cost.by_hand is None else RULED_OUT
    if isinstance(step, costs.WoundAnother):
        return -worth.suffering(night.camper_named(move), float(step.wounds), 0.0)
    if isinstance(step, solo.PerformToken):
        return _use(worth, step.variants(night)[move - numbers.OPTION], ANY_TIME, EVERYBODY)
    if isinstance(step, trades.ChoosePartner):
        return trading.best_deal(worth, camper, night.camper_named(move)).gain
    if isinstance(step, trades.AnswerTrade):
        return trading.accepting(worth, step)
    if isinstance(step, bears.SettlePriority):
        return -threats.attack_on(worth, night.campers_on(set_of(night.camper_named(move).tile)))
    if isinstance(step, panic.Steer):
        return worth.forced_move(move - numbers.GO, terms.PANICKING, step.steps)
    if isinstance(step, panic.ChooseOrigin):
        return -worth.threat(set_of(move - first.tile), 0)
    if isinstance(step, actions.Endeavour):
        is_waking = move < first.tile
        return worth.waking(night.box.profiles[move - first.wake]) if is_waking else 0.0
    return _choice_in_an_effect(worth, step, move)


def _choice_in_an_effect(worth: Worth, step: PendingStep, move: i64) -> float:
    night, first, appraiser = worth.night, worth.night.box.moves, PowerAppraiser(worth)
    if isinstance(step, using.ChooseTarget):
        return power_values.of_effects(worth, step.power.effects, step.aim_for(night, move))
    if isinstance(step, flow.ChooseBranch):
        return power_values.of_effects(worth, step.branch(move), step.aim)
    if isinstance(step, flow.Pick):
        return step.effect.worth_on(appraiser, step.aim, set_of(step.member_named(night, move)))
    if isinstance(step, PushBear):
        return threats.moving_a_bear(worth, step.bear, move - first.tile)
    if isinstance(step, ChooseDie):
        return appraiser.dice_lying(step.roll_after(night, move))
    if isinstance(step, ChooseNumber):
        roll = night.roll
        return appraiser.dice_lying(roll.with_face(0, move - numbers.NUMBER, roll.rerolled))
    if isinstance(step, tiles.ReorderTiles):
        tile = move - first.tile
        return worth.entering(tile, terms.SCOUTING) + worth.prospects(tile)
    return 1.0  # a Reprieve is taken
