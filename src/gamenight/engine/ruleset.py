"""All that the engine needs to know of a game. `gamenight.game.Game` adds the rest."""

from __future__ import annotations

from abc import ABC, abstractmethod
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

from gamenight.common.errors import GamenightError
from gamenight.engine.bit_sets import members_of
from gamenight.engine.encoding import Encoding
from gamenight.engine.record import Result
from gamenight.engine.state import Heuristic, State
from gamenight.engine.wording import Wording
from gamenight.packs.schema import Form, Pack

if TYPE_CHECKING:
    from gamenight.engine.arrays import Arrays


class Ruleset(ABC):
    """One game's rules, with its players, pack and options settled. Play never changes it."""

    id: ClassVar[str]
    title: ClassVar[str]
    cooperative: ClassVar[bool] = False
    # On the class this is the newest version. On an object it is the version that it follows,
    # which is older in a game that was opened from an old record. It is set before `__init__`.
    rules_version: int = 1

    # Each game's __init__ sets these.
    unplayed: State
    wording: Wording[Any]
    heuristic: Heuristic
    longest_game: int  # in moves; a game that can circle for ever is given up here
    seats_have_secrets: bool  # from one another
    most_outcomes: int  # the kinds of piece in its largest pile

    @abstractmethod
    def __init__(self, players: int, pack: Pack, options: Form) -> None:
        self.players = players
        self.pack = pack
        self._options = options
        self.move_names: list[str] = []
        self.move_numbers: dict[str, int] = {}

    @property
    def options(self) -> dict[str, Any]:
        """Every option with its value, defaults included."""
        return self._options.model_dump(mode="json")

    # Moves

    def name_moves(self, names: list[str]) -> None:
        """Give every move that could ever be legal its name. Records keep these names."""
        self.move_names = names
        self.move_numbers = {name: move for move, name in enumerate(names)}

    @property
    def move_count(self) -> int:
        """The number of distinct moves."""
        return len(self.move_names)

    def headline(self, name: str) -> str:
        """A move in two or three words, which a hint or a review shows before its label."""
        words = name.replace("-", " ")
        return words[:1].upper() + words[1:]

    def spelt_out(self, name: str) -> list[str]:
        """Other phrases that a player may type for a move."""
        return []

    # Positions

    def check_position(self, state: State) -> None:  # noqa: B027
        """Called after each move of a match. Another package's game is given a check on loading."""

    def result(self, state: State) -> Result | None:
        """The scores and the winners, or None if the game is not over."""
        if state.waiting():
            return None
        scores = [state.score(seat) for seat in range(self.players)]
        return Result(scores=scores, winners=members_of(state.winners()))

    def wins(self, state: State) -> list[float]:
        """Each seat's share of the win. Rivals split a shared win, and a team all have it."""
        shares = [0.0] * self.players if state.waiting() else win_shares(state, self.players)
        return [float(share > 0) for share in shares] if self.cooperative else shares

    # Tensors

    @cached_property
    def encoding(self) -> Encoding:
        """How a seat's knowledge becomes a tensor. A game that has one overrides this."""
        raise GamenightError(f"{self.title} has no tensor. Its author can give it an `encoding`.")

    @classmethod
    def has_encoding(cls) -> bool:
        return cls.encoding is not Ruleset.encoding

    @property
    def tensor_parts(self) -> dict[str, tuple[int, ...]]:
        """The name and shape of each part of a seat's tensor, in their order."""
        return {part.name: part.shape for part in self.encoding.parts}

    @cached_property
    def arrays(self) -> Arrays:
        from gamenight.engine.arrays import Arrays  # NumPy is slow to import

        return Arrays(self)

    def __copy__(self) -> Self:
        """Play never changes a game, so a copy is the game itself."""
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


def win_shares(state: State, players: int) -> list[float]:
    """Each rival's part of the win in a finished game."""
    winners = members_of(state.winners())
    return [1 / len(winners) if seat in winners else 0.0 for seat in range(players)]
