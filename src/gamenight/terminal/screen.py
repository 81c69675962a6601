"""The terminal itself: printing text that is never read as markup, and reading a line."""

import sys
import time
from contextlib import suppress
from typing import Self, TextIO, cast

from rich.console import Console, RenderableType
from rich.text import Text

from gamenight.common.errors import GamenightError
from gamenight.common.text import capitalised
from gamenight.engine.match import Match
from gamenight.engine.view import SharedView
from gamenight.game import Game
from gamenight.hooks.move_lists import numbered_menu

_USUAL_COLUMNS = 80
_FEWEST_COLUMNS = 20
LONGEST_LINE = 1000
DOUBLE_PRESS = 0.4  # seconds
_ERASE_SCROLLBACK = "\x1b[3J"


class PlayerQuit(Exception):
    """The person at the terminal has typed `quit`, or their input has ended."""


def shared_view(match: Match, seat: int | None) -> SharedView:
    """A seat's view of a match, typed by the keys that every game has."""
    return cast(SharedView, match.view(seat))


def plain_console(stderr: bool = False, file: TextIO | None = None) -> Console:
    """A console that prints text as it is, whatever brackets or colons it holds."""
    console = Console(stderr=stderr, file=file, markup=False, emoji=False, highlight=False)
    if console.width < _FEWEST_COLUMNS:  # COLUMNS=0 means unknown, and Rich would print nothing
        console.width = _USUAL_COLUMNS
    return console


def complain(error: GamenightError) -> None:
    """Print an error in red on standard error, and carry on."""
    message = str(error)
    plain_console(stderr=True).print(capitalised(message), style="red")


class TerminalScreen:
    """Where a game is shown, and where its players' answers come from."""

    def __init__(self, stderr: bool = False) -> None:
        self.console = plain_console(stderr)
        self.has_keyboard = sys.stdin is not None and sys.stdin.isatty()
        self.typed_ahead: str | None = None  # the answer that the next `ask` gives

    @classmethod
    def writing_to(cls, file: TextIO) -> Self:
        """A screen of the usual width that prints into a file."""
        screen = cls()
        screen.console = plain_console(file=file)
        screen.console.width = _USUAL_COLUMNS
        return screen

    @property
    def is_a_window(self) -> bool:
        """Whether somebody is typing at a terminal in which a fixed screen can be drawn."""
        console = self.console
        return self.has_keyboard and console.file.isatty() and not console.is_dumb_terminal

    def show(self, content: RenderableType = "", style: str = "") -> None:
        self.console.print(content, style=style or None)

    def show_unwrapped(self, line: str) -> None:
        """Print a line without wrapping it, so that a path or a command can be copied."""
        self.console.print(line, soft_wrap=True)

    def heading(self, title: str) -> None:
        self.console.rule(Text(title, "bold"), align="left", style="dim")

    def show_log(self, game: Game, view: SharedView, after_step: int) -> None:
        """Print what has happened since a step, as running paragraphs."""
        news = "".join(
            ("\n" if line["kind"] in game.log_paragraphs else " ") + line["text"]
            for line in view["log"]
            if line["step"] > after_step
        )
        if news:
            self.show(news.lstrip(), "italic")

    def show_table(
        self, game: Game, view: SharedView, title: str, after_step: int, move: str = ""
    ) -> None:
        """Print the table, any move that led to it, the log since a step, and then the prompt."""
        self.show()
        self.heading(title)
        self.show(game.terminal().draw_table(view))
        self.show()
        if move:
            self.show(move, "cyan")
        self.show_log(game, view, after_step)
        self.show(view["prompt"], "bold")

    def show_moves(self, game: Game, view: SharedView) -> None:
        """Print the legal moves, numbered from 1."""
        if drawn := game.terminal().draw_moves(view):
            self.show(drawn)
        else:
            self.show_menu([(move["name"], move["label"]) for move in view["moves"]])

    def show_menu(self, choices: list[tuple[str, str]]) -> None:
        """Print numbered choices, each a name and a label."""
        self.show(numbered_menu(choices))

    def ask(self, prompt: str) -> str:
        """Read one line. Raises `PlayerQuit` when the input has ended."""
        if self.typed_ahead is not None:
            line, self.typed_ahead = self.typed_ahead, None
            return line
        self.console.print(prompt, end="", style="bold", soft_wrap=True)
        line = sys.stdin.readline(LONGEST_LINE) if sys.stdin else ""
        if not (line and self.has_keyboard):
            self.show()  # no Enter was echoed to end the prompt's line
        if not line:
            raise PlayerQuit
        return line.strip()

    def forget_typing(self) -> None:
        """Drop keys pressed too early, so that a double Enter does not answer the next question."""
        if not self.has_keyboard:
            return
        time.sleep(DOUBLE_PRESS)
        if sys.platform == "win32":
            import msvcrt

            while msvcrt.kbhit():
                msvcrt.getwch()
        else:
            import termios

            with suppress(OSError, termios.error):
                termios.tcflush(sys.stdin, termios.TCIFLUSH)

    def wipe(self) -> None:
        """Remove all that has been shown, so that the next person cannot scroll back to it."""
        console = self.console
        if console.is_terminal and not console.is_dumb_terminal:
            console.clear()
            if not console.legacy_windows:
                console.file.write(_ERASE_SCROLLBACK)
        elif self.has_keyboard:
            console.line(2 * console.height)
