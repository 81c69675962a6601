"""Effects that change a number in the rules, or allow or forbid something, for a time."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import Field, model_validator

from gamenight.games.drop_bears.pack.amounts import Amount, amount_rule, amount_text, is_negative
from gamenight.games.drop_bears.pack.effects.base import UP_OR_DOWN
from gamenight.games.drop_bears.pack.effects.lasting import (
    ENDS_BEFORE_ANY_TURN,
    LastingForm,
    on_its_host,
)
from gamenight.games.drop_bears.pack.moment_text import the_next
from gamenight.games.drop_bears.pack.numbers import NUMBERS, NumberName
from gamenight.games.drop_bears.pack.scope import Scope
from gamenight.games.drop_bears.pack.subjects import NOUNS, THEY, Subject, each
from gamenight.games.drop_bears.pack.words import ICON_NAMES, HarmfulIcon, plural
from gamenight.games.drop_bears.rules import stats, terms
from gamenight.games.drop_bears.rules.effects import lasting as rules
from gamenight.games.drop_bears.rules.effects.base import Effect as Rule
from gamenight.games.drop_bears.rules.stats import STATS, Stat
from gamenight.packs.faults import Place, choice_named, key_named
from gamenight.packs.schema import AnySpelling

FORBIDDEN = {action: action.title() for action in terms.ACTIONS} | {
    "cards": "play cards",
    "ability": "use an ability",
    "trade": "trade",
    "escape": "Escape",
    "reroll": "pay for a re-roll",
}
_DICE = ("dice", "bear-dice", "hostile-dice")
_FACES = ("heart-face", "wound-face", "critical-face")
# The numbers that have been read by a timing, and the effect that can still change the outcome
_ALREADY_READ = {
    "after-roll": {"endeavour": "change-d6"} | dict.fromkeys(_DICE, "remap-face"),
    "before-damage": dict.fromkeys((*_DICE, *_FACES, "terrain-wounds"), "prevent"),
    "before-heal": {"heal-cost": "gain-ap"},
}
_OF_A_HUNT = (stats.UNTARGETABLE, stats.ATTRACTS, stats.REACH)
if TYPE_CHECKING:
    Forbidden = str
else:
    Forbidden = Literal[tuple(FORBIDDEN)]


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

    def is_used_up(self) -> bool:
        """Whether the rules ever spend one of its charges."""
        return True

    def why_too_brief(self, scope: Scope) -> str | None:
        is_in_time = scope.timing in ("before-activation", "bear-targeted")
        if self.stat() in _OF_A_HUNT and self.lasting in ("action", "turn") and not is_in_time:
            return "it ends before a Bear next picks anybody, as each Bear has a turn of its own"
        if self.stat() in (stats.DICE, stats.BEAR_DICE) and self.ends_before_any_turn(scope):
            return ENDS_BEFORE_ANY_TURN
        return None

    def counted_camper(self, scope: Scope) -> Subject:
        is_on_a_camper = self.host_kind(scope) == terms.CAMPERS
        if scope.timing == "passive" and self.stat().kind == terms.CAMPERS and not is_on_a_camper:
            return THEY
        return scope.camper.again if is_on_a_camper else scope.chooser

    def timed(self, scope: Scope) -> tuple[str, int, str]:
        """Its phrase, the uses that this leaves unsaid, and its duration."""
        return self.phrase(scope), self.uses(), self.for_how_long(scope)

    def clause(self, scope: Scope) -> str:
        if self.host_kind(scope) == terms.TILES:
            kind = self.stat().kind
            scope = scope.aimed_at(kind, each(f"{NOUNS[kind]} on {scope.tile.any}"))
        phrase, uses, how_long = self.timed(scope)
        clause = f"{phrase} {how_long}".strip()
        return f"{the_next(uses)} it matters, {clause}" if uses else clause

    def rule(self, scope: Scope) -> Rule:
        amount, is_set = self.change()
        how_long = self.host_kind(scope), self.duration(), self.uses()
        rule = rules.Modify(self.stat(), amount_rule(amount, scope), is_set, *how_long)
        rule.text = self.worked_out(
            replace(on_its_host(scope, self.host_kind(scope)), has_a_die=True)
        )
        return rule

    def check(self, scope: Scope) -> None:
        is_timed = self.lasting is not None or self.charges is not None
        if is_timed and scope.timing == "passive":
            key = "lasting" if self.lasting else "charges"
            sentence = (
                "what is passive lasts while it is held, so {verb} takes no {keys}. Remove it."
            )
            raise self.fault(sentence, "unwanted-key", key, keys=key_named(key))
        if not is_timed and scope.timing != "passive":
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
    sentence = "For {on}, change {what} by {amount}"
    sentence_with_to = "For {on}, change {what} to {to}"
    amounts = UP_OR_DOWN

    do: Literal["modify"]
    what: Annotated[NumberName, AnySpelling, Field(title="Number")]
    amount: Amount | None = None
    to: Amount | None = None

    @model_validator(mode="after")
    def _has_an_amount(self) -> Self:
        self.need_one_of("amount", "to")
        return self

    def stat(self) -> Stat:
        return STATS[self.what]

    def change(self) -> tuple[Amount, bool]:
        return (self.to or 0, True) if self.amount is None else (self.amount, False)

    def is_used_up(self) -> bool:
        return self.stat() is not stats.CARRYING_LIMIT

    def takes_for_each(self) -> bool:
        return True

    def timed(self, scope: Scope) -> tuple[str, int, str]:
        number, (amount, is_set) = NUMBERS[self.what], self.change()
        uses, how_long = self.uses(), self.for_how_long(scope)
        if self.stat() is stats.ACTION_POINTS and self.lasting == "next-turn":
            uses, how_long = 1, ""
        more = "" if is_set else f"{number.less if is_negative(amount) else 'more'} "
        sign = "exactly +" if is_set else "-" if is_negative(amount) else "+"
        each_one = "any" if is_set and amount == 0 else "each"
        whose = "its" if self.stat().kind == terms.BEARS else scope.camper.their
        phrase = scope.camper.fill(
            number.phrase,
            amount=amount_text(amount, more + number.noun),
            signed=sign + amount_text(amount),
            use=number.uses_text(uses, whose, each_one),
            the_use=number.uses_text(uses, "the", each_one),
            bear=scope.bear,
        )
        return phrase, 0 if number.use else uses, how_long

    def why_never(self, scope: Scope) -> str | None:
        is_on_a_camper = self.host_kind(scope) == terms.CAMPERS
        is_brief = self.lasting in ("action", "turn")
        starts_yours = scope.timing == "before-turn" and scope.them.is_own
        has_had_its_turn = scope.camper.is_own and (scope.timing == "own-turn" or starts_yours)
        is_over_by_then = self.lasting == "until-next-turn" or (
            self.lasting == "round" and has_had_its_turn
        )
        if self.what == "action-points" and (is_brief or (is_over_by_then and is_on_a_camper)):
            return "Action Points are counted when a turn starts, and by then it has ended"
        if self.what == "income" and (is_brief or self.lasting == "round"):
            return "income is paid when a round starts, and by then it has ended"
        return None

    def cautions(self, scope: Scope) -> Iterator[tuple[Place, str]]:
        yield from super().cautions(scope)
        remedy = _ALREADY_READ.get(scope.timing, {}).get(self.what)
        if remedy and self.lasting in ("roll", "action", "turn"):
            advice = f'Use an earlier timing, or "{remedy}".'
            yield ("lasting",), f"this comes too late for what it answers. {advice}"
        if self.uses() and not self.is_used_up():
            yield (
                (),
                "it is never spent, because a limit is not used up.",
            )


class Ignore(Modifier):
    """Ignore one of the three harmful icons."""

    label = "Ignore an icon"
    sentence = "Let {on} ignore {icon} icons"

    do: Literal["ignore"]
    icon: Annotated[HarmfulIcon, AnySpelling]

    def stat(self) -> Stat:
        return STATS[f"ignore-{self.icon}"]

    def phrase(self, scope: Scope) -> str:
        return scope.camper.fill(f"{{who}} ignore{{s}} {ICON_NAMES[self.icon]} icons")


class Forbid(Modifier):
    """Forbid an action, or something else that a Camper could do."""

    label = "Forbid something"
    sentence = "Forbid {on} to {action}"

    do: Literal["forbid"]
    action: Annotated[Forbidden, AnySpelling]

    def stat(self) -> Stat:
        return STATS[f"forbid-{self.action}"]

    def phrase(self, scope: Scope) -> str:
        if scope.camper.none_of_them:
            return f"{scope.camper.none_of_them} can {FORBIDDEN[self.action]}"
        return scope.camper.does("cannot", FORBIDDEN[self.action])

    def is_used_up(self) -> bool:
        return False

    def why_never(self, scope: Scope) -> str | None:
        is_brief = self.action == "escape" and self.lasting in ("action", "turn")
        if is_brief and scope.is_in_its_own_attack and scope.timing != "on-drop":
            return "a Bear's own abilities come after its victims' chance to Escape"
        return None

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
    sentence = "Hide {on} from the Bears"

    do: Literal["untargetable"]

    def stat(self) -> Stat:
        return stats.UNTARGETABLE

    def phrase(self, scope: Scope) -> str:
        return f"no Bear can pick {scope.camper.any.as_an_object}"


class Attract(Modifier):
    """A Bear that could pick the Camper does so, whatever its priorities."""

    label = "Attract the Bears"
    sentence = "Make the Bears pick {on}"

    do: Literal["attract"]

    def stat(self) -> Stat:
        return stats.ATTRACTS

    def phrase(self, scope: Scope) -> str:
        return f"Bears that can pick {scope.camper.any.as_an_object} must do so"


class Steer(Modifier):
    """The Camper chooses the direction of its panic."""

    label = "Steer a panic"
    sentence = "Let {on} choose the direction of a panic"

    do: Literal["steer"]

    def stat(self) -> Stat:
        return stats.STEERS

    def phrase(self, scope: Scope) -> str:
        return scope.camper.fill("{who} choose{s} which way to panic instead of rolling")
