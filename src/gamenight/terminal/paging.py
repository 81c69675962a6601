"""Long text, which a real terminal shows a page at a time."""

import io
from collections.abc import Callable
from contextlib import suppress

from rich.console import Console
from rich.text import Text

from gamenight.hooks.lines import Lines, rendered
from gamenight.terminal.screen import PlayerQuit, TerminalScreen

# Prints some text. It is called again when the window's width changes.
Printer = Callable[[TerminalScreen], None]


def printed_lines(printer: Printer, width: int) -> Lines:
    """What a printer gives in so many columns."""
    screen, text = TerminalScreen(), io.StringIO()
    screen.console = Console(
        file=text,
        width=width,
        force_terminal=True,
        color_system="standard",
        legacy_windows=False,
        markup=False,
        emoji=False,
        highlight=False,
    )
    printer(screen)
    return rendered([Text.from_ansi(text.getvalue().rstrip("\n"), overflow="fold")], width)


def show_in_pages(title: str, printer: Printer) -> None:
    """Print a command's result. If it is taller than the window, first let it be read in pages."""
    screen = TerminalScreen()
    width, height = screen.console.size
    if screen.is_a_window and len(printed_lines(printer, width)) >= height:
        from gamenight.terminal.fixed.layout import Page
        from gamenight.terminal.fixed.window import Window

        with Window(screen.console.file, Page(title, printer)) as window, suppress(PlayerQuit):
            window.read_line("")
    printer(screen)
