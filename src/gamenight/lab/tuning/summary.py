"""What tuning did, in words and as data."""

from typing import Any

from gamenight.common.text import counted, listed
from gamenight.lab.figures import Figure
from gamenight.lab.reports.numbers import plus_or_minus
from gamenight.lab.study import budget_in_words
from gamenight.lab.tuning.tuner import MISSED, REACHED, Measured, Tuner, TuningResult


def verdict_in_words(tuner: Tuner, outcome: TuningResult) -> str:
    target = tuner.target
    points = f"{100 * target.tolerance:g}"
    within = (
        f"{points} point{'s' * (points != '1')}" if target.is_share else f"{target.tolerance:g}"
    )
    source, aim = max(outcome.after, key=lambda measured: abs(measured[1].miss.value))
    both = aim.figure, Figure.known(aim.goal.value)
    figure, goal = (plus_or_minus(each, target.is_share) for each in both)
    furthest = "furthest out is " if len(outcome.after) > 1 else ""
    found = f"On fresh seeds, {furthest}{aim.label}: {figure}, for a goal of {goal} ({source})."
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


def cautions(tuner: Tuner, outcome: TuningResult) -> list[str]:
    said, played = [], [game.players for game in tuner.tables]
    if budget := budget_in_words(tuner.bot, tuner.tables[0]):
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
    if tuner.space.changes(outcome.choice) and len(played) < len(tuner.tables[0].player_counts):
        said.append(
            f"Only games for {listed(played)} were played. To see what this did to the others, "
            "use `gamenight balance --against`."
        )
    return said


def as_data(tuner: Tuner, outcome: TuningResult) -> dict[str, Any]:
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
