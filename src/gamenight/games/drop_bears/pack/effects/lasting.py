"""Effects that outlast their use: a change to a number in the rules, or something for later."""

from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from gamenight.games.drop_bears.pack.amounts import Amount, amount_rule, amount_text, is_negative
from gamenight.games.drop_bears.pack.conditions import When
from gamenight.games.drop_bears.pack.effects.base import (
    UP_OR_DOWN,
    AimedForm,
    Branch,
    Effects,
    as_a_clause,
    rules_of,
)
from gamenight.games.drop_bears.pack.scope import YOU, Scope
from gamenight.games.drop_bears.pack.selectors import NOUNS, Picked
from gamenight.games.drop_bears.pack.timings import TIMING_WORDS, AnswerTiming
from gamenight.games.drop_bears.pack.words import (
    ICON_NAMES,
    HarmfulIcon,
    Several,
    Switch,
    capitalised,
    plural,
)
from gamenight.games.drop_bears.rules import stats, terms
from gamenight.games.drop_bears.rules.effects import lasting as rules
from gamenight.games.drop_bears.rules.effects.base import Effect as Rule
from gamenight.games.drop_bears.rules.lasting import DURATIONS
from gamenight.games.drop_bears.rules.stats import STATS, Stat
from gamenight.games.drop_bears.rules.timings import TIMINGS
from gamenight.packs.faults import choice_named, key_named
from gamenight.packs.schema import AnySpelling

Duration = Literal[
    "next-use",
    "roll",
    "action",
    "turn",
    "next-turn",
    "until-next-turn",
    "round",
    "next-round",
    "night",
]
_DURATIONS = {
    "next-use": "the next time",
    "roll": "for this roll",
    "action": "during this action",
    "turn": "this turn",
    "next-turn": "in {their} next turn",
    "until-next-turn": "until {their} next turn",
    "round": "this round",
    "next-round": "next round",
    "night": "for the rest of the night",
}


class Number(NamedTuple):
    """How a card prints a change to one number. The `{amount}` is in its `noun`, if it has one."""

    phrase: str
    noun: str = ""


NUMBERS = {
    "endeavour": Number("{who} get{s} {signed} on Endeavour rolls"),
    "rest": Number("a Rest by {who} lowers the Heart Rate by {amount}"),
    "heal": Number("a Heal by {who} removes {amount}", "wound"),
    "dice": Number("a Bear rolls {amount} against {who}", "Attack die"),
    "action-points": Number("{who} start{s} the turn with {amount}", "Action Point"),
    "carrying-limit": Number("{who} may carry {amount}", "card"),
    "income": Number("{who} get{s} {amount} from income", "Survival Point"),
    "reward": Number("{who} get{s} {amount} for a finished Endeavour", "Survival Point"),
    "trade-range": Number("{who} can trade across {amount}", "tile"),
    "scout-steps": Number("{who} take{s} {amount} in a Scout", "step"),
    "run-steps": Number("{who} take{s} {amount} in a Run", "step"),
    "panic-steps": Number("{who} take{s} {amount} in a panic", "step"),
    "run-hr": Number("a Run by {who} raises the Heart Rate by {amount}"),
    "search-draws": Number("{who} draw{s} {amount} in a Search", "card"),
    "backpack-draws": Number("{who} draw{s} {amount} from a Backpack", "card"),
    "reprieve": Number("a Reprieve for {who} lowers the Heart Rate by {amount}"),
    "heal-cost": Number("{who} pay{s} {amount} to Heal", "Action Point"),
    "ability-cost": Number("{who} pay{s} {amount} for an ability", "Survival Point"),
    "escape-cost": Number("{who} pay{s} {amount} to Escape", "Survival Point"),
    "reroll-cost": Number("{who} pay{s} {amount} for a re-roll", "Survival Point"),
    "terrain-wounds": Number("{who} take{s} {amount} from Dangerous Terrain", "wound"),
    "hostile-dice": Number("{who} face{s} {amount} in a Hostile Environment", "Attack die"),
    "heart-face": Number("each heart rolled against {who} raises the Heart Rate by {amount}"),
    "wound-face": Number("each wound rolled against {who} deals {amount}", "wound"),
    "critical-face": Number("each critical rolled against {who} deals {amount}", "wound"),
    "wounds-taken": Number("{who} take{s} {amount} when wounded", "wound"),
    "hr-taken": Number("{who} gain{s} {amount} of Heart Rate when it rises", "point"),
    "bear-dice": Number("{bear} rolls {amount}", "Attack die"),
    "reach": Number("{bear} can walk {amount}", "tile"),
}
_FORBIDDEN = {action: action.title() for action in terms.ACTIONS} | {
    "cards": "play cards",
    "ability": "use an ability",
    "trade": "trade",
    "escape": "Escape",
    "reroll": "pay for a re-roll",
}
if TYPE_CHECKING:
    NumberName = str
    Forbidden = str
else:
    NumberName, Forbidden = Literal[tuple(NUMBERS)], Literal[tuple(_FORBIDDEN)]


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
        return inside.subject(self.host_kind(inside)) or "nobody"

    def duration(self) -> int:
        return DURATIONS.index("night" if self.lasting in (None, "next-use") else self.lasting)

    def uses(self) -> int:
        return self.charges or int(self.lasting == "next-use")

    def for_how_long(self, scope: Scope, kind: int) -> list[str]:
        their = scope.their if kind == terms.CAMPERS else "its" if kind == terms.BEARS else "your"
        parts = [_DURATIONS[self.lasting].format(their=their)] if self.lasting else []
        if self.charges and self.lasting != "next-use":
            parts.insert(
                0, "the next time" if self.charges == 1 else f"the next {self.charges} times"
            )
        return parts

    def why_never(self, scope: Scope) -> str | None:
        is_before_any = scope.timing == "after-turn" and self.lasting == "turn"
        return "the turn that it lasts for is already over" if is_before_any else None


def on_its_host(scope: Scope) -> Scope:
    """The scope in which a lasting effect is worded where it lies."""
    return scope.but(camper=YOU, bear="this Bear", tile="this tile")


class Modifier(LastingForm):
    """A change to a number in the rules. On a tile, it is for every figure there."""

    can_be_passive = True

    def stat(self) -> Stat:
        raise NotImplementedError

    def phrase(self, scope: Scope) -> str:
        """What it does, but not for how long."""
        raise NotImplementedError

    def change(self) -> tuple[Amount, bool]:
        """Its amount, and whether the number is set to that."""
        return 1, False

    def host_kind(self, scope: Scope) -> int:
        return terms.TILES if scope.picked == terms.TILES else self.stat().kind

    def clause(self, scope: Scope) -> str:
        kind = self.host_kind(scope)
        if kind == terms.TILES:
            scope = scope.but(camper=f"a Camper on {scope.tile}", bear=f"a Bear on {scope.tile}")
        how_long = " ".join(self.for_how_long(scope, kind))
        return f"{how_long}, {self.phrase(scope)}" if how_long else self.phrase(scope)

    def rule(self, scope: Scope) -> Rule:
        amount, is_set = self.change()
        how_long = self.host_kind(scope), self.duration(), self.uses()
        rule = rules.Modify(self.stat(), amount_rule(amount, scope), is_set, *how_long)
        rule.text = self.clause(on_its_host(scope))
        return rule

    def check(self, scope: Scope) -> None:
        is_timed = self.lasting is not None or self.charges is not None
        if is_timed == (scope.timing == "passive"):
            raise self.fault(
                "{verb} needs {lasting}, unless the timing is {passive}.",
                "missing-key",
                "lasting",
                lasting=key_named("lasting"),
                passive=choice_named("timing", "passive"),
            )
        kind = self.stat().kind
        is_misaimed = self.on is not None and scope.picked not in (kind, terms.TILES)
        if is_misaimed or scope.subject(self.host_kind(scope)) is None:
            raise self.fault(
                "this {verb} works on {kind} or on tiles. Say which with {on}.",
                "wrong-target",
                "on",
                kind=plural(NOUNS[kind]),
                on=key_named("on"),
            )


class Modify(Modifier):
    """Add to a number in the rules, or set it."""

    label = "Change a number in the rules"
    sentence = "For {on}, change {what} by {amount}, {lasting}"
    amounts = UP_OR_DOWN

    do: Literal["modify"]
    what: Annotated[NumberName, AnySpelling, Field(title="Number")]
    amount: Amount | None = None
    to: Amount | None = None

    @model_validator(mode="after")
    def _has_an_amount(self) -> Self:
        self.need_one_of("amount", "to")
        if self.to is not None and is_negative(self.to):
            raise self.fault("{verb} cannot set a number below 0.", "wrong-amount", "to")
        return self

    def stat(self) -> Stat:
        return STATS[self.what]

    def change(self) -> tuple[Amount, bool]:
        return (self.to or 0, True) if self.amount is None else (self.amount, False)

    def phrase(self, scope: Scope) -> str:
        (phrase, noun), (amount, is_set) = NUMBERS[self.what], self.change()
        is_less = is_negative(amount)
        if is_set:
            words = amount_text(amount, scope, noun)
        elif noun:
            words = amount_text(amount, scope, f"{'fewer' if is_less else 'more'} {noun}")
        else:
            words = f"{amount_text(amount, scope)} {'less' if is_less else 'more'}"
        signed = ("-" if is_less else "+") + amount_text(amount, scope)
        return scope.fill(phrase, amount=words, signed=signed)

    def why_never(self, scope: Scope) -> str | None:
        if self.what == "action-points" and self.lasting in ("roll", "action", "turn"):
            return "Action Points are counted when a turn starts, and by then it has ended"
        return super().why_never(scope)


class Ignore(Modifier):
    """Ignore one of the three harmful icons."""

    label = "Ignore an icon"
    sentence = "Let {on} ignore {icon} icons, {lasting}"

    do: Literal["ignore"]
    icon: Annotated[HarmfulIcon, AnySpelling]

    def stat(self) -> Stat:
        return STATS[f"ignore-{self.icon}"]

    def phrase(self, scope: Scope) -> str:
        return scope.fill(f"{{who}} ignore{{s}} {ICON_NAMES[self.icon]} icons")


class Forbid(Modifier):
    """Forbid an action, or something else that a Camper could do."""

    label = "Forbid something"
    sentence = "Forbid {on} to {action}, {lasting}"

    do: Literal["forbid"]
    action: Annotated[Forbidden, AnySpelling]

    def stat(self) -> Stat:
        return STATS[f"forbid-{self.action}"]

    def phrase(self, scope: Scope) -> str:
        return f"{scope.camper} cannot {_FORBIDDEN[self.action]}"

    def check(self, scope: Scope) -> None:
        super().check(scope)
        if self.uses():
            sentence = "{verb} is never used up. Give it a time to last, such as {turn}."
            raise self.fault(
                sentence, "wrong-choice", "lasting", turn=choice_named("lasting", "turn")
            )


class Untargetable(Modifier):
    """No Bear can pick the Camper. One that is already on the tile still attacks."""

    label = "Hide from the Bears"
    sentence = "Hide {on} from the Bears, {lasting}"

    do: Literal["untargetable"]

    def stat(self) -> Stat:
        return stats.UNTARGETABLE

    def phrase(self, scope: Scope) -> str:
        return f"no Bear can pick {scope.camper}"


class Attract(Modifier):
    """A Bear that could pick the Camper does so, whatever its priorities."""

    label = "Attract the Bears"
    sentence = "Make the Bears pick {on}, {lasting}"

    do: Literal["attract"]

    def stat(self) -> Stat:
        return stats.ATTRACTS

    def phrase(self, scope: Scope) -> str:
        return f"a Bear that can pick {scope.camper} must do so"


class Steer(Modifier):
    """The Camper chooses the direction of its panic."""

    label = "Steer a panic"
    sentence = "Let {on} choose the direction of a panic, {lasting}"

    do: Literal["steer"]

    def stat(self) -> Stat:
        return stats.STEERS

    def phrase(self, scope: Scope) -> str:
        return scope.fill("{who} choose{s} the direction of a panic, and do{es} not roll for it")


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

    def _then_scope(self, scope: Scope) -> Scope:
        kind = self.host_kind(scope)
        inner = scope.but(picked=None, target=terms.CAMPERS, has_a_die=False, is_discarded=None)
        if scope.is_discarded is False:
            inner = inner.but(is_discarded=False)
        if kind == terms.TILES:
            inner = inner.but(camper="each Camper there", tile="that tile", here="that tile")
        elif kind == terms.BEARS:
            inner = inner.but(camper="each of its victims", bear="that Bear", here="its tile")
        elif scope.camper != YOU:
            inner = inner.but(camper="that Camper", here="their tile")
        return inner.at(self.at)

    def branches(self, scope: Scope) -> list[Branch]:
        return [("then", self.then, self._then_scope(scope))]

    def _waiting(self, scope: Scope) -> str:
        """What it waits for, and what happens then."""
        kind, inner = self.host_kind(scope), self._then_scope(scope)
        about = {
            terms.CAMPERS: scope.but(bear=None),
            terms.BEARS: inner.but(camper="a Camper"),
            terms.TILES: inner.but(camper="a Camper there", bear=None),
        }[kind]
        if self.happens_to:
            about = about.aimed_at(self.happens_to.kind(inner), self.happens_to.text(inner, "a"))
        often = "each time" if self.every else "" if self.charges else "once"
        limits = ", ".join(filter(None, [often, *self.for_how_long(scope, kind)]))
        condition = f", if {self.when.text(inner)}" if self.when else ""
        phrase = about.fill(TIMING_WORDS[self.at].phrase)
        return f"{phrase} ({limits}){condition}, {as_a_clause(self.then, inner)}"

    def clause(self, scope: Scope) -> str:
        kind = self.host_kind(scope)
        if kind == terms.CAMPERS:
            return self._waiting(scope)
        return f"leave this on {scope.subject(kind)}. {capitalised(self._waiting(scope))}"

    def rule(self, scope: Scope) -> Rule:
        inner, uses = self._then_scope(scope), self.uses() or int(not self.every)
        then, kind = rules_of(self.then, inner), self.host_kind(scope)
        rule = rules.Later(TIMINGS[self.at], then, kind, self.duration(), uses)
        rule.happens_to = self.happens_to.rule(inner) if self.happens_to else None
        rule.when = self.when.rule(inner) if self.when else None
        rule.text = self._waiting(on_its_host(scope))
        return rule

    def why_never(self, scope: Scope) -> str | None:
        is_brief = self.lasting in ("roll", "action", "turn") and scope.timing == "own-turn"
        if is_brief and not TIMING_WORDS[self.at].is_in_turns:
            return "it ends with the turn, and that timing never comes in a turn"
        if self.happens_to and (reason := self.happens_to.why_never_concerned(self.at, scope)):
            return reason
        return self.when.why_never(self._then_scope(scope)) if self.when else None
