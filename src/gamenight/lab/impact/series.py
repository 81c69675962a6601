"""One round of an impact study: each deal is played as it is, and again with each blank."""

import threading
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gamenight.bots.registry import is_slow
from gamenight.engine.state import State
from gamenight.game import Game, make_game
from gamenight.hooks.impact import Measure, Ranking, Usage
from gamenight.hooks.metrics import Sheet, Topic
from gamenight.lab.impact.replays import Replayer
from gamenight.lab.runs.series import SeriesBatch, Sums
from gamenight.plugins.game_setup import Recipe

_GAMES_IN_A_BATCH = 120

# The ids of what is counted. The first three have a row for each design.
WORTH = "worth"  # how much better the deal went than with the blank
OFFERED = "offered"
PLAYED = "played"
AS_IT_IS = "as-it-is"  # the result with no blank
GAMES = "games"  # how many the deal took


def topics_for(ranking: Ranking) -> list[Topic]:
    names = [design.name for design in ranking.designs]
    topics = [Topic(name, "", names, "") for name in (WORTH, OFFERED, PLAYED)]
    return [*topics, *(Topic(name, "", [""], "") for name in (AS_IT_IS, GAMES))]


class PairedSeries(NamedTuple):
    """Some deals, and the designs that are blanked on each of them."""

    recipe: Recipe
    bots: tuple[str, ...]
    seed: int
    ranking: int  # its place among the game's
    designs: tuple[int, ...]
    first_deal: int
    games: int

    @property
    def games_in_a_deal(self) -> int:
        return 1 + len(self.designs)

    def batches(self, first: int) -> Iterator[SeriesBatch]:
        is_slow_going = any(map(is_slow, self.bots))
        size = 1 if is_slow_going else max(_GAMES_IN_A_BATCH // self.games_in_a_deal, 1)
        for start in range(first, self.games, size):
            yield SeriesBatch(self, start, min(start + size, self.games))

    def play(self, start: int, stop: int) -> Sums:
        ranking = self.recipe.shared_game().metrics().rankings()[self.ranking]
        replayer = Replayer(ranking, self.bots, self.seed)
        deals = range(self.first_deal + start, self.first_deal + stop)
        return Sums.of_sheets(deals.start, [self._sheet(ranking, replayer, n) for n in deals])

    def _sheet(self, ranking: Ranking, replayer: Replayer, deal: int) -> Sheet:
        game, usage, sheet = self.recipe.shared_game(), Usage(), Sheet(topics_for(ranking))
        as_it_is = _result(ranking.measure, game, replayer.play(game, deal, usage))
        sheet.note_each(OFFERED, (at in usage.offered for at in range(len(ranking.designs))))
        sheet.note_each(PLAYED, (at in usage.played for at in range(len(ranking.designs))))
        sheet.note(AS_IT_IS, 0, as_it_is)
        # A search imagines drawing the unseen cards, and another package's bot may read the pack.
        untouched = set() if any(map(is_slow, self.bots)) else usage.untouched
        games = 1
        for design in self.designs:
            if design in untouched or ranking.designs[design].is_by_hand:
                sheet.note(WORTH, design, 0)
                continue
            blanked = _blanked_game(self.recipe, self.ranking, design, threading.get_ident())
            with_a_blank = _result(ranking.measure, blanked, replayer.play(blanked, deal))
            sheet.note(WORTH, design, as_it_is - with_a_blank)
            games += 1
        sheet.note(GAMES, 0, games)
        return sheet


@lru_cache(maxsize=128)  # more than any ranking has designs
def _blanked_game(recipe: Recipe, ranking: int, design: int, thread: int) -> Game:
    """The game with one design blanked. Threads cannot share its bots' scratch space."""
    game = recipe.shared_game()
    pack = game.metrics().rankings()[ranking].blanked(design)
    return make_game(type(game), game.players, pack, game.options, game.rules_version)


def _result(measure: Measure, game: Game, state: State) -> float:
    if measure is Measure.WIN_RATE:
        return game.wins(state)[0]
    scores = [int(state.score(seat)) for seat in range(game.players)]
    return max(scores) if measure is Measure.WINNERS_SCORE else sum(scores) / len(scores)
