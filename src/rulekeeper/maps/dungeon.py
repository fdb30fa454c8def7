"""A map on squares, whichever tool drew it. Readers fill one in; writers make a scenario of it."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rulekeeper.engine.mistakes import BadInputError
from rulekeeper.geometry.squares import ORTHOGONAL, Edge, Rect, Square, edge

MOST_SQUARES_ACROSS = 250
FEWEST_SQUARES = 8
LARGEST_ROOM = 160
ROOM, PASSAGE = "room", "passage"
PILLAR, PIT, CHASM = "X", "O", "C"


class Door(NamedTuple):
    kind: str = "door"
    secret: bool = False
    open: bool = False

    @property
    def is_shut(self) -> bool:
        return self.secret or not (self.open or self.kind == "arch")


@dataclass(eq=False)
class Room:
    squares: set[Square]
    kind: str = ROOM
    id: str = ""
    notes: list[str] = field(default_factory=list)
    round: bool = False
    open_plan: bool = False
    """One part of a larger space, so it is shown as soon as it is seen."""
    finale: bool = False
    """The map's author meant the adventure to end here."""
    inhabited: bool = False
    treasure: bool = False


@dataclass
class Dungeon:
    """Coordinates are the source's own, and `box` is the part of them that the map covers."""

    box: Rect
    floor: set[Square]
    title: str = ""
    story: str = ""
    notes: list[str] = field(default_factory=list)
    obstacles: dict[Square, str] = field(default_factory=dict)
    """Pillars, pits and chasms. Their squares are floor too."""
    walls: set[Edge] = field(default_factory=set)
    doors: dict[Edge, Door] = field(default_factory=dict)
    rooms: list[Room] = field(default_factory=list)
    stairs: dict[Square, str] = field(default_factory=dict)
    traps: dict[Square, str] = field(default_factory=dict)
    decor: dict[str, set[Square]] = field(default_factory=dict)
    entrance: Square | None = None
    monsters: set[Square] = field(default_factory=set)
    treasure: set[Square] = field(default_factory=set)
    """These two are squares that the map's author marked."""
    notes_at: dict[Square, str] = field(default_factory=dict)
    outdoors: set[Square] = field(default_factory=set)
    """The open ground around a building."""

    def room_at(self) -> dict[Square, Room]:
        return {square: room for room in self.rooms for square in room.squares}

    def beside(self, square: Square) -> list[Square]:
        """The floor next to a square, with no wall between. A door replaces its wall."""
        x, y = square
        near = [other for a, b in ORTHOGONAL if (other := (x + a, y + b)) in self.floor]
        if not self.walls:
            return near
        return [o for o in near if (e := edge(square, o)) not in self.walls or e in self.doors]

    def joined(self, square: Square) -> list[Square]:
        """The same, with no door between either."""
        return [other for other in self.beside(square) if edge(square, other) not in self.doors]

    def remove(self, squares: set[Square]) -> None:
        """Turns floor into rock."""
        self.floor -= squares
        self.obstacles = {at: kind for at, kind in self.obstacles.items() if at in self.floor}
        self.stairs = {at: kind for at, kind in self.stairs.items() if at in self.floor}
        self.walls = {wall for wall in self.walls if self.floor.issuperset(wall)}
        self.doors = {e: door for e, door in self.doors.items() if self.floor.issuperset(e)}
        self.decor = {kind: squares & self.floor for kind, squares in self.decor.items()}
        for room in self.rooms:
            room.squares -= squares
        self.rooms = [room for room in self.rooms if room.squares]

    def walk(self, start: Square, passes: Callable[[Door], bool]) -> dict[Square, int]:
        """The steps to each square that can be walked to through such doors, nearest first."""

        def onward(square: Square) -> Iterator[Square]:
            for other in self.beside(square):
                door = self.doors.get(edge(square, other))
                if other not in self.obstacles and (door is None or passes(door)):
                    yield other

        return flood(start, onward)


def any_door(_: Door) -> bool:
    return True


def plain_door(door: Door) -> bool:
    return not door.secret


def open_door(door: Door) -> bool:
    return not door.is_shut


def flood(
    start: Square, onward: Callable[[Square], Iterable[Square]], most: float = float("inf")
) -> dict[Square, int]:
    steps, queue = {start: 0}, deque([start])
    while queue and len(steps) < most:
        square = queue.popleft()
        for other in onward(square):
            if other not in steps:
                steps[other] = steps[square] + 1
                queue.append(other)
    return steps


def regions(
    squares: Iterable[Square], onward: Callable[[Square], Iterable[Square]]
) -> list[set[Square]]:
    """The connected parts of these squares, in reading order."""
    left = set(squares)
    found = []
    for start in in_reading_order(left):
        if start in left:
            found.append(set(flood(start, lambda s: (o for o in onward(s) if o in left))))
            left.difference_update(found[-1])
    return found


def in_reading_order(squares: Iterable[Square]) -> list[Square]:
    return sorted(squares, key=lambda square: square[::-1])


def box_around(squares: Iterable[Square]) -> Rect:
    xs, ys = zip(*squares, strict=True)
    return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def check_extent(width: float, height: float) -> None:
    if max(width, height) > MOST_SQUARES_ACROSS:
        most = MOST_SQUARES_ACROSS
        raise BadInputError(
            f"the map is {width:g} x {height:g} squares: the limit is {most} x {most}"
        )
