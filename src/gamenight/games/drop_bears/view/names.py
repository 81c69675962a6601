"""What the components and the moves are called."""

from gamenight.common.text import slug
from gamenight.games.drop_bears.pack.card_text import FACE_NAMES, utility_card_text
from gamenight.games.drop_bears.pack.schema import DropBearsPack
from gamenight.games.drop_bears.rules import terms
from gamenight.games.drop_bears.rules.moves import MOST_OPTIONS

# In the order of the directional guides 1 to 6.
DIRECTIONS = ("n", "ne", "se", "s", "sw", "nw")
DIRECTION_NAMES = ("north", "north-east", "south-east", "south", "south-west", "north-west")
LETTERS = "abc"


class DropBearsNames:
    def __init__(self, pack: DropBearsPack) -> None:
        self.cards = [card.name for card in pack.cards]
        self.card_rules = [
            utility_card_text(card, pack.combinations, self.cards) for card in pack.cards
        ]
        self.combinations = [combination.name for combination in pack.combinations]
        self.profiles = [each.name for each in pack.campers] + [c.name for c in pack.companions]
        self.bears = [bear.name for bear in pack.bears]
        self.tiles = [tile.name for tile in pack.tiles]

    def moves(self) -> list[str]:
        """In the order of their numbers in rules/moves.py."""

        def each(verb: str, names: list[str]) -> list[str]:
            return [f"{verb} {slug(name)}" for name in names]

        options = [str(number + 1) for number in range(MOST_OPTIONS)]
        return [
            *terms.ACTIONS,
            "end",
            "ability",
            *each("ability", list(LETTERS)),
            "trade",
            *each("go", list(DIRECTIONS)),
            "explore",
            *each("place", list(DIRECTIONS)),
            "reprieve",
            "reroll",
            *each("reroll", list(FACE_NAMES.values())),
            *each("escape", options),
            *each("option", options),
            "accept",
            *each("play", self.cards),
            *each("combine", self.combinations),
            *each("discard", self.cards),
            *each("give", self.cards),
            *each("take", self.cards),
            *each("camper", self.profiles),
            *each("wake", self.profiles),
            *each("bear", self.bears),
            "done",
            "pass",
            *each("tile", self.tiles),
        ]
