"""Clause (a): where a base can stand. With it, the board as movement reads it under this rule."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence

from rulekeeper.engine.data import derived
from rulekeeper.engine.rulings import Reason
from rulekeeper.games.saga.house.terrain_3d import leaps
from rulekeeper.games.saga.house.terrain_3d.rule import full, measures, rule
from rulekeeper.games.saga.house.terrain_3d.steps import step
from rulekeeper.games.saga.model.dice import RED
from rulekeeper.games.saga.model.figures import Figure, discs
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.space.flat_terrain import terrain_for
from rulekeeper.games.saga.space.terrain import OFF_THE_BOARD, Gait, Span, Stride, Terrain, slipping
from rulekeeper.geometry.solids.footing import FloorPlan
from rulekeeper.geometry.solids.rooms import Room
from rulekeeper.geometry.solids.shapes import Point, between

# Only these amounts are offered, though larger ones are legal.
_MOST_LEAP_DICE = 6
_MOST_PART_CLIMBS = 12


@rule.replaces(terrain_for)
def in_three_dimensions(world: World, figure: Figure) -> Terrain:
    return Relief(world, figure)


class Relief(Terrain):
    def __init__(self, world: World, figure: Figure) -> None:
        super().__init__(world, figure)
        self._footing = world.board.footing(figure.profile.base)
        self._sizes = measures(world.rules)

    @derived
    def _plan(self) -> FloorPlan:
        """Enemies may close a way round something: clause (e)."""
        enemies = () if slipping(self.figure) else self.world.enemies(self.figure)
        return self._footing.among(discs(enemies))

    def rooms_in(self, zone: str) -> Sequence[Room]:
        return self._plan.within(self.board.index[zone])

    def has_room(self, zone: str) -> bool:
        """Mostly the bases there are too few to fill it, however they stand."""
        index, base, covered = self.board.index[zone], self.figure.profile.base, 0.0
        for other in self.world.within(zone):
            covered += math.pi / 4 * (base + other.profile.base) ** 2
        if covered < self._footing.largest_room(index):
            return True
        return any(map(self.free_spot, self._footing.among(()).within(index)))

    def room_at(self, point: Point) -> Room | None:
        return self._plan.near(point)

    def misfits(self, point: Point) -> tuple[Reason, ...]:
        zone, name = self.board.zone_at(point), self.figure.name
        if not zone:
            return (OFF_THE_BOARD,)
        floor = self._footing.floor_at(point)
        if floor is None:
            return (rule.says(f"(a) That surface is too narrow for the base of {name}."),)
        if not ((room := self._footing.room_near(floor, point)) and room.holds(point)):
            text = f"(a) The base of {name} would not lie wholly on one surface of one zone there"
            return (rule.says(f"{text}, clear of solids."),)
        overlap = f"(a) The base of {name} would overlap that of"
        return tuple([rule.says(f"{overlap} {f.name}.") for f in self.overlapped(zone, point)])

    def filled(self, room: Room) -> Reason:
        zone = self.board.zones[room.zone].name
        return rule.says(f"(a) Figures fill an area of {zone}: it cannot be entered or crossed.")

    def beside(self, room: Room) -> Sequence[Room]:
        return self._plan.beside(room.floor)

    def steps_to(self, room: Room) -> Mapping[int, int]:
        return self._footing.steps_to(room.floor)

    def below(self, room: Room) -> Sequence[Room]:
        """To a room that is no lower, a jump is from the top of something climbed on the way."""
        if "climb" in self.figure.skills:
            return self.beside(room)
        passage = self._footing.passage
        return [
            to
            for to in self.beside(room)
            if to.level < room.level or passage(room.floor, to.floor).has_a_laddered_hurdle
        ]

    def stride(self, room: Room, to: Room, gait: Gait) -> Stride | None:
        return step(self.board, self._footing, self._sizes, gait, room, to)

    def part_climbs(self) -> Iterator[float]:
        yield 0
        if "climb" in self.figure.skills:
            most = min(full(self.board.tallest, self._sizes.climb), _MOST_PART_CLIMBS)
            yield from (times * self._sizes.climb for times in range(1, most + 1))

    def held_within_zone(self) -> tuple[Reason, ...]:
        return (rule.says("(b) Blocking also stops a change of area."),)

    def no_way(self) -> Reason:
        text = f"(a) No chain of areas with room for the base of {self.figure.name} leads there."
        return rule.says(text)

    def no_jump(self) -> Reason:
        return rule.says("(d) A jump is one step, down a steep face. There is none to that place.")

    def no_leap_skill(self) -> Reason:
        return rule.says(f"(f) Only a figure with Leap leaps, and {self.figure.name} has none.")

    def trail(self, room: Room, stride: Stride, start: Point, end: Point) -> Sequence[Point]:
        passage = self._footing.passage(room.floor, stride.to.floor)
        if stride.manner != "ladder" or not passage.ladders:
            return passage.trail(start, end, stride.crossed)
        ladder = passage.ladders[0]
        foot, head = room.nearest(ladder), stride.to.nearest(ladder)
        there = passage.trail(start, foot, stride.crossed)
        return (*there, ladder, head, *passage.trail(head, end, stride.crossed))

    def adjoins(self, zone: str, other: str) -> bool:
        return other != zone and other in self.board.around[zone]

    def span(self, start: Point, end: Point, points: int) -> Span:
        return leaps.span(self._footing, self._sizes, start, end, points)

    def leap_points(self, most: int) -> Sequence[int]:
        each = self._sizes.leap_points
        return range(each, min(max(most, each), each * _MOST_LEAP_DICE) + 1, each)

    def leap_lines(self, room: Room) -> Iterable[tuple[Point, Point]]:
        for lines in leaps.lines_from(self._footing, self._sizes, room.floor):
            for start, end in lines:
                free = not (self.misfits(start) or self.misfits(end))
                if free and self.room_at(start) is room:
                    yield start, end
                    break

    def take_offs(self, room: Room, end: Point) -> Iterable[Point]:
        nearest = self.nearest_free(room, end) if self._might_leap(room, end) else None
        return [nearest] if nearest else []

    def _might_leap(self, room: Room, end: Point) -> bool:
        """Whether the best throw of the most dice could get from a room to the place's area."""
        goal, red = self.room_at(end), self.world.plot.die(RED)
        widest = (_MOST_LEAP_DICE * max(red.faces) + 1) * self._sizes.leap + 2 * room.radius
        return bool(goal and room.level and room.region.distance(goal.region) <= widest)

    def fall_place(self, start: Point, end: Point) -> Point:
        gap = leaps.course(self._footing, self._sizes, start, end).gap
        if not gap:
            return start
        middle = between(gap[0].start, gap[-1].end, 0.5)
        floors = {self._footing.floor_at(stretch.middle) for stretch in gap}
        rooms = self._plan.on(floor for floor in floors if floor is not None)
        places = [place for room in rooms if (place := self.nearest_free(room, middle))]
        return min(places, key=lambda place: (math.dist(place, middle), place), default=start)
