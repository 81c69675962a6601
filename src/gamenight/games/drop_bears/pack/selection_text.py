"""A selection in words, such as `each Bear within 2 tiles`."""

from dataclasses import replace

from gamenight.common.text import counted, listed, with_an_article
from gamenight.games.drop_bears.pack.picks import SelectionKeys
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.subjects import IT, NOUNS, YOUR_TILE, Subject, that, tile_of
from gamenight.games.drop_bears.pack.words import (
    ICON_NAMES,
    bounds,
    measure_text,
    plural,
    priority_text,
)
from gamenight.games.drop_bears.rules import selectors
from gamenight.games.drop_bears.rules.terms import CAMPERS, TILES


class SelectionText:
    """The words for one selection in one scope."""

    def __init__(self, picks: SelectionKeys, scope: Scope) -> None:
        self._picks = picks
        self._scope = scope
        self._kind = picks.kind(scope)

    def subject(self) -> Subject:
        """It as the subject of an effect."""
        if self._picks.is_fixed:
            named = self._named()
            again = named.again if self._kind == CAMPERS else Subject("it")
            if not (claim := self._claim(again)):
                return named
            several = f"{named.any} (if {claim})" if named.is_several else ""
            return replace(
                named, words=f"{named} (if {claim})", any_of_them=several, none_of_them="", whose=""
            )
        if self._picks.is_chosen:
            return Subject(self.text())
        is_here = (
            self._picks.within == 0 and self._picks.around is None and self._scope.here == YOUR_TILE
        )
        nobody = self.text("no") if self.is_any_of_its_kind() else ""
        return Subject(self.text(), self.text("any"), nobody, is_with_you=is_here)

    def existence_text(self) -> str:
        """That it picks something, as in `there is a Bear within 2 tiles`."""
        claim = self._claim(self._named().any) if self._picks.is_fixed else ""
        return claim or f"there is {self.text('a')}"

    def _named(self) -> Subject:
        """What a fixed word stands for."""
        kind, source = self._kind, self._picks.word.source
        last = self._scope.target if self._scope.picked is None else self._scope.picked
        figure = self._scope.subject(last) or that(last)
        return {
            selectors.THE_HOST: self._scope.here if kind == TILES else self._scope.user,
            selectors.THE_TARGET: self._scope.the_target,
            selectors.THE_MOMENTS: Subject("the tile concerned")
            if kind == TILES
            else self._scope.them,
            selectors.THE_AIMS: self._scope.subject(kind) or Subject("the acting Bear"),
            selectors.UNDER_THE_PICKED: figure if last == TILES else tile_of(figure, last),
            selectors.THE_EXPERT: Subject("the Survival Expert"),
            selectors.THE_PREY: Subject(
                "its prey" if self._scope.acting_bear == IT else "the Bear's prey"
            ),
            selectors.THE_BASE_CAMP: Subject("Base Camp"),
        }[source]

    def text(self, article: str = "") -> str:
        """It in words, such as `another Camper within 2 tiles`.

        `article` may be `a`, `each`, `any` or `no`.
        """
        word, noun = self._picks.word, NOUNS[self._kind]
        if self._picks.is_fixed:
            named = self.subject()
            return (named.any if article in ("a", "any") else named).as_an_object
        other = "other " if self._picks.other else ""
        if self._is_next_door() and not self._picks.how_many:
            return self._next_door_text(article or ("a" if word.is_chosen else "each"))
        if word.is_nearest:
            head = f"the nearest {other}{noun}"
        elif self._picks.how_many and not article:
            head = f"up to {self._picks.how_many} {other}{plural(noun)}"
        elif article == "a" or (word.is_chosen and not article):
            head = f"another {noun}" if self._picks.other else with_an_article(noun)
        else:
            head = f"{article or 'each'} {other}{noun}"
        return f"{head} {self._filters_text()}".strip()

    def _is_next_door(self) -> bool:
        """Whether it is tiles that a card would call adjacent."""
        is_near = (
            self._picks.pick in ("tile", "tiles")
            and self._picks.within == 1
            and self._picks.around is None
        )
        return (
            is_near and self._scope.here.is_own and (bool(self._picks.other) or not self._filters())
        )

    def _next_door_text(self, article: str) -> str:
        adjacent = f"{'an' if article == 'a' else article} adjacent tile {self._filters()}"
        if self._picks.other:
            return adjacent.strip()
        return f"{self._scope.here} {'and' if article == 'each' else 'or'} {adjacent}".strip()

    def _filters_text(self) -> str:
        return " ".join(filter(None, [self._where(), self._filters()]))

    def _where(self, follows_a_noun: bool = True) -> str:
        if self._picks.in_trees:
            return "in the trees"
        around = self._picks.centre
        centre = SelectionText(around, self._scope).subject().any if around else self._scope.here
        is_said = around is not None or not centre.is_own
        if self._picks.within is None:
            to = f"to {centre.as_an_object}" if is_said and self._picks.word.is_nearest else ""
            return to or ("on the Map" if self._picks.in_trees is False else "")
        if self._picks.within == 0:
            tile = tile_of(centre, around.kind(self._scope)) if around else centre
            place = centre if around and around.kind(self._scope) == TILES else tile
            if self._kind == TILES:
                return f"that is {place}" if follows_a_noun else place.words
            return f"on {place}"
        reach = counted(self._picks.within, "step" if self._kind == TILES else "tile")
        return f"within {reach}" + (f" of {centre.as_an_object}" if is_said else "")

    def _filters(self) -> str:
        parts = [self._tile_text(self._picks.within is not None and not self._picks.other)]
        if self._picks.has:
            parts.append(f"who {'have' if self._picks.how_many else 'has'} {self._measure_text()}")
        if self._picks.priority:
            parts.append(f"(by priority: {priority_text(self._picks.priority)})")
        return " ".join(filter(None, parts))

    def _claim(self, subject: Subject) -> str:
        """Its filters as a clause about a subject. It is empty if there are none."""
        places = listed(filter(None, [self._where(False), self._tile_text(False)]))
        parts = ["{is} " + places] if places else []
        if self._picks.has:
            parts.append("{has} " + self._measure_text())
        if self._picks.priority:
            parts.append(f"{{is}} first by priority: {priority_text(self._picks.priority)}")
        return subject.fill("{who} " + listed(parts)) if parts else ""

    def _measure_text(self) -> str:
        return measure_text(
            self._picks.has or "", *bounds(self._picks.at_least, self._picks.at_most)
        )

    def _tile_text(self, follows_a_range: bool) -> str:
        """What it, or the tile under it, must have."""
        things = (
            [with_an_article(f"{ICON_NAMES[self._picks.icon]} icon")] if self._picks.icon else []
        )
        for is_there, noun in (
            (self._picks.with_bear, "Bear"),
            (self._picks.with_camper, "Camper"),
        ):
            if is_there is not None:
                things.append(f"{'a' if is_there else 'no'} {noun}")
        if not things:
            return ""
        if self._kind != TILES:
            return f"on a tile with {listed(things)}"
        if self._picks.is_fixed:
            return f"a tile with {listed(things)}"
        start = "that has" if follows_a_range and not self._picks.how_many else "with"
        return f"{start} {listed(things)}"

    def is_any_of_its_kind(self) -> bool:
        """Whether its text has a plain noun, before which any article can stand."""
        is_a_pair = self._is_next_door() and not self._picks.other
        return not (self._picks.is_fixed or self._picks.word.is_nearest or is_a_pair)
