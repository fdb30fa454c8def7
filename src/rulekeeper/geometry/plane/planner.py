"""Cheapest routes for a point among zones that charge tolls or cannot be entered."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile

import numpy as np
from msgspec import Struct

from rulekeeper.geometry.plane import kernels
from rulekeeper.geometry.plane.compiling import Floats
from rulekeeper.geometry.plane.hops import BEST
from rulekeeper.geometry.plane.pivots import pivots_of
from rulekeeper.geometry.plane.regions import Zone, Zones, table
from rulekeeper.geometry.plane.search import Known, search
from rulekeeper.geometry.plane.tracks import EPSILON, Point, Track, nearest_on
from rulekeeper.memo import Memo

BUDGET = 40_000_000
"""The most tangents that one search may try: a few seconds' worth."""
_DETOURS = (4.0, 16.0, math.inf)
"""Most routes are nearly straight, and a search with a low limit heeds few pivots."""
_MOST_TARIFFS = 32
_MOST_PIVOTS_KEPT = 1000
_NO_DISCS = np.empty((0, 3))


class Way(Struct, frozen=True, gc=False):
    """A cheapest route."""

    cost: float
    length: float
    """Along true arcs, as the cost is."""
    path: tuple[Point, ...]
    """The points after the start, of straight legs that pay the same tolls."""


class Map:
    """The zones that stay where they are, with all that searches have learned about them."""

    def __init__(self, zones: Sequence[Zone]) -> None:
        self._zones = zones
        self.laid_out = Zones.of(zones)
        self._tariffs: Memo[object, tuple[Zones, Known]] = Memo(_MOST_TARIFFS)

    @cached_property
    def pivots(self) -> Floats:
        """Each with how many walls head the zones: a pivot's arc is known to be clear of them."""
        walls = len(list(takewhile(lambda zone: zone.enter == math.inf, self._zones)))
        return table([(*pivot, walls) for pivot in pivots_of(self._zones)], 8)

    def tariff(self, entries: tuple[tuple[int, float], ...]) -> tuple[Zones, Known]:
        """The zones with other entry tolls for some, and what is known of the tangents then."""
        if (found := self._tariffs.get(entries)) is None:
            rows = self.laid_out.rows.copy()
            for zone, toll in entries:
                rows[zone, kernels.ENTER] = toll
            known = np.zeros((2 * min(len(self.pivots), _MOST_PIVOTS_KEPT),) * 2, dtype=np.int8)
            found = self._tariffs.keep(entries, (Zones(self.laid_out.edges, rows), known))
        return found


class Routes:
    """The cheapest routes from one start, around discs (rows of x, y and radius)."""

    def __init__(
        self,
        fixed: Map,
        start: Point,
        discs: Floats = _NO_DISCS,
        entries: tuple[tuple[int, float], ...] = (),
    ) -> None:
        self.start = float(start[0]), float(start[1])
        self.over_budget = False
        """A search gave up. Routes are then still legal, but may be dearer, or missed."""
        self._zones, self._known = fixed.tariff(entries)
        self._pivots, self._discs = fixed.pivots, discs

    @property
    def ground(self) -> tuple[Floats, Floats, Floats]:
        """The edges, zones and discs that it heeds."""
        return self._zones.edges, self._zones.rows, self._discs

    def costs(self, points: Floats, most: float) -> Floats:
        """The cost to each point: infinity where that is over `most`."""
        if not len(points):
            return np.empty(0)
        (left, top), (right, bottom) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
        goals = np.zeros((len(points) + 1, 9))
        radius = math.hypot(right - left, bottom - top) / 2 + EPSILON
        goals[0, 4:7] = (left + right) / 2, (top + bottom) / 2, radius
        goals[1:, 0:2] = goals[1:, 2:4] = points
        routes = np.empty((len(points), 5))
        self._search(goals, most, routes)
        costs = routes[:, BEST]
        return np.where(costs < most + EPSILON, costs, math.inf)

    def cheapest(
        self, track: Track, most: float = math.inf, goals: Floats | None = None
    ) -> Way | None:
        """The way to a point, or to meet an arc or a line squarely; or to the `goals_on` one."""
        least = math.dist(self.start, nearest_on(track, self.start))
        rows = np.array((track, track), float) if goals is None else goals
        if least > most + EPSILON or len(rows) < 2:
            return None
        route = np.empty((1, 5))
        for detour in _DETOURS:
            length, points = self._search(rows, min(most, least + detour), route)
            if length < math.inf:
                return Way(route.item(BEST), length, tuple(points[::-1]))
            if least + detour >= most:
                break
        return None

    def _search(self, goals: Floats, most: float, routes: Floats) -> tuple[float, list[Point]]:
        # Once a search has given up, the rest must not each take as long to do so.
        budget = BUDGET // 50 if self.over_budget else BUDGET
        ground = self._zones.edges, self._zones.rows, self._discs, self._pivots, self._known
        length, points, gave_up = search(
            *ground, *self.start, goals, most + EPSILON, budget, routes
        )
        self.over_budget |= gave_up
        return length, points
