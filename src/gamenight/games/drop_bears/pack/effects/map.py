"""Effects on the Map and the Location stack."""

from typing import Annotated, Literal

from gamenight.games.drop_bears.pack.amounts import Amount, amount_rule, amount_text
from gamenight.games.drop_bears.pack.effects.base import (
    AimedForm,
    EffectForm,
)
from gamenight.games.drop_bears.pack.effects.movement import goal_text, with_a_goal
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.selectors import Picked
from gamenight.games.drop_bears.pack.words import (
    ICON_NAMES,
)
from gamenight.games.drop_bears.rules import terms
from gamenight.games.drop_bears.rules.effects import map as rules
from gamenight.games.drop_bears.rules.effects.base import Effect as Rule
from gamenight.packs.schema import AnySpelling

Expirable = Annotated[Literal["backpack", "reprieve"], AnySpelling]


class Peek(EffectForm):
    """See the top tiles of the stack, and put them back in any order."""

    label = "Look at the next tiles"
    sentence = "Look at the top {amount} tiles, and put them in order"
    sentence_for_one = "Look at the top {amount} tile"
    hits = "the stack of tiles"

    do: Literal["peek"]
    amount: Amount

    def clause(self, scope: Scope) -> str:
        if self.amount == 1:
            return "look at the top tile of the stack"
        tiles = amount_text(self.amount, "tile")
        return f"look at the top {tiles} of the stack, and put them back in any order"

    def rule(self, scope: Scope) -> Rule:
        return rules.Peek(amount_rule(self.amount, scope))


class OnATile(AimedForm):
    """An effect that goes to tiles."""

    acts_on = (terms.TILES,)


class PlaceTiles(OnATile):
    """Draw tiles, and place them beside a tile."""

    label = "Place new tiles"
    sentence = "Place {amount} new tiles beside {on}"
    sentence_for_one = "Place {amount} new tile beside {on}"

    do: Literal["place-tiles"]
    amount: Amount

    def clause(self, scope: Scope) -> str:
        return f"place {amount_text(self.amount, 'new tile')} beside {scope.tile}"

    def rule(self, scope: Scope) -> Rule:
        return rules.PlaceTiles(amount_rule(self.amount, scope))


class PlaceCampfire(OnATile):
    """Put one of the two campfire tokens on a tile."""

    label = "Light a campfire"
    sentence = "Light a campfire on {on}"

    do: Literal["place-campfire"]

    def clause(self, scope: Scope) -> str:
        return f"light a campfire on {scope.tile}"

    def rule(self, scope: Scope) -> Rule:
        return rules.PlaceCampfire()


class RemoveCampfire(OnATile):
    """Take a campfire token off a tile, so that it can be placed again. A printed icon stays."""

    label = "Put out a campfire"
    sentence = "Put out the campfire on {on}"

    do: Literal["remove-campfire"]

    def clause(self, scope: Scope) -> str:
        return f"take the campfire token off {scope.tile}"

    def rule(self, scope: Scope) -> Rule:
        return rules.RemoveCampfire()


class Refresh(OnATile):
    """Take an Expiry token off an icon."""

    label = "Uncover an icon"
    sentence = "Uncover a {icon} on {on}"

    do: Literal["refresh"]
    icon: Expirable

    def clause(self, scope: Scope) -> str:
        return f"uncover a {ICON_NAMES[self.icon]} icon on {scope.tile}"

    def rule(self, scope: Scope) -> Rule:
        return rules.Refresh(terms.ICONS.index(self.icon))


class Expire(OnATile):
    """Put an Expiry token on an icon."""

    label = "Cover an icon"
    sentence = "Cover a {icon} on {on}"

    do: Literal["expire"]
    icon: Expirable

    def clause(self, scope: Scope) -> str:
        return f"cover a {ICON_NAMES[self.icon]} icon on {scope.tile}"

    def rule(self, scope: Scope) -> Rule:
        return rules.Expire(terms.ICONS.index(self.icon))


class CoverValue(OnATile):
    """Cover the highest value of an Endeavour, with no roll."""

    label = "Cover an Endeavour's value"
    sentence = "Cover the highest Endeavour value on {on}"

    do: Literal["cover-value"]

    def clause(self, scope: Scope) -> str:
        return f"cover the highest Endeavour value on {scope.tile}"

    def rule(self, scope: Scope) -> Rule:
        return rules.CoverValue()


class ReplaceTile(OnATile):
    """Put the top tile of the stack in the place of an empty one, which is shuffled in."""

    label = "Replace a tile"
    sentence = "Replace {on} with the top tile of the stack"

    do: Literal["replace-tile"]

    def clause(self, scope: Scope) -> str:
        return f"replace {scope.tile}, if nobody is on it, with the top tile of the stack"

    def rule(self, scope: Scope) -> Rule:
        return rules.ReplaceTile()

    def why_never(self, scope: Scope) -> str | None:
        return None if scope.is_tile_picked else "a tile with a figure on it is never replaced"


class SwapTiles(OnATile):
    """Have two tiles change places, with all that is on them. Base Camp never moves."""

    label = "Swap two tiles"
    sentence = "Swap {on} with {to}"

    do: Literal["swap-tiles"]
    to: Picked

    def clause(self, scope: Scope) -> str:
        return f"swap {scope.tile} with {goal_text(self.to, scope)}"

    def rule(self, scope: Scope) -> Rule:
        return with_a_goal(rules.SwapTiles(), self.to, scope, True)
