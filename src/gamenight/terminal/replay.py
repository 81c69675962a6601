"""Stepping through a record."""

from gamenight.common.errors import GamenightError
from gamenight.common.text import slug
from gamenight.engine.match import Match
from gamenight.engine.replay import Replay
from gamenight.engine.view import View, build_view
from gamenight.game import Game
from gamenight.terminal.screen import TerminalScreen, complain
from gamenight.terminal.who_played import show_players


def watch(screen: TerminalScreen, replay: Replay[Game], seat: int | None, step: int | None) -> None:
    """At a keyboard, one move at a time. Otherwise one step, or the log and the last table."""
    show_players(screen, replay.record)
    if screen.has_keyboard:
        _step_through(screen, replay, seat, step or 0)
        return
    if step is not None:
        _show(screen, replay, replay.after(step).view(seat), after_step=step - 1)
        return
    for number, match in enumerate(replay.steps()):
        if told := _latest_news(match, seat):  # a secret pick tells nothing
            screen.show(f"{number}. {told}")
    _show(screen, replay, match.view(seat), after_step=len(replay.record.moves))


def _latest_news(match: Match[Game], seat: int | None) -> str:
    """Only the last step is put into words: a view's whole log would make a replay quadratic."""
    view = build_view(match.game, match.state, match.steps[-1:], seat, [])
    return " ".join(entry["text"] for entry in view["log"])


def _step_through(
    screen: TerminalScreen, replay: Replay[Game], seat: int | None, step: int
) -> None:
    last = len(replay.record.moves)
    seen = (each.events for each in replay.resume().steps)
    stops = [at for at, events in enumerate(seen) if any(e.is_seen_by(seat) for e in events)]
    while True:
        _show(screen, replay, replay.after(step).view(seat), after_step=step - 1)
        wanted = _next_step(screen, step, last, stops)
        if wanted is None:
            return
        step = wanted


def _next_step(screen: TerminalScreen, step: int, last: int, stops: list[int]) -> int | None:
    """Going on or back passes over secret picks, and stops where there is something to see."""
    onward = "Enter to finish" if step == last else "Enter for the next move"
    while True:
        try:
            typed = slug(screen.ask(f"{onward}, b for back, e for the end, a number, or q: "))
        except EOFError:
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


def _show(screen: TerminalScreen, replay: Replay[Game], view: View, after_step: int) -> None:
    title = f"{replay.game.title}, after move {view['step']} of {len(replay.record.moves)}"
    # A replay offers no moves, so the table is drawn as for somebody who has none.
    screen.show_table(replay.game, {**view, "moves": []}, title, after_step)
