"""Cheapest routes for a point among zones that charge tolls or cannot be entered."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rulekeeper.geometry.plane import kernels, search
from rulekeeper.geometry.plane.compiling import Floats
from rulekeeper.geometry.plane.pivots import pivot, pivots_of
from rulekeeper.geometry.plane.regions import Zone, Zones, table
from rulekeeper.geometry.plane.tracks import (
    EPSILON,
    ROUNDING,
    Disc,
    Point,
    Track,
    arc,
    between,
    nearest_on,
    polar,
    straight,
)

ALLOWED_EXCESS = 0.015
"""How much longer a route may get when its arcs are turned into straight legs."""
BUDGET = 40_000_000
"""The most tangents that one search may try: a few seconds' worth."""
_MOST_BULGE = 0.015
_FINEST_SWEEP = 1e-5
_FIRST_DETOUR = 3.0
_NEAR = 14.0
_MOST_TARIFFS = 32
_MOST_PIVOTS_KEPT = 1000


class Way(NamedTuple):
    """A cheapest route, as the search found it."""

    cost: float
    end: Point
    bends: tuple[Track, ...]
    """The arcs that it follows, which may have no radius. Tangents join them."""

    def length_from(self, start: Point) -> float:
        length = 0.0
        for bend in self.bends:
            length += math.dist(start, bend[0:2]) + bend[6] * abs(bend[8])
            start = bend[2:4]
        return length + math.dist(start, self.end)


class _Searched(NamedTuple):
    labels: Floats
    limit: float
    """Every route to the search's aim that costs up to this ends with a hop from a label."""


class Map:
    """The zones that stay where they are, with all that searches have learned about them."""

    def __init__(self, zones: Sequence[Zone]) -> None:
        self._zones = zones
        self._laid_out = Zones.of(zones)
        self._tariffs: dict[object, tuple[Zones, np.ndarray]] = {}

    @cached_property
    def pivots(self) -> Floats:
        return table(pivots_of(self._zones), 8)

    def tariff(self, entries: tuple[tuple[int, float], ...]) -> tuple[Zones, np.ndarray]:
        """The zones with other entry tolls for some, and what is known of the tangents then."""
        if (found := self._tariffs.get(entries)) is None:
            if len(self._tariffs) >= _MOST_TARIFFS:
                self._tariffs.clear()
            rows = self._laid_out.rows.copy()
            for zone, toll in entries:
                rows[zone, kernels.ENTER] = toll
            known = np.zeros((2 * min(len(self.pivots), _MOST_PIVOTS_KEPT),) * 2, dtype=np.int8)
            found = self._tariffs[entries] = (Zones(self._laid_out.edges, rows), known)
        return found


class Routes:
    """The cheapest routes from one start, around discs. It searches only as far as is asked."""

    def __init__(
        self,
        fixed: Map,
        start: Point,
        discs: Sequence[Disc] = (),
        entries: tuple[tuple[int, float], ...] = (),
    ) -> None:
        self.start = start
        self.over_budget = False
        """A search gave up. Routes are then still legal, but may be dearer, or missed."""
        self._zones, self._known = fixed.tariff(entries)
        self._discs = table(discs, 3)
        moving = [(x, y, r + EPSILON, 0, 1, 0, math.pi, -2) for x, y, r in discs]
        self._pivots = np.concatenate([fixed.pivots, table([*moving, pivot(start, 0.0)], 8)])
        self._all_around = _Searched(table([(len(self._pivots) - 1, 1, 0, 0, -1, 0, -1)], 7), 0.0)

    def tolls(self, tracks: Floats) -> Floats:
        """What each track pays: infinity if it cannot be followed."""
        return self._zones.tolls(tracks, self._discs)

    def costs(self, points: Floats, most: float) -> Floats:
        """The cost to each point: infinity where that is over `most`."""
        if not len(points):
            return np.empty(0)
        low, high = points.min(axis=0), points.max(axis=0)
        x, y = ((low + high) / 2).tolist()
        labels = self._search(most, (x, y, math.dist(low, high) / 2)).labels
        costs = self._arrive(labels, spots(points), most + EPSILON)[:, 0]
        return np.where(costs < most + EPSILON, costs, math.inf)

    def cheapest(self, goals: Sequence[Track], most: float = math.inf) -> Way | None:
        """The way to the cheapest goal: a point, or an arc or line that is met squarely."""
        if not goals:
            return None
        least = min(math.dist(self.start, nearest_on(goal, self.start)) for goal in goals)
        if least > most + EPSILON:
            return None
        rows, (labels, searched) = table(goals, 9), self._all_around
        while True:
            found = self._arrive(labels, rows, most + EPSILON)
            cost, label, turn, x, y = found[found[:, 0].argmin()].tolist()
            if cost <= max(least + ROUNDING, searched) or searched >= most:
                break
            detour = max(_FIRST_DETOUR, 3 * (searched - least))
            labels, searched = self._search(min(cost, most, least + detour), _disc_around(goals))
        if cost >= most + EPSILON:
            return None
        return Way(cost, (x, y), self._bends(labels, int(label), turn))

    def path(self, way: Way) -> tuple[Point, ...]:
        """A way as straight legs that pay the same tolls: the points after the start."""
        curved = sum(bend[6] * abs(bend[8]) for bend in way.bends)
        # Legs around an arc in steps of s radians are longer than it by s * s / 12 of its length.
        step = min(0.6, math.sqrt(11 * ALLOWED_EXCESS / max(curved, ROUNDING)))
        points: list[Point] = []
        for x, y, radius, first, sweep in (bend[4:] for bend in way.bends):
            if radius * abs(sweep) < ROUNDING:
                points.append(polar((x, y), radius, first))
                continue
            count = math.ceil(abs(sweep) / min(step, math.sqrt(8 * _MOST_BULGE / radius)))
            for i in range(count):
                points += self._corners((x, y), radius, first + sweep * i / count, sweep / count)
        return (*points, way.end)

    def _corners(self, center: Point, radius: float, first: float, sweep: float) -> Iterator[Point]:
        """One corner outside an arc will do, unless it juts into something."""
        bend = arc(center, radius, first, sweep)
        corner = polar(center, radius / math.cos(sweep / 2), first + sweep / 2)
        tracks = table([bend, straight(bend[0:2], corner), straight(corner, bend[2:4])], 9)
        around, out, back = self.tolls(tracks).tolist()
        if out + back <= around + ROUNDING or abs(sweep) < _FINEST_SWEEP or around == math.inf:
            yield corner
        else:
            yield from self._corners(center, radius, first, sweep / 2)
            yield from self._corners(center, radius, first + sweep / 2, sweep / 2)

    def _ground(self) -> search.Ground:
        return self._zones.edges, self._zones.rows, self._discs, self._zones.work

    def _search(self, limit: float, aim: Disc) -> _Searched:
        """A near aim gets a search all around, which is kept. A far one gets just its own."""
        if self._all_around.limit >= limit:
            return self._all_around
        is_near = math.dist(self.start, aim[:2]) - aim[2] < _NEAR
        # The margin keeps a route that costs just the limit, whatever the rounding.
        aim = (float(aim[0]), float(aim[1]), math.inf if is_near else aim[2] + 4 * EPSILON)
        found = self._explore(limit, aim)
        if self.over_budget:
            # What lies nearest is of most use, and there is to be no further search.
            nearest = found if is_near else self._explore(math.inf, (0.0, 0.0, math.inf))
            found = _Searched(nearest.labels, math.inf)
        if is_near or found.limit == math.inf:
            self._all_around = found
        return found

    def _explore(self, limit: float, aim: Disc) -> _Searched:
        # Each label tries two tangents to every pivot.
        most = BUDGET // (2 * len(self._pivots)) + 2
        room = len(self._pivots) + 16
        while True:
            room = min(4 * room, most)
            labels = np.empty((room, 7))
            labels[0] = self._all_around.labels[0]
            latest = np.full(len(self._pivots), -1, dtype=np.int64)
            count, more = search.explore(
                self._ground(), self._pivots, self._known, float(limit), aim, labels, latest
            )
            is_full = more and count + 1 >= room
            if not is_full or room == most:
                self.over_budget |= is_full
                return _Searched(labels[:count], limit if more else math.inf)

    def _arrive(self, labels: Floats, goals: Floats, most: float) -> Floats:
        found, hops = np.full((len(goals), 5), float(most)), np.empty((len(labels), 6))
        search.arrive(self._ground(), self._pivots, labels, goals, hops, found)
        return found

    def _bends(self, labels: Floats, label: int, turn: float) -> tuple[Track, ...]:
        bends = []
        while label > 0:
            index, side, angle, _, parent, parent_turn, _ = labels[label].tolist()
            x, y, radius, middle = self._pivots[int(index), :4].tolist()
            bends.append(arc((x, y), radius, middle + angle, side * turn))
            label, turn = int(parent), parent_turn
        return tuple(reversed(bends))


def _disc_around(tracks: Sequence[Track]) -> Disc:
    center = tracks[0][4:6] if tracks[0][6] else between(tracks[0][0:2], tracks[0][2:4], 0.5)
    ends = [math.dist(center, end) for track in tracks for end in (track[0:2], track[2:4])]
    arcs = [math.dist(center, track[4:6]) + track[6] for track in tracks if track[6]]
    return (*center, max(ends + arcs))


def spots(points: Floats) -> Floats:
    """Points as tracks of no length."""
    tracks = np.zeros((len(points), 9))
    tracks[:, 0:2] = tracks[:, 2:4] = points
    return tracks
