"""What one browser is shown of a table. All that it says of the game comes from one view."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from gamenight.engine.match import Step
from gamenight.engine.view import View
from gamenight.server.archive import Position
from gamenight.server.pages import GamePages, pages_of
from gamenight.server.seating import SECONDS_A_BEAT, Seating
from gamenight.server.table import LiveTable, Moment
from gamenight.server.visitor import Visitor

Variables = dict[str, object]
LOG_LINES = 20
_A_PLAYER = re.compile(r"\bPlayer ([1-9])\b")


class Gaze(NamedTuple):
    """At a shared device: whose table was uncovered, and at which step."""

    seat: int
    step: int


class _Drawn(NamedTuple):
    whose: object
    step: Step
    view: View
    drawn: Variables


class Screen:
    def __init__(self, table: LiveTable, visitor: Visitor, gaze: Gaze | None = None) -> None:
        self._table = table
        self._visitor = visitor
        self._gaze = gaze
        self._last: _Drawn | None = None

    def render(self, moment: Moment, template: str = "live.html") -> Markup:
        table, visitor = self._table, self._visitor
        match, seating = moment.position
        # Who holds a seat now decides what is shown, even of a moment that waited to be sent.
        held = table.position.seating.seats_of(visitor.key)
        playing = [seat for seat in held if not seating.places[seat].bot]
        has_secrets = match.game.seats_have_secrets
        awaited = [seat for seat in playing if seat in match.waiting]
        seat = self._seat_to_show(
            moment.position, held if has_secrets else playing or held, awaited
        )
        view, drawn = self._board(moment, seat, can_play=seat in playing)
        place = None if seat is None else seating.places[seat]
        pages = pages_of(type(match.game))
        return pages.render(
            template,
            **drawn | {"view": with_names(view, seating.names())},
            chips=chips(pages, view, seating, held),
            table=table,
            visitor=visitor,
            seating=seating,
            held=held,
            playing=playing,
            awaited=[] if moment.scene else awaited,
            is_covered=bool(held) and seat is None and not match.over,
            shares_secrets=len(held) > 1 and has_secrets and not match.over,
            open_seats=[n for n in range(match.game.players) if seating.is_open(n)],
            decision=place.decision if place else 0,
            is_a_pick=seat is not None and match.secret_pick(seat) is not None,
            can_wave_off=bool(view["moves"]) and seat is not None and match.waving_off(seat),
            period=match.period(),
            is_waving=bool(place and place.waved_off == match.period() and not match.over),
            hold=int(SECONDS_A_BEAT[seating.pace] * 1000) if moment.scene else 0,
        )

    def _board(self, moment: Moment, seat: int | None, can_play: bool) -> tuple[View, Variables]:
        """Another seat's secret pick changes nothing on it, so the last drawing then serves."""
        (match, seating), last, view = moment.position, self._last, None
        whose = (seat, can_play, seating.names())
        if last and last.whose == whose and not moment.scene:
            view = match.after_secret_picks(last.view, last.step)
        if last and view:
            return view | {"can_undo": view["can_undo"] and can_play}, last.drawn
        if moment.scene:
            view = match.glance_at(moment.scene, seat, LOG_LINES)
        else:
            view = match.glance(seat, LOG_LINES)
        if not can_play:
            view |= {"moves": [], "can_undo": False}
        pages = pages_of(type(match.game))
        drawn = drawing(pages, view, seating.names())
        drawn["board"] = pages.render("table.html", **drawn)
        is_picking = len(view["waiting"]) > 1
        self._last = _Drawn(whose, match.steps[-1], view, drawn) if is_picking else None
        return view, drawn

    def _seat_to_show(self, position: Position, held: list[int], awaited: list[int]) -> int | None:
        match, gaze = position.match, self._gaze
        step = len(match.steps) - 1
        if len(held) <= 1:
            return held[0] if held else None
        if match.over:
            return None
        if not match.game.seats_have_secrets:
            self._gaze = Gaze(awaited[0], step) if awaited else gaze
            return self._gaze.seat if self._gaze and self._gaze.seat in held else held[0]
        if (
            gaze
            and gaze.seat in held
            and (gaze.seat in awaited or not awaited or gaze.step == step)
        ):
            return gaze.seat
        self._gaze = None
        return None


def drawing(pages: GamePages, view: View, names: list[str]) -> Variables:
    """The variables of a game's own templates."""
    own = {"view": view, "me": view["seat"], "names": names}
    own["moves"] = {move["name"]: move["label"] for move in view["moves"]}
    with pages.kind.blamed():
        return own | {"layout": pages.look.layout(view)}


def chips(
    pages: GamePages, view: View, seating: Seating, held: list[int]
) -> tuple[tuple[object, ...], ...]:
    """For each seat, what the `player` macro takes."""

    def note(seat: int) -> str:
        if seating.places[seat].is_vacated and not seating.places[seat].bot:
            return "has left"
        if seating.places[seat].bot:
            return "a bot is playing" if seating.places[seat].holders else ""
        who = "you" if seat in held else "open seat" if seating.is_open(seat) else ""
        return f"{who}, has hints".lstrip(", ") if seating.places[seat].hints else who

    winners = view["result"]["winners"] if view["over"] else ()
    return tuple(
        (
            seat,
            name,
            note(seat),
            seating.places[seat].bot,
            pages.look.standing(view, seat),
            seat in view["waiting"],
            seat in winners,
        )
        for seat, name in enumerate(seating.names())
    )


def naming(names: list[str]) -> Callable[[str], str]:
    """A game's wording knows players only by their numbers."""

    def name(found: re.Match[str]) -> str:
        return names[int(found[1]) - 1] if int(found[1]) <= len(names) else found[0]

    return partial(_A_PLAYER.sub, name)


def with_names(view: View, names: list[str]) -> View:
    named = naming(names)
    log = [
        line | {"text": named(line["text"])} if "Player" in line["text"] else line
        for line in view["log"]
    ]
    return view | {"prompt": named(view["prompt"]), "log": log}
