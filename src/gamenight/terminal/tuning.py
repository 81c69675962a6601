"""Showing the result of `gamenight tune` in the terminal."""

from gamenight.common.text import counted
from gamenight.lab.pack_values import in_words
from gamenight.lab.reports.numbers import plus_or_minus
from gamenight.lab.tuning.summary import cautions, verdict_in_words
from gamenight.lab.tuning.tuner import Tuner, TuningResult
from gamenight.terminal.screen import plain_console
from gamenight.terminal.tables import show_rows


def show_outcome(tuner: Tuner, outcome: TuningResult, seed: int) -> None:
    """Print the verdict, the changed values, and the figures before and after."""
    console, game = plain_console(), tuner.set_ups[0]
    console.print(f"{game.title}: {game.pack.name}", style="bold")
    console.print(f"{counted(outcome.tried, 'pack')} tried, seed {seed}. Each ± is a 95% interval.")
    console.print(f"\n{verdict_in_words(tuner, outcome)}\n", style="bold")
    changes = tuner.space.changes(outcome.choice)
    for value, new in changes.items():
        console.print(f"{value.name}: {in_words(value.now)} to {in_words(new)}")
    if not changes:
        console.print("No value was changed.")
    rows = []
    before = {(source.set_up, aim.label): aim.figure for source, aim in outcome.before}
    for source, aim in outcome.after:
        figures = (before.get((source.set_up, aim.label)), aim.figure)
        words = (plus_or_minus(each, tuner.target.is_share) if each else "none" for each in figures)
        rows.append([aim.label, f"{source.set_up}, {source.bots}", *words])
    show_rows(console, ("", "", "Before", "After"), rows, labels=2)
    for caution in cautions(tuner, outcome):
        console.print(caution)
