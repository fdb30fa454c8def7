"""The dungeon's colors, and paths over its squares and edges."""

from collections.abc import Iterable

from rulekeeper.geometry.squares import Edge, Square
from rulekeeper.scene.svg import Box, Point, Svg, placed, tag

BLACK = "#060505"
STONE, STONE_LIGHT, STONE_DARK = "#8d8676", "#b9b19d", "#4b463e"
WOOD, WOOD_DARK, IRON, GOLD = "#9a6232", "#5c371b", "#59606a", "#f2c95c"
SECRET = "#d79bff"
"""The color of whatever only the GM can see."""

_TURNS = {(0, -1): 0, (1, 0): 90, (0, 1): 180, (-1, 0): 270}


def paint(name: str) -> str:
    return f"url(#crawl-{name})"


def center(square: Square) -> Point:
    return square[0] + 0.5, square[1] + 0.5


def area(rects: Iterable[Box]) -> str:
    """Path data that covers these rectangles."""
    return "".join(f"M{x} {y}h{w}v{h}h{-w}z" for x, y, w, h in rects)


def sides(edges: Iterable[Edge]) -> str:
    """Path data along these edges."""
    return "".join(
        f"M{max(a[0], b[0])} {max(a[1], b[1])}{'h' if a[0] == b[0] else 'v'}1" for a, b in edges
    )


def rim(squares: Iterable[Square]) -> list[Edge]:
    """(inside, outside) of every edge round these squares."""
    inside = dict.fromkeys(squares)
    around = (((x, y), (x + dx, y + dy)) for x, y in inside for dx, dy in _TURNS)
    return [(a, b) for a, b in around if b not in inside]


def midpoint(between: Edge) -> Point:
    (ax, ay), (bx, by) = between
    return (ax + bx + 1) / 2, (ay + by + 1) / 2


def on_edge(art: Svg, between: Edge) -> Svg:
    """Art that lies along the x axis, set on an edge with the second square above it."""
    (ax, ay), (bx, by) = between
    return placed(art, midpoint(between), turn=_TURNS[bx - ax, by - ay])


def fill(d: str, color: str, opacity: float | None = None) -> Svg:
    return tag("path", d=d, fill=color, opacity=opacity)
