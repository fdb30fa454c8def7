"""SVG as text. Everything but an `Svg` is escaped, so users' words stay words."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]
Box: TypeAlias = tuple[float, float, float, float]
"""x, y, width, height."""

INK = "#17130f"
"""The color of outlines."""
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Svg(str):
    """Markup that is safe to draw. Wrap only constants in it by hand."""

    __slots__ = ()


NOTHING = Svg()


def number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")


def _escaped(value: object) -> str:
    return number(value) if isinstance(value, float) else escape(_NOT_XML.sub("", str(value)))


def join(parts: Iterable[str]) -> Svg:
    return Svg("".join(part if isinstance(part, Svg) else _escaped(part) for part in parts))


def tag(name: str, /, *children: str, **attributes: str | float | None) -> Svg:
    """`stroke_width=2` is `stroke-width="2"`, and `class_` is `class`. None leaves one out.

    The page's security policy forbids `style`: use presentation attributes.
    """
    listed = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_escaped(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Svg(f"<{name}{listed}>{join(children)}</{name}>" if children else f"<{name}{listed}/>")


def points(corners: Iterable[Sequence[float]]) -> str:
    return " ".join(f"{number(corner[0])},{number(corner[1])}" for corner in corners)


def stroke(path: str, color: str, width: float, **more: str | float | None) -> Svg:
    if not path:
        return NOTHING
    return tag("path", d=path, fill="none", stroke=color, stroke_width=width, **more)


def pattern(name: str, size: float, *art: Svg) -> Svg:
    """A square tile to fill with, as `url(#name)`."""
    return tag("pattern", *art, id=name, width=size, height=size, patternUnits="userSpaceOnUse")


def placed(art: Svg, at: Sequence[float], scale: float = 1, turn: float = 0) -> Svg:
    transform = f"translate({points([at])}) rotate({number(turn)}) scale({scale:.5g})"
    return tag("g", art, transform=transform)


def label(words: str, at: Sequence[float], size: float, color: str = "#fff8e7") -> Svg:
    """Centered words with a dark edge, readable on any ground."""
    # Drawn large and scaled down: browsers round tiny font sizes badly.
    text = tag(
        "text",
        words,
        y=7,
        font_size=20,
        font_weight=700,
        font_family="system-ui, sans-serif",
        text_anchor="middle",
        fill=color,
        stroke=INK,
        stroke_width=4,
        stroke_linejoin="round",
        paint_order="stroke",
    )
    return placed(text, at, size / 20)


def picture(box: Box, *art: Svg) -> Svg:
    """A whole SVG document."""
    view = " ".join(map(number, box))
    return tag("svg", *art, xmlns="http://www.w3.org/2000/svg", viewBox=view)
