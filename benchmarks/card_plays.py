"""Which cards were held in a night of Drop Bears, and which of those were played."""

from copy import copy

from gamenight.engine.chance import RandomChance
from gamenight.engine.events import Events
from gamenight.games.drop_bears.rules import events, timings
from gamenight.games.drop_bears.rules.components import DropBearsBox
from gamenight.games.drop_bears.rules.state import Night

LEAST_SHARE = 0.1
WHAT_COUNTS = """\
A card is played when it is used, or goes off by itself. A card with no effect of its own is played
when a combination of it is. A passive card is played when it changes what a move leads to."""


def held_in(night: Night) -> set[int]:
    """The cards that came into anybody's inventory."""
    return {e.subject for e in night.events.heard if e.kind in (events.DREW, events.TOOK)}


def played_in(night: Night) -> set[int]:
    """The cards that were played, leaving the passive ones aside."""
    powers = night.box.powers
    used = {e.subject for e in night.events.heard if e.kind in (events.USED, events.FIRED)}
    return {
        card
        for number in used
        for card in powers[number].parts
        if card == number or not powers[card].effects
    }


class PassiveWatch:
    """Finds the passive cards that matter in one night, by trying each move without their effects.

    Given no box, it only makes the moves.
    """

    def __init__(self, box: DropBearsBox | None) -> None:
        cards = box.powers[: len(box.card_types)] if box else []
        self._watched = {card.number for card in cards if card.timing is timings.PASSIVE}
        self.mattered: set[int] = set()

    def apply(self, night: Night, seat: int, move: int, chance: RandomChance) -> None:
        """Make a move, and note each passive card without which it would have gone otherwise."""
        watched = self._watched - self.mattered
        held = [k for k in watched if any(c.cards.place_of(k) >= 0 for c in night.campers)]
        otherwise = {card: _without(card, night, seat, move, copy(chance)) for card in held}
        told = len(night.events.heard)
        night.apply(seat, move, chance)
        self.mattered.update(card for card in held if otherwise[card] != _outcome(night, told))


def _without(card: int, night: Night, seat: int, move: int, chance: RandomChance) -> object:
    box, twin = night.box, night.copy()
    twin.events, passives = Events(listening=True), box.passives
    box.passives = [[p for p in each if p.power.number != card] for each in passives]
    try:
        twin.apply(seat, move, chance)
    finally:
        box.passives = passives
    return _outcome(twin, 0)


def _outcome(night: Night, since: int) -> object:
    """What has happened since an event, and what can be done next."""
    told = [(event.kind, event.subject, event.amount) for event in night.events.heard[since:]]
    return told, night.turn.ap, night.answers.to_list()
