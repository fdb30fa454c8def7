"""Lines to draw for a move. They decide nothing."""

import heapq
import math
from collections.abc import Iterator, Sequence

import shapely

from rulekeeper.geometry.solids.shapes import (
    HAIR,
    Outline,
    Point,
    Shape,
    edges,
    merged,
    nearest,
    parts,
    sealed,
)
from rulekeeper.memo import memo

_BERTHS = (0.8, 0.15)
"""The shares of its radius by which a base is drawn clear of things: if it can be, and at least."""
_COARSENESS = 0.1


class Trails:
    """Short ways about a shape that keep clear of its edges and of some blocks."""

    def __init__(self, shape: Shape, blocks: Sequence[Shape], radius: float) -> None:
        # The search grows with the square of the corners, so curves are made coarse.
        ground = (sealed(shape) - merged(blocks)).simplify(radius * _COARSENESS)
        self._lanes = [
            _Lane(part.simplify(radius * _COARSENESS), radius)
            for berth in _BERTHS
            for part in parts(ground.buffer(-radius * berth, join_style="bevel"))
        ]
        self.between = memo(512, always=True)(self._between)

    def _between(self, start: Point, end: Point) -> tuple[Point, ...]:
        for lane in self._lanes:
            if (first := lane.entry(start)) and (last := lane.entry(end)):
                return (*((round(x, 3), round(y, 3)) for x, y in lane.bends(first, last)), end)
        return (end,)


class _Lane:
    """One connected piece of ground that a line keeps to."""

    def __init__(self, region: Shape, reach: float) -> None:
        self._region, self._reach = region, reach
        self._corners = sorted(set(_jutting(region)))
        # A hair outside, so that a line may run along an edge.
        self._walls = [edge for ring in _rings(sealed(region)) for edge in edges(ring)]
        self.entry = memo(512, always=True)(self._entry)
        self._clear = memo(2048, always=True)(self._is_clear)

    def _entry(self, point: Point) -> Point | None:
        """The nearest place in the lane, if that is near enough."""
        if shapely.intersects_xy(self._region, *point):
            return point
        found = nearest(self._region, point)
        return found if math.dist(found, point) <= self._reach + HAIR else None

    def _is_clear(self, start: Point, end: Point) -> bool:
        (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
        for (ax, ay), (bx, by) in self._walls:
            if (dx * (ay - y) > dy * (ax - x)) != (dx * (by - y) > dy * (bx - x)):
                ex, ey = bx - ax, by - ay
                if 0 <= ((ax - x) * ey - (ay - y) * ex) / (dx * ey - dy * ex or HAIR) <= 1:
                    return False
        return True

    def bends(self, start: Point, end: Point) -> tuple[Point, ...]:
        """The corners on the shortest line between two places in the lane."""
        if self._clear(start, end):
            return ()
        waiting = {corner: math.dist(corner, end) for corner in (*self._corners, end)}
        queue: list[tuple[float, float, tuple[Point, ...]]] = [(0, 0, (start,))]
        while queue:
            _, gone, way = heapq.heappop(queue)
            here = way[-1]
            if len(way) > 1 and not (here in waiting and self._clear(way[-2], here)):
                continue
            if math.dist(here, end) < HAIR:
                return way[1:-1]
            waiting.pop(here, None)
            for other, left in waiting.items():
                far = gone + math.dist(here, other)
                heapq.heappush(queue, (far + left, far, (*way, other)))
        return ()


def _rings(region: Shape) -> list[Outline]:
    rings = shapely.get_rings(shapely.get_parts(region))
    return [tuple(map(tuple, shapely.get_coordinates(ring)[:-1].tolist())) for ring in rings]


def _jutting(region: Shape) -> Iterator[Point]:
    """The corners that point into a region: no shortest line bends at any other."""
    for points in _rings(shapely.orient_polygons(region)):
        for index, (x, y) in enumerate(points):
            (ax, ay), (bx, by) = points[index - 1], points[(index + 1) % len(points)]
            if (x - ax) * (by - y) < (y - ay) * (bx - x):
                yield x, y
