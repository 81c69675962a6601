"""Planning an impact study, which spends its later rounds where a ranking is still unclear."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

from gamenight.bots.registry import is_slow
from gamenight.common.errors import GamenightError
from gamenight.game import Game
from gamenight.hooks.impact import Ranking
from gamenight.lab.impact.series import AS_IT_IS, GAMES, PairedSeries
from gamenight.lab.impact.worth import ROUNDS, Worth, total_of, worths_from
from gamenight.lab.runs.series import Sums
from gamenight.lab.statistics import FEWEST_FOR_A_MEAN
from gamenight.lab.study import repeatable_bot
from gamenight.plugins.game_setup import recipe_for

_FEWEST_IN_A_ROUND = 4  # if as many are unclear

# Plays a round. It is also told the most games that the study has left, including that round's.
RoundPlayer = Callable[[PairedSeries, int], Sums]


class RankingResult(NamedTuple):
    """One ranking as it was measured."""

    ranking: Ranking
    worths: list[Worth]  # highest first
    as_it_is: float  # the mean result with no blank
    games: int  # without the replays that could be skipped


class ImpactStudy:
    """Every ranking of one game, with one bot in all its seats."""

    def __init__(
        self, game: Game, bot: str, deals: int | None = None, times_shorter: int = 1
    ) -> None:
        """`deals` is the size of the first round. By default each ranking has its own."""
        self.game = game
        self.bot = repeatable_bot(bot, game)
        self._rankings = game.metrics().rankings()
        if not any(ranking.designs for ranking in self._rankings):
            raise GamenightError(
                f"{game.title} has no components that the lab knows how to blank. To measure one, "
                "change it in a copy of the pack, and compare the two with `balance --against`."
            )
        self._deals = [
            deals or (FEWEST_FOR_A_MEAN if is_slow(self.bot) else each.deals // times_shorter)
            for each in self._rankings
        ]

    def most_games(self, first_ranking: int = 0, first_round: int = 0) -> int:
        """The most games that the study can take, from one of its rounds to its end."""
        return sum(
            len(self._deals_in(at, turn)) * (1 + _room_in(turn, ranking))
            for at, ranking in enumerate(self._rankings)
            for turn in range(len(ROUNDS))
            if (at, turn) >= (first_ranking, first_round)
        )

    def run(self, play: RoundPlayer, seed: int) -> list[RankingResult]:
        """Play it. Each round depends only on those before it, so a study can carry on."""
        numbers = [at for at, ranking in enumerate(self._rankings) if ranking.designs]
        return [self._rank(at, play, seed) for at in numbers]

    def _rank(self, at: int, play: RoundPlayer, seed: int) -> RankingResult:
        ranking, recipe = self._rankings[at], recipe_for(self.game)
        bots = (self.bot,) * self.game.players

        def played(turn: int, designs: tuple[int, ...]) -> Sums:
            deals = self._deals_in(at, turn)
            series = PairedSeries(recipe, bots, seed, at, designs, deals.start, len(deals))
            return play(series, self.most_games(at, turn))

        designs = tuple(range(len(ranking.designs)))
        sums = played(0, designs)
        for turn in range(1, len(ROUNDS)):
            # A design that has missed a round stays out, so that its deals keep to the fixed sizes.
            unclear = [each for each in _unclear(worths_from(ranking, sums)) if each in designs]
            designs = tuple(sorted(unclear[: _room_in(turn, ranking)]))
            if not designs:
                break
            sums = sums.plus(played(turn, designs))
        as_it_is, games = (total_of(topic, ranking, sums) for topic in (AS_IT_IS, GAMES))
        return RankingResult(
            ranking, worths_from(ranking, sums), as_it_is / sums.games, round(games)
        )

    def _deals_in(self, ranking: int, turn: int) -> range:
        first = self._deals[ranking]
        return range(first * ROUNDS[turn - 1].deals if turn else 0, first * ROUNDS[turn].deals)


def _room_in(turn: int, ranking: Ranking) -> int:
    """The most designs that a round may have."""
    designs = len(ranking.designs)
    return min(max(ceil(designs * ROUNDS[turn].designs), _FEWEST_IN_A_ROUND), designs)


def _unclear(worths: Sequence[Worth]) -> list[int]:
    """The designs that cannot be told from some other, with those that may be strongest first."""
    ranked = [worth for worth in worths if worth.is_ranked]
    tops = {
        worth.number: worth.interval[1]
        for worth in ranked
        if worth.interval
        if any(other is not worth and not worth.differs_from(other) for other in ranked)
    }
    return sorted(tops, key=lambda number: -tops[number])
