"""Printing a pack of the library."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, Form, Request
from starlette.responses import FileResponse, HTMLResponse, Response

from gamenight.common.extras import need
from gamenight.common.text import slug
from gamenight.printing.options import PAPERS, PrintOptions
from gamenight.server.errors import StateConflict
from gamenight.server.pages.site_pages import render_page
from gamenight.server.routes.dependencies import ThePack
from gamenight.server.routes.visitor import TheVisitor

router = APIRouter(prefix="/packs")


@router.get("/{pack_id}/print")
async def print_options(opened: ThePack) -> Response:
    """The panel in which the options of a print are chosen."""
    opened.pack()  # it must have no faults
    need("print")
    return HTMLResponse(render_page("print.html", entry=opened.entry))


def _scratch_file() -> Iterator[Path]:
    """A path in a private folder, which is removed once the response has been sent."""
    with TemporaryDirectory(prefix="gamenight-print-", ignore_cleanup_errors=True) as folder:
        yield Path(folder, "print")


@router.post("/{pack_id}/pdf")
@router.post("/{pack_id}/png")
async def make_print(
    request: Request,
    visitor: TheVisitor,
    opened: ThePack,
    path: Annotated[Path, Depends(_scratch_file)],
    paper: Annotated[str, Form(pattern=f"^({'|'.join(PAPERS)})$")] = "a4",
    bleed: Annotated[bool, Form()] = False,
    backs: Annotated[bool, Form()] = False,
    low_ink: Annotated[bool, Form()] = False,
    rules: Annotated[bool, Form()] = False,
    only_changes: Annotated[bool, Form()] = False,
) -> Response:
    """Make the pack's print-and-play PDF, or its .zip of pictures."""
    file_format = request.url.path.rpartition("/")[2]
    options = PrintOptions(paper, bleed, backs, low_ink, rules, file_format)
    pack, services = opened.pack(), visitor.services
    async with services.picture_work.whole_pack:
        pictures = await services.library.pictures_of(opened)
    warnings = await services.pack_jobs.print_to(path, pack, pictures, options, only_changes)
    if warnings is None:
        raise StateConflict("Nothing that is printed differs from the shipped pack.")
    ending = "-png.zip" if file_format == "png" else ".pdf"  # a pack is a .zip too
    return FileResponse(
        path,
        headers={"gamenight-warnings": quote(" ".join(warnings), safe=" ,")},
        filename=f"{slug(opened.entry.name) or opened.kind.id}{ending}",
    )
