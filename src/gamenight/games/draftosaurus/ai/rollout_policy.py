"""The rollout policy: a very quick rating of moves, by which the search plays ahead.

A rating is the points scored now, plus weights from the tables in `weights.json`, which come from
self-play. The tables' rows go by a pen's rule and not by the pen, so they serve any pack. Most of
their columns stand for the turns left.
"""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from gamenight.engine.chance import RandomChance
from gamenight.engine.pieces import Row
from gamenight.games.draftosaurus.ai.evaluation import next_gain
from gamenight.games.draftosaurus.rules import pens
from gamenight.games.draftosaurus.rules.dinosaurs import (
    ALL_SPECIES,
    LAND_SPECIES,
    NO_DINOSAUR,
    PLESIOSAUR,
    PTERODACTYL,
    TREX,
    Herd,
    has_species,
    only_species,
)
from gamenight.games.draftosaurus.rules.moves import SWIM, TO_PEN, TO_PERCH, DraftMove
from gamenight.games.draftosaurus.rules.pens import NO_PEN, Pen
from gamenight.games.draftosaurus.rules.sampling import has_held
from gamenight.games.draftosaurus.rules.state import PLACING, DraftosaurusState
from gamenight.games.draftosaurus.rules.zoo import Zoo

_RULES: Final = [
    pens.CountedPen,
    pens.Sameness,
    pens.Differences,
    pens.WellOrdered,
    pens.Pyramid,
    pens.Love,
    pens.LoversBridge,
    pens.FarBank,
    pens.King,
    pens.SolitaryIsland,
    pens.Lookout,
    pens.Quarantine,
]
_SAMENESS: Final = 1
_WELL_ORDERED: Final = 3
_PYRAMID: Final = 4  # the last that pays by size
_LOVE: Final = 5
_BRIDGE: Final = 6
_BANK: Final = 7
_KING: Final = 8
_ISLAND: Final = 9
_LOOKOUT: Final = 10
_RULE_COUNT: Final = 12

# The first row of each table. These have some rows for each rule:
_BY_SIZE: Final = 0
_BY_SITUATION: Final = _BY_SIZE + 6 * _RULE_COUNT
_BY_SUPPLY: Final = _BY_SITUATION + 6 * _RULE_COUNT
_BY_SIGHTINGS: Final = _BY_SUPPLY + 6 * _RULE_COUNT
_BY_THE_DIE: Final = _BY_SIGHTINGS + 3 * _RULE_COUNT
_BY_OWNED: Final = _BY_THE_DIE + 3 * _RULE_COUNT
_TREX: Final = _BY_OWNED + 3 * _RULE_COUNT
# These are for a species, wherever it goes:
_SPOILS_THE_ISLAND: Final = _TREX + 2 * _RULE_COUNT
_HELPS_THE_KING: Final = _SPOILS_THE_ISLAND + 1
_CONTESTS_A_KING: Final = _HELPS_THE_KING + 6
_FEEDS_A_LOOKOUT: Final = _CONTESTS_A_KING + 6
_DENIES_THE_NEXT: Final = _FEEDS_A_LOOKOUT + 1
_COPIES_IN_HAND: Final = _DENIES_THE_NEXT + 12
_OPENS_A_BRIDGE: Final = _COPIES_IN_HAND + 3
# And these for the other moves:
_RIVER: Final = _OPENS_A_BRIDGE + 6
_PERCH: Final = _RIVER + 6
_SWIM: Final = _PERCH + 10
# And these for a pen, by what else the zoo and the game hold:
_BY_THE_GAME: Final = _SWIM + 6
_BY_ANOTHER_PEN: Final = _BY_THE_GAME + 3 * _RULE_COUNT
_BY_SINGLES: Final = _BY_ANOTHER_PEN + 3 * _RULE_COUNT * _RULE_COUNT
COLUMNS: Final = 8

_TICKETS: Final = 1 << 30
_COLUMN_FOR_TURNS: Final = vec[i64]([0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 7, 7, 7, 7, 7, 7])


@final
class DraftosaurusPolicy:
    """Rates the moves of one seat at a time, from only what that seat knows."""

    def __init__(self, unplayed: DraftosaurusState, weights: list[float]) -> None:
        self.weights = vec[float](weights)
        self._gradient, self._slope = vec[float](), 0.0  # used only in training
        self._rules = [
            vec[i64]([i64(_RULES.index(type(pen))) for pen in board.pens])
            for board in unplayed.box.boards
        ]
        self._state = unplayed
        self._zoo = unplayed.zoos[0]
        self._turns_column: i64 = 0
        self._die_column: i64 = 0
        self._total = 0.0
        self._rated_pen: i64 = NO_PEN  # the pen that `_pen_rating` belongs to
        self._pen_rating = 0.0
        # These are by species: how many are unplaced, and how many were seen in hands to come.
        self._supply = vec[i64]([0] * ALL_SPECIES)
        self._sightings = vec[i64]([0] * ALL_SPECIES)
        self._species_ratings = vec[float]([0.0] * ALL_SPECIES)

    def best(self, state: DraftosaurusState, seat: i64, moves: Row) -> i64:
        """The move with the highest rating. Each species and each pen is weighed only once."""
        self.focus_on(state, seat)
        every, rated_species = state.box.moves.by_number, i64(0)
        best, highest = moves.at(0), -1e9
        for place in range(moves.size):
            move = every[moves.at(place)]
            self._total = 0.0
            if move.species != NO_DINOSAUR:
                if not has_species(rated_species, move.species):
                    rated_species |= only_species(move.species)
                    self._weigh_the_species(move.species)
                    self._species_ratings[move.species] = self._total
                self._total = self._species_ratings[move.species]
            self._weigh_the_place(move)
            if self._total > highest:
                best, highest = moves.at(place), self._total
        return best

    def focus_on(self, state: DraftosaurusState, seat: i64) -> None:
        """Choose the position and the seat whose moves are rated next."""
        self._state, self._zoo, self._rated_pen = state, state.zoos[seat], NO_PEN
        self._turns_column = _COLUMN_FOR_TURNS[max(state.turns_left - 1, 0)]
        until_own_roll = (seat - state.roller - 1) % state.box.players
        self._die_column = min(until_own_roll, 3) + _offset(4, self._zoo.aviary.is_free_of_the_die)

    def rate(self, number: i64) -> float:
        """The rating of a move other than a discard, for the seat in focus."""
        move = self._state.box.moves.by_number[number]
        self._total, self._rated_pen = 0.0, NO_PEN
        if move.species != NO_DINOSAUR:
            self._weigh_the_species(move.species)
        self._weigh_the_place(move)
        return self._total

    def draw_for_training(self, moves: Row, chance: RandomChance, gradient: vec[float]) -> i64:
        """Draw a move with odds that follow the ratings, and return it.

        This also adds to `gradient` how much each weight would make that move likelier.
        """
        ratings = [self.rate(moves.at(place)) for place in range(moves.size)]
        highest = max(ratings)
        odds = [math.exp(rating - highest) for rating in ratings]
        total, drawn = sum(odds), i64(0)
        ticket = total * float(chance.below(_TICKETS)) / _TICKETS - odds[0]
        while ticket >= 0.0 and drawn < moves.size - 1:
            drawn += 1
            ticket -= odds[drawn]
        self._gradient = gradient
        for place in range(moves.size):
            self._slope = float(place == drawn) - odds[place] / total
            if abs(self._slope) > 0.002:
                self.rate(moves.at(place))
        self._slope = 0.0
        return moves.at(drawn)

    def _weigh(self, row: i64, column: i64, times: i64 = 1) -> None:
        """Add one weight to the rating that is being summed."""
        self._total += self.weights[row * COLUMNS + column] * float(times)
        if self._slope != 0.0:
            self._gradient[row * COLUMNS + column] += self._slope * float(times)

    # A species, wherever it goes

    def _weigh_the_species(self, species: i64) -> None:
        state, zoo = self._state, self._zoo
        if species >= LAND_SPECIES:
            return
        self._count_what_is_to_come(species)
        rules = self._rules[state.season]
        for pen in range(len(rules)):
            rule = rules[pen]
            if rule == _KING:
                self._weigh_the_kings(species, pen)
            elif rule == _ISLAND and zoo.herds[pen].has(species) and zoo.census[species] == 1:
                self._weigh(_SPOILS_THE_ISLAND, self._turns_column, zoo.board.pens[pen].values[0])
            elif rule == _LOOKOUT and zoo.left_neighbour(state.zoos).herds[pen].has(species):
                self._weigh(_FEEDS_A_LOOKOUT, self._turns_column)
            elif rule in (_SAMENESS, _WELL_ORDERED) and state.step == PLACING:
                self._weigh_the_denial(species, pen)
        segments = zoo.marina.segments
        for bridge in range(1, i64(len(segments))):
            if segments[bridge].opens_for(species) and zoo.marina.waiting_at(bridge):
                row = _OPENS_A_BRIDGE + self._gain_under(bridge)
                self._weigh(row, self._turns_column, zoo.marina.waiting_at(bridge))

    def _count_what_is_to_come(self, species: i64) -> None:
        state, seat = self._state, self._zoo.seat
        players, hand = state.box.players, state.hands[seat]
        unplaced = state.box.bag.counts[species] - state.discards.counts[species] - 1
        for zoo in state.zoos:
            unplaced -= zoo.census[species]
        self._supply[species] = _clamped(unplaced * 4 // max(players, 3), 0, COLUMNS - 1)
        seen: i64 = 0
        holder = seat
        for _ in range(min(hand.size - 1, players)):
            holder = holder - 1 if holder else players - 1
            if has_held(state, seat, holder):
                seen += state.hands[holder].counts[species] - i64(holder == seat)
        self._sightings[species] = _clamped(seen, 0, 3) + _offset(4, state.passes >= players - 1)

    def _weigh_the_kings(self, species: i64, pen: i64) -> None:
        zoo = self._zoo
        for other in self._state.zoos:
            if not other.herds[pen].has(species):
                continue
            if other is zoo:
                self._weigh(_HELPS_THE_KING + self._lead_in(species), self._turns_column)
            else:
                gap = zoo.census[species] - other.census[species]
                self._weigh(_CONTESTS_A_KING + _clamped(gap + 3, 0, 5), self._turns_column)

    def _weigh_the_denial(self, species: i64, pen: i64) -> None:
        """Weigh keeping a species from the left neighbour, who is collecting it in this pen."""
        state, zoo = self._state, self._zoo
        hand, herd = state.hands[zoo.seat], zoo.left_neighbour(state.zoos).herds[pen]
        copies, passed_on = _clamped(hand.counts[species], 1, 3), min(hand.size - 1, COLUMNS - 1)
        self._weigh(_COPIES_IN_HAND + copies - 1, passed_on)
        if herd.has(species):
            self._weigh(
                _DENIES_THE_NEXT + min(herd.size, 6) - 1 + _offset(6, copies > 1), passed_on
            )

    def _lead_in(self, species: i64) -> i64:
        """The zoo's lead in a species after one more: 0 is far behind, 3 level, 5 far ahead."""
        zoo = self._zoo
        lead = zoo.census[species] + 1 - zoo.most_elsewhere(species, self._state.zoos)
        return _clamped(lead + 3, 0, 5)

    def _gain_under(self, bridge: i64) -> i64:
        """The points that a Plesiosaur gains by passing a bridge, from 0 to 5."""
        segments = self._zoo.marina.segments
        return _clamped(segments[bridge].value - segments[segments[bridge].upstream].value, 0, 5)

    # Where it goes

    def _weigh_the_place(self, move: DraftMove) -> None:
        zoo, turns = self._zoo, self._turns_column
        if move.verb == TO_PEN:
            self._weigh_the_pen(move, zoo)
        elif move.verb == TO_PERCH:
            perch = zoo.aviary.perches[move.number]
            opens_more = i64(zoo.aviary.would_open_more(perch))
            self._total += float(perch.points(zoo, self._state.zoos))
            self._weigh(_PERCH + 2 * perch.effect + opens_more, turns)
        elif move.verb == SWIM:
            self._weigh(_SWIM + self._gain_under(zoo.marina.open_bridge), turns, move.number)
        elif move.species == PLESIOSAUR:
            self._weigh(_RIVER + 2 + min(zoo.marina.plesiosaurs[0], 3), turns)
        else:
            self._weigh(_RIVER + i64(move.species == PTERODACTYL), turns)

    def _weigh_the_pen(self, move: DraftMove, zoo: Zoo) -> None:
        species, turns = move.species, self._turns_column
        pen, herd = zoo.board.pens[move.number], zoo.herds[move.number]
        rule = self._rules[self._state.season][move.number]
        stage = 3 * rule + min(herd.size, 2)
        if self._rated_pen != move.number:  # the legal moves come pen by pen
            before = self._total
            self._weigh_the_pen_alone(pen, herd, rule, stage)
            self._rated_pen, self._pen_rating = move.number, self._total - before
        else:
            self._total += self._pen_rating
        self._weigh(_BY_SUPPLY + 2 * stage + i64(turns > 4), self._supply[species])
        self._weigh(_BY_SIGHTINGS + stage, self._sightings[species])
        self._weigh(_BY_OWNED + 3 * rule + min(zoo.census[species], 2), turns)
        if species == TREX:
            self._weigh(_TREX + 2 * rule + i64(herd.has(TREX)), turns)
        if rule == _PYRAMID:
            self._weigh(_BY_SITUATION + 6 * rule + min(move.choice, 5), turns)
        elif _PYRAMID < rule <= _LOOKOUT:
            value = (pen if rule != _BANK else self._bridge()).values[0]
            situation = self._situation(rule, pen, herd, species)
            self._weigh(_BY_SITUATION + 6 * rule + situation, turns, value)

    def _weigh_the_pen_alone(self, pen: Pen, herd: Herd, rule: i64, stage: i64) -> None:
        box, herds, turns = self._state.box, self._zoo.herds, self._turns_column
        if rule <= _PYRAMID:
            self._total += float(next_gain(pen, herd.size))
        self._weigh(_BY_SIZE + 6 * rule + min(herd.size, 5), turns)
        self._weigh(_BY_THE_DIE + stage, self._die_column)
        game = (
            _offset(1, box.with_marina)
            + _offset(2, box.with_aviary)
            + _offset(4, box.with_discards)
        )
        self._weigh(_BY_THE_GAME + stage, game)
        rules, is_early = self._rules[self._state.season], turns > 3
        for other in range(len(rules)):
            if other != pen.number:
                row = _BY_ANOTHER_PEN + _RULE_COUNT * stage + rules[other]
                self._weigh(row, min(herds[other].size, 3) + _offset(4, is_early))

    def _situation(self, rule: i64, pen: Pen, herd: Herd, species: i64) -> i64:
        """A number from 0 to 5 that sums up whether the pen is likely to pay its value."""
        zoo = self._zoo
        if rule == _KING:
            return self._lead_in(species)
        if rule == _ISLAND:
            return min(zoo.census[species], 1)
        if rule == _LOOKOUT:
            return min(zoo.right_neighbour(self._state.zoos).census[species], 5)
        here = herd.count(species) if herd.has(species) else i64(0)
        if rule == _LOVE:
            singles: i64 = 0  # the set of species that have a dinosaur with no partner
            for space in range(herd.size):
                singles ^= only_species(herd.at(space))
            completes_a_pair = here % 2 == 1
            self._weigh(
                _BY_SINGLES + _offset(4, completes_a_pair) + _count_species(singles, 3),
                self._turns_column,
            )
            return _offset(3, completes_a_pair) + min(herd.size // 2, 2)
        across = zoo.herds[zoo.board.far_bank if rule == _BRIDGE else self._bridge().number]
        return _clamped(here - across.count(species) + 1, 0, 2)

    def _bridge(self) -> Pen:
        rules = self._rules[self._state.season]
        pen: i64 = 0
        while rules[pen] != _BRIDGE:
            pen += 1
        return self._zoo.board.pens[pen]


def _offset(size: i64, condition: bool) -> i64:
    """How far a condition moves a row or a column along its table."""
    return size if condition else 0


def _clamped(number: i64, least: i64, most: i64) -> i64:
    return max(least, min(number, most))


def _count_species(species: i64, most: i64) -> i64:
    """How many species a set holds, counting no further than `most`."""
    count: i64 = 0
    while species and count < most:
        species &= species - 1  # drops the lowest species
        count += 1
    return count
