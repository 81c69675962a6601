"""What is fixed about a game: its players, pack and options."""

from __future__ import annotations

import json
import sys
from abc import ABC, abstractmethod
from functools import cached_property
from importlib import resources
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from gamenight.engine.chance import RandomChance, seed_or_random
from gamenight.engine.errors import GamenightError
from gamenight.engine.facts import Facts
from gamenight.engine.guide import Guide
from gamenight.engine.look import Look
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


class Preset(NamedTuple):
    """A set of options that a menu offers by name."""

    name: str
    label: str
    options: dict[str, object]


class Game(ABC):
    """A game with its players, pack and options settled. `start` deals a match of it.

    Public: `id`, `title`, `players`, `options`, `move_count`, `longest_game` and `start`.
    The rest is private: it is what each game supplies to the engine.
    """

    id: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]
    player_counts: ClassVar[range]
    usual_players: ClassVar[int]
    cooperative: ClassVar[bool] = False
    rules_version: ClassVar[int] = 1
    pack_form: ClassVar[type[Pack]]
    options_form: ClassVar[type[Form]]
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
    def option_schemas(cls) -> dict[str, Any]:
        return dict(cls.options_form.model_json_schema().get("properties", {}))

    @classmethod
    def look(cls) -> Look:
        """How a browser shows it. The plain one is a list of moves."""
        return Look()

    @classmethod
    def workshop(cls) -> Workshop:
        """How its packs are edited and printed. The plain one has the forms, and nothing drawn."""
        return Workshop()

    @cached_property
    def guide(self) -> Guide:
        return Guide(self.heuristic, self.cooperative)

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
        return self._options.model_dump()

    @property
    def move_count(self) -> int:
        """The number of distinct moves."""
        return len(self.move_names)

    def start(self, seed: int | None = None) -> Match:
        """Deal a match. With no seed, the deal comes from the system's randomness."""
        return Match(self, RandomChance(seed_or_random(seed)))

    def result(self, state: State) -> Result | None:
        if state.waiting():
            return None
        scores = [state.score(seat) for seat in range(self.players)]
        return Result(scores=scores, winners=seats_in(state.winners()))

    @abstractmethod
    def draw_table(self, view: View) -> RenderableType:
        """What a terminal shows at each turn, made from the view alone."""

    def draw_moves(self, view: View) -> RenderableType | None:
        """The moves, numbered from 1 in their order, where a plain list would not do."""
        return None

    @abstractmethod
    def draw_components(self, view: View) -> RenderableType:
        """What a player who leans over for a closer look sees."""

    @classmethod
    def shipped(cls, file: str) -> str:
        """A file from the game's own folder: `pack.toml`, or `rules.md`."""
        folder = resources.files(sys.modules[cls.__module__].__package__ or cls.__module__)
        return folder.joinpath(file).read_text(encoding="utf-8")

    @classmethod
    def fitted(cls, file: str) -> list[list[float]]:
        """The rows of a file of weights, which `tools/` writes."""
        rows: list[list[float]] = json.loads(cls.shipped(file))
        return rows

    def __repr__(self) -> str:
        return f"<Game {self.id}, players={self.players}, options={self.options}>"
