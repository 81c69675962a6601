"""How `balance --impact` blanks the scenarios and the categories of Preppers.

Every card is taken in a full game, so the players' total says little. The winner's score also
shows how much of it one player can gather.
"""

from typing import cast

from gamenight.common.text import slug
from gamenight.engine.events import Event
from gamenight.engine.state import State
from gamenight.games.preppers.game import Preppers
from gamenight.games.preppers.pack.schema import PreppersPack
from gamenight.games.preppers.rules.state import PreppersState
from gamenight.hooks.impact import Design, Measure, Ranking, Usage
from gamenight.packs.schema import Pack


class ScenarioRanking(Ranking):
    """The scenario cards."""

    noun, plural = "scenario", "scenarios"
    measure = Measure.WINNERS_SCORE
    deals = 1500
    note = (
        "A blank scenario multiplies nothing. A scenario favours no seat, so a strong one is one "
        "that makes for high scores. Every scenario is offered in every game, and the one that "
        "ends the world counts as played. Worth is an average over all games, played or not."
    )

    def __init__(self, game: Preppers) -> None:
        self._pack = game.pack
        self.designs = [Design(scenario.name) for scenario in game.pack.scenarios]

    def blanked(self, design: int) -> Pack:
        data = self._pack.model_dump(mode="json")
        data["scenarios"][design]["multipliers"] = {}
        return PreppersPack.model_validate(data)

    def after_game(self, state: State, events: list[Event], usage: Usage) -> None:
        usage.offered.update(range(len(self.designs)))
        usage.played.add(cast(PreppersState, state).end_of_the_world())


class CategoryRanking(Ranking):
    """The categories, each with all its stockpile cards."""

    noun, plural = "category", "categories"
    measure = Measure.WINNERS_SCORE
    deals = 1500
    note = (
        "The cards of a blank category score nothing, though one still saves the penalty for "
        "having none. A category is offered, and played, when any of its cards is turned up."
    )

    def __init__(self, game: Preppers) -> None:
        self._pack = game.pack
        self.designs = [Design(name) for name in game.pack.category_names()]

    def blanked(self, design: int) -> Pack:
        data, category = self._pack.model_dump(mode="json"), self._pack.category_ids()[design]
        for scenario in data["scenarios"]:
            others = {slug(name): times for name, times in scenario["multipliers"].items()}
            scenario["multipliers"] = others | {category: 0}
        return PreppersPack.model_validate(data)

    def after_game(self, state: State, events: list[Event], usage: Usage) -> None:
        stockpiles = cast(PreppersState, state).stockpiles
        for category in range(len(self.designs)):
            if not all(stockpile.is_missing(category) for stockpile in stockpiles):
                usage.offered.add(category)
                usage.played.add(category)
