"""What a Drop Bears pack holds, and the game's options."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from gamenight.common.text import counted, quoted, slug, unknown
from gamenight.games.drop_bears.pack.board import (
    ATTACK_DICE_IN_THE_BOX,
    DIFFICULTIES,
    MOST_CHANGES,
    MOST_PLAYERS,
    AttackDie,
    Difficulty,
    DifficultyName,
    DuskTillDawnBoard,
    SetUp,
    unknown_companions,
)
from gamenight.games.drop_bears.pack.conditions import When
from gamenight.games.drop_bears.pack.effects.base import EffectForm, Effects, walk
from gamenight.games.drop_bears.pack.powers import (
    BearAbility,
    BearDrop,
    HappensTo,
    PowerForm,
    Prices,
    PrintedPower,
    needs_an_answer,
)
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.timings import ANSWERS, TIMING_WORDS
from gamenight.games.drop_bears.pack.warnings import (
    IN_THE_BOX,
    counts_unlike_the_box,
    warnings_about_powers,
)
from gamenight.games.drop_bears.pack.words import CardType, Few, PriorityName, Several, Switch
from gamenight.games.drop_bears.rules.cards import INVENTORY_LIMIT, OPENING_HAND
from gamenight.games.drop_bears.rules.moves import MOST_OPTIONS
from gamenight.packs.components import Component
from gamenight.packs.faults import (
    ChoiceNames,
    FaultError,
    SyntaxHint,
    choice_named,
    key_named,
)
from gamenight.packs.schema import (
    AnySpelling,
    Draft,
    Fault,
    Form,
    Name,
    OneOrMore,
    Pack,
    Place,
    Prose,
    Whole,
    repeated,
)

MOST_OF_A_KIND = 60  # of tiles, card designs, and so on: a set of them is one machine word
FEWEST_TILES = 7  # Base Camp, and room to scatter in every direction
NOT_FOR_A_COMPANION = ("gain-ap", "allow-repeat", "give")  # effects

Flavour = Annotated[Prose | None, Field(description="A line of flavour.")]
Icons = Annotated[int, Field(ge=0, le=4), Whole]


class HeldPower(PrintedPower, Component):
    """What a Utility card and a combination have in common."""

    text: Flavour = None
    discard: Annotated[
        bool, Field(strict=True, description="After use. A passive one is always kept.")
    ] = True
    uses: Annotated[Several | None, Field(description="In a round, if it is kept.")] = None
    charges: Annotated[Several | None, Field(description="It is kept for so many uses.")] = None
    automatic: Annotated[
        Switch | None, Field(description="It goes off by itself, and is kept.")
    ] = None

    @property
    def is_kept(self) -> bool:
        """Whether it stays in its holder's hand after a use."""
        return not self.discard or self.timing == "passive" or bool(self.charges or self.automatic)

    def uses_a_round(self) -> int:
        """How often it can be used in a round, or 0 for any number."""
        is_limited = self.is_kept and not (self.charges or self.automatic or self.is_by_hand)
        return (self.uses or int(is_limited)) if self.is_kept else 0

    def scope(self) -> Scope:
        return replace(super().scope(), is_discarded=not self.is_kept)

    @model_validator(mode="after")
    def _is_kept_for_its_uses(self) -> Self:
        if self.automatic and not self.is_an_answer():
            raise needs_an_answer("automatic")
        if not self.is_kept and (self.uses or 1) > 1:
            raise FaultError(
                "{uses} is for what is kept. {fix}, or remove it.",
                "unwanted-key",
                ("uses",),
                uses=key_named("uses"),
                fix=SyntaxHint("Add discard = false", "Keep the card after use"),
            )
        return self


if TYPE_CHECKING:
    SideTiming = str
else:
    SideTiming = Literal[("passive", *ANSWERS)]


class SideEffect(Form):
    """Something more that a card does by itself while it is held, apart from being played."""

    timing: Annotated[SideTiming, AnySpelling] = "passive"
    happens_to: HappensTo = None
    when: When | None = None
    effects: Effects

    def as_a_power(self, name: str) -> HeldPower:
        """The same as a kept card of its own, which is passive or goes off by itself."""
        is_automatic = self.timing != "passive"
        return HeldPower.model_construct(name=name, automatic=is_automatic, **dict(self))

    def scope(self) -> Scope:
        return self.as_a_power("").scope()

    @model_validator(mode="after")
    def _effects_fit(self) -> Self:
        power = self.as_a_power("")
        if self.happens_to and not power.is_an_answer():
            raise needs_an_answer("happens_to")
        if self.happens_to:
            self.happens_to.check_as_concerned(self.scope())
        power.check_effects()
        return self


class UtilityCard(HeldPower):
    """One design of Utility card."""

    type: Annotated[CardType, AnySpelling]
    copies: Annotated[
        int, Field(ge=0, le=20, description="0 leaves it out of the deck."), Whole
    ] = 1
    also: Annotated[
        list[SideEffect],
        Field(max_length=3, description="What else it does by itself while it is held."),
        OneOrMore,
    ] = Field(default_factory=list)

    def side_effects(self) -> list[HeldPower]:
        return [each.as_a_power(self.name) for each in self.also]

    @model_validator(mode="after")
    def _works_alone_or_combined(self) -> Self:
        if self.type == "combination" and self.effects:
            raise FaultError(
                "this type works only combined. Move its effects to a combination.",
                "unwanted-key",
                ("effects",),
            )
        if self.type != "combination":
            self.need_something_to_do()
        return self

    def all_effects(self) -> list[EffectForm]:
        """A part of a combination does nothing alone, whatever its wording."""
        return [] if self.type == "combination" else super().all_effects()


class Combination(HeldPower):
    """Cards that one Camper plays together."""

    parts: Annotated[list[Name], Field(min_length=2, max_length=INVENTORY_LIMIT)]

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        self.need_something_to_do()
        return self


class Ability(PrintedPower):
    """An ability of a Camper, or one variant of a Companion's."""

    def why_never(self) -> str | None:
        if not TIMING_WORDS[self.timing].is_in_turns:
            return "an ability is used on its owner's turn, and that timing never comes in a turn"
        return super().why_never()

    @model_validator(mode="after")
    def _is_used(self) -> Self:
        self.need_something_to_do()
        if self.timing == "passive":
            raise FaultError(
                "an ability is paid for at each use, so it cannot be passive.",
                "wrong-timing",
                ("timing",),
            )
        return self


class CamperCard(Component):
    """One of the people whom a player can be, with what they start with and can do."""

    name: Name
    text: Flavour = None
    ability: Annotated[Ability, Field(description="It costs 2 Survival Points more than it says.")]


Variants = Annotated[list[Ability], Field(min_length=1, max_length=MOST_OPTIONS), OneOrMore]
Level = Annotated[int, Field(ge=1, le=9), Whole]


class CompanionCard(Component):
    """A Companion. Each of its abilities A, B and C is a list of variants with their own costs."""

    name: Name
    text: Flavour = None
    lethal_wounds: Level
    panic_at: Level
    faint_at: Level
    a: Variants
    b: Variants
    c: Variants

    @model_validator(mode="after")
    def _can_be_programmed(self) -> Self:
        if self.faint_at <= self.panic_at:
            raise FaultError(
                "it would faint before it could panic. Put {faint} above {panic}.",
                "too-small",
                ("faint_at",),
                faint=key_named("faint_at"),
                panic=key_named("panic_at"),
            )
        for variant in (*self.a, *self.b, *self.c):
            verbs = {effect.do for _, effect, _ in walk(variant.effects, variant.scope())}
            if variant.timing != "own-turn" or verbs.intersection(NOT_FOR_A_COMPANION):
                raise FaultError(
                    "{name} cannot be programmed. A Companion's ability has the timing {timing}, "
                    "and no {verbs}.",
                    "wrong-effect",
                    name=quoted(variant.name),
                    timing=choice_named("timing", "own-turn"),
                    verbs=ChoiceNames("do", NOT_FOR_A_COMPANION),
                )
        return self


class BearCard(Component):
    """A Drop Bear. The first one in the pack is the Bear of a first game."""

    name: Name
    text: Flavour = None
    priorities: Annotated[
        list[Annotated[Literal[PriorityName, "by-hand"], AnySpelling]],
        Field(min_length=3, max_length=3, title="Priority"),
    ]
    escape: Annotated[Prices, Field(min_length=1, description="Any one of these.")]
    dice: Annotated[int, Field(ge=1, le=ATTACK_DICE_IN_THE_BOX), Whole]
    drop: BearDrop | None = None
    abilities: Annotated[list[BearAbility], Field(max_length=3), OneOrMore]


class TileEndeavour(Form):
    """An Endeavour: what the D6 must show, and each Camper's reward."""

    values: Annotated[
        list[Annotated[int, Field(ge=1, le=6), Whole]],
        Field(min_length=1, max_length=4),
        OneOrMore,
    ]
    sp: Few = 0
    cards: Icons = 0


class TileCard(Component):
    """A tile. The first one in the pack is Base Camp."""

    name: Name
    text: Flavour = None
    backpack: Icons = 0
    reprieve: Icons = 0
    hr: Icons = 0
    terrain: Icons = 0
    hostile: Icons = 0
    search: bool = False
    campfire: bool = False
    endeavour: TileEndeavour | None = None


class DropBearsPack(Pack):
    """The board, the dice, the profiles, the tiles and the Utility cards of Drop Bears."""

    game: Annotated[Literal["drop-bears"], AnySpelling]
    attack_die: AttackDie
    board: DuskTillDawnBoard
    difficulties: Annotated[
        list[Difficulty],
        Field(max_length=MOST_CHANGES, description="Where several fit a game, the later wins."),
    ] = Field(default_factory=list)
    campers: Annotated[list[CamperCard], Field(min_length=MOST_PLAYERS, max_length=MOST_OF_A_KIND)]
    companions: Annotated[list[CompanionCard], Field(min_length=1, max_length=MOST_OF_A_KIND)]
    bears: Annotated[list[BearCard], Field(min_length=1, max_length=MOST_OF_A_KIND)]
    cards: Annotated[list[UtilityCard], Field(min_length=1, max_length=MOST_OF_A_KIND)]
    combinations: Annotated[list[Combination], Field(max_length=MOST_OF_A_KIND)] = Field(
        default_factory=list
    )
    tiles: Annotated[list[TileCard], Field(min_length=FEWEST_TILES, max_length=MOST_OF_A_KIND)]

    @classmethod
    def faults_between_parts(cls, draft: Draft) -> Iterator[Fault]:
        parts = {key: draft[key].items(MOST_OF_A_KIND) for key in (*IN_THE_BOX, "combinations")}
        people = parts["campers"] + parts["companions"]
        for kind in (people, parts["bears"], parts["tiles"], parts["cards"], parts["combinations"]):
            yield from repeated([each["name"] for each in kind])
        cards, needed = parts["cards"], MOST_PLAYERS * OPENING_HAND
        if cards and (copies := sum(map(_copies, cards))) < needed:
            yield draft["cards"].fault(
                f"only {copies} in all, and {MOST_PLAYERS} Campers start with {needed}. "
                "Add copies.",
                "too-few",
            )
        yield from _faults_in_recipes(cards, parts["combinations"])
        yield from unknown_companions(
            draft["difficulties"].items(MOST_CHANGES), parts["companions"]
        )

    def companions_for(self, players: int) -> list[str | None]:
        """The name of each Companion that so many players may have. None stands for having none."""
        return [friend.name for friend in self.companions] if players == 1 else [None]

    def set_up(
        self, players: int, difficulty: DifficultyName = "normal", companion: str | None = None
    ) -> SetUp | None:
        """The numbers of one night, or None if the pack has no such difficulty for it."""
        changes = [
            change
            for change in self.difficulties
            if change.level == difficulty and change.is_for(players, companion)
        ]
        if not changes and difficulty != "normal":
            return None
        board = self.board
        set_up = SetUp(self.attack_die, board.income, board.spawns, board.targets[players - 1])
        for side in board.sides:
            if players in side.players:
                set_up = set_up.changed_by(side)
        for change in changes:
            set_up = set_up.changed_by(change)
        return set_up

    def difficulties_for(self, players: int) -> list[DifficultyName]:
        """The difficulties that so many players can have, whichever Companion they take."""
        friends = self.companions_for(players)
        return [
            level
            for level in DIFFICULTIES
            if all(self.set_up(players, level, friend) for friend in friends)
        ]

    def warnings(self) -> Iterator[Fault]:
        counts = {
            "campers": len(self.campers),
            "bears": len(self.bears),
            "tiles": len(self.tiles),
            "cards": sum(card.copies for card in self.cards),
            "companions": len(self.companions),
        }
        yield from counts_unlike_the_box(counts)
        yield from self._combinations_left_out()
        yield from warnings_about_powers(self)

    def _combinations_left_out(self) -> Iterator[Fault]:
        left_out = {slug(card.name) for card in self.cards if not card.copies}
        for at, combination in enumerate(self.combinations):
            if part := next((each for each in combination.parts if slug(each) in left_out), None):
                sentence = f"it can never be made, because {quoted(part)} has no copies."
                yield Fault(("combinations", at), sentence, "never-happens")

    def powers(self) -> Iterator[tuple[Place, PowerForm]]:
        """Every card, combination and ability, with its place."""
        for at, card in enumerate(self.cards):
            yield ("cards", at), card
            for nth, power in enumerate(card.side_effects()):
                yield ("cards", at, "also", nth), power
        for at, combination in enumerate(self.combinations):
            yield ("combinations", at), combination
        for at, camper in enumerate(self.campers):
            yield ("campers", at, "ability"), camper.ability
        for at, friend in enumerate(self.companions):
            for letter, variants in zip("abc", (friend.a, friend.b, friend.c), strict=True):
                for nth, variant in enumerate(variants):
                    yield ("companions", at, letter, nth), variant
        for at, bear in enumerate(self.bears):
            if bear.drop:
                yield ("bears", at, "drop"), bear.drop
            for nth, ability in enumerate(bear.abilities):
                yield ("bears", at, "abilities", nth), ability


def _copies(card: Draft) -> int:
    copies = card["copies"].number
    return 1 if copies is None else copies


def _faults_in_recipes(cards: list[Draft], combinations: list[Draft]) -> Iterator[Fault]:
    """The faults of combinations that cannot be made, and of parts that none uses."""
    named = {card["name"].word: card for card in cards if card["name"].word}
    used: Counter[str] = Counter()
    for combination in combinations:
        parts = combination["parts"].items(INVENTORY_LIMIT)
        needs = Counter(part.word for part in parts)
        used += needs
        for part in {part.word: part for part in parts if part.word}.values():
            if named and part.word not in named:
                yield part.fault(
                    unknown("card", part.value, (c["name"].value for c in named.values())),
                    "unknown-name",
                )
            elif named and 0 < _copies(named[part.word]) < needs[part.word]:
                yield part.fault(
                    f"it cannot be completed: it needs {quoted(part.value)} "
                    f"{counted(needs[part.word], 'time')}. Add copies of that card.",
                    "too-few",
                )
    for word, card in named.items():
        if card["type"].word == "combination" and not used[word]:
            yield card.fault(
                "no combination has it among its parts. Add one, or remove the card.", "unused-card"
            )


def _as_a_word(value: object) -> object:
    return slug(str(value)) if isinstance(value, int | str) else value


class DropBearsOptions(Form):
    """The options of a game of Drop Bears."""

    companion: Annotated[
        str | None,
        BeforeValidator(_as_a_word),
        Field(description="For one player: the Companion's name. The pack's first by default."),
    ] = None
    difficulty: Annotated[
        DifficultyName,
        AnySpelling,
        Field(description="The pack says what each one changes.", title="Difficulty"),
    ] = "normal"
    first_game: Annotated[
        bool, Field(description="Start with the gentlest Drop Bear, and not a random one.")
    ] = False
    first_expert: Annotated[
        int,
        Field(ge=1, le=MOST_PLAYERS, description="The player who last went camping."),
        Whole,
    ] = 1
    lethal_wounds: Annotated[
        int, Field(ge=6, le=7, description="The rulebook says six twice, and seven once."), Whole
    ] = 6
    start_distance: Annotated[
        int, Field(ge=1, le=2, description="How far the Campers scatter at dusk."), Whole
    ] = 1
    nearest_first: Annotated[
        bool, Field(description="A walking Bear considers only the nearest Campers.")
    ] = False
