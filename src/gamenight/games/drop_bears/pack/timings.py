"""How a pack names each timing, how a card prints it, and what its moment is about."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from gamenight.games.drop_bears.rules import terms
from gamenight.games.drop_bears.rules.timings import NEVER, OCCASIONS

_NOTHING: tuple[int, ...] = ()
_CAMPER = (terms.CAMPERS, terms.TILES)
_BEAR = (terms.BEARS, terms.TILES)
_BOTH = (terms.CAMPERS, terms.BEARS, terms.TILES)


class Phrases(NamedTuple):
    """An occasion's two timings in words. `scope.Scope.fill` explains their blanks."""

    before: str
    after: str
    about: tuple[int, ...] = _CAMPER  # the kinds of thing that its moment concerns
    is_in_turns: bool = True  # whether it can come up in a Camper's turn


def _action(name: str, ending: str = "{s}") -> Phrases:
    return Phrases(f"when {{who}} {{is}} about to {name}", f"after {{who}} {name}{ending}")


_OCCASIONS = {
    "turn": Phrases("at the start of {whose} turn", "at the end of {whose} turn"),
    "campers-phase": Phrases("at the start of a Campers' phase", "", _NOTHING, False),
    "bears-phase": Phrases(
        "at the start of a Bears' phase", "at the end of a Bears' phase", _NOTHING, False
    ),
    "dawn": Phrases("just before dawn", "", _NOTHING, False),
    "scout": _action("Scout"),
    "run": _action("Run"),
    "rest": _action("Rest"),
    "search": _action("Search", "{es}"),
    "endeavour": _action("Endeavour"),
    "heal": _action("Heal"),
    "placing": Phrases("when {who} would draw a tile", "after {who} place{s} a tile"),
    "entering": Phrases("when {who} would enter a tile", "after {who} enter{s} a tile"),
    "hazard": Phrases("when {who} would meet a harmful icon", "after {who} meet{s} a harmful icon"),
    "drawing": Phrases("", "after {who} draw{s} a card"),
    "discarding": Phrases("", "after {who} discard{s} a card"),
    "playing": Phrases("", "after {who} play{s} a card"),
    "ability": Phrases("", "after {who} use{s} an ability"),
    "trade": Phrases("", "after {who} trade{s}"),
    "roll": Phrases("", "after a roll that affects {who}", _BOTH),
    "failure": Phrases("", "after {who} fail{s} an Endeavour"),
    "covering": Phrases("", "after {who} cover{s} a value of an Endeavour"),
    "completion": Phrases("", "after {who} finish{es} an Endeavour"),
    "waking": Phrases("", "after {who} wake{s} a Camper"),
    "escape": Phrases("", "after {who} Escape{s} from {bear}", _BOTH),
    "damage": Phrases("when dice or icons would harm {who}", "", _BOTH),
    "wounds": Phrases("when {who} would take wounds", "after {who} take{s} wounds"),
    "hr": Phrases("when {who} would gain Heart Rate", "after {who} gain{s} Heart Rate"),
    "healing": Phrases("when {who} would remove wounds", "after {who} remove{s} wounds"),
    "calming": Phrases("when {who} would lose Heart Rate", "after {who} lose{s} Heart Rate"),
    "points": Phrases("", "after {who} earn{s} Survival Points"),
    "panic": Phrases("when {who} would panic", "after {who} panic{s}"),
    "fainting": Phrases("when {who} would fall unconscious", "after {who} fall{s} unconscious"),
    "death": Phrases("when {who} would die", "after {who} die{s}"),
    "spawn": Phrases("", "after {who} arrive{s} as a new Camper"),
    "bear-spawn": Phrases("when a new Bear would appear", "after {bear} appears", _BEAR, False),
    "activation": Phrases("when {bear} is about to act", "after {bear} acts", _BEAR, False),
    "targeting": Phrases("when {bear} picks {who}", "", _BOTH, False),
    "drop": Phrases("when {bear} would drop on {who}", "when {bear} drops on {who}", _BOTH, False),
    "bear-entering": Phrases("when {bear} would enter {tile}", "when {bear} enters {tile}", _BOTH),
    "eating": Phrases(
        "when {bear} would eat an unconscious Camper",
        "after {bear} eats an unconscious Camper",
        _BEAR,
    ),
    "attack": Phrases("when {bear} is about to attack {who}", "after {bear} attacks {who}", _BOTH),
    "retreat": Phrases("", "after {bear} goes back to the trees", _BEAR),
}


class TimingWords(NamedTuple):
    phrase: str
    about: tuple[int, ...] = _NOTHING
    is_in_turns: bool = True


ANSWERS = {
    timing.name: TimingWords(phrase, phrases.about, phrases.is_in_turns)
    for occasion in OCCASIONS
    for phrases in [_OCCASIONS[occasion.name]]
    for timing, phrase in ((occasion.before, phrases.before), (occasion.after, phrases.after))
    if timing is not NEVER
}
TIMING_WORDS = {
    "own-turn": TimingWords("on your turn"),
    "passive": TimingWords("while you hold this"),
    **ANSWERS,
    "per-face": TimingWords("for each die that shows a face", _BOTH),
}

# The words of each menu come from the table above, which a type checker cannot follow.
if TYPE_CHECKING:
    AnswerTiming = str
    CampersTiming = str
    BearsTiming = str
else:
    AnswerTiming = Literal[tuple(ANSWERS)]
    CampersTiming = Literal[("own-turn", "passive", *ANSWERS)]
    BearsTiming = Literal[("per-face", "passive", *ANSWERS)]
