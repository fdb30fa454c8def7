"""Dijkstra's search over the tangents between pivots, and the last hop from there to a goal.

A label says that a route arrives on a pivot, at some angle from the pivot's middle, going around
it one way (`SIDE` 1, toward greater angles) or the other (-1). A hop from a label follows the pivot
for a while and leaves along a tangent. Hops are tested against the zones only when their turn
comes, and what is learned of a tangent between two fixed pivots is kept in `known`.
"""

import math
from heapq import heappop, heappush
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from rulekeeper.geometry.plane.compiling import Floats, inner, kernel
from rulekeeper.geometry.plane.kernels import meets_disc, norm, share_at, toll_on, track_at
from rulekeeper.geometry.plane.tracks import EPSILON, ROUNDING, Disc, Point, Track

X, Y, RADIUS, MIDDLE, COSINE, SINE, HALF, LEAST_COSINE = range(8)
PIVOT, SIDE, ANGLE, COST, PARENT, PARENT_TURN, SIBLING = range(7)
UNKNOWN, FREE, BLOCKED = range(3)
Ground: TypeAlias = tuple[Floats, Floats, Floats, Floats]
"""Edges, zones, discs and room to work."""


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
def _toll_around(ground: Ground, pivot: Floats, angle: float, sweep: float) -> float:
    x, y, radius, first = pivot[X], pivot[Y], pivot[RADIUS], pivot[MIDDLE] + angle
    if radius * abs(sweep) < ROUNDING:
        return 0.0
    x0, y0 = x + radius * math.cos(first), y + radius * math.sin(first)
    x1, y1 = x + radius * math.cos(first + sweep), y + radius * math.sin(first + sweep)
    track = (x0, y0, x1, y1, x, y, radius, first, sweep)
    if meets_disc(ground[2], track):
        return math.inf
    return toll_on(ground[0], ground[1], track, ground[3])


@inner
def _beaten(ground: Ground, pivot: Floats, labels: Floats, last: int, new: Floats) -> bool:
    """Whether an earlier label on a pivot gets to the same spot for less by going around it."""
    while last >= 0:
        old = labels[last]
        sweep = new[ANGLE] - old[ANGLE]
        if abs(sweep) < ROUNDING and old[SIDE] == new[SIDE]:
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
    x0, y0 = _touching(here, label[SIDE], hx, hy)
    x1, y1 = _touching(there, side, hx, hy)
    new[COST] = label[COST] + here[RADIUS] * new[PARENT_TURN] + norm(x1 - x0, y1 - y0)
    return (x0, y0, x1, y1, 0.0, 0.0, 0.0, 0.0, 0.0)


@inner
def _has_tangent(pivots: Floats, label: Floats, wheel: int) -> bool:
    """A quick test, which most pairs of pivots fail."""
    here, there, side = pivots[int(label[PIVOT])], pivots[wheel >> 1], 1.0 - 2 * (wheel & 1)
    hx, hy = _heading(here, label[SIDE], there[X], there[Y], side * there[RADIUS])
    leaves = label[SIDE] * (hy * here[COSINE] - hx * here[SINE]) >= here[LEAST_COSINE]
    return bool(leaves and side * (hy * there[COSINE] - hx * there[SINE]) >= there[LEAST_COSINE])


@inner
def _wheel(label: Floats) -> int:
    return 2 * int(label[PIVOT]) + int(label[SIDE] < 0)


@inner
def _hop_toll(
    ground: Ground, known: NDArray[np.int8], pivots: Floats, label: Floats, new: Floats, leg: Track
) -> float:
    if meets_disc(ground[2], leg):
        return math.inf
    source, target = _wheel(label), _wheel(new)
    fixed = max(source, target) < len(known)
    toll = 0.0
    if not fixed or known[source, target] != FREE:
        toll = toll_on(ground[0], ground[1], leg, ground[3])
    if fixed and (toll == 0 or toll == math.inf):
        known[source, target] = FREE if toll == 0 else BLOCKED
    if toll == math.inf:
        return toll
    sweep = label[SIDE] * new[PARENT_TURN]
    return toll + _toll_around(ground, pivots[int(label[PIVOT])], label[ANGLE], sweep)


@kernel
def explore(
    ground: Ground,
    pivots: Floats,
    known: NDArray[np.int8],
    limit: float,
    aim: Disc,
    labels: Floats,
    latest: NDArray[np.int64],
) -> tuple[int, bool]:
    """Finds the labels from `labels[0]` by which the disc `aim` might be reached within a limit.

    Returns their number, and whether there are more: over the limit, or with no room in `labels`.
    `latest`, all -1 at first, is each pivot's last label, whose `SIBLING` is the one before.
    """
    queue = [(0.0, 0, -1, True)]
    count, more = 0, False
    while queue:
        cost, parent, wheel, priced = heappop(queue)
        if count + 1 >= len(labels):
            return count, True
        label = labels[count]
        if wheel >= 0:
            leg = _hop(pivots, labels[parent], wheel, label)
            label[COST], label[PARENT], label[SIBLING] = cost, parent, latest[wheel >> 1]
            if _beaten(ground, pivots[wheel >> 1], labels, latest[wheel >> 1], label):
                continue
            toll = 0.0 if priced else _hop_toll(ground, known, pivots, labels[parent], label, leg)
            if toll > 0:
                if cost + toll <= limit and toll < math.inf:
                    heappush(queue, (cost + toll, parent, wheel, True))
                more |= limit < cost + toll < math.inf
                continue
            latest[wheel >> 1] = count
        source, new = _wheel(label), labels[count + 1]
        for target in range(2 * len(pivots) - 2):
            if target >> 1 == source >> 1 or (
                max(source, target) < len(known) and known[source, target] == BLOCKED
            ):
                continue
            if not _has_tangent(pivots, label, target):
                if max(source, target) < len(known):
                    known[source, target] = BLOCKED
                continue
            leg = _hop(pivots, label, target, new)
            least = new[COST] + max(0.0, norm(leg[2] - aim[0], leg[3] - aim[1]) - aim[2])
            if least <= limit:
                heappush(queue, (new[COST], count, target, False))
            more |= least > limit
        count += 1
    return count, more


@inner
def _approach(pivot: Floats, label: Floats, goal: Track, hop: Floats) -> None:
    """Fills in the cost, turn and leg of the hop that meets a goal squarely, tolls aside."""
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
    fits = turn >= 0 and run > -EPSILON and 0 <= share_at(goal, ax, ay) <= 1
    hop[0] = label[COST] + pivot[RADIUS] * turn + run if fits else math.inf
    hop[1], hop[2], hop[3], hop[4], hop[5] = turn, x, y, ax, ay


@kernel
def arrive(
    ground: Ground, pivots: Floats, labels: Floats, goals: Floats, hops: Floats, found: Floats
) -> None:
    """For each goal, the cost, last label, last turn and end of a route cheaper than `found[g, 0]`.

    A goal is a point, an arc to be met from outside, or a line to be met from its inside.
    """
    for g in range(len(goals)):
        for i in range(len(labels)):
            _approach(pivots[int(labels[i, PIVOT])], labels[i], track_at(goals, g), hops[i])
        while True:
            best = 0
            for i in range(len(labels)):
                if hops[i, 0] < hops[best, 0]:
                    best = i
            hop, label = hops[best], labels[best]
            if hop[0] >= found[g, 0]:
                break
            cost, hop[0] = hop[0], math.inf
            leg = (hop[2], hop[3], hop[4], hop[5], 0.0, 0.0, 0.0, 0.0, 0.0)
            if meets_disc(ground[2], leg):
                continue
            cost += toll_on(ground[0], ground[1], leg, ground[3])
            if cost < found[g, 0]:
                pivot = pivots[int(label[PIVOT])]
                cost += _toll_around(ground, pivot, label[ANGLE], label[SIDE] * hop[1])
            if cost < found[g, 0]:
                found[g, 0], found[g, 1], found[g, 2] = cost, best, hop[1]
                found[g, 3], found[g, 4] = hop[4], hop[5]
