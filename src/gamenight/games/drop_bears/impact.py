"""How `balance --impact` blanks the cards and the Campers of Drop Bears."""

from functools import cached_property
from typing import Any, cast

from gamenight.common.text import slug
from gamenight.engine.events import Event
from gamenight.engine.state import State
from gamenight.game import Game
from gamenight.games.drop_bears.ai.lore import needs_a_person
from gamenight.games.drop_bears.pack.effects.base import walk
from gamenight.games.drop_bears.pack.schema import DropBearsPack
from gamenight.games.drop_bears.rules import events, timings
from gamenight.games.drop_bears.rules.components import Power
from gamenight.games.drop_bears.rules.state import Night
from gamenight.hooks.impact import Design, Measure, Ranking, Usage
from gamenight.packs.schema import Pack

# A power that is never on offer. Being a bare wording, it is also one that no bot tries to keep.
_NOTHING = {"wording": "Blank.", "when": {"count": "phase", "at_least": 99}}
_BACK_INTO_THE_DECK = (events.RESHUFFLED, events.SHUFFLED_IN)


class _NightRanking(Ranking):
    """What the two rankings have in common."""

    measure = Measure.WIN_RATE

    def __init__(self, game: Game) -> None:
        self._pack = cast(DropBearsPack, game.pack)
        self._box = cast(Night, game.unplayed).box

    def stage(self, state: State) -> int:
        return cast(Night, state).phase


class CardRanking(_NightRanking):
    """The Utility cards. A combination counts towards each of its parts."""

    noun, plural = "card", "cards"
    deals = 650
    note = (
        "A blank stays in the deck and keeps its type, so it can still pay a cost. It does "
        "nothing, and completes no combination. A card is offered when it comes into a hand. A "
        "passive one counts as played while it is held."
    )

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        # A card of the type "combination" has a power with no effects.
        held = [power for power in self._box.powers if power.parts and power.effects]
        usable = [power for power in held if not needs_a_person(power)]
        playable = {card for power in usable for card in power.parts}
        self._passive = [power for power in usable if power.timing is timings.PASSIVE]
        self.in_deck = [at for at, card in enumerate(self._pack.cards) if card.copies]
        self.designs = [
            Design(card.name, card.copies, at not in playable)
            for at, card in enumerate(self._pack.cards)
            if card.copies
        ]

    @cached_property
    def _is_the_deck_searched(self) -> bool:
        """Whether some power shows a bot the cards that have not been drawn."""
        return any(
            getattr(effect, "out_of", None) == "deck"
            for _, power in self._pack.powers()
            for _, effect, _ in walk(power.effects, power.scope())
        )

    def is_in_the_deck(self, power: Power) -> bool:
        """Whether the deck has enough copies of every card that a power needs."""
        return all(self._pack.cards[at].copies >= power.parts.count(at) for at in power.parts)

    def blanked(self, design: int) -> Pack:
        data, at = self._pack.model_dump(mode="json"), self.in_deck[design]
        card = data["cards"][at]
        does = {} if card["type"] == "combination" else _NOTHING
        data["cards"][at] = _only(card, "name", "type", "copies") | does
        for at, combination in enumerate(data["combinations"]):
            if slug(card["name"]) in map(slug, combination["parts"]):
                data["combinations"][at] = _only(combination, "name", "parts") | _NOTHING
        return DropBearsPack.model_validate(data)

    def cards_played(self, heard: list[Event]) -> set[int]:
        """The cards that did something in a game, by their places in the pack."""
        held = _cards_held(heard)
        powers = [self._box.powers[number] for number in _powers_used(heard)]
        powers += [power for power in self._passive if held.issuperset(power.parts)]
        return {card for power in powers for card in power.parts}

    def after_game(self, state: State, heard: list[Event], usage: Usage) -> None:
        held, played = _cards_held(heard), self.cards_played(heard)
        left, full = cast(Night, state).deck.counts, self._box.deck.counts
        is_all_seen = self._is_the_deck_searched or any(
            event.kind in _BACK_INTO_THE_DECK for event in heard
        )
        for design, card in enumerate(self.in_deck):
            if card in played:
                usage.played.add(design)
            if card in held or card in played:
                usage.offered.add(design)
            elif left[card] == full[card] and not is_all_seen:
                usage.untouched.add(design)


class CamperRanking(_NightRanking):
    """The Campers, who differ only in their abilities."""

    noun, plural = "Camper", "Campers"
    deals = 450
    note = (
        "A blank Camper has no ability. A Camper is offered when it joins the team, and played "
        "when its ability is used."
    )

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        campers = self._pack.campers
        self._abilities = [each.abilities[0][0] for each in self._box.profiles[: len(campers)]]
        self.designs = [
            Design(camper.name, is_by_hand=needs_a_person(ability))
            for camper, ability in zip(campers, self._abilities, strict=True)
        ]

    def blanked(self, design: int) -> Pack:
        data = self._pack.model_dump(mode="json")
        camper = data["campers"][design]
        camper["ability"] = _only(camper["ability"], "name") | _NOTHING
        return DropBearsPack.model_validate(data)

    def campers_played(self, heard: list[Event]) -> set[int]:
        """The Campers who used their abilities in a game."""
        used = _powers_used(heard)
        return {at for at, ability in enumerate(self._abilities) if ability.number in used}

    def after_game(self, state: State, heard: list[Event], usage: Usage) -> None:
        campers = set(range(len(self.designs)))
        usage.offered = campers & {event.actor for event in heard}
        usage.played = self.campers_played(heard)
        usage.untouched = campers - usage.offered


def _cards_held(heard: list[Event]) -> set[int]:
    return {event.subject for event in heard if event.kind in (events.DREW, events.TOOK)}


def _powers_used(heard: list[Event]) -> set[int]:
    return {event.subject for event in heard if event.kind in (events.USED, events.FIRED)}


def _only(table: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: table[key] for key in keys}
