"""`Scope`: what is known of an effect's surroundings before any game is played."""

from dataclasses import dataclass, replace
from typing import Self

from gamenight.common.text import capitalised
from gamenight.games.drop_bears.pack.subjects import YOU, YOUR_TILE, Subject, each, each_such, that
from gamenight.games.drop_bears.pack.timings import TIMING_WORDS
from gamenight.games.drop_bears.rules import terms


@dataclass(frozen=True)
class Scope:
    """An effect's timing, whose it is, and what it goes to unless it says otherwise.

    A subject is None where there is nothing of its kind to go to.
    """

    timing: str = "own-turn"
    camper: Subject = YOU
    bear: Subject | None = None
    sleeper: Subject | None = None
    tile: Subject = YOUR_TILE
    is_tile_picked: bool = False  # or else it is wherever the user or the host stands
    here: Subject = YOUR_TILE  # where distances count from
    user: Subject = YOU  # for a Bear, its victims
    them: Subject = YOU  # the Campers whom the moment concerns
    acting_bear: Subject | None = None  # the Bear that it concerns
    target: int = terms.CAMPERS  # the kind of the power's own target
    the_target: Subject = YOU
    picked: int | None = None  # the kind that an effect around this one has picked
    is_a_bears: bool = False
    is_discarded: bool | None = None  # after use; None if the power is on no card
    is_in_its_own_attack: bool = False  # a Bear's, whose abilities come after any answers
    has_a_die: bool = False  # a D6 that an effect around this one has rolled
    is_in_a_clause: bool = False  # so that its text must not end the sentence
    wording: str | None = None

    def subject(self, kind: int) -> Subject | None:
        return (self.camper, self.bear, self.sleeper, self.tile)[kind]

    def aimed_at(self, kind: int, subject: Subject) -> Self:
        """The same scope, with another subject of one kind."""
        if kind == terms.CAMPERS:
            return replace(self, camper=subject)
        if kind == terms.BEARS:
            return replace(self, bear=subject)
        if kind == terms.SLEEPERS:
            return replace(self, sleeper=subject)
        return replace(self, tile=subject, is_tile_picked=True)

    def at(self, timing: str, only_for: Subject | None = None) -> Self:
        """The scope of effects that answer a timing, perhaps only when it is one Camper's."""
        words, bear = TIMING_WORDS[timing], None
        if terms.BEARS in words.about:
            bear = that(terms.BEARS) if words.names("bear") else Subject("the attacking Bear")
        if terms.CAMPERS not in words.about:
            them = each("Camper")
        elif not words.is_shared:
            them = only_for or that(terms.CAMPERS)
        elif only_for is None and words.names("who"):
            them = each_such(terms.CAMPERS)
        else:
            them = each("Camper concerned")
        return replace(self, timing=timing, bear=self.bear or bear, acting_bear=bear, them=them)

    @property
    def chooser(self) -> Subject:
        """Who is asked about, where a count is not made for each Camper in turn."""
        if not self.is_a_bears:
            return YOU
        return Subject("the first of those Campers") if self.camper.is_several else self.camper

    def stop(self, first: str, second: str, within_a_clause: str = ";") -> str:
        """Two clauses, as two sentences if there is room for that."""
        if self.is_in_a_clause:
            return f"{first}{within_a_clause} {second}"
        return f"{first}. {capitalised(second)}"
