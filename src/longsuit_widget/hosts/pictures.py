"""A person's own pictures, made small, upright and free of metadata."""

import math
import warnings
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from longsuit_widget.table.settings import Picture, Upload

if TYPE_CHECKING:
    from PIL.Image import Image

LARGEST_FILE = 40_000_000
LARGEST_STORED = 1_000_000
# The browser has shrunk a picture below both. A small file can unpack to gigabytes.
LARGEST_UPLOAD = 4_000_000
MOST_PIXELS = 2048 * 2048
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")


def prepare(source: bytes | str | PathLike[str], longest_side: int) -> Picture:
    # Most tables never see a picture, and each visitor's kernel would pay for the import.
    from PIL import Image, ImageOps

    if isinstance(source, Upload) and (
        len(source) > LARGEST_UPLOAD or _count_pixels(source) > MOST_PIXELS
    ):
        raise ValueError("That picture is too large. Choose a smaller one.")
    if isinstance(source, bytes):
        data, label = source, "That file"
    else:
        with Path(source).expanduser().open("rb") as file:
            data, label = file.read(LARGEST_FILE + 1), Path(source).name
    if len(data) > LARGEST_FILE:
        raise ValueError(f"{label} is over {LARGEST_FILE // 1_000_000} MB. Choose a smaller one.")
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as image:
            image.draft(None, (longest_side, longest_side))
            small = _in_eight_bits(ImageOps.exif_transpose(image)).convert("RGBA")
    except Image.DecompressionBombError:
        raise ValueError(f"{label} has too many pixels. Choose a smaller picture.") from None
    except Exception:  # a damaged file fails in whatever way its decoder happens to
        raise ValueError(f"{label} is not a picture that can be read: try JPEG or PNG.") from None
    small.info.clear()
    while True:
        small.thumbnail((longest_side, longest_side))
        encoded = BytesIO()
        small.save(encoded, "WEBP", quality=80, method=2)
        if encoded.tell() <= LARGEST_STORED:
            return Picture(encoded.getvalue())
        longest_side = max(small.size) * 2 // 3  # It is all fine detail, as few photographs are.


def _count_pixels(data: bytes) -> float:
    """From its header alone. 0 if it is no picture, which `prepare` then explains."""
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow's own, about many pixels
            return math.prod(Image.open(BytesIO(data), formats=_FORMATS).size)
    except Image.DecompressionBombError:
        return math.inf
    except Exception:
        return 0


def _in_eight_bits(image: "Image") -> "Image":
    """Pillow would clip sixteen-bit grey to white."""
    if not image.mode.startswith("I"):
        return image
    return image.convert("I").point(lambda level: level / 257).convert("L")
