"""Colors, outlines, words, dice and gems, for the rest of the drawing."""

import zlib
from collections.abc import Iterable, Sequence

import shapely

from rulekeeper.games.saga.model.dice import color
from rulekeeper.geometry.solids.shapes import Shape
from rulekeeper.scene.svg import INK, NOTHING, Point, Svg, join, label, placed, stroke, tag

PAPER, SOFT, BRASS = "#fbf1d8", "#b9ab92", "#ecd088"
LEGIBLE = 1.2
"""The size of the smallest words that must be read: 12 pixels at the least zoom."""
_DIE_COLORS = {"yellow": "#f5da55", "orange": "#f59a3c", "red": "#ee6352"}


def _run(corners: Iterable[Sequence[float]]) -> str:
    return "M" + " ".join(f"{round(x, 2):g} {round(y, 2):g}" for x, y in corners)


def outline(shape: Shape) -> str:
    """Any polygons and lines, as path data."""
    if isinstance(shape, shapely.Polygon):
        return "".join(_run(ring.coords[:-1]) + "Z" for ring in shapely.get_rings(shape))
    if isinstance(shape, shapely.LineString):
        return "" if shape.is_empty else _run(shape.coords)
    return "".join(map(outline, getattr(shape, "geoms", ())))


def filled(shape: Shape, **paint: str | float) -> Svg:
    return (
        NOTHING if shape.is_empty else tag("path", d=outline(shape), fill_rule="evenodd", **paint)
    )


def line(corners: Iterable[Sequence[float]], paint: str, width: float, dashes: str = "") -> Svg:
    """With a dark edge, to show on any ground."""
    path, pattern = _run(corners), dashes or None
    strokes = (
        stroke(path, INK, width * 1.8, opacity=0.7, stroke_dasharray=pattern),
        stroke(path, paint, width, stroke_dasharray=pattern),
    )
    return tag("g", *strokes, stroke_linecap="round", stroke_linejoin="round")


def transformed(matrix: Sequence[float], *art: Svg) -> Svg:
    return tag("g", *art, transform=f"matrix({' '.join(f'{value:.4f}' for value in matrix)})")


def clipped(shape: Shape, art: Svg) -> Svg:
    """The clip is named for its shape, so that pictures on one page cannot mix theirs up."""
    path = outline(shape)
    name = f"saga-clip-{zlib.crc32(path.encode()):x}"
    clip = tag("clipPath", tag("path", d=path, clip_rule="evenodd"), id=name)
    return join([clip, tag("g", art, clip_path=f"url(#{name})")])


def words(text: str, at: Point, size: float, fill: str = PAPER, anchor: str = "middle") -> Svg:
    """Plain words, for a ground of our own choosing."""
    written = tag(
        "text",
        text,
        y=7,
        font_size=20,
        font_weight=600,
        font_family="system-ui, sans-serif",
        text_anchor=anchor,
        fill=fill,
    )
    return placed(written, at, size / 20)


def fitted(text: str, size: float, width: float) -> float:
    """A size at which the words are no wider than that."""
    return min(size, width / max(1, len(text)) / 0.58)


def pill(text: str, at: Point, size: float, edge: str) -> Svg:
    width = max(1.5, len(text) * 0.58 + 0.9)
    frame = tag(
        "rect",
        x=-width / 2,
        y=-0.75,
        width=width,
        height=1.5,
        rx=0.75,
        fill=INK,
        fill_opacity=0.85,
        stroke=edge,
        stroke_width=0.1,
    )
    return placed(join([frame, words(text, (0, 0), 1, edge)]), at, size)


def die(name: str, at: Point, size: float, face: int | None = None) -> Svg:
    """Its initial, or its face with the initial in a corner: never its color alone."""
    paint, initial = _DIE_COLORS.get(color(name), PAPER), name[:1].upper()
    cube = tag("rect", x=-0.5, y=-0.5, width=1, height=1, rx=0.2, fill=paint)
    marks = [words(initial + "*" * name.endswith("*"), (0, 0), 0.68, INK)]
    if face is not None:
        marks = [
            words(str(face), (-0.03, -0.03), 0.72, INK),
            words(initial, (0.31, 0.3), 0.27, INK),
        ]
    return placed(join([tag("g", cube, stroke=INK, stroke_width=0.06), *marks]), at, size)


def gem(at: Point, size: float, fill: str) -> Svg:
    stone = tag("path", d="M-.27-.42H.27L.5-.12 0 .5-.5-.12Z", fill=fill)
    facets = stroke("M-.5-.12H.5M-.2-.12 0 .5.2-.12", "#fff", 0.05, opacity=0.55)
    return placed(join([tag("g", stone, stroke=INK, stroke_width=0.08), facets]), at, size)


def caption(text: str, at: Point, size: float, fill: str = PAPER, opacity: float = 0.9) -> Svg:
    return tag("g", label(text, at, size, fill), opacity=opacity)
