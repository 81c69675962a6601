"""What each line of the fixed screen holds, above the line on which the player types."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import groupby

from rich.align import Align
from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.text import Text

from gamenight.common.text import counted
from gamenight.engine.view import LogLine
from gamenight.game import Game
from gamenight.hooks.lines import Lines, clipped, rendered
from gamenight.terminal.display import Turn
from gamenight.terminal.fixed.any_game import table_and_moves
from gamenight.terminal.printers import Printer, printed_lines

FEWEST_COLUMNS, FEWEST_LINES = 40, 10
_TABLE_LINES = 19  # what a game may count on in a window of 24 lines
_LEAN_TABLE_LINES = 15  # it is asked to make do with so few, if all the news then fits
_USUAL_LOG_LINES = 2


class Scene:
    """Something that fills the screen."""

    def lines(self, width: int, height: int, notes: Lines) -> Lines:
        """At most `height` lines. The `notes` are the answers to what was last typed."""
        raise NotImplementedError

    def scroll(self, lines: int) -> None:
        """Move on by some lines, or back if they are negative."""


def screen_lines(scene: Scene, width: int, height: int, notes: list[RenderableType]) -> Lines:
    """A scene in a window of any size, which keeps its last line for typing."""
    if width < FEWEST_COLUMNS or height < FEWEST_LINES:
        advice = "This window is too small. Enlarge it, or type quit. The game is kept."
        return rendered([Text(advice, "bold")], width)[: height - 1]
    return scene.lines(width, height - 1, rendered(notes, width))[: height - 1]


def _heading(title: str, width: int, aside: str = "") -> Text:
    text = Text(f"{title} ", "bold")
    aside = f" {aside}" if aside and text.cell_len + len(aside) + 3 <= width else ""
    text = Text.assemble(text, ("─" * (width - text.cell_len - len(aside)) + aside, "dim"))
    return clipped(text, width)


def _padded(lines: Lines, height: int) -> Lines:
    return [*lines, *(Text() for _ in range(height - len(lines)))]


class Cover(Scene):
    """Hides the table while the keyboard is passed."""

    def __init__(self, title: str, question: str = "") -> None:
        self._title = title
        self._question = question

    def lines(self, width: int, height: int, notes: Lines) -> Lines:
        question = rendered([Align.center(Text(self._question, "bold"))], width)
        top = _padded([_heading(self._title, width)], (height - len(notes)) // 2)
        return [*_padded([*top, *question], height - len(notes)), *notes]


class Page(Scene):
    """Long text, a windowful at a time."""

    def __init__(self, title: str, printer: Printer, from_the_end: Printer | None = None) -> None:
        """`from_the_end` prints the last part of the text, at which the page opens."""
        self._title = title
        self.text_in = cache(partial(printed_lines, printer))
        self._opens_at = from_the_end
        self._top = 0
        self.is_at_the_end = False

    def lines(self, width: int, height: int, notes: Lines) -> Lines:
        text, room = self.text_in(width), max(height - 2 - len(notes), 1)
        if self._opens_at:
            self._top = len(text) - len(printed_lines(self._opens_at, width))
            self._opens_at = None
        top = self._top = max(min(self._top, len(text) - room), 0)
        self.is_at_the_end = top + room >= len(text)
        where, keys = "", "Enter or q goes back to the table"
        if len(text) > room:
            where = f"lines {top + 1} to {min(top + room, len(text))} of {len(text)}"
            keys = f"{'Enter or q closes' if self.is_at_the_end else 'Space for more, q closes'}"
            keys += ", arrows scroll"
        foot = rendered([Rule(Text(keys, "dim"), style="dim", align="left")], width)
        shown = _padded(text[top : top + room], room)
        return [_heading(self._title, width, where), *shown, *foot, *notes]

    def scroll(self, lines: int) -> None:
        self._top += lines


class TurnScene(Scene):
    """A title, the table with its moves, the end of the log, and the question."""

    def __init__(self, game: Game, turn: Turn) -> None:
        self._game = game
        self._turn = turn
        self._table_in = cache(self._table)
        self._scrolled_back = 0  # lines; a table that is too tall shows its moves first

    def scroll(self, lines: int) -> None:
        self._scrolled_back -= lines

    def lines(self, width: int, height: int, notes: Lines) -> Lines:
        table, question, news = self._parts(width, height)
        room = height - 1 - len(question)
        table = self._window_on(table, max(room - max(len(notes), bool(news)), 2), width)
        log = self._log(news, width, room - len(table) - len(notes))
        title = _heading(self._turn.title, width, "  ".join(self._turn.commands))
        return [title, *[*table, *log, *notes, *question][1 - height :]]

    def spare_lines(self, width: int, height: int) -> int:
        """How many lines of notes would hide none of the table."""
        table, question, _ = self._parts(width, height)
        return height - 1 - len(table) - len(question)

    def last_look(self, width: int, height: int) -> Lines:
        """The ending, as it is left in the terminal. The verdict comes last, to stay in sight."""
        table, question, news = self._parts(width, height)
        return [_heading(self._turn.title, width), *table, *news, *question]

    def _parts(self, width: int, height: int) -> tuple[Lines, Lines, Lines]:
        turn = self._turn
        asked = Text.assemble((turn.view["prompt"], "bold"), turn.verdict and f" {turn.verdict}")
        question = rendered([asked], width)
        news = rendered([_running_text(self._game, news_of(turn), "italic")], width)
        news = news if news_of(turn) else []
        room = height - 1 - len(question)
        if _LEAN_TABLE_LINES <= (beside_the_news := room - len(news)) < min(_TABLE_LINES, room):
            table = self._table_in(width, beside_the_news)
            if len(table) <= beside_the_news:
                return table, question, news
        # Otherwise the table gives way to the news only as far as a small window would make it.
        for_the_log = max(len(news) + 1, _USUAL_LOG_LINES, room // 6)
        offered = max(room - for_the_log, min(_TABLE_LINES, room - 1), 1)
        return self._table_in(width, offered), question, news

    def _table(self, width: int, height: int) -> Lines:
        hooks, view = self._game.terminal(), self._turn.view
        drawn = hooks.draw_screen(view, width, height)
        if drawn is None:
            return table_and_moves(hooks, view, width, height)
        return rendered([drawn], width)

    def _window_on(self, table: Lines, room: int, width: int) -> Lines:
        """The table, or as much of it as there is room for, under a line that says so."""
        if len(table) <= room:
            return table
        hidden = len(table) - room + 1
        below = self._scrolled_back = max(min(self._scrolled_back, hidden), 0)
        sides = ((hidden - below, "above (PageUp)"), (below, "below (PageDown)"))
        advice = ", ".join(f"{counted(count, 'line')} {side}" for count, side in sides if count)
        marker = [clipped(Text(advice, "yellow"), width)]
        return [*marker, *table[hidden - below : len(table) - below]]

    def _log(self, news: Lines, width: int, room: int) -> Lines:
        """Exactly `room` lines. They end with the news, and older events fill what is left."""
        if room <= 0:
            return []
        if len(news) > room:
            return self._latest_news(width, room)
        spare = room - len(news)
        if spare < _USUAL_LOG_LINES:
            return [*_padded([], spare), *news]
        log = self._turn.view["log"]
        older = [line for line in log if line["step"] <= self._turn.since][-4 * spare :]
        past = rendered(_by_step(older, "dim"), width)[1 - spare :]
        rule = rendered([Rule(style="dim")], width)
        return [*_padded([], spare - 1 - len(past)), *rule, *past, *news]

    def _latest_news(self, width: int, room: int) -> Lines:
        """As many whole events as fit, after a count of those that do not."""
        news, shown = news_of(self._turn), []
        key = "log" if self._turn.view["over"] else "Enter"  # at the end, Enter leaves
        for kept in range(len(news)):
            more = Text(f"[{len(news) - kept} earlier: {key}] ", "yellow")
            latest = " ".join(line["text"] for line in news[len(news) - kept :])
            lines = rendered([Text.assemble(more, (latest, "italic"))], width)
            if len(lines) > room:
                break
            shown = lines
        else:  # they may all fit, if they are not set out in paragraphs
            whole = rendered([Text(" ".join(line["text"] for line in news), "italic")], width)
            shown = whole if len(whole) <= room else shown
        return [*_padded([], room - len(shown)), *shown]


def news_of(turn: Turn) -> list[LogLine]:
    """What has happened since the reader's last move."""
    return [line for line in turn.view["log"] if line["step"] > turn.since]


def log_page(turn: Turn) -> Page:
    """The whole log, which opens at the news."""
    older = [line for line in turn.view["log"] if line["step"] <= turn.since]
    news = Group(*(Text(line["text"], "bold") for line in news_of(turn)))
    whole = Group(*_by_step(older, ""), news) if turn.view["log"] else "Nothing has happened yet."
    return Page("Log, with the news in bold", lambda to: to.show(whole), lambda to: to.show(news))


def _by_step(log: list[LogLine], style: str) -> Iterator[Text]:
    for _, lines in groupby(log, key=lambda line: line["step"]):
        yield Text(" ".join(line["text"] for line in lines), style)


def _running_text(game: Game, log: list[LogLine], style: str) -> Text:
    parts = (("\n" if line["kind"] in game.log_paragraphs else " ") + line["text"] for line in log)
    return Text("".join(parts).lstrip(), style)
