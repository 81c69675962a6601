"""Solves the scenario stage exactly.

To find the scenario that perfect play leaves, take the remaining turns in reverse order, and let
each player discard their own worst. No search is needed.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from gamenight.games.preppers.rules.state import PreppersState

_NO_DISCARD: Final = -1


@final
class Endgame:
    """What each scenario that is left would mean for each player, with the stockpiles as they are.

    A `place` is a scenario's index in the row of those that are left.
    """

    def __init__(self, state: PreppersState) -> None:
        self._players = players = state.components.players
        self._turn = state.turn
        self._scenarios = scenarios = state.scenarios
        # These two go by place, and then by seat.
        self._margins = margins = vec[i64]([0] * (scenarios.size * players))
        self._scores = vec[i64]([0] * (scenarios.size * players))
        self._winner_counts = vec[i64]([0] * scenarios.size)
        scores = vec[i64]([0] * players)
        for place in range(scenarios.size):
            for seat in range(players):
                scores[seat] = state.stockpiles[seat].score(scenarios.at(place))
            for seat in range(players):
                margin = scores[seat] - _best_rival_score(scores, seat)
                self._scores[place * players + seat] = scores[seat]
                margins[place * players + seat] = margin
                if margin >= 0:
                    self._winner_counts[place] += 1

    def margin(self, place: i64, seat: i64) -> i64:
        """How far a seat would be ahead of its best rival. It is negative if the seat is behind."""
        return self._margins[place * self._players + seat]

    def win_share(self, place: i64, seat: i64) -> float:
        """A seat's share of the win if this scenario is left."""
        if self.margin(place, seat) < 0:
            return 0.0
        return 1.0 / float(self._winner_counts[place])

    def prefers(self, seat: i64, place: i64, other: i64) -> bool:
        """Whether a seat would rather be left with the scenario at `place` than with the other.

        It goes by its share of the win, then by its margin, and then by the pack's order.
        """
        margin, other_margin = self.margin(place, seat), self.margin(other, seat)
        if margin != other_margin:
            return margin > other_margin
        if margin == 0 and self._winner_counts[place] != self._winner_counts[other]:
            return self._winner_counts[place] < self._winner_counts[other]
        return place < other

    def survivor(self, discarded: i64 = _NO_DISCARD) -> i64:
        """The place of the scenario that perfect play leaves, perhaps after one given discard."""
        left = vec[i64]([i64(n) for n in range(self._scenarios.size) if n != discarded])
        first_turn = self._turn if discarded == _NO_DISCARD else self._turn + 1
        # The places from 0 to `last` are still in play. Each pass drops one player's worst.
        for last in range(len(left) - 1, 0, -1):
            seat = (first_turn + last - 1) % self._players
            worst = last
            for index in range(last):
                if self.prefers(seat, left[worst], left[index]):
                    worst = index
            left[worst] = left[last]
        return left[0]

    def best_discard(self) -> i64:
        """The scenario to discard now, against perfect rivals.

        Where several lead to the same end, it is the player's worst, in case a rival errs.
        """
        seat = self._turn
        best: i64 = 0
        best_end = self.survivor(0)
        for place in range(1, self._scenarios.size):
            end = self.survivor(place)
            is_safer = end == best_end and self.prefers(seat, best, place)
            if is_safer or self.prefers(seat, end, best_end):
                best, best_end = place, end
        return self._scenarios.at(best)

    def win_share_range(self, scenario: i64) -> tuple[float, float]:
        """The share of the win that the player can force after discarding this, and the most left.

        Whatever the rivals do, the player can discard one more bad scenario on each further turn.
        """
        row, seat = self._scenarios, self._turn
        shares = sorted([self.win_share(n, seat) for n in range(row.size) if row.at(n) != scenario])
        further_turns = (len(shares) - 1) // int(self._players)
        return shares[further_turns], shares[-1]

    def safest_discards(self) -> list[int]:
        """The scenarios, in the order in which the player can most safely discard them.

        The player's worst come first. Among those, the first is the one that rivals are least
        likely to discard themselves.
        """
        seat = self._turn
        ranked = sorted(
            [
                (
                    self.win_share(place, seat),
                    -int(self._lowest_rank_with_a_rival(place)),
                    int(place),
                )
                for place in range(self._scenarios.size)
            ]
        )
        return [self._scenarios.at(place) for _, _, place in ranked]

    def _lowest_rank_with_a_rival(self, place: i64) -> i64:
        """How many scenarios score less than this one, for the rival who likes it least."""
        players, scores, lowest = self._players, self._scores, self._scenarios.size
        for rival in range(players):
            if rival != self._turn:
                worse: i64 = 0
                for other in range(self._scenarios.size):
                    if scores[other * players + rival] < scores[place * players + rival]:
                        worse += 1
                lowest = min(lowest, worse)
        return lowest


def _best_rival_score(scores: vec[i64], seat: i64) -> i64:
    best = scores[1 if seat == 0 else 0]
    for rival in range(len(scores)):
        if rival != seat:
            best = max(best, scores[rival])
    return best
