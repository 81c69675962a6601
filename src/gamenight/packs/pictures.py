"""An owner's pictures. A pack holds only their names, and they travel beside it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from typing import NamedTuple

from gamenight.common.errors import GamenightError
from gamenight.common.files import MEGABYTE
from gamenight.common.text import quoted, slug
from gamenight.packs.components import components_in
from gamenight.packs.faults import Fault
from gamenight.packs.picture_matching import Matches as Matches
from gamenight.packs.picture_matching import matched as matched
from gamenight.packs.schema import Pack

Pictures = Mapping[str, bytes]  # by the name in `image`; each is what `cleaned` gave

# Of one picture, as it comes
MOST_MEGABYTES = 30
MOST_MEGAPIXELS = 52
# Of one pack's pictures, once they are cleaned
MOST_PICTURES = 500
MOST_MEGABYTES_IN_ALL = 200

LONGEST_SIDE = 2000  # in pixels: 17 cm at 300 dpi, or a board of 25 cm at 200 dpi
LONGEST_SIDE_ON_A_SCREEN = 640
SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".heic", ".heif")
_AT_ONCE = 2  # more threads would take more memory


class Crop(NamedTuple):
    """The part of a picture to keep. Its edges go from 0 to 1, across and down.

    They are measured once the picture is upright and has had its `turns`.
    """

    left: float = 0
    top: float = 0
    right: float = 1
    bottom: float = 1
    turns: int = 0  # quarter turns, clockwise


def cleaned(content: bytes, source: str, crop: Crop | None = None) -> bytes:
    """A picture upright, scaled down, and as a JPEG or a PNG with no metadata.

    It is always encoded afresh, however clean it looks. `source` names it in a refusal.
    """
    from gamenight.packs.picture_coding import recoded

    check_size(len(content), source)
    left, top, right, bottom, turns = crop or Crop()
    if not (0 <= left < right <= 1 and 0 <= top < bottom <= 1):
        raise GamenightError(f"{source}: the crop must be a part of the picture. Choose it again.")
    box = (left, top, right, bottom)
    return recoded(content, source, LONGEST_SIDE, MOST_MEGAPIXELS, box, turns % 4)


def for_a_screen(picture: bytes) -> bytes:
    """A small copy of a cleaned picture, so that a phone can show a table full of them."""
    from gamenight.packs.picture_coding import recoded

    return recoded(picture, "a stored picture", LONGEST_SIDE_ON_A_SCREEN, MOST_MEGAPIXELS)


def all_cleaned(names: Iterable[str], clean: Callable[[str], bytes], source: str) -> Pictures:
    """Call `clean` for each name, a few at a time, within the limits on a pack's pictures."""
    names, pictures, size = list(names), {}, 0
    check_totals(len(names), 0, source)
    pool = ThreadPoolExecutor(_AT_ONCE)
    try:
        for name, picture in zip(names, pool.map(clean, names), strict=True):
            pictures[name] = picture
            size += len(picture)
            check_totals(len(names), size, source)
    finally:
        pool.shutdown(cancel_futures=True)
    return pictures


def check_size(size: int, source: str) -> None:
    """Refuse a picture's file of so many bytes, if that is too many."""
    if size > MOST_MEGABYTES * MEGABYTE:
        raise GamenightError(
            f"{source}: over the limit of {MOST_MEGABYTES} MB for a picture. Scale it down."
        )


def check_totals(count: int, size: int, source: str) -> None:
    """Refuse so many cleaned pictures, of so many bytes in all, if a pack cannot have them."""
    if count > MOST_PICTURES or size > MOST_MEGABYTES_IN_ALL * MEGABYTE:
        limit = MOST_PICTURES if count > MOST_PICTURES else f"{MOST_MEGABYTES_IN_ALL} MB of"
        raise GamenightError(f"{source}: over a pack's limit of {limit} pictures. Remove some.")


def media_type_of(picture: bytes) -> str:
    """The type of a cleaned picture. Its name does not tell, since a HEIC file becomes a JPEG."""
    return "image/png" if picture.startswith(b"\x89PNG") else "image/jpeg"


def suffix_of(picture: bytes) -> str:
    return ".png" if media_type_of(picture) == "image/png" else ".jpg"


def name_for(title: str, picture: bytes) -> str:
    """A name made from a picture's content, such as `pictures/tin-whistle-3fa2c1d0.jpg`."""
    unique = sha256(picture).hexdigest()[:8]
    return f"pictures/{slug(title)[:40] or 'picture'}-{unique}{suffix_of(picture)}"


def key_for(name: str, picture: bytes) -> str:
    """What tells a picture from the others that have had its name. Any other's key is its name."""
    return f"{name}:{sha256(picture).hexdigest()[:8]}"  # no name has a colon


def name_in(key: str) -> str:
    return key.partition(":")[0]


def picture_names(pack: Pack) -> list[str]:
    """The name of each picture that a pack shows, once."""
    return list(dict.fromkeys(each.image for _, each in components_in(pack) if each.image))


def missing_pictures(pack: Pack, present: Iterable[str]) -> Iterator[Fault]:
    """Yield a warning for each component whose picture is not among those present."""
    present = set(present)
    for place, component in components_in(pack):
        if component.image and component.image not in present:
            sentence = f"the picture {quoted(component.image)} is missing, so none is shown."
            yield Fault((*place, "image"), sentence, "missing-picture")
