"""The scenario stage, solved.

Under perfect play, the scenario that is left is the one left when the remaining turns are taken
in reverse order, and each player discards their own worst.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from gamenight.games.preppers.rules.state import PreppersState

NONE: Final = -1


@final
class Endgame:
    """What each scenario would mean for each player, with the stockpiles as they are."""

    def __init__(self, state: PreppersState) -> None:
        self._players = players = state.box.players
        self._turn = state.turn
        self.scenarios = scenarios = state.scenarios
        # By a scenario's place in the row, and then by seat.
        self._margins = margins = vec[i64]([0] * (scenarios.size * players))
        self._scores = vec[i64]([0] * (scenarios.size * players))
        self._sharers = vec[i64]([0] * scenarios.size)
        scores = vec[i64]([0] * players)
        for place in range(scenarios.size):
            for seat in range(players):
                scores[seat] = state.stockpiles[seat].score(scenarios.at(place))
            for seat in range(players):
                self._scores[place * players + seat] = scores[seat]
                margins[place * players + seat] = scores[seat] - _best_but(scores, seat)
                self._sharers[place] += i64(margins[place * players + seat] >= 0)

    def margin(self, place: i64, seat: i64) -> i64:
        """Over the best rival."""
        return self._margins[place * self._players + seat]

    def share(self, place: i64, seat: i64) -> float:
        return 1.0 / float(self._sharers[place]) if self.margin(place, seat) >= 0 else 0.0

    def prefers(self, seat: i64, place: i64, other: i64) -> bool:
        """By the share of the win, then by the margin, then by the pack's order."""
        margin, other_margin = self.margin(place, seat), self.margin(other, seat)
        if margin != other_margin:
            return margin > other_margin
        if margin == 0 and self._sharers[place] != self._sharers[other]:
            return self._sharers[place] < self._sharers[other]
        return place < other

    def survivor(self, discarded: i64 = NONE) -> i64:
        """The place of the scenario that is left, perhaps after one given discard."""
        left = vec[i64]([i64(n) for n in range(self.scenarios.size) if n != discarded])
        first_turn = self._turn + i64(discarded != NONE)
        for last in range(len(left) - 1, 0, -1):
            seat = (first_turn + last - 1) % self._players
            worst = last
            for nth in range(last):
                if self.prefers(seat, left[worst], left[nth]):
                    worst = nth
            left[worst] = left[last]
        return left[0]

    def best_discard(self) -> i64:
        """Of several that lead to the same end, the player's worst, in case a rival errs."""
        seat = self._turn
        best: i64 = 0
        best_end = self.survivor(0)
        for place in range(1, self.scenarios.size):
            end = self.survivor(place)
            is_as_good = end == best_end and self.prefers(seat, best, place)
            if is_as_good or self.prefers(seat, end, best_end):
                best, best_end = place, end
        return self.scenarios.at(best)

    def shares_in_reach(self, discarded: i64) -> tuple[float, float]:
        """After this discard: the share that the player can force, and the best that is left.

        Whatever the rivals do, each further turn is one bad scenario fewer.
        """
        row, seat = self.scenarios, self._turn
        shares = sorted([self.share(n, seat) for n in range(row.size) if row.at(n) != discarded])
        further_turns = (len(shares) - 1) // int(self._players)
        return shares[further_turns], shares[-1]

    def safest_discards(self) -> list[int]:
        """The player's worst first, and of those, the ones that no rival is keen to be rid of."""
        seat = self._turn
        ranked = sorted(
            [
                (self.share(place, seat), -int(self._rivals_liking(place)), int(place))
                for place in range(self.scenarios.size)
            ]
        )
        return [self.scenarios.at(place) for _, _, place in ranked]

    def _rivals_liking(self, place: i64) -> i64:
        """How many scenarios score less, for the rival who likes this one least."""
        players, scores, least = self._players, self._scores, self.scenarios.size
        for rival in range(players):
            if rival != self._turn:
                worse: i64 = 0
                for other in range(self.scenarios.size):
                    worse += i64(scores[other * players + rival] < scores[place * players + rival])
                least = min(least, worse)
        return least


def _best_but(scores: vec[i64], seat: i64) -> i64:
    best = scores[1 if seat == 0 else 0]
    for rival in range(len(scores)):
        if rival != seat:
            best = max(best, scores[rival])
    return best
