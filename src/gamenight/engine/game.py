"""What is fixed about a game: its players, pack and options."""

from __future__ import annotations

import inspect
import json
from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from gamenight.engine import plain
from gamenight.engine.blame import blaming
from gamenight.engine.chance import RandomChance, seed_or_random
from gamenight.engine.encoding import Encoding
from gamenight.engine.errors import GamenightError
from gamenight.engine.facts import Facts, win_shares
from gamenight.engine.guide import Guide
from gamenight.engine.look import Look, PlainLook
from gamenight.engine.match import Match
from gamenight.engine.record import Result
from gamenight.engine.schema import Form, Pack
from gamenight.engine.score_pad import ScorePad
from gamenight.engine.solving import Solver
from gamenight.engine.state import Heuristic, State, seats_in
from gamenight.engine.view import View, Wording
from gamenight.engine.workshop import Workshop

if TYPE_CHECKING:
    from rich.console import RenderableType

    from gamenight.engine.arrays import Arrays


class Preset(NamedTuple):
    """A set of options that a menu offers by name."""

    name: str
    label: str
    options: dict[str, object]


class Game(ABC):
    """A game with its players, pack and options settled. `start` deals a match of it.

    docs/api.md lists what players of it may use, and docs/own-game.md what a subclass supplies.
    """

    id: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]
    player_counts: ClassVar[range]
    usual_players: ClassVar[int]
    cooperative: ClassVar[bool] = False
    has_perfect_information: ClassVar[bool] = False  # for somebody who forgets nothing
    rules_version: ClassVar[int] = 1
    pack_form: ClassVar[type[Pack]] = Pack
    options_form: ClassVar[type[Form]] = Form
    presets: ClassVar[tuple[Preset, ...]] = ()
    log_paragraphs: ClassVar[frozenset[str]] = frozenset()  # the kinds of event that start one
    score_pad: ClassVar[ScorePad | None] = None
    is_solvable: ClassVar[bool] = False  # then it has a `solver`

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

    @classmethod
    def presets_for(cls, players: int, pack: Pack) -> tuple[Preset, ...]:
        return cls.presets

    @classmethod
    @cache
    def option_schemas(cls) -> dict[str, Any]:
        """An enum's choices, which pydantic lists apart, are put with the option."""
        schema = cls.options_form.model_json_schema()
        apart = {f"#/$defs/{name}": each for name, each in schema.get("$defs", {}).items()}
        return {
            name: apart.get(option.pop("$ref", ""), {}) | option
            for name, option in schema.get("properties", {}).items()
        }

    @classmethod
    def look(cls) -> Look:
        """How a browser shows it. The plain one lists the view and the moves."""
        return PlainLook(cls.usual_players)

    @classmethod
    def workshop(cls) -> Workshop:
        """How its packs are edited and printed. The plain one has the forms, and nothing drawn."""
        return Workshop()

    @cached_property
    def guide(self) -> Guide:
        return Guide(self.heuristic, self.cooperative)

    @cached_property
    def encoding(self) -> Encoding:
        raise GamenightError(f"{self.title} has no tensor. Its author can give it an `encoding`.")

    @classmethod
    def _has_a_tensor(cls) -> bool:
        return cls.encoding is not Game.encoding

    @cached_property
    def arrays(self) -> Arrays:
        from gamenight.engine.arrays import Arrays  # NumPy is slow to import

        return Arrays(self)

    @classmethod
    def blamed(cls) -> AbstractContextManager[None]:
        """An exception in the block is reported as this game's, if it is another package's."""
        return blaming(cls.id, cls.__module__)

    def facts(self) -> Facts:
        """What the lab counts, beyond wins, scores and length."""
        return Facts()

    def solver(self) -> Solver:
        """The same one each time."""
        raise GamenightError(f"{self.title} has no exact solution, so nothing plays it perfectly.")

    def name_moves(self, names: list[str]) -> None:
        """Give every move that could ever be legal its name. Records keep these names."""
        self.move_names = names
        self.move_numbers = {name: move for move, name in enumerate(names)}

    def spelt_out(self, name: str) -> list[str]:
        """Other phrases that a player may type for a move."""
        return []

    @property
    def options(self) -> dict[str, Any]:
        """Every option with its value, defaults included."""
        return self._options.model_dump(mode="json")

    @property
    def move_count(self) -> int:
        """The number of distinct moves."""
        return len(self.move_names)

    @property
    def tensor_parts(self) -> dict[str, tuple[int, ...]]:
        """The name and shape of each part of a seat's tensor, in their order."""
        return {part.name: part.shape for part in self.encoding.parts}

    def start(self, seed: int | None = None) -> Match:
        """Deal a match. With no seed, the deal comes from the system's randomness."""
        return Match(self, RandomChance(seed_or_random(seed)))

    def result(self, state: State) -> Result | None:
        if state.waiting():
            return None
        scores = [state.score(seat) for seat in range(self.players)]
        return Result(scores=scores, winners=seats_in(state.winners()))

    def wins(self, state: State) -> list[float]:
        """For each seat: 0 if unfinished. Rivals split a shared win, and a team all have it."""
        shares = [0.0] * self.players if state.waiting() else win_shares(state, self.players)
        return [float(share > 0) for share in shares] if self.cooperative else shares

    def draw_table(self, view: View) -> RenderableType:
        """What a terminal shows at each turn, made from the view alone."""
        return plain.as_text(plain.lines_of(view))

    def draw_moves(self, view: View) -> RenderableType | None:
        """The moves, numbered from 1 in their order, where a plain list would not do."""
        return None

    def draw_components(self, view: View) -> RenderableType:
        """What a player who leans over for a closer look sees."""
        return self.draw_table(view)

    @classmethod
    def shipped(cls, file: str) -> str:
        """A file from the game's own folder: `pack.toml`, or `rules.md`."""
        with cls.blamed():
            return Path(inspect.getfile(cls)).with_name(file).read_text(encoding="utf-8")

    @classmethod
    def fitted(cls, file: str) -> list[list[float]]:
        """The rows of a file of weights, which `tools/` writes."""
        rows: list[list[float]] = json.loads(cls.shipped(file))
        return rows

    def __copy__(self) -> Self:
        """Play never changes a game, so a copy is the game itself."""
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        """A pickle holds the pack itself, since its file may change or go."""
        from gamenight.engine.registry import Recipe, recipe_for  # which imports this module

        return Recipe.game, (recipe_for(self),)

    def __repr__(self) -> str:
        return f"<Game {self.id}, players={self.players}, options={self.options}>"
