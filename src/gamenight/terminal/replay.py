"""Stepping through a saved game."""

from collections.abc import Iterator
from itertools import islice

from gamenight.common.errors import GamenightError
from gamenight.common.text import slug
from gamenight.engine.events import NO_SEAT
from gamenight.engine.history import Step
from gamenight.engine.match import Match
from gamenight.engine.replay import Replay
from gamenight.engine.state import State
from gamenight.engine.view import SharedView, build_view
from gamenight.engine.whole_moves import heading_of
from gamenight.engine.wording import player_number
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
        _show_step(screen, replay, seat, step)
        return
    for number, (match, before) in enumerate(_with_the_states_before(replay)):
        news = f"{_latest_move(match, before)} {_latest_news(match, seat)}".strip()
        if news:  # a secret pick tells nothing
            screen.show(f"{number}. {news}")
    _show(screen, replay, shared_view(match, seat), after_step=len(replay.record.moves))


def _with_the_states_before(replay: Replay[Game]) -> Iterator[tuple[Match[Game], State]]:
    """Yield the match after each step, and the state in which that step was made."""
    before = replay.game.unplayed
    for match in replay.steps():
        yield match, before
        before = match.state


def _is_named(game: Game, step: Step) -> bool:
    """Whether a step is a move that the replay names. With secrets, only the log may tell of it."""
    return step.seat != NO_SEAT and not game.seats_have_secrets


def _latest_move(match: Match[Game], before: State) -> str:
    """Who made the last move, and what it was, as a sentence."""
    game, step = match.game, match.steps[-1]
    if not _is_named(game, step):
        return ""
    who = game.wording.situation(before, step.seat) or player_number(step.seat)
    return f"{who}: {heading_of(game, before, step.seat, step.move)}."


def _latest_news(match: Match[Game], seat: int | None) -> str:
    """The last step in words. Making the whole log at each step would take quadratic time."""
    view = build_view(match.game, match.state, match.steps[-1:], seat, [])
    return " ".join(line["text"] for line in view["log"])


def _step_through(
    screen: TerminalScreen, replay: Replay[Game], seat: int | None, step: int
) -> None:
    last = len(replay.record.moves)
    stops = [
        at
        for at, each in enumerate(replay.resume().steps)
        if _is_named(replay.game, each) or any(event.is_seen_by(seat) for event in each.events)
    ]
    while True:
        _show_step(screen, replay, seat, step)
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


def _show_step(screen: TerminalScreen, replay: Replay[Game], seat: int | None, step: int) -> None:
    match, before = next(islice(_with_the_states_before(replay), step, None))
    _show(screen, replay, shared_view(match, seat), step - 1, _latest_move(match, before))


def _show(
    screen: TerminalScreen, replay: Replay[Game], view: SharedView, after_step: int, move: str = ""
) -> None:
    step, last = view["step"], len(replay.record.moves)
    title = f"{replay.game.title}, after move {step} of {last}"
    if step < last:
        title += f" and before move {step + 1}"
    # A replay offers no moves, so the table is drawn as for somebody who has none.
    screen.show_table(replay.game, {**view, "moves": []}, title, after_step, move)
