"""The page that the operator's one-time link opens, by which somebody gets their place back."""

from contextlib import suppress
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import HTMLResponse, RedirectResponse, Response

from gamenight.server.errors import AlreadyApplied, Forbidden, NotFound
from gamenight.server.pages.site_pages import render_page
from gamenight.server.rooms import restoring
from gamenight.server.rooms.live_room import LiveRoom
from gamenight.server.routes.visitor import TheVisitor
from gamenight.server.services import Services
from gamenight.server.storage.pass_store import Pass
from gamenight.server.tables import moves, rematch
from gamenight.server.tables.live_table import LiveTable

router = APIRouter(prefix="/back")
Code = Annotated[str, Form()]


@router.get("")
async def pass_page(visitor: TheVisitor) -> Response:
    """It only has a button, so a chat's preview does not use the link up."""
    return visitor.with_cookie(HTMLResponse(render_page("pass.html", visitor=visitor)))


@router.post("/offer")
async def describe_a_pass(visitor: TheVisitor, code: Code = "") -> Response:
    """Say whom a link restores. This is a post only so that the code stays out of the address."""
    services, key = visitor.services, visitor.key
    person = other = room = None
    if found := await services.database.run(lambda db: db.passes.find(code, key)):
        with suppress(NotFound):
            live = await _place_of(services, found)
            room = live.room if isinstance(live, LiveRoom) else None
            place = live.room if isinstance(live, LiveRoom) else live.position.seating
            person = restoring.find(place, found.who)
            own = [each for each in restoring.candidates_in(place) if key in each.keys]
            other = own[0] if own and person not in own else None
    page = render_page("pass-offer.html", person=person, other=other, room=room, code=code)
    return HTMLResponse(page)


@router.post("")
async def use_a_pass(visitor: TheVisitor, code: Code = "") -> Response:
    """Use a link up, and go to its room or its table."""
    services, key = visitor.services, visitor.key
    found = await services.database.commit(None, lambda db: db.passes.reserve(code, key))
    if found is None:
        with suppress(AlreadyApplied):
            await services.database.require_new(visitor.change)
            raise Forbidden("This link has been used, or is too old. Ask for a fresh one.")
        return RedirectResponse("/", HTTPStatus.SEE_OTHER)  # which now lists the place
    live = await _place_of(services, found)
    with suppress(AlreadyApplied):
        if isinstance(live, LiveRoom):
            async with live.changing(visitor.change) as room:
                restoring.restore(room, found.who, key)
        else:
            async with live.changing(visitor.change) as draft:
                restoring.restore(draft.seating, found.who, key)
                moves.answer_what_is_not_asked(draft)
    if isinstance(live, LiveTable):
        await rematch.pass_on_device_changes(services.tables, live)
    await services.database.commit(None, lambda db: db.passes.withdraw(found))
    address = f"/r/{live.id}" if isinstance(live, LiveRoom) else f"/t/{live.id}"
    return RedirectResponse(address, HTTPStatus.SEE_OTHER)


async def _place_of(services: Services, found: Pass) -> LiveRoom | LiveTable:
    if await services.tables.exists(found.place):
        return await services.tables.visit(found.place)
    return await services.rooms.visit(found.place)
