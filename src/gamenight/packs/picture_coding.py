"""Decoding an owner's picture and encoding it afresh. Only this file needs Pillow."""

import io
import math
import threading
import warnings
from contextlib import nullcontext, suppress

import pillow_heif
from PIL import ExifTags, Image, ImageCms, UnidentifiedImageError

from gamenight.common.errors import GamenightError
from gamenight.common.files import MEGABYTE

Box = tuple[float, float, float, float]  # left, top, right and bottom, from 0 to 1
WHOLE: Box = (0, 0, 1, 1)

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "HEIF")
_DRAWN_FORMATS = ("PNG", "GIF")  # which may hold line art, that JPEG would blur
_MOST_LOSSLESS_BYTES = MEGABYTE
_MANY_PIXELS = 13_000_000
_ONE_LARGE_PICTURE = threading.Lock()  # it can take 400 MB to decode
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
# Pillow warns of damaged metadata, which is dropped, and of sizes that are refused here.
warnings.filterwarnings("ignore", module=r"PIL\.")


def recoded(
    content: bytes, source: str, longest: int, megapixels: int, box: Box = WHOLE, turns: int = 0
) -> bytes:
    """The picture as a JPEG or a PNG in sRGB, upright, and with nothing in it but its pixels."""
    too_large = GamenightError(
        f"{source}: over the limit of {megapixels} megapixels for a picture. Scale it down."
    )
    try:
        with Image.open(io.BytesIO(content), formats=_FORMATS) as image:
            if image.width * image.height > megapixels * 1_000_000:
                raise too_large
            return _encoded(_pixels(image, longest, box, turns), image.format in _DRAWN_FORMATS)
    except GamenightError:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large from None
    except UnidentifiedImageError:
        raise GamenightError(
            f"{source}: not a picture that can be read. Use a JPEG, PNG, WebP, GIF or HEIC file."
        ) from None
    except Exception:  # each of Pillow's decoders has errors of its own
        raise GamenightError(
            f"{source}: this picture is damaged or cut short. Save or copy it again."
        ) from None


def _pixels(image: Image.Image, longest: int, box: Box, turns: int) -> Image.Image:
    """The part that is wanted, scaled down, in RGB or RGBA."""
    # Whichever way up it is, the part that is kept is no shorter than this.
    across, down = box[2] - box[0], box[3] - box[1]
    width, height = image.size
    kept = min(max(width * across, height * down), max(width * down, height * across))
    scale = min(1, longest / kept)
    image.draft(None, (math.ceil(width * scale), math.ceil(height * scale)))
    with _ONE_LARGE_PICTURE if width * height > _MANY_PIXELS else nullcontext():
        image.load()
        profile, flip = image.info.get("icc_profile"), _flip_for(image)
        steps = ([] if flip is None else [flip]) + [Image.Transpose.ROTATE_270] * turns
        small = _scaled(_in_a_plain_mode(image), longest, _before(steps, box))
        image.close()
    for step in steps:
        small = small.transpose(step)
    return _in_srgb(small, profile)


def _flip_for(image: Image.Image) -> Image.Transpose | None:
    """What turns the picture upright. Damaged metadata does not spoil a good picture."""
    with suppress(Exception):
        return _UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    return None


def _before(steps: list[Image.Transpose], box: Box) -> Box:
    """Where a box was before the picture was turned. Turning last spares a full-size copy."""
    left, top, right, bottom = box
    flips = Image.Transpose
    for step in reversed(steps):
        if step in (flips.FLIP_LEFT_RIGHT, flips.ROTATE_180, flips.ROTATE_270, flips.TRANSVERSE):
            left, right = 1 - right, 1 - left
        if step in (flips.FLIP_TOP_BOTTOM, flips.ROTATE_180, flips.ROTATE_90, flips.TRANSVERSE):
            top, bottom = 1 - bottom, 1 - top
        if step in (flips.TRANSPOSE, flips.TRANSVERSE, flips.ROTATE_90, flips.ROTATE_270):
            left, top, right, bottom = top, left, bottom, right
    return left, top, right, bottom


def _in_a_plain_mode(image: Image.Image) -> Image.Image:
    """The picture with 8 bits to a channel and no palette, so that it can be scaled smoothly."""
    if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip to white
        return image.point(lambda value: value / 257).convert("L")
    if image.has_transparency_data:
        return image if image.mode == "RGBA" else image.convert("RGBA")
    if image.mode in ("RGB", "L", "CMYK"):
        return image
    return image.convert("L" if image.mode == "1" else "RGB")


def _scaled(image: Image.Image, longest: int, box: Box) -> Image.Image:
    width, height = image.size
    left, top = min(round(box[0] * width), width - 1), min(round(box[1] * height), height - 1)
    right, bottom = max(round(box[2] * width), left + 1), max(round(box[3] * height), top + 1)
    scale = min(1, longest / max(right - left, bottom - top))
    size = max(1, round((right - left) * scale)), max(1, round((bottom - top) * scale))
    return image.resize(size, Image.Resampling.LANCZOS, (left, top, right, bottom), reducing_gap=2)


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """The picture in the colours that are assumed of a file with no profile."""
    alpha = image.getchannel("A") if image.mode == "RGBA" else None
    colours = image.convert("RGB") if alpha else image
    if profile:
        with suppress(ImageCms.PyCMSError):  # a profile that is damaged, or is for other channels
            own, srgb = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            colours = ImageCms.profileToProfile(colours, own, srgb, outputMode="RGB") or colours
    colours = colours.convert("RGB")
    if alpha and alpha.getextrema() != (255, 255):
        colours.putalpha(alpha)
    colours.info = {}  # from which Pillow would copy a comment or a profile
    return colours


def _encoded(image: Image.Image, may_be_drawn: bool) -> bytes:
    if image.mode == "RGBA" or may_be_drawn:
        png = io.BytesIO()
        image.save(png, "PNG", compress_level=4)
        if image.mode == "RGBA" or png.tell() <= _MOST_LOSSLESS_BYTES:
            return png.getvalue()
    jpeg = io.BytesIO()
    image.save(jpeg, "JPEG", quality=86, subsampling="4:4:4")  # which keeps small print sharp
    return jpeg.getvalue()
