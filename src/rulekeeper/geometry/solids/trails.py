"""Lines to draw for a move. They decide nothing."""

import heapq
import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

import shapely

from rulekeeper.geometry.solids.shapes import HAIR, Point, Shape, merged, nearest, parts, sealed

_BERTHS = (0.8, 0.15)
"""The shares of its radius by which a base is drawn clear of things: if it can be, and at least."""
_COARSENESS = 0.1


class Trails:
    """Short ways about a shape that keep clear of its edges and of some blocks."""

    def __init__(self, shape: Shape, blocks: Sequence[Shape], radius: float) -> None:
        # The search grows with the square of the corners, so curves are made coarse.
        ground = (sealed(shape) - merged(blocks)).simplify(radius * _COARSENESS)
        self._regions = [
            part.simplify(radius * _COARSENESS)
            for berth in _BERTHS
            for part in parts(ground.buffer(-radius * berth, join_style="bevel"))
        ]
        self._sights = [sealed(region) for region in self._regions]
        shapely.prepare(self._sights)
        self._radius = radius
        self.between = lru_cache(maxsize=512)(self._between)

    def _between(self, start: Point, end: Point) -> tuple[Point, ...]:
        ends = shapely.points([start, end])
        for region, sight in zip(self._regions, self._sights, strict=True):
            if shapely.dwithin(sight, ends, self._radius).all():
                if sight.covers(shapely.linestrings([start, end])):
                    break
                corners = _shortest(region, sight, nearest(region, start), nearest(region, end))
                return (*((round(x, 3), round(y, 3)) for x, y in corners), end)
        return (end,)


def _jutting(region: Shape) -> Iterator[Point]:
    """The corners that point into a region: no shortest line bends at any other."""
    for ring in shapely.get_rings(shapely.orient_polygons(region)):
        points = [(x, y) for x, y in ring.coords[:-1]]
        for index, (x, y) in enumerate(points):
            (ax, ay), (bx, by) = points[index - 1], points[(index + 1) % len(points)]
            if (x - ax) * (by - y) < (y - ay) * (bx - x):
                yield x, y


def _shortest(region: Shape, sight: Shape, start: Point, end: Point) -> tuple[Point, ...]:
    """The corners on the shortest line within a region."""
    waiting = {*_jutting(region), end}
    queue: list[tuple[float, float, tuple[Point, ...]]] = [(0, 0, (start,))]
    while queue:
        _, gone, way = heapq.heappop(queue)
        here = way[-1]
        if math.dist(here, end) < HAIR:
            return way[1:-1]
        if len(way) > 1 and here not in waiting:
            continue
        waiting.discard(here)
        others = sorted(waiting)
        lines = shapely.linestrings([[here, other] for other in others])
        for other, clear in zip(others, shapely.covers(sight, lines), strict=True):
            if clear:
                far = gone + math.dist(here, other)
                heapq.heappush(queue, (far + math.dist(other, end), far, (*way, other)))
    return ()
