"""A stretch of terrain as a painter sees it: any outline, laid with its length along x."""

import math
import random
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from rulekeeper.engine.data import derived
from rulekeeper.games.skirmish.model.terrain import Part, turned
from rulekeeper.scene import svg
from rulekeeper.scene.svg import NOTHING, Point, Svg, join, number, placed, points, tag

_MOST_THINGS = 250
"""A huge piece gets larger trees and stones, not more of them."""


class Spot(NamedTuple):
    x: float
    y: float
    room: float
    """How far it is from the outline."""


def outline_of(area: BaseGeometry) -> str:
    """An area as the `d` of a path, to be filled even-odd."""
    rings = shapely.get_rings(shapely.get_parts(area.simplify(0.004)))
    return "".join(f"M{points(ring.coords[:-1])}Z" for ring in rings)


def fill(path: str, color: str, opacity: float | None = None) -> Svg:
    return (
        tag("path", d=path, fill=color, fill_rule="evenodd", opacity=opacity) if path else NOTHING
    )


def stroke(
    path: str, color: str, width: float, opacity: float | None = None, dashes: str | None = None
) -> Svg:
    """With round joints, and round ends unless it is dashed."""
    joints = {"stroke_linecap": None if dashes else "round", "stroke_linejoin": "round"}
    return svg.stroke(path, color, width, opacity=opacity, stroke_dasharray=dashes, **joints)


def dots(
    centers: Iterable[Sequence[float]], color: str, size: float, opacity: float | None = None
) -> Svg:
    return stroke("".join(f"M{c[0]:.2f} {c[1]:.2f}h0" for c in centers), color, size, opacity)


def stamps(centers: Iterable[Sequence[float]], relative: str) -> str:
    """One small path, in relative commands, repeated at each place."""
    return "".join(f"M{c[0]:.2f} {c[1]:.2f}{relative}" for c in centers)


def circle(center: Sequence[float], radius: float) -> str:
    r, across = number(radius), number(2 * radius)
    start = points([(center[0] - radius, center[1])])
    return f"M{start}a{r} {r} 0 1 0 {across} 0a{r} {r} 0 1 0 -{across} 0Z"


class Patch:
    def __init__(
        self, area: BaseGeometry, part: Part, turn: float = 0, level: int = 0, seed: str = ""
    ) -> None:
        self.area = area
        self.part = part
        self.turn = turn
        self.level = level
        """How many levels of the same hill lie under it."""
        self.chance = random.Random(seed)
        self.path = outline_of(area)
        self.left, self.top, self.right, self.bottom = area.bounds
        self.length, self.width = self.right - self.left, self.bottom - self.top
        self.fronts: list[tuple[BaseGeometry, Point]] = []
        """Each of its shapes, with the way that it faces."""

    @derived
    def heart(self) -> Spot:
        """The spot with the most room."""
        center = self.area.centroid
        best = self.pack(max(self.length, self.width) * 2, 0)[0]
        room = self.area.boundary.distance(center) if self.area.contains(center) else 0
        return Spot(center.x, center.y, room) if room > 0.8 * best.room else best

    def fill(self, color: str, opacity: float | None = None) -> Svg:
        return fill(self.path, color, opacity)

    def rim(
        self, color: str, depth: float, opacity: float | None = None, dashes: str | None = None
    ) -> Svg:
        """A band inside the outline. With dashes, it makes joints, battlements or hachures."""
        return stroke(self.path, color, 2 * depth, opacity, dashes)

    def inset(self, depth: float) -> str:
        return outline_of(self.area.buffer(-depth, quad_segs=3))

    def lit(self, art: Svg, by: float) -> Svg:
        """Shifted toward the light, which is at the table's top left however a piece is turned."""
        return placed(art, turned((-0.6 * by, -0.8 * by), -self.turn))

    def terraces(self, colors: Sequence[str], share: float = 0.8, lean: float = 0) -> Svg:
        """Ever smaller copies of the outline, which make a slope."""
        step = self.heart.room * share / len(colors)
        return join(
            self.lit(fill(self.inset(i * step) if i else self.path, color), lean * i * step)
            for i, color in enumerate(colors)
        )

    def scatter(self, spacing: float) -> list[Point]:
        """Points strewn evenly over it."""
        xs, ys = self._lattice(spacing, _MOST_THINGS)
        nudges = [self.chance.uniform(-0.4, 0.4) * spacing for _ in range(2 * len(xs))]
        xs, ys = xs + nudges[::2], ys + nudges[1::2]
        inside = shapely.contains_xy(self.area, xs, ys)
        return list(zip(xs[inside].tolist(), ys[inside].tolist(), strict=True))

    def pack(self, spacing: float, least_room: float = 0.05) -> list[Spot]:
        """Spots some way apart, the roomiest first. On a narrow piece they follow its middle."""
        xs, ys = self._lattice(min(spacing, self.width, 0.6) / 5, 12 * _MOST_THINGS)
        inside = shapely.contains_xy(self.area, xs, ys)
        sure = self.area.representative_point()
        xs, ys = np.append(xs[inside], sure.x), np.append(ys[inside], sure.y)
        rooms = np.asarray(shapely.distance(self.area.boundary, shapely.points(xs, ys))).round(3)
        spacing = max(spacing, math.sqrt(self.area.area / _MOST_THINGS))
        free, spots = rooms >= min(least_room, rooms.max()), list[Spot]()
        for i in np.lexsort((ys, xs, -rooms)).tolist():
            if free[i] and len(spots) < _MOST_THINGS:
                spots.append(Spot(float(xs[i]), float(ys[i]), float(rooms[i])))
                free &= np.hypot(xs - xs[i], ys - ys[i]) > spacing - 1e-6
        return spots

    def around(self, spacing: float, depth: float = 0) -> list[Point]:
        """Points along the outline, or along a line some way inside it."""
        inner = self.area.buffer(-depth)
        line = shapely.MultiLineString(list(shapely.get_rings(shapely.get_parts(inner))))
        if line.is_empty:
            return []
        count = max(3, min(_MOST_THINGS, round(line.length / spacing)))
        found = shapely.line_interpolate_point(line, np.arange(count) / count, normalized=True)
        return [(x, y) for x, y in shapely.get_coordinates(found).tolist()]

    def stripes(self, spacing: float, *, across: bool = False) -> str:
        """Lines along it, or across it."""
        low, size = (self.left, self.length) if across else (self.top, self.width)
        count = max(1, min(_MOST_THINGS, round(size / spacing)))
        places = [low + size * i / count for i in range(1, count)]
        if across:
            return stamps([(x, self.top) for x in places], f"v{number(self.width)}")
        return stamps([(self.left, y) for y in places], f"h{number(self.length)}")

    def centered(self, art: Svg, share: float = 0.8) -> Svg:
        """A device of radius 1, as large as fits."""
        return placed(art, self.heart[:2], self.heart.room * share)

    def stretched(self, art: Svg) -> Svg:
        """A picture that spans -1 to 1 both ways, pulled over the whole piece."""
        center = points([((self.left + self.right) / 2, (self.top + self.bottom) / 2)])
        scale = points([(self.length / 2, self.width / 2)])
        return tag("g", art, transform=f"translate({center}) scale({scale})")

    def rough(self, center: Sequence[float], radius: float, corners: int = 7) -> str:
        """The outline of a stone."""
        first = self.chance.uniform(0, 360)
        arms = (
            turned((radius * self.chance.uniform(0.8, 1.1), 0), first + 360 * i / corners)
            for i in range(corners)
        )
        return "M" + " ".join(f"{center[0] + x:.2f},{center[1] + y:.2f}" for x, y in arms) + "Z"

    def _lattice(self, spacing: float, most: int) -> tuple[np.ndarray, np.ndarray]:
        spacing = max(
            spacing, math.sqrt(self.length * self.width / most / 2), self.length / most, 0.001
        )
        axes = [
            (low + high) / 2 + np.arange(-(n := int((high - low) / spacing / 2)), n + 1) * spacing
            for low, high in ((self.left, self.right), (self.top, self.bottom))
        ]
        xs, ys = np.meshgrid(*axes)
        return xs.ravel(), ys.ravel()
