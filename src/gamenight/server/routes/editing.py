"""The pack editor. Each edit is saved, and answered with the editor as it then stands."""

import asyncio
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request
from starlette.responses import HTMLResponse, Response

from gamenight.editor.history import Action, EditRequest
from gamenight.editor.parts import CHECKLIST
from gamenight.editor.screen import screen_for
from gamenight.server import limits
from gamenight.server.errors import AlreadyApplied
from gamenight.server.pages.game_pages import pages_of
from gamenight.server.pages.picture_urls import pack_pictures
from gamenight.server.routes.error_replies import note_the_game
from gamenight.server.routes.visitor import TheVisitor, Visitor

Text = Annotated[str, Form()]


async def _note_the_packs_game(request: Request, visitor: TheVisitor, pack_id: str) -> None:
    note_the_game(request, await visitor.services.library.game_of(pack_id))


router = APIRouter(prefix="/packs/{pack_id}", dependencies=[Depends(_note_the_packs_game)])


@router.get("")
async def editor(visitor: TheVisitor, pack_id: str, at: str = "") -> Response:
    """The editor's page, open at the part of the pack that `at` names."""
    return visitor.with_cookie(await _editor_page("editor.html", visitor, pack_id, at))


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
    """Make an edit, and draw the editor again. `at` is the part that is open."""
    request = EditRequest(visitor.change.new_id, verb, target, value, was, tab, seen, run)
    with suppress(AlreadyApplied):
        await visitor.services.library.edit(pack_id, visitor.key, visitor.change, request)
    # Typing and the checklist's buttons leave the same page open. Others open what they changed.
    following = "" if verb in ("set", "fill", "clear") else request.id
    return await _editor_page("editing.html", visitor, pack_id, at, following)


async def _editor_page(
    template: str, visitor: Visitor, pack_id: str, at: str, following: str = ""
) -> Response:
    """Draw the editor with the part at `at` open, or else the one that edit `following` changed."""
    library_pack, history = await visitor.services.library.open_with_history(pack_id, visitor.key)
    opened = history.part_opened_by(following)

    def render() -> str:
        pages, root = pages_of(library_pack.kind), library_pack.document.root
        address = at if opened is None else opened
        screen = screen_for(library_pack.document, address)
        return pages.render(
            template,
            screen=screen,
            at=address,
            checklist_address=CHECKLIST,
            entry=library_pack.entry,
            is_own=library_pack.entry.owner == visitor.key,
            has_pictures=bool(library_pack.pictures),
            revision=history.revision,
            can_undo=history.undoable is not None,
            can_redo=bool(history.redoable(root)),
            can_print=bool(pages.kind.hooks.printing),
            drawing=pages.render("preview.html", **screen.preview) if screen.preview else None,
        )

    with pack_pictures(pack_id, library_pack.pictures):
        return HTMLResponse(await asyncio.to_thread(render))
