"""Drop Bears in a browser."""

from collections.abc import Iterator
from typing import Any, cast

from gamenight.games.drop_bears.pack.schema import DropBearsPack
from gamenight.games.drop_bears.rules.terms import is_campers_phase
from gamenight.games.drop_bears.view.types import DropBearsView, TileView, campers_in_play
from gamenight.games.drop_bears.web import attacks, boards, by_hand, cards, tray
from gamenight.games.drop_bears.web.images import picture_urls
from gamenight.games.drop_bears.web.map import BushLayout, bush_layout
from gamenight.games.drop_bears.web.pointing import pointable
from gamenight.games.drop_bears.web.spotlight import Spotlight, spotlight_on
from gamenight.games.drop_bears.web.tiles import TileFace, face_of
from gamenight.games.drop_bears.web.tips import tips_for
from gamenight.games.drop_bears.web.touches import Touch, ViewerMoves
from gamenight.hooks.board import Look, QuickStart, Setting, Tip
from gamenight.hooks.onlookers import alike
from gamenight.packs.schema import Pack

_ASKED_OF_THE_HAND = ("discard", "give")
_MOST_CARDS_IN_FULL = (
    8  # in a row of a spread. With more, a card gives its rules when it is touched.
)


class DropBearsLook(Look[DropBearsView]):
    """Offers the game's settings, and lays a view out for table.html."""

    length = "45 minutes"
    quick_starts = (
        QuickStart("Play", 2, {"first_game": True, "difficulty": "easy"}),
        QuickStart("Solo, with a Companion", 1, {"first_game": True, "difficulty": "easy"}),
    )

    def settings(self, pack: Pack, players: int) -> list[Setting]:
        printed = cast(DropBearsPack, pack)
        bears = {"true": f"The gentlest, {printed.bears[0].name}", "false": "Any, at random"}
        companions = {companion.name: companion.name for companion in printed.companions}
        seats = {str(number): f"Seat {number}" for number in range(1, players + 1)}
        walking = {"false": "Any Camper in reach", "true": "Only the nearest Campers"}
        levels = sorted(printed.difficulties_for(players), key=lambda level: level != "normal")
        difficulty = Setting("difficulty", "Difficulty", {level: level.title() for level in levels})
        return [
            Setting("companion", "Your Companion", companions)
            if players == 1
            else Setting("first_expert", "Who last went camping?", seats, "They go first."),
            *([difficulty] if len(levels) > 1 else []),
            Setting("first_game", "The first Bear", bears),
            Setting(
                "lethal_wounds",
                "A Camper dies at",
                {"6": "Six wounds", "7": "Seven wounds"},
                "The rulebook says six twice, and seven once.",
            ),
            Setting("start_distance", "At dusk, scatter", {"1": "One tile", "2": "Two tiles"}),
            Setting("nearest_first", "A walking Bear considers", walking),
        ]

    def layout(self, view: DropBearsView) -> dict[str, Any]:
        moves = ViewerMoves(view)
        layout = alike("layout", caller=lambda: _whoever_looks(view, moves))
        light = layout["light"]
        place = cards.viewed_place(view, light.camper)
        hand = cards.hand(view, place, moves)
        acting = place if light.camper is None else light.camper
        return layout | {
            "wordings": tuple(_wordings(view, place)),
            "acting": None if acting is None else layout["campers"][acting],
            "hand": hand,
            "news": tray.news(view),
            "answers": tray.answers(moves, hand),  # last: it takes the moves that are left
        }

    def short_prompt(self, view: DropBearsView) -> str | None:
        return view["question"].get("brief") if view["question"] else None

    def tips(self, view: DropBearsView) -> Iterator[Tip]:
        return tips_for(view)

    def pointable(self, view: DropBearsView) -> dict[str, str]:
        return pointable(view)

    def standing(self, view: DropBearsView, seat: int) -> str:
        campers = campers_in_play(view).values()
        return f"{sum(camper['sp'] for camper in campers if camper['seat'] == seat)} SP"


def _whoever_looks(view: DropBearsView, moves: ViewerMoves) -> dict[str, Any]:
    """The part of the layout that does not depend on whose hand is shown."""
    light = spotlight_on(view)
    campers, bears = range(len(view["campers"])), range(len(view["bears"]))
    reports = attacks.reports(view)
    shows_actions = _shows_actions(view, moves, light) and bool(moves.kind or not reports)
    bush, spread = bush_layout(view, moves, light), cards.spread(view, moves)
    camper_boards = [boards.camper_board(view, n, light) for n in campers]
    return {
        "picture_urls": picture_urls,
        "asked": moves.kind,
        "light": light,
        "clock": boards.clock(view),
        "bush": bush,
        "campers": camper_boards,
        "bears": [boards.bear_board(view, n, moves, light) for n in bears],
        "pane": "spread" if spread else "hand" if moves.kind in _ASKED_OF_THE_HAND else "map",
        "room": "for-actions" if shows_actions else _room(bush, bool(spread), moves),
        "discards": tuple(view["discards"]),
        "spread": spread,
        "is_a_big_spread": any(len(row.cards) > _MOST_CARDS_IN_FULL for row in spread),
        "drawn": face_of(view["revealed"]) if view["revealed"] else None,
        "peeked": [_peeked(tile, moves) for tile in view["next_tiles"]],
        "dice": tray.dice(view, moves),
        "program": tray.program(view, moves),
        "last_tokens": tray.last_tokens(moves),
        "attacks": reports,
        "by_hand": by_hand.settling(view, moves),
        "skipped": tray.skipped(view),
        "rules": tray.rules_asked_about(view, moves),
        "instruction": tray.instruction(view, moves),
        "actions": tray.actions(view, moves) if shows_actions else [],
    }


def _room(bush: BushLayout, has_a_spread: bool, moves: ViewerMoves) -> str:
    """What needs the most room on a small screen, while the tray does not hold the actions."""
    if has_a_spread or moves.kind in _ASKED_OF_THE_HAND:
        return "for-cards"
    return "for-map" if any(bush.lit.values()) or not moves.kind else "for-answers"


def _wordings(view: DropBearsView, place: int | None) -> list[tuple[str, str]]:
    """The wordings for which their pieces have no room: the viewer's tile's, and the board's."""
    camper = None if place is None else view["campers"][place]
    here = camper["tile"] if camper and camper["name"] is not None else None
    found = [(t["name"], t["wording"]) for t in view["map"] if "wording" in t and t["name"] == here]
    if "board" in view and "wording" in view["board"]:
        found.append(("The board", view["board"]["wording"]))
    return found


def _peeked(tile: TileView, moves: ViewerMoves) -> tuple[TileFace, Touch]:
    face = face_of(tile)
    return face, moves.touch("tile", tile["name"]) or Touch(f"On the stack: {face.help}")


def _shows_actions(view: DropBearsView, moves: ViewerMoves, light: Spotlight) -> bool:
    """Whether the tray holds the actions. They give way to any other question, and to any news."""
    if moves.kind:
        return moves.kind in ("turn", "program")
    is_a_trade = view["question"] is not None and "sides" in view["question"]
    has_news = view["dice"] or light.event or view["revealed"] or view["by_hand"] or is_a_trade
    return is_campers_phase(view["phase"]) and not has_news
