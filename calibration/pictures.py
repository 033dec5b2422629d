"""Picture files, as upright arrays."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np
import pi_heif
from numpy.typing import NDArray
from PIL import ExifTags, Image, UnidentifiedImageError

from assistant.errors import BadInput, reading
from protocol.limits import MOST_MEGAPIXELS

Picture = NDArray[np.uint8]
"""Rows of blue, green and red bytes."""

FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "GIF", "BMP")
TOO_LARGE = f"the picture is larger than {MOST_MEGAPIXELS} megapixels"
TRANSPOSED = (5, 6, 7, 8)  # the EXIF orientations whose rows are stored as columns
FLIPS = {2: 1, 3: -1, 4: 0, 6: 1, 7: -1, 8: 0}  # and the axis, as OpenCV numbers them, that each then turns about
STRIP = 16  # rows

pi_heif.register_heif_opener()


def read_picture(path: Path) -> Picture:
    with reading(path):
        return decode_picture(path.read_bytes())


def decode_picture(data: bytes) -> Picture:
    """Pillow decodes, because OpenCV fills in a truncated file and complains on standard error."""
    with opened_picture(data) as image:
        return _upright(image)


@contextmanager
def opened_picture(data: bytes) -> Iterator[Image.Image]:
    """Not yet decoded, and with any transparency. What goes wrong within the block is put down to the file."""
    if not data:
        raise BadInput("the file is empty")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=FORMATS) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 1e6:
                raise BadInput(TOO_LARGE)
            yield image
    except UnidentifiedImageError as error:
        raise BadInput("not a JPEG, PNG, WebP or HEIC picture") from error
    except Image.DecompressionBombError as error:
        raise BadInput(TOO_LARGE) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise BadInput("the picture is damaged or cut short") from error


def encode_picture(picture: Picture, suffix: str = ".jpg") -> bytes:
    return cv2.imencode(suffix, picture)[1].tobytes()


def shrunk(picture: Picture, factor: float) -> Picture:
    """The picture at `factor` times its size, without aliasing. It is never enlarged."""
    height, width = picture.shape[:2]
    if factor >= 1:
        return picture
    size = max(1, round(width * factor)), max(1, round(height * factor))
    return as_picture(cv2.resize(picture, size, interpolation=cv2.INTER_AREA))


def as_picture(values: NDArray[np.generic]) -> Picture:
    """Levels from 0 to 255, of any type, as bytes."""
    if values.dtype == np.uint8:
        return np.asarray(values, np.uint8)
    return np.asarray(np.clip(np.asarray(values, np.float32) + 0.5, 0, 255), np.uint8)


def _upright(image: Image.Image) -> Picture:
    image.load()
    orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
    if image.mode.startswith("I"):  # 16-bit grey, which convert() would clip
        image = Image.fromarray(as_picture(np.asarray(image) / 257))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    picture = _pixels(image if image.mode == "RGB" else image.convert("RGB"))
    if orientation in TRANSPOSED:
        picture = as_picture(cv2.transpose(picture))
    return as_picture(cv2.flip(picture, FLIPS[orientation], picture)) if orientation in FLIPS else picture


def _pixels(image: Image.Image) -> Picture:
    """A strip at a time: Pillow hands over a whole image by way of two more copies of it."""
    picture = np.empty((image.height, image.width, 3), np.uint8)
    for top in range(0, image.height, STRIP):
        rows = picture[top : top + STRIP]
        strip = image.crop((0, top, image.width, top + len(rows))).tobytes("raw", "RGBX")
        cv2.cvtColor(np.frombuffer(strip, np.uint8).reshape(len(rows), -1, 4), cv2.COLOR_RGBA2BGR, rows)
    return picture
