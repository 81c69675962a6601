"""What the lab counts in Drop Bears.

A long night draws more cards, so the wins of those who ever held a card say little of it. The
opening deal is a lottery, and so the wins that follow from it measure causes.
"""

from typing import cast

from gamenight.engine.events import Event
from gamenight.engine.state import State
from gamenight.game import Game
from gamenight.games.drop_bears.pack.schema import DropBearsPack
from gamenight.games.drop_bears.rules import events, harm
from gamenight.games.drop_bears.rules.state import Night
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


class DropBearsMetrics(Metrics):
    """Counts the causes of loss, and the wins with each Camper, Bear and card."""

    main_games = 12_000
    other_games = 2500

    def __init__(self, game: Game) -> None:
        self._pack = pack = cast(DropBearsPack, game.pack)
        self._losses = _LOSSES | (_SOLO_LOSSES if game.players == 1 else {})
        # By their powers' numbers. The other cards work while held, or in a combination.
        self._played = {
            number: held.name
            for number, held in enumerate([*pack.cards, *pack.combinations])
            if held.effects and held.timing != "passive"
        }

    def set_ups(self) -> list[SetUp]:
        others = self._pack.companions[1:]
        return [SetUp(f"Solo with {each.name}", {"companion": each.name}, 1) for each in others]

    def topics(self) -> list[Topic]:
        pack = self._pack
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
            ),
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
                [card.name for card in pack.cards],
                "a team that is dealt the card {row} wins {figure}",
                reading=Reading.OUTLIERS,
                note=_BY_LOT.format("card") + " Each copy that is dealt counts once.",
            ),
            Topic(
                "plays",
                "Games in which each card is played",
                list(self._played.values()),
                "the card {row} is played in {figure} of games",
                reading=Reading.UNUSED,
                note="Any of its copies. Cards that work while held are left out.",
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
                sheet.note("cards", event.subject, is_won)
            elif event.kind == events.BEAR_SPAWNED:  # which ends the deal
                sheet.note("bears", event.subject, is_won)
                break
        used = {event.subject for event in heard if event.kind == events.USED}
        sheet.note_each("plays", (power in used for power in self._played))
