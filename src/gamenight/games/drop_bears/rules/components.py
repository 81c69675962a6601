"""What is printed on the cards, the tiles and the board. None of it ever changes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from gamenight.engine.pieces import Pile, Row, pile_of
from gamenight.games.drop_bears.rules import terms, timings
from gamenight.games.drop_bears.rules.moves import DropBearsMoves
from gamenight.games.drop_bears.rules.rulings import Rulings
from gamenight.games.drop_bears.rules.stats import STATS, Stat
from gamenight.games.drop_bears.rules.timings import TIMINGS, Timing

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.conditions import Condition
    from gamenight.games.drop_bears.rules.effects.base import Effect
    from gamenight.games.drop_bears.rules.modifiers import Passive
    from gamenight.games.drop_bears.rules.selectors import Selector

BASE_CAMP: Final = 0  # the first tile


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
        self.stat: Stat | None = None  # that changes its Survival Points
        self.by_hand: Power | None = None  # the part of it that the players settle


@final
class Power:
    """What a card, a combination, or the ability of a Camper or a Bear does."""

    def __init__(self, number: i64, name: str, timing: Timing, effects: list[Effect]) -> None:
        self.number = number
        self.name = name
        self.timing = timing
        self.effects = effects
        self.text = ""
        self.when: Condition | None = None
        self.happens_to: Selector | None = None  # whose moments it answers, if not its targets'
        self.answers_for_anybody = False
        self.is_automatic = False
        self.is_by_hand = False  # wholly or in part
        self.is_a_bears = False
        self.costs: list[Cost] = []  # any one of them
        self.target: i64 = terms.SELF
        self.range: i64 = 0
        self.face: i64 = terms.NOTHING  # for a Bear's ability that works for each such die
        self.parts: list[int] = []  # the cards that must be held
        self.part_set: i64 = 0  # the same, as a set
        self.is_discarded = False
        self.makes_room = False  # in its user's inventory, by what it discards
        self.uses: i64 = 0  # in a round, or 0 for any number
        self.charges: i64 = 0  # the uses after which kept cards are discarded, or 0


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
        self.sign = sign  # 1 for the most, -1 for the fewest, and 0 if the players decide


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
        self.abilities = abilities  # for the Late Stage
        self.drop: Power | None = None  # what it does when it drops, all night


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
        hand_steps: list[Effect],
        rulings: Rulings,
    ) -> None:
        self.players = players
        self.tiles = tiles
        self.tile_stack = tile_stack
        self.deck = deck
        self.card_types = vec[i64](card_types)
        self.powers = powers  # cards, then combinations, then abilities
        self.profiles = profiles
        self.camper_deck = camper_deck
        self.bear_profiles = bear_profiles
        self.bear_deck = bear_deck
        self.attack_die = attack_die
        self.d6 = pile_of(["1", "2", "3", "4", "5", "6"], [1] * 6)
        self.income = vec[i64](income)  # by phase
        self.spawns = vec[i64](spawns)  # how many Bears arrive, by phase
        self.target = target  # the Survival Points needed at dawn
        self.moves = DropBearsMoves(
            playable, len(card_types), len(profiles), len(bear_profiles), len(hand_steps)
        )
        self.hand_steps = hand_steps  # the menu for settling a card by hand
        self.rulings = rulings
        self.companion: i64 = terms.NOBODY
        self.first_bear: i64 = terms.NOBODY
        self.first_expert: i64 = 0
        self.start_distance: i64 = 1
        self.nearest_first = False

        # What its powers do is noted here, so that the rules skip all that no power does.
        self.by_timing: list[list[Power]] = [[] for _ in TIMINGS]  # held powers that are played
        self.automatic: list[list[Power]] = [[] for _ in TIMINGS]  # and those that are not
        self.passives: list[list[Passive]] = [[] for _ in STATS]
        self.cards_at = vec[i64]([0] * len(TIMINGS))  # the set of the cards of `by_timing`
        self.watches_tracks = False
        self._listened_to = vec[i64]([0] * len(TIMINGS))
        self._triggered = vec[i64]([0] * len(TIMINGS))
        self._changed = vec[i64]([0] * len(STATS))
        for power in powers:
            self._register(power)

    def _register(self, power: Power) -> None:
        if power.parts and power.effects:
            listed = self.automatic if power.is_automatic else self.by_timing
            listed[power.timing.number].append(power)
            if not power.is_automatic:
                self.cards_at[power.timing.number] |= power.part_set
        if not (power.is_a_bears and power.timing in timings.IN_AN_ATTACK):
            self.listen_to(power.timing, power.is_automatic or power.is_a_bears)
        for effect in power.effects:
            effect.register(self, power, None)

    def listen_to(self, timing: Timing, is_automatic: bool) -> None:
        self._listened_to[timing.number] = 1
        self._triggered[timing.number] |= i64(is_automatic)
        for occasion in (timings.WOUNDS, timings.HR, timings.HEALING, timings.CALMING):
            self.watches_tracks |= timing is occasion.before

    def listens_to(self, timing: Timing) -> bool:
        """Whether any power can answer at a timing."""
        return self._listened_to[timing.number] != 0

    def has_triggers_at(self, timing: Timing) -> bool:
        """Whether any power can go off by itself at a timing."""
        return self._triggered[timing.number] != 0

    def may_change(self, stat: Stat) -> None:
        self._changed[stat.number] = 1

    def changes(self, stat: Stat) -> bool:
        """Whether any power can change a number in the rules."""
        return self._changed[stat.number] != 0

    def piles(self) -> list[Pile]:
        """Every pile that is drawn from, and every die that is rolled."""
        decks = [self.tile_stack, self.deck, self.camper_deck, self.bear_deck]
        return [*decks, self.attack_die, self.d6]

    def card_named(self, move: i64) -> i64:
        """The card that a move discards, gives or takes."""
        return (move - self.moves.discard) % len(self.card_types)

    def is_of_type(self, card: i64, card_type: i64) -> bool:
        return card_type == terms.ANY_TYPE or self.card_types[card] == card_type

    def count_of_type(self, cards: Row, card_type: i64) -> i64:
        count: i64 = 0
        for place in range(cards.size):
            count += i64(self.is_of_type(cards.at(place), card_type))
        return count
