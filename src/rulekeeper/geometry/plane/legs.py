"""A route that follows arcs, as the straight legs that a move is made of."""

import math

from rulekeeper.geometry.plane.compiling import Floats, allocating, inner
from rulekeeper.geometry.plane.hops import (
    ANGLE,
    AT_X,
    AT_Y,
    END_X,
    END_Y,
    LABEL,
    PARENT,
    PARENT_TURN,
    PIVOT,
    RADIUS,
    SIDE,
    TURN,
    Ground,
    beside,
    leg_between,
    toll_along,
    toll_around,
)
from rulekeeper.geometry.plane.kernels import norm
from rulekeeper.geometry.plane.tracks import ROUNDING, Point

ALLOWED_EXCESS = 0.015
"""How much longer a route may get when its arcs are turned into straight legs."""
_MOST_BULGE = 0.015
_FINEST_SWEEP = 1e-5


@inner
def _corner(ground: Ground, pivot: Floats, angle: float, sweep: float) -> Point:
    """The corner of two legs that stand in for an arc: not a number if it juts into something."""
    radius = pivot[RADIUS]
    corner = beside(pivot, angle + sweep / 2, radius / math.cos(sweep / 2))
    out = toll_along(ground, leg_between(beside(pivot, angle, radius), corner))
    back = toll_along(ground, leg_between(corner, beside(pivot, angle + sweep, radius)))
    if out + back == 0 or abs(sweep) < _FINEST_SWEEP:
        return corner
    fits = out + back <= toll_around(ground, pivot, angle, sweep) + ROUNDING
    return corner if fits else (math.nan, math.nan)


@allocating
def laid_out(
    ground: Ground, pivots: Floats, labels: Floats, route: Floats
) -> tuple[float, list[Point]]:
    """A route's length along true arcs, and from its end back, straight legs with its tolls."""
    curved = length = 0.0
    at, turn, x, y = int(route[LABEL]), route[TURN], route[END_X], route[END_Y]
    while at >= 0:
        label = labels[at]
        pivot = pivots[int(label[PIVOT])]
        off = beside(pivot, label[ANGLE] + label[SIDE] * turn, pivot[RADIUS])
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
