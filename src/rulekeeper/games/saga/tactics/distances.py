"""How far it is from place to place on the empty board, by every means that a figure has."""

import heapq
from collections.abc import Callable, Hashable, Iterable, Sequence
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


class _Survey:
    """Every step on the empty board, for one size of base and set of skills."""

    def __init__(self, world: World, scout: Figure) -> None:
        self.world, self.scout, self.walk = world, scout, RouteFinder(world, scout)
        terrain = self.walk.terrain
        self.rooms = [room for zone in world.board.zones for room in terrain.rooms_in(zone.id)]
        self.strides = {room: self.walk.strides(room) for room in self.rooms}
        self.jumps = {room: [way for _, way in jump_routes(self.walk, room)] for room in self.rooms}
        self.room_at = memo(10_000)(terrain.room_at)
        self.in_touch = memo(2000)(self._rooms_in_touch)
        self.walks = memo(2000)(self._walks_from)
        self.risky_steps = memo(2000)(self._risky_steps)

    def place(self, room: Room, cost: int, fall: float = 0) -> Place:
        return Place(room, room.spots[0], self.walk.terrain.zone_of(room), cost, fall)

    def _walks_from(self, room: Room, budget: int) -> list[Place]:
        walk = RouteFinder(self.world, replace(self.scout, at=room.spots[0]))
        return [self.place(to, way.cost) for to, way in walk.routes(budget).items() if way.legs]

    def _risky_steps(self, room: Room, stamina: int) -> list[tuple[Room, int, float, float]]:
        """Where each jump and leap leads, its cost, its mean damage and its chance."""
        walk, mean = self.walk, self.world.plot.mean
        found = [
            (jump.legs[0][1].to, jump.cost, mean(pooled(jump.falls)), 1.0)
            for jump in self.jumps[room]
            if not jump.objections and jump.cost <= stamina
        ]
        for leap, span in leap_spans(walk, room, stamina):
            chance = leap_chance(self.world, span)
            if (to := walk.terrain.room_at(leap.to)) and chance > _POOR_CHANCE:
                fall = mean(span.landing.pool) if span.landing else 0
                found.append((to, span.cost, fall, chance))
        return found

    def _rooms_in_touch(self, at: Point) -> frozenset[Room]:
        world, terrain, zone = self.world, self.walk.terrain, self.world.board.zone_at(at)
        beside = (z.id for z in world.board.zones if terrain.adjoins(zone, z.id))
        rooms = terrain.rooms_in(zone) or [r for z in beside for r in terrain.rooms_in(z)]
        base = self.scout.profile.base

        def touches(room: Room) -> bool:
            there = replace(self.scout, at=room.spots[0], zone=terrain.zone_of(room))
            return not contact_objections(world, there, at, base)

        return frozenset(filter(touches, rooms))


class Distances:
    """For a figure that spends so many points at once. Risks count as extra movement points."""

    def __init__(self, survey: _Survey, stamina: int, frail: bool) -> None:
        self._survey = survey
        self._into: dict[Room, list[tuple[Room, float]]] = {}
        self._drops: dict[Room | None, dict[Room, Place]] = {}
        for room in survey.rooms:
            for stride in survey.strides[room]:
                if not stride.barred and stride.cost <= stamina:
                    self._into.setdefault(stride.to, []).append((room, stride.cost))
            for end, cost, fall, chance in survey.risky_steps(room, stamina):
                risk = fall * (FAR if frail else POINTS_PER_WOUND) + (1 - chance) * FAILED_LEAP
                self._into.setdefault(end, []).append((room, cost + risk))
                drops = self._drops.setdefault(room, {})
                old = drops.get(end) or survey.place(end, cost, fall)
                drops[end] = replace(old, cost=min(old.cost, cost), fall=min(old.fall, fall))
        self.room_at = survey.room_at
        self._field = memo(1000)(self._spread)
        self.to_nearest = memo(2000)(self._to_nearest)
        self._least = memo(500)(self._least_of)
        self.to_zones = memo(200)(self._to_zones)

    def to_touch(self, start: Point, at: Point) -> float:
        """The points that it takes to get at something."""
        return self._field(self._survey.in_touch(at)).get(self.room_at(start), FAR)

    def _to_nearest(self, *places: Point) -> Callable[[Point], float]:
        """The same, for whichever of some things is nearest."""
        return self._least(frozenset().union(*map(self._survey.in_touch, places)))

    def _to_zones(self, *zones: str) -> Callable[[Point], float]:
        return self._least(frozenset().union(*map(self._survey.walk.terrain.rooms_in, zones)))

    def _least_of(self, goals: frozenset[Room]) -> Callable[[Point], float]:
        field, room_at = self._field(goals), self.room_at
        return lambda start: field.get(room_at(start), FAR)

    def walks(self, start: Point, budget: int) -> Sequence[Place]:
        """Where one move can lead."""
        return self._survey.walks(room, budget) if (room := self.room_at(start)) else ()

    def drops(self, start: Point) -> Iterable[Place]:
        """Where one jump or leap can."""
        return self._drops.get(self.room_at(start), {}).values()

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
    board, plot, frail = world.board, world.plot, figure.life < 4
    return _atlas_for(figure.profile, figure.skills, frail, board, world.borders, world.rules, plot)


@memo(256)
def _atlas_for(
    sheet: Profile,
    skills: tuple[str, ...],
    frail: bool,
    board: Board,
    borders: tuple[Border, ...],
    rules: Rules,
    plot: Plot,
) -> Distances:
    """Figures share one if their bases, the skills for their ways and their stamina are alike."""
    stamina = sheet.move + (min(3, sheet.exertion.move) if sheet.kind == "hero" else sheet.move)
    if sheet.kind == "hero":  # He takes a lock for a delay.
        borders = tuple(replace(b, difficulty=0, cost=b.cost + bool(b.difficulty)) for b in borders)
    skills = tuple(skill for skill in skills if skill in ROUTE_SKILLS)
    return _atlas(stamina, frail, board, borders, rules, plot.dice_only, sheet.base, skills)


@memo(256)
def _atlas(stamina: int, frail: bool, *surveyed: Hashable) -> Distances:
    return Distances(_survey(*surveyed), stamina, frail)


@memo(128)
def _survey(
    board: Board,
    borders: tuple[Border, ...],
    rules: Rules,
    plot: Plot,
    base: float,
    skills: tuple[str, ...],
) -> _Survey:
    scout = Figure("", "", "", Profile("hero", "", base=base), skills=skills)
    return _Survey(World(rules, board, plot, (), borders=borders), scout)
