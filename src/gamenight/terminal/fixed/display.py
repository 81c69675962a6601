"""A session's display in a real terminal: one screen, which is drawn again in place."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from gamenight.common.errors import GamenightError
from gamenight.common.text import capitalised
from gamenight.game import Game
from gamenight.hooks.lines import as_text
from gamenight.terminal.display import Completer, Display, Turn
from gamenight.terminal.fixed.layout import Cover, Page, TurnScene, log_page
from gamenight.terminal.fixed.window import Window
from gamenight.terminal.printers import Printer
from gamenight.terminal.screen import DOUBLE_PRESS, TerminalScreen

_PATIENCE = 0.3  # seconds; a bot that is quicker than this would only make the table flicker


class FixedDisplay(Display):
    """Uses the alternate screen, so that nothing but the ending is left in the scrollback."""

    is_fixed = True

    def __init__(self, screen: TerminalScreen, game: Game) -> None:
        super().__init__(screen, game)
        self._window = Window(screen.console.file, Cover(game.title))
        self._is_open = False
        self._ending: TurnScene | None = None
        self._last_change = 0.0

    @contextmanager
    def opened(self) -> Iterator[None]:
        try:
            with self._window:
                self._is_open = True
                yield
        finally:
            self._is_open = False
            if self._ending:
                width, height = self._window.size
                lines = self._ending.last_look(width, height - 1)
                self._screen.show(as_text(lines))

    def show_turn(self, turn: Turn) -> None:
        self._window.scene = TurnScene(self._game, turn)

    def show_waiting(self, turn: Callable[[], Turn]) -> None:
        if time.monotonic() - self._last_change > _PATIENCE:
            self.show_turn(turn())
            self._window.redraw()
            self._last_change = time.monotonic()

    def show_ending(self, turn: Turn) -> None:
        self._window.scene = self._ending = TurnScene(self._game, turn)
        self._window.redraw()

    def show_log(self, turn: Turn) -> None:
        self._window.page = log_page(turn)

    def show_text(self, title: str, printer: Printer) -> None:
        """Text goes in the log's place if it fits there, so that the table stays in sight."""
        window, page = self._window, Page(title, printer)
        width, height = window.size
        scene, lines = window.scene, page.text_in(width)
        if isinstance(scene, TurnScene) and len(lines) <= scene.spare_lines(width, height - 1):
            window.notes = [_Printed(page)]
        else:
            window.page = page

    def tell(self, message: str, style: str = "") -> None:
        self._window.notes = [*self._window.notes, Text(message, style or "yellow")]

    def warn(self, message: str) -> None:
        if not self._is_open:
            super().warn(message)
        elif (note := Text(message, "bold red", overflow="fold")) not in self._window.notes:
            self._window.notes = [*self._window.notes, note]

    def complain(self, error: GamenightError) -> None:
        self.tell(capitalised(str(error)), "red")

    def ask(self, prompt: str, completer: Completer) -> str:
        typed = self._window.read_line(prompt, completer)
        self._last_change = time.monotonic()
        return typed

    def cover(self) -> None:
        self._window.scene, self._window.page = Cover(self._game.title), None
        if self._is_open:
            self._window.forget_typing()

    def forget_typing(self) -> None:
        time.sleep(DOUBLE_PRESS)
        self._window.forget_typing()

    def ask_at_the_cover(self, question: str) -> str:
        self._window.scene = Cover(self._game.title, question)
        return self._window.read_line("> ")


class _Printed:
    """A page's text as a note, which is wrapped again when the window is resized."""

    def __init__(self, page: Page) -> None:
        self._page = page

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield as_text(self._page.text_in(options.max_width))
