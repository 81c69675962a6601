"""What tuning did, in words and as data."""

from typing import Any

from gamenight.engine.text import counted
from gamenight.lab.reports.numbers import plus_or_minus
from gamenight.lab.tuning.tuner import MISSED, REACHED, Measured, Outcome, Tuner


def verdict_in_words(tuner: Tuner, outcome: Outcome) -> str:
    target = tuner.target
    within = f"{100 * target.tolerance:g} points" if target.is_share else f"{target.tolerance:g}"
    source, aim = max(outcome.after, key=lambda measured: abs(measured[1].miss.value))
    figure, goal = (plus_or_minus(each, target.is_share) for each in (aim.figure, aim.goal))
    furthest = "furthest out is " if len(outcome.after) > 1 else ""
    found = f"On fresh seeds, {furthest}{aim.label}: {figure}, for a goal of {goal} ({source})."
    if outcome.verdict == REACHED:
        return f"The target was reached, to within {within}. {found}"
    if outcome.verdict == MISSED:
        packs = counted(outcome.tried, "pack")
        if outcome.is_exhaustive:
            return (
                f"The target is out of reach: of all {packs} in these ranges, the best is not "
                f"within {within}. {found} Widen the ranges, or vary other values."
            )
        return (
            f"The target was out of reach: the best of the {packs} tried is not within {within}. "
            f"{found} Widen the ranges, vary other values, or give more --trials."
        )
    return (
        f"The target is near, but these games cannot confirm it to within {within}. {found} "
        "More --games would settle it."
    )


def as_data(tuner: Tuner, outcome: Outcome) -> dict[str, Any]:
    chosen = zip(tuner.space.ranges, outcome.choice, strict=True)
    return {
        "target": tuner.target.name,
        "tolerance": tuner.target.tolerance,
        "reached": outcome.verdict == REACHED,
        "verdict": outcome.verdict,
        "text": verdict_in_words(tuner, outcome),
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
            **dict(zip(("low", "high"), aim.figure.interval, strict=True)),
            "goal": aim.goal.value,
        }
        for source, aim in measured
    ]
