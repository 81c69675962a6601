"""Stepping through a saved game."""

from gamenight.common.errors import GamenightError
from gamenight.common.text import slug
from gamenight.engine.match import Match
from gamenight.engine.replay import Replay
from gamenight.engine.view import SharedView, build_view
from gamenight.game import Game
from gamenight.terminal.screen import PlayerQuit, TerminalScreen, complain, shared_view
from gamenight.terminal.who_played import show_players


def watch(screen: TerminalScreen, replay: Replay[Game], seat: int | None, step: int | None) -> None:
    """Show a record as a seat saw it, or with None as a spectator did.

    At a keyboard, it goes one move at a time from `step`. To a pipe, it prints the table at that
    step, or with no step the whole log and the last table.
    """
    show_players(screen, replay.record)
    if screen.has_keyboard:
        _step_through(screen, replay, seat, step or 0)
        return
    if step is not None:
        _show(screen, replay, shared_view(replay.after(step), seat), after_step=step - 1)
        return
    for number, match in enumerate(replay.steps()):
        if news := _latest_news(match, seat):  # a secret pick tells nothing
            screen.show(f"{number}. {news}")
    _show(screen, replay, shared_view(match, seat), after_step=len(replay.record.moves))


def _latest_news(match: Match[Game], seat: int | None) -> str:
    """The last step in words. Making the whole log at each step would take quadratic time."""
    view = build_view(match.game, match.state, match.steps[-1:], seat, [])
    return " ".join(line["text"] for line in view["log"])


def _step_through(
    screen: TerminalScreen, replay: Replay[Game], seat: int | None, step: int
) -> None:
    last = len(replay.record.moves)
    seen = (each.events for each in replay.resume().steps)
    stops = [at for at, events in enumerate(seen) if any(e.is_seen_by(seat) for e in events)]
    while True:
        _show(screen, replay, shared_view(replay.after(step), seat), after_step=step - 1)
        wanted = _next_step(screen, step, last, stops)
        if wanted is None:
            return
        step = wanted


def _next_step(screen: TerminalScreen, step: int, last: int, stops: list[int]) -> int | None:
    """Ask which step to show next. None means that the viewer has finished.

    Going on or back ends at one of the `stops`, so that it passes over secret picks.
    """
    onward = "Enter to finish" if step == last else "Enter for the next move"
    while True:
        try:
            typed = slug(screen.ask(f"{onward}, b for back, e for the end, a number, or q: "))
        except PlayerQuit:
            return None
        if typed in ("q", "quit"):
            return None
        if typed in ("", "n", "next"):
            return None if step == last else min((at for at in stops if at > step), default=last)
        if typed in ("b", "back"):
            return max((at for at in stops if at < step), default=0)
        if typed in ("e", "end"):
            return last
        if typed.isdecimal() and int(typed) <= last:
            return int(typed)
        complain(GamenightError(f"type one of those, or a move from 0 to {last}."))


def _show(screen: TerminalScreen, replay: Replay[Game], view: SharedView, after_step: int) -> None:
    step, last = view["step"], len(replay.record.moves)
    title = f"{replay.game.title}, after move {step} of {last}"
    if step < last:
        title += f" and before move {step + 1}"
    # A replay offers no moves, so the table is drawn as for somebody who has none.
    screen.show_table(replay.game, {**view, "moves": []}, title, after_step)
