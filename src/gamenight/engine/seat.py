"""What a bot is handed: one seat's window on a match, and the worlds that it can imagine."""

from copy import copy, deepcopy
from typing import TYPE_CHECKING, SupportsIndex, cast, final

from mypy_extensions import i64

from gamenight.common.errors import IllegalMove
from gamenight.engine.bit_sets import contains, members_of
from gamenight.engine.chance import WORLD_STREAM, Chance, RandomChance, seed_or_random
from gamenight.engine.history import Step
from gamenight.engine.legality import move_number, seat_number, why_illegal
from gamenight.engine.pieces import Row, empty_row
from gamenight.engine.record import Result
from gamenight.engine.ruleset import Ruleset
from gamenight.engine.state import Heuristic, State
from gamenight.engine.view import View, build_view

if TYPE_CHECKING:
    from gamenight.engine.arrays import Mask, Observation


@final
class MatchState:
    """The true state of a match, and the steps that led to it. A match shares it with its seats.

    Simulations and sampled worlds keep no steps.
    """

    def __init__(self, game: Ruleset, state: State) -> None:
        self.game = game
        self.state = state
        self.steps: list[Step] = []

    def copy(self) -> "MatchState":
        """An independent one. The game and the steps never change, so they are shared."""
        twin = MatchState(self.game, self.state.copy())
        twin.steps = self.steps.copy()
        return twin

    def __deepcopy__(self, memo: object) -> "MatchState":
        return self.copy()


@final
class Seat:
    """What one seat may know of a match, as that match goes on."""

    def __init__(self, match_state: MatchState, index: i64) -> None:
        self._match_state = match_state
        self._legal = empty_row()
        self._index = index
        # Bots ask for this at every move, and compiled code is slow to fetch it from the game.
        self.heuristic: Heuristic = match_state.game.heuristic

    @property
    def index(self) -> int:
        """Which seat this is, counting from 0."""
        return self._index

    @property
    def game(self) -> Ruleset:
        return self._match_state.game

    @property
    def moves_made(self) -> int:
        """How many moves all the seats have made so far."""
        return max(len(self._match_state.steps) - 1, 0)

    def moves(self) -> list[str]:
        """The names of the legal moves; none unless the game is waiting for this seat."""
        names = self._match_state.game.move_names
        return [names[move] for move in sorted(self.legal_moves().to_list())]

    def legal_moves(self) -> Row:
        """The numbers of the legal moves. The next call overwrites the row that this returns."""
        state = self._match_state.state
        self._legal.clear()
        if contains(state.waiting(), self._index):
            state.add_legal_moves(self._index, self._legal)
        return self._legal

    def require_legal(self, move: object) -> i64:
        """The number of a move that is given by name or number. Raises `IllegalMove` if need be.

        This is the one check of legality.
        """
        now = self._match_state
        number = move_number(now.game, move)
        if number is None or self.legal_moves().place_of(number) < 0:
            raise IllegalMove(why_illegal(now.game, now.state, self._index, move, self.moves()))
        return number

    def view(self) -> View:
        """The table as this seat sees it, ready for JSON."""
        now = self._match_state
        return cast(View, build_view(now.game, now.state, now.steps, self._index, self.moves()))

    def tensor(self) -> "Observation":
        """What this seat may know, as the adapters give it."""
        return self._match_state.game.arrays.tensor(self._match_state.state, self._index)

    def mask(self) -> "Mask":
        """For each of the game's moves, 1 if it is legal."""
        return self._match_state.game.arrays.mask(self.legal_moves())

    def sample(self, seed: Chance | SupportsIndex | None = None) -> "World":
        """A world that agrees with all that this seat knows. All the rest is dealt afresh.

        A bot may give its own `Chance` in place of a seed.
        """
        chance, now = _chance_from(seed), self._match_state
        return World(now.game, now.state.sample(self._index, chance), chance)

    def __copy__(self) -> "Seat":
        return deepcopy(self)

    def __reduce__(self) -> tuple[object, ...]:
        """A seat that is copied together with its match follows that match's copy."""
        return Seat, (self._match_state, self._index)


@final
class World:
    """One way that a match might stand, to play ahead in. It has no log, record or undo."""

    def __init__(self, game: Ruleset, state: State, chance: Chance) -> None:
        self.game = game
        self.state = state  # the unchecked core, which our own bots play on directly
        self._chance = chance

    @property
    def waiting(self) -> list[int]:
        """The seats that have a decision to make."""
        return members_of(self.state.waiting())

    @property
    def over(self) -> bool:
        return not self.state.waiting()

    @property
    def result(self) -> Result | None:
        """The scores and the winners; None until the game is over."""
        return self.game.result(self.state)

    @property
    def scores(self) -> list[int]:
        """Each seat's score, as it stands now."""
        return [self.state.score(seat) for seat in range(self.game.players)]

    def seat(self, seat: int) -> Seat:
        """What one seat may know of this world, as it goes on."""
        return Seat(MatchState(self.game, self.state), seat_number(self.game, seat))

    def moves(self, seat: int) -> list[str]:
        """The names of a seat's legal moves; none unless it is waiting."""
        return self.seat(seat).moves()

    def view(self, seat: int | None) -> View:
        """The table as a seat sees it, or with None a spectator. Its log is empty."""
        if seat is None:
            return cast(View, build_view(self.game, self.state, [], None, []))
        return self.seat(seat).view()

    def play(self, seat: int, move: str | SupportsIndex) -> None:
        """Make a move by its name or its number, or raise `IllegalMove` and change nothing."""
        mover = self.seat(seat_number(self.game, seat, IllegalMove))
        self.state.apply(mover.index, mover.require_legal(move), self._chance)

    def copy(self, seed: SupportsIndex | None = None) -> "World":
        """An independent world. It makes the same further draws, unless it is given a seed."""
        chance = copy(self._chance) if seed is None else _chance_from(seed)
        return World(self.game, self.state.copy(), chance)

    def __copy__(self) -> "World":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "World":
        return self.copy()


def _chance_from(seed: Chance | SupportsIndex | None) -> Chance:
    """A world's source of draws. Even with the match's own seed, it repeats none of the deal."""
    return seed if isinstance(seed, Chance) else RandomChance(seed_or_random(seed), WORLD_STREAM)


def true_steps(seat: Seat) -> list[Step]:
    """The steps of a seat's match, secrets included. An adapter replays them, and then samples."""
    return seat._match_state.steps
