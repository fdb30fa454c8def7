"""Regions with exact outlines, and zones: the places within some reach of a region."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain, pairwise
from typing import NamedTuple, Self

import numpy as np

from rulekeeper.geometry.plane import kernels
from rulekeeper.geometry.plane.compiling import Floats
from rulekeeper.geometry.plane.tracks import (
    EPSILON,
    Point,
    Span,
    Track,
    arc,
    length_of,
    merged,
    outward,
    part_of,
    point_on,
    polar,
    straight,
)
from rulekeeper.memo import memo

Box = tuple[float, float, float, float]
_FAR = 1e7
# No one draws a feature at this share of an edge, so a probe there meets no special point.
_PROBE = math.sqrt(2) - 1


class Region:
    """A set of edges, in no order. It may have holes, or several parts."""

    def __init__(self, edges: Sequence[Track], box: Box | None = None) -> None:
        self.edges = edges
        self.box = box or _box_around(edges)
        self.packed = table(edges, 9).tobytes()

    @classmethod
    def circle(cls, center: Point, radius: float) -> Self:
        return cls([arc(center, radius)])

    @classmethod
    def polygon(cls, corners: Sequence[Point]) -> Self:
        ring = [*corners, corners[0]]
        if sum(a[0] * b[1] - a[1] * b[0] for a, b in pairwise(ring)) < 0:
            ring.reverse()
        return cls([straight(a, b) for a, b in pairwise(ring) if a != b])

    @classmethod
    def beyond(cls, width: float, height: float) -> Self:
        """All that lies outside a rectangle with a corner at the origin."""
        ring = [(0.0, 0.0), (0.0, height), (width, height), (width, 0.0), (0.0, 0.0)]
        return cls([straight(a, b) for a, b in pairwise(ring)], (width, height, 0.0, 0.0))

    def is_near(self, other: "Region", distance: float) -> bool:
        """By their boxes alone."""
        (a, b, c, d), (left, top, right, bottom) = self.box, other.box
        return c < a or right < left or max(left - c, a - right, top - d, b - bottom) <= distance

    @cached_property
    def corners(self) -> list[tuple[Point, float, float]]:
        """Each corner, the outward angle just before it, and the turn there: positive if convex."""
        starting = defaultdict(list)
        for edge in self.edges:
            starting[_rounded(edge[0:2])].append(outward(edge, 0))
        found = []
        for edge in self.edges:
            before = outward(edge, 1)
            # Where a weld hides the next edge, assume the sharpest corner.
            for after in starting.get(_rounded(edge[2:4]), [before + math.pi - EPSILON]):
                turn = math.remainder(after - before, math.tau)
                if abs(turn) > math.pi - EPSILON:
                    # A cusp: it may be a spike or a crack, and a corner too many does no harm.
                    found += [(edge[2:4], before, way * math.pi) for way in (1, -1)]
                elif abs(turn) > EPSILON / 10:
                    found.append((edge[2:4], before, turn))
        return found


def _box_around(edges: Sequence[Track]) -> Box:
    points = [edge[0:2] for edge in edges] or [(_FAR, _FAR)]
    points += [polar(e[4:6], e[6], n * math.pi / 2) for e in edges if e[6] for n in range(4)]
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _rounded(point: Point) -> tuple[int, int]:
    return math.floor(point[0] * 1e4 + _PROBE), math.floor(point[1] * 1e4 + _PROBE)


class Zone(NamedTuple):
    """The points that are less than `reach` outside a region, and the tolls at its border."""

    region: Region
    reach: float = 0.0
    enter: float = 0.0
    leave: float = 0.0


class Zones:
    """Zones laid out for the kernels. Results name them by their index."""

    def __init__(self, edges: Floats, rows: Floats) -> None:
        self.edges = edges
        self.rows = rows

    @classmethod
    def of(cls, zones: Sequence[Zone]) -> Self:
        rows, last = [], 0
        for region, reach, enter, leave in zones:
            first, last = last, last + len(region.edges)
            rows.append((first, last, *region.box, reach, enter, leave))
        edges = bytearray().join([zone.region.packed for zone in zones])
        return cls(np.ndarray((last, 9), float, edges), table(rows, 9))

    def only(self, wanted: Iterable[object]) -> "Zones":
        """Those for which these are true, in the same order."""
        return Zones(self.edges, self.rows[np.fromiter(wanted, bool, len(self.rows))])

    def near(self, point: Point, within: float) -> list[tuple[int, float]]:
        """The regions within a distance of a point, each with its clearance: negative inside."""
        return kernels.clearances(self.edges, self.rows, float(point[0]), float(point[1]), within)

    def survey(self, tracks: Sequence[Track]) -> list[kernels.Stretch]:
        return kernels.survey(self.edges, self.rows, table(tracks, 9))

    def tolls(self, starts: Floats, ends: Floats, discs: Floats) -> Floats:
        """What each straight leg pays: infinity if it is in a disc, or a zone with that toll."""
        found = np.empty(len(ends))
        kernels.tolls(self.edges, self.rows, discs, starts, ends, found)
        return found


def spans_by_zone(
    points: Sequence[Point], stretches: Sequence[kernels.Stretch]
) -> dict[int, list[Span]]:
    """The stretches of a chain's legs, as spans of the whole chain."""
    starts = [0.0, *accumulate(map(math.dist, points, points[1:-1]))] if len(points) > 2 else [0.0]
    found: dict[int, list[Span]] = {}
    for zone, leg, low, high in stretches:
        found.setdefault(zone, []).append((starts[leg] + low, starts[leg] + high))
    return {zone: merged(spans) for zone, spans in found.items()} if starts[1:] else found


def table(rows: Sequence[Sequence[float]], width: int) -> Floats:
    count = len(rows)
    return np.fromiter(chain.from_iterable(rows), np.float64, count * width).reshape(count, width)


def combined(layers: Sequence[tuple[Region, bool]]) -> Region:
    """Lays regions down in order, each adding (True) or cutting away. Joints are welded."""
    return layers[0][0] if len(layers) == 1 else _combined(tuple(layers))


@memo(256)
def _combined(layers: tuple[tuple[Region, bool], ...]) -> Region:
    zones = Zones.of([Zone(region) for region, _ in layers])

    def inside(point: Point) -> bool:
        found = zones.near(point, 0.0)
        return bool(found) and layers[found[-1][0]][1]

    kept: dict[object, Track] = {}
    for region, _ in layers:
        for edge in (part for whole in region.edges for part in _split(whole, zones)):
            probe, angle = point_on(edge, _PROBE), outward(edge, _PROBE)
            within, without = (inside(polar(probe, d * EPSILON, angle)) for d in (-1.5, 1.5))
            if within != without:
                side = edge if within else part_of(edge, 1, 0)
                kept[tuple(_rounded(point_on(side, share)) for share in (0, 0.5, 1))] = side
    return Region(list(kept.values()))


def _split(edge: Track, zones: Zones) -> Iterator[Track]:
    cuts = np.empty(4 * len(zones.edges) + 4)
    kernels.meetings(zones.edges, zones.rows, tuple(map(float, edge)), cuts)  # type: ignore[arg-type]
    least = 2 * EPSILON / length_of(edge)
    low = 0.0
    for share in cuts[1 : int(cuts[0]) + 1].tolist():
        if low + least < share < 1 - least:
            yield part_of(edge, low, share)
            low = share
    yield part_of(edge, low, 1) if low else edge


def clusters(count: int, links: Sequence[tuple[int, int]]) -> list[list[int]]:
    """The numbers below `count`, in groups that the links hold together, all in rising order."""
    leader = list(range(count))

    def find(item: int) -> int:
        while leader[item] != item:
            leader[item] = leader[leader[item]]
            item = leader[item]
        return item

    for one, other in links:
        leader[find(one)] = find(other)
    groups = defaultdict(list)
    for item in range(count):
        groups[find(item)].append(item)
    return list(groups.values())


def welded(regions: Sequence[Region]) -> list[Region]:
    """The same ground, with any regions that might touch made into one."""
    if len(regions) < 2:
        return list(regions)
    boxes = table([region.box for region in regions], 4)
    meet = (boxes[:, None, :2] <= boxes[None, :, 2:] + 2 * EPSILON).all(axis=2)
    links = [(one, other) for one, other in np.argwhere(meet & meet.T).tolist()]
    return [combined([(regions[i], True) for i in g]) for g in clusters(len(regions), links)]
