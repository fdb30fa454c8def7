"""Where a model can get to, and by which route."""

import math
from collections.abc import Iterator
from heapq import heapify, heappop, heappush

import numpy as np
from numpy.typing import NDArray

from rulekeeper.engine.data import derived
from rulekeeper.games.skirmish.model.measures import NUDGE, TOUCH
from rulekeeper.games.skirmish.model.world import Edge, Figure, World, counts_as
from rulekeeper.games.skirmish.space.cache import enemies_by_gap, per_position, position_of
from rulekeeper.games.skirmish.space.clearance import Clearance, clearance
from rulekeeper.games.skirmish.space.path_cost import Trip, price
from rulekeeper.games.skirmish.space.terrain import footing
from rulekeeper.geometry.plane.compiling import Floats
from rulekeeper.geometry.plane.kernels import first_free_leg
from rulekeeper.geometry.plane.planner import Routes, Way
from rulekeeper.geometry.plane.regions import table
from rulekeeper.geometry.plane.tracks import (
    EPSILON,
    ROUNDING,
    Disc,
    Point,
    Span,
    Track,
    between,
    circle,
    gaps,
    length_of,
    nearest_on,
    part_of,
    polar,
    spans_in_disc,
    straight,
)
from rulekeeper.memo import memo

# Exact contact is best; failing that, anywhere in the band that counts as touching will do.
_CONTACT_GAPS = (0.0, TOUCH - 2 * EPSILON, 2 * EPSILON - TOUCH)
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


class Reach:
    """Costs here are the planner's. A `Trip` is priced exactly, and is always legal."""

    def __init__(self, world: World, figure: Figure, avoid_hazards: bool) -> None:
        self._world = world
        self._figure = figure
        self._avoid_hazards = avoid_hazards
        position = position_of(world)
        self._models, self._enemies = position.on_table, position.enemies[figure.side]
        self._going = clearance(position.board, figure.radius)
        self._on = footing(world, figure).on
        self._contacts: dict[str, Way | None] = {}
        # The planner never enters a piece that the model starts on, so it misses this toll.
        tolls = {(f.piece, f.part.toll) for f in self._on if f.part.charged == "max"}
        self.toll_to_start = sum(toll for _, toll in tolls)

    @derived
    def _discs(self) -> list[Disc]:
        """Where its center would put it on another model."""
        name, onto = self._figure.id, self._figure.radius - TOUCH
        return [(*f.at, onto + f.model.base / 2) for f in self._models if f.id != name]

    @derived
    def _disc_rows(self) -> Floats:
        return table(self._discs, 3)

    @derived
    def _routes(self) -> Routes:
        figure, on, entries = self._figure, self._on, []
        for index, area in enumerate(self._going.planned if on or self._avoid_hazards else ()):
            starts_on = any(feature in on for feature in area.features)
            if area.role == "hazard" and self._avoid_hazards and not starts_on:
                entries.append((index, math.inf))
            elif area.role == "toll" and starts_on and area.features[0].part.charged == "max":
                # Every move from here pays it, so coming back to it is free.
                entries.append((index, 0.0))
        onto = figure.radius - TOUCH
        discs = [(*f.at, onto + f.model.base / 2) for f in self._enemies if f.standing]
        return Routes(self._going.map, figure.at, table(discs, 3), tuple(entries))

    @property
    def over_budget(self) -> bool:
        """The search gave up, so a route may have been missed. Those found are still legal."""
        return self._routes.over_budget

    def can_stop(self, points: Floats) -> NDArray[np.bool_]:
        """For each point, whether the whole base fits there, on no model."""
        return np.isfinite(self._going.no_stopping.tolls(points, points, self._disc_rows))

    def straight_runs(self, target: Figure, angles: Floats, lengths: Span) -> Iterator[Point]:
        """The spots at these angles on a target to which a line so long is legal, with no toll."""
        stops, (x, y) = self._going.no_stopping, target.at
        ring = float(x), float(y), self._figure.radius + target.radius
        while not self.toll_to_start:
            stopping, start = (stops.edges, stops.rows, self._disc_rows), self._routes.start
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
        return way and (self._figure.at, *way.path)

    def contact_cost(self, target: Figure, most: float = math.inf) -> float:
        """What `contact` costs, found without laying out its path; infinity if over `most`."""
        if self._figure.touches(target):
            return 0.0
        way = self._way_to_touch(target, most - self.toll_to_start)
        cost = way.cost + self.toll_to_start if way else math.inf
        return cost if cost <= most + EPSILON else math.inf

    def nearest(self) -> Figure | None:
        """The enemy that is cheapest to touch from a legal spot, ties by id."""
        least, costs = math.inf, []
        for gap, enemy in enemies_by_gap(self._world, self._figure):
            if gap > least + TOUCH:
                break
            if (cost := self._exact_contact_cost(enemy, least + _OVERESTIMATE)) < math.inf:
                least = min(least, cost)
                costs.append((cost, enemy))
        tied = (enemy for cost, enemy in costs if cost <= least + EPSILON)
        return min(tied, key=lambda enemy: enemy.id, default=None)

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
        trip = self._trip(self._routes.cheapest(line, goals=list(self._goals_on(line))))
        return trip or self.toward(nearest_on(line, self._figure.at))

    def toward(self, point: Point) -> Trip:
        """The move that ends on a point, or else as near to it as the model can get."""
        if trip := self.route_to(point):
            return trip
        start = self._figure.at
        # Of spots that are equally near, this favors the model's own side.
        aim = between(point, start, NUDGE / max(math.dist(point, start), NUDGE))
        # A track waits in the queue by its least distance, and then its open spots do by theirs.
        queue = _borders_by_distance(self._going, point) + [
            (abs(math.dist(point, (x, y)) - radius - TOUCH), circle((x, y), radius + TOUCH))
            for x, y, radius in self._discs
        ]
        heapify(queue)
        while queue and queue[0][0] < math.dist(point, start) - NUDGE:
            _, track = heappop(queue)
            if length_of(track):
                for spot in (nearest_on(part, aim) for part in self._open_parts(track)):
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
            ring = circle(target.at, max(self._figure.radius + target.radius + gap, EPSILON))
            goals = list(self._goals_on(ring))
            way = self._routes.cheapest(ring, most, goals)
            if way or (goals and most < math.inf):
                break
        if way or most == math.inf:
            self._contacts[target.id] = way
        return way

    def _goals_on(self, track: Track) -> Iterator[Track]:
        """The cheapest spot on a track is met squarely, or else is the end of an open part."""
        for part in self._open_parts(track):
            yield part
            if abs(part[8]) < math.tau:
                yield from (straight(end, end) for end in (part[0:2], part[2:4]))

    def _open_parts(self, track: Track) -> Iterator[Track]:
        """The parts of a track where the model may stop, split wherever the tolls change."""
        closed = list(self._going.breaks(track))
        closed += [span for disc in self._discs_near(track) for span in spans_in_disc(track, disc)]
        if not closed:
            yield track
            return
        length = max(length_of(track), ROUNDING)
        for low, high in gaps(closed, length):
            margin = min(NUDGE, (high - low) / 3)
            yield part_of(track, (low + margin) / length, (high - margin) / length)

    def _discs_near(self, track: Track) -> list[Disc]:
        middle = track[4:6] if track[6] else between(track[0:2], track[2:4], 0.5)
        size, onto = track[6] or length_of(track) / 2, self._figure.radius - TOUCH
        return [
            (*f.at, onto + f.model.base / 2)
            for f in self._models
            if math.dist(middle, f.at) < onto + f.model.base / 2 + size and f.id != self._figure.id
        ]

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
