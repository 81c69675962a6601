"""Acting out of turn. Re-rolls and reactions go clockwise from the Expert, until all pass."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from gamenight.engine.bit_sets import set_of
from gamenight.engine.chance import Chance
from gamenight.engine.pieces import Row
from gamenight.games.drop_bears.rules import dice, harm, powers, terms
from gamenight.games.drop_bears.rules import moves as numbers
from gamenight.games.drop_bears.rules.figures import Camper
from gamenight.games.drop_bears.rules.step import PendingStep
from gamenight.games.drop_bears.rules.terms import NOBODY

if TYPE_CHECKING:
    from gamenight.games.drop_bears.rules.state import Night


@final
class ReactionWindow(PendingStep):
    """A moment at which Campers may react. It asks the next one who could do something."""

    def __init__(self, timing: i64, involved: i64, place: i64 = 0, passes: i64 = 0) -> None:
        super().__init__(NOBODY)
        self.timing = timing
        self.involved = involved  # the set of Campers to whom something is happening
        self.place = place  # in the turn order, of the next Camper to ask
        self.passes = passes  # how many Campers have passed in a row

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        order, moves = night.in_order(), night.scratch
        involved = self.still_involved(night)
        if involved == 0:
            return
        for passes in range(self.passes, i64(len(order))):
            place = (self.place + passes - self.passes) % len(order)
            moves.clear()
            _offer_reactions(night, order[place], self.timing, involved, moves)
            if moves.size:
                window = ReactionWindow(self.timing, involved, place + 1, passes + 1)
                night.push(React(order[place].number, window))
                return

    def still_involved(self, night: Night) -> i64:
        """The Campers who are still in danger. An earlier reaction may have saved some."""
        involved: i64 = 0
        for camper in night.campers:
            if camper.is_in(self.involved) and self._threatens(night, camper):
                involved |= set_of(camper.number)
        return involved

    def _threatens(self, night: Night, camper: Camper) -> bool:
        hunt = night.hunt
        if self.timing == terms.BEAR_TARGETED:
            return hunt.bear != NOBODY and not camper.is_in(hunt.spared)
        if self.timing == terms.BEFORE_ATTACK:
            return hunt.bear != NOBODY and camper.tile == night.bears[hunt.bear].tile
        if self.timing == terms.BEFORE_DAMAGE:
            return camper.coming_wounds > 0 or camper.coming_hr > 0
        if self.timing == terms.BEFORE_PANIC:
            return camper.hr >= camper.profile.panic_at
        return True


def _offer_reactions(night: Night, camper: Camper, timing: i64, involved: i64, moves: Row) -> None:
    if camper.is_active and not camper.profile.is_companion:
        if timing == terms.AFTER_ROLL and camper.is_in(involved) and camper.sp >= dice.REROLL_COST:
            night.roll.offer_rerolls(moves)
        powers.offer_powers(night, camper, timing, involved, moves)


@final
class React(PendingStep):
    """One Camper may re-roll a die, use a power or pass. Then the window goes on to the next."""

    def __init__(self, who: i64, after_a_pass: ReactionWindow) -> None:
        super().__init__(who)
        self.window = after_a_pass

    def offer(self, night: Night, moves: Row) -> None:
        window = self.window
        _offer_reactions(night, night.campers[self.who], window.timing, window.involved, moves)
        moves.add(night.box.moves.decline)

    def resolve(self, night: Night, move: i64, chance: Chance) -> None:
        window, camper = self.window, night.campers[self.who]
        if move == night.box.moves.decline:
            night.push(window)
            return
        night.push(ReactionWindow(window.timing, window.involved, window.place))
        if numbers.REROLL_D6 <= move < numbers.REROLL + terms.FACE_COUNT:
            harm.adjust(night, camper, terms.SP, -dice.REROLL_COST)
            dice.reroll(night, camper, move, chance)
        else:
            night.use(camper, powers.power_for(night, camper, move), window.involved)


def roll_d6(
    night: Night, purpose: i64, affected: i64, needed: i64, then: PendingStep, chance: Chance
) -> None:
    """Roll a D6, offer re-rolls of it, and then go on to the step that reads it."""
    dice.throw(night, purpose, affected, needed, 1, chance)
    night.then([ReactionWindow(terms.AFTER_ROLL, affected), then])


def land_the_damage(night: Night, victims: i64) -> None:
    """Offer a last chance to prevent the coming damage, and then apply it."""
    night.then([ReactionWindow(terms.BEFORE_DAMAGE, victims), harm.TakeDamage(NOBODY)])
