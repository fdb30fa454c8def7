"""The board read flat: one level to a zone."""

from collections.abc import Iterator, Mapping, Sequence

from rulekeeper.engine.rules import procedure
from rulekeeper.engine.rulings import Reason
from rulekeeper.engine.words import several
from rulekeeper.games.saga.model.board import Board, Gap, apart
from rulekeeper.games.saga.model.dice import RED, Dice, given
from rulekeeper.games.saga.model.figures import Figure
from rulekeeper.games.saga.model.world import World
from rulekeeper.games.saga.rulebook import FLAT, MOVEMENT, ROOM
from rulekeeper.games.saga.space.terrain import (
    LONGEST_DROP,
    OFF_THE_BOARD,
    Gait,
    Span,
    Stride,
    Terrain,
    fall_dice,
)
from rulekeeper.geometry.solids.rooms import Room
from rulekeeper.geometry.solids.shapes import (
    HAIR,
    Point,
    Point3,
    Shape,
    merged,
    parts,
    sealed,
    shrunk,
    spread,
)
from rulekeeper.geometry.solids.sight import first_in_the_way
from rulekeeper.geometry.solids.trails import Trails
from rulekeeper.memo import memo

STOREY = 3
"""The difference in height that matters."""
_CLIMB_COST = 2
_GENTLE_SLOPE = 45
_SHIFT = (FLAT.term(0, "Moving about within a zone is free."),)


class FlatBoard:
    """Zones are known by their indexes."""

    def __init__(self, board: Board) -> None:
        self.board, self.layout = board, board.layout
        self.levels = [self.layout.level_at(zone.mark) for zone in board.zones]
        self.neighbors = [
            [other for other, edge in edges.items() if self._is_open(zone, other, edge)]
            for zone, edges in enumerate(self.layout.zone_edges)
        ]
        self.room = memo(100_000, always=True)(self._room)
        self.beside = memo(100_000, always=True)(self._beside)
        self.stride = memo(100_000, always=True)(self._stride)
        self.trails = memo(100_000, always=True)(self._trails)
        self.steps_to = memo(1024)(self._steps_to)
        self.in_the_way = memo(100_000, always=True)(self._in_the_way)

    def _is_open(self, zone: int, other: int, edge: Shape) -> bool:
        walls = self._walls(edge, max(self.levels[zone], self.levels[other]))
        return bool((edge - sealed(merged(walls))).length > 20 * HAIR)

    def _walls(self, shape: Shape, level: float) -> list[Shape]:
        return [
            self.layout.footprints[solid]
            for solid in self.layout.prisms_near(shape)
            if apart(self.board.solids[solid].height, level) >= STOREY
        ]

    def eye(self, zone: int) -> Point3:
        return (*self.board.zones[zone].mark, self.levels[zone] + STOREY)

    def _in_the_way(self, zone: int, other: int) -> int | None:
        """The solid that hides one zone from another."""
        if zone == other:
            return None
        return first_in_the_way(self.layout, self.eye(zone), self.eye(other))

    def _room(self, zone: int, base: float) -> Room | None:
        region = shrunk(self.layout.open_part(self.layout.zones[zone]), base / 2)
        if not parts(region):
            return None
        # Figures look best where they could also stand in three dimensions.
        footing, level = self.board.footing(base), self.levels[zone]
        floors = sorted(
            (abs(floor.level - level), -floor.region.area, index)
            for index, floor in enumerate(footing.floors)
            if floor.zone == zone
        )
        spots = [spot for *_, f in floors for room in footing.rooms(f) for spot in room.spots]
        return Room(zone, zone, level, base / 2, region, spots)

    def gap(self, zone: int, other: int) -> Gap | None:
        ends = {self.board.zones[zone].id, self.board.zones[other].id}
        return next((gap for gap in self.board.gaps if set(gap.between) == ends), None)

    def _beside(self, zone: int, base: float) -> list[Room]:
        return [to for other in (zone, *self.neighbors[zone]) if (to := self.room(other, base))]

    def _steps_to(self, zone: int) -> dict[int, int]:
        return spread([zone], self.layout.zone_edges.__getitem__)

    def _stride(self, zone: int, to: Room, gait: Gait) -> Stride:
        if to.zone == zone:
            return Stride(to, 0, _SHIFT)
        name = self.board.zones[to.zone].name
        step = Stride(to, 1, (MOVEMENT.term(1, f"The border into {name}."),))
        if gap := self.gap(zone, to.zone):
            text = f"{gap.name or 'A gap'} lies before {name}, and has to be leapt."
            return step._replace(barred=(FLAT.says(text),))
        rise = apart(to.level, self.levels[zone])
        low, high = (zone, to.zone) if rise > 0 else (to.zone, zone)
        sheer = abs(rise) >= STOREY and not self._has_slope(low, high)
        if gait.jump is not None and rise < 0 and (sheer or -rise < STOREY):
            return _dropping(step, -rise, gait)
        if not sheer:
            return step
        if self.ladders(low, high):
            remark = FLAT.says(f"A ladder leads to {name}.")
            return step._replace(terms=(*step.terms, remark), manner="ladder")
        face = f"{name} is {abs(rise):g} {'higher' if rise > 0 else 'lower'}"
        terms = (*step.terms, FLAT.term(_CLIMB_COST, f"{face}: a climb."))
        refusal = FLAT.says(f"{face}, with no ladder or slope: that takes Climb.")
        return Stride(to, 1 + _CLIMB_COST, terms, "climb", () if gait.climb else (refusal,))

    def _has_slope(self, low: int, high: int) -> bool:
        layout, level = self.layout, self.levels[high]
        tops = layout.tops(layout.zone_edges[low][high], level) or [
            solid
            for solid in layout.tops(layout.zones[high], level)
            if layout.covers(solid, self.board.zones[high].mark)
        ]
        return any(self.board.solids[solid].slope <= _GENTLE_SLOPE for solid in tops)

    def ladders(self, low: int, high: int) -> list[Point]:
        """Those on the border, and those within one zone that lead to the other's level."""
        areas, edges = self.layout.areas, self.layout.area_edges

        def leads_to(area: int, zone: int) -> bool:
            near = areas[area].zone == zone or any(areas[b].zone == zone for b in edges[area])
            return near and abs(apart(areas[area].level, self.levels[zone])) < STOREY

        def serves(foot: int, top: int) -> bool:
            zones = {areas[foot].zone, areas[top].zone}
            inside = zones < {low, high} and leads_to(foot, low) and leads_to(top, high)
            return inside or zones == {low, high}

        joins = zip(self.layout.ladders, self.layout.ladder_joins, strict=True)
        return [at for at, pairs in joins if any(serves(*pair) for pair in pairs)]

    def _trails(self, zone: int, other: int, base: float) -> Trails:
        shape = self.layout.zones[zone] | self.layout.zones[other]
        walls = self._walls(shape, max(self.levels[zone], self.levels[other]))
        return Trails(shape, walls, base / 2)


def _drop_dice(drop: float, leap: bool) -> Dice:
    why = f"A drop of {drop:g}{', one die fewer for Leap' if leap else ''}"
    return given(FLAT, fall_dice(drop, 2 - leap), why)


def _dropping(step: Stride, drop: float, gait: Gait) -> Stride:
    barred = []
    if drop > LONGEST_DROP:
        barred.append(FLAT.says(f"A drop of {drop:g} is over {LONGEST_DROP}: nobody can jump it."))
    if gait.jump:
        barred.append(FLAT.says("Read flat, a face is climbed all the way or not at all."))
    manner = "jump" if drop >= STOREY else "hop"
    return step._replace(manner=manner, barred=tuple(barred), falls=(_drop_dice(drop, gait.leap),))


flat = memo(32, always=True)(FlatBoard)


class FlatTerrain(Terrain):
    def __init__(self, world: World, figure: Figure) -> None:
        super().__init__(world, figure)
        self._flat, self._base = flat(world.board), figure.profile.base

    def rooms_in(self, zone: str) -> Sequence[Room]:
        room = self._flat.room(self.board.index[zone], self._base)
        return (room,) if room else ()

    def room_at(self, point: Point) -> Room | None:
        zone = self.board.layout.zone_at(point)
        return None if zone is None else self._flat.room(zone, self._base)

    def misfits(self, point: Point) -> tuple[Reason, ...]:
        zone = self.board.zone_at(point)
        if not zone:
            return (OFF_THE_BOARD,)
        return () if self.has_room(zone) else (self._no_room(self.board.index[zone]),)

    def standing_faults(self, point: Point) -> tuple[Reason, ...]:
        """Read flat, a base may straddle an edge: only its zone matters."""
        zone, name = self.board.zone_at(point), self.figure.name
        if not zone or not self.rooms_in(zone):
            return self.misfits(point)
        level, top = self.board.layout.heights_at(point)
        if top > level:
            return (ROOM.says(f"{name} would be inside a solid that cannot be stood on."),)
        return tuple(
            ROOM.says(f"The base of {name} would overlap that of {other.name}.")
            for other in self.overlapped(zone, point)
        )

    def settled(self, point: Point) -> Point:
        room = self.room_at(point)
        return (room and self.nearest_free(room, point)) or point

    def filled(self, room: Room) -> Reason:
        return self._no_room(room.zone)

    def _no_room(self, zone: int) -> Reason:
        name = self.board.zones[zone].name
        return ROOM.says(f"There is no room in {name} for the base of {self.figure.name}.")

    def beside(self, room: Room) -> Sequence[Room]:
        return self._flat.beside(room.zone, self._base)

    def around(self, room: Room) -> Sequence[Room]:
        zones = (room.zone, *self.board.layout.zone_edges[room.zone])
        return [to for zone in zones if (to := self._flat.room(zone, self._base))]

    def steps_to(self, room: Room) -> Mapping[int, int]:
        return self._flat.steps_to(room.zone)

    def stride(self, room: Room, to: Room, gait: Gait) -> Stride:
        return self._flat.stride(room.zone, to, gait)

    def no_way(self) -> Reason:
        return FLAT.says("No chain of neighboring zones with room for the base leads there.")

    def no_jump(self) -> Reason:
        return FLAT.says("A drop goes to a lower neighboring zone, where there is no slope.")

    def no_leap_skill(self) -> Reason:
        return FLAT.says(f"Only a figure with Leap leaps a gap, and {self.figure.name} has none.")

    def trail(self, room: Room, stride: Stride, start: Point, end: Point) -> Sequence[Point]:
        if stride.manner == "ladder":
            low, high = sorted((room, stride.to), key=lambda own: own.level)
            return self._flat.ladders(low.zone, high.zone)[0], end
        return self._flat.trails(room.zone, stride.to.zone, self._base).between(start, end)

    def adjoins(self, zone: str, other: str) -> bool:
        return self.board.index[other] in self._flat.neighbors[self.board.index[zone]]

    def _gap(self, start: Point, end: Point) -> Gap | None:
        zone, other = self.board.layout.zone_at(start), self.board.layout.zone_at(end)
        return None if zone is None or other is None else self._flat.gap(zone, other)

    def span(self, start: Point, end: Point, points: int) -> Span:
        gap = self._gap(start, end)
        if gap is None:
            return Span((FLAT.says("The scenario names no gap between those zones."),))
        terms = (
            FLAT.term(gap.borders, f"A leap over {several(gap.borders, 'border')}, unhindered."),
            FLAT.says(f"It rolls 1 red against a difficulty of {gap.difficulty}."),
        )
        span = Span((), gap.borders, (RED,), gap.difficulty, terms)
        if not (gap.over and self.has_room(gap.over)):
            return span
        levels, index = self._flat.levels, self.board.index
        drop = apart(levels[index[self.board.zone_at(start)]], levels[index[gap.over]])
        if drop > LONGEST_DROP:
            return span._replace(fall=Dice((), FLAT.says(f"A fall of {drop:g} kills.")), fatal=True)
        return span._replace(fall=_drop_dice(drop, leap=True)) if drop >= STOREY else span

    def leap_points(self, most: int) -> Sequence[int]:
        return (0,)

    def leap_lines(self, room: Room) -> Iterator[tuple[Point, Point]]:
        here = self.zone_of(room)
        start = self.figure.at if here == self.figure.zone else self.free_spot(room)
        for gap in self.board.gaps:
            if start and here in gap.between:
                other = gap.between[gap.between[0] == here]
                yield from ((start, spot) for spot in self.spots_in(other))

    def fall_place(self, start: Point, end: Point) -> Point:
        gap = self._gap(start, end)
        return next(iter(self.spots_in(gap.over) if gap and gap.over else ()), start)


@procedure
def terrain_for(world: World, figure: Figure) -> Terrain:
    """How the board is read for movement."""
    return FlatTerrain(world, figure)
