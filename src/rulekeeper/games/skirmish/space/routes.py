"""Where a model can get to, and by which route."""

import math
from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from rulekeeper.engine.data import derived
from rulekeeper.games.skirmish.model.measures import NUDGE, TOUCH
from rulekeeper.games.skirmish.model.world import Edge, Figure, World, counts_as
from rulekeeper.games.skirmish.space.bases import discs_for
from rulekeeper.games.skirmish.space.cache import base_of, enemies_by_gap, per_position, position_of
from rulekeeper.games.skirmish.space.clearance import Clearance, clearance
from rulekeeper.games.skirmish.space.path_cost import Trip, price
from rulekeeper.games.skirmish.space.terrain import Feature, footing
from rulekeeper.geometry.plane.compiling import Floats
from rulekeeper.geometry.plane.kernels import first_free_leg
from rulekeeper.geometry.plane.planner import Routes, Way
from rulekeeper.geometry.plane.regions import table
from rulekeeper.geometry.plane.tracks import (
    EPSILON,
    Point,
    Span,
    Track,
    between,
    circle,
    length_of,
    nearest_on,
    polar,
    straight,
)
from rulekeeper.memo import memo

# Exact contact is best; failing that, anywhere in the band that counts as touching will do.
_CONTACT_GAPS = (0.0, TOUCH - 2 * EPSILON, 2 * EPSILON - TOUCH)
_ID = attrgetter("id")
_USUAL_DETOUR = 9.0
_OVERESTIMATE = 2.5
"""By how much the planner may overprice a route: one "N max" toll that is not paid in full."""


OVER_BUDGET = (
    "The terrain is too intricate to search every route, so a cheaper one may have been missed. "
    "A straight move, or one by waypoints, is still priced exactly."
)


def may_avoid_hazards(world: World, figure: Figure) -> bool:
    return not (counts_as(world, figure, "wild") or figure.routing)


def reach_of(world: World, figure: Figure, avoid_hazards: bool = False) -> "Reach":
    """The routes from where a figure stands."""
    return _reach(world, figure, avoid_hazards and may_avoid_hazards(world, figure))


@per_position
def _reach(world: World, figure: Figure, avoid_hazards: bool) -> "Reach":
    return Reach(world, figure, avoid_hazards)


def toll_to_start(on: tuple[Feature, ...]) -> float:
    """What any move from some ground pays. The planner never enters it, and so misses this."""
    if not on:
        return 0.0
    tolls = {(f.piece, f.part.toll) for f in on if f.part.charged == "max"}
    return sum([toll for _, toll in tolls], 0.0)


@memo(256)
def _entries(
    going: Clearance, on: tuple[Feature, ...], avoid_hazards: bool
) -> tuple[tuple[int, float], ...]:
    """The zones that cost otherwise to enter, for a model that sets out from some ground."""
    entries = []
    for index, area in enumerate(going.planned):
        starts_on = any(feature in on for feature in area.features)
        if area.role == "hazard" and avoid_hazards and not starts_on:
            entries.append((index, math.inf))
        elif area.role == "toll" and starts_on and area.features[0].part.charged == "max":
            # Every move from here pays it, so coming back to it is free.
            entries.append((index, 0.0))
    return tuple(entries)


class Reach:
    """Costs here are the planner's. A `Trip` is priced exactly, and is always legal."""

    def __init__(self, world: World, figure: Figure, avoid_hazards: bool) -> None:
        self._world = world
        self._figure = figure
        self._avoid_hazards = avoid_hazards
        position = position_of(world)
        own, self._models = base_of(figure), position.on_table
        taken, barred = np.empty((len(self._models), 3)), np.empty((len(self._models), 3))
        others, enemies = discs_for(position.bases, own, figure.side == "red", taken, barred)
        self._taken, self._barred = taken[:others], barred[:enemies]
        self._going = clearance(position.board, own[2])
        self._on = footing(world, figure).on
        self.toll_to_start = toll_to_start(self._on)
        self._contacts: dict[str, Way | None] = {}

    @derived
    def _routes(self) -> Routes:
        entries = _entries(self._going, self._on, self._avoid_hazards)
        return Routes(self._going.map, self._figure.at, self._barred, entries)

    @property
    def over_budget(self) -> bool:
        """The search gave up, so a route may have been missed. Those found are still legal."""
        return self._routes.over_budget

    def can_stop(self, points: Floats) -> NDArray[np.bool_]:
        """For each point, whether the whole base fits there, on no model."""
        return np.isfinite(self._going.no_stopping.tolls(points, points, self._taken))

    def straight_runs(self, target: Figure, angles: Floats, lengths: Span) -> Iterator[Point]:
        """The spots at these angles on a target to which a line so long is legal, with no toll."""
        stops, (x, y) = self._going.no_stopping, target.at
        ring = float(x), float(y), self._figure.radius + target.radius
        while not self.toll_to_start:
            stopping, start = (stops.edges, stops.rows, self._taken), self._routes.start
            first = first_free_leg(self._routes.ground, stopping, start, ring, angles, lengths)
            if first < 0:
                return
            yield polar(target.at, ring[2], angles.item(first))
            angles = angles[first + 1 :]

    def costs(self, points: Floats, most: float) -> Floats:
        """The cost of a move to each point: infinity if it is over `most`, or cannot end there."""
        costs = np.full(len(points), math.inf)
        allowed = self.can_stop(points)
        toll = self.toll_to_start
        costs[allowed] = self._routes.costs(points[allowed], most - toll) + toll
        return costs

    def field(self, most: float, step: float = 0.25) -> tuple[Floats, Floats, Floats]:
        """The xs and ys of a lattice around the model, and the costs there, as `[y, x]`."""
        offsets = np.arange(-(count := math.ceil(most / step) + 1), count + 1) * step
        xs, ys = offsets + self._figure.at[0], offsets + self._figure.at[1]
        terrain = self._world.terrain
        xs = xs[(xs >= -2 * step) & (xs <= terrain.width + 2 * step)]
        ys = ys[(ys >= -2 * step) & (ys <= terrain.height + 2 * step)]
        points = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
        return xs, ys, self.costs(points, most).reshape(len(ys), len(xs))

    def route_to(self, point: Point) -> Trip | None:
        """The cheapest move that ends on a point, whatever the model's allowance."""
        direct = price(self._world, self._figure, (point,))
        may_go_direct = not direct.objections and not (self._avoid_hazards and direct.is_risky)
        if may_go_direct and not direct.tolls:
            return direct
        if not self.can_stop(table([point], 2))[0]:
            return None
        planned = self._trip(self._routes.cheapest(straight(point, point)))
        # Some tolls come to less than the planner takes them for.
        if may_go_direct and (planned is None or direct.cost < planned.cost):
            return direct
        return planned

    def route_via(self, waypoints: tuple[Point, ...], point: Point) -> Trip | None:
        """The same, through some points on which the model need not be able to stop."""
        path: tuple[Point, ...] = ()
        reach = self
        for waypoint in waypoints:
            if (way := reach._routes.cheapest(straight(waypoint, waypoint))) is None:
                return None
            path += way.path
            reach = reach_of(self._world, self._figure.moved(waypoint), self._avoid_hazards)
        last = reach.route_to(point)
        trip = price(self._world, self._figure, path + last.path) if last else None
        return trip if trip and not trip.objections else None

    def contact(self, target: Figure) -> Trip | None:
        """The cheapest move into base contact. Its path is empty if they already touch."""
        if self._figure.touches(target):
            return price(self._world, self._figure, ())
        return self._trip(self._way_to_touch(target))

    def way_to_touch(self, target: Figure) -> tuple[Point, ...] | None:
        """The points of the planner's route for `contact`, unpriced."""
        if self._figure.touches(target):
            return (self._figure.at,)
        way = self._way_to_touch(target)
        return (self._figure.at, *way.path) if way else None

    def contact_cost(self, target: Figure, most: float = math.inf) -> float:
        """What `contact` costs, found without laying out its path; infinity if over `most`."""
        if self._figure.touches(target):
            return 0.0
        way = self._way_to_touch(target, most - self.toll_to_start)
        cost = way.cost + self.toll_to_start if way else math.inf
        return cost if cost <= most + EPSILON else math.inf

    def nearest(self) -> Figure | None:
        """The enemy that is cheapest to touch from a legal spot, ties by id."""
        enemies = enemies_by_gap(self._world, self._figure)
        # The way to one that is hemmed in takes long to find, and another is as a rule nearer.
        for limit in (enemies[0][0] + _USUAL_DETOUR, math.inf) if enemies else ():
            least, costs = math.inf, []
            for gap, enemy in enemies:
                if gap > least + TOUCH or gap > limit:
                    break
                cost = self._exact_contact_cost(enemy, min(limit, least + _OVERESTIMATE))
                least = min(least, cost)
                costs.append((cost, enemy))
            if least < math.inf and least + _OVERESTIMATE <= limit:
                tied = [enemy for cost, enemy in costs if cost <= least + EPSILON]
                return min(tied, key=_ID)
        return None

    def _exact_contact_cost(self, target: Figure, most: float) -> float:
        """The length along true arcs, which straight legs only come near, with the real tolls."""
        if self._figure.touches(target):
            return 0.0
        way = self._way_to_touch(target, most)
        if way is None:
            return math.inf
        length = way.length
        if way.cost - length < NUDGE and not self.toll_to_start:
            return length
        trip = self._trip(way)
        return length + trip.cost - trip.length if trip else math.inf

    def to_edge(self, edge: Edge) -> Trip:
        """The cheapest move to touch an edge of the table, or else as near to it as can be."""
        line = edge_line(self._world, edge, self._figure.radius)
        trip = self._trip(self._routes.cheapest(line, goals=self._goals_on(line)))
        return trip or self.toward(nearest_on(line, self._figure.at))

    def toward(self, point: Point) -> Trip:
        """The move that ends on a point, or else as near to it as the model can get."""
        if trip := self.route_to(point):
            return trip
        start = self._figure.at
        # Of spots that are equally near, this favors the model's own side.
        aim = between(point, start, NUDGE / max(math.dist(point, start), NUDGE))
        # A track waits in the queue by its least distance, and then its open spots do by theirs.
        radius, name = self._figure.radius, self._figure.id
        rings = ((f.at, radius - TOUCH + f.radius + TOUCH) for f in self._models if f.id != name)
        queue = _borders_by_distance(self._going, point) + [
            (abs(math.dist(point, at) - size), circle(at, size)) for at, size in rings
        ]
        heapify(queue)
        while queue and queue[0][0] < math.dist(point, start) - NUDGE:
            _, track = heappop(queue)
            if length_of(track):
                parts = filter(length_of, self._goals_on(track)[1:].tolist())
                for spot in (nearest_on(part, aim) for part in parts):
                    heappush(queue, (math.dist(aim, spot) + NUDGE, straight(spot, spot)))
            elif trip := self.route_to(track[0:2]):
                return trip
        return price(self._world, self._figure, ())

    def _way_to_touch(self, target: Figure, most: float = math.inf) -> Way | None:
        if target.id in self._contacts:
            return self._contacts[target.id]
        if self._figure.gap(target) > most + TOUCH:
            return None
        way = None
        for gap in _CONTACT_GAPS:
            ring = circle(target.at, max(self._going.radius + target.radius + gap, EPSILON))
            goals = self._goals_on(ring)
            way = self._routes.cheapest(ring, most, goals)
            if way or (len(goals) > 1 and most < math.inf):
                break
        if way or most == math.inf:
            self._contacts[target.id] = way
        return way

    def _goals_on(self, track: Track) -> Floats:
        return self._going.goals_on(track, self._taken)

    def _trip(self, way: Way | None) -> Trip | None:
        trip = price(self._world, self._figure, way.path) if way else None
        return trip if trip and not trip.objections else None


@memo(64)
def _borders_by_distance(ground: Clearance, point: Point) -> list[tuple[float, Track]]:
    return sorted((math.dist(point, nearest_on(t, point)), t) for t in ground.borders)


def edge_line(world: World, edge: Edge, inset: float = 0.0) -> Track:
    """A line along an edge of the table, with the table on its inside."""
    width, height = world.terrain.width, world.terrain.height
    return {
        "top": straight((0.0, inset), (width, inset)),
        "right": straight((width - inset, 0.0), (width - inset, height)),
        "bottom": straight((width, height - inset), (0.0, height - inset)),
        "left": straight((inset, height), (inset, 0.0)),
    }[edge]
