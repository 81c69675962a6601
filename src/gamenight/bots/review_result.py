"""What a review finds, and the words that the browser and the terminal both use for it."""

from dataclasses import dataclass

from gamenight.common.percents import percent, short_of_certain


@dataclass(frozen=True)
class RatedMove:
    move: str
    label: str
    win_chance: float  # 0 or 1 only if it cannot go otherwise


@dataclass(frozen=True)
class ReviewedMove:
    step: int  # the move's number, from 1
    seat: int
    played: RatedMove
    best: RatedMove
    cost: float
    noise: float  # a cost up to this may be only the search's error
    is_a_mistake: bool


@dataclass(frozen=True)
class LuckAndSkill:
    """`start + luck + skill` is the outcome: 1 for a win, and 0 for a loss."""

    start: float  # with perfect play, before the deal
    luck: float
    skill: float  # never above 0


@dataclass(frozen=True)
class Review:
    seats: list[int]
    moves: int
    is_exact: bool
    why_not_exact: str
    rivals: str  # what the chances suppose of them, if they are played as at this table
    decisions: list[ReviewedMove]
    mistakes: list[ReviewedMove]  # the costliest first
    outcome: float | None  # the share of the win, once the game is over
    split: LuckAndSkill | None

    def chart(self) -> list[tuple[int, float]]:
        """The win chance after so many moves."""
        points = [(each.step - 1, each.best.win_chance) for each in self.decisions]
        return points if self.outcome is None else [*points, (self.moves, self.outcome)]

    def shown(self, chance: float) -> str:
        return percent(chance, 1 if self.is_exact else 0)

    def points(self, cost: float) -> str:
        points = f"{100 * cost:.1f}" if self.is_exact else f"about {100 * cost:.0f}"
        return f"{points} points of win chance"

    def basis(self) -> str:
        if self.is_exact:
            return "These win chances are exact, for perfect play from each move on."
        how = f"by playing ahead {self.rivals}".strip()
        return (
            f"These win chances are estimated {how}. A difference that could be chance "
            f"is not called a mistake. {self.why_not_exact}"
        ).strip()

    def verdict(self) -> str:
        if self.mistakes:
            return "The decisions that cost most"
        if not self.decisions:
            return "There was no decision to judge"
        return "No decision cost anything" if self.is_exact else "No decision was clearly a mistake"

    def luck_and_skill(self) -> list[tuple[str, str]]:
        """As a sum, whose rounded terms add up."""
        if self.split is None:
            return []
        start, skill = _in_tenths(self.split.start), round(1000 * self.split.skill)
        end = _in_tenths(round(self.split.start + self.split.luck + self.split.skill, 12))
        last = "The result: a win" if self.outcome else "The result: a loss"
        last = "The chance now" if self.outcome is None else last
        return [
            ("Perfect play, before the deal", f"{start / 10:.1f}%"),
            ("Luck: what the cards gave or took", f"{(end - start - skill) / 10:+.1f}"),
            ("Skill: what your decisions cost", f"{skill / 10:+.1f}"),
            (last, f"{end / 10:.1f}%"),
        ]


def _in_tenths(chance: float) -> int:
    """Of a percent. Rounding never makes a certainty."""
    return round(1000 * (chance if chance in (0, 1) else short_of_certain(chance)))
