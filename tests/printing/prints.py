"""Making prints, and the photos that go on them."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from PIL import Image

from gamenight.printing.contents import Edition
from gamenight.printing.formats import press_for
from tests.helpers import flat


def print_pack(kind, pack, options, old=None, pictures=None, old_pictures=None):
    """What is in a print. Its bytes are `pdf`, or `zip` in the format `png`."""
    before = old and Edition(old, old_pictures or {})
    press = press_for(kind, Edition(pack, pictures or {}), options, before)
    with TemporaryDirectory() as folder:
        press.write(Path(folder, "print"))
        content = Path(folder, "print").read_bytes()
    return SimpleNamespace(
        **{"zip" if options.format == "png" else "pdf": content},
        pieces=press.contents.pieces,
        taken_out=press.contents.taken_out,
        sheets=press.sheet_count,
        warnings=press.warnings(),
    )


def photo(colour, size=(400, 200), spot=None):
    """A picture of one colour. It may have a square of another in its middle."""
    picture, file = Image.new("RGBA" if len(colour) == 9 else "RGB", size, colour), io.BytesIO()
    if spot:
        x, y, half = size[0] // 2, size[1] // 2, min(size) // 4
        picture.paste(spot, (x - half, y - half, x + half, y + half))
    picture.save(file, "png")
    return file.getvalue()


def words_in(pdf):
    text = " ".join(page.get_textpage().get_text_range() for page in pdf)
    return flat(text.replace("\N{ZERO WIDTH SPACE}", ""))
