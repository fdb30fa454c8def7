"""The steps of a route: from pivot to pivot, and from the last pivot to a goal.

A label says that a route arrives on a pivot, at some angle from the pivot's middle, going around
it one way (`SIDE` 1, toward greater angles) or the other (-1). A hop from a label follows the pivot
for a while and leaves along a tangent. A goal is a point, an arc to be met from outside, or a line
to be met from its inside.
"""

import math
from typing import TypeAlias

from rulekeeper.geometry.plane.compiling import Floats, inlined, inner
from rulekeeper.geometry.plane.kernels import meets_disc, norm, share_at, toll_on
from rulekeeper.geometry.plane.tracks import EPSILON, ROUNDING, Point, Track

X, Y, RADIUS, MIDDLE, COSINE, SINE, LEAST_COSINE, CLEAR_OF, NUMBER, TO_GO, LATEST = range(11)
"""A row of `Map.pivots`; then its number there, its distance from the aim, and its last label."""
PIVOT, SIDE, ANGLE, COST, PARENT, PARENT_TURN, SIBLING, AT_X, AT_Y = range(9)
"""A label. `SIBLING` is the one before it on the same pivot."""
BEST, LABEL, TURN, END_X, END_Y = range(5)
"""The cheapest route to a goal so far: its cost, last label, last turn and end."""
Ground: TypeAlias = tuple[Floats, Floats, Floats, Floats]
"""Edges, zones, discs and room to work."""


@inlined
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
def toll_along(ground: Ground, track: Track) -> float:
    if meets_disc(ground[2], track):
        return math.inf
    return toll_on(ground[0], ground[1], track, ground[3])


@inner
def leg_between(start: Point, end: Point) -> Track:
    return (start[0], start[1], end[0], end[1], 0.0, 0.0, 0.0, 0.0, 0.0)


@inner
def beside(pivot: Floats, angle: float, distance: float) -> Point:
    angle += pivot[MIDDLE]
    return pivot[X] + distance * math.cos(angle), pivot[Y] + distance * math.sin(angle)


@inner
def toll_around(ground: Ground, pivot: Floats, angle: float, sweep: float) -> float:
    radius = pivot[RADIUS]
    if radius * abs(sweep) < ROUNDING:
        return 0.0
    (x0, y0), (x1, y1) = beside(pivot, angle, radius), beside(pivot, angle + sweep, radius)
    track = (x0, y0, x1, y1, pivot[X], pivot[Y], radius, pivot[MIDDLE] + angle, sweep)
    return toll_along((ground[0], ground[1][int(pivot[CLEAR_OF]) :], ground[2], ground[3]), track)


@inner
def hop(pivots: Floats, label: Floats, wheel: int, new: Floats) -> Track:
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
    return leg_between(start, end)


@inlined
def has_tangent(pivots: Floats, label: Floats, wheel: int) -> bool:
    """A quick test, which most pairs of pivots fail."""
    here, there, side = pivots[int(label[PIVOT])], pivots[wheel >> 1], 1.0 - 2 * (wheel & 1)
    hx, hy = _heading(here, label[SIDE], there[X], there[Y], side * there[RADIUS])
    leaves = label[SIDE] * (hy * here[COSINE] - hx * here[SINE]) >= here[LEAST_COSINE]
    return bool(leaves and side * (hy * there[COSINE] - hx * there[SINE]) >= there[LEAST_COSINE])


@inner
def arrive(ground: Ground, pivot: Floats, label: Floats, goal: Track, route: Floats) -> bool:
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
    cost += toll_along(ground, leg_between((x, y), (ax, ay)))
    if cost < route[BEST]:
        cost += toll_around(ground, pivot, label[ANGLE], label[SIDE] * turn)
    if cost >= route[BEST]:
        return False
    route[BEST], route[TURN], route[END_X], route[END_Y] = cost, turn, ax, ay
    return True
