"""The Dusk Till Dawn board, and how the count of players and the difficulty change a night."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, NamedTuple, Self, get_args

from pydantic import Field, model_validator

from gamenight.common.text import counted, slug, unknown
from gamenight.games.drop_bears.pack.words import Face, Few
from gamenight.games.drop_bears.rules.terms import PHASES
from gamenight.packs.components import Component
from gamenight.packs.faults import FaultError, key_named
from gamenight.packs.schema import AnySpelling, Draft, Fault, Form, Name, OneOrMore, Whole

MOST_PLAYERS = 4
MOST_CHANGES = 30  # enough for each difficulty at each count of players, twice over
ATTACK_DICE_IN_THE_BOX = 4
_INCOME_PHASES = (1, 5, 9, 13)
_FEWEST_WITH_OUR_TARGET = 3  # the rulebook gives the targets for one and two

DifficultyName = Literal["easy", "normal", "hard"]
DIFFICULTIES: tuple[DifficultyName, ...] = get_args(DifficultyName)
DIFFICULTY_HELP: dict[DifficultyName, str] = {
    "easy": "A forgiving night, with room for mistakes.",
    "normal": "A close night, in which every point counts.",
    "hard": "For a team that has seen the dawn before.",
}

AttackDie = Annotated[
    list[Annotated[Face, AnySpelling]], Field(min_length=1, max_length=20, title="Face")
]
PlayerCounts = Annotated[
    list[Annotated[int, Field(ge=1, le=MOST_PLAYERS), Whole]],
    Field(min_length=1, max_length=MOST_PLAYERS),
    OneOrMore,
]
_ONE_FOR_EACH_INCOME = Field(min_length=4, max_length=4, description="At phases 1, 5, 9 and 13.")
Income = Annotated[list[Few], _ONE_FOR_EACH_INCOME]
IncomeOfOneOrTwo = Annotated[list[Annotated[int, Field(ge=1, le=2), Whole]], _ONE_FOR_EACH_INCOME]
Spawns = Annotated[
    list[Annotated[int, Field(ge=2, le=16), Whole]],
    Field(max_length=8, description="The Bears' phases that add a Bear."),
]
Target = Annotated[int, Field(ge=0, le=99), Whole]


def _check_spawns(spawns: list[int] | None) -> None:
    if odd := [phase for phase in spawns or () if phase % 2]:
        raise FaultError(
            "phase {phase} is the Campers'. Use an even one for {spawns}.",
            "wrong-phase",
            ("spawns",),
            phase=str(odd[0]),
            spawns=key_named("spawns"),
        )


def _phases(income: Sequence[int], spawns: Sequence[int]) -> list[tuple[int, int]]:
    paid = dict(zip(_INCOME_PHASES, income, strict=True))
    return [(paid.get(phase, 0), spawns.count(phase)) for phase in range(1, PHASES + 1)]


class BoardSide(Form):
    """What the board shows for some counts of players, where that is not the usual."""

    players: PlayerCounts
    income: Income | None = None
    spawns: Spawns | None = None

    @model_validator(mode="after")
    def _bears_spawn_in_their_phases(self) -> Self:
        _check_spawns(self.spawns)
        return self


class DuskTillDawnBoard(Component):
    """The Dusk Till Dawn board."""

    income: Income
    spawns: Spawns
    targets: Annotated[
        list[Target],
        Field(min_length=4, max_length=4, description="Survival Points, for 1 to 4 players."),
    ]
    sides: Annotated[
        list[BoardSide],
        Field(max_length=MOST_PLAYERS, description="For counts of players that differ."),
        OneOrMore,
    ] = Field(default_factory=list)

    def phases(self) -> list[tuple[int, int]]:
        """Each phase's income and new Bears, for the counts of players that have no side."""
        return _phases(self.income, self.spawns)

    @model_validator(mode="after")
    def _is_one_board(self) -> Self:
        _check_spawns(self.spawns)
        seen: set[int] = set()
        for at, side in enumerate(self.sides):
            if twice := seen.intersection(side.players):
                raise FaultError(
                    "two sides are for {count}. Take that number out of one.",
                    "repeated-side",
                    ("sides", at, "players"),
                    count=counted(min(twice), "player"),
                )
            seen.update(side.players)
        return self


class Difficulty(Form):
    """What one difficulty changes. It cannot change a number that the rulebook gives."""

    level: Annotated[DifficultyName, AnySpelling, Field(title="Difficulty")]
    players: Annotated[PlayerCounts | None, Field(description="If it is not for all.")] = None
    companion: Annotated[
        Name | None, Field(description="If it is only for one player with this Companion.")
    ] = None
    attack_die: Annotated[AttackDie | None, Field(title="Face")] = None
    bear_dice: Annotated[
        Annotated[int, Field(ge=-3, le=3), Whole] | None,
        Field(description="Added to each Bear's dice, which stay between 1 and 4."),
    ] = None
    escape_sp: Annotated[
        Annotated[int, Field(ge=0, le=3), Whole] | None,
        Field(description="Survival Points that are added to every Escape Cost."),
    ] = None
    income: IncomeOfOneOrTwo | None = None
    spawns: Spawns | None = None
    target: Annotated[Target | None, Field(description="For three or four players.")] = None

    def is_for(self, players: int, companion: str | None) -> bool:
        is_theirs = self.companion is None or slug(self.companion) == slug(companion or "")
        return is_theirs and (self.players is None or players in self.players)

    @model_validator(mode="after")
    def _fits_its_players(self) -> Self:
        _check_spawns(self.spawns)
        if self.companion and set(self.players or [1]) != {1}:
            raise FaultError(
                "a Companion comes only with one player. Remove {companion} or {players}.",
                "clashing-keys",
                ("companion",),
                companion=key_named("companion"),
                players=key_named("players"),
            )
        if self.target is not None and min(self.players or [1]) < _FEWEST_WITH_OUR_TARGET:
            raise FaultError(
                "the rulebook gives the targets for one and two players. "
                "Set {players} to 3 or 4, or remove {target}.",
                "unwanted-key",
                ("target",),
                players=key_named("players"),
                target=key_named("target"),
            )
        return self


class SetUp(NamedTuple):
    """The numbers of one night, once its players, its Companion and its difficulty are known."""

    attack_die: Sequence[Face]
    income: Sequence[int]
    spawns: Sequence[int]
    target: int
    bear_dice: int = 0
    escape_sp: int = 0

    def phases(self) -> list[tuple[int, int]]:
        """Each phase's income, and the Bears that it adds."""
        return _phases(self.income, self.spawns)

    def dice_of(self, printed: int) -> int:
        """How many dice a Bear rolls whose profile shows so many."""
        return max(1, min(printed + self.bear_dice, ATTACK_DICE_IN_THE_BOX))

    def changed_by(self, change: BoardSide | Difficulty) -> Self:
        given = {key: value for key, value in change if key in self._fields and value is not None}
        return self._replace(**given)


def unknown_companions(changes: list[Draft], companions: list[Draft]) -> Iterator[Fault]:
    """A fault for each difficulty that names a Companion which the pack lacks."""
    names = {each["name"].word: each["name"].value for each in companions if each["name"].word}
    for named in (change["companion"] for change in changes):
        if names and named.word and named.word not in names:
            yield named.fault(unknown("Companion", named.value, names.values()), "unknown-name")
