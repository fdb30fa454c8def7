"""A* over the tangents between pivots, with a last hop from a pivot to a goal.

A label says that a route arrives on a pivot, at some angle from the pivot's middle, going around
it one way (`SIDE` 1, toward greater angles) or the other (-1). A hop from a label follows the pivot
for a while and leaves along a tangent. Hops are tested against the zones only when their turn
comes, and what is learned of a tangent between two fixed pivots is kept in `known`.

A goal is a point, an arc to be met from outside, or a line to be met from its inside.
"""

import math
from heapq import heappop, heappush
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from rulekeeper.geometry.plane.compiling import Floats, allocating, inner, kernel
from rulekeeper.geometry.plane.kernels import meets_disc, norm, share_at, toll_on, track_at
from rulekeeper.geometry.plane.tracks import EPSILON, ROUNDING, Point, Track

X, Y, RADIUS, MIDDLE, COSINE, SINE, LEAST_COSINE, CLEAR_OF, NUMBER, TO_GO, LATEST = range(11)
"""A row of `Map.pivots`; then its number there, its distance from the aim, and its last label."""
PIVOT, SIDE, ANGLE, COST, PARENT, PARENT_TURN, SIBLING, AT_X, AT_Y = range(9)
"""A label. `SIBLING` is the one before it on the same pivot."""
BEST, LABEL, TURN, END_X, END_Y = range(5)
"""The cheapest route to a goal so far: its cost, last label, last turn and end."""
UNKNOWN, FREE, BLOCKED = range(3)
Known: TypeAlias = NDArray[np.int8]
Ground: TypeAlias = tuple[Floats, Floats, Floats, Floats]
"""Edges, zones, discs and room to work."""

ALLOWED_EXCESS = 0.015
"""How much longer a route may get when its arcs are turned into straight legs."""
_MOST_BULGE = 0.015
_FINEST_SWEEP = 1e-5
# Keeps a route that costs just the limit, whatever the rounding.
_MARGIN = 4 * EPSILON


@inner
def _heading(pivot: Floats, side: float, x: float, y: float, signed_radius: float) -> Point:
    """The direction of the tangent from a pivot to a circle: not a number if there is none."""
    dx, dy = x - pivot[X], y - pivot[Y]
    apart, offset = norm(dx, dy), side * pivot[RADIUS] - signed_radius
    if abs(offset) > apart + 3 * EPSILON:
        return math.nan, math.nan
    if apart < 1e-12:
        return 1.0, 0.0
    length = math.sqrt(max(0.0, apart * apart - offset * offset))
    scale = apart * norm(length, offset)
    return (length * dx - offset * dy) / scale, (length * dy + offset * dx) / scale


@inner
def _angle(pivot: Floats, side: float, hx: float, hy: float) -> float:
    """Where on a pivot a route has this heading: not a number if that is beyond its ends."""
    cosine = side * (hy * pivot[COSINE] - hx * pivot[SINE])
    if cosine >= pivot[LEAST_COSINE]:
        return math.atan2(-side * (hx * pivot[COSINE] + hy * pivot[SINE]), cosine)
    return math.nan


@inner
def _turn(pivot: Floats, label: Floats, hx: float, hy: float) -> float:
    """How far a label must go around its pivot to leave on a heading: not a number if it cannot."""
    turn = float(label[SIDE] * (_angle(pivot, label[SIDE], hx, hy) - label[ANGLE]))
    if turn < -2 * EPSILON:
        return turn + math.tau if pivot[LEAST_COSINE] < -1 else math.nan
    return 0.0 if turn < 0 else turn


@inner
def _touching(pivot: Floats, side: float, hx: float, hy: float) -> Point:
    return pivot[X] + side * pivot[RADIUS] * hy, pivot[Y] - side * pivot[RADIUS] * hx


@inner
def _toll(ground: Ground, track: Track) -> float:
    if meets_disc(ground[2], track):
        return math.inf
    return toll_on(ground[0], ground[1], track, ground[3])


@inner
def _leg(start: Point, end: Point) -> Track:
    return (start[0], start[1], end[0], end[1], 0.0, 0.0, 0.0, 0.0, 0.0)


@inner
def _beside(pivot: Floats, angle: float, distance: float) -> Point:
    angle += pivot[MIDDLE]
    return pivot[X] + distance * math.cos(angle), pivot[Y] + distance * math.sin(angle)


@inner
def _toll_around(ground: Ground, pivot: Floats, angle: float, sweep: float) -> float:
    radius = pivot[RADIUS]
    if radius * abs(sweep) < ROUNDING:
        return 0.0
    (x0, y0), (x1, y1) = _beside(pivot, angle, radius), _beside(pivot, angle + sweep, radius)
    track = (x0, y0, x1, y1, pivot[X], pivot[Y], radius, pivot[MIDDLE] + angle, sweep)
    return _toll((ground[0], ground[1][int(pivot[CLEAR_OF]) :], ground[2], ground[3]), track)


@inner
def _beaten(ground: Ground, pivot: Floats, labels: Floats, new: Floats) -> bool:
    """Whether an earlier label on a pivot gets to the same spot for less by going around it."""
    last = int(pivot[LATEST])
    while last >= 0:
        old = labels[last]
        sweep = new[ANGLE] - old[ANGLE]
        if abs(sweep) < ROUNDING and old[SIDE] == new[SIDE] and old[COST] < new[COST] + ROUNDING:
            return True
        if abs(sweep) > math.pi and pivot[LEAST_COSINE] < -1:
            sweep -= math.copysign(math.tau, sweep)
        saving = new[COST] - old[COST] - pivot[RADIUS] * abs(sweep) - EPSILON / 10
        if saving > 0 and _toll_around(ground, pivot, old[ANGLE], sweep) < saving:
            return True
        last = int(old[SIBLING])
    return False


@inner
def _hop(pivots: Floats, label: Floats, wheel: int, new: Floats) -> Track:
    """Fills in the label to which a hop leads, tolls aside, and returns the hop's straight leg.

    A wheel is a pivot with a side: twice its index, plus 1 for side -1.
    """
    here, there, side = pivots[int(label[PIVOT])], pivots[wheel >> 1], 1.0 - 2 * (wheel & 1)
    hx, hy = _heading(here, label[SIDE], there[X], there[Y], side * there[RADIUS])
    new[PIVOT], new[SIDE], new[ANGLE] = wheel >> 1, side, _angle(there, side, hx, hy)
    new[PARENT_TURN] = math.nan if math.isnan(new[ANGLE]) else _turn(here, label, hx, hy)
    start, end = _touching(here, label[SIDE], hx, hy), _touching(there, side, hx, hy)
    new[AT_X], new[AT_Y] = end
    run = norm(end[0] - start[0], end[1] - start[1])
    new[COST] = label[COST] + here[RADIUS] * new[PARENT_TURN] + run
    return _leg(start, end)


@inner
def _has_tangent(pivots: Floats, label: Floats, wheel: int) -> bool:
    """A quick test, which most pairs of pivots fail."""
    here, there, side = pivots[int(label[PIVOT])], pivots[wheel >> 1], 1.0 - 2 * (wheel & 1)
    hx, hy = _heading(here, label[SIDE], there[X], there[Y], side * there[RADIUS])
    leaves = label[SIDE] * (hy * here[COSINE] - hx * here[SINE]) >= here[LEAST_COSINE]
    return bool(leaves and side * (hy * there[COSINE] - hx * there[SINE]) >= there[LEAST_COSINE])


@inner
def _entry(pivots: Floats, label: Floats) -> int:
    """A label's row and column in `known`. Those beyond its end have none."""
    return 2 * int(pivots[int(label[PIVOT]), NUMBER]) + int(label[SIDE] < 0)


@inner
def _hop_toll(
    ground: Ground, known: Known, pivots: Floats, label: Floats, new: Floats, leg: Track
) -> float:
    if meets_disc(ground[2], leg):
        return math.inf
    source, target = _entry(pivots, label), _entry(pivots, new)
    fixed = source < len(known) and target < len(known)
    toll = 0.0
    if not fixed or known[source, target] != FREE:
        toll = toll_on(ground[0], ground[1], leg, ground[3])
    if fixed and (toll == 0 or toll == math.inf):
        known[source, target] = FREE if toll == 0 else BLOCKED
    if toll == math.inf:
        return toll
    sweep = label[SIDE] * new[PARENT_TURN]
    return toll + _toll_around(ground, pivots[int(label[PIVOT])], label[ANGLE], sweep)


@inner
def _to_go(goal: Track, x: float, y: float) -> float:
    """A route from here to a goal, or to anywhere within its circle, is at least this long."""
    x0, y0, x1, y1, cx, cy, radius, _, _ = goal
    if radius != 0:
        return max(0.0, norm(x - cx, y - cy) - radius)
    share = 0.0 if x0 == x1 and y0 == y1 else min(1.0, max(0.0, share_at(goal, x, y)))
    return norm(x0 + (x1 - x0) * share - x, y0 + (y1 - y0) * share - y)


@inner
def _may_better(label: Floats, goal: Track, best: float) -> bool:
    return bool(label[COST] + _to_go(goal, label[AT_X], label[AT_Y]) < best + _MARGIN)


@inner
def _arrive(ground: Ground, pivot: Floats, label: Floats, goal: Track, route: Floats) -> bool:
    """Tries the hop that meets a goal squarely, and puts it in `route` if it is the cheaper."""
    ax, ay, bx, by, cx, cy, radius, _, _ = goal
    length = norm(bx - ax, by - ay)
    if radius == 0 and length > 0:
        hx, hy = (by - ay) / length, (ax - bx) / length
    elif radius == 0:
        hx, hy = _heading(pivot, label[SIDE], ax, ay, 0.0)
    else:
        hx, hy = _heading(pivot, label[SIDE], cx, cy, 0.0)
        ax, ay = cx - hx * radius, cy - hy * radius
    x, y = _touching(pivot, label[SIDE], hx, hy)
    run = (ax - x) * hx + (ay - y) * hy
    if radius == 0 and length > 0:
        ax, ay = x + hx * run, y + hy * run
    turn = _turn(pivot, label, hx, hy)
    cost = label[COST] + pivot[RADIUS] * turn + run
    if not (cost < route[BEST] and run > -EPSILON and 0 <= share_at(goal, ax, ay) <= 1):
        return False
    cost += _toll(ground, _leg((x, y), (ax, ay)))
    if cost < route[BEST]:
        cost += _toll_around(ground, pivot, label[ANGLE], label[SIDE] * turn)
    if cost >= route[BEST]:
        return False
    route[BEST], route[TURN], route[END_X], route[END_Y] = cost, turn, ax, ay
    return True


@inner
def _is_of_use(label: Floats, goals: Floats, routes: Floats) -> bool:
    for g in range(len(goals) - 1):
        if _may_better(label, track_at(goals, g + 1), routes[g % len(routes), BEST]):
            return True
    return False


@inner
def _try_goals(
    ground: Ground, pivots: Floats, label: Floats, number: float, goals: Floats, routes: Floats
) -> float:
    """Tries the last hop from a label to every goal. Returns the cost of the dearest route."""
    pivot, dearest = pivots[int(label[PIVOT])], 0.0
    for g in range(len(goals) - 1):
        goal, route = track_at(goals, g + 1), routes[g % len(routes)]
        if _may_better(label, goal, route[BEST]) and _arrive(ground, pivot, label, goal, route):
            route[LABEL] = number
    for g in range(len(routes)):
        dearest = max(dearest, routes[g, BEST])
    return dearest


@inner
def _least_by(
    known: Known, pivots: Floats, label: Floats, wheel: int, aim: Track, limit: float, new: Floats
) -> float:
    """The least that the aim costs by a hop to a wheel: not a number if it is no use."""
    source, target = _entry(pivots, label), 2 * int(pivots[wheel >> 1, NUMBER]) + (wheel & 1)
    fixed = source < len(known) and target < len(known)
    if wheel >> 1 == label[PIVOT] or (fixed and known[source, target] == BLOCKED):
        return math.nan
    there = pivots[wheel >> 1]
    run = limit + 2 * _MARGIN - label[COST] - there[TO_GO] + there[RADIUS]
    if run < 0 or (there[X] - label[AT_X]) ** 2 + (there[Y] - label[AT_Y]) ** 2 > run * run:
        return math.nan
    if not _has_tangent(pivots, label, wheel):
        if fixed:
            known[source, target] = BLOCKED
        return math.nan
    _hop(pivots, label, wheel, new)
    return float(new[COST] + _to_go(aim, new[AT_X], new[AT_Y]))


@inner
def _put_circle(pivot: Floats, x: float, y: float, radius: float, number: int) -> None:
    pivot[X], pivot[Y], pivot[RADIUS], pivot[MIDDLE] = x, y, radius, 0.0
    pivot[COSINE], pivot[SINE], pivot[LEAST_COSINE] = 1.0, 0.0, -2.0
    pivot[CLEAR_OF], pivot[NUMBER], pivot[LATEST] = 0.0, number, -1.0


@inner
def _gather(fixed: Floats, discs: Floats, aim: Track, limit: float, pivots: Floats) -> int:
    """Puts after the start the pivots that a route within the limit could touch; counts all."""
    count = 1
    for i in range(len(fixed) + len(discs)):
        row = fixed[i] if i < len(fixed) else discs[i - len(fixed)]
        x, y, radius = row[X], row[Y], row[RADIUS]
        to_go = _to_go(aim, x, y) - radius - EPSILON
        if norm(x - pivots[0, X], y - pivots[0, Y]) - radius + to_go > limit + _MARGIN:
            continue
        _put_circle(pivots[count], x, y, radius + EPSILON, len(fixed))
        pivots[count, TO_GO] = to_go
        if i < len(fixed):
            for column in range(NUMBER):
                pivots[count, column] = row[column]
            pivots[count, NUMBER] = i
        elif radius <= 0:
            continue
        count += 1
    return count


@inner
def _corner(ground: Ground, pivot: Floats, angle: float, sweep: float) -> Point:
    """The corner of two legs that stand in for an arc: not a number if it juts into something."""
    radius = pivot[RADIUS]
    corner = _beside(pivot, angle + sweep / 2, radius / math.cos(sweep / 2))
    out = _toll(ground, _leg(_beside(pivot, angle, radius), corner))
    back = _toll(ground, _leg(corner, _beside(pivot, angle + sweep, radius)))
    if out + back == 0 or abs(sweep) < _FINEST_SWEEP:
        return corner
    fits = out + back <= _toll_around(ground, pivot, angle, sweep) + ROUNDING
    return corner if fits else (math.nan, math.nan)


@allocating
def _laid_out(
    ground: Ground, pivots: Floats, labels: Floats, route: Floats
) -> tuple[float, list[Point]]:
    """A route's length along true arcs, and from its end back, straight legs with its tolls."""
    curved = length = 0.0
    at, turn, x, y = int(route[LABEL]), route[TURN], route[END_X], route[END_Y]
    while at >= 0:
        label = labels[at]
        pivot = pivots[int(label[PIVOT])]
        off = _beside(pivot, label[ANGLE] + label[SIDE] * turn, pivot[RADIUS])
        curved += pivot[RADIUS] * turn
        length += pivot[RADIUS] * turn + norm(x - off[0], y - off[1])
        at, turn, x, y = int(label[PARENT]), label[PARENT_TURN], label[AT_X], label[AT_Y]
    # Legs around an arc in steps of s radians are longer than it by s * s / 12 of its length.
    step = min(0.6, math.sqrt(11 * ALLOWED_EXCESS / max(curved, ROUNDING)))
    points = [(route[END_X], route[END_Y])]
    at, turn = int(route[LABEL]), route[TURN]
    while at > 0:
        label = labels[at]
        pivot, left = pivots[int(label[PIVOT])], 0.0
        if pivot[RADIUS] * turn < ROUNDING:
            points.append((label[AT_X], label[AT_Y]))
        else:
            left = float(math.ceil(turn / min(step, math.sqrt(8 * _MOST_BULGE / pivot[RADIUS]))))
        sweep, share = label[SIDE] * turn / max(left, 1.0), 1.0
        while left > 0:
            corner = _corner(ground, pivot, label[ANGLE] + sweep * (left - share), sweep * share)
            if math.isnan(corner[0]):
                share /= 2
                continue
            points.append(corner)
            left -= share
            while share < 1 and left % (2 * share) == 0:
                share *= 2
        at, turn = int(label[PARENT]), label[PARENT_TURN]
    return length, points


@kernel
def search(
    edges: Floats,
    zones: Floats,
    discs: Floats,
    fixed: Floats,
    known: Known,
    x: float,
    y: float,
    goals: Floats,
    limit: float,
    budget: int,
    routes: Floats,
) -> tuple[float, list[Point], bool]:
    """The cheapest routes under a limit from (x, y): to each goal, or to any one of them.

    `goals[0]` is no goal, but a track on which all of them lie, or a circle around them.
    `routes` is filled in: it has a row for each goal, or one for them all. Returns what `_laid_out`
    says of that one route, if there is any, and whether the search used up its budget of tangents.
    """
    ground, aim = (edges, zones, discs, np.empty((2, 4 * len(edges) + 4))), track_at(goals, 0)
    for g in range(len(routes)):
        routes[g, BEST], routes[g, LABEL] = limit, -1.0
    pivots = np.empty((len(fixed) + len(discs) + 1, LATEST + 1))
    _put_circle(pivots[0], x, y, 0.0, len(fixed))
    wheels = 2 * _gather(fixed, discs, aim, limit, pivots)
    # Each label is the end of another tangent, and tries one to every wheel.
    labels = np.empty((min(wheels * wheels, budget // wheels) + 2, 9))
    label = labels[0]
    label[PIVOT], label[SIDE], label[ANGLE], label[COST] = 0.0, 1.0, 0.0, 0.0
    label[PARENT], label[PARENT_TURN], label[AT_X], label[AT_Y] = -1.0, 0.0, x, y
    queue, count, gave_up = [(0.0, 0.0, 0, -1)], 0, False
    while queue:
        least, paid, parent, wheel = heappop(queue)
        gave_up = least <= limit + _MARGIN and count + 1 >= len(labels)
        if least > limit + _MARGIN or gave_up:
            break
        label = labels[count]
        if wheel >= 0:
            leg, pivot = _hop(pivots, labels[parent], wheel, label), pivots[wheel >> 1]
            label[COST] += paid
            label[PARENT], label[SIBLING] = parent, pivot[LATEST]
            if not _is_of_use(label, goals, routes) or _beaten(ground, pivot, labels, label):
                continue
            toll = 0.0 if paid else _hop_toll(ground, known, pivots, labels[parent], label, leg)
            if toll > 0:
                if toll < math.inf:
                    heappush(queue, (least + toll, toll, parent, wheel))
                continue
            pivot[LATEST] = count
        limit = _try_goals(ground, pivots, label, float(count), goals, routes)
        for target in range(2, wheels):
            least = _least_by(known, pivots, label, target, aim, limit, labels[count + 1])
            if least <= limit + _MARGIN:
                heappush(queue, (least, 0.0, count, target))
        count += 1
    if len(routes) > 1 or routes[0, LABEL] < 0:
        return math.inf, [(x, y)], gave_up
    length, points = _laid_out(ground, pivots, labels, routes[0])
    return length, points, gave_up
