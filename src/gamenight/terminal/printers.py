"""Text that is printed on demand, at whatever width the window has."""

import io
from collections.abc import Callable

from rich.console import Console
from rich.text import Text

from gamenight.hooks.lines import Lines, rendered
from gamenight.terminal.screen import TerminalScreen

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
