"""The goals on a track: the parts of it where a route may end."""

import math
from heapq import heappop, heappush

import numpy as np

from rulekeeper.geometry.plane.compiling import Floats, allocating, inner, kernel
from rulekeeper.geometry.plane.hops import leg_between
from rulekeeper.geometry.plane.kernels import ENTER, misses, norm, point_at, spans_in
from rulekeeper.geometry.plane.tracks import ROUNDING, Span, Track


@allocating
def _close_in_disc(closed: list[Span], track: Track, x: float, y: float, size: float) -> None:
    x0, y0, x1, y1, cx, cy, radius, first, sweep = track
    if radius == 0:
        dx, dy, length = x1 - x0, y1 - y0, norm(x1 - x0, y1 - y0)
        along = ((x - x0) * dx + (y - y0) * dy) / length
        across = abs((x - x0) * dy - (y - y0) * dx) / length
        if across < size:
            half = math.sqrt(size * size - across * across)
            if max(0.0, along - half) < min(length, along + half):
                heappush(closed, (max(0.0, along - half), min(length, along + half)))
        return
    apart, whole = math.hypot(x - cx, y - cy), abs(sweep)
    if apart + radius <= size:
        heappush(closed, (0.0, radius * whole))
    elif abs(apart - radius) < size:
        cosine = (apart * apart + radius * radius - size * size) / (2 * apart * radius)
        half = math.acos(max(-1.0, min(1.0, cosine)))
        middle = math.copysign(1.0, sweep) * (math.atan2(y - cy, x - cx) - first) % math.tau
        for turn in (middle - math.tau, middle, middle + math.tau):
            low, high = max(0.0, turn - half), min(whole, turn + half)
            if low < high:
                heappush(closed, (radius * low, radius * high))


@inner
def _put(row: Floats, track: Track) -> None:
    for column in range(9):
        row[column] = track[column]


@inner
def _put_part(rows: Floats, track: Track, low: float, high: float) -> None:
    """The track between two shares of its length, and then its two ends."""
    cx, cy, radius, first, sweep = track[4:]
    start, end = point_at(track, low), point_at(track, high)
    bend = cx, cy, radius, first + sweep * low, sweep * (high - low)
    if radius != 0:
        end = point_at(start + end + bend, 1.0)  # As `arc` rounds it.
    _put(rows[0], start + end + bend)
    _put(rows[1], leg_between(start, start))
    _put(rows[2], leg_between(end, end))


@kernel
def goals_on(edges: Floats, zones: Floats, discs: Floats, track: Track, margin: float) -> Floats:
    """The track itself, and then its goals, as `search` takes them.

    A part is open where it is in no disc and no zone that cannot be entered. The border of any
    other zone splits it. The cheapest spot on a part is met squarely, or else is one of its ends.
    """
    x0, y0, x1, y1, _, _, radius, _, sweep = track
    length = max(ROUNDING, radius * abs(sweep) if radius != 0 else norm(x1 - x0, y1 - y0))
    work, closed = np.empty((2, 4 * len(edges) + 4)), [(length, length)]
    for z in range(len(zones)):
        if not misses(zones[z], track):
            for i in range(0, spans_in(edges, zones[z], track, work), 2):
                low, high = work[1, i] * length, work[1, i + 1] * length
                heappush(closed, (low, high if zones[z, ENTER] == math.inf else low))
                heappush(closed, (high, high))
    for i in range(len(discs)):
        _close_in_disc(closed, track, discs[i, 0], discs[i, 1], discs[i, 2])
    rows, count, reached = np.empty((3 * len(closed) + 1, 9)), 1, 0.0
    _put(rows[0], track)
    if len(closed) == 1:
        _put_part(rows[1:], track, 0.0, 1.0)
        _put(rows[1], track)
        return rows[: 4 if abs(sweep) < math.tau else 2]
    while closed:
        low, high = heappop(closed)
        if low - reached > ROUNDING:
            inset = min(margin, (low - reached) / 3)
            _put_part(rows[count:], track, (reached + inset) / length, (low - inset) / length)
            count += 3
        reached = max(reached, high)
    return rows[:count]
