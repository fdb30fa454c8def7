"""What one model makes for, and how much it minds danger on the way."""

import math
from typing import NamedTuple

from rulekeeper.games.skirmish.model.outlines import region_of
from rulekeeper.games.skirmish.model.world import Figure, PlaceToHold, World, range_of, speed_of
from rulekeeper.games.skirmish.movement.uncommanded import advance
from rulekeeper.games.skirmish.space.cache import enemies_by_gap, per_position
from rulekeeper.games.skirmish.space.clearance import Clearance, clearance
from rulekeeper.games.skirmish.space.routes import reach_of
from rulekeeper.games.skirmish.space.sight import sight_range
from rulekeeper.games.skirmish.space.terrain import board_of
from rulekeeper.games.skirmish.tactics.grounds import around
from rulekeeper.games.skirmish.tactics.lineup import fighter_of, rough_gains
from rulekeeper.games.skirmish.turns.victory import is_on_the_place
from rulekeeper.geometry.plane.regions import Region, table
from rulekeeper.geometry.plane.tracks import Point
from rulekeeper.memo import memo

_SPOTS_TRIED = 3


class Goal(NamedTuple):
    """Somewhere to be, and what each inch nearer to it is worth."""

    way: tuple[Point, ...]
    """From where the model stands."""
    pull: float
    near_enough: float
    name: str


@per_position
def enemy_goal(world: World, figure: Figure, victory: object) -> Goal | None:
    """The enemy that it would advance on, or else the nearest that is in the fight."""
    if not (enemies := enemies_by_gap(world, figure)):
        return None
    trip, target, _ = advance(world, figure)
    way = trip.points
    if target is None or target.down or target.routing:
        target = next((f for _, f in enemies if not (f.down or f.routing)), enemies[0][1])
        reach = reach_of(world, figure)
        way = reach.way_to_touch(target) or reach.toward(target.at).points
    _, melee, shot = rough_gains(fighter_of(world, figure), fighter_of(world, target))
    pull = 0.5 * max(melee, shot, 0.3) / max(speed_of(world, figure), 1)
    if shot <= 0.6 * melee:
        return Goal(way, pull, 0.0, target.name)
    stand_off = 0.8 * min(range_of(world, figure), sight_range(world, figure))
    return Goal(way, pull, stand_off, target.name)


def place_goal(world: World, figure: Figure, place: Region, worth: float, name: str) -> Goal:
    pull = (0.4 + 0.3 * worth) / max(speed_of(world, figure), 1)
    return Goal(_way_onto(world, figure, place), pull, 1.0, name)


@per_position
def _way_onto(world: World, figure: Figure, place: Region) -> tuple[Point, ...]:
    reach, going = reach_of(world, figure), clearance(board_of(world), figure.radius)
    spots = sorted(_spots_on(going, place), key=lambda spot: math.dist(spot, figure.at))
    ways = map(reach.way_to, spots[:_SPOTS_TRIED])
    left, top, right, bottom = place.box
    center = (left + right) / 2, (top + bottom) / 2
    return next(filter(None, ways), None) or reach.toward(center).points


@memo(64)
def _spots_on(going: Clearance, place: Region) -> list[Point]:
    """Where a base fits, well within a place or else on its edge."""
    for offset in (-0.6, 0.0):
        spots = list(around(place, offset))
        tolls = going.no_stopping.tolls(table(spots, 2), table(spots, 2), table([], 3))
        if free := [spot for spot, toll in zip(spots, tolls, strict=True) if toll < math.inf]:
            return free
    return []


@memo(16)
def region_to_hold(hold: PlaceToHold) -> Region:
    return region_of(hold.outline)


def caution(world: World, figure: Figure) -> float:
    """The weight of harm taken against harm done. It wanes, or two wary sides would never meet."""
    lost = (f for f in world.figures if f.status not in ("standing", "down", "waiting"))
    is_behind = sum(f.model.cost if f.side == figure.side else -f.model.cost for f in lost) > 0
    late = world.round / min(world.victory.rounds, 12)
    return max(0.1, 0.45 - late * (0.4 if is_behind else 0.25))


def holding(world: World, figure: Figure) -> float:
    """What it is worth for this model to stand on the place that is to be held."""
    hold = world.victory.hold
    if hold is None:
        return 0.0
    friends = (f for f in world.figures if f.side == figure.side and f.status == "standing")
    if any(not f.routing and f.id != figure.id and is_on_the_place(world, f) for f in friends):
        return 0.4
    return 2 + 20 * (len(world.held_by) / max(1, hold.rounds - 1)) ** 2
