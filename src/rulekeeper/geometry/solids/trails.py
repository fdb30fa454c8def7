"""Lines to draw for a move. They decide nothing."""

import heapq
import math
from collections.abc import Sequence
from functools import lru_cache

import shapely

from rulekeeper.geometry.solids.shapes import HAIR, Point, Shape, merged, nearest, parts, sealed

_BERTH = 0.9
"""The share of its radius by which a base is drawn clear of things."""


class Trails:
    """Short ways about a shape that keep clear of its edges and of some blocks."""

    def __init__(self, shape: Shape, blocks: Sequence[Shape], radius: float) -> None:
        ground = sealed(shape) - merged(blocks)
        roomy = ground.buffer(-radius * _BERTH, quad_segs=2)
        self._regions = [*parts(roomy), *parts(ground.buffer(-radius / 10, quad_segs=1))]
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


def _shortest(region: Shape, sight: Shape, start: Point, end: Point) -> tuple[Point, ...]:
    """The corners on the shortest line within a region."""
    corners = shapely.get_coordinates(region).tolist()
    hull = {(x, y) for x, y in shapely.get_coordinates(region.convex_hull).tolist()}
    waiting = {(x, y) for x, y in corners} - hull | {end}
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
