"""Effects that outlast their use, and the one that waits to do others later."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import Field, model_validator

from gamenight.games.drop_bears.pack.conditions import When
from gamenight.games.drop_bears.pack.effects.base import AimedForm, Branch, Effects, rules_of
from gamenight.games.drop_bears.pack.effects.sentences import as_a_clause
from gamenight.games.drop_bears.pack.moment_text import EVERY_TIME, hosts_moment_text, moment_text
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.selectors import Picked
from gamenight.games.drop_bears.pack.subjects import IT, THEY, YOU, Subject, each, that, tile_of
from gamenight.games.drop_bears.pack.timings import BETWEEN_THINGS, TIMING_WORDS, AnswerTiming
from gamenight.games.drop_bears.pack.words import Several, Switch
from gamenight.games.drop_bears.rules import terms
from gamenight.games.drop_bears.rules.effects import lasting as rules
from gamenight.games.drop_bears.rules.effects.base import Effect as Rule
from gamenight.games.drop_bears.rules.lasting import DURATIONS
from gamenight.games.drop_bears.rules.timings import TIMINGS
from gamenight.packs.faults import Place
from gamenight.packs.schema import AnySpelling

DURATION_WORDS = {
    "next-use": "the next time",
    "roll": "in this roll",
    "action": "during this action",
    "turn": "this turn",
    "next-turn": "in {their} next turn",
    "until-next-turn": "until {their} next turn",
    "round": "this round",
    "next-round": "next round",
    "night": "for the rest of the night",
}
ENDS_BEFORE_ANY_TURN = "nobody has the turn at that timing, so it ends before anybody acts"
_OF_A_BEARS_TURN = (
    *("before-activation", "bear-targeted", "before-drop", "on-drop"),
    *("before-attack", "after-attack", "after-activation"),
)
_ITSELF = {terms.BEARS: Subject("this Bear"), terms.TILES: Subject("this tile")}
if TYPE_CHECKING:
    Duration = str
else:
    Duration = Literal[tuple(DURATION_WORDS)]


class LastingForm(AimedForm):
    """An effect that is left on Campers, Bears or tiles, for a time or for so many uses."""

    acts_on = (terms.CAMPERS, terms.BEARS, terms.TILES)

    lasting: Annotated[Duration | None, AnySpelling, Field(title="Duration")] = None
    charges: Annotated[Several | None, Field(description="It ends after so many uses.")] = None

    def host_kind(self, scope: Scope) -> int:
        """The kind of thing that it is left on."""
        raise NotImplementedError

    def whom(self, scope: Scope) -> str:
        inside = self.inside(scope)
        host = inside.subject(self.host_kind(inside))
        return host.as_an_object if host else "nobody"

    def is_chosen_first(self, scope: Scope) -> bool:
        return True

    def duration(self) -> int:
        return DURATIONS.index(self.lasting if self.lasting in DURATIONS else "night")

    def uses(self) -> int:
        return self.charges or int(self.lasting == "next-use")

    def why_too_brief(self, scope: Scope) -> str | None:
        """Why its duration is over before it could matter, if that is plain."""
        return None

    def cautions(self, scope: Scope) -> Iterator[tuple[Place, str]]:
        yield from super().cautions(scope)
        if reason := self.why_too_brief(self.inside(scope)):
            yield ("lasting",), f"this is too short, because {reason}."

    def ends_before_any_turn(self, scope: Scope) -> bool:
        """Whether it is left between turns, and yet only for this action or turn."""
        is_between_turns = scope.timing in BETWEEN_THINGS and not TIMING_WORDS[scope.timing].about
        return is_between_turns and self.lasting in ("action", "turn")

    def for_how_long(self, scope: Scope) -> str:
        """Its duration in words, unless that is only until it is used."""
        if self.lasting in (None, "next-use"):
            return ""
        kind = self.host_kind(scope)
        is_a_bears = kind == terms.BEARS or (kind == terms.TILES and scope.is_a_bears)
        their = "its" if is_a_bears else scope.camper.their if kind == terms.CAMPERS else "your"
        return DURATION_WORDS[self.lasting].format(their=their)


def on_its_host(scope: Scope, kind: int) -> Scope:
    """The scope in which a lasting effect is worded where it lies."""
    host = _ITSELF.get(kind, YOU)
    is_on_another = kind == terms.CAMPERS and not scope.camper.is_own and not scope.is_a_bears
    user = Subject("the Camper who left this") if is_on_another else scope.user
    return replace(scope.aimed_at(kind, host), user=user, is_in_a_clause=False)


class Later(LastingForm):
    """Wait for a timing, and then do some effects: once, so many times, or every time."""

    label = "Do something later"
    sentence = "Leave this on {on}. Then, {at}:"
    is_compound = True

    do: Literal["later"]
    at: Annotated[AnswerTiming, AnySpelling, Field(title="Timing")]
    happens_to: Annotated[Picked | None, Field(description="If not to what it lies on.")] = None
    when: When | None = None
    every: Switch | None = None
    then: Effects

    @model_validator(mode="after")
    def _says_how_often(self) -> Self:
        self.need_one_of("every", "charges", may_lack=True)
        return self

    def host_kind(self, scope: Scope) -> int:
        kind = scope.target if scope.picked is None else scope.picked
        return terms.CAMPERS if kind == terms.SLEEPERS else kind

    def is_chosen_first(self, scope: Scope) -> bool:
        return self.host_kind(self.inside(scope)) == terms.CAMPERS

    def _host(self, scope: Scope) -> Subject:
        """What it lies on, once that has been named."""
        kind = self.host_kind(scope)
        host = scope.subject(kind) or that(kind)
        if kind == terms.CAMPERS:
            return THEY if host.is_several else host
        return host if host in (IT, *_ITSELF.values()) else that(kind)

    def _then_scope(self, scope: Scope) -> Scope:
        kind, host = self.host_kind(scope), self._host(scope)
        here = host if kind == terms.TILES else tile_of(host, kind)
        inner = replace(
            scope.aimed_at(kind, host),
            tile=that(terms.TILES) if scope.is_tile_picked and kind != terms.TILES else here,
            here=here,
            picked=None,
            target=terms.CAMPERS,
            has_a_die=False,
            is_in_its_own_attack=False,
            is_discarded=False if scope.is_discarded is False else None,
        )
        if kind == terms.CAMPERS:
            return inner.at(self.at, None if self.happens_to else host)
        inner = inner.at(self.at)
        if kind == terms.BEARS and inner.acting_bear and not self.happens_to:
            it = host if host.is_own else Subject("it")
            inner = replace(inner, bear=it, acting_bear=it)
        is_met = terms.CAMPERS in TIMING_WORDS[self.at].about
        return replace(inner, camper=inner.them if is_met else each(f"Camper on {here}"))

    def branches(self, scope: Scope) -> list[Branch]:
        return [("then", self.then, self._then_scope(scope))]

    def _times(self) -> int:
        return self.uses() or (EVERY_TIME if self.every else 1)

    def _waiting(self, scope: Scope) -> str:
        """What it waits for, and what happens then."""
        inner, times = self._then_scope(scope), self._times()
        if self.happens_to:
            about = self.happens_to.kind(inner), self.happens_to.one_of_them(inner)
            moment = moment_text(self.at, *about, times)
        else:
            moment = hosts_moment_text(self.at, self.host_kind(scope), self._host(scope), times)
        how_long = self.for_how_long(scope)
        if self.every and self.lasting is None:
            how_long = DURATION_WORDS["night"]
        condition = self.when.text(inner, inner.camper) if self.when else ""
        inner = self.when.narrowed(inner) if self.when else inner
        return ", ".join(filter(None, [how_long, moment, condition, as_a_clause(self.then, inner)]))

    def clause(self, scope: Scope) -> str:
        kind = self.host_kind(scope)
        host = scope.subject(kind) or that(kind)
        if kind == terms.CAMPERS or host == IT:
            return (
                f"for {host}: {self._waiting(scope)}" if host.is_several else self._waiting(scope)
            )
        verb = "leave this on" if scope.is_discarded else "mark"
        return scope.stop(f"{verb} {host}", self._waiting(scope), ":")

    def rule(self, scope: Scope) -> Rule:
        inner, kind = self._then_scope(scope), self.host_kind(scope)
        then = rules_of(self.then, inner)
        rule = rules.Later(TIMINGS[self.at], then, kind, self.duration(), self._times())
        rule.happens_to = self.happens_to.rule(inner) if self.happens_to else None
        rule.when = self.when.rule(inner) if self.when else None
        rule.text = self._waiting(on_its_host(scope, kind))
        return rule

    def check(self, scope: Scope) -> None:
        if self.happens_to:
            self.happens_to.check_as_concerned(self._then_scope(scope))

    def why_too_brief(self, scope: Scope) -> str | None:
        is_in_a_bears_turn = self.at in _OF_A_BEARS_TURN
        is_too_brief = is_in_a_bears_turn and self.ends_before_any_turn(scope)
        return ENDS_BEFORE_ANY_TURN if is_too_brief else None

    def why_never(self, scope: Scope) -> str | None:
        is_brief = self.lasting in ("action", "turn") and scope.timing == "own-turn"
        if is_brief and (not TIMING_WORDS[self.at].is_in_turns or self.at == "before-turn"):
            return "it ends with the turn, before that timing comes"
        if self.lasting == "round" and self.at == "before-campers-phase":
            return "it ends with the round, before that timing comes"
        is_its_own = self.host_kind(scope) == terms.CAMPERS and not self.happens_to
        if is_its_own and self.at in ("after-death", "after-fainting"):
            return "it ends when its Camper leaves the game"
        inner = self._then_scope(scope)
        if self.happens_to and (reason := self.happens_to.why_never_concerned(self.at, inner)):
            return reason
        return self.when.why_never(inner) if self.when else None
