"""A command's long result, which a real terminal shows a page at a time."""

from contextlib import suppress

from gamenight.terminal.printers import Printer, printed_lines
from gamenight.terminal.screen import PlayerQuit, TerminalScreen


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
