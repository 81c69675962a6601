"""A very quick rating of moves, for playing ahead: the points now, plus weights from tables.

The weights come from self-play. Their rows name a pen's rule and not the pen, so they serve any
pack. Most of their columns are the turns left.
"""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from gamenight.engine.chance import RandomChance
from gamenight.engine.pieces import Row
from gamenight.games.draftosaurus.ai.evaluation import gain_of
from gamenight.games.draftosaurus.rules import pens
from gamenight.games.draftosaurus.rules.dinosaurs import (
    ALL_SPECIES,
    LAND_SPECIES,
    NOBODY,
    PLESIOSAUR,
    PTERODACTYL,
    TREX,
    Herd,
)
from gamenight.games.draftosaurus.rules.moves import SWIM, TO_PEN, TO_PERCH, Move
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
    pens.Island,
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
class Instinct:
    """It looks at one seat's decision at a time, and only at what that seat knows."""

    def __init__(self, unplayed: DraftosaurusState, weights: list[float]) -> None:
        self.weights = vec[float](weights)
        self._pulls, self._pull = vec[float](), 0.0  # only in practice
        self._rules = [
            vec[i64]([i64(_RULES.index(type(pen))) for pen in board.pens])
            for board in unplayed.box.boards
        ]
        self._state = unplayed
        self._zoo = unplayed.zoos[0]
        self._turns: i64 = 0
        self._die: i64 = 0
        self._total = 0.0
        self._pen: i64 = NO_PEN  # the last that was weighed whatever the species
        self._whatever = 0.0
        # By species
        self._supply = vec[i64]([0] * ALL_SPECIES)
        self._sightings = vec[i64]([0] * ALL_SPECIES)
        self._wherever = vec[float]([0.0] * ALL_SPECIES)

    def best(self, state: DraftosaurusState, seat: i64, moves: Row) -> i64:
        self.look(state, seat)
        every, looked_at = state.box.moves.every, i64(0)
        best, highest = moves.at(0), -1e9
        for place in range(moves.size):
            move = every[moves.at(place)]
            self._total = 0.0
            if move.species != NOBODY:
                if not (looked_at >> move.species) & 1:
                    looked_at |= 1 << move.species
                    self._weigh_the_species(move.species)
                    self._wherever[move.species] = self._total
                self._total = self._wherever[move.species]
            self._weigh_the_place(move)
            if self._total > highest:
                best, highest = moves.at(place), self._total
        return best

    def look(self, state: DraftosaurusState, seat: i64) -> None:
        self._state, self._zoo, self._pen = state, state.zoos[seat], NO_PEN
        self._turns = _COLUMN_FOR_TURNS[max(state.turns_left - 1, 0)]
        until_own_roll = (seat - state.roller - 1) % state.box.players
        self._die = min(until_own_roll, 3) + 4 * i64(self._zoo.aviary.is_free_of_the_die)

    def rate(self, number: i64) -> float:
        """A move other than a discard, for the seat last looked at."""
        move = self._state.box.moves.every[number]
        self._total, self._pen = 0.0, NO_PEN
        if move.species != NOBODY:
            self._weigh_the_species(move.species)
        self._weigh_the_place(move)
        return self._total

    def practise(self, moves: Row, chance: RandomChance, pulls: vec[float]) -> i64:
        """Draw a move by its rating. Add to `pulls` how far each weight would make it likelier."""
        ratings = [self.rate(moves.at(place)) for place in range(moves.size)]
        highest = max(ratings)
        odds = [math.exp(rating - highest) for rating in ratings]
        total, drawn = sum(odds), i64(0)
        ticket = total * float(chance.below(_TICKETS)) / _TICKETS - odds[0]
        while ticket >= 0.0 and drawn < moves.size - 1:
            drawn += 1
            ticket -= odds[drawn]
        self._pulls = pulls
        for place in range(moves.size):
            self._pull = float(place == drawn) - odds[place] / total
            if abs(self._pull) > 0.002:
                self.rate(moves.at(place))
        self._pull = 0.0
        return moves.at(drawn)

    def _weigh(self, row: i64, column: i64, times: i64 = 1) -> None:
        self._total += self.weights[row * COLUMNS + column] * float(times)
        if self._pull != 0.0:
            self._pulls[row * COLUMNS + column] += self._pull * float(times)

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
                self._weigh(_SPOILS_THE_ISLAND, self._turns, zoo.board.pens[pen].values[0])
            elif rule == _LOOKOUT and zoo.left_neighbour(state.zoos).herds[pen].has(species):
                self._weigh(_FEEDS_A_LOOKOUT, self._turns)
            elif rule in (_SAMENESS, _WELL_ORDERED) and state.step == PLACING:
                self._weigh_the_denial(species, pen)
        segments = zoo.marina.segments
        for bridge in range(1, i64(len(segments))):
            if segments[bridge].bridge_species == species and zoo.marina.beside(bridge):
                row = _OPENS_A_BRIDGE + self._gain_under(bridge)
                self._weigh(row, self._turns, zoo.marina.beside(bridge))

    def _count_what_is_to_come(self, species: i64) -> None:
        state, seat = self._state, self._zoo.seat
        players, hand = state.box.players, state.hands[seat]
        unplaced = state.box.bag.counts[species] - state.discards.counts[species] - 1
        for zoo in state.zoos:
            unplaced -= zoo.census[species]
        self._supply[species] = _within(unplaced * 4 // max(players, 3), 0, COLUMNS - 1)
        seen: i64 = 0
        holder = seat
        for _ in range(min(hand.size - 1, players)):
            holder = holder - 1 if holder else players - 1
            if has_held(state, seat, holder):
                seen += state.hands[holder].counts[species] - i64(holder == seat)
        self._sightings[species] = _within(seen, 0, 3) + 4 * i64(state.passes >= players - 1)

    def _weigh_the_kings(self, species: i64, pen: i64) -> None:
        zoo = self._zoo
        for other in self._state.zoos:
            if not other.herds[pen].has(species):
                continue
            if other is zoo:
                self._weigh(_HELPS_THE_KING + self._lead_in(species), self._turns)
            else:
                gap = zoo.census[species] - other.census[species]
                self._weigh(_CONTESTS_A_KING + _within(gap + 3, 0, 5), self._turns)

    def _weigh_the_denial(self, species: i64, pen: i64) -> None:
        state, zoo = self._state, self._zoo
        hand, herd = state.hands[zoo.seat], zoo.left_neighbour(state.zoos).herds[pen]
        copies, passed_on = _within(hand.counts[species], 1, 3), min(hand.size - 1, COLUMNS - 1)
        self._weigh(_COPIES_IN_HAND + copies - 1, passed_on)
        if herd.has(species):
            self._weigh(_DENIES_THE_NEXT + min(herd.size, 6) - 1 + 6 * i64(copies > 1), passed_on)

    def _lead_in(self, species: i64) -> i64:
        """From 0 for far behind, through 3 for level after one more, to 5."""
        zoo = self._zoo
        lead = zoo.census[species] + 1 - zoo.most_elsewhere(species, self._state.zoos)
        return _within(lead + 3, 0, 5)

    def _gain_under(self, bridge: i64) -> i64:
        segments = self._zoo.marina.segments
        return _within(segments[bridge].value - segments[segments[bridge].upstream].value, 0, 5)

    # Where it goes

    def _weigh_the_place(self, move: Move) -> None:
        zoo, turns = self._zoo, self._turns
        if move.verb == TO_PEN:
            self._weigh_the_pen(move, zoo)
        elif move.verb == TO_PERCH:
            perch = zoo.aviary.perches[move.number]
            opens_more = i64(perch.bridged_to & ~zoo.aviary.open_mountains != 0)
            self._total += float(perch.points(zoo, self._state.zoos))
            self._weigh(_PERCH + 2 * perch.effect + opens_more, turns)
        elif move.verb == SWIM:
            self._weigh(_SWIM + self._gain_under(zoo.marina.open_bridge), turns, move.number)
        elif move.species == PLESIOSAUR:
            self._weigh(_RIVER + 2 + min(zoo.marina.plesiosaurs[0], 3), turns)
        else:
            self._weigh(_RIVER + i64(move.species == PTERODACTYL), turns)

    def _weigh_the_pen(self, move: Move, zoo: Zoo) -> None:
        species, turns = move.species, self._turns
        pen, herd = zoo.board.pens[move.number], zoo.herds[move.number]
        rule = self._rules[self._state.season][move.number]
        stage = 3 * rule + min(herd.size, 2)
        if self._pen != move.number:  # the legal moves come pen by pen
            before = self._total
            self._weigh_whatever_the_species(pen, herd, rule, stage)
            self._pen, self._whatever = move.number, self._total - before
        else:
            self._total += self._whatever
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

    def _weigh_whatever_the_species(self, pen: Pen, herd: Herd, rule: i64, stage: i64) -> None:
        box, herds, turns = self._state.box, self._zoo.herds, self._turns
        if rule <= _PYRAMID:
            self._total += float(gain_of(pen, herd.size))
        self._weigh(_BY_SIZE + 6 * rule + min(herd.size, 5), turns)
        self._weigh(_BY_THE_DIE + stage, self._die)
        game = i64(box.with_marina) + 2 * i64(box.with_aviary) + 4 * i64(box.with_discards)
        self._weigh(_BY_THE_GAME + stage, game)
        rules, is_early = self._rules[self._state.season], i64(turns > 3)
        for other in range(len(rules)):
            if other != pen.number:
                row = _BY_ANOTHER_PEN + _RULE_COUNT * stage + rules[other]
                self._weigh(row, min(herds[other].size, 3) + 4 * is_early)

    def _situation(self, rule: i64, pen: Pen, herd: Herd, species: i64) -> i64:
        """What decides whether a pen pays its value, from 0 to 5."""
        zoo = self._zoo
        if rule == _KING:
            return self._lead_in(species)
        if rule == _ISLAND:
            return min(zoo.census[species], 1)
        if rule == _LOOKOUT:
            return min(zoo.right_neighbour(self._state.zoos).census[species], 5)
        here = herd.count(species) if herd.has(species) else i64(0)
        if rule == _LOVE:
            singles: i64 = 0
            for space in range(herd.size):
                singles ^= 1 << herd.at(space)
            self._weigh(_BY_SINGLES + 4 * (here & 1) + _how_many(singles, 3), self._turns)
            return 3 * (here & 1) + min(herd.size // 2, 2)
        across = zoo.herds[zoo.board.far_bank if rule == _BRIDGE else self._bridge().number]
        return _within(here - across.count(species) + 1, 0, 2)

    def _bridge(self) -> Pen:
        rules = self._rules[self._state.season]
        pen: i64 = 0
        while rules[pen] != _BRIDGE:
            pen += 1
        return self._zoo.board.pens[pen]


def _within(number: i64, least: i64, most: i64) -> i64:
    return max(least, min(number, most))


def _how_many(species: i64, most: i64) -> i64:
    count: i64 = 0
    while species and count < most:
        species &= species - 1
        count += 1
    return count
