"""Moves that the tactician passes over, and the planner tries."""

import math

from rulekeeper.games.skirmish.model.measures import NUDGE
from rulekeeper.games.skirmish.model.world import Figure, World, speed_of
from rulekeeper.games.skirmish.movement.move import Move, move_along, run_and_walk
from rulekeeper.games.skirmish.movement.uncommanded import advance
from rulekeeper.games.skirmish.space.cache import enemies_by_gap
from rulekeeper.games.skirmish.space.clearance import Clearance, clearance
from rulekeeper.games.skirmish.space.path_cost import Trip, price
from rulekeeper.games.skirmish.space.terrain import Feature, board_of
from rulekeeper.geometry.plane.planner import Map, Routes
from rulekeeper.geometry.plane.regions import Zone
from rulekeeper.geometry.plane.tracks import Point, circle, polar
from rulekeeper.memo import memo

_BERTH = 0.1
"""How far clear of a hazard a model keeps."""


def _hazards_at(trip: Trip) -> list[float]:
    return [
        hazard.at for hazard in trip.hazards if isinstance(hazard.source, Feature) and hazard.at
    ]


def shorter_advances(world: World, figure: Figure) -> list[Move]:
    """By shares of its speed, and up to the first hazard."""
    speed, trip = speed_of(world, figure), advance(world, figure).trip
    costs = [share * speed for share in (0.35, 0.7, 1.5) if share * speed < trip.cost]
    costs += [trip.cost_until(at - 3 * _BERTH) for at in _hazards_at(trip)[:1] if at > 1]
    moves = (move_along(world, figure, trip, cost) for cost in costs)
    return [move for move in moves if move and not any(move.objections(world))]


def moves_around(world: World, figure: Figure) -> list[Move]:
    """Straight back from the nearest enemy, and to the sides."""
    if not (enemies := enemies_by_gap(world, figure)):
        return []
    (x, y), (foe_x, foe_y), speed = figure.at, enemies[0][1].at, speed_of(world, figure)
    back = math.atan2(y - foe_y, x - foe_x)
    ways = (0, 2), (0, 1), (0, 0.4), (0.9, 1), (-0.9, 1), (1.8, 1), (-1.8, 1)
    trips = (price(world, figure, (polar(figure.at, s * speed, back + turn),)) for turn, s in ways)
    moves = (move_along(world, figure, trip) for trip in trips if not trip.objections)
    return [move for move in moves if move]


def safe_moves(world: World, figure: Figure, way: tuple[Point, ...]) -> list[Move]:
    """Toward the end of a way and around its hazards, if it has any."""
    if not _hazards_at(price(world, figure, way[1:])):
        return []
    safe = _safe_map(clearance(board_of(world), figure.radius))
    if (around := Routes(safe, figure.at).cheapest(circle(way[-1], _BERTH))) is None:
        return []
    trip = price(world, figure, around.path)
    if trip.barred_at < math.inf:
        trip = price(world, figure, trip.until(trip.barred_at - NUDGE))
    return [
        move
        for move in run_and_walk(world, figure, trip)
        if not price(world, figure, move.path).objections
    ]


@memo(16)
def _safe_map(going: Clearance) -> Map:
    """Here all terrain that acts on a model in passing is impassable."""
    acting = (area.zone for area in going.areas if area.role in ("enters", "touches", "steps-onto"))
    walls = [Zone(zone.region, zone.reach + _BERTH, math.inf) for zone in acting]
    return Map(walls + [area.zone for area in going.planned])
