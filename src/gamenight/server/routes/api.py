"""The JSON API, for programs. Its routes' and models' docstrings appear in openapi.json."""

import asyncio
from contextlib import suppress
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel, ConfigDict, Field, model_validator
from starlette.responses import Response

from gamenight.bots.registry import BOTS, plugin_bots_for
from gamenight.engine.match import Match
from gamenight.engine.view import SharedView
from gamenight.game import Game
from gamenight.plugins.games import find_game, installed_games
from gamenight.server.errors import NoSuchTable
from gamenight.server.routes import history
from gamenight.server.routes.authentication import BearerKey
from gamenight.server.routes.dependencies import TheServices, TheTableAsData
from gamenight.server.routes.error_replies import note_the_game
from gamenight.server.routes.guards import client_of
from gamenight.server.routes.visitor import visitor_with
from gamenight.server.tables import moves, opening, seat_changes
from gamenight.server.tables.hosted_match import HostedMatch
from gamenight.server.tables.live_table import LiveTable
from gamenight.server.tables.seating import Pace, Seating
from gamenight.server.tables.token_checks import require_seat
from gamenight.server.tokens import key_of, new_table_id, new_token

_LONGEST_WAIT = 30
_MOST_KEYS = 100
_LINES_AT_A_TIME = 100


class _Body(BaseModel):
    """The body of a request. A key that is not known is refused."""

    model_config = ConfigDict(extra="forbid", strict=True)

    @model_validator(mode="before")
    @classmethod
    def _has_few_keys(cls, data: object) -> object:
        if isinstance(data, dict) and len(data) > _MOST_KEYS:
            raise ValueError(f"{len(data):,} keys, and the limit is {_MOST_KEYS}")
        return data


class Problem(BaseModel):
    """Why a request was refused."""

    detail: str


class GameInfo(BaseModel):
    """One installed game."""

    id: str
    title: str
    summary: str
    players: list[int]
    options: dict[str, Any] = Field(description="The JSON Schema of each option.")
    bots: list[str]


class NewTable(_Body):
    """What to make a table from."""

    game: str = Field(examples=["preppers"])
    seats: list[str] = Field(
        max_length=20,
        description="For each seat: `me`, `friend` to leave it open, or a bot's name.",
        examples=[["me", "friend", "greedy"]],
    )
    name: str = Field("", description="What the `me` seats are called.")
    options: dict[str, Any] = Field(default_factory=dict)
    pack: str | None = Field(None, description="The text of a pack, in TOML.")
    pace: Pace = Field("normal", description="How long bots pause so that people can follow.")


class Sitting(_Body):
    """Who is taking a seat."""

    name: str = ""


class Admission(BaseModel):
    """A new token, and the seats that it holds."""

    table: str
    seats: list[int]
    token: str = Field(description="Send it as `Authorization: Bearer TOKEN`. It is given once.")
    invitation: str = Field(description="Where people watch, or take an open seat.")


class SeatInfo(BaseModel):
    """One seat, as anybody may see it."""

    name: str
    bot: str | None
    open: bool
    resigned: bool = Field(description="Its player has left the rest of the game to the bot.")


class TableView(BaseModel):
    """A table's seats, and a view of its game."""

    seats: list[SeatInfo]
    view: dict[str, Any] = Field(description="As `Match.view` gives it.")
    stopped: bool = Field(
        description="The players agreed to stop. The view is then `over`, and has no winners."
    )


class SeatView(TableView):
    """A table as one seat sees it."""

    decision: int = Field(description="The number that this seat's next move or undo must name.")


class Undo(_Body):
    """The decision at which to take a move back."""

    decision: int


class Move(Undo):
    """A move, and the decision that it answers."""

    move: str = Field(description="The `name` of one of the view's `moves`.")


router = APIRouter(
    prefix="/api",
    responses={
        "4XX": {"model": Problem, "description": "Refused. Nothing has changed."},
        "503": {"model": Problem, "description": "Not saved. Nothing has changed."},
    },
)


Since = Annotated[
    int | None, Query(ge=0, description="The view's `log` then has only the steps after this one.")
]


@router.get("/games")
async def list_games() -> list[GameInfo]:
    """List the installed games, with their options and their bots."""
    return [
        GameInfo(
            id=kind.id,
            title=kind.title,
            summary=kind.summary,
            players=list(kind.player_counts),
            options=kind.option_schemas(),
            bots=[*BOTS, *plugin_bots_for(kind.id)],
        )
        for kind in await asyncio.to_thread(installed_games)
    ]


@router.post("/tables", status_code=HTTPStatus.CREATED)
async def create_table(request: Request, services: TheServices, asked: NewTable) -> Admission:
    """Make a table. The token in the reply hosts it, and holds its `me` seats."""
    services.tables.creation_limit.spend(client_of(request))
    kind = await asyncio.to_thread(find_game, asked.game)
    note_the_game(request, kind)
    token, names = new_token(), [asked.name] * len(asked.seats)
    seating = Seating.arranged(key_of(token), kind.id, asked.seats, names, asked.pace)
    for place in seating.places:
        place.asks_everything = True  # a program expects every question
    match = await asyncio.to_thread(_new_match, kind, asked)
    return _admission(request, await services.tables.create(match, seating, new_table_id()), token)


def _new_match(kind: type[Game], asked: NewTable) -> Match[Game]:
    pack = None
    if asked.pack is not None:
        pack = opening.uploaded_pack(kind, asked.pack.encode(errors="replace"), "pack")
    return opening.new_match(kind, len(asked.seats), asked.options, pack)


@router.get("/tables/{table_id}")
async def watch_table(table: TheTableAsData, since: Since = None) -> TableView:
    """Read the seats, and the view of a spectator."""
    seats, match = _seats(table), table.position.match
    view = await view_with_log(match, None, since)
    return TableView(seats=seats, view=dict(view), stopped=match.is_stopped)


@router.delete("/tables/{table_id}", status_code=HTTPStatus.NO_CONTENT)
async def delete_table(services: TheServices, key: BearerKey, table_id: str) -> None:
    """Delete a table. Only its host may."""
    await services.tables.delete(table_id, key, None)


@router.get("/tables/{table_id}/record")
async def read_record(table: TheTableAsData) -> Response:
    """Download a finished game, for `gamenight replay` or `gamenight.resume`."""
    return await history.download(table)


@router.post("/tables/{table_id}/seats/{seat}", status_code=HTTPStatus.CREATED)
async def take_seat(
    request: Request, table: TheTableAsData, seat: int, asked: Sitting
) -> Admission:
    """Sit in an open seat."""
    token = new_token()
    async with table.changing() as draft:
        seat_changes.sit(draft.seating, key_of(token), seat, asked.name, asks_everything=True)
        seat_changes.note_an_arrival(draft.seating, seat, table.audience)
    return _admission(request, table, token)


@router.get("/tables/{table_id}/seats/{seat}")
async def read_seat(
    request: Request,
    services: TheServices,
    key: BearerKey,
    table: TheTableAsData,
    seat: int,
    wait: Annotated[
        float,
        Query(ge=0, le=_LONGEST_WAIT, description="Seconds to wait for a turn or for the end."),
    ] = 0,
    since: Since = None,
) -> SeatView:
    """Read a seat's view, and the number of its next decision."""
    require_seat(table.position.seating, key, seat)
    table.audience.hear_a_program(key, table.id)
    if wait and not _has_news(table, seat):
        watching = services.tables.watching(table, key, client_of(request))
        with watching as watcher, suppress(TimeoutError):
            async with asyncio.timeout(wait):
                while not _has_news(table, seat):
                    await watcher.next()
    return await _seat_view(table, key, seat, since)


@router.post("/tables/{table_id}/seats/{seat}/moves")
async def post_move(
    key: BearerKey, table: TheTableAsData, seat: int, asked: Move, since: Since = None
) -> SeatView:
    """Make a move. It is on the disk when this answers. If it is sent again, it gets 409."""
    async with table.changing() as draft:
        moves.require_turn(draft, key, seat, asked.decision)
        moves.play(draft, seat, [asked.move])
    return await _seat_view(table, key, seat, since)


@router.post("/tables/{table_id}/seats/{seat}/undo")
async def undo_move(
    key: BearerKey, table: TheTableAsData, seat: int, asked: Undo, since: Since = None
) -> SeatView:
    """Take back a move or a secret pick, if the view says `can_undo`."""
    async with table.changing() as draft:
        moves.require_turn(draft, key, seat, asked.decision)
        moves.take_back(draft, seat)
    return await _seat_view(table, key, seat, since)


@router.post("/tables/{table_id}/seats/{seat}/resign")
async def resign(key: BearerKey, table: TheTableAsData, seat: int, since: Since = None) -> SeatView:
    """Leave the rest of the game to a bot, for good. The token can still read the seat."""
    async with table.changing() as draft:
        seat_changes.resign(draft.seating, key, seat)
    return await _seat_view(table, key, seat, since)


def _has_news(table: LiveTable, seat: int) -> bool:
    """Whether a request that waits for this seat should now be answered."""
    match, seating = table.position
    is_asked = seat in match.waiting and not seating.places[seat].bot
    return is_asked or match.over or table.is_deleted


def _admission(request: Request, table: LiveTable, token: str) -> Admission:
    return Admission(
        table=table.id,
        seats=table.position.seating.seats_of(key_of(token)),
        token=token,
        invitation=visitor_with(request, token).link_to(f"/t/{table.id}"),
    )


def _seats(table: LiveTable) -> list[SeatInfo]:
    seating = table.position.seating
    return [
        SeatInfo(name=name, bot=place.bot, open=seating.is_open(seat), resigned=place.has_resigned)
        for seat, (name, place) in enumerate(zip(seating.names(), seating.places, strict=True))
    ]


async def _seat_view(table: LiveTable, key: str, seat: int, since: int | None) -> SeatView:
    if table.is_deleted:
        raise NoSuchTable
    position = table.position
    decision = require_seat(position.seating, key, seat).decision
    table.audience.hear_a_program(key, table.id)
    seats, view = _seats(table), await view_with_log(position.match, seat, since)
    view["can_undo"] = moves.can_take_back(position, seat)
    stopped = position.match.is_stopped
    return SeatView(seats=seats, view=dict(view), stopped=stopped, decision=decision)


async def view_with_log(match: HostedMatch, seat: int | None, since: int | None) -> SharedView:
    """A view with its whole log. That is worded in portions, so other tables get their turn."""
    view = match.recent_view(seat, log_lines=1)
    if match.is_stopped and (result := match.result):
        view["over"], view["waiting"] = True, []
        view["result"] = {"scores": result.scores, "winners": result.winners}
    view["log"] = []
    events = match.logged(seat, 0 if since is None else since + 1)
    for start in range(0, len(events), _LINES_AT_A_TIME):
        view["log"] += match.worded(events[start : start + _LINES_AT_A_TIME], seat)
        await asyncio.sleep(0)
    return view
