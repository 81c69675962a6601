"""Pictures, and packs that have them, made for tests."""

import io
import zipfile

import tomlkit
from PIL import Image

from gamenight.plugins.games import find_game

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


def saved(image, format="JPEG", **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def plain(colour=RED, size=(40, 60), format="JPEG", **options):
    return saved(Image.new("RGB", size, colour), format, **options)


def opened(content):
    return Image.open(io.BytesIO(content))


def colour_of(content, across=0.5, down=0.5):
    """The colour at a point, with each channel either off or full."""
    image = opened(content).convert("RGB")
    pixel = image.getpixel((int(image.width * across), int(image.height * down)))
    return tuple(255 * (channel > 127) for channel in pixel)


def pack_showing(*names):
    """A pack for Preppers, whose first scenarios name these pictures."""
    pack = tomlkit.parse(find_game("preppers").shipped_pack_text())
    for scenario, name in zip(pack["scenarios"], names, strict=False):
        scenario["image"] = name
    return tomlkit.dumps(pack)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()
