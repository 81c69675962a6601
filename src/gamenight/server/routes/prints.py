"""Printing a pack of the library."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Form
from starlette.responses import HTMLResponse, Response

from gamenight.common.extras import need
from gamenight.printing.options import PAPERS, PrintOptions
from gamenight.server.errors import StateConflict
from gamenight.server.pages.site_pages import render_page
from gamenight.server.routes.dependencies import ThePack
from gamenight.server.routes.packs import attachment
from gamenight.server.routes.visitor import TheVisitor

router = APIRouter(prefix="/packs")


@router.get("/{pack_id}/print")
async def print_options(opened: ThePack) -> Response:
    """The panel in which the options of a print are chosen."""
    opened.pack()  # it must have no faults
    need("print")
    return HTMLResponse(render_page("print.html", entry=opened.entry))


@router.post("/{pack_id}/pdf")
async def pdf(
    visitor: TheVisitor,
    opened: ThePack,
    paper: Annotated[str, Form(pattern=f"^({'|'.join(PAPERS)})$")] = "a4",
    bleed: Annotated[bool, Form()] = False,
    backs: Annotated[bool, Form()] = False,
    low_ink: Annotated[bool, Form()] = False,
    rules: Annotated[bool, Form()] = False,
    only_changes: Annotated[bool, Form()] = False,
) -> Response:
    """Make the pack's print-and-play PDF."""
    options = PrintOptions(paper, bleed, backs, low_ink, rules)
    made = await visitor.services.pack_jobs.pdf(opened.pack(), options, only_changes)
    if made is None:
        raise StateConflict("Nothing that is printed differs from the shipped pack.")
    response = attachment(made.pdf, opened, "pdf")
    response.headers["gamenight-warnings"] = quote(" ".join(made.warnings), safe=" ,")
    return response
