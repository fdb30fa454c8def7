"""What zones and prisms make together: areas, their neighbors, and the lie of the land."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import shapely
from shapely import Polygon

from rulekeeper.geometry.solids.shapes import (
    HAIR,
    Outline,
    Point,
    Point3,
    Prism,
    Shape,
    between,
    cuts,
    dot,
    merged,
    near_pairs,
    parts,
    shared_edge,
)
from rulekeeper.memo import memo

LADDER_REACH = 0.1
"""How far from an outline a ladder may be put."""
_POINTS_KEPT = 20_000


class Area(NamedTuple):
    """One connected part of a zone at one standable height."""

    zone: int
    level: float
    shape: Shape


class Hurdle(NamedTuple):
    """Something that a base cannot stand on: an obstacle, or an area too narrow for it."""

    shape: Shape
    top: float
    prisms: tuple[int, ...]
    """The prisms whose top it is; none for the ground."""


class Stretch(NamedTuple):
    """Part of a straight line, over which nothing changes."""

    start: Point
    end: Point
    level: float
    """The standable surface."""
    top: float
    """The highest thing there, standable or not."""

    @property
    def length(self) -> float:
        return math.dist(self.start, self.end)

    @property
    def middle(self) -> Point:
        return between(self.start, self.end, 0.5)


class Layout:
    """Zones, prisms and ladders are known by their indexes."""

    def __init__(
        self, zones: Sequence[Outline], prisms: Sequence[Prism], ladders: Sequence[Point] = ()
    ) -> None:
        self.outlines, self.prisms, self.ladders = zones, prisms, ladders
        self.zones = [Polygon(outline) for outline in zones]
        self.footprints = [Polygon(prism.outline) for prism in prisms]
        self.boxes = [footprint.bounds for footprint in self.footprints]
        shapely.prepare(self.footprints)
        self._zone_tree = shapely.STRtree(self.zones)
        self._prism_tree = shapely.STRtree(self.footprints)
        self.areas = [area for zone in range(len(zones)) for area in self._areas_of(zone)]
        self._area_tree = shapely.STRtree([area.shape for area in self.areas])
        self.area_at = memo(_POINTS_KEPT, always=True)(self._area_at)
        self.level_at = memo(_POINTS_KEPT, always=True)(self._level_at)
        self.section = memo(_POINTS_KEPT, always=True)(self._section)
        self.draped = memo(_POINTS_KEPT // 4)(self._draped)

    def prisms_near(self, shape: Shape, distance: float = HAIR) -> list[int]:
        return sorted(self._prism_tree.query(shape, "dwithin", distance).tolist())

    def prisms_in_box(self, xs: Sequence[float], ys: Sequence[float]) -> list[int]:
        left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
        return [
            index
            for index, box in enumerate(self.boxes)
            if box[0] <= right and box[2] >= left and box[1] <= bottom and box[3] >= top
        ]

    def tops(self, shape: Shape, level: float) -> tuple[int, ...]:
        """The standable prisms of one height that a shape lies on or against."""
        near = ((index, self.prisms[index]) for index in self.prisms_near(shape))
        return tuple(index for index, prism in near if prism.standable and prism.height == level)

    def _areas_of(self, zone: int) -> Iterator[Area]:
        rest: Shape = self.zones[zone]
        standable = [i for i in self.prisms_near(rest) if self.prisms[i].standable]
        for level in sorted({self.prisms[i].height for i in standable} - {0}, reverse=True):
            top = merged(self.footprints[i] for i in standable if self.prisms[i].height == level)
            yield from (Area(zone, level, part) for part in parts(rest & top))
            rest = rest - top
        yield from (Area(zone, 0.0, part) for part in parts(rest))

    @cached_property
    def obstacles(self) -> list[Hurdle]:
        """What shows of each prism that cannot be stood on."""
        found = []
        for index, prism in enumerate(self.prisms):
            if prism.standable or prism.height <= 0:
                continue
            over = [
                self.footprints[other]
                for other in self.prisms_near(self.footprints[index])
                if self.prisms[other].standable and self.prisms[other].height >= prism.height
            ]
            showing = parts(self.footprints[index] - merged(over))
            found += [Hurdle(part, prism.height, (index,)) for part in showing]
        return found

    @cached_property
    def _obstacle_tree(self) -> shapely.STRtree:
        return shapely.STRtree([obstacle.shape for obstacle in self.obstacles])

    def obstacles_on(self, shape: Shape) -> list[Hurdle]:
        near = [self.obstacles[i] for i in sorted(self._obstacle_tree.query(shape).tolist())]
        return [obstacle for obstacle in near if parts(obstacle.shape & shape)]

    def open_part(self, shape: Shape) -> Shape:
        return shape - merged(obstacle.shape for obstacle in self.obstacles_on(shape))

    @cached_property
    def area_edges(self) -> list[dict[int, Shape]]:
        """For each area, its neighbors and the edge that it shares with each."""
        return _edges([area.shape for area in self.areas])

    @cached_property
    def zone_edges(self) -> list[dict[int, Shape]]:
        return _edges(self.zones)

    @cached_property
    def ladder_joins(self) -> list[list[tuple[int, int]]]:
        """For each ladder, the areas that meet there: the lower, then the higher."""
        return [list(self._joined_at(dot(ladder))) for ladder in self.ladders]

    def _joined_at(self, point: Shape) -> Iterator[tuple[int, int]]:
        for low in sorted(self._area_tree.query(point, "dwithin", LADDER_REACH).tolist()):
            for high, edge in self.area_edges[low].items():
                rises = self.areas[high].level > self.areas[low].level
                if rises and edge.distance(point) <= LADDER_REACH:
                    yield low, high

    def ladders_against(self, shape: Shape) -> list[Point]:
        outline = shape.boundary
        return [at for at in self.ladders if outline.distance(dot(at)) <= LADDER_REACH]

    def idle_ladders(self) -> list[int]:
        """The ladders that lead nowhere."""
        leaning = {at for obstacle in self.obstacles for at in self.ladders_against(obstacle.shape)}
        return [
            index
            for index, at in enumerate(self.ladders)
            if not self.ladder_joins[index] and at not in leaning
        ]

    def _area_at(self, point: Point) -> int | None:
        """On an edge, the higher area."""
        found = sorted(self._area_tree.query(dot(point), "dwithin", HAIR).tolist())
        return max(found, key=lambda area: self.areas[area].level, default=None)

    def zone_at(self, point: Point) -> int | None:
        area = self.area_at(point)
        return None if area is None else self.areas[area].zone

    def _level_at(self, point: Point) -> float:
        """The highest standable surface."""
        return self.heights_at(point)[0]

    def covers(self, prism: int, point: Point) -> bool:
        return bool(shapely.intersects_xy(self.footprints[prism], *point))

    def heights_at(self, point: Point) -> tuple[float, float]:
        """The highest standable surface, and the highest thing of any kind."""
        x, y = point
        here = [
            self.prisms[index]
            for index, (left, top, right, bottom) in enumerate(self.boxes)
            if left <= x <= right and top <= y <= bottom and self.covers(index, point)
        ]
        level = max((prism.height for prism in here if prism.standable), default=0.0)
        return level, max((prism.height for prism in here), default=0.0)

    def _section(self, start: Point, end: Point, zones: bool = False) -> tuple[Stretch, ...]:
        """The land under a line, cut wherever it meets a prism and, if asked, a zone's edge."""
        near = self.prisms_in_box((start[0], end[0]), (start[1], end[1]))
        outlines = [self.prisms[index].outline for index in near]
        if zones:
            line = shapely.LineString([start, end])
            outlines += [self.outlines[zone] for zone in self._zone_tree.query(line)]
        shares = {round(t, 12) for outline in outlines for t in cuts(outline, start, end)}
        points = [between(start, end, share) for share in sorted({0.0, 1.0, *shares})]
        return tuple(
            Stretch(a, b, *self.heights_at(between(a, b, 0.5)))
            for a, b in pairwise(points)
            if math.dist(a, b) > HAIR
        )

    def _draped(self, *points: Point) -> tuple[Point3, ...]:
        """A path that follows every face and top on its way."""
        path = [(*points[0], self.level_at(points[0]))]
        for start, end in pairwise(points):
            for stretch in self.section(start, end):
                if stretch.top != path[-1][2]:
                    x, y = round(stretch.start[0], 3), round(stretch.start[1], 3)
                    path += [(x, y, path[-1][2]), (x, y, stretch.top)]
            path.append((*end, path[-1][2]))
        return tuple(point for i, point in enumerate(path) if not i or point != path[i - 1])


def _edges(shapes: Sequence[Shape]) -> list[dict[int, Shape]]:
    found: list[dict[int, Shape]] = [{} for _ in shapes]
    for one, other in near_pairs(shapes):
        if (edge := shared_edge(shapes[one], shapes[other])) is not None:
            found[one][other] = found[other][one] = edge
    return found
