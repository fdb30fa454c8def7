"""Where along a track is a point within reach of a region? All else is built on that question.

`edges` has a `Track` in each row. A row of `zones` is a region (a run of edges, with its box), the
reach within which a point counts as in the zone, and the tolls for entering and leaving it. A row
of `discs` is x, y and radius. `work` is room for notes: up to four cuts in a track by each edge.
The region beyond a rectangle has that rectangle for its box, with the corners swapped.
"""

import math

import numpy as np

from rulekeeper.geometry.plane.compiling import Floats, inlined, inner, kernel
from rulekeeper.geometry.plane.tracks import EPSILON, ROUNDING, Disc, Point, Span, Track

FIRST, LAST, LEFT, TOP, RIGHT, BOTTOM, REACH, ENTER, LEAVE = range(9)
TAU = math.tau
Stretch = tuple[int, int, float, float]
"""Of a track in a zone: the zone, the track, and the distances along it."""


@inner
def track_at(rows: Floats, i: int) -> Track:
    r = rows[i]
    return (r[0], r[1], r[2], r[3], r[4], r[5], r[6], r[7], r[8])


@inner
def norm(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


@inner
def point_at(track: Track, share: float) -> Point:
    x0, y0, x1, y1, cx, cy, radius, first, sweep = track
    if radius == 0:
        return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share
    angle = first + sweep * share
    return cx + radius * math.cos(angle), cy + radius * math.sin(angle)


@inner
def share_at(track: Track, x: float, y: float) -> float:
    """How far along a track, carried on without end, the point nearest to (x, y) lies."""
    x0, y0, x1, y1, cx, cy, radius, first, sweep = track
    if radius == 0:
        dx, dy = x1 - x0, y1 - y0
        return ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy + 1e-300)
    turns = (math.atan2(y - cy, x - cx) - first) / math.copysign(TAU, sweep)
    return turns % 1.0 * TAU / abs(sweep)


@inlined
def offset_from(edge: Track, x: float, y: float) -> tuple[float, float]:
    """A point's distance from an edge, and how much of that distance points outward."""
    x0, y0, x1, y1, cx, cy, radius, _, sweep = edge
    if radius == 0:
        dx, dy = x1 - x0, y1 - y0
        out = ((x - x0) * dy - (y - y0) * dx) / (norm(dx, dy) + 1e-300)
        if 0 < share_at(edge, x, y) < 1:
            return abs(out), out
        return min(norm(x - x0, y - y0), norm(x - x1, y - y1)), out
    side = math.copysign(1.0, sweep)
    if abs(sweep) >= TAU or share_at(edge, x, y) <= 1:
        out = norm(x - cx, y - cy) - radius
        return abs(out), out * side
    if norm(x - x1, y - y1) < norm(x - x0, y - y0):
        x0, y0 = x1, y1
    return norm(x - x0, y - y0), side * ((x - x0) * (x0 - cx) + (y - y0) * (y0 - cy)) / radius


@inner
def clearance_of(edges: Floats, zone: Floats, x: float, y: float) -> float:
    """The distance from a point to a region's outline: negative inside."""
    least = best = math.inf
    side = best_out = best_bend = 0.0
    for i in range(int(zone[FIRST]), int(zone[LAST])):
        edge = track_at(edges, i)
        if edge[6] != 0 and abs(norm(x - edge[4], y - edge[5]) - edge[6]) > least + 8 * EPSILON:
            continue
        distance, out = offset_from(edge, x, y)
        if distance > least + 8 * EPSILON:
            continue
        bend = math.copysign(1 / edge[6], edge[8]) if edge[6] != 0 else 0.0
        # Of two edges that meet at the nearest corner, the one that faces the point knows the side.
        score = distance - 4 * EPSILON * abs(out) / (distance + 1e-300)
        at_a_cusp = max(abs(distance - least), abs(out + best_out)) < EPSILON * min(1.0, distance)
        if at_a_cusp and bend + best_bend != 0:
            # There they face it alike, and their curves tell a spike from a crack.
            side = -(bend + best_bend)
        elif score < best:
            best, side, best_out, best_bend = score, out, out, bend
        least = min(least, distance)
    return math.copysign(least, side)


@inlined
def clearance_within(edges: Floats, zone: Floats, x: float, y: float, within: float) -> float:
    """The same, or infinity where even the region's box is farther than this."""
    across, down = max(zone[LEFT] - x, x - zone[RIGHT]), max(zone[TOP] - y, y - zone[BOTTOM])
    is_near = max(across, down) <= within or zone[RIGHT] < zone[LEFT]
    return clearance_of(edges, zone, x, y) if is_near else math.inf


@inner
def _insert(cuts: Floats, share: float) -> None:
    """Keeps the shares in order in `cuts[1:]`, and their number in `cuts[0]`."""
    if 0 < share < 1:
        cuts[0] += 1
        i = int(cuts[0])
        while i > 1 and cuts[i - 1] > share:
            cuts[i] = cuts[i - 1]
            i -= 1
        cuts[i] = share


@inner
def _cut_by_circle(track: Track, x: float, y: float, size: float, cuts: Floats) -> None:
    x0, y0, x1, y1, cx, cy, radius, _, _ = track
    if radius == 0:
        middle = share_at(track, x, y)
        dx, dy = x1 - x0, y1 - y0
        room = size * size - norm(x0 + dx * middle - x, y0 + dy * middle - y) ** 2
        if room > 0:
            half = math.sqrt(room) / norm(dx, dy)
            _insert(cuts, middle - half)
            _insert(cuts, middle + half)
        return
    apart = norm(x - cx, y - cy)
    if abs(radius - size) < apart < radius + size:
        ux, uy = (x - cx) / apart, (y - cy) / apart
        along = (apart * apart + radius * radius - size * size) / (2 * apart)
        half = math.sqrt(max(0.0, radius * radius - along * along))
        for across in (-half, half):
            px, py = cx + ux * along - uy * across, cy + uy * along + ux * across
            _insert(cuts, share_at(track, px, py))


@inner
def _cut_by_side(track: Track, edge: Track, reach: float, cuts: Floats) -> None:
    """Cuts a track where it meets a straight edge that has been moved outward."""
    x0, y0, x1, y1, cx, cy, radius, _, _ = track
    length = norm(edge[2] - edge[0], edge[3] - edge[1])
    ux, uy = (edge[2] - edge[0]) / length, (edge[3] - edge[1]) / length
    ax, ay = edge[0] + uy * reach, edge[1] - ux * reach
    if radius == 0:
        before, after = (x0 - ax) * uy - (y0 - ay) * ux, (x1 - ax) * uy - (y1 - ay) * ux
        if before * after < 0:
            share = before / (before - after)
            along = (x0 + (x1 - x0) * share - ax) * ux + (y0 + (y1 - y0) * share - ay) * uy
            if -4 * EPSILON <= along <= length + 4 * EPSILON:
                _insert(cuts, share)
        return
    middle, across = (cx - ax) * ux + (cy - ay) * uy, (cx - ax) * uy - (cy - ay) * ux
    if abs(across) < radius:
        half = math.sqrt(radius * radius - across * across)
        for along in (middle - half, middle + half):
            if -4 * EPSILON <= along <= length + 4 * EPSILON:
                _insert(cuts, share_at(track, ax + ux * along, ay + uy * along))


@inner
def _cut(edges: Floats, zone: Floats, track: Track, cuts: Floats) -> None:
    """Finds every share of a track at which it might enter or leave a zone."""
    reach = zone[REACH]
    x, y, dx, dy = track[0], track[1], track[2] - track[0], track[3] - track[1]
    aside = (abs(reach) + 8 * EPSILON) * norm(dx, dy) if track[6] == 0 else math.inf
    for i in range(int(zone[FIRST]), int(zone[LAST])):
        edge = track_at(edges, i)
        if edge[6] == 0:
            one = (edge[0] - x) * dy - (edge[1] - y) * dx
            two = (edge[2] - x) * dy - (edge[3] - y) * dx
            # Most edges lie well to one side of a leg.
            if (one > aside and two > aside) or (one < -aside and two < -aside):
                continue
            _cut_by_side(track, edge, reach, cuts)
        else:
            size = abs(edge[6] + reach * math.copysign(1.0, edge[8]))
            _cut_by_circle(track, edge[4], edge[5], size, cuts)
        if reach != 0:
            _cut_by_circle(track, edge[0], edge[1], abs(reach), cuts)
        elif offset_from(track, edge[0], edge[1])[0] < 2 * EPSILON:
            _insert(cuts, share_at(track, edge[0], edge[1]))


@inlined
def misses(zone: Floats, track: Track) -> bool:
    """A quick test against the zone's box."""
    x0, y0, x1, y1, cx, cy, radius, _, _ = track
    if radius != 0:
        x0, y0, x1, y1 = cx - radius, cy - radius, cx + radius, cy + radius
    margin = abs(zone[REACH]) + 2 * EPSILON
    wide, high = (zone[RIGHT] - zone[LEFT]) / 2 + margin, (zone[BOTTOM] - zone[TOP]) / 2 + margin
    x, y = (zone[LEFT] + zone[RIGHT] - x0 - x1) / 2, (zone[TOP] + zone[BOTTOM] - y0 - y1) / 2
    dx, dy = (x1 - x0) / 2, (y1 - y0) / 2
    if zone[RIGHT] < zone[LEFT]:
        return bool(abs(x) + abs(dx) < -wide and abs(y) + abs(dy) < -high)
    if abs(x) > wide + abs(dx) or abs(y) > high + abs(dy):
        return True
    return bool(radius == 0 and abs(x * dy - y * dx) > wide * abs(dy) + high * abs(dx))


@inner
def spans_in(edges: Floats, zone: Floats, track: Track, work: Floats) -> int:
    """Puts in `work[1]` the shares at which a track enters and leaves a zone, and counts them."""
    cuts, ends = work[0], work[1]
    cuts[0] = 0
    _cut(edges, zone, track, cuts)
    last = int(cuts[0]) + 1
    cuts[last] = 1
    count, low = 0, 0.0
    for i in range(1, last + 1):
        if cuts[i] - low > 1e-11:
            x, y = point_at(track, (low + cuts[i]) / 2)
            if (clearance_of(edges, zone, x, y) < zone[REACH]) != (count & 1 == 1):
                ends[count] = low
                count += 1
            low = cuts[i]
    ends[count] = 1
    return count + (count & 1)


@inner
def meets_disc(discs: Floats, track: Track) -> bool:
    x0, y0, x1, y1, cx, cy, radius, _, _ = track
    x, y = ((x0 + x1) / 2, (y0 + y1) / 2) if radius == 0 else (cx, cy)
    wide, high = (abs(x1 - x), abs(y1 - y)) if radius == 0 else (radius, radius)
    for i in range(len(discs)):
        size = discs[i, 2]
        near = abs(discs[i, 0] - x) <= wide + size and abs(discs[i, 1] - y) <= high + size
        if near and offset_from(track, discs[i, 0], discs[i, 1])[0] < size:
            return True
    return False


@inlined
def _crosses(edges: Floats, zone: Floats, leg: Track) -> bool:
    """Whether a leg crosses a straight edge, as most that are blocked do."""
    x, y, dx, dy = leg[0], leg[1], leg[2] - leg[0], leg[3] - leg[1]
    for i in range(int(zone[FIRST]), int(zone[LAST])):
        x0, y0, x1, y1, _, _, radius, _, _ = track_at(edges, i)
        one, two = (x0 - x) * dy - (y0 - y) * dx, (x1 - x) * dy - (y1 - y) * dx
        if radius == 0 and one * two < 0 and abs(one - two) > EPSILON:
            share = ((x0 - x) * (y1 - y0) - (y0 - y) * (x1 - x0)) / (one - two)
            if 0 < share < 1:
                return True
    return False


@inner
def toll_on(edges: Floats, zones: Floats, track: Track, work: Floats) -> float:
    """What a track pays to the zones: infinity if it is ever in one that cannot be entered."""
    toll = 0.0
    for z in range(len(zones)):
        zone = zones[z]
        if zone[ENTER] + zone[LEAVE] == 0 or misses(zone, track):
            continue
        is_wall = zone[ENTER] == math.inf and zone[REACH] > EPSILON
        if is_wall and track[6] == 0 and _crosses(edges, zone, track):
            return math.inf
        for i in range(0, spans_in(edges, zone, track, work), 2):
            if zone[ENTER] == math.inf:
                return math.inf
            toll += zone[ENTER] * (work[1, i] > 0) + zone[LEAVE] * (work[1, i + 1] < 1)
    return toll


@kernel
def tolls(
    edges: Floats, zones: Floats, discs: Floats, starts: Floats, ends: Floats, found: Floats
) -> None:
    """What each straight leg pays. None may enter a disc. One start will do for all."""
    work = np.empty((2, 4 * len(edges) + 4))
    for i in range(len(ends)):
        start = starts[i % len(starts)]
        leg = (start[0], start[1], ends[i, 0], ends[i, 1], 0.0, 0.0, 0.0, 0.0, 0.0)
        found[i] = math.inf if meets_disc(discs, leg) else toll_on(edges, zones, leg, work)


@kernel
def first_free_leg(
    passing: tuple[Floats, Floats, Floats],
    stopping: tuple[Floats, Floats, Floats],
    start: Point,
    ring: Disc,
    angles: Floats,
    lengths: Span,
) -> int:
    """Of the legs to a ring at these angles, the first of such a length that is free; or -1.

    A free leg pays nothing to the first edges, zones and discs, and its end none to the second.
    """
    work = np.empty((2, 4 * max(len(passing[0]), len(stopping[0])) + 4))
    for i in range(len(angles)):
        x, y = ring[0] + ring[2] * math.cos(angles[i]), ring[1] + ring[2] * math.sin(angles[i])
        leg = (start[0], start[1], x, y, 0.0, 0.0, 0.0, 0.0, 0.0)
        end = (x, y, x, y, 0.0, 0.0, 0.0, 0.0, 0.0)
        if (
            lengths[0] <= norm(x - start[0], y - start[1]) <= lengths[1]
            and not (meets_disc(stopping[2], end) or meets_disc(passing[2], leg))
            and toll_on(passing[0], passing[1], leg, work) == 0
            and toll_on(stopping[0], stopping[1], end, work) == 0
        ):
            return i
    return -1


@kernel
def survey(edges: Floats, zones: Floats, tracks: Floats) -> list[Stretch]:
    work, found = np.empty((2, 4 * len(edges) + 4)), []
    for t in range(len(tracks)):
        track = track_at(tracks, t)
        x0, y0, x1, y1, _, _, radius, _, sweep = track
        length = radius * abs(sweep) if radius > ROUNDING else norm(x1 - x0, y1 - y0)
        for z in range(len(zones)):
            if not misses(zones[z], track):
                for i in range(0, spans_in(edges, zones[z], track, work), 2):
                    found.append((z, t, work[1, i] * length, work[1, i + 1] * length))
    return found


@kernel
def clearances(
    edges: Floats, zones: Floats, x: float, y: float, within: float
) -> list[tuple[int, float]]:
    """The regions that are no farther than this from a point, each with its clearance."""
    found = []
    for z in range(len(zones)):
        clearance = clearance_within(edges, zones[z], x, y, within)
        if clearance <= within and clearance < math.inf:
            found.append((z, clearance))
    return found


@kernel
def meetings(edges: Floats, zones: Floats, track: Track, cuts: Floats) -> None:
    """Puts in `cuts` the shares at which a track meets the outlines of zones with no reach."""
    cuts[0] = 0
    for z in range(len(zones)):
        if not misses(zones[z], track):
            _cut(edges, zones[z], track, cuts)
