"""How a session talks to its players. This plain way scrolls, and serves pipes too."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from gamenight.common.errors import GamenightError
from gamenight.engine.view import SharedView
from gamenight.game import Game
from gamenight.terminal.printers import Printer
from gamenight.terminal.screen import TerminalScreen, complain


class Turn(NamedTuple):
    """All that is shown for one decision, or for the end."""

    title: str
    view: SharedView
    since: int  # the last step of the log that its reader had seen before
    commands: tuple[str, ...] = ()
    verdict: str = ""


class Completion(NamedTuple):
    """A way to finish what is being typed."""

    start: int  # where the part of the line that it replaces begins
    text: str
    label: str = ""


Completer = Callable[[str], list[Completion]]


class Display:
    """Prints each turn under the last."""

    is_fixed = False

    def __init__(self, screen: TerminalScreen, game: Game) -> None:
        self._screen = screen
        self._game = game

    @contextmanager
    def opened(self) -> Iterator[None]:
        """The time for which the game is being played."""
        yield

    def show_turn(self, turn: Turn) -> None:
        self._screen.show_table(self._game, turn.view, turn.title, turn.since)
        self._screen.show_moves(self._game, turn.view)
        self._screen.show(f"Or: {', '.join(turn.commands)}", "dim")

    def show_waiting(self, turn: Callable[[], Turn]) -> None:
        """Show how the game stands while a bot thinks, if that can be drawn in place."""

    def show_ending(self, turn: Turn) -> None:
        self._screen.show_table(self._game, turn.view, turn.title, turn.since)
        if turn.verdict and self._screen.has_keyboard:
            self._screen.show(turn.verdict)

    def show_log(self, turn: Turn) -> None:
        self._screen.show("\n".join(line["text"] for line in turn.view["log"]))

    def show_text(self, title: str, printer: Printer) -> None:
        """Show what a player has asked to read."""
        printer(self._screen)

    def tell(self, message: str, style: str = "") -> None:
        self._screen.show(message, style)

    def warn(self, message: str) -> None:
        """Say something that has a path in it."""
        self._screen.show_unwrapped(message)

    def complain(self, error: GamenightError) -> None:
        complain(error)

    def ask(self, prompt: str, completer: Completer) -> str:
        """Read an answer to the turn that is shown. Raises `PlayerQuit` if the input has ended."""
        return self._screen.ask(prompt)

    def cover(self) -> None:
        """Remove all that the last person saw and typed."""
        self._screen.wipe()

    def forget_typing(self) -> None:
        self._screen.forget_typing()

    def ask_at_the_cover(self, question: str) -> str:
        return self._screen.ask(f"{question} ")
