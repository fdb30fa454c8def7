"""What prisms hide."""

import math
from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import NamedTuple, TypeAlias

from rulekeeper.geometry.solids.layout import Layout
from rulekeeper.geometry.solids.shapes import HAIR, Point, Point3, cuts, edges

_NEAREST = 1e-9
_Line: TypeAlias = tuple[float, float, float, float]
"""An edge as the eye sees it on the target: from, to, height at 0, and gradient."""


class Sighting(NamedTuple):
    share: float
    """How much of the target shows, by area."""
    skyline: tuple[Point, ...]
    """The top of what hides it: across from its middle, and up from its foot."""


def first_in_the_way(layout: Layout, start: Point3, end: Point3) -> int | None:
    """The nearest prism that a line meets. A graze counts."""
    met = []
    for index in layout.prisms_in_box((start[0], end[0]), (start[1], end[1])):
        prism = layout.prisms[index]
        shares = list(cuts(prism.outline, start[:2], end[:2]))
        shares += [t for t, at in ((0, start), (1, end)) if layout.covers(index, at[:2])]
        met += [
            (t, index) for t in shares if start[2] + (end[2] - start[2]) * t <= prism.height + 1e-9
        ]
    return min(met)[1] if met else None


def sighting(layout: Layout, eye: Point3, foot: Point3, width: float, height: float) -> Sighting:
    """How an upright rectangle that faces the eye looks from it. Exact.

    Prisms rise from the table, so each hides everything below its edges as they are projected
    on the rectangle. What shows is the part above the upper envelope of those lines.
    """
    half = width / 2
    lines = []
    for line in _projected_edges(layout, eye, foot, half):
        left, right, middle, gradient = line
        low, high = sorted((middle + gradient * left, middle + gradient * right))
        if low >= height and right - left >= width - _NEAREST:
            return Sighting(0.0, ((-half, height), (half, height)))
        if high > 0:
            lines.append(line)
    skyline: list[Point] = []
    ends = sorted({-half, half, *(end for line in lines for end in line[:2])})
    for left, right in pairwise(ends):
        here = [line[2:] for line in lines if line[0] <= left and line[1] >= right]
        skyline += _envelope(here, left, right, height)
    hidden = sum((b[0] - a[0]) * (a[1] + b[1]) / 2 for a, b in pairwise(skyline))
    return Sighting(min(1.0, max(0.0, 1 - hidden / (width * height))), tuple(skyline))


def _projected_edges(layout: Layout, eye: Point3, foot: Point3, half: float) -> Iterator[_Line]:
    (x, y, z), distance = eye, math.dist(eye[:2], foot[:2])
    if distance < _NEAREST:
        return
    dx, dy = (foot[0] - x) / distance, (foot[1] - y) / distance
    xs, ys = (x, foot[0] - half, foot[0] + half), (y, foot[1] - half, foot[1] + half)
    for index in layout.prisms_in_box(xs, ys):
        outline, top, _ = layout.prisms[index]
        if top <= min(z, foot[2]):
            continue
        # Most prisms in the box lie well to one side of the line.
        left, high, right, low = layout.boxes[index]
        aside = ((high + low) / 2 - y) * dx - ((left + right) / 2 - x) * dy
        if abs(aside) > half + ((low - high) * abs(dx) + (right - left) * abs(dy)) / 2 + HAIR:
            continue
        # Seen from above, a prism hides nothing unless it stands close enough to the target.
        ahead = ((left + right) / 2 - x) * dx + ((high + low) / 2 - y) * dy
        farthest = ahead + ((right - left) * abs(dx) + (low - high) * abs(dy)) / 2 + HAIR
        if top < z and (z - foot[2]) * farthest < (z - top) * distance:
            continue
        # Each corner as its share of the way to the target, and its offset to the side.
        seen = [
            (((px - x) * dx + (py - y) * dy) / distance, (py - y) * dx - (px - x) * dy)
            for px, py in outline
        ]
        for a, b in edges(tuple(seen)):
            if (a[1] > half * a[0] and b[1] > half * b[0]) or (
                a[1] < -half * a[0] and b[1] < -half * b[0]
            ):
                continue
            if clipped := _within_view(a, b, half):
                (u0, z0), (u1, z1) = sorted(
                    (side / depth, z - foot[2] + (top - z) / depth) for depth, side in clipped
                )
                if u1 - u0 > _NEAREST:
                    gradient = (z1 - z0) / (u1 - u0)
                    yield max(u0, -half), min(u1, half), z0 - gradient * u0, gradient


def _within_view(a: Point, b: Point, half: float) -> tuple[Point, Point] | None:
    """The part of an edge inside the triangle from the eye to the target's two sides."""
    first, last = 0.0, 1.0
    for at_a, at_b in (
        (half * a[0] - a[1], half * b[0] - b[1]),
        (half * a[0] + a[1], half * b[0] + b[1]),
        (1 - a[0], 1 - b[0]),
        (a[0] - _NEAREST, b[0] - _NEAREST),
    ):
        if at_a < 0 and at_b < 0:
            return None
        if at_a < 0:
            first = max(first, at_a / (at_a - at_b))
        elif at_b < 0:
            last = min(last, at_a / (at_a - at_b))
    if first >= last:
        return None
    depth, side = b[0] - a[0], b[1] - a[1]
    return (a[0] + depth * first, a[1] + side * first), (a[0] + depth * last, a[1] + side * last)


def _envelope(lines: list[Point], left: float, right: float, height: float) -> list[Point]:
    """The highest of some lines, kept between 0 and `height`, at each place where it bends."""
    if lines:
        # One that is under another at both ends is under it all the way.
        c, k = max(lines, key=lambda line: line[0] + line[1] * (left + right) / 2)
        over = [(a, m) for a, m in lines if a - c > min((k - m) * left, (k - m) * right)]
        lines = [(c, k), *over]
    bends = {left, right}
    for (a, m), (b, n) in combinations([*lines, (0.0, 0.0), (height, 0.0)], 2):
        if m != n and left < (u := (b - a) / (m - n)) < right:
            bends.add(u)
    return [(u, min(height, max([0.0, *(a + m * u for a, m in lines)]))) for u in sorted(bends)]
