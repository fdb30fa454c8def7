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
        (x, y), (dx, dy) = self.at(ahead, right), self.ahead
        return [
            (x + dx * a - dy * r, y + dy * a + dx * r) for a in range(depth) for r in range(width)
        ]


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
    taken = plan.section_at
    touching = [
        edge((x, y), other)
        for x, y in squares
        for dx, dy in ORTHOGONAL
        if (other := (x + dx, y + dy)) in taken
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
    plan, taken = secrets.plan, secrets.plan.section_at
    for square in squares:
        if square in plan.doors_at or square in plan.pits or square in plan.pillars:
            continue
        for dx, dy in ORTHOGONAL:
            beyond = square[0] + dx, square[1] + dy
            if beyond not in taken and fits(secrets, porch((square, beyond))):
                yield square, beyond


class Floor(NamedTuple):
    """Where a room lies in a frame."""

    right: int
    depth: int
    width: int


@memo(8)
def _floors(length: int, turn: int) -> list[Floor]:
    """All that are up to 5 by `length`: the largest first, and then the most centered."""
    shapes = {(a, b) for a in range(1, length + 1) for b in range(1, 6)}
    shapes |= {(b, a) for a, b in shapes}
    return [
        Floor(right, depth, width)
        for depth, width in sorted(shapes, key=lambda s: (-s[0] * s[1], -min(s), s[0] * turn))
        for right in sorted(range(1 - width, 1), key=lambda r: abs(2 * r + width - 1))
    ]


def room_floor(secrets: Secrets, frame: Frame, length: int, lot: int = 0) -> Floor | None:
    """The largest floor up to 5 by `length` that fits, as near centered on the door as can be."""
    taken, porches = secrets.plan.section_at, _porches(secrets.exits)
    # How far each file of squares runs clear, so that a floor is tried without listing it.
    files = (frame.block(0, right, length, 1) for right in range(1 - length, length))
    clear = [
        next((a for a, s in enumerate(file) if s in taken or s in porches), length)
        for file in files
    ]
    for floor in _floors(length, 1 if lot % 2 else -1):
        left = floor.right + length - 1
        if min(clear[left : left + floor.width]) >= floor.depth:
            return floor
    return None
