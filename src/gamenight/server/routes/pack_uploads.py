"""A pack as one file, which is TOML, or a .zip with its pictures: taking one in, and giving one."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager
from typing import IO
from urllib.parse import quote

from fastapi import UploadFile
from starlette.responses import Response, StreamingResponse

from gamenight.common.files import MEGABYTE, as_text, shown
from gamenight.common.text import slug
from gamenight.packs.archives import Archive, write_archive
from gamenight.packs.loading import MOST_MEGABYTES, is_zipped
from gamenight.server.library import LibraryPack
from gamenight.server.routes.visitor import Visitor
from gamenight.server.storage.picture_store import NO_PICTURES, PictureSet


def name_of(upload: UploadFile) -> str:
    """An uploaded pack's name, for messages."""
    return shown(upload.filename or "the pack")


def uploaded_text(upload: UploadFile) -> str:
    """The TOML of an uploaded pack. Call this in a thread."""
    name = name_of(upload)
    if is_zipped(name):
        return Archive(upload.file, name).pack_text(MOST_MEGABYTES)
    return as_text(upload.file.read(MOST_MEGABYTES * MEGABYTE + 1), name, "pack", MOST_MEGABYTES)


@asynccontextmanager
async def uploaded_pictures(
    visitor: Visitor, upload: UploadFile, names: Iterable[str]
) -> AsyncIterator[PictureSet]:
    """Yield those of the named pictures that the upload has. Store them within the block."""
    if not is_zipped(name_of(upload)):
        yield NO_PICTURES
        return
    async with visitor.services.picture_work.whole_pack:
        yield await asyncio.to_thread(
            lambda: PictureSet.of(Archive(upload.file, name_of(upload)).pictures(names))
        )


async def zipped(visitor: Visitor, opened: LibraryPack) -> Response:
    """A pack with its pictures, as a .zip to download. It waits on the disk for a slow reader."""
    file = tempfile.TemporaryFile()  # noqa: SIM115
    async with visitor.services.picture_work.whole_pack:
        pictures = await visitor.services.library.pictures_of(opened)
        await asyncio.to_thread(lambda: write_archive(file, opened.text(), pictures))
    name = quote(f"{slug(opened.entry.name) or opened.kind.id}.zip")
    headers = {
        "content-disposition": f"attachment; filename*=UTF-8''{name}",
        "content-length": str(file.tell()),
    }
    return StreamingResponse(_chunks_of(file), media_type="application/zip", headers=headers)


def _chunks_of(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(MEGABYTE):
            yield chunk
