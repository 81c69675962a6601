"""What is printed on the cards, the tiles and the board. None of it ever changes."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from gamenight.engine.pieces import Pile, pile_of
from gamenight.games.drop_bears.rules import terms
from gamenight.games.drop_bears.rules.moves import DropBearsMoves

BASE_CAMP: Final = 0  # the first tile


@final
class Condition:
    """A test of a Camper's situation, or a group of such `parts`.

    `what` is the icon, the measure or the face that is counted. The count must lie between `least`
    and `most`.
    """

    def __init__(self, test: i64, what: i64, least: i64, most: i64, parts: list[Condition]) -> None:
        self.test = test
        self.what = what
        self.least = least
        self.most = most
        self.parts = parts


@final
class Cost:
    """One way to pay for a power or an Escape. All of it must be paid."""

    def __init__(
        self, sp: i64, cards: i64, card_type: i64, wounds: i64, hr: i64, wound_other: i64, text: str
    ) -> None:
        self.sp = sp
        self.cards = cards
        self.card_type = card_type
        self.wounds = wounds
        self.hr = hr
        self.wound_other = wound_other
        self.text = text


@final
class CompiledEffect:
    """One thing that a power does, in the form that the rules read.

    Its `verb` says what `what` is: a track, an icon, an action, a gait, a card type or a face.
    """

    def __init__(self, verb: i64, what: i64, amount: i64, detail: i64, text: str) -> None:
        self.verb = verb
        self.what = what
        self.amount = amount
        self.detail = detail  # how many cards are kept, how long it lasts, or the new face
        self.text = text
        self.when: Condition | None = None
        self.then: list[CompiledEffect] = []
        self.otherwise: list[CompiledEffect] = []


@final
class Power:
    """What a card, a combination, or the ability of a Camper or a Bear does."""

    def __init__(self, number: i64, name: str, timing: i64, effects: list[CompiledEffect]) -> None:
        self.number = number
        self.name = name
        self.timing = timing
        self.effects = effects
        self.text = ""
        self.when: Condition | None = None
        self.costs: list[Cost] = []  # any one of them
        self.target: i64 = terms.SELF
        self.range: i64 = 0
        self.face: i64 = terms.NOTHING  # for a Bear's ability that works for each such die
        self.parts: list[int] = []  # the cards that must be held
        self.part_set: i64 = 0  # the same, as a set
        self.is_discarded = False
        self.uses: i64 = 0  # in a round, if its cards are kept


@final
class Tile:
    """What is printed on a tile: how many it has of each icon, and its Endeavour and reward."""

    def __init__(self, icons: list[i64], values: list[i64], sp: i64, cards: i64) -> None:
        self.icons = vec[i64](icons)
        self.values = vec[i64](values)  # of its Endeavour, highest first
        self.sp = sp
        self.cards = cards


@final
class CamperProfile:
    """The card of a Camper or a Companion. Each ability is a list of its variants."""

    def __init__(
        self, number: i64, lethal: i64, panic_at: i64, faint_at: i64, abilities: list[list[Power]]
    ) -> None:
        self.number = number
        self.lethal = lethal
        self.panic_at = panic_at
        self.faint_at = faint_at
        self.abilities = abilities
        self.is_companion = len(abilities) > 1


@final
class Priority:
    """One of the three ways in which a Bear chooses among Campers."""

    def __init__(self, measure: i64, card_type: i64, sign: i64) -> None:
        self.measure = measure
        self.card_type = card_type
        self.sign = sign  # 1 for the most, -1 for the fewest


@final
class BearProfile:
    """The card of a Drop Bear."""

    def __init__(
        self,
        number: i64,
        priorities: list[Priority],
        escape: list[Cost],
        dice: i64,
        abilities: list[Power],
    ) -> None:
        self.number = number
        self.priorities = priorities
        self.escape = escape
        self.dice = dice
        self.abilities = abilities


@final
class DropBearsBox:
    """The components and the options of one game. A card's number is also its power's."""

    def __init__(
        self,
        *,
        players: i64,
        tiles: list[Tile],
        tile_stack: Pile,
        deck: Pile,
        card_types: list[i64],
        powers: list[Power],
        playable: i64,
        profiles: list[CamperProfile],
        camper_deck: Pile,
        bear_profiles: list[BearProfile],
        bear_deck: Pile,
        attack_die: Pile,
        income: list[i64],
        spawns: list[i64],
        target: i64,
    ) -> None:
        self.players = players
        self.tiles = tiles
        self.tile_stack = tile_stack
        self.deck = deck
        self.card_types = vec[i64](card_types)
        self.powers = powers  # cards, then combinations, then abilities
        self.by_timing = [
            [power for power in powers[:playable] if power.timing == timing and power.effects]
            for timing in range(len(terms.TIMINGS))
        ]
        self.profiles = profiles
        self.camper_deck = camper_deck
        self.bear_profiles = bear_profiles
        self.bear_deck = bear_deck
        self.attack_die = attack_die
        self.d6 = pile_of(["1", "2", "3", "4", "5", "6"], [1] * 6)
        self.income = vec[i64](income)  # by phase
        self.spawns = vec[i64](spawns)  # how many Bears arrive, by phase
        self.target = target  # the Survival Points needed at dawn
        self.moves = DropBearsMoves(playable, len(card_types), len(profiles), len(bear_profiles))
        self.companion: i64 = terms.NOBODY
        self.first_bear: i64 = terms.NOBODY
        self.first_expert: i64 = 0
        self.start_distance: i64 = 1
        self.nearest_first = False

    def piles(self) -> list[Pile]:
        """Every pile that is drawn from, and every die that is rolled."""
        decks = [self.tile_stack, self.deck, self.camper_deck, self.bear_deck]
        return [*decks, self.attack_die, self.d6]

    def card_named(self, move: i64) -> i64:
        """The card that a move discards, gives or takes."""
        return (move - self.moves.discard) % len(self.card_types)

    def is_of_type(self, card: i64, card_type: i64) -> bool:
        return card_type == terms.ANY_TYPE or self.card_types[card] == card_type
