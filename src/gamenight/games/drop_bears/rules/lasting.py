"""Effects that last: what they lie on, and when they end."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from gamenight.games.drop_bears.rules import events, terms

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.aims import Aim
    from gamenight.games.drop_bears.rules.effects.base import Effect
    from gamenight.games.drop_bears.rules.state import Night
    from gamenight.games.drop_bears.rules.stats import Stat

DURATIONS: Final = [
    "roll",
    "action",
    "turn",
    "until-next-turn",
    "round",
    "night",
    "next-turn",
    "next-round",
]
THIS_ROLL: Final = 0
THIS_ACTION: Final = 1
THIS_TURN: Final = 2  # or this activation of a Bear
UNTIL_NEXT_TURN: Final = 3
THIS_ROUND: Final = 4
ALL_NIGHT: Final = 5
NEXT_TURN: Final = 6  # this and the next have yet to begin
NEXT_ROUND: Final = 7


@final
class Lasting:
    """An effect that lies on a Camper, a Bear or a tile. Nothing changes it once it is in play."""

    def __init__(self, effect: Effect, aim: Aim, kind: i64, host: i64, duration: i64) -> None:
        self.effect = effect
        self.aim = aim
        self.kind = kind
        self.host = host
        self.duration = duration
        self.owner = aim.use.user  # who left it, or nobody if that was a Bear or has left the game
        self.charges: i64 = 0  # the uses that it has left, or 0 if they are not counted
        self.cards: list[int] = []  # that lie on the host until it ends
        # If it changes a number in the rules:
        self.stat: Stat | None = None
        self.amount: i64 = 0
        self.is_set = False  # to the amount, which is otherwise added

    def has_begun(self) -> bool:
        return self.duration < NEXT_TURN

    def is_on(self, kind: i64, host: i64) -> bool:
        return self.kind == kind and self.host == host

    def is_timed_by(self, kind: i64, figure: i64) -> bool:
        """Whether its "next turn" is this figure's. A tile has none, so it goes by its user's."""
        if self.kind != terms.TILES:
            return self.is_on(kind, figure)
        use = self.aim.use
        if use.host_kind != terms.TILES:
            return use.host_kind == kind and use.host == figure
        # Another effect on a tile left it. With no user, it goes by whoever's turn is next.
        return kind == terms.CAMPERS and use.user in (figure, terms.NOBODY)

    def with_left(self, duration: i64, charges: i64) -> Lasting:
        twin = Lasting(self.effect, self.aim, self.kind, self.host, duration)
        twin.owner = self.owner
        twin.charges = charges
        twin.cards = self.cards
        twin.stat = self.stat
        twin.amount = self.amount
        twin.is_set = self.is_set
        return twin


def begin(night: Night, lasting: Lasting) -> None:
    night.lasting = [*night.lasting, lasting]


def end(night: Night, lasting: Lasting) -> None:
    night.lasting = [other for other in night.lasting if other is not lasting]
    for card in lasting.cards:
        night.discards.add(card)
        night.announce(events.RAN_OUT, card)


def _replace(night: Night, old: Lasting, new: Lasting) -> None:
    night.lasting = [new if other is old else other for other in night.lasting]


def as_it_stands(night: Night, lasting: Lasting) -> Lasting | None:
    """What has become of an effect, which may since have lost a charge or its owner, or ended."""
    for other in night.lasting:
        is_the_same = other.effect is lasting.effect and other.aim is lasting.aim
        if is_the_same and other.host == lasting.host:
            return other
    return None


def spend_a_charge(night: Night, lasting: Lasting) -> None:
    if lasting.charges == 1:
        end(night, lasting)
    elif lasting.charges:
        _replace(night, lasting, lasting.with_left(lasting.duration, lasting.charges - 1))


def end_all(night: Night, duration: i64) -> None:
    """End every effect that has this duration."""
    for lasting in night.lasting:
        if lasting.duration == duration:
            end(night, lasting)


def end_all_on(night: Night, kind: i64, host: i64) -> None:
    for lasting in night.lasting:
        if lasting.is_on(kind, host):
            end(night, lasting)


def disown(night: Night, camper: i64) -> None:
    """What a Camper has left on others outlasts it, and does not pass to the next in its place."""
    for lasting in night.lasting:
        if lasting.owner == camper:
            orphan = lasting.with_left(lasting.duration, lasting.charges)
            orphan.owner = terms.NOBODY
            _replace(night, lasting, orphan)


def on_a_new_turn(night: Night, kind: i64, figure: i64) -> None:
    """A Camper's turn or a Bear's activation begins."""
    for lasting in night.lasting:
        if lasting.duration == UNTIL_NEXT_TURN and lasting.is_timed_by(kind, figure):
            end(night, lasting)
        elif lasting.duration == NEXT_TURN and lasting.is_timed_by(kind, figure):
            _replace(night, lasting, lasting.with_left(THIS_TURN, lasting.charges))


def on_a_new_round(night: Night) -> None:
    end_all(night, THIS_ROUND)
    for lasting in night.lasting:
        if lasting.duration == NEXT_ROUND:
            _replace(night, lasting, lasting.with_left(THIS_ROUND, lasting.charges))
