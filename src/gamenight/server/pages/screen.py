"""What one browser is shown of a table. All that it says of the game comes from one view."""

import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from markupsafe import Markup

from gamenight.common.text import counted, listed
from gamenight.engine.history import Step
from gamenight.engine.lineup import PERSON
from gamenight.engine.view import View
from gamenight.server.pages.game_pages import GamePages, pages_of
from gamenight.server.tables import cover
from gamenight.server.tables.live_table import LiveTable, Moment
from gamenight.server.tables.position import Position
from gamenight.server.tables.seating import SECONDS_A_BEAT, Seating
from gamenight.server.viewer import Viewer

Variables = dict[str, object]
LOG_LINES = 20
_A_PLAYER = re.compile(r"\bPlayer ([1-9])\b")


class _Drawn(NamedTuple):
    whose: object
    step: Step
    view: View
    drawn: Variables


class Screen:
    def __init__(self, table: LiveTable, visitor: Viewer, look: str = "") -> None:
        self._table = table
        self._visitor = visitor
        self._look = look  # that the page has asked for, at a shared device
        self._followed: int | None = None
        self._last: _Drawn | None = None

    def render(self, moment: Moment, template: str = "live.html") -> Markup:
        """An uncovered table is followed by its covered self, which the page keeps at hand."""
        key = self._visitor.key
        # Who holds a seat now decides what is shown, even of a moment that waited to be sent.
        now = self._table.position
        held = now.seating.seats_of(key)
        if not any(cover.is_covered_by_default(each, key) for each in (now, moment.position)):
            return self._page(moment, template, held, self._seat_to_follow(moment.position, held))
        looks = cover.looks_on_offer(moment.position, key)
        covered = self._page(moment, template, held, None, looks)
        seat = cover.seat_uncovered(moment.position, key, self._look)
        if seat is None or list(looks) != held:
            self._look = ""
            return covered
        return self._page(moment, template, held, seat, looks) + covered

    def _page(
        self,
        moment: Moment,
        template: str,
        held: list[int],
        seat: int | None,
        looks: dict[int, str] | None = None,
    ) -> Markup:
        table, visitor = self._table, self._visitor
        match, seating = moment.position
        playing = [each for each in held if not seating.places[each].bot]
        awaited = [each for each in playing if each in match.waiting]
        names = seating.names()
        view, drawn = self._board(moment, seat, names, can_play=seat in playing)
        place = None if seat is None else seating.places[seat]
        pages = pages_of(type(match.game))
        return pages.render(
            template,
            **drawn | {"view": with_names(view, names)},
            chips=chips(pages, view, seating, held, view["over"]),
            stand_ins=partial(stand_ins, seating),
            table=table,
            visitor=visitor,
            seating=seating,
            held=held,
            playing=playing,
            awaited=[] if moment.scene else awaited,
            looks=looks if held and not match.over else None,
            open_seats=[n for n in range(match.game.players) if seating.is_open(n)],
            decision=place.decision if place else 0,
            is_a_pick=seat is not None and match.secret_pick(seat) is not None,
            can_wave_off=bool(view["moves"]) and seat is not None and match.waving_off(seat),
            period=match.period(),
            is_waving=bool(place and place.waved_off == match.period() and not match.over),
            hold=int(SECONDS_A_BEAT[seating.pace] * 1000) if moment.scene else 0,
        )

    def _board(
        self, moment: Moment, seat: int | None, names: list[str], can_play: bool
    ) -> tuple[View, Variables]:
        """Another seat's secret pick changes nothing on it, so the last drawing then serves."""
        match, last, view = moment.position.match, self._last, None
        whose = (seat, can_play, names)
        if last and last.whose == whose and not moment.scene:
            view = match.after_secret_picks(last.view, last.step)
        if last and view:
            return view | {"can_undo": view["can_undo"] and can_play}, last.drawn
        if moment.scene:
            view = match.scene_view(moment.scene, seat, LOG_LINES)
        else:
            view = match.recent_view(seat, LOG_LINES)
        if not can_play:
            view |= {"moves": [], "can_undo": False}
        pages = pages_of(type(match.game))
        drawn = drawing(pages, view, names)
        drawn["board"] = pages.render("table.html", **drawn)
        is_picking = len(view["waiting"]) > 1
        self._last = _Drawn(whose, match.steps[-1], view, drawn) if is_picking else None
        return view, drawn

    def _seat_to_follow(self, position: Position, held: list[int]) -> int | None:
        """Where nothing needs covering, a device shows whichever of its seats is to move."""
        match, seating = position
        if len(held) <= 1:
            return held[0] if held else None
        if match.over:
            return None
        playing = [seat for seat in held if not seating.places[seat].bot] or held
        latest = self._followed if self._followed in playing else playing[0]
        self._followed = next((seat for seat in playing if seat in match.waiting), latest)
        return self._followed


def drawing(pages: GamePages, view: View, names: list[str]) -> Variables:
    """The variables of a game's own templates."""
    own = {"view": view, "me": view["seat"], "names": names}
    own["moves"] = {move["name"]: move["label"] for move in view["moves"]}
    return own | {"layout": pages.look.layout(view)}


def stand_ins(seating: Seating, seat: int) -> str:
    """Who made some of a seat's moves, other than the player whom it is named after."""
    place, others = seating.places[seat], Counter[str]()
    is_named_for_a_bot = bool(seating.own_bot(seat)) and not place.name
    for spell in place.spells:
        if spell.by == PERSON and (spell.name or is_named_for_a_bot):
            others[spell.name or "a person"] += spell.moves
        elif spell.by not in (PERSON, None) and not is_named_for_a_bot:
            others["a bot"] += spell.moves
    made = listed(f"{who} made {counted(moves, 'move')}" for who, moves in others.items())
    return made and f"{made} of {place.moves}"


def chips(
    pages: GamePages, view: View, seating: Seating, held: list[int], is_history: bool
) -> tuple[tuple[object, ...], ...]:
    """For each seat, what the `player` macro takes."""

    def note(seat: int) -> str:
        place = seating.places[seat]
        if is_history and (others := stand_ins(seating, seat)):
            return others
        if place.bot:
            is_covering = bool(place.name) or seating.is_taken(seat)
            return "a bot is playing" if is_covering and not is_history else ""
        if place.is_vacated and not place.holders:
            return "has left"
        who = "you" if seat in held else "open seat" if seating.is_open(seat) else ""
        return f"{who}, has hints".lstrip(", ") if place.hints else who

    winners = view["result"]["winners"] if view["over"] else ()
    return tuple(
        (
            seat,
            name,
            note(seat),
            seating.own_bot(seat) if is_history else seating.places[seat].bot,
            pages.look.standing(view, seat),
            seat in view["waiting"],
            seat in winners,
        )
        for seat, name in enumerate(seating.names())
    )


def naming(names: list[str]) -> Callable[[str], str]:
    """A game's wording knows players only by their numbers."""
    return partial(_named, tuple(names))


@lru_cache(maxsize=16384)  # a line stays in the log for many moves, on every seat's page
def _named(names: tuple[str, ...], text: str) -> str:
    def name(found: re.Match[str]) -> str:
        return names[int(found[1]) - 1] if int(found[1]) <= len(names) else found[0]

    return _A_PLAYER.sub(name, text)


def with_names(view: View, names: list[str]) -> View:
    named = naming(names)
    log = [
        line | {"text": named(line["text"])} if "Player" in line["text"] else line
        for line in view["log"]
    ]
    return view | {"prompt": named(view["prompt"]), "log": log}
