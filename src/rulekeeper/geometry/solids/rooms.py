"""Where a base can stand."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import compress

import numpy as np
import shapely

from rulekeeper.geometry.solids.shapes import (
    PLAY,
    Disc,
    Point,
    Shape,
    clear_of,
    crowd,
    dot,
    middle,
    nearest,
)
from rulekeeper.memo import memo

_MOST_SPOTS = 36
_MOST_ACROSS = 12
_ELBOW_ROOM = 0.6


class Room:
    """The places that the center of a base can take on one floor. Compared by identity."""

    def __init__(
        self,
        floor: int,
        zone: int,
        level: float,
        radius: float,
        region: Shape,
        likely: Sequence[Point] = (),
        bases: tuple[Disc, ...] = (),
    ) -> None:
        self.floor, self.zone, self.level, self.radius = floor, zone, level, radius
        self.region = region
        self.bases = bases
        """Those that close a way on its floor, and so have shaped it."""
        self._likely = likely

    def distance(self, point: Point) -> float:
        return _distance(self, point)

    def holds(self, point: Point) -> bool:
        return _distance(self, point) <= PLAY

    def nearest(self, point: Point) -> Point:
        return _nearest_free(self, point, ()) or point

    @cached_property
    def spots(self) -> tuple[Point, ...]:
        """Some places to stand, from the middle outward. Caches stay warm if bots keep to them."""
        if self._likely:
            held = shapely.distance(self.region, shapely.points(self._likely)) <= PLAY
            if held.any():
                return tuple(compress(self._likely, held))
        center = self._tidied(middle(self.region))
        others = sorted(self._grid(center), key=lambda spot: math.dist(spot, center))
        spots = [center, *others][:_MOST_SPOTS]
        corners = shapely.get_coordinates(self.region.simplify(self.radius / 2)).tolist()
        for x, y in corners:
            if len(spots) < _MOST_SPOTS and all(math.dist((x, y), s) > self.radius for s in spots):
                spots.append(self._tidied((x, y)))
        return tuple(spots)

    def _grid(self, center: Point) -> list[Point]:
        left, top, right, bottom = self.region.bounds
        step = max(2 * self.radius + _ELBOW_ROOM, max(right - left, bottom - top) / _MOST_ACROSS)
        offsets = np.arange(-_MOST_ACROSS, _MOST_ACROSS + 1) * step
        xs, ys = np.meshgrid(np.round(center[0] + offsets, 2), np.round(center[1] + offsets, 2))
        inside = shapely.contains_xy(self.region, xs, ys)
        points = zip(xs[inside].tolist(), ys[inside].tolist(), strict=True)
        return [point for point in points if math.dist(point, center) > self.radius]

    def _tidied(self, point: Point) -> Point:
        rounded = round(point[0], 2), round(point[1], 2)
        return rounded if shapely.intersects_xy(self.region, *rounded) else point

    def free_spot(self, bases: tuple[Disc, ...]) -> Point | None:
        """Somewhere clear of these bases. None only if there really is nowhere."""
        return _free_spot(self, bases)

    def nearest_free(self, point: Point, bases: Sequence[Disc]) -> Point | None:
        if self.holds(point) and clear_of(point, self.radius, bases):
            return point
        return _nearest_free(self, point, tuple(bases))


@memo(20_000)
def _free_spot(room: Room, bases: tuple[Disc, ...]) -> Point | None:
    for spot in room.spots:
        if clear_of(spot, room.radius, bases):
            return spot
    return room.nearest_free(room.spots[0], bases)


@memo(50_000, always=True)
def _distance(room: Room, point: Point) -> float:
    return float(room.region.distance(dot(point)))


@memo(10_000, always=True)
def _nearest_free(room: Room, point: Point, bases: tuple[Disc, ...]) -> Point | None:
    left = room.region - crowd(bases, room.radius) if bases else room.region
    return None if left.is_empty else nearest(left, point)
