"""The terminal's alternate screen and its keys, by way of prompt-toolkit.

It runs in a thread of its own, so that it stays up, and follows a resize, while a bot thinks.
"""

import signal
import threading
import unicodedata
from _thread import interrupt_main
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Self, TextIO, cast

from prompt_toolkit import Application
from prompt_toolkit import completion as toolkit
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.clipboard import InMemoryClipboard
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, has_completions
from prompt_toolkit.formatted_text import ANSI
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import containers, controls, menus, processors
from prompt_toolkit.layout.layout import Layout
from prompt_toolkit.output import create_output
from rich import get_console
from rich.color import ColorSystem
from rich.console import RenderableType
from rich.text import Text

from gamenight.common.text import tidy
from gamenight.terminal.display import Completer
from gamenight.terminal.fixed.layout import Page, Scene, screen_lines
from gamenight.terminal.screen import LONGEST_LINE, PlayerQuit

_RESIZE_CHECK = 0.1  # seconds; only the main thread would be told of a resize
_ESCAPE_WAIT = 0.05  # seconds
_MOST_COMPLETIONS_SHOWN = 10


class Window:
    """Shows a scene, or a page over it, above one line for typing.

    If the scene is itself a `Page`, closing it answers `read_line`.
    """

    def __init__(self, file: IO[str], scene: Scene) -> None:
        self.scene = scene
        self.page = scene if isinstance(scene, Page) else None
        self.notes: list[RenderableType] = []
        self._prompt = ""
        self._completer = _Completer()
        self._answers: SimpleQueue[str | Exception] = SimpleQueue()
        self._is_interrupted = False
        self._drawn = ""
        self._input = controls.BufferControl(
            self._new_buffer(), [processors.BeforeInput(lambda: self._prompt, "bold")]
        )
        self._app: Application[None] = Application(
            self._layout(),
            key_bindings=self._keys(),
            full_screen=True,
            erase_when_done=True,
            before_render=self._draw,
            output=create_output(cast(TextIO, file)),
            terminal_size_polling_interval=_RESIZE_CHECK,
        )
        self._app.ttimeoutlen = self._app.timeoutlen = _ESCAPE_WAIT
        self._has_started = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    # For the main thread

    def __enter__(self) -> Self:
        # Being killed outright would leave the terminal in the alternate screen, with no echo.
        self._on_terminate = signal.signal(signal.SIGTERM, signal.default_int_handler)
        self._thread.start()
        try:
            self._has_started.wait()
        except KeyboardInterrupt:
            self._has_started.wait()
            self.__exit__()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self._is_interrupted = True
        self._in_its_thread(self._app.exit)
        self._thread.join()
        signal.signal(signal.SIGTERM, self._on_terminate)

    @property
    def size(self) -> tuple[int, int]:
        size = self._app.output.get_size()
        return size.columns, size.rows

    def redraw(self) -> None:
        self._app.invalidate()

    def read_line(self, prompt: str, completer: Completer | None = None) -> str:
        """Wait for a line. Raises `PlayerQuit` for Ctrl-D, and whatever went wrong in drawing."""
        self._prompt, self._completer.complete = prompt, completer
        self.redraw()
        try:
            answer = self._answers.get()
        finally:
            self._prompt, self._completer.complete = "… ", None
        if isinstance(answer, Exception):
            raise answer
        self.page, self.notes = None, []
        self.redraw()
        return answer

    def forget_typing(self) -> None:
        """Drop all that was typed: the line, any entered early, the history and what was cut."""

        def forget() -> None:
            self._input.buffer = self._new_buffer()
            self._app.clipboard = InMemoryClipboard()
            waiting = []
            with suppress(Empty):
                while True:
                    waiting.append(self._answers.get_nowait())
            for answer in waiting:
                if isinstance(answer, Exception):
                    self._answers.put(answer)

        self._in_its_thread(forget)
        self.redraw()

    def _in_its_thread(self, action: Callable[[], object]) -> None:
        """Have the window's thread do something, unless it has ended, and wait for that."""
        done: Future[object] = Future()
        if loop := self._app.loop:
            with suppress(RuntimeError):  # the loop has just closed
                loop.call_soon_threadsafe(lambda: done.set_result(action()))
        while not done.done() and self._thread.is_alive():
            with suppress(TimeoutError):
                done.result(_RESIZE_CHECK)

    # For the window's own thread

    def _run(self) -> None:
        try:
            self._app.run(self._has_started.set, set_exception_handler=False, handle_sigint=False)
        except (EOFError, OSError):  # the terminal has gone
            self._answers.put(PlayerQuit())
        except Exception as error:  # the main thread raises it
            self._answers.put(error)
        finally:
            self._has_started.set()

    def _new_buffer(self) -> Buffer:
        return Buffer(
            completer=self._completer,
            history=InMemoryHistory(),
            multiline=False,
            accept_handler=self._accept,
        )

    def _accept(self, buffer: Buffer) -> bool:
        self._answers.put(buffer.text[:LONGEST_LINE].strip())
        return False

    def _layout(self) -> Layout:
        screen = containers.Window(controls.FormattedTextControl(lambda: ANSI(self._drawn)))
        line = containers.Window(self._input, height=1)
        menu = menus.CompletionsMenu(max_height=_MOST_COMPLETIONS_SHOWN, scroll_offset=1)
        floats = [containers.Float(menu, xcursor=True, ycursor=True)]
        return Layout(containers.FloatContainer(containers.HSplit([screen, line]), floats), line)

    def _draw(self, app: Application[None]) -> None:
        try:
            lines = screen_lines(self.page or self.scene, *self.size, self.notes)
        except Exception as error:  # the main thread raises it
            self._answers.put(error)
            lines = []
        before, self._drawn = self._drawn, "\n".join(map(_with_colours, lines))
        # Only the cells that change are written, which leaves scraps if a width is misjudged.
        if before != self._drawn and _has_doubtful_widths(before):
            app.renderer.erase(leave_alternate_screen=False)

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()
        is_empty = Condition(lambda: not self._input.buffer.text)
        is_reading = Condition(lambda: self.page is not None) & is_empty & ~has_completions

        def scrolls(lines: int, pages: int = 0) -> Callable[[KeyPressEvent], None]:
            def scroll(event: KeyPressEvent) -> None:
                (self.page or self.scene).scroll(lines + pages * max(self.size[1] - 4, 1))

            return scroll

        keys.add("pageup", filter=~has_completions)(scrolls(0, -1))
        keys.add("pagedown", filter=~has_completions)(scrolls(0, 1))
        keys.add(" ", filter=is_reading)(scrolls(0, 1))
        keys.add("up", filter=is_reading)(scrolls(-1))
        keys.add("down", filter=is_reading)(scrolls(1))
        keys.add("home", filter=is_reading)(scrolls(0, -LONGEST_LINE))
        keys.add("end", filter=is_reading)(scrolls(0, LONGEST_LINE))

        @keys.add("q", filter=is_reading)
        @keys.add("escape", filter=is_reading)
        def close_the_page(event: KeyPressEvent) -> None:
            if self.page is self.scene:
                self._answers.put("")
            self.page = None

        @keys.add("enter", filter=is_reading)
        def read_on(event: KeyPressEvent) -> None:
            has_read_it = self.page is None or self.page.is_at_the_end
            (close_the_page if has_read_it else scrolls(0, 1))(event)

        @keys.add("escape", filter=has_completions)
        def close_the_menu(event: KeyPressEvent) -> None:
            event.current_buffer.cancel_completion()

        @keys.add(Keys.BracketedPaste)
        def paste_as_one_line(event: KeyPressEvent) -> None:
            lines = event.data[:LONGEST_LINE].splitlines()
            event.current_buffer.insert_text(", ".join(filter(None, map(tidy, lines))))

        @keys.add("c-d", filter=is_empty)
        def leave(event: KeyPressEvent) -> None:
            self._answers.put(PlayerQuit())

        @keys.add("c-c")
        def interrupt(event: KeyPressEvent) -> None:
            if not self._is_interrupted:  # a second would cut the saving short
                self._is_interrupted = True
                interrupt_main(signal.SIGTERM)  # ours to handle, while SIGINT may be ignored
                self._answers.put(PlayerQuit())  # wakes it, if it is waiting for a line

        @keys.add("c-z")
        def suspend(event: KeyPressEvent) -> None:
            event.app.suspend_to_background()

        return keys


class _Completer(toolkit.Completer):
    """Offers whatever the present question's completer does."""

    complete: Completer | None = None

    def get_completions(
        self, document: Document, complete_event: toolkit.CompleteEvent
    ) -> Iterator[toolkit.Completion]:
        typed = document.text_before_cursor
        for each in self.complete(typed) if self.complete else []:
            yield toolkit.Completion(each.text, each.start - len(typed), display_meta=each.label)


def _has_doubtful_widths(text: str) -> bool:
    """Whether it has marks or joiners, as Hindi and emoji do, on which terminals disagree."""
    return any(unicodedata.category(each) in ("Mn", "Mc", "Me", "Cf") for each in set(text))


def _with_colours(line: Text) -> str:
    return "".join(
        style.update_link().render(text, color_system=ColorSystem.EIGHT_BIT) if style else text
        for text, style, _ in line.render(get_console())
    )
