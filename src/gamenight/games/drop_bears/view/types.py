"""The shape of a Drop Bears view. docs/games/drop-bears.md describes it for programs.

Tiles, cards and figures are given by name. A Camper's or a Bear's "place" is its index in the
view's `campers` or `bears`.
"""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from gamenight.engine.view import LogLine, OfferedMove, SharedView
from gamenight.games.drop_bears.pack.words import CardType, FaceName, Icon
from gamenight.games.drop_bears.rules.questions import QuestionKind
from gamenight.packs.printed import Printed

Action = Literal["scout", "run", "rest", "search", "endeavour", "heal"]
MoveVerb = Literal[
    Action,
    "end",
    "ability",
    "trade",
    "go",
    "explore",
    "place",
    "reprieve",
    "reroll",
    "escape",
    "option",
    "accept",
    "play",
    "combine",
    "discard",
    "give",
    "take",
    "camper",
    "wake",
    "bear",
    "done",
    "pass",
    "tile",
    "die",
    "number",
    "hand",
]
Ending = Literal[
    "rescued", "death-toll", "companion-died", "too-few-points", "sleepers", "companion-asleep"
]
RollPurpose = Literal["endeavour", "waking", "panic", "spawn", "effect", "hostile", "attack"]
FateKind = Literal["panic", "fainting", "death"]
# How sure a fate is. "sure": whatever anybody does. "unless-prevented": if every optional question
# before it is passed. "unless-calmed": the Heart Rate is in the red, with more still to happen.
Certainty = Literal["sure", "unless-prevented", "unless-calmed"]
AttackCause = Literal["prey", "same-tile", "splash", "panic"]


class PowerView(TypedDict):
    """An ability, or a card that is being played."""

    name: str
    rules: str


# Moves and the log


class DamageRisk(TypedDict):
    """Heart Rate, wounds or a tile's Attack dice that a move brings a Camper."""

    kind: Literal["hr", "wounds", "attack-dice"]
    amount: int
    who: str


class CollapseRisk(TypedDict):
    """What becomes of a Camper after a move."""

    kind: FateKind
    who: str
    certainty: Certainty


class LossRisk(TypedDict):
    """The game is lost after a move."""

    kind: Literal["loss"]
    certainty: Certainty


class SkipRisk(TypedDict):
    """A token of the Companion's program that will be skipped."""

    kind: Literal["skip"]
    token: str
    place: int  # in the program, from 0
    why: str  # a clause


class BearRisk(TypedDict):
    """The Bears on the Map that could walk to the Camper in their next phase."""

    kind: Literal["in-reach"]
    bears: list[str]


DropBearsRisk = DamageRisk | CollapseRisk | LossRisk | SkipRisk | BearRisk


class DropBearsMoveDetails(TypedDict):
    """A legal move as data."""

    verb: MoveVerb
    target: str | None  # a component's name, a direction, a face, a letter or an option's number
    risks: list[DropBearsRisk]
    ap: NotRequired[int]  # what an action costs
    relief: NotRequired[int]  # how far a Rest or a Heal lowers its track
    finishes: NotRequired[bool]  # whether a program could be run after this action, with no warning
    power: NotRequired[PowerView]  # the variant of a Companion's ability that an option chooses


class DropBearsMove(OfferedMove, DropBearsMoveDetails):
    """A legal move, with its name and its label."""


class DropBearsEventDetails(TypedDict):
    """Who and what an event concerns."""

    actor: str | None  # a Camper
    place: str | None  # a tile
    bear: str | None
    card: str | None
    power: str | None  # the card or ability that is used
    amount: int | None  # the change to a track
    faces: list[FaceName] | None  # of the Attack dice
    why: str | None  # a Bear picked this Camper, or a token was skipped


class DropBearsLogLine(LogLine, DropBearsEventDetails):
    """One event, with its text."""


# The question


class TradeSide(TypedDict):
    """What one Camper would give in a trade."""

    camper: int
    gives: list[str]


class UtilityCardView(Printed):
    """What is printed on a Utility card."""

    type: CardType
    rules: str
    text: str | None


class Harm(TypedDict):
    """So many wounds, and so much Heart Rate."""

    wounds: int
    hr: int


class ComingHarm(Harm):
    """A victim's true total if nobody does anything more, and what that leads to."""

    camper: int
    fate: FateKind | None


class HandStepView(TypedDict):
    """One step of the menu for settling a card by hand."""

    move: str
    group: str
    text: str


class ByHandView(TypedDict):
    """A card or an ability that the players are settling."""

    power: PowerView
    steps_left: int


class QuestionView(TypedDict):
    """The decision that the night is waiting for. Its kind says which other keys it has."""

    kind: QuestionKind
    coming: list[ComingHarm]  # the damage that is on its way
    brief: NotRequired[str]  # the prompt, without what other keys hold
    meanings: NotRequired[list[Harm]]  # what each Attack die adds, while it can still be changed
    beside: NotRequired[str]  # place: the tile that the new one must touch
    power: NotRequired[PowerView]  # the card or ability that asks it
    timing: NotRequired[str]  # react
    to: NotRequired[int]  # give
    ap: NotRequired[int]  # program: what is still to be spent
    skips: NotRequired[list[SkipRisk]]  # program: among the tokens that are laid
    reroll_cost: NotRequired[int]  # react, after a roll
    menu: NotRequired[list[HandStepView]]  # by-hand: the steps that can be taken now
    overloaded: NotRequired[int | None]  # propose: who would hold too many cards
    sides: NotRequired[list[TradeSide]]  # propose and answer
    cards: NotRequired[dict[str, UtilityCardView]]  # recover and move-card: those to choose among


class FirstSteps(TypedDict):
    """The steps among which a Camper would choose if it took Scout or Run now."""

    is_asked: bool  # if not, there is only one, and the action alone takes it
    moves: dict[str, str]  # each step's label, by its name
    steps: list[DropBearsMove]
    refusals: dict[str, str]


# The table


class PhaseView(TypedDict):
    """One space of the Dusk Till Dawn board."""

    income: int
    spawns: int


class HuntView(TypedDict):
    """The places of the Bear that is acting, and of the Camper that it is heading for."""

    bear: int
    target: int | None


class Victim(TypedDict):
    """A Camper whom an attack hits."""

    camper: int
    why: AttackCause


class AttackView(TypedDict):
    """The attack that is under way."""

    bear: int
    victims: list[Victim]
    reason: str | None  # why it picked its prey
    dice: int
    abilities: list[PowerView]  # the Late ones that bear on it


class LastingView(TypedDict):
    """An effect that lies on a Camper, a Bear or a tile."""

    source: str  # the card or ability that left it
    rules: str
    duration: str
    charges: int | None
    cards: list[str]  # that lie there until it ends


class DiceRollView(TypedDict):
    """What the dice on the table were rolled for."""

    purpose: RollPurpose
    campers: list[int]
    needed: int
    rerolled: list[bool]


class CamperTurnView(TypedDict):
    """The turn that is being taken."""

    camper: int
    ap: int
    program: list[str]


class CamperView(Printed):
    """A Camper or a Companion who is in play."""

    seat: int
    name: str
    text: str | None
    is_companion: bool
    tile: str
    wounds: int
    lethal_wounds: int
    hr: int
    panic_at: int
    faint_at: int
    sp: int
    cards: list[str]
    card_limit: int
    charges: dict[str, int]  # the uses that are left of held cards
    effects: list[str]
    lasting: list[LastingView]
    abilities: list[list[PowerView]]


class LostCamper(TypedDict):
    """Who last filled a place that is now empty, and what became of them."""

    name: str
    fate: Literal["dead", "unconscious"]


class EmptyPlace(TypedDict):
    """A place in the turn order that no Camper fills."""

    seat: int
    name: None
    lost: LostCamper | None


class SleeperView(Printed):
    """An unconscious Camper."""

    name: str
    tile: str
    cards: list[str]


class FallenView(TypedDict):
    """A Camper who died of wounds, and where."""

    name: str
    tile: str


class BearView(Printed):
    """A Drop Bear in play."""

    name: str
    text: str | None
    tile: str | None  # none in the trees
    priorities: list[str]
    dice: int
    reach: int  # how far it can walk when it next acts
    escape: list[str]
    drop: PowerView | None
    lasting: list[LastingView]
    abilities: list[PowerView]


class EndeavourPrize(TypedDict):
    """What each Camper on a tile gets when its Endeavour is finished."""

    sp: int
    cards: int


class TileView(Printed):
    """A tile, with only the icons and the values that no token covers."""

    name: str
    text: str | None
    hex: list[int] | None  # none until it is placed
    icons: dict[Icon, int]
    values: list[int]
    reward: str | None
    prize: EndeavourPrize | None
    lasting: list[LastingView]


class NightView(TypedDict):
    """The keys that Drop Bears adds to those of every view."""

    phase: int
    stage: Literal["early", "late"]
    clock: list[PhaseView]
    toll: int
    toll_limit: int
    points: int
    target: int
    ending: Ending | None
    expert: int
    deciding: int | None
    question: QuestionView | None
    ways: dict[Action, FirstSteps]
    refusals: dict[str, str]
    hunt: HuntView | None
    attack: AttackView | None
    by_hand: ByHandView | None
    roll: DiceRollView | None
    turn: CamperTurnView | None
    dice: list[int] | list[FaceName] | None
    campers: list[CamperView | EmptyPlace]
    sleepers: list[SleeperView]
    fallen: list[FallenView]
    dead: list[str]  # all whom the Death Toll counts, in the order that they died
    bears: list[BearView]
    map: list[TileView]
    revealed: TileView | None
    peeked: list[str]
    next_tiles: list[TileView]
    tiles_left: int
    deck: int
    discards: list[str]
    laid_out: list[str]
    cards: dict[str, UtilityCardView]
    combinations: dict[str, list[str]]
    # These two are there only if they have a picture or a wording to give.
    printed_combinations: NotRequired[dict[str, Printed]]
    board: NotRequired[Printed]


class DropBearsView(SharedView[DropBearsMove, DropBearsLogLine], NightView):
    """All that a seat or a spectator is shown."""


def campers_in_play(view: NightView) -> dict[int, CamperView]:
    """The Campers who are on the Map and conscious, by their places."""
    return {place: each for place, each in enumerate(view["campers"]) if each["name"] is not None}


def incomes_and_arrivals(view: DropBearsView) -> list[tuple[int, int]]:
    """Each phase's income and new Bears, without any Bear that is one too many for the players."""
    room, phases = view["players"] - 1, []
    for phase in view["clock"]:
        spawns = min(phase["spawns"], room)
        room -= spawns
        phases.append((phase["income"], spawns))
    return phases


def hex_of(tile: TileView) -> tuple[int, int]:
    """The column and the slanting row of a tile that is on the Map."""
    assert tile["hex"] is not None
    column, row = tile["hex"]
    return column, row
