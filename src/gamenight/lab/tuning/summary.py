"""What tuning did, in words and as data."""

from typing import Any

from gamenight.common.text import counted, listed
from gamenight.lab.figures import Figure
from gamenight.lab.reports.numbers import plus_or_minus
from gamenight.lab.study import budget_in_words
from gamenight.lab.tuning.targets import TuningTarget
from gamenight.lab.tuning.tuner import MISSED, REACHED, Measured, Tuner, TuningResult


def verdict_in_words(tuner: Tuner, outcome: TuningResult) -> str:
    """Say whether the target was reached, and what to try if it was not."""
    target = tuner.target
    within, found = _tolerance_in_words(target), _confirmation(target, outcome.after)
    if outcome.verdict == REACHED:
        return f"The target was reached, to within {within}. {found}"
    if outcome.verdict == MISSED:
        packs = counted(outcome.tried, "pack")
        tried = f"all {packs} in these ranges" if outcome.is_exhaustive else f"the {packs} tried"
        more = "--games" if outcome.is_exhaustive else "--trials or --games"
        return (
            f"The target was out of reach: of {tried}, the one that did best is not within "
            f"{within}. {found} Widen the ranges, vary other values, or give more {more}."
        )
    return (
        f"The target is near, but these games cannot confirm it to within {within}. {found} "
        "More --games would settle it."
    )


def _tolerance_in_words(target: TuningTarget) -> str:
    if not target.is_share:
        return f"{target.tolerance:g}"
    points = f"{100 * target.tolerance:g}"
    return "1 point" if points == "1" else f"{points} points"


def _confirmation(target: TuningTarget, measured: Measured) -> str:
    """A sentence on the figure that is furthest from its goal."""
    source, worst = max(measured, key=lambda each: abs(each[1].miss.value))
    figure = plus_or_minus(worst.figure, target.is_share)
    goal = plus_or_minus(Figure.known(worst.goal.value), target.is_share)
    if len(measured) == 1:
        return f"On new deals the result is {figure}, and the goal is {goal} ({source})."
    return (
        f"On new deals the result furthest from its goal is “{worst.label}”. It is {figure}, and "
        f"the goal is {goal} ({source})."
    )


def cautions(tuner: Tuner, outcome: TuningResult) -> list[str]:
    """The sentences that a designer should read before trusting the result."""
    said, played = [], [game.players for game in tuner.set_ups]
    if budget := budget_in_words(tuner.bot, tuner.set_ups[0]):
        said.append(budget)
    for source, stopped in {source: aim.stopped for source, aim in outcome.after}.items():
        if stopped:
            said.append(
                f"Stopped at the move limit: {counted(stopped, 'game')} ({source}). They count as "
                "no win, and are left out of the scores and lengths."
            )
    for source in dict.fromkeys(source for source, aim in outcome.after if not aim.figure.interval):
        said.append(
            f"Every game gave the same figure ({source}), so it has no interval. A rare game may "
            "differ."
        )
    if outcome.idle:
        names = listed(value.name for value in outcome.idle)
        said.append(f"Left as it was, since it made no difference to these games: {names}.")
    if tuner.space.changes(outcome.choice) and len(played) < len(tuner.set_ups[0].player_counts):
        said.append(
            f"Only games with {listed(counted(n, 'player') for n in played)} were played."
            " To see what the change does with other numbers of players, "
            "use `gamenight balance --against`."
        )
    return said


def as_data(tuner: Tuner, outcome: TuningResult) -> dict[str, Any]:
    """The result as `gamenight tune --json` prints it."""
    chosen = zip(tuner.space.ranges, outcome.choice, strict=True)
    return {
        "target": tuner.target.name,
        "tolerance": tuner.target.tolerance,
        "reached": outcome.verdict == REACHED,
        "verdict": outcome.verdict,
        "text": verdict_in_words(tuner, outcome),
        "cautions": cautions(tuner, outcome),
        "trials": outcome.tried,
        "values": [{"name": value.name, "was": value.now, "now": new} for value, new in chosen],
        "before": _figures(outcome.before),
        "after": _figures(outcome.after),
    }


def _figures(measured: Measured) -> list[dict[str, Any]]:
    return [
        {
            "row": aim.label,
            **source._asdict(),
            "value": aim.figure.value,
            **dict(zip(("low", "high"), aim.figure.interval or (None, None), strict=True)),
            "goal": aim.goal.value,
        }
        for source, aim in measured
    ]
