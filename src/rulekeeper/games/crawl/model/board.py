"""The dungeon's floor, walls and doors.

The same class holds the GM's whole plan and the part that has been laid on the table. Rules look
only at what is laid, where everything else is rock, so no ruling can give a secret away.
"""

from rulekeeper.engine.data import Data, derived
from rulekeeper.geometry.squares import Edge, Grid, Rect, Square, edge, squares_in, step
from rulekeeper.memo import Memo, memo

ROOM, PASSAGE = "room", "passage"


class Section(Data, tag="crawl.section", dict=True, cache_hash=True):
    """A room or a passage. Once laid, it is known by its index on the board."""

    rects: tuple[Rect, ...]
    kind: str = ROOM
    name: str = ""
    description: str = ""
    """Read out when it is laid."""
    quest: bool = False
    sought: bool = False
    """Reaching it is a goal."""
    lit: bool = False
    """It has a light of its own, even in a dark dungeon."""
    round: bool = False
    """Drawn round. It plays as its squares."""
    dead_end: bool = False
    id: str = ""
    abilities: tuple[str, ...] = ()
    """Every figure in it has these."""

    @derived
    def squares(self) -> dict[Square, int]:
        """Its squares, each with its number."""
        return {s: n for n, s in enumerate(s for rect in self.rects for s in squares_in(rect))}

    @derived
    def middle(self) -> Square:
        x, y = (sum(axis) / len(self.squares) for axis in zip(*self.squares, strict=True))
        return min(self.squares, key=lambda s: (s[0] - x) ** 2 + (s[1] - y) ** 2)

    @property
    def title(self) -> str:
        return self.name or ("the quest room" if self.quest else f"a {self.kind}")


class Door(Data, tag="crawl.door"):
    between: Edge
    open: bool = False
    secret: bool = False
    """On the plan, it has to be found. On the table, it has been."""
    kind: str = "door"
    """An `arch` is always open. Other kinds differ only in how they are drawn."""
    id: str = ""
    locked: bool = False
    key: str = ""
    """The id of the item that unlocks it. With none, only a rule can."""
    pair: int = 0
    """Of a door two squares wide: 1 if its other half is to the east or south, or else -1."""

    @property
    def other_half(self) -> Edge | None:
        if not self.pair:
            return None
        a, b = self.between
        along = (0, self.pair) if a[1] == b[1] else (self.pair, 0)
        return step(a, along), step(b, along)


class Stairs(Data, tag="crawl.stairs"):
    at: Square
    kind: str = "out"
    """`out`, `down` or `up`."""
    to: str = ""
    """The name of the level that they lead to, or on the table `UNTRIED` until they are taken.
    With none, they leave the dungeon."""
    lands: Square = (0, 0)
    """Where on that level."""


UNTRIED = "?"


RAISED = ("statue", "tomb")
"""The decor that cannot be leapt over."""


class Decor(Data, tag="crawl.decor"):
    """Something that blocks no step. A `column` stands on the top-left corner of its square."""

    kind: str
    at: Square


class Board(Data, tag="crawl.board", dict=True, cache_hash=True):
    sections: tuple[Section, ...] = ()
    walls: tuple[Edge, ...] = ()
    """Walls with floor on both sides. Rock needs none."""
    doors: tuple[Door, ...] = ()
    openings: tuple[Edge, ...] = ()
    """(inside, outside): open edges and open doors that lead off what has been laid."""
    pillars: tuple[Square, ...] = ()
    pits: tuple[Square, ...] = ()
    chasms: tuple[Square, ...] = ()
    stairs: tuple[Stairs, ...] = ()
    decor: tuple[Decor, ...] = ()
    dark: bool = False

    @derived
    def grid(self) -> Grid:
        shut = [door.between for door in self.doors if not door.open]
        return _grid(self.sections, self.pillars, (*self.walls, *shut))

    @derived
    def section_at(self) -> dict[Square, int]:
        return _section_at(self.sections)

    @derived
    def holes(self) -> int:
        """Pits and chasms, as a mask."""
        return self.grid.mask(self.pits + self.chasms)

    @derived
    def footing(self) -> int:
        """Where a model can walk, as a mask."""
        return self.grid.clear & ~self.holes

    @derived
    def raised(self) -> int:
        """Statues and tombs, as a mask."""
        return self.grid.mask(decor.at for decor in self.decor if decor.kind in RAISED)

    @derived
    def stair_squares(self) -> frozenset[Square]:
        return frozenset(stairs.at for stairs in self.stairs)

    @derived
    def ways_out(self) -> frozenset[Square]:
        """The stairs that leave the dungeon."""
        return frozenset(stairs.at for stairs in self.stairs if not stairs.to)

    @derived
    def locked_doors(self) -> tuple[Door, ...]:
        return tuple(door for door in self.doors if door.locked)

    @derived
    def wall_set(self) -> frozenset[Edge]:
        return frozenset(self.walls)

    @derived
    def walled(self) -> frozenset[Square]:
        """The squares beside a wall or a door."""
        return frozenset([square for wall in self.walls for square in wall]).union(self.doors_at)

    @derived
    def doors_at(self) -> dict[Square, tuple[Door, ...]]:
        found: dict[Square, tuple[Door, ...]] = {}
        for door in self.doors:
            for square in door.between:
                found[square] = (*found.get(square, ()), door)
        return found

    @derived
    def quest_rooms(self) -> tuple[int, ...]:
        return tuple(index for index, section in enumerate(self.sections) if section.quest)

    @derived
    def with_abilities(self) -> tuple[int, ...]:
        return tuple(index for index, section in enumerate(self.sections) if section.abilities)

    @derived
    def ways_on(self) -> tuple[Edge, ...]:
        """(inside, outside) of every opening and closed door that leads into the unknown."""
        shut = [door.between for door in self.doors if not door.open]
        sides = [way for a, b in shut for way in ((a, b), (b, a))]
        return (*self.openings, *(way for way in sides if way[1] not in self.section_at))

    def is_clear(self, square: Square) -> bool:
        """Whether it is floor, with no pillar. It spares making a grid of the GM's plan."""
        return square in self.section_at and square not in self.pillars

    def door(self, a: Square, b: Square) -> Door | None:
        between = edge(a, b)
        return next((d for d in self.doors_at.get(a, ()) if d.between == between), None)

    def stairs_at(self, square: Square) -> Stairs | None:
        return next((stairs for stairs in self.stairs if stairs.at == square), None)

    def area(self, section: int) -> int:
        """A section's squares, as a mask."""
        return _area(self.grid, self.sections[section])


# Boards share these, so a door that is shut again finds its grid with all that it remembers.
@memo(256)
def _grid(
    sections: tuple[Section, ...], pillars: tuple[Square, ...], walls: tuple[Edge, ...]
) -> Grid:
    return Grid([rect for section in sections for rect in section.rects], pillars, walls)


_sections_at: Memo[tuple[Section, ...], dict[Square, int]] = Memo(64)


def _section_at(sections: tuple[Section, ...]) -> dict[Square, int]:
    """Most boards are one that is known, with a section more."""
    if (found := _sections_at.get(sections)) is not None:
        return found
    found = _sections_at.get(sections[:-1], {}).copy()
    for index in range(len(sections) - 1 if found else 0, len(sections)):
        found.update(dict.fromkeys(sections[index].squares, index))
    return _sections_at.keep(sections, found)


@memo(2048)
def _area(grid: Grid, section: Section) -> int:
    return grid.area(section.rects)
