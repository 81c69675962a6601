"""How a pack names each timing, how a card prints it, and what its moment is about."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from gamenight.games.drop_bears.rules import terms
from gamenight.games.drop_bears.rules.timings import NEVER, OCCASIONS

_NOTHING: tuple[int, ...] = ()
_CAMPER = (terms.CAMPERS, terms.TILES)
_BEAR = (terms.BEARS, terms.TILES)
_BOTH = (terms.CAMPERS, terms.BEARS, terms.TILES)


class Phrases(NamedTuple):
    """An occasion in words. Its blanks are `{bear}`, `{tile}`, and those of `Subject.fill`."""

    before: str
    after: str
    cancelled: str = ""  # what a card says that cancels it
    about: tuple[int, ...] = _CAMPER  # the kinds of thing that its moment concerns
    is_in_turns: bool = True  # whether it can come up in a Camper's turn
    is_shared: bool = False  # whether it can happen to several Campers at once
    unit: str = ""  # one of its amount, if it has one


def _action(name: str, ending: str = "{s}") -> Phrases:
    return Phrases(
        f"{{who}} {{is}} about to {name}", f"{{who}} {name}{ending}", f"cancel that {name}"
    )


def _after(phrase: str, unit: str = "") -> Phrases:
    return Phrases("", phrase, unit=unit)


def _track(verb: str, what: str, cancelled: str, unit: str) -> Phrases:
    return Phrases(
        f"{{who}} would {verb} {what}", f"{{who}} {verb}{{s}} {what}", cancelled, unit=unit
    )


_OCCASIONS = {
    "turn": Phrases("{who} start{s} a turn", "{who} end{s} a turn", "skip that turn"),
    "campers-phase": Phrases("a Campers' phase starts", "", "", _NOTHING, False),
    "bears-phase": Phrases(
        "a Bears' phase starts",
        "a Bears' phase ends",
        "no Bear acts in that phase",
        _NOTHING,
        False,
    ),
    "dawn": Phrases("dawn is about to break", "", "", _NOTHING, False),
    "scout": _action("Scout"),
    "run": _action("Run"),
    "rest": _action("Rest"),
    "search": _action("Search", "{es}"),
    "endeavour": _action("Endeavour"),
    "heal": _action("Heal"),
    "placing": Phrases("{who} would draw a tile", "{who} place{s} {tile}", "no tile is drawn"),
    "entering": Phrases("{who} would enter {tile}", "{who} enter{s} {tile}", "cancel that step"),
    "hazard": _track("meet", "a harmful icon", "that icon does no harm", "of those icons"),
    "drawing": _after("{who} draw{s} a card"),
    "discarding": _after("{who} discard{s} a card"),
    "playing": _after("{who} play{s} a card"),
    "ability": _after("{who} use{s} an ability"),
    "trade": Phrases("", "{who} trade{s}", is_shared=True),
    "roll": Phrases("", "a roll affects {whom}", "", _BOTH, is_shared=True),
    "failure": _after("{who} fail{s} an Endeavour"),
    "covering": _after("{who} cover{s} a value of an Endeavour", "point of that value"),
    "completion": Phrases("", "{who} finish{es} an Endeavour", is_shared=True),
    "waking": _after("{who} wake{s} a Camper"),
    "escape": Phrases("", "{who} Escape{s} from {bear}", "", _BOTH),
    "damage": Phrases("dice or icons would harm {whom}", "", "", _BOTH, is_shared=True),
    "wounds": _track("take", "wounds", "cancel those wounds", "of those wounds"),
    "hr": _track("gain", "Heart Rate", "cancel that rise", "point of that rise"),
    "healing": _track("remove", "wounds", "cancel that healing", "of those wounds"),
    "calming": _track("lose", "Heart Rate", "cancel that fall", "point of that fall"),
    "points": _after("{who} earn{s} Survival Points", "of those points"),
    "panic": Phrases(
        "{who} would panic",
        "{who} panic{s}",
        "cancel the panic (the Heart Rate drops to just below it)",
    ),
    "fainting": Phrases(
        "{who} would fall unconscious",
        "{who} fall{s} unconscious",
        "cancel the faint (the Heart Rate stops 1 short of it)",
    ),
    "death": Phrases(
        "{who} would die", "{who} die{s}", "cancel the death (the wounds stop 1 short of it)"
    ),
    "spawn": _after("{who} arrive{s} as a new Camper"),
    "bear-spawn": Phrases(
        "a new Bear would appear", "{bear} appears", "no Bear appears", _BEAR, False
    ),
    "activation": Phrases(
        "{bear} is about to act", "{bear} acts", "{bear} skips its turn", _BEAR, False
    ),
    "targeting": Phrases("{bear} picks {whom}", "", "{bear} must pick somebody else", _BOTH, False),
    "drop": Phrases(
        "{bear} would drop on {whom}",
        "{bear} drops on {whom}",
        "{bear} stays in the trees",
        _BOTH,
        False,
        is_shared=True,
    ),
    "bear-entering": Phrases(
        "{bear} would enter {tile}", "{bear} enters {tile}", "cancel that move", _BOTH, True, True
    ),
    "eating": Phrases(
        "{bear} would eat an unconscious Camper",
        "{bear} eats an unconscious Camper",
        "nobody is eaten",
        _BEAR,
    ),
    "attack": Phrases(
        "{bear} is about to attack {whom}",
        "{bear} attacks {whom}",
        "cancel the attack",
        _BOTH,
        is_shared=True,
    ),
    "retreat": Phrases("", "{bear} goes back to the trees", "", _BEAR),
}


class TimingWords(NamedTuple):
    """One timing. `Phrases` explains what it has from its occasion."""

    lead: str  # the word before its event
    event: str
    cancelled: str = ""
    about: tuple[int, ...] = _NOTHING
    is_in_turns: bool = True
    is_shared: bool = False
    unit: str = ""

    def names(self, blank: str) -> bool:
        """Whether its event has the blank `who` (or `whom`), `bear` or `tile`."""
        return f"{{{blank}" in self.event


ANSWERS = {
    timing.name: TimingWords(lead, event, *phrases[2:])
    for occasion in OCCASIONS
    for phrases in [_OCCASIONS[occasion.name]]
    for timing, lead, event in (
        (occasion.before, "when", phrases.before),
        (occasion.after, "after", phrases.after),
    )
    if timing is not NEVER
}
TIMING_WORDS = {
    "own-turn": TimingWords("on", "your turn"),
    "passive": TimingWords("while", "you hold this"),
    **ANSWERS,
    "per-face": TimingWords("for", "each die that shows a face", "", _BOTH, is_shared=True),
}
# Those of the clock, at which no Bear is acting and no dice lie on the table
BETWEEN_THINGS = ("before-turn", "after-turn", *(t for t, w in ANSWERS.items() if not w.about))

# The words of each menu come from the table above, which a type checker cannot follow.
if TYPE_CHECKING:
    AnswerTiming = str
    CampersTiming = str
    BearsTiming = str
else:
    AnswerTiming = Literal[tuple(ANSWERS)]
    CampersTiming = Literal[("own-turn", "passive", *ANSWERS)]
    BearsTiming = Literal[("per-face", "passive", *ANSWERS)]
