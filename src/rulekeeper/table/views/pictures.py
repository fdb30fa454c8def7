"""A scenario's picture under the board, cut into the pieces that a viewer may see."""

import secrets
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from msgspec.structs import replace

from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.files.forms import read_form
from rulekeeper.files.pictures import PictureForm, as_webp, from_data_uri, unpacked
from rulekeeper.memo import memo
from rulekeeper.scene.parts import Scene
from rulekeeper.scene.svg import Box, Point, Svg, join, tag
from rulekeeper.table.errors import NotFoundError

if TYPE_CHECKING:
    from PIL.Image import Image


_pieces: "WeakValueDictionary[str, _Piece]" = WeakValueDictionary()


class _Picture:
    def __init__(self, form: PictureForm) -> None:
        self.form = form
        self._cut: dict[tuple[Box, ...], _Piece] = {}

    @cached_property
    def pixels(self) -> "Image":
        return unpacked(from_data_uri(self.form.image))

    def piece(self, window: tuple[Box, ...]) -> "_Piece":
        return self._cut.get(window) or self._cut.setdefault(window, _Piece(self, window))


class _Piece:
    def __init__(self, picture: _Picture, window: tuple[Box, ...]) -> None:
        self._picture = picture
        left, top, width, height = picture.form.rect
        boxes = [
            (max(x, left), max(y, top), min(x + w, left + width), min(y + h, top + height))
            for x, y, w, h in window
        ]
        self._parts = [box for box in boxes if box[0] < box[2] and box[1] < box[3]]
        self.art = Svg()
        if self._parts:
            x1, y1, x2, y2 = zip(*self._parts, strict=True)
            self._around = x, y, right, bottom = min(x1), min(y1), max(x2), max(y2)
            _pieces[key := secrets.token_urlsafe(18)] = self
            place = {"x": x, "y": y, "width": right - x, "height": bottom - y}
            self.art = tag("image", href=f"/pictures/{key}", preserveAspectRatio="none", **place)

    @cached_property
    def content(self) -> bytes:
        from PIL import Image

        x, y, right, bottom = self._in_pixels(self._around)
        cut = Image.new("RGBA", (max(1, right - x), max(1, bottom - y)))
        for part in map(self._in_pixels, self._parts):
            cut.paste(self._picture.pixels.crop(part), (part[0] - x, part[1] - y))
        return as_webp(cut)

    def _in_pixels(self, box: Box) -> tuple[int, int, int, int]:
        left, top, width, height = self._picture.form.rect
        across, down = self._picture.pixels.width / width, self._picture.pixels.height / height
        x1, x2 = (round((x - left) * across) for x in box[::2])
        y1, y2 = (round((y - top) * down) for y in box[1::2])
        return x1, y1, x2, y2


@memo(8)
def _picture(image: str, rect: Box) -> _Picture:
    return _Picture(read_form(PictureForm, {"image": image, "rect": rect}))


def with_picture(scene: Scene, picture: Mapping[str, Any] | None, origin: Point) -> Scene:
    if not picture:
        return scene
    try:
        x, y, width, height = picture["rect"]
        found = _picture(picture["image"], (x - origin[0], y - origin[1], width, height))
    except (BadInputError, KeyError, TypeError, ValueError):
        # A saved game's scenario is not checked again, and plays as well without its picture.
        return scene
    windows = [(found.form.rect,)] if scene.picture_windows is None else scene.picture_windows
    layers = list(scene.layers)
    art = join(found.piece(tuple(w)).art for w in windows)
    if scene.picture_matrix:
        art = tag("g", art, transform=f"matrix({' '.join(f'{n:g}' for n in scene.picture_matrix)})")
    layers.insert(scene.under_picture, art)
    return replace(scene, layers=layers)


def piece_content(key: str) -> bytes:
    if (found := _pieces.get(key)) is None:
        raise NotFoundError("There is no such picture.")
    return found.content
