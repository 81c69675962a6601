"""One use of a power, and whom and what its effects are aimed at."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of
from gamenight.games.drop_bears.rules import terms
from gamenight.games.drop_bears.rules.components import BASE_CAMP, Power
from gamenight.games.drop_bears.rules.figures import IN_THE_TREES, Camper
from gamenight.games.drop_bears.rules.moments import Moment
from gamenight.games.drop_bears.rules.terms import NOBODY

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night


@final
class PowerUse:
    """One use of a power. Nothing changes it once its effects have begun."""

    def __init__(self, power: Power, user: i64, moment: Moment) -> None:
        self.power = power
        self.user = user  # nobody, for a Bear's ability
        self.moment = moment  # that it answers
        self.them = moment.campers  # those of the moment's Campers whom it answers for
        # Distances count from the host: the user, the Bear, or what a lasting effect lies on.
        self.host_kind: i64 = terms.CAMPERS
        self.host = user

    def origin(self, night: Night) -> i64:
        """The host's tile. For a Bear in the trees, Base Camp stands in."""
        if self.host_kind == terms.CAMPERS:
            return night.campers[self.host].tile
        tile = night.bears[self.host].tile if self.host_kind == terms.BEARS else self.host
        return i64(BASE_CAMP) if tile == IN_THE_TREES else tile


@final
class Aim:
    """The sets of Campers, Bears, sleepers and tiles that an effect goes to.

    An effect reads the set of its own kind. Nothing changes an aim once an effect has it.
    """

    def __init__(self, use: PowerUse, campers: i64, tiles: i64 = 0) -> None:
        self.use = use
        self.campers = campers
        self.bears: i64 = 0  # none, for the Bear of the moment
        self.sleepers: i64 = 0
        self.tiles = tiles  # none, for wherever the host stands at the time
        self.last_picked: i64 = terms.CAMPERS  # a kind
        self.target: Aim | None = None  # the power's own, if this has been picked since
        self.goal: i64 = 0  # the tiles that a move goes to, towards or away from
        self.pips: i64 = 0  # of the D6 that was rolled for it, if any
        self.settler: i64 = NOBODY  # who has taken on a Bear's wording by hand

    def copy(self) -> Aim:
        twin = Aim(self.use, self.campers, self.tiles)
        twin.bears = self.bears
        twin.sleepers = self.sleepers
        twin.last_picked = self.last_picked
        twin.target = self.target or self
        twin.goal = self.goal
        twin.pips = self.pips
        twin.settler = self.settler
        return twin

    def at(self, kind: i64, members: i64) -> Aim:
        """The same aim, but with another set of one kind."""
        twin = self.copy()
        twin.last_picked = kind
        if kind == terms.CAMPERS:
            twin.campers = members
        elif kind == terms.BEARS:
            twin.bears = members
        elif kind == terms.SLEEPERS:
            twin.sleepers = members
        else:
            twin.tiles = members
        return twin

    def members(self, night: Night, kind: i64) -> i64:
        """The set of one kind that it is aimed at."""
        if kind == terms.CAMPERS:
            return self.campers
        if kind == terms.SLEEPERS:
            return self.sleepers
        if kind == terms.TILES:
            return (self.tiles or set_of(self.use.origin(night))) & night.map.placed
        bear = self.use.moment.bear
        return self.bears or (i64(0) if bear == NOBODY else set_of(bear))

    def chooser(self, night: Night) -> Camper | None:
        """Who makes its choices: the user, or else the first of its Campers, or else of all."""
        if self.use.user != NOBODY:
            return night.campers[self.use.user]
        if self.settler != NOBODY and night.campers[self.settler].is_active:
            return night.campers[self.settler]
        for campers in (self.campers, terms.EVERYBODY):
            for camper in night.in_order():
                if camper.is_in(campers):
                    return camper
        return None


def aim_of_a_camper(camper: Camper, power: Power, moment: Moment) -> Aim:
    """A Camper's power, aimed at that Camper."""
    return Aim(PowerUse(power, camper.number, moment), set_of(camper.number))


def aim_of_a_bear(bear: i64, power: Power, moment: Moment, victims: i64) -> Aim:
    """A Bear's ability, aimed at that Bear and at its victims."""
    use = PowerUse(power, NOBODY, moment)
    use.host_kind, use.host = terms.BEARS, bear
    aim = Aim(use, victims)
    aim.bears = set_of(bear)
    return aim
