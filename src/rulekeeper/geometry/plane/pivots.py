"""The pivots of a map: the arcs and points around which a cheapest route can bend.

A cheapest route is a taut string. It bends only to stay out of a zone, around a convex part of its
border, or to stay in a zone that it would pay to enter again, around a concave part.
"""

import math
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from rulekeeper.geometry.plane.regions import Region, Zone, Zones
from rulekeeper.geometry.plane.tracks import (
    EPSILON,
    ROUNDING,
    Point,
    Span,
    Track,
    arc,
    gaps,
    length_of,
    point_on,
    polar,
    shifted,
    straight,
)
from rulekeeper.memo import memo

Pivot: TypeAlias = tuple[float, float, float, float, float, float, float]
"""Center x and y, radius; the middle angle, its cosine and sine; the cosine of half the sweep."""


def pivot(center: Point, radius: float, first: float = 0.0, sweep: float = math.tau) -> Pivot:
    middle, half = first + sweep / 2, sweep / 2
    least_cosine = math.cos(half + EPSILON) if half + EPSILON < math.pi else -2.0
    return (*center, radius, middle, math.cos(middle), math.sin(middle), least_cosine)


def border(region: Region, reach: float) -> list[Track]:
    """Tracks that hold every point at this distance outside a region, and some nearer ones."""
    sides = [side for edge in region.edges if (side := shifted(edge, reach))]
    bends = [arc(at, reach, first, turn) for at, first, turn in region.corners if turn > 0]
    return sides + bends if reach > 0 else sides


def pivots_of(zones: Sequence[Zone]) -> list[Pivot]:
    walls = [zone for zone in zones if zone.enter == math.inf]
    found: list[Pivot] = []
    for zone in zones:
        reach = abs(zone.reach) + 1000 * EPSILON
        near = [wall for wall in walls if zone.region.is_near(wall.region, reach + abs(wall.reach))]
        found += _pivots(zone, tuple(near))
    return list(dict.fromkeys(found))


@memo(1024)
def _pivots(zone: Zone, near: tuple[Zone, ...]) -> list[Pivot]:
    """Given only the walls near it, so that maps which share a zone share its pivots."""
    walls = Zones.of(near)
    return [*_outside(zone, walls), *(_inside(zone, walls) if zone.enter < math.inf else ())]


def _outside(zone: Zone, walls: Zones) -> Iterator[Pivot]:
    region, reach = zone.region, max(0.0, zone.reach + EPSILON)
    own = Zones.of([zone])
    bends = [(at, reach, first, turn) for at, first, turn in region.corners if turn > 0]
    circles = dict.fromkeys(edge[4:7] for edge in region.edges if edge[8] > 0)
    bends += [((x, y), radius + reach, 0.0, math.tau) for x, y, radius in circles]
    for center, radius, first, sweep in bends:
        if radius > ROUNDING:
            track = arc(center, radius, first, sweep)
            yield from _open_parts(track, _covered(own, track) + _covered(walls, track))
        elif not walls.survey([straight(center, center)]):
            yield pivot(center, 0.0, first, sweep)


def _inside(zone: Zone, walls: Zones) -> Iterator[Pivot]:
    region, reach = zone.region, zone.reach - EPSILON
    own = Zones.of([zone])
    for x, y, radius in dict.fromkeys(edge[4:7] for edge in region.edges if edge[8] < 0):
        if radius > reach:
            track = arc((x, y), radius - reach)
            off = gaps(_covered(own, track), length_of(track))
            yield from _open_parts(track, off + _covered(walls, track))
    for point in _notches(region, reach):
        if not walls.survey([straight(point, point)]):
            yield pivot(point, 0.0)


def _notches(region: Region, reach: float) -> list[Point]:
    """The concave corners of the border at this reach."""
    if reach <= 0:
        concave = [corner for corner in region.corners if corner[2] < 0]
        return [polar(at, -100 * EPSILON, first + turn / 2) for at, first, turn in concave]
    tracks = border(region, reach)
    found: dict[Point, Point] = {}
    for _, index, low, high in Zones.of([Zone(region, reach - ROUNDING)]).survey(tracks):
        length = length_of(tracks[index])
        for end in (low, high):
            if ROUNDING < end < length - ROUNDING:
                x, y = point_on(tracks[index], end / length)
                found[round(x, 5), round(y, 5)] = (x, y)
    return list(found.values())


def _covered(zones: Zones, track: Track) -> list[Span]:
    return [(low, high) for _, _, low, high in zones.survey([track])]


def _open_parts(track: Track, covered: list[Span]) -> Iterator[Pivot]:
    radius, first, sweep = track[6:]
    length = length_of(track)
    parts = gaps(covered, length)
    if sweep == math.tau and len(parts) > 1 and parts[0][0] == 0 and parts[-1][1] == length:
        parts = [(parts[-1][0], length + parts[0][1]), *parts[1:-1]]
    for low, high in parts:
        yield pivot(track[4:6], radius, first + low / radius, (high - low) / radius)
