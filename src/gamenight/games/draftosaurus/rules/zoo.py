"""One player's zoo, and the scoring of a table of them."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of
from gamenight.engine.pieces import Row
from gamenight.games.draftosaurus.rules.aviary import Aviary, Perch
from gamenight.games.draftosaurus.rules.dinosaurs import (
    ALL_SPECIES,
    LAND_SPECIES,
    NO_DINOSAUR,
    NO_HERD,
    PLESIOSAUR,
    PTERODACTYL,
    TREX,
    Herd,
    on_land,
)
from gamenight.games.draftosaurus.rules.marina import RIVER, Marina
from gamenight.games.draftosaurus.rules.pens import NO_PEN, Pen, ZooBoard

RIVER_POINTS: Final = 1
TREX_BONUS: Final = 1

_BATCH_OF_MOVES: Final = 10 * LAND_SPECIES  # so many fit in the bits of one integer


def _opening(species: i64, faces: i64) -> i64:
    """Pack the species that a space lets in, and the faces of the die that allow it, together."""
    return faces << ALL_SPECIES | species


def _let_in(opening: i64, offered: i64, die: i64) -> i64:
    """The set of offered species that an opening lets in under this face of the die."""
    fits_die = (opening >> (ALL_SPECIES + die)) & 1
    return on_land(offered & opening) * fits_die  # a branch here is often mispredicted


@final
class Zoo:
    """One player's pens, river, Marina and Aviary, with the dinosaurs in them."""

    def __init__(
        self,
        seat: i64,
        board: ZooBoard,
        herds: list[Herd],
        openings: vec[i64],
        river: Herd,
        census: vec[i64],
        marina: Marina,
        aviary: Aviary,
    ) -> None:
        self.seat = seat
        self.board = board
        self.herds = herds
        # An `_opening` for each choice of pen and space, so that listing moves asks no pen.
        self.openings = openings
        self.river = river  # without its Plesiosaurs, which the Marina counts
        self.census = census  # how many the zoo has of each species, not counting Eggs
        self.marina = marina
        self.aviary = aviary

    # Placing

    def put_in_pen(self, species: i64, pen: Pen, choice: i64) -> None:
        self.set_herd(pen, pen.herd_with(self.herds[pen.number], species, choice))
        self.census[species] += 1

    def set_herd(self, pen: Pen, herd: Herd) -> None:
        """Replace a pen's herd, and work out again what the pen lets in."""
        self.herds[pen.number] = herd
        faces = pen.faces_that_fit(herd)
        for choice in range(pen.choices):
            self.openings[pen.first_choice + choice] = _opening(
                pen.allowed_species(herd, choice), faces
            )

    def add_moves_to_pens(self, offered: i64, die: i64, first: i64, moves: Row) -> None:
        """Add a move for each offered species and each pen that takes it and fits the die.

        `first` is the number of the board's first move.
        """
        legal: i64 = 0  # a bit for each move from `first` on: adding them in bulk is quicker
        width: i64 = 0
        for opening in self.openings:
            legal |= _let_in(opening, offered, die) << width
            width += LAND_SPECIES
            if width == _BATCH_OF_MOVES:
                moves.add_each(legal, first)
                first, legal, width = first + width, 0, 0
        moves.add_each(legal, first)

    def put_in_river(self, species: i64) -> None:
        if species == PLESIOSAUR:
            self.put_in_marina(RIVER, 1)
        else:
            self.river = self.river.plus(species, self.river.size)
            self.census[species] += 1

    def put_in_marina(self, segment: i64, plesiosaurs: i64) -> None:
        self.marina.plesiosaurs[segment] += plesiosaurs
        self.census[PLESIOSAUR] += plesiosaurs

    def put_on_perch(self, perch: Perch) -> None:
        self.aviary.land(perch)
        self.census[PTERODACTYL] += 1

    def quarantined(self) -> i64:
        """The species in the Quarantine Zone, or `NO_DINOSAUR`."""
        if self.board.quarantine == NO_PEN:
            return NO_DINOSAUR
        return self.herds[self.board.quarantine].at(0)

    def empty_the_quarantine(self) -> None:
        self.census[self.quarantined()] -= 1
        self.set_herd(self.board.pens[self.board.quarantine], NO_HERD)

    # Scoring. `zoos` is the whole table, in seat order.

    def score(self, zoos: list["Zoo"]) -> i64:
        total = self.river.size * RIVER_POINTS + self.marina.points()
        for pen in self.board.pens:
            total += self.pen_points(pen, zoos) + self.trex_bonus(pen)
        return total + self.aviary.points(self, zoos)

    def pen_points(self, pen: Pen, zoos: list["Zoo"]) -> i64:
        herd = self.herds[pen.number]
        if herd.size == 0:
            return 0
        return pen.points(herd, self, zoos)

    def trex_bonus(self, pen: Pen) -> i64:
        if self.herds[pen.number].has(TREX):
            return TREX_BONUS
        return 0

    def pens_with(self, species: i64) -> i64:
        """How many pens hold this species."""
        pens: i64 = 0
        for herd in self.herds:
            if herd.has(species):
                pens += 1
        return pens

    def most_elsewhere(self, species: i64, zoos: list["Zoo"]) -> i64:
        """The most of a species that any other zoo has."""
        most: i64 = 0
        for other in zoos:
            if other.seat != self.seat:
                most = max(most, other.census[species])
        return most

    def left_neighbour(self, zoos: list["Zoo"]) -> "Zoo":
        return zoos[(self.seat + 1) % len(zoos)]

    def right_neighbour(self, zoos: list["Zoo"]) -> "Zoo":
        return zoos[self.seat - 1]

    def copy(self) -> "Zoo":
        return Zoo(
            self.seat,
            self.board,
            self.herds.copy(),
            self.openings[:],
            self.river,
            self.census[:],
            self.marina.copy(),
            self.aviary.copy(),
        )


def empty_zoo(seat: i64, board: ZooBoard, marina: Marina, aviary: Aviary) -> Zoo:
    herds, openings = [NO_HERD] * len(board.pens), vec[i64]([0] * board.choices)
    zoo = Zoo(seat, board, herds, openings, NO_HERD, vec[i64]([0] * ALL_SPECIES), marina, aviary)
    for pen in board.pens:
        zoo.set_herd(pen, NO_HERD)
    return zoo


def total_score(seasons: list[list[Zoo]], seat: i64) -> i64:
    """A seat's score over all the seasons. Each season is a list of zoos."""
    total: i64 = 0
    for zoos in seasons:
        total += zoos[seat].score(zoos)
    return total


def total_trex(seasons: list[list[Zoo]], seat: i64) -> i64:
    total: i64 = 0
    for zoos in seasons:
        total += zoos[seat].census[TREX]
    return total


def winners_of(seasons: list[list[Zoo]]) -> i64:
    """The set of seats with the highest score, and among those the fewest T-Rex."""
    best, fewest = total_score(seasons, 0), total_trex(seasons, 0)
    seats = set_of(0)
    for seat in range(1, i64(len(seasons[0]))):
        score, trex = total_score(seasons, seat), total_trex(seasons, seat)
        if score > best or (score == best and trex < fewest):
            best, fewest, seats = score, trex, 0
        if score == best and trex == fewest:
            seats |= set_of(seat)
    return seats
