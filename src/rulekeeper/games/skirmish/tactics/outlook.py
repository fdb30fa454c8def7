"""What one model makes for, and how much it minds danger on the way."""

import math
from collections.abc import Iterator
from functools import partial

from msgspec import Struct

from rulekeeper.games.skirmish.model.outlines import region_of
from rulekeeper.games.skirmish.model.world import Figure, PlaceToHold, World, range_of, speed_of
from rulekeeper.games.skirmish.movement.charge import open_charges
from rulekeeper.games.skirmish.movement.uncommanded import advance
from rulekeeper.games.skirmish.space.cache import enemies_by_gap
from rulekeeper.games.skirmish.space.clearance import Clearance, clearance
from rulekeeper.games.skirmish.space.routes import reach_of
from rulekeeper.games.skirmish.space.sight import sight_range
from rulekeeper.games.skirmish.space.terrain import board_of
from rulekeeper.games.skirmish.tactics.grounds import around, prizes
from rulekeeper.games.skirmish.tactics.lineup import Fighter, Gains, fighter_of
from rulekeeper.games.skirmish.turns.victory import is_on_the_place
from rulekeeper.geometry.plane.planner import Routes
from rulekeeper.geometry.plane.regions import Region, table
from rulekeeper.geometry.plane.tracks import EPSILON, Point, between, straight
from rulekeeper.memo import memo


class Goal(Struct, frozen=True, gc=False):
    """Somewhere to be, and what each inch nearer to it is worth."""

    way: tuple[Point, ...]
    """From where the model stands."""
    pull: float
    near_enough: float
    name: str
    is_tried: bool = True
    """Whether moves along the way are weighed for its sake."""

    @property
    def distance(self) -> float:
        return math.dist(self.way[0], self.way[-1])

    def gained_at(self, point: Point) -> float:
        return self.pull * (self.distance - math.dist(point, self.way[-1]))


def prefers_to_shoot(gains: Gains) -> bool:
    return gains.shot > 0.6 * gains.melee


def enemy_goal(
    world: World, figure: Figure, own: Fighter, may_route: bool, advances: bool
) -> Goal | None:
    """The enemy that it would advance on or charge, or else the nearest that is in the fight.

    With no route to that one, it is made for in a straight line.
    """
    if not (enemies := enemies_by_gap(world, figure)):
        return None
    plan = advance(world, figure) if advances else None
    way: tuple[Point, ...] = ()
    if plan and plan.target and plan.target.standing and not plan.target.routing:
        target, way, may_route = plan.target, plan.trip.points, False
    elif not (advances or may_route) and (charges := open_charges(world, figure)):
        target = world.figure(charges[0].target)
    else:
        for _, target in enemies:
            if target.status == "standing" and not target.routing:
                break
        else:
            target = enemies[0][1]
    if may_route:
        reach = reach_of(world, figure)
        way = reach.way_to_touch(target) or reach.toward(target.at).points
    elif not way:
        share = figure.gap(target) / max(EPSILON, math.dist(figure.at, target.at))
        way = figure.at, between(figure.at, target.at, share)
    gains, stand_off = own.against(target), 0.0
    pull = 0.5 * max(gains.melee, gains.shot, 0.3) / max(speed_of(world, figure), 1)
    if prefers_to_shoot(gains):
        stand_off = 0.8 * min(range_of(world, figure), sight_range(world, figure))
    return Goal(way, pull, stand_off, target.name, may_route)


def place_goals(world: World, figure: Figure, held: float) -> Iterator[Goal]:
    """The place to hold, and the nearest of those that best serve a scenario's own win."""
    if hold := world.victory.hold:
        yield _place_goal(world, figure, _region_to_hold(hold), held, hold.name)
    found = prizes(world, fighter_of(world, figure)) if world.rules.own else {}
    if (most := max(found.values(), default=0)) > 0:
        best = (feature for feature, prize in found.items() if prize == most)
        place = min(best, key=lambda feature: math.dist(feature.region.edges[0][:2], figure.at))
        yield _place_goal(world, figure, place.region, most, place.name)


def _place_goal(world: World, figure: Figure, place: Region, worth: float, name: str) -> Goal:
    going, (x, y) = clearance(board_of(world), figure.radius), figure.at
    spot = min(_spots_on(going, place), key=partial(math.dist, figure.at))
    way: tuple[Point, ...] = (spot,)
    if math.dist(spot, figure.at) > 1:
        way = _way(going, (round(x), round(y)), spot) or _way(going, figure.at, spot) or way
    pull = (0.4 + 0.3 * worth) / max(speed_of(world, figure), 1)
    return Goal((figure.at, *way), pull, 1.0, name)


@memo(4096)
def _way(going: Clearance, start: Point, end: Point) -> tuple[Point, ...]:
    """Through the terrain alone; empty if there is none."""
    way = Routes(going.map, start).cheapest(straight(end, end))
    return way.path if way else ()


@memo(64)
def _spots_on(going: Clearance, place: Region) -> list[Point]:
    """Where a base fits, well within a place, or else on its edge or against it."""
    for offset in (-0.6, 0.0, going.radius):
        spots = around(place, offset)
        tolls = going.no_stopping.tolls(table(spots, 2), table(spots, 2), table([], 3))
        if free := [spot for spot, toll in zip(spots, tolls, strict=True) if toll < math.inf]:
            return free
    return around(place, 0.0)


@memo(16)
def _region_to_hold(hold: PlaceToHold) -> Region:
    return region_of(hold.outline)


def caution(world: World, side: str) -> float:
    """The weight of harm taken against harm done. It wanes, or two wary sides would never meet."""
    behind = 0
    for f in world.figures:
        if f.status not in ("standing", "down", "waiting"):
            behind += f.model.cost if f.side == side else -f.model.cost
    late = world.round / min(world.victory.rounds, 12)
    return max(0.1, 0.45 - late * (0.4 if behind > 0 else 0.25))


def holding(world: World, figure: Figure) -> float:
    """What it is worth for this model to stand on the place that is to be held."""
    hold = world.victory.hold
    if hold is None:
        return 0.0
    for f in world.figures:
        is_steady = f.side == figure.side and f.status == "standing" and not f.routing
        if is_steady and f.id != figure.id and is_on_the_place(world, f):
            return 0.4
    return 2.0 + 20 * (len(world.held_by) / max(1, hold.rounds - 1)) ** 2
