"""The times at which a power can be used. Most are just before or just after an occasion."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

TIMINGS: Final[dict[str, Timing]] = {}  # by the word that a pack uses
OCCASIONS: Final[list[Occasion]] = []


@final
class Timing:
    """One time at which powers are used."""

    def __init__(self, name: str, can_cancel: bool = False) -> None:
        self.name = name
        self.number: i64 = len(TIMINGS)
        self.can_cancel = can_cancel  # what is about to happen
        TIMINGS[name] = self


OWN_TURN: Final = Timing("own-turn")
PASSIVE: Final = Timing("passive")
PER_FACE: Final = Timing("per-face")  # of a Bear's dice, once they are final
NEVER: Final = Timing("never")  # stands for the side of an occasion at which nothing is used


@final
class Occasion:
    """A kind of thing that happens, with its timings `before-<name>` and `after-<name>`.

    Either timing may be given another word, or `NEVER`'s if nothing can be used then.
    """

    def __init__(self, name: str, before: str = "", after: str = "", is_sure: bool = False) -> None:
        self.name = name
        self.number: i64 = len(OCCASIONS)
        self.before = _timing(before or f"before-{name}", not is_sure)
        self.after = _timing(after or f"after-{name}", False)
        OCCASIONS.append(self)


def _timing(name: str, can_cancel: bool) -> Timing:
    return NEVER if name == NEVER.name else Timing(name, can_cancel)


# The clock
TURN: Final = Occasion("turn")
CAMPERS_PHASE: Final = Occasion("campers-phase", after="never", is_sure=True)
BEARS_PHASE: Final = Occasion("bears-phase")
DAWN: Final = Occasion("dawn", after="never", is_sure=True)

# What a Camper does. The six actions are in the order of their numbers.
ACTIONS: Final = [
    Occasion(action) for action in ("scout", "run", "rest", "search", "endeavour", "heal")
]
PLACING: Final = Occasion("placing")
ENTERING: Final = Occasion("entering")
HAZARD: Final = Occasion("hazard")  # one of the three harmful icons
DRAWING: Final = Occasion("drawing", before="never")
DISCARDING: Final = Occasion("discarding", before="never")
PLAYING: Final = Occasion("playing", before="never")
ABILITY: Final = Occasion("ability", before="never")
TRADE: Final = Occasion("trade", before="never")
ROLL: Final = Occasion("roll", before="never")
FAILURE: Final = Occasion("failure", before="never")  # of an Endeavour
COVERING: Final = Occasion("covering", before="never")
COMPLETION: Final = Occasion("completion", before="never")
WAKING: Final = Occasion("waking", before="never")
ESCAPE: Final = Occasion("escape", before="never")

# What a Camper suffers
DAMAGE: Final = Occasion("damage", after="never", is_sure=True)  # from dice or icons
WOUNDS: Final = Occasion("wounds")
HR: Final = Occasion("hr")
HEALING: Final = Occasion("healing")
CALMING: Final = Occasion("calming")
POINTS: Final = Occasion("points", before="never")
PANIC: Final = Occasion("panic")
FAINTING: Final = Occasion("fainting")
DEATH: Final = Occasion("death")
SPAWN: Final = Occasion("spawn", before="never")

# What a Bear does
BEAR_SPAWN: Final = Occasion("bear-spawn")
ACTIVATION: Final = Occasion("activation")
TARGETING: Final = Occasion("targeting", before="bear-targeted", after="never")
DROP: Final = Occasion("drop", after="on-drop")
BEAR_ENTERING: Final = Occasion("bear-entering")
EATING: Final = Occasion("eating")
ATTACK: Final = Occasion("attack")
RETREAT: Final = Occasion("retreat", before="never")  # to the trees

# The timings at which a Bear's abilities are a part of its own attack.
IN_AN_ATTACK: Final = [DROP.after, ATTACK.before, ROLL.after, PER_FACE, ATTACK.after]
