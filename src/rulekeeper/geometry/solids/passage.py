"""How a base gets from one floor to the next: what it can go round, and what it must cross."""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import shapely

from rulekeeper.geometry.solids.layout import Hurdle, Layout
from rulekeeper.geometry.solids.rooms import Room
from rulekeeper.geometry.solids.shapes import (
    Disc,
    Point,
    Shape,
    crowd,
    dot,
    groups,
    grown,
    merged,
    near_pairs,
    parts,
    sealed,
    shared_edge,
    shrunk,
)
from rulekeeper.geometry.solids.trails import Trails
from rulekeeper.memo import memo

_MOST_WAYS_THROUGH = 12
_MAZES_KEPT = 64
_CRACK = 0.1
"""Rounded corners leave cracks along slanted edges. Nothing squeezes through one so narrow."""


class Crossing(NamedTuple):
    """From clear ground to clear ground: over some hurdles, or a change of level, or both."""

    start: float
    end: float
    hurdles: tuple[int, ...] = ()
    ladders_in: tuple[int, ...] = ()
    """Those of the hurdles with a ladder on the near side."""
    ladders_out: tuple[int, ...] = ()


class Passage:
    """Two floors and the narrow things between them. Hurdles are known by their indexes."""

    def __init__(
        self,
        layout: Layout,
        radius: float,
        shape: Shape,
        areas: Sequence[int],
        hurdles: Sequence[Hurdle],
        touching: bool,
    ) -> None:
        self.layout, self.radius, self.hurdles = layout, radius, hurdles
        self._shape, self._touching = shape, touching
        levels = [layout.areas[area].level for area in areas]
        self.low, self.high = min(levels), max(levels)
        self._upper = merged(
            layout.areas[a].shape for a in areas if layout.areas[a].level > self.low
        )
        self.ladders = [
            at
            for at, joins in zip(layout.ladders, layout.ladder_joins, strict=True)
            if any(low in areas and high in areas for low, high in joins)
        ]
        """The ladders between the two levels."""
        self.heaps = groups(len(hurdles), near_pairs([hurdle.shape for hurdle in hurdles]))
        """Hurdles that touch have the same number here."""
        self._wholes = parts(shrunk(shape, _CRACK / 2))
        self._maze = memo(_MAZES_KEPT, always=True)(self._cut_up)
        self._pieces = memo(_MAZES_KEPT, always=True)(self._clear_pieces)
        self._piece_at = memo(1024, always=True)(self._clear_piece_at)
        self._ashore = memo(1024, always=True)(self._is_ashore)
        self._twice_ashore = memo(1024, always=True)(self._are_twice_ashore)
        self._trails: dict[tuple[int, ...], Trails] = {}

    @cached_property
    def faces(self) -> tuple[int, ...]:
        """The prisms whose sides rise from the lower level to the higher."""
        lower, tops = self._shape - self._upper, self.layout.tops(self._upper, self.high)
        facing = tuple(
            top
            for top in tops
            for part in parts(self.layout.footprints[top] & self._upper)
            if shared_edge(part, lower) is not None
        )
        return facing or tops

    @cached_property
    def has_a_laddered_hurdle(self) -> bool:
        against = (self.layout.ladders_against(hurdle.shape) for hurdle in self.hurdles)
        return bool(self.hurdles and self.ladders) or any(against)

    @cached_property
    def _inside(self) -> Shape:
        return shrunk(self._shape, self.radius)

    @cached_property
    def blobs(self) -> list[Shape]:
        return [grown(hurdle.shape, self.radius) for hurdle in self.hurdles]

    @cached_property
    def _clear(self) -> Shape:
        return self._inside - merged(self.blobs)

    @cached_property
    def _shore(self) -> Shape:
        return merged(part.boundary for part in parts(self._clear))

    def bridged(self, bases: Sequence[Disc]) -> bool:
        """Whether a knot of bases meets the limits of the clear ground twice, closing a way."""
        ashore = tuple(filter(self._ashore, bases)) if self.hurdles else ()
        return bool(ashore) and self._twice_ashore(ashore)

    def _is_ashore(self, base: Disc) -> bool:
        return bool(self._shore.intersects(crowd((base,), self.radius)))

    def _are_twice_ashore(self, bases: tuple[Disc, ...]) -> bool:
        met = self._shore & crowd(bases, self.radius)
        return int(shapely.get_num_geometries(shapely.line_merge(met))) > 1

    def joins(self, one: Shape, other: Shape) -> bool:
        """Whether the base could get from one region to the other, hurdles aside."""
        return _in_one(parts(self._inside), one, other)

    def cheapest(
        self, start: Room, end: Room, price: Callable[[Crossing], float]
    ) -> tuple[Crossing, ...] | None:
        """What the base crosses on its cheapest way, or None if it has none.

        Bases and narrow places only ever send it over a hurdle. Where crossing would not help,
        it pushes past the bases, and then squeezes through.
        """
        if len(self._wholes) > 1 and not _in_one(self._wholes, start.region, end.region):
            return None
        if not self.hurdles and self._touching:
            return (Crossing(start.level, end.level),) if start.level != end.level else ()
        closers = tuple(sorted({*start.bases, *end.bases}))
        if closers and self.low == self.high and self._slides(start, end, closers):
            return ()
        tries = [(closers, False), ((), False)]
        if self._touching:
            tries.append(((), True))
        for bases, squeeze in dict.fromkeys(tries):
            if (way := self._maze(bases, squeeze).cheapest(start, end, price)) is not None:
                return way
        return None

    def _slides(self, start: Room, end: Room, bases: tuple[Disc, ...]) -> bool:
        """Whether clear ground joins two rooms, as it mostly does. That needs no maze."""
        return not self._piece_at(bases, start.spots[0]).isdisjoint(
            self._piece_at(bases, end.spots[0])
        )

    def _clear_pieces(self, bases: tuple[Disc, ...]) -> Any:
        return shapely.get_parts(self._clear - crowd(bases, self.radius))

    def _clear_piece_at(self, bases: tuple[Disc, ...], point: Point) -> frozenset[int]:
        return frozenset(shapely.contains_xy(self._pieces(bases), *point).nonzero()[0].tolist())

    def _cut_up(self, bases: tuple[Disc, ...], squeeze: bool) -> _Maze:
        region = sealed(self._shape) if squeeze else self._inside
        return _Maze(self, region - crowd(bases, self.radius) if bases else region, self._upper)

    def trail(self, start: Point, end: Point, crossed: tuple[int, ...]) -> tuple[Point, ...]:
        """A line to draw, after `start`, that goes round all but the crossed hurdles."""
        if crossed not in self._trails:
            blocks = [h.shape for i, h in enumerate(self.hurdles) if i not in crossed]
            self._trails[crossed] = Trails(self._shape, blocks, self.radius)
        return self._trails[crossed].between(start, end)


def _in_one(pieces: Sequence[Shape], one: Shape, other: Shape) -> bool:
    return any(piece.intersects(one) and piece.intersects(other) for piece in pieces)


class _Maze:
    """A region cut into cells, in each of which the base overlaps the same hurdles."""

    def __init__(self, passage: Passage, region: Shape, upper: Shape) -> None:
        self._passage = passage
        shapes = [*parts(region), *passage.blobs, *parts(upper)]
        lines = shapely.get_parts(merged(shape.boundary for shape in shapes))
        cells = shapely.get_parts(shapely.polygonize(lines))
        points = shapely.point_on_surface(cells)
        kept = shapely.contains(region, points)
        self._cells, points = cells[kept], points[kept]
        under = [shapely.contains(blob, points).tolist() for blob in passage.blobs]
        self._over = [
            frozenset(hurdle for hurdle, row in enumerate(under) if row[cell])
            for cell in range(len(points))
        ]
        raised = shapely.contains(upper, points).tolist()
        self._levels = [passage.high if up else passage.low for up in raised]
        self._clear = [cell for cell, over in enumerate(self._over) if not over]
        self._next: list[list[int]] = [[] for _ in points]
        for one, other in shapely.STRtree(self._cells).query(self._cells, "intersects").T.tolist():
            if one != other:
                self._next[one].append(other)
        self._nearest: dict[Point, int] = {}
        self._exits: dict[int, list[tuple[int, Crossing]]] = {}

    def _cell_near(self, point: Point) -> int:
        if len(self._clear) == 1:
            return self._clear[0]
        if point not in self._nearest:
            distances = shapely.distance(self._cells[self._clear], dot(point))
            self._nearest[point] = self._clear[int(distances.argmin())]
        return self._nearest[point]

    @cached_property
    def _ladders(self) -> set[tuple[int, int]]:
        """Each hurdle that has a ladder, with the cell at the ladder's foot."""
        return {
            (index, self._cell_near(at))
            for index, hurdle in enumerate(self._passage.hurdles)
            for at in self._passage.layout.ladders_against(hurdle.shape)
        }

    def cheapest(
        self, start: Room, end: Room, price: Callable[[Crossing], float]
    ) -> tuple[Crossing, ...] | None:
        if not self._clear:
            return None
        goal = self._cell_near(end.spots[0])
        queue: list[tuple[float, int, int, tuple[Crossing, ...]]]
        queue = [(0, 0, self._cell_near(start.spots[0]), ())]
        done = set()
        while queue:
            cost, length, cell, way = heapq.heappop(queue)
            if cell == goal:
                return way
            if cell in done:
                continue
            done.add(cell)
            if cell not in self._exits:
                self._exits[cell] = list(self._ways_out(cell))
            for other, crossing in self._exits[cell]:
                if crossing.hurdles or crossing.start != crossing.end:
                    longer = length + 1 + len(crossing.hurdles)
                    heapq.heappush(queue, (cost + price(crossing), longer, other, (*way, crossing)))
                else:
                    heapq.heappush(queue, (cost, length, other, way))
        return None

    def _ways_out(self, start: int) -> Iterator[tuple[int, Crossing]]:
        """The next clear cells, each by every set of hurdles from which none can be spared."""
        seen: dict[int, list[frozenset[int]]] = {}
        queue: list[tuple[int, float, int, tuple[int, ...]]] = [(0, -math.inf, start, ())]
        while queue:
            _, _, cell, hurdles = heapq.heappop(queue)
            known = seen.setdefault(cell, [])
            if len(known) >= _MOST_WAYS_THROUGH or any(way.issubset(hurdles) for way in known):
                continue
            known.append(frozenset(hurdles))
            if cell != start and not self._over[cell]:
                near, far = (
                    tuple(h for h in hurdles if (h, side) in self._ladders)
                    for side in (start, cell)
                )
                yield cell, Crossing(self._levels[start], self._levels[cell], hurdles, near, far)
                continue
            for other in self._next[cell]:
                more = tuple(sorted(self._over[other].union(hurdles)))
                tallest = max((self._passage.hurdles[h].top for h in more), default=-math.inf)
                heapq.heappush(queue, (len(more), tallest, other, more))
