"""Rooms and doors for maps that have only floor, or whose doors take up a whole square."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rulekeeper.geometry.squares import EAST, SOUTH, Direction, Square, edge, squares_in, step
from rulekeeper.maps.dungeon import (
    PASSAGE,
    ROOM,
    Door,
    Dungeon,
    Room,
    box_around,
    flood,
    in_reading_order,
    regions,
)

_SMALLEST_SECTION = 4
_LARGEST_ROOM = 160
_LONGEST_PASSAGE = 30
_MOST_PARTS = 300


class Doorway(NamedTuple):
    """A door that fills a square. With no `door` it is a plain gap, or a recess for stairs."""

    door: Door | None
    along: Direction | None = None
    """The way through it, if the file says."""


def divide(dungeon: Dungeon, squares: set[Square]) -> None:
    """Makes sections of these squares: rooms where the floor is wide, and passages elsewhere."""

    def joined(square: Square) -> Iterator[Square]:
        return (o for o in dungeon.beside(square) if edge(square, o) not in dungeon.doors)

    fewest = len(squares) // _MOST_PARTS
    for space in regions(squares, joined):
        wide = _wide(space, 3) or (_wide(space, 2) if len(space) < _LONGEST_PASSAGE else set())
        parts = []
        for kind, floor, most in ((ROOM, wide, _LARGEST_ROOM), (PASSAGE, space - wide, 0)):
            for region in regions(floor, joined):
                pieces = _blocks(region, most) if most else _stretches(dungeon, region, fewest)
                parts += [Room(part, kind) for piece in pieces for part in regions(piece, joined)]
        room_at = {square: part for part in parts for square in part.squares}
        for part in parts:
            if len(part.squares) < max(_SMALLEST_SECTION, fewest):
                near = [room_at.get(o, part) for s in sorted(part.squares) for o in joined(s)]
                _merge(part, next((room for room in near if room is not part), part), room_at)
        parts = [part for part in parts if part.squares]
        for part in parts:
            part.open_plan = part.kind == ROOM and len(parts) > 1
        dungeon.rooms += parts


def _merge(scrap: Room, into: Room, room_at: dict[Square, Room]) -> None:
    if into is not scrap:
        into.squares |= scrap.squares
        room_at.update(dict.fromkeys(scrap.squares, into))
        scrap.squares = set()


def _wide(space: set[Square], side: int) -> set[Square]:
    blocks = (squares_in((x, y, side, side)) for x, y in space)
    return {square for block in blocks if space.issuperset(block) for square in block}


def _blocks(region: set[Square], most: int) -> list[set[Square]]:
    """Halves a region across its length until each part is small enough."""
    if len(region) <= most:
        return [region]
    left, top, width, height = box_around(region)
    axis, middle = (0, left + width // 2) if width >= height else (1, top + height // 2)
    first = {square for square in region if square[axis] < middle}
    return _blocks(first, most) + _blocks(region - first, most)


def _stretches(dungeon: Dungeon, region: set[Square], fewest: int) -> Iterator[set[Square]]:
    left = set(region)

    def onward(square: Square) -> Iterator[Square]:
        return (other for other in dungeon.beside(square) if other in left)

    for start in in_reading_order(region):
        if start in left:
            stretch = set(flood(start, onward, max(_LONGEST_PASSAGE, fewest)))
            left.difference_update(stretch)
            yield stretch


def hang_doors(dungeon: Dungeon, doorways: Mapping[Square, Doorway]) -> int:
    """Gives each doorway's square to a section, and puts its door on the edge with the other.

    Returns how many doors lead nowhere, and so are left out.
    """
    room_at, lost = dungeon.room_at(), 0
    steps = _steps_in(dungeon, doorways)
    for square in sorted(doorways, key=lambda s: (steps.get(s, 0), s)):
        door, along = doorways[square]
        along = along or _way_through(dungeon, square, doorways)
        ends = [
            end for end in (step(square, along, -1), step(square, along)) if end in dungeon.floor
        ]
        ends.sort(key=lambda end: steps.get(end, len(dungeon.floor) * 2))
        # A recess on the near side would give a secret door away.
        sides = ends[1:] if door and door.secret and len(ends) == 2 else ends
        fitting = [end for end in sides if end in room_at and not room_at[end].round]
        owner = min(fitting, key=lambda end: room_at[end].kind != PASSAGE, default=None)
        if owner is None:
            dungeon.rooms.append(Room(set(), PASSAGE))
        room_at[square] = dungeon.rooms[-1] if owner is None else room_at[owner]
        room_at[square].squares.add(square)
        if door and len(ends) == 2:
            dungeon.doors[edge(square, ends[owner == ends[0]])] = door
            flanks = (step(square, along[::-1], times) for times in (-1, 1))
            dungeon.walls |= {
                edge(square, flank)
                for flank in flanks
                if flank in dungeon.floor and flank not in doorways
            }
        elif door:
            lost += 1
    return lost


def _steps_in(dungeon: Dungeon, doorways: Mapping[Square, Doorway]) -> dict[Square, int]:
    """How far in each square lies. Whatever is only behind secret doors lies farthest."""
    if dungeon.entrance is None:
        return {}
    secret = {square for square, (door, _) in doorways.items() if door and door.secret}
    hidden = flood(dungeon.entrance, dungeon.beside)
    plain = flood(dungeon.entrance, lambda s: (o for o in dungeon.beside(s) if o not in secret))
    return {square: steps + len(plain) for square, steps in hidden.items()} | plain


def _way_through(dungeon: Dungeon, square: Square, doorways: Mapping[Square, Doorway]) -> Direction:
    def openness(along: Direction) -> int:
        ends = [step(square, along, times) for times in (-1, 1)]
        return sum(1 if end in doorways else 3 for end in ends if end in dungeon.floor)

    return max((EAST, SOUTH), key=openness)
