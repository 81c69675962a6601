"""Owners' pictures. Each is served only under the address of a pack or a table that shows it."""

from http import HTTPStatus

from fastapi import APIRouter, Request
from starlette.responses import Response

from gamenight.packs.pictures import media_type_of
from gamenight.server.errors import NotFound
from gamenight.server.picture_work import PictureWork
from gamenight.server.routes.dependencies import TheServices, TheTableAsData
from gamenight.server.routes.visitor import TheVisitor

router = APIRouter()
# No proxy may keep either. A pack can be made private, so a browser asks again each time.
_AT_A_TABLE = {"cache-control": "private, max-age=86400, immutable"}
_IN_A_PACK = {"cache-control": "private, no-cache", "vary": "cookie"}


@router.get("/t/{table_id}/pictures/{digest}")
async def picture_at_a_table(
    services: TheServices, table: TheTableAsData, digest: str, large: bool = False
) -> Response:
    """A picture, for whoever may watch the table. Only a page that shows it tells its digest."""
    if digest not in table.pictures.values():
        raise NotFound("There is no such picture.")
    return await _picture(services.picture_work, digest, large, _AT_A_TABLE)


@router.get("/packs/{pack_id}/pictures/{digest}")
async def picture_in_a_pack(
    request: Request, visitor: TheVisitor, pack_id: str, digest: str, large: bool = False
) -> Response:
    """A picture, for whoever may see the pack."""
    await visitor.services.library.require_picture(pack_id, visitor.key, digest)
    headers = _IN_A_PACK | {"etag": f'"{digest}"'}
    if request.headers.get("if-none-match") == headers["etag"]:
        return Response(status_code=HTTPStatus.NOT_MODIFIED, headers=headers)
    return await _picture(visitor.services.picture_work, digest, large, headers)


async def _picture(
    work: PictureWork, digest: str, large: bool, headers: dict[str, str]
) -> Response:
    picture = await (work.stored(digest) if large else work.small(digest))
    own_site_only = {"cross-origin-resource-policy": "same-origin"}
    return Response(picture, media_type=media_type_of(picture), headers=headers | own_site_only)
