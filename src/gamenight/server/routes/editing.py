"""The pack editor. Each edit is saved, and answered with the editor as it then stands."""

import asyncio
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form
from pydantic import Json
from starlette.responses import HTMLResponse, Response

from gamenight.editor.edits import Verb, edit, value_from
from gamenight.editor.parts import first_changed, part_at, part_holding, sections_of
from gamenight.editor.screen import digest, screen_for
from gamenight.editor.shapes import shape_of
from gamenight.editor.spots import Spot
from gamenight.engine.workshop import Table
from gamenight.server import limits
from gamenight.server.library import Kept
from gamenight.server.limits import Refusal
from gamenight.server.pages import pages_of
from gamenight.server.routes.packs import ThePack
from gamenight.server.visitor import TheVisitor, Visitor

router = APIRouter(prefix="/packs/{pack_id}")


@router.get("")
async def editor(visitor: TheVisitor, kept: ThePack, at: str = "") -> Response:
    return visitor.remember(await _shown("editor.html", visitor, kept, at))


@router.post("/edits")
async def make_an_edit(
    visitor: TheVisitor,
    pack_id: str,
    verb: Annotated[Verb, Form()],
    place: Annotated[Json[list[int | str]], Form()],
    seen: Annotated[str, Form()],
    at: Annotated[str, Form()] = "",
    value: Annotated[str, Form(max_length=limits.TYPED_LENGTH)] = "",
) -> Response:
    """`seen` is the digest of the open part, as the page has it. Other parts may have changed."""

    def change(kept: Kept, before_this_run: Table | None) -> None:
        nonlocal at
        whole = Spot(shape_of(kept.kind), kept.draft)
        sections = sections_of(whole)
        part = part_at(sections, at)
        adds_a_part = verb == "add" and any(
            s.spot and list(s.spot.place) == place for s in sections
        )
        if not adds_a_part and not (part and part.holds(tuple(place))):
            raise _conflict()
        spot = whole.at(tuple(place))
        if part and not adds_a_part and digest(part.value) != seen:
            if (
                verb == "set"
                and not spot.shape.holds_others
                and spot.value == value_from(spot, value)
            ):
                return  # it was sent twice
            raise _conflict()
        if before_this_run:  # so that a choice which was only passed through drops nothing
            kept.draft.clear()
            kept.draft.update(before_this_run)
        now = edit(spot, verb, value)
        at = part_holding(sections_of(whole), now).address

    run = (place, at) if verb == "set" else None
    kept = await visitor.house.library.change(pack_id, visitor.key, change, run)
    return await _shown("editing.html", visitor, kept, at)


@router.post("/undo")
async def undo(
    visitor: TheVisitor,
    pack_id: str,
    seen: Annotated[str, Form()],
    at: Annotated[str, Form()] = "",
) -> Response:
    """`seen` is the digest of the whole draft. The part that changes back is opened."""
    before = {}

    def check(kept: Kept) -> None:
        if digest(kept.draft) != seen:
            raise _conflict()
        before.update(kept.draft)

    kept = await visitor.house.library.undo(pack_id, visitor.key, check)
    return await _shown(
        "editing.html", visitor, kept, first_changed(kept.kind, before, kept.draft, at)
    )


def _conflict() -> Refusal:
    reason = "The pack has changed in another tab, so your last change here was not saved."
    return Refusal(HTTPStatus.CONFLICT, reason)


async def _shown(template: str, visitor: Visitor, kept: Kept, at: str) -> Response:
    is_own = kept.entry.owner == visitor.key
    can_undo = is_own and visitor.house.library.can_undo(kept.entry.id)

    def render() -> str:
        pages, screen = pages_of(kept.kind), screen_for(kept.kind, kept.draft, at)
        return pages.render(
            template,
            screen=screen,
            entry=kept.entry,
            is_own=is_own,
            can_undo=can_undo,
            can_print=shape_of(kept.kind).workshop.printables is not None,
            seen=digest(screen.part.value),
            seen_whole=digest(kept.draft),
            drawing=screen.preview and pages.render("preview.html", **screen.preview),
        )

    return HTMLResponse(await asyncio.to_thread(render))
