"""How a pack says whom or what an effect goes to, as in `{ pick = "bear", within = 2 }`."""

from typing import Annotated

from pydantic import BeforeValidator

from gamenight.common.text import quoted, with_an_article
from gamenight.games.drop_bears.pack.picks import PICKS as PICKS
from gamenight.games.drop_bears.pack.picks import PickName, SelectionKeys
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.selection_text import SelectionText
from gamenight.games.drop_bears.pack.subjects import (
    NOUNS,
    Subject,
    each_such,
    that,
)
from gamenight.games.drop_bears.pack.timings import BETWEEN_THINGS, TIMING_WORDS
from gamenight.games.drop_bears.pack.words import (
    bounds,
    number_of,
    priority_of,
)
from gamenight.games.drop_bears.rules import counts, selectors, terms
from gamenight.games.drop_bears.rules.conditions import NO_LIMIT, Condition
from gamenight.games.drop_bears.rules.terms import BEARS, CAMPERS, SLEEPERS, TILES
from gamenight.packs.faults import FaultError, choice_named, key_named


class Selection(SelectionKeys):
    """Some Campers, Bears, unconscious Campers or tiles. Every filter that it gives must hold."""

    def why_never(self, scope: Scope) -> str | None:
        """Why it could never pick anything, if that is plain."""
        is_itself = self.word.source == selectors.THE_HOST
        is_one_tile = self.kind(scope) == TILES and self.within == 0 and self.around is None
        if self.other and (is_itself or is_one_tile):
            return "it leaves out the only one that it could pick"
        if (self.has or self.priority) and self.kind(scope) != CAMPERS:
            return "only a Camper has tracks and cards, and its target is no Camper"
        needs_a_bear = self.pick == "prey" or (self.pick == "that-bear" and scope.bear is None)
        if needs_a_bear and scope.timing in ("own-turn", *BETWEEN_THINGS):
            return "no Bear is acting at that timing"
        if self.kind(scope) == BEARS and self.in_trees is False and self.with_bear is False:
            return "a Bear's tile always has a Bear on it"
        if self.kind(scope) == CAMPERS and self.with_camper is False:
            return "a Camper's tile always has a Camper on it"
        return None

    def why_never_concerned(self, timing: str, scope: Scope) -> str | None:
        """Why no moment of a timing could happen to it, if that is so.

        A Bear is concerned in all that happens while it acts.
        """
        kind = self.kind(scope)
        if (kind == BEARS and timing in BETWEEN_THINGS) or (
            kind == TILES and not TIMING_WORDS[timing].about
        ):
            return f"that timing does not happen to {with_an_article(NOUNS[kind])}"
        return None

    def check_as_concerned(self, scope: Scope) -> None:
        """Raise `FaultError` if it cannot say what a timing happens to."""
        if self.kind(scope) == SLEEPERS:
            raise FaultError(
                "{key} picks Campers, Bears or tiles. Pick one of those.",
                "wrong-target",
                ("happens_to",),
                key=key_named("happens_to"),
            )

    def rule(self, scope: Scope) -> selectors.Selector:
        word = self.word
        selector = selectors.Selector(self.kind(scope), word.source)
        selector.chosen = self.how_many or int(word.is_chosen)
        selector.is_nearest, selector.is_other = word.is_nearest, bool(self.other)
        selector.within = terms.NOTHING if self.within is None else self.within
        selector.around = self.centre.rule(scope) if self.centre else None
        selector.icon = number_of(terms.ICONS, self.icon)
        selector.with_bear, selector.with_camper = self.with_bear, self.with_camper
        selector.in_trees = self.in_trees
        selector.priority = priority_of(self.priority) if self.priority else None
        if self.has:
            measure = counts.Measure(terms.MEASURES.index(self.has), terms.ANY_TYPE, None)
            least, most = bounds(self.at_least, self.at_most)
            selector.when = Condition(measure, least, NO_LIMIT if most is None else most)
        return selector

    def subject(self, scope: Scope) -> Subject:
        """It as the subject of an effect."""
        return SelectionText(self, scope).subject()

    def one_of_them(self, scope: Scope) -> Subject:
        """Any one that it could pick."""
        return self.subject(scope).any if self.is_fixed else Subject(self.text(scope, "a"))

    def afterwards(self, scope: Scope) -> Subject:
        """What it is called once it has been named."""
        if self.is_fixed:
            return self.subject(scope)
        return (that if self.is_chosen and not self.how_many else each_such)(self.kind(scope))

    def text(self, scope: Scope, article: str = "") -> str:
        """It in words, such as `another Camper within 2 tiles`."""
        return SelectionText(self, scope).text(article)


def _from_a_word(typed: object) -> object:
    if not isinstance(typed, str | dict | Selection):
        sentence = "must be a word such as {example}, or a table, not {typed}."
        example = choice_named("pick", "camper")
        raise FaultError(sentence, "wrong-type", example=example, typed=quoted(typed))
    return {"pick": typed} if isinstance(typed, str) else typed


# A selection with no filter may be written as its word alone, as in `on = "you"`.
Picked = Annotated[
    Selection, BeforeValidator(_from_a_word, json_schema_input_type=PickName | Selection)
]
