"""Pictures under a board: PNG, JPEG or WebP, carried in a scenario as a data URI."""

import base64
import io
import math
import re
import struct
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field, field_validator

from rulekeeper.engine.mistakes import BadInputError, Mistake
from rulekeeper.files.documents import Source
from rulekeeper.files.folders import MOST_PICTURE_FILE_BYTES, ONLY_FILES_NAME_FILES
from rulekeeper.files.forms import Form, key_like, value_under
from rulekeeper.files.toml_writer import as_toml
from rulekeeper.memo import memo

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PICTURE_BYTES = 20_000_000
MOST_PIXELS = 64_000_000
"""These two are for a picture that a scenario carries. A file may be larger, since it is shrunk."""

MOST_FILE_PIXELS = 270_000_000
_KEPT_AS_IS = 1_500_000
_LONGEST_SIDE = 4096
_Coordinate = Annotated[float, Field(ge=-100_000, le=100_000)]
_Length = Annotated[float, Field(ge=0.01, le=100_000)]
_STRIP = 64
_ORIENTATION = 0x0112
_PLAIN_CHUNKS = b"IHDR PLTE IDAT IEND tRNS gAMA cHRM sRGB iCCP pHYs sBIT bKGD".split()
_PLAIN_SEGMENTS = (b"JFIF\0", b"Adobe", b"ICC_PROFILE")
_DATA_URI = re.compile(r"data:image/(?:png|jpe?g|webp);base64,", re.IGNORECASE)


class PictureForm(Form):
    """An image under the board."""

    image: str = Field(description="A PNG, JPEG or WebP file in the scenario's folder.")
    rect: tuple[_Coordinate, _Coordinate, _Length, _Length] = Field(
        description="x, y, width and height, in the board's units."
    )

    @field_validator("image")
    @classmethod
    def _readable(cls, image: str) -> str:
        if not image.startswith("data:"):
            raise ValueError(ONLY_FILES_NAME_FILES)
        size_of(from_data_uri(image), MOST_PIXELS)
        return image

    def carried(self) -> dict[str, Any]:
        """As a game keeps it. Only here is it unpacked, which a ruling has no need of."""
        try:
            return {"image": _cleaned(self.image), "rect": list(self.rect)}
        except BadInputError as error:
            raise BadInputError(Mistake(("picture", "image"), str(error))) from None


def is_picture(content: bytes) -> bool:
    return content.startswith((b"\x89PNG", b"\xff\xd8\xff")) or content[8:12] == b"WEBP"


def from_base64(text: str) -> bytes:
    try:
        return base64.b64decode("".join(text.split()) + "==")
    except ValueError:
        raise BadInputError("the picture is damaged: it is not valid base64") from None


def from_data_uri(uri: str) -> bytes:
    if not (start := _DATA_URI.match(uri)):
        raise BadInputError("a picture must be PNG, JPEG or WebP, as data:image/png;base64,...")
    if len(uri) > MOST_PICTURE_BYTES * 4 // 3 + 100:
        raise BadInputError(f"too large: a picture's limit is {MOST_PICTURE_BYTES // 10**6} MB")
    return from_base64(uri[start.end() :])


def size_of(content: bytes, most: int = MOST_FILE_PIXELS) -> tuple[int, int]:
    """Checks a picture by its header, without unpacking it."""
    with _opened(content, most) as image:
        return image.size


def as_data_uri(content: bytes) -> str:
    """A large picture is shrunk, since it travels with every record of a game."""
    if len(content) > MOST_PICTURE_FILE_BYTES:
        most = MOST_PICTURE_FILE_BYTES // 10**6
        raise BadInputError(f"too large: a picture's limit is {most} MB")
    is_small = len(content) <= _KEPT_AS_IS and max(size_of(content)) <= _LONGEST_SIDE
    return _uri(_pixels_only(content) if is_small else as_webp(unpacked(content)))


def without_metadata(source: Source) -> Source:
    """A scenario whose picture says nothing of where, when or by whom it was taken."""
    data = with_clean_picture(source.data)
    if data is source.data:
        return source
    old, new = _image_in(source.data), _image_in(data)
    text = source.text.replace(old, new) if new and old in source.text else as_toml(data)
    return replace(source, text=text, data=data)


def with_clean_picture(document: dict[str, Any]) -> dict[str, Any]:
    """For what is already stored, so a damaged picture is dropped and the rest still opens."""
    key, old = key_like(document, "picture"), _image_in(document)
    if not old.startswith("data:"):
        return document
    try:
        new = _cleaned(old)
    except BadInputError:
        return {name: value for name, value in document.items() if name != key}
    picture = document[key]
    return document if new == old else document | {key: picture | {key_like(picture, "image"): new}}


def _image_in(document: Mapping[str, Any]) -> str:
    picture = value_under(document, "picture")
    return str(value_under(picture, "image", "")) if isinstance(picture, dict) else ""


@memo(8)
def _cleaned(uri: str) -> str:
    size_of(content := from_data_uri(uri), MOST_PIXELS)
    plain = _pixels_only(content)
    return uri if plain is content else _uri(plain)


def _uri(content: bytes) -> str:
    return f"data:image/{_kind(content)};base64,{base64.b64encode(content).decode()}"


def _kind(content: bytes) -> str:
    return {b"\x89": "png", b"\xff": "jpeg"}.get(content[:1], "webp")


def _pixels_only(content: bytes) -> bytes:
    """The same bytes if they hold nothing else. Unpacking shows whether they are whole."""
    pixels = unpacked(content)
    if _is_plain(content):
        return content
    return as_webp(pixels, lossless=_kind(content) == "png" and len(content) <= _KEPT_AS_IS)


def _is_plain(content: bytes) -> bool:
    """By an allow-list: a camera's place and name may be in EXIF, XMP, a comment or a trailer."""
    if _kind(content) == "jpeg":
        with _opened(content) as image:
            segments = [data for _, data in getattr(image, "applist", ())]
        is_alone = content.find(b"\xff\xd9") == len(content) - 2
        return is_alone and all(data.startswith(_PLAIN_SEGMENTS) for data in segments)
    is_png = _kind(content) == "png"
    at = 8 if is_png else 12
    while at + 8 <= len(content):
        if is_png:
            length, name = struct.unpack_from(">I4s", content, at)
            at += length + 12
        else:
            name, length = struct.unpack_from("<4sI", content, at)
            at += length + length % 2 + 8
        if name not in (_PLAIN_CHUNKS if is_png else (b"VP8 ", b"VP8L", b"VP8X", b"ALPH", b"ICCP")):
            return False
    return at == len(content)


def unpacked(content: bytes) -> "Image":
    """Upright, no larger than a screen needs, and with nothing but its pixels."""
    from PIL import Image, ImageOps

    with _opened(content) as image:
        image.draft(None, (_LONGEST_SIDE, _LONGEST_SIDE))
        image.load()
        (width, height), exif = image.size, image.getexif()
        by = max(1, round(max(width, height) / _LONGEST_SIDE))
        small = Image.new("RGBA", (math.ceil(width / by), math.ceil(height / by)))
        # Strip by strip, so that a huge picture is in memory only once.
        for top in range(0, height, _STRIP * by):
            strip = image.crop((0, top, width, min(height, top + _STRIP * by)))
            small.paste(_in_color(strip).reduce(by), (0, top // by))
        small.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        small.getexif()[_ORIENTATION] = exif.get(_ORIENTATION, 1)
        ImageOps.exif_transpose(small, in_place=True)
    return small


def _in_color(image: "Image") -> "Image":
    if not image.mode.startswith("I"):
        return image.convert("RGBA")
    # Pillow clips 16-bit grey to white where it should scale it.
    deep, clear = image.convert("I"), image.info.get("transparency")
    deep.info.clear()
    color = deep.point(lambda value: value * (1 / 257)).convert("L").convert("RGBA")
    if clear is not None:
        color.putalpha(deep.point([255 * (value != clear) for value in range(65536)], "L"))
    return color


def shades(image: "Image", size: tuple[int, int]) -> bytes:
    """How light each cell of a grid over it is, row by row. A clear ground counts as black."""
    from PIL import Image, ImageChops

    cells = image.resize(size, Image.Resampling.BOX)
    return ImageChops.multiply(cells.convert("L"), cells.getchannel("A")).tobytes()


def as_webp(image: "Image", lossless: bool = False) -> bytes:
    packed = io.BytesIO()
    image.save(packed, "WEBP", quality=82, method=2, lossless=lossless)
    return packed.getvalue()


@contextmanager
def _opened(content: bytes, most: int = MOST_FILE_PIXELS) -> Iterator["Image"]:
    # Imported here because most scenarios have no picture.
    from PIL import Image, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

    # `Image.open` has a limit of its own, which a large battle map passes.
    readers: dict[str, Callable[[io.BytesIO], Image.Image]] = {
        "png": PngImagePlugin.PngImageFile,
        "jpeg": JpegImagePlugin.JpegImageFile,
        "webp": WebPImagePlugin.WebPImageFile,
    }
    too_many = BadInputError(f"the picture is too large: the limit is {most // 10**6} megapixels")
    if not is_picture(content):
        raise BadInputError("a picture must be PNG, JPEG or WebP")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = readers[_kind(content)](io.BytesIO(content))
        with image:
            if image.width * image.height > most:
                raise too_many
            yield image
    except BadInputError:
        raise
    except (Image.DecompressionBombError, MemoryError):
        raise too_many from None
    except (OSError, ValueError, SyntaxError, EOFError, struct.error):
        raise BadInputError("the picture is damaged or cut short") from None
