"""What a game supplies to be drawn in a terminal."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Generic, cast

from gamenight.engine.view import View, ViewT
from gamenight.hooks import plain_table

if TYPE_CHECKING:
    from rich.console import RenderableType


class TerminalHooks(Generic[ViewT]):
    """Draws a game from a view alone. This plain one lists the view as labelled lines."""

    def draw_table(self, view: ViewT) -> RenderableType:
        """Draw the table, which is shown at each turn."""
        return plain_table.as_text(plain_table.lines_of(cast(View, view)))

    def draw_screen(self, view: ViewT, width: int, height: int) -> RenderableType | None:
        """Draw the table and the legal moves, numbered from 1, in so many columns and lines.

        The question and the log are drawn around this. None asks for `draw_table` and the moves.
        Leave any lines that are not needed, for the log. What is too tall is scrolled.
        The view has no moves while others are thinking, and at the end.
        """
        return None

    def components(self, view: ViewT) -> Mapping[str, RenderableType]:
        """Each component in full, by its name, for a player who types `look NAME`."""
        return {}

    def can_foresee(self, first: ViewT, later: ViewT, after_a_draw: bool) -> bool:
        """Whether a line that began by answering one question may go on to answer a later one.

        `after_a_draw` says that something has been drawn, rolled or revealed between the two.
        These views have no moves and no log.
        """
        return not after_a_draw

    def unasked_answers(self, before: ViewT, move: str, after: ViewT) -> list[str]:
        """What a player may type after a move, though the rules have not needed to ask for it."""
        return []

    def draw_moves(self, view: ViewT) -> RenderableType | None:
        """Draw the legal moves, numbered from 1 in their order. None asks for the plain list."""
        return None

    def draw_components(self, view: ViewT) -> RenderableType:
        """Draw the components in full, for a player who types `look`."""
        return self.draw_table(view)
