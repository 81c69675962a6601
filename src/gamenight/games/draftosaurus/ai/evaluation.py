"""The evaluation of an unfinished zoo: its likely score, worked out from odds."""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from gamenight.games.draftosaurus.rules import aviary, pens
from gamenight.games.draftosaurus.rules.aviary import Perch
from gamenight.games.draftosaurus.rules.dinosaurs import (
    LAND_SPECIES,
    NO_DINOSAUR,
    PLESIOSAUR,
    PTERODACTYL,
    Herd,
    has_species,
)
from gamenight.games.draftosaurus.rules.marina import Segment
from gamenight.games.draftosaurus.rules.pens import Pen
from gamenight.games.draftosaurus.rules.zoo import RIVER_POINTS, Zoo

# Fitted for the mean score in games between bots, on the shipped boards.
_PLAIN_PLACEMENT: Final = 2.5  # the points that a placement makes with no plan
_DIE_ALLOWS: Final = 0.6  # how often a given pen is allowed
_CHOICE: Final = 3.0  # the dinosaurs in a usual hand
_FIT_TO_BE_ALONE: Final = 0.4  # the share of dinosaurs that suit a pen for one
_FIT_FOR_A_PYRAMID: Final = 0.6
_PATIENCE: Final = 1.3  # an empty pen for one gains, as a later choice is better informed
_KINGS_DOUBT: Final = 1.1  # the doubt for each of the King's species that a zoo may still get
_ISLANDS_RISK: Final = 0.12  # the risk for each of the Island's species that it may still get
_QUARANTINED: Final = 4.2  # the worth of a dinosaur in quarantine
_HATCHLING: Final = 4.5  # the worth of a dinosaur that has just hatched
_BRIDGE_OPENS: Final = 2.0  # a bridge's odds on one turn, as a multiple of its species' share
_SUREST_BRIDGE: Final = 0.7  # the limit of those odds
_NEW_PEN: Final = 0.6  # how often a dinosaur is the first of its species in its pen
# Plans compete for the same placements, so each counts in part.
_FILLING_UP: Final = 0.8
_PAIRING: Final = 0.65
_NEXT_PERCH: Final = 0.25


@final
class ZooEvaluator:
    """Evaluates zoos, given the turns left and how many of each species are still to come."""

    def __init__(self, zoos: list[Zoo], to_come: vec[i64], turns: i64) -> None:
        self._zoos = zoos
        self._to_come = to_come
        self._turns = turns
        total: i64 = 0
        for count in to_come:
            total += count
        self._total = float(max(total, 1))

    def worth(self, zoo: Zoo) -> float:
        """The likely final score, less what the placements left would make with no plan."""
        total = float(zoo.river.size * RIVER_POINTS) + self._marina(zoo) + self._aviary(zoo)
        for pen in zoo.board.pens:
            total += float(zoo.trex_bonus(pen)) + self._pen(pen, zoo.herds[pen.number], zoo)
        return total

    # Odds

    def _share(self, species: i64) -> float:
        """This species' share of the dinosaurs that are still to come."""
        return float(self._to_come[species]) / self._total

    def _share_of_set(self, wanted: i64) -> float:
        share = 0.0
        for species in range(i64(LAND_SPECIES)):
            if has_species(wanted, species):
                share += self._share(species)
        return share

    def _odds(self, share: float, zoo: Zoo) -> float:
        """The chance that on one turn the hand holds what is wanted, and the die allows it."""
        in_hand = 1.0 - math.pow(max(1.0 - share, 0.0), _CHOICE)
        return in_hand if zoo.aviary.is_free_of_the_die else in_hand * _DIE_ALLOWS

    def _in_time(self, odds: float) -> float:
        """The chance that something with these odds on each turn happens before the end."""
        return 1.0 - math.pow(1.0 - odds, float(self._turns))

    def _expected_gain(self, points: float, share: float, zoo: Zoo) -> float:
        """The expected gain from waiting for one dinosaur that would score these points."""
        return max(points - _PLAIN_PLACEMENT, 0.0) * self._in_time(self._odds(share, zoo))

    def _arrivals(self, species: i64) -> float:
        """How many more of a species a zoo gets on average."""
        return self._share(species) * float(self._turns)

    # Pens

    def _pen(self, pen: Pen, herd: Herd, zoo: Zoo) -> float:
        if isinstance(pen, pens.King | pens.SolitaryIsland | pens.Lookout | pens.Quarantine):
            if herd.size > 0:
                return self._lone_dinosaur(pen, herd.at(0), zoo.census[herd.at(0)], zoo)
            return (
                self._expected_gain(self._best_lone_dinosaur(pen, zoo), _FIT_TO_BE_ALONE, zoo)
                * _PATIENCE
            )
        now = float(zoo.pen_points(pen, self._zoos))
        if isinstance(pen, pens.Love):
            return now + self._singles_in_love(pen, herd, zoo)
        if isinstance(pen, pens.LoversBridge):
            return now + self._singles_on_the_banks(pen, herd, zoo)
        if isinstance(pen, pens.FarBank):
            return now
        return now + self._filling_up(pen, herd, zoo)

    def _best_lone_dinosaur(self, pen: Pen, zoo: Zoo) -> float:
        best = 0.0
        for species in range(i64(LAND_SPECIES)):
            if self._to_come[species]:
                best = max(best, self._lone_dinosaur(pen, species, zoo.census[species] + 1, zoo))
        return best

    def _lone_dinosaur(self, pen: Pen, species: i64, owned: i64, zoo: Zoo) -> float:
        """The worth of a pen for one dinosaur, in a zoo that has `owned` of its species."""
        if isinstance(pen, pens.Quarantine):
            return _QUARANTINED
        value, arrivals = float(pen.values[0]), self._arrivals(species)
        if isinstance(pen, pens.Lookout):
            return value * (float(zoo.right_neighbour(self._zoos).census[species]) + arrivals)
        if isinstance(pen, pens.SolitaryIsland):
            return value / (1.0 + _ISLANDS_RISK * arrivals) if owned == 1 else 0.0
        lead = float(owned - zoo.most_elsewhere(species, self._zoos)) + 0.5
        doubt = _KINGS_DOUBT * arrivals
        return value * (0.5 + 0.5 * lead / (abs(lead) + doubt))

    def _singles_in_love(self, pen: Pen, herd: Herd, zoo: Zoo) -> float:
        """The expected gain from pairing the single dinosaurs in the Prairie of Love."""
        expected, room = 0.0, min(pen.holds - herd.size, self._turns)
        for species in range(i64(LAND_SPECIES)):
            if room > 0 and herd.has(species) and herd.count(species) % 2 == 1:
                expected += self._expected_gain(float(pen.values[0]), self._share(species), zoo)
                room -= 1
        return expected * _PAIRING

    def _singles_on_the_banks(self, pen: Pen, herd: Herd, zoo: Zoo) -> float:
        """The expected gain from pairing the single dinosaurs on the Lovers' Bridge."""
        across, expected = zoo.herds[zoo.board.far_bank], 0.0
        for species in range(i64(LAND_SPECIES)):
            if herd.count(species) != across.count(species):
                expected += self._expected_gain(float(pen.values[0]), self._share(species), zoo)
        return expected * _PAIRING

    def _filling_up(self, pen: Pen, herd: Herd, zoo: Zoo) -> float:
        """What a pen that pays by size may still add, if each chance worth taking is taken."""
        room = min(pen.holds - herd.size, self._turns)
        odds, gains = vec[float]([0.0] * room), vec[float]([0.0] * room)
        for ahead in range(room):
            odds[ahead] = self._odds(self._share_that_fits(pen, herd, ahead), zoo)
            gains[ahead] = float(next_gain(pen, herd.size + ahead)) - _PLAIN_PLACEMENT
        expected = vec[float]([0.0] * (room + 1))
        for _ in range(self._turns):
            for ahead in range(room):
                step = gains[ahead] + expected[ahead + 1] - expected[ahead]
                expected[ahead] += odds[ahead] * max(step, 0.0)
        return expected[0] * _FILLING_UP

    def _share_that_fits(self, pen: Pen, herd: Herd, ahead: i64) -> float:
        """The share of the dinosaurs to come that would fit, after `ahead` more have gone in."""
        fitting: i64 = 0
        for choice in range(pen.choices):
            fitting |= pen.allowed_species(herd, choice)
        now, one_species = self._share_of_set(fitting), 1.0 / float(LAND_SPECIES)
        if ahead == 0:
            return now
        if isinstance(pen, pens.Sameness):
            return one_species if herd.size == 0 else now
        if isinstance(pen, pens.WellOrdered):
            turn = (herd.size + ahead) % 2
            if turn < herd.size:
                return self._share(herd.at(turn))
            return now if herd.size + ahead == 1 else one_species
        if isinstance(pen, pens.Differences):
            return now * max(1.0 - float(ahead) / float(max(LAND_SPECIES - herd.size, 1)), 0.0)
        return _FIT_FOR_A_PYRAMID if isinstance(pen, pens.Pyramid) else now

    # The Marina

    def _marina(self, zoo: Zoo) -> float:
        if zoo.census[PLESIOSAUR] == 0:
            return 0.0
        segments = zoo.marina.segments
        prospects = vec[float]([float(segment.value) for segment in segments])
        odds = vec[float]([self._odds_of_opening(segment) for segment in segments])
        for _ in range(self._turns):
            for number in range(1, len(segments)):
                segment = segments[number]
                step = prospects[number] - prospects[segment.upstream]
                prospects[segment.upstream] += odds[number] * max(step, 0.0)
        total = 0.0
        for number in range(len(segments)):
            total += float(zoo.marina.plesiosaurs[number]) * prospects[number]
        return total

    def _odds_of_opening(self, segment: Segment) -> float:
        """The chance that one turn opens the bridge into a segment."""
        return min(self._share_of_set(segment.bridge_species) * _BRIDGE_OPENS, _SUREST_BRIDGE)

    # The Aviary

    def _aviary(self, zoo: Zoo) -> float:
        total = 0.0 if zoo.aviary.hatchling == NO_DINOSAUR else _HATCHLING
        best_open = 0.0
        for perch in zoo.aviary.perches:
            if zoo.aviary.is_taken(perch):
                total += self._perch(perch, zoo)
            elif zoo.aviary.can_land(perch):
                best_open = max(best_open, self._perch(perch, zoo))
        return total + self._expected_gain(best_open, self._share(PTERODACTYL), zoo) * _NEXT_PERCH

    def _perch(self, perch: Perch, zoo: Zoo) -> float:
        now = float(perch.points(zoo, self._zoos))
        if perch.effect == aviary.NEIGHBOUR:
            return now + float(perch.value) * self._arrivals(PTERODACTYL)
        if perch.effect == aviary.PENS_WITH_SPECIES:
            return now + float(perch.value) * self._arrivals(perch.subject) * _NEW_PEN
        return now


def next_gain(pen: Pen, size: i64) -> i64:
    """What one more dinosaur adds to a pen that pays by size."""
    if isinstance(pen, pens.Pyramid):
        return pen.values[pen.row_of[size]]
    if size == 0:
        return pen.values[0]
    return pen.values[size] - pen.values[size - 1]
