"""Giving pictures to a pack's components in the editor, one at a time or as a batch."""

import asyncio
from contextlib import suppress
from http import HTTPStatus
from pathlib import PureWindowsPath
from typing import Annotated

from fastapi import APIRouter, Form, UploadFile
from starlette.responses import Response

from gamenight.common.files import shown
from gamenight.common.text import slug
from gamenight.editor.history import EditRequest
from gamenight.editor.nodes import EditConflict
from gamenight.editor.picture_slots import BatchPlan, name_of, plan_a_batch
from gamenight.packs.picture_matching import components_of, plain_name
from gamenight.packs.pictures import Crop, key_for, media_type_of, name_for
from gamenight.server.errors import AlreadyApplied, StateConflict, TooLarge
from gamenight.server.library import LibraryPack
from gamenight.server.routes.dependencies import ThePack
from gamenight.server.routes.visitor import TheVisitor
from gamenight.server.storage.picture_store import digest_of

router = APIRouter(prefix="/packs/{pack_id}/photos")
MOST_FILES = 1000  # in a batch
_Id = Annotated[str, Form(max_length=40)]
_Edge = Annotated[float, Form()]


@router.post("")
async def give_a_picture(
    visitor: TheVisitor,
    opened: ThePack,
    file: UploadFile,
    target: Annotated[str, Form()],
    tab: _Id,
    run: _Id = "",
    left: _Edge = 0,
    top: _Edge = 0,
    right: _Edge = 1,
    bottom: _Edge = 1,
    turns: Annotated[int, Form()] = 0,
) -> Response:
    """Crop a picture, and put it at an address. Those with the same `run` are undone together."""
    source, crop = file.filename or "the picture", Crop(left, top, right, bottom, turns)
    picture = await visitor.services.picture_work.cleaned(file.file, shown(source), crop)
    key = _key_for(opened, target, source, picture, is_in_a_batch=bool(run))
    if await visitor.services.library.has_another_picture(opened.entry.id, key, digest_of(picture)):
        key = key_for(key, picture)  # a pack from a .zip has the same photo, but encoded again
    request = EditRequest(visitor.change.new_id, "picture", target, key, "", tab, 0, run)
    with suppress(AlreadyApplied):
        await visitor.services.library.edit(
            opened.entry.id, visitor.key, visitor.change, request, pictures={key: picture}
        )
    return Response(status_code=HTTPStatus.NO_CONTENT)


def _key_for(
    opened: LibraryPack, target: str, file_name: str, picture: bytes, is_in_a_batch: bool
) -> str:
    """A file that the component already names keeps that name, as its spreadsheet expects."""
    try:
        node = opened.document.root.find(target)
    except EditConflict:  # the library will say so, unless this is a repeat
        return name_for("", picture)
    if not node.shape.is_a_picture:
        raise StateConflict("Only a component can have a picture.")
    named = plain_name(node.value) or ""
    stems = {slug(PureWindowsPath(each).stem) for each in (named, file_name)}
    if named and len(stems) == 1:
        # A batch is for every component that names the file. One picture must not change another's.
        components = components_of(opened.document.draft, opened.kind.pack_form)
        is_shared = sum(each.image == named for each in components) > 1
        is_another = opened.pictures.get(named) not in (None, digest_of(picture))
        if is_in_a_batch or not (is_shared and is_another):
            return key_for(named, picture)
    return name_for(name_of(node.enclosing_form), picture)


@router.post("/shown")
async def convert_for_a_browser(visitor: TheVisitor, _pack: ThePack, file: UploadFile) -> Response:
    """A picture in a form that any browser can show, for cropping. Nothing is stored."""
    source = shown(file.filename or "the picture")
    picture = await visitor.services.picture_work.cleaned(file.file, source, None)
    return Response(picture, media_type=media_type_of(picture))


@router.post("/plan")
async def plan(opened: ThePack, files: Annotated[str, Form()] = "") -> BatchPlan:
    """Say where each file of a batch belongs. `files` has a name on each line."""
    names = files.split("\n") if files else []
    if len(names) > MOST_FILES:
        raise TooLarge(f"That is over the limit of {MOST_FILES:,} files at a time.")
    return await asyncio.to_thread(plan_a_batch, opened.document, names, opened.pictures)
