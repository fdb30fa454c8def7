"""Tracks, which are straight legs or arcs, and the spans of distance along them."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]
Disc: TypeAlias = tuple[float, float, float]
Span: TypeAlias = tuple[float, float]
"""From and to, as distances along a track or a path."""
Track: TypeAlias = tuple[float, float, float, float, float, float, float, float, float]
"""Start x and y, end x and y; then an arc's center x and y, radius, first angle and signed sweep.

A straight track has radius 0. As the edge of a region, a track has the inside toward (-dy, dx).
"""

EPSILON = 1e-6
"""Lengths that differ by no more than this are equal."""
ROUNDING = 1e-9


def straight(start: Point, end: Point) -> Track:
    return (start[0], start[1], end[0], end[1], 0.0, 0.0, 0.0, 0.0, 0.0)


def arc(center: Point, radius: float, first: float = 0.0, sweep: float = math.tau) -> Track:
    start, end = polar(center, radius, first), polar(center, radius, first + sweep)
    return (*start, *end, *center, radius, first, sweep)


def circle(center: Point, radius: float) -> Track:
    x, y = center
    return (x + radius, y, x + radius, y, x, y, radius, 0.0, math.tau)


def polar(center: Point, radius: float, angle: float) -> Point:
    return center[0] + radius * math.cos(angle), center[1] + radius * math.sin(angle)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def length_of(track: Track) -> float:
    return track[6] * abs(track[8]) if track[6] else math.dist(track[0:2], track[2:4])


def point_on(track: Track, share: float) -> Point:
    if track[6]:
        return polar(track[4:6], track[6], track[7] + track[8] * share)
    return between(track[0:2], track[2:4], share)


def outward(track: Track, share: float) -> float:
    """The angle that points away from the region whose edge this is."""
    if track[6]:
        return track[7] + track[8] * share + (math.pi if track[8] < 0 else 0)
    return math.atan2(track[0] - track[2], track[3] - track[1])


def part_of(track: Track, low: float, high: float) -> Track:
    """The track between two shares of its length; backward if `high` is the lower."""
    if track[6]:
        return arc(track[4:6], track[6], track[7] + track[8] * low, track[8] * (high - low))
    return straight(point_on(track, low), point_on(track, high))


def shifted(track: Track, distance: float) -> Track | None:
    """The track moved outward, unless that shrinks an arc to nothing."""
    if track[6]:
        radius = track[6] + (distance if track[8] > 0 else -distance)
        return arc(track[4:6], radius, track[7], track[8]) if radius > 0 else None
    angle = outward(track, 0)
    return straight(polar(track[0:2], distance, angle), polar(track[2:4], distance, angle))


def nearest_on(track: Track, point: Point) -> Point:
    x0, y0, x1, y1, cx, cy, radius, first, sweep = track
    if radius:
        angle = math.atan2(point[1] - cy, point[0] - cx)
        if math.copysign(1, sweep) * (angle - first) % math.tau <= abs(sweep):
            return polar((cx, cy), radius, angle)
        return min((x0, y0), (x1, y1), key=lambda end: math.dist(end, point))
    dx, dy = x1 - x0, y1 - y0
    share = ((point[0] - x0) * dx + (point[1] - y0) * dy) / (dx * dx + dy * dy or 1)
    share = min(1.0, max(0.0, share))
    return x0 + dx * share, y0 + dy * share


def merged(spans: Iterable[Span], gap: float = ROUNDING) -> list[Span]:
    found: list[Span] = []
    for low, high in sorted(spans):
        if found and low <= found[-1][1] + gap:
            found[-1] = (found[-1][0], max(high, found[-1][1]))
        else:
            found.append((low, high))
    return found


def gaps(spans: Iterable[Span], length: float) -> list[Span]:
    """What the spans leave uncovered between 0 and `length`."""
    ends = [0.0, *(end for span in merged(spans) for end in span), length]
    return [(a, b) for a, b in zip(ends[::2], ends[1::2], strict=True) if b - a > ROUNDING]


def path_length(points: Sequence[Point]) -> float:
    if len(points) == 2:
        return math.dist(points[0], points[1])
    return sum(map(math.dist, points, points[1:]))


def path_until(points: Sequence[Point], distance: float) -> tuple[Point, ...]:
    """The start of a chain of points, up to a distance along it."""
    for passed in range(1, len(points)):
        start, end = points[passed - 1], points[passed]
        length = math.dist(start, end)
        if length > distance + ROUNDING:
            kept = tuple(points[:passed])
            return (*kept, between(start, end, distance / length)) if distance > 0 else kept
        distance -= length
    return tuple(points)


def path_between(points: Sequence[Point], low: float, high: float) -> tuple[Point, ...]:
    """The stretch of a chain between two distances along it, which may run backward."""
    if high < low:
        return path_between(points, high, low)[::-1]
    passed = path_until(points, low)
    rest = path_until(points, high)[len(passed) - 1 :]
    return (passed[-1], *(point for point in rest if point != passed[-1]))


def outer_tangents(one: Disc, other: Disc) -> list[tuple[Point, Point]]:
    """The two lines that touch both discs on the same side."""
    heading = math.atan2(other[1] - one[1], other[0] - one[0])
    apart = max(math.dist(one[:2], other[:2]), ROUNDING)
    spread = math.acos(max(-1.0, min(1.0, (one[2] - other[2]) / apart)))
    (x0, y0, r0), (x1, y1, r1) = one, other
    ways = [(math.cos(angle), math.sin(angle)) for angle in (heading - spread, heading + spread)]
    return [((x0 + r0 * c, y0 + r0 * s), (x1 + r1 * c, y1 + r1 * s)) for c, s in ways]


def within_disc(points: Sequence[Point], center: Point, radius: float) -> list[Span]:
    """The spans of a chain of legs that lie inside a disc."""
    found: list[Span] = []
    passed = 0.0
    for (x0, y0), (x1, y1) in pairwise(points):
        dx, dy, x, y = x1 - x0, y1 - y0, center[0] - x0, center[1] - y0
        if length := math.hypot(dx, dy):
            along, across = (x * dx + y * dy) / length, abs(x * dy - y * dx) / length
            if across < radius:
                half = math.sqrt(radius * radius - across * across)
                low, high = max(0.0, along - half), min(length, along + half)
                if low < high:
                    found.append((passed + low, passed + high))
            passed += length
    return merged(found) if len(found) > 1 else found
