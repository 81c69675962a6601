"""The JSON API, for programs."""

import asyncio
from contextlib import suppress
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, ConfigDict, Field, model_validator
from starlette.responses import Response

from gamenight.bots.registry import BOTS, plugin_bots_for
from gamenight.engine.view import View
from gamenight.plugins.games import find_game, installed_games
from gamenight.server.limits import Refusal
from gamenight.server.routes import history
from gamenight.server.routes.guards import client_of
from gamenight.server.routes.visitor import TheHouse, TheTableAsData, visitor_with
from gamenight.server.tables import moves, opening
from gamenight.server.tables.hosted_match import HostedMatch
from gamenight.server.tables.live_table import LiveTable
from gamenight.server.tables.saving import no_such_table
from gamenight.server.tables.seating import Pace, Seating
from gamenight.server.tokens import key_of, new_table_id, new_token

_LONGEST_WAIT = 30
_MOST_KEYS = 100
_LINES_AT_A_TIME = 100


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    @model_validator(mode="before")
    @classmethod
    def _has_few_keys(cls, data: object) -> object:
        if isinstance(data, dict) and len(data) > _MOST_KEYS:
            raise ValueError(f"{len(data):,} keys, and the limit is {_MOST_KEYS}")
        return data


class Problem(BaseModel):
    detail: str


class GameInfo(BaseModel):
    id: str
    title: str
    summary: str
    players: list[int]
    options: dict[str, Any] = Field(description="The JSON Schema of each option.")
    bots: list[str]


class NewTable(_Body):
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
    name: str = ""


class Admission(BaseModel):
    table: str
    seats: list[int]
    token: str = Field(description="Send it as `Authorization: Bearer TOKEN`. It is given once.")
    invitation: str = Field(description="Where people watch, or take an open seat.")


class SeatInfo(BaseModel):
    name: str
    bot: str | None
    open: bool


class TableView(BaseModel):
    seats: list[SeatInfo]
    view: dict[str, Any] = Field(description="As `Match.view` gives it.")


class SeatView(TableView):
    decision: int = Field(description="The number that this seat's next move or undo must name.")


class Undo(_Body):
    decision: int


class Move(Undo):
    move: str = Field(description="The `name` of one of the view's `moves`.")


router = APIRouter(
    prefix="/api",
    responses={
        "4XX": {"model": Problem, "description": "Refused. Nothing has changed."},
        "503": {"model": Problem, "description": "Not saved. Nothing has changed."},
    },
)


async def _bearer_key(
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> str:
    if bearer is None:
        raise Refusal(HTTPStatus.UNAUTHORIZED, "Send your token as `Authorization: Bearer TOKEN`.")
    return key_of(bearer.credentials)


Key = Annotated[str, Depends(_bearer_key)]
Since = Annotated[
    int | None, Query(ge=0, description="The view's `log` then has only the steps after this one.")
]


@router.get("/games")
async def list_games() -> list[GameInfo]:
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
async def create_table(request: Request, house: TheHouse, asked: NewTable) -> Admission:
    """The token hosts the table, and holds its `me` seats."""
    house.new_tables.spend(client_of(request))
    token, players = new_token(), len(asked.seats)
    kind, names = await asyncio.to_thread(find_game, asked.game), [asked.name] * players
    seating = Seating.arranged(key_of(token), kind.id, asked.seats, names, asked.pace)
    pack = None if asked.pack is None else asked.pack.encode(errors="replace")
    match = await asyncio.to_thread(opening.new_match, kind, players, asked.options, pack, "pack")
    return _admission(request, await house.create(match, seating, new_table_id()), token)


@router.get("/tables/{table_id}")
async def watch_table(table: TheTableAsData, since: Since = None) -> TableView:
    """What a spectator sees."""
    return TableView(seats=_seats(table), view=await _view(table.position.match, None, since))


@router.delete("/tables/{table_id}", status_code=HTTPStatus.NO_CONTENT)
async def delete_table(house: TheHouse, key: Key, table_id: str) -> None:
    """For the host."""
    await house.delete(table_id, key, None)


@router.get("/tables/{table_id}/record")
async def read_record(table: TheTableAsData) -> Response:
    """Once the game is over: the file that `gamenight replay` and `gamenight.resume` open."""
    return await history.download(table)


@router.post("/tables/{table_id}/seats/{seat}", status_code=HTTPStatus.CREATED)
async def take_seat(
    request: Request, table: TheTableAsData, seat: int, asked: Sitting
) -> Admission:
    """Sit in an open seat."""
    token = new_token()
    async with table.changing() as draft:
        draft.seating.sit(key_of(token), seat, asked.name)
    return _admission(request, table, token)


@router.get("/tables/{table_id}/seats/{seat}")
async def read_seat(
    request: Request,
    house: TheHouse,
    key: Key,
    table: TheTableAsData,
    seat: int,
    wait: Annotated[
        float,
        Query(ge=0, le=_LONGEST_WAIT, description="Seconds to wait for a turn or for the end."),
    ] = 0,
    since: Since = None,
) -> SeatView:
    table.position.seating.held(key, seat)
    if wait and not _has_news(table, seat):
        with house.watching(table, key, client_of(request)) as watcher, suppress(TimeoutError):
            async with asyncio.timeout(wait):
                while not _has_news(table, seat):
                    await watcher.next()
    return await _seat_view(table, key, seat, since)


@router.post("/tables/{table_id}/seats/{seat}/moves")
async def post_move(
    key: Key, table: TheTableAsData, seat: int, asked: Move, since: Since = None
) -> SeatView:
    """The move is on the disk when this answers. Sent again, it gets 409."""
    async with table.changing() as draft:
        moves.require_turn(draft, key, seat, asked.decision)
        moves.play(draft, seat, [asked.move])
    return await _seat_view(table, key, seat, since)


@router.post("/tables/{table_id}/seats/{seat}/undo")
async def undo_move(
    key: Key, table: TheTableAsData, seat: int, asked: Undo, since: Since = None
) -> SeatView:
    """Take back a move or a secret pick, if the view says `can_undo`."""
    async with table.changing() as draft:
        moves.require_turn(draft, key, seat, asked.decision)
        moves.take_back(draft, seat)
    return await _seat_view(table, key, seat, since)


def _has_news(table: LiveTable, seat: int) -> bool:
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
        SeatInfo(name=name, bot=seating.places[seat].bot, open=seating.is_open(seat))
        for seat, name in enumerate(seating.names())
    ]


async def _seat_view(table: LiveTable, key: str, seat: int, since: int | None) -> SeatView:
    if table.is_deleted:
        raise no_such_table()
    match, seating = table.position
    decision = seating.held(key, seat).decision
    return SeatView(seats=_seats(table), view=await _view(match, seat, since), decision=decision)


async def _view(match: HostedMatch, seat: int | None, since: int | None) -> View:
    """A long log is worded a little at a time, so that other tables get their turn."""
    view, log = match.recent_view(seat, log_lines=1), []
    events = match.logged(seat, 0 if since is None else since + 1)
    for start in range(0, len(events), _LINES_AT_A_TIME):
        log += match.worded(events[start : start + _LINES_AT_A_TIME], seat)
        await asyncio.sleep(0)
    return view | {"log": log}
