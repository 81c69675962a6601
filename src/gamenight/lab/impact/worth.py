"""What each design is worth, from the sums so far, and which designs can be told apart.

A study looks at its figures after each round, and gives more deals to some designs because of what
it saw. An ordinary interval would then miss more often than it claims. But a design can only end
with one of a few fixed numbers of deals. So the 5% is shared among those (Bonferroni's bound), and
the interval holds at all of them together, whatever decided where the design stopped.
"""

from typing import NamedTuple

from scipy.special import stdtrit

from gamenight.common.intervals import Interval
from gamenight.hooks.impact import Design, Measure, Ranking
from gamenight.hooks.metrics import Sheet
from gamenight.lab.figures import Figure, chance_of_noise, figures_in
from gamenight.lab.impact.series import OFFERED, PLAYED, WORTH, topics_for
from gamenight.lab.runs.series import Sums


class Round(NamedTuple):
    """The size of one round of a study."""

    designs: float  # the largest share of the designs that may take part
    deals: int  # how many each has had by its end, in multiples of the first round's


ROUNDS = (Round(1, 1), Round(1 / 2, 2), Round(1 / 9, 6))
_MISSES = 0.05 / len(ROUNDS)


class Worth(NamedTuple):
    """How much one design, with all its copies, adds to what a blank would give."""

    number: int  # its place in `Ranking.designs`
    design: Design
    figure: Figure
    offered: float  # the share of games, with the unchanged pack
    played: float

    @property
    def value(self) -> float:
        return self.figure.value

    @property
    def deals(self) -> int:
        return round(self.figure.count)

    @property
    def interval(self) -> Interval | None:
        """The 95% interval, or None if no blank ever changed a score."""
        sample = self.figure.sample
        errors = float(stdtrit(self.figure.groups - 1, 1 - _MISSES / 2))
        return sample.interval(errors) if sample else None

    @property
    def is_ranked(self) -> bool:
        """Whether the bots played it. If they did not, its figure is no verdict on it."""
        return self.played > 0 and not self.design.is_by_hand

    def differs_from(self, other: "Worth") -> bool:
        """Whether the gap is more than noise. The luck of the deals that both had cancels out."""
        return chance_of_noise(self.figure, other.figure) < _MISSES

    def does_harm(self, designs: int) -> bool:
        """Whether a blank is surely better. The more designs are tested, the stricter the test."""
        return self.value < 0 and chance_of_noise(self.figure, Figure.known(0)) < _MISSES / designs


def worths_from(ranking: Ranking, sums: Sums) -> list[Worth]:
    """The worth of every design, with the highest first."""
    places = Sheet(topics_for(ranking)).places
    span = (-1.0, 1.0) if ranking.measure is Measure.WIN_RATE else None
    figures = figures_in(sums, places[WORTH], is_share=False, span=span)
    shares = sums.noted[:, 0].sum(axis=0) / sums.games
    worths = []
    for at, (design, figure) in enumerate(zip(ranking.designs, figures, strict=True)):
        assert figure  # the first round gives every design several deals
        offered, played = (float(shares[places[topic][at]]) for topic in (OFFERED, PLAYED))
        worths.append(Worth(at, design, figure, offered, played))
    return sorted(worths, key=lambda worth: -worth.value)


def total_of(topic: str, ranking: Ranking, sums: Sums) -> float:
    """The sum over all the deals of a topic that has one row."""
    [place] = Sheet(topics_for(ranking)).places[topic]
    return float(sums.noted[:, 0, place].sum())
