"""Sitting down, changing device, and what the host does with the seats."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import HTMLResponse, RedirectResponse, Response

from gamenight.bots.registry import USUAL_BOT
from gamenight.server.pages import pages_of
from gamenight.server.seating import Pace, Seating
from gamenight.server.table import LiveTable
from gamenight.server.visitor import TheTable, TheVisitor, Visitor

router = APIRouter(prefix="/t/{table_id}")
Text = Annotated[str, Form()]


@router.get("/seats")
async def seats(visitor: TheVisitor, table: TheTable) -> Response:
    return _render("seats.html", visitor, table)


@router.post("/seats/{seat}/sit", status_code=HTTPStatus.NO_CONTENT)
async def sit(visitor: TheVisitor, table: TheTable, seat: int, name: Text = "") -> None:
    async with table.changing() as draft:
        draft.seating.sit(visitor.key, seat, name)


@router.post("/seats/{seat}/name")
async def rename(visitor: TheVisitor, table: TheTable, seat: int, name: Text = "") -> Response:
    return await _change(visitor, table, lambda s: s.rename(visitor.key, seat, name))


@router.post("/seats/{seat}/leave")
async def leave(visitor: TheVisitor, table: TheTable, seat: int) -> Response:
    return await _change(visitor, table, lambda s: s.leave(visitor.key, seat))


@router.post("/seats/{seat}/bot")
async def hand_to_bot(
    visitor: TheVisitor, table: TheTable, seat: int, bot: Text = USUAL_BOT
) -> Response:
    game = table.position.match.game.id
    return await _change(visitor, table, lambda s: s.hand_to_bot(visitor.key, game, seat, bot))


@router.post("/seats/{seat}/back")
async def take_back(visitor: TheVisitor, table: TheTable, seat: int) -> Response:
    return await _change(visitor, table, lambda s: s.take_back(visitor.key, seat))


@router.post("/seats/{seat}/hints")
async def set_hints(
    visitor: TheVisitor, table: TheTable, seat: int, on: Annotated[bool, Form()]
) -> Response:
    return await _change(visitor, table, lambda s: s.set_hints(visitor.key, seat, on))


@router.post("/forget-devices")
async def forget_other_devices(visitor: TheVisitor, table: TheTable) -> Response:
    return await _change(visitor, table, lambda s: s.forget_other_devices(visitor.key))


@router.post("/pace")
async def set_pace(visitor: TheVisitor, table: TheTable, pace: Annotated[Pace, Form()]) -> Response:
    return await _change(visitor, table, lambda s: s.set_pace(visitor.key, pace))


@router.post("/seats/{seat}/link")
async def fresh_link(visitor: TheVisitor, table: TheTable, seat: int) -> Response:
    async with table.changing() as draft:
        code = draft.seating.fresh_link(visitor.key, seat)
    return _one_time_link(visitor, table, code, draft.seating.names()[seat])


@router.post("/link")
async def link_for_another_device(visitor: TheVisitor, table: TheTable) -> Response:
    async with table.changing() as draft:
        code = draft.seating.link_for_another_device(visitor.key)
    return _one_time_link(visitor, table, code, None)


@router.get("/claim")
async def claim_page(visitor: TheVisitor, table: TheTable) -> Response:
    """A button comes first, so that a chat's preview of the link does not use it up."""
    return visitor.remember(_render("claim.html", visitor, table))


@router.post("/claim")
async def claim(visitor: TheVisitor, table: TheTable, code: Text = "") -> Response:
    async with table.changing() as draft:
        draft.seating.claim(visitor.key, code)
    return RedirectResponse(f"/t/{table.id}", HTTPStatus.SEE_OTHER)


async def _change(
    visitor: Visitor, table: LiveTable, change: Callable[[Seating], None]
) -> Response:
    async with table.changing() as draft:
        change(draft.seating)
    return _render("seats.html", visitor, table)


def _one_time_link(visitor: Visitor, table: LiveTable, code: str, whose: str | None) -> Response:
    # Browsers keep what follows the # to themselves, so it reaches no proxy's log.
    link = visitor.link_to(f"/t/{table.id}/claim#{code}")
    return _render("link.html", visitor, table, link=link, whose=whose)


def _render(template: str, visitor: Visitor, table: LiveTable, **more: object) -> Response:
    match, seating = table.position
    pages = pages_of(type(match.game))
    return HTMLResponse(
        pages.render(template, visitor=visitor, table=table, seating=seating, **more)
    )
