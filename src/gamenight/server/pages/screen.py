"""What one browser is shown of a live table. All that it says of the game comes from one view."""

from functools import partial
from typing import NamedTuple
from zlib import crc32

from gamenight.engine.history import Step
from gamenight.engine.view import RecentLog, SharedView
from gamenight.engine.wording import players_named
from gamenight.hooks.onlookers import sharing
from gamenight.server.pages.board import (
    LOG_LINES,
    Variables,
    board_variables,
    with_names_isolated,
    without_moves,
)
from gamenight.server.pages.game_pages import pages_of
from gamenight.server.pages.picture_urls import table_pictures
from gamenight.server.pages.players import PlayerBadge, moves_by_others
from gamenight.server.pages.shared_moments import SharedMoment, shared
from gamenight.server.tables import cover, moves
from gamenight.server.tables.live_table import LiveTable, Moment
from gamenight.server.tables.position import Position
from gamenight.server.tables.seating import SECONDS_A_BEAT
from gamenight.server.viewer import Viewer


class _Perspective(NamedTuple):
    """For whom a board is drawn."""

    seat: int | None
    can_play: bool
    names: list[str]


class _DrawnBoard(NamedTuple):
    perspective: _Perspective
    step: Step  # the latest, when it was drawn
    view: SharedView
    variables: Variables  # with the markup under `board`


class Screen:
    """Draws a table for one browser, each time that the table changes."""

    def __init__(self, table: LiveTable, visitor: Viewer, look: str = "") -> None:
        """At a shared device, `look` says which seat the page has asked to uncover."""
        self._table = table
        self._visitor = visitor
        self._look = look
        self._followed_seat: int | None = None
        self._last_board: _DrawnBoard | None = None
        self._log: tuple[_Perspective, RecentLog] | None = None

    def render(self, moment: Moment, template: str = "live.html") -> str:
        """Draw the table. If it is uncovered at a shared device, a covered copy follows it."""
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
    ) -> str:
        """Draw the table as `seat` sees it, at a device that holds the seats in `held`."""
        match, seating = moment.position
        pages, common = pages_of(type(match.game)), shared(moment)
        names, waiting, period = common.names, match.waiting, match.period()
        playing = [each for each in held if not seating.places[each].bot]
        awaited = [each for each in playing if each in waiting]
        place = None if seat is None else seating.places[seat]
        # A device that covers nothing has gone on to its next player, but can still undo the last.
        undoing = [] if moment.scene else [n for n in playing if looks is None or n == seat]
        with players_named(names), table_pictures(self._table.id, self._table.pictures):
            board = self._board(moment, common, _Perspective(seat, seat in playing, names))
            view = board.view
            badges = common.labels.badges(pages.look, view, held)
            around = {
                "view": view,
                "badges": badges,
                "seating_checksum": _checksum(badges, view["over"]),
                "moves_by_others": partial(moves_by_others, seating),
                "table": self._table,
                "visitor": self._visitor,
                "seating": seating,
                "held": held,
                "playing": playing,
                "awaited": [] if moment.scene else awaited,
                "looks": looks if held and not match.over else None,
                "open_seats": common.open_seats,
                "decision": place.decision if place else 0,
                "undoer": next(
                    (n for n in undoing if moves.can_take_back(moment.position, n)), None
                ),
                "is_a_pick": seat is not None and match.secret_pick(seat) is not None,
                "can_wave_off": bool(view["moves"] and seat is not None and match.waving_off(seat)),
                "verdict": "" if moment.scene else match.verdict(seat),
                "period": period,
                "is_waving": bool(place and place.waved_off == period and not match.over),
                "hold": int(SECONDS_A_BEAT[seating.pace] * 1000) if moment.scene else 0,
            }
            return pages.render_whole(template, board.variables | around)

    def _board(
        self, moment: Moment, common: SharedMoment, perspective: _Perspective
    ) -> _DrawnBoard:
        """Draw the board, or reuse the last one if only other seats' secret picks came since."""
        match, last = moment.position.match, self._last_board
        seat, can_play, names = perspective
        if last and last.perspective == perspective and not moment.scene:
            updated = match.after_secret_picks(last.view, last.step)
            if updated:
                return last._replace(view=updated if can_play else without_moves(updated))
        if self._log is None or self._log[0] != perspective:
            self._log = perspective, match.recent_log(seat, LOG_LINES)
        _, log = self._log
        scene, table = moment.scene, common.table_for(seat)
        if scene:
            view = match.scene_view(scene, seat, log, table)
        else:
            view = match.view_with(log, seat, table)
        view = with_names_isolated(view, match.game)
        if not can_play:
            view = without_moves(view)
        pages = pages_of(type(match.game))
        with sharing(common.parts_for(view)):
            variables = board_variables(match.game, view, names)
            variables["board"] = pages.render("table.html", **variables)
        variables["tips"] = tuple(pages.look.tips(view)) if view["moves"] else ()
        board = _DrawnBoard(perspective, match.steps[-1], view, variables)
        seats_are_picking = len(view["waiting"]) > 1
        self._last_board = board if seats_are_picking else None
        return board

    def _seat_to_follow(self, position: Position, held: list[int]) -> int | None:
        """The seat that a device shows when nothing needs covering: the one that is to move."""
        match, seating = position
        if len(held) <= 1:
            return held[0] if held else None
        if match.over:
            return None
        playing = [seat for seat in held if not seating.places[seat].bot] or held
        latest = self._followed_seat if self._followed_seat in playing else playing[0]
        self._followed_seat = next((seat for seat in playing if seat in match.waiting), latest)
        return self._followed_seat


def _checksum(badges: tuple[PlayerBadge, ...], is_over: bool) -> int:
    """A number that changes with who sits where, so that a page knows to refresh its Seats."""
    return crc32(f"{is_over}{[(badge.name, badge.note) for badge in badges]}".encode())
