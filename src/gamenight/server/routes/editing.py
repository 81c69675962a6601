"""The pack editor. Each edit is saved, and answered with the editor as it then stands."""

import asyncio
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import HTMLResponse, Response

from gamenight.editor.history import Action, EditRequest
from gamenight.editor.screen import screen_for
from gamenight.server import limits
from gamenight.server.change_ids import AlreadyApplied
from gamenight.server.pages.game_pages import pages_of
from gamenight.server.routes.visitor import TheVisitor, Visitor

router = APIRouter(prefix="/packs/{pack_id}")
Text = Annotated[str, Form()]


@router.get("")
async def editor(visitor: TheVisitor, pack_id: str, at: str = "") -> Response:
    return visitor.remember(await _shown("editor.html", visitor, pack_id, at))


@router.post("/edits")
async def make_an_edit(
    visitor: TheVisitor,
    pack_id: str,
    verb: Annotated[Action, Form()],
    tab: Annotated[str, Form(max_length=40)],
    seen: Annotated[int, Form()],
    target: Text = "",
    value: Annotated[str, Form(max_length=limits.TYPED_LENGTH)] = "",
    was: Text = "",
    run: Annotated[str, Form(max_length=40)] = "",
    at: Text = "",
) -> Response:
    """`at` is the part that is open. A button's edit opens the part that it changed."""
    request = EditRequest(visitor.change.new_id, verb, target, value, was, tab, seen, run)
    with suppress(AlreadyApplied):
        await visitor.house.library.edit(pack_id, visitor.key, visitor.change, request)
    return await _shown("editing.html", visitor, pack_id, at, "" if verb == "set" else request.id)


async def _shown(
    template: str, visitor: Visitor, pack_id: str, at: str, following: str = ""
) -> Response:
    kept, history = await visitor.house.library.open_with_history(pack_id, visitor.key)
    opened = history.part_opened_by(following)

    def render() -> str:
        pages, whole = pages_of(kept.kind), kept.document.root
        address = at if opened is None else opened
        screen = screen_for(kept.document, address)
        return pages.render(
            template,
            screen=screen,
            at=address,
            entry=kept.entry,
            is_own=kept.entry.owner == visitor.key,
            revision=history.revision,
            can_undo=history.undoable is not None,
            can_redo=bool(history.redoable(whole)),
            can_print=bool(pages.kind.hooks.printing),
            drawing=screen.preview and pages.render("preview.html", **screen.preview),
        )

    return HTMLResponse(await asyncio.to_thread(render))
