"""What a room's people change about themselves, and what its host changes about the room."""

from contextlib import AbstractAsyncContextManager, suppress
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import RedirectResponse, Response

from gamenight.server.errors import AlreadyApplied
from gamenight.server.rooms import people
from gamenight.server.rooms.live_room import LiveRoom
from gamenight.server.rooms.room import Role, Room
from gamenight.server.routes.dependencies import TheGamesFiles, TheRoom, own_room
from gamenight.server.routes.visitor import TheVisitor, Visitor

router = APIRouter(prefix="/r/{room_id}")
Text = Annotated[str, Form()]
Flag = Annotated[bool, Form()]


def _changing(visitor: Visitor, live: LiveRoom) -> AbstractAsyncContextManager[Room]:
    visitor.services.rooms.count_a_change(live, visitor.key)
    return live.changing(visitor.change)


# Anybody


@router.post("/suggest/{game_id}", status_code=HTTPStatus.NO_CONTENT)
async def suggest(visitor: TheVisitor, live: TheRoom, kind: TheGamesFiles, on: Flag = True) -> None:
    """Suggest the next game, in place of any other, or take the suggestion back."""
    async with _changing(visitor, live) as room:
        room.require_person(visitor.key).suggestion = kind.id if on else None


@router.post("/me/name", status_code=HTTPStatus.NO_CONTENT)
async def rename(visitor: TheVisitor, live: TheRoom, name: Text = "") -> None:
    async with _changing(visitor, live) as room:
        people.rename(room, visitor.key, name)


@router.post("/me/role", status_code=HTTPStatus.NO_CONTENT)
async def set_role(visitor: TheVisitor, live: TheRoom, role: Annotated[Role, Form()]) -> None:
    async with _changing(visitor, live) as room:
        room.require_person(visitor.key).role = role


@router.post("/leave")
async def leave(visitor: TheVisitor, room_id: str) -> Response:
    with suppress(AlreadyApplied):
        await visitor.services.database.require_new(visitor.change)  # they are an outsider by then
        live = await own_room(visitor, room_id)
        async with _changing(visitor, live) as room:
            heirs = [person for person in room.people if not person.is_a_screen]
            heirs.sort(key=lambda person: live.audience.status(person.keys) == "offline")
            heirs.sort(key=lambda person: person.is_unmet)
            people.leave(room, visitor.key, heirs)
    return RedirectResponse("/", HTTPStatus.SEE_OTHER)


# The host


@router.post("/name", status_code=HTTPStatus.NO_CONTENT)
async def rename_the_room(visitor: TheVisitor, live: TheRoom, name: Text = "") -> None:
    async with _changing(visitor, live) as room:
        people.rename_the_room(room, visitor.key, name)


@router.post("/lock", status_code=HTTPStatus.NO_CONTENT)
async def lock(visitor: TheVisitor, live: TheRoom, on: Flag) -> None:
    async with _changing(visitor, live) as room:
        room.require_host(visitor.key)
        room.is_locked = on


@router.post("/people/{person_id}/host", status_code=HTTPStatus.NO_CONTENT)
async def hand_over(visitor: TheVisitor, live: TheRoom, person_id: str) -> None:
    """Make somebody else the host."""
    async with _changing(visitor, live) as room:
        room.require_host(visitor.key)
        room.host = room.person(person_id).id


@router.post("/people/{person_id}/remove", status_code=HTTPStatus.NO_CONTENT)
async def remove(visitor: TheVisitor, live: TheRoom, person_id: str) -> None:
    async with _changing(visitor, live) as room:
        people.remove(room, visitor.key, person_id, await visitor.services.rooms.unused_code())


@router.post("/people/{person_id}/allow", status_code=HTTPStatus.NO_CONTENT)
async def allow_back(visitor: TheVisitor, live: TheRoom, person_id: str) -> None:
    async with _changing(visitor, live) as room:
        people.allow_back(room, visitor.key, person_id)


@router.post("/delete")
async def delete(visitor: TheVisitor, room_id: str) -> Response:
    """Delete the room with its games and its messages, for everybody."""
    with suppress(AlreadyApplied):
        await visitor.services.database.require_new(visitor.change)
        live = await own_room(visitor, room_id)
        await live.delete(visitor.key, visitor.change)
        await visitor.services.tables.notice_pruned_tables()
    return RedirectResponse("/", HTTPStatus.SEE_OTHER)
