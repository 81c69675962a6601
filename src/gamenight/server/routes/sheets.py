"""A pack's spreadsheets: downloading them, and importing one after a preview."""

import asyncio
from contextlib import suppress
from http import HTTPStatus
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form, UploadFile
from pydantic import Json
from starlette.responses import HTMLResponse, RedirectResponse, Response

from gamenight.common.errors import GamenightError
from gamenight.common.files import MEGABYTE, shown
from gamenight.editor.history import replacement
from gamenight.editor.importing import changes_by_list, list_titles, page_showing
from gamenight.editor.replacing import fingerprint
from gamenight.editor.toml_files import is_a_draft
from gamenight.hooks.editor import Table
from gamenight.packs.sheets.exporting import as_csv, as_workbook
from gamenight.packs.sheets.importing import import_file, import_text
from gamenight.packs.sheets.reading import MOST_MEGABYTES, SUFFIXES
from gamenight.server.errors import AlreadyApplied
from gamenight.server.library import check_size
from gamenight.server.pages.site_pages import render_page
from gamenight.server.routes.dependencies import ThePack
from gamenight.server.routes.packs import attachment
from gamenight.server.routes.visitor import TheVisitor

router = APIRouter(prefix="/packs/{pack_id}")
Text = Annotated[str, Form()]
_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_MOST_LINES = 100  # of one kind in a preview


@router.get("/sheets")
async def sheets(visitor: TheVisitor, opened: ThePack, part: str = "") -> Response:
    """The page for importing and downloading. `part` is the list that is chosen at first."""

    def render() -> str:
        titles = list_titles(opened.kind)
        return render_page(
            "sheets.html",
            entry=opened.entry,
            is_own=opened.entry.owner == visitor.key,
            titles=titles,
            part=part if part in titles else "",
            first=next(iter(titles)),
            back=page_showing(opened.document, [part]),
            suffixes=SUFFIXES,
            most_bytes=MOST_MEGABYTES * MEGABYTE,
        )

    return visitor.with_cookie(HTMLResponse(await asyncio.to_thread(render)))


@router.get("/xlsx")
async def workbook(opened: ThePack) -> Response:
    content = await asyncio.to_thread(as_workbook, opened.kind.pack_form, opened.document.draft)
    return attachment(content, opened, "xlsx", _WORKBOOK)


@router.get("/csv")
async def one_list(opened: ThePack, part: str) -> Response:
    content = await asyncio.to_thread(as_csv, opened.kind.pack_form, opened.document.draft, part)
    return attachment(content, opened, f"{part}.csv", "text/csv")


@router.post("/sheets/preview")
async def preview(
    opened: ThePack, sheet: UploadFile | None = None, rows: Text = "", part: Text = ""
) -> Response:
    """Show what a file, or else some pasted rows, would change. This changes nothing itself."""
    document, form = opened.document, opened.kind.pack_form
    name, content = (sheet.filename or "", await sheet.read()) if sheet else ("", b"")

    def render() -> str:
        if sheet:
            imported = import_file(form, document.draft, content, name, part or None)
        else:
            imported = import_text(form, document.draft, rows, part or None)
        as_json, _ = document._replace(draft=imported.draft).stored()
        check_size(len(as_json.encode()))
        return render_page(
            "sheet-preview.html",
            entry=opened.entry,
            source=shown(name) if sheet else "The pasted rows",
            imported=imported,
            changes=changes_by_list(opened.kind, imported.changes),
            most_lines=_MOST_LINES,
            draft=None if imported.draft == document.draft else as_json,
            was=fingerprint(document.draft),
            opens=page_showing(document, imported.parts),
        )

    return HTMLResponse(await asyncio.to_thread(render))


@router.post("/sheets/confirm")
async def confirm(
    visitor: TheVisitor,
    opened: ThePack,
    draft: Annotated[Json[Table], Form()],
    was: Annotated[str, Form(min_length=1)],
    opens: Annotated[str, Form(max_length=200)] = "",
) -> Response:
    """Save a previewed draft as one step, if the pack is still the one whose fingerprint `was`."""
    if not await asyncio.to_thread(is_a_draft, opened.kind, draft):
        raise GamenightError("That is not what a preview gives. Import the sheet again.")
    request = replacement(visitor.change.new_id, opened.document.draft, draft, opens)
    with suppress(AlreadyApplied):
        await visitor.services.library.edit(
            opened.entry.id, visitor.key, visitor.change, request._replace(was=was)
        )
    page = f"/packs/{opened.entry.id}?{urlencode({'at': opens})}"
    return RedirectResponse(page, HTTPStatus.SEE_OTHER)
