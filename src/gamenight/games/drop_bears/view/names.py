"""What the components and the moves are called."""

from collections.abc import Iterable
from typing import get_args

from gamenight.common.text import capitalised, slug
from gamenight.games.drop_bears.pack.card_text import utility_card_text
from gamenight.games.drop_bears.pack.hand_steps import HAND_STEPS
from gamenight.games.drop_bears.pack.schema import DropBearsPack
from gamenight.games.drop_bears.pack.words import FACE_NAMES, priority_text
from gamenight.games.drop_bears.rules import bears
from gamenight.games.drop_bears.rules.figures import Bear, Camper
from gamenight.games.drop_bears.rules.moves import MOST_OPTIONS
from gamenight.games.drop_bears.view.types import Action, MoveVerb

ACTIONS: tuple[Action, ...] = get_args(Action)
# In the order of the directional guides 1 to 6.
DIRECTIONS = ("n", "ne", "se", "s", "sw", "nw")
DIRECTION_NAMES = ("north", "north-east", "south-east", "south", "south-west", "north-west")
LETTERS = "abc"  # of a Companion's abilities

_REASONS = {
    bears.ONLY_ONE: "the only one that it can pick",
    bears.ATTRACTED: "the one that it is drawn to",
    bears.NEAREST: "the nearest",
    bears.LAST_IN_TURN_ORDER: "a tie, so the last in turn order",
}

VerbAndTarget = tuple[MoveVerb, str | None]


def move_name(verb: MoveVerb, target: str | None = None) -> str:
    """The name by which players type a move and records keep it, such as `play esky-lid`."""
    return verb if target is None else f"{verb} {slug(target)}"


def direction_name(direction: str) -> str:
    """A direction in full: `ne` gives `north-east`."""
    return DIRECTION_NAMES[DIRECTIONS.index(direction)]


class DropBearsNames:
    """The names of one pack's components, as the pack spells them, and of its moves."""

    def __init__(self, pack: DropBearsPack) -> None:
        self.cards = [card.name for card in pack.cards]
        self.card_rules = [
            utility_card_text(card, pack.combinations, self.cards) for card in pack.cards
        ]
        self.combinations = [combination.name for combination in pack.combinations]
        self.profiles = [each.name for each in pack.campers] + [c.name for c in pack.companions]
        self.bears = [bear.name for bear in pack.bears]
        self.priorities = [list(map(priority_text, bear.priorities)) for bear in pack.bears]
        self.tiles = [tile.name for tile in pack.tiles]
        self.verbs_and_targets = self._list_the_moves()
        self.moves = [move_name(verb, target) for verb, target in self.verbs_and_targets]

    def _list_the_moves(self) -> list[VerbAndTarget]:
        """Every move, in the order of the numbers in rules/moves.py."""

        def bare(*verbs: MoveVerb) -> list[VerbAndTarget]:
            return [(verb, None) for verb in verbs]

        def each(verb: MoveVerb, targets: Iterable[str]) -> list[VerbAndTarget]:
            return [(verb, target) for target in targets]

        options = [str(number + 1) for number in range(MOST_OPTIONS)]
        return [
            *bare(*ACTIONS, "end", "ability"),
            *each("ability", LETTERS),
            *bare("trade"),
            *each("go", DIRECTIONS),
            *bare("explore"),
            *each("place", DIRECTIONS),
            *bare("reprieve", "reroll"),
            *each("reroll", FACE_NAMES.values()),
            *each("escape", options),
            *each("option", options),
            *bare("accept"),
            *each("die", FACE_NAMES.values()),
            *each("number", "123456"),
            *each("play", self.cards),
            *each("combine", self.combinations),
            *each("discard", self.cards),
            *each("give", self.cards),
            *each("take", self.cards),
            *each("camper", self.profiles),
            *each("wake", self.profiles),
            *each("bear", self.bears),
            *bare("done", "pass"),
            *each("hand", (step.word for step in HAND_STEPS)),
            *each("tile", self.tiles),
        ]

    def of(self, camper: Camper) -> str:
        """The name of the Camper who fills a place, or who last did."""
        return self.profiles[camper.profile.number]

    def of_bear(self, bear: Bear) -> str:
        return self.bears[bear.profile.number]

    def reason(self, bear: int, reason: int) -> str:
        """Why the Bear with this profile picked its prey."""
        return _REASONS.get(reason) or self.priorities[bear][reason]

    def headline(self, move: int) -> str:
        """A move in two or three words, for a hint or a review."""
        match self.verbs_and_targets[move]:
            case "go", str(direction):
                return f"Go {direction_name(direction)}"
            case "place", str(direction):
                return f"Lay it to the {direction_name(direction)}"
            case "ability", str(letter):
                return f"Ability {letter.upper()}"
            case "reroll", face:
                return f"Re-roll a {face}" if face else "Re-roll"
            case "die", face:
                return f"Turn a {face}"
            case "number", pips:
                return f"Turn the die to {pips}"
            case "hand", word:
                return capitalised(next(step.text for step in HAND_STEPS if step.word == word))
            case "camper" | "bear" | "tile", name:
                return f"Choose {name}"
            case verb, target:
                return f"{verb.title()} {target}" if target else verb.title()

    def spelt_out(self, move: int) -> list[str]:
        """Other phrases that a player may type for a move. Only directions have any."""
        verb, direction = self.verbs_and_targets[move]
        if verb not in ("go", "place") or direction is None:
            return []
        in_full = direction_name(direction)
        words = (direction, in_full, in_full.replace("-", ""))
        return [phrase for word in words for phrase in (word, f"{verb} {word}")]
