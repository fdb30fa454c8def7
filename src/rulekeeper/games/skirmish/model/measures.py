"""The distances on which the rules turn."""

from rulekeeper.geometry.plane.tracks import EPSILON

TOUCH = 0.01 + EPSILON
"""A base touches what is no farther away than this, and is on what it overlaps by more."""
LARGEST_TABLE = 1000
LARGEST_BASE = 3
SQUEEZED_RADIUS = 0.5
ROUTE_TOLERANCE = 0.04
NUDGE = 10 * EPSILON
"""Enough to be clearly on one side of a border."""


def reach_onto(radius: float) -> float:
    """How near to a shape a base's center comes before the base is on it."""
    return max(radius - TOUCH, -EPSILON)


def inches(distance: float) -> str:
    return f"{distance:z.2f}".rstrip("0").rstrip(".") + '"'
