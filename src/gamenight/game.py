"""`Game`, the class that each game subclasses, and how one is set up.

The engine plays a `Ruleset`. A `Game` adds what menus show of it, and the table of its hooks.
"""

import inspect
import json
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from operator import index
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, ClassVar, NamedTuple, Self, SupportsIndex, TypeVar

from gamenight.common.errors import GamenightError
from gamenight.common.text import counted, quoted
from gamenight.engine.chance import RandomChance, seed_or_random
from gamenight.engine.match import Match
from gamenight.engine.ruleset import Ruleset
from gamenight.hooks.board import Look, PlainLook
from gamenight.hooks.box import BoxContents
from gamenight.hooks.editor import EditorHooks
from gamenight.hooks.metrics import Metrics
from gamenight.hooks.printing import Printables
from gamenight.hooks.rollout import Guide
from gamenight.hooks.score_pad import ScorePad
from gamenight.hooks.solver import Solver
from gamenight.hooks.terminal import TerminalHooks
from gamenight.packs.direction import right_to_left_texts
from gamenight.packs.loading import check_pack, parse_pack
from gamenight.packs.schema import Form, Pack, as_key
from gamenight.packs.validation import validate


class Preset(NamedTuple):
    """A set of options that a menu offers by name."""

    name: str
    label: str
    options: dict[str, object]


class PresetMenu(NamedTuple):
    """One question that the terminal asks before a game, with a preset for each answer."""

    question: str
    presets: tuple[Preset, ...]


class Hooks(NamedTuple):
    """Where a game keeps each thing that it offers beyond its rules. All are optional.

    Each is a path inside `package`, such as `web.look:ParkLook`, and is imported when first used.
    """

    package: str = ""
    look: str = ""  # a `Look`, for the browser
    terminal: str = ""  # a `TerminalHooks`
    editor: str = ""  # an `EditorHooks`
    printing: str = ""  # a function from a pack to its `Printables`
    score_pad: str = ""  # a `ScorePad`
    # These three are called with the game.
    metrics: str = ""  # gives its `Metrics`, for the lab
    guide: str = ""  # gives its `Guide`, for the search
    solver: str = ""  # gives its `Solver`
    box: str = ""  # not called: the `BoxContents` that its rulebook lists

    def load(self, path: str) -> Any:  # noqa: ANN401
        return resolve_name(f"{self.package}.{path}")


class Game(Ruleset):
    """A game with its players, pack and options settled. `start` deals a match of it.

    docs/api.md lists what players of it may use, and docs/own-game.md what a subclass supplies.
    """

    summary: ClassVar[str]
    player_counts: ClassVar[range]
    usual_players: ClassVar[int]
    has_perfect_information: ClassVar[bool] = False  # for somebody who forgets nothing
    pack_form: ClassVar[type[Pack]] = Pack
    pack_file: ClassVar[str] = "pack.toml"
    options_form: ClassVar[type[Form]] = Form
    presets: ClassVar[tuple[Preset, ...]] = ()
    log_paragraphs: ClassVar[frozenset[str]] = frozenset()  # the kinds of event that start one
    hooks: ClassVar[Hooks] = Hooks()

    def start(self, seed: int | None = None) -> Match[Self]:
        """Deal a match. With no seed, the deal comes from the system's randomness."""
        return Match(self, RandomChance(seed_or_random(seed)))

    @classmethod
    def presets_for(cls, players: int, pack: Pack) -> tuple[Preset, ...]:
        """The presets that a menu offers. Override this if they depend on the players or pack."""
        return cls.presets

    @classmethod
    def menus_for(cls, players: int, pack: Pack) -> tuple[PresetMenu, ...]:
        """The questions before a game, whose answers' options are put together.

        Override this if one list of presets would be too long.
        """
        presets = cls.presets_for(players, pack)
        return (PresetMenu("Which way to play?", presets),) if presets else ()

    @classmethod
    @cache
    def option_schemas(cls) -> dict[str, Any]:
        """The JSON Schema of each option, by name, with an enum's choices written into it."""
        schema = cls.options_form.model_json_schema()
        enums = {f"#/$defs/{name}": each for name, each in schema.get("$defs", {}).items()}
        return {
            name: enums.get(option.pop("$ref", ""), {}) | option
            for name, option in schema.get("properties", {}).items()
        }

    @classmethod
    def shipped(cls, file: str) -> str:
        """The text of a file that comes with the game, by its path from the game's module."""
        return (Path(inspect.getfile(cls)).parent / file).read_text(encoding="utf-8")

    @classmethod
    def shipped_pack_text(cls) -> str:
        """The TOML of the pack that the game comes with."""
        return cls.shipped(cls.pack_file)

    @classmethod
    def rules_text(cls, pack: Pack) -> str:
        """How to play, in Markdown. Override this if the rules quote a pack's numbers."""
        return cls.shipped("rules.md")

    def rules_in_play(self) -> str:
        """The rules that this game follows. Override this if its version or options change them."""
        return self.rules_text(self.pack)

    @classmethod
    def fitted(cls, file: str) -> list[list[float]]:
        """The rows of a shipped file of weights, which a script in `tools/` has fitted."""
        rows: list[list[float]] = json.loads(cls.shipped(file))
        return rows

    # The hooks. A game that names none gets a plain one, where there is such a thing.

    @cached_property
    def right_to_left_texts(self) -> list[str]:
        """The names and other texts in its pack that need their own direction in a sentence."""
        return right_to_left_texts(self.pack)

    @classmethod
    def look(cls) -> Look:
        """How a browser shows the game. The plain look lists the view and the moves."""
        path = cls.hooks.look
        return cls.hooks.load(path)() if path else PlainLook(cls.usual_players)

    @classmethod
    def terminal(cls) -> TerminalHooks:
        path = cls.hooks.terminal
        return cls.hooks.load(path)() if path else TerminalHooks()

    @classmethod
    def editor(cls) -> EditorHooks:
        path = cls.hooks.editor
        return cls.hooks.load(path)() if path else EditorHooks()

    @classmethod
    def box_contents(cls) -> BoxContents | None:
        path = cls.hooks.box
        return cls.hooks.load(path) if path else None

    @classmethod
    def printing(cls) -> Callable[[Pack], Printables] | None:
        path = cls.hooks.printing
        return cls.hooks.load(path) if path else None

    @classmethod
    def score_pad(cls) -> ScorePad | None:
        path = cls.hooks.score_pad
        return cls.hooks.load(path)() if path else None

    def metrics(self) -> Metrics:
        path = self.hooks.metrics
        return self.hooks.load(path)(self) if path else Metrics()

    @cached_property
    def guide(self) -> Guide:
        path = self.hooks.guide
        return self.hooks.load(path)(self) if path else Guide(self.heuristic, self.cooperative)

    @cached_property
    def solver(self) -> Solver:
        if not self.hooks.solver:
            raise GamenightError(
                f"{self.title} has no exact solution, so nothing plays it perfectly."
            )
        solver: Solver = self.hooks.load(self.hooks.solver)(self)
        return solver

    def __repr__(self) -> str:
        return f"<Game {self.id}, players={self.players}, options={self.options}>"


GameT = TypeVar("GameT", bound=Game)


def make_game(
    kind: type[GameT],
    players: object,
    pack: Pack,
    options: Mapping[str, object],
    rules_version: int | None = None,
) -> GameT:
    """Check the players and the options, and set a game up. By default it has the newest rules."""
    if not isinstance(players, SupportsIndex) or index(players) not in kind.player_counts:
        raise GamenightError(f"{kind.title} is for {player_range(kind)}, not {quoted(players)}.")
    chosen = {name: _choice(kind, name, typed) for name, typed in options.items()}
    settled = validate(kind.options_form, chosen, f"{kind.id} options", key="option")
    # The version is set first, so that `__init__` can build the rules that it asks for.
    game = kind.__new__(kind)
    game.rules_version = rules_version or kind.rules_version
    kind.__init__(game, index(players), pack, settled)
    return game


def _choice(kind: type[Game], option: str, typed: object) -> object:
    """A flag or a menu gives text, which pydantic does not match with a choice that is a number."""
    choices = kind.option_schemas().get(as_key(option), {}).get("enum", ())
    return next((c for c in choices if isinstance(typed, str) and str(c) == typed), typed)


def player_range(kind: type[Game]) -> str:
    """How many may play, in words: `1 player`, or `2 to 6 players`."""
    fewest, most = kind.player_counts[0], kind.player_counts[-1]
    return counted(most, "player") if fewest == most else f"{fewest} to {most} players"


@cache
def shipped_pack(kind: type[Game]) -> Pack:
    """The pack that a game comes with."""
    source = f"the shipped pack of {kind.id}"
    return check_pack(kind.pack_form, parse_pack(kind.shipped_pack_text(), source), source)
