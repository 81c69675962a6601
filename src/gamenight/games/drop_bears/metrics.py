"""What the lab counts in Drop Bears.

A long night draws more cards, so the wins of those who ever held a card say little of it. The
opening deal is a lottery, and so the wins that follow from it measure causes.
"""

from typing import cast

from gamenight.common.text import listed
from gamenight.engine.events import Event
from gamenight.engine.state import State
from gamenight.game import Game
from gamenight.games.drop_bears.ai.lore import needs_a_person
from gamenight.games.drop_bears.impact import CamperRanking, CardRanking
from gamenight.games.drop_bears.pack.schema import DropBearsPack
from gamenight.games.drop_bears.rules import events, harm, timings
from gamenight.games.drop_bears.rules.components import Power
from gamenight.games.drop_bears.rules.state import Night
from gamenight.hooks.impact import Ranking
from gamenight.hooks.metrics import Metrics, Reading, SetUp, Sheet, Topic

_LOSSES = {
    harm.TOLL_TOO_HIGH: "The Death Toll",
    harm.SLEEPERS_TIPPED_THE_TOLL: "Sleepers tipping the Toll at dawn",
    harm.TOO_FEW_POINTS: "Too few Survival Points",
}
_SOLO_LOSSES = {
    harm.COMPANION_DIED: "The Companion's death",
    harm.COMPANION_NEVER_WOKE: "The Companion asleep at dawn",
}
_BY_LOT = "The deal is by lot, so a marked difference is caused by the {}."
_HAPPENINGS = {
    events.GAVE: "A card changes hands",
    events.PREVENTED: "Harm is prevented",
    events.CANCELLED: "Something is cancelled",
    events.FIRED: "An effect goes off by itself",
    events.RAN_OUT: "A card runs out",
    events.BEAR_ABILITY: "A Bear uses an ability or its drop",
    events.ESCAPED: "A Camper escapes",
}


def _is_a_side_effect(power: Power) -> bool:
    """Whether it is something that a card also does, beside its main power."""
    return len(power.parts) == 1 and power.parts[0] != power.number


class DropBearsMetrics(Metrics):
    """Counts the causes of loss, and the wins with each Camper, Bear and card."""

    main_games = 12_000
    other_games = 2500

    def __init__(self, game: Game) -> None:
        self._cards, self._campers = CardRanking(game), CamperRanking(game)
        self._pack = cast(DropBearsPack, game.pack)
        self._losses = _LOSSES | (_SOLO_LOSSES if game.players == 1 else {})
        self._players, self._box = game.players, cast(Night, game.unplayed).box
        # By their powers' numbers. The other cards work while held, or in a combination.
        self._played = {
            power.number: power.name
            for power in self._box.powers
            if power.parts and power.effects and power.timing is not timings.PASSIVE
            if not needs_a_person(power) and not _is_a_side_effect(power)
            if self._cards.is_in_the_deck(power)
        }

    def set_ups(self) -> list[SetUp]:
        others = self._pack.companions[1:]
        levels = [each for each in self._pack.difficulties_for(self._players) if each != "normal"]
        return [
            *(SetUp(f"Solo with {each.name}", {"companion": each.name}, 1) for each in others),
            *(SetUp(level.title(), {"difficulty": level}) for level in levels),
        ]

    def caveat(self) -> str:
        box = self._box
        unread = [power for power in box.powers if needs_a_person(power)]
        cards = len({power.parts[0] for power in unread if len(power.parts) == 1})
        combinations = sum(len(power.parts) > 1 for power in unread)
        of_bears = sum(power.is_a_bears for power in unread)
        prices = [cost for bear in box.bear_profiles for cost in bear.escape if cost.by_hand]
        counts = [
            (cards, "card", "cards"),
            (combinations, "combination", "combinations"),
            (sum(not power.parts for power in unread) - of_bears, "ability", "abilities"),
            (of_bears, "Bear's ability", "Bears' abilities"),
            (len(prices), "Escape Cost", "Escape Costs"),
        ]
        parts = [f"{count} {one if count == 1 else many}" for count, one, many in counts if count]
        if not parts:
            return ""
        return (
            "Our bots pass on whatever is settled by hand, "
            f"so these figures leave out {listed(parts)}."
        )

    def rankings(self) -> list[Ranking]:
        return [self._cards, self._campers]

    def topics(self) -> list[Topic]:
        pack = self._pack
        cards = [pack.cards[at].name for at in self._cards.in_deck]
        return [
            Topic(
                "losses",
                "Causes of loss",
                list(self._losses.values()),
                "{row} causes {figure} of the losses",
                reading=Reading.EVERY_ROW,
                at_every_count=True,
            ),
            Topic(
                "campers",
                "Wins with each Camper in the starting team",
                [camper.name for camper in pack.campers],
                "a team that starts with the Camper {row} wins {figure}",
                reading=Reading.OUTLIERS,
                note=_BY_LOT.format("Camper"),
                if_played="campers-played",
            ),
            Topic("campers-played", "", [camper.name for camper in pack.campers], ""),
            Topic(
                "bears",
                "Wins against each starting Bear",
                [bear.name for bear in pack.bears],
                "a team that starts against the Bear {row} wins {figure}",
                reading=Reading.OUTLIERS,
                note=_BY_LOT.format("Bear") + " Any of the others may join it later.",
            ),
            Topic(
                "cards",
                "Wins with each card in a starting hand",
                cards,
                "a team that is dealt the card {row} wins {figure}",
                reading=Reading.OUTLIERS,
                note=_BY_LOT.format("card") + " Each copy that is dealt counts once.",
                if_played="cards-played",
            ),
            Topic("cards-played", "", cards, ""),
            Topic(
                "plays",
                "Games in which each card is played",
                list(self._played.values()),
                "the card {row} is played in {figure} of games",
                reading=Reading.UNUSED,
                note="Any of its copies. Passive cards, and any settled by hand, are left out.",
            ),
            Topic(
                "happenings",
                "Games in which each thing happens",
                list(_HAPPENINGS.values()),
                "{row} in {figure} of games",
            ),
        ]

    def observe(self, state: State, heard: list[Event], sheet: Sheet) -> None:
        ending = cast(Night, state).ending
        is_won = ending == harm.RESCUED
        if not is_won:
            sheet.note_which("losses", list(self._losses).index(ending))
        for event in heard:
            if event.kind == events.SPAWNED and event.actor < len(self._pack.campers):
                sheet.note("campers", event.actor, is_won)
            elif event.kind == events.DREW:
                sheet.note("cards", self._cards.in_deck.index(event.subject), is_won)
            elif event.kind == events.BEAR_SPAWNED:  # which ends the deal
                sheet.note("bears", event.subject, is_won)
                break
        used = {event.subject for event in heard if event.kind in (events.USED, events.FIRED)}
        sheet.note_each("plays", (power in used for power in self._played))
        cards, campers = self._cards.cards_played(heard), self._campers.campers_played(heard)
        sheet.note_each("cards-played", (at in cards for at in self._cards.in_deck))
        sheet.note_each("campers-played", (at in campers for at in range(len(self._pack.campers))))
        kinds = {event.kind for event in heard}
        sheet.note_each("happenings", (kind in kinds for kind in _HAPPENINGS))
