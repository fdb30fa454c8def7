"""A first look along the three lines between two discs, which settles all but the close calls.

A row of `screens` belongs to the zone of the same number. It has the depth of that zone which
blocks a line (0 for a wall), and whether it is a crest, which blocks no one whose center is on it.
"""

import math

from rulekeeper.geometry.plane.compiling import Floats, inlined, inner, kernel
from rulekeeper.geometry.plane.kernels import (
    BOTTOM,
    FIRST,
    LAST,
    LEFT,
    RIGHT,
    TAU,
    TOP,
    clearance_of,
    clearance_within,
    misses,
    norm,
    share_at,
    track_at,
)
from rulekeeper.geometry.plane.tracks import EPSILON, ROUNDING, Disc

HIDDEN, CLOSE_CALL, SEEN = range(3)
DEPTH, IS_CREST = range(2)
_CLOSE = 30 * EPSILON
"""More than any tolerance of the exact rule, which looks a hair to each side of a line."""
_SHORTEST = 1e-3
Base = tuple[float, float, float, float]
"""A disc, and a number to know it by: a line is not blocked by those that it joins."""
Ends = tuple[float, float, float, float]
Ray = tuple[float, float, float, float, float]
"""Start x and y, the direction as a unit vector, and the length."""


@inlined
def _depth(edges: Floats, zone: Floats, ray: Ray) -> tuple[float, float]:
    """How much of a line is in a region, and by how much that could differ just beside it.

    Each crossing adds or takes away all the rest of the line, so they need no sorting.
    """
    x, y, ux, uy, length = ray
    depth, doubt = 0.0, _CLOSE
    for i in range(int(zone[FIRST]), int(zone[LAST])):
        x0, y0, x1, y1, cx, cy, radius, _, sweep = edge = track_at(edges, i)
        one, two = (x0 - x) * uy - (y0 - y) * ux, (x1 - x) * uy - (y1 - y) * ux
        if abs(one) < _CLOSE or abs(two) < _CLOSE:
            return math.nan, math.nan
        if radius == 0:
            if one * two < 0:
                at = ((x0 - x) * (y1 - y0) - (y0 - y) * (x1 - x0)) / (one - two)
                depth += math.copysign(length - min(length, max(0.0, at)), two)
                doubt += _CLOSE * (abs(x1 - x0) + abs(y1 - y0)) / abs(one - two)
            continue
        across, middle = (cx - x) * uy - (cy - y) * ux, (cx - x) * ux + (cy - y) * uy
        if abs(abs(across) - radius) < _CLOSE:
            return math.nan, math.nan
        if abs(across) < radius:
            half = math.sqrt(radius * radius - across * across)
            doubt += _CLOSE * radius / half
            for way in (1.0, -1.0):
                at = middle - way * half
                if abs(sweep) >= TAU or share_at(edge, x + ux * at, y + uy * at) <= 1:
                    depth += math.copysign(length - min(length, max(0.0, at)), way * sweep)
    return depth, doubt


@inlined
def _past_terrain(
    edges: Floats, zones: Floats, screens: Floats, ray: Ray, ends: Ends, suspect: int
) -> tuple[int, int]:
    """The verdict, and the zone to try first next time: what blocks one line often blocks all."""
    x, y, ux, uy, length = ray
    dx, dy = ux * length / 2, uy * length / 2
    verdict, share = SEEN, 0.0
    for n in range(suspect, suspect + len(zones)):
        z = n if n < len(zones) else n - len(zones)
        zone = zones[z]
        wide, high = (zone[RIGHT] - zone[LEFT]) / 2, (zone[BOTTOM] - zone[TOP]) / 2
        across, down = zone[LEFT] + wide - x - dx, zone[TOP] + high - y - dy
        aside = abs(across * uy - down * ux) - wide * abs(uy) - high * abs(ux)
        if max(aside, abs(across) - wide - abs(dx), abs(down) - high - abs(dy)) > _CLOSE:
            continue
        depth, doubt = _depth(edges, zone, ray)
        if depth < ROUNDING or (screens[z, IS_CREST] and _holds_either(edges, zone, ends)):
            continue
        if depth - doubt > screens[z, DEPTH]:
            return HIDDEN, z
        share += (depth + doubt) / screens[z, DEPTH]
        if not share < 1:
            verdict = CLOSE_CALL
    return verdict, suspect


@inlined
def _holds_either(edges: Floats, zone: Floats, ends: Ends) -> bool:
    for x, y in ((ends[0], ends[1]), (ends[2], ends[3])):
        in_box = zone[LEFT] < x < zone[RIGHT] and zone[TOP] < y < zone[BOTTOM]
        if in_box and clearance_of(edges, zone, x, y) < -EPSILON:
            return True
    return False


@inlined
def _past_discs(discs: Floats, ray: Ray, own: float, other: float) -> int:
    x, y, ux, uy, length = ray
    verdict = SEEN
    for i in range(len(discs)):
        dx, dy, radius = discs[i, 0] - x, discs[i, 1] - y, discs[i, 2] - EPSILON
        if abs(dx * uy - dy * ux) < radius + ROUNDING and own != discs[i, 3] != other:
            at = min(length, max(0.0, dx * ux + dy * uy))
            room = norm(dx - ux * at, dy - uy * at) - radius
            if room < -ROUNDING:
                return HIDDEN
            if room < ROUNDING:
                verdict = CLOSE_CALL
    return verdict


@inlined
def _ray(one: Base, other: Base, apart: float, side: float) -> Ray:
    """The center line for side 0, and else an outer one."""
    ux, uy = (other[0] - one[0]) / apart, (other[1] - one[1]) / apart
    if side == 0:
        return one[0] + ux * one[2], one[1] + uy * one[2], ux, uy, apart - one[2] - other[2]
    cosine = (one[2] - other[2]) / apart
    sine = math.sqrt(1 - cosine * cosine)
    nx, ny = ux * cosine - side * uy * sine, uy * cosine + side * ux * sine
    return one[0] + nx * one[2], one[1] + ny * one[2], side * ny, -side * nx, apart * sine


@inner
def glimpse(
    edges: Floats, zones: Floats, screens: Floats, discs: Floats, one: Base, other: Base
) -> int:
    apart = norm(other[0] - one[0], other[1] - one[1])
    if apart < abs(one[2] - other[2]) + _SHORTEST:
        return CLOSE_CALL
    ends = (one[0], one[1], other[0], other[1])
    # Any first suspect will do, but for a constant numba would compile `_past_terrain` twice.
    verdict, suspect = HIDDEN, len(zones) // 2
    for side in (0.0, 1.0, -1.0):
        ray = _ray(one, other, apart, side)
        line = CLOSE_CALL
        if ray[4] > _SHORTEST:
            line, suspect = _past_terrain(edges, zones, screens, ray, ends, suspect)
            if line != HIDDEN:
                line = min(line, _past_discs(discs, ray, one[3], other[3]))
        if line == SEEN:
            return SEEN
        verdict = max(verdict, line)
    return verdict


@kernel
def is_plainly_open(edges: Floats, zones: Floats, one: Disc, other: Disc) -> bool:
    """Whether all three lines keep out of the zones. In a close call, the answer is no."""
    apart = norm(other[0] - one[0], other[1] - one[1])
    if apart < one[2] + other[2] + _SHORTEST:
        return False
    start, end = (one[0], one[1], one[2], 0.0), (other[0], other[1], other[2], 0.0)
    for side in (0.0, 1.0, -1.0):
        x, y, ux, uy, length = ray = _ray(start, end, apart, side)
        leg = x, y, x + ux * length, y + uy * length, 0.0, 0.0, 0.0, 0.0, 0.0
        for z in range(len(zones)):
            if not (misses(zones[z], leg) or _depth(edges, zones[z], ray)[0] < ROUNDING):
                return False
    return True


@inner
def is_screened(edges: Floats, zones: Floats, one: Base, other: Base, touch: float) -> bool:
    """Whether any of the three lines crosses a zone, but for one that the first alone touches."""
    apart = norm(other[0] - one[0], other[1] - one[1])
    if apart <= one[2] + other[2] + touch:
        return False
    for side in (0.0, 1.0, -1.0):
        x, y, ux, uy, length = ray = _ray(one, other, apart, side)
        for z in range(len(zones)):
            zone, leg = zones[z], (x, y, x + ux * length, y + uy * length, 0.0, 0.0, 0.0, 0.0, 0.0)
            if misses(zone, leg) or not _depth(edges, zone, ray)[0] > _SHORTEST:
                continue
            if (
                clearance_within(edges, zone, one[0], one[1], one[2] + touch) > one[2] + touch
                or clearance_of(edges, zone, other[0], other[1]) <= other[2] + touch
            ):
                return True
    return False
