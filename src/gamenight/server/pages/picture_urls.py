"""`picture_url`, which gives a template the address of an owner's picture."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

from gamenight.server.storage.picture_store import Digests

# The address under which the pictures of the page being drawn are served, and those pictures.
_shown: ContextVar[tuple[str, Digests]] = ContextVar("pictures", default=("", {}))
# What tells those apart from any other page's, for the cache of drawings. None if there are none.
pictures_key: ContextVar[tuple[str, int] | None] = ContextVar("pictures' key", default=None)


def picture_url(name: str | None, large: bool = False) -> str:
    """The address of a picture, or "" if there is none. Unless it is `large`, it is card-sized."""
    base, digests = _shown.get()
    digest = digests.get(name) if name else None
    return f"{base}/pictures/{digest}{'?large=true' if large else ''}" if digest else ""


def table_pictures(table_id: str, digests: Digests) -> AbstractContextManager[None]:
    """Let the templates that are drawn in this block show a table's pictures."""
    return _showing(f"/t/{table_id}", digests)


def pack_pictures(pack_id: str, digests: Digests) -> AbstractContextManager[None]:
    """Let the templates that are drawn in this block show the pictures of a library's pack."""
    return _showing(f"/packs/{pack_id}", digests)


@contextmanager
def _showing(base: str, digests: Digests) -> Iterator[None]:
    key = (base, hash(tuple(digests.items()))) if digests else None
    shown, keyed = _shown.set((base, digests)), pictures_key.set(key)
    try:
        yield
    finally:
        _shown.reset(shown)
        pictures_key.reset(keyed)
