"""The hook by which the server shows Preppers in a browser."""

from collections.abc import Iterable
from typing import cast

from gamenight.common.text import counted
from gamenight.games.preppers.game import SHORT_GAME
from gamenight.games.preppers.pack.schema import PreppersPack
from gamenight.games.preppers.view.types import PreppersView
from gamenight.games.preppers.web.layout import lay_out
from gamenight.games.preppers.web.tips import tips_for
from gamenight.hooks.board import Look, QuickStart, Setting, Tip
from gamenight.packs.schema import Pack

_SHORTER_GAMES = (24, 48, 72, 96)  # cards


class PreppersLook(Look[PreppersView]):
    """Draws a market, shelves of supplies and a wall of posters."""

    length = "25 minutes, or 10 for a short game"
    quick_starts = (
        QuickStart("Play the full game", 3, {}),
        QuickStart("Short game (house rule)", 3, {"cards": SHORT_GAME}),
    )

    def settings(self, pack: Pack, players: int) -> list[Setting]:
        deck = cast(PreppersPack, pack).deck_size()
        lengths = {"": f"The full game: {deck} cards"}
        lengths |= {str(n): f"Short, a house rule: {n} cards" for n in _SHORTER_GAMES if n < deck}
        stockpiles = {"false": "Face down, as in the rulebook", "true": "Face up, for all to see"}
        return [
            Setting("cards", "Length", lengths),
            Setting("open_stockpiles", "Stockpiles", stockpiles),
        ]

    def layout(self, view: PreppersView) -> dict[str, object]:
        return lay_out(view)

    def tips(self, view: PreppersView) -> Iterable[Tip]:
        return tips_for(view)

    def standing(self, view: PreppersView, seat: int) -> str:
        if view["result"] is not None:
            return counted(view["result"]["scores"][seat], "pt")
        return counted(view["stockpiles"][seat]["size"], "card")
