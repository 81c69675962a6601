"""The rules that a newcomer is told, each at the moment when it first matters."""

from collections.abc import Iterator

from gamenight.common.text import counted
from gamenight.games.draftosaurus.rules.zoo import RIVER_POINTS
from gamenight.games.draftosaurus.view.types import DraftosaurusView
from gamenight.hooks.board import Tip

# Each stage but the usual one has a rule of its own.
_BY_STAGE = {
    "hatching": Tip(
        "hatch", "Your Egg has hatched. The die does not apply, but each pen's rule does.", "extra"
    ),
    "swimming": Tip(
        "swim",
        "Plesiosaurs score what their water shows at the end. They never swim back.",
        "marina",
    ),
    "discarding": Tip(
        "discard", "With two players you also discard. Take away what your rival needs.", "hand"
    ),
    "quarantine": Tip(
        "quarantine", "The last turn is over. Move this one to wherever it scores most.", "extra"
    ),
}
_PICK = Tip(
    "pick", "Pick up a dinosaur, then choose a lit pen. Each pen scores its own way.", "hand"
)
_PASS = Tip(
    "pass", "This is a new hand. You keep one dinosaur each turn, and pass on the rest.", "hand"
)
_SWAP = Tip(
    "swap", "This is a new hand. Each turn you place one, discard one, and swap the rest.", "hand"
)
_DIE = Tip("die", "The die limits which pens you may use. It never binds whoever rolled it.", "die")
_RIVER = Tip(
    "river",
    f"The river takes any dinosaur, whatever the die says, for {counted(RIVER_POINTS, 'point')}.",
    "river",
)
_TREX = Tip("trex", "Each pen with a T-Rex in it scores 1 extra point.", "trex")
_RIVALS = Tip(
    "rivals", "This pen's points depend on other zoos, so keep an eye on them.", "rivalry"
)
_PLESIOSAUR = Tip(
    "plesiosaur",
    "A Plesiosaur starts in the river. It can score more if it swims on to the Marina.",
    "plesiosaur",
)
_BRIDGE = Tip(
    "bridge",
    "Place the marked dinosaur anywhere, and a bridge opens for your Plesiosaurs.",
    "opener",
)
_PTERODACTYL = Tip(
    "pterodactyl",
    "A Pterodactyl ignores the die. It lands on an open mountain, which opens the next.",
    "aviary",
)
_WINTER = Tip("winter", "Winter has a new, empty zoo. Summer's points still count.", "earlier")


def tips_for(view: DraftosaurusView) -> Iterator[Tip]:
    """The tips for a seat that has moves, with the one to learn first at the front."""
    if view["stage"] in _BY_STAGE:
        yield _BY_STAGE[view["stage"]]
        return
    placements, pens = view["placements"], view["board"]["pens"]
    to_pens = [each for each in placements if each["part"] == "pens"]
    if to_pens:
        yield _PICK
    if view["earlier_seasons"]:
        yield _WINTER
    if "die" in view["closed_codes"].values():
        yield _DIE
    if any(each["opens"] for each in placements):
        yield _BRIDGE
    if view["turn"] > 1:
        yield _PASS if view["players"] > 2 else _SWAP
    if any(each["species"] == "plesiosaur" for each in placements):
        yield _PLESIOSAUR
    if any(each["part"] == "aviary" for each in placements):
        yield _PTERODACTYL
    if view["closed"]:
        yield _RIVER
    if any(each["species"] == "trex" for each in to_pens):
        yield _TREX
    if any(pens[each["place"]]["rule"] in ("king", "lookout") for each in to_pens):
        yield _RIVALS
