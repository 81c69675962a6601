"""What a review finds, and the words that the browser and the terminal both use for it."""

from dataclasses import dataclass

from gamenight.common.percents import percent, short_of_certain


@dataclass(frozen=True)
class RatedMove:
    """A move, with the win chance that it leaves."""

    move: str
    label: str
    win_chance: float  # 0 or 1 only if it cannot go otherwise
    then: tuple[str, ...] = ()  # in a mistake, the moves that finish it
    heading: str = ""  # the whole move in a few words


@dataclass(frozen=True)
class ReviewedMove:
    """One decision of the game: the move that was played, beside the best one."""

    step: int  # N for the Nth move of the game, whichever seats made those before it
    seat: int
    played: RatedMove
    best: RatedMove
    cost: float  # in win chance
    noise: float  # a cost up to this may be only the search's error
    is_a_mistake: bool
    situation: str = ""  # when it was made, and for which character


@dataclass(frozen=True)
class LuckAndSkill:
    """An exact review's outcome in three parts. Their sum is 1 for a win, and 0 for a loss."""

    start: float  # the win chance with perfect play, before the deal
    luck: float  # what the draws changed, over the whole game
    skill: float  # minus the cost of all the moves, so never above 0

    def in_percent(self) -> tuple[float, float, float, float]:
        """The three parts and then their sum, rounded to tenths so that they still add up."""
        start, skill = _in_tenths(self.start), round(1000 * self.skill)
        end = _in_tenths(round(self.start + self.luck + self.skill, 12))
        return start / 10, (end - start - skill) / 10, skill / 10, end / 10


@dataclass(frozen=True)
class Review:
    """All that a review finds. `gamenight review --json` prints these fields."""

    seats: list[int]  # whose moves were reviewed
    moves: int  # by all seats
    is_exact: bool
    why_not_exact: str
    rivals: str  # who played the other seats, if the chances come from whole games against them
    decisions: list[ReviewedMove]
    mistakes: list[ReviewedMove]  # the costliest first
    outcome: float | None  # the share of the win, once the game is over
    split: LuckAndSkill | None

    def chart(self) -> list[tuple[int, float]]:
        """The points of the chart, each a number of moves made and the win chance after them."""
        points = [(each.step - 1, each.best.win_chance) for each in self.decisions]
        return points if self.outcome is None else [*points, (self.moves, self.outcome)]

    def shown(self, chance: float) -> str:
        """A win chance as a percentage, with only as many digits as this review can vouch for."""
        return percent(chance, 1 if self.is_exact else 0)

    def points(self, cost: float) -> str:
        """A move's cost as a phrase, such as `4.2 points of win chance`."""
        points = f"{100 * cost:.1f}" if self.is_exact else f"about {100 * cost:.0f}"
        return f"{points} points of win chance"

    def basis(self) -> str:
        """Sentences that say how the win chances were worked out."""
        if self.is_exact:
            return "These win chances are exact, for perfect play from each move on."
        how = f"by playing ahead {self.rivals}".strip()
        return (
            f"These win chances are estimated {how}. A difference that could be chance "
            f"is not called a mistake. {self.why_not_exact}"
        ).strip()

    def verdict(self) -> str:
        """The heading of the list of mistakes, or what to say if there is none."""
        if self.mistakes:
            return "The decisions that cost most"
        if not self.decisions:
            return "There was no decision to judge"
        return "No decision cost anything" if self.is_exact else "No decision was clearly a mistake"

    def luck_and_skill(self) -> list[tuple[str, str]]:
        """The rows of a sum, each a label and an amount. Only an exact review has any."""
        if self.split is None:
            return []
        start, luck, skill, end = self.split.in_percent()
        if self.outcome is None:
            total = "The chance now"
        else:
            total = "The result: a win" if self.outcome else "The result: a loss"
        return [
            ("Win chance with perfect play, before the deal", f"{start:.1f}%"),
            ("Luck: what the cards gave or took", f"{luck:+.1f} points"),
            ("Skill: what your decisions cost", f"{skill:+.1f} points"),
            (total, f"{end:.1f}%"),
        ]

    def luck_and_skill_in_words(self) -> str:
        """Sentences that explain the rows of `luck_and_skill`."""
        if self.split is None:
            return ""
        _, luck, skill, _ = self.split.in_percent()
        changed = "lowered" if luck < 0 else "raised"
        decisions = f"lowered it by {-skill:.1f}" if skill else "cost nothing"
        sentences = (
            f"Over the whole game, the cards {changed} your win chance by {abs(luck):.1f} "
            f"percentage points, and your decisions {decisions}."
        )
        if max(abs(luck), -skill) > 100:
            sentences += (
                " A total can pass 100, since a chance can be lost and regained many times."
            )
        return sentences


def _in_tenths(chance: float) -> int:
    """A chance in tenths of a percent. Rounding never makes a certainty."""
    return round(1000 * (chance if chance in (0, 1) else short_of_certain(chance)))
