"""The board as a base of one size finds it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import combinations
from typing import NamedTuple

from rulekeeper.geometry.solids.layout import Hurdle, Layout
from rulekeeper.geometry.solids.passage import Passage
from rulekeeper.geometry.solids.rooms import Room
from rulekeeper.geometry.solids.shapes import (
    Disc,
    Point,
    Shape,
    crowd,
    dot,
    groups,
    huddles,
    merged,
    parts,
    shrunk,
    spread,
)
from rulekeeper.memo import memo

Discs = tuple[Disc, ...]
_MOST_ROOMS = 3000


class Floor(NamedTuple):
    """An area with room for the base, or several that only narrow, raised strips keep apart."""

    areas: tuple[int, ...]
    zone: int
    level: float
    region: Shape
    """Where the base's center can be."""


class Footing:
    def __init__(self, layout: Layout, radius: float) -> None:
        self.layout, self.radius = layout, radius
        regions = [shrunk(layout.open_part(area.shape), radius) for area in layout.areas]
        self.narrow = {area for area, region in enumerate(regions) if not parts(region)}
        self.floors = list(self._floors(regions))
        self.floor_of = {area: i for i, floor in enumerate(self.floors) for area in floor.areas}
        self.floors_in: list[list[int]] = [[] for _ in layout.zones]
        for index, floor in enumerate(self.floors):
            self.floors_in[floor.zone].append(index)
        self._rooms: dict[tuple[int, Discs], tuple[Room, ...]] = {}
        self.passage = memo(100_000, always=True)(self._passage)
        self.neighbors = memo(100_000, always=True)(self._neighbors)
        self.steps_to = memo(1024)(self._steps_to)
        self.largest_room = memo(1024)(self._largest_room)
        self._by_a_hurdle = memo(20_000, always=True)(self._is_by_a_hurdle)
        self._closes = memo(20_000, always=True)(self._closes_a_way)
        self._plan = memo(1024, always=True)(partial(FloorPlan, self))
        self.among = memo(2048, always=True)(self._among)
        self.worn = False
        """Whether it has remembered enough. Rooms are known by identity, so all go at once."""

    def _floors(self, regions: Sequence[Shape]) -> Iterator[Floor]:
        areas = self.layout.areas
        leaders = groups(len(areas), self._kept_apart())
        for leader in sorted(set(leaders) - self.narrow):
            members = tuple(area for area, own in enumerate(leaders) if own == leader)
            region = merged(regions[area] for area in members)
            yield Floor(members, areas[leader].zone, areas[leader].level, region)

    def _kept_apart(self) -> Iterator[tuple[int, int]]:
        areas, edges = self.layout.areas, self.layout.area_edges
        for strip in sorted(self.narrow):
            beside = [
                area
                for area in edges[strip]
                if area not in self.narrow
                and areas[area].zone == areas[strip].zone
                and areas[area].level < areas[strip].level
            ]
            yield from (
                (a, b) for a, b in combinations(beside, 2) if areas[a].level == areas[b].level
            )

    def floor_at(self, point: Point) -> int | None:
        area = self.layout.area_at(point)
        return None if area is None else self.floor_of.get(area)

    def rooms(self, floor: int, bases: Discs = ()) -> tuple[Room, ...]:
        """The parts of a floor between which the base cannot slide, given these other bases."""
        found = self._rooms.get((floor, bases))
        if found is None:
            _, zone, level, region = self.floors[floor]
            likely: Sequence[Point] = ()
            if bases:
                region = region - crowd(bases, self.radius)
                likely = [spot for room in self.rooms(floor) for spot in room.spots]
            pieces = sorted(parts(region), key=lambda piece: -piece.area)
            made = tuple(Room(floor, zone, level, self.radius, p, likely, bases) for p in pieces)
            found = self._rooms.setdefault((floor, bases), made)
            self.worn = len(self._rooms) > len(self.floors) + _MOST_ROOMS
        return found

    def _largest_room(self, zone: int) -> float:
        """Its area."""
        rooms = self.among(()).within(zone)
        return max((room.region.area for room in rooms), default=0)

    def room_near(self, floor: int, point: Point, bases: Discs = ()) -> Room | None:
        rooms = self.rooms(floor, bases)
        if len(rooms) == 1:
            return rooms[0]
        return min(rooms, key=lambda room: room.distance(point), default=None)

    def _strips(self, floor: int) -> set[int]:
        """The narrow areas that lead off a floor, to one another as well."""
        areas, edges = self.layout.areas, self.layout.area_edges

        def onward(area: int) -> Iterator[int]:
            for other in edges[area]:
                # Level ground in a zone with no room anywhere is no strip but a shut corridor.
                shut = not self.floors_in[areas[other].zone]
                if other in self.narrow and not (shut and areas[other].level == areas[area].level):
                    yield other

        return set(spread(self.floors[floor].areas, onward)) & self.narrow

    def around(self, area: int) -> list[int]:
        """The areas with room that lie next to a narrow one, or to narrow ones beside it."""
        edges = self.layout.area_edges
        found = spread([area], lambda own: edges[own] if own in self.narrow else ())
        return [other for other in found if other not in self.narrow]

    def _beside(self, areas: Iterable[int]) -> set[int]:
        edges = self.layout.area_edges
        return {self.floor_of[b] for area in areas for b in edges[area] if b in self.floor_of}

    def _neighbors(self, floor: int) -> tuple[int, ...]:
        """The floors that share an edge with one, or lie just over something narrow."""
        touching = self._beside(self.floors[floor].areas)
        beyond = self._beside(self._strips(floor)) - touching - {floor}
        region = self.floors[floor].region
        touching |= {
            f for f in beyond if self.passage(floor, f).joins(region, self.floors[f].region)
        }
        return tuple(sorted(touching - {floor}))

    @cached_property
    def _leading_to(self) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in self.floors]
        for floor in range(len(self.floors)):
            for other in self.neighbors(floor):
                found[other].append(floor)
        return found

    def _steps_to(self, floor: int) -> dict[int, int]:
        """The fewest from each floor that leads there."""
        return spread([floor], self._leading_to.__getitem__)

    def _passage(self, start: int, end: int) -> Passage:
        """The way between two floors, which is the same from either end, or about one."""
        if start > end:
            return self.passage(end, start)
        layout, ends = self.layout, (self.floors[start], self.floors[end])
        own = {*ends[0].areas, *ends[1].areas}
        strips = self._strips(start) & self._strips(end) | {
            area for area in self._strips(start) | self._strips(end) if self._touches(area, own)
        }

        def level_with(area: int) -> Iterator[int]:
            beside = strips.intersection(layout.area_edges[area])
            return (b for b in beside if layout.areas[b].level == layout.areas[area].level)

        # A strip that only continues one of the floors into the next zone is part of it.
        flush = set(spread(own, level_with))
        hurdles = [self._strip(area) for area in sorted(strips - flush)]
        shape = merged(layout.areas[area].shape for area in sorted(own | strips))
        touching = start == end or end in self._beside(ends[0].areas)
        hurdles += layout.obstacles_on(shape)
        return Passage(layout, self.radius, shape, sorted(flush), hurdles, touching)

    def _touches(self, area: int, others: set[int]) -> bool:
        return not others.isdisjoint(self.layout.area_edges[area])

    def _strip(self, area: int) -> Hurdle:
        _, level, shape = self.layout.areas[area]
        return Hurdle(shape, level, self.layout.tops(shape, level))

    @cached_property
    def _hurdles(self) -> Shape:
        strips = (self.layout.areas[area].shape for area in self.narrow)
        return merged([*strips, *(obstacle.shape for obstacle in self.layout.obstacles)])

    def _among(self, bases: Discs) -> "FloorPlan":
        return self._plan(tuple(sorted(self.closers(bases).items())))

    def closers(self, bases: Discs) -> dict[int, Discs]:
        """Floor by floor, those of these bases that close some way round a hurdle.

        Most never do, and leaving them out lets one passage serve for many positions.
        """
        near = [self._by_a_hurdle(base) for base in bases]
        if not any(near):
            return {}
        knots: dict[int, list[Disc]] = {}
        leaders = groups(len(bases), huddles(bases, 2 * self.radius))
        for base, leader in zip(bases, leaders, strict=True):
            knots.setdefault(leader, []).append(base)
        found: dict[int, Discs] = {}
        for leader in sorted({own for own, close in zip(leaders, near, strict=True) if close}):
            for floor, base in self._closes(tuple(sorted(knots[leader]))):
                found[floor] = tuple(sorted((*found.get(floor, ()), base)))
        return found

    def _is_by_a_hurdle(self, base: Disc) -> bool:
        return bool(self._hurdles.dwithin(dot(base[:2]), base[2] + 2 * self.radius))

    def _closes_a_way(self, knot: Discs) -> tuple[tuple[int, Disc], ...]:
        placed = [(floor, b) for b in knot if (floor := self.floor_at(b[:2])) is not None]
        for floor in sorted({floor for floor, _ in placed}):
            if any(self.passage(floor, f).bridged(knot) for f in (floor, *self.neighbors(floor))):
                return tuple(placed)
        return ()


class FloorPlan:
    """The rooms of every floor, while the same bases close the same ways."""

    def __init__(self, footing: Footing, closers: Iterable[tuple[int, Discs]]) -> None:
        self._footing, self._closers = footing, dict(closers)
        self._beside: dict[int, list[Room]] = {}
        self._within: dict[int, list[Room]] = {}

    def on(self, floors: Iterable[int]) -> list[Room]:
        rooms, closers = self._footing.rooms, self._closers
        return [room for floor in floors for room in rooms(floor, closers.get(floor, ()))]

    def beside(self, floor: int) -> list[Room]:
        """Those of a floor and of its neighbors."""
        if floor not in self._beside:
            self._beside[floor] = self.on((floor, *self._footing.neighbors(floor)))
        return self._beside[floor]

    def within(self, zone: int) -> list[Room]:
        if zone not in self._within:
            self._within[zone] = self.on(self._footing.floors_in[zone])
        return self._within[zone]

    def near(self, point: Point) -> Room | None:
        """The nearest on the floor that is there."""
        if (floor := self._footing.floor_at(point)) is None:
            return None
        return self._footing.room_near(floor, point, self._closers.get(floor, ()))
