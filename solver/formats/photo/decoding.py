"""From a picture's bytes to upright pixels. Of its metadata only the rotation is read."""

import io
import warnings
from collections.abc import Callable

import numpy as np
from PIL import Image, ImageOps
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile

from ..errors import FormatError
from ..files import picture_kind
from ..limits import MAX_PICTURE_BYTES, MAX_PICTURE_PIXELS
from .lattice import Array

SIZE = 1000
"""The longer side of a picture as it is read."""

# Not Image.open, whose own limit on pixels is lower than ours, and is shared by the whole program.
_READERS: dict[str, Callable[[io.BytesIO], Image.Image]] = {
    "JPEG": JpegImageFile,
    "PNG": PngImageFile,
    "WebP": WebPImageFile,
}


def decoded(data: bytes) -> Array:
    """The picture as RGB, scaled to `SIZE`."""
    if not (kind := picture_kind(data)):
        raise FormatError("it is not a JPEG, PNG, WebP or HEIC picture")
    if len(data) > MAX_PICTURE_BYTES:
        raise FormatError(f"the picture is too large: the limit is {MAX_PICTURE_BYTES:,} bytes")
    try:
        with warnings.catch_warnings(action="ignore"):
            return np.array(_scaled(_opened(kind, data)))
    except FormatError:
        raise
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
        raise FormatError(f"the {kind} picture is damaged or cut short ({error})".strip()) from None


def as_jpeg(image: Array) -> bytes:
    """Pixels as a file, with nothing else in it."""
    file = io.BytesIO()
    Image.fromarray(image).save(file, "JPEG", quality=92, subsampling=0)
    return file.getvalue()


def _opened(kind: str, data: bytes) -> Image.Image:
    if kind == "HEIC":
        import pillow_heif

        heif = pillow_heif.open_heif(data)
        _check_size(*heif.size)
        # The decoder has turned it already.
        return Image.frombuffer(heif.mode, heif.size, heif.data, "raw", heif.mode, heif.stride, 1)
    image = _READERS[kind](io.BytesIO(data))
    _check_size(*image.size)
    image.draft("RGB", (SIZE, SIZE))
    image.load()
    try:
        ImageOps.exif_transpose(image, in_place=True)
    except Exception:  # Pillow raises many kinds for odd metadata, and the pixels are good.
        return image
    return image


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PICTURE_PIXELS:
        raise FormatError(
            f"the picture is too large: it has {width} by {height} pixels, and the limit is "
            f"{MAX_PICTURE_PIXELS:,}"
        )


def _scaled(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        image = image.point(lambda value: value / 256)
    if image.mode != "RGB":
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    width, height = (max(1, round(side * SIZE / max(image.size))) for side in image.size)
    image = image.resize((width, height), Image.Resampling.BICUBIC, reducing_gap=3)
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image if image.mode == "RGBA" else None)
    return paper
