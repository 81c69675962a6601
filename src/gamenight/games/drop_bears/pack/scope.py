"""`Scope`: what is known of an effect's surroundings before any game is played."""

from dataclasses import dataclass, replace
from typing import Self

from gamenight.games.drop_bears.pack.timings import TIMING_WORDS
from gamenight.games.drop_bears.rules import terms

YOU = "you"
_IRREGULAR = {"are": "is", "have": "has", "may": "may", "can": "can", "cannot": "cannot"}


@dataclass(frozen=True)
class Scope:
    """An effect's timing, whose it is, and the words for what it goes to unless it says otherwise.

    A subject is None where there is nothing of its kind to go to.
    """

    timing: str = "own-turn"
    camper: str = YOU
    bear: str | None = None
    sleeper: str | None = None
    tile: str = "your tile"
    here: str = "your tile"  # where distances count from
    target: int = terms.CAMPERS  # the kind of the power's own target
    picked: int | None = None  # the kind that an effect around this one has picked
    is_a_bears: bool = False
    is_discarded: bool | None = None  # after use; None if the power is on no card
    has_a_die: bool = False  # a D6 that an effect around this one has rolled
    wording: str | None = None

    def but(self, **changes: object) -> Self:
        return replace(self, **changes)  # type: ignore[arg-type]

    def aimed_at(self, kind: int, subject: str) -> Self:
        """The same scope, with other words for the subject of one kind."""
        return self.but(**{("camper", "bear", "sleeper", "tile")[kind]: subject})

    def at(self, timing: str) -> Self:
        """The scope of effects that answer a timing."""
        has_a_bear = terms.BEARS in TIMING_WORDS[timing].about
        return self.but(timing=timing, bear=self.bear or ("the Bear" if has_a_bear else None))

    def subject(self, kind: int) -> str | None:
        return (self.camper, self.bear, self.sleeper, self.tile)[kind]

    @property
    def their(self) -> str:
        return "your" if self.camper == YOU else "their"

    def does(self, verb: str, rest: str = "") -> str:
        """A clause about the Camper: `draw 1 card` for the user, or `that Camper draws 1 card`."""
        if self.camper == YOU:
            start = f"you {verb}" if verb in _IRREGULAR else verb
        else:
            ending = "es" if verb.endswith(("sh", "ch")) else "s"
            start = f"{self.camper} {_IRREGULAR.get(verb, verb + ending)}"
        return f"{start} {rest}".strip()

    def fill(self, phrase: str, **blanks: str) -> str:
        """Fill a phrase's `{who}`, `{whose}`, `{bear}` and `{tile}`.

        `{s}`, `{es}`, `{is}`, `{has}` and `{their}` agree with `{who}`.
        """
        who, is_you = self.camper, self.camper == YOU
        is_short = who.endswith(("Camper", "victim", "Expert"))
        words = {
            "who": who,
            "whose": "your" if is_you else f"{who}'s" if is_short else f"({who})'s",
            "bear": self.bear or "a Bear",
            "tile": self.tile,
            "s": "" if is_you else "s",
            "es": "" if is_you else "es",
            "is": "are" if is_you else "is",
            "has": "have" if is_you else "has",
            "their": self.their,
        }
        return phrase.format_map(words | blanks)
