"""What a balance report measures in Preppers, besides wins, scores and length."""

from typing import cast

from gamenight.engine.bit_sets import members_of
from gamenight.engine.events import Event
from gamenight.engine.ruleset import win_shares
from gamenight.engine.state import State
from gamenight.games.preppers.game import Preppers
from gamenight.games.preppers.impact import CategoryRanking, ScenarioRanking
from gamenight.games.preppers.rules.events import DISCARDED, TOOK
from gamenight.games.preppers.rules.state import PreppersState
from gamenight.hooks.impact import Ranking
from gamenight.hooks.metrics import Metrics, Reading, Sheet, Topic

# The rows of the topic "deciders"
_EXTRA_CARDS, _OTHER_DISCARD = range(2)
# The rows of the topic "favours"
_LARGER, _SMALLER, _LAST_TO_DISCARD = range(3)


class PreppersMetrics(Metrics):
    """Measures how much the scenarios, the categories and the turn order decide a game."""

    main_games = 20_000
    other_games = 10_000

    def __init__(self, game: Preppers) -> None:
        self._game = game
        self._scenarios = [scenario.name for scenario in game.pack.scenarios]
        self._categories = game.pack.category_names()
        self._unplayed = game.unplayed

    def rankings(self) -> list[Ranking]:
        return [ScenarioRanking(self._game), CategoryRanking(self._game)]

    def topics(self) -> list[Topic]:
        return [
            Topic(
                "scenarios",
                "Which scenario ends the world",
                self._scenarios,
                "{row} ends the world in {figure} of games",
                reading=Reading.OUTLIERS,
                adds_up_to_one=True,
            ),
            Topic(
                "leaders",
                "Wins for the player who leads under each scenario",
                self._scenarios,
                "the player who leads under {row} wins {figure}",
                reading=Reading.OUTLIERS,
                note="The lead is taken as prepping ends, whichever scenario is left later.",
            ),
            Topic(
                "categories",
                "Wins for the player with the most of each category",
                self._categories,
                "the player with the most {row} wins {figure}",
                reading=Reading.OUTLIERS,
                note="By the cards' values, before any multiplier.",
            ),
            Topic(
                "category-points",
                "The winner's points from each category",
                self._categories,
                "{row} gives the winner {figure} points",
                is_share=False,
            ),
            Topic(
                "deciders",
                "How often the winner would change",
                ["Without the extra cards", "With the other last discard"],
                "{row}, the winner would change in {figure} of games",
                reading=Reading.EVERY_ROW,
                note="Each game is scored again: without the cards of the last, incomplete round "
                "of takes, and under the scenario that was discarded last.",
                at_every_count=True,
            ),
            Topic(
                "favours",
                "Wins by stockpile and last discard",
                ["A seat with an extra card", "A seat a card short", "The last to discard"],
                "{row} wins {figure}",
                note="These go with the turn order, so its effect is mixed in.",
                at_every_count=True,
            ),
        ]

    def observe(self, state: State, events: list[Event], sheet: Sheet) -> None:
        ended = cast(PreppersState, state)
        shares = win_shares(ended, ended.components.players)
        self._note_scenarios(ended, shares, sheet)
        self._note_categories(ended, shares, sheet)
        self._note_extra_cards(ended, [e for e in events if e.kind == TOOK], shares, sheet)
        if last := next((e for e in reversed(events) if e.kind == DISCARDED), None):
            otherwise = _winners_under(last.subject, ended.copy())
            sheet.note("deciders", _OTHER_DISCARD, otherwise != ended.winners())
            sheet.note("favours", _LAST_TO_DISCARD, shares[last.seat])

    def _note_scenarios(self, ended: PreppersState, shares: list[float], sheet: Sheet) -> None:
        sheet.note_which("scenarios", ended.end_of_the_world())
        scratch = ended.copy()
        leaders = (
            members_of(_winners_under(s, scratch)) for s in range(ended.components.scenario_count)
        )
        sheet.note_each("leaders", (_mean_share(seats, shares) for seats in leaders))

    def _note_categories(self, ended: PreppersState, shares: list[float], sheet: Sheet) -> None:
        winner = ended.stockpiles[shares.index(max(shares))]
        for category in range(ended.components.category_count):
            totals = [stockpile.totals[category] for stockpile in ended.stockpiles]
            if most := max(totals):
                richest = [seat for seat, total in enumerate(totals) if total == most]
                sheet.note("categories", category, _mean_share(richest, shares))
            points = winner.points(ended.end_of_the_world(), category)
            sheet.note("category-points", category, int(points))

    def _note_extra_cards(
        self, ended: PreppersState, takes: list[Event], shares: list[float], sheet: Sheet
    ) -> None:
        """Score the game again without the last, incomplete round of takes."""
        extra = len(takes) % len(shares)
        levelled = self._unplayed.copy()
        for take in takes[: len(takes) - extra]:
            levelled.stockpiles[take.seat].add(take.subject)
        otherwise = _winners_under(ended.end_of_the_world(), levelled)
        sheet.note("deciders", _EXTRA_CARDS, otherwise != ended.winners())
        if extra:
            for seat, share in enumerate(shares):
                sheet.note("favours", _LARGER if seat < extra else _SMALLER, share)


def _winners_under(scenario: int, scratch: PreppersState) -> int:
    """The set of seats that would win under a scenario. This changes the state it is given."""
    scratch.scenarios.put(0, scenario)
    return scratch.winners()


def _mean_share(seats: list[int], shares: list[float]) -> float:
    return sum(shares[seat] for seat in seats) / len(seats)
