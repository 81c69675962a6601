"""A timing in words, with whom it is about: `when a Camper within 1 tile would panic`."""

from gamenight.games.drop_bears.pack.subjects import YOU, Subject, tile_of
from gamenight.games.drop_bears.pack.timings import TIMING_WORDS
from gamenight.games.drop_bears.rules import terms

EVERY_TIME = 0

# What a card says in place of "when you start a turn": in general, and for the next time only.
_YOUR_IDIOMS = {
    "before-turn": ("at the start of your turn", "at the start of your next turn"),
    "after-turn": ("at the end of your turn", "at the end of your turn"),
}
_IDIOMS = {
    "before-campers-phase": (
        "at the start of a Campers' phase",
        "at the start of the next Campers' phase",
    ),
    "before-bears-phase": (
        "at the start of a Bears' phase",
        "at the start of the next Bears' phase",
    ),
    "after-bears-phase": ("at the end of a Bears' phase", "the next time a Bears' phase ends"),
    "before-dawn": ("just before dawn", "just before dawn"),
}


def _event(timing: str, kind: int, subject: Subject) -> str:
    """What happens, told of one subject. Whatever else it involves may be any of its kind."""
    words = TIMING_WORDS[timing]
    who, bear, tile, ending = Subject("a Camper"), "a Bear", "a tile", ""
    if kind == terms.CAMPERS and words.names("who"):
        who = subject
    elif kind == terms.CAMPERS:
        tile = tile_of(subject, kind).words
    elif kind == terms.BEARS and words.names("bear"):
        bear = subject.words
    elif kind == terms.BEARS and words.about:
        ending = f" while {subject} is acting"
    elif words.names("tile"):
        tile = subject.words
    elif words.names("who"):
        who = Subject(f"a Camper on {subject}")
    else:
        bear = f"a Bear on {subject}"
    return who.fill(words.event, bear=bear, tile=tile) + ending


def moment_text(
    timing: str, kind: int = terms.CAMPERS, subject: Subject = YOU, times: int | None = None
) -> str:
    """A timing that happens to a subject of a kind. `times` is for what goes off by itself."""
    idioms = _IDIOMS | (_YOUR_IDIOMS if subject == YOU else {})
    if timing in idioms and (times in (None, 1) or timing == "before-dawn"):
        return idioms[timing][times == 1]
    if times is None:
        lead = TIMING_WORDS[timing].lead
    elif times == EVERY_TIME:
        lead = "whenever"
    else:
        lead = the_next(times)
    return f"{lead} {_event(timing, kind, subject)}"


def the_next(times: int) -> str:
    return "the next time" if times == 1 else f"the next {times} times"


def hosts_moment_text(timing: str, kind: int, host: Subject, times: int | None) -> str:
    """The same, for what an effect lies on. A Bear also answers what happens on its tile."""
    if kind == terms.BEARS and not TIMING_WORDS[timing].names("bear"):
        kind, host = terms.TILES, tile_of(host, kind)
    return moment_text(timing, kind, host, times)
