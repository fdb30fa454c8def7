"""The kernels that look at all the models' bases at once, so that Python sees only those met."""

import numpy as np

from rulekeeper.games.skirmish.model.measures import TOUCH
from rulekeeper.geometry.plane.compiling import Floats, kernel
from rulekeeper.geometry.plane.glimpses import HIDDEN, SEEN, Base, glimpse
from rulekeeper.geometry.plane.kernels import Stretch, norm, offset_from, survey, track_at
from rulekeeper.geometry.plane.tracks import EPSILON

X, Y, BLOCKS, NUMBER, RADIUS, IS_RED = range(6)
"""A row of `bases`. `BLOCKS` is the radius within which it blocks sight: 0 if it is down."""


@kernel
def sighted(
    edges: Floats, zones: Floats, screens: Floats, bases: Floats, one: Base, is_red: bool
) -> list[int]:
    """The rows of the enemies that a base sees. A close call is given as `~row`."""
    found = []
    for row in range(len(bases)):
        if bases[row, IS_RED] != is_red:
            other = bases[row, X], bases[row, Y], bases[row, RADIUS], bases[row, NUMBER]
            verdict = glimpse(edges, zones, screens, bases, one, other)
            if verdict != HIDDEN:
                found.append(row if verdict == SEEN else ~row)
    return found


@kernel
def glance(
    edges: Floats, zones: Floats, screens: Floats, bases: Floats, one: Base, other: Base
) -> int:
    return glimpse(edges, zones, screens, bases, one, other)


@kernel
def discs_for(
    bases: Floats, own: Base, is_red: bool, taken: Floats, barred: Floats
) -> tuple[int, int]:
    """Notes and counts where a base's center puts it on another model; and on a standing enemy."""
    others = enemies = 0
    for row in range(len(bases)):
        x, y, onto = bases[row, X], bases[row, Y], own[2] - TOUCH + bases[row, RADIUS]
        taken[others, 0], taken[others, 1], taken[others, 2] = x, y, onto
        barred[enemies, 0], barred[enemies, 1], barred[enemies, 2] = x, y, onto
        others += bases[row, NUMBER] != own[NUMBER]
        enemies += bases[row, BLOCKS] > 0 and bases[row, IS_RED] != is_red
    return others, enemies


@kernel
def met_along(
    edges: Floats, zones: Floats, bases: Floats, own: Base, is_red: bool, points: Floats
) -> tuple[list[Stretch], list[int]]:
    """A path's stretches in the zones; and the rows of the models that it may leave or cross."""
    legs, met = np.zeros((len(points) - 1, 9)), []
    for i in range(len(legs)):
        legs[i, 0], legs[i, 1] = points[i, 0], points[i, 1]
        legs[i, 2], legs[i, 3] = points[i + 1, 0], points[i + 1, 1]
    for row in range(len(bases)):
        x, y, contact = bases[row, X], bases[row, Y], own[2] + bases[row, RADIUS] + EPSILON
        opposes = bases[row, BLOCKS] > 0 and bases[row, IS_RED] != is_red
        is_met = opposes and norm(x - own[X], y - own[Y]) < contact + TOUCH
        for i in range(len(legs)):
            is_met |= offset_from(track_at(legs, i), x, y)[0] < contact - TOUCH
        if is_met and bases[row, NUMBER] != own[NUMBER]:
            met.append(row)
    return survey(edges, zones, legs), met
