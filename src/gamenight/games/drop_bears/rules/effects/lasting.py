"""Effects that outlast their use: a change to a number in the rules, or something for later."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import members_of
from gamenight.engine.chance import Chance
from gamenight.games.drop_bears.rules import lasting, terms, timings, using
from gamenight.games.drop_bears.rules.aims import Aim
from gamenight.games.drop_bears.rules.components import DropBearsBox, Power
from gamenight.games.drop_bears.rules.conditions import Condition
from gamenight.games.drop_bears.rules.counts import Amount
from gamenight.games.drop_bears.rules.effects.appraiser import Appraiser
from gamenight.games.drop_bears.rules.effects.base import (
    Effect,
    total_kept_for,
)
from gamenight.games.drop_bears.rules.lasting import Lasting
from gamenight.games.drop_bears.rules.modifiers import Passive
from gamenight.games.drop_bears.rules.selectors import Selector
from gamenight.games.drop_bears.rules.stats import Stat
from gamenight.games.drop_bears.rules.timings import Timing

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night


class LastingEffect(Effect):
    """An effect that is left on each of its aim's Campers, Bears or tiles."""

    def __init__(self, kind: i64, duration: i64, charges: i64) -> None:
        self.kind = kind
        self.duration = duration
        self.charges = charges

    def hosts(self, night: Night, aim: Aim) -> list[int]:
        members = aim.members(night, self.kind)
        if self.kind == terms.CAMPERS:
            members &= night.campers_on(night.map.placed)
        return members_of(members)

    def can_act(self, night: Night, aim: Aim) -> bool:
        return len(self.hosts(night, aim)) > 0

    def apply(self, night: Night, aim: Aim, chance: Chance) -> None:
        for host in self.hosts(night, aim):
            left = Lasting(self, aim, self.kind, host, self.duration)
            left.charges = self.charges
            if self.kind != terms.CAMPERS:  # the card itself marks the Bear or the tile
                left.cards = using.withdraw_played_cards(night, aim.use)
            self.fill_in(night, left)
            lasting.begin(night, left)

    def fill_in(self, night: Night, left: Lasting) -> None:
        """Fix whatever depends on the moment of the use."""


@final
class Modify(LastingEffect):
    """Add to a number in the rules, or set it. In a passive power it holds all the time."""

    def __init__(
        self, stat: Stat, amount: Amount, is_set: bool, kind: i64, duration: i64, charges: i64
    ) -> None:
        super().__init__(kind, duration, charges)
        self.stat = stat
        self.amount = amount
        self.is_set = is_set

    def fill_in(self, night: Night, left: Lasting) -> None:
        camper = night.campers[left.host] if self.kind == terms.CAMPERS else None
        amount = self.amount.of(night, left.aim, camper)
        left.stat, left.is_set = self.stat, self.is_set
        left.amount = max(amount, 0) if self.is_set else amount

    def worth(self, appraiser: Appraiser, aim: Aim) -> float:
        return appraiser.modifying(self, aim)

    def sets_the_scene(self) -> bool:
        return True

    def register(self, box: DropBearsBox, power: Power, on: Selector | None) -> None:
        box.may_change(self.stat)
        if power.timing is timings.PASSIVE:
            box.passives[self.stat.number].append(Passive(power, on, self.amount, self.is_set))


@final
class Later(LastingEffect):
    """Wait for a timing, and then do some effects. `triggers.py` sets it off."""

    def __init__(
        self, timing: Timing, then: list[Effect], kind: i64, duration: i64, charges: i64
    ) -> None:
        super().__init__(kind, duration, charges)
        self.timing = timing
        self.then = then
        self.happens_to: Selector | None = None
        self.when: Condition | None = None

    def worth(self, appraiser: Appraiser, aim: Aim) -> float:
        return appraiser.leaving_for_later(self, aim)

    def kept_for(self) -> float:
        return 0.5 * total_kept_for(self.then)

    def register(self, box: DropBearsBox, power: Power, on: Selector | None) -> None:
        box.listen_to(self.timing, True)
        for effect in self.then:
            effect.register(box, power, None)
