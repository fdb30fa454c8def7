"""Fitting new rooms and passages onto the plan of a random dungeon."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rulekeeper.engine.data import replace
from rulekeeper.games.crawl.model.board import Door, Section
from rulekeeper.games.crawl.model.secrets import Exit, Room, Secrets
from rulekeeper.geometry.squares import (
    ORTHOGONAL,
    Direction,
    Edge,
    Square,
    edge,
    rects_of,
    step,
    toward,
)
from rulekeeper.memo import memo


class Frame(NamedTuple):
    """Squares as one sees them going through a way: so many ahead, so many to the right."""

    origin: Square
    ahead: Direction

    @classmethod
    def beyond(cls, way: Edge) -> "Frame":
        return cls(way[1], toward(*way))

    def at(self, ahead: int, right: int) -> Square:
        (x, y), (dx, dy) = self
        return x + dx * ahead - dy * right, y + dy * ahead + dx * right

    def block(self, ahead: int, right: int, depth: int, width: int) -> list[Square]:
        return [self.at(ahead + a, right + r) for a in range(depth) for r in range(width)]


@memo(1024)
def porch(way: Edge) -> tuple[Square, ...]:
    """The squares kept free behind a way on, so that something always fits there."""
    return tuple(Frame.beyond(way).block(0, 0, 2, 2))


def fits(secrets: Secrets, squares: Sequence[Square]) -> bool:
    taken = secrets.plan.section_at
    if not taken.keys().isdisjoint(squares):
        return False
    return _porches(secrets.exits).isdisjoint(squares)


@memo(8)
def _porches(exits: tuple[Exit, ...]) -> frozenset[Square]:
    return frozenset([square for way_on in exits for square in porch(way_on.edges[0])])


def with_section(
    secrets: Secrets, squares: Sequence[Square], section: Section, room: Room, ways: Iterable[Edge]
) -> Secrets:
    """With a section added, walled off from all that it touches but for these ways in."""
    plan = secrets.plan
    entrances = {edge(*way) for way in ways}
    touching = [
        edge(square, other)
        for square in squares
        for direction in ORTHOGONAL
        if (other := step(square, direction)) in plan.section_at
    ]
    plan = replace(
        plan,
        sections=(*plan.sections, replace(section, rects=rects_of(squares))),
        walls=plan.walls + tuple(wall for wall in touching if wall not in entrances),
    )
    return replace(secrets, plan=plan, rooms=(*secrets.rooms, room))


def with_exit(secrets: Secrets, way_on: Exit) -> Secrets:
    return replace(secrets, exits=(*secrets.exits, way_on))


def with_door_out(secrets: Secrets, way: Edge, leads_to: str, secret: bool = False) -> Secrets:
    plan = replace(secrets.plan, doors=(*secrets.plan.doors, Door(edge(*way), secret=secret)))
    return with_exit(replace(secrets, plan=plan), Exit((way,), leads_to))


def door_places(secrets: Secrets, squares: Iterable[Square]) -> Iterator[Edge]:
    """Where a door could lead out of these squares, with space behind it."""
    plan = secrets.plan
    for square in squares:
        if square in plan.doors_at or square in plan.pits or square in plan.pillars:
            continue
        for direction in ORTHOGONAL:
            way = square, step(square, direction)
            if way[1] not in plan.section_at and fits(secrets, porch(way)):
                yield way


class Floor(NamedTuple):
    """Where a room lies in a frame."""

    right: int
    depth: int
    width: int


def room_floor(secrets: Secrets, frame: Frame, length: int, lot: int = 0) -> Floor | None:
    """The largest floor up to 5 by `length` that fits, as near centered on the door as can be."""
    shapes = {(a, b) for a in range(1, length + 1) for b in range(1, 6)}
    shapes |= {(b, a) for a, b in shapes}
    turn = 1 if lot % 2 else -1
    blocked = secrets.plan.section_at.keys() | _porches(secrets.exits)
    # How far each file of squares runs clear, so that a shape is tried without listing it.
    clear = {
        right: next((a for a in range(length) if frame.at(a, right) in blocked), length)
        for right in range(1 - length, length)
    }
    for depth, width in sorted(shapes, key=lambda s: (-s[0] * s[1], -min(s), s[0] * turn)):
        for right in sorted(range(1 - width, 1), key=lambda r: abs(2 * r + width - 1)):
            if all(clear[right + r] >= depth for r in range(width)):
                return Floor(right, depth, width)
    return None
