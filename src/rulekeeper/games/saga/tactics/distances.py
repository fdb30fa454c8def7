"""How far it is from place to place on the empty board, by every means that a figure has."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count

from rulekeeper.engine.data import Data, replace
from rulekeeper.engine.rules import Rules
from rulekeeper.games.saga.combat.modifiers import contact_objections
from rulekeeper.games.saga.model.board import Board, Border
from rulekeeper.games.saga.model.cards import Profile
from rulekeeper.games.saga.model.dice import pooled
from rulekeeper.games.saga.model.figures import Figure
from rulekeeper.games.saga.model.scenario import Plot
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.movement.move import jump_routes, leap_spans
from rulekeeper.games.saga.movement.route_options import leap_chance
from rulekeeper.games.saga.space.routes import RouteFinder
from rulekeeper.games.saga.space.terrain import ROUTE_SKILLS
from rulekeeper.geometry.solids.rooms import Room
from rulekeeper.geometry.solids.shapes import Point
from rulekeeper.memo import memo

FAR = 40.0
"""Stands for a place that cannot be reached."""
POINTS_PER_WOUND = 2
"""The detour that is worth making to avoid a point of damage."""
FAILED_LEAP = 6
_POOR_CHANCE = 0.45


class Place(Data, gc=False):
    """A room of the empty board, and the least that it costs to get there."""

    room: Room
    spot: Point
    zone: str
    cost: int
    fall: float = 0
    """The mean damage on the way."""


class Distances:
    """For one size of base and set of skills. Risks count as extra movement points."""

    def __init__(self, world: World, scout: Figure, stamina: int, frail: bool) -> None:
        self._world, self._scout, self._stamina = world, scout, stamina
        self._walk = RouteFinder(world, scout)
        self._into: dict[Room, list[tuple[Room, float]]] = {}
        self._drops: dict[Room | None, dict[Room, Place]] = {}
        for zone in world.board.zones:
            for room in self._walk.terrain.rooms_in(zone.id):
                for stride in self._walk.strides(room):
                    if not stride.barred and stride.cost <= stamina:
                        self._into.setdefault(stride.to, []).append((room, stride.cost))
                for end, cost, fall, chance in self._risky_steps(room):
                    risk = fall * (FAR if frail else POINTS_PER_WOUND) + (1 - chance) * FAILED_LEAP
                    self._into.setdefault(end, []).append((room, cost + risk))
                    drops = self._drops.setdefault(room, {})
                    old = drops.get(end) or self._place(end, cost, fall)
                    drops[end] = replace(old, cost=min(old.cost, cost), fall=min(old.fall, fall))
        self.room_at = memo(10_000)(self._walk.terrain.room_at)
        self._to_touch = memo(2000)(self._rooms_in_touch)
        self._field = memo(1000)(self._spread)
        self._walks = memo(2000)(self._walks_from)
        self.to_nearest = memo(2000)(self._to_nearest)
        self._least = memo(500)(self._least_of)
        self.to_zones = memo(200)(self._to_zones)

    def to_touch(self, start: Point, at: Point) -> float:
        """The points that it takes to get at something."""
        return self._field(self._to_touch(at)).get(self.room_at(start), FAR)

    def _to_nearest(self, *places: Point) -> Callable[[Point], float]:
        """The same, for whichever of some things is nearest."""
        return self._least(frozenset().union(*map(self._to_touch, places)))

    def _to_zones(self, *zones: str) -> Callable[[Point], float]:
        return self._least(frozenset().union(*map(self._walk.terrain.rooms_in, zones)))

    def _least_of(self, goals: frozenset[Room]) -> Callable[[Point], float]:
        field, room_at = self._field(goals), self.room_at
        return lambda start: field.get(room_at(start), FAR)

    def walks(self, start: Point, budget: int) -> Sequence[Place]:
        """Where one move can lead."""
        return self._walks(room, budget) if (room := self.room_at(start)) else ()

    def drops(self, start: Point) -> Iterable[Place]:
        """Where one jump or leap can."""
        return self._drops.get(self.room_at(start), {}).values()

    def _walks_from(self, room: Room, budget: int) -> list[Place]:
        walk = RouteFinder(self._world, replace(self._scout, at=room.spots[0]))
        return [self._place(to, way.cost) for to, way in walk.routes(budget).items() if way.legs]

    def _place(self, room: Room, cost: int, fall: float = 0) -> Place:
        return Place(room, room.spots[0], self._walk.terrain.zone_of(room), cost, fall)

    def _risky_steps(self, room: Room) -> Iterator[tuple[Room, int, float, float]]:
        """Where each jump and leap leads, its cost, its mean damage and its chance."""
        walk, mean = self._walk, self._world.plot.mean
        for _, jump in jump_routes(walk, room):
            if not jump.objections and jump.cost <= self._stamina:
                yield jump.legs[0][1].to, jump.cost, mean(pooled(jump.falls)), 1
        for leap, span in leap_spans(walk, room, self._stamina):
            chance = leap_chance(self._world, span)
            if (to := walk.terrain.room_at(leap.to)) and chance > _POOR_CHANCE:
                yield to, span.cost, mean(span.landing.pool) if span.landing else 0, chance

    def _rooms_in_touch(self, at: Point) -> frozenset[Room]:
        world, terrain, zone = self._world, self._walk.terrain, self._world.board.zone_at(at)
        beside = [z.id for z in world.board.zones if terrain.adjoins(zone, z.id)]
        rooms = terrain.rooms_in(zone) or [r for z in beside for r in terrain.rooms_in(z)]
        base = self._scout.profile.base

        def touches(room: Room) -> bool:
            there = replace(self._scout, at=room.spots[0], zone=terrain.zone_of(room))
            return not contact_objections(world, there, at, base)

        return frozenset(filter(touches, rooms))

    def _spread(self, goals: frozenset[Room]) -> dict[Room | None, float]:
        found: dict[Room | None, float] = {}
        order = count()
        queue = [(0.0, next(order), room) for room in goals]
        while queue:
            distance, _, room = heapq.heappop(queue)
            if room not in found and distance < FAR:
                found[room] = distance
                for before, cost in self._into.get(room, ()):
                    heapq.heappush(queue, (distance + cost, next(order), before))
        return found


def atlas(world: World, figure: Figure) -> Distances:
    borders = _unlocked(world.borders) if world.borders and figure.is_hero else world.borders
    gait = _gait_of(figure.profile, figure.skills)
    return _atlas(world.board, borders, world.rules, world.plot.dice_only, *gait, figure.life < 4)


@memo(1024)
def _gait_of(sheet: Profile, skills: tuple[str, ...]) -> tuple[float, tuple[str, ...], int]:
    """Its base, the skills that bear on its ways, and the most points that it spends at once."""
    stamina = sheet.move + (min(3, sheet.exertion.move) if sheet.kind == "hero" else sheet.move)
    return sheet.base, tuple(skill for skill in skills if skill in ROUTE_SKILLS), stamina


@memo(64)
def _unlocked(borders: tuple[Border, ...]) -> tuple[Border, ...]:
    """A hero takes a lock for a delay."""
    return tuple(replace(b, difficulty=0, cost=b.cost + bool(b.difficulty)) for b in borders)


@memo(256)
def _atlas(
    board: Board,
    borders: tuple[Border, ...],
    rules: Rules,
    plot: Plot,
    base: float,
    skills: tuple[str, ...],
    stamina: int,
    frail: bool,
) -> Distances:
    scout = Figure("", "", "", Profile("hero", "", base=base), skills=skills)
    return Distances(World(rules, board, plot, (), borders=borders), scout, stamina, frail)
